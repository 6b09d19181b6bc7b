package screenshots_test

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gioui.org/f32"
	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
)

// trees counts the grove's copies in the exported snapshot.
func (d *desk) trees() (n int) {
	d.t.Helper()
	snapshot := d.export().Snapshot
	for id := range snapshot.Geometry.Len() {
		if path := snapshot.GeometryPath(id); strings.Contains(path, "Grove/") && strings.HasSuffix(path, "/Crown") {
			n++
		}
	}
	return n
}

func TestDraggingASpreadersParameter(t *testing.T) {
	d := newDesk(t)
	d.click("sample.courtyard", "node.Courtyard/Grove")
	before := d.trees()
	d.keys("F")
	d.hold(d.at("property.min_distance"), f32.Pt(-45, 0), pointer.ButtonPrimary)
	d.wait(time.Minute)
	d.looksLike("spreader") // with the button still down
	d.release()
	if after := d.trees(); after <= before {
		t.Errorf("%d trees before, and %d after", before, after)
	}
	d.keys("Ctrl+Z")
	if d.trees() != before || d.window.Unsaved() {
		t.Error("one undo did not take back the drag")
	}

	d.hold(d.at("property.max_count"), f32.Pt(-60, 0), pointer.ButtonPrimary)
	d.keys("Esc")
	d.release()
	if d.window.Unsaved() {
		t.Error("Esc did not cancel the drag")
	}
	d.enter("property.max_count", "2*(1,5+1)")
	d.click("property.seed.dice", "revert.seed")
	if got := d.trees(); got > 5 || d.shows("revert.seed") || !d.shows("revert.max_count") {
		t.Errorf("%d trees", got)
	}
}

func TestPatternsAndTheCurveEditor(t *testing.T) {
	d, scene := newDesk(t), sampleOnDisk(t, "courtyard.tscn")
	d.open(scene)
	d.click("node.Courtyard/Colonnade", "property.pattern", "item.CSGSpiralPattern", "spiral.logarithmic")
	d.click("property.pattern:radius_curve", "item.None", "property.pattern:radius_curve", "item.Curve")
	d.clickAt(d.at("curve.pattern:radius_curve:"))
	d.drag("curve.pattern:radius_curve:1", f32.Pt(-40, -25))
	d.click("tab.changes")
	d.wait(time.Minute)
	d.looksLike("repeater")
	d.keys("Ctrl+S")
	if saved := readFile(t, scene); strings.Count(saved, `type="Curve"`) != 1 ||
		!strings.Contains(saved, "point_count = 3") || !strings.Contains(saved, "use_radius_curve = true") {
		t.Error(saved)
	}
}

// pie opens the pie menu at a point, and picks an operation and a shape.
func (d *desk) pie(at f32.Point, operation, shape string) {
	d.t.Helper()
	d.moveTo(at)
	d.keys("Shift+A")
	d.click("pie."+operation, "pie."+shape)
}

func (d *desk) vector(id string, components ...string) {
	d.t.Helper()
	for i, component := range components {
		d.enter(id+"."+string(rune('0'+i)), component)
	}
}

func TestBuildingARoomWithADoorAndARingOfColumns(t *testing.T) {
	d, file := newDesk(t), filepath.Join(t.TempDir(), "room.tscn")
	d.click("file.new")
	centre := d.at("viewport")
	d.pie(centre, "union", "CSGBox3D")
	d.vector("property.size", "12", "3", "12")
	d.vector("property.position", "0", "1.5", "0")
	d.click("operation.subtraction", "shape.CSGBox3D")
	d.vector("property.size", "11", "3", "11")
	d.vector("property.position", "0", "2", "0")
	d.keys("1", "Home")
	d.pie(centre, "subtraction", "CSGBox3D")
	d.vector("property.size", "2", "2", "2")
	d.keys("F2")
	d.write("Door")
	d.keys("Enter", "7", "Home")
	d.pie(centre, "union", "CSGCylinder3D")
	d.command("blockout.repeater")
	d.click("property.pattern", "item.CSGCircularPattern")
	d.enter("property.pattern:radius", "3.5")
	d.click("blockout.bake")
	d.answers = []string{file}
	d.keys("Ctrl+S", "Ctrl+W")
	d.click("recent.room.tscn")

	scene, err := model.Open(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	solved, _ := blockout.NewSolver().Solve(t.Context(), scene, blockout.Options{Runtime: true})
	const room, door, column = 12*3*12 - 11*2.5*11, 2 * 2 * 0.5, 2 * 0.70711
	got := solved.Solids[0].Volume
	if len(solved.Generators) != 0 || got < room-door+8*column-0.01 || got > room-door+8*column+0.01 {
		t.Errorf("the volume is %v in:\n%s", got, readFile(t, file))
	}
	d.keys("5")
	d.hold(centre, f32.Pt(-70, -150), pointer.ButtonTertiary)
	d.release()
	d.keys("Home")
	d.selectNode("Level/Door")
	d.wait(time.Minute)
	d.moveTo(centre.Add(f32.Pt(170, -120)))
	d.keys("Shift+A")
	d.click("pie.union")
	d.moveTo(d.at("pie.CSGSphere3D"))
	d.looksLike("pie")
}

func TestThePieMenuTakesAHoldAndRelease(t *testing.T) {
	d := newDesk(t)
	d.click("sample.courtyard", "node.Courtyard/Tower")
	d.moveTo(d.at("viewport"))
	d.send(key.Event{Name: "A", Modifiers: key.ModShift})
	d.moveTo(d.at("pie.subtraction"))
	d.wait(time.Second)
	d.send(key.Event{Name: "A", State: key.Release})
	d.wait(time.Second)
	if !d.shows("pie.CSGTorus3D") || d.window.Unsaved() {
		t.Fatal("releasing the key did not open the shapes")
	}
	d.press(pointer.ButtonSecondary)
	d.release()
	d.keys("Esc")
	if !d.shows("revert.operation") {
		t.Error("going back without a shape did not give the selection the operation")
	}
}

func TestHandlesMoveOnTheGrid(t *testing.T) {
	d, scene := newDesk(t), sampleOnDisk(t, "courtyard.tscn")
	d.open(scene)
	before := readFile(t, scene)
	d.click("node.Courtyard/Tower")
	d.keys("7", "F")
	d.drag("handle.0", f32.Pt(100, 7))
	d.keys("Ctrl+S")
	moved, _ := model.Open(t.Context(), scene)
	tower, _ := moved.Find("Courtyard/Tower")
	at := tower.World().Origin
	if at[0] <= -10.5 || at[0]*2 != float32(int(at[0]*2)) || at[1] != 2.75 || at[2] != -7.5 {
		t.Errorf("the tower is at %v", at)
	}
	d.keys("Ctrl+Z", "Ctrl+S")
	if readFile(t, scene) != before {
		t.Error("undoing and saving did not give the old bytes")
	}
}

func TestUnsavedChangesAreAskedAbout(t *testing.T) {
	d, scene := newDesk(t), sampleOnDisk(t, "courtyard.tscn")
	d.open(scene)
	d.click("node.Courtyard/Tower")
	d.keys("Ctrl+D")
	d.enter("property.radius", "2")
	d.click("node.Courtyard/Sun")
	d.keys("Delete", "Ctrl+Q")
	d.looksLike("unsaved")
	d.click("answer.cancel", "tab.changes", "revert.1")
	if d.quit || !d.shows("node.Courtyard/Sun") {
		t.Fatal("it quit, or the deletion was not reverted")
	}
	d.click("node.Courtyard/Tower")
	d.enter("property.radius", "3")
	writeFile(t, scene,
		strings.Replace(readFile(t, scene), "radius = 1.5\nheight = 5.5", "radius = 1.0\nheight = 9.0", 1))
	d.until("the question", func() bool { return d.shows("answer.merge") })
	d.click("answer.merge")
	d.keys("Ctrl+Q", "Enter")
	saved := readFile(t, scene)
	if !d.quit || !strings.Contains(saved, "radius = 3.0\nheight = 9.0") || !strings.Contains(saved, "Tower2") {
		t.Errorf("quit: %v, with:\n%s", d.quit, saved)
	}
}

func TestTheProjectsSettingsAreObeyedAndChanged(t *testing.T) {
	d, scene := newDesk(t), sampleOnDisk(t, "courtyard.tscn")
	project := filepath.Join(filepath.Dir(scene), "project.godot")
	d.open(scene)
	if d.shows("sidebar") {
		t.Error("the side bar shows with nothing selected")
	}
	d.keys("Ctrl+,")
	d.click("settings.hide", "settings.key", "item.0.3", "settings.override", "item.0.5")
	d.looksLike("settings")
	english := d.pixels()
	d.click("answer.apply")
	if text := readFile(t, project); !strings.Contains(text,
		"[addons]\n\ncsg_blockout/action_key=4194328\ncsg_blockout/auto_hide=false\n"+
			"csg_blockout/language_override=\"es\"\n\n[application]") {
		t.Error(text)
	}
	d.keys("Ctrl+W")
	d.open(scene)
	d.keys("Alt+A")
	if !d.shows("sidebar") || !d.shows("pie.union") {
		t.Error("the settings were not obeyed after reopening")
	}
	d.keys("Esc", "Ctrl+,")
	if bytes.Equal(english, d.pixels()) {
		t.Error("the window is still in English")
	}
}

func TestTheQuestionAboutAClashComesBackAfterAnother(t *testing.T) {
	d, scene := newDesk(t), sampleOnDisk(t, "courtyard.tscn")
	d.open(scene)
	d.click("node.Courtyard/Tower")
	d.enter("property.radius", "3")
	writeFile(t, scene,
		strings.Replace(readFile(t, scene), "radius = 1.5\nheight = 5.5", "radius = 1.0\nheight = 9.0", 1))
	d.until("the question", func() bool { return d.shows("answer.merge") })
	d.window.RequestQuit() // as the window's close button does
	d.settle()
	d.click("answer.cancel")
	if !d.shows("answer.merge") {
		t.Fatal("the clash can no longer be settled, so the scene cannot be saved")
	}
	d.click("answer.merge")
	d.keys("Ctrl+S")
	if d.shows("answer.merge") || !strings.Contains(readFile(t, scene), "radius = 3.0\nheight = 9.0") {
		t.Error("it was not saved with both sides' changes")
	}
}
