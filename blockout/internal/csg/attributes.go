package csg

import (
	"math"

	"github.com/scenescope/scenescope/model/geom"
)

// The solver carries no normals or UVs. When a piece is drawn with materials, each of its corners looks them up on
// the triangles that Godot gives the uncut brush.

// texturedCorner is in the shape's space.
type texturedCorner struct {
	at vec
	geom.Attributes
}

type texturedTriangle struct {
	corners [3]texturedCorner
	// curved says that it is shaded smoothly if the brush has smooth_faces.
	curved bool
}

// normal is twice as long as the triangle's area.
func (t *texturedTriangle) normal() vec {
	return t.corners[1].at.sub(t.corners[0].at).cross(t.corners[2].at.sub(t.corners[0].at))
}

// weights are the barycentric coordinates of p, dropped onto the triangle's plane.
func (t *texturedTriangle) weights(p vec) (weights [3]float64) {
	normal := t.normal()
	for i := range weights {
		from, to := t.corners[(i+1)%3].at, t.corners[(i+2)%3].at
		weights[i] = to.sub(from).cross(p.sub(from)).dot(normal) / normal.dot(normal)
	}
	return weights
}

// distance is roughly how far p is from the triangle.
func (t *texturedTriangle) distance(p vec) float64 {
	normal, w := t.normal(), t.weights(p)
	size := normal.length()
	return math.Abs(p.sub(t.corners[0].at).dot(normal))/size - min(w[0], w[1], w[2], 0)*math.Sqrt(size)
}

// texturedSurface finds the attributes at any point of a shape's surface.
type texturedSurface struct {
	triangles []texturedTriangle
	tree      *boxTree
	tolerance float64
}

// SetSmoothFaces applies a CSG node's smooth_faces to a shape that has just been made.
func (s *Shape) SetSmoothFaces(smooth bool) {
	if s != nil && smooth {
		s.smooth, s.digest = true, s.digest.with(1)
	}
}

func (s *Shape) buildTexturedSurface() *texturedSurface {
	surface := &texturedSurface{tolerance: 1e-3 * s.radius}
	var boxes []box
	for _, t := range s.texture() {
		if t.normal().length() > 0 {
			surface.triangles = append(surface.triangles, t)
			boxes = append(boxes, boxOf([]vec{t.corners[0].at, t.corners[1].at, t.corners[2].at}))
		}
	}
	surface.tree = newBoxTree(boxes)
	if s.smooth {
		surface.smooth()
	}
	return surface
}

// smooth gives each corner of a curved triangle the mean normal of the curved triangles that meet there.
func (s *texturedSurface) smooth() {
	place := func(p vec) vec {
		p = p.scale(100 / s.tolerance)
		return vec{math.Round(p.x), math.Round(p.y), math.Round(p.z)}
	}
	sums := map[vec]geom.Vec3{}
	for _, t := range s.triangles {
		for i := 0; t.curved && i < 3; i++ {
			sums[place(t.corners[i].at)] = sums[place(t.corners[i].at)].Add(geom.Unit(t.normal().narrow()))
		}
	}
	for k := range s.triangles {
		for t, i := &s.triangles[k], 0; t.curved && i < 3; i++ {
			t.corners[i].Normal = geom.Unit(sums[place(t.corners[i].at)])
		}
	}
}

// nearest finds the triangle that p lies on, or nil. found is scratch space.
func (s *texturedSurface) nearest(p vec, found *[]int32) (best *texturedTriangle) {
	around := (&box{p, p}).grown(s.tolerance)
	*found = s.tree.overlapping((*found)[:0], &around)
	least := math.Inf(1)
	for _, i := range *found {
		if distance := s.triangles[i].distance(p); distance < least {
			best, least = &s.triangles[i], distance
		}
	}
	return best
}

// attributesFor is the LoadAttributes of a mesh whose triangles lie on the shape.
func (s *Shape) attributesFor(m *geom.Mesh, meshFromShape affine) func() geom.AttributeFunc {
	return func() geom.AttributeFunc {
		surface, shapeFromMesh, turn := s.texturedSurface(), meshFromShape.inverse(), meshFromShape.narrow()
		var found []int32
		return func(corner int) geom.Attributes {
			a, b, c := m.Triangle(corner / 3)
			p := shapeFromMesh.point(widen(m.Positions[m.Triangles[corner]]))
			middle := shapeFromMesh.point(widen(a).add(widen(b)).add(widen(c)).scale(1.0 / 3))
			// Several faces meet at the corner itself. A point a little way in lies on the right one.
			t, flat := surface.nearest(p.add(middle.sub(p).scale(0.02)), &found), m.Normal(corner/3)
			if t == nil {
				return geom.Attributes{Normal: flat, Color: geom.White()}
			}
			mixed := t.interpolate(p)
			mixed.Normal = turn.Normal(mixed.Normal)
			if facing := geom.Dot(mixed.Normal, flat); facing == 0 {
				mixed.Normal = flat
			} else if facing < 0 { // the wall of a hole
				mixed.Normal = geom.Scaled(mixed.Normal, -1)
			}
			return mixed
		}
	}
}

func (t *texturedTriangle) interpolate(p vec) geom.Attributes {
	mixed := geom.Attributes{Color: geom.White()} // Godot's booleans keep no vertex colours
	for i, weight := range t.weights(p) {
		mixed.Normal = mixed.Normal.Add(t.corners[i].Normal.Mul(float32(weight)))
		mixed.UV = mixed.UV.Add(t.corners[i].UV.Mul(float32(weight)))
	}
	return mixed
}
