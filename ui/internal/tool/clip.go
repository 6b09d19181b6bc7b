package tool

import (
	"gioui.org/f32"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// clipHandles is the arrow by which the clip plane is dragged. It stands on the plane, to the side of the camera's
// target, so that it is in sight and clear of the selection's handles.
func (t *Toolbox) clipHandles() []handle {
	if t.View.Clip == nil {
		return nil
	}
	plane, target := *t.View.Clip, t.View.Shown.View.Camera.Target
	right, _, _ := t.View.Shown.View.Camera.Basis()
	at := target.Add(right.Mul(t.View.Metres(t.View.Area.W()*0.36, target)))
	at = at.Sub(plane.Normal.Mul(geom.Dot(at.Sub(plane.Point), plane.Normal)))
	shape := gizmo.Arrow(&t.View, at, plane.Normal)
	if !shape.Visible() { // it points at the eye
		shape = gizmo.Dot(&t.View, at, 7)
	}
	return []handle{{
		id: "clip", shape: shape, colour: theme.For(t.Settings.Light).Warning,
		begin: func(from f32.Point) drag { return t.moveClip(plane, at, from) },
	}}
}

func (t *Toolbox) moveClip(plane viewport.ClipPlane, at geom.Vec3, from f32.Point) drag {
	axis := gizmo.MainAxis(plane.Normal)
	return func(in dragInput) dragStep {
		moved := plane
		moved.Point = at.Add(plane.Normal.Mul(gizmo.Travel(&t.View, from, in.At, at, plane.Normal)))
		moved.Point[axis] = gizmo.Snap(moved.Point[axis], 0.01)
		if in.typed {
			moved.Point[axis] = in.amount
		}
		return dragStep{
			readout: "XYZ"[axis:axis+1] + " " + gizmo.Measure(moved.Point[axis]) + " m",
			guide:   []geom.Vec3{at, moved.Point},
			apply: func(phase widget.Phase) {
				t.View.Clip = &moved
				if phase == widget.Cancelled {
					t.View.Clip = &plane
				}
			},
		}
	}
}
