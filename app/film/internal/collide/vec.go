// Package collide casts rays against collision shapes, as Godot's physics does.
package collide

import (
	"math"

	"github.com/scenescope/scenescope/model/geom"
)

// Vec is a point or a direction. It is a struct because Go keeps those in registers, and arrays in memory. Every
// product is wrapped in float32(), so that no processor fuses it with a sum.
type Vec struct{ X, Y, Z float32 }

// VecOf converts a vector.
func VecOf(v geom.Vec3) Vec { return Vec{v[0], v[1], v[2]} }

// Vec3 converts it back.
func (a Vec) Vec3() geom.Vec3 { return geom.Vec3{a.X, a.Y, a.Z} }

// Add is the sum.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub is the difference.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Times scales it.
func (a Vec) Times(s float32) Vec { return Vec{float32(a.X * s), float32(a.Y * s), float32(a.Z * s)} }

// Dot is the dot product.
func (a Vec) Dot(b Vec) float32 { return float32(a.X*b.X) + float32(a.Y*b.Y) + float32(a.Z*b.Z) }

// Cross is the cross product.
func (a Vec) Cross(b Vec) Vec {
	return Vec{
		float32(a.Y*b.Z) - float32(a.Z*b.Y), float32(a.Z*b.X) - float32(a.X*b.Z), float32(a.X*b.Y) - float32(a.Y*b.X),
	}
}

// Length is the Euclidean length.
func (a Vec) Length() float32 { return Sqrt(a.Dot(a)) }

// Sqrt is the square root.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Affine is a transform of Vecs, row by row.
type Affine struct{ x, y, z, origin Vec }

// AffineOf converts a transform.
func AffineOf(t geom.Transform) Affine {
	row := func(i int) Vec { return Vec{t.X[i], t.Y[i], t.Z[i]} }
	return Affine{row(0), row(1), row(2), VecOf(t.Origin)}
}

// Vector maps a direction.
func (t *Affine) Vector(v Vec) Vec { return Vec{t.x.Dot(v), t.y.Dot(v), t.z.Dot(v)} }

// Point maps a position.
func (t *Affine) Point(p Vec) Vec { return t.Vector(p).Add(t.origin) }
