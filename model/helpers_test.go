package model_test

import (
	"errors"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

const (
	mainScene = "res://main.tscn"
	header    = "[gd_scene format=3]\n"
	root      = "[node name=\"Root\" type=\"Node3D\"]\n"
)

// files is a project's contents, by path.
type files map[string]string

func (f files) project() *model.Project {
	fsys := fstest.MapFS{}
	for name, data := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(data)}
	}
	return model.NewProject(fsys)
}

func (f files) load(t *testing.T) *model.Scene {
	t.Helper()
	scene, err := f.project().Load(t.Context(), mainScene)
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

// instancing is a scene whose node Root/Part instances a file.
func instancing(path string) string {
	return header + `[ext_resource type="PackedScene" path="` + path + "\" id=\"1\"]\n" + root +
		"[node name=\"Part\" parent=\".\" instance=ExtResource(\"1\")]\n"
}

// subject is a scene with some resources, and a node Root/It with some properties.
func subject(resources, class, properties string) string {
	return header + resources + "\n" + root + `[node name="It" type="` + class + "\" parent=\".\"]\n" +
		properties + "\n"
}

func find(t *testing.T, scene *model.Scene, path string) model.Node {
	t.Helper()
	node, ok := scene.Find(path)
	if !ok {
		t.Fatalf("there is no %s; diagnostics: %v", path, scene.Diagnostics())
	}
	return node
}

func faultOf(t *testing.T, err error) *diag.Diagnostic {
	t.Helper()
	var fault *diag.Diagnostic
	if !errors.As(err, &fault) {
		t.Fatalf("got %v, want a diagnostic", err)
	}
	return fault
}

func codes(scene *model.Scene) string {
	var list []string
	for _, d := range scene.Diagnostics() {
		list = append(list, d.Code)
	}
	return strings.Join(list, " ")
}

func near(a, b geom.Vec3) bool {
	for axis := range a {
		if !(math.Abs(float64(a[axis]-b[axis])) < 2e-3) {
			return false
		}
	}
	return true
}

func box(x0, y0, z0, x1, y1, z1 float32) geom.Box {
	return geom.Box{Min: geom.Vec3{x0, y0, z0}, Max: geom.Vec3{x1, y1, z1}}
}

func expectBox(t *testing.T, what string, got, want geom.Box) {
	t.Helper()
	if !near(got.Min, want.Min) || !near(got.Max, want.Max) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
