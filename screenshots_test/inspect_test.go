package screenshots_test

import (
	"bytes"
	"image"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gioui.org/f32"
	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/assets"
	"github.com/scenescope/scenescope/ui"
)

// selection is the selected node's path, as Ctrl+Shift+C gives it.
func (d *desk) selection() string {
	d.t.Helper()
	d.keys("Ctrl+Shift+C")
	_, path, _ := d.router.WriteClipboard()
	return string(path)
}

func (d *desk) pixels() []byte { return d.window.Canvas().Image().Pix }

func TestInspectingASample(t *testing.T) {
	d := newDesk(t)
	d.looksLike("welcome")
	d.click("sample.observatory")
	d.hold(d.at("viewport"), f32.Pt(-25, 12), pointer.ButtonTertiary)
	d.release()
	d.wheel(-1)
	d.click("tab.fields", "fields.3")
	if got := d.selection(); got != "Observatory/Optics/Converging" {
		t.Errorf("the table selected %q", got)
	}
	d.click("tab.scene")
	d.looksLike("observatory")

	d.click("counter.visualSkippedPref", "node.Observatory/Crate/Mesh", "tab.problems", "problems.2")
	if d.shows("node.Observatory/Lamp") {
		t.Error("the counter did not narrow the tree")
	}
	d.click("node.Observatory/Crate/Mesh")
	d.looksLike("why")
	if got := d.export().Snapshot; got.Fields.Len() != 6 || got.Stats.VisualSkippedPref != 28 {
		t.Errorf("exported %+v", got.Stats)
	}
}

func TestAClickSelectsAndAnotherGoesBehind(t *testing.T) {
	d := newDesk(t)
	d.click("sample.observatory")
	d.selectNode("Observatory/Crate/Mesh")
	d.keys("7", "F", "Esc")
	var got []string
	for range 3 {
		d.click("viewport")
		got = append(got, d.selection())
	}
	if want := "Observatory/Crate/Mesh Observatory/Floor/Mesh Observatory/Crate/Mesh"; strings.Join(got, " ") != want {
		t.Errorf("selected %v", got)
	}
	d.keys("Left", "Up")
	if got := d.selection(); got != "Observatory/Spare" {
		t.Errorf("the arrow keys led to %q", got)
	}
}

func TestTheCameraHasGodotsControlsAndIsRemembered(t *testing.T) {
	d, scene := newDesk(t), sampleOnDisk(t, "observatory.tscn")
	d.open(scene)
	centre := d.at("viewport")
	for name, move := range map[string]func(){
		"orbit": func() { d.held = key.ModAlt; d.hold(centre, f32.Pt(40, 0), pointer.ButtonPrimary); d.release() },
		"pan":   func() { d.held = key.ModShift; d.hold(centre, f32.Pt(40, 0), pointer.ButtonTertiary); d.release() },
		"zoom":  func() { d.moveTo(centre); d.wheel(2) },
		"axes":  func() { d.click("axis.look.top") },
		"fly": func() {
			d.moveTo(centre)
			d.press(pointer.ButtonSecondary)
			d.send(key.Event{Name: "W"})
			d.clock = d.clock.Add(time.Second)
			d.frame()
			d.release()
		},
	} {
		before := d.prefs.Camera(scene)
		move()
		d.held = 0
		d.keys("Ctrl+W")
		if after := d.prefs.Camera(scene); after == before || !after.Valid() {
			t.Errorf("%s left the camera at %+v", name, after)
		}
		d.click("recent.observatory.tscn")
	}
}

func TestAReloadKeepsTheViewAndAHalfWrittenFileIsStale(t *testing.T) {
	d, scene := newDesk(t), sampleOnDisk(t, "observatory.tscn")
	d.open(scene)
	d.selectNode("Observatory/Optics/Screen")
	text := readFile(t, scene)
	writeFile(t, scene, text[:strings.Index(text, "-6.2")])
	d.until("the banner", func() bool { return d.shows("banner") })
	writeFile(t, scene, strings.Replace(text, `[node name="Floor"`,
		"[node name=\"New\" type=\"Node3D\" parent=\".\"]\n[node name=\"Floor\"", 1))
	d.until("the new node", func() bool { return d.shows("node.Observatory/New") })
	if got := d.selection(); got != "Observatory/Optics/Screen" || !d.shows("node."+got) || d.shows("banner") {
		t.Errorf("after the reload %q is selected", got)
	}
}

func TestWhatCannotBeOpenedGivesAMessage(t *testing.T) {
	d := newDesk(t)
	d.keys("Ctrl+O")
	if !d.shows("toast.0") {
		t.Error("a dialog that could not open said nothing")
	}
	d.click("toast.0")
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "level.tscn"), "version https://git-lfs.github.com/spec/v1\n")
	d.open(filepath.Join(dir, "level.tscn"))
	d.looksLike("unreadable")
	writeFile(t, filepath.Join(dir, "level.tscn"),
		"[gd_scene format=3]\n[node name=\"Level\" type=\"CSGBox3D\"]\nsize = Vector3(1, ")
	d.until("the part that can be read", func() bool { return d.shows("node.Level") && d.shows("banner") })
}

// stalled is a project whose files do not open until it is let go.
type stalled struct {
	fs.FS
	letGo chan struct{}
}

func (s stalled) Open(name string) (fs.File, error) {
	<-s.letGo
	return s.FS.Open(name)
}

func TestLoadingCanBeCancelled(t *testing.T) {
	d, files := newDesk(t), stalled{assets.Samples(), make(chan struct{})}
	d.window.Open(document.Origin{Files: files, Res: "res://courtyard.tscn"}, document.Options{})
	d.until("the progress page", func() bool { return d.shows("loading.cancel") })
	d.moveTo(d.at("loading.cancel"))
	d.press(pointer.ButtonPrimary) // click would wait for the load
	d.release()
	close(files.letGo)
	d.settle()
	if !d.shows("sample.courtyard") {
		t.Error("it is not back on the welcome page")
	}
}

func TestADumpOpensOnItsOwn(t *testing.T) {
	d, dump := newDesk(t), filepath.Join(t.TempDir(), "dump.json")
	d.click("sample.observatory")
	d.answers = []string{dump, dump}
	d.keys("Ctrl+E", "Ctrl+O")
	d.click("geometry.0", "tab.fields", "fields.1", "tab.tlas", "tab.problems", "tab.probe", "tab.entities", "tab.diff")
	if !d.shows("figures.block") || d.window.Title() != "dump.json - Scenescope" {
		t.Errorf("%q shows no packed block", d.window.Title())
	}
}

func TestASmallLightWindowAtTwiceTheScale(t *testing.T) {
	d := newDesk(t, func(d *desk, o *ui.Options) { d.size, d.scale, o.Settings.Light = image.Pt(2048, 1280), 2, true })
	d.click("sample.courtyard", "node.Courtyard/Stairs", "bar.layers")
	d.looksLike("light")
}

func TestPanesResizeCollapseAndAreRemembered(t *testing.T) {
	dir := t.TempDir()
	t.Run("first run", func(t *testing.T) {
		d := newDesk(t, func(_ *desk, o *ui.Options) { o.Settings, _ = settings.Load(dir) })
		d.click("sample.observatory")
		d.drag("split.left", f32.Pt(-60, 0))
		d.drag("split.right", f32.Pt(300, 0))
		d.click("bar.layers", "item.layer.geometry-tlas")
	})
	s, err := settings.Load(dir)
	if err != nil || s.Left.Size != 220 || !s.Right.Collapsed || !strings.Contains(s.Layers.String(), "geometry-tlas") {
		t.Errorf("%v: %+v", err, s)
	}
}

func TestAnIdleWindowAsksForNoFrames(t *testing.T) {
	d := newDesk(t)
	d.click("sample.courtyard", "node.Courtyard/Grove")
	d.wait(time.Minute)
	before := d.pixels()
	d.frame()
	if _, wanted := d.router.WakeupTime(); wanted || d.invalid.Load() || !bytes.Equal(before, d.pixels()) {
		t.Error("it wants another frame")
	}
}
