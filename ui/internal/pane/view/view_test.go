package view_test

import (
	"slices"
	"testing"

	"gioui.org/f32"
	"gioui.org/io/pointer"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/pane/inspector"
	"github.com/scenescope/scenescope/ui/internal/pane/view"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/tool"
	"github.com/scenescope/scenescope/ui/internal/uitest"
)

const level = `[ext_resource type="PackedScene" path="res://crate.tscn" id="1"]
[node name="Level" type="Node3D"]
[node name="Crate" parent="." instance=ExtResource("1")]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, -3, 0, 0)
[node name="Box" type="CSGBox3D" parent="."]
[node name="Locked" type="CSGBox3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 3, 0, 0)
metadata/_edit_lock_ = true
[node name="Eye" type="Camera3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 4)
`

const crate = `[gd_scene format=3]
[node name="Crate" type="Node3D"]
[node name="Lid" type="CSGBox3D" parent="."]
`

// viewport is the pane with its tools, and a user in front of it.
type viewport struct{ *uitest.Tab }

// docked gives the viewport the name that a pane in a dock has.
type docked struct{ *view.Pane }

func (docked) ID() session.PaneID { return "viewport" }
func (docked) Title() string      { return "" }

func open(t *testing.T) viewport { return show(uitest.OpenText(t, level, "crate.tscn", crate)) }

func show(tab *uitest.Tab) viewport {
	d := viewport{tab}
	tools := tool.NewToolbox(d.Session)
	pane := view.New(d.Session, tools, func() []session.Pane { return nil })
	d.T.Cleanup(pane.Close)
	d.Session.Registry = tools.Commands()
	d.Show(docked{pane})
	d.Until("a picture", func() bool { return d.Session.View.Shown.Image != nil })
	return d
}

func (d viewport) at(x, y, z float32) f32.Point {
	d.Until("the picture to catch up", func() bool {
		shown := d.Session.View.Shown
		return shown.Result == d.Session.Result() && shown.View.Camera == d.Session.View.Camera
	})
	point, _ := d.Session.View.Project(geom.Vec3{x, y, z})
	return point
}

func (d viewport) clickAt(point f32.Point) {
	d.Press(point, pointer.ButtonPrimary)
	d.Release()
}

func TestAClickTakesAnInstanceWholeAndPassesALockedNodeBy(t *testing.T) {
	d := open(t)
	d.clickAt(d.at(-3, 0.5, 0))
	if got := d.Selected(); !slices.Equal(got, []string{"Level/Crate"}) {
		t.Errorf("selected %q", got)
	}
	d.clickAt(d.at(3, 0.5, 0))
	if got := d.Selected(); len(got) > 0 {
		t.Errorf("selected %q", got)
	}
}

func TestABoxSelectsWhatLiesWithinIt(t *testing.T) {
	d := open(t)
	d.Run("look.top")
	d.Drag(d.at(3.9, 0, 1), d.at(-3.9, 0, -1))
	if got := d.Selected(); !slices.Equal(got, []string{"Level/Crate", "Level/Box"}) {
		t.Errorf("selected %q", got)
	}
}

func TestHidingIsolatingAndClippingLeaveTheFileAlone(t *testing.T) {
	d := open(t)
	d.Select("Level/Box")
	for _, id := range []string{"see.hide", "see.isolate", "see.xray", "clip.on", "shading.albedo"} {
		d.Run(id)
	}
	d.Until("a picture with all of them", func() bool {
		v := d.Session.View.Shown.View
		return len(v.Hidden) == 1 && len(v.Isolated) == 1 && v.XRay && v.Clip != nil && v.Shading == "albedo"
	})
	if d.Session.State().Dirty {
		t.Error("the scene has changed")
	}
}

func TestLookingThroughACameraAndBack(t *testing.T) {
	d := open(t)
	before := d.Session.View.Camera
	d.Run("look.through")
	if eye := d.Session.View.Camera.Eye(); geom.Length(eye.Sub(geom.Vec3{0, 0, 4})) > 1e-3 {
		t.Errorf("the eye is at %v", eye)
	}
	d.Run("look.through")
	if d.Session.View.Camera != before {
		t.Error("the user's own camera did not come back")
	}
}

func TestHandlesResizeMoveRotateAndScale(t *testing.T) {
	d := open(t)
	d.Select("Level/Box")
	d.Run("look.top")
	metre := d.at(1, 0, 0).Sub(d.at(0, 0, 0))
	drag := func(tool, handle string, way f32.Point) geom.Transform {
		d.Run(tool)
		d.at(0, 0, 0)
		d.Drag(d.Area(handle).Centre(), d.Area(handle).Centre().Add(way))
		return d.Node("Level/Box").World()
	}
	world := drag("tool.select", "size.-x", metre.Mul(-1))
	if size := d.Node("Level/Box").Properties().Vec3("size"); size[0] != 2 || world.Origin[0] != -0.5 {
		t.Errorf("the box is %v at %v, so its opposite side has moved", size, world.Origin)
	}
	if world = drag("tool.move", "handle.0", metre); world.Origin != (geom.Vec3{0.5, 0, 0}) {
		t.Errorf("it moved to %v", world.Origin)
	}
	if world = drag("tool.scale", "lever.0", f32.Pt(76, 0)); world.X != (geom.Vec3{2, 0, 0}) {
		t.Errorf("its X axis is %v", world.X)
	}
	if world = drag("tool.rotate", "ring.1", f32.Pt(60, 60)); world.X[2] == 0 || world.Y != (geom.Vec3{0, 1, 0}) {
		t.Errorf("it turned to %v", world)
	}
	for range 4 {
		d.Session.Document().Undo()
	}
	d.Do()
	if d.Session.State().Dirty {
		t.Error("a drag made more than one undo step")
	}
}

func TestALevelThatAScriptBuildsGetsANotice(t *testing.T) {
	d := show(uitest.OpenText(t, `[ext_resource type="Script" path="res://maze.gd" id="1"]
[node name="Level" type="Node3D"]
[node name="Maze" type="Node3D" parent="."]
script = ExtResource("1")
`, "maze.gd", "@tool\nextends Node3D\n"))
	d.Click("banner.close")
	if d.Shows("banner") {
		t.Error("the notice cannot be closed")
	}
}

func TestTheInspectorListsTheMaterialsInThePicture(t *testing.T) {
	d := show(uitest.OpenSample(t, "observatory.tscn"))
	d.Select("Observatory/Floor/Mesh")
	folded := map[string]bool{"Transform": true, "MeshInstance3D": true, "GeometryInstance3D": true}
	d.Show(inspector.New(d.Session, folded))
	if !d.Shows("material.0.card") || d.Shows("material.1.card") {
		t.Error("the floor's one material is not listed")
	}
}
