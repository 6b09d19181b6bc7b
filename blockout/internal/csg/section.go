package csg

import (
	"math"
	"math/bits"
)

// facesWorthATree is the size from which a shape is searched instead of scanned.
const facesWorthATree = 200

// edge is a directed piece of the border of a cross-section.
type edge struct{ from, to point }

// section is a neighbour's cross-section just in front of the plane, and just behind it, as ranges of edges.
// They differ only where the neighbour has a face in the plane.
type section struct{ front, back [2]int }

// slicer cuts neighbours with the plane of one face. Edges come from sorting each vertex to one side of the
// plane, so the borders are closed loops whatever the rounding.
type slicer struct {
	facet facet
	// across and up give coordinates in the facet's plane.
	across, up linearFunction
	// window is around the part of the facet being cut.
	window box

	// polygon is the facet in those coordinates, and outline the lines along its sides.
	polygon []point
	outline []line
	// inverses has the shapeFromRoot of each neighbour that has few planes, by its place.
	inverses []affine

	edges    []edge
	sections []section

	coplanarFaces []coplanarFace
	corners       []vec
	heights       []float64
	faces         []int32
	linked        []int
}

// slice finds the sections of the brushes near self, except those with coplanar faces, which wait for sliceCoplanar.
func (s *slicer) slice(l *layout, near []int32, self int32) {
	s.edges, s.coplanarFaces, s.corners = s.edges[:0], s.coplanarFaces[:0], s.corners[:0]
	s.sections = append(s.sections[:0], make([]section, len(near))...)
	for place, i := range near {
		b := &l.brushes[i]
		if i == self || !s.window.overlaps(&l.boxes[i]) || !s.withinRadius(b) || s.beyondASide(b) ||
			s.keptOut(b, place) {
			continue
		}
		s.measure(b)
		if !s.findCoplanar(b, int32(place)) {
			border := s.trace(b, 0)
			s.sections[place] = section{border, border}
		}
	}
}

// sliceCoplanar finds the remaining sections, once it is settled which coplanar faces are joined.
func (s *slicer) sliceCoplanar(l *layout, near []int32) {
	for i := 0; i < len(s.coplanarFaces); {
		i = s.sliceFlush(&l.brushes[near[s.coplanarFaces[i].brush]], i)
	}
}

func (s *slicer) withinRadius(b *brush) bool {
	reach := b.radius + flushChain*b.flush
	gap := s.window.centre().sub(b.centre).abs().sub(s.window.half())
	gap = gap.add(gap.abs()).scale(0.5)
	return gap.dot(gap) <= reach*reach && math.Abs(s.facet.plane.at(b.centre)) <= reach
}

// beyondASide reports whether the disc in which a brush's ball meets the plane lies outside one of the facet's sides.
func (s *slicer) beyondASide(b *brush) bool {
	reach, height, centre := b.radius+flushChain*b.flush, s.facet.plane.at(b.centre), s.project(b.centre)
	for _, side := range s.outline {
		if beyond := side.at(centre); beyond < 0 && beyond*beyond+height*height > reach*reach {
			return true
		}
	}
	return false
}

// keptOut reports whether the facet is wholly outside one of the planes of a box, which a ball fits badly.
func (s *slicer) keptOut(b *brush, place int) bool {
	if !b.shape.hasFewPlanes() {
		return false
	}
	t := &s.inverses[place]
	margin := flushChain * b.flush * (t.x.abs().largest() + t.y.abs().largest() + t.z.abs().largest()) * 2
	outside := uint(1)<<len(b.shape.planes) - 1
	for _, corner := range s.facet.corners {
		p := t.point(corner)
		for rest := outside; rest != 0; rest &= rest - 1 {
			if i := bits.TrailingZeros(rest); !(b.shape.planes[i].at(p) > margin) {
				outside &^= 1 << i
			}
		}
		if outside == 0 {
			return false
		}
	}
	return true
}

func (s *Shape) hasFewPlanes() bool { return len(s.planes) > 0 && len(s.planes) <= 8 }

// measure lists the faces of b that come near the plane, and finds their corners' heights above it.
func (s *slicer) measure(b *brush) {
	shape, plane, margin := b.shape, s.facet.plane.before(&b.rootFromShape), flushChain*b.flush
	if len(s.heights) < len(shape.vertices) {
		s.heights = make([]float64, len(shape.vertices))
	}
	s.faces = s.faces[:0]
	if len(shape.faces) >= facesWorthATree {
		s.faces = shape.faceTree().alongPlane(s.faces, plane, margin)
		for _, i := range s.faces {
			for _, corner := range shape.loop(&shape.faces[i]) {
				s.heights[corner] = plane.at(shape.vertices[corner])
			}
		}
		return
	}
	// A sign bit is set if the vertex is clear of the plane on that side.
	var allAbove, allBelow uint64
	for i, v := range shape.vertices {
		height := plane.at(v)
		s.heights[i] = height
		allAbove |= math.Float64bits(margin-height) >> 63 << (i & 63)
		allBelow |= math.Float64bits(margin+height) >> 63 << (i & 63)
	}
	if len(shape.vertices) <= 64 {
		for i := range shape.faces {
			if own := shape.faces[i].vertices; own&^allAbove != 0 && own&^allBelow != 0 {
				s.faces = append(s.faces, int32(i))
			}
		}
		return
	}
	for i := range shape.faces {
		// The sign bits stay set only if every corner is clear of the plane on that side.
		above, below := ^uint64(0), ^uint64(0)
		for _, corner := range shape.loop(&shape.faces[i]) {
			above &= math.Float64bits(margin - s.heights[corner])
			below &= math.Float64bits(margin + s.heights[corner])
		}
		if (above|below)>>63 == 0 {
			s.faces = append(s.faces, int32(i))
		}
	}
}

// sliceFlush finds both sections of the brush whose coplanar faces start at first, and returns where they end.
func (s *slicer) sliceFlush(b *brush, first int) (end int) {
	s.measure(b)
	place, flush := s.coplanarFaces[first].brush, false
	for end = first; end < len(s.coplanarFaces) && s.coplanarFaces[end].brush == place; end++ {
		if s.coplanarFaces[end].joined {
			flush = true
			for _, corner := range b.shape.loop(&b.shape.faces[s.coplanarFaces[end].face]) {
				s.heights[corner] = 0
			}
		}
	}
	front := s.trace(b, 0)
	s.sections[place] = section{front, front}
	if flush {
		s.sections[place].back = s.trace(b, -math.SmallestNonzeroFloat64)
	}
	return end
}

// trace appends the border between the parts of the measured brush that are above level and the rest.
func (s *slicer) trace(b *brush, level float64) [2]int {
	start := len(s.edges)
	across, up := s.across.before(&b.rootFromShape), s.up.before(&b.rootFromShape)
	// Both faces along an edge pass its ends in the same order, and so get the very same point.
	crossing := func(low, high int32) point {
		from, to := b.shape.vertices[low], b.shape.vertices[high]
		p := from.add(to.sub(from).scale(s.heights[low] / (s.heights[low] - s.heights[high])))
		return point{across.at(p), up.at(p)}
	}
	for _, i := range s.faces {
		loop := b.shape.loop(&b.shape.faces[i])
		previous := loop[len(loop)-1]
		var e edge
		half := false
		for _, corner := range loop {
			if above := s.heights[corner] > level; above != (s.heights[previous] > level) {
				if above {
					e.from = crossing(previous, corner)
				} else {
					e.to = crossing(corner, previous)
				}
				half = !half
				if !half && e.from != e.to {
					if !b.mirrored {
						e.from, e.to = e.to, e.from
					}
					s.edges = append(s.edges, e)
				}
			}
			previous = corner
		}
	}
	return [2]int{start, len(s.edges)}
}

// statesAround gives a neighbour's possible states in a patch around p, which its border crosses on some sides.
// Where the neighbour passes through itself it stays unsettled.
func (s *slicer) statesAround(place int32, p point, crossed state) states {
	sec := s.sections[place]
	var front, back int
	switch {
	case sec.back == sec.front && crossed != 0:
		return just(outside) | just(inside)
	case sec.back == sec.front:
		front = s.windingAt(sec.front, p)
		back = front
	case crossed == inside:
		return anyOther
	default:
		if crossed != inFront {
			front = s.windingAt(sec.front, p)
		}
		if crossed != behind {
			back = s.windingAt(sec.back, p)
		}
	}
	if (front|back)&^1 != 0 {
		return anyOther
	}
	sure := state(front)*inFront | state(back)*behind
	return just(sure) | just(sure|crossed)
}

// windingAt counts how often a border goes anticlockwise round p.
func (s *slicer) windingAt(border [2]int, p point) (winding int) {
	for _, e := range s.edges[border[0]:border[1]] {
		if rising := e.to.y > p.y; rising != (e.from.y > p.y) && rising == (e.to.sub(e.from).cross(p.sub(e.from)) > 0) {
			if rising {
				winding++
			} else {
				winding--
			}
		}
	}
	return winding
}
