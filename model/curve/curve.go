// Package curve samples Godot's two kinds of curve: Curve, a function of one number, and
// Curve3D, a path through space. Both are immutable and give the values that Godot gives.
package curve

import "sort"

// Point is a control point of a Curve, with the slopes at which the curve arrives and leaves.
type Point struct {
	X, Y                  float32
	LeftSlope, RightSlope float32
}

// Curve is Godot's Curve resource: control points in order of X.
type Curve []Point

// Sample is the curve's value at x. It is level beyond the ends, and 0 without any point.
func (c Curve) Sample(x float32) float32 {
	if len(c) == 0 {
		return 0
	}
	if x <= c[0].X {
		return c[0].Y
	}
	next := sort.Search(len(c), func(i int) bool { return c[i].X > x })
	if next == len(c) {
		return c[next-1].Y
	}
	a, b := c[max(next-1, 0)], c[next]
	width := b.X - a.X
	if width < 0.00001 {
		return b.Y
	}
	third := width / 3
	return bezier(a.Y, a.Y+float32(third*a.RightSlope), b.Y-float32(third*b.LeftSlope), b.Y, (x-a.X)/width)
}

// bezier evaluates a cubic with Godot's order of rounding.
func bezier(start, control1, control2, end, t float32) float32 {
	u := 1 - t
	uu, tt := u*u, t*t
	return float32(start*(uu*u)) + float32(control1*uu*t*3) + float32(control2*u*tt*3) + float32(end*(tt*t))
}
