package extract_test

import (
	"context"
	"flag"
	"os"
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the flag exists; the command line may still override it
	os.Exit(m.Run())
}

const head = `[gd_scene format=3]
[ext_resource type="Script" path="res://FieldSource3D.cs" id="field"]
[sub_resource type="BoxMesh" id="mesh"]
[sub_resource type="BoxShape3D" id="box"]
[node name="Root" type="Node3D"]
`

type failer interface {
	Helper()
	Fatal(...any)
}

// build extracts a scene of these nodes below a root.
func build(t failer, nodes string) *extract.Snapshot {
	t.Helper()
	files := fstest.MapFS{"a.tscn": {Data: []byte(head + nodes)}, "FieldSource3D.cs": {}}
	scene, err := model.NewProject(files).Load(context.Background(), "res://a.tscn")
	if err != nil {
		t.Fatal(err)
	}
	return extract.Build(scene)
}

func field(name, properties string) string {
	return `[node name="` + name + `" type="Node3D" parent="."]` + "\nscript = ExtResource(\"field\")\n" +
		properties + "\n"
}

func codes(list []diag.Diagnostic) (codes []string) {
	for _, d := range list {
		codes = append(codes, d.Code)
	}
	return codes
}
