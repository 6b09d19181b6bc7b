package screenshots_test

import (
	"image"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gioui.org/f32"

	"github.com/scenescope/scenescope/ui"
)

func (d *desk) hideLayers(names ...string) {
	d.t.Helper()
	for _, name := range names {
		d.command("layer." + name)
	}
}

func TestProbeSliceAndRays(t *testing.T) {
	d := newDesk(t)
	d.click("sample.observatory")
	d.selectNode("Observatory/Optics/Converging")
	d.click("tab.probe")
	d.hideLayers("field-boxes", "csg-brushes", "lights-cameras")
	d.zoomIn(2)
	before := d.at("probe.point")
	d.drag("probe.point", f32.Pt(-6, 2))
	if way := d.at("probe.point").Sub(before); way.X > -5 || way.X < -7 {
		t.Errorf("the point moved by %v", way)
	}
	d.click("probe.model", "item.0.1")
	d.enter("probe.at.0", "-1.4")
	d.enter("probe.at.2", "2.9")
	d.looksLike("probe")

	d.click("probe.slice", "item.0.1", "probe.rays", "probe.lit")
	d.keys("7", "Home")
	d.enter("probe.at.0", "5.5")
	d.enter("probe.at.2", "0")
	d.enter("probe.heading", "88")
	d.hideLayers("field-shells", "labels")
	d.looksLike("slice")
}

func TestTLASPaneFollowsTheSelectionBothWays(t *testing.T) {
	d := newDesk(t)
	d.click("sample.observatory")
	d.selectNode("Observatory/Optics/Screen")
	d.hideLayers("field-boxes", "field-shells", "csg-brushes", "lights-cameras")
	d.click("tab.tlas", "tlas.verify")
	d.clickAt(d.at("tlas.depth").Add(f32.Pt(-25, 0)))
	d.looksLike("tlas")

	d.click("tlas.tree.0", "tlas.2")
	if !d.shows("property.Enabled") {
		t.Error("a click on a leaf's entity did not select the field")
	}
}

func TestDiffWithAnotherSceneAndTheSavedFile(t *testing.T) {
	d, level := newDesk(t), sampleOnDisk(t, "patrol.tscn")
	old := strings.Replace(level, "patrol.tscn", "last-week.tscn", 1)
	writeFile(t, old, strings.NewReplacer(
		"ROuter = 3.5", "ROuter = 2.0", "-7, 0.5, 8.6", "-6, 0.5, 3", `"Crate7"`, `"Barrel"`, "6.5, 0.5, 8.6",
		"9, 0.5, 2",
	).Replace(readFile(t, level)))
	d.open(level)
	d.click("tab.diff")
	if d.shows("diff.0") {
		t.Error("a scene differs from its saved file")
	}
	d.answers = append(d.answers, old)
	d.click("diff.with", "item.diff.with.file")
	d.hideLayers("field-boxes", "csg-brushes")
	d.click("diff.0")
	d.zoomIn(2)
	d.looksLike("diff")

	d.click("diff.with", "item.diff.with.saved")
	d.enter("property.Amp", "2")
	if !d.shows("diff.0") || d.shows("diff.1") {
		t.Error("one edit is not one change")
	}
}

func TestAFindingShowsItsTrueBox(t *testing.T) {
	d, level := newDesk(t), sampleOnDisk(t, "patrol.tscn")
	writeFile(t, strings.Replace(level, "patrol.tscn", "FieldSource3D.cs", 1), "")
	writeFile(t, level, strings.Replace(readFile(t, level), "ROuter = 3.5",
		"scale = Vector3(0.4, 0.4, 0.4)\nROuter = 3.5\nRInner = 1.0", 1))
	d.open(level)
	d.click("tab.problems")
	d.until("the finding", func() bool { return d.shows("problems.0") })
	d.click("problems.0", "group.Field", "group.Falloff", "group.Node3D", "group.resolved", "group.block",
		"group.bounds")
	d.hideLayers("csg-brushes")
	d.zoomIn(5)
	d.looksLike("explain")
}

func TestADumpCanBeProbedAndCompared(t *testing.T) {
	d := newDesk(t, func(d *desk, _ *ui.Options) { d.size, d.prefs.Light = image.Pt(1024, 640), true })
	level := sampleOnDisk(t, "observatory.tscn")
	dump := strings.Replace(level, ".tscn", ".json", 1)
	d.open(level)
	d.answers = append(d.answers, dump)
	d.keys("Ctrl+E")
	d.open(dump)
	d.wait(time.Minute)
	d.click("tab.entities", "tab.timeline", "tab.diff")
	d.answers = append(d.answers, level)
	d.click("diff.with", "item.diff.with.file")
	if d.shows("diff.0") {
		t.Error("a dump differs from its scene")
	}
	d.click("tab.tlas", "tab.probe", "shares.0", "probe.slice", "item.0.2", "probe.lit")
	d.hideLayers("field-boxes", "field-shells", "geometry-boxes")
	d.looksLike("dump-probe")
}

func TestTheFilmShowsAPixelsRay(t *testing.T) {
	d := newDesk(t)
	d.click("sample.observatory", "tab.film")
	d.selectNode("Observatory/Optics/Converging")
	d.enter("property.Amp", "0.3")
	d.hideLayers("field-boxes", "csg-brushes", "labels")
	d.click("film.highlight", "film.compare", "item.film.compare.beside")
	d.clickAt(d.at("film.bent").Add(f32.Pt(21, 15)))
	d.zoomIn(3)
	d.looksLike("film")

	picture := filepath.Join(t.TempDir(), "film.png")
	d.answers = []string{picture}
	d.click("film.export")
	if !strings.HasPrefix(readFile(t, picture), "\x89PNG") {
		t.Error("the export is no PNG")
	}
}
