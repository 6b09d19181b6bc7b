package scenetree

import (
	"iter"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// Node is a node that the file makes, overrides or only mentions.
type Node struct {
	name     string
	parent   *Node
	children []*Node
	byName   map[string]*Node // of the children, if there are many

	// id is that of the section that makes the node, and 0 if another scene does.
	id tscn.SectionID
	// sections describe the node, oldest first. Godot writes at most one.
	sections []tscn.SectionID

	// placed is set if its sections need a new place in the file, and renamed if their headers are out of date.
	placed, renamed, removed bool
}

// Name is the node's name.
func (n *Node) Name() string { return n.name }

// Parent is nil for the root.
func (n *Node) Parent() *Node { return n.parent }

// Children are in the order of the file. Do not change the slice.
func (n *Node) Children() []*Node { return n.children }

// Owned reports whether this file makes the node.
func (n *Node) Owned() bool { return n.id != 0 }

// Removed reports whether the node, or one above it, has been removed.
func (n *Node) Removed() bool { return n.removed }

// Sections are the ids of those that describe the node, oldest first.
func (n *Node) Sections() []tscn.SectionID { return n.sections }

// Ref is the node's lasting name.
func (n *Node) Ref() model.NodeRef {
	if n.Owned() {
		return model.NodeRef{Section: n.id}
	}
	return n.parent.Ref().Child(n.name)
}

// Path leads from the root to the node, and is "." for the root.
func (n *Node) Path() string {
	switch {
	case n.parent == nil:
		return "."
	case n.parent.parent == nil:
		return n.name
	}
	return n.parent.Path() + "/" + n.name
}

// FullPath starts with the root's name, as paths in messages do.
func (n *Node) FullPath() string {
	if n.parent == nil {
		return n.name
	}
	return n.parent.FullPath() + "/" + n.name
}

// Within reports whether n is top or lies below it.
func (n *Node) Within(top *Node) bool {
	for n != nil && n != top {
		n = n.parent
	}
	return n != nil
}

// Subtree visits the node and all below it, parents first.
func (n *Node) Subtree() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.children, func(child *Node) bool { return !child.walk(yield) })
}

// ReachesIntoInstance reports whether the file has a section for or below one of the children that another scene
// gives the node. Godot's editor keeps those only while the instance is editable.
func (n *Node) ReachesIntoInstance() bool {
	return slices.ContainsFunc(n.children, func(child *Node) bool {
		return !child.Owned() && !child.walk(func(below *Node) bool { return len(below.sections) == 0 })
	})
}

// manyChildren is the number from which a map finds one faster than a search.
const manyChildren = 16

// Child is the first child with a name, or nil.
func (n *Node) Child(name string) *Node {
	if n.byName == nil && len(n.children) >= manyChildren {
		n.byName = make(map[string]*Node, len(n.children))
		for _, child := range slices.Backward(n.children) {
			n.byName[child.name] = child
		}
	}
	if n.byName != nil {
		return n.byName[name]
	}
	if i := slices.IndexFunc(n.children, func(child *Node) bool { return child.name == name }); i >= 0 {
		return n.children[i]
	}
	return nil
}

// Mention gives the node at a path below n. Those on the way that the file has not named yet are taken to come from
// an instanced scene.
func (n *Node) Mention(path string) *Node {
	for name := range strings.SplitSeq(path, "/") {
		switch {
		case name == "" || name == ".":
		case name == ".." && n.parent != nil:
			n = n.parent
		case n.Child(name) != nil:
			n = n.Child(name)
		default:
			child := &Node{name: name}
			n.attach(child, nil)
			n = child
		}
	}
	return n
}

func (n *Node) attach(child, before *Node) {
	at := len(n.children)
	if before != nil {
		at = slices.Index(n.children, before)
	}
	child.parent, n.children = n, slices.Insert(n.children, at, child)
	n.remember(child)
}

func (n *Node) detach(child *Node) {
	n.forget(child)
	i := slices.Index(n.children, child)
	n.children = slices.Delete(n.children, i, i+1)
}

func (n *Node) remember(child *Node) {
	if n.byName != nil && n.byName[child.name] == nil {
		n.byName[child.name] = child
	}
}

func (n *Node) forget(child *Node) {
	switch {
	case n.byName[child.name] != child: // a sibling had the name first
	case len(n.byName) == len(n.children):
		delete(n.byName, child.name)
	default:
		n.byName = nil // two children share a name, and the other may be found now
	}
}
