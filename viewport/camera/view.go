package camera

import (
	"cmp"
	"math"
	"slices"
)

// View names a direction to look from.
type View string

// The named views. Front looks along -Z, from the +Z side, as in Godot.
const (
	Perspective View = "perspective"
	Top         View = "top"
	Bottom      View = "bottom"
	Front       View = "front"
	Back        View = "back"
	Left        View = "left"
	Right       View = "right"
)

// Views lists the named views in menu order.
func Views() []View { return []View{Perspective, Top, Bottom, Front, Back, Left, Right} }

func (v View) angles() (yaw, pitch float32) {
	switch v {
	case Top:
		return 0, math.Pi / 2
	case Bottom:
		return 0, -math.Pi / 2
	case Front:
		return 0, 0
	case Back:
		return math.Pi, 0
	case Left:
		return -math.Pi / 2, 0
	case Right:
		return math.Pi / 2, 0
	}
	return Default().Yaw, Default().Pitch
}

// From turns to a named view, keeping the target and the distance. The six along an axis are orthographic.
func (c Camera) From(view View) Camera {
	c.Yaw, c.Pitch = view.angles()
	c.Orthographic, c.Roll, c.Near = view != Perspective, 0, 0
	return c
}

// View is the axis that c looks along, or Perspective for any other direction.
func (c Camera) View() View {
	for _, view := range Views() {
		yaw, pitch := view.angles()
		if abs(pitch-c.Pitch) < 1e-4 && math.Abs(math.Remainder(float64(yaw-c.Yaw), 2*math.Pi)) < 1e-4 {
			return view
		}
	}
	return Perspective
}

// AxisTip is one end of a world axis in the corner gizmo.
type AxisTip struct {
	// Axis is 0, 1 or 2 for X, Y or Z.
	Axis     int
	Negative bool
	// X and Y are within the unit circle, with Y down. Nearness is 1 for a tip that points at the eye, -1 for one that
	// points away.
	X, Y, Nearness float32
	// View looks at the target from this tip.
	View View
}

// Axes gives the six tips, farthest first, which is the order to paint them in.
func (c Camera) Axes() [6]AxisTip {
	right, up, forward := c.Basis()
	var tips [6]AxisTip
	for i, view := range [6]View{Right, Left, Top, Bottom, Front, Back} {
		axis, sign := i/2, float32(1-i%2*2)
		tips[i] = AxisTip{
			Axis: axis, Negative: sign < 0, View: view,
			X: sign * right[axis], Y: -sign * up[axis], Nearness: -sign * forward[axis],
		}
	}
	slices.SortStableFunc(tips[:], func(a, b AxisTip) int { return cmp.Compare(a.Nearness, b.Nearness) })
	return tips
}
