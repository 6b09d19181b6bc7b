package screenshots_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"
)

// This file tries the edits by which work is easily lost.

// changeOnDisk replaces a part of a file, as another program would.
func changeOnDisk(t *testing.T, file, old, replacement string) {
	t.Helper()
	text := readFile(t, file)
	if !strings.Contains(text, old) {
		t.Fatalf("there is no %q in:\n%s", old, text)
	}
	writeFile(t, file, strings.Replace(text, old, replacement, 1))
}

// expectOnce fails unless a file has each of some texts exactly once.
func expectOnce(t *testing.T, file string, parts ...string) {
	t.Helper()
	text := readFile(t, file)
	for _, part := range parts {
		if n := strings.Count(text, part); n != 1 {
			t.Errorf("%q is there %d times:\n%s", part, n, text)
		}
	}
}

// openScene opens level.tscn in a new project, with the text that follows its header.
func (d *desk) openScene(text string) string {
	d.t.Helper()
	dir := d.t.TempDir()
	writeFile(d.t, filepath.Join(dir, "project.godot"), "config_version=5\n")
	writeFile(d.t, filepath.Join(dir, "level.tscn"), "[gd_scene format=3]\n\n"+text)
	d.open(filepath.Join(dir, "level.tscn"))
	return filepath.Join(dir, "level.tscn")
}

func (d *desk) rename(name string) {
	d.t.Helper()
	d.keys("F2")
	d.write(name)
	d.keys("Enter")
}

const towerHeading = `[node name="Tower" type="CSGCylinder3D" parent="."]`

func TestARenameMergesWithOutsideWorkOnTheSameNode(t *testing.T) {
	d, scene := newDesk(t), sampleOnDisk(t, "courtyard.tscn")
	d.open(scene)
	d.click("node.Courtyard/Tower")
	d.rename("Keep")
	changeOnDisk(t, scene, towerHeading, strings.Replace(towerHeading, "]", ` groups=["tall"]]`, 1))
	changeOnDisk(t, scene, `[node name="Templates"`,
		"[node name=\"Flag\" type=\"Node3D\" parent=\"Tower\"]\n\n[node name=\"Templates\"")
	writeFile(t, scene, readFile(t, scene)+"\n[connection signal=\"ready\" from=\"Tower\" to=\".\" method=\"f\"]\n")
	d.keys("Ctrl+S")
	expectOnce(t, scene, `name="Keep" type="CSGCylinder3D" parent="." groups=["tall"]`, `parent="Keep"`, `from="Keep"`)
	if d.shows("answer.merge") || strings.Contains(readFile(t, scene), "Tower") {
		t.Error("there was a question, or the old name is left")
	}
}

func TestEachConflictGetsItsOwnAnswer(t *testing.T) {
	d, scene := newDesk(t), sampleOnDisk(t, "courtyard.tscn")
	d.open(scene)
	d.click("node.Courtyard/Tower")
	d.enter("property.radius", "3")
	d.enter("property.height", "7")
	changeOnDisk(t, scene, "radius = 1.5\nheight = 5.5", "radius = 1.0\nheight = 9.0")
	d.until("the question", func() bool { return d.shows("answer.merge") })
	d.click("conflict.1.theirs", "answer.merge")
	d.keys("Ctrl+S")
	expectOnce(t, scene, "radius = 3.0\nheight = 9.0")
}

func TestTheQuestionGoesWithItsConflict(t *testing.T) {
	d, scene := newDesk(t), sampleOnDisk(t, "courtyard.tscn")
	d.open(scene)
	d.click("node.Courtyard/Tower")
	d.enter("property.radius", "3")
	changeOnDisk(t, scene, "radius = 1.5\nheight = 5.5", "radius = 1.0\nheight = 5.5")
	d.until("the question", func() bool { return d.shows("answer.merge") })
	changeOnDisk(t, scene, "radius = 1.0\nheight = 5.5", "radius = 1.5\nheight = 5.5")
	d.until("the question to go", func() bool { return !d.shows("answer.merge") })
	d.keys("Ctrl+S")
	expectOnce(t, scene, "radius = 3.0\nheight = 5.5")
}

func TestADuplicateIsNotFusedWithANodeOfItsName(t *testing.T) {
	d, scene := newDesk(t), sampleOnDisk(t, "courtyard.tscn")
	d.open(scene)
	d.click("node.Courtyard/Tower")
	d.keys("Ctrl+D")
	writeFile(t, scene, readFile(t, scene)+"\n[node name=\"Tower2\" type=\"CSGBox3D\" parent=\".\"]\n")
	d.keys("Ctrl+S")
	expectOnce(t, scene, `name="Tower2" type="CSGBox3D"`, `name="Tower3" type="CSGCylinder3D"`)

	d.click("node.Courtyard/Tower")
	d.held = key.ModShortcut
	d.click("node.Courtyard/Tower3")
	d.held = 0
	d.keys("Ctrl+D", "Ctrl+S")
	expectOnce(t, scene, `name="Tower4"`, `name="Tower5"`)
}

func TestTypedTextReachesItsNodeWithoutEnter(t *testing.T) {
	d, scene := newDesk(t), sampleOnDisk(t, "courtyard.tscn")
	d.open(scene)
	d.click("node.Courtyard/Tower", "property.radius")
	d.write("2.25")
	d.keys("Ctrl+S")
	expectOnce(t, scene, "radius = 2.25\nheight = 5.5")

	d.click("property.radius")
	d.write("2.75")
	d.click("node.Courtyard/Lintel")
	d.keys("F2")
	d.write("Beam")
	d.click("node.Courtyard/Tower")
	d.keys("Ctrl+S")
	expectOnce(t, scene, "radius = 2.75\nheight = 5.5", "radius = 5.0\nheight = 0.4", towerHeading, `name="Beam"`)
}

func TestARenameCarriesReferencesAndADeleteNamesThem(t *testing.T) {
	d := newDesk(t)
	scene := d.openScene(`[sub_resource type="Animation" id="swing"]
tracks/0/type = "value"
tracks/0/path = NodePath("Door:position")

[sub_resource type="AnimationLibrary" id="library"]
_data = {&"swing": SubResource("swing")}

[node name="Level" type="Node3D"]

[node name="Door" type="CSGBox3D" parent="."]

[node name="Player" type="AnimationPlayer" parent="."]
libraries = {&"": SubResource("library")}
`)
	d.click("node.Level/Door")
	d.rename("Gate")
	d.keys("Ctrl+S")
	expectOnce(t, scene, `NodePath("Gate:position")`)
	d.wait(time.Minute)
	d.keys("Delete")
	if !d.shows("toast.0") {
		t.Error("nothing says that the track now leads nowhere")
	}
}

func TestAnExportNeverReplacesTheScene(t *testing.T) {
	d, scene := newDesk(t), sampleOnDisk(t, "courtyard.tscn")
	before := readFile(t, scene)
	d.open(scene)
	for _, command := range []string{"file.export", "file.glb"} {
		d.answers = []string{scene}
		d.command(command)
		if readFile(t, scene) != before || !d.shows("toast.0") {
			t.Errorf("%s wrote over the scene, or said nothing", command)
		}
		d.click("toast.0")
	}
}

func TestASceneWithConflictMarkersShowsBothSides(t *testing.T) {
	d := newDesk(t)
	scene := d.openScene(`[node name="Level" type="Node3D"]

[node name="Tower" type="CSGCylinder3D" parent="."]
<<<<<<< HEAD
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 4, 0, 0)
radius = 2.0
=======
transform = Transform3D(0, 0, 1, 0, 1, 0, -1, 0, 0, 0, 0, 5)
radius = 3.0
>>>>>>> feature
`)
	d.click("answer.later", "node.Level/Tower")
	d.wait(time.Minute)
	d.click("banner", "conflict.1.theirs")
	d.looksLike("conflicts")
	d.click("answer.merge")
	d.keys("Ctrl+S")
	expectOnce(t, scene, "4, 0, 0)\nradius = 3.0\n")
	if strings.Contains(readFile(t, scene), "=====") {
		t.Error("the markers were saved")
	}
}

func TestAMissingExtensionIsAddedWithoutReplacingAFileUnasked(t *testing.T) {
	d, dir := newDesk(t), newProject(t)
	d.click("file.new")
	d.saveAs(filepath.Join(dir, "level"))
	expectOnce(t, filepath.Join(dir, "level.tscn"), "[gd_scene")

	dump := filepath.Join(dir, "dump.json")
	writeFile(t, dump, "precious")
	for _, c := range []struct{ answer, want string }{{"cancel", "precious"}, {"replace", "scenescope.snapshot"}} {
		d.answers = []string{filepath.Join(dir, "dump")}
		d.keys("Ctrl+E")
		d.click("answer." + c.answer)
		expectOnce(t, dump, c.want)
	}
}
