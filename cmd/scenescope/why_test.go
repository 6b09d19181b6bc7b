package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// inProject makes a project the working folder. Its level instances a part twice.
func inProject(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"project.godot": "", "FieldSource3D.cs": "", "ignored/.gdignore": "", "ignored/bad.tscn": "?",
		"menu.tscn": "[gd_scene format=3]\n[node name=\"Menu\" type=\"Control\"]\n",
		"lens.tscn": `[gd_scene format=3]
[ext_resource type="Script" path="res://FieldSource3D.cs" id="1"]
[sub_resource type="BoxMesh" id="2"]
[node name="Lens" type="Node3D"]
script = ExtResource("1")
ROuter = 3.0
RInner = 1.0
Strength = 2.0
CanonicalEdgeSoftness = 4.0
[node name="Body" type="StaticBody3D" parent="."]
[node name="Skin" type="MeshInstance3D" parent="Body"]
mesh = SubResource("2")
[node name="Shape" type="CollisionShape3D" parent="Body"]
`,
		"level.tscn": `[gd_scene format=3]
[ext_resource type="PackedScene" path="res://lens.tscn" id="1"]
[node name="Level" type="Node3D"]
[node name="A" parent="." instance=ExtResource("1")]
ROuter = 5.0
[node name="B\u001b" parent="." groups=["visual_only"] instance=ExtResource("1")]
Amp = 0.0
`,
	} {
		_ = os.MkdirAll(filepath.Dir(name), 0o700)
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// expect runs a command. Its output must hold each of some texts, or lack one that starts with "!".
func expect(t *testing.T, stdin, command string, wantCode int, texts ...string) string {
	t.Helper()
	var out, errs strings.Builder
	code := run(t.Context(), strings.Fields(command), strings.NewReader(stdin), &out, &errs)
	all := strings.Join(strings.Fields(out.String()+errs.String()), " ")
	if code != wantCode || strings.Contains(all, "\x1b") || strings.Contains(command, "format json") &&
		!strings.Contains(command, " -o ") && !json.Valid([]byte(out.String())) {
		t.Errorf("%s: exit %d, want %d, with %q", command, code, wantCode, all)
	}
	for _, text := range texts {
		if text, absent := strings.CutPrefix(text, "!"); strings.Contains(all, text) == absent {
			t.Errorf("%s: wrong about %q in %s", command, text, all)
		}
	}
	return out.String()
}

func TestCheckCommand(t *testing.T) {
	inProject(t)
	out := expect(t, "", "check .", exitDone, "lens.tscn:8:1: warning: Lens:", "3 scenes: 0 errors, 1 warning", "!note")
	if strings.Count(out, "[legacy-ignored]") != 1 {
		t.Errorf("one fault was reported as %s", out)
	}
	expect(t, "", "check . --notes", exitDone, "field-no-effect", "!nothing-3d")
	expect(t, "", "check menu.tscn --strict", exitDone, "nothing-3d")
	expect(t, "", "check . --strict --format json", exitFindings, `"code":"legacy-ignored"`)
	expect(t, "", "check . --strict --off legacy-ignored", exitDone, "0 warnings")
	expect(t, "", "check level.tscn --set Level/A:scale=Vector3(0,0,0)", exitFindings, "field-zero-scale")
	expect(t, "", "check ignored", exitFindings, "bad.tscn")
	expect(t, "", "check . --off legacy", exitUnusable, "--list-codes")
	expect(t, "", "check absent.tscn", exitUnusable, "absent.tscn")
	expect(t, "", "check --list-codes", exitDone, "shape-unknown warning")
}

func TestExplainCommand(t *testing.T) {
	inProject(t)
	expect(t, "", "explain level.tscn Level/A", exitDone, "in the snapshot as field 0", "Amp = 1.0 default",
		"ROuter = 5.0 set at level.tscn:5, overriding 3.0 at lens.tscn:6",
		"lens.tscn:7; ignored: CanonicalEnableInnerRadius is off",
		"lens.tscn:8; ignored: legacy", "lens.tscn:9; clamped: 1 is used")
	expect(t, "",
		"explain lens.tscn Lens --set Lens:ROuter=0 --set Lens:Amp=0 --set Lens:CurveA=0 --set Lens:CurveType=0",
		exitDone,
		"migrated: 6 is used", "migrated: it is carried over")
	expect(t, "", "explain lens.tscn Lens --set Lens:Enabled=false", exitDone, "not in the snapshot [field-disabled]")
	expect(t, "", "explain level.tscn A/Body/Skin --format json", exitDone, `"rule":"collision-above"`,
		`"cause":"Level/A/Body"`, `"name":"mesh:size"`)
	expect(t, "", "explain lens.tscn Skin --set Lens/Body:collision_layer=0", exitDone, "left out as well")
	expect(t, "", "explain lens.tscn Body", exitDone, "geometry 0 (collision)", "± 0.05")
	expect(t, "", "explain lens.tscn Shape", exitDone, "It has no shape")
	expect(t, "", "explain level.tscn Level/B\x1b/Body", exitDone, "[visual-only]")
	expect(t, "", "explain level.tscn Skin", exitUnusable, "any of 2 nodes")
	expect(t, "", "explain level.tscn Nobody", exitUnusable, "no node")
}

func TestDiffCommand(t *testing.T) {
	inProject(t)
	expect(t, "", "snapshot level.tscn -o was.json --format json", exitDone)
	if out := expect(t, "", "diff was.json level.tscn --tolerance 0", exitDone); out != "" {
		t.Errorf("a scene differs from its dump: %s", out)
	}
	expect(t, "", "diff was.json level.tscn --set Level/A:ROuter=6", exitFindings, "~ Level/A field resized, changed",
		"rOuter 5 to 6", "!Body")
	expect(t, "", "diff level.tscn level.tscn --set Level/A:position=Vector3(0.01,0,0)", exitFindings,
		"Level/A/Body collision moved: by (0.01, 0, 0)", "!resized")
	expect(t, "", "diff level.tscn level.tscn --set Level/A:position=Vector3(0.01,0,0) --tolerance 0.02", exitDone)
	expect(t, "", "diff was.json level.tscn --set Level/A/Body:collision_layer=0 --format json", exitFindings,
		`"kinds":["removed"]`, `"name":"geomCount","old":"1","new":"0"`)
	expect(t, "", "diff /dev/null level.tscn", exitFindings, "+ Level/A field added")
	expect(t, "", "diff was.json absent.tscn", exitUnusable)

	// A number that is not finite is no zero, but is the same as the null that it is dumped as.
	expect(t, "", "snapshot level.tscn --set Level/A:Amp=inf -o inf.json --format json", exitDone)
	expect(t, "", "diff inf.json level.tscn --set Level/A:Amp=inf", exitDone)
	expect(t, "", "diff inf.json level.tscn --set Level/A:Amp=0", exitFindings, "amp NaN to 0")

	// Git's copy lies outside the project, and may have other resource ids.
	text, _ := os.ReadFile("level.tscn")
	old := filepath.Join(t.TempDir(), "level.tscn")
	if err := os.WriteFile(old, []byte(strings.ReplaceAll(string(text), `"1"`, `"7_x"`)), 0o600); err != nil {
		t.Fatal(err)
	}
	expect(t, "", "diff "+old+" level.tscn", exitDone, "!missing")
}

func TestEntitiesCommand(t *testing.T) {
	inProject(t)
	const sound = `{"op":"present","id":"z\u001b","scene":"res://lens.tscn","position":[1,0,2],"visible":false}
{"op":"present","id":7,"scene":"res://lens.tscn","position":[0,0,0]}
`
	const faulty = `{"op":"present","id":7,"scene":"res://menu.tscn","position":[9,9,9]}
{"op":"remove","id":8}
`
	expect(t, sound+`{"op":"rem`, "entities - --stats", exitDone, "Entities: 2 7 res://lens.tscn", "hidden",
		"-:3:1: note", "created=2")
	expect(t, sound+faulty, "entities - --follow --format json", exitFindings, `"entity_count":2`,
		`{"line":2,"ok":true,"code":""}`,
		`{"line":3,"ok":false,"code":"entity_presentation_invalid_visual_root"}`,
		`{"id":"7","visual_path":"res://lens.tscn","visible":true}`, "-:4:1: warning")
	expect(t, "", "entities - --format json", exitDone, `"results":[]`, `"entities":[]`)
	expect(t, "", "entities absent.jsonl", exitUnusable, "absent.jsonl")
	expect(t, sound+faulty, "snapshot level.tscn --entities - --format json", exitDone, `"Level/Entities/7/Body"`,
		`"Level/Entities/z\u001b"`, "unknown_entity")
}
