package scenewidget

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/entity"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// SceneMenu is a menu of the project's scenes, for what an entity shows.
type SceneMenu struct {
	scenes session.AsyncValue[*model.Project, []string]
}

// Items lists the scenes, those in use first.
func (m *SceneMenu) Items(s *session.Session, current string, chosen func(res string)) (items []widget.Item) {
	const most = 16
	if !s.HasScene() {
		return nil
	}
	project := s.Scene().Project()
	all := m.scenes.Get(s, project, func(context.Context) []string {
		return slices.DeleteFunc(slices.Clone(project.Files()), func(res string) bool {
			return !slices.Contains(session.SceneExtensions(), strings.TrimPrefix(path.Ext(res), "."))
		})
	})
	listed := map[string]bool{s.Scene().Path(): true}
	offer := func(res string) {
		if !listed[res] && len(items) < most {
			listed[res] = true
			items = append(items, widget.Item{
				ID: res, Label: strings.TrimPrefix(res, "res://"), Checked: res == current, Run: func() { chosen(res) },
			})
		}
	}
	for _, root := range s.Result().Entities {
		offer(root.VisualPath())
	}
	for _, res := range all {
		offer(res)
	}
	return append(items, widget.Item{}, widget.Item{
		ID: "browse", Label: s.Tr("Choose a file…"), Run: func() {
			s.Do(session.ChooseInProject(s.Tr("Godot scenes"), session.SceneExtensions(), chosen))
		},
	})
}

// EntityValues is an entity while it is being changed.
type EntityValues struct {
	Position   geom.Vec3
	Yaw, Scale float32
	Scene      string
	Visible    bool
}

// EntityEditor changes entities, which are no part of the file and so have no undo.
type EntityEditor struct {
	before entity.Snapshot // when the drag in progress began
}

// Change presents the entity with an id anew, with a change that may be a step of a drag.
func (e *EntityEditor) Change(s *session.Session, id string, phase widget.Phase, change func(*EntityValues)) {
	root, found := FindEntity(s, id)
	if !found || phase == widget.Unchanged {
		return
	}
	if e.before.ID() != id {
		e.before = root.Snapshot
	}
	v := EntityValues{e.before.Position(), e.before.Yaw(), e.before.Scale(), e.before.VisualPath(), e.before.Visible()}
	if phase != widget.Cancelled {
		change(&v)
	}
	if phase != widget.Changing {
		e.before = entity.Snapshot{}
	}
	changed, err := entity.NewSnapshot(id, v.Position, v.Yaw, v.Scene, v.Scale, v.Visible)
	if err != nil {
		s.Report(err)
		return
	}
	s.Document().Present(changed)
}

// FindEntity gives the presented entity with an id.
func FindEntity(s *session.Session, id string) (entity.Root, bool) {
	roots := s.Result().Entities
	i, found := slices.BinarySearchFunc(roots, id, func(root entity.Root, id string) int {
		return strings.Compare(root.ID(), id)
	})
	if found {
		return roots[i], true
	}
	return entity.Root{}, false
}
