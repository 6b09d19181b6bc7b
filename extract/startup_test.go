package extract

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/model"
)

// started builds a scene whose root has a script and some properties, above a field and a renderer.
func started(t *testing.T, script, properties, field, rules string) *Snapshot {
	t.Helper()
	files := fstest.MapFS{"a.tscn": {Data: fmt.Appendf(nil, `[gd_scene format=3]
[ext_resource type="Script" path="res://%s.cs" id="1"]
[ext_resource type="Script" path="res://FieldSource3D.cs" id="2"]
[ext_resource type="Script" path="res://RayBeamRenderer.cs" id="3"]
[node name="Root" type="Node3D"]
script = ExtResource("1")
FieldPath = NodePath("Lens")
SourceTemplatePath = NodePath("Lens")
%s
[node name="Lens" type="Node3D" parent="."]
script = ExtResource("2")
%s
[node name="RayBeamRenderer" type="Node3D" parent="."]
script = ExtResource("3")
StepLength = 9.0
`, script, properties, field)}}
	if rules != "" {
		files["scenescope.startup.json"] = &fstest.MapFile{Data: []byte(rules)}
	}
	scene, err := model.NewProject(files).Load(t.Context(), "res://a.tscn")
	if err != nil {
		t.Fatal(err)
	}
	return Build(scene)
}

func TestAControllerOverwritesItsField(t *testing.T) {
	const legacy = "ROuter = 0\nAmp = 0\nCurveA = 0\nCurveType = 0\nStrength = 3.0"
	saved := started(t, "GrinBasicVisualController", "DefaultAmpOverride = 0.5", legacy, "")
	if file, game := saved.Block(0), saved.Running().Block(0); file[2] != 3 || game[2] != 0.5 || game[1] != 6 {
		t.Errorf("the file has %v and the game %v, which must keep the migrated radius", file, game)
	}
	if o := saved.Overrides(1); len(o) != 1 || o[0].By != 0 || o[0].ByProperty != "DefaultAmpOverride" {
		t.Errorf("the field's overrides are %+v", o)
	}
	if o := saved.Overrides(2); len(o) != 1 || o[0].Property != "StepLength" || o[0].Value.String() != "0.5" {
		t.Errorf("the renderer's overrides are %+v", o)
	}
	if got := saved.Diagnostics[1].Message; !strings.Contains(got, "the script of Root changes Amp from 0 to 0.5") {
		t.Error(got)
	}
}

func TestTheGameHasTheNodesThatScriptsAdd(t *testing.T) {
	const noGizmo = "DebugVizInGame = false"
	for _, c := range []struct {
		script, properties, field string
		collisions, visuals       int
	}{
		{"Other", "", noGizmo, 0, 2},
		{"Other", "", "", 0, 3},
		{"BlackHoleMinimalFingerprint", "", noGizmo, 49, 2},
		{"EinsteinRingMinimalFingerprint", "PatternMode = 4\nSourceCountX = 2\nSourceCountY = 3", noGizmo, 7, 2},
	} {
		saved := started(t, c.script, c.properties, c.field, "")
		game := BuildRunning(saved.Scene).Stats
		if saved.Stats.GeomCount != 0 || game.CollisionIncluded != c.collisions || game.VisualIncluded != c.visuals {
			t.Errorf("%+v: the file has %+v, and the game %+v", c, saved.Stats, game)
		}
	}
}

func TestAProjectsOwnRules(t *testing.T) {
	file := func(assignment string) string {
		return `{"format": "scenescope.startup", "version": 1.0, "scripts": [{"script": "Director",
			"properties": ["Gain = 2.0"], "rules": [{"nodes": ["Lost", "*"], "having": "FieldSource3D",
			"set": ["` + assignment + `"]}]}]}`
	}
	s := started(t, "Director", "", "Amp = 1.5", file("Amp = pick(Gain > 1 && !false, max(node.Amp, 1) * Gain, pi)"))
	if _, editable := ScriptTable(s.Scene.Root()).Find("Gain"); s.Running().Block(0)[2] != 3 || !editable {
		t.Errorf("got %v, %v", s.Running().Block(0), s.Diagnostics)
	}
	for rules, want := range map[string]string{
		file("Amp = os.Exit(1)"):  ":3:1: error: the start-up rules are left out",
		file("Amp = Lost"):        "uses Lost, which has no value",
		file("Amp = 1 / 0"):       "Amp of Root/Lens cannot be inf",
		file("Amq = 1"):           "has no property Amq",
		`{"scripts": "Director"}`: `"scripts" cannot be a JSON string`,
		"{\n\"script\" 1":         ":2:1: error",
		`{"format": "scenescope.startup", "version": 2, "later": 1}`: "its version is 2",
	} {
		s := started(t, "Director", "", "", rules)
		if len(s.Diagnostics) != 1 || !strings.Contains(s.Diagnostics[0].Error(), want) ||
			s.Running().Block(0)[2] != 1 {
			t.Errorf("want %q, got %v", want, s.Diagnostics)
		}
	}
}
