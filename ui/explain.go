package ui

// This file is the inspector's answers to "why?".

import (
	"context"
	"image/color"
	"path"
	"strings"

	"gioui.org/f32"
	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/check"
	"github.com/scenescope/scenescope/app/explain"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

type explainState struct {
	origins derived[model.Node, origins]
	falloff derived[model.Node, []float32]
}

// origins are the values of a node that are not plain defaults.
type origins struct {
	path     string
	values   []explain.Value
	defaults int
}

// verdict says whether a node is in the snapshot, why, and what is amiss with it.
func (s sheet) verdict(n model.Node) {
	snapshot := s.result().Snapshot
	v := explain.Node(snapshot, n)
	icon := widget.Icon(icons.ContentRemoveCircleOutline)
	ink := s.f.Muted
	title := s.tr("Not in the snapshot")
	switch decided := snapshot.Verdict(n.ID()); {
	case decided.Rule == extract.FieldTaken:
		icon, ink, title = icons.ActionCheckCircle, s.f.Good, s.trf("In the snapshot as field #%d", decided.Entity)
	case v.In:
		icon, ink, title = icons.ActionCheckCircle, s.f.Good, s.trf("In the snapshot as geometry #%d", decided.Entity)
	case decided.Rule == extract.ShapeJoined:
		icon, title = icons.ContentLink, s.tr("Part of another node's box")
	}
	line := s.column.Top(theme.Row)
	s.f.Icon(line.Left(theme.IconSize), icon, ink)
	line.Left(theme.Pad)
	if v.Cause != model.NoNode && v.Cause != n.ID() {
		cause := n.Scene().Node(v.Cause)
		v.Reason = strings.Replace(v.Reason, cause.Path(), cause.Name(), 1) // the button leads there
		button := widget.Button{Icon: icons.NavigationArrowForward, Flat: true, Tip: s.trf("Select %s", cause.Path())}
		if s.f.Button("explain.cause", line.Right(theme.Row), button) {
			s.selectSubject(viewport.Node(v.Cause))
		}
	}
	s.f.Label(line, title, style{Bold: true})
	for _, words := range append([]string{v.Reason}, v.Remarks...) {
		s.indented(words, style{Colour: s.f.Muted, Size: theme.TextSize - 1})
	}
	s.column.Top(theme.Gap)
	s.findings(n)
}

func (s sheet) indented(words string, look style) {
	column := *s.column
	column.Left(theme.Row)
	s.column.Top(s.f.Paragraph(&column, words, look).H() + 2)
}

// findings repeats the node's warnings. A generator has listed its own.
func (s sheet) findings(n model.Node) {
	const most = 4
	if _, isGenerator := s.result().Blockout.Generator(n.ID()); isGenerator {
		return
	}
	shown := 0
	for _, d := range s.problemList() {
		if d.Path == s.selectedPath && shown < most {
			s.remark(d.Severity, d.Message)
			shown++
		}
	}
}

// trueBox is the box that a node should have, if the snapshot's is too small.
func (s sheet) trueBox(n model.Node) {
	if box, larger := check.TrueBox(s.result().Snapshot, n); larger && s.group("truebox", s.tr("True bounds"), false) {
		s.figures("true.min", "min", box.Min[:]...)
		s.figures("true.max", "max", box.Max[:]...)
		s.remark(diag.Warning, s.tr("The viewport has this box in amber, and the snapshot's smaller one in red."))
	}
}

func (w *Window) addTrueBox(view *viewport.View) {
	id, isField := w.selectedInSnapshot()
	if id < 0 || !w.hasScene() {
		return
	}
	s := w.result().Snapshot
	entities := &s.Geometry.Entities
	if isField {
		entities = &s.Fields.Entities
	}
	if box, larger := check.TrueBox(s, s.Scene.Node(entities.Nodes[id])); larger && box.Finite() {
		view.Overlay.Boxes = append(view.Overlay.Boxes, viewport.Box{Box: box, Colour: w.kit.Warning, Filled: true},
			viewport.Box{Box: entities.Bounds[id], Colour: w.kit.Error, Filled: true})
	}
}

// origins says where each value that is set came from, and what became of it.
func (s sheet) origins(n model.Node) {
	const most = 100
	if !s.group("origins", s.tr("Where the values come from"), false) {
		return
	}
	solved := s.result().Blockout
	found := s.analysis.explain.origins.get(s.Window, n, func(context.Context) origins {
		found := origins{path: n.Path()}
		for _, value := range explain.Values(n, solved) {
			if value.Fate == explain.Default {
				found.defaults++
			} else if len(found.values) < most {
				found.values = append(found.values, value)
			}
		}
		return found
	})
	if found.path != s.selectedPath {
		return
	}
	for _, value := range found.values {
		s.origin(value)
	}
	s.f.Label(s.column.Top(theme.Row), s.trf("At their defaults: %d", found.defaults),
		style{Colour: s.f.Faint, Size: theme.SmallSize})
}

func (s sheet) origin(value explain.Value) {
	small, r := style{Colour: s.f.Faint, Size: theme.SmallSize}, s.column.Top(theme.Row-theme.Gap)
	place := func(at diag.Location) string { return path.Base(at.String()) }
	touch := s.f.Sense("origin."+value.Name, r)
	whole := value.Name + " = " + value.Text + "\n" + value.Origin(diag.Location.String)
	s.f.Tip(touch, r, whole)
	if touch.RightClicked {
		s.f.Copy(whole)
	}
	if value.At.File != "" {
		s.f.Label(r.Right(min(r.W()/2, s.f.Measure(place(value.At), small))), place(value.At), small)
	}
	s.f.Run(&r, value.Name, style{Colour: s.f.Muted})
	s.f.Label(r.Inset(theme.Gap+2, 0), value.Text, style{})
	for _, earlier := range value.Overrides {
		s.indented(s.trf("overrides %s at %s", earlier.Text, place(earlier.At)), small)
	}
	fate := map[explain.Fate]string{
		explain.Migrated: s.tr("migrated"), explain.Clamped: s.tr("clamped"), explain.Ignored: s.tr("ignored"),
	}[value.Fate]
	if fate != "" {
		s.indented(fate+": "+value.Note, style{Colour: s.f.Warning, Size: theme.SmallSize})
	}
}

const falloffSteps = 64

func sampleFalloff(falloff func(field int, r float32) (u, f float32), field int, rOuter float32) []float32 {
	values := make([]float32, falloffSteps+1)
	for i := range values {
		_, values[i] = falloff(field, rOuter*float32(i)/falloffSteps)
	}
	return values
}

// falloff plots f against the distance from the selected field's centre, by both models.
func (s sheet) falloff() {
	snapshot, f := s.result().Snapshot, s.f
	id, isField := s.selectedInSnapshot()
	if !isField {
		return
	}
	rInner, rOuter := snapshot.Block(id)[0], snapshot.Block(id)[1]
	if !(rOuter > 0) {
		return
	}
	var rendered []float32
	if n, ok := s.selectedNode(); ok {
		fields := s.renderedModel()
		rendered = s.analysis.explain.falloff.get(s.Window, n, func(context.Context) []float32 {
			return sampleFalloff(fields().Falloff, id, rOuter)
		})
	}
	box, axis, key := s.column.Top(88), s.column.Top(18), s.column.Top(theme.Row)
	if !f.Shows(box) {
		return
	}
	small := style{Colour: f.Faint, Size: theme.SmallSize}
	end := style{Colour: f.Faint, Size: theme.SmallSize, Align: text.End}
	f.Rounded(box, f.Field)
	f.Mark("falloff", box)
	plot := box.Inset(theme.Pad, theme.Pad)
	f.Fill(widget.At(plot.X0, plot.Y0, plot.W()*rInner/rOuter, plot.H()), theme.Faded(f.Border, 110))
	for i := range 3 {
		f.Fill(widget.At(plot.X0, plot.Y0+plot.H()*float32(i)/2, plot.W(), 1), f.Border)
	}
	f.Label(widget.At(plot.X0, plot.Y0, plot.W(), 16), "f = 1", end)
	f.Label(axis.Inset(theme.Pad, 0), "r = 0", small)
	f.Label(axis.Inset(theme.Pad, 0), "rOuter = "+brief(rOuter), end)
	curve := func(name string, values []float32, width float32, ink color.NRGBA) {
		points := make([]f32.Point, len(values))
		for i, value := range values {
			if !(value <= 1.08) { // a negative power has no limit in the rendered model
				value = 1.08
			}
			points[i] = f32.Pt(plot.X0+plot.W()*float32(i)/falloffSteps, plot.Y1-plot.H()*value)
		}
		f.Line(width, ink, points...)
		f.Fill(key.Left(theme.Row).Centred(14, width), ink)
		f.Run(&key, name, style{Colour: f.Muted, Size: theme.SmallSize})
		key.Left(theme.Pad)
	}
	curve(s.tr("snapshot"), sampleFalloff(snapshot.Falloff, id, rOuter), 4, f.Accent)
	if len(rendered) > 0 {
		curve(s.tr("rendered"), rendered, 1.5, f.Warning)
	}
}
