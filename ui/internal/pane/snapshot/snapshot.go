// Package snapshot is the pane with the counters and the log of the renderer's [SNAPSHOT] line.
package snapshot

import (
	"strings"
	"time"

	"gioui.org/op"
	"gioui.org/text"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Pane is the Snapshot pane.
type Pane struct {
	*session.Session
	logger extract.Logger
	lines  []string
	owed   bool   // the newest build came too soon to be logged
	grown  bool   // since the log was last drawn
	filter string // of the scene tree
}

// New makes the pane for a session.
func New(s *session.Session) *Pane { return &Pane{Session: s} }

// ID implements [session.Pane].
func (p *Pane) ID() session.PaneID { return session.SnapshotPane }

// Title implements [session.Pane].
func (p *Pane) Title() string { return "[SNAPSHOT]" }

// Handle implements [session.ActionHandler].
func (p *Pane) Handle(action session.Action) {
	switch action := action.(type) {
	case session.ResultChanged:
		p.logBuild()
	case session.FilterTree:
		p.filter = action.Filter
	}
}

const logID = "log"

func (p *Pane) logBuild() {
	const kept = 400
	p.logger.Enabled = p.Settings.SnapshotLog
	p.logger.Interval = time.Duration(p.Settings.SnapshotLogInterval * float64(time.Second))
	lines := p.logger.Built(p.Result().Snapshot, p.Now)
	p.owed = len(lines) == 0 && p.logger.Enabled
	if len(lines) > 0 {
		p.lines = append(p.lines[max(0, len(p.lines)-kept):], lines...)
		p.grown = true
	}
}

// Layout implements [session.Pane].
func (p *Pane) Layout(f widget.Frame, area widget.Rect) {
	// The renderer builds in every frame, so it would log the last state of a drag soon after.
	if p.owed {
		p.logBuild()
		if p.owed {
			f.Execute(op.InvalidateCmd{At: f.Now.Add(max(p.logger.Interval, extract.MinLogInterval) / 2)})
		}
	}
	area = area.Inset(theme.Pad, 0)
	area.Top(theme.Pad)
	p.drawCounters(f, area.Top(44))
	area.Top(theme.Gap)
	p.drawSamples(f, area.Top(theme.Row+theme.Gap))
	if p.grown {
		f.Reveal(logID, len(p.lines)-1)
		p.grown = false
	}
	f.List(logID, area, len(p.lines), theme.Row-6, func(f widget.Frame, i int, r widget.Rect) {
		if f.Row(logID, i, r, false).RightClicked {
			f.Copy(p.lines[i])
		}
		f.Label(r, p.lines[i], widget.Style{Mono: true, Size: theme.SmallSize, Colour: f.Muted})
	})
}

func (p *Pane) drawCounters(f widget.Frame, bar widget.Rect) {
	all, name := scenewidget.Counters(p.Result().Snapshot), widget.Style{Size: theme.SmallSize, Colour: f.Muted}
	spare := bar.W() - theme.Gap*float32(len(all)-1)
	for _, c := range all {
		spare -= f.Measure(c.Name, name)
	}
	for _, c := range all {
		r := bar.Left(f.Measure(c.Name, name) + spare/float32(len(all)))
		bar.Left(theme.Gap)
		mouse, surface := f.HitArea("counter."+c.Name, r), f.Raised
		if p.filter == c.Filter() {
			surface = f.Selected
		} else if mouse.Hovered && p.HasScene() {
			surface = f.Hover
		}
		f.Rounded(r, surface)
		if p.HasScene() {
			f.Tip(mouse, r, p.Tr("List the nodes behind this count"))
		}
		switch {
		case mouse.RightClicked:
			f.Copy(format.Count(c.Value))
		case mouse.Clicked && p.filter == c.Filter():
			p.Do(session.FilterTree{Filter: ""})
		case mouse.Clicked && p.HasScene():
			p.Do(session.FilterTree{Filter: c.Filter()})
			p.Do(session.ShowPane{ID: session.TreePane})
		}
		r = r.Inset(max(2, min(theme.Pad, spare/float32(2*len(all)))), 3)
		f.Label(r.Top(22), format.Count(c.Value), widget.Style{Bold: true, Size: 17})
		f.Label(r, c.Name, name)
	}
}

// drawSamples has a button for each of the log's bounds samples, and the log's two settings.
func (p *Pane) drawSamples(f widget.Frame, bar widget.Rect) {
	const samples = 3
	f.Label(bar.Right(theme.IconSize), "s", widget.Style{Colour: f.Muted, Align: text.Middle})
	interval := widget.Number{Value: p.Settings.SnapshotLogInterval, Min: extract.MinLogInterval.Seconds(), Max: 3600}
	f.Number("log.interval", bar.Right(48).Inset(0, 3), interval, func(seconds float64, phase widget.Phase) {
		if phase != widget.Cancelled {
			p.Settings.SnapshotLogInterval = seconds
		}
	})
	label := p.Tr("Log every")
	if f.Checkbox("log.enabled", bar.Right(f.Measure(label, widget.Style{})+theme.Bar), label, p.Settings.SnapshotLog) {
		p.Settings.SnapshotLog = !p.Settings.SnapshotLog
		p.logBuild()
	}
	s := p.Result().Snapshot
	f.Run(&bar, p.Tr("Bounds samples"), widget.Style{Colour: f.Muted})
	bar.Left(theme.Gap)
	for id := range min(samples, s.Geometry.Len()) {
		path, box := s.GeometryPath(id), s.Geometry.Bounds[id]
		button := widget.Button{
			Label: "#" + format.Count(id) + " " + path[strings.LastIndexByte(path, '/')+1:], Flat: true,
			On:  p.Subject() == p.GeometrySubject(id),
			Tip: path + "\nmin " + format.Vector(box.Min) + "  max " + format.Vector(box.Max),
		}
		if bar.W() < 3*theme.Row {
			break
		}
		if _, clicked := f.NextButton("sample."+format.Count(id), &bar, button); clicked {
			p.SelectSubject(p.GeometrySubject(id))
		}
	}
}
