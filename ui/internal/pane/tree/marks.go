package tree

import (
	"cmp"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// mark is a small icon at the right of a row. A click on one that has a command selects the row and runs that.
type mark struct {
	id      string
	icon    widget.Icon
	tip     string
	command string
}

// marks say what is special about a node, from the right.
func (p *Pane) marks(n model.Node, hovered bool) (marks []mark) {
	add := func(on bool, m mark) {
		if on {
			marks = append(marks, m)
		}
	}
	canHide := n.Is(model.Node3D) && !n.Added()
	_, hasSection := n.Section()
	add(!n.Visible(), mark{"hidden", icons.ActionVisibilityOff, p.Tr("Show or hide"), "edit.hide"})
	add(n.Visible() && hovered && canHide, mark{"hidden", icons.ActionVisibility, p.Tr("Show or hide"), "edit.hide"})
	add(n.Visible() && (!hovered || !canHide), mark{}) // keeps the other marks from moving under the pointer
	add(slices.Contains(p.View.Hidden, n.Ref()),
		mark{"viewhidden", icons.ImageBlurOff, p.Tr("Hidden in the view only"), "see.hide"})
	add(session.IsLocked(n), mark{
		"locked", icons.ActionLock, p.Tr("This node is locked, so a click in the viewport ignores it"), "edit.lock",
	})
	add(n.Properties().Bool(session.GroupProperty),
		mark{
			"grouped", icons.ActionGroupWork, p.Tr("A click on a child in the viewport selects this node"),
			"edit.whole",
		})
	add(n.InstanceOf() != "", mark{"instance", icons.AVMovie, p.Trf("Open %s", n.InstanceOf()), "edit.openinstance"})
	add(n.Script() != nil, mark{"script", icons.ActionCode, cmp.Or(n.Script().Path(), p.Tr("Built-in script")), ""})
	add(hasSection && !n.Owned() && !n.Added(),
		mark{"override", icons.ImageEdit, p.Tr("This scene overrides values of the instanced one here"), ""})
	return marks
}

func (p *Pane) drawMarks(f widget.Frame, id string, r *widget.Rect, n model.Node, hovered bool) {
	for _, m := range p.marks(n, hovered) {
		cell := r.Right(theme.IconSize + 3)
		if m.icon == nil {
			continue
		}
		mouse, colour := f.HitArea(m.id+"."+id, cell), f.Faint
		f.Tip(mouse, cell, m.tip)
		if mouse.Hovered {
			colour, p.hoveredRow = f.Text, id
		}
		f.Icon(cell, m.icon, colour)
		if mouse.Clicked {
			p.Do(session.SelectNodes(n), session.RunCommand{ID: m.command})
		}
	}
}
