package arraymesh

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/limit"
	"github.com/scenescope/scenescope/model/tscn"
)

// surface is one dictionary of an ArrayMesh.
type surface struct {
	fields map[string]tscn.Value
	arrays []tscn.Value // plain arrays in place of bytes, as Blender's .escn exporter writes them
	godot3 bool
}

// Bits of a surface's format.
const (
	halfPositionsGodot3 = 1 << 9
	flatPositions       = 1 << 25
	compressedPositions = 1 << 29
	separatePositions   = 1 << 35 // since 4.2 positions come first, and are not interleaved
)

type primitiveKind int64

const (
	lineList primitiveKind = iota + 1
	lineStrip
	triangleList
	triangleStrip
	triangleFan // only in Godot 3
)

func (s surface) number(key string) int64 {
	n, _ := s.fields[key].Int()
	return n
}

// data gives the bytes under a key, which Godot 3 spelled differently.
func (s surface) data(key, godot3Key string) tscn.Value {
	if s.godot3 {
		key = godot3Key
	}
	return s.fields[key]
}

// vertexLayout is how positions are stored. Widths are in bytes.
type vertexLayout struct {
	components, width, stride int
	read                      func(data []byte, axis int) float32
}

// layout reports false if size bytes are too few for the surface's vertices.
func (s surface) layout(size int) (vertexLayout, bool) {
	count, format := s.number("vertex_count"), s.number("format")
	if count <= 0 || count > int64(size) {
		return vertexLayout{}, false
	}
	l := vertexLayout{
		3, 4, size / int(count), func(b []byte, _ int) float32 {
			return math.Float32frombits(binary.LittleEndian.Uint32(b))
		},
	}
	switch box, _ := s.fields["aabb"].Box(); {
	case s.godot3 && format&halfPositionsGodot3 != 0:
		l.width, l.read = 2, func(b []byte, _ int) float32 { return halfFloat(binary.LittleEndian.Uint16(b)) }
	case s.godot3:
	case format&flatPositions != 0:
		l.components = 2
	case format&separatePositions != 0 && format&compressedPositions != 0:
		extent := box.Size()
		l.width, l.read = 2, func(b []byte, axis int) float32 {
			return box.Min[axis] + float32(float32(binary.LittleEndian.Uint16(b))/math.MaxUint16*extent[axis])
		}
	}
	if format&separatePositions != 0 {
		l.stride = (l.components*l.width + 3) &^ 3
	}
	return l, l.stride >= l.components*l.width && l.stride*int(count) <= size
}

// positions decodes the vertices. It gives none if there are too few bytes for them.
func (s surface) positions() []geom.Vec3 {
	if s.arrays != nil {
		return s.arrays[0].Points()
	}
	return s.decodePositions(s.data("vertex_data", "array_data").Bytes())
}

func (s surface) decodePositions(data []byte) []geom.Vec3 {
	l, fits := s.layout(len(data))
	if !fits {
		return nil
	}
	positions := make([]geom.Vec3, s.number("vertex_count"))
	for i := range positions {
		for axis := range l.components {
			positions[i][axis] = l.read(data[i*l.stride+axis*l.width:], axis)
		}
	}
	return positions
}

func halfFloat(bits uint16) float32 {
	exponent, fraction := int(bits>>10&31), float64(bits&1023)
	size := math.Ldexp(fraction+1024, exponent-25)
	if exponent == 0 {
		size = math.Ldexp(fraction, -24)
	}
	return float32(math.Copysign(size, float64(int16(bits))))
}

// indices gives the vertices in drawing order, and none if an index is out of range.
func (s surface) indices(vertices int) []uint32 {
	indices := s.storedIndices(vertices)
	if len(indices) > 0 && int64(slices.Max(indices)) >= int64(vertices) {
		return nil
	}
	if len(indices) == 0 && s.number("index_count") <= 0 {
		indices = make([]uint32, vertices)
		for i := range indices {
			indices[i] = uint32(i)
		}
	}
	return indices
}

func (s surface) storedIndices(vertices int) (indices []uint32) {
	if s.arrays != nil {
		for _, i := range s.arrays[len(s.arrays)-1].Ints() {
			indices = append(indices, uint32(i))
		}
		return indices
	}
	data, width := s.data("index_data", "array_index_data").Bytes(), 2
	if vertices > 1<<16 || int64(len(data)) == 4*s.number("index_count") {
		width = 4
	}
	indices = make([]uint32, len(data)/width)
	for i := range indices {
		indices[i] = uint32(binary.LittleEndian.Uint16(data[i*width:]))
		if width == 4 {
			indices[i] = binary.LittleEndian.Uint32(data[i*width:])
		}
	}
	return indices
}

// assemble appends the surface's lines or triangles, turning Godot's clockwise faces round.
func (s surface) assemble(mesh *geom.Mesh, indices []uint32, base uint32) {
	kind := primitiveKind(s.number("primitive"))
	if s.godot3 && kind >= triangleList {
		kind-- // Godot 3 had line loops in between
	}
	switch kind {
	case lineList, lineStrip:
		for i := 0; i+1 < len(indices); i += int(lineStrip-kind) + 1 {
			mesh.Lines = append(mesh.Lines, base+indices[i], base+indices[i+1])
		}
	case triangleList:
		for i := 0; i+2 < len(indices); i += 3 {
			mesh.Triangles = append(mesh.Triangles, base+indices[i], base+indices[i+2], base+indices[i+1])
		}
	case triangleFan:
		for i := 1; i+1 < len(indices); i++ {
			mesh.Triangles = append(mesh.Triangles, base+indices[0], base+indices[i+1], base+indices[i])
		}
	case triangleStrip:
		for i := 0; i+2 < len(indices); i++ {
			mesh.Triangles = append(mesh.Triangles, base+indices[i], base+indices[i+2-i%2], base+indices[i+1+i%2])
		}
	}
}

// corners is the number of indices that the surface says it has.
func (s surface) corners() int64 {
	if count := s.number("index_count"); count > 0 {
		return min(count, 4*limit.Triangles)
	}
	return min(max(s.number("vertex_count"), 0), 4*limit.Triangles)
}

// damage says what is wrong with a surface, or gives "". It decodes no vertices.
func (s surface) damage() string {
	if s.arrays != nil {
		return ""
	}
	if box, ok := s.fields["aabb"].Box(); !ok || !box.Finite() {
		return "its aabb is missing, or holds nan or inf"
	}
	size, known := s.data("vertex_data", "array_data").ByteCount()
	count := s.number("vertex_count")
	if !known {
		return "" // it comes from a model, whose reader has checked it
	}
	if _, fits := s.layout(size); !fits {
		return fmt.Sprintf("%d bytes cannot hold its %d vertices", size, count)
	}
	indices := s.storedIndices(int(count))
	if wanted := s.number("index_count"); int64(len(indices)) < wanted {
		return fmt.Sprintf("it has %d of its %d indices", len(indices), wanted)
	}
	if len(indices) > 0 && int64(slices.Max(indices)) >= count {
		return fmt.Sprintf("it refers to vertex %d, but has %d", slices.Max(indices), count)
	}
	return ""
}
