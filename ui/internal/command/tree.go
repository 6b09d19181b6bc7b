package command

import (
	"context"
	"slices"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/ui/internal/dialog"
	"github.com/scenescope/scenescope/ui/internal/session"
)

// treeCommands change which nodes there are, and where.
func (e editor) treeCommands() []session.Command {
	has := e.HasEditableNodes
	return []session.Command{
		{ID: "edit.add", Title: e.Tr("Add a node…"), Keys: "Ctrl+A", Enabled: e.HasScene, Run: e.chooseClass},
		{
			ID: "edit.instance", Title: e.Tr("Instance a scene…"), Keys: "Ctrl+Shift+A", Enabled: e.HasScene,
			Run: e.chooseInstance,
		},
		{ID: "edit.field", Title: e.Tr("Add field"), Enabled: e.HasScene, Run: e.addField},
		{ID: "edit.group", Title: e.Tr("Group under a new node"), Keys: "Ctrl+G", Enabled: has, Run: e.group},
		{ID: "edit.drop", Title: e.Tr("Drop to the floor"), Keys: "PageDown", Enabled: has, Run: e.drop},
		{ID: "edit.reparent", Title: e.Tr("Reparent…"), Enabled: has, Run: e.chooseParent},
		{
			ID: "edit.up", Title: e.Tr("Move up in the tree"), Keys: "Ctrl+Up", Enabled: has, Run: func() {
				e.reorder(-1)
			},
		},
		{
			ID: "edit.down", Title: e.Tr("Move down in the tree"), Keys: "Ctrl+Down", Enabled: has,
			Run: func() { e.reorder(1) },
		},
		{
			ID: "edit.openinstance", Title: e.Tr("Open the instance's scene"), Keys: "Ctrl+Shift+O",
			Enabled: func() bool { return e.instancedScene() != "" },
			Run:     func() { e.Do(session.OpenInProject{Res: e.instancedScene()}) },
		},
	}
}

// instancedScene is the file of the nearest instance at or above the primary node, or "".
func (e editor) instancedScene() string {
	for n, ok := e.Primary(); ok; n, ok = n.Parent() {
		if n.InstanceOf() != "" || n.Owned() {
			return n.InstanceOf()
		}
	}
	return ""
}

// group uses a CSGCombiner3D for CSG shapes, so that they stay a part of their solid.
func (e editor) group() {
	nodes, class := e.TopNodes(), "CSGCombiner3D"
	if slices.ContainsFunc(nodes, func(n model.Node) bool { return !n.Is(model.CSGShape) }) {
		class = "Node3D"
	}
	e.Edit(e.Tr("Group under a new node"), func(tx *edit.Tx) error {
		_, err := tx.Group(class, session.Refs(nodes)...)
		return err
	})
}

func (e editor) chooseParent() {
	refs := session.Refs(e.TopNodes())
	outside := func(n model.Node) bool {
		for ok := true; ok; n, ok = n.Parent() {
			if e.IsSelected(n.ID()) {
				return false
			}
		}
		return true
	}
	choices := dialog.NodeChoices(e.Session, outside, func(parent model.NodeRef) {
		e.Edit(e.Tr("Reparent"), func(tx *edit.Tx) error { return tx.Move(edit.Place{Parent: parent}, refs...) })
	})
	e.Do(session.ShowDialog{Dialog: dialog.NewPicker(e.Tr("Choose the new parent"), choices)})
}

// reorder moves each selected node past the sibling above it, or below for a step of 1.
func (e editor) reorder(step int) {
	nodes := e.TopNodes()
	selected := session.Refs(nodes)
	if step > 0 {
		slices.Reverse(nodes)
	}
	e.editEach(e.Tr("Reorder"), nodes, func(tx *edit.Tx, ref model.NodeRef) error {
		parent, hasParent := tx.Parent(ref)
		if !hasParent {
			return nil
		}
		siblings := tx.Children(parent)
		passed := slices.Index(siblings, ref) + step
		switch {
		case passed < 0 || passed >= len(siblings) || slices.Contains(selected, siblings[passed]):
			return nil
		case step > 0:
			return tx.Move(tx.After(siblings[passed]), ref)
		}
		return tx.Move(edit.Place{Parent: parent, Before: siblings[passed]}, ref)
	})
}

func (e editor) drop() {
	e.Edit(e.Tr("Drop to the floor"), edit.DropToFloor(context.Background(), session.Refs(e.TopNodes())...))
}
