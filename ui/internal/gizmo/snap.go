package gizmo

import (
	"math"

	"gioui.org/io/key"

	"github.com/scenescope/scenescope/model/geom"
)

// Step is the snapping step during a drag. Ctrl switches snapping off, or on if the step is 0.
func Step(step float32, modifiers key.Modifiers) float32 {
	switch inverted := modifiers.Contain(key.ModCtrl); {
	case inverted && step == 0:
		return 1
	case inverted || step == 0:
		return 0.001
	}
	return step
}

// Snap rounds to a multiple of a step, unless that is 0.
func Snap(value, step float32) float32 {
	if step == 0 {
		return value
	}
	perMetre := math.Round(1e6/float64(step)) / 1e6
	return float32(math.Round(float64(value)*perMetre)/perMetre) + 0
}

// AlongAxis is how far along an axis through a point a ray comes closest to it.
func AlongAxis(ray geom.Ray, point, axis geom.Vec3) float32 {
	offset, cosine := ray.Origin.Sub(point), geom.Dot(axis, ray.Direction)
	return (geom.Dot(offset, axis) - cosine*geom.Dot(offset, ray.Direction)) / max(1e-4, 1-cosine*cosine)
}
