package widget

import (
	"image/color"
	"math"

	"gioui.org/f32"

	"github.com/scenescope/scenescope/ui/canvas"
	"github.com/scenescope/scenescope/ui/internal/theme"
)

// Fill paints an area.
func (f Frame) Fill(r Rect, c color.NRGBA) { f.painter.Fill(f.Pixels(r), 0, c) }

// Rounded paints an area with round corners.
func (f Frame) Rounded(r Rect, c color.NRGBA) {
	area := f.Pixels(r)
	f.painter.Fill(area, min(f.px(theme.Radius), area.Dx()/2, area.Dy()/2), c)
}

// Card paints a surface with a border, for things that float, and keeps the pointer from what is beneath.
func (f Frame) Card(id string, r Rect) {
	f.Rounded(r.Inset(-1, -1), f.Border)
	f.Rounded(r, f.Panel)
	f.HitArea(id, r)
}

// Disc paints a circle.
func (f Frame) Disc(centre f32.Point, radius float32, c color.NRGBA) {
	f.painter.Disc(f.Pixels(Around(centre, radius)).Min, f.px(2*radius), c)
}

// Line strokes a line through two or more points.
func (f Frame) Line(width float32, c color.NRGBA, points ...f32.Point) {
	var quads [][]f32.Point
	for i := 1; i < len(points); i++ {
		way := points[i].Sub(points[i-1])
		if length := Length(way); length > 0 {
			along := way.Mul(width / 2 / length)
			from, to, side := points[i-1].Sub(along.Div(2)), points[i].Add(along.Div(2)), f32.Pt(-along.Y, along.X)
			quads = append(quads, scaled(f.Scale(), from.Add(side), to.Add(side), to.Sub(side), from.Sub(side)))
		}
	}
	f.painter.Polygons(quads, c)
}

// Length is the length of a vector in the window.
func Length(way f32.Point) float32 { return float32(math.Hypot(float64(way.X), float64(way.Y))) }

// Polygon fills an outline.
func (f Frame) Polygon(c color.NRGBA, points ...f32.Point) {
	f.painter.Polygons([][]f32.Point{scaled(f.Scale(), points...)}, c)
}

func scaled(factor float32, points ...f32.Point) []f32.Point {
	result := make([]f32.Point, len(points))
	for i, p := range points {
		result[i] = p.Mul(factor)
	}
	return result
}

// Picture stretches an image over an area.
func (f Frame) Picture(r Rect, picture *canvas.Picture) { f.painter.Image(picture, f.Pixels(r)) }

// Icon is a picture in the IconVG format, such as those of package icons.
type Icon []byte

// Icon paints an icon in the middle of an area.
func (f Frame) Icon(r Rect, icon Icon, c color.NRGBA) {
	if len(icon) > 0 && f.Shows(r) {
		f.painter.Icon(icon, f.Pixels(r.Centred(theme.IconSize, theme.IconSize)).Min, f.px(theme.IconSize), c)
	}
}
