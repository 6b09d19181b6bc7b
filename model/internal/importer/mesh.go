package importer

import (
	"encoding/binary"
	"math"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/arraymesh"
	"github.com/scenescope/scenescope/model/tscn"
)

// Mesh is a mesh of a model, which several nodes may share.
type Mesh struct {
	Name     string
	Surfaces []Surface
	// ShapeNames has the name of each blend shape.
	ShapeNames []string
	marked     bool // its materials' suffixes have been applied
}

// Primitive is what a surface is made of, numbered as in an ArrayMesh.
type Primitive int64

// Strips are turned into these.
const (
	Points    Primitive = 0
	Lines     Primitive = 1
	Triangles Primitive = 3
)

// Surface is a part of a mesh with one material. Only its box is worked out in advance.
type Surface struct {
	Primitive         Primitive
	Bounds            geom.Box
	Vertices, Indices int // how many Decode gives
	// Decode gives new slices, with front faces anticlockwise.
	Decode   func() ([]geom.Vec3, []uint32)
	Material *Material
	// Normals, UVs and Colors give 3, 2 and 4 numbers for each of Decode's indices. Any may be nil.
	Normals, UVs, Colors Floats
	// Weights gives the same number of (bind, weight) pairs for each vertex, and each of Shapes an offset.
	Weights Floats
	Shapes  []Floats
}

// Floats decodes a new list of numbers.
type Floats func() []float32

func (f Floats) deferred() tscn.Value {
	return tscn.MakeDeferred(tscn.PackedFloats, func() tscn.Value {
		return tscn.MakeNumbers(tscn.PackedFloats, f()...)
	})
}

func (f Floats) scaled(factor float32) Floats {
	return func() []float32 {
		numbers := f()
		for i := range numbers {
			numbers[i] *= factor
		}
		return numbers
	}
}

func (m *Mesh) scale(factor float32) {
	for i, s := range m.Surfaces {
		m.Surfaces[i].Bounds = geom.BoxOf([]geom.Vec3{
			geom.Scaled(s.Bounds.Min, factor), geom.Scaled(s.Bounds.Max, factor),
		})
		m.Surfaces[i].Shapes = nil
		for _, shape := range s.Shapes {
			m.Surfaces[i].Shapes = append(m.Surfaces[i].Shapes, shape.scaled(factor))
		}
		m.Surfaces[i].Decode = func() ([]geom.Vec3, []uint32) {
			positions, indices := s.Decode()
			for j, p := range positions {
				positions[j] = geom.Scaled(p, factor)
			}
			return positions, indices
		}
	}
}

// Shape is a collision shape of the mesh's triangles, or of their convex hull.
func (m *Mesh) Shape(convex bool) *Shape {
	class, key := "ConcavePolygonShape3D", "data"
	if convex {
		class, key = "ConvexPolygonShape3D", "points"
	}
	return &Shape{class, []tscn.Field{field(key, tscn.MakeDeferred(tscn.PackedVector3s, func() tscn.Value {
		var floats []float32
		for _, s := range m.Surfaces {
			floats = s.appendPoints(floats, !convex)
		}
		return tscn.MakeNumbers(tscn.PackedVector3s, floats...)
	}))}}
}

// appendPoints appends the vertices of a surface of triangles: each once, or else face by face.
func (s Surface) appendPoints(floats []float32, byFace bool) []float32 {
	if s.Primitive != Triangles {
		return floats
	}
	positions, indices := s.clockwise()
	if !byFace {
		for _, p := range positions {
			floats = append(floats, p[:]...)
		}
		return floats
	}
	for _, i := range indices {
		floats = append(floats, positions[i][:]...)
	}
	return floats
}

func (s Surface) clockwise() ([]geom.Vec3, []uint32) {
	positions, indices := s.Decode()
	for i := 0; s.Primitive == Triangles && i+2 < len(indices); i += 3 {
		indices[i+1], indices[i+2] = indices[i+2], indices[i+1]
	}
	return positions, indices
}

// dictionary is the surface as an ArrayMesh stores it.
func (s Surface) dictionary(material tscn.Value) tscn.Value {
	const format = 1 | 1<<12 | 1<<35 // positions and indices, laid out as since Godot 4.2
	const thinnest = 0.00001
	corner, size := s.Bounds.Min, s.Bounds.Size()
	entry := func(key string, value tscn.Value) tscn.Entry {
		return tscn.Entry{Key: tscn.MakeString(key), Value: value}
	}
	entries := []tscn.Entry{
		entry("aabb", tscn.MakeNumbers(tscn.AABB, corner[0], corner[1], corner[2], max(size[0], thinnest),
			max(size[1], thinnest), max(size[2], thinnest))),
		entry("format", tscn.MakeInt(format)),
		entry("primitive", tscn.MakeInt(int64(s.Primitive))),
		entry("vertex_count", tscn.MakeInt(int64(s.Vertices))),
		entry("vertex_data", tscn.MakeDeferred(tscn.PackedBytes, s.vertexData)),
		entry("index_count", tscn.MakeInt(int64(s.Indices))),
		entry("index_data", tscn.MakeDeferred(tscn.PackedBytes, s.indexData)),
		entry("material", material),
	}
	keys := [...]string{arraymesh.CornerNormals, arraymesh.CornerUVs, arraymesh.CornerColors, arraymesh.VertexWeights}
	for i, floats := range [...]Floats{s.Normals, s.UVs, s.Colors, s.Weights} {
		if floats != nil {
			entries = append(entries, entry(keys[i], floats.deferred()))
		}
	}
	if len(s.Shapes) > 0 {
		shapes := make([]tscn.Value, len(s.Shapes))
		for i, shape := range s.Shapes {
			shapes[i] = shape.deferred()
		}
		entries = append(entries, entry(arraymesh.ShapeOffsets, tscn.MakeArray(shapes...)))
	}
	return tscn.MakeDictionary(entries...)
}

func (s Surface) vertexData() tscn.Value {
	positions, _ := s.Decode()
	data := make([]byte, 0, 12*len(positions))
	for _, p := range positions {
		for _, coordinate := range p {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(coordinate))
		}
	}
	return tscn.MakeBytes(data)
}

func (s Surface) indexData() tscn.Value {
	_, indices := s.clockwise()
	data := make([]byte, 0, 2*len(indices))
	for _, i := range indices {
		if s.Vertices > 1<<16 {
			data = binary.LittleEndian.AppendUint32(data, i)
		} else {
			data = binary.LittleEndian.AppendUint16(data, uint16(i))
		}
	}
	return tscn.MakeBytes(data)
}

// Compact gives the vertices that indices use, in order of first use, and renumbers indices to match.
func Compact[Vertex any](indices []uint32, position func(uint32) Vertex) []Vertex {
	if len(indices) == 0 {
		return nil
	}
	low, high := indices[0], indices[0]
	for _, i := range indices {
		low, high = min(low, i), max(high, i)
	}
	var positions []Vertex
	numbers := make([]uint32, high-low+1) // from 1
	for at, i := range indices {
		if numbers[i-low] == 0 {
			positions = append(positions, position(i))
			numbers[i-low] = uint32(len(positions))
		}
		indices[at] = numbers[i-low] - 1
	}
	return positions
}
