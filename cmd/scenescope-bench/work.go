package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract/tlas"
	"github.com/scenescope/scenescope/model/entity"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport"
	"github.com/scenescope/scenescope/viewport/camera"
)

// build takes a scene through the whole pipeline.
func (p project) build(ctx context.Context, scene string) (*document.Result, error) {
	origin, err := document.Locate(p.file(scene), "")
	if err != nil {
		return nil, err
	}
	var request document.Request
	request.Project, request.File, err = origin.Read()
	if err != nil {
		return nil, err
	}
	return document.NewPipeline().Run(ctx, request)
}

// onResult is work on a scene that has been built.
func onResult(scene string, prepare func(context.Context, *document.Result) step) work {
	return func(ctx context.Context, p project) (step, error) {
		result, err := p.build(ctx, scene)
		if err != nil {
			return nil, err
		}
		return prepare(ctx, result), nil
	}
}

// stage stands in for the window, which gathers what there is to draw from each new result.
type stage struct{ content *viewport.Content }

func (s *stage) show(result *document.Result) {
	s.content = viewport.NewContent(result.Source(), s.content)
	s.content.Legend(viewport.View{Layers: viewport.DefaultLayers})
}

// drag is one long gesture in an open document, from each new value to all that the next frame needs.
// The assignment is a format that takes a number, which never repeats.
func drag(scene, assignment string) work {
	return func(ctx context.Context, p project) (step, error) {
		origin, err := document.Locate(p.file(scene), "")
		if err != nil {
			return nil, err
		}
		changed := make(chan struct{}, 1)
		open := document.Open(origin, document.Options{Notify: func() {
			select {
			case changed <- struct{}{}:
			default:
			}
		}})
		context.AfterFunc(ctx, open.Close)
		var window stage
		var shown *document.Result
		showNext := func() error {
			for {
				select {
				case <-ctx.Done():
					return ctx.Err()
				case <-changed:
				}
				state, events := open.Take()
				for _, event := range events {
					state.Fault = errors.Join(state.Fault, event.Err)
				}
				if state.Fault != nil {
					return state.Fault
				}
				if state.Result != shown {
					shown = state.Result
					window.show(shown)
					return nil
				}
			}
		}
		gesture := open.NewGesture()
		return func(n int) error {
			change, err := edit.ParseAssignment(fmt.Sprintf(assignment, n+1))
			if err != nil {
				return err
			}
			open.Edit("Drag", gesture, change)
			return showNext()
		}, showNext()
	}
}

// moveBrush slides the round window of an inner room along its wall, a tenth of a millimetre at a time.
func moveBrush(scene string) work {
	return drag(scene, "Level/Room55/Window:position=Vector3(%de-4, 0.4, 4.75)")
}

// solve runs the generators and the booleans, with nothing remembered.
func solve(scene string) work {
	return onResult(scene, func(ctx context.Context, result *document.Result) step {
		return func(int) error {
			_, err := blockout.NewSolver().Solve(ctx, result.Saved, blockout.Options{})
			return err
		}
	})
}

func buildTLAS() work {
	return onResult("fields_100k", func(_ context.Context, result *document.Result) step {
		boxes := result.Snapshot.Fields.Bounds
		return func(int) error {
			tlas.Build(boxes)
			return nil
		}
	})
}

// accelAt asks all over the cloud of fields, so that the tree does not stay in the nearest caches.
func accelAt() work {
	return onResult("fields_100k", func(_ context.Context, result *document.Result) step {
		snapshot, random := result.Snapshot, rand.New(rand.NewPCG(3, 4))
		side := float32(cloudSide(snapshot.Fields.Len()))
		return func(int) error {
			snapshot.AccelAt(geom.Vec3{side * random.Float32(), side * random.Float32(), side * random.Float32()})
			return nil
		}
	})
}

// fullFrames orbits as `scenescope render --frames` does.
func fullFrames(scene string) work { return orbit(scene, viewport.View{Size: image.Pt(1280, 720)}) }

func largeView() viewport.View {
	return viewport.View{Size: image.Pt(3840, 2160), Scale: 2, Layers: viewport.AllLayers, Quality: viewport.Moving}
}

func movingFrames(scene string) work { return orbit(scene, largeView()) }

// onView is work on a view of a whole scene, with its default layers unless some are chosen.
func onView(scene string, view viewport.View, prepare func(*viewport.Content, viewport.View) step) work {
	return onResult(scene, func(_ context.Context, result *document.Result) step {
		content, view := viewport.NewContent(result.Source(), nil), view
		if view.Layers == 0 {
			view.Layers = content.DefaultLayers()
		}
		view.Camera = content.Home(camera.Default(), view.Size)
		return prepare(content, view)
	})
}

func orbit(scene string, view viewport.View) work {
	return onView(scene, view, func(content *viewport.Content, view viewport.View) step {
		var renderer viewport.Renderer
		picture := renderer.Render(content, view, nil)
		return func(int) error {
			view.Camera = view.Camera.Orbit(0.1, 0)
			picture = renderer.Render(content, view, picture)
			return nil
		}
	})
}

func pick(scene string) work {
	return onView(scene, largeView(), func(content *viewport.Content, view viewport.View) step {
		return func(n int) error {
			content.Pick(view, float32(1400+n%1000), 1080)
			return nil
		}
	})
}

// updateEntities moves 10,000 bodies of three nodes each, and goes on to the snapshot and all that the next frame
// needs.
func updateEntities() work {
	return onResult("district", func(ctx context.Context, level *document.Result) step {
		request := document.Request{Project: level.Saved.Project(), File: level.Saved.File()}
		world, pipeline, ids := entity.NewFacade(request.Project.Load), document.NewPipeline(), make([]string, 10_000)
		for i := range ids {
			ids[i] = fmt.Sprint("guard-", i)
		}
		var window stage
		return func(n int) error {
			for i, id := range ids {
				moved, err := entity.NewSnapshot(id, geom.Vec3{
					float32(i%100*2) + float32(n)/100, 0, float32(i / 100 * 2),
				}, float32(i+n)/100, "res://guard.tscn", 1, true)
				if err == nil {
					err = world.Present(ctx, moved)
				}
				if err != nil {
					return err
				}
			}
			request.Entities = world.Population()
			result, err := pipeline.Run(ctx, request)
			if err == nil {
				window.show(result)
			}
			return err
		}
	})
}
