package references

import (
	"strings"

	"github.com/scenescope/scenescope/internal/nodepath"
	"github.com/scenescope/scenescope/model"
)

// Status is whether a path leads to a node.
type Status uint8

// The statuses.
const (
	Found Status = iota
	Missing
	// Unknown is for a path that leaves the scene, or enters an instance that could not be read.
	Unknown
)

// Target is where a path leads.
type Target struct {
	// Node is the end of the path, or else the last node that it reached.
	Node   model.Node
	Status Status
	// Name is the first on the path that no node has.
	Name string
}

// uniqueName is a %Name as it is seen from within one instance.
type uniqueName struct {
	root model.Node
	name string
}

// Follow is [model.Node.Resolve] for many paths, and tells why one leads nowhere.
func (f *Finder) Follow(from model.Node, written string) Target {
	nodes, _ := nodepath.Split(written)
	if strings.HasPrefix(nodes, "/") || written == "" { // the running game decides what /root holds
		if n, ok := from.Resolve(nodes); ok {
			return Target{Node: n}
		}
		return Target{Node: from, Status: Unknown}
	}
	at := Target{Node: from}
	for name := range strings.SplitSeq(nodes, "/") {
		switch {
		case at.Status != Found, name == "", name == ".":
		case name == "..":
			if parent, ok := at.Node.Parent(); ok {
				at.Node = parent
			} else {
				at.Status = Unknown
			}
		case name[0] == '%':
			at = f.uniqueNode(at.Node, name)
		default:
			at = f.child(at.Node, name)
		}
	}
	return at
}

func (f *Finder) child(parent model.Node, name string) Target {
	if f.children[parent] == nil {
		f.children[parent] = map[string]model.Node{}
		for child := range parent.Children() {
			f.children[parent][child.Name()] = child
		}
	}
	if child, ok := f.children[parent][name]; ok {
		return Target{Node: child}
	}
	if parent.Placeholder() || name[0] == '@' { // Godot gives such names to nodes that are made while it runs
		return Target{parent, Unknown, name}
	}
	return Target{parent, Missing, name}
}

func (f *Finder) uniqueNode(from model.Node, name string) Target {
	root := from
	for parent, ok := root.Parent(); ok && root.InstanceOf() == ""; parent, ok = root.Parent() {
		root = parent
	}
	target, known := f.unique[uniqueName{root, name}]
	if !known {
		target = Target{root, Missing, name}
		if n, ok := root.Resolve(name); ok {
			target = Target{Node: n}
		} else if root.Placeholder() {
			target.Status = Unknown
		}
		f.unique[uniqueName{root, name}] = target
	}
	return target
}
