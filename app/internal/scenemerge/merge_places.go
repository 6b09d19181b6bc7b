package scenemerge

// This file merges where nodes are: their names, parents and order.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// mergePlaces gives the kept tree every node of either side, under its final name and parent.
func (m *merger) mergePlaces() {
	for n := range m.other.Root().Subtree() {
		ref := n.Ref()
		if !n.Owned() {
			continue
		}
		own := m.kept.Find(ref)
		if own == nil {
			m.kept.BindPaths()
			m.kept.Add(ref.Section, n.Name(), m.kept.Mention(n.Parent().Ref()), nil)
			m.arrived[ref] = true
			if !m.wanted(Key{Kind: Added, Node: m.other.addedTo[ref]}) {
				m.dead[ref] = m.kept
			}
			continue
		}
		m.mergeName(own)
		m.mergeParent(own)
	}
}

func (m *merger) mergeName(n *scenetree.Node) {
	name, renamed := m.other.names[n.Ref()]
	if !renamed || name == n.Name() || !m.wanted(Key{Kind: Renamed, Node: n.Ref()}) {
		return
	}
	_, both := m.kept.names[n.Ref()]
	if !both || m.askAbout(Renamed, n, "name", tscn.MakeString(n.Name()), tscn.MakeString(name)) {
		m.kept.Rename(n, name)
	}
}

func (m *merger) mergeParent(n *scenetree.Node) {
	ref := n.Ref()
	wanted, moved := m.other.parents[ref]
	if !moved || wanted == n.Parent().Ref() || !m.wanted(Key{Kind: Moved, Node: ref}) {
		return
	}
	parent := m.kept.Mention(wanted)
	// If each side put one of two nodes below the other, only one of them can have its way.
	if _, both := m.kept.parents[ref]; both || parent.Within(n) {
		m.placedBy[ref] = m.kept
		if !m.askAbout(Moved, n, "parent", tscn.MakeString(n.Parent().FullPath()), tscn.MakeString(parent.FullPath())) {
			return
		}
		m.placedBy[ref] = m.other
	}
	for above := parent; parent.Within(n); above = above.Parent() {
		// The other side's nodes are placed from the top down, so one that is not where that side has it is ours.
		if theirs := m.other.Find(above.Ref()); above.Owned() &&
			(theirs == nil || theirs.Parent().Ref() != above.Parent().Ref()) {
			m.kept.Move(above, m.parentOutside(theirs, n), nil)
			m.placedBy[above.Ref()], m.arrived[above.Ref()] = m.other, true
		}
	}
	m.kept.Move(n, parent, nil)
	m.arrived[ref] = true
}

// parentOutside is the nearest node above one of the other side's that is not below top in the kept tree.
func (m *merger) parentOutside(theirs, top *scenetree.Node) *scenetree.Node {
	for theirs != nil && theirs.Parent() != nil {
		theirs = theirs.Parent()
		if parent := m.kept.Mention(theirs.Ref()); !parent.Within(top) {
			return parent
		}
	}
	return top.Parent()
}

// separateNames renames nodes that have come to share a name. The kept side's node keeps it, unless it is about
// to be removed.
func (m *merger) separateNames() {
	rank := func(n *scenetree.Node) int {
		ref := n.Ref()
		_, renamed := m.other.names[ref]
		switch {
		case m.kept.lacks(ref) || m.other.lacks(ref) && m.Only == nil || m.dead[ref] != nil:
			return 2
		case m.arrived[ref] || renamed && m.kept.names[ref] != n.Name() && m.other.names[ref] == n.Name():
			return 1
		}
		return 0
	}
	for parent := range m.kept.Root().Subtree() {
		children := slices.DeleteFunc(slices.Clone(parent.Children()), func(n *scenetree.Node) bool {
			return !n.Owned()
		})
		if len(children) < 2 {
			continue
		}
		slices.SortStableFunc(children, func(a, b *scenetree.Node) int { return cmp.Compare(rank(a), rank(b)) })
		seen := make(map[string]bool, len(children))
		for _, child := range children {
			if old := child.FullPath(); seen[child.Name()] && rank(child) > 0 {
				m.kept.Rename(child, freeName(parent, child.Name()))
				if rank(child) == 1 {
					m.Notes = append(m.Notes, fmt.Sprintf("There were two nodes called %s, so one is now %s.", old,
						child.Name()))
				}
			}
			seen[child.Name()] = true
		}
	}
}

func freeName(parent *scenetree.Node, wanted string) string {
	return model.FreeName(wanted, func(name string) bool { return parent.Child(name) != nil })
}

// mergeOrder puts the nodes that the other side added, moved or reordered after the sibling that they follow there.
// Where both sides put nodes after the same one, the kept side's come first.
func (m *merger) mergeOrder() {
	for theirs := range m.other.Root().Subtree() {
		parent := m.kept.Find(theirs.Ref())
		order, changed := m.other.orders[theirs.Ref()]
		if parent == nil || !changed && !slices.ContainsFunc(parent.Children(), m.isRestoredFromOther) {
			continue
		}
		if !changed {
			order = m.originalOrder(theirs)
		}
		m.orderChildren(parent, order)
	}
}

func (m *merger) isRestoredFromOther(n *scenetree.Node) bool {
	return n.Owned() && m.restored[n.Ref()] && m.kept.lacks(n.Ref())
}

// originalOrder lists a node's children as the other side's file has them.
func (m *merger) originalOrder(theirs *scenetree.Node) (order []model.NodeRef) {
	file := m.other.Original()
	for _, child := range theirs.Children() {
		if child.Owned() && file.Index(child.Ref().Section) >= 0 && !m.kept.moved(child.Ref()) {
			order = append(order, child.Ref())
		}
	}
	slices.SortFunc(order, func(a, b model.NodeRef) int { return file.Index(a.Section) - file.Index(b.Section) })
	return order
}

func (m *merger) orderChildren(parent *scenetree.Node, order []model.NodeRef) {
	after, displaced := map[*scenetree.Node][]*scenetree.Node{}, map[*scenetree.Node]bool{}
	anchor := parent // stands for the first place
	for _, ref := range order {
		switch n := m.kept.Find(ref); {
		case n.Parent() != parent || m.dead[ref] != nil:
		case m.arrived[ref] || m.isRestoredFromOther(n) || m.takesOrder(n, anchor):
			after[anchor], displaced[n] = append(after[anchor], n), true
		case !m.kept.reordered[ref]:
			anchor = n
		}
	}
	if len(displaced) == 0 {
		return
	}
	var merged []*scenetree.Node
	waiting := after[parent]
	for _, n := range parent.Children() {
		if displaced[n] || !n.Owned() {
			continue
		}
		_, isNew := m.kept.parents[n.Ref()]
		isShared := !isNew && !m.other.lacks(n.Ref())
		if isShared || m.Only != nil || after[n] != nil {
			merged, waiting = append(merged, waiting...), after[n]
		}
		merged = append(merged, n)
	}
	merged = append(merged, waiting...)
	m.kept.Reorder(parent, merged)
}

// takesOrder reports whether a node goes to the new place that the other side gave it among the same siblings.
func (m *merger) takesOrder(n, anchor *scenetree.Node) bool {
	if !m.other.reordered[n.Ref()] || !m.wanted(Key{Kind: Reordered, Node: n.Ref()}) {
		return false
	}
	if !m.kept.reordered[n.Ref()] {
		return true
	}
	previous := n.Parent()
	for _, sibling := range n.Parent().Children()[:slices.Index(n.Parent().Children(), n)] {
		if m.other.Original().Index(sibling.Ref().Section) >= 0 && !m.other.reordered[sibling.Ref()] {
			previous = sibling
		}
	}
	describe := func(before *scenetree.Node) tscn.Value {
		if before == n.Parent() {
			return tscn.MakeString("first")
		}
		return tscn.MakeString("after " + before.Name())
	}
	return previous != anchor && m.askAbout(Reordered, n, "order", describe(previous), describe(anchor))
}

// keepIndicesRising corrects the index attributes of a node's children, so that Godot keeps the file's order.
func (m *merger) keepIndicesRising(parent *scenetree.Node) {
	least := 0
	for _, child := range parent.Children() {
		section := m.kept.SectionOf(child)
		if index, err := strconv.Atoi(section.Word("index")); err == nil && child.Owned() {
			if index < least {
				m.kept.Put(section.WithAttribute("index", tscn.MakeString(strconv.Itoa(least))))
			}
			least = max(least, index) + 1
		}
	}
}
