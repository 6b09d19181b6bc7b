package widget

import (
	"image/color"

	"gioui.org/io/pointer"
	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/ui/internal/theme"
)

// Button describes a button with a label, an icon, or both.
type Button struct {
	Label, Tip string
	Icon       Icon
	// Flat has no surface until the pointer is over it. On marks a choice that is in force.
	Flat, Primary, On, Disabled bool
	// Opens adds the arrow of a menu.
	Opens bool
}

// ButtonWidth is the width that a button wants.
func (f Frame) ButtonWidth(b Button) float32 {
	if b.Label == "" {
		return theme.Row
	}
	width := f.Measure(b.Label, Style{}) + 2*theme.Pad
	if b.Icon != nil {
		width += theme.IconSize + theme.Gap
	}
	if b.Opens {
		width += theme.IconSize - theme.Gap
	}
	return width
}

// Button draws a button, and reports whether it was clicked.
func (f Frame) Button(id string, r Rect, b Button) bool {
	mouse := f.HitArea(id, r)
	f.Tip(mouse, r, b.Tip)
	surface, colour := f.buttonColours(b, mouse.Hovered)
	if surface.A != 0 {
		f.Rounded(r, surface)
	}
	if b.Label == "" {
		f.Icon(r, b.Icon, colour)
		return mouse.Clicked && !b.Disabled
	}
	inside := r.Centred(min(r.W(), f.ButtonWidth(b)), r.H()).Inset(theme.Pad, 0)
	if b.Opens {
		inside.X1 += theme.Gap
		f.Icon(inside.Right(theme.IconSize), icons.NavigationArrowDropDown, colour)
	}
	if b.Icon != nil {
		f.Icon(inside.Left(theme.IconSize), b.Icon, colour)
		inside.Left(theme.Gap)
	}
	f.Label(inside, b.Label, Style{Colour: colour})
	return mouse.Clicked && !b.Disabled
}

func (f Frame) buttonColours(b Button, hovered bool) (surface, colour color.NRGBA) {
	switch {
	case b.Disabled && b.Flat:
		return surface, f.Faint
	case b.Disabled:
		return f.Field, f.Faint
	case b.Primary:
		return f.Accent, f.OnAccent
	case b.On:
		return f.Selected, f.Text
	case hovered:
		return f.Hover, f.Text
	case b.Flat && b.Label == "":
		return surface, f.Muted
	case b.Flat:
		return surface, f.Text
	}
	return theme.Faded(f.Border, 170), f.Text
}

// NextButton draws a button at the left of a bar, and cuts it off. It gives the button's area too.
func (f Frame) NextButton(id string, bar *Rect, b Button) (Rect, bool) {
	r := bar.Left(f.ButtonWidth(b))
	bar.Left(theme.Gap)
	r = r.Centred(r.W(), min(r.H(), theme.Row))
	return r, f.Button(id, r, b)
}

// Checkbox draws a box and its label, and reports whether it was clicked.
func (f Frame) Checkbox(id string, r Rect, label string, on bool) bool {
	mouse := Pressable(f, id, r)
	icon, colour := Icon(icons.ToggleCheckBoxOutlineBlank), f.Faint
	if on {
		icon, colour = icons.ToggleCheckBox, f.Accent
	} else if mouse.Hovered {
		colour = f.Text
	}
	f.Icon(r.Left(theme.IconSize+theme.Gap), icon, colour)
	f.Label(r.Inset(2, 0), label, Style{})
	return mouse.Clicked
}

// Select draws a drop-down that shows a value. Its items are asked for while it is open.
func (f Frame) Select(id string, r Rect, value string, items func() []Item) {
	mouse := Pressable(f, id, r)
	f.Rounded(r, f.fieldColour(mouse))
	if mouse.Clicked {
		f.OpenMenu(r, items)
	}
	f.Icon(r.Right(theme.IconSize+theme.Gap), icons.NavigationArrowDropDown, f.Muted)
	r.Left(theme.Pad - 2)
	f.Label(r, value, Style{})
}

// Choices are the items of a menu that picks one of some labels.
func Choices(labels []string, current int, choose func(int)) func() []Item {
	return func() []Item {
		items := make([]Item, len(labels))
		for i, label := range labels {
			items[i] = Item{Label: label, Checked: i == current, Run: func() { choose(i) }}
		}
		return items
	}
}

func (f Frame) fieldColour(mouse PointerState) color.NRGBA {
	if mouse.Hovered || mouse.Dragging {
		return f.Hover
	}
	return f.Field
}

// Tab is a name over a pane.
type Tab struct{ ID, Label string }

// Tabs draws tabs from the left of a bar, narrowing them if they do not fit, and gives the id of the one
// that was clicked, or "".
func (f Frame) Tabs(bar Rect, tabs []Tab, current string) (clicked string) {
	var letters float32
	for _, tab := range tabs {
		letters += f.Measure(tab.Label, Style{})
	}
	margin := max(2, min(theme.Pad+2, (bar.W()-letters)/float32(2*len(tabs))))
	squeeze := min(1, (bar.W()-2*margin*float32(len(tabs)))/letters+0.001)
	for _, tab := range tabs {
		r := bar.Left(f.Measure(tab.Label, Style{})*squeeze + 2*margin)
		mouse := f.HitArea("tab."+tab.ID, r)
		style := Style{Colour: f.Muted, Align: text.Middle}
		if mouse.Hovered || tab.ID == current {
			style.Colour = f.Text
		}
		if tab.ID == current {
			f.Fill(r, f.Panel)
			f.Fill(At(r.X0, r.Y0, r.W(), 2), f.Accent)
		}
		if squeeze < 1 {
			f.Tip(mouse, r, tab.Label)
		}
		f.Label(r, tab.Label, style)
		if mouse.Clicked {
			clicked = tab.ID
		}
	}
	return clicked
}

// Splitter makes the edge between two panes draggable, and gives the mouse. The edge has no width.
func (f Frame) Splitter(id string, edge Rect) PointerState {
	cursor, grip, line := pointer.CursorColResize, edge.Inset(-3, 0), edge.Inset(-0.5, 0)
	if edge.W() > edge.H() {
		cursor, grip, line = pointer.CursorRowResize, edge.Inset(0, -3), edge.Inset(0, -0.5)
	}
	mouse := f.HitAreaWith(id, grip, cursor)
	f.Fill(line, f.Border)
	if mouse.Hovered || mouse.Held {
		f.Fill(line.Inset(-0.5, -0.5), f.Accent)
	}
	return mouse
}
