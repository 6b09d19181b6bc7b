package entity

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/tscn"
)

// Target is a property of a node.
type Target struct {
	// Entity is an id, and Node then a path from that entity's root. Without one, Node starts with the scene's root.
	Entity, Node, Property string
}

// Assignment is a value that the running game has given a property.
type Assignment struct {
	Target
	// Value is absent to go back to the saved one.
	Value tscn.Value
	// Line is that of its feed. Assignments apply in its order.
	Line int
}

// Assign keeps a value, in place of any earlier one for its target. Whether the target exists shows only in a scene.
func (f *Facade) Assign(a Assignment) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case f.presenter == nil:
	case a.Value.Present():
		f.presenter.assigned[a.Target] = a
	default:
		delete(f.presenter.assigned, a.Target)
	}
}

func (p *presenter) assignments() []Assignment {
	return slices.SortedFunc(maps.Values(p.assigned), func(a, b Assignment) int {
		return cmp.Or(a.Line-b.Line, strings.Compare(a.Entity, b.Entity), strings.Compare(a.Node, b.Node),
			strings.Compare(a.Property, b.Property))
	})
}

// Assignments lists the values that are in force, in order. [Population.AddTo] does not apply them.
func (p Population) Assignments() []Assignment { return p.assigned }

// FindRoot looks for an id among roots that are in order of id.
func FindRoot(roots []Root, id string) (Root, bool) {
	i, found := slices.BinarySearchFunc(roots, id, func(r Root, id string) int { return strings.Compare(r.id, id) })
	if !found {
		return Root{}, false
	}
	return roots[i], true
}
