package widget

import (
	"image/color"
	"strconv"

	"gioui.org/io/key"
	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/ui/internal/theme"
)

// Item is a line of a menu. One without a label is a separator.
type Item struct {
	// ID, if set, names the control.
	ID              string
	Label, Shortcut string
	Swatch          color.NRGBA
	Checked         bool
	Disabled        bool
	// Stays keeps the menu open, for ticking several things.
	Stays bool
	Run   func()
	More  func() []Item
}

type menu struct {
	beside Rect
	items  func() []Item
	lit    int // the item that the pointer or the arrow keys are on, or -1
	hover  int
}

// OpenMenu opens a menu below an area, in place of any other.
func (k *Kit) OpenMenu(below Rect, items func() []Item) {
	k.menus = []*menu{{beside: below, items: items, lit: -1, hover: -1}}
}

// MenuOpenAt reports whether a menu is open, and the area that it hangs from.
func (k *Kit) MenuOpenAt() (Rect, bool) {
	if len(k.menus) == 0 {
		return Rect{}, false
	}
	return k.menus[0].beside, true
}

// CloseMenu closes any menu.
func (k *Kit) CloseMenu() { k.menus = nil }

// MenuKey gives a key to the open menu, and reports whether there is one.
func (k *Kit) MenuKey(name key.Name) bool {
	if len(k.menus) == 0 {
		return false
	}
	depth := len(k.menus) - 1
	m := k.menus[depth]
	items := m.items()
	switch name {
	case key.NameEscape, key.NameLeftArrow:
		k.menus = k.menus[:depth]
	case key.NameUpArrow, key.NameDownArrow:
		step := 1
		if name == key.NameUpArrow {
			step, m.lit = len(items)-1, max(m.lit, 0)
		}
		for range items {
			m.lit = (m.lit + step) % len(items)
			if items[m.lit].Label != "" && !items[m.lit].Disabled {
				break
			}
		}
	case key.NameReturn, key.NameEnter, key.NameSpace, key.NameRightArrow:
		if m.lit >= 0 && m.lit < len(items) && (name != key.NameRightArrow || items[m.lit].More != nil) {
			row, _ := k.Find(itemID(items[m.lit], depth, m.lit))
			k.choose(depth, items[m.lit], row)
		}
	}
	return true
}

func (k *Kit) choose(depth int, item Item, row Rect) {
	switch {
	case item.Disabled:
	case item.More != nil:
		k.menus = append(k.menus[:depth+1], &menu{beside: row, items: item.More, lit: -1, hover: -1})
	case item.Run != nil:
		if !item.Stays {
			k.menus = nil
		}
		item.Run()
	}
}

func itemID(item Item, depth, i int) string {
	if item.ID != "" {
		return "item." + item.ID
	}
	return "item." + strconv.Itoa(depth) + "." + strconv.Itoa(i)
}

func (f Frame) drawMenus() {
	if len(f.menus) == 0 {
		return
	}
	// A press elsewhere closes the menu. The strip that it hangs from stays live if it is the menu bar.
	outside := f.Window
	if beside := f.menus[0].beside; beside.Y1 <= theme.Bar {
		outside.Y0 = beside.Y1
	}
	if mouse := f.HitArea("menu.outside", outside); mouse.Pressed || mouse.RightClicked {
		f.CloseMenu()
		f.Redraw()
	}
	for depth := 0; depth < len(f.menus); depth++ {
		f.drawMenu(depth)
	}
}

func (f Frame) drawMenu(depth int) {
	m := f.menus[depth]
	items := m.items()
	width, height := m.beside.W(), float32(2*theme.Gap)
	if depth > 0 {
		width = 0
	}
	for _, item := range items {
		width = max(width, f.Measure(item.Label, Style{})+f.Measure(item.Shortcut, Style{})+3.5*theme.Row)
		height += itemHeight(item)
	}
	box := At(m.beside.X0, m.beside.Y1+1, min(width, f.Window.W()/2), min(height, f.Window.H()-2*theme.Bar))
	if depth > 0 {
		box = At(m.beside.X1+theme.Gap, m.beside.Y0-theme.Gap, box.W(), box.H())
	}
	box = box.Within(f.Window.Inset(2, 2))
	id := "menu." + strconv.Itoa(depth)
	f.Card(id, box)
	f.Scroll(id, box.Inset(theme.Gap, theme.Gap), func(f Frame, column *Rect) {
		for i, item := range items {
			f.drawItem(m, depth, i, item, column.Top(itemHeight(item)))
		}
	})
}

func itemHeight(item Item) float32 {
	if item.Label == "" {
		return theme.Pad + 1
	}
	return theme.Row
}

func (f Frame) drawItem(m *menu, depth, i int, item Item, row Rect) {
	if item.Label == "" {
		f.Fill(row.Centred(row.W(), 1), f.Border)
		return
	}
	mouse := f.HitArea(itemID(item, depth, i), row)
	if entered := mouse.Hovered && m.hover != i; depth < len(f.menus) && (entered || mouse.Clicked) {
		m.lit, m.hover, f.menus = i, i, f.menus[:depth+1]
		if mouse.Clicked || item.More != nil {
			f.choose(depth, item, row)
		}
		f.Redraw()
	}
	colour := f.Text
	if item.Disabled {
		colour = f.Faint
	} else if m.lit == i {
		f.Rounded(row, f.Selected)
	}
	if tick := row.Left(theme.Row); item.Checked {
		f.Icon(tick, icons.NavigationCheck, f.Accent)
	}
	if item.Swatch.A != 0 {
		f.Fill(row.Left(theme.IconSize+2).Centred(10, 10), item.Swatch)
	}
	if item.More != nil {
		f.Icon(row.Right(theme.IconSize), icons.NavigationChevronRight, f.Muted)
	}
	row.Right(theme.Pad)
	f.Label(row, item.Shortcut, Style{Colour: f.Faint, Align: text.End})
	f.Label(row, item.Label, Style{Colour: colour})
}
