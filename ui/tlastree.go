package ui

import (
	"path"
	"slices"
	"strconv"

	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/extract/tlas"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// followSelectionInTLAS opens and lights the way to a new selection, and gives its entity, or -1.
func (w *Window) followSelectionInTLAS() int32 {
	t := &w.analysis.tlas
	if t.followed == w.selected {
		return -1
	}
	t.followed, t.view.Lit = w.selected, nil
	id, isField := w.selectedInSnapshot()
	if id < 0 {
		return -1
	}
	t.show(!isField)
	tree := w.shownTree()
	way := wayTo(tree.Tree, tree.Root, int32(id), tree.bounds[id])
	for up, index := range way {
		t.flipped[int32(index)] = !startsOpen(tree.Tree, len(way)-1-up)
	}
	t.view.Lit = way[:min(1, len(way))]
	return int32(id)
}

// selectedInSnapshot is the entity that the selection is, or that stands for it. It is -1 if there is none.
func (w *Window) selectedInSnapshot() (id int, isField bool) {
	switch w.selected.Kind {
	case viewport.Nothing:
		return -1, false
	case viewport.SceneNode:
		verdict := w.result().Snapshot.Verdict(w.selected.Node())
		if verdict.Cause != model.NoNode && verdict.Rule != extract.VisualOnly {
			verdict = w.result().Snapshot.Verdict(verdict.Cause)
		}
		return verdict.Entity, verdict.Rule == extract.FieldTaken
	}
	return w.selected.Index, w.selected.Kind == viewport.FieldEntity
}

// wayTo lists the nodes from an entity's leaf up to a node.
func wayTo(tree *tlas.Tree, index, entity int32, box geom.Box) []int {
	node := tree.Nodes[index]
	switch {
	case !node.Bounds.Contains(box.Min) || !node.Bounds.Contains(box.Max):
	case node.Leaf():
		if slices.Contains(tree.Entities(node), entity) {
			return []int{int(index)}
		}
	default:
		for _, child := range []int32{node.Left, node.Right} {
			if way := wayTo(tree, child, entity, box); way != nil {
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

func (t *tlasState) open(tree *tlas.Tree, index int32, depth int) bool {
	return startsOpen(tree, depth) != t.flipped[index]
}

func (t *tlasState) appendRows(rows []tlasRow, tree *tlas.Tree, index int32, depth int) []tlasRow {
	rows = append(rows, tlasRow{index, -1, depth})
	switch node := tree.Nodes[index]; {
	case !t.open(tree, index, depth):
	case node.Leaf():
		for _, id := range tree.Entities(node) {
			rows = append(rows, tlasRow{index, id, depth + 1})
		}
	default:
		rows = t.appendRows(t.appendRows(rows, tree, node.Left, depth+1), tree, node.Right, depth+1)
	}
	return rows
}

func (w *Window) drawTLASRow(f frame, i int, r rect, tree shownTree, row tlasRow) {
	t, id, faint := &w.analysis.tlas, int(row.entity), style{Colour: f.Faint, Size: theme.SmallSize, Align: text.End}
	lit := id < 0 && slices.Contains(t.view.Lit, int(row.node))
	touch := f.Row(tlasID, i, r, id >= 0 && tree.subject(id) == w.selected)
	if lit {
		f.Fill(r, f.Hover)
		f.Fill(widget.At(r.X0, r.Y0, 2, r.H()), f.Accent)
	}
	r = r.Inset(theme.Gap, 0)
	r.Right(theme.Pad)
	r.Left(float32(row.depth) * min(12, r.W()/2/float32(tree.Depth())))
	arrow := r.Left(theme.IconSize + 2)
	if id >= 0 {
		if touch.Clicked {
			w.selectSubject(tree.subject(id))
			if touch.DoubleClicked {
				w.run("frame.selection")
			}
		}
		f.Label(r.Right(44), "#"+strconv.Itoa(id), faint)
		f.Tip(touch, r, tree.path(id))
		f.Label(r, path.Base(tree.path(id)), style{})
		return
	}
	node, icon, name := tree.Nodes[row.node], widget.Icon(icons.NavigationChevronRight), w.trf("Node %d", row.node)
	if t.open(tree.Tree, row.node, row.depth) {
		icon = icons.NavigationExpandMore
	}
	if node.Leaf() {
		name = w.trf("Leaf %d", row.node)
	}
	f.Icon(arrow, icon, f.Faint)
	if f.Sense("tlas.open."+strconv.Itoa(i), arrow).Clicked {
		t.flipped[row.node] = !t.flipped[row.node]
	}
	if touch.Clicked {
		t.view.Lit = []int{int(row.node)}
		if touch.DoubleClicked && w.view.camera.Valid() {
			w.view.camera = w.view.camera.Frame(node.Bounds, w.view.size)
		}
	}
	f.Fill(r.Left(14).Centred(8, 8), w.viewTheme().TLASDepth(tree.layer, row.depth, tree.Depth()-1))
	r.Left(2)
	f.Run(&r, name, style{Colour: f.Muted})
	size := node.Bounds.Size()
	f.Label(r, brief(snapped(size[0], 0.1))+" × "+brief(snapped(size[1], 0.1))+" × "+brief(snapped(size[2], 0.1)),
		faint)
}
