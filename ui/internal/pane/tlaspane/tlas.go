// Package tlaspane is the pane that shows either TLAS of the snapshot, with its quality.
package tlaspane

import (
	"context"
	"slices"
	"strconv"

	"gioui.org/f32"
	"gioui.org/text"

	"github.com/scenescope/scenescope/app/probe"
	"github.com/scenescope/scenescope/extract/tlas"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// Pane is the TLAS pane.
type Pane struct {
	*session.Session
	chosen   bool // the pane has been shown, and geometry has been decided
	geometry bool
	view     viewport.TLASView
	upper    bool           // the knob of the depth range that is being dragged
	flipped  map[int32]bool // nodes that are not open or shut as they start
	followed viewport.Subject

	quality  session.AsyncValue[*tlas.Tree, tlas.Quality]
	verified session.AsyncValue[*tlas.Tree, probe.Verification]
	verify   *tlas.Tree // the one that the user asked about
}

// New makes the pane for a session.
func New(s *session.Session) *Pane { return &Pane{Session: s} }

// ID implements [session.Pane].
func (p *Pane) ID() session.PaneID { return session.TLASPane }

// Title implements [session.Pane].
func (p *Pane) Title() string { return "TLAS" }

const listID = "tlas"

// shownTree is either TLAS, with what the pane needs to know of its entities.
type shownTree struct {
	*tlas.Tree
	layer   viewport.Layers
	bounds  []geom.Box
	path    func(id int) string
	subject func(id int) viewport.Subject
}

func (p *Pane) shownTree() shownTree {
	s := p.ExactResult().Snapshot // a provisional result has only refitted trees
	if p.geometry {
		return shownTree{s.GeometryTLAS, viewport.GeometryTLAS, s.Geometry.Bounds, s.GeometryPath, p.GeometrySubject}
	}
	return shownTree{s.FieldTLAS, viewport.FieldTLAS, s.Fields.Bounds, s.FieldPath, p.FieldSubject}
}

// AddToView implements [session.Overlay].
func (p *Pane) AddToView(view *viewport.View) {
	if p.Result().Provisional { // the viewport would draw its whole tree again for each step of a drag
		return
	}
	tree, chosen := p.shownTree(), p.view
	chosen.Lit = slices.DeleteFunc(slices.Clone(chosen.Lit), func(index int) bool { return index >= len(tree.Nodes) })
	view.Layers |= tree.layer
	if p.geometry {
		view.GeometryTLAS = chosen
	} else {
		view.FieldTLAS = chosen
	}
}

func (p *Pane) show(geometry bool) {
	if !p.chosen || geometry != p.geometry {
		p.chosen, p.geometry, p.view, p.flipped = true, geometry, viewport.TLASView{}, map[int32]bool{}
	}
}

// Commands implements [session.CommandSource].
func (p *Pane) Commands() []session.Command {
	verify := func(id, title string, geometry bool) session.Command {
		return session.Command{ID: "verify." + id, Title: "TLAS: " + p.Tr("Verify") + ", " + title,
			Enabled: p.HasResult,
			Run: func() {
				p.Do(session.ShowPane{ID: session.TLASPane})
				p.show(geometry)
				p.verify = p.shownTree().Tree
			}}
	}
	return []session.Command{verify("fields", p.Tr("Fields"), false), verify("geometry", p.Tr("Geometry"), true)}
}

// Layout implements [session.Pane].
func (p *Pane) Layout(f widget.Frame, area widget.Rect) {
	s := p.Result().Snapshot
	if !p.chosen {
		p.show(s.Fields.Len() <= tlas.LeafSize && s.Geometry.Len() > s.Fields.Len())
	}
	reveal := p.followSelection()
	head := area.Inset(theme.Pad, theme.Pad-2)
	current := 0
	if p.geometry {
		current = 1
	}
	p.show(widget.Segments(f, "tlas.tree", head.Top(theme.Row), current, widget.Button{Label: p.Tr("Fields")},
		widget.Button{Label: p.Tr("Geometry")}) == 1)
	head.Top(theme.Pad)
	tree := p.shownTree()
	if tree.Root < 0 {
		widget.EmptyNote(f, head, p.Tr("This tree is empty."))
		return
	}
	p.drawQuality(f, &head, tree)
	p.drawDepthRange(f, head.Top(theme.Row+theme.Gap), tree.Depth())
	p.drawVerify(f, &head, tree)
	area.Y0 = head.Y0 + theme.Gap
	f.Fill(area.Top(1), f.Border)
	rows := p.appendRows(nil, tree.Tree, tree.Root, 0)
	if i := slices.IndexFunc(rows, func(row tlasRow) bool { return reveal >= 0 && row.entity == reveal }); i >= 0 {
		f.Reveal(listID, i)
	}
	f.List(listID, area, len(rows), theme.Row, func(f widget.Frame, i int, r widget.Rect) {
		p.drawRow(f, i, r, tree, rows[i])
	})
}

func (p *Pane) drawQuality(f widget.Frame, head *widget.Rect, tree shownTree) {
	q := p.quality.Get(p.Session, tree.Tree, func(context.Context) tlas.Quality { return tree.Quality() })
	widget.Figures(f, head.Top(widget.FigureHeight), widget.Figure{
		Name: p.Tr("entities"), Value: format.Count(len(tree.bounds)),
	}, widget.Figure{Name: p.Tr("nodes"), Value: format.Count(len(tree.Nodes))},
		widget.Figure{Name: p.Tr("levels"), Value: format.Count(tree.Depth())})
	widget.Figures(f, head.Top(widget.FigureHeight),
		widget.Figure{
			Name: p.Tr("leaf fill"), Value: format.Percent(q.LeafFill),
			Tip: p.Tr("How many of the four places in a leaf hold an entity."),
		},
		widget.Figure{
			Name: p.Tr("overlap"), Value: format.Percent(q.SiblingOverlap),
			Tip: p.Tr("How much of a node's surface area its two children share, on average. Less is better."),
		},
		widget.Figure{
			Name: p.Tr("SAH cost"), Value: strconv.FormatFloat(q.SAHCost, 'f', 1, 64),
			Tip: p.Tr("The tests that a random ray is expected to need. Brute force needs one for each entity."),
		})
}

// drawDepthRange is a slider with two knobs, for the levels that the viewport shows.
func (p *Pane) drawDepthRange(f widget.Frame, r widget.Rect, levels int) {
	const knob = 6
	deepest := levels - 1
	first, last := min(p.view.FirstDepth, deepest), deepest
	if p.view.EndDepth > 0 {
		last = min(p.view.EndDepth-1, deepest)
	}
	f.Run(&r, p.Tr("Depth"), widget.Style{Colour: f.Muted})
	numbers := r.Right(44)
	r.Left(theme.Pad)
	mouse, track := f.HitArea("tlas.depth", r), r.Centred(r.W()-2*knob, 4)
	pitch := track.W() / float32(max(1, deepest))
	if at := (mouse.At.X - track.X0) / pitch; mouse.Held || mouse.Clicked {
		if mouse.Pressed {
			p.upper = 2*at > float32(first+last) && first < deepest || last == 0
		}
		if depth := max(0, min(int(at+0.5), deepest)); p.upper {
			first, last = min(first, depth), depth
		} else {
			first, last = depth, max(last, depth)
		}
		p.view.FirstDepth, p.view.EndDepth = first, (last+1)%levels // 0 keeps the range open as the tree grows
	}
	f.Fill(track, f.Border)
	track.X0, track.X1 = track.X0+pitch*float32(first), track.X0+pitch*float32(last)
	f.Fill(track, f.Accent)
	f.Disc(f32.Pt(track.X0, r.Centre().Y), knob, f.Accent)
	f.Disc(f32.Pt(track.X1, r.Centre().Y), knob, f.Accent)
	f.Label(numbers, strconv.Itoa(first)+"–"+strconv.Itoa(last), widget.Style{Align: text.End})
}

func (p *Pane) drawVerify(f widget.Frame, head *widget.Rect, tree shownTree) {
	line := head.Top(theme.Bar + theme.Gap)
	_, clicked := f.NextButton("tlas.verify", &line, widget.Button{
		Label: p.Tr("Verify"), Tip: p.Tr("Compare sample queries with a brute-force search"),
	})
	if clicked {
		p.verify = tree.Tree
	}
	if p.verify != tree.Tree {
		return
	}
	v := p.verified.Get(p.Session, tree.Tree, func(ctx context.Context) probe.Verification {
		// About a second.
		const boxTests = 2e8
		// It is cut short only when nobody is looking.
		v, _ := probe.Verify(ctx, tree.Tree, tree.bounds, max(100, min(boxTests/len(tree.bounds), 10_000)))
		return v
	})
	line = line.Inset(theme.Gap, 2)
	if !p.verified.Current(tree.Tree) {
		f.Label(line, p.Tr("Verifying…"), widget.Style{Colour: f.Muted})
		return
	}
	verdict, colour := p.Trf("All %s queries agree", format.Count(v.Queries)), f.Good
	if v.Wrong > 0 {
		verdict, colour = p.Trf("%s of %s queries are wrong", format.Count(v.Wrong), format.Count(v.Queries)), f.Error
	}
	f.Label(line.Top(line.H()/2), verdict, widget.Style{Colour: colour, Size: theme.TextSize - 1})
	f.Label(line, p.Trf("%.1f candidates for each hit", float64(v.Candidates)/float64(max(1, v.Hits))),
		widget.Style{Colour: f.Muted, Size: theme.SmallSize})
}
