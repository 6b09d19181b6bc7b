// Package scenetree is a scene file opened for changing: a tree of nodes, with their resources and connections.
//
// A file names nodes by path, so a rename or a move would have to patch every path that leads to, from or through
// the node. Here each such path is bound to the nodes at its two ends before the first change, and spelled afresh
// when the tree is written. Callers move nodes about, and references follow.
//
// It knows only the file's own text. Nodes of instanced scenes appear as far as the file mentions them.
package scenetree

import (
	"slices"

	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model/tscn"
)

// Text is the sections and resources of one file, with the changes made to them so far.
type Text struct {
	file *tscn.File
	// changed has the newest version of each section that was changed or added, and nil for a removed one.
	changed map[tscn.SectionID]*tscn.Section
	// rearranged is set once a section has been added, removed or moved.
	rearranged bool
	resources  *resourceIndex
}

// Tree is a [Text] with its nodes, and the node paths between them. Its parts are indexed when they are first needed,
// so a change to one value does not pay for the whole file.
type Tree struct {
	Text
	outline *outline
	links   *links
	// offered is an index to take the outline from, and boundAhead the links that came with it.
	offered    *Index
	boundAhead *links
}

// Open starts to change a file, which must be text and not broken.
func Open(file *tscn.File) *Tree {
	return &Tree{Text: Text{file: file, changed: map[tscn.SectionID]*tscn.Section{}}}
}

// Original is the file as it was opened.
func (t *Text) Original() *tscn.File { return t.file }

// Section is the newest version of a section, or nil. The names and paths in a header are brought up to date only by
// [Tree.File], and those in values by [Tree.UpdatePaths].
func (t *Text) Section(id tscn.SectionID) *tscn.Section {
	if section, ok := t.changed[id]; ok {
		return section
	}
	if i := t.file.Index(id); i >= 0 {
		return t.file.Sections[i]
	}
	return nil
}

// Put replaces the section that has the same id.
func (t *Text) Put(section *tscn.Section) {
	if old := t.Section(section.ID()); old != section {
		t.countUses(old, -1)
		t.countUses(section, 1)
		t.changed[section.ID()] = section
	}
}

func (t *Text) add(section *tscn.Section) {
	t.Put(section)
	t.rearranged = true
}

func (t *Text) remove(id tscn.SectionID) {
	t.countUses(t.Section(id), -1)
	t.changed[id], t.rearranged = nil, true
}

// WithProperty is a section with a property changed, or added above the one called before, or else last.
func (t *Text) WithProperty(section *tscn.Section, key string, value tscn.Value, before string) *tscn.Section {
	return t.file.WithProperty(section, key, value, before)
}

// TextField is an attribute or property that holds a string.
func TextField(key, text string) tscn.Field {
	return tscn.Field{Key: key, Value: tscn.MakeString(text)}
}

// WithNodeExport lists or unlists a property in node_paths, which makes Godot turn its path into a node.
func WithNodeExport(section *tscn.Section, property string, listed bool) *tscn.Section {
	names := variant.Strings(section.Attribute("node_paths"))
	switch {
	case slices.Contains(names, property) == listed:
		return section
	case listed:
		return WithOrderedAttribute(section, "node_paths", tscn.MakeStrings(append(names, property)...))
	case len(names) == 1:
		return section.WithAttribute("node_paths", tscn.Value{})
	}
	names = slices.DeleteFunc(names, func(other string) bool { return other == property })
	return section.WithAttribute("node_paths", tscn.MakeStrings(names...))
}

// WithOrderedAttribute sets an attribute of a node section. A new one goes where Godot writes it.
func WithOrderedAttribute(section *tscn.Section, name string, value tscn.Value) *tscn.Section {
	changed := section.WithAttribute(name, value)
	if section.Attribute(name).Present() || !value.Present() {
		return changed
	}
	order := []string{"index", "unique_id", "node_paths", "groups", "instance_placeholder", "instance"}
	for _, later := range order[slices.Index(order, name)+1:] {
		changed = changed.WithAttribute(later, tscn.Value{}).WithAttribute(later, section.Attribute(later))
	}
	return changed
}
