package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

const header = `[gd_scene format=3]
[ext_resource type="Script" path="res://FieldSource3D.cs" id="field"]
[ext_resource type="Script" path="res://csg_repeater_3d.gd" id="repeater"]
[ext_resource type="Script" path="res://grid_pattern.gd" id="grid"]
[sub_resource type="BoxShape3D" id="box"]
size = Vector3(4, 4, 4)
[sub_resource type="ConvexPolygonShape3D" id="hull"]
points = PackedVector3Array(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1)
[sub_resource type="BoxMesh" id="mesh"]
[sub_resource type="Resource" id="many"]
script = ExtResource("grid")
count_x = 30
count_y = 10
count_z = 1
[node name="Root" type="Node3D"]
`

func node(name, class, parent string, lines ...string) string {
	return fmt.Sprintf("[node name=%q type=%q parent=%q]\n%s\n", name, class, parent, strings.Join(lines, "\n"))
}

func field(lines ...string) string {
	return node("F", "Node3D", ".", append([]string{`script = ExtResource("field")`}, lines...)...)
}

func crowd(count int, spacing float32) (text string) {
	for i := range count {
		text += node(fmt.Sprint("F", i), "Node3D", ".", fmt.Sprintf("position = Vector3(%g, 0, 0)", float32(i)*spacing),
			`script = ExtResource("field")`)
	}
	return text
}

// diagnose gives all that the check command would say of the first of some files.
func diagnose(t *testing.T, namesAndTexts ...string) ([]diag.Diagnostic, *extract.Snapshot) {
	t.Helper()
	files := fstest.MapFS{
		"FieldSource3D.cs": {}, "csg_repeater_3d.gd": {}, "grid_pattern.gd": {},
		"project.godot": {Data: []byte("config_version=5\n")},
	}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	scene, err := model.NewProject(files).Load(t.Context(), "res://"+namesAndTexts[0])
	if err != nil {
		t.Fatal(err)
	}
	solved, _ := blockout.NewSolver().Solve(t.Context(), scene, blockout.Options{})
	snapshot := extract.Build(solved.Scene)
	findings, _ := Findings(t.Context(), snapshot, solved)
	return slices.Concat(scene.Diagnostics(), solved.Diagnostics, snapshot.Diagnostics, findings), snapshot
}

func lines(list []diag.Diagnostic) (text string) {
	for _, d := range list {
		text += "\n" + d.Error()
	}
	return text
}

func count(list []diag.Diagnostic, code string) int {
	return len(list) - len(Off{code: true}.Filter(list))
}

func TestEachFindingIsRaisedAndCured(t *testing.T) {
	const unset = "ROuter = 0\nAmp = 0\nCurveA = 0\nCurveType = 0"
	body := func(lines ...string) string { return node("Body", "StaticBody3D", ".", lines...) }
	hull := node("Hull", "CollisionShape3D", "Body", `shape = SubResource("hull")`)
	box := node("Box", "CollisionShape3D", "Body", `shape = SubResource("box")`)
	skin := node("Skin", "MeshInstance3D", "Body", `mesh = SubResource("mesh")`)
	repeater := func(lines ...string) string {
		return node("T", "CSGBox3D", ".") + node("R", "CSGCombiner3D", ".", append([]string{
			`script = ExtResource("repeater")`, `template_node = NodePath("../T")`,
		}, lines...)...)
	}
	wall := node("Wall", "CSGBox3D", ".", "size = Vector3(4, 4, 4)")
	for i, c := range []struct{ code, raised, cured string }{
		{"field-unlimited", field("ROuter = 0"), field()},
		{"field-scaled-down", field("scale = Vector3(1, 0.5, 1)"), field("scale = Vector3(2, 1, 1)")},
		{"field-box-outside-radius", field("ShapeType = 1"), field("ShapeType = 1", "ROuter = 10")},
		{"field-turned", field("rotation = Vector3(0, 1, 0)"), field("scale = Vector3(2, 3, 4)")},
		{"field-too-many-candidates", crowd(257, 0.001), crowd(256, 0.001)},
		{"field-too-many-candidates", crowd(600, 0.01), crowd(600, 1)},
		{"field-no-effect", field("Amp = 0"), field("Amp = 0", "Enabled = false")},
		{
			"field-no-effect", field("CanonicalBetaScale = 0"),
			field("CanonicalBetaScale = 0", "CanonicalOverrideBetaScale = false"),
		},
		{"field-no-effect", field("CurveType = 4"), field("CurveType = 3")},
		{
			"field-no-effect", field("CurveType = 2", "CurveA = 0", "CurveC = -1"),
			field("CurveType = 2", "CurveA = 0", "CurveB = 1", "CurveC = -1"),
		},
		{"field-clamped", field("RInner = -1"), field("RInner = 1")},
		{"legacy-ignored", field("Strength = 2"), field(unset, "Strength = 2")},
		{
			"legacy-lost", field(unset, "Strength = 2"),
			field(unset, "Strength = 2", "CanonicalEnableInnerRadius = true"),
		},
		{"legacy-lost", field(unset, "Profile = 2", "InnerRadius = 0"), field(unset, "Profile = 1", "InnerRadius = 0")},
		{"shape-unknown", body() + hull, body() + hull + box},
		{"shape-unknown", body() + hull, body() + hull + "disabled = true\n"},
		{
			"shape-unknown", body() + node("P", "CollisionPolygon3D", "Body",
				"polygon = PackedVector2Array(0, 0, 1, 0, 0, 1)"), body(),
		},
		{"layer-zero-hides-meshes", body("collision_layer = 0") + skin, body("collision_layer = 2") + skin},
		{
			"layer-zero-hides-meshes", body("collision_layer = 0") + skin,
			body("collision_layer = 0") + skin + node("Real", "StaticBody3D", "Body/Skin"),
		},
		{"generator-unbaked", repeater(), wall},
		{"generator-capped", repeater(`pattern = SubResource("many")`), repeater()},
		{"generator-doubles-baked", repeater() + node("_CSGBox3D_7", "CSGBox3D", "R"), repeater()},
		{
			"csg-cuts-nothing", wall + node("Door", "CSGBox3D", "Wall", "operation = 2", "position = Vector3(9, 0, 0)"),
			wall + node("Door", "CSGBox3D", "Wall", "operation = 2"),
		},
		{
			"csg-adds-nothing", wall + node("Knob", "CSGBox3D", "Wall"),
			wall + node("Knob", "CSGBox3D", "Wall", "position = Vector3(2, 0, 0)"),
		},
	} {
		raised, _ := diagnose(t, "a.tscn", header+c.raised)
		if cured, _ := diagnose(t, "a.tscn", header+c.cured); count(raised, c.code) != 1 || count(cured, c.code) != 0 {
			t.Errorf("case %d, %s:\nraised %v\ncured %v", i, c.code, lines(raised), lines(cured))
		}
	}
}

func TestFaultsBetweenFilesAreRaisedAndCured(t *testing.T) {
	part := func(uid string) string {
		return `[gd_scene format=3 uid="uid://` + uid + "\"]\n[node name=\"Part\" type=\"Node3D\"]\n" + node("Kid",
			"Node3D", ".")
	}
	level := func(uid, path, child string) string {
		return fmt.Sprintf(
			"[gd_scene format=3 uid=\"uid://lev\"]\n[ext_resource type=\"PackedScene\" uid=\"uid://%s\" "+
				"path=\"res://%s\" id=\"1\"]\n[node name=\"Root\" type=\"Node3D\"]\n"+
				"[node name=\"P\" parent=\".\" instance=ExtResource(\"1\")]\n[node name=%q parent=\"P\"]\n"+
				"visible = false\n", uid, path, child)
	}
	if sound, _ := diagnose(t, "a.tscn", level("part", "part.tscn", "Kid"), "part.tscn", part("part")); len(sound) > 0 {
		t.Errorf("a sound scene has %v", sound)
	}
	for code, files := range map[string][]string{
		"missing-file":      {"a.tscn", level("part", "part.tscn", "Kid")},
		"stale-path":        {"a.tscn", level("part", "old.tscn", "Kid"), "part.tscn", part("part")},
		"vanished-override": {"a.tscn", level("part", "part.tscn", "Gone"), "part.tscn", part("part")},
		"duplicate-uid": {
			"a.tscn", level("part", "part.tscn", "Kid"), "part.tscn", part("part"), "copy.tscn", part("lev"),
		},
	} {
		if found, _ := diagnose(t, files...); count(found, code) != 1 {
			t.Errorf("%s: %v", code, found)
		}
	}
}

func TestTrueBoxes(t *testing.T) {
	_, s := diagnose(t, "a.tscn", header+field("scale = Vector3(0.5, 0.5, 0.5)")+node("Body", "StaticBody3D", ".",
		"position = Vector3(5, 0, 0)")+
		node("Hull", "CollisionShape3D", "Body", `shape = SubResource("hull")`)+node("Fine", "StaticBody3D", "."))
	for path, want := range map[string]geom.Box{
		"Root/F": geom.Centred(geom.Vec3{2, 2, 2}), "Root/Body": {
			Min: geom.Vec3{5, 0, 0}, Max: geom.Vec3{6, 1, 1},
		}, "Root/Fine": {}, "Root": {},
	} {
		n, _ := s.Scene.Find(path)
		if box, larger := TrueBox(s, n); larger != (want != geom.Box{}) || larger && box != want {
			t.Errorf("%s: %v, %v", path, box, larger)
		}
	}
}
