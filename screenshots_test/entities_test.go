package screenshots_test

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"gioui.org/f32"
	"gioui.org/io/key"

	"github.com/scenescope/scenescope/model/geom"
)

// geometryAt exports the snapshot, and gives the box at a path.
func (d *desk) geometryAt(path string) (geom.Box, bool) {
	d.t.Helper()
	g := d.export().Snapshot.Geometry
	if i := slices.Index(g.Paths, path); i >= 0 {
		return g.Bounds[i], true
	}
	return geom.Box{}, false
}

func (d *desk) zoomIn(notches float32) {
	d.t.Helper()
	d.moveTo(d.at("viewport"))
	d.wheel(-notches)
	d.settle()
}

func TestPatrolScrubsWhileTheTLASFollows(t *testing.T) {
	d := newDesk(t)
	d.click("sample.patrol")
	start, _ := d.geometryAt("Patrol/Entities/warden")
	d.clickAt(d.at("timeline.track").Add(f32.Pt(160, 0)))
	d.zoomIn(2)
	d.command("layer.csg-brushes")
	d.command("layer.field-tlas")
	d.click("entities.1")
	if later, _ := d.geometryAt("Patrol/Entities/warden"); later == start {
		t.Error("scrubbing did not move the warden")
	}
	d.looksLike("patrol")

	d.drag("timeline.track", f32.Pt(-100, 0))
	d.click("play.start", "play.on")
	d.keys(",")
	if again, _ := d.geometryAt("Patrol/Entities/warden"); again != start {
		t.Errorf("back at the start the warden is at %v, and not %v", again, start)
	}
	d.send(key.Event{Name: key.NameSpace}) // the window does not settle while it plays
	d.until("the thief to come", func() bool { return d.shows("eye.thief") })
}

func TestAnEntityIsDraggedByTheShaftOfAnArrow(t *testing.T) {
	const path = "Patrol/Entities/patrol_guard-1"
	d := newDesk(t)
	d.open(sampleOnDisk(t, "patrol.tscn"))
	d.click("tab.entities", "entities.new", "item.res://patrol_guard.tscn")
	d.clickAt(d.at("viewport").Add(f32.Pt(-60, 0)))
	before, _ := d.geometryAt(path)
	d.drag("handle.0.3", f32.Pt(60, 15))
	after, _ := d.geometryAt(path)
	if moved := after.Min.Sub(before.Min); moved[0] < 1 || moved[1] != 0 || moved[2] != 0 {
		t.Errorf("the X arrow moved it by %v", moved)
	}
}

func TestAnEntityByHand(t *testing.T) {
	const path = "Patrol/Entities/patrol_guard-1"
	d, level := newDesk(t), sampleOnDisk(t, "patrol.tscn")
	d.open(level)
	d.click("tab.entities", "entities.new", "item.res://patrol_guard.tscn")
	d.clickAt(d.at("viewport").Add(f32.Pt(-60, 0)))
	d.enter("entity.position.0", "-4")
	d.enter("entity.scale", "2")
	placed, _ := d.geometryAt(path)
	size := placed.Size()
	if size[1] < 4.5 || placed.Centre()[0] > -3.99 || placed.Centre()[0] < -4.01 || d.window.Unsaved() {
		t.Errorf("its box is %v; unsaved: %v", placed, d.window.Unsaved())
	}
	d.click("entity.scene", "item.res://patrol_warden.tscn", "entity.visible")
	if fields := d.export().Snapshot.Fields.Paths; !slices.Contains(fields, path+"/Lantern") {
		t.Errorf("a hidden warden's field is not among %v", fields)
	}
	d.click("entity.visible")
	d.enter("entity.scale", "1.25")
	d.hideLayers("field-boxes", "csg-brushes")
	d.zoomIn(2)

	feed := filepath.Join(filepath.Dir(level), "run.jsonl")
	writeFile(t, feed,
		`{"op":"present","id":"cook","scene":"res://patrol_guard.tscn","position":[6,0,3],"visible":false}
{"op":"present","id":"dog","scene":"res://dog.tscn","position":[0,0,0]}
{"op":"present","id":"cook","scene":"res://patrol_guard.tscn","position":[6,0]}
`)
	d.answers = append(d.answers, feed)
	d.click("entities.feed")
	d.wait(time.Minute)
	d.looksLike("entities")

	d.keys("Delete")
	if _, there := d.geometryAt(path); there || !d.shows("eye.cook") {
		t.Error("Delete did not remove the selected entity alone")
	}
}
