package entities

import (
	"path"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/entity"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// Commands implements [session.CommandSource].
func (p *Pane) Commands() []session.Command {
	selected := func() bool {
		_, ok := p.SelectedEntity()
		return ok
	}
	anyEntities := func() bool {
		state := p.State().Entities
		return p.HasScene() && (state.Feed.Name != "" || len(p.Result().Entities)+state.Refusals > 0)
	}
	return []session.Command{
		{ID: "entities.add", Title: p.Tr("Add an entity from a file…"), Enabled: p.HasScene, Run: func() {
			p.Do(session.ChooseInProject(p.Tr("Godot scenes"), session.SceneExtensions(), p.place))
		}},
		{ID: "entities.remove", Title: p.Tr("Remove the entity"), Keys: "Delete", Enabled: selected, Run: func() {
			root, _ := p.SelectedEntity()
			p.Document().RemoveEntity(root.ID())
		}},
		{
			ID: "entities.clear", Title: p.Tr("Remove all entities"), Enabled: anyEntities,
			Run: p.Document().ClearEntities,
		},
	}
}

// AddItems is the menu of scenes to add as an entity.
func (p *Pane) AddItems() []widget.Item { return p.scenes.Items(p.Session, "", p.place) }

// place makes the next click on a surface present a scene there.
func (p *Pane) place(res string) {
	p.Do(session.PickSurface{Picked: func(surface viewport.Surface) {
		at := surface.Point
		at = geom.Vec3{gizmo.Snap(at[0], 0.01), gizmo.Snap(at[1], 0.001), gizmo.Snap(at[2], 0.01)}
		added, err := entity.NewSnapshot(p.freeID(res), at, 0, res, 1, true)
		if err != nil {
			p.Report(err)
			return
		}
		p.wanted = added.ID()
		p.Document().Present(added)
	}})
}

func (p *Pane) freeID(res string) string {
	for n := 1; ; n++ {
		id := strings.TrimSuffix(path.Base(res), path.Ext(res)) + "-" + strconv.Itoa(n)
		if _, taken := scenewidget.FindEntity(p.Session, id); !taken {
			return id
		}
	}
}

// Handle selects a new entity once it has arrived.
func (p *Pane) Handle(action session.Action) {
	if _, ok := action.(session.ResultChanged); !ok {
		return
	}
	if root, ok := scenewidget.FindEntity(p.Session, p.wanted); ok {
		p.wanted = ""
		p.SelectSubject(viewport.Node(root.Node))
	}
}
