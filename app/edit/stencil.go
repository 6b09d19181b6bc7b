package edit

import (
	"path"
	"slices"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// stencil is the sections that make a node and what is below it, ready to be written under any key.
// The first is the node's own.
type stencil struct {
	top      string
	sections []*tscn.Section
}

// stencilOf copies a node's sections. A node that other files make is written out flat, with every
// value that it ends up with.
func (e *editor) stencilOf(n model.Node) stencil {
	s := stencil{top: nodeKey(n)}
	if owned(n) {
		for _, section := range e.File.Sections {
			inner := nodeAttributes(section)
			if inSubtree(section, s.top) || len(inner) > 0 && within(path.Clean(section.Word(inner[0])), s.top) {
				s.sections = append(s.sections, withoutIdentity(section))
			}
		}
		return s
	}
	s.top = treeKey(n)
	for below := range n.Subtree() {
		section := nodeSection(treeKey(below), below.Class(), e.importedAll(below.Properties()))
		holder := ownerOf(below)
		order := holder.classOnly()
		for _, field := range section.Properties { // an override's lines come last, and belong further up
			property, ofClass := order.Find(field.Key)
			overrules := slices.ContainsFunc(otherSpellings(property), func(other string) bool {
				return section.Property(other).Present()
			})
			if ofClass && !overrules {
				section = withLine(e.File, section.WithoutProperty(field.Key), field.Key, field.Value, false, order...)
			}
		}
		for _, layer := range below.Properties().Sections() {
			for _, name := range texts(layer.Attribute("node_paths")) {
				section = withNodeReference(section, name, true)
			}
			section = withGroups(section, texts(layer.Attribute("groups")))
		}
		if below.Is(model.Node3D) {
			section = e.withValue(section, holder, "transform", tscn.MakeTransform(below.Local()),
				tscn.MakeTransform(geom.Identity()))
		}
		s.sections = append(s.sections, withoutIdentity(section))
	}
	return s
}

func withGroups(section *tscn.Section, added []string) *tscn.Section {
	if len(added) == 0 {
		return section
	}
	var groups []tscn.Value
	for _, name := range slices.Compact(
		slices.Sorted(slices.Values(append(added, texts(section.Attribute("groups"))...)))) {
		groups = append(groups, tscn.MakeString(name))
	}
	return section.WithAttribute("groups", tscn.MakeArray(groups...))
}

// withoutIdentity drops what only one node may have. Godot gives the copy an id when it next saves.
func withoutIdentity(section *tscn.Section) *tscn.Section {
	for _, attribute := range []string{
		"unique_id", "parent_id_path", "owner_uid_path", "from_uid_path", "to_uid_path",
	} {
		section = section.WithAttribute(attribute, tscn.Value{})
	}
	return section.WithoutProperty("unique_name_in_owner")
}

// at gives the sections for a copy under a key.
func (s stencil) at(key string) []*tscn.Section {
	copies := make([]*tscn.Section, len(s.sections))
	for i, section := range s.sections {
		copies[i] = relocation{s.top, key}.section(section).Copy()
	}
	copies[0] = copies[0].WithAttribute("index", tscn.Value{})
	return copies
}

// insertCopies puts nodes before a section, and connections at the end of the file.
func (e *editor) insertCopies(at int, copies []*tscn.Section) {
	var nodes, others []*tscn.Section
	for _, section := range copies {
		if section.Tag == "node" {
			nodes = append(nodes, section)
		} else {
			others = append(others, section)
		}
	}
	if len(nodes) > 0 {
		e.File = e.File.Insert(at, nodes...)
	}
	if len(others) > 0 {
		e.File = e.File.Insert(len(e.File.Sections), others...)
	}
}
