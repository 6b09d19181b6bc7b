package model

import "github.com/scenescope/scenescope/model/diag"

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
