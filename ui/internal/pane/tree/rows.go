package tree

import (
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
)

// This file decides which rows the tree has.

type row struct {
	id    model.NodeID
	depth int16
	// open shows the children. match is false for a row that is there only for a match below it.
	open, match bool
}

// rowList is the rows of one scene, which are made again only when something has changed.
type rowList struct {
	filter string
	// toggled has the nodes that the user opened, or for the root closed.
	toggled map[model.NodeRef]bool

	rows    []row
	scene   *model.Scene // nil when rows are out of date
	matches int
}

func (l *rowList) get(result *document.Result) []row {
	if l.scene == result.Scene {
		return l.rows
	}
	// A provisional result that has a snapshot of its own has only changed values, as a step of a drag does.
	if l.scene != nil && result.Provisional && result.Snapshot.Scene == result.Scene &&
		l.scene.Len() == result.Scene.Len() {
		return l.rows
	}
	l.scene, l.rows = result.Scene, nil
	if l.filter != "" {
		l.addMatching(matcher(l.filter, result.Snapshot))
		return l.rows
	}
	toggled := map[model.NodeID]bool{}
	for ref := range l.toggled {
		if n, ok := l.scene.Lookup(ref); ok {
			toggled[n.ID()] = true
		}
	}
	l.add(l.scene.Root(), 0, func(n model.Node) (shown, open, match bool) {
		return true, n.HasChildren() && toggled[n.ID()] != (n.ID() == 0), true
	})
	return l.rows
}

func (l *rowList) add(n model.Node, depth int16, decide func(model.Node) (shown, open, match bool)) {
	shown, open, match := decide(n)
	if shown {
		l.rows = append(l.rows, row{n.ID(), depth, open, match})
	}
	if open {
		for child := range n.Children() {
			l.add(child, depth+1, decide)
		}
	}
}

// addMatching lists the nodes that match, and those above them.
func (l *rowList) addMatching(matches func(model.Node) bool) {
	const itself, below = 1, 2
	found := make([]uint8, l.scene.Len())
	l.matches = 0
	for id := model.NodeID(l.scene.Len() - 1); id >= 0; id-- {
		n := l.scene.Node(id)
		if matches(n) {
			found[id] |= itself
			l.matches++
		}
		if parent, ok := n.Parent(); ok && found[id] != 0 {
			found[parent.ID()] |= below
		}
	}
	l.add(l.scene.Root(), 0, func(n model.Node) (shown, open, match bool) {
		return found[n.ID()] != 0, found[n.ID()]&below != 0, found[n.ID()]&itself != 0
	})
}

// matcher reads a filter: a part of a name or a class, or "is:" and the name of a [SNAPSHOT] counter.
func matcher(filter string, snapshot *extract.Snapshot) func(model.Node) bool {
	for _, c := range scenewidget.Counters(snapshot) {
		if strings.EqualFold(filter, c.Filter()) {
			return func(n model.Node) bool { return slices.Contains(c.Rules, snapshot.Verdict(n.ID()).Rule) }
		}
	}
	filter = strings.ToLower(strings.TrimSpace(filter))
	classes := map[string]bool{}
	return func(n model.Node) bool {
		class := scenewidget.ClassName(n)
		if _, seen := classes[class]; !seen {
			classes[class] = strings.Contains(strings.ToLower(class), filter)
		}
		return classes[class] || strings.Contains(strings.ToLower(n.Name()), filter)
	}
}

func (l *rowList) setFilter(filter string) { l.filter, l.scene = filter, nil }

func (l *rowList) setOpen(n model.Node, open bool) {
	ref, toggled := n.Ref(), open != (n.ID() == 0)
	if l.toggled[ref] == toggled {
		return
	}
	l.scene, l.toggled[ref] = nil, true
	if !toggled {
		delete(l.toggled, ref)
	}
}

// indexOf gives a node's row, or -1.
func indexOf(rows []row, id model.NodeID) int {
	return slices.IndexFunc(rows, func(r row) bool { return r.id == id })
}
