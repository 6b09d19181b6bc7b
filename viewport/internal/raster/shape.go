package raster

import (
	"math"
	"sync"

	"github.com/scenescope/scenescope/model/geom"
)

// Shape is geometry that items share, with what is worked out from it when first drawn.
type Shape struct {
	positions []geom.Vec3
	triangles []uint32
	lines     []uint32
	bounds    geom.Box

	// Simpler stands in for a wire shape that is small on screen. Set it before the shape is drawn.
	Simpler *Shape
	// Rim, for a wire that stands for the unit sphere, is a unit circle in the XY plane. It is drawn
	// around the sphere's outline, and the wire itself only as faint ribs. Set it before the shape is drawn.
	Rim *Shape

	normalsOnce sync.Once
	normals     []packedNormal
	coarse      [coarseLevels]struct {
		once  sync.Once
		shape *Shape
	}
}

// NewShape wraps triangles, anticlockwise from the front, and segments. It keeps the
// slices. Its bounds pass over corners that are not finite, which are never drawn.
func NewShape(positions []geom.Vec3, triangles, lines []uint32) *Shape {
	s := &Shape{positions: positions, triangles: triangles, lines: lines, bounds: geom.EmptyBox()}
	for _, p := range positions {
		if geom.Finite(p) {
			s.bounds = s.bounds.Including(p)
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

// density is how much closer together a wire's lines are than a box's. One with a simpler copy is made of curves, not
// of a net.
func (s *Shape) density() float64 {
	if s.Simpler != nil {
		return 1
	}
	return clamp(math.Sqrt(float64(len(s.lines))/24), 1, 12)
}

func (s *Shape) corners(triangle int) (a, b, c vec) {
	indices := s.triangles[3*triangle:][:3]
	return vecOf(&s.positions[indices[0]]), vecOf(&s.positions[indices[1]]), vecOf(&s.positions[indices[2]])
}

// cell numbers the cell of p in a lattice with this many cells along each side of the bounds.
func (s *Shape) cell(p geom.Vec3, cells float32) (key uint64) {
	for axis := range 3 {
		along := (p[axis] - s.bounds.Min[axis]) / (s.bounds.Max[axis] - s.bounds.Min[axis])
		key = key<<21 | uint64(clamp(along, 0, 1)*cells+0.5)
	}
	return key
}

// weld gives one number to all the positions in a cell.
func (s *Shape) weld(cells float32) (welded []uint32, count int) {
	numbers := make(map[uint64]uint32)
	welded = make([]uint32, len(s.positions))
	for i, p := range s.positions {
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

// atLeast is the cheapest copy of s that is true to one part in cells of its size.
func (s *Shape) atLeast(cells float64) *Shape {
	for level := range s.coarse {
		side := (4 + level%2*2) << (level / 2)
		if len(s.triangles)/3 < 8*side*side {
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
		positions[number] = positions[number].Add(s.positions[i].Sub(positions[number]).Mul(1 / members[number]))
	}
	var triangles []uint32
	for i := 0; i+2 < len(s.triangles); i += 3 {
		a, b, c := welded[s.triangles[i]], welded[s.triangles[i+1]], welded[s.triangles[i+2]]
		if a != b && b != c && c != a {
			triangles = append(triangles, a, b, c)
		}
	}
	return NewShape(positions, triangles, nil)
}

// packedNormal is a direction of any length. Zero stands for the face's own normal.
type packedNormal [3]int16

func (n *packedNormal) vec() vec { return vec{float64(n[0]), float64(n[1]), float64(n[2])} }

const (
	// Faces that meet at less than about 35 degrees are lit as one surface.
	creaseCosine = 0.82
	// More faces than this at one position are left faceted, as smoothing them is quadratic.
	maxFan = 256
)

// cornerNormals has a normal for each index of the triangles, or is nil for a shape as simple as a box.
func (s *Shape) cornerNormals() []packedNormal {
	if len(s.triangles) <= 3*12 {
		return nil
	}
	s.normalsOnce.Do(s.smooth)
	return s.normals
}

func (s *Shape) smooth() {
	welded, count := s.weld(1 << 14)
	var fans bins
	for corner, index := range s.triangles {
		fans.add(int(welded[index]), corner/3)
	}
	fans.sort(count)
	faces, areas := make([]vec, len(s.triangles)/3), make([]float64, len(s.triangles)/3)
	for i := range faces {
		a, b, c := s.corners(i)
		normal := b.sub(a).cross(c.sub(a))
		faces[i], areas[i] = normal.unit(), normal.length()
	}
	s.normals = make([]packedNormal, len(s.triangles))
	for corner := range 3 * len(faces) {
		fan := fans.of(int(welded[s.triangles[corner]]))
		if len(fan) > maxFan {
			continue
		}
		var sum vec
		for _, other := range fan {
			if faces[other].dot(faces[corner/3]) > creaseCosine {
				sum = sum.add(faces[other].mul(areas[other]))
			}
		}
		sum = sum.unit()
		if sum.dot(faces[corner/3]) < 0.99999 {
			sum = sum.mul(math.MaxInt16 - 1)
			s.normals[corner] = packedNormal{int16(sum.x), int16(sum.y), int16(sum.z)}
		}
	}
}
