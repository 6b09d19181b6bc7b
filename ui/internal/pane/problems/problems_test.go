package problems_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/ui/internal/pane/problems"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/uitest"
)

const (
	sound    = "[node name=\"Level\" type=\"Node3D\"]\n"
	bodiless = sound + "[node name=\"Body\" type=\"StaticBody3D\" parent=\".\"]\n"
)

func TestARowSelectsItsNodeAndItsCodeCanBeSwitchedOff(t *testing.T) {
	d := uitest.OpenText(t, bodiless)
	d.Show(problems.New(d.Session))
	d.Click("problems.0")
	if !slices.Equal(d.Selected(), []string{"Level/Body"}) {
		t.Errorf("selected %q", d.Selected())
	}
	d.Click("problems.codes", "item."+d.Session.Problems().List[0].Code)
	if d.Shows("problems.0") {
		t.Error("the problem is still listed")
	}
}

func TestTheWholeProjectIsCheckedAndARowOpensItsScene(t *testing.T) {
	d := uitest.OpenText(t, sound, "other.tscn", "[gd_scene format=3]\n"+bodiless)
	d.Show(problems.New(d.Session))
	if d.Shows("problems.0") {
		t.Error("the sound scene has a problem")
	}
	d.Click("problems.project")
	d.Do()
	d.DoubleClick("problems.0")
	want := session.OpenInProject{Res: "res://other.tscn", Node: "Level/Body"}
	if got := uitest.Last[session.OpenInProject](d); got != want {
		t.Errorf("got %+v", got)
	}
}

func TestAWrongLetterCaseIsFixedInOneUndoStep(t *testing.T) {
	for name, fix := range map[string]func(*uitest.Tab){
		"its button":  func(d *uitest.Tab) { d.Click("fix.0") },
		"the command": func(d *uitest.Tab) { d.Run("problems.fix") },
	} {
		d := uitest.OpenText(t, `[ext_resource type="PackedScene" path="res://Crate.tscn" id="1"]
`+sound+`[node name="Crate" parent="." instance=ExtResource("1")]
`, "crate.tscn", "[gd_scene format=3]\n"+sound)
		d.Show(problems.New(d.Session))
		fix(d)
		if !strings.Contains(d.Save(), "res://crate.tscn") || d.Shows("problems.0") {
			t.Errorf("%s did not fix it: %v", name, d.Errors)
		}
		d.Session.Document().Undo()
		if !strings.Contains(d.Save(), "res://Crate.tscn") {
			t.Errorf("%s cannot be undone", name)
		}
	}
}
