package model

import (
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/importer"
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

type links []link

// attach makes child the last child of parent.
func (l links) attach(parent, child NodeID) {
	l[child].parent = parent
	if last := l[parent].last; last == NoNode {
		l[parent].first = child
	} else {
		l[last].next = child
	}
	l[parent].last = child
}

// moveLastTo moves a node's last child to a position among its siblings, if there is one.
func (l links) moveLastTo(parent NodeID, position int64) {
	child := l[parent].last
	slot := &l[parent].first
	for ; position > 0 && *slot != child; position-- {
		slot = &l[*slot].next
	}
	if position < 0 || *slot == child {
		return
	}
	newLast := *slot
	for l[newLast].next != child {
		newLast = l[newLast].next
	}
	l[child].next, *slot = *slot, child
	l[newLast].next, l[parent].last = NoNode, newLast
}

// appendShifted appends another tree's nodes, whose root is left without a parent.
func (l links) appendShifted(other links) links {
	offset := NodeID(len(l))
	shift := func(id NodeID) NodeID {
		if id == NoNode {
			return id
		}
		return id + offset
	}
	for _, n := range other {
		l = append(l, link{n.def, shift(n.parent), shift(n.first), shift(n.last), shift(n.next)})
	}
	return l
}

func unlinked(def *definition) link { return link{def, NoNode, NoNode, NoNode, NoNode} }

// tree is a scene file resolved: its own nodes and those of the scenes that it instances.
type tree struct {
	src       *source
	nodes     links
	defs      []definition // by section; those of other sections than nodes stay empty
	made      []NodeID     // by section: the node that it makes, or NoNode
	findings  []finding
	instances []instance // the first use of each scene
}

// finding is a diagnostic about a node of a tree, whose path depends on where the tree is used.
type finding struct {
	diag.Diagnostic
	node NodeID
}

type instance struct {
	tree    *tree
	root    NodeID
	section int
}

// finder looks up nodes in a tree that is being resolved. The children of an instanced node are
// indexed only when the file reaches into it, which most never do.
type finder struct {
	of       *tree
	children map[childKey]NodeID
	indexed  map[NodeID]bool
	renames  map[childKey]string // the last name handed out in place of a taken one

	lastPath   string // siblings come in runs, and children follow their parents
	lastParent NodeID

	ids uniqueIDs
}

type childKey struct {
	parent NodeID
	name   string
}

func newFinder(of *tree, sections int) finder {
	return finder{
		of: of, children: make(map[childKey]NodeID, sections), indexed: map[NodeID]bool{},
		renames: map[childKey]string{}, lastPath: ".",
	}
}

func (f *finder) child(parent NodeID, name string) (NodeID, bool) {
	nodes := f.of.nodes
	if def := nodes[parent].def; (def.layer.src != f.of.src || def.layer.below != nil) && !f.indexed[parent] {
		f.indexed[parent] = true
		for id := nodes[parent].first; id != NoNode; id = nodes[id].next {
			f.children[childKey{parent, nodes[id].def.name}] = id
		}
	}
	id, ok := f.children[childKey{parent, name}]
	return id, ok
}

// claim takes a name among a node's children, and reports false if a sibling has it.
func (f *finder) claim(parent NodeID, name string, id NodeID) bool {
	if _, taken := f.child(parent, name); taken {
		return false
	}
	f.children[childKey{parent, name}] = id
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
	} else if current, known := f.ids.path(f.of.src, section.Attribute("parent_id_path").Ints()); known {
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
			at = f.of.nodes[at].parent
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
	n := &f.of.nodes[id]
	name := f.freeName(n.parent, wanted)
	delete(f.children, childKey{n.parent, n.def.name})
	n.def.name, f.children[childKey{n.parent, name}], f.lastPath, f.lastParent = name, id, ".", 0
}
