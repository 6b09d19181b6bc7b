package edit

// This file keeps order: of the lines in a section, and of nodes among the children that an instance brings.

import (
	"path"
	"slices"
	"strconv"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// withLine sets a property. A new line goes where Godot would write it: the engine's properties, the script,
// the script's properties and the metadata. The table gives the order within each of these, and is Node3D's if left
// out.
func withLine(
	file *tscn.File, section *tscn.Section, key string, value tscn.Value, ofScript bool, table ...model.Property,
) *tscn.Section {
	script := slices.IndexFunc(section.Properties, func(f tscn.Field) bool { return f.Key == "script" })
	if ofScript && script > 0 && slices.ContainsFunc(section.Properties[:script],
		func(f tscn.Field) bool { return f.Key == key }) {
		section = section.WithoutProperty(key) // Godot drops a line up there
		script = slices.IndexFunc(section.Properties, func(f tscn.Field) bool { return f.Key == "script" })
	}
	if isMetadata(key) || section.Property(key).Present() {
		return file.WithProperty(section, key, value, "")
	}
	if table == nil {
		table = classTable("Node3D")
	}
	for i, field := range section.Properties {
		switch {
		case ofScript && i <= script:
		case i == script, i > script && isMetadata(field.Key), precedes(key, field.Key, ofScript, table):
			return file.WithProperty(section, key, value, field.Key)
		}
	}
	return file.WithProperty(section, key, value, "")
}

// precedes reports whether Godot is known to write one property above another. What a class's table lacks,
// such as a skeleton's bones, comes after all that it has.
func precedes(key, other string, ofScript bool, table model.Table) bool {
	place := func(name string) int {
		if _, isPart := transformParts().Find(name); isPart && !ofScript {
			name = "transform"
		}
		return slices.IndexFunc(table, func(p model.Property) bool { return p.Name == name })
	}
	k, o := place(key), place(other)
	return k >= 0 && (k < o || o < 0 && !ofScript)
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
