package edit

// This file adds the nodes that need a script of the addon's or the renderer's.

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// Wrap puts a node under a new repeater or spreader, as its template, and selects that. The generator takes the
// node's position and CSG operation, so that copies of a cutter still cut.
func (tx *Tx) Wrap(ref model.NodeRef, class blockout.Class) error {
	if _, err := tx.ownedBelowRoot([]model.NodeRef{ref}, "wrap"); err != nil {
		return err
	}
	n, _ := tx.Node(ref)
	if !n.Is(model.Node3D) {
		return fmt.Errorf("%s is no 3D node, so it cannot be a template", tx.Path(ref))
	}
	operation := int64(0)
	if n.Is(model.CSGShape) {
		operation = n.Properties().Int("operation")
	}
	properties := []Assigned{
		{"transform", Plain(tscn.MakeTransform(geom.Translation(tx.Local(ref).Origin)))},
		{"operation", Plain(tscn.MakeInt(operation))},
		{"use_collision", Plain(tscn.MakeBool(n.Is(model.CSGShape) && n.Properties().Bool("use_collision")))},
	}
	parent, _ := tx.Parent(ref)
	generator, err := tx.Add(Place{parent, ref}, NodeSpec{
		Name: strings.TrimSuffix(strings.TrimPrefix(string(class), "CSG"), "3D"), Class: "CSGCombiner3D",
		Properties: append(properties, generatorProperties(tx, class)...),
	})
	if err != nil {
		return err
	}
	tx.reparent(ref, Place{Parent: generator})
	tx.setOnNode(generator, "template_node", tscn.MakeNodePath(tx.name(ref)))
	tx.setPose(ref, "position", tscn.MakeVec3(geom.Vec3{}))
	if operation != 0 {
		tx.setOnNode(ref, "operation", tscn.MakeInt(0))
	}
	return nil
}

// generatorProperties start a generator off with something to see.
func generatorProperties(tx *Tx, class blockout.Class) []Assigned {
	script := Assigned{"script", FromFile("Script", ScriptFor(tx.scene, class))}
	if class == blockout.Repeater {
		count := tscn.Field{Key: "count_x", Value: tscn.MakeInt(4)}
		return []Assigned{script, {
			"pattern",
			NewResource("Resource", ScriptFor(tx.scene, blockout.GridPattern), count),
		}}
	}
	size := tscn.Field{Key: "size", Value: tscn.MakeVec3(geom.Vec3{10, 0.01, 10})}
	return []Assigned{script, {"spread_area_3d", NewResource("BoxShape3D", "", size)}}
}

// ScriptFor is the path of a class's script: the addon's, or that of its ancestor in a scene that uses that.
func ScriptFor(scene *model.Scene, class blockout.Class) string {
	const ancestor = "res://addons/csg_toolkit/"
	if class != blockout.Repeater && class != blockout.Spreader &&
		slices.ContainsFunc(scene.File().Sections, func(s *tscn.Section) bool {
			return s.Tag == "ext_resource" && strings.HasPrefix(s.Word("path"), ancestor)
		}) {
		return strings.Replace(class.ScriptPath(), "res://addons/csg_blockout/", ancestor, 1)
	}
	return class.ScriptPath()
}

// AddField adds a field with the class's defaults as the last child of a node, at a position in the world, and
// selects it.
func (tx *Tx) AddField(parent model.NodeRef, position geom.Vec3) error {
	world := tx.World(parent).WithOrigin(position)
	script := Assigned{"script", FromFile("Script", fieldScript(tx))}
	_, err := tx.Add(Place{Parent: parent},
		NodeSpec{Name: "Field", Class: "Node3D", World: &world, Properties: []Assigned{script}})
	return err
}

// fieldScript is the path of the script that makes a node a field: the one that the scene uses, the project's, or
// else where the renderer's own project keeps it.
func fieldScript(tx *Tx) string {
	const name = "FieldSource3D.cs"
	for _, section := range tx.tree.Resources() {
		if res := section.Word("path"); section.Tag == "ext_resource" && path.Base(res) == name {
			return res
		}
	}
	for _, res := range tx.scene.Project().Files() {
		if path.Base(res) == name {
			return res
		}
	}
	return "res://" + name
}
