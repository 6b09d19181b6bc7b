package tool

import (
	"strconv"

	"gioui.org/f32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
)

// scaleStep is that of a scale factor while snapping is on.
const scaleStep = 0.1

// scaleHandles always follow the node's own axes, since a scale along any others would shear it.
func (t *Toolbox) scaleHandles() (handles []handle) {
	nodes := t.movable()
	if len(nodes) == 0 {
		return nil
	}
	frame := pivot(nodes, true)
	for axis, direction := range gizmo.Axes(frame) {
		handles = append(handles, handle{
			id: "lever." + strconv.Itoa(axis), shape: gizmo.Lever(&t.View, frame.Origin, direction),
			colour: t.ViewTheme().Axis(axis),
			begin:  func(from f32.Point) drag { return t.scale(nodes, frame, from, axis) },
		})
	}
	return append(handles, handle{
		id: "lever.all", shape: gizmo.Dot(&t.View, frame.Origin, 6), colour: t.ViewTheme().Selection(),
		begin: func(from f32.Point) drag { return t.scale(nodes, frame, from, 0, 1, 2) },
	})
}

// scale stretches nodes along one axis of a frame, or along all three.
func (t *Toolbox) scale(nodes []model.Node, frame geom.Transform, from f32.Point, free ...int) drag {
	direction, reach := gizmo.Axes(frame)[free[0]], t.View.Metres(gizmo.Length, frame.Origin)
	frameFromWorld, _ := frame.Inverse()
	box := geom.EmptyBox()
	for _, n := range nodes {
		box = box.Union(gizmo.Bounds(n, frameFromWorld))
	}
	return func(in dragInput) dragStep {
		factor := 1 + gizmo.Travel(&t.View, from, in.At, frame.Origin, direction)/reach
		if way := in.At.Sub(from); len(free) > 1 {
			factor = 1 + (way.X-way.Y)/gizmo.Length
		}
		step := gizmo.Step(scaleStep, t.Settings.Snapping(), in.Modifiers)
		factor = max(step, gizmo.Snap(factor, step))
		if in.typed && in.amount != 0 {
			factor = in.amount
		}
		factors, size := geom.Vec3{1, 1, 1}, box.Size()
		for _, axis := range free {
			factors[axis], size[axis] = factor, size[axis]*mgl32.Abs(factor)
		}
		readout := "× " + gizmo.Measure(factor)
		if !box.Empty() {
			readout += "     " + gizmo.Measures(" × ", size[:]...) + " m"
		}
		return dragStep{readout: readout, apply: t.editing(t.Tr("Scale"), scaling(nodes, frame, factors))}
	}
}

// scaling gives each of a node's axes the factor of the frame's axis that it is closest to.
func scaling(nodes []model.Node, frame geom.Transform, factors geom.Vec3) edit.Edit {
	frameFromWorld, _ := frame.Inverse()
	return transforming(nodes, func(world geom.Transform) geom.Transform {
		var own geom.Vec3
		for axis, direction := range gizmo.Axes(world) {
			own[axis] = factors[gizmo.MainAxis(frameFromWorld.Vector(direction))]
		}
		return world.ScaledLocal(own).WithOrigin(frame.ScaledLocal(factors).Point(frameFromWorld.Point(world.Origin)))
	})
}
