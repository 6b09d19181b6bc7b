package screenshots_test

import (
	"path/filepath"
	"strings"
	"testing"
)

// This file tries work that spans several scenes of a project.

func TestSavingASceneUpdatesTheTabsThatInstanceIt(t *testing.T) {
	d := newDesk(t)
	level := d.openScene(`[node name="Level" type="Node3D"]
[node name="Hut" type="CSGBox3D" parent="."]
`)
	d.click("node.Level/Hut")
	d.answers = []string{filepath.Join(filepath.Dir(level), "hut.tscn")}
	d.command("edit.branch")
	d.click("instance.node.Level/Hut")
	if d.window.Title() != "hut.tscn - Scenescope" {
		t.Fatalf("the mark led to %q", d.window.Title())
	}
	d.keys("Ctrl+A")
	d.write("OmniLight3D")
	d.keys("Enter", "Ctrl+S")
	d.click("scenetab.0")
	d.until("the instance to get its child", func() bool { return d.shows("open.node.Level/Hut") })
	d.keys("Ctrl+S")
	expectOnce(t, level, `instance=ExtResource(`)
}

func TestNodesArePastedIntoAnotherSceneWithTheirResources(t *testing.T) {
	d, courtyard := newDesk(t), sampleOnDisk(t, "courtyard.tscn")
	d.open(courtyard)
	d.selectNode("Courtyard/Ground/Pool")
	d.keys("Ctrl+X", "Ctrl+N", "Ctrl+V")
	pool := filepath.Join(filepath.Dir(courtyard), "pool.tscn")
	d.saveAs(pool)
	expectOnce(t, pool, `name="Pool"`, "albedo_color = Color(0.35, 0.6, 0.9, 1)")
	d.keys("Ctrl+Q", "Enter")
	if !d.quit || strings.Contains(readFile(t, courtyard), "Pool") {
		t.Error("quitting did not offer to save the scene in the other tab")
	}
}

// editTwoScenes deletes a node in each of two tabs.
func editTwoScenes(d *desk, courtyard string) (observatory string) {
	observatory = filepath.Join(filepath.Dir(courtyard), "observatory.tscn")
	for _, scene := range [][2]string{{courtyard, "Courtyard/Sun"}, {observatory, "Observatory/Lamp"}} {
		d.open(scene[0])
		d.click("node." + scene[1])
		d.keys("Delete")
	}
	return observatory
}

func TestQuittingAsksAboutEveryTabAndCancellingLosesNothing(t *testing.T) {
	d, courtyard := newDesk(t), sampleOnDisk(t, "courtyard.tscn")
	observatory := editTwoScenes(d, courtyard)
	d.keys("Ctrl+Q")
	d.click("answer.discard", "answer.cancel")
	if d.quit {
		t.Fatal("it quit")
	}
	d.keys("Ctrl+Q", "Enter", "Enter")
	if !d.quit || strings.Contains(readFile(t, courtyard)+readFile(t, observatory), `name="Sun"`) ||
		strings.Contains(readFile(t, observatory), `name="Lamp"`) {
		t.Error("not both scenes were saved")
	}
}
