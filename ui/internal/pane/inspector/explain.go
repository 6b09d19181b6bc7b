package inspector

import (
	"context"
	"path"
	"strings"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/check"
	"github.com/scenescope/scenescope/app/explain"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// origins are the values of a node that are not plain defaults.
type origins struct {
	path     string
	values   []explain.Value
	defaults int
}

// verdict says whether a node is in the snapshot, why, and what is amiss with it.
func (c column) verdict(n model.Node) {
	snapshot := c.Result().Snapshot
	v := explain.Node(snapshot, n)
	icon := widget.Icon(icons.ContentRemoveCircleOutline)
	colour := c.f.Muted
	title := c.Tr("Not in the snapshot")
	switch decided := snapshot.Verdict(n.ID()); {
	case decided.Rule == extract.FieldTaken:
		icon, colour, title = icons.ActionCheckCircle, c.f.Good, c.Trf("In the snapshot as field #%d", decided.Entity)
	case v.In:
		icon, colour, title = icons.ActionCheckCircle, c.f.Good, c.Trf("In the snapshot as geometry #%d",
			decided.Entity)
	case decided.Rule == extract.ShapeJoined:
		icon, title = icons.ContentLink, c.Tr("Part of another node's box")
	}
	line := c.area.Top(theme.Row)
	c.f.Icon(line.Left(theme.IconSize), icon, colour)
	line.Left(theme.Pad)
	if v.Cause != model.NoNode && v.Cause != n.ID() {
		cause := n.Scene().Node(v.Cause)
		v.Reason = strings.Replace(v.Reason, cause.Path(), cause.Name(), 1) // the button leads there
		button := widget.Button{Icon: icons.NavigationArrowForward, Flat: true, Tip: c.Trf("Select %s", cause.Path())}
		if c.f.Button("explain.cause", line.Right(theme.Row), button) {
			c.SelectSubject(viewport.Node(v.Cause))
		}
	}
	c.f.Label(line, title, widget.Style{Bold: true})
	for _, words := range append([]string{v.Reason}, v.Remarks...) {
		c.indented(words, widget.Style{Colour: c.f.Muted, Size: theme.TextSize - 1})
	}
	c.area.Top(theme.Gap)
}

// findings repeats the node's warnings. A generator has listed its own.
func (c column) findings(n model.Node) {
	const most = 4
	if _, isGenerator := c.Result().Blockout.Generator(n.ID()); isGenerator {
		return
	}
	found := c.Problems().ByPath[n.Path()]
	for _, d := range found[:min(len(found), most)] {
		c.remark(d.Severity, d.Message)
	}
}

// trueBox is the box that a node should have, if the snapshot's is too small.
func (c column) trueBox(n model.Node) {
	if box, larger := check.TrueBox(c.Result().Snapshot, n); larger && c.group("truebox", c.Tr("True bounds"), false) {
		c.figures("true.min", "min", box.Min[:]...)
		c.figures("true.max", "max", box.Max[:]...)
		c.remark(diag.Warning, c.Tr("The viewport has this box in amber, and the snapshot's smaller one in red."))
	}
}

// origins says where each value that is set came from, and what became of it.
func (c column) origins(n model.Node) {
	const most = 100
	if !c.group("origins", c.Tr("Where the values come from"), !c.UsesRenderer()) {
		return
	}
	result := c.ExactResult() // as for the line in the header
	n, known := result.Scene.Lookup(n.Ref())
	if !known {
		return
	}
	found := c.originsJob.Get(c.Session, n, func(context.Context) origins {
		found := origins{path: n.Path()}
		for _, value := range explain.ValuesIn(result.Snapshot, n, result.Blockout) {
			if value.Fate == explain.Default && value.AtStart == "" {
				found.defaults++
			} else if len(found.values) < most {
				found.values = append(found.values, value)
			}
		}
		return found
	})
	if found.path != c.PrimaryPath() {
		return
	}
	for _, value := range found.values {
		c.origin(value)
	}
	c.f.Label(c.area.Top(theme.Row), c.Trf("At their defaults: %d", found.defaults),
		widget.Style{Colour: c.f.Faint, Size: theme.SmallSize})
}

func (c column) origin(value explain.Value) {
	small, r := widget.Style{Colour: c.f.Faint, Size: theme.SmallSize}, c.area.Top(theme.Row-theme.Gap)
	place := func(at diag.Location) string { return path.Base(at.String()) }
	mouse := c.f.HitArea("origin."+value.Name, r)
	whole := value.Name + " = " + value.Text + "\n" + value.Origin(diag.Location.String)
	c.f.Tip(mouse, r, whole)
	if mouse.RightClicked {
		c.f.Copy(whole)
	}
	if value.At.File != "" {
		c.f.Label(r.Right(min(r.W()/2, c.f.Measure(place(value.At), small))), place(value.At), small)
	}
	c.f.Run(&r, value.Name, widget.Style{Colour: c.f.Muted})
	c.f.Label(r.Inset(theme.Gap+2, 0), value.Text, widget.Style{})
	for _, earlier := range value.Overrides {
		c.indented(c.Trf("overrides %s at %s", earlier.Text, place(earlier.At)), small)
	}
	if value.AtStart != "" {
		c.indented(format.Sentence(value.AtStart)+".", small)
	}
	fate := map[explain.Fate]string{
		explain.Migrated: c.Tr("migrated"), explain.Clamped: c.Tr("clamped"), explain.Ignored: c.Tr("ignored"),
	}[value.Fate]
	if fate != "" {
		c.indented(fate+": "+value.Note, widget.Style{Colour: c.f.Warning, Size: theme.SmallSize})
	}
}

// AddToView shows the true box of a selection whose box in the snapshot is too small.
func (p *Pane) AddToView(view *viewport.View) {
	id, isField := p.SelectedInSnapshot()
	if id < 0 || !p.HasScene() || !p.UsesRenderer() {
		return
	}
	s := p.Result().Snapshot
	entities := &s.Geometry.Entities
	if isField {
		entities = &s.Fields.Entities
	}
	if box, larger := check.TrueBox(s, s.Scene.Node(entities.Nodes[id])); larger && box.Finite() {
		view.Overlay.Boxes = append(view.Overlay.Boxes, viewport.Box{
			Box: box, Colour: theme.For(p.Settings.Light).Warning, Filled: true,
		},
			viewport.Box{Box: entities.Bounds[id], Colour: theme.For(p.Settings.Light).Error, Filled: true})
	}
}
