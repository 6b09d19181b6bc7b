package tool

import (
	"slices"

	"gioui.org/f32"
	"gioui.org/io/key"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/viewport"
)

// grabSelection makes a handle of a press on the selection itself. With Shift that drags the side of a shape which
// is under the pointer. Without, it slides the selection along the surfaces around it.
func (t *Toolbox) grabSelection(mouse session.Pointer) (handle, bool) {
	if mouse.Modifiers.Contain(key.ModShift) {
		return t.sideUnder(mouse.From)
	}
	nodes := t.movable()
	if len(nodes) == 0 {
		return handle{}, false
	}
	hits := t.Pick(mouse.From)
	if len(hits) == 0 {
		return handle{}, false
	}
	for n, ok := t.Scene().Node(hits[0].Node()), true; ok; n, ok = n.Parent() {
		if slices.Contains(nodes, n) {
			return handle{id: "body", begin: func(from f32.Point) drag { return t.slide(nodes, from) }}, true
		}
	}
	return handle{}, false
}

// slide keeps the bottom of some nodes on the surface under the pointer. Against a wall, their side touches it.
func (t *Toolbox) slide(nodes []model.Node, from f32.Point) drag {
	box := geom.EmptyBox()
	for _, n := range nodes {
		box = box.Union(gizmo.Bounds(n, geom.Identity()))
	}
	if box.Empty() {
		box = box.Including(pivot(nodes, false).Origin)
	}
	foot := geom.Vec3{box.Centre()[0], box.Min[1], box.Centre()[2]}
	footShown, _ := t.View.Project(foot)
	others, corner := t.surfacesWithout(nodes), t.cornerNear(nodes, from)
	return func(in dragInput) dragStep {
		if vertex, found := others.vertex(in.At); found {
			return t.moveStep(nodes, corner, vertex.Sub(corner), vertex.Sub(corner))
		}
		at := footShown.Add(in.At.Sub(from))
		surface, found := others.at(at)
		// A CSG brush leaves no face beneath itself, so its old place counts as a floor.
		level, onLevel := gizmo.OnPlane(t.View.Ray(at), foot, geom.Vec3{0, 1, 0})
		if onLevel && (!found || box.Grown(0.01).Contains(level)) || slices.ContainsFunc(nodes, isCutter) {
			surface, found = viewport.Surface{Point: level, Normal: geom.Vec3{0, 1, 0}}, onLevel
		}
		if !found {
			return dragStep{}
		}
		offset := restingOffset(box, foot, surface, t.gridStep(in.Modifiers))
		if in.typed && geom.Length(offset) > 0 {
			offset = geom.Unit(offset).Mul(in.amount)
		}
		return t.moveStep(nodes, foot, offset, offset)
	}
}

func isCutter(n model.Node) bool {
	return n.Is(model.CSGShape) && n.Properties().Int("operation") == int64(blockout.Subtraction)
}

// restingOffset moves a box by whole steps along a surface, and across it so that the two touch.
func restingOffset(box geom.Box, foot geom.Vec3, surface viewport.Surface, step float32) geom.Vec3 {
	across, contact := gizmo.MainAxis(surface.Normal), foot
	switch {
	case surface.Normal[1] > 0.5:
		across = 1
	case surface.Normal[across] > 0:
		contact[across] = box.Min[across]
	default:
		contact[across] = box.Max[across]
	}
	offset := gizmo.SnapPoint(surface.Point.Sub(contact), step)
	offset[across] += geom.Dot(surface.Point.Sub(contact.Add(offset)), surface.Normal) / surface.Normal[across]
	return gizmo.SnapPoint(offset, 1e-4)
}
