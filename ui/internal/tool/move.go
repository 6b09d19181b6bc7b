package tool

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"gioui.org/f32"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// movable are the selected nodes that the handles work on.
func (t *Toolbox) movable() []model.Node {
	return slices.DeleteFunc(t.TopNodes(), func(n model.Node) bool {
		return !n.Is(model.Node3D) || n.ID() == 0 || session.IsLocked(n)
	})
}

// pivot is where the handles of some nodes stand, and how they are turned: at the middle of their origins, and along
// the world's axes or those of the last node.
func pivot(nodes []model.Node, local bool) geom.Transform {
	frame, origins := geom.Identity(), geom.EmptyBox()
	for _, n := range nodes {
		origins = origins.Including(n.World().Origin)
	}
	if rotation := nodes[len(nodes)-1].World().Rotation(); local && rotation.Finite() && rotation.Det() > 0.5 {
		frame = rotation
	}
	return frame.WithOrigin(origins.Centre())
}

// transforming is the edit that changes the place of each of some nodes in the world.
func transforming(nodes []model.Node, change func(world geom.Transform) geom.Transform) edit.Edit {
	refs := session.Refs(nodes)
	return func(tx *edit.Tx) error {
		for _, ref := range refs {
			old := tx.World(ref)
			if err := tx.SetWorld(ref, gizmo.Cleaned(change(old), old)); err != nil {
				return err
			}
		}
		return nil
	}
}

func translating(nodes []model.Node, offset geom.Vec3) edit.Edit {
	return transforming(nodes, func(world geom.Transform) geom.Transform {
		return world.WithOrigin(world.Origin.Add(offset))
	})
}

// selectHandles are the arrows, and the sides of the selected shape.
func (t *Toolbox) selectHandles() []handle { return append(t.arrowHandles(), t.sizeHandles()...) }

func (t *Toolbox) arrowHandles() (handles []handle) {
	nodes := t.movable()
	if len(nodes) == 0 {
		return nil
	}
	frame := pivot(nodes, t.localAxes)
	for axis, direction := range gizmo.Axes(frame) {
		handles = append(handles, handle{
			id: "handle." + strconv.Itoa(axis), shape: gizmo.Arrow(&t.View, frame.Origin, direction),
			colour: t.ViewTheme().Axis(axis),
			begin:  func(from f32.Point) drag { return t.moveAlong(nodes, frame, from, axis) },
		})
	}
	return handles
}

// moveHandles add a tile for each plane to the arrows, and a dot that slides along surfaces.
func (t *Toolbox) moveHandles() []handle {
	nodes := t.movable()
	if len(nodes) == 0 {
		return nil
	}
	frame, handles := pivot(nodes, t.localAxes), t.arrowHandles()
	axes := gizmo.Axes(frame)
	for axis := range axes {
		a, b := (axis+1)%3, (axis+2)%3
		handles = append(handles, handle{
			id: "plane." + strconv.Itoa(axis), shape: gizmo.Tile(&t.View, frame.Origin, axes[a], axes[b]),
			colour: t.ViewTheme().Axis(axis),
			begin:  func(from f32.Point) drag { return t.moveAlong(nodes, frame, from, a, b) },
		})
	}
	return append(handles, handle{
		id: "slide", shape: gizmo.Dot(&t.View, frame.Origin, 4.5), colour: t.ViewTheme().Selection(),
		begin: func(from f32.Point) drag { return t.slide(nodes, from) },
	})
}

// moveAlong moves nodes along one axis of a frame, or within the plane of two. It snaps the way that they go and
// not where they end, so that the sides of a box stay on the grid wherever its middle is.
func (t *Toolbox) moveAlong(nodes []model.Node, frame geom.Transform, from f32.Point, free ...int) drag {
	axes, others, corner := gizmo.Axes(frame), t.surfacesWithout(nodes), t.cornerNear(nodes, from)
	return func(in dragInput) dragStep {
		way, step, ok := axes[free[0]], t.gridStep(in.Modifiers), true
		if vertex, found := others.vertex(in.At); found {
			way, step = vertex.Sub(corner), 0
		} else if len(free) == 1 {
			way = way.Mul(gizmo.Travel(&t.View, from, in.At, frame.Origin, way))
		} else {
			normal := geom.Cross(axes[free[0]], axes[free[1]])
			start, _ := gizmo.OnPlane(t.View.Ray(from), frame.Origin, normal)
			way, ok = gizmo.OnPlane(t.View.Ray(in.At), frame.Origin, normal)
			way = way.Sub(start)
		}
		if !ok {
			return dragStep{}
		}
		var local geom.Vec3
		for _, axis := range free {
			local[axis] = gizmo.Snap(geom.Dot(way, axes[axis]), step)
		}
		if in.typed {
			local = typedWay(local, free, in.amount)
		}
		return t.moveStep(nodes, frame.Origin, frame.Vector(local), local)
	}
}

// typedWay is a typed distance along the one free axis, or in the direction that the pointer has gone in a plane.
func typedWay(dragged geom.Vec3, free []int, distance float32) (way geom.Vec3) {
	if len(free) > 1 && geom.Length(dragged) > 0 {
		return geom.Unit(dragged).Mul(distance)
	}
	way[free[0]] = distance
	return way
}

func (t *Toolbox) moveStep(nodes []model.Node, start, offset, shown geom.Vec3) dragStep {
	var parts []string
	for axis, distance := range shown {
		if gizmo.Measure(distance) != "0" {
			parts = append(parts, "XYZ"[axis:axis+1]+" "+gizmo.Measure(distance)+" m")
		}
	}
	return dragStep{
		readout: cmp.Or(strings.Join(parts, "   "), "0 m"), guide: []geom.Vec3{start, start.Add(offset)},
		apply: t.editing(t.Tr("Move"), translating(nodes, offset)),
	}
}

// cornerNear is the corner of the nodes' boxes that is nearest to a point of the window. It is the one that snaps
// to a vertex.
func (t *Toolbox) cornerNear(nodes []model.Node, at f32.Point) geom.Vec3 {
	corner, nearest := nodes[0].World().Origin, float32(math.Inf(1))
	if !t.Settings.SnapVertex {
		return corner
	}
	for _, n := range nodes {
		localFromWorld, _ := n.World().Inverse()
		box := gizmo.Bounds(n, localFromWorld)
		for i := 0; i < 8 && !box.Empty(); i++ {
			point := n.World().Point(box.Corner(i))
			if shown, inFront := t.View.Project(point); inFront && widget.Length(shown.Sub(at)) < nearest {
				corner, nearest = point, widget.Length(shown.Sub(at))
			}
		}
	}
	return corner
}
