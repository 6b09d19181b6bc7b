package parity_test

import (
	"encoding/json"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/model/geom"
)

func TestTheDocumentedScriptWritesAFeed(t *testing.T) {
	p := newProject(t)
	_, script, _ := strings.Cut(string(readFile(t, "../../docs/guide-game.md")), "```gdscript\n")
	script, _, _ = strings.Cut(script, "```")
	p.write("feed.gd", []byte(script))
	p.write("project.godot", []byte("config_version=5\n[autoload]\nFeed=\"*res://feed.gd\"\n"))
	p.write("guard.tscn",
		[]byte("[gd_scene format=3]\n[node name=\"Guard\" type=\"Node3D\"]\n"+
			"[node name=\"Body\" type=\"CSGBox3D\" parent=\".\"]\n"))
	p.write("FieldSource3D.gd", []byte("extends Node3D\n@export var Amp := 1.0\n@export var ROuter := 2.0\n"))
	p.write("level.tscn", []byte(`[gd_scene format=3]
[ext_resource type="Script" path="res://FieldSource3D.gd" id="1"]
[node name="Level" type="Node3D"]
[node name="Lens" type="Node3D" parent="." groups=["scenescope_fields"]]
script = ExtResource("1")
`))
	printed := p.script("play_feed.gd")
	var columns [4]geom.Vec3
	if err := json.Unmarshal([]byte(regexp.MustCompile(`\[\[.*\]\]`).FindString(printed)), &columns); err != nil ||
		complaint.MatchString(printed) {
		t.Fatal(err, printed)
	}
	scenescope := func(result any, arguments ...string) {
		t.Helper()
		out, err := exec.CommandContext(t.Context(), "go", slices.Concat([]string{
			"run", "-tags", "nogui", "../../cmd/scenescope", "--format", "json",
		}, arguments)...).Output()
		if err != nil || json.Unmarshal(out, result) != nil {
			t.Fatalf("scenescope %s: %v\n%s", arguments, err, out)
		}
	}
	var applied struct {
		Entities []struct{ Visible bool }
		Results  []struct{ OK bool }
	}
	scenescope(&applied, "entities", p.file("run.jsonl")) // it fails if a command is refused
	if len(applied.Entities) != 1 || applied.Entities[0].Visible || len(applied.Results) < 6 {
		t.Errorf("%+v", applied)
	}
	var snapshot struct{ Fields, Geometry []struct{ Bounds geom.Box } }
	scenescope(&snapshot, "snapshot", p.file("level.tscn"), "--entities", p.file("run.jsonl"))
	want := geom.Transform{
		X: columns[0], Y: columns[1], Z: columns[2], Origin: columns[3],
	}.Box(geom.Centred(geom.Vec3{0.5, 0.5, 0.5}))
	padding := geom.Vec3{0.02, 0.02, 0.02} // that of every box in a snapshot
	if len(snapshot.Geometry) != 1 || geom.Length(snapshot.Geometry[0].Bounds.Max.Sub(want.Max).Sub(padding)) > 1e-3 {
		t.Errorf("got %+v, want %v", snapshot, want)
	}
	if len(snapshot.Fields) != 1 || snapshot.Fields[0].Bounds.Max[0] != 6.5 {
		t.Errorf("the game gave its field a radius of 6.5, but the snapshot has %+v", snapshot.Fields)
	}
}
