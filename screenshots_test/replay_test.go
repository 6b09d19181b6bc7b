//go:build cgo && linux && !nogui

package screenshots_test

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/scenescope/scenescope/ui"
)

// This file does in the real program's window what a test has done in a window without a display.

// awaitIdle waits until a program has had nothing to do for longer than its viewport waits before a last picture.
// It asks the scheduler, so a busy machine only makes it wait longer.
func (s *screen) awaitIdle(program *exec.Cmd) {
	s.t.Helper()
	const looks, busyTime = 10, 2 * time.Millisecond
	var last time.Duration
	idle := 0
	s.await("the program to have nothing to do", func() bool {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", program.Process.Pid)) // the pattern is sound
		var ran time.Duration
		for _, thread := range threads {
			// A thread may end meanwhile, and then counts for nothing.
			state, _ := os.ReadFile(filepath.Join(thread, "stat"))
			times, _ := os.ReadFile(filepath.Join(thread, "schedstat"))
			nanoseconds, _, _ := strings.Cut(string(times), " ")
			part, _ := time.ParseDuration(nanoseconds + "ns")
			ran += part
			if bytes.Contains(state, []byte(") R ")) || bytes.Contains(state, []byte(") D ")) {
				idle = 0
			}
		}
		if ran-last > busyTime {
			idle = 0
		}
		last, idle = ran, idle+1
		return idle > looks
	})
}

// keysym names a key for xdotool, with its modifiers.
func keysym(e key.Event) string {
	name, special := map[key.Name]string{key.NameReturn: "Return", key.NameEscape: "Escape", "F2": "F2"}[e.Name]
	if !special {
		name = strings.ToLower(string(e.Name))
	}
	for modifier, prefix := range map[key.Modifiers]string{key.ModCtrl: "ctrl+", key.ModShift: "shift+"} {
		if e.Modifiers.Contain(modifier) {
			name = prefix + name
		}
	}
	return name
}

// replay repeats a user's inputs. Files are chosen by their names, in another folder.
func (s *screen) replay(program *exec.Cmd, inputs []userInput, dir string) {
	s.t.Helper()
	window := s.focus("Scenescope")
	for i, input := range inputs {
		switch e := input.event.(type) {
		case pointer.Event:
			s.replayPointer(program, window, e)
		case key.Event:
			held := i+1 < len(inputs) && inputs[i+1].pause > 0
			if e.State == key.Press && held {
				s.do("keydown", keysym(e), "sleep", fmt.Sprint(inputs[i+1].pause.Seconds()), "keyup", keysym(e))
			} else if e.State == key.Press {
				s.do("key", keysym(e))
			}
			s.awaitIdle(program)
		case key.EditEvent:
			s.do("type", e.Text)
		case nil:
			if input.path != "" && input.dialog == ui.SaveFile {
				s.answerDialog("Save File", filepath.Join(dir, filepath.Base(input.path)))
				s.focus("Scenescope")
			}
		}
	}
}

func (s *screen) replayPointer(program *exec.Cmd, window string, e pointer.Event) {
	s.t.Helper()
	switch at := e.Position.Round(); e.Kind {
	case pointer.Move:
		s.do("mousemove", "--window", window, strconv.Itoa(at.X), strconv.Itoa(at.Y))
	case pointer.Press:
		s.awaitIdle(program)
		s.do("mousedown", "1")
	case pointer.Release:
		s.do("mouseup", "1")
		s.awaitIdle(program)
	case pointer.Scroll:
		button := "5"
		if e.Scroll.Y < 0 {
			button = "4"
		}
		s.do("click", "--delay", "1", "--repeat", fmt.Sprint(max(e.Scroll.Y, -e.Scroll.Y)/20), button)
	}
}

func TestTheTourInTheRealWindow(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the program and drives it in real time")
	}
	d, dir := newDesk(t), newProject(t)
	takeTheTour(d, newProject(t))

	s := newScreen(t, "1600x1000x24")
	writeFile(t, filepath.Join(s.config, "settings.json"), `{"width": 1280, "height": 800, "renderer": "cpu"}`)
	program := s.launch(realProgram(t))
	s.awaitPicture(image.Pt(280, 330)) // a sample's thumbnail
	s.replay(program, d.inputs, dir)
	t.Setenv("UPDATE_GOLDEN", "")
	expectTheToursScenes(t, dir)
}
