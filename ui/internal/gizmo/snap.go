package gizmo

import (
	"math"

	"gioui.org/f32"
	"gioui.org/io/key"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// Finest is the step of a drag that does not snap, in metres. It keeps noise out of the file.
const Finest = 0.001

// Step is the snapping step during a drag. Ctrl switches snapping off, or on.
func Step(step float32, snapping bool, modifiers key.Modifiers) float32 {
	if snapping == modifiers.Contain(key.ModShortcut) || step <= 0 {
		return Finest
	}
	return step
}

// Snap rounds to a multiple of a step, unless that is 0.
func Snap(value, step float32) float32 {
	if step == 0 {
		return value
	}
	perMetre := 1 / float64(step)
	if whole := math.Round(perMetre); math.Abs(perMetre-whole) < 1e-6*perMetre { // 0.1 is not exact in binary
		perMetre = whole
	}
	return float32(math.Round(float64(value)*perMetre)/perMetre) + 0
}

// SnapPoint is [Snap] for each coordinate.
func SnapPoint(p geom.Vec3, step float32) geom.Vec3 {
	return geom.Vec3{Snap(p[0], step), Snap(p[1], step), Snap(p[2], step)}
}

// AlongAxis is how far along an axis through a point a ray comes closest to it.
func AlongAxis(ray geom.Ray, point, axis geom.Vec3) float32 {
	offset, cosine := ray.Origin.Sub(point), geom.Dot(axis, ray.Direction)
	return (geom.Dot(offset, axis) - cosine*geom.Dot(offset, ray.Direction)) / max(1e-4, 1-cosine*cosine)
}

// OnPlane is where a ray meets the plane through a point. It reports false if the ray leads away from the plane,
// or runs so nearly along it that the answer would be wild.
func OnPlane(ray geom.Ray, point, normal geom.Vec3) (geom.Vec3, bool) {
	facing := geom.Dot(ray.Direction, normal)
	distance := geom.Dot(point.Sub(ray.Origin), normal) / facing
	if max(facing, -facing) < 0.01 || !(distance > 0) {
		return point, false
	}
	return ray.At(distance), true
}

// Travel is how far a drag between two points of the window leads along an axis through a point of the world. Where
// the axis points at the eye, moving the pointer up the window leads along it.
func Travel(v *session.View, from, to f32.Point, point, axis geom.Vec3) float32 {
	const headOn = 0.97
	if facing := geom.Dot(v.Ray(from).Direction, axis); max(facing, -facing) > headOn {
		return v.Metres(from.Y-to.Y, point)
	}
	return AlongAxis(v.Ray(to), point, axis) - AlongAxis(v.Ray(from), point, axis)
}

// Axes are the three directions of a transform.
func Axes(t geom.Transform) [3]geom.Vec3 { return [3]geom.Vec3{t.X, t.Y, t.Z} }

// SurfaceFrame is a frame whose Y is a surface's normal, and whose X is level. Its origin is the point of the
// surface's plane that is nearest to the world's, so that whole steps within the frame lie on the world's grid.
func SurfaceFrame(point, normal geom.Vec3) geom.Transform {
	y, x := geom.Unit(SnapPoint(normal, 1e-5)), geom.Vec3{1, 0, 0}
	if level := geom.Cross(geom.Vec3{0, 1, 0}, y); geom.Length(level) > 1e-4 {
		x = geom.Unit(level)
	}
	return geom.Transform{X: x, Y: y, Z: geom.Cross(x, y), Origin: y.Mul(Snap(geom.Dot(point, y), 1e-4))}
}

// vertexReach is how near the pointer must come to a vertex, in the window.
const vertexReach = 14

// VertexNear is the corner of a surface's triangle that is close to a point of the window, if one is.
func VertexNear(v *session.View, surface viewport.Surface, at f32.Point) (vertex geom.Vec3, found bool) {
	if surface.Subject.Kind == viewport.Nothing {
		return vertex, false
	}
	nearest := float32(vertexReach)
	for _, corner := range surface.Corners {
		shown, inFront := v.Project(corner)
		if away := widget.Length(shown.Sub(at)); inFront && away < nearest {
			vertex, nearest, found = SnapPoint(corner, 1e-5), away, true
		}
	}
	return vertex, found
}

// SnapOnSurface rounds a point within a frame's plane, and gives it in that frame. Each coordinate goes to the grid,
// or to that of a corner of the surface if one is nearer and close by. So a doorway finds a floor that is off the grid.
func SnapOnSurface(
	v *session.View, frame geom.Transform, p geom.Vec3, surface viewport.Surface, step float32,
) geom.Vec3 {
	frameFromWorld, _ := frame.Inverse()
	exact := frameFromWorld.Point(p)
	snapped := geom.Vec3{Snap(exact[0], step), 0, Snap(exact[2], step)}
	if surface.Subject.Kind == viewport.Nothing {
		return snapped
	}
	for _, corner := range surface.Corners {
		corner = SnapPoint(frameFromWorld.Point(corner), 1e-4)
		for _, axis := range []int{0, 2} {
			away := mgl32.Abs(corner[axis] - exact[axis])
			if away < v.Metres(vertexReach, p) && away < mgl32.Abs(snapped[axis]-exact[axis]) {
				snapped[axis] = corner[axis]
			}
		}
	}
	return snapped
}

// Cleaned is a transform that was computed from another, without the noise of the computing. Numbers that did not
// change stay as they are.
func Cleaned(t, old geom.Transform) geom.Transform {
	rows, before := t.Rows(), old.Rows()
	for i, number := range rows {
		switch whole := Snap(number, 0.5); {
		case mgl32.Abs(number-before[i]) < 1e-6:
			rows[i] = before[i]
		case i >= 9:
			rows[i] = Snap(number, 1e-4)
		case mgl32.Abs(number-whole) < 1e-6:
			rows[i] = whole
		}
	}
	return geom.FromRows(rows)
}

// MainAxis is the axis that a direction is closest to.
func MainAxis(direction geom.Vec3) (main int) {
	for axis, part := range direction {
		if mgl32.Abs(part) > mgl32.Abs(direction[main]) {
			main = axis
		}
	}
	return main
}

// NearestAxis is the direction along one of the world's axes that is closest to another.
func NearestAxis(direction geom.Vec3) (nearest geom.Vec3) {
	main := MainAxis(direction)
	nearest[main] = float32(math.Copysign(1, float64(direction[main])))
	return nearest
}
