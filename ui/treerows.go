package ui

// This file decides which rows the scene tree has; tree.go draws them.

import (
	"slices"
	"strings"

	"gioui.org/io/key"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/viewport"
)

type treeState struct {
	filter string
	// flipped has the paths that the user opened, or for the root closed. Paths outlive a reload.
	flipped map[string]bool

	rows    []treeRow
	of      *model.Scene // the scene that rows are of; nil when they are out of date
	matches int
}

type treeRow struct {
	id          model.NodeID
	depth       int16
	open, match bool
}

func (w *Window) treeRows() []treeRow {
	t, scene := &w.tree, w.scene()
	if t.of == scene {
		return t.rows
	}
	t.of, t.rows = scene, t.rows[:0]
	if t.filter != "" {
		w.filterTree(scene)
		return t.rows
	}
	flipped := map[model.NodeID]bool{}
	for path := range t.flipped {
		if n, ok := scene.Find(path); ok {
			flipped[n.ID()] = true
		}
	}
	t.addRows(scene.Root(), 0, func(n model.Node) (shown, open, match bool) {
		return true, n.HasChildren() && flipped[n.ID()] != (n.ID() == 0), true
	})
	return t.rows
}

func (t *treeState) addRows(n model.Node, depth int16, decide func(model.Node) (shown, open, match bool)) {
	shown, open, match := decide(n)
	if shown {
		t.rows = append(t.rows, treeRow{n.ID(), depth, open, match})
	}
	if open {
		for child := range n.Children() {
			t.addRows(child, depth+1, decide)
		}
	}
}

// filterTree lists the nodes that match, and those above them.
func (w *Window) filterTree(scene *model.Scene) {
	const itself, below = 1, 2
	matches := w.matcher(w.tree.filter)
	found := make([]uint8, scene.Len())
	w.tree.matches = 0
	for id := model.NodeID(scene.Len() - 1); id >= 0; id-- {
		n := scene.Node(id)
		if matches(n) {
			found[id] |= itself
			w.tree.matches++
		}
		if parent, ok := n.Parent(); ok && found[id] != 0 {
			found[parent.ID()] |= below
		}
	}
	w.tree.addRows(scene.Root(), 0, func(n model.Node) (shown, open, match bool) {
		return found[n.ID()] != 0, found[n.ID()]&below != 0, found[n.ID()]&itself != 0
	})
}

// matcher reads a filter: a part of a name or a class, or "is:" and the name of a [SNAPSHOT] counter.
func (w *Window) matcher(filter string) func(model.Node) bool {
	snapshot := w.result().Snapshot
	for _, c := range counters(snapshot) {
		if strings.EqualFold(filter, c.filter()) {
			return func(n model.Node) bool { return slices.Contains(c.rules, snapshot.Verdict(n.ID()).Rule) }
		}
	}
	filter = strings.ToLower(strings.TrimSpace(filter))
	classes := map[string]bool{}
	return func(n model.Node) bool {
		class := className(n)
		if _, seen := classes[class]; !seen {
			classes[class] = strings.Contains(strings.ToLower(class), filter)
		}
		return classes[class] || strings.Contains(strings.ToLower(n.Name()), filter)
	}
}

func (w *Window) setFilter(filter string) {
	w.tree.filter, w.tree.of = filter, nil
	w.kit.ScrollToTop(treeID)
}

func (w *Window) setOpen(n model.Node, open bool) {
	t := &w.tree
	if t.flipped == nil {
		t.flipped = map[string]bool{}
	}
	path, flipped := n.Path(), open != (n.ID() == 0)
	if t.flipped[path] == flipped {
		return
	}
	t.of, t.flipped[path] = nil, true
	if !flipped {
		delete(t.flipped, path)
	}
}

func (w *Window) rowOf(id model.NodeID) int {
	return slices.IndexFunc(w.treeRows(), func(row treeRow) bool { return row.id == id })
}

// revealInTree opens the way to a node, and scrolls every list that has it to its row.
func (w *Window) revealInTree(n model.Node) {
	for above, ok := n.Parent(); ok; above, ok = above.Parent() {
		w.setOpen(above, true)
	}
	if row := w.rowOf(n.ID()); row >= 0 {
		w.kit.Reveal(treeID, row)
	}
	if verdict := w.result().Snapshot.Verdict(n.ID()); verdict.Rule == extract.FieldTaken {
		w.kit.Reveal(fieldsID, verdict.Entity)
	}
}

// treeKey moves the selection with the arrow keys.
func (w *Window) treeKey(name key.Name) bool {
	rows := w.treeRows()
	n, selected := w.selectedNode()
	at := w.rowOf(w.selected.Node())
	switch {
	case len(rows) == 0:
		return false
	case name == key.NameUpArrow:
		w.selectSubject(viewport.Node(rows[max(at-1, 0)].id))
	case name == key.NameDownArrow:
		w.selectSubject(viewport.Node(rows[min(at+1, len(rows)-1)].id))
	case name == key.NameRightArrow && selected:
		w.setOpen(n, true)
	case name == key.NameLeftArrow && at >= 0 && rows[at].open:
		w.setOpen(n, false)
	case name == key.NameLeftArrow && selected && n.ID() != 0:
		parent, _ := n.Parent()
		w.selectSubject(viewport.Node(parent.ID()))
	default:
		return false
	}
	return true
}
