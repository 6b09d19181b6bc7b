package screenshots_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"gioui.org/f32"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"github.com/google/go-cmp/cmp"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model/geom"
)

// This file follows docs/tour.md step by step.

// spot is where a point of the world shows in the window.
func (d *desk) spot(point geom.Vec3) f32.Point {
	d.t.Helper()
	x, y, shown := d.window.Project(point)
	if !shown {
		d.t.Fatalf("%v is not in the viewport", point)
	}
	return f32.Pt(x, y)
}

func (d *desk) dragBetween(from, to f32.Point) {
	d.t.Helper()
	d.hold(from, to.Sub(from), pointer.ButtonPrimary)
	d.release()
}

// draw chooses a tool, drags a footprint, and clicks for its height. A height of 0 takes the one that is offered.
func (d *desk) draw(tool string, from, to geom.Vec3, height float32) {
	d.t.Helper()
	d.keys(tool)
	d.dragBetween(d.spot(from), d.spot(to))
	d.clickAt(d.spot(to.Add(geom.Vec3{0, height, 0})))
}

// walk holds a key down for some time, in frames of a tenth of a second.
func (d *desk) walk(name key.Name, duration time.Duration) {
	d.t.Helper()
	d.send(key.Event{Name: name})
	for range duration / (100 * time.Millisecond) {
		d.clock = d.clock.Add(100 * time.Millisecond)
		d.frame()
	}
	d.inputs = append(d.inputs, userInput{pause: duration})
	d.send(key.Event{Name: name, State: key.Release})
	d.wait(time.Second)
}

func (d *desk) saveAs(file string) {
	d.t.Helper()
	d.answers = []string{file}
	d.keys("Ctrl+S")
}

// tourPicture holds the window against a picture once the messages have gone.
func (d *desk) tourPicture(name string) {
	d.t.Helper()
	d.wait(time.Minute)
	d.looksLike(name)
}

func newProject(t *testing.T) (dir string) {
	dir = t.TempDir()
	writeFile(t, filepath.Join(dir, "project.godot"), "config_version=5\n")
	return dir
}

// takeTheTour builds level.tscn and crate.tscn in a project's folder.
func takeTheTour(d *desk, dir string) {
	d.t.Helper()
	d.click("menu.file", "item.file.new")
	drawTheRooms(d)
	addTheColumns(d)
	scatterTheRocks(d)
	d.saveAs(filepath.Join(dir, "level.tscn"))
	instanceTheCrates(d, filepath.Join(dir, "crate.tscn"))
	d.keys("Ctrl+S", "Esc")
	d.tourPicture("tour-level")
	walkThrough(d)
}

func drawTheRooms(d *desk) {
	d.draw("N", geom.Vec3{-6, 0, -1}, geom.Vec3{6, 0, 9}, 0)
	d.draw("B", geom.Vec3{-4, 0, -7}, geom.Vec3{4, 0, -1}, 3)
	d.draw("N", geom.Vec3{-3.9, 3, -6.9}, geom.Vec3{4, 3, -1}, 0)

	d.keys("J")
	d.dragBetween(d.spot(geom.Vec3{-1, 0, 4}), d.spot(geom.Vec3{1, 0, -1}))
	d.moveTo(d.spot(geom.Vec3{1, 3, -1}))
	d.tourPicture("tour-stairs")
	d.clickAt(d.pointer)

	d.draw("C", geom.Vec3{-1, 5.5, -1}, geom.Vec3{1, 3, -1}, 0)
	d.draw("C", geom.Vec3{4, 5.5, -2.5}, geom.Vec3{4, 4, -5.5}, 0)
}

func addTheColumns(d *desk) {
	middle := geom.Vec3{-3.5, 0, 2}
	d.draw("Shift+B", middle, middle.Add(geom.Vec3{0.25, 0, 0}), 0)
	d.keys("Q")
	d.click("menu.blockout", "item.blockout.repeater", "property.pattern", "item.CSGCircularPattern")
	d.enter("property.pattern:radius", "1.5")
	d.keys("Ctrl+B")
}

func scatterTheRocks(d *desk) {
	d.draw("K", geom.Vec3{2.5, 0, 4.5}, geom.Vec3{5.5, 0, -0.5}, 2)
	d.keys("Q")
	d.pie(d.spot(geom.Vec3{4, 1, 2}), "union", "CSGSphere3D")
	d.enter("property.radius", "0.25")
	d.click("menu.blockout", "item.blockout.spreader")
	d.enter("property.spread_area_3d:size.0", "2.5")
	d.enter("property.spread_area_3d:size.2", "4")
	d.enter("property.noise_threshold", "0")
	d.click("property."+blockout.RestOption, "property."+blockout.TiltOption)
	d.keys("Ctrl+B")
}

func instanceTheCrates(d *desk, file string) {
	d.keys("Ctrl+N")
	d.click("node.Level")
	d.rename("Crate")
	d.draw("B", geom.Vec3{-0.5, 0, -0.5}, geom.Vec3{0.5, 0, 0.5}, 0)
	d.saveAs(file)
	d.keys("Ctrl+W")
	d.until("the crate to be listed", func() bool { return d.shows("file.res://crate.tscn") })
	for _, place := range []geom.Vec3{{-5, 0, 5.5}, {-3.5, 0, 5.5}, {-5, 1, 5.5}} {
		d.dragBetween(d.at("file.res://crate.tscn"), d.spot(place))
	}
}

func walkThrough(d *desk) {
	d.t.Helper()
	d.keys("7")
	d.moveTo(d.spot(geom.Vec3{0, 0, 7}))
	d.keys("G")
	d.wait(time.Second)
	d.wait(time.Second)
	if !d.shows("walk.on.Level/Room") {
		d.t.Error("the player does not stand in the hall")
	}
	d.tourPicture("tour-walk")
	d.walk("W", 4*time.Second)
	_, _, doorwayAhead := d.window.Project(geom.Vec3{0, 4.5, -1})
	_, _, backWallAhead := d.window.Project(geom.Vec3{0, 4.6, -6.75})
	if doorwayAhead || !backWallAhead || !d.shows("walk.on.Level/Room2") && !d.shows("walk.on.Level/Box") {
		d.t.Error("the player has not come up the stairs and through the doorway")
	}
	d.keys("Esc")
}

// effort counts what the user has done.
type effort struct{ clicks, drags, typedNumbers int }

func (d *desk) effort() (total effort) {
	var pressed f32.Point
	for _, input := range d.inputs {
		switch e := input.event.(type) {
		case pointer.Event:
			if e.Kind == pointer.Press {
				pressed = e.Position
			} else if e.Kind == pointer.Release && e.Position == pressed {
				total.clicks++
			} else if e.Kind == pointer.Release {
				total.drags++
			}
		case key.EditEvent:
			if _, err := strconv.ParseFloat(e.Text, 64); err == nil {
				total.typedNumbers++
			}
		}
	}
	return total
}

// expectTheToursScenes holds a project's scenes against testdata/tour, which the parity tests open in Godot.
func expectTheToursScenes(t *testing.T, dir string) {
	t.Helper()
	for _, name := range []string{"level.tscn", "crate.tscn"} {
		got, golden := readFile(t, filepath.Join(dir, name)), filepath.Join("testdata", "tour", name)
		if os.Getenv("UPDATE_GOLDEN") != "" {
			writeFile(t, golden, got)
		}
		if differences := cmp.Diff(readFile(t, golden), got); differences != "" {
			t.Errorf("%s differs from %s:\n%s", name, golden, differences)
		}
	}
}

func TestTheTourBuildsALevel(t *testing.T) {
	d, dir := newDesk(t), newProject(t)
	takeTheTour(d, dir)
	expectTheToursScenes(t, dir)
	total := d.effort()
	claim := fmt.Sprintf("%d clicks, %d drags and %d typed numbers", total.clicks, total.drags, total.typedNumbers)
	if total.typedNumbers > 10 || !strings.Contains(readFile(t, filepath.Join("..", "docs", "tour.md")), claim) {
		t.Errorf("the tour took %s, which is too many or is not what docs/tour.md says", claim)
	}
}
