package gizmo

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"gioui.org/f32"
	"gioui.org/text"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Line draws a line through points of the world, over the picture. What is behind the camera is cut off.
func Line(f widget.Frame, v *session.View, width float32, colour color.NRGBA, points ...geom.Vec3) {
	lens := v.Lens()
	near := lens.Near + max(0.05, lens.Near/100)
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		if lens.Depth(a) > lens.Depth(b) {
			a, b = b, a
		}
		if nearer, farther := lens.Depth(a), lens.Depth(b); nearer < near && farther > near {
			a = a.Add(b.Sub(a).Mul((near - nearer) / (farther - nearer)))
		}
		from, fromInFront := v.Project(a)
		if to, toInFront := v.Project(b); fromInFront && toInFront {
			f.Line(width, colour, from, to)
		}
	}
}

// Box draws the edges of a box that is given in a space of its own.
func Box(f widget.Frame, v *session.View, worldFromBox geom.Transform, box geom.Box, colour color.NRGBA) {
	for corner := range 8 {
		for _, bit := range []int{1, 2, 4} {
			if corner&bit == 0 {
				Line(f, v, 1.5, colour, worldFromBox.Point(box.Corner(corner)),
					worldFromBox.Point(box.Corner(corner|bit)))
			}
		}
	}
}

// Circle gives the points of a closed circle in the plane of two directions.
func Circle(centre, a, b geom.Vec3, radius float32) (points []geom.Vec3) {
	const steps = 32
	for i := range steps + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / steps)
		points = append(points, centre.Add(a.Mul(radius*float32(cos))).Add(b.Mul(radius*float32(sin))))
	}
	return points
}

// Readout writes a measure on a small card beside a point of the window, and keeps it within the viewport.
func Readout(f widget.Frame, v *session.View, beside f32.Point, words string) {
	style := widget.Style{Bold: true, Align: text.Middle}
	card := widget.At(beside.X+14, beside.Y+14, f.Measure(words, style)+2*theme.Pad, theme.Row).Within(v.Area)
	f.Rounded(card.Inset(-1, -1), f.Border)
	f.Rounded(card, f.Panel)
	f.Label(card, words, style)
}

// Measure is a length or an angle to three decimals, without zeros at the end.
func Measure(value float32) string {
	return strconv.FormatFloat(float64(Snap(value, 0.001)), 'f', -1, 32)
}

// Measures is several, with a separator between them.
func Measures(separator string, values ...float32) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = Measure(value)
	}
	return strings.Join(texts, separator)
}
