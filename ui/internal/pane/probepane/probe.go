// Package probepane is the pane that measures the fields at a point, in a slice and along rays.
package probepane

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"

	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/check"
	"github.com/scenescope/scenescope/app/film"
	"github.com/scenescope/scenescope/app/probe"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// Pane is the Probe pane.
type Pane struct {
	*session.Session
	parameters
	lit    bool // the TLAS nodes that are visited
	placed bool
	// modelChosen is set once the model is the user's, or the one that suits the scene.
	modelChosen bool
	before      geom.Vec3 // where the drag in progress began
	arrows      gizmo.Arrows

	made    madeModel
	reading session.AsyncValue[parameters, probeReading]
	picture session.AsyncValue[parameters, probePicture]
}

// New makes the pane for a session.
func New(s *session.Session) *Pane {
	return &Pane{Session: s, parameters: parameters{axis: 1}, lit: true}
}

// ID implements [session.Pane].
func (p *Pane) ID() session.PaneID { return session.ProbePane }

// Title implements [session.Pane].
func (p *Pane) Title() string { return p.Tr("Probe") }

// parameters decide all that the probe shows.
type parameters struct {
	snapshot *extract.Snapshot
	at       geom.Vec3
	model    modelChoice
	beta     float32

	sliced  bool
	measure probe.Measure
	axis    int // that the slice is square to
	rays    bool
	heading float32 // of the rays, in degrees about +Y from -Z
}

// probeReading has the shares strongest first, and then the candidates that do not reach the point.
type probeReading struct {
	probe.Reading
	snapshot *extract.Snapshot
	idle     []int32
}

// currentParameters gives the settings for the newest result. A new probe starts inside the selected field, or the
// first.
func (p *Pane) currentParameters() parameters {
	s := p.Result().Snapshot
	p.snapshot = s
	if !p.modelChosen && p.HasScene() && film.HasRenderer(p.Scene()) {
		p.model = filmModel
	}
	p.modelChosen = true
	if !p.placed && s.Fields.Len() > 0 {
		id, isField := p.SelectedInSnapshot()
		if !isField {
			id = 0
		}
		box := s.Fields.Bounds[id]
		p.placed, p.at, p.heading = true, box.Centre(), 90
		p.at[0], p.at[2] = gizmo.Snap(p.at[0]+box.Size()[0]/4, 0.01), gizmo.Snap(p.at[2]+box.Size()[2]/8, 0.01)
		p.before = p.at
	}
	return p.parameters
}

func (p *Pane) currentReading() probeReading {
	wanted := p.currentParameters()
	getModel := p.currentModel()
	return p.reading.Get(p.Session, wanted, func(context.Context) probeReading {
		fields, snapshot := getModel()
		r := probeReading{Reading: probe.At(snapshot, fields, wanted.at), snapshot: snapshot}
		if snapshot != wanted.snapshot { // the viewport draws the tree of the saved scene
			r.Visited = probe.At(wanted.snapshot, wanted.snapshot, wanted.at).Visited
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

// moveTo moves the probe, perhaps as a step of a drag.
func (p *Pane) moveTo(to geom.Vec3, phase widget.Phase) {
	switch {
	case phase == widget.Cancelled:
		p.at = p.before
	case phase != widget.Unchanged && geom.Finite(to):
		p.at = to
	}
	if phase == widget.Done {
		p.before = p.at
	}
}

// Commands implements [session.CommandSource].
func (p *Pane) Commands() []session.Command {
	hasFields := func() bool { return p.HasResult() && p.Result().Snapshot.Fields.Len() > 0 }
	control := func(id, title string, change func()) session.Command {
		return session.Command{ID: "probe." + id, Title: p.Tr("Probe") + ": " + title, Enabled: hasFields, Run: func() {
			p.Do(session.ShowPane{ID: session.ProbePane})
			change()
		}}
	}
	slice := func(id, title string, measure probe.Measure) session.Command {
		return control(id, p.Tr("Slice")+", "+title, func() {
			p.sliced = !p.sliced || p.measure != measure
			p.measure = measure
		})
	}
	model := func(id string, choice modelChoice) session.Command {
		c := control(id, p.modelTitles()[choice], func() { p.model, p.modelChosen = choice, true })
		c.Enabled = func() bool { return hasFields() && (p.HasScene() || choice == snapshotModel) }
		return c
	}
	return []session.Command{
		control("place", p.Tr("Place it on a surface"), func() {
			p.Do(session.PickSurface{Picked: func(surface viewport.Surface) { p.moveTo(surface.Point, widget.Done) }})
		}),
		model("snapshot", snapshotModel),
		model("rendered", renderedModel),
		model("film", filmModel),
		slice("magnitude", p.Tr("Magnitude"), probe.Magnitude),
		slice("candidates", p.Tr("Candidates"), probe.CandidateCount),
		control("rays", p.Tr("Fan (an illustration)"), func() { p.rays = !p.rays }),
		control("lit", p.Tr("Highlight the visited nodes"), func() { p.lit = !p.lit }),
	}
}

// Layout implements [session.Pane].
func (p *Pane) Layout(f widget.Frame, area widget.Rect) {
	if p.Result().Snapshot.Fields.Len() == 0 {
		widget.EmptyNote(f, area, p.Tr("The snapshot has no fields to probe."))
		return
	}
	reading := p.currentReading()
	f.Scroll("probe.controls", area.Left(min(330, area.W()*0.45)), func(f widget.Frame, column *widget.Rect) {
		*column = column.Inset(theme.Pad+2, theme.Gap+1)
		p.drawControls(f, column)
	})
	f.Fill(area.Left(1), f.Border)
	if reading.snapshot == nil {
		return
	}
	p.drawTotals(f, area.Top(theme.Bar).Inset(theme.Pad+2, 0), reading)
	p.drawShares(f, area, reading)
}

func (p *Pane) drawControls(f widget.Frame, column *widget.Rect) {
	row := func(label string) widget.Rect {
		r := column.Top(theme.Row+1).Inset(0, 1.5)
		f.Label(r.Left(56), label, widget.Style{Colour: f.Muted})
		return r
	}
	r := row(p.Tr("Point"))
	if f.Button("probe.place", r.Right(theme.Row), widget.Button{
		Icon: icons.MapsMyLocation, Flat: true, Tip: p.Tr("Place it on a surface"),
	}) {
		p.Run("probe.place")
	}
	r.Right(2)
	widget.Vector(f, "probe.at", r, p.at, func(axis int, value float32, phase widget.Phase) {
		to := p.at
		to[axis] = value
		p.moveTo(to, phase)
	})

	models := p.modelTitles()
	r = row(p.Tr("Model"))
	if p.model == renderedModel {
		widget.BoundNumber(f, "probe.beta", r.Right(52), &p.beta, widget.Number{Step: 0.01})
		f.Label(r.Right(40), "Beta", widget.Style{Colour: f.Muted, Align: text.Middle})
	} else if !p.HasScene() { // a dump lacks what the others need
		models = models[:1]
	}
	f.Select("probe.model", r, models[p.model],
		widget.Choices(models, int(p.model), func(i int) { p.model = modelChoice(i) }))

	r, current := row(p.Tr("Slice")), 0
	measures := []string{p.Tr("None"), p.Tr("Magnitude"), p.Tr("Candidates")}
	if p.sliced {
		current = 1 + int(p.measure)
		p.axis = widget.Segments(f, "probe.axis", r.Right(114), p.axis, widget.Button{Label: "YZ"},
			widget.Button{Label: "XZ"}, widget.Button{Label: "XY"})
		r.Right(theme.Gap)
	}
	f.Select("probe.slice", r, measures[current], widget.Choices(measures, current, func(i int) {
		p.sliced = i > 0
		p.measure = probe.Measure(max(0, i-1))
	}))

	r = row(p.Tr("Rays"))
	if p.rays {
		widget.BoundNumber(f, "probe.heading", r.Right(52), &p.heading, widget.Number{Step: 0.5})
		heading := p.Tr("heading")
		f.Label(r.Right(f.Measure(heading, widget.Style{})+theme.Pad), heading, widget.Style{Colour: f.Muted})
	}
	if f.Checkbox("probe.rays", r, p.Tr("Fan (an illustration)"), p.rays) {
		p.rays = !p.rays
	}
	if f.Checkbox("probe.lit", row("TLAS"), p.Tr("Highlight the visited nodes"), p.lit) {
		p.lit = !p.lit
	}
}

func (p *Pane) drawTotals(f widget.Frame, bar widget.Rect, r probeReading) {
	if f.HitArea("probe.total", bar).RightClicked {
		f.Copy(format.Vector(r.Accel))
	}
	f.Run(&bar, "|a| = "+format.Number(geom.Length(r.Accel)), widget.Style{Bold: true, Size: theme.TextSize + 2})
	bar.Left(theme.Pad + theme.Gap)
	small := widget.Style{Colour: f.Muted, Size: theme.SmallSize, Align: text.End}
	if len(r.Candidates) > check.CandidateCap {
		small.Colour = f.Warning
	}
	counts := p.Trf("Candidates: %s   Nodes visited: %s", format.Count(len(r.Candidates)), format.Count(len(r.Visited)))
	f.Label(bar.Right(f.Measure(counts, small)), counts, small)
	vector, digits := format.Vector(r.Accel), (widget.Style{Mono: true, Colour: f.Muted})
	if f.Measure(vector, digits) < bar.W() {
		f.Label(bar, vector, digits)
	}
}

func (p *Pane) drawShares(f widget.Frame, area widget.Rect, r probeReading) {
	if len(r.Shares)+len(r.idle) == 0 {
		widget.EmptyNote(f, area, p.Tr("No field reaches this point. Drag it in the viewport."))
		return
	}
	field := func(row int) int {
		if row < len(r.Shares) {
			return r.Shares[row].Field
		}
		return int(r.idle[row-len(r.Shares)])
	}
	subject := func(row int) viewport.Subject {
		if !p.HasScene() {
			return p.FieldSubject(field(row))
		}
		// The reading may be a result behind, or of the running game.
		if n, found := p.Scene().Lookup(r.snapshot.Scene.Node(r.snapshot.Fields.Nodes[field(row)]).Ref()); found {
			return viewport.Node(n.ID())
		}
		return viewport.Node(0)
	}
	number := widget.Style{Align: text.End}
	columns := []widget.Column{
		{Title: "#", Width: scenewidget.IDWidth(f, r.snapshot.Fields.Len()), Style: widget.Style{Colour: f.Faint}},
		{Title: p.Tr("Field")},
		{Title: "r", Width: 56, Style: number}, {Title: "u", Width: 60, Style: number},
		{Title: "f(u)", Width: 60, Style: number}, {Title: "|a|", Width: 84, Style: number},
	}
	if area.W() > 580 {
		columns = append(columns, widget.Column{
			Title: "a", Width: 200, Style: widget.Style{Align: text.End, Colour: f.Muted},
		})
	}
	scenewidget.SubjectTable(f, p.Session, "shares", area, columns, len(r.Shares)+len(r.idle), subject,
		func(row int) []string {
			id, name := strconv.Itoa(field(row)), path.Base(r.snapshot.FieldPath(field(row)))
			if row >= len(r.Shares) {
				return []string{id, name, "", "", "", p.Tr("out of reach"), ""}
			}
			share := r.Shares[row]
			return []string{
				id, name, format.Number(share.R), format.Number(share.U), format.Number(share.F),
				format.Number(geom.Length(share.Accel)),
				format.Vector(share.Accel),
			}
		})
}
