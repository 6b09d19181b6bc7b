package ui

import (
	"context"
	"slices"
	"strconv"

	"gioui.org/f32"
	"gioui.org/text"

	"github.com/scenescope/scenescope/app/probe"
	"github.com/scenescope/scenescope/extract/tlas"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

const tlasID = "tlas"

type tlasState struct {
	chosen   bool // the pane has been shown, and geometry has been decided
	geometry bool
	view     viewport.TLASView
	upper    bool           // the knob of the depth range that is being dragged
	flipped  map[int32]bool // nodes that are not open or shut as they start
	followed viewport.Subject

	quality  derived[*tlas.Tree, tlas.Quality]
	verified derived[*tlas.Tree, probe.Verification]
	verify   *tlas.Tree // the one that the user asked about
}

// shownTree is either TLAS, with what the pane needs to know of its entities.
type shownTree struct {
	*tlas.Tree
	layer   viewport.Layers
	bounds  []geom.Box
	path    func(id int) string
	subject func(id int) viewport.Subject
}

func (w *Window) shownTree() shownTree {
	s := w.result().Snapshot
	if w.analysis.tlas.geometry {
		return shownTree{s.GeometryTLAS, viewport.GeometryTLAS, s.Geometry.Bounds, s.GeometryPath, w.geometrySubject}
	}
	return shownTree{s.FieldTLAS, viewport.FieldTLAS, s.Fields.Bounds, s.FieldPath, w.fieldSubject}
}

func (w *Window) addTLAS(view *viewport.View) {
	tree, chosen := w.shownTree(), w.analysis.tlas.view
	chosen.Lit = slices.DeleteFunc(slices.Clone(chosen.Lit), func(index int) bool { return index >= len(tree.Nodes) })
	view.Layers |= tree.layer
	if w.analysis.tlas.geometry {
		view.GeometryTLAS = chosen
	} else {
		view.FieldTLAS = chosen
	}
}

func (t *tlasState) show(geometry bool) {
	if !t.chosen || geometry != t.geometry {
		t.chosen, t.geometry, t.view, t.flipped = true, geometry, viewport.TLASView{}, map[int32]bool{}
	}
}

func (w *Window) tlasCommands() []command {
	verify := func(id, title string, geometry bool) command {
		return command{id: "verify." + id, title: "TLAS: " + w.tr("Verify") + ", " + title, when: w.hasResult,
			run: func() {
				w.showPane(tlasID)
				w.analysis.tlas.show(geometry)
				w.analysis.tlas.verify = w.shownTree().Tree
			}}
	}
	return []command{verify("fields", w.tr("Fields"), false), verify("geometry", w.tr("Geometry"), true)}
}

func (w *Window) drawTLAS(f frame, area rect) {
	t, s := &w.analysis.tlas, w.result().Snapshot
	if !t.chosen {
		t.show(s.Fields.Len() <= tlas.LeafSize && s.Geometry.Len() > s.Fields.Len())
	}
	reveal := w.followSelectionInTLAS()
	head := area.Inset(theme.Pad, theme.Pad-2)
	current := 0
	if t.geometry {
		current = 1
	}
	t.show(drawSegments(f, "tlas.tree", head.Top(theme.Row), current, widget.Button{Label: w.tr("Fields")},
		widget.Button{Label: w.tr("Geometry")}) == 1)
	head.Top(theme.Pad)
	tree := w.shownTree()
	if tree.Root < 0 {
		drawEmpty(f, head, w.tr("This tree is empty."))
		return
	}
	w.drawTLASFigures(f, &head, tree)
	w.drawDepthRange(f, head.Top(theme.Row+theme.Gap), tree.Depth())
	w.drawVerify(f, &head, tree)
	area.Y0 = head.Y0 + theme.Gap
	f.Fill(area.Top(1), f.Border)
	rows := t.appendRows(nil, tree.Tree, tree.Root, 0)
	if i := slices.IndexFunc(rows, func(row tlasRow) bool { return reveal >= 0 && row.entity == reveal }); i >= 0 {
		w.kit.Reveal(tlasID, i)
	}
	f.List(tlasID, area, len(rows), theme.Row, func(f frame, i int, r rect) { w.drawTLASRow(f, i, r, tree, rows[i]) })
}

func (w *Window) drawTLASFigures(f frame, head *rect, tree shownTree) {
	q := w.analysis.tlas.quality.get(w, tree.Tree, func(context.Context) tlas.Quality { return tree.Quality() })
	drawFigures(f, head.Top(figureHeight), figure{w.tr("entities"), thousands(len(tree.bounds)), ""}, figure{
		w.tr("nodes"), thousands(len(tree.Nodes)), "",
	},
		figure{w.tr("levels"), thousands(tree.Depth()), ""})
	drawFigures(f, head.Top(figureHeight),
		figure{w.tr("leaf fill"), percent(q.LeafFill), w.tr("How many of the four places in a leaf hold an entity.")},
		figure{
			w.tr("overlap"), percent(q.SiblingOverlap),
			w.tr("How much of a node's surface area its two children share, on average. Less is better."),
		},
		figure{
			w.tr("SAH cost"), strconv.FormatFloat(q.SAHCost, 'f', 1, 64),
			w.tr("The tests that a random ray is expected to need. Brute force needs one for each entity."),
		})
}

// drawDepthRange is a slider with two knobs, for the levels that the viewport shows.
func (w *Window) drawDepthRange(f frame, r rect, levels int) {
	const knob = 6
	t, deepest := &w.analysis.tlas, levels-1
	first, last := min(t.view.FirstDepth, deepest), deepest
	if t.view.EndDepth > 0 {
		last = min(t.view.EndDepth-1, deepest)
	}
	f.Run(&r, w.tr("Depth"), style{Colour: f.Muted})
	numbers := r.Right(44)
	r.Left(theme.Pad)
	touch, track := f.Sense("tlas.depth", r), r.Centred(r.W()-2*knob, 4)
	pitch := track.W() / float32(max(1, deepest))
	if at := (touch.At.X - track.X0) / pitch; touch.Held || touch.Clicked {
		if touch.Pressed {
			t.upper = 2*at > float32(first+last) && first < deepest || last == 0
		}
		if depth := max(0, min(int(at+0.5), deepest)); t.upper {
			first, last = min(first, depth), depth
		} else {
			first, last = depth, max(last, depth)
		}
		t.view.FirstDepth, t.view.EndDepth = first, (last+1)%levels // 0 keeps the range open as the tree grows
	}
	f.Fill(track, f.Border)
	track.X0, track.X1 = track.X0+pitch*float32(first), track.X0+pitch*float32(last)
	f.Fill(track, f.Accent)
	f.Disc(f32.Pt(track.X0, r.Centre().Y), knob, f.Accent)
	f.Disc(f32.Pt(track.X1, r.Centre().Y), knob, f.Accent)
	f.Label(numbers, strconv.Itoa(first)+"–"+strconv.Itoa(last), style{Align: text.End})
}

func (w *Window) drawVerify(f frame, head *rect, tree shownTree) {
	t, line := &w.analysis.tlas, head.Top(theme.Bar+theme.Gap)
	_, clicked := f.NextButton("tlas.verify", &line, widget.Button{
		Label: w.tr("Verify"), Tip: w.tr("Hold sampled queries against brute force"),
	})
	if clicked {
		t.verify = tree.Tree
	}
	if t.verify != tree.Tree {
		return
	}
	v := t.verified.get(w, tree.Tree, func(ctx context.Context) probe.Verification {
		// About a second.
		const boxTests = 2e8
		// It is cut short only when nobody is looking.
		v, _ := probe.Verify(ctx, tree.Tree, tree.bounds, max(100, min(boxTests/len(tree.bounds), 10_000)))
		return v
	})
	line = line.Inset(theme.Gap, 2)
	if !t.verified.current(tree.Tree) {
		f.Label(line, w.tr("Verifying…"), style{Colour: f.Muted})
		return
	}
	verdict, ink := w.trf("All %s queries agree", thousands(v.Queries)), f.Good
	if v.Wrong > 0 {
		verdict, ink = w.trf("%s of %s queries are wrong", thousands(v.Wrong), thousands(v.Queries)), f.Error
	}
	f.Label(line.Top(line.H()/2), verdict, style{Colour: ink, Size: theme.TextSize - 1})
	f.Label(line, w.trf("%.1f candidates for each hit", float64(v.Candidates)/float64(max(1, v.Hits))),
		style{Colour: f.Muted, Size: theme.SmallSize})
}
