// Package thumbnail draws small pictures of scenes. They are not stored, so they follow the files, the theme and the
// scale.
package thumbnail

import (
	"context"
	"image"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/feed"
	"github.com/scenescope/scenescope/assets"
	"github.com/scenescope/scenescope/model/entity"
	"github.com/scenescope/scenescope/ui/canvas"
	"github.com/scenescope/scenescope/viewport"
	"github.com/scenescope/scenescope/viewport/camera"
)

// Style is how thumbnails are drawn. Size is in real pixels.
type Style struct {
	Size  image.Point
	Scale float32
	Theme viewport.Theme
}

// Samples draws the bundled samples, by name.
func (s Style) Samples(ctx context.Context) map[string]*canvas.Picture {
	pictures := map[string]*canvas.Picture{}
	for _, sample := range assets.SampleList() {
		if result, err := buildSample(ctx, sample); err == nil { // opening it would say why not
			pictures[sample.Name] = s.draw(viewport.NewContent(result.Source(), nil))
		}
	}
	return pictures
}

func (s Style) draw(content *viewport.Content) *canvas.Picture {
	view := viewport.View{
		Camera: content.Home(camera.Default(), s.Size), Size: s.Size, Scale: s.Scale / 2, Theme: s.Theme,
		Layers: viewport.Solids | viewport.FieldShells, Grid: viewport.GridLight, Quality: viewport.Smooth,
		Shading: viewport.Lit,
	}
	return &canvas.Picture{RGBA: new(viewport.Renderer).Render(content, view, nil)}
}

// buildSample builds a sample as it is at the end of its feed.
func buildSample(ctx context.Context, sample assets.Sample) (*document.Result, error) {
	origin := document.SampleOrigin(sample.Scene)
	project, file, err := origin.Read()
	if err != nil {
		return nil, err
	}
	world := entity.NewFacade(project.Load)
	if sample.Feed != "" {
		reader, _, err := origin.OpenFeed(sample.Feed, nil)
		if err != nil {
			return nil, err
		}
		defer reader.Close()
		// A refused line changes nothing.
		if err := reader.Drain(ctx, func(c feed.Command) { _ = c.Apply(ctx, world) }); err != nil {
			return nil, err
		}
	}
	return document.NewPipeline().Run(ctx, document.Request{Project: project, File: file, Entities: world.Population()})
}
