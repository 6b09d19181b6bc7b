package gltf

import (
	"encoding/json"
	"fmt"

	"github.com/scenescope/scenescope/model/internal/importer"
)

// attribute checks an accessor that needs at least count elements. It is nil if there is none, or it is damaged.
func (r *reader) attribute(accessor *int, kind string, components, count int) (found *elements) {
	if accessor == nil {
		return nil
	}
	sound := r.optional("normals, UVs, colours or weights are", func() {
		found = r.elements(*accessor, kind, components)
		if found.count < count {
			r.damaged(fmt.Sprintf("accessor %d has %d elements where %d are needed", *accessor, found.count, count))
		}
	})
	if !sound {
		return nil
	}
	return found
}

func (e *elements) appendTo(floats []float32, i uint32, components int) []float32 {
	for c := range components {
		floats = append(floats, e.number(i, c))
	}
	return floats
}

// addAttributes tells a surface how to decode all that its vertices have besides their positions.
func (r *reader) addAttributes(s *importer.Surface, key surfaceKey, p primitive) {
	vertices := r.Accessors[key.positions].Count
	order, a := r.topology(key, vertices), p.Attributes
	s.Normals = order.byCorner(r.attribute(a.Normal, "VEC3", 3, vertices), 3, 3)
	s.UVs = order.byCorner(r.attribute(a.UV, "VEC2", 2, vertices), 2, 2)
	channels := 4
	if i := valueOr(a.Color, -1); i >= 0 && i < len(r.Accessors) && r.Accessors[i].Type == "VEC3" {
		channels = 3
	}
	s.Colors = order.byCorner(r.attribute(a.Color, fmt.Sprint("VEC", channels), channels, vertices), channels, 4)
	s.Material.VertexColors = s.Material.VertexColors || s.Colors != nil
	s.Weights = r.weights(order, a, vertices)
	for _, target := range p.Targets {
		offsets := r.attribute(target.Position, "VEC3", 3, vertices)
		s.Shapes = append(s.Shapes, order.byVertex(func(floats []float32, i uint32) []float32 {
			if offsets == nil {
				return floats
			}
			return offsets.appendTo(floats, i, 3)
		}))
	}
}

// byCorner decodes an attribute for each index, padded with ones to the wanted length. It is nil for no attribute.
func (t topology) byCorner(e *elements, stored, wanted int) importer.Floats {
	if e == nil {
		return nil
	}
	return func() []float32 {
		indices := t.list()
		floats := make([]float32, 0, wanted*len(indices))
		for _, i := range indices {
			floats = e.appendTo(floats, i, stored)
			for range wanted - stored {
				floats = append(floats, 1)
			}
		}
		return floats
	}
}

// byVertex decodes something for each vertex that the surface keeps.
func (t topology) byVertex(appendVertex func([]float32, uint32) []float32) importer.Floats {
	return func() (floats []float32) {
		for _, i := range importer.Compact(t.list(), func(i uint32) uint32 { return i }) {
			floats = appendVertex(floats, i)
		}
		return floats
	}
}

func (r *reader) weights(order topology, a attributes, vertices int) importer.Floats {
	type set struct{ joints, weights *elements }
	var sets []set
	for _, accessors := range [...][2]*int{{a.Joints0, a.Weights0}, {a.Joints1, a.Weights1}} {
		s := set{r.attribute(accessors[0], "VEC4", 4, vertices), r.attribute(accessors[1], "VEC4", 4, vertices)}
		if s.joints != nil && s.weights != nil {
			sets = append(sets, s)
		}
	}
	if sets == nil {
		return nil
	}
	return order.byVertex(func(floats []float32, i uint32) []float32 {
		for _, s := range sets {
			for c := range 4 {
				floats = append(floats, s.joints.number(i, c), s.weights.number(i, c))
			}
		}
		return floats
	})
}

// shapeNames gives the name of each morph target, by the convention that exporters and Godot share.
func (m *mesh) shapeNames() (names []string) {
	if len(m.Primitives) == 0 || len(m.Primitives[0].Targets) == 0 {
		return nil
	}
	var extras struct{ TargetNames []string }
	_ = json.Unmarshal(m.Extras, &extras) // extras may hold anything
	for i := range m.Primitives[0].Targets {
		if i < len(extras.TargetNames) {
			names = append(names, extras.TargetNames[i])
		} else {
			names = append(names, fmt.Sprint("morph_", i))
		}
	}
	return names
}
