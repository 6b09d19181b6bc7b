package command

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
)

// Blockout gives the commands for generators, operations and materials.
func Blockout(s *session.Session) []session.Command {
	e := editor{s}
	wrap := func(id, title string, class blockout.Class) session.Command {
		return session.Command{ID: id, Title: title, Enabled: s.HasEditableNodes, Run: func() { e.wrap(class) }}
	}
	hasGenerator := func() bool { return s.SelectedGenerator() != nil }
	commands := []session.Command{
		wrap("blockout.repeater", s.Tr("Wrap in a repeater"), blockout.Repeater),
		wrap("blockout.spreader", s.Tr("Wrap in a spreader"), blockout.Spreader),
		{ID: "blockout.bake", Title: s.Tr("Bake"), Keys: "Ctrl+B", Enabled: hasGenerator, Run: e.bake},
		{ID: "blockout.mesh", Title: s.Tr("Bake to a mesh"), Enabled: e.selectionIsCSG, Run: e.bakeMesh},
		{ID: "blockout.unbake", Title: s.Tr("Unbake"), Enabled: e.selectionIsBaked, Run: e.unbake},
		{
			ID: "blockout.paint", Title: s.Tr("Apply material to the selection"), Enabled: s.HasEditableNodes,
			Run: e.applyMaterial,
		},
		{
			ID: "blockout.operation", Title: s.Tr("Apply operation to the selection"), Enabled: s.HasEditableNodes,
			Run: e.applyOperation,
		},
	}
	for i, title := range scenewidget.OperationTitles(s) {
		operation := int64(i)
		commands = append(commands, session.Command{
			ID: "operation." + [...]string{"union", "intersection", "subtraction"}[i], Title: s.Trf("New shapes: %s",
				title),
			Icon: scenewidget.OperationIcon(operation), Enabled: s.HasScene,
			Run:     func() { s.Addon.Operation = operation },
			Checked: func() bool { return s.Addon.Operation == operation },
		})
	}
	for i, title := range scenewidget.MaterialTitles(s) {
		preset := settings.MaterialPreset(i)
		commands = append(commands, session.Command{
			ID: "material." + strconv.Itoa(i), Title: s.Trf("Material: %s", title), Enabled: s.HasScene,
			Run:     func() { e.chooseMaterial(preset, title) },
			Checked: func() bool { return s.Addon.Material == preset },
		})
	}
	return commands
}

// chooseMaterial asks for the custom material's file if there is none yet, or if it is chosen again.
func (e editor) chooseMaterial(preset settings.MaterialPreset, title string) {
	if preset != settings.CustomMaterial || e.Addon.CustomMaterial != "" && e.Addon.Material != preset {
		e.Addon.Material = preset
		return
	}
	e.Do(session.ChooseInProject(title, []string{"tres", "res", "material"}, func(res string) {
		e.Addon.Material, e.Addon.CustomMaterial = preset, res
	}))
}

func (e editor) applyOperation() {
	shapes := slices.DeleteFunc(e.EditableNodes(), func(n model.Node) bool { return !n.Is(model.CSGShape) })
	e.setEach("operation", shapes, "operation", tscn.MakeInt(e.Addon.Operation))
}

// applyMaterial gives the chosen material to the selected shapes, and to every shape below another selected node.
func (e editor) applyMaterial() {
	content := edit.Plain(tscn.MakeNull())
	if res := e.Addon.MaterialPath(); res != "" {
		content = edit.FromFile("Material", res)
	}
	takesMaterial := func(n model.Node) bool {
		return !n.Added() && (n.Inherits("MeshInstance3D") || n.Inherits("CSGPrimitive3D"))
	}
	var nodes []model.Node
	for _, top := range e.EditableNodes() {
		if takesMaterial(top) {
			nodes = append(nodes, top)
		} else {
			nodes = append(nodes, slices.DeleteFunc(slices.Collect(top.Subtree()), func(n model.Node) bool {
				return !takesMaterial(n)
			})...)
		}
	}
	if len(nodes) == 0 {
		e.Report(errors.New("the selection has no shape or mesh to take a material"))
		return
	}
	e.editEach(e.Tr("Material"), nodes, func(tx *edit.Tx, ref model.NodeRef) error {
		if n, _ := tx.Node(ref); n.Inherits("MeshInstance3D") {
			return tx.Set(ref, "material_override", content)
		}
		return tx.Set(ref, "material", content)
	})
}

func (e editor) unbake() {
	baked := slices.DeleteFunc(e.TopNodes(), func(n model.Node) bool { return !edit.Baked(n) })
	e.editEach(e.Tr("Unbake"), baked, (*edit.Tx).Unbake)
}

func (e editor) wrap(class blockout.Class) {
	e.editEach(string(class), e.TopNodes(), func(tx *edit.Tx, ref model.NodeRef) error { return tx.Wrap(ref, class) })
}

// bake takes every selected generator, and the one that made the primary node.
func (e editor) bake() {
	generators := slices.DeleteFunc(e.TopNodes(), func(n model.Node) bool {
		_, generates := e.Result().Blockout.Generator(n.ID())
		return !generates
	})
	if primary := e.Scene().Node(e.SelectedGenerator().Node); !slices.Contains(generators, primary) {
		generators = append(generators, primary)
	}
	e.editEach(e.Tr("Bake"), generators, func(tx *edit.Tx, ref model.NodeRef) error {
		return tx.Bake(context.Background(), ref)
	})
}

func (e editor) selectionIsBaked() bool {
	n, ok := e.Primary()
	return ok && edit.Baked(n)
}

func (e editor) selectionIsCSG() bool {
	n, ok := e.Primary()
	return ok && n.Is(model.CSGShape)
}

// bakeMesh takes the whole solid that the selected shape is a part of.
func (e editor) bakeMesh() {
	n, _ := e.Primary()
	root := edit.CSGRootOf(n).Ref()
	e.Edit(e.Tr("Bake to a mesh"), func(tx *edit.Tx) error { return tx.BakeMesh(context.Background(), root) })
}
