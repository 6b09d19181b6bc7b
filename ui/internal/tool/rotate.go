package tool

import (
	"math"
	"strconv"

	"gioui.org/f32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
)

func (t *Toolbox) rotateHandles() (handles []handle) {
	nodes := t.movable()
	if len(nodes) == 0 {
		return nil
	}
	frame := pivot(nodes, t.localAxes)
	axes := gizmo.Axes(frame)
	for axis := range axes {
		a, b := axes[(axis+1)%3], axes[(axis+2)%3]
		handles = append(handles, handle{
			id: "ring." + strconv.Itoa(axis), shape: gizmo.Ring(&t.View, frame.Origin, a, b),
			colour: t.ViewTheme().Axis(axis),
			begin:  func(from f32.Point) drag { return t.rotate(nodes, frame.Origin, axes[axis], from) },
		})
	}
	return handles
}

// rotate turns nodes about an axis, by the angle that the pointer goes round it.
func (t *Toolbox) rotate(nodes []model.Node, centre, axis geom.Vec3, from f32.Point) drag {
	const edgeOn = 0.15
	radius := t.View.Metres(gizmo.Length, centre)
	start, _ := gizmo.OnPlane(t.View.Ray(from), centre, axis)
	toEye := t.View.Ray(from).Direction.Mul(-1)
	headOn := mgl32.Abs(geom.Dot(toEye, axis)) > edgeOn
	spoke := geom.Unit(start.Sub(centre))
	if !headOn {
		spoke = geom.Unit(toEye.Sub(axis.Mul(geom.Dot(toEye, axis))))
	}
	tangent := geom.Cross(axis, spoke)
	return func(in dragInput) dragStep {
		// Seen from its edge, the ring rolls with the pointer.
		radians := gizmo.Travel(&t.View, from, in.At, centre, tangent) / radius
		if now, ok := gizmo.OnPlane(t.View.Ray(in.At), centre, axis); headOn && ok {
			now = now.Sub(centre)
			radians = float32(math.Atan2(float64(geom.Dot(now, tangent)), float64(geom.Dot(now, spoke))))
		} else if headOn && !in.typed {
			return dragStep{}
		}
		degrees := gizmo.Snap(mgl32.RadToDeg(radians), t.angleStep(in.Modifiers))
		if in.typed {
			degrees = in.amount
		}
		turned := mgl32.QuatRotate(mgl32.DegToRad(degrees), axis).Rotate(spoke)
		return dragStep{
			readout: gizmo.Measure(degrees) + "°",
			guide:   []geom.Vec3{centre.Add(spoke.Mul(radius)), centre, centre.Add(turned.Mul(radius))},
			apply:   t.editing(t.Tr("Rotate"), rotating(nodes, centre, axis, degrees)),
		}
	}
}

func rotating(nodes []model.Node, centre, axis geom.Vec3, degrees float32) edit.Edit {
	turn := mgl32.QuatRotate(mgl32.DegToRad(degrees), axis).Rotate
	return transforming(nodes, func(world geom.Transform) geom.Transform {
		return geom.Transform{
			X: turn(world.X), Y: turn(world.Y), Z: turn(world.Z), Origin: centre.Add(turn(world.Origin.Sub(centre))),
		}
	})
}
