package ui

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"
	"sync"

	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/check"
	"github.com/scenescope/scenescope/app/probe"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

const probeID = "probe"

// probeSettings decide all that the probe shows.
type probeSettings struct {
	snapshot *extract.Snapshot
	at       geom.Vec3
	rendered bool
	beta     float32

	sliced  bool
	measure probe.Measure
	axis    int // that the slice is square to
	rays    bool
	heading float32 // of the rays, in degrees about +Y from -Z
}

type probeState struct {
	probeSettings
	lit    bool // the TLAS nodes that are visited
	placed bool
	before geom.Vec3 // where the drag in progress began

	model   renderedModel
	reading derived[probeSettings, probeReading]
	picture derived[probeSettings, probePicture]
}

func newProbeState() probeState { return probeState{probeSettings: probeSettings{axis: 1}, lit: true} }

// renderedModel is made when a background job first needs it, and kept for as long as it fits.
type renderedModel struct {
	snapshot *extract.Snapshot
	beta     float32
	get      func() *extract.Rendered
}

func (w *Window) renderedModel() func() *extract.Rendered {
	p, s := &w.analysis.probe, w.result().Snapshot
	if beta := p.beta; p.model.snapshot != s || p.model.beta != beta {
		p.model = renderedModel{s, beta, sync.OnceValue(func() *extract.Rendered { return s.Rendered(beta) })}
	}
	return p.model.get
}

func (s probeSettings) fields(rendered func() *extract.Rendered) probe.Model {
	if s.rendered {
		return rendered()
	}
	return s.snapshot
}

// probeReading has the shares strongest first, and then the candidates that do not reach the point.
type probeReading struct {
	probe.Reading
	snapshot *extract.Snapshot
	idle     []int32
}

// probeNow gives the settings for the newest result. A new probe starts inside the selected field, or the first.
func (w *Window) probeNow() probeSettings {
	p, s := &w.analysis.probe, w.result().Snapshot
	p.snapshot, p.rendered = s, p.rendered && w.hasScene()
	if !p.placed && s.Fields.Len() > 0 {
		id, isField := w.selectedInSnapshot()
		if !isField {
			id = 0
		}
		box := s.Fields.Bounds[id]
		p.placed, p.at, p.heading = true, box.Centre(), 90
		p.at[0], p.at[2] = snapped(p.at[0]+box.Size()[0]/4, 0.01), snapped(p.at[2]+box.Size()[2]/8, 0.01)
	}
	return p.probeSettings
}

func (w *Window) probeReading() probeReading {
	settings, rendered := w.probeNow(), w.renderedModel()
	return w.analysis.probe.reading.get(w, settings, func(context.Context) probeReading {
		r := probeReading{
			Reading: probe.At(settings.snapshot, settings.fields(rendered), settings.at), snapshot: settings.snapshot,
		}
		acting := map[int32]bool{}
		for _, share := range r.Shares {
			acting[int32(share.Field)] = true
		}
		r.idle = slices.DeleteFunc(slices.Clone(r.Candidates), func(id int32) bool { return acting[id] })
		slices.SortStableFunc(r.Shares, func(a, b extract.Share) int {
			return cmp.Compare(geom.Length(b.Accel), geom.Length(a.Accel))
		})
		return r
	})
}

func (w *Window) moveProbe(to geom.Vec3, phase widget.Phase) {
	switch p := &w.analysis.probe; {
	case phase == widget.Unchanged:
		if !w.kit.Dragging() {
			p.before = p.at
		}
	case phase == widget.Cancelled:
		p.at = p.before
	case geom.Finite(to):
		p.at = to
	}
}

// probeCommands are the pane's controls, for the keyboard.
func (w *Window) probeCommands() []command {
	hasFields := func() bool { return w.hasResult() && w.result().Snapshot.Fields.Len() > 0 }
	control := func(id, title string, change func(*probeState)) command {
		return command{id: "probe." + id, title: w.tr("Probe") + ": " + title, when: hasFields, run: func() {
			w.showPane(probeID)
			change(&w.analysis.probe)
		}}
	}
	slice := func(id, title string, measure probe.Measure) command {
		return control(id, w.tr("Slice")+", "+title, func(p *probeState) {
			p.sliced = !p.sliced || p.measure != measure
			p.measure = measure
		})
	}
	return []command{
		control("place", w.tr("Place it on a surface"), func(*probeState) {
			w.view.placing = func(surface viewport.Surface) { w.moveProbe(surface.Point, widget.Done) }
		}),
		control("snapshot", w.tr("Snapshot: AccelAt, outward"), func(p *probeState) { p.rendered = false }),
		control("rendered", w.tr("Rendered: inward"), func(p *probeState) { p.rendered = true }),
		slice("magnitude", w.tr("Magnitude"), probe.Magnitude),
		slice("candidates", w.tr("Candidates"), probe.CandidateCount),
		control("rays", w.tr("Fan (an illustration)"), func(p *probeState) { p.rays = !p.rays }),
		control("lit", w.tr("Light the nodes visited"), func(p *probeState) { p.lit = !p.lit }),
	}
}

func (w *Window) drawProbe(f frame, area rect) {
	if w.result().Snapshot.Fields.Len() == 0 {
		drawEmpty(f, area, w.tr("The snapshot has no fields to probe."))
		return
	}
	reading := w.probeReading()
	f.Scroll("probe.controls", area.Left(min(330, area.W()*0.45)), func(f frame, column *rect) {
		*column = column.Inset(theme.Pad+2, theme.Gap+1)
		w.drawProbeControls(f, column)
	})
	f.Fill(area.Left(1), f.Border)
	if reading.snapshot == nil {
		return
	}
	w.drawProbeTotals(f, area.Top(theme.Bar).Inset(theme.Pad+2, 0), reading)
	w.drawShares(f, area, reading)
}

func (w *Window) drawProbeControls(f frame, column *rect) {
	p := &w.analysis.probe
	row := func(label string) rect {
		r := column.Top(theme.Row+1).Inset(0, 1.5)
		f.Label(r.Left(56), label, style{Colour: f.Muted})
		return r
	}
	r := row(w.tr("Point"))
	if f.Button("probe.place", r.Right(theme.Row), widget.Button{
		Icon: icons.MapsMyLocation, Flat: true, Tip: w.tr("Place it on a surface"),
	}) {
		w.run("probe.place")
	}
	r.Right(2)
	w.moveProbe(drawVector(f, "probe.at", r, p.at))

	models, current := []string{w.tr("Snapshot: AccelAt, outward"), w.tr("Rendered: inward")}, 0
	r = row(w.tr("Model"))
	if p.rendered {
		current = 1
		setNumber(f, "probe.beta", r.Right(52), &p.beta, widget.Number{Step: 0.01})
		f.Label(r.Right(40), "Beta", style{Colour: f.Muted, Align: text.Middle})
	} else if !w.hasScene() { // a dump lacks what the other needs
		models = models[:1]
	}
	f.Select("probe.model", r, models[current], widget.Choices(models, current, func(i int) { p.rendered = i == 1 }))

	r, current = row(w.tr("Slice")), 0
	measures := []string{w.tr("None"), w.tr("Magnitude"), w.tr("Candidates")}
	if p.sliced {
		current = 1 + int(p.measure)
		p.axis = drawSegments(f, "probe.axis", r.Right(114), p.axis, widget.Button{Label: "YZ"},
			widget.Button{Label: "XZ"}, widget.Button{Label: "XY"})
		r.Right(theme.Gap)
	}
	f.Select("probe.slice", r, measures[current], widget.Choices(measures, current, func(i int) {
		p.sliced = i > 0
		p.measure = probe.Measure(max(0, i-1))
	}))

	r = row(w.tr("Rays"))
	if p.rays {
		setNumber(f, "probe.heading", r.Right(52), &p.heading, widget.Number{Step: 0.5})
		heading := w.tr("heading")
		f.Label(r.Right(f.Measure(heading, style{})+theme.Pad), heading, style{Colour: f.Muted})
	}
	if f.Checkbox("probe.rays", r, w.tr("Fan (an illustration)"), p.rays) {
		p.rays = !p.rays
	}
	if f.Checkbox("probe.lit", row("TLAS"), w.tr("Light the nodes visited"), p.lit) {
		p.lit = !p.lit
	}
}

func (w *Window) drawProbeTotals(f frame, bar rect, r probeReading) {
	if f.Sense("probe.total", bar).RightClicked {
		f.Copy(vectorText(r.Accel))
	}
	f.Run(&bar, "|a| = "+brief(geom.Length(r.Accel)), style{Bold: true, Size: theme.TextSize + 2})
	bar.Left(theme.Pad + theme.Gap)
	small := style{Colour: f.Muted, Size: theme.SmallSize, Align: text.End}
	if len(r.Candidates) > check.CandidateCap {
		small.Colour = f.Warning
	}
	counts := w.trf("Candidates: %s   Nodes visited: %s", thousands(len(r.Candidates)), thousands(len(r.Visited)))
	f.Label(bar.Right(f.Measure(counts, small)), counts, small)
	vector, digits := vectorText(r.Accel), (style{Mono: true, Colour: f.Muted})
	if f.Measure(vector, digits) < bar.W() {
		f.Label(bar, vector, digits)
	}
}

func (w *Window) drawShares(f frame, area rect, r probeReading) {
	if len(r.Shares)+len(r.idle) == 0 {
		drawEmpty(f, area, w.tr("No field reaches this point. Drag it in the viewport."))
		return
	}
	field := func(row int) int {
		if row < len(r.Shares) {
			return r.Shares[row].Field
		}
		return int(r.idle[row-len(r.Shares)])
	}
	subject := func(row int) viewport.Subject {
		if id := field(row); id < w.result().Snapshot.Fields.Len() { // the reading may be a result behind
			return w.fieldSubject(id)
		}
		return viewport.Node(0)
	}
	number := style{Align: text.End}
	columns := []widget.Column{
		{Title: "#", Width: idWidth(f, r.snapshot.Fields.Len()), Style: style{Colour: f.Faint}}, {Title: w.tr("Field")},
		{Title: "r", Width: 56, Style: number}, {Title: "u", Width: 60, Style: number},
		{Title: "f(u)", Width: 60, Style: number}, {Title: "|a|", Width: 84, Style: number},
	}
	if area.W() > 580 {
		columns = append(columns, widget.Column{Title: "a", Width: 200, Style: style{Align: text.End, Colour: f.Muted}})
	}
	w.drawEntityTable(f, "shares", area, columns, len(r.Shares)+len(r.idle), subject, func(row int) []string {
		id, name := strconv.Itoa(field(row)), path.Base(r.snapshot.FieldPath(field(row)))
		if row >= len(r.Shares) {
			return []string{id, name, "", "", "", w.tr("out of reach"), ""}
		}
		share := r.Shares[row]
		return []string{
			id, name, brief(share.R), brief(share.U), brief(share.F), brief(geom.Length(share.Accel)),
			vectorText(share.Accel),
		}
	})
}
