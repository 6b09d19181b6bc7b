package ui

import (
	"math"
	"path"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/model/entity"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// entityFields is a snapshot while it is being changed.
type entityFields struct {
	position   geom.Vec3
	yaw, scale float32
	scene      string
	visible    bool
}

// changeEntity presents an entity with a change, which may be a step of a drag.
func (w *Window) changeEntity(root entity.Root, phase widget.Phase, change func(*entityFields)) {
	before := &w.analysis.entities.before
	if phase == widget.Unchanged {
		return
	}
	if before.ID() != root.ID() {
		*before = root.Snapshot
	}
	e := entityFields{before.Position(), before.Yaw(), before.Scale(), before.VisualPath(), before.Visible()}
	if phase != widget.Cancelled {
		change(&e)
	}
	w.kit.Settling = true
	if phase != widget.Changing {
		*before = entity.Snapshot{}
	}
	s, err := entity.NewSnapshot(root.ID(), e.position, e.yaw, e.scene, e.scale, e.visible)
	w.Report(err)
	if err == nil {
		w.document.Present(s)
	}
}

// presented is the inspector's part for an entity, and for any node of one.
func (s sheet) presented() {
	const share, degrees = 0.36, 180 / math.Pi
	root, ok := s.selectedEntity()
	if !ok || !s.group("entity", s.trf("Entity %s", root.ID()), false) {
		return
	}
	s.f.Select("entity.scene", s.row("scene", share), path.Base(root.VisualPath()), func() []widget.Item {
		return s.visualItems(root.VisualPath(), func(res string) {
			s.changeEntity(root, widget.Done, func(e *entityFields) { e.scene = res })
		})
	})
	position, phase := drawVector(s.f, "entity.position", s.row("position", share), root.Position())
	s.changeEntity(root, phase, func(e *entityFields) { e.position = position })
	yaw, phase := s.f.Number("entity.yaw", s.row(s.tr("yaw, degrees"), share), widget.Number{
		Value: float64(snapped(root.Yaw()*degrees, 0.01)), Step: 0.5,
	})
	s.changeEntity(root, phase, func(e *entityFields) { e.yaw = float32(yaw / degrees) })
	scale, phase := s.f.Number("entity.scale", s.row("scale", share), widget.Number{
		Value: float64(root.Scale()), Min: 0.001, Max: math.Inf(1), Step: 0.01,
	})
	s.changeEntity(root, phase, func(e *entityFields) { e.scale = float32(scale) })
	if s.f.Checkbox("entity.visible", s.row("visible", share), "", root.Visible()) {
		s.changeEntity(root, widget.Done, func(e *entityFields) { e.visible = !e.visible })
	}
	if s.action("entity.remove", widget.Button{Label: s.tr("Remove the entity"), Icon: icons.ActionDelete}) {
		s.document.RemoveEntity(root.ID())
	}
}

func (w *Window) drawEntityHandles(f frame) {
	if root, ok := w.selectedEntity(); ok && w.view.placing == nil && !w.state.Entities.Feed.Playing {
		to, phase := w.moveArrows(f, "handle", root.Position(), w.prefs.Snap)
		w.changeEntity(root, phase, func(e *entityFields) { e.position = to })
	}
}
