package ui

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// sheet is the inspector's column while it is being drawn. Each part cuts its rows off the top.
type sheet struct {
	*Window
	f      frame
	column *rect
	// inset is how far the column is indented, which rows make up for so that their values line up.
	inset float32
}

// steady keeps a part at the height that it had before a drag, or the number in hand would jump about as
// the sentences above it change.
func (s sheet) steady(part func(sheet)) {
	if top := s.column.Y0; !s.kit.Dragging() {
		part(s)
		s.steadyHeight = s.column.Y0 - top
		return
	}
	column := *s.column
	s.f.Clipped(s.column.Top(s.steadyHeight), func(f frame) { part(sheet{Window: s.Window, f: f, column: &column}) })
}

// group draws a heading that folds, and reports whether it is open.
func (s sheet) group(id, title string, startsFolded bool) bool {
	folded, chosen := s.folded[id]
	folded = folded || !chosen && startsFolded
	s.column.Top(theme.Gap)
	r := s.column.Top(theme.Row + 2)
	s.f.Fill(widget.At(r.X0, r.Y0, r.W(), 1), s.f.Border)
	if s.f.Sense("group."+id, r).Clicked {
		s.folded[id] = !folded
	}
	icon := widget.Icon(icons.NavigationExpandMore)
	if folded {
		icon = icons.NavigationChevronRight
	}
	r.Y0, r.X0 = r.Y0+2, r.X0-theme.Gap
	s.f.Icon(r.Left(theme.IconSize+2), icon, s.f.Faint)
	s.f.Label(r, title, style{Bold: true})
	return !folded
}

// row cuts off a line, writes a label on a share of it, and gives the rest.
func (s sheet) row(label string, share float32) rect {
	r := s.column.Top(theme.Row+2).Inset(0, 2)
	name := r.Left((r.W()+s.inset)*share - s.inset)
	if s.f.Shows(r) && s.f.Measure(label, style{}) > name.W()-theme.Gap {
		s.f.Tip(s.f.Sense(fmt.Sprint("label.", label, name.X0), name), name, label)
	}
	name.Right(theme.Gap)
	s.f.Label(name, label, style{Colour: s.f.Muted})
	return r
}

// fact is a row that can only be read, and copied with a right click.
func (s sheet) fact(label, value string) {
	r := s.row(label, 0.42)
	if !s.f.Shows(r) {
		return
	}
	touch := s.f.Sense("fact."+label, r)
	if s.f.Measure(value, style{}) > r.W() {
		s.f.Tip(touch, r, value)
	}
	s.f.Label(r, value, style{})
	if touch.RightClicked {
		s.f.Copy(value)
	}
}

// figures is a row of numbers in columns.
func (s sheet) figures(id, label string, numbers ...float32) {
	r := s.column.Top(theme.Row - theme.Gap)
	if s.f.Sense("figures."+id, r).RightClicked {
		s.f.Copy(strings.Trim(fmt.Sprint(numbers), "[]"))
	}
	s.f.Label(r.Left(r.W()*0.2), label, style{Colour: s.f.Muted})
	for i, number := range numbers {
		s.f.Label(r.Column(i, len(numbers), theme.Gap), brief(number), style{Mono: true, Align: text.End})
	}
}

// remark is a wrapped sentence after an icon.
func (s sheet) remark(severity diag.Severity, words string) {
	icon, ink := severityIcon(s.f, severity)
	s.column.Top(theme.Gap)
	s.f.Icon(widget.At(s.column.X0, s.column.Y0, theme.IconSize, theme.IconSize), icon, ink)
	// A diagnostic has no full stop.
	if last, _ := utf8.DecodeLastRuneInString(words); !strings.ContainsRune(".。?", last) {
		words += "."
	}
	s.indented(sentence(words), style{Colour: s.f.Muted, Size: theme.TextSize - 1})
	s.column.Top(theme.Gap - 2)
}

// action is a row with one button.
func (s sheet) action(id string, button widget.Button) bool {
	r := s.column.Top(theme.Bar)
	_, clicked := s.f.NextButton(id, &r, button)
	return clicked
}
