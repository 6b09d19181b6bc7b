package tree

import (
	"slices"
	"time"

	"gioui.org/f32"
	"gioui.org/op"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// This file moves nodes, and instances scenes, by dragging them to a place in the tree.

// dropTarget is where a drop would put things, and how that is shown.
type dropTarget struct {
	place edit.Place
	// mark is the parent's row, or a line between two rows.
	mark widget.Rect
}

// shownRow is a row of this frame.
type shownRow struct {
	row  row
	area widget.Rect
}

// drag is a row or a scene file that is being carried over the tree.
type drag struct {
	row    string // the id of the row that was taken, or "" for a file
	nodes  []model.NodeRef
	at     f32.Point
	active bool
	target *dropTarget // as of the last frame
}

// followDrag lets a row be dragged, with the rest of the selection if it is a part of that.
func (p *Pane) followDrag(id string, n model.Node, mouse widget.PointerState) {
	if mouse.Dragging && !p.drag.active && !n.Added() {
		p.drag = drag{row: id, nodes: []model.NodeRef{n.Ref()}, active: true}
		if p.IsSelected(n.ID()) {
			p.drag.nodes = session.Refs(p.TopNodes())
		}
	}
	if p.drag.row == id {
		p.drag.at = mouse.At
		p.dropping = mouse.Dropped
		p.drag.active = mouse.Dragging || mouse.Dropped
	}
}

// carry follows a scene file from the Project pane.
func (p *Pane) carry(action session.CarryScene) {
	if target := p.drag.target; action.Phase == widget.Done && target != nil && p.listArea.Contains(action.At) {
		p.Edit(p.Tr("Instance"), func(tx *edit.Tx) error {
			_, err := tx.Add(target.place, edit.NodeSpec{Scene: action.Res})
			return err
		})
	}
	p.drag = drag{at: action.At, active: action.Phase == widget.Changing, target: p.drag.target}
}

// aim makes a row the target if the pointer is on it. Its middle stands for the node, and its edges for the places
// before and after.
func (p *Pane) aim(item row, r widget.Rect) {
	if !p.drag.active || !r.Contains(p.drag.at) || !p.listArea.Contains(p.drag.at) {
		return
	}
	n := p.Scene().Node(item.id)
	parent, hasParent := n.Parent()
	line := func(y float32, depth int16) widget.Rect {
		return widget.Rect{X0: r.X0 + theme.Row + float32(depth)*indent, Y0: y - 1, X1: r.X1, Y1: y + 1}
	}
	target := dropTarget{edit.Place{Parent: n.Ref()}, r}
	switch share := (p.drag.at.Y - r.Y0) / r.H(); {
	case n.Added():
		return
	case share < 0.25 && hasParent:
		target = dropTarget{edit.Place{Parent: parent.Ref(), Before: n.Ref()}, line(r.Y0, item.depth)}
	case share > 0.75 && item.open:
		target = dropTarget{edit.Place{Parent: n.Ref(), Before: childAfter(n, model.NoNode)}, line(r.Y1, item.depth+1)}
	case share > 0.75 && hasParent:
		target = dropTarget{
			edit.Place{Parent: parent.Ref(), Before: childAfter(parent, n.ID())}, line(r.Y1, item.depth),
		}
	}
	for above, ok := n, true; ok; above, ok = above.Parent() {
		if slices.Contains(p.drag.nodes, above.Ref()) { // nothing goes into itself
			return
		}
	}
	p.drag.target = &target
}

// childAfter is the saved child that follows another, or the first for [model.NoNode]. It is zero if there is none.
func childAfter(parent model.Node, previous model.NodeID) model.NodeRef {
	passed := previous == model.NoNode
	for child := range parent.Children() {
		if passed && !child.Added() {
			return child.Ref()
		}
		passed = passed || child.ID() == previous
	}
	return model.NodeRef{}
}

// finishDrag runs after the rows. It marks the target, scrolls near the edges, and makes the move on a drop.
func (p *Pane) finishDrag(f widget.Frame, rows int) {
	if _, drawn := p.shownRows[p.drag.row]; p.drag.row != "" && !drawn { // it has been scrolled away
		p.followDrag(p.drag.row, p.Scene().Root(), f.HitArea(p.drag.row, widget.Rect{}))
	}
	if !p.drag.active {
		p.drag = drag{}
		return
	}
	area, at := p.listArea, p.drag.at
	for _, shown := range p.shownRows {
		p.aim(shown.row, shown.area)
	}
	if area.Contains(at) && at.Y > area.Y0+float32(rows)*theme.Row { // the space below the last row
		p.drag.target = &dropTarget{
			edit.Place{Parent: p.Scene().Root().Ref()}, widget.At(area.X0, area.Y0, area.W(), theme.Row),
		}
	}
	if target := p.drag.target; target != nil && p.dropping {
		nodes := p.drag.nodes
		p.Edit(p.Tr("Reparent"), func(tx *edit.Tx) error {
			tx.Select(nodes...)
			return tx.Move(target.place, nodes...)
		})
	} else if target != nil && target.mark.H() > 2 {
		f.Fill(target.mark, theme.Faded(f.Accent, 70))
	} else if target != nil {
		f.Fill(target.mark, f.Accent)
	}
	if p.dropping {
		p.drag, p.dropping = drag{}, false
	}
	past := min(0, at.Y-area.Y0-theme.Pad) + max(0, at.Y-area.Y1+theme.Pad)
	if past != 0 && area.Inset(0, -theme.Row).Contains(at) && float32(rows)*theme.Row > area.H() {
		f.ScrollBy(listID, past/2)
		f.Execute(op.InvalidateCmd{At: f.Now.Add(time.Second / 60)})
	}
}
