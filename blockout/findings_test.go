package blockout_test

import (
	"slices"
	"testing"

	"github.com/scenescope/scenescope/model/diag"
)

func TestEachCodeIsRaisedOnlyWhenItShouldBe(t *testing.T) {
	const (
		bakedCopy  = "[node name=\"Block2\" type=\"CSGBox3D\" parent=\"Row\"]\nposition = Vector3(2, 0, 0)\n"
		childBlock = "[node name=\"Inner\" type=\"CSGBox3D\" parent=\"Row\"]\nsize = Vector3(2, 1, 1)\n"
		meshBrush  = "[sub_resource type=\"BoxMesh\" id=\"m\"]\n[node name=\"Brush\" type=\"CSGMesh3D\"]\n" +
			"mesh = SubResource(\"m\")\n"
		polygon = "[node name=\"Brush\" type=\"CSGPolygon3D\"]\n"
		guide   = "mode = 2\npath_node = NodePath(\"Guide\")\n[node name=\"Guide\" type=\"Path3D\" parent=\".\"]\n"
	)
	ownTemplate := edited(row, "../Block", "Inner") + childBlock
	sceneTemplate := "[ext_resource type=\"PackedScene\" path=\"res://wall.tscn\" id=\"wall\"]\n" +
		edited(row, `template_node = NodePath("../Block")`, `template_node_scene = ExtResource("wall")`)
	toolkit := edited(row, `"repeater"`, `"toolkit"`, "template_node", "template_node_path")
	for _, c := range []struct{ code, path, raises, clean string }{
		{"generator-unbaked", "Root/Row", row, toolkit},
		{"repeater-script-error", "Root/Row", row, scatter},
		{"generator-doubles-baked", "Root/Row", row + bakedCopy, row + edited(bakedCopy, "2, 0, 0", "2, 5, 0")},
		{
			"generator-capped", "Root/Row", edited(row, "count_x = 4", "count_x = 201"),
			edited(row, "count_x = 4", "count_x = 200"),
		},
		{
			"generator-capped", "Root/Row", edited(toolkit, "count_x = 4", "count_x = 20001"),
			edited(toolkit, "count_x = 4", "count_x = 201"),
		},
		{
			"generator-capped", "Root/Rubble", scatter + "max_count = 201",
			scatter + "max_count = 201\nmetadata/scenescope_cap = 300",
		},
		{
			"generator-clamped", "Root/Rubble", scatter + "max_placement_attempts = 5",
			scatter + "max_placement_attempts = 10",
		},
		{"generator-clamped", "Root/Row", edited(row, "count_x = 4", "count_x = 4\ncount_y = 0"), row},
		{
			"generator-spacing-changes", "Root/Row", ownTemplate,
			edited(ownTemplate, "Vector3(2, 1, 1)", "Vector3(1, 1, 1)"),
		},
		{"generator-spacing-changes", "Root/Row", ownTemplate + "visible = false", row},
		{"generator-assumed-size", "Root/Row", sceneTemplate, sceneTemplate + "metadata/scenescope_true_size = true"},
		{
			"generator-option", "Root/Row", row + "metadata/scenescope_true_size = true",
			row + "metadata/scenescope_cap = 200",
		},
		{"generator-no-template", "Root/Row", edited(row, "../Block", "../Gone"), row},
		{"generator-no-area", "Root/Rubble", scatter + "spread_area_3d = null", scatter},
		{"generator-unusable-area", "Root/Rubble", edited(scatter, "BoxShape3D", "SeparationRayShape3D"), scatter},
		{"generator-unknown-pattern", "Root/Row", edited(row, `"grid"`, `"custom"`), row},
		{
			"generator-unknown-pattern", "Root/Row",
			edited(toolkit, `pattern = SubResource("pattern")`, "repeat = Vector3(3, 1, 2)"), toolkit,
		},
		{"generator-copies-itself", "Root/Row", edited(row, "../Block", ".."), ownTemplate},
		{"limit", "Root/Row", edited(row, "count_x = 4", "count_x = 9000000000\ncount_z = 9000000000"), row},
		{"limit", "Brush", polygon + "mode = 1\nspin_sides = 2000000000", polygon + "mode = 1"},
		{"csg-cuts-nothing", "Wall/Door", edited(wall, "0, -0.5, 0", "0, 0, 1"), wall},
		{
			"csg-adds-nothing", "Wall/Door", edited(wall, "operation = 2", ""),
			edited(wall, "operation = 2", "", "-0.5", "-0.6"),
		},
		{"csg-inside-out", "Wall/Door", wall + "size = Vector3(-1, 2, 2)", wall + "size = Vector3(1, 2, 2)"},
		{"csg-mirrored", "Wall/Door", wall + "scale = Vector3(-1, 1, 1)", wall + "scale = Vector3(-1, 1, -1)"},
		{
			"csg-open-mesh", "Brush", edited(meshBrush, "BoxMesh", "PlaneMesh"),
			edited(meshBrush, "BoxMesh", "SphereMesh"),
		},
		{"csg-bad-polygon", "Brush", polygon + "polygon = PackedVector2Array(0, 0, 2, 2, 2, 0, 0, 1)", polygon},
		{"csg-missing-path", "Brush", polygon + "mode = 2", polygon + guide},
		{"csg-not-finite", "Wall/Door", edited(wall, "1, 2, 1", "1, nan, 1"), wall},
		{"csg-too-crowded", "Root/Rubble", scatter + "max_count = 20000\nmetadata/scenescope_cap = 20000", scatter},
	} {
		t.Run(c.code, func(t *testing.T) {
			find := func(text string) ([]diag.Diagnostic, int) {
				all := everyDiagnostic(t, solve(t, load(t, text, "wall.tscn", preamble+wall)))
				return all, slices.IndexFunc(all, func(d diag.Diagnostic) bool { return d.Code == c.code })
			}
			if all, i := find(c.raises); i < 0 || all[i].Path != c.path || all[i].Line == 0 || all[i].Hint == "" {
				t.Errorf("want it for %s, with a line and a hint; got %+v", c.path, all)
			}
			if all, i := find(c.clean); i >= 0 {
				t.Errorf("unexpected %+v", all[i])
			}
		})
	}
}
