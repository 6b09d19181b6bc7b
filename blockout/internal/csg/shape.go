package csg

import (
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/scenescope/scenescope/model/geom"
)

// MaxFaces is the most faces that one shape may have.
const MaxFaces = 4_000_000

// The reasons why a shape cannot be made.
var (
	ErrOpen      = errors.New("its surface is not closed")
	ErrOutline   = errors.New("its outline crosses itself or encloses nothing")
	ErrNotFinite = errors.New("it has a size or a point that is not a finite number")
	ErrTooLarge  = errors.New("it is too detailed (the limits are 4 million faces and 10,000 outline points)")
)

// Shape is a closed surface of flat convex faces, in its own space. It never changes. A nil Shape is empty.
type Shape struct {
	vertices []vec
	corners  []int32
	faces    []face
	surfaces int

	bounds box
	// radius is that of a ball about the middle of bounds that holds every vertex.
	radius float64
	volume float64
	// insideOut says that the faces were given facing inwards. They have been turned since.
	insideOut bool
	// core is the radius of a ball about the same point that is inside a convex shape, and otherwise 0.
	core float64
	// planes are those of the faces of a small convex shape, and otherwise nil.
	planes []linearFunction
	digest digest
	mesh   *geom.Mesh

	// texture makes the triangles that Godot gives the shape, with their UVs.
	texture func() []texturedTriangle
	smooth  bool

	texturedSurface func() *texturedSurface
	faceTree        func() *boxTree
	outline         func() *geom.Mesh
}

// face is corners[first:end], anticlockwise seen from outside.
type face struct {
	first, end, surface int32
	area                vec
	// vertices has a bit for each of its own, in a shape that has no more than 64.
	vertices uint64
}

// Bounds is the box around the shape, or the zero box for an empty one.
func (s *Shape) Bounds() geom.Box {
	if s == nil {
		return geom.Box{}
	}
	return s.mesh.Bounds
}

// InsideOut reports whether the shape's faces look inwards in Godot.
func (s *Shape) InsideOut() bool { return s != nil && s.insideOut }

// Outline is a mesh of lines along the shape's creases.
func (s *Shape) Outline() *geom.Mesh { return s.outline() }

func (s *Shape) loop(f *face) []int32 { return s.corners[f.first:f.end] }

// addFace appends a face to the last surface, leaving out repeated corners such as those at a pole.
func (s *Shape) addFace(corners ...int32) {
	first := len(s.corners)
	for i, corner := range corners {
		if corner != corners[(i+1)%len(corners)] {
			s.corners = append(s.corners, corner)
		}
	}
	if len(s.corners)-first < 3 {
		s.corners = s.corners[:first]
		return
	}
	s.faces = append(s.faces, face{first: int32(first), end: int32(len(s.corners)), surface: int32(s.surfaces)})
}

// finish measures a shape whose faces have all been added.
func (s *Shape) finish() (*Shape, error) {
	if len(s.faces) == 0 {
		return nil, nil
	}
	s.surfaces++
	for _, v := range s.vertices {
		if !geom.Finite(v.narrow()) {
			return nil, ErrNotFinite
		}
		s.digest = s.digest.withVec(v)
	}
	s.bounds = emptyBox()
	for _, corner := range s.corners {
		s.bounds.include(s.vertices[corner], s.vertices[corner])
		s.digest = s.digest.with(uint64(corner))
	}
	for _, corner := range s.corners {
		s.radius = max(s.radius, s.vertices[corner].sub(s.bounds.centre()).length())
	}
	s.measure()
	s.mesh, s.texturedSurface = s.triangulated(), sync.OnceValue(s.buildTexturedSurface)
	s.mesh.LoadAttributes = s.attributesFor(s.mesh, identity())
	s.faceTree, s.outline = sync.OnceValue(s.buildFaceTree), sync.OnceValue(s.creases)
	return s, nil
}

// measure finds areas and volume, and turns a surface that is inside out.
func (s *Shape) measure() {
	var points []vec
	unmoved := identity()
	for i := range s.faces {
		f := &s.faces[i]
		points = s.placeFace(points[:0], f, &unmoved)
		f.area = areaVector(points)
		for _, corner := range s.loop(f) {
			f.vertices |= 1 << corner
		}
		s.volume += f.area.dot(points[0].sub(s.bounds.low)) / 3
		s.digest = s.digest.with(uint64(f.end)<<32 | uint64(f.surface))
	}
	if s.volume >= 0 {
		return
	}
	s.volume, s.insideOut = -s.volume, true
	for i := range s.faces {
		f := &s.faces[i]
		slices.Reverse(s.loop(f))
		f.area = f.area.scale(-1)
	}
}

// placeFace appends the corners of f, moved by t.
func (s *Shape) placeFace(points []vec, f *face, t *affine) []vec {
	for _, corner := range s.loop(f) {
		points = append(points, t.point(s.vertices[corner]))
	}
	return points
}

func (s *Shape) triangulated() *geom.Mesh {
	m := &geom.Mesh{Positions: make([]geom.Vec3, len(s.vertices)), Bounds: s.bounds.narrow()}
	for i, v := range s.vertices {
		m.Positions[i] = v.narrow()
	}
	if s.surfaces > 1 {
		m.SurfaceEnds = make([]int, s.surfaces)
	}
	for i := range s.faces {
		loop := s.loop(&s.faces[i])
		for k := 2; k < len(loop); k++ {
			m.Triangles = append(m.Triangles, uint32(loop[0]), uint32(loop[k-1]), uint32(loop[k]))
		}
		endSurface(m, s.faces[i].surface)
	}
	return m
}

// endSurface records that the triangles so far belong to this surface or an earlier one.
func endSurface(m *geom.Mesh, surface int32) {
	for i := int(surface); i < len(m.SurfaceEnds); i++ {
		m.SurfaceEnds[i] = len(m.Triangles)
	}
}

func (s *Shape) buildFaceTree() *boxTree {
	boxes := make([]box, len(s.faces))
	for i := range s.faces {
		boxes[i] = emptyBox()
		for _, corner := range s.loop(&s.faces[i]) {
			boxes[i].include(s.vertices[corner], s.vertices[corner])
		}
	}
	return newBoxTree(boxes)
}

func (s *Shape) creases() *geom.Mesh {
	m := &geom.Mesh{Positions: s.mesh.Positions, Bounds: s.mesh.Bounds}
	waiting := map[[2]int32]vec{}
	for i := range s.faces {
		loop, area := s.loop(&s.faces[i]), s.faces[i].area
		for k, from := range loop {
			to := loop[(k+1)%len(loop)]
			other, met := waiting[[2]int32{to, from}]
			if !met {
				waiting[[2]int32{from, to}] = area
				continue
			}
			delete(waiting, [2]int32{to, from})
			if area.dot(other) <= 0.9999*area.length()*other.length() {
				m.Lines = append(m.Lines, uint32(from), uint32(to))
			}
		}
	}
	return m
}

// tooMany reports whether a grid of faces is over the limit, without overflowing.
func tooMany(rows, columns int) bool { return float64(rows)*float64(columns) > MaxFaces }

func turn(step, steps int) (sin, cos float64) {
	return math.Sincos(2 * math.Pi * float64(step) / float64(steps))
}
