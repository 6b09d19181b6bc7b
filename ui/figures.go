package ui

import (
	"strconv"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

const figureHeight = 46

// figure is a number on a tile, with its name beneath.
type figure struct{ name, value, tip string }

func drawFigures(f frame, row rect, figures ...figure) {
	row.Bottom(theme.Gap)
	for i, figure := range figures {
		r := row.Column(i, len(figures), theme.Gap)
		touch := f.Sense("figure."+figure.name, r)
		f.Tip(touch, r, figure.tip)
		if touch.RightClicked {
			f.Copy(figure.value)
		}
		f.Rounded(r, f.Raised)
		r = r.Inset(theme.Pad-1, 3)
		r.X1 += theme.Gap
		f.Label(r.Top(20), figure.value, style{Bold: true, Size: theme.TextSize + 1})
		f.Label(r, figure.name, style{Colour: f.Muted, Size: theme.SmallSize})
	}
}

// drawVector draws a number for each axis of a point that is no property of the scene.
func drawVector(f frame, id string, r rect, v geom.Vec3) (geom.Vec3, widget.Phase) {
	changed := widget.Unchanged
	for axis := range v {
		spec := widget.Number{Value: float64(v[axis]), Step: 0.02, Stripe: f.Axes[axis]}
		number, phase := f.Number(id+"."+strconv.Itoa(axis), r.Column(axis, len(v), 2), spec)
		if phase != widget.Unchanged {
			v[axis], changed = float32(number), phase
		}
	}
	return v, changed
}

// drawSegments draws buttons side by side, of which one is on, and gives the one that is on afterwards.
func drawSegments(f frame, id string, r rect, current int, buttons ...widget.Button) int {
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

// setNumber draws a number that is a setting of a pane.
func setNumber(f frame, id string, r rect, value *float32, spec widget.Number) {
	spec.Value = float64(*value)
	if number, phase := f.Number(id, r, spec); phase == widget.Changing || phase == widget.Done {
		*value = float32(number)
	}
}

func percent(share float64) string { return strconv.FormatFloat(100*share, 'f', 0, 64) + "%" }
