package model

import (
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/internal/paged"
	"github.com/scenescope/scenescope/model/tscn"
)

// NodeID numbers the nodes of a scene from 0, the root. A parent's id is below its children's.
type NodeID int32

// NoNode is the id of no node.
const NoNode NodeID = -1

// link is a node's place in the tree.
type link struct {
	def                       *definition
	parent, first, last, next NodeID
}

// links is the nodes of a tree, by id.
type links struct{ paged.Array[link] }

func (l *links) at(id NodeID) *link { return l.At(int(id)) }

func (l *links) edit(id NodeID) *link { return l.Edit(int(id)) }

func (l *links) fork() links { return links{l.Fork()} }

// add appends a node that has no parent yet.
func (l *links) add(def *definition) NodeID {
	l.Append(link{def, NoNode, NoNode, NoNode, NoNode})
	return NodeID(l.Len() - 1)
}

// attach makes child the last child of parent.
func (l *links) attach(parent, child NodeID) {
	l.edit(child).parent = parent
	above := l.edit(parent)
	if above.last == NoNode {
		above.first = child
	} else {
		l.edit(above.last).next = child
	}
	above.last = child
}

func (l *links) children(parent NodeID) (ids []NodeID) {
	for id := l.at(parent).first; id != NoNode; id = l.at(id).next {
		ids = append(ids, id)
	}
	return ids
}

// setChildren gives a node some of the children that it has, in an order. It writes only the links that change.
func (l *links) setChildren(parent NodeID, ids []NodeID) {
	first, last := NoNode, NoNode
	for _, id := range slices.Backward(ids) {
		if l.at(id).next != first {
			l.edit(id).next = first
		}
		first, last = id, ids[len(ids)-1]
	}
	if above := l.at(parent); above.first != first || above.last != last {
		above = l.edit(parent)
		above.first, above.last = first, last
	}
}

// moveLastTo moves a node's last child to a position among its siblings, if there is one.
func (l *links) moveLastTo(parent NodeID, position int64) {
	child := l.at(parent).last
	slot := &l.edit(parent).first
	for ; position > 0 && *slot != child; position-- {
		slot = &l.edit(*slot).next
	}
	if position < 0 || *slot == child {
		return
	}
	newLast := *slot
	for l.at(newLast).next != child {
		newLast = l.at(newLast).next
	}
	l.edit(child).next, *slot = *slot, child
	l.edit(newLast).next, l.edit(parent).last = NoNode, newLast
}

// appendShifted appends another tree's nodes, whose root is left without a parent.
func (l *links) appendShifted(other *links) {
	offset := NodeID(l.Len())
	shift := func(id NodeID) NodeID {
		if id == NoNode {
			return id
		}
		return id + offset
	}
	for i := range other.Len() {
		n := other.At(i)
		l.Append(link{n.def, shift(n.parent), shift(n.first), shift(n.last), shift(n.next)})
	}
}

// tree is a version of a scene file resolved: its own nodes and those of the scenes that it instances.
type tree struct {
	src *source
	// file is that of src, or a later version with the same resources; see [Scene.Update].
	file      *tscn.File
	nodes     links
	defs      []definition // by section; those of other sections than nodes stay empty. nil after an update
	bySection []sectionNode
	findings  []finding
	instances []instance // the first use of each scene
	// irregular is set if a node is not simply where the name and parent in its section say.
	irregular bool
	// usesIndex is set if an index attribute has placed one of the nodes that the file makes.
	usesIndex bool
}

// sectionNode is the node that a section makes or overrides, or NoNode.
type sectionNode struct {
	id    NodeID
	makes bool
}

// finding is a diagnostic about a node of a tree, whose path depends on where the tree is used.
type finding struct {
	diag.Diagnostic
	node    NodeID
	section int
}

type instance struct {
	tree    *tree
	root    NodeID
	section int
}

// finder looks up nodes in a tree that is being resolved. A node's children are indexed only if there are many, and
// they are searched often.
type finder struct {
	of       *tree
	children map[childKey]NodeID
	// searches counts the long searches among a node's children, up to searchesPerIndex.
	searches map[NodeID]int
	renames  map[childKey]string // the last name handed out in place of a taken one

	lastPath   string // siblings come in runs, and children follow their parents
	lastParent NodeID

	ids uniqueIDs
}

type childKey struct {
	parent NodeID
	name   string
}

func newFinder(of *tree) finder {
	return finder{
		of: of, children: map[childKey]NodeID{}, searches: map[NodeID]int{}, renames: map[childKey]string{},
		lastPath: ".",
	}
}

const (
	// A search of up to longSearch children is quicker than a large map, whose entries are not in the cache.
	longSearch       = 64
	searchesPerIndex = 8
)

func (f *finder) isIndexed(parent NodeID) bool { return f.searches[parent] == searchesPerIndex }

func (f *finder) child(parent NodeID, name string) (NodeID, bool) {
	if f.isIndexed(parent) {
		id, ok := f.children[childKey{parent, name}]
		return id, ok
	}
	nodes, steps := &f.of.nodes, 0
	found := nodes.at(parent).first
	for ; found != NoNode && nodes.at(found).def.name != name; steps++ {
		found = nodes.at(found).next
	}
	if steps > longSearch {
		f.searches[parent]++
		if f.isIndexed(parent) {
			for _, id := range nodes.children(parent) {
				f.children[childKey{parent, nodes.at(id).def.name}] = id
			}
		}
	}
	return found, found != NoNode
}

// claim takes a name among a node's children, and reports false if a sibling has it.
func (f *finder) claim(parent NodeID, name string, id NodeID) bool {
	if _, taken := f.child(parent, name); taken {
		return false
	}
	if f.isIndexed(parent) {
		f.children[childKey{parent, name}] = id
	}
	return true
}

func (f *finder) freeName(parent NodeID, wanted string) string {
	key, from := childKey{parent, wanted}, wanted
	if last, ok := f.renames[key]; ok {
		from = last
	}
	f.renames[key] = FreeName(from, func(name string) bool {
		_, taken := f.child(parent, name)
		return taken
	})
	return f.renames[key]
}

// FreeName is the name that Godot's editor gives a new node: the wanted one unless it is taken, and
// then A2 for A, and A08 for A07.
func FreeName(wanted string, taken func(string) bool) string {
	return importer.FreeName(wanted, taken)
}

// parentOf finds a section's parent. Failing that, it gives the deepest node on the way there.
func (f *finder) parentOf(section *tscn.Section) (NodeID, bool) {
	path := section.Word("parent")
	if path == f.lastPath {
		return f.lastParent, true
	}
	from, rest := NodeID(0), path
	if below, ok := strings.CutPrefix(path, f.lastPath); ok && below[0] == '/' {
		from, rest = f.lastParent, below[1:]
	}
	at, ok := f.walk(from, rest)
	if ok {
		f.lastPath, f.lastParent = path, at
		return at, true
	}
	f.of.irregular = true
	if current, known := f.ids.path(f.of.src, section.Attribute("parent_id_path").Ints()); known {
		if moved, ok := f.walk(0, current); ok {
			return moved, true
		}
	}
	return at, ok
}

// walk follows a path for as far as it leads.
func (f *finder) walk(at NodeID, path string) (NodeID, bool) {
	for name := range strings.SplitSeq(path, "/") {
		if name == "." || name == "" {
			continue
		}
		if name == ".." && at != 0 {
			at = f.of.nodes.at(at).parent
			continue
		}
		next, ok := f.child(at, name)
		if !ok {
			return at, false
		}
		at = next
	}
	return at, true
}

// rename gives a node the name that is wanted, or the next free one.
func (f *finder) rename(id NodeID, wanted string) {
	n := f.of.nodes.at(id)
	name := f.freeName(n.parent, wanted)
	delete(f.children, childKey{n.parent, n.def.name})
	n.def.name, f.children[childKey{n.parent, name}], f.lastPath, f.lastParent = name, id, ".", 0
}
