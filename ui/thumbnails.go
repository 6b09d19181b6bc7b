package ui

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

// thumbnails are the samples' pictures on the welcome page, by name. They are drawn and not stored, so
// they follow the samples, the theme and the scale.
type thumbnails struct {
	look     thumbnailLook
	pictures map[string]*canvas.Picture
	running  bool
}

type thumbnailLook struct {
	size  image.Point
	scale float32
	theme viewport.Theme
}

// thumbnail gives a sample's picture, or nil until there is one.
func (w *Window) thumbnail(sample assets.Sample, look thumbnailLook) *canvas.Picture {
	if t := &w.thumbnails; !t.running && t.look != look {
		t.look, t.running = look, true
		go func() {
			pictures := map[string]*canvas.Picture{}
			for _, sample := range assets.SampleList() {
				// Opening it would say why not.
				if result, err := buildSample(context.Background(), sample); err == nil {
					pictures[sample.Name] = look.draw(result)
				}
			}
			w.later(func() { t.pictures, t.running = pictures, false })
		}()
	}
	return w.thumbnails.pictures[sample.Name]
}

func (l thumbnailLook) draw(result *document.Result) *canvas.Picture {
	content := viewport.NewContent(result.Source(), nil)
	view := viewport.View{
		Camera: content.Home(camera.Default(), l.size), Size: l.size, Scale: l.scale / 2, Theme: l.theme,
		Layers: viewport.Solids | viewport.FieldShells, Grid: viewport.GridLight, Quality: viewport.Smooth,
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
