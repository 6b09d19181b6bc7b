package screenshots_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gioui.org/f32"
	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/scenescope/scenescope/model/geom"
)

// This file tries the tools that the tour does not use.

const yard = `[node name="Yard" type="CSGCombiner3D"]
use_collision = true

[node name="Floor" type="CSGBox3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, -0.5, 0)
size = Vector3(10, 1, 10)

[node name="Wall" type="CSGBox3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1.5, -3)
size = Vector3(8, 3, 0.5)

[node name="Prism" type="CSGPolygon3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 3, 2, 3)
`

func TestTypingDuringADragGivesTheExactAmount(t *testing.T) {
	d := newDesk(t)
	scene := d.openScene(yard)
	d.click("node.Yard/Wall")
	d.hold(d.at("size.+y"), f32.Pt(0, -20), pointer.ButtonPrimary)
	d.keys("4", ".", "2", "Enter")
	d.release()
	d.keys("Ctrl+S")
	expectOnce(t, scene, "0, 2.1, -3)\nsize = Vector3(8, 4.2, 0.5)")
}

func TestAPolygonIsDroppedAndItsPointsAreEdited(t *testing.T) {
	d := newDesk(t)
	scene := d.openScene(yard)
	d.click("node.Yard/Prism")
	d.command("edit.drop")
	d.keys("P", "1")
	d.dragBetween(d.at("edge.1"), d.spot(geom.Vec3{3.5, 1.5, 3}))
	d.keys("Ctrl+S")
	expectOnce(t, scene, "3, 0, 3)", "PackedVector2Array(0, 0, 0, 1, 0.5, 1.5, 1, 1, 1, 0)")
}

func TestACutterFromThePieMenuCutsWhatWasPointedAt(t *testing.T) {
	d := newDesk(t)
	scene := d.openScene(yard)
	d.click("node.Yard/Floor")
	d.pie(d.spot(geom.Vec3{-2, 1.5, -2.75}), "subtraction", "CSGBox3D")
	d.keys("Ctrl+S")
	if saved := readFile(t, scene); strings.Index(saved, "operation = 2") < strings.Index(saved, `name="Wall"`) {
		t.Errorf("the cutter is not after the wall:\n%s", saved)
	}
}

func TestSeveralNodesAreMovedGroupedAndDeletedTogether(t *testing.T) {
	d := newDesk(t)
	scene := d.openScene(yard)
	d.clickAt(d.spot(geom.Vec3{-2, 1.5, -2.75}))
	d.held = key.ModShift
	d.clickAt(d.spot(geom.Vec3{3.5, 2.5, 3}))
	d.held = 0
	d.keys("7", "Alt+Right", "Ctrl+S")
	expectOnce(t, scene, "0.5, 1.5, -3)", "3.5, 2, 3)")
	d.keys("Ctrl+G", "Delete", "Ctrl+S")
	if saved := readFile(t, scene); strings.Count(saved, "[node") != 2 {
		t.Errorf("more than the floor is left:\n%s", saved)
	}
}

func TestTheRulerSnapsToVertices(t *testing.T) {
	d := newDesk(t)
	d.openScene(yard)
	d.keys("M")
	beside := f32.Pt(-3, 3)
	d.dragBetween(d.spot(geom.Vec3{4, 3, -2.75}).Add(beside), d.spot(geom.Vec3{-4, 3, -2.75}).Sub(beside))
	d.keys("Ctrl+C")
	if _, length, _ := d.router.WriteClipboard(); string(length) != "8" {
		t.Errorf("the wall measures %s", length)
	}
}

func TestWalkingShowsWhatIsWrongWithALevel(t *testing.T) {
	const lowDoor = `
[node name="Door" type="CSGBox3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0.75, -3)
operation = 2
size = Vector3(2, 1.5, 1)
`
	for name, c := range map[string]struct {
		scene   string
		stopped bool
	}{
		"a sound doorway": {yard + strings.NewReplacer("0.75", "1", "1.5", "2").Replace(lowDoor), false},
		"a low doorway":   {yard + lowDoor, true},
		"no collision":    {strings.Replace(yard, "use_collision = true\n", "", 1), true},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			d.openScene(c.scene)
			d.keys("7")
			d.moveTo(d.spot(geom.Vec3{0, 0, 0}))
			d.keys("G")
			d.walk("W", time.Second)
			if d.shows("walk.message") != c.stopped || d.window.Unsaved() {
				t.Errorf("a message shows: %v", d.shows("walk.message"))
			}
		})
	}
}

func TestTheClipPlaneIsDraggedAndTheFigureStands(t *testing.T) {
	d := newDesk(t)
	d.open(filepath.Join("testdata", "tour", "level.tscn"))
	d.keys("Shift+X")
	d.hold(d.at("clip"), f32.Pt(0, 20), pointer.ButtonPrimary)
	d.keys("2", "Enter")
	d.release()
	d.keys("Shift+G")
	d.clickAt(d.spot(geom.Vec3{0.5, 0, 5.5}))
	d.keys("M")
	d.dragBetween(d.spot(geom.Vec3{-5.9, -0.15, 9}), d.spot(geom.Vec3{5.9, -0.15, 9}))
	d.looksLike("measure")
}

// In a large scene an edit first gives a provisional result, whose snapshot may be that of the scene before.
func TestEveryPaneStandsProvisionalResults(t *testing.T) {
	var scene strings.Builder
	scene.WriteString(`[ext_resource type="Script" path="res://FieldSource3D.cs" id="1"]
[sub_resource type="BoxMesh" id="box"]
[node name="Level" type="Node3D"]
[node name="Field" type="Node3D" parent="."]
script = ExtResource("1")
`)
	for i := range 3200 {
		fmt.Fprintf(&scene, "[node name=\"N%d\" type=\"MeshInstance3D\" parent=\".\"]\n", i)
		if i < 3 {
			scene.WriteString("mesh = SubResource(\"box\")\n")
		}
	}
	d := newDesk(t)
	d.openScene(scene.String())
	for _, panes := range []string{"fields film", "tlas probe", "scene diff", "entities snapshot"} {
		d.click("tab.scene", "node.Level/Field")
		for pane := range strings.FieldsSeq(panes) {
			d.click("tab." + pane)
		}
		d.keys("Ctrl+D", "Delete", "Ctrl+Z", "Ctrl+Z")
	}
	d.click("tab.scene", "node.Level/N0")
	d.hold(d.at("property.position.0"), f32.Pt(50, 0), pointer.ButtonPrimary)
	if !d.shows("revert.position") {
		t.Error("the inspector does not follow the drag")
	}
	d.release()
	d.click("tab.changes")
	if !d.shows("changes.0") || d.shows("changes.1") || d.shows("toast.0") {
		t.Error("the drag's one change is not listed after it")
	}
}
