package model

import (
	"encoding/binary"
	"math"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// surface is one dictionary of an ArrayMesh.
type surface struct {
	fields  map[string]tscn.Value
	setting Setting
	godot3  bool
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
)

func (r *Resource) surfaces() (list []surface) {
	for setting := range r.Settings() {
		if setting.Key == "_surfaces" {
			list = nil
			for _, item := range setting.Value.Items() {
				list = append(list, surface{item.Map(), setting, false})
			}
		} else if strings.HasPrefix(setting.Key, "surfaces/") {
			fields := setting.Value.Map()
			list = append(list, surface{fields, setting, fields["array_data"].Present()})
		}
	}
	return list
}

// surfaceBounds is the union of the stored boxes, which is what Godot reports.
func (r *Resource) surfaceBounds() geom.Box {
	var bounds geom.Box
	for i, s := range r.surfaces() {
		if box, _ := s.fields["aabb"].Box(); i == 0 {
			bounds = box
		} else {
			bounds = bounds.Union(box)
		}
	}
	return bounds
}

func (r *Resource) surfaceMesh() *geom.Mesh {
	mesh := &geom.Mesh{}
	for _, s := range r.surfaces() {
		base := uint32(len(mesh.Positions))
		positions := s.positions()
		mesh.Positions = append(mesh.Positions, positions...)
		s.assemble(mesh, s.indices(len(positions)), base)
		mesh.SurfaceEnds = append(mesh.SurfaceEnds, len(mesh.Triangles))
	}
	mesh.Bounds = geom.BoxOf(mesh.Positions)
	return mesh
}

func (s surface) number(key string) int64 {
	n, _ := s.fields[key].Int()
	return n
}

// data gives the bytes under a key, which Godot 3 spelled differently.
func (s surface) data(key, godot3Key string) []byte {
	if s.godot3 {
		key = godot3Key
	}
	return s.fields[key].Bytes()
}

// positions decodes the vertices. It gives none if there are too few bytes for them.
func (s surface) positions() []geom.Vec3 {
	data, count, format := s.data("vertex_data", "array_data"), s.number("vertex_count"), s.number("format")
	if count <= 0 || count > int64(len(data)) {
		return nil
	}
	components, width := 3, 4
	read := func(b []byte, _ int) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }
	stride := len(data) / int(count)
	switch box, _ := s.fields["aabb"].Box(); {
	case s.godot3 && format&halfPositionsGodot3 != 0:
		width, read = 2, func(b []byte, _ int) float32 { return halfFloat(binary.LittleEndian.Uint16(b)) }
	case s.godot3:
	case format&flatPositions != 0:
		components = 2
	case format&separatePositions != 0 && format&compressedPositions != 0:
		size := box.Size()
		width, read = 2, func(b []byte, axis int) float32 {
			return box.Min[axis] + float32(float32(binary.LittleEndian.Uint16(b))/math.MaxUint16*size[axis])
		}
	}
	if format&separatePositions != 0 {
		stride = (components*width + 3) &^ 3
	}
	if stride < components*width || stride*int(count) > len(data) {
		return nil
	}
	positions := make([]geom.Vec3, count)
	for i := range positions {
		for axis := range components {
			positions[i][axis] = read(data[i*stride+axis*width:], axis)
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

// indices decodes the index buffer. Without one the vertices are used in order.
func (s surface) indices(vertices int) []uint32 {
	data := s.data("index_data", "array_index_data")
	if len(data) == 0 {
		inOrder := make([]uint32, vertices)
		for i := range inOrder {
			inOrder[i] = uint32(i)
		}
		return inOrder
	}
	width := 2
	if vertices > 1<<16 || int64(len(data)) == 4*s.number("index_count") {
		width = 4
	}
	indices := make([]uint32, len(data)/width)
	for i := range indices {
		if indices[i] = uint32(binary.LittleEndian.Uint16(data[i*width:])); width == 4 {
			indices[i] = binary.LittleEndian.Uint32(data[i*width:])
		}
		if indices[i] >= uint32(vertices) {
			return nil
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
	case triangleStrip:
		for i := 0; i+2 < len(indices); i++ {
			mesh.Triangles = append(mesh.Triangles, base+indices[i], base+indices[i+2-i%2], base+indices[i+1+i%2])
		}
	}
}
