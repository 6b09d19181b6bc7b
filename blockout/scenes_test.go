package blockout_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
)

// preamble declares what the test scenes use. Their own text follows it.
var preamble = `[gd_scene format=3]
[ext_resource type="Script" path="` + blockout.Repeater.ScriptPath() + `" id="repeater"]
[ext_resource type="Script" path="` + blockout.Spreader.ScriptPath() + `" id="spreader"]
[ext_resource type="Script" path="` + blockout.GridPattern.ScriptPath() + `" id="grid"]
[ext_resource type="Script" path="` + blockout.SpiralPattern.ScriptPath() + `" id="spiral"]
[ext_resource type="Script" path="res://addons/csg_toolkit/scripts/csg_repeater_3d.gd" id="toolkit"]
[ext_resource type="Script" path="res://my_pattern.gd" id="custom"]
`

// row is a repeater with four points along X, and a template 2 m wide beside it.
const row = `[sub_resource type="Resource" id="pattern"]
script = ExtResource("grid")
count_x = 4
[node name="Root" type="Node3D"]
[node name="Block" type="CSGBox3D" parent="."]
size = Vector3(2, 1, 1)
[node name="Row" type="CSGCombiner3D" parent="."]
script = ExtResource("repeater")
template_node = NodePath("../Block")
pattern = SubResource("pattern")
`

// scatter is a spreader with 60 slots in a small square.
const scatter = `[sub_resource type="BoxShape3D" id="area"]
size = Vector3(4, 0, 4)
[node name="Root" type="Node3D"]
[node name="Rock" type="CSGBox3D" parent="."]
[node name="Rubble" type="CSGCombiner3D" parent="."]
script = ExtResource("spreader")
template_node = NodePath("../Rock")
spread_area_3d = SubResource("area")
max_count = 60
`

// wall is a box with a doorway cut through it.
const wall = `[node name="Wall" type="CSGBox3D"]
size = Vector3(4, 3, 1)
[node name="Door" type="CSGBox3D" parent="."]
position = Vector3(0, -0.5, 0)
operation = 2
size = Vector3(1, 2, 1)
`

func edited(text string, oldAndNew ...string) string {
	return strings.NewReplacer(oldAndNew...).Replace(text)
}

// load builds a scene from its text. others are the names and whole texts of further files.
func load(t testing.TB, text string, others ...string) *model.Scene {
	t.Helper()
	files := fstest.MapFS{"main.tscn": {Data: []byte(preamble + text)}}
	for ; len(others) > 0; others = others[2:] {
		files[others[0]] = &fstest.MapFile{Data: []byte(others[1])}
	}
	scene, err := model.NewProject(files).Load(t.Context(), "res://main.tscn")
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

// sharingSections is next as an editor would reach it from first: with the sections that do not differ in common.
func sharingSections(t testing.TB, first, next *model.Scene) *model.Scene {
	t.Helper()
	sameField := func(a, b tscn.Field) bool { return a.Key == b.Key && a.Value.String() == b.Value.String() }
	scene, err := first.Project().Build(t.Context(),
		first.File().Rewrite(func(i int, section *tscn.Section) *tscn.Section {
			changed := next.File().Sections[i]
			if !slices.EqualFunc(section.Properties, changed.Properties, sameField) {
				return changed
			}
			return section
		}))
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

func solve(t testing.TB, scene *model.Scene) *blockout.Result {
	t.Helper()
	result, err := blockout.NewSolver().Solve(t.Context(), scene, blockout.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func everyDiagnostic(t *testing.T, result *blockout.Result) []diag.Diagnostic {
	t.Helper()
	findings, err := result.Findings(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return append(findings, result.Diagnostics...)
}
