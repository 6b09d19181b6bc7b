package csg

import (
	"math"
	"slices"
)

// Being flush is not transitive: of three faces a hair apart, the outer two may not be. If each face judged
// for itself they would disagree about which is drawn, and leave a hole. So at every point, all the faces
// over that point that are linked by a chain of flush pairs count as one plane, whichever of them is asking.

// parallelSine is the largest angle between faces that can count as flush.
const parallelSine = 2e-3

// facet is a face placed in the root's space.
type facet struct {
	corners []vec
	plane   linearFunction
	flush   float64
	// bounds is around the corners, with room for nearly flush faces.
	bounds box
}

// flushWith reports whether two parallel facets lie in one plane. It is symmetric, so that both brushes agree.
func (f *facet) flushWith(g *facet) bool {
	limit := min(f.flush, g.flush)
	return f.bounds.overlaps(&g.bounds) && (within(f.corners, g.plane, limit) || within(g.corners, f.plane, limit))
}

func within(points []vec, plane linearFunction, limit float64) bool {
	for _, p := range points {
		if math.Abs(plane.at(p)) > limit {
			return false
		}
	}
	return true
}

// coplanarFace is a neighbour's face that is nearly in the plane of the face being cut.
type coplanarFace struct {
	facet
	brush, face int32
	// direct says that it is flush with the face itself, and joined that it counts as in its plane.
	direct, joined bool
}

func (s *slicer) findCoplanar(b *brush, place int32) (found bool) {
	level := 2 * b.radius * parallelSine
faces:
	for _, i := range s.faces {
		f := &b.shape.faces[i]
		loop := b.shape.loop(f)
		for _, corner := range loop[1:] {
			if math.Abs(s.heights[corner]-s.heights[loop[0]]) > level {
				continue faces
			}
		}
		start := len(s.corners)
		s.corners = b.shape.placeFace(s.corners, f, &b.rootFromShape)
		corners := s.corners[start:]
		area, bounds := areaVector(corners), boxOf(corners)
		size := area.length()
		bounds = bounds.grown(flushChain * b.flush / 2)
		if !bounds.overlaps(&s.window) || !(area.cross(s.facet.plane.slope).length() < parallelSine*size) {
			s.corners = s.corners[:start]
			continue
		}
		s.coplanarFaces = append(s.coplanarFaces, coplanarFace{
			facet: facet{
				corners, distanceAlong(corners[0], area.scale(1/size)), b.flush, bounds,
			}, brush: place, face: i,
		})
		found = true
	}
	return found
}

// joinCoplanar marks the coplanar faces that are flush with the face, directly or through a chain of usable ones.
// It reports whether there is any of the second kind.
func (s *slicer) joinCoplanar(usable func(*coplanarFace) bool) (chained bool) {
	s.linked = s.linked[:0]
	var apart []int
	for i := range s.coplanarFaces {
		r := &s.coplanarFaces[i]
		r.direct = s.facet.flushWith(&r.facet)
		r.joined = r.direct
		if !usable(r) {
			continue
		}
		if r.direct {
			s.linked = append(s.linked, i)
		} else {
			apart = append(apart, i)
		}
	}
	for k := 0; k < len(s.linked) && len(apart) > 0; k++ {
		for _, i := range apart {
			if r := &s.coplanarFaces[i]; !r.joined && r.flushWith(&s.coplanarFaces[s.linked[k]].facet) {
				r.joined, chained, s.linked = true, true, append(s.linked, i)
			}
		}
	}
	return chained
}

// sides are the lines around a coplanar face's shadow on the plane, with the shadow on their left.
func (s *slicer) sides(r *coplanarFace) (sides []line) {
	for i, from := range r.corners {
		side, length := lineThrough(s.project(from), s.project(r.corners[(i+1)%len(r.corners)]))
		if r.plane.slope.dot(s.facet.plane.slope) < 0 {
			side = side.reversed()
		}
		if length > r.flush/1024 {
			sides = append(sides, side)
		}
	}
	return sides
}

func (s *slicer) project(p vec) point { return point{s.across.at(p), s.up.at(p)} }

func (s *slicer) covers(r *coplanarFace, p point) bool {
	return !slices.ContainsFunc(s.sides(r), func(side line) bool { return side.at(p) < 0 })
}

// chainCells splits a polygon so that each coplanar face in a chain covers all of a cell or none of it.
func (c *carver) chainCells(polygon []point) [][]point {
	cells := [][]point{polygon}
	for i := range c.coplanarFaces {
		r := &c.coplanarFaces[i]
		inChain := func(other coplanarFace) bool { return other.joined && !other.direct && other.flushWith(&r.facet) }
		if !r.joined || !slices.ContainsFunc(c.coplanarFaces, inChain) || c.ctx.Err() != nil {
			continue
		}
		sides := c.sides(r)
		for k, cell := range cells {
			c.points = c.points[:0]
			var around [][]point
			for _, side := range sides {
				if outer := c.clipPolygon(cell, side.reversed()); len(outer) >= 3 {
					cell = c.clipPolygon(cell, side)
					if len(cell) < 3 {
						break
					}
					around = append(around, slices.Clone(outer))
				}
			}
			if len(cell) >= 3 {
				cells[k] = slices.Clone(cell)
				cells = append(cells, around...)
			}
		}
	}
	return cells
}
