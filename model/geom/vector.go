// Package geom holds the vectors, transforms, boxes, rays and meshes that the
// other packages share.
//
// Space is Godot's: right-handed, +Y up, -Z forward, in metres. Arithmetic is
// float32, and every product is wrapped in float32() so that no processor fuses
// it with a sum. Results therefore match Godot's and are the same on every machine.
//
// Vectors are mathgl's, and so are their sums and differences. Products, matrices and rotations are written out here,
// because mathgl's may be fused on ARM, and add their terms in another order than Godot's.
package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Vec3 is a point or a direction.
type Vec3 = mgl32.Vec3

// Dot is the dot product, summed in the order x, y, z.
func Dot(a, b Vec3) float32 {
	return float32(a[0]*b[0]) + float32(a[1]*b[1]) + float32(a[2]*b[2])
}

// Cross is the cross product.
func Cross(a, b Vec3) Vec3 {
	return Vec3{
		float32(a[1]*b[2]) - float32(a[2]*b[1]),
		float32(a[2]*b[0]) - float32(a[0]*b[2]),
		float32(a[0]*b[1]) - float32(a[1]*b[0]),
	}
}

// Scaled multiplies every component of v by s.
func Scaled(v Vec3, s float32) Vec3 {
	return Vec3{float32(v[0] * s), float32(v[1] * s), float32(v[2] * s)}
}

// Length is the Euclidean length of v.
func Length(v Vec3) float32 {
	return float32(math.Sqrt(float64(Dot(v, v))))
}

// Unit is v with length 1. The zero vector stays zero, where mathgl's Normalize gives NaN.
func Unit(v Vec3) Vec3 {
	length := Length(v)
	if length == 0 {
		return Vec3{}
	}
	return Vec3{v[0] / length, v[1] / length, v[2] / length}
}

// Finite reports whether no component of v is NaN or infinite.
func Finite(v Vec3) bool {
	// Zero times a finite number is zero; times anything else it is NaN.
	return v[0]*0+v[1]*0+v[2]*0 == 0
}

func sinCos(angle float32) (sin, cos float32) {
	s, c := math.Sincos(float64(angle))
	return float32(s), float32(c)
}
