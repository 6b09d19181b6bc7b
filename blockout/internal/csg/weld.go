package csg

import (
	"math"
	"reflect"
	"slices"

	"github.com/scenescope/scenescope/model/geom"
)

// weldTolerance, a fraction of the mesh's reach, closes the seams that float32 sines leave in round meshes.
const weldTolerance = 1e-6

// FromMesh is a CSGMesh3D: the mesh's triangles with coincident vertices joined.
func FromMesh(m *geom.Mesh) (*Shape, error) {
	if m == nil || len(m.Triangles) == 0 {
		return nil, nil
	}
	if m.TriangleCount() > MaxFaces {
		return nil, ErrTooLarge
	}
	var reach float64
	for _, p := range m.Positions {
		if !geom.Finite(p) {
			return nil, ErrNotFinite
		}
		reach = max(reach, widen(p).abs().largest())
	}
	vertices, welded := weld(m.Positions, max(reach, 1e-20)*weldTolerance)
	// Two meshes with the same positions may differ in their UVs, which are not decoded yet.
	s := &Shape{
		vertices: vertices, smooth: true, digest: digest(0).with(uint64(reflect.ValueOf(m).Pointer())),
		texture: func() []texturedTriangle { return meshUVs(m) },
	}
	for i := 0; i+2 < len(m.Triangles); i += 3 {
		for s.surfaces < len(m.SurfaceEnds)-1 && i >= m.SurfaceEnds[s.surfaces] {
			s.surfaces++
		}
		s.addFace(welded[m.Triangles[i]], welded[m.Triangles[i+1]], welded[m.Triangles[i+2]])
	}
	closed, crowded := s.pairEdges()
	if !closed {
		return nil, ErrOpen
	}
	if crowded {
		s.cancelOpposites()
	}
	return s.finish()
}

// weld merges positions within tolerance of each other, and gives each position's place among the vertices.
func weld(positions []geom.Vec3, tolerance float64) (vertices []vec, welded []int32) {
	// Cells are much wider than the tolerance, so that most points need look in only one.
	cell := func(x float64) int32 { return int32(math.Floor(x/(16*tolerance) + 0.37)) }
	cells := make(map[[3]int32][]int32, len(positions)/2)
	find := func(p vec) int32 {
		for x := cell(p.x - tolerance); x <= cell(p.x+tolerance); x++ {
			for y := cell(p.y - tolerance); y <= cell(p.y+tolerance); y++ {
				for z := cell(p.z - tolerance); z <= cell(p.z+tolerance); z++ {
					for _, i := range cells[[3]int32{x, y, z}] {
						if vertices[i].sub(p).abs().largest() <= tolerance {
							return i
						}
					}
				}
			}
		}
		home := [3]int32{cell(p.x), cell(p.y), cell(p.z)}
		cells[home] = append(cells[home], int32(len(vertices)))
		vertices = append(vertices, p)
		return int32(len(vertices) - 1)
	}
	welded = make([]int32, len(positions))
	for i, p := range positions {
		welded[i] = find(widen(p))
	}
	return vertices, welded
}

// pairEdges reports whether every edge is walked as often one way as the other, and whether some edge has over two
// faces.
func (s *Shape) pairEdges() (closed, crowded bool) {
	var rising, falling []uint64
	for i := range s.faces {
		loop := s.loop(&s.faces[i])
		for k, from := range loop {
			if to := loop[(k+1)%len(loop)]; from < to {
				rising = append(rising, uint64(from)<<32|uint64(to))
			} else {
				falling = append(falling, uint64(to)<<32|uint64(from))
			}
		}
	}
	slices.Sort(rising)
	slices.Sort(falling)
	closed = slices.Equal(rising, falling)
	return closed, len(slices.Compact(rising)) < len(falling)
}

// cancelOpposites removes triangles that lie back to back, as Godot does.
func (s *Shape) cancelOpposites() {
	waiting := map[[3]int32][]int{}
	cancelled := make([]bool, len(s.faces))
	for i := range s.faces {
		loop := s.loop(&s.faces[i])
		k := slices.Index(loop, slices.Min(loop))
		a, b, c := loop[k], loop[(k+1)%3], loop[(k+2)%3]
		if opposite := waiting[[3]int32{a, c, b}]; len(opposite) > 0 {
			cancelled[i], cancelled[opposite[0]], waiting[[3]int32{a, c, b}] = true, true, opposite[1:]
		} else {
			waiting[[3]int32{a, b, c}] = append(waiting[[3]int32{a, b, c}], i)
		}
	}
	faces, corners := s.faces, s.corners
	s.faces, s.corners = nil, nil
	for i, f := range faces {
		if !cancelled[i] {
			s.addFace(corners[f.first:f.end]...)
			s.faces[len(s.faces)-1].surface = f.surface
		}
	}
}
