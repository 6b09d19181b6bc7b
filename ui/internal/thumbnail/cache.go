package thumbnail

import (
	"context"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/ui/canvas"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/viewport"
)

// Cache keeps the thumbnails of a project's scenes. It draws one at a time in the background, and only those that
// are asked for. The zero value is ready.
type Cache struct {
	entries map[cacheKey]entry
	drawing bool
}

type cacheKey struct {
	dir, res string
	style    Style
}

type entry struct {
	project *model.Project // that it was drawn from
	picture *canvas.Picture
}

const (
	mostEntries = 1000
	// mostNodes keeps a huge level from taking the processor for a picture the size of a stamp.
	mostNodes = 20_000
)

// Get gives the thumbnail of a scene in a session's project. That is nil if it is not ready or has nothing to show,
// and may be of an earlier version of the files.
func (c *Cache) Get(s *session.Session, res string, style Style) *canvas.Picture {
	key, project := cacheKey{s.State().Origin.Dir, res, style}, s.Project()
	cached, known := c.entries[key]
	if c.drawing || known && (cached.project == project || key.dir == "") {
		return cached.picture
	}
	c.drawing = true
	work := func(ctx context.Context) *canvas.Picture { return style.scene(ctx, project, res) }
	session.InBackground(s, work, func(picture *canvas.Picture) {
		if c.entries == nil || len(c.entries) >= mostEntries {
			c.entries = map[cacheKey]entry{}
		}
		c.entries[key], c.drawing = entry{project, picture}, false
	})
	return cached.picture
}

func (s Style) scene(ctx context.Context, project *model.Project, res string) *canvas.Picture {
	scene, err := project.Load(context.WithoutCancel(ctx), res) // another tab may want the picture
	if err != nil || scene.Len() > mostNodes {
		return nil
	}
	solved, err := blockout.NewSolver().Solve(context.WithoutCancel(ctx), scene, blockout.Options{})
	if err != nil {
		return nil
	}
	content := viewport.NewContent(viewport.Source{Scene: solved.Scene, Blockout: solved}, nil)
	if content.Present(viewport.Solids) == 0 {
		return nil
	}
	return s.draw(content)
}
