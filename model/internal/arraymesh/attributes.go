package arraymesh

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scenescope/scenescope/model/geom"
)

// Keys under which the model readers add plain floats to a surface, in place of Godot's packed bytes. Normals, UVs
// and colours have an entry for each corner of each triangle; the others have one for each vertex.
const (
	CornerNormals = "corner_normals"
	CornerUVs     = "corner_uvs"
	CornerColors  = "corner_colors"
	VertexWeights = "vertex_weights" // the same number of (bind, weight) pairs for every vertex
	ShapeOffsets  = "shape_offsets"  // an array, with the offsets of each blend shape
)

// Bits of a surface's format that say which attributes it has.
const (
	hasNormals = 1 << (iota + 1)
	hasTangents
	hasColors
	hasUVs
)

// attributes are the plain numbers of one surface. A list may be short or empty.
type attributes struct {
	normals, uvs, colors []float32
	byCorner             bool
}

func (a *attributes) at(i int) geom.Attributes {
	found := geom.Attributes{Color: geom.White()}
	if 3*i+3 <= len(a.normals) {
		found.Normal = geom.Vec3(a.normals[3*i:])
	}
	if 2*i+2 <= len(a.uvs) {
		found.UV = geom.Vec2(a.uvs[2*i:])
	}
	if 4*i+4 <= len(a.colors) {
		found.Color = geom.Color(a.colors[4*i:])
	}
	return found
}

func (s surface) attributes(vertices int) attributes {
	const normalArray, colorArray, uvArray = 1, 3, 4
	floats := func(key string) []float32 { return s.fields[key].AppendFloats(nil) }
	switch {
	case vertices == 0:
		return attributes{}
	case len(s.arrays) > uvArray:
		return attributes{
			normals: s.arrays[normalArray].AppendFloats(nil), uvs: s.arrays[uvArray].AppendFloats(nil),
			colors: s.arrays[colorArray].AppendFloats(nil),
		}
	case s.godot3:
		return s.godot3Attributes(vertices)
	case s.number("format")&(hasNormals|hasColors|hasUVs) == 0:
		return attributes{floats(CornerNormals), floats(CornerUVs), floats(CornerColors), true}
	}
	return s.packedAttributes(vertices)
}

// scalar is a way to store a number.
type scalar struct {
	width int // in bytes
	read  func([]byte) float32
}

func float32s() scalar {
	return scalar{4, func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }}
}

func float16s() scalar {
	return scalar{2, func(b []byte) float32 { return halfFloat(binary.LittleEndian.Uint16(b)) }}
}

func uint16s() scalar {
	return scalar{2, func(b []byte) float32 { return float32(binary.LittleEndian.Uint16(b)) }}
}

func unorm16s() scalar {
	return scalar{2, func(b []byte) float32 { return float32(binary.LittleEndian.Uint16(b)) / math.MaxUint16 }}
}

func snorm16s() scalar {
	return scalar{2, func(b []byte) float32 { return float32(int16(binary.LittleEndian.Uint16(b))) / math.MaxInt16 }}
}

func unorm8s() scalar {
	return scalar{1, func(b []byte) float32 { return float32(b[0]) / math.MaxUint8 }}
}

func snorm8s() scalar {
	return scalar{1, func(b []byte) float32 { return float32(int8(b[0])) / math.MaxInt8 }}
}

// records is bytes that hold one record of equal size for each vertex.
type records struct {
	data  []byte
	count int
}

// column reads some numbers at an offset in every record. It gives none if the records are too small.
func (r records) column(offset, components int, kind scalar) []float32 {
	stride := len(r.data) / r.count
	if offset+components*kind.width > stride {
		return nil
	}
	values := make([]float32, 0, r.count*components)
	for i := range r.count {
		for c := range components {
			values = append(values, kind.read(r.data[i*stride+offset+c*kind.width:]))
		}
	}
	return values
}

func (s surface) packedAttributes(vertices int) (a attributes) {
	format := s.number("format")
	if format&hasNormals != 0 {
		a.normals = s.packedNormals(vertices)
	}
	data, offset := records{s.fields["attribute_data"].Bytes(), vertices}, 0
	if format&hasColors != 0 {
		a.colors, offset = data.column(0, 4, unorm8s()), 4
	}
	switch {
	case format&hasUVs == 0:
	case format&compressedPositions == 0:
		a.uvs = data.column(offset, 2, float32s())
	default:
		a.uvs = data.column(offset, 2, unorm16s())
		// UVs that reach outside the texture are stored as shares of a range about zero.
		if scale := s.fields["uv_scale"].AppendFloats(nil); len(scale) == 4 && [4]float32(scale) != [4]float32{} {
			for i, share := range a.uvs {
				a.uvs[i] = (share - 0.5) * scale[i%2]
			}
		}
	}
	return a
}

func (s surface) packedNormals(vertices int) []float32 {
	data, format := s.fields["vertex_data"].Bytes(), s.number("format")
	l, fits := s.layout(len(data))
	if !fits {
		return nil
	}
	positions := records{data[:l.stride*vertices], vertices}
	stored, offset := records{data[l.stride*vertices:], vertices}, 0
	if format&separatePositions == 0 {
		stored, offset = positions, l.components*l.width
	}
	pairs := stored.column(offset, 2, unorm16s())
	for i, share := range pairs {
		pairs[i] = 2*share - 1
	}
	normals := fromOctahedral(pairs)
	if format&compressedPositions == 0 || normals == nil {
		return normals
	}
	// What was read is the axis of the tangent frame's rotation. Its angle is the fourth number of the position.
	for i, share := range positions.column(6, 1, unorm16s()) {
		turn := mgl32.QuatRotate(-mgl32.Abs(2*share-1)*math.Pi, geom.Vec3(normals[3*i:]))
		normal := turn.Rotate(geom.Vec3{0, 0, 1})
		copy(normals[3*i:], normal[:])
	}
	return normals
}

// fromOctahedral unfolds pairs of numbers from -1 to 1 into unit vectors.
func fromOctahedral(pairs []float32) (vectors []float32) {
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		v := geom.Vec3{pairs[0], pairs[1], 1 - mgl32.Abs(pairs[0]) - mgl32.Abs(pairs[1])}
		for axis := range 2 {
			v[axis] -= float32(math.Copysign(float64(max(-v[2], 0)), float64(v[axis])))
		}
		v = geom.Unit(v)
		vectors = append(vectors, v[:]...)
	}
	return vectors
}

// godot3Attributes reads records that hold everything, with each attribute compressed or not by a bit of its own.
func (s surface) godot3Attributes(vertices int) (a attributes) {
	const compressionShift, octahedral = 9, 1 << 21
	format, data := s.number("format"), records{s.fields["array_data"].Bytes(), vertices}
	compressed := func(attribute int64) bool {
		return format&attribute != 0 && format&(attribute<<compressionShift) != 0
	}
	offset := 12
	if format&halfPositionsGodot3 != 0 {
		offset = 8
	}
	next := func(attribute int64, components int, small scalar) []float32 {
		if format&attribute == 0 {
			return nil
		}
		kind := float32s()
		if compressed(attribute) {
			kind = small
		}
		values := data.column(offset, components, kind)
		offset += (components*kind.width + 3) &^ 3
		return values
	}
	switch {
	case format&octahedral == 0 || format&hasNormals == 0:
		a.normals = next(hasNormals, 3, snorm8s())
		next(hasTangents, 4, snorm8s())
	case compressed(hasNormals) && compressed(hasTangents):
		a.normals, offset = fromOctahedral(data.column(offset, 2, snorm8s())), offset+4
	default:
		a.normals, offset = fromOctahedral(data.column(offset, 2, snorm16s())), offset+4
		if format&hasTangents != 0 {
			offset += 4
		}
	}
	a.colors = next(hasColors, 4, unorm8s())
	a.uvs = next(hasUVs, 2, float16s())
	return a
}
