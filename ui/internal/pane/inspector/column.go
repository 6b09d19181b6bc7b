package inspector

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// column is the inspector's column while it is being drawn. Each part cuts its rows off the top.
type column struct {
	*Pane
	f    widget.Frame
	area *widget.Rect
	// inset is how far the column is indented, which rows make up for so that their values line up.
	inset float32
}

// steady keeps a part at the height that it had before a drag, or the number in hand would jump about as
// the sentences above it change.
func (c column) steady(part func(column)) {
	if top := c.area.Y0; !c.f.Dragging() {
		part(c)
		c.steadyHeight = c.area.Y0 - top
		return
	}
	rest := *c.area
	c.f.Clipped(c.area.Top(c.steadyHeight), func(f widget.Frame) { part(column{Pane: c.Pane, f: f, area: &rest}) })
}

// isOpen reports whether a part that folds is open, after a click on it.
func (c column) isOpen(id string, startsFolded, clicked bool) bool {
	folded, chosen := c.foldedGroups[id]
	folded = folded || !chosen && startsFolded
	if clicked {
		c.foldedGroups[id] = !folded
	}
	return !folded
}

func foldIcon(open bool) widget.Icon {
	if open {
		return icons.NavigationExpandMore
	}
	return icons.NavigationChevronRight
}

// group draws a heading that folds, and reports whether it is open.
func (c column) group(id, title string, startsFolded bool) bool {
	c.area.Top(theme.Gap)
	c.f.Fill(c.area.Top(1), c.f.Border)
	c.area.Top(1)
	return c.heading(id, title, startsFolded, widget.Style{Bold: true})
}

// subgroup is a lesser [column.group].
func (c column) subgroup(id, title string, startsFolded bool) bool {
	return c.heading(id, title, startsFolded, widget.Style{Colour: c.f.Muted, Size: theme.TextSize - 1})
}

func (c column) heading(id, title string, startsFolded bool, style widget.Style) bool {
	r := c.area.Top(theme.Row)
	open := c.isOpen(id, startsFolded, c.f.HitArea("group."+id, r).Clicked)
	r.X0 -= theme.Gap
	c.f.Icon(r.Left(theme.IconSize+2), foldIcon(open), c.f.Faint)
	c.f.Label(r, title, style)
	return open
}

// foldButton is an arrow that opens a part below its row, and reports whether that is open.
func (c column) foldButton(id string, r widget.Rect, startsFolded bool) bool {
	open := c.isOpen(id, startsFolded, widget.Pressable(c.f, "group."+id, r).Clicked)
	c.f.Icon(r, foldIcon(open), c.f.Muted)
	return open
}

// row cuts off a line, writes a label on a share of it, and gives the rest.
func (c column) row(label string, share float32) widget.Rect {
	r := c.area.Top(theme.Row+2).Inset(0, 2)
	name := r.Left((r.W()+c.inset)*share - c.inset)
	if c.f.Shows(r) && c.f.Measure(label, widget.Style{}) > name.W()-theme.Gap {
		c.f.Tip(c.f.HitArea(fmt.Sprint("label.", label, name.X0), name), name, label)
	}
	name.Right(theme.Gap)
	c.f.Label(name, label, widget.Style{Colour: c.f.Muted})
	return r
}

// fact is a row that can only be read, and copied with a right click.
func (c column) fact(label, value string) {
	r := c.row(label, 0.42)
	if !c.f.Shows(r) {
		return
	}
	mouse := c.f.HitArea("fact."+label, r)
	if c.f.Measure(value, widget.Style{}) > r.W() {
		c.f.Tip(mouse, r, value)
	}
	c.f.Label(r, value, widget.Style{})
	if mouse.RightClicked {
		c.f.Copy(value)
	}
}

// figures is a row of numbers in columns.
func (c column) figures(id, label string, numbers ...float32) {
	r := c.area.Top(theme.Row - theme.Gap)
	if c.f.HitArea("figures."+id, r).RightClicked {
		c.f.Copy(strings.Trim(fmt.Sprint(numbers), "[]"))
	}
	c.f.Label(r.Left(r.W()*0.2), label, widget.Style{Colour: c.f.Muted})
	for i, number := range numbers {
		c.f.Label(r.Column(i, len(numbers), theme.Gap), format.Number(number),
			widget.Style{Mono: true, Align: text.End})
	}
}

// remark is a wrapped sentence after an icon.
func (c column) remark(severity diag.Severity, words string) {
	icon, colour := scenewidget.SeverityIcon(c.f, severity)
	c.area.Top(theme.Gap)
	c.f.Icon(widget.At(c.area.X0, c.area.Y0, theme.IconSize, theme.IconSize), icon, colour)
	// A diagnostic has no full stop.
	if last, _ := utf8.DecodeLastRuneInString(words); !strings.ContainsRune(".。?", last) {
		words += "."
	}
	c.indented(format.Sentence(words), widget.Style{Colour: c.f.Muted, Size: theme.TextSize - 1})
	c.area.Top(theme.Gap - 2)
}

// action is a row with one button.
func (c column) action(id string, button widget.Button) bool {
	r := c.area.Top(theme.Bar)
	_, clicked := c.f.NextButton(id, &r, button)
	return clicked
}
func (c column) indented(words string, look widget.Style) {
	rest := *c.area
	rest.Left(theme.Row)
	c.area.Top(c.f.Paragraph(&rest, words, look).H() + 2)
}
