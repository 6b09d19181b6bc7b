package scenetree

import (
	"maps"
	"path"
	"slices"

	"github.com/scenescope/scenescope/model/tscn"
)

// File writes the tree. Whatever was not changed keeps its bytes and its place.
func (t *Tree) File() *tscn.File {
	t.UpdatePaths()
	if len(t.changed) == 0 && !t.rearranged {
		return t.file
	}
	w := &writer{Tree: t, sections: slices.Clone(t.file.Sections), after: map[int][]*tscn.Section{}}
	resourcesChanged := false
	for id, section := range t.changed {
		if i := t.file.Index(id); i >= 0 {
			w.sections[i] = section
		}
		resourcesChanged = resourcesChanged || section != nil && section.Tag == "sub_resource"
	}
	if t.resources != nil {
		w.placeResources()
	}
	if t.outline != nil && t.rearranged {
		w.placeNode(t.Root(), false, false, len(w.sections))
		w.placeAttachments()
	}
	written := w.sections
	if t.rearranged {
		written = w.list()
	}
	if resourcesChanged {
		sortResources(written)
	}
	return t.file.Arranged(written)
}

// writer lays out a file by the positions of the original's sections.
type writer struct {
	*Tree
	// sections has nil for each that is gone from its place.
	sections []*tscn.Section
	// after has the new and moved sections, under the position that they follow.
	after map[int][]*tscn.Section
	// last is the position of the latest node that stays in its place.
	last int
}

// list puts the sections that stay and the new ones in one order.
func (w *writer) list() []*tscn.Section {
	written, next := make([]*tscn.Section, 0, len(w.sections)+len(w.changed)), 0
	for _, last := range append(slices.Sorted(maps.Keys(w.after)), len(w.sections)) {
		for ; next <= min(last, len(w.sections)-1); next++ {
			if w.sections[next] != nil {
				written = append(written, w.sections[next])
			}
		}
		written = append(written, w.after[last]...)
	}
	return written
}

// lastOf is the position of the last section with one of some tags, or else of the file's header.
func (w *writer) lastOf(tags ...string) int {
	for i, section := range slices.Backward(w.file.Sections) {
		if slices.Contains(tags, section.Tag) {
			return i
		}
	}
	return 0
}

func (w *writer) placeResources() {
	for _, tags := range [][]string{{"ext_resource"}, {"sub_resource", "ext_resource"}} {
		at := -1
		for _, id := range w.resources.order {
			if section := w.changed[id]; section != nil && section.Tag == tags[0] && w.file.Index(id) < 0 {
				if at < 0 {
					at = w.lastOf(tags...)
				}
				w.after[at] = append(w.after[at], section)
			}
		}
	}
}

// placeNode lays out a subtree. What moves goes after the node before it, but above the position limit, where a
// later sibling is: in a file that is not in tree order the two can disagree.
func (w *writer) placeNode(n *Node, placed, renamed bool, limit int) {
	placed = placed || n.placed && n.Owned()
	for _, id := range n.sections {
		at := w.file.Index(id)
		moves := placed || at < 0
		if !moves && !renamed && !n.renamed {
			w.last = at
			continue
		}
		section := w.Section(id)
		if n.renamed && section.Word("name") != n.name {
			section = section.WithAttribute("name", tscn.MakeString(n.name))
		}
		if n.parent != nil {
			section = withPath(section, "parent", n.parent)
		}
		if !moves {
			w.sections[at], w.last = section, at
			continue
		}
		if at >= 0 {
			w.sections[at] = nil
		}
		w.last = min(w.last, limit-1)
		w.after[w.last] = append(w.after[w.last], section)
	}
	start, next := w.last, 0 // next is the first later child that stays in its place
	for i, child := range n.children {
		childLimit := len(w.sections)
		if child.placed && child.Owned() && !placed {
			for next = max(next, i); next < len(n.children) && (n.children[next].placed || !n.children[next].Owned()); {
				next++
			}
			if next < len(n.children) {
				childLimit = max(w.file.Index(n.children[next].id), start+1)
			}
		}
		w.placeNode(child, placed, renamed || n.renamed && n.parent != nil, childLimit)
	}
}

// withPath makes an attribute name a node, if it does not yet.
func withPath(section *tscn.Section, attribute string, n *Node) *tscn.Section {
	written, wanted := section.Word(attribute), n.Path()
	if written == wanted || written != "" && path.Clean(written) == wanted {
		return section
	}
	return section.WithAttribute(attribute, tscn.MakeString(wanted))
}

func (w *writer) placeAttachments() {
	for _, tags := range [][]string{{"connection", "node"}, {"editable", "connection", "node"}} {
		end := w.lastOf(tags...)
		for _, a := range w.outline.attachments {
			section := w.Section(a.ID)
			if section.Tag != tags[0] {
				continue
			}
			from, to, _ := endsOf(section)
			at := w.file.Index(a.ID)
			if at < 0 || section.Attribute(from).Present() && section.Attribute(to).Present() {
				section = withPath(withPath(section, from, a.From), to, a.To)
			}
			if at >= 0 {
				w.sections[at] = section
			} else {
				w.after[end] = append(w.after[end], section)
			}
		}
	}
}

// sortResources moves sub-resources above their users, as Godot needs them.
func sortResources(sections []*tscn.Section) {
	var slots []int
	waiting := map[ResourceKey]*tscn.Section{}
	for i, section := range sections {
		if section.Tag == "sub_resource" && waiting[KeyOf(section)] == nil {
			slots, waiting[KeyOf(section)] = append(slots, i), section
		}
	}
	var sorted []*tscn.Section
	var visit func(ResourceKey)
	visit = func(key ResourceKey) {
		if section := waiting[key]; section != nil {
			delete(waiting, key)
			EachResource(section, visit)
			sorted = append(sorted, section)
		}
	}
	for _, i := range slots {
		visit(KeyOf(sections[i]))
	}
	for k, i := range slots {
		sections[i] = sorted[k]
	}
}
