package gizmo

import (
	"image/color"
	"math"

	"gioui.org/f32"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Length is how far an arrow reaches from its origin, in the window.
const Length = 76

// Shape is the outline of a handle in the window. The zero Shape is one that cannot be seen from here.
type Shape struct {
	// Grip is a point by which the handle can be taken.
	Grip f32.Point

	line   []f32.Point
	filled []f32.Point
	radius float32 // of a dot at Grip
}

// Visible reports whether there is anything to draw.
func (s Shape) Visible() bool { return s.radius > 0 || len(s.line)+len(s.filled) > 0 }

// Dot marks a point of the world.
func Dot(v *session.View, at geom.Vec3, radius float32) Shape {
	if centre, inFront := v.Project(at); inFront {
		return Shape{Grip: centre, radius: radius}
	}
	return Shape{}
}

// shaft projects a line of [Length] along a direction. It reports false if that points at the eye.
func shaft(v *session.View, origin, direction geom.Vec3) (base, tip, along f32.Point, ok bool) {
	const shortest = 22
	base, baseInFront := v.Project(origin)
	tip, tipInFront := v.Project(origin.Add(direction.Mul(v.Metres(Length, origin))))
	size := widget.Length(tip.Sub(base))
	return base, tip, tip.Sub(base).Div(size), baseInFront && tipInFront && size >= shortest
}

// Arrow points from a point of the world along a direction of length 1.
func Arrow(v *session.View, origin, direction geom.Vec3) Shape {
	base, tip, along, ok := shaft(v, origin, direction)
	if !ok {
		return Shape{}
	}
	neck, across := tip.Sub(along.Mul(13)), f32.Pt(-along.Y, along.X).Mul(5.5)
	return Shape{
		Grip: tip.Sub(along.Mul(7)), line: []f32.Point{base.Add(along.Mul(9)), neck},
		filled: []f32.Point{tip, neck.Add(across), neck.Sub(across)},
	}
}

// Lever is an arrow with a square tip, for scaling.
func Lever(v *session.View, origin, direction geom.Vec3) Shape {
	base, tip, along, ok := shaft(v, origin, direction)
	if !ok {
		return Shape{}
	}
	r := widget.Around(tip, 5)
	return Shape{
		Grip: tip, line: []f32.Point{base.Add(along.Mul(9)), tip},
		filled: []f32.Point{{X: r.X0, Y: r.Y0}, {X: r.X1, Y: r.Y0}, {X: r.X1, Y: r.Y1}, {X: r.X0, Y: r.Y1}},
	}
}

// Tile is a small square in the plane of two directions, between their arrows.
func Tile(v *session.View, origin, a, b geom.Vec3) Shape {
	const near, far, leastFacing = 0.3, 0.5, 0.25
	base, inFront := v.Project(origin)
	if facing := geom.Dot(geom.Cross(a, b), v.Ray(base).Direction); !inFront || max(facing, -facing) < leastFacing {
		return Shape{}
	}
	var s Shape
	for _, corner := range [][2]float32{{near, near}, {far, near}, {far, far}, {near, far}} {
		at, _ := v.Project(origin.Add(a.Mul(corner[0]).Add(b.Mul(corner[1])).Mul(v.Metres(Length, origin))))
		s.filled, s.Grip = append(s.filled, at), s.Grip.Add(at.Div(4))
	}
	return s
}

// Ring is the half of a circle, in the plane of two directions, that faces the eye. Seen from its axis it is whole.
func Ring(v *session.View, origin, a, b geom.Vec3) Shape {
	const steps, headOn = 48, 0.3
	centre, inFront := v.Project(origin)
	if !inFront {
		return Shape{}
	}
	toEye := v.Ray(centre).Direction.Mul(-1)
	x, y := float64(geom.Dot(a, toEye)), float64(geom.Dot(b, toEye))
	span := math.Pi * 1.1
	if math.Hypot(x, y) < headOn {
		span = 2 * math.Pi
	}
	var s Shape
	for i := range steps + 1 {
		sin, cos := math.Sincos(math.Atan2(y, x) + span*(float64(i)/steps-0.5))
		at, _ := v.Project(origin.Add(a.Mul(float32(cos)).Add(b.Mul(float32(sin))).Mul(v.Metres(Length, origin))))
		s.line = append(s.line, at)
	}
	s.Grip = s.line[steps/2]
	return s
}

// Distance is how far a point of the window is from the shape. It is negative within a dot, so that a dot wins
// over the arrow that passes through it.
func (s Shape) Distance(p f32.Point) float32 {
	nearest := float32(math.Inf(1))
	if s.radius > 0 {
		return widget.Length(p.Sub(s.Grip)) - s.radius - 2
	}
	for i := 1; i < len(s.line); i++ {
		nearest = min(nearest, distanceToSegment(p, s.line[i-1], s.line[i]))
	}
	for _, corner := range s.filled {
		nearest = min(nearest, max(0, distanceToSegment(p, s.Grip, corner)-3))
	}
	return nearest
}

func distanceToSegment(p, from, to f32.Point) float32 {
	way, offset := to.Sub(from), p.Sub(from)
	share := (way.X*offset.X + way.Y*offset.Y) / max(way.X*way.X+way.Y*way.Y, 1e-6)
	return widget.Length(offset.Sub(way.Mul(max(0, min(share, 1)))))
}

// Draw paints the shape.
func (s Shape) Draw(f widget.Frame, colour color.NRGBA) {
	if len(s.line) > 0 {
		f.Line(2.5, colour, s.line...)
	} else if len(s.filled) > 0 {
		colour = theme.Faded(colour, 170)
	}
	if len(s.filled) > 0 {
		f.Polygon(colour, s.filled...)
	}
	if s.radius > 0 {
		f.Disc(s.Grip, s.radius+1.5, theme.Faded(theme.RGB(0x101216), colour.A))
		f.Disc(s.Grip, s.radius, colour)
	}
}
