package drawlist

import (
	"math"
	"sync"

	"github.com/scenescope/scenescope/model/geom"
)

// Shape is geometry that items share, with what is worked out from it when first drawn.
type Shape struct {
	Positions []geom.Vec3
	Triangles []uint32
	Lines     []uint32
	Bounds    geom.Box

	// Source, which may be nil, is the mesh of which these are the triangles from FirstTriangle on. Set both before
	// the shape is drawn.
	Source        *Source
	FirstTriangle int

	// Simpler stands in for a wire shape that is small on screen. Set it before the shape is drawn.
	Simpler *Shape
	// Rim, for a wire that stands for the unit sphere, is a unit circle in the XY plane. It is drawn
	// around the sphere's outline, and the wire itself only as faint ribs. Set it before the shape is drawn.
	Rim *Shape

	normalsOnce sync.Once
	normals     []PackedNormal
	coarse      [coarseLevels]struct {
		once  sync.Once
		shape *Shape
	}
	simplified [coarseLevels]simplified
}

// NewShape wraps triangles, anticlockwise from the front, and segments. It keeps the
// slices. Its bounds pass over corners that are not finite, which are never drawn.
func NewShape(positions []geom.Vec3, triangles, lines []uint32) *Shape {
	s := &Shape{Positions: positions, Triangles: triangles, Lines: lines, Bounds: geom.EmptyBox()}
	for i := range positions {
		// Few points widen the box, and this test is much quicker than widening it.
		low, high, p := &s.Bounds.Min, &s.Bounds.Max, &positions[i]
		if (p[0] < low[0] || p[1] < low[1] || p[2] < low[2] || p[0] > high[0] || p[1] > high[1] || p[2] > high[2]) &&
			geom.Finite(*p) {
			s.Bounds = s.Bounds.Including(*p)
		}
	}
	return s
}

// Part is the shape of some of a mesh's triangles, with only the positions they use.
func Part(positions []geom.Vec3, triangles []uint32) *Shape {
	renumbered := make(map[uint32]uint32, len(triangles)/3)
	var kept []geom.Vec3
	indices := make([]uint32, len(triangles))
	for i, old := range triangles {
		index, seen := renumbered[old]
		if !seen {
			index = uint32(len(kept))
			renumbered[old] = index
			kept = append(kept, positions[old])
		}
		indices[i] = index
	}
	return NewShape(kept, indices, nil)
}

// Source is a mesh whose normals, UVs and colours are decoded when it is first drawn with materials.
type Source struct {
	Mesh *geom.Mesh
	once sync.Once
	full *geom.Mesh
}

// Attributes gives the mesh that holds a triangle's normals, UVs and colours, and its vertices there. The mesh is nil
// for a shape with no source.
func (s *Shape) Attributes(triangle int) (mesh *geom.Mesh, vertices [3]uint32) {
	source := s.Source
	if source == nil {
		return nil, vertices
	}
	source.once.Do(func() { source.full = source.Mesh.WithAttributes() })
	return source.full, [3]uint32(source.full.Triangles[3*(s.FirstTriangle+triangle):])
}

// cell numbers the cell of p in a lattice with this many cells along each side of the bounds.
func (s *Shape) cell(p geom.Vec3, cells float32) (key uint64) {
	for axis := range 3 {
		along := (p[axis] - s.Bounds.Min[axis]) / (s.Bounds.Max[axis] - s.Bounds.Min[axis])
		if !(along > 0) { // NaN on a flat axis
			along = 0
		}
		key = key<<21 | uint64(min(along, 1)*cells+0.5)
	}
	return key
}

// weld gives one number to all the positions in a cell.
func (s *Shape) weld(cells float32) (welded []uint32, count int) {
	numbers := make(map[uint64]uint32)
	welded = make([]uint32, len(s.Positions))
	for i, p := range s.Positions {
		key := s.cell(p, cells)
		number, seen := numbers[key]
		if !seen {
			number = uint32(len(numbers))
			numbers[key] = number
		}
		welded[i] = number
	}
	return welded, len(numbers)
}

// The coarse copies have 4, 6, 8, 12, 16, 24… cells along a side.
const coarseLevels = 9

func cellsAt(level int) int { return (4 + level%2*2) << (level / 2) }

// AtLeast is the cheapest copy of s that is true to one part in cells of its size. It has no attributes.
func (s *Shape) AtLeast(cells float64) *Shape {
	for level := range s.coarse {
		side := cellsAt(level)
		if len(s.Triangles)/3 < 8*side*side {
			break // Merging would save little.
		}
		if float64(side) >= cells {
			coarse := &s.coarse[level]
			coarse.once.Do(func() { coarse.shape = s.merged(float32(side)) })
			return coarse.shape
		}
	}
	return s
}

// merged replaces the positions in each cell by their mean, and drops the triangles that collapse.
func (s *Shape) merged(cells float32) *Shape {
	welded, count := s.weld(cells)
	positions, members := make([]geom.Vec3, count), make([]float32, count)
	for i, number := range welded {
		members[number]++
		positions[number] = positions[number].Add(s.Positions[i].Sub(positions[number]).Mul(1 / members[number]))
	}
	var triangles []uint32
	for i := 0; i+2 < len(s.Triangles); i += 3 {
		a, b, c := welded[s.Triangles[i]], welded[s.Triangles[i+1]], welded[s.Triangles[i+2]]
		if a != b && b != c && c != a {
			triangles = append(triangles, a, b, c)
		}
	}
	return NewShape(positions, triangles, nil)
}

// PackedNormal is a direction of any length. Zero stands for the face's own normal.
type PackedNormal [3]int16

const (
	// Faces that meet at less than about 35 degrees are lit as one surface.
	creaseCosine = 0.82
	// More faces than this at one position are left faceted, as smoothing them is quadratic.
	maxFan = 256
)

// CornerNormals has a normal for each index of the triangles, or is nil for a shape as simple as a box.
func (s *Shape) CornerNormals() []PackedNormal {
	if len(s.Triangles) <= 3*12 {
		return nil
	}
	s.normalsOnce.Do(s.smooth)
	return s.normals
}

// fans lists the triangles at each welded position p, as triangles[starts[p]:starts[p+1]].
func (s *Shape) fans(welded []uint32, count int) (starts, triangles []uint32) {
	starts, triangles = make([]uint32, count+2), make([]uint32, len(s.Triangles))
	for _, index := range s.Triangles {
		starts[welded[index]+2]++
	}
	for p := range count {
		starts[p+2] += starts[p+1]
	}
	for corner, index := range s.Triangles {
		triangles[starts[welded[index]+1]] = uint32(corner / 3)
		starts[welded[index]+1]++
	}
	return starts, triangles
}

func (s *Shape) smooth() {
	welded, count := s.weld(1 << 14)
	starts, fans := s.fans(welded, count)
	faces, areas := make([]geom.Vec3, len(s.Triangles)/3), make([]float32, len(s.Triangles)/3)
	scale := 1 / s.Bounds.Size().Len() // keeps areas within what a float32 holds
	for i := range faces {
		a, b, c := s.Positions[s.Triangles[3*i]], s.Positions[s.Triangles[3*i+1]], s.Positions[s.Triangles[3*i+2]]
		normal := geom.Cross(b.Sub(a).Mul(scale), c.Sub(a).Mul(scale))
		faces[i], areas[i] = geom.Unit(normal), geom.Length(normal)
	}
	s.normals = make([]PackedNormal, len(s.Triangles))
	for corner := range 3 * len(faces) {
		p, own := welded[s.Triangles[corner]], &faces[corner/3]
		fan := fans[starts[p]:starts[p+1]]
		if len(fan) > maxFan {
			continue
		}
		var x, y, z float32 // scalars, because Go keeps arrays out of registers
		for _, other := range fan {
			if n, area := &faces[other], areas[other]; n[0]*own[0]+n[1]*own[1]+n[2]*own[2] > creaseCosine {
				x, y, z = x+n[0]*area, y+n[1]*area, z+n[2]*area
			}
		}
		if sum := geom.Unit(geom.Vec3{x, y, z}); sum.Dot(*own) < 0.99999 {
			sum = sum.Mul(math.MaxInt16 - 1)
			s.normals[corner] = PackedNormal{int16(sum[0]), int16(sum[1]), int16(sum[2])}
		}
	}
}
