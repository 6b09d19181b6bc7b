package extract_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

func Example() {
	// For a scene on disk, use model.Open.
	files := fstest.MapFS{"lens.tscn": {Data: []byte(`[gd_scene format=3]
[ext_resource type="Script" path="res://FieldSource3D.cs" id="1"]
[node name="Level" type="Node3D"]
[node name="Lens" type="Node3D" parent="."]
position = Vector3(10, 0, 0)
script = ExtResource("1")
ROuter = 4.0
`)}}
	scene, err := model.NewProject(files).Load(context.Background(), "res://lens.tscn")
	if err != nil {
		log.Fatal(err)
	}
	snapshot := extract.Build(scene)
	fmt.Println(snapshot.FieldPath(0), snapshot.Block(0), snapshot.Fields.Bounds[0])
	fmt.Println(snapshot.AccelAt(geom.Vec3{11, 0, 0}))
	// Output:
	// Level/Lens [0 4 1 1 0 0 0 0] {[6 -4 -4] [14 4 4]}
	// [0.75 0 0]
}
