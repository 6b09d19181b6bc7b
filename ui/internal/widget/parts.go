package widget

import (
	"strconv"

	"gioui.org/text"

	"github.com/scenescope/scenescope/ui/internal/theme"
)

// This file has small arrangements of the other controls, which several panes use.

// FigureHeight is the height of a row of figures.
const FigureHeight = 46

// Figure is a number on a tile, with its name beneath.
type Figure struct{ Name, Value, Tip string }

// Figures draws tiles side by side.
func Figures(f Frame, row Rect, figures ...Figure) {
	row.Bottom(theme.Gap)
	for i, figure := range figures {
		r := row.Column(i, len(figures), theme.Gap)
		mouse := f.HitArea("figure."+figure.Name, r)
		f.Tip(mouse, r, figure.Tip)
		if mouse.RightClicked {
			f.Copy(figure.Value)
		}
		f.Rounded(r, f.Raised)
		r = r.Inset(theme.Pad-1, 3)
		r.X1 += theme.Gap
		f.Label(r.Top(20), figure.Value, Style{Bold: true, Size: theme.TextSize + 1})
		f.Label(r, figure.Name, Style{Colour: f.Muted, Size: theme.SmallSize})
	}
}

// Segments draws buttons side by side, of which one is on, and gives the one that is on afterwards.
func Segments(f Frame, id string, r Rect, current int, buttons ...Button) int {
	chosen := current
	f.Rounded(r, f.Field)
	for i, button := range buttons {
		button.Flat, button.On = true, i == current
		if f.Button(id+"."+strconv.Itoa(i), r.Column(i, len(buttons), 0), button) {
			chosen = i
		}
	}
	return chosen
}

// EmptyNote says why a pane has nothing in it.
func EmptyNote(f Frame, area Rect, words string) {
	area = area.Inset(2*theme.Pad, 0)
	area.Top(max(theme.Pad, min(area.H()/2-theme.Row/2, 3*theme.Row)))
	f.Paragraph(&area, words, Style{Colour: f.Faint, Align: text.Middle})
}

// Heading cuts a dialog's or a page's title off the top of a column.
func Heading(f Frame, column *Rect, title string) {
	f.Paragraph(column, title, Style{Bold: true, Size: theme.TextSize + 3})
	column.Top(theme.Pad)
}

// Vector draws a number for each axis of a point.
func Vector(f Frame, id string, r Rect, v [3]float32, change func(axis int, value float32, phase Phase)) {
	for axis := range v {
		spec := Number{Value: float64(v[axis]), Step: 0.02, Stripe: f.Axes[axis]}
		f.Number(id+"."+strconv.Itoa(axis), r.Column(axis, len(v), 2), spec, func(value float64, phase Phase) {
			change(axis, float32(value), phase)
		})
	}
}

// BoundNumber draws a number that is kept in a variable.
func BoundNumber(f Frame, id string, r Rect, variable *float32, spec Number) {
	spec.Value = float64(*variable)
	f.Number(id, r, spec, func(value float64, phase Phase) {
		if phase != Cancelled {
			*variable = float32(value)
		}
	})
}
