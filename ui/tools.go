package ui

// This file has the commands that add, remove and bake nodes.

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"gioui.org/f32"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

type shape struct {
	class, title string
	icon         widget.Icon
	reach        geom.Vec3 // from its origin to its sides, at its default size
}

// shapes and operations are in the addon's order.
func (w *Window) shapes() []shape {
	drawn, half := theme.Shapes(), geom.Vec3{0.5, 0.5, 0.5}
	return []shape{
		{"CSGBox3D", w.tr("Box"), drawn.Box, half},
		{"CSGCylinder3D", w.tr("Cylinder"), drawn.Cylinder, geom.Vec3{0.5, 1, 0.5}},
		{"CSGMesh3D", w.tr("Mesh"), drawn.Mesh, half},
		{"CSGPolygon3D", w.tr("Polygon"), drawn.Polygon, geom.Vec3{}},
		{"CSGSphere3D", w.tr("Sphere"), icons.ImageLens, half},
		{"CSGTorus3D", w.tr("Torus"), icons.ImagePanoramaFishEye, geom.Vec3{1, 0.25, 1}},
	}
}

type operation struct {
	id, title string
	icon      widget.Icon
}

func (w *Window) operations() []operation {
	drawn := theme.Shapes()
	return []operation{
		{"union", w.tr("Union"), drawn.Union}, {"intersection", w.tr("Intersection"), drawn.Intersection}, {
			"subtraction", w.tr("Subtraction"), drawn.Subtraction,
		},
	}
}

func (w *Window) operationTitles() (titles []string) {
	for _, o := range w.operations() {
		titles = append(titles, o.title)
	}
	return titles
}

// materialTitles is by settings.MaterialPreset.
func (w *Window) materialTitles() []string {
	return []string{w.tr("None"), w.tr("Light grid"), w.tr("Dark grid"), w.tr("Orange grid"), w.tr("Custom material")}
}

func (w *Window) materialCommands() (commands []command) {
	for i, title := range w.materialTitles() {
		preset := settings.MaterialPreset(i)
		commands = append(commands, command{
			id: "material." + strconv.Itoa(i), title: w.trf("Material: %s", title), when: w.hasScene,
			checked: func() bool { return w.addon.Material == preset },
			run: func() {
				if preset == settings.CustomMaterial && (w.addon.CustomMaterial == "" || w.addon.Material == preset) {
					w.chooseInProject(title, []string{"tres", "res", "material"}, func(res string) {
						w.addon.Material = preset
						w.addon.CustomMaterial = res
					})
				} else {
					w.addon.Material = preset
				}
			},
		})
	}
	return commands
}

// anchor is the node beside which a new one goes: the selection, or the nearest saved node above it.
func anchor(n model.Node) model.Node {
	for n.Added() {
		n, _ = n.Parent()
	}
	return n
}

// addShape puts a shape on the surface under a point of the window. A union rests on the surface, and a
// cutter is sunk halfway into it.
func (w *Window) addShape(s shape, at f32.Point) {
	surface := w.surfaceAt(at)
	node := edit.NewNode{
		Name: strings.TrimSuffix(strings.TrimPrefix(s.class, "CSG"), "3D"), Class: s.class, Position: surface.Point,
	}
	for axis, normal := range surface.Normal {
		if max(normal, -normal) < 0.01 {
			node.Position[axis] = snapped(node.Position[axis], w.prefs.Snap)
		} else if w.addon.Operation == int64(blockout.Union) {
			node.Position[axis] += normal * s.reach[axis]
		}
		node.Position[axis] = snapped(node.Position[axis], 0.001)
	}
	beside, selected := w.selectedNode()
	if !selected || !beside.Is(model.Node3D) {
		beside = w.scene().Root()
		if hit := surface.Subject.Node(); hit != model.NoNode && w.scene().Node(hit).Is(model.CSGShape) {
			beside = w.scene().Node(hit) // so that a cutter cuts what it was put on
		}
	}
	beside = anchor(beside)
	parent, hasParent := beside.Parent()
	node.Beside = beside.Path()
	node.Sibling = beside.Inherits("CSGPrimitive3D") && hasParent && parent.Is(model.CSGShape)
	if w.addon.Operation != 0 {
		node.Properties = append(node.Properties, edit.Assigned{
			Name: "operation", Content: edit.Plain(tscn.MakeInt(w.addon.Operation)),
		})
	}
	if s.class == "CSGMesh3D" {
		node.Properties = append(node.Properties, edit.Assigned{
			Name: "mesh", Content: edit.NewResource("PrismMesh", ""),
		})
	}
	if res := w.addon.MaterialPath(); res != "" && (w.scene().Project().Exists(res) || w.state.Origin.Sample()) {
		node.Properties = append(node.Properties, edit.Assigned{
			Name: "material", Content: edit.FromFile("Material", res),
		})
	} else if res != "" && w.lackedMaterial != res {
		w.lackedMaterial = res
		w.say(w.trf("The project lacks %s, so new shapes get no material.", res))
	}
	w.change(w.trf("Add %s", s.title), edit.Add(node))
}

func (w *Window) addField() {
	parent, ok := w.selectedNode()
	position := w.surfaceAt(w.view.area.Centre()).Point.Add(geom.Vec3{0, 1, 0})
	if ok && parent.ID() != 0 {
		position = parent.World().Origin
	} else {
		parent = w.scene().Root()
	}
	for axis := range position {
		position[axis] = snapped(position[axis], max(w.prefs.Snap, 0.001))
	}
	w.change(w.tr("Add field"), edit.AddField(anchor(parent).Path(), position))
}

// applyMaterial gives the chosen material to the selected shape, or to every shape below a combiner.
func (w *Window) applyMaterial() {
	top, _ := w.editableNode()
	content := edit.Plain(tscn.MakeNull())
	if res := w.addon.MaterialPath(); res != "" {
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
		w.Report(errors.New("the selection has no shape or mesh to take a material"))
		return
	}
	w.change(w.tr("Material"), edit.All(edits...))
}

func (w *Window) duplicate() { w.change(w.tr("Duplicate"), edit.Duplicate(w.selectedPath)) }
func (w *Window) delete()    { w.change(w.tr("Delete"), edit.Delete(w.selectedPath)) }
func (w *Window) unbake()    { w.change(w.tr("Unbake"), edit.Unbake(w.selectedPath)) }

func (w *Window) wrap(class blockout.Class) {
	w.change(string(class), edit.Wrap(w.selectedPath, class))
}

func (w *Window) bake() {
	w.change(w.tr("Bake"), edit.Bake(context.Background(), w.scene().Node(w.selectedGenerator().Node).Path()))
}

func (w *Window) toggleVisible() {
	n, _ := w.editableNode()
	saved := w.result().Saved.Node(n.ID()) // a generator may be hiding it
	w.change("visible",
		edit.Set(edit.Target{Node: w.selectedPath, Property: "visible"}, edit.Plain(tscn.MakeBool(!saved.Visible()))))
}

// selectedGenerator is the selected generator, or the one that made the selected copy, or nil.
func (w *Window) selectedGenerator() *blockout.Generator {
	if n, ok := w.selectedNode(); ok {
		if generator, ok := w.result().Blockout.Generator(anchor(n).ID()); ok {
			return generator
		}
	}
	return nil
}

func (w *Window) selectionIsBaked() bool {
	n, ok := w.editableNode()
	return ok && edit.Baked(n)
}
