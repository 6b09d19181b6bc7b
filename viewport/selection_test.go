package viewport

import (
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/model"
)

func TestSelectingAGridMapDoesNotOutlineEveryCell(t *testing.T) {
	const text = `[gd_scene format=3]
[sub_resource type="BoxShape3D" id="box"]
[sub_resource type="MeshLibrary" id="library"]
item/0/shapes = [SubResource("box"), Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)]
[node name="Level" type="StaticBody3D"]
[node name="Shape" type="CollisionShape3D" parent="."]
shape = SubResource("box")
[node name="Cells" type="GridMap" parent="."]
mesh_library = SubResource("library")
data = {"cells": PackedInt32Array(0, 0, 0, 1, 0, 0)}
`
	scene, err := model.NewProject(fstest.MapFS{"a.tscn": {Data: []byte(text)}}).Load(t.Context(), "res://a.tscn")
	if err != nil {
		t.Fatal(err)
	}
	c := NewContent(Source{Scene: scene}, nil)
	if all, selected := c.wires(CollisionShapes).Len(), c.selection(Node(0), nil).wires.Len(); all != 3 ||
		selected != 1 {
		t.Errorf("the layer has %d outlines, and the selection %d", all, selected)
	}
}
