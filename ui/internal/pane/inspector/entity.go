package inspector

import (
	"math"
	"path"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// presented is the part for an entity, and for any node of one.
func (c column) presented() {
	const share, degrees = 0.36, 180 / math.Pi
	type values = scenewidget.EntityValues
	root, ok := c.SelectedEntity()
	if !ok || !c.group("entity", c.Trf("Entity %s", root.ID()), false) {
		return
	}
	change := func(phase widget.Phase, change func(*values)) {
		c.entityEditor.Change(c.Session, root.ID(), phase, change)
	}
	c.f.Select("entity.scene", c.row("scene", share), path.Base(root.VisualPath()), func() []widget.Item {
		return c.entityScenes.Items(c.Session, root.VisualPath(), func(res string) {
			change(widget.Done, func(v *values) { v.Scene = res })
		})
	})
	moved := func(axis int, value float32, phase widget.Phase) {
		change(phase, func(v *values) { v.Position[axis] = value })
	}
	widget.Vector(c.f, "entity.position", c.row("position", share), root.Position(), moved)
	yaw := widget.Number{Value: float64(gizmo.Snap(root.Yaw()*degrees, 0.01)), Step: 0.5}
	c.f.Number("entity.yaw", c.row(c.Tr("yaw, degrees"), share), yaw, func(value float64, phase widget.Phase) {
		change(phase, func(v *values) { v.Yaw = float32(value / degrees) })
	})
	scale := widget.Number{Value: float64(root.Scale()), Min: 0.001, Max: math.Inf(1), Step: 0.01}
	c.f.Number("entity.scale", c.row("scale", share), scale, func(value float64, phase widget.Phase) {
		change(phase, func(v *values) { v.Scale = float32(value) })
	})
	if c.f.Checkbox("entity.visible", c.row("visible", share), "", root.Visible()) {
		change(widget.Done, func(v *values) { v.Visible = !v.Visible })
	}
	if c.action("entity.remove", widget.Button{Label: c.Tr("Remove the entity"), Icon: icons.ActionDelete}) {
		c.Run("entities.remove")
	}
}
