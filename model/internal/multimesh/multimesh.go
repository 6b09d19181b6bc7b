// Package multimesh decodes the instances of a MultiMesh.
package multimesh

import (
	"fmt"
	"iter"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// Instance is one copy of the mesh.
type Instance struct {
	Transform geom.Transform
	Color     geom.Color
}

// MultiMesh is what is left of a resource's properties once Godot has set them in the file's order.
type MultiMesh struct {
	// Ignored is the first property that Godot refuses, and Reason says why. Reason is empty if there is none.
	Ignored tscn.Field
	Reason  string

	is3D, hasColors, hasCustomData bool
	count                          int64
	buffer, godot3Transforms       tscn.Value
}

// Read follows the properties. The layout can only change while there are no instances, and a buffer must fit them.
func Read(properties iter.Seq[tscn.Field]) (m MultiMesh) {
	layout := map[string]*bool{
		"transform_format": &m.is3D, "use_colors": &m.hasColors, "use_custom_data": &m.hasCustomData,
	}
	for property := range properties {
		on, _ := property.Value.Bool()
		switch setting := layout[property.Key]; {
		case setting != nil && m.count > 0 && on != *setting:
			m.ignore(property, "it comes after instance_count")
		case setting != nil:
			*setting = on
		case property.Key == "instance_count":
			count, _ := property.Value.Int()
			m.count, m.buffer = min(max(count, 0), 1<<32), tscn.Value{}
		case property.Key == "transform_array":
			m.godot3Transforms = property.Value
		case property.Key == "buffer":
			m.setBuffer(property)
		}
	}
	return m
}

func (m *MultiMesh) setBuffer(property tscn.Field) {
	switch has, needs := int64(property.Value.FloatCount()), m.count*int64(m.stride()); {
	case has == needs:
		m.buffer = property.Value
	case m.count == 0:
		m.ignore(property, "it comes before instance_count")
	case has > 0:
		m.ignore(property, fmt.Sprintf("it has %d numbers, and %d instances need %d", has, m.count, needs))
	}
}

func (m *MultiMesh) ignore(property tscn.Field, reason string) {
	if m.Reason == "" {
		m.Ignored, m.Reason = property, reason
	}
}

// rows is how many rows of four numbers a transform has.
func (m *MultiMesh) rows() int {
	if m.is3D {
		return 3
	}
	return 2
}

func (m *MultiMesh) stride() int {
	stride := 4 * m.rows()
	for _, extra := range [...]bool{m.hasColors, m.hasCustomData} {
		if extra {
			stride += 4
		}
	}
	return stride
}

// Instances decodes the copies that the file places.
func (m *MultiMesh) Instances() (list []Instance) {
	for old := m.godot3Transforms.AppendFloats(nil); len(old) >= 12 && int64(len(list)) < m.count; old = old[12:] {
		list = append(list, Instance{geom.FromRows([12]float32(old)), geom.White()})
	}
	rows, stride := m.rows(), m.stride()
	for buffer := m.buffer.AppendFloats(nil); len(buffer) >= stride; buffer = buffer[stride:] {
		instance := Instance{geom.Identity(), geom.White()}
		for t, row := &instance.Transform, 0; row < rows; row++ {
			t.X[row] = buffer[4*row]
			t.Y[row] = buffer[4*row+1]
			t.Z[row] = buffer[4*row+2]
			t.Origin[row] = buffer[4*row+3]
		}
		if m.hasColors {
			instance.Color = geom.Color(buffer[4*rows:])
		}
		list = append(list, instance)
	}
	return list
}
