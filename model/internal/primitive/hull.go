package primitive

import (
	"slices"

	"github.com/scenescope/scenescope/model/geom"
)

// hullPoints caps the work for one hull, which is only drawn. Its box always covers every point.
const hullPoints = 2000

type hullFace struct {
	corners [3]uint32
	normal  geom.Vec3
}

// Hull is the convex hull of points, grown one point at a time. Flat input gives a two-sided sheet.
func Hull(points []geom.Vec3) *geom.Mesh {
	mesh := geom.NewMesh(points, nil)
	seed, ok := widestTriangle(points)
	if !ok || !mesh.Bounds.Finite() {
		return mesh
	}
	face := func(a, b, c uint32) hullFace {
		return hullFace{[3]uint32{a, b, c}, geom.Unit(geom.Cross(points[b].Sub(points[a]), points[c].Sub(points[a])))}
	}
	tolerance := 1e-5 * geom.Length(mesh.Bounds.Size())
	faces := []hullFace{face(seed[0], seed[1], seed[2]), face(seed[0], seed[2], seed[1])}
	// Two rounds, because points in the seed's plane are seen by no face until the hull has depth.
	for step := 0; step < 2*len(points) && len(faces) < 4*hullPoints; step += 1 + len(points)/hullPoints {
		p := uint32(step % len(points))
		var rim [][2]uint32
		faces = slices.DeleteFunc(faces, func(f hullFace) bool {
			sees := geom.Dot(f.normal, points[p].Sub(points[f.corners[0]])) > tolerance
			for k := 0; sees && k < 3; k++ {
				from, to := f.corners[k], f.corners[(k+1)%3]
				if opposite := slices.Index(rim, [2]uint32{to, from}); opposite >= 0 {
					rim = slices.Delete(rim, opposite, opposite+1)
				} else {
					rim = append(rim, [2]uint32{from, to})
				}
			}
			return sees
		})
		for _, edge := range rim {
			faces = append(faces, face(edge[0], edge[1], p))
		}
	}
	for _, f := range faces {
		mesh.Triangles = append(mesh.Triangles, f.corners[:]...)
	}
	return mesh
}

// widestTriangle picks three points that are far apart, and reports false if all are in a line.
func widestTriangle(points []geom.Vec3) (corners [3]uint32, ok bool) {
	farthest := func(measure func(geom.Vec3) float32) (best uint32, size float32) {
		for i, p := range points {
			if m := measure(p); m > size {
				best, size = uint32(i), m
			}
		}
		return best, size
	}
	a, _ := farthest(func(p geom.Vec3) float32 { return geom.Length(p.Sub(points[0])) })
	b, _ := farthest(func(p geom.Vec3) float32 { return geom.Length(p.Sub(points[a])) })
	c, area := farthest(func(p geom.Vec3) float32 {
		return geom.Length(geom.Cross(points[b].Sub(points[a]), p.Sub(points[a])))
	})
	return [3]uint32{a, b, c}, area > 0
}
