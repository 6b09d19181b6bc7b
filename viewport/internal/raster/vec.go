package raster

import (
	"math"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// vec is a vector that the compiler keeps in registers, which it does not do for geom's arrays.
// Double precision lets a triangle a kilometre wide be set up exactly enough for one pixel.
type vec struct{ x, y, z float64 }

func vecOf(v *geom.Vec3) vec { return vec{float64(v[0]), float64(v[1]), float64(v[2])} }

func (a vec) add(b vec) vec               { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec               { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) mul(s float64) vec           { return vec{a.x * s, a.y * s, a.z * s} }
func (a vec) dot(b vec) float64           { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) length() float64             { return math.Sqrt(a.dot(a)) }
func (a vec) unit() vec                   { return a.mul(1 / math.Sqrt(a.dot(a)+1e-300)) }
func (a vec) cross(b vec) vec             { return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }
func (a vec) toward(b vec, t float64) vec { return a.add(b.sub(a).mul(t)) }

// affine is geom.Transform over vec.
type affine struct{ x, y, z, origin vec }

func affineOf(t *geom.Transform) affine {
	return affine{vecOf(&t.X), vecOf(&t.Y), vecOf(&t.Z), vecOf(&t.Origin)}
}

func (t *affine) vector(v vec) vec {
	return vec{
		t.x.x*v.x + t.y.x*v.y + t.z.x*v.z,
		t.x.y*v.x + t.y.y*v.y + t.z.y*v.z,
		t.x.z*v.x + t.y.z*v.y + t.z.z*v.z,
	}
}

func (t *affine) point(p vec) vec { return t.vector(p).add(t.origin) }

func (t *affine) mirrors() bool { return t.x.dot(t.y.cross(t.z)) < 0 }

// normals maps normals the way t maps surfaces, up to their length and sign.
func (t *affine) normals() affine {
	return affine{x: t.y.cross(t.z), y: t.z.cross(t.x), z: t.x.cross(t.y)}
}

// clamp sends NaN to low.
func clamp[F float32 | float64](v, low, high F) F {
	if v > high {
		return high
	}
	if v > low {
		return v
	}
	return low
}

// firstCentre is the first pixel whose centre is at or after v, kept from zero to limit.
func firstCentre(v, limit float64) int {
	return int(math.Ceil(clamp(v-0.5, 0, limit)))
}

func triangleOf(s *drawlist.Shape, triangle int) (a, b, c vec) {
	indices := s.Triangles[3*triangle:][:3]
	return vecOf(&s.Positions[indices[0]]), vecOf(&s.Positions[indices[1]]), vecOf(&s.Positions[indices[2]])
}

func (a vec) narrow() geom.Vec3 { return geom.Vec3{float32(a.x), float32(a.y), float32(a.z)} }
