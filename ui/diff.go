package ui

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
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

const diffID = "diff"

type diffState struct {
	file      string // to compare with; "" is the scene as it is saved
	choices   int    // choosing a file again reads it again
	tolerance float32

	old    derived[diffSource, diffSide]
	report derived[diffInput, comparison]
}

func newDiffState() diffState { return diffState{tolerance: diff.DefaultTolerance} }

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
func (w *Window) comparison() (comparison, error) {
	d := &w.analysis.diff
	source := diffSource{file: d.file, choice: d.choices, runtime: w.state.Runtime}
	if d.file == "" {
		source.saved = w.state.Baseline
		if source.saved == nil {
			return comparison{}, nil
		}
	}
	old := d.old.get(w, source, source.load)
	if old.snapshot == nil {
		return comparison{}, old.err
	}
	input := diffInput{old.snapshot, w.result().Snapshot, d.tolerance}
	return d.report.get(w, input, func(context.Context) comparison {
		c := comparison{diff.Compare(input.before, input.after, input.tolerance), map[diff.Kind]int{}}
		for _, change := range c.Changes {
			c.counts[chiefKind(change.Kind)]++
		}
		return c
	}), nil
}

// chiefKind is the first of a set, which gives a change its colour.
func chiefKind(kinds diff.Kind) diff.Kind { return kinds & -kinds }

// diffLook is a kind's sign, colour and name.
func (w *Window) diffLook(kind diff.Kind) (string, color.NRGBA, string) {
	switch p := w.kit.Palette; chiefKind(kind) {
	case diff.Added:
		return "+", p.Good, w.tr("added")
	case diff.Removed:
		return "−", p.Error, w.tr("removed")
	case diff.Moved:
		return "→", p.Accent, w.tr("moved")
	case diff.Resized:
		return "↔", p.Warning, w.tr("resized")
	}
	return "≠", theme.RGB(0xc678dd), w.tr("changed")
}

func (w *Window) chooseComparison() {
	w.choose(FileRequest{
		Kind: OpenFile, Title: w.tr("Compare with a scene or dump…"), Filter: w.tr("Scenes and dumps"),
		Extensions: append(sceneExtensions(), "json"),
	}, w.compareWith)
}

func (w *Window) compareWith(file string) {
	w.analysis.diff.file = file
	w.analysis.diff.choices++
	w.showPane(diffID)
}

func (w *Window) diffCommands() []command {
	return []command{
		{id: "diff.saved", title: w.tr("Compare with the saved file"), when: w.hasScene, run: func() {
			w.compareWith("")
		}},
		{id: "diff.other", title: w.tr("Compare with a scene or dump…"), when: w.hasResult, run: w.chooseComparison},
	}
}

func (w *Window) drawDiff(f frame, area rect) {
	c, err := w.comparison()
	w.drawDiffBar(f, area.Top(theme.Bar+theme.Gap).Inset(theme.Pad+2, theme.Gap+2), c)
	switch {
	case err != nil:
		drawEmpty(f, area, err.Error())
	case !w.hasScene() && w.analysis.diff.file == "":
		drawEmpty(f, area, w.tr("Choose a scene or a dump to compare with."))
	case c.counts == nil:
		drawEmpty(f, area, w.tr("Comparing…"))
	case c.Same():
		drawEmpty(f, area, w.tr("The snapshots are the same."))
	}
	f.List(diffID, area, len(c.Changes)+len(c.Counters), theme.Row, func(f frame, i int, r rect) {
		if i < len(c.Changes) {
			w.drawDiffRow(f, i, r, &c.Changes[i])
			return
		}
		r.Left(theme.Bar)
		f.Label(r, "[SNAPSHOT] "+c.Counters[i-len(c.Changes)].String(), style{Mono: true, Colour: f.Muted})
	})
}

func (w *Window) drawDiffBar(f frame, bar rect, c comparison) {
	d, other := &w.analysis.diff, w.tr("the saved file")
	if d.file != "" {
		other = filepath.Base(d.file)
	}
	f.Run(&bar, w.tr("Changes from"), style{Colour: f.Muted})
	bar.Left(theme.Pad)
	f.Select("diff.with", bar.Left(min(bar.W()/3, f.Measure(other, style{})+theme.Bar+theme.Pad)), other,
		func() []widget.Item { return w.items("diff.*") })
	setNumber(f, "diff.tolerance", bar.Right(64), &d.tolerance, widget.Number{Min: 0, Max: math.Inf(1), Step: 0.001})
	label := w.tr("Tolerance")
	f.Label(bar.Right(f.Measure(label, style{})+theme.Pad), label, style{Colour: f.Muted})
	for kind := diff.Added; kind <= diff.Changed; kind <<= 1 {
		if sign, ink, name := w.diffLook(kind); c.counts[kind] > 0 {
			bar.Left(theme.Pad + theme.Gap)
			f.Label(bar.Left(theme.IconSize), sign, style{Mono: true, Colour: ink, Size: theme.TextSize + 1})
			f.Run(&bar, thousands(c.counts[kind])+" "+name, style{Colour: ink})
		}
	}
}

func (w *Window) drawDiffRow(f frame, i int, r rect, change *diff.Change) {
	switch touch := f.Row(diffID, i, r, change.Path == w.selectedPath); {
	case touch.RightClicked:
		f.Copy(change.Path + "  " + change.Details())
	case touch.Clicked:
		box := change.New
		if change.Kind == diff.Removed {
			box = change.Old
		}
		w.selectPath(change.Path)
		if touch.DoubleClicked && w.view.camera.Valid() {
			w.view.camera = w.view.camera.Frame(box, w.view.size)
		}
	}
	sign, ink, _ := w.diffLook(change.Kind)
	var names []string
	for rest := change.Kind; rest != 0; rest &^= chiefKind(rest) {
		_, _, name := w.diffLook(rest)
		names = append(names, name)
	}
	f.Label(r.Left(theme.Bar), sign, style{Mono: true, Colour: ink, Size: theme.TextSize + 1, Align: text.Middle})
	f.Label(r.Left(r.W()*0.3), change.Path, style{})
	f.Label(r.Left(r.W()*0.24).Inset(theme.Pad, 0), strings.Join(names, ", "), style{Colour: ink})
	f.Label(r.Inset(theme.Gap, 0), change.Details(), style{Colour: f.Muted})
}

// addDiff draws each change where it now is, and faintly where it was. What has gone is crossed out.
func (w *Window) addDiff(view *viewport.View) {
	const most = 1000 // more boxes would only be a fog
	c, _ := w.comparison()
	o := &view.Overlay
	for _, change := range c.Changes[:min(len(c.Changes), most)] {
		_, ink, _ := w.diffLook(change.Kind)
		if change.Kind == diff.Removed {
			o.Boxes = append(o.Boxes, viewport.Box{Box: change.Old, Colour: ink, Filled: true})
			o.Lines = append(o.Lines, crossOut(change.Old, ink)...)
			continue
		}
		o.Boxes = append(o.Boxes, viewport.Box{Box: change.New, Colour: ink, Filled: true})
		if change.Kind&(diff.Moved|diff.Resized) != 0 {
			o.Boxes = append(o.Boxes, viewport.Box{Box: change.Old, Colour: theme.Faded(ink, 130)})
		}
		if change.Kind&diff.Moved != 0 {
			o.Lines = append(o.Lines, viewport.Line{
				From: change.Old.Centre(), To: change.New.Centre(), Colour: ink, Width: 2.5, Arrow: true,
			})
		}
	}
}

func crossOut(box geom.Box, ink color.NRGBA) []viewport.Line {
	return []viewport.Line{
		{From: box.Corner(2), To: box.Corner(7), Colour: ink}, {From: box.Corner(3), To: box.Corner(6), Colour: ink},
	}
}
