// Package meshwriter packs triangles as the surfaces of an ArrayMesh, in the uncompressed format of Godot 4.2 and
// later.
package meshwriter

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// Bits of a surface's format.
const (
	hasPositions = 1 << 0
	hasNormals   = 1 << 1
	hasTangents  = 1 << 2
	hasColors    = 1 << 3
	hasUVs       = 1 << 4
	hasIndices   = 1 << 12
	version2     = 1 << 35
)

const primitiveTriangles = 3

type vertex struct {
	position geom.Vec3
	geom.Attributes
}

// Surface collects the triangles that share a material. The zero value is empty.
type Surface struct {
	vertices []vertex
	indexOf  map[vertex]uint32
	indices  []uint32 // anticlockwise seen from the front
}

// Add appends one surface of a mesh, which has the attributes of [geom.Mesh.WithAttributes]. The transform must not
// mirror. flipped turns the triangles to face the other way.
func (s *Surface) Add(mesh *geom.Mesh, surface int, surfaceFromMesh geom.Transform, flipped bool) {
	start, end := 0, len(mesh.Triangles)
	if mesh.SurfaceEnds != nil {
		end = mesh.SurfaceEnds[surface]
	}
	if surface > 0 {
		start = mesh.SurfaceEnds[surface-1]
	}
	corners, side := [3]int{0, 1, 2}, float32(1)
	if flipped {
		corners, side = [3]int{0, 2, 1}, -1
	}
	for first := start; first < end; first += 3 {
		for _, corner := range corners {
			i := mesh.Triangles[first+corner]
			v := vertex{surfaceFromMesh.Point(mesh.Positions[i]), geom.Attributes{Color: geom.White()}}
			v.Normal = mesh.Normal(first / 3)
			if mesh.Normals != nil {
				v.Normal = mesh.Normals[i]
			}
			v.Normal = geom.Unit(surfaceFromMesh.Normal(v.Normal)).Mul(side)
			if mesh.UVs != nil {
				v.UV = mesh.UVs[i]
			}
			if mesh.Colors != nil {
				v.Color = mesh.Colors[i]
			}
			s.add(v)
		}
	}
}

func (s *Surface) add(v vertex) {
	index, known := s.indexOf[v]
	if !known {
		if s.indexOf == nil {
			s.indexOf = map[vertex]uint32{}
		}
		index, s.vertices = uint32(len(s.vertices)), append(s.vertices, v)
		s.indexOf[v] = index
	}
	s.indices = append(s.indices, index)
}

// Empty reports whether there is no triangle. Godot refuses such a surface.
func (s *Surface) Empty() bool { return len(s.indices) == 0 }

// clockwise gives the indices in Godot's winding.
func (s *Surface) clockwise() []uint32 {
	indices := make([]uint32, 0, len(s.indices))
	for i := 0; i < len(s.indices); i += 3 {
		indices = append(indices, s.indices[i], s.indices[i+2], s.indices[i+1])
	}
	return indices
}

// AppendFaces appends nine numbers for each triangle, as a ConcavePolygonShape3D has them.
func (s *Surface) AppendFaces(numbers []float32) []float32 {
	for _, index := range s.clockwise() {
		numbers = append(numbers, s.vertices[index].position[:]...)
	}
	return numbers
}

// Value is an item of an ArrayMesh's _surfaces. The material may be absent.
func (s *Surface) Value(material tscn.Value) tscn.Value {
	format := int64(hasPositions | hasNormals | hasTangents | hasUVs | hasIndices | version2)
	bounds := geom.EmptyBox()
	for _, v := range s.vertices {
		bounds = bounds.Including(v.position)
		if v.Color != geom.White() {
			format |= hasColors
		}
	}
	size := bounds.Size()
	var entries []tscn.Entry
	add := func(key string, value tscn.Value) {
		if value.Present() {
			entries = append(entries, tscn.Entry{Key: tscn.MakeString(key), Value: value})
		}
	}
	add("aabb", tscn.MakeNumbers(tscn.AABB, append(bounds.Min[:], size[:]...)...))
	add("attribute_data", tscn.MakeBytes(s.attributeData(format&hasColors != 0)))
	add("format", tscn.MakeInt(format))
	add("index_count", tscn.MakeInt(int64(len(s.indices))))
	add("index_data", tscn.MakeBytes(s.indexData()))
	add("material", material)
	add("primitive", tscn.MakeInt(primitiveTriangles))
	add("vertex_count", tscn.MakeInt(int64(len(s.vertices))))
	add("vertex_data", tscn.MakeBytes(s.vertexData()))
	return tscn.MakeDictionary(entries...)
}

func appendFloats(data []byte, numbers []float32) []byte {
	for _, number := range numbers {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(number))
	}
	return data
}

// vertexData has all positions, and then a normal and a tangent for each vertex.
func (s *Surface) vertexData() (data []byte) {
	for _, v := range s.vertices {
		data = appendFloats(data, v.position[:])
	}
	for i, tangent := range s.tangents() {
		normal, along := octahedral(s.vertices[i].Normal), octahedral(tangent.Vec3())
		// The second half of the range is for a right-handed frame, and the first, mirrored, for a left-handed one.
		along[1] = 0.5 + tangent[3]*max(along[1], 1.0/32767)/2
		for _, fraction := range append(normal[:], along[:]...) {
			data = binary.LittleEndian.AppendUint16(data, uint16(fraction*math.MaxUint16+0.5))
		}
	}
	return data
}

// tangents point the way that U grows. The fourth component is 1, or -1 where the texture is mirrored.
func (s *Surface) tangents() []mgl32.Vec4 {
	alongU, alongV := make([]geom.Vec3, len(s.vertices)), make([]geom.Vec3, len(s.vertices))
	for i := 0; i < len(s.indices); i += 3 {
		a, b, c := s.vertices[s.indices[i]], s.vertices[s.indices[i+1]], s.vertices[s.indices[i+2]]
		ab, ac, uvB, uvC := b.position.Sub(a.position), c.position.Sub(a.position), b.UV.Sub(a.UV), c.UV.Sub(a.UV)
		area := uvB[0]*uvC[1] - uvC[0]*uvB[1]
		for _, index := range s.indices[i : i+3] {
			alongU[index] = alongU[index].Add(ab.Mul(uvC[1]).Sub(ac.Mul(uvB[1])).Mul(area))
			alongV[index] = alongV[index].Add(ac.Mul(uvB[0]).Sub(ab.Mul(uvC[0])).Mul(area))
		}
	}
	tangents := make([]mgl32.Vec4, len(s.vertices))
	for i, v := range s.vertices {
		var tangent geom.Vec3
		for _, guess := range []geom.Vec3{geom.Unit(alongU[i]), {1, 0, 0}, {0, 0, 1}} { // the UVs may all be equal
			tangent = guess.Sub(v.Normal.Mul(v.Normal.Dot(guess)))
			if tangent.Len() > 0.1 {
				break
			}
		}
		tangents[i] = geom.Unit(tangent).Vec4(1)
		if v.Normal.Cross(tangent).Dot(alongV[i]) > 0 { // V grows downwards
			tangents[i][3] = -1
		}
	}
	return tangents
}

// octahedral folds a direction onto the unit square.
func octahedral(direction geom.Vec3) geom.Vec2 {
	abs := mgl32.Abs
	n := direction.Mul(1 / max(abs(direction[0])+abs(direction[1])+abs(direction[2]), 1e-20))
	folded := n.Vec2()
	if n[2] < 0 {
		withSignOf := func(size, sign float32) float32 { return float32(math.Copysign(float64(size), float64(sign))) }
		folded = geom.Vec2{withSignOf(1-abs(n[1]), n[0]), withSignOf(1-abs(n[0]), n[1])}
	}
	return folded.Mul(0.5).Add(geom.Vec2{0.5, 0.5})
}

func (s *Surface) attributeData(colored bool) (data []byte) {
	for _, v := range s.vertices {
		if colored {
			for _, channel := range v.Color {
				data = append(data, byte(mgl32.Clamp(channel, 0, 1)*math.MaxUint8+0.5))
			}
		}
		data = appendFloats(data, v.UV[:])
	}
	return data
}

func (s *Surface) indexData() (data []byte) {
	for _, index := range s.clockwise() {
		if len(s.vertices) <= 1<<16 {
			data = binary.LittleEndian.AppendUint16(data, uint16(index))
		} else {
			data = binary.LittleEndian.AppendUint32(data, index)
		}
	}
	return data
}
