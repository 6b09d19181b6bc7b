// Package diffpane is the pane that compares the scene with another version: node by node, or by their snapshots.
package diffpane

import (
	"cmp"
	"context"
	"math"

	"github.com/scenescope/scenescope/app/diff"
	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

const (
	listID = "diff"
	// mostBoxes are drawn in the viewport. More would only be a fog.
	mostBoxes = 1000
)

// Pane is the Diff pane.
type Pane struct {
	*session.Session
	other       otherVersion
	bySnapshots bool
	tolerance   float32
	chosen      string // the key of the node's row that was clicked

	loaded   session.AsyncValue[otherVersion, loadedVersion]
	compared session.AsyncValue[diffInput, comparison]
}

// New makes the pane for a session.
func New(s *session.Session) *Pane { return &Pane{Session: s, tolerance: diff.DefaultTolerance} }

// ID implements [session.Pane].
func (p *Pane) ID() session.PaneID { return session.DiffPane }

// Title implements [session.Pane].
func (p *Pane) Title() string { return p.Tr("Diff") }

type diffInput struct {
	before, after *document.Result
	bySnapshots   bool
	tolerance     float32
}

// comparison has either nodes or a report of the snapshots, with the number of changes of each kind.
type comparison struct {
	bySnapshots bool
	nodes       []nodeRow
	report      diff.Report
	counts      map[diff.Kind]int
}

func (in diffInput) compare(context.Context) comparison {
	c := comparison{bySnapshots: in.bySnapshots, counts: map[diff.Kind]int{}}
	if in.bySnapshots {
		c.report = diff.Compare(in.before.Snapshot, in.after.Snapshot, in.tolerance)
	} else {
		c.nodes = nodeRows(in.before, in.after, in.tolerance)
	}
	for _, change := range c.report.Changes {
		c.counts[chiefKind(change.Kind)]++
	}
	for _, row := range c.nodes {
		c.counts[row.kind]++
	}
	return c
}

// comparison gives the newest one. Its counts are nil until there is one.
func (p *Pane) comparison() (comparison, error) {
	before, err := p.otherResult()
	if before == nil {
		return comparison{}, err
	}
	input := diffInput{before, p.ExactResult(), p.bySnapshots || before.Scene == nil || !p.HasScene(), p.tolerance}
	return p.compared.Get(p.Session, input, input.compare), nil
}

// Commands implements [session.CommandSource].
func (p *Pane) Commands() []session.Command {
	onDisk := func() bool { return p.HasScene() && p.State().Origin.File != "" }
	by := func(id, title string, bySnapshots bool) session.Command {
		return session.Command{
			ID: id, Title: title, Enabled: p.HasScene, Checked: func() bool { return p.bySnapshots == bySnapshots },
			Run: func() {
				p.bySnapshots = bySnapshots
				p.Do(session.ShowPane{ID: p.ID()})
			},
		}
	}
	return []session.Command{
		{
			ID: "diff.with.saved", Title: p.Tr("Compare with the saved file"), Enabled: p.HasScene,
			Run: func() { p.compareWith(otherVersion{}) },
		},
		{ID: "diff.with.commit", Title: p.Tr("Compare with a commit…"), Enabled: onDisk, Run: p.chooseCommit},
		{ID: "diff.with.file", Title: p.Tr("Compare with a scene or dump…"), Enabled: p.HasResult, Run: p.chooseFile},
		by("diff.by.nodes", p.Tr("Compare nodes"), false),
		by("diff.by.snapshots", p.Tr("Compare snapshots"), true),
	}
}

// Layout implements [session.Pane].
func (p *Pane) Layout(f widget.Frame, area widget.Rect) {
	c, err := p.comparison()
	p.drawBar(f, area.Top(theme.Bar+theme.Gap).Inset(theme.Pad+2, theme.Gap+2), c)
	switch {
	case err != nil:
		widget.EmptyNote(f, area, format.Sentence(err.Error()))
	case !p.HasScene() && p.other.file == "":
		widget.EmptyNote(f, area, p.Tr("Choose a scene or a dump to compare with."))
	case c.counts == nil:
		widget.EmptyNote(f, area, p.Tr("Comparing…"))
	case c.bySnapshots:
		p.drawSnapshotChanges(f, area, c.report)
	default:
		p.drawNodeChanges(f, area, c.nodes)
	}
}

func (p *Pane) drawBar(f widget.Frame, bar widget.Rect, c comparison) {
	menu := func(id, value, commands string) {
		r := bar.Left(min(bar.W()/3, f.Measure(value, widget.Style{})+theme.Bar+theme.Pad))
		f.Select(id, r, value, func() []widget.Item { return p.MenuItems(commands) })
		bar.Left(theme.Gap)
	}
	f.Run(&bar, p.Tr("Changes from"), widget.Style{Colour: f.Muted})
	bar.Left(theme.Pad)
	menu("diff.with", cmp.Or(p.other.name, p.Tr("the saved file")), "diff.with.*")
	if c.bySnapshots {
		menu("diff.by", p.Tr("Snapshots"), "diff.by.*")
	} else {
		menu("diff.by", p.Tr("Nodes"), "diff.by.*")
	}
	widget.BoundNumber(f, "diff.tolerance", bar.Right(64), &p.tolerance,
		widget.Number{Min: 0, Max: math.Inf(1), Step: 0.001})
	label := p.Tr("Tolerance")
	f.Label(bar.Right(f.Measure(label, widget.Style{})+theme.Pad), label, widget.Style{Colour: f.Muted})
	for kind := diff.Added; kind <= diff.Changed; kind <<= 1 {
		if sign, colour, name := p.kindStyle(kind); c.counts[kind] > 0 {
			bar.Left(theme.Pad)
			f.Label(bar.Left(theme.IconSize), sign, widget.Style{Mono: true, Colour: colour, Size: theme.TextSize + 1})
			f.Run(&bar, format.Count(c.counts[kind])+" "+name, widget.Style{Colour: colour})
		}
	}
}

// AddToView implements [session.Overlay].
func (p *Pane) AddToView(view *viewport.View) {
	c, _ := p.comparison()
	for _, change := range c.report.Changes[:min(len(c.report.Changes), mostBoxes)] {
		p.addBoxes(&view.Overlay, change.Kind, change.Old, change.New, true)
	}
	p.addNodeBoxes(&view.Overlay, c.nodes)
}
