package main

import (
	"context"
	"image"
	"math/rand/v2"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract/tlas"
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
func fullFrames(scene string, shading viewport.Shading) work {
	return orbit(scene, viewport.View{Size: frameSize(), Shading: shading})
}

func frameSize() image.Point { return image.Pt(1280, 720) }

// firstPicture reads a scene with nothing cached, and draws it without waiting for its textures, as the window does.
func firstPicture(scene string) work {
	return func(ctx context.Context, p project) (step, error) {
		return func(int) error {
			result, err := p.build(ctx, scene)
			if err != nil {
				return err
			}
			content := viewport.NewContent(result.Source(), nil)
			view := viewport.View{
				Size: frameSize(), Shading: viewport.Lit, Layers: content.DefaultLayers(),
				Camera: content.Home(camera.Default(), frameSize()),
			}
			renderer := viewport.Renderer{TexturesArrived: func() {}}
			renderer.Render(content, view, nil)
			return untimed(ctx, func() error { // The decoding must not run on into the next step.
				new(viewport.Renderer).Render(content, view, nil)
				return nil
			})
		}, nil
	}
}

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
