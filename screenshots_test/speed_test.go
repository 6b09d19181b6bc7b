//go:build cgo && linux && !nogui

package screenshots_test

import (
	"fmt"
	"image"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"gioui.org/f32"
	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/scenescope/scenescope/viewport"
)

func flat100k(b *testing.B) string {
	dir := b.TempDir()
	out, err := exec.Command("go", "run", "../cmd/scenescope-bench", "-scenes", dir, "-only", "^$").CombinedOutput()
	if err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return filepath.Join(dir, "flat_100k.tscn")
}

func quit(running *exec.Cmd) {
	_ = running.Process.Kill() // it may have ended already
	_ = running.Wait()
}

func BenchmarkLaunchToFirstPicture(b *testing.B) {
	s, program := newScreen(b, "1600x1000x24"), realProgram(b)
	for b.Loop() {
		running := s.launch(program, "--sample", "observatory")
		s.awaitPicture(image.Pt(560, 300))
		b.StopTimer()
		quit(running)
		time.Sleep(200 * time.Millisecond) // for the server to clear the screen
		b.StartTimer()
	}
}

// BenchmarkOrbitAt4K counts the pictures that reach the screen, with every layer on, and then the time
// that the program spends at rest.
func BenchmarkOrbitAt4K(b *testing.B) {
	s, watched := newScreen(b, "3840x2160x24"), image.Pt(1800, 1000)
	writeFile(b, filepath.Join(s.config, "settings.json"),
		fmt.Sprintf(`{"width": 3840, "height": 2160, "layers": %q}`, viewport.AllLayers))
	running := s.launch(realProgram(b), flat100k(b))
	defer quit(running)
	s.awaitPicture(watched)
	s.do("sleep", "5", "mousemove", "1000", "600", "mousedown", "2")
	frames := 0
	for b.Loop() {
		hand := s.start("xdotool", strings.Fields(strings.Repeat("mousemove_relative 2 0 sleep 0.008 ", 600))...)
		moved := make(chan error)
		go func() { moved <- hand.Run() }()
		for last, moving := s.strip(watched), true; moving; {
			select {
			case err := <-moved:
				moving = false
				if err != nil {
					b.Fatal(err)
				}
			case <-time.After(4 * time.Millisecond):
				if now := s.strip(watched); now != last {
					last, frames = now, frames+1
				}
			}
		}
	}
	b.ReportMetric(float64(frames)/b.Elapsed().Seconds(), "frames/s")
	s.do("mouseup", "2", "sleep", "10")
	before := s.ticks(running)
	time.Sleep(5 * time.Second)
	b.ReportMetric(float64(s.ticks(running)-before)/5, "idle-CPU-%")
}

// ticks is the processor time of a process so far, in hundredths of a second.
func (s *screen) ticks(running *exec.Cmd) int {
	fields := strings.Fields(readFile(s.t, fmt.Sprintf("/proc/%d/stat", running.Process.Pid)))
	user, _ := strconv.Atoi(fields[13])
	system, _ := strconv.Atoi(fields[14])
	return user + system
}

// BenchmarkAmong100000Nodes times an input and the two frames that follow it.
func BenchmarkAmong100000Nodes(b *testing.B) {
	d := newDesk(b)
	d.open(flat100k(b))
	d.keys("Ctrl+F")
	typed := 0
	filter := func(text string) {
		d.send(key.EditEvent{Range: key.Range{End: typed}, Text: text})
		typed = len(text)
	}
	b.Run("filter", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			filter(strconv.Itoa(i % 10))
		}
	})
	filter("3d")
	d.keys("Enter")
	b.Run("scroll", func(b *testing.B) {
		d.moveTo(f32.Pt(100, 300))
		for b.Loop() {
			d.wheel(5)
		}
	})
	b.Run("pick", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			b.StopTimer()
			d.moveTo(d.at("viewport").Add(f32.Pt(float32(i%10*9), 0)))
			d.press(pointer.ButtonPrimary)
			d.buttons = 0
			b.StartTimer()
			d.mouse(pointer.Release)
		}
	})
	if d.selection() == "" {
		b.Error("nothing was picked")
	}
}

// BenchmarkDragAmong100000Nodes times a step of a drag until the result has its new place, with each pane in front.
func BenchmarkDragAmong100000Nodes(b *testing.B) {
	d := newDesk(b)
	d.open(flat100k(b))
	d.selectNode("City/District0/Body1")
	d.keys("F", "Y")
	for _, pane := range strings.Fields("scene fields tlas entities problems project changes diff film") {
		d.click("tab.scene", "tab.snapshot", "tab."+pane)
		b.Run(pane, func(b *testing.B) {
			start := d.at("property.position.0")
			d.hold(start, f32.Pt(10, 0), pointer.ButtonPrimary)
			for i := 0; b.Loop(); i++ {
				before := d.at("handle.0")
				d.moveTo(start.Add(f32.Pt(float32(20+i%50), 0)))
				for ; d.at("handle.0") == before; d.frame() {
					for !d.invalid.Swap(false) {
						time.Sleep(100 * time.Microsecond)
					}
				}
			}
			d.keys("Esc")
			d.release()
		})
	}
}
