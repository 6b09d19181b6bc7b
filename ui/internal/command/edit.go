// Package command has the commands that change the scene and belong to no pane or tool.
package command

import (
	"strings"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/viewport"
)

type editor struct{ *session.Session }

// Edit gives the commands of the Edit menu.
func Edit(s *session.Session) []session.Command {
	e := editor{s}
	canUndo := func() bool { return s.State().Undo != "" || s.State().Busy }
	canRedo := func() bool { return s.State().Redo != "" || s.State().Busy }
	return []session.Command{
		{ID: "edit.undo", Title: s.Tr("Undo"), Keys: "Ctrl+Z", Enabled: canUndo, Run: s.Document().Undo},
		{ID: "edit.redo", Title: s.Tr("Redo"), Keys: "Ctrl+Shift+Z Ctrl+Y", Enabled: canRedo, Run: s.Document().Redo},
		{ID: "edit.duplicate", Title: s.Tr("Duplicate"), Keys: "Ctrl+D", Enabled: s.HasEditableNodes, Run: e.duplicate},
		{ID: "edit.delete", Title: s.Tr("Delete"), Keys: "Delete", Enabled: s.HasEditableNodes, Run: e.delete},
		{ID: "edit.hide", Title: s.Tr("Show or hide"), Keys: "H", Enabled: s.HasEditableNodes, Run: e.toggleVisible},
		{ID: "edit.field", Title: s.Tr("Add field"), Enabled: s.HasScene, Run: e.addField},
		{
			ID: "edit.copypath", Title: s.Tr("Copy node path"), Keys: "Ctrl+Shift+C", Enabled: e.hasNodes,
			Run: e.copyPaths,
		},
	}
}

func (e editor) hasNodes() bool { return len(e.SelectedNodes()) > 0 }

func (e editor) copyPaths() {
	var paths []string
	for _, n := range e.SelectedNodes() {
		paths = append(paths, n.Path())
	}
	e.Do(session.CopyText{Text: strings.Join(paths, "\n")})
}

func (e editor) centre() viewport.Surface {
	surface, _ := e.SurfaceAt(e.View.Area.Centre())
	return surface
}

func (e editor) addField() {
	parent, ok := e.Primary()
	position := e.centre().Point.Add(geom.Vec3{0, 1, 0})
	if ok && parent.ID() != 0 {
		position = parent.World().Origin
	} else {
		parent = e.Scene().Root()
	}
	for axis := range position {
		position[axis] = gizmo.Snap(position[axis], max(e.Settings.Snap, 0.001))
	}
	e.Edit(e.Tr("Add field"), edit.AddField(session.SavedAncestor(parent).Path(), position))
}

func (e editor) duplicate() { e.Edit(e.Tr("Duplicate"), edit.Duplicate(e.PrimaryPath())) }

func (e editor) delete() { e.Edit(e.Tr("Delete"), edit.Delete(e.PrimaryPath())) }

func (e editor) toggleVisible() {
	n, _ := e.Primary()
	saved := e.Result().Saved.Node(n.ID()) // a generator may be hiding it
	e.Edit("visible",
		edit.Set(edit.Target{Node: e.PrimaryPath(), Property: "visible"}, edit.Plain(tscn.MakeBool(!saved.Visible()))))
}
