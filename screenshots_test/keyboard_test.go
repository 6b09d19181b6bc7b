package screenshots_test

import (
	"strings"
	"testing"

	"gioui.org/io/key"
)

func TestTabGoesFromNumberToNumber(t *testing.T) {
	d, scene := newDesk(t), sampleOnDisk(t, "courtyard.tscn")
	d.open(scene)
	d.click("node.Courtyard/Tower", "property.position.0")
	d.write("4")
	d.keys("Tab", "Tab")
	d.write("6")
	d.keys("Shift+Tab")
	d.write("5")
	d.keys("Enter", "Ctrl+S")
	if saved := readFile(t, scene); !strings.Contains(saved, "0, 0, 1, 4, 5, 6)") {
		t.Error(saved)
	}
}

func TestEnterAloneKeepsEveryDigit(t *testing.T) {
	d, scene := newDesk(t), sampleOnDisk(t, "courtyard.tscn")
	writeFile(t, scene,
		strings.Replace(readFile(t, scene), "radius = 1.5\nheight = 5.5", "radius = 1.2345678\nheight = 5.5", 1))
	d.open(scene)
	d.click("node.Courtyard/Tower", "property.radius")
	d.keys("Enter")
	if d.window.Unsaved() {
		t.Error("the value was rounded")
	}
}

func TestEveryAnswerCanBeGivenByKeyboard(t *testing.T) {
	d, scene := newDesk(t), sampleOnDisk(t, "courtyard.tscn")
	before := readFile(t, scene)
	d.open(scene)
	d.keys("Down", "Down", "Delete", "Ctrl+Q", "Right", "Right", "Enter")
	if d.quit || !d.window.Unsaved() {
		t.Fatal("the last answer did not cancel")
	}
	d.keys("Ctrl+Q", "Right", "Enter")
	if !d.quit || readFile(t, scene) != before {
		t.Error("the second answer did not discard")
	}
}

func TestTheCommandListReachesIntoPanes(t *testing.T) {
	d := newDesk(t)
	d.command("sample observatory")
	d.command("probe slice magnitude")
	if !d.shows("probe.axis.0") {
		t.Error("no slice")
	}
	d.command("language russian")
	if d.prefs.Language != "ru" {
		t.Errorf("the language is %q", d.prefs.Language)
	}
}

func TestShortcutsFoundByTheirPlaceLeaveTypingAlone(t *testing.T) {
	d, scene := newDesk(t), sampleOnDisk(t, "courtyard.tscn")
	press := func(name key.Name, modifiers key.Modifiers) {
		d.window.KeyByPlace(key.Event{Name: name, Modifiers: modifiers})
		d.settle()
	}
	d.open(scene)
	d.click("node.Courtyard/Tower")
	d.keys("F2")
	d.write("Ошибка")
	press("A", key.ModShortcut)
	d.write("Башня")
	press("H", 0)
	press("S", key.ModShortcut)
	expectOnce(t, scene, `[node name="Башня" type="CSGCylinder3D" parent="."]`+"\ntransform")
	if d.window.Unsaved() || d.shows("dialog") {
		t.Error("a key did more than it does in a text field")
	}
}
