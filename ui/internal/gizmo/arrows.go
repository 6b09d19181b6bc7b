// Package gizmo has the geometry of handles in the viewport: snapping, rays against axes and planes, and drawing.
package gizmo

import (
	"strconv"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Arrows move a point that is no node of the scene, such as the probe or an entity.
type Arrows struct {
	origin geom.Vec3 // where the drag began
}

// Layout draws an arrow along each world axis from a point, and gives where a drag of one leads.
func (a *Arrows) Layout(
	f widget.Frame, s *session.Session, id string, origin geom.Vec3, snapping bool,
) (to geom.Vec3, phase widget.Phase) {
	for axis, direction := range Axes(geom.Identity()) {
		shape := Arrow(&s.View, origin, direction)
		if !shape.Visible() {
			continue
		}
		mouse, colour := pointerOn(f, id+"."+strconv.Itoa(axis), shape), s.ViewTheme().Axis(axis)
		if mouse.Hovered || mouse.Held {
			colour = f.Text
		}
		shape.Draw(f, colour)
		if mouse.Pressed {
			a.origin = origin
		}
		if mouse.Phase() != widget.Unchanged {
			to, phase = a.origin, mouse.Phase()
			to[axis] += Travel(&s.View, mouse.From, mouse.At, to, direction)
			to[axis] = Snap(to[axis], Step(s.Settings.SnapStep(), snapping, mouse.Modifiers))
		}
	}
	return to, phase
}

// pointerOn makes an arrow answer to the pointer. Hit areas are upright rectangles, so its shaft is a row of them.
func pointerOn(f widget.Frame, id string, arrow Shape) (mouse widget.PointerState) {
	const pieces = 7
	inUse := func(p widget.PointerState) bool { return p.Held || p.Phase() != widget.Unchanged }
	take := func(part widget.PointerState) {
		if inUse(part) || part.Hovered && !inUse(mouse) {
			mouse = part
		}
	}
	for i := range pieces {
		at := arrow.line[0].Add(arrow.Grip.Sub(arrow.line[0]).Mul(float32(i+1) / (pieces + 1)))
		take(f.HitArea(id+"."+strconv.Itoa(i), widget.Around(at, 6)))
	}
	take(f.HitArea(id, widget.Around(arrow.Grip, 11)))
	return mouse
}
