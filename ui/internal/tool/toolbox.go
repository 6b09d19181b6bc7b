// Package tool has the pointer's tools in the viewport.
package tool

import (
	"gioui.org/io/key"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Toolbox is the tools.
type Toolbox struct {
	*session.Session
	arrows         gizmo.Arrows
	entity         scenewidget.EntityEditor
	lackedMaterial string
}

// NewToolbox makes it.
func NewToolbox(s *session.Session) *Toolbox { return &Toolbox{Session: s} }

// Key implements [session.Tool].
func (t *Toolbox) Key(key.Event) bool { return false }

// Busy implements [session.Tool].
func (t *Toolbox) Busy() bool { return false }

// Layout implements [session.Tool].
func (t *Toolbox) Layout(f widget.Frame, _ session.Pointer) bool {
	if root, ok := t.SelectedEntity(); ok && !t.State().Entities.Feed.Playing {
		to, phase := t.arrows.Layout(f, t.Session, "handle", root.Position(), t.Settings.Snap)
		t.entity.Change(t.Session, root.ID(), phase, func(v *scenewidget.EntityValues) { v.Position = to })
	}
	n, ok := t.Primary()
	if !ok || n.Added() || !n.Is(model.Node3D) || n.ID() == 0 {
		return false
	}
	to, phase := t.arrows.Layout(f, t.Session, "handle", n.World().Origin, t.Settings.Snap)
	if parent, _ := n.Parent(); !n.Properties().Bool("top_level") {
		parentFromWorld, _ := parent.World().Inverse()
		to = parentFromWorld.Point(to)
	}
	for i := range to {
		to[i] = gizmo.Snap(to[i], 1e-4)
	}
	if geom.Finite(to) {
		t.Drag(t.Tr("Move"), phase,
			edit.Set(edit.Target{Node: n.Path(), Property: "position"}, edit.Plain(tscn.MakeVec3(to))))
	}
	return false
}

// Commands implements [session.CommandSource].
func (t *Toolbox) Commands() (commands []session.Command) {
	for _, s := range t.shapes() {
		commands = append(commands, session.Command{
			ID: "shape." + s.class, Title: t.Trf("Add %s", s.title), Icon: s.icon, Enabled: t.HasScene, Run: func() {
				t.addShape(s, t.View.Area.Centre())
			},
		})
	}
	return append(commands, t.snapCommands()...)
}
func (t *Toolbox) snapCommands() (commands []session.Command) {
	for _, step := range []float32{0, 0.125, 0.25, 0.5, 1, 2} {
		title := t.Trf("Snap to %s m", format.Number(step))
		if step == 0 {
			title = t.Tr("No snapping")
		}
		commands = append(commands, session.Command{
			ID: "snap." + format.Number(step), Title: title, Run: func() {
				t.Settings.Snap = step
			}, Checked: func() bool {
				return t.Settings.Snap == step
			},
		})
	}
	return commands
}
