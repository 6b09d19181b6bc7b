package command

import (
	"context"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/dialog"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/viewport"
)

// This file adds nodes and instances.

// parent is the node that new ones go under: the selected one, or the root.
func (e editor) parent() model.Node {
	if n, ok := e.Primary(); ok {
		return session.SavedAncestor(n)
	}
	return e.Scene().Root()
}

// centre is the point on the grid that the middle of the viewport shows.
func (e editor) centre() geom.Vec3 {
	surface, _ := e.SurfaceAt(e.View.Area.Centre())
	frame := gizmo.SurfaceFrame(surface.Point, surface.Normal)
	step := gizmo.Step(e.Settings.SnapStep(), e.Settings.Snapping(), 0)
	return frame.Point(gizmo.SnapOnSurface(&e.View, frame, surface.Point, viewport.Surface{}, step))
}

// add puts a node at its parent's origin, as Godot does. A child of the root goes where the user is looking.
func (e editor) add(label string, spec edit.NodeSpec) {
	parent := e.parent()
	if world := geom.Translation(e.centre()); parent.ID() == 0 {
		spec.World = &world
	}
	e.Edit(label, func(tx *edit.Tx) error {
		_, err := tx.Add(edit.Place{Parent: parent.Ref()}, spec)
		return err
	})
}

func (e editor) chooseClass() {
	var choices []dialog.Choice
	classes := append(model.Subclasses("Node3D"), "Node", "WorldEnvironment", "AnimationPlayer", "AudioStreamPlayer",
		"Timer")
	for _, class := range classes {
		run := func() { e.add(e.Trf("Add %s", class), edit.NodeSpec{Class: class}) }
		choices = append(choices, dialog.Choice{Title: class, Run: run})
	}
	e.Do(session.ShowDialog{Dialog: dialog.NewPicker(e.Tr("Type a class"), choices)})
}

func (e editor) chooseInstance() {
	chosen := func(res string) { Instance(e.Session, res) }
	picker := dialog.NewFilePicker(e.Session, e.Tr("Instance a scene…"), session.SceneExtensions(), chosen)
	e.Do(session.ShowDialog{Dialog: picker})
}

// Instance adds a scene or a model under the selected node.
func Instance(s *session.Session, res string) {
	if e := (editor{s}); e.parent().ID() == 0 {
		InstanceAt(s, res, e.centre())
	} else {
		e.add(s.Tr("Instance"), edit.NodeSpec{Scene: res})
	}
}

// InstanceAt adds a scene or a model under the root, standing on a point of the world.
func InstanceAt(s *session.Session, res string, foot geom.Vec3) {
	project := s.Scene().Project()
	s.Edit(s.Tr("Instance"), func(tx *edit.Tx) error {
		scene, err := project.Load(context.Background(), res)
		if err != nil {
			return err
		}
		solved, err := blockout.NewSolver().Solve(context.Background(), scene, blockout.Options{})
		if err != nil {
			return err
		}
		world := scene.Root().Local().WithOrigin(geom.Vec3{}) // it keeps the turn and the scale of its root
		box := gizmo.Bounds(solved.Scene.Root(), geom.Translation(scene.Root().Local().Origin.Mul(-1)))
		world.Origin = foot
		if !box.Empty() && box.Finite() {
			world.Origin[1] = gizmo.Snap(foot[1]-box.Min[1], 1e-4)
		}
		_, err = tx.Add(edit.Place{Parent: tx.Root()}, edit.NodeSpec{Scene: res, World: &world})
		return err
	})
}

func (e editor) addField() {
	parent, position := e.parent(), e.centre().Add(geom.Vec3{0, 1, 0})
	if parent.ID() != 0 {
		position = parent.World().Origin
	}
	e.Edit(e.Tr("Add field"), func(tx *edit.Tx) error { return tx.AddField(parent.Ref(), position) })
}
