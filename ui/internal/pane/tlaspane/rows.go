package tlaspane

import (
	"path"
	"slices"
	"strconv"

	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/extract/tlas"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// followSelection opens and lights the way to a new selection, and gives its entity, or -1.
func (p *Pane) followSelection() int32 {
	if p.followed == p.Subject() || p.Result().Provisional {
		return -1
	}
	p.followed, p.view.Lit = p.Subject(), nil
	id, isField := p.SelectedInSnapshot()
	if id < 0 {
		return -1
	}
	p.show(!isField)
	tree := p.shownTree()
	way := pathToLeaf(tree.Tree, tree.Root, int32(id), tree.bounds[id])
	for up, index := range way {
		p.flipped[int32(index)] = !startsOpen(tree.Tree, len(way)-1-up)
	}
	p.view.Lit = way[:min(1, len(way))]
	return int32(id)
}

// pathToLeaf lists the nodes from an entity's leaf up to a node.
func pathToLeaf(tree *tlas.Tree, index, entity int32, box geom.Box) []int {
	node := tree.Nodes[index]
	switch {
	case !node.Bounds.Contains(box.Min) || !node.Bounds.Contains(box.Max):
	case node.Leaf():
		if slices.Contains(tree.Entities(node), entity) {
			return []int{int(index)}
		}
	default:
		for _, child := range []int32{node.Left, node.Right} {
			if way := pathToLeaf(tree, child, entity, box); way != nil {
				return append(way, int(index))
			}
		}
	}
	return nil
}

// tlasRow is a node of the tree or, if entity is not -1, an entity of that leaf.
type tlasRow struct {
	node, entity int32
	depth        int
}

func startsOpen(tree *tlas.Tree, depth int) bool { return depth < 2 || len(tree.LeafIDs) <= 32 }

func (p *Pane) open(tree *tlas.Tree, index int32, depth int) bool {
	return startsOpen(tree, depth) != p.flipped[index]
}

func (p *Pane) appendRows(rows []tlasRow, tree *tlas.Tree, index int32, depth int) []tlasRow {
	rows = append(rows, tlasRow{index, -1, depth})
	switch node := tree.Nodes[index]; {
	case !p.open(tree, index, depth):
	case node.Leaf():
		for _, id := range tree.Entities(node) {
			rows = append(rows, tlasRow{index, id, depth + 1})
		}
	default:
		rows = p.appendRows(p.appendRows(rows, tree, node.Left, depth+1), tree, node.Right, depth+1)
	}
	return rows
}

func (p *Pane) drawRow(f widget.Frame, i int, r widget.Rect, tree shownTree, row tlasRow) {
	id, faint := int(row.entity), widget.Style{Colour: f.Faint, Size: theme.SmallSize, Align: text.End}
	lit := id < 0 && slices.Contains(p.view.Lit, int(row.node))
	mouse := f.Row(listID, i, r, id >= 0 && tree.subject(id) == p.Subject())
	if lit {
		f.Fill(r, f.Hover)
		f.Fill(widget.At(r.X0, r.Y0, 2, r.H()), f.Accent)
	}
	r = r.Inset(theme.Gap, 0)
	r.Right(theme.Pad)
	r.Left(float32(row.depth) * min(12, r.W()/2/float32(tree.Depth())))
	arrow := r.Left(theme.IconSize + 2)
	if id >= 0 {
		if mouse.Clicked {
			p.SelectSubject(tree.subject(id))
			if mouse.DoubleClicked {
				p.Run("frame.selection")
			}
		}
		f.Label(r.Right(44), "#"+strconv.Itoa(id), faint)
		f.Tip(mouse, r, tree.path(id))
		f.Label(r, path.Base(tree.path(id)), widget.Style{})
		return
	}
	node, icon, name := tree.Nodes[row.node], widget.Icon(icons.NavigationChevronRight), p.Trf("Node %d", row.node)
	if p.open(tree.Tree, row.node, row.depth) {
		icon = icons.NavigationExpandMore
	}
	if node.Leaf() {
		name = p.Trf("Leaf %d", row.node)
	}
	f.Icon(arrow, icon, f.Faint)
	if f.HitArea("tlas.open."+strconv.Itoa(i), arrow).Clicked {
		p.flipped[row.node] = !p.flipped[row.node]
	}
	if mouse.Clicked {
		p.view.Lit = []int{int(row.node)}
		if mouse.DoubleClicked {
			p.Do(session.FrameBox{Box: node.Bounds})
		}
	}
	f.Fill(r.Left(14).Centred(8, 8), p.ViewTheme().TLASDepth(tree.layer, row.depth, tree.Depth()-1))
	r.Left(2)
	f.Run(&r, name, widget.Style{Colour: f.Muted})
	size := node.Bounds.Size()
	f.Label(r, format.Number(gizmo.Snap(size[0], 0.1))+" × "+format.Number(gizmo.Snap(size[1], 0.1))+" × "+
		format.Number(gizmo.Snap(size[2], 0.1)),
		faint)
}
