package model

import (
	"strings"

	"github.com/scenescope/scenescope/model/tscn"
)

// NodeRef names a node in every version of a scene: through renames, moves, undo and reloads. It is never saved.
// The zero NodeRef names no node. A [NodeID], by contrast, holds for one version only.
type NodeRef struct {
	// Section makes the node, or else the nearest node above it that the scene's own file makes.
	Section tscn.SectionID
	// Inner is the path from that node down to this one, within an instanced scene or a generator's copy.
	// It is empty for a node that the file makes itself.
	Inner string
}

// Child names the child of a node that an instanced scene or a generator provides.
func (r NodeRef) Child(name string) NodeRef {
	if r.Inner == "" {
		return NodeRef{r.Section, name}
	}
	return NodeRef{r.Section, r.Inner + "/" + name}
}

// Ref is the node's lasting name.
func (n Node) Ref() NodeRef {
	if section := n.ownSection(); section != nil && section.ID() != 0 {
		return NodeRef{Section: section.ID()}
	}
	parent, ok := n.Parent()
	if !ok {
		return NodeRef{Inner: "."} // the sections of a model or a binary scene have no ids
	}
	return parent.Ref().Child(n.Name())
}

// Owned reports whether the scene's own file makes the node, and so can rename, move or delete it.
func (n Node) Owned() bool { return n.ownSection() != nil }

func (n Node) ownSection() *tscn.Section {
	if n.Added() {
		return nil
	}
	for l := &n.def().layer; l != nil && l.src == n.scene.src; l = l.below {
		if n.scene.madeBy(int(l.index)) == n.id {
			return l.section()
		}
	}
	return nil
}

// madeBy is the node that a section of the scene's own file makes, or NoNode.
func (s *Scene) madeBy(section int) NodeID { return s.src.tree.Load().made[section] }

// Lookup finds the node that a reference from this or another version of the scene names.
func (s *Scene) Lookup(ref NodeRef) (Node, bool) {
	at, rest := s.Root(), ref.Inner
	if ref.Section == 0 {
		if rest == "" {
			return Node{}, false
		}
	} else if i := s.File().Index(ref.Section); i >= 0 && s.madeBy(i) != NoNode {
		at = s.Node(s.madeBy(i))
	} else {
		return Node{}, false
	}
	for name := range strings.SplitSeq(rest, "/") {
		if name == "" || name == "." {
			continue
		}
		child, ok := at.Child(name)
		if !ok {
			return Node{}, false
		}
		at = child
	}
	return at, true
}

// ChangeSet lists the nodes that differ between two versions of a scene. A node that was added or removed stands
// for all below it. A renamed node counts as moved.
type ChangeSet struct {
	Added, Removed, Moved, Changed []NodeRef
	// All is set if any node may differ.
	All bool
}
