package command

import (
	"context"
	"errors"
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
	if n, ok := e.Primary(); ok && n.Is(model.CSGShape) {
		e.Edit("operation",
			edit.Set(edit.Target{Node: n.Path(), Property: "operation"}, edit.Plain(tscn.MakeInt(e.Addon.Operation))))
	}
}

// applyMaterial gives the chosen material to the selected shape, or to every shape below a combiner.
func (e editor) applyMaterial() {
	top, _ := e.Primary()
	content := edit.Plain(tscn.MakeNull())
	if res := e.Addon.MaterialPath(); res != "" {
		content = edit.FromFile("Material", res)
	}
	var edits []edit.Edit
	for n := range top.Subtree() {
		property := "material"
		if n.Inherits("MeshInstance3D") {
			property = "material_override"
		} else if !n.Inherits("CSGPrimitive3D") {
			continue
		}
		if !n.Added() {
			edits = append(edits, edit.Set(edit.Target{Node: n.Path(), Property: property}, content))
		}
		if n == top {
			break
		}
	}
	if len(edits) == 0 {
		e.Report(errors.New("the selection has no shape or mesh to take a material"))
		return
	}
	e.Edit(e.Tr("Material"), edit.All(edits...))
}

func (e editor) unbake() { e.Edit(e.Tr("Unbake"), edit.Unbake(e.PrimaryPath())) }

func (e editor) wrap(class blockout.Class) {
	e.Edit(string(class), edit.Wrap(e.PrimaryPath(), class))
}

func (e editor) bake() {
	e.Edit(e.Tr("Bake"), edit.Bake(context.Background(), e.Scene().Node(e.SelectedGenerator().Node).Path()))
}

func (e editor) selectionIsBaked() bool {
	n, ok := e.Primary()
	return ok && edit.Baked(n)
}
