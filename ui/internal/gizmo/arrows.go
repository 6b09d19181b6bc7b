// Package gizmo has the geometry of handles in the viewport: snapping, rays against axes and planes, and drawing.
package gizmo

import (
	"math"
	"strconv"

	"gioui.org/f32"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Arrows move a point that is no node of the scene, such as the probe or an entity.
type Arrows struct {
	origin geom.Vec3 // where the drag began
	grip   float32   // how far along the axis the pointer took hold
}

// Layout draws an arrow along each world axis from a point, and gives where a drag of one leads.
// The step may be 0; Ctrl switches snapping off, or on.
func (a *Arrows) Layout(
	f widget.Frame, s *session.Session, id string, origin geom.Vec3, step float32,
) (to geom.Vec3, phase widget.Phase) {
	const length, grip = 72, 11
	v := &s.View
	base, inFront := v.Project(origin)
	if !inFront || !geom.Finite(origin) {
		return origin, widget.Unchanged
	}
	metres := v.Metres(length, origin)
	for axis := range 3 {
		var direction geom.Vec3
		direction[axis] = 1
		tip, visible := v.Project(origin.Add(geom.Scaled(direction, metres)))
		span := tip.Sub(base)
		size := float32(math.Hypot(float64(span.X), float64(span.Y)))
		if !visible || size < 2*grip { // it points at the eye
			continue
		}
		along := span.Div(size)
		mouse := f.HitArea(id+"."+strconv.Itoa(axis), widget.Around(tip.Sub(along.Mul(grip/2)), grip))
		colour := s.ViewTheme().Axis(axis)
		if mouse.Hovered || mouse.Held {
			colour = f.Text
		}
		neck, across := tip.Sub(along.Mul(13)), f32.Pt(-along.Y, along.X).Mul(5.5)
		f.Line(2.5, colour, base, neck)
		f.Polygon(colour, tip, neck.Add(across), neck.Sub(across))
		if mouse.Pressed {
			*a = Arrows{origin, AlongAxis(v.Ray(mouse.From), origin, direction)}
		}
		if mouse.Phase() != widget.Unchanged {
			to, phase = a.origin, mouse.Phase()
			to[axis] += AlongAxis(v.Ray(mouse.At), to, direction) - a.grip
			to[axis] = Snap(to[axis], Step(step, mouse.Modifiers))
		}
	}
	return to, phase
}
