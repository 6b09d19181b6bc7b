package project_test

import (
	"testing"

	"gioui.org/f32"
	"gioui.org/io/pointer"

	"github.com/scenescope/scenescope/ui/internal/pane/project"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/thumbnail"
	"github.com/scenescope/scenescope/ui/internal/uitest"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

func open(t *testing.T) *uitest.Tab {
	d := uitest.OpenText(t, `[ext_resource type="PackedScene" path="res://crate.tscn" id="1"]
[node name="Level" type="Node3D"]
[node name="Crate" parent="." instance=ExtResource("1")]
`, "crate.tscn", "[gd_scene format=3]\n[node name=\"Crate\" type=\"CSGBox3D\"]\n", "notes.txt", "")
	d.Show(project.New(d.Session, &thumbnail.Cache{}))
	return d
}

func TestSearchingNarrowsTheScenesAndEnterOpensOne(t *testing.T) {
	d := open(t)
	if !d.Shows("file.res://level.tscn") || d.Shows("file.res://notes.txt") {
		t.Error("the pane does not list the scenes alone")
	}
	d.Enter("project.search", "CRA")
	if got := uitest.Last[session.OpenInProject](d); got.Res != "res://crate.tscn" || d.Shows("file.res://level.tscn") {
		t.Errorf("it opened %s", got.Res)
	}
}

func TestADraggedSceneIsCarriedToThePointer(t *testing.T) {
	d := open(t)
	d.Drag(d.Area("file.res://crate.tscn").Centre(), f32.Pt(400, 500))
	want := session.CarryScene{Res: "res://crate.tscn", At: f32.Pt(400, 500), Phase: widget.Done}
	if got := uitest.Last[session.CarryScene](d); got != want {
		t.Errorf("got %+v", got)
	}
}

func TestTheUsersOfASceneCanBeOpened(t *testing.T) {
	d := open(t)
	d.Press(d.Area("file.res://crate.tscn").Centre(), pointer.ButtonSecondary)
	d.Release()
	d.Click("item.users")
	d.Do()
	d.Click("picker.0")
	if got := uitest.Last[session.OpenInProject](d); got.Res != "res://level.tscn" {
		t.Errorf("it opened %s", got.Res)
	}
}

func TestWhatASceneNeedsCanBeOpened(t *testing.T) {
	d := open(t)
	d.Run("project.needs")
	d.Click("picker.0")
	if got := uitest.Last[session.OpenInProject](d); got.Res != "res://crate.tscn" {
		t.Errorf("it opened %s", got.Res)
	}
}
