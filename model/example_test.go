package model_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/scenescope/scenescope/model"
)

func Example() {
	project := model.NewProject(fstest.MapFS{ // or os.DirFS of the folder that holds project.godot
		"crate.tscn": {Data: []byte(`[gd_scene format=3]
[sub_resource type="BoxMesh" id="1"]
size = Vector3(2, 2, 2)
[node name="Crate" type="MeshInstance3D"]
mesh = SubResource("1")`)},
		"level.tscn": {Data: []byte(`[gd_scene format=3]
[ext_resource type="PackedScene" path="res://crate.tscn" id="1"]
[node name="Level" type="Node3D"]
[node name="Left" parent="." instance=ExtResource("1")]
position = Vector3(-5, 1, 0)`)},
	})
	scene, err := project.Load(context.Background(), "res://level.tscn")
	if err != nil {
		log.Fatal(err)
	}
	for node := range scene.Root().Subtree() {
		if node.Is(model.VisualInstance) {
			fmt.Println(node.Path(), node.World().Box(node.Bounds()))
		}
	}
	// Output: Level/Left {[-6 0 -1] [-4 2 1]}
}
