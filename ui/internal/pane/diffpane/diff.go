// Package diffpane is the pane that compares the snapshot with that of another scene or dump.
package diffpane

import (
	"context"
	"image/color"
	"math"
	"path/filepath"
	"strings"

	"gioui.org/text"

	"github.com/scenescope/scenescope/app/diff"
	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// Pane is the Diff pane.
type Pane struct {
	*session.Session
	file      string // to compare with; "" is the scene as it is saved
	choices   int    // choosing a file again reads it again
	tolerance float32

	old    session.AsyncValue[diffSource, diffSide]
	report session.AsyncValue[diffInput, comparison]
}

// New makes the pane for a session.
func New(s *session.Session) *Pane { return &Pane{Session: s, tolerance: diff.DefaultTolerance} }

// ID implements [session.Pane].
func (p *Pane) ID() session.PaneID { return session.DiffPane }

// Title implements [session.Pane].
func (p *Pane) Title() string { return p.Tr("Diff") }

const listID = "diff"

type diffSource struct {
	file    string
	choice  int
	saved   *model.Scene
	runtime bool
}

type diffSide struct {
	snapshot *extract.Snapshot
	err      error
}

type diffInput struct {
	before, after *extract.Snapshot
	tolerance     float32
}

// comparison is a report, with the number of changes of each kind.
type comparison struct {
	diff.Report
	counts map[diff.Kind]int
}

func (s diffSource) load(ctx context.Context) diffSide {
	request, err := document.Request{Runtime: s.runtime}, error(nil)
	var result *document.Result
	switch origin := (document.Origin{File: s.file}); {
	case origin.Dump():
		result, err = document.ReadDump(s.file)
	case s.file == "":
		request.Project, request.File = s.saved.Project(), s.saved.File()
	default:
		origin, err = document.Locate(s.file, "")
		if err == nil {
			request.Project, request.File, err = origin.Read()
		}
	}
	if result == nil && err == nil {
		result, err = document.NewPipeline().Run(ctx, request)
	}
	if err != nil {
		return diffSide{err: err}
	}
	return diffSide{snapshot: result.Snapshot}
}

// comparison gives the newest one. Its counts are nil until there is one.
func (p *Pane) comparison() (comparison, error) {
	source := diffSource{file: p.file, choice: p.choices, runtime: p.State().Runtime}
	if p.file == "" {
		source.saved = p.State().Baseline
		if source.saved == nil {
			return comparison{}, nil
		}
	}
	old := p.old.Get(p.Session, source, source.load)
	if old.snapshot == nil {
		return comparison{}, old.err
	}
	input := diffInput{old.snapshot, p.Result().Snapshot, p.tolerance}
	return p.report.Get(p.Session, input, func(context.Context) comparison {
		c := comparison{diff.Compare(input.before, input.after, input.tolerance), map[diff.Kind]int{}}
		for _, change := range c.Changes {
			c.counts[chiefKind(change.Kind)]++
		}
		return c
	}), nil
}

// chiefKind is the first of a set, which gives a change its colour.
func chiefKind(kinds diff.Kind) diff.Kind { return kinds & -kinds }

// kindStyle is a kind's sign, colour and name.
func (p *Pane) kindStyle(kind diff.Kind) (string, color.NRGBA, string) {
	switch colours := theme.For(p.Settings.Light); chiefKind(kind) {
	case diff.Added:
		return "+", colours.Good, p.Tr("added")
	case diff.Removed:
		return "−", colours.Error, p.Tr("removed")
	case diff.Moved:
		return "→", colours.Accent, p.Tr("moved")
	case diff.Resized:
		return "↔", colours.Warning, p.Tr("resized")
	}
	return "≠", theme.RGB(0xc678dd), p.Tr("changed")
}

func (p *Pane) compareWith(file string) {
	p.file = file
	p.choices++
	p.Do(session.ShowPane{ID: session.DiffPane})
}

// Commands implements [session.CommandSource].
func (p *Pane) Commands() []session.Command {
	return []session.Command{
		{ID: "diff.saved", Title: p.Tr("Compare with the saved file"), Enabled: p.HasScene, Run: func() {
			p.compareWith("")
		}},
		{ID: "diff.other", Title: p.Tr("Compare with a scene or dump…"), Enabled: p.HasResult, Run: p.chooseComparison},
	}
}

// Layout implements [session.Pane].
func (p *Pane) Layout(f widget.Frame, area widget.Rect) {
	c, err := p.comparison()
	p.drawBar(f, area.Top(theme.Bar+theme.Gap).Inset(theme.Pad+2, theme.Gap+2), c)
	switch {
	case err != nil:
		widget.EmptyNote(f, area, err.Error())
	case !p.HasScene() && p.file == "":
		widget.EmptyNote(f, area, p.Tr("Choose a scene or a dump to compare with."))
	case c.counts == nil:
		widget.EmptyNote(f, area, p.Tr("Comparing…"))
	case c.Same():
		widget.EmptyNote(f, area, p.Tr("The snapshots are the same."))
	}
	f.List(listID, area, len(c.Changes)+len(c.Counters), theme.Row, func(f widget.Frame, i int, r widget.Rect) {
		if i < len(c.Changes) {
			p.drawRow(f, i, r, &c.Changes[i])
			return
		}
		r.Left(theme.Bar)
		f.Label(r, "[SNAPSHOT] "+c.Counters[i-len(c.Changes)].String(), widget.Style{Mono: true, Colour: f.Muted})
	})
}

func (p *Pane) drawBar(f widget.Frame, bar widget.Rect, c comparison) {
	other := p.Tr("the saved file")
	if p.file != "" {
		other = filepath.Base(p.file)
	}
	f.Run(&bar, p.Tr("Changes from"), widget.Style{Colour: f.Muted})
	bar.Left(theme.Pad)
	f.Select("diff.with", bar.Left(min(bar.W()/3, f.Measure(other, widget.Style{})+theme.Bar+theme.Pad)), other,
		func() []widget.Item { return p.MenuItems("diff.*") })
	widget.BoundNumber(f, "diff.tolerance", bar.Right(64), &p.tolerance,
		widget.Number{Min: 0, Max: math.Inf(1), Step: 0.001})
	label := p.Tr("Tolerance")
	f.Label(bar.Right(f.Measure(label, widget.Style{})+theme.Pad), label, widget.Style{Colour: f.Muted})
	for kind := diff.Added; kind <= diff.Changed; kind <<= 1 {
		if sign, colour, name := p.kindStyle(kind); c.counts[kind] > 0 {
			bar.Left(theme.Pad + theme.Gap)
			f.Label(bar.Left(theme.IconSize), sign, widget.Style{Mono: true, Colour: colour, Size: theme.TextSize + 1})
			f.Run(&bar, format.Count(c.counts[kind])+" "+name, widget.Style{Colour: colour})
		}
	}
}

func (p *Pane) drawRow(f widget.Frame, i int, r widget.Rect, change *diff.Change) {
	switch mouse := f.Row(listID, i, r, change.Path == p.PrimaryPath()); {
	case mouse.RightClicked:
		f.Copy(change.Path + "  " + change.Details())
	case mouse.Clicked:
		box := change.New
		if change.Kind == diff.Removed {
			box = change.Old
		}
		p.SelectPath(change.Path)
		if mouse.DoubleClicked {
			p.Do(session.FrameBox{Box: box})
		}
	}
	sign, colour, _ := p.kindStyle(change.Kind)
	var names []string
	for rest := change.Kind; rest != 0; rest &^= chiefKind(rest) {
		_, _, name := p.kindStyle(rest)
		names = append(names, name)
	}
	f.Label(r.Left(theme.Bar), sign, widget.Style{
		Mono: true, Colour: colour, Size: theme.TextSize + 1, Align: text.Middle,
	})
	f.Label(r.Left(r.W()*0.3), change.Path, widget.Style{})
	f.Label(r.Left(r.W()*0.24).Inset(theme.Pad, 0), strings.Join(names, ", "), widget.Style{Colour: colour})
	f.Label(r.Inset(theme.Gap, 0), change.Details(), widget.Style{Colour: f.Muted})
}

// AddToView draws each change where it now is, and faintly where it was. What has gone is crossed out.
func (p *Pane) AddToView(view *viewport.View) {
	const most = 1000 // more boxes would only be a fog
	c, _ := p.comparison()
	o := &view.Overlay
	for _, change := range c.Changes[:min(len(c.Changes), most)] {
		_, colour, _ := p.kindStyle(change.Kind)
		if change.Kind == diff.Removed {
			o.Boxes = append(o.Boxes, viewport.Box{Box: change.Old, Colour: colour, Filled: true})
			o.Lines = append(o.Lines, crossOut(change.Old, colour)...)
			continue
		}
		o.Boxes = append(o.Boxes, viewport.Box{Box: change.New, Colour: colour, Filled: true})
		if change.Kind&(diff.Moved|diff.Resized) != 0 {
			o.Boxes = append(o.Boxes, viewport.Box{Box: change.Old, Colour: theme.Faded(colour, 130)})
		}
		if change.Kind&diff.Moved != 0 {
			o.Lines = append(o.Lines, viewport.Line{
				From: change.Old.Centre(), To: change.New.Centre(), Colour: colour, Width: 2.5, Arrow: true,
			})
		}
	}
}

func crossOut(box geom.Box, colour color.NRGBA) []viewport.Line {
	return []viewport.Line{
		{From: box.Corner(2), To: box.Corner(7), Colour: colour}, {
			From: box.Corner(3), To: box.Corner(6), Colour: colour,
		},
	}
}

func (p *Pane) chooseComparison() {
	p.Do(session.ChooseFile{
		Title: p.Tr("Compare with a scene or dump…"), Filter: p.Tr("Scenes and dumps"),
		Extensions: append(session.SceneExtensions(), "json"), Chosen: p.compareWith,
	})
}
