// Package command has the commands that change the scene and belong to no pane or tool.
package command

import (
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/session"
)

type editor struct{ *session.Session }

// Edit gives the commands of the Edit menu.
func Edit(s *session.Session) []session.Command {
	e := editor{s}
	canUndo := func() bool { return s.State().Undo != "" || s.State().Busy }
	canRedo := func() bool { return s.State().Redo != "" || s.State().Busy }
	onNodes := func(id, title, keys string, run func()) session.Command {
		return session.Command{ID: id, Title: title, Keys: keys, Enabled: s.HasEditableNodes, Run: run}
	}
	flag := func(id, title, keys, property string) session.Command {
		c := onNodes(id, title, keys, func() { e.toggleMetadata(title, property) })
		c.Checked = func() bool { return s.EditableNodes()[0].Properties().Bool(property) }
		return c
	}
	return append([]session.Command{
		{ID: "edit.undo", Title: s.Tr("Undo"), Keys: "Ctrl+Z", Enabled: canUndo, Run: s.Document().Undo},
		{ID: "edit.redo", Title: s.Tr("Redo"), Keys: "Ctrl+Shift+Z Ctrl+Y", Enabled: canRedo, Run: s.Document().Redo},
		onNodes("edit.duplicate", s.Tr("Duplicate"), "Ctrl+D", e.duplicate),
		onNodes("edit.delete", s.Tr("Delete"), "Delete", e.delete),
		onNodes("edit.hide", s.Tr("Show or hide"), "H", e.toggleVisible),
		flag("edit.lock", s.Tr("Lock"), "Ctrl+L", session.LockProperty),
		flag("edit.whole", s.Tr("Select as a whole"), "Ctrl+Shift+G", session.GroupProperty),
		{
			ID: "edit.copypath", Title: s.Tr("Copy node path"), Keys: "Ctrl+Shift+C", Enabled: e.hasNodes,
			Run: e.copyPaths,
		},
	}, slices.Concat(e.clipboardCommands(), e.treeCommands())...)
}

func (e editor) hasNodes() bool { return len(e.SelectedNodes()) > 0 }

// editEach makes one undo step of a change to each of some nodes.
func (e editor) editEach(label string, nodes []model.Node, change func(*edit.Tx, model.NodeRef) error) {
	refs := session.Refs(nodes)
	e.Edit(label, func(tx *edit.Tx) error {
		for _, ref := range refs {
			if err := change(tx, ref); err != nil {
				return err
			}
		}
		return nil
	})
}

func (e editor) setEach(label string, nodes []model.Node, property string, value tscn.Value) {
	e.editEach(label, nodes, func(tx *edit.Tx, ref model.NodeRef) error {
		return tx.Set(ref, property, edit.Plain(value))
	})
}

func (e editor) copyPaths() {
	var paths []string
	for _, n := range e.SelectedNodes() {
		paths = append(paths, n.Path())
	}
	e.Do(session.CopyText{Text: strings.Join(paths, "\n")})
}

func (e editor) duplicate() {
	refs := session.Refs(e.TopNodes())
	e.Edit(e.Tr("Duplicate"), func(tx *edit.Tx) error {
		_, err := tx.Duplicate(refs...)
		return err
	})
}

func (e editor) delete() {
	refs := session.Refs(e.TopNodes())
	e.Edit(e.Tr("Delete"), func(tx *edit.Tx) error { return tx.Delete(refs...) })
}

// toggleVisible hides all of the selection if any of it shows.
func (e editor) toggleVisible() {
	nodes := slices.DeleteFunc(e.EditableNodes(), func(n model.Node) bool {
		return !edit.ValueOf(n, "visible").Present()
	})
	shows := slices.ContainsFunc(nodes, func(n model.Node) bool {
		return e.Result().Saved.Node(n.ID()).Visible() // a generator may be hiding it
	})
	e.setEach("visible", nodes, "visible", tscn.MakeBool(!shows))
}

// toggleMetadata sets a switch that Godot's editor keeps by the presence of a line.
func (e editor) toggleMetadata(label, property string) {
	nodes := e.EditableNodes()
	if nodes[0].Properties().Bool(property) {
		e.editEach(label, nodes, func(tx *edit.Tx, ref model.NodeRef) error { return tx.Reset(ref, property) })
	} else {
		e.setEach(label, nodes, property, tscn.MakeBool(true))
	}
}
