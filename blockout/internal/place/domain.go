package place

import (
	"math"

	"github.com/scenescope/scenescope/blockout/internal/rng"
	"github.com/scenescope/scenescope/model/geom"
)

// Domain draws one candidate point of a spread area.
type Domain func(*rng.Stream) geom.Vec3

// Origin is the domain of a shape that the addon does not know, or that has no data.
func Origin(*rng.Stream) geom.Vec3 { return geom.Vec3{} }

// WorldBoundaryReach is half the side of the square that stands in for a WorldBoundaryShape3D.
const WorldBoundaryReach = 100

// WorldBoundary is the domain of a WorldBoundaryShape3D, whatever its plane.
func WorldBoundary(s *rng.Stream) geom.Vec3 {
	return geom.Vec3{
		s.Between(-WorldBoundaryReach, WorldBoundaryReach), 0, s.Between(-WorldBoundaryReach, WorldBoundaryReach),
	}
}

// Box is the domain of a BoxShape3D, and of a ConvexPolygonShape3D's bounds.
func Box(b geom.Box) Domain {
	return func(s *rng.Stream) geom.Vec3 {
		return geom.Vec3{s.Between(b.Min[0], b.Max[0]), s.Between(b.Min[1], b.Max[1]), s.Between(b.Min[2], b.Max[2])}
	}
}

func unit(s *rng.Stream) float64 { return float64(s.Unit()) }

// inBall draws a point of a ball about its pole. spread is 2 for a whole ball and 1 for half of one.
func inBall(s *rng.Stream, radius float32, spread float64) (a, b, alongPole float64) {
	sin, cos := math.Sincos(unit(s) * tau)
	height := 1 - spread*unit(s)
	r := float64(radius) * math.Cbrt(unit(s))
	across := r * math.Sqrt(1-height*height)
	return across * cos, across * sin, r * height
}

// Sphere is the domain of a SphereShape3D.
func Sphere(radius float32) Domain {
	return func(s *rng.Stream) geom.Vec3 {
		x, y, z := inBall(s, radius, 2)
		return vector(x, y, -z)
	}
}

// Cylinder is the domain of a CylinderShape3D.
func Cylinder(radius, height float32) Domain {
	return func(s *rng.Stream) geom.Vec3 {
		sin, cos := math.Sincos(unit(s) * tau)
		r := float64(radius) * math.Sqrt(unit(s))
		return vector(r*cos, float64(s.Between(-height/2, height/2)), r*sin)
	}
}

// Capsule is the domain of a CapsuleShape3D whose straight part has this length. A draw below odds picks
// the straight part, and then another the upper cap.
func Capsule(radius, straight float32, odds float64) Domain {
	middle := Cylinder(radius, straight)
	return func(s *rng.Stream) geom.Vec3 {
		if unit(s) < odds {
			return middle(s)
		}
		upper := unit(s) < odds && straight > 0
		x, z, rise := inBall(s, radius, 1)
		rise += float64(straight) / 2
		if !upper {
			rise = -rise
		}
		return vector(x, rise, z)
	}
}

// Surface is the domain of a ConcavePolygonShape3D with at least one triangle, three corners each.
func Surface(corners []geom.Vec3) Domain {
	return func(s *rng.Stream) geom.Vec3 {
		triangle := corners[3*s.IntBetween(0, int32(len(corners)/3-1)):]
		q, u := math.Sqrt(unit(s)), unit(s)
		return geom.Scaled(triangle[0], float32(1-q)).Add(geom.Scaled(triangle[1], float32(q*(1-u)))).Add(
			geom.Scaled(triangle[2], float32(q*u)))
	}
}

// HeightMap is the domain of a HeightMapShape3D: its vertices, not centred. Missing heights are zero.
func HeightMap(width, depth int32, heights []float32) Domain {
	return func(s *rng.Stream) geom.Vec3 {
		x, z := s.IntBetween(0, width-1), s.IntBetween(0, depth-1)
		point := geom.Vec3{float32(x), 0, float32(z)}
		if i := int(x) + int(z)*int(width); i < len(heights) {
			point[1] = heights[i]
		}
		return point
	}
}

// Enclosed returns a test for being inside a closed mesh.
func Enclosed(m *geom.Mesh) func(geom.Vec3) bool {
	return func(p geom.Vec3) (inside bool) {
		// A slanted ray does not run along the faces and edges that levels tend to have.
		ray := geom.Ray{Origin: p, Direction: geom.Vec3{0.3173, 0.8419, 0.4363}}
		for i := range m.TriangleCount() {
			if distance, hit := ray.HitTriangle(m.Triangle(i)); hit && distance > 0 {
				inside = !inside
			}
		}
		return inside
	}
}
