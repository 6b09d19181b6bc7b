package fbx

import (
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/importer"
)

// layer is a mesh's normals, UVs or colours.
type layer struct {
	mapping    string // what each entry belongs to
	components int
	values     []float32
	indices    []int32 // nil if the values are in order
}

// layer reads a LayerElement. It is nil if there is none, or it is empty.
func (r *reader) layer(element *record, values, indices string, components int) *layer {
	l := &layer{mapping: element.child("MappingInformationType").text(0), components: components}
	l.values = converted[float32](r.numbers(element.child(values)))
	if element.child("ReferenceInformationType").text(0) != "Direct" {
		l.indices = converted[int32](r.numbers(element.child(indices)))
	}
	if len(l.values) < components {
		return nil
	}
	return l
}

func converted[T float32 | int32](numbers []float64) []T {
	if len(numbers) == 0 {
		return nil
	}
	list := make([]T, len(numbers))
	for i, n := range numbers {
		list[i] = T(n)
	}
	return list
}

// at gives the value at a corner, padded with zeros. One that the file lacks is the last that it has.
func (l *layer) at(g *geometry, c corner) (v [4]float32) {
	i := 0
	switch l.mapping {
	case "ByPolygonVertex":
		i = int(c.index)
	case "ByVertex", "ByVertice":
		i = int(g.corners[c.index])
	case "ByPolygon":
		i = int(c.polygon)
	}
	if l.indices != nil {
		i = int(l.indices[min(i, len(l.indices)-1)])
	}
	if count := len(l.values) / l.components; i < 0 || i >= count {
		i = count - 1
	}
	copy(v[:], l.values[i*l.components:][:l.components])
	return v
}

// addAttributes tells a surface how to decode all that its vertices have besides their positions.
func (g *geometry) addAttributes(s *importer.Surface, corners func() []corner, used func() []uint32) {
	byCorner := func(l *layer, convert func([4]float32) [4]float32) importer.Floats {
		if l == nil {
			return nil
		}
		return func() []float32 {
			floats := make([]float32, 0, l.components*len(corners()))
			for _, c := range corners() {
				v := convert(l.at(g, c))
				floats = append(floats, v[:l.components]...)
			}
			return floats
		}
	}
	s.Normals = byCorner(g.normals, func(v [4]float32) [4]float32 {
		normal := geom.Unit(g.baked.Normal(geom.Vec3(v[:3])))
		if g.baked.Det() < 0 {
			normal = geom.Scaled(normal, -1)
		}
		return normal.Vec4(0)
	})
	s.UVs = byCorner(g.uvs, func(v [4]float32) [4]float32 { return [4]float32{v[0], 1 - v[1]} })
	s.Colors = byCorner(g.colors, func(v [4]float32) [4]float32 { return v })
	if g.influences != nil {
		s.Weights = func() []float32 { return weightsOf(g.influences, used()) }
	}
	for _, offsets := range g.shapes {
		s.Shapes = append(s.Shapes, func() (floats []float32) {
			for _, v := range used() {
				offset := offsets[v]
				floats = append(floats, offset[:]...)
			}
			return floats
		})
	}
}
