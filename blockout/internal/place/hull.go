package place

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scenescope/scenescope/model/geom"
)

func widen(v geom.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// Enclosed returns a test for being inside a closed surface of triangles, three corners each.
func Enclosed(corners []geom.Vec3) func(geom.Vec3) bool {
	return func(p geom.Vec3) (inside bool) {
		// A slanted ray does not run along the faces and edges that levels tend to have.
		ray := geom.Ray{Origin: p, Direction: geom.Vec3{0.3173, 0.8419, 0.4363}}
		for i := 0; i+2 < len(corners); i += 3 {
			if distance, hit := ray.HitTriangle(corners[i], corners[i+1], corners[i+2]); hit && distance > 0 {
				inside = !inside
			}
		}
		return inside
	}
}

// Hull is the convex hull of points as triangles, three corners each, or nil if the points are all in one plane.
func Hull(points []geom.Vec3) (corners []geom.Vec3) {
	if len(points) < 4 {
		return nil
	}
	h := hull{points: points, slack: 1e-6 * float64(geom.Length(geom.BoxOf(points).Size()))}
	if !h.start() {
		return nil
	}
	for i := range points {
		h.add(i)
	}
	for _, f := range h.faces {
		corners = append(corners, points[f.corners[0]], points[f.corners[1]], points[f.corners[2]])
	}
	return corners
}

type hull struct {
	points []geom.Vec3
	faces  []hullFace
	slack  float64
}

type hullFace struct {
	corners [3]int
	normal  mgl64.Vec3
}

func (h *hull) between(from, to int) mgl64.Vec3 {
	return widen(h.points[to]).Sub(widen(h.points[from]))
}

func (h *hull) face(a, b, c int) hullFace {
	return hullFace{[3]int{a, b, c}, h.between(a, b).Cross(h.between(a, c)).Normalize()}
}

func (h *hull) height(f hullFace, point int) float64 {
	return f.normal.Dot(h.between(f.corners[0], point))
}

// start makes a large tetrahedron, if there is one.
func (h *hull) start() bool {
	furthest := func(distance func(int) float64) (best int) {
		for i := range h.points {
			if distance(i) > distance(best) {
				best = i
			}
		}
		return best
	}
	b := furthest(func(i int) float64 { return h.between(0, i).Len() })
	c := furthest(func(i int) float64 { return h.between(0, b).Cross(h.between(0, i)).Len() })
	base := h.face(0, b, c)
	d := furthest(func(i int) float64 { return math.Abs(h.height(base, i)) })
	if h.height(base, d) > 0 {
		b, c = c, b
	}
	h.faces = []hullFace{h.face(0, b, c), h.face(b, 0, d), h.face(c, b, d), h.face(0, c, d)}
	return math.Abs(h.height(base, d)) > h.slack
}

// add replaces the faces that a point can see by a fan from it to their rim.
func (h *hull) add(point int) {
	var edges [][2]int
	seen := map[[2]int]bool{}
	hidden := h.faces[:0]
	for _, f := range h.faces {
		if !(h.height(f, point) > h.slack) {
			hidden = append(hidden, f)
			continue
		}
		for k, from := range f.corners {
			edge := [2]int{from, f.corners[(k+1)%3]}
			edges, seen[edge] = append(edges, edge), true
		}
	}
	h.faces = hidden
	for _, edge := range edges {
		if !seen[[2]int{edge[1], edge[0]}] {
			h.faces = append(h.faces, h.face(edge[0], edge[1], point))
		}
	}
}
