package scenetree

import (
	"slices"
	"sort"
	"strings"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// outline is the nodes of a file, and the sections that are attached to them.
type outline struct {
	root        *Node
	byPosition  []*Node // in the original file
	added       map[tscn.SectionID]*Node
	attachments []*Attachment
}

// Attachment is a [connection] or an [editable] section, with the nodes that it names. For an editable path From and
// To are the same.
type Attachment struct {
	ID       tscn.SectionID
	From, To *Node
}

// endsOf names the attributes that hold an attachment's From and To.
func endsOf(section *tscn.Section) (from, to string, ok bool) {
	switch section.Tag {
	case "connection":
		return "from", "to", true
	case "editable":
		return "path", "path", true
	}
	return "", "", false
}

func (t *Tree) nodes() *outline {
	if t.outline != nil {
		return t.outline
	}
	if t.offered.IsOf(t.file) {
		t.outline, t.boundAhead, *t.offered = t.offered.outline, t.offered.links, Index{}
		return t.outline
	}
	sections := t.file.Sections
	o := &outline{byPosition: make([]*Node, len(sections)), added: map[tscn.SectionID]*Node{}}
	nodes, ids := make([]Node, len(sections)), make([]tscn.SectionID, len(sections))
	var parent *Node
	parentPath := ""
	for i, section := range sections {
		if section.Tag != "node" {
			continue
		}
		n := &nodes[i]
		ids[i] = section.ID()
		*n = Node{name: section.Word("name"), id: ids[i], sections: ids[i : i+1 : i+1]}
		if o.root == nil {
			o.root, o.byPosition[i], parent = n, n, n
			continue
		}
		if written := section.Word("parent"); written != parentPath { // siblings come in runs
			parent, parentPath = o.root.Mention(written), written
		}
		if section.CreatesNode() {
			parent.attach(n, nil)
		} else {
			n = parent.Mention(n.name)
			n.sections = append(n.sections, ids[i])
		}
		o.byPosition[i] = n
	}
	for _, section := range sections {
		if from, to, ok := endsOf(section); ok {
			ends := &Attachment{section.ID(), o.root.Mention(section.Word(from)), o.root.Mention(section.Word(to))}
			o.attachments = append(o.attachments, ends)
		}
	}
	t.outline = o
	return o
}

// Root is the top node.
func (t *Tree) Root() *Node { return t.nodes().root }

// NodeOf is the node that a section describes, or nil. It may have been removed.
func (t *Tree) NodeOf(id tscn.SectionID) *Node {
	o := t.nodes()
	if n := o.added[id]; n != nil {
		return n
	}
	if i := t.file.Index(id); i >= 0 {
		return o.byPosition[i]
	}
	return nil
}

// Find gives a node that the file makes or mentions, or nil.
func (t *Tree) Find(ref model.NodeRef) *Node {
	n := t.NodeOf(ref.Section)
	if n == nil || n.removed {
		return nil
	}
	for name := range strings.SplitSeq(ref.Inner, "/") {
		if n != nil && name != "" {
			n = n.Child(name)
		}
	}
	return n
}

// Mention is [Tree.Find] for a node of an instanced scene that the file may not have named yet.
func (t *Tree) Mention(ref model.NodeRef) *Node {
	if n := t.Find(model.NodeRef{Section: ref.Section}); n != nil {
		return n.Mention(ref.Inner)
	}
	return nil
}

// SectionOf is the newest section that describes a node, or an empty one.
func (t *Tree) SectionOf(n *Node) *tscn.Section {
	if n == nil || len(n.sections) == 0 || n.removed {
		return &tscn.Section{}
	}
	return t.Section(n.sections[len(n.sections)-1])
}

// Add makes a node before one of a parent's children, or last if before is nil. It has no section until
// [Tree.Describe] gives it the one with its id. The caller keeps names unique.
func (t *Tree) Add(id tscn.SectionID, name string, parent, before *Node) *Node {
	n := &Node{name: name, id: id}
	parent.attach(n, before)
	t.nodes().added[id] = n
	t.pathsMoved()
	return n
}

// Describe gives a node a new section, which makes or overrides it. Its name and parent are filled in on writing.
func (t *Tree) Describe(n *Node, section *tscn.Section) {
	n.sections, n.placed, n.renamed = append(n.sections, section.ID()), true, true
	t.nodes().added[section.ID()] = n
	t.add(section)
}

// DropOverride removes the sections of a node that another scene makes.
func (t *Tree) DropOverride(n *Node) {
	for _, id := range n.sections {
		t.remove(id)
	}
	n.sections = nil
}

// Collapse gives a node another section, and drops those of all below it, as when an instance takes its place. Their
// paths and connections stay.
func (t *Tree) Collapse(top *Node, section *tscn.Section) {
	t.links = nil
	for n := range top.Subtree() {
		for _, id := range n.sections {
			if id != top.id {
				t.remove(id)
			}
		}
		n.sections = nil
		if n != top {
			n.id = 0
		}
	}
	top.sections = []tscn.SectionID{top.id}
	t.Put(section.WithID(top.id))
}

// Rename gives a node another name. The caller keeps names unique.
func (t *Tree) Rename(n *Node, name string) {
	if name == n.name {
		return
	}
	t.BindPaths()
	if n.parent != nil {
		n.parent.forget(n)
		defer n.parent.remember(n)
	}
	n.name, n.renamed, t.rearranged = name, true, true
	t.pathsMoved()
}

// Move puts a node before one of a parent's children, or last if before is nil. The parent must not be within it.
func (t *Tree) Move(n, parent, before *Node) {
	if before == n {
		return
	}
	if parent != n.parent {
		t.BindPaths()
		n.renamed = true
		for _, id := range n.sections {
			t.Put(t.Section(id).WithAttribute("parent_id_path", tscn.Value{}).WithAttribute("index", tscn.Value{}))
		}
		t.pathsMoved()
	}
	n.parent.detach(n)
	parent.attach(n, before)
	n.placed, t.rearranged = true, true
}

// Reorder puts some of a node's children in an order, after the others. As few as possible move in the file.
func (t *Tree) Reorder(parent *Node, order []*Node) {
	position := make(map[*Node]int, len(parent.children))
	for i, child := range parent.children {
		position[child] = i
	}
	var settled []*Node // a node that has moved already costs nothing to move again
	var positions []int
	for _, child := range order {
		if !child.placed {
			settled, positions = append(settled, child), append(positions, position[child])
		}
		delete(position, child)
	}
	for i, out := range OutOfOrder(positions) {
		if out {
			settled[i].placed, t.rearranged = true, true
		}
	}
	others := slices.DeleteFunc(parent.children, func(child *Node) bool { _, ok := position[child]; return !ok })
	parent.children = append(others, order...)
}

// OutOfOrder marks the fewest numbers that must be taken out for the rest to ascend.
func OutOfOrder(numbers []int) []bool {
	var ends []int // for each length, where the ascending run of that length with the lowest end ends
	previous, out := make([]int, len(numbers)), slices.Repeat([]bool{true}, len(numbers))
	for i, number := range numbers {
		length := sort.Search(len(ends), func(k int) bool { return numbers[ends[k]] >= number })
		previous[i] = -1
		if length > 0 {
			previous[i] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, i)
		}
		ends[length] = i
	}
	if len(ends) > 0 {
		for i := ends[len(ends)-1]; i >= 0; i = previous[i] {
			out[i] = false
		}
	}
	return out
}

// Remove deletes nodes, all below them, and their connections and editable paths. It gives those of the connections
// that had one end on a node that stays.
func (t *Tree) Remove(tops ...*Node) (cut []CutConnection) {
	t.BindPaths()
	t.UpdatePaths() // so that a path to a node that has moved, and now goes, names its last place
	parents := map[*Node]bool{}
	for _, top := range tops {
		if top.removed {
			continue
		}
		parents[top.parent] = true
		for n := range top.Subtree() {
			if !n.removed {
				t.DropOverride(n)
				n.removed = true
			}
		}
	}
	for parent := range parents {
		parent.children, parent.byName = slices.DeleteFunc(parent.children, (*Node).Removed), nil
	}
	t.outline.attachments = slices.DeleteFunc(t.outline.attachments, func(a *Attachment) bool {
		if a.From.removed != a.To.removed {
			cut = append(cut, CutConnection{*a, t.Section(a.ID)})
		}
		if a.From.removed || a.To.removed {
			t.remove(a.ID)
		}
		return a.From.removed || a.To.removed
	})
	return cut
}

// CutConnection is a connection that went with one of its two nodes.
type CutConnection struct {
	Attachment
	Section *tscn.Section
}

// Attachments lists the connections and editable paths. Do not change the slice.
func (t *Tree) Attachments() []*Attachment { return t.nodes().attachments }

// Attach adds a connection or an editable path. Its paths are filled in on writing.
func (t *Tree) Attach(section *tscn.Section, from, to *Node) {
	t.outline.attachments = append(t.nodes().attachments, &Attachment{section.ID(), from, to})
	t.add(section)
}

// Detach removes a connection or an editable path.
func (t *Tree) Detach(id tscn.SectionID) {
	t.outline.attachments = slices.DeleteFunc(t.nodes().attachments, func(a *Attachment) bool { return a.ID == id })
	t.remove(id)
}

// MakeEditable lists an instance as one whose children are shown in Godot's editor, if it is not listed yet.
func (t *Tree) MakeEditable(instance *Node) {
	if !slices.ContainsFunc(t.Attachments(), func(a *Attachment) bool {
		return a.From == instance && t.Section(a.ID).Tag == "editable"
	}) {
		t.Attach(newEditable(), instance, instance)
	}
}

func newEditable() *tscn.Section {
	return tscn.NewSection("editable", []tscn.Field{TextField("path", "")}, nil)
}
