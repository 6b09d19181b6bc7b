package ui

import (
	"strconv"
	"strings"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

const changesID = "changes"

// drawChanges lists what a save would write.
func (w *Window) drawChanges(f frame, area rect) {
	changes := w.state.Changes
	if len(changes) == 0 {
		drawEmpty(f, area, w.tr("Nothing has changed since the file was saved."))
		return
	}
	f.List(changesID, area.Inset(0, theme.Gap), len(changes), theme.Row, func(f frame, i int, r rect) {
		change := changes[i]
		subject, what := w.describeChange(change)
		if touch := f.Row(changesID, i, r, change.Subject == w.selectedPath); touch.Clicked {
			w.selectPath(change.Subject)
		} else if touch.RightClicked {
			f.Copy(subject + "  " + what)
		}
		r = r.Inset(theme.Gap, 0)
		if f.Button("revert."+strconv.Itoa(i), r.Left(theme.Row), widget.Button{
			Icon: icons.ContentUndo, Flat: true, Tip: w.tr("Revert this change"),
		}) {
			w.document.Revert(w.tr("Revert this change"), change)
		}
		r.Left(theme.Gap)
		f.Label(r.Left(r.W()*0.36), subject, style{})
		f.Label(r.Inset(theme.Pad, 0), what, style{Colour: f.Muted})
	})
}

func (w *Window) describeChange(c edit.Change) (subject, what string) {
	switch c.Kind {
	case edit.Added:
		return c.Subject, w.tr("added")
	case edit.Removed:
		return c.Subject, w.tr("deleted")
	case edit.Renamed:
		return c.Subject, w.trf("renamed from %s", c.Old)
	case edit.WasBaked:
		return c.Subject, w.tr("baked")
	case edit.WasUnbaked:
		return c.Subject, w.tr("unbaked")
	}
	before, after := w.valueText(c.Old), w.valueText(c.New)
	if c.Old.ID()+c.New.ID() != "" { // an id would tell the user nothing
		before, after = resourceOf(w.state.Baseline, c, before), resourceOf(w.result().Saved, c, after)
	}
	if from, _ := c.Old.Transform(); c.Property == "transform" {
		if to, _ := c.New.Transform(); from.WithOrigin(to.Origin) == to { // a plain move reads better without the basis
			before, after = vectorText(from.Origin), vectorText(to.Origin)
		}
	}
	return c.Subject + " : " + c.Property, before + " → " + after
}

// resourceOf names the resource that a changed property of a node holds in a scene, if it does.
func resourceOf(scene *model.Scene, c edit.Change, otherwise string) string {
	if scene == nil {
		return otherwise
	}
	n, ok := scene.Find(c.Subject)
	if !ok || n.Properties().Resource(c.Property) == nil {
		return otherwise
	}
	resource := n.Properties().Resource(c.Property)
	name := resourceName(resource)
	for setting := range resource.Settings() {
		_, known := edit.ResourceProperties(resource).Table().Find(setting.Key)
		if known && setting.Value.ID() == "" && len(name) < 60 {
			name += " " + setting.Key + "=" + setting.Value.String()
		}
	}
	return name
}

func (w *Window) changeLines() (lines []string) {
	for _, change := range w.state.Changes {
		subject, what := w.describeChange(change)
		lines = append(lines, subject+"   "+what)
	}
	return lines
}

// valueText is a value on one line.
func (w *Window) valueText(value tscn.Value) string {
	const longest = 300
	if !value.Present() {
		return w.tr("default")
	}
	text := value.String()
	return strings.Join(strings.Fields(strings.ToValidUTF8(text[:min(len(text), longest)], "")), " ")
}
