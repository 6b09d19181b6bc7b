package csg

import (
	"math"
	"slices"

	"github.com/scenescope/scenescope/model/geom"
)

// Box is a CSGBox3D. One size of zero leaves a sheet, and two leave nothing.
func Box(size geom.Vec3) (*Shape, error) {
	if x, y, z := size[0] == 0, size[1] == 0, size[2] == 0; x && y || y && z || z && x {
		return nil, nil
	}
	s := &Shape{texture: func() []texturedTriangle { return boxUVs(size) }}
	bounds := geom.Centred(geom.Scaled(size, 0.5))
	for i := range 8 {
		s.vertices = append(s.vertices, widen(bounds.Corner(i)))
	}
	for _, f := range [6][4]int32{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}} {
		s.addFace(f[:]...)
	}
	return s.finishConvex()
}

// Sphere is a CSGSphere3D, with at least 4 segments and 1 ring.
func Sphere(radius float64, segments, rings int) (*Shape, error) {
	if tooMany(segments, rings) {
		return nil, ErrTooLarge
	}
	s := &Shape{vertices: []vec{{y: radius}, {y: -radius}}}
	for ring := 1; ring < rings; ring++ {
		across, up := turn(ring, 2*rings)
		for segment := range segments {
			sin, cos := turn(segment, segments)
			s.vertices = append(s.vertices, vec{across * sin, up, across * cos}.scale(radius))
		}
	}
	at := func(ring, segment int) int {
		if ring == 0 || ring == rings {
			return ring / rings
		}
		return 2 + (ring-1)*segments + segment%segments
	}
	s.addQuads(rings, segments, at)
	s.texture = func() []texturedTriangle {
		return texturedGrid(rings, segments, func(ring, segment int) texturedCorner {
			return cornerAt(s.vertices[at(ring, segment)], float64(segment)/float64(segments),
				float64(ring)/float64(rings))
		})
	}
	return s.finishConvex()
}

// Cylinder is a CSGCylinder3D, with at least 3 sides. A cone has its tip at the top. A flat one is empty.
func Cylinder(radius, height float64, sides int, cone bool) (*Shape, error) {
	if tooMany(sides, 2) {
		return nil, ErrTooLarge
	}
	if radius == 0 || height == 0 {
		return nil, nil
	}
	s := &Shape{}
	at := func(level, side int) int {
		if cone && level == 1 {
			return sides
		}
		return level*sides + side%sides
	}
	var caps [2][]int32
	for level := range 2 {
		y := (float64(level) - 0.5) * height
		if cone && level == 1 {
			s.vertices = append(s.vertices, vec{y: y})
			break
		}
		for side := range sides {
			sin, cos := turn(side, sides)
			s.vertices = append(s.vertices, vec{radius * cos, y, radius * sin})
			caps[level] = append(caps[level], int32(at(level, side)))
		}
	}
	s.addQuads(1, sides, at)
	s.texture = func() []texturedTriangle {
		return cylinderUVs(sides, height, cone, func(level, side int) vec { return s.vertices[at(level, side)] })
	}
	slices.Reverse(caps[1])
	s.addFace(caps[0]...)
	s.addFace(caps[1]...)
	return s.finishConvex()
}

// Torus is a CSGTorus3D, with at least 3 sides each way. Equal radii make it empty.
func Torus(inner, outer float64, sides, ringSides int) (*Shape, error) {
	if tooMany(sides, ringSides) {
		return nil, ErrTooLarge
	}
	if inner == outer {
		return nil, nil
	}
	s := &Shape{}
	middle, tube := (inner+outer)/2, math.Abs(outer-inner)/2
	for side := range sides {
		sin, cos := turn(side, sides)
		for ringSide := range ringSides {
			up, out := turn(ringSide, ringSides)
			reach := middle + tube*out
			s.vertices = append(s.vertices, vec{reach * cos, tube * up, reach * sin})
		}
	}
	at := func(ringSide, side int) int { return side%sides*ringSides + ringSide%ringSides }
	s.addQuads(ringSides, sides, at)
	s.texture = func() []texturedTriangle {
		return texturedGrid(ringSides, sides, func(ringSide, side int) texturedCorner {
			return cornerAt(s.vertices[at(ringSide, side)], wrapped(side, sides), wrapped(ringSide, ringSides))
		})
	}
	return s.finish()
}

// addQuads covers a grid of vertices with faces, which the caller knows to be flat.
func (s *Shape) addQuads(rows, columns int, at func(row, column int) int) {
	for row := range rows {
		for column := range columns {
			s.addFace(int32(at(row, column)), int32(at(row+1, column)), int32(at(row+1, column+1)),
				int32(at(row, column+1)))
		}
	}
}
