package scenemerge

// This file decides what becomes of nodes that one side removed.

import (
	"slices"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// decideRemovals lets each branch that one side removed go, unless the other has worked on it and wins.
func (m *merger) decideRemovals(remover, worker *version) {
	if len(remover.removed) == 0 {
		return
	}
	worked, goes := m.workedOn(remover, worker), map[model.NodeRef]bool{}
	for _, ref := range remover.removed {
		top := remover.removedFrom[ref]
		if top == ref {
			goes[top] = remover == m.kept || m.wanted(Key{Kind: Removed, Node: top})
			if goes[top] && worked[top] {
				goes[top] = m.removalWins(remover, m.kept.Find(top))
			}
		}
		if goes[top] || worker.lacks(ref) {
			m.dead[ref] = remover
		} else {
			m.restored[ref] = true
		}
	}
}

func (m *merger) removalWins(remover *version, top *scenetree.Node) bool {
	changed := tscn.MakeString("changed")
	if remover == m.kept {
		return !m.askAbout(Removed, top, "", tscn.Value{}, changed)
	}
	return m.askAbout(Removed, top, "", changed, tscn.Value{})
}

// workedOn has the tops of the removed branches in which a side changed, added, moved or referred to anything.
func (m *merger) workedOn(remover, worker *version) map[model.NodeRef]bool {
	worked := map[model.NodeRef]bool{}
	mark := func(ref model.NodeRef) {
		if top, removed := remover.removedFrom[ownerOf(ref)]; removed && !worker.lacks(ref) {
			worked[top] = true
		}
	}
	for ref, parent := range worker.parents {
		mark(ref)
		mark(parent)
	}
	for ref := range worker.names {
		mark(ref)
	}
	for n := range worker.Root().Subtree() {
		if ref := n.Ref(); remover.lacks(ref) && m.changedDeeply(remover, worker, n) {
			mark(ref)
		}
	}
	known := attachmentsOf(m.base)
	for key := range attachmentsOf(worker.Tree) {
		if known[key] == nil && key.tag == "connection" {
			mark(key.from)
			mark(key.to)
		}
	}
	// A path that is only spelled differently, after a move, is no new reference.
	existing := map[referenceKey]bool{}
	for _, r := range m.base.References() {
		existing[keyOfReference(r)] = true
	}
	for _, r := range worker.References() {
		if !existing[keyOfReference(r)] {
			mark(r.Target.Ref())
		}
	}
	return worked
}

// referenceKey is what makes a node path the same one in two versions.
type referenceKey struct {
	holder, target model.NodeRef
	resource       tscn.SectionID
	property       string
}

func keyOfReference(r scenetree.Reference) referenceKey {
	key := referenceKey{holder: r.Holder.Ref(), target: r.Target.Ref(), property: r.Property}
	if r.Resource != nil {
		key.resource = r.Resource.ID()
	}
	return key
}

// changedDeeply reports whether a side changed a node, or a resource of it that the remover no longer uses.
func (m *merger) changedDeeply(remover, worker *version, n *scenetree.Node) bool {
	section := worker.SectionOf(n)
	return len(changedFields(m.base.SectionOf(m.base.Find(n.Ref())), section)) > 0 ||
		m.changedResourceDropped(remover, worker, section)
}

// changedResourceDropped reports whether a section of the worker's leads to a resource that it changed, and that
// the remover has no use for.
func (m *merger) changedResourceDropped(remover, worker *version, section *tscn.Section) bool {
	return slices.ContainsFunc(worker.Needed(section), func(resource *tscn.Section) bool {
		old := m.base.Section(resource.ID())
		return old != nil && resource.Tag == "sub_resource" && len(changedFields(old, resource)) > 0 &&
			!m.inUse(remover)[scenetree.KeyOf(resource)]
	})
}

// removeDead deletes the dead nodes, with those that were added below them. A node that was moved there from
// elsewhere goes back to where the side that removed them has it.
func (m *merger) removeDead() {
	var tops []*scenetree.Node
	for _, n := range slices.Collect(m.kept.Root().Subtree()) {
		if !n.Owned() || n.Parent() == nil {
			continue
		}
		ref, remover := n.Ref(), m.dead[ownerOf(n.Parent().Ref())]
		switch {
		case m.dead[ref] != nil:
		case remover == nil:
			continue
		case remover.Original().Index(ref.Section) >= 0:
			m.moveBack(n, remover)
			continue
		default:
			m.dead[ref] = remover
		}
		tops = append(tops, n)
	}
	if len(tops) > 0 {
		m.kept.Remove(tops...)
	}
	for ref := range m.other.orders {
		if parent := m.kept.Find(ref); parent != nil {
			m.keepIndicesRising(parent)
		}
	}
}

func (m *merger) moveBack(n *scenetree.Node, side *version) {
	original := scenetree.Open(side.Original())
	theirs := original.Find(n.Ref())
	parent := m.kept.Root()
	for above := theirs.Parent(); above != nil; above = above.Parent() {
		if candidate := m.kept.Mention(above.Ref()); !candidate.Within(n) && !m.belowDead(candidate) {
			parent = candidate
			break
		}
	}
	name := freeName(parent, n.Name())
	m.kept.Move(n, parent, nil)
	m.kept.Rename(n, name)
	m.kept.Put(m.withLineOf(m.kept.SectionOf(n), "transform", original.SectionOf(theirs)))
}

func (m *merger) belowDead(n *scenetree.Node) bool {
	for n != nil && m.dead[n.Ref()] == nil {
		n = n.Parent()
	}
	return n != nil
}
