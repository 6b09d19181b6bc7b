package tree

import (
	"slices"

	"gioui.org/io/key"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// This file selects nodes with the pointer and the arrow keys.

func (p *Pane) followClick(f widget.Frame, n model.Node, mouse widget.PointerState) {
	switch {
	case mouse.RightClicked:
		if !p.IsSelected(n.ID()) {
			p.Do(session.SelectNodes(n))
		}
		f.OpenMenu(widget.Around(mouse.At, 0), p.contextMenu)
	case !mouse.Clicked:
	case mouse.Modifiers.Contain(key.ModShortcut):
		p.Do(session.Select{Selection: p.Selection().Toggled(n.Ref())})
	case mouse.Modifiers.Contain(key.ModShift):
		p.selectRange(indexOf(p.rows(), n.ID()))
	case mouse.DoubleClicked:
		p.Do(session.SelectNodes(n), session.RunCommand{ID: "frame.selection"})
	default:
		p.Do(session.SelectNodes(n))
	}
}

func (p *Pane) contextMenu() []widget.Item { return p.MenuItems(session.NodeMenu) }

// selectRange selects the rows from the first selected node's to another.
func (p *Pane) selectRange(to int) {
	rows, from := p.rows(), -1
	if selected := p.SelectedNodes(); len(selected) > 0 {
		from = indexOf(rows, selected[0].ID())
	}
	if from < 0 {
		from = to
	}
	var nodes []model.Node
	for _, item := range rows[min(from, to) : max(from, to)+1] {
		nodes = append(nodes, p.Scene().Node(item.id))
	}
	if to < from {
		slices.Reverse(nodes)
	}
	p.Do(session.SelectNodes(nodes...))
}

// Commands implements [session.CommandSource].
func (p *Pane) Commands() []session.Command {
	hasRows := func() bool { return p.HasScene() && len(p.rows()) > 0 }
	hasPrimary := func() bool { return len(p.SelectedNodes()) > 0 }
	neighbour := func(step int) int {
		return max(0, min(indexOf(p.rows(), p.Subject().Node())+step, len(p.rows())-1))
	}
	walk := func(step int) func() {
		return func() { p.Do(session.SelectNodes(p.Scene().Node(p.rows()[neighbour(step)].id))) }
	}
	extend := func(step int) func() { return func() { p.selectRange(neighbour(step)) } }
	return []session.Command{
		{ID: "edit.find", Title: p.Tr("Filter the tree"), Keys: "Ctrl+F", Enabled: p.HasScene, Run: func() {
			p.Do(session.ShowPane{ID: session.TreePane}, session.FocusField{ID: filterID})
		}},
		{ID: "tree.up", Title: p.Tr("Select the node above"), Keys: "Up", Enabled: hasRows, Run: walk(-1)},
		{ID: "tree.down", Title: p.Tr("Select the node below"), Keys: "Down", Enabled: hasRows, Run: walk(1)},
		{ID: "tree.addup", Title: p.Tr("Extend the selection up"), Keys: "Shift+Up", Enabled: hasRows, Run: extend(-1)},
		{
			ID: "tree.adddown", Title: p.Tr("Extend the selection down"), Keys: "Shift+Down", Enabled: hasRows,
			Run: extend(1),
		},
		{ID: "tree.unfold", Title: p.Tr("Unfold the node"), Keys: "Right", Enabled: hasPrimary, Run: p.unfold},
		{ID: "tree.fold", Title: p.Tr("Fold, or select the parent"), Keys: "Left", Enabled: hasPrimary, Run: p.fold},
	}
}

func (p *Pane) unfold() {
	n, _ := p.Primary()
	p.list.setOpen(n, true)
}

func (p *Pane) fold() {
	n, _ := p.Primary()
	if at := indexOf(p.rows(), n.ID()); at >= 0 && p.rows()[at].open {
		p.list.setOpen(n, false)
	} else if parent, ok := n.Parent(); ok {
		p.Do(session.SelectNodes(parent))
	}
}
