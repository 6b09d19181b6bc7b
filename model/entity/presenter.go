package entity

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
)

// Loader loads the scene at a visual path. [model.Project.Load] is one.
type Loader func(ctx context.Context, path string) (*model.Scene, error)

// Stats are counts since the facade was made, and the time that they took, loading included.
type Stats struct {
	// Live is the number of entities now, and Visuals the number of scenes that have been loaded for them.
	Live, Visuals                       int
	Created, Replaced, Updated, Removed int
	CreateTime, ReplaceTime             time.Duration
}

// presented is an entity with the scene that shows it, which it shares with others.
type presented struct {
	Snapshot
	visual *model.Scene
}

// presenter owns one root for each id.
type presenter struct {
	load     Loader
	visuals  map[string]*model.Scene
	roots    map[string]*presented
	sorted   []*presented // nil once an entity has come or gone
	assigned map[Target]Assignment
	stats    Stats
}

func newPresenter(load Loader) *presenter {
	return &presenter{
		load: load, visuals: map[string]*model.Scene{}, roots: map[string]*presented{},
		assigned: map[Target]Assignment{},
	}
}

func (p *presenter) present(ctx context.Context, s Snapshot) error {
	root := p.roots[s.id]
	if root != nil && root.visualPath == s.visualPath {
		root.Snapshot = s
		p.stats.Updated++
		return nil
	}
	started := time.Now()
	visual, err := p.visual(ctx, s.visualPath)
	switch {
	case err != nil:
		return err
	case root == nil:
		p.roots[s.id], p.sorted = &presented{s, visual}, nil
		p.stats.Created++
		p.stats.CreateTime += time.Since(started)
	default:
		*root = presented{s, visual}
		p.stats.Replaced++
		p.stats.ReplaceTime += time.Since(started)
	}
	return nil
}

// visual loads a scene once. A failure is not remembered, so that sending the snapshot again can work.
func (p *presenter) visual(ctx context.Context, path string) (*model.Scene, error) {
	if scene := p.visuals[path]; scene != nil {
		return scene, nil
	}
	scene, err := p.load(ctx, path)
	var fault *diag.Diagnostic
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.As(err, &fault):
		return nil, &Refusal{MissingVisual, fmt.Sprintf("%s cannot be loaded: %s", path, fault.Message)}
	case err != nil:
		return nil, &Refusal{MissingVisual, fmt.Sprintf("%s cannot be loaded: %v", path, err)}
	case !scene.Root().Is(model.Node3D):
		return nil, &Refusal{
			InvalidVisualRoot, fmt.Sprintf("the root of %s is a %s, and not a Node3D", path, scene.Root().Class()),
		}
	}
	p.visuals[path] = scene
	return scene, nil
}

func (p *presenter) remove(id string) bool {
	if p.roots[id] == nil {
		return false
	}
	delete(p.roots, id)
	p.sorted = nil
	p.stats.Removed++
	return true
}

func (p *presenter) reload(ctx context.Context, load Loader) {
	p.load, p.visuals = load, map[string]*model.Scene{}
	failed := map[string]bool{}
	for _, root := range p.inOrder() {
		if failed[root.visualPath] {
			continue
		}
		if visual, err := p.visual(ctx, root.visualPath); err == nil {
			root.visual = visual
		} else {
			failed[root.visualPath] = true
		}
	}
}

func (p *presenter) inOrder() []*presented {
	if p.sorted == nil {
		p.sorted = slices.SortedFunc(maps.Values(p.roots), func(a, b *presented) int {
			return strings.Compare(a.id, b.id)
		})
	}
	return p.sorted
}
