package main

// This file has the work that an edit causes, from the edit to all that the next frame needs.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/app/film"
	"github.com/scenescope/scenescope/cmd/internal/headless"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/entity"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/viewport"
)

// inEditor is work on an open document.
func inEditor(scene string, prepare func(context.Context, *headless.Editor) step) work {
	return func(ctx context.Context, p project) (step, error) {
		origin, err := document.Locate(p.file(scene), "")
		if err != nil {
			return nil, err
		}
		editor, err := headless.Open(ctx, origin, document.Options{})
		if err != nil {
			return nil, err
		}
		return prepare(ctx, editor), editor.Rest(ctx)
	}
}

// drag is one long gesture. The assignment is a format that takes a number, which never repeats.
func drag(scene, assignment string) work {
	return inEditor(scene, func(ctx context.Context, editor *headless.Editor) step {
		gesture := editor.Document.NewGesture()
		return func(n int) error {
			change, err := edit.ParseAssignment(fmt.Sprintf(assignment, n+1))
			if err != nil {
				return err
			}
			return editor.Edit(ctx, gesture, change)
		}
	})
}

func move(scene, node string) work { return drag(scene, node+":position=Vector3(%de-2, 1, 2)") }

// resizeMesh drags the size of a mesh that one node in flat_100k has for itself.
func resizeMesh() work {
	return inEditor("flat_100k", func(ctx context.Context, editor *headless.Editor) step {
		prop, _ := editor.Result.Saved.Find("City/District500/Prop3")
		failure := editor.Edit(ctx, 0, func(tx *edit.Tx) error { return tx.MakeUnique(prop.Ref(), "mesh") })
		gesture := editor.Document.NewGesture()
		return func(n int) error {
			size := edit.Plain(tscn.MakeVec3(geom.Vec3{1 + float32(n+1)/100, 2, 1}))
			return cmp.Or(failure, editor.Edit(ctx, gesture, func(tx *edit.Tx) error {
				return tx.Set(prop.Ref(), "mesh:size", size)
			}))
		}
	})
}

// moveBrush slides the round window of an inner room along its wall, a tenth of a millimetre at a time.
func moveBrush(scene string) work {
	return drag(scene, "Level/Room55/Window:position=Vector3(%de-4, 0.4, 4.75)")
}

// coarseFilm drags the strength of a scene's first field, and traces the first picture that the window would show.
func coarseFilm(scene string) work {
	return inEditor(scene, func(ctx context.Context, editor *headless.Editor) step {
		gesture, snapshot := editor.Document.NewGesture(), editor.Result.Snapshot
		return func(n int) error {
			if snapshot.Fields.Len() == 0 {
				return errors.New("the scene has no field")
			}
			change, err := edit.ParseAssignment(fmt.Sprintf("%s:Amp=%de-4", snapshot.FieldPath(0), 5000+n))
			if err != nil {
				return err
			}
			if err := editor.Edit(ctx, gesture, change); err != nil {
				return err
			}
			prepared, err := film.New(editor.Result.Snapshot, editor.Result.Blockout)
			if err != nil {
				return err
			}
			for _, err := range prepared.Refine(ctx, image.Pt(480, 270)) {
				return err
			}
			return nil
		}
	})
}

type treeEdit func(tx *edit.Tx, nodes []model.NodeRef) error

func rename(tx *edit.Tx, nodes []model.NodeRef) (err error) {
	for _, node := range nodes {
		err = cmp.Or(err, tx.Rename(node, "Renamed"))
	}
	return err
}

func reparent(tx *edit.Tx, nodes []model.NodeRef) error {
	parent, err := tx.Find("City/District700")
	return cmp.Or(err, tx.Move(edit.Place{Parent: parent}, nodes...))
}

func remove(tx *edit.Tx, nodes []model.NodeRef) error { return tx.Delete(nodes...) }

// onBodies is two steps in flat_100k: one changes a body of three nodes in each of some districts, and the other undoes
// that. Each starts when the document is at rest, as it is by the time that a user has chosen a command.
func onBodies(count int, change treeEdit, timeUndo bool) work {
	return inEditor("flat_100k", func(ctx context.Context, editor *headless.Editor) step {
		var bodies []model.NodeRef
		for i := range count {
			body, _ := editor.Result.Saved.Find(fmt.Sprintf("City/District%d/Body3", (500+i)%1000))
			bodies = append(bodies, body.Ref())
		}
		apply := func() error { return editor.Edit(ctx, 0, func(tx *edit.Tx) error { return change(tx, bodies) }) }
		undo := func() error {
			editor.Document.Undo()
			return editor.Await(ctx)
		}
		rest := func() error { return editor.Rest(ctx) }
		return func(int) error {
			if timeUndo {
				return cmp.Or(untimed(ctx, apply, rest), undo(), untimed(ctx, rest))
			}
			return cmp.Or(apply(), untimed(ctx, rest, undo, rest))
		}
	})
}

func restructure(count int, change treeEdit) work { return onBodies(count, change, false) }

func undo(count int) work { return onBodies(count, remove, true) }

// updateEntities moves some of 10,000 bodies of three nodes each.
func updateEntities(count int) work {
	return onResult("district", func(ctx context.Context, level *document.Result) step {
		request := document.Request{Project: level.Saved.Project(), File: level.Saved.File(), Provisional: true}
		world, pipeline, ids := entity.NewFacade(request.Project.Load), document.NewPipeline(), make([]string, 10_000)
		for i := range ids {
			ids[i] = fmt.Sprint("guard-", i)
		}
		var content *viewport.Content
		update := func(n, stride int) error {
			for i := n % stride; i < len(ids); i += stride {
				at := geom.Vec3{float32(i%100*2) + float32(n)/100, 0, float32(i / 100 * 2)}
				moved, err := entity.NewSnapshot(ids[i], at, float32(i+n)/100, "res://guard.tscn", 1, true)
				if err := cmp.Or(err, world.Present(ctx, moved)); err != nil {
					return err
				}
			}
			request.Entities = world.Population()
			result, err := pipeline.Run(ctx, request)
			if err == nil {
				content = viewport.NewContent(result.Source(), content)
				content.Legend(viewport.View{Layers: viewport.DefaultLayers})
			}
			return err
		}
		failure := update(0, 1)
		return func(n int) error { return cmp.Or(failure, update(n+1, len(ids)/count)) }
	})
}
