package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/cmd/internal/headless"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport"
)

// dragStep is how far --drag moves a node in each frame, in metres along the world's X.
const dragStep = 0.01

// renderDrag opens a scene as the window does, and drags a node by the window's way from an edit to its picture.
func (f *renderFlags) renderDrag(cmd *cobra.Command, flags *sceneFlags, scene string, view viewport.View) error {
	ctx, closeDocument := context.WithCancel(cmd.Context())
	defer closeDocument()
	editor, err := flags.openEditor(ctx, cmd, scene)
	if err != nil {
		return err
	}
	gesture := editor.Document.NewGesture()
	drag := func(frame int, view viewport.View) (*viewport.Content, viewport.View, error) {
		if err := editor.Edit(ctx, gesture, moveAlongX(f.dragged, float32(frame+1)*dragStep)); err != nil {
			return nil, view, fmt.Errorf("--drag: %w", err)
		}
		return editor.Content, view, nil
	}
	return f.render(cmd, editor.Content, view, drag)
}

func moveAlongX(nodePath string, metres float32) edit.Edit {
	return func(tx *edit.Tx) error {
		node, err := tx.Find(nodePath)
		if err != nil {
			return err
		}
		world := tx.World(node)
		return tx.SetWorld(node, world.WithOrigin(world.Origin.Add(geom.Vec3{metres, 0, 0})))
	}
}

func (f *sceneFlags) openEditor(ctx context.Context, cmd *cobra.Command, scene string) (*headless.Editor, error) {
	origin, err := document.Locate(scene, f.project)
	if err != nil {
		return nil, err
	}
	if origin.Dump() || f.entities != "" {
		return nil, errors.New("--drag changes a scene, so it cannot go with a dump or with --entities")
	}
	change, err := transaction(f.changes)
	if err != nil {
		return nil, err
	}
	editor, err := headless.Open(ctx, origin, document.Options{Runtime: f.runtime, Edits: []edit.Edit{change}})
	if err != nil {
		return nil, forTerminal(origin, err)
	}
	return editor, printDiagnostics(cmd, origin, editor.Result.Diagnostics)
}
