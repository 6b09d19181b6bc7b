package diffpane

import (
	"strings"

	"gioui.org/text"

	"github.com/scenescope/scenescope/app/diff"
	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// This file shows how two scenes differ node by node.

// nodeRow is a change, with the node's boxes in the two versions. Those are empty for a node that has no place.
type nodeRow struct {
	diff.NodeChange
	kind          diff.Kind
	before, after geom.Box
}

func (r *nodeRow) key() string { return r.Path + "\n" + r.Property + "\n" + string(r.Kind) }

func nodeRows(before, after *document.Result, tolerance float32) (rows []nodeRow) {
	boxes := map[model.Node]geom.Box{}
	boxOf := func(result *document.Result, n model.Node) geom.Box {
		if n == (model.Node{}) || !n.Is(model.Node3D) {
			return geom.EmptyBox()
		}
		if _, known := boxes[n]; !known {
			solved := result.Scene.Node(n.ID()) // it has the solids and the generators' copies
			boxes[n] = gizmo.Bounds(solved, geom.Identity())
			if boxes[n].Empty() || !boxes[n].Finite() {
				boxes[n] = geom.EmptyBox().Including(solved.World().Origin).Grown(0.2)
			}
		}
		return boxes[n]
	}
	for _, change := range diff.Nodes(before.Saved, after.Saved, tolerance) {
		row := nodeRow{change, diff.Changed, boxOf(before, change.Before), boxOf(after, change.After)}
		switch {
		case change.Kind == diff.NodeAdded:
			row.kind = diff.Added
		case change.Kind == diff.NodeRemoved:
			row.kind = diff.Removed
		case change.Kind == diff.NodeMoved || change.Kind == diff.NodeReordered || change.Property == "position":
			row.kind = diff.Moved
		}
		rows = append(rows, row)
	}
	return rows
}

func (p *Pane) drawNodeChanges(f widget.Frame, area widget.Rect, rows []nodeRow) {
	if len(rows) == 0 {
		widget.EmptyNote(f, area, p.Tr("No node differs."))
	}
	f.List(listID, area, len(rows), theme.Row, func(f widget.Frame, i int, r widget.Rect) {
		row := &rows[i]
		mouse, words := f.Row(listID, i, r, row.key() == p.chosen), row.Words()
		switch {
		case mouse.RightClicked:
			f.Copy(row.Path + "  " + words)
		case mouse.Clicked:
			p.choose(row, mouse.DoubleClicked)
		}
		sign, colour, _ := p.kindStyle(row.kind)
		f.Label(r.Left(theme.Bar), sign, widget.Style{
			Mono: true, Colour: colour, Size: theme.TextSize + 1, Align: text.Middle,
		})
		f.Label(r.Left(r.W()*0.32), row.Path, widget.Style{Path: true})
		r = r.Inset(theme.Pad, 0)
		if f.Measure(words, widget.Style{}) > r.W() {
			f.Tip(mouse, r, words)
		}
		f.Label(r, words, widget.Style{Colour: f.Muted})
	})
}

// choose selects a row's node, and may frame its old and its new place together.
func (p *Pane) choose(row *nodeRow, frame bool) {
	p.chosen = row.key()
	if row.Kind == diff.NodeRemoved {
		p.Do(session.Select{})
	} else {
		p.SelectPath(row.Path)
	}
	if frame {
		p.Do(session.FrameBox{Box: row.before.Union(row.after)})
	}
}

// addNodeBoxes outlines each changed node once, and fills the chosen one.
func (p *Pane) addNodeBoxes(o *viewport.Overlay, rows []nodeRow) {
	for i := range rows {
		row, chosen := &rows[i], p.chosen != "" && strings.HasPrefix(p.chosen, rows[i].Path+"\n")
		repeated := i > 0 && rows[i-1].Path == row.Path && rows[i-1].Kind != diff.NodeRemoved
		if repeated || row.before.Empty() && row.after.Empty() || len(o.Boxes) > mostBoxes && !chosen {
			continue
		}
		kind := diff.Changed
		switch {
		case row.before.Empty():
			kind = diff.Added
		case row.after.Empty():
			kind = diff.Removed
		case geom.Length(row.before.Centre().Sub(row.after.Centre())) > p.tolerance:
			kind = diff.Moved
		case geom.Length(row.before.Size().Sub(row.after.Size())) > p.tolerance:
			kind = diff.Resized
		}
		p.addBoxes(o, kind, row.before, row.after, chosen)
	}
}
