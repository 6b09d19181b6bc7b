package edit

// This file keeps order: of the lines in a section, and of nodes among the children that an instance brings.

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// The properties that Godot writes before all others, in its order.
const (
	firstOfNode = `unique_name_in_owner process_mode process_priority process_physics_priority physics_interpolation_mode editor_description
		transform position rotation rotation_degrees quaternion basis scale rotation_edit_mode rotation_order top_level visible visibility_parent
		layers sorting_offset sorting_use_aabb_center
		material_override material_overlay transparency cast_shadow extra_cull_margin custom_aabb lod_bias gi_mode
		operation snap calculate_tangents use_collision collision_layer collision_mask collision_priority flip_faces`
	firstOfResource = `resource_local_to_scene resource_name render_priority next_pass transparency blend_mode cull_mode
		lightmap_size_hint material custom_aabb flip_faces left_to_right closed bake_interval`
)

// withLine sets a property. A new line goes where Godot would write it: the engine's properties, the script,
// the script's properties and the metadata. The table, if there is one, gives the order within each of these.
func withLine(file *tscn.File, section *tscn.Section, key string, value tscn.Value, ofScript bool, table ...model.Property) *tscn.Section {
	script := slices.IndexFunc(section.Properties, func(f tscn.Field) bool { return f.Key == "script" })
	if ofScript && script > 0 && slices.ContainsFunc(section.Properties[:script], func(f tscn.Field) bool { return f.Key == key }) {
		section = section.WithoutProperty(key) // Godot drops a line up there
		script = slices.IndexFunc(section.Properties, func(f tscn.Field) bool { return f.Key == "script" })
	}
	if isMetadata(key) || section.Property(key).Present() {
		return file.WithProperty(section, key, value, "")
	}
	for i, field := range section.Properties {
		switch {
		case ofScript && i <= script:
		case i == script, i > script && isMetadata(field.Key), precedes(section, key, field.Key, ofScript, table):
			return file.WithProperty(section, key, value, field.Key)
		}
	}
	return file.WithProperty(section, key, value, "")
}

// precedes reports whether Godot is known to write one property above another.
func precedes(section *tscn.Section, key, other string, ofScript bool, table model.Table) bool {
	if !ofScript {
		first := strings.Fields(firstOfResource)
		if section.Tag == "node" {
			first = strings.Fields(firstOfNode)
		}
		switch k, o := slices.Index(first, key), slices.Index(first, other); {
		case k >= 0 || o >= 0:
			return k >= 0 && (o < 0 || k < o)
		case key == "material" || other == "material": // a CSG shape's comes last
			return other == "material" && key != "script"
		}
	}
	place := func(name string) int {
		return slices.IndexFunc(table, func(p model.Property) bool { return p.Name == name })
	}
	return place(key) >= 0 && place(key) < place(other)
}

// insertAfter writes a new node, whose sections come first, as the next sibling of another. Godot makes an
// instance's own children first, so a node gets in among them only by an index. It saves none right below
// an instance, so there the node goes after them.
func (e *editor) insertAfter(sibling model.Node, sections []*tscn.Section) {
	parent, _ := sibling.Parent()
	siblings := slices.Collect(parent.Children())
	position := slices.Index(siblings, sibling) + 1
	at, indexed := endOf(e.File, nodeKey(parent)), false
	for _, next := range siblings[position:] {
		if !owned(next) {
			indexed = indexed || !owned(parent) || e.scene.Root().InstanceOf() != ""
		} else if i := e.sectionOf(next); i >= 0 {
			at, indexed = min(at, i), indexed || e.File.Sections[i].Attribute("index").Present()
		}
	}
	if !indexed {
		e.insertCopies(at, sections)
		return
	}
	sections[0] = withIndex(sections[0], tscn.MakeString(strconv.Itoa(position)))
	e.insertCopies(at, sections)
	e.shiftSiblings(at, 1)
}

// withIndex puts the index where Godot does, which is before these other attributes.
func withIndex(s *tscn.Section, index tscn.Value) *tscn.Section {
	indexed := s.WithAttribute("index", index)
	for _, later := range []string{"unique_id", "node_paths", "groups", "instance"} {
		indexed = indexed.WithAttribute(later, tscn.Value{}).WithAttribute(later, s.Attribute(later))
	}
	return indexed
}

// shiftSiblings keeps later siblings in their places when the node of section i has come (1) or is about to go (-1).
func (e *editor) shiftSiblings(i, by int) {
	from, err := strconv.Atoi(e.File.Sections[i].Word("index"))
	if err != nil {
		return
	}
	parent := path.Dir(keyOf(e.File.Sections[i]))
	e.File = e.File.Rewrite(func(j int, s *tscn.Section) *tscn.Section {
		if j <= i || s.Tag != "node" || !creates(s) || path.Dir(keyOf(s)) != parent {
			return s
		}
		if index, err := strconv.Atoi(s.Word("index")); err == nil && min(index, index+by) >= from {
			return s.WithAttribute("index", tscn.MakeString(strconv.Itoa(index+by)))
		}
		return s
	})
}
