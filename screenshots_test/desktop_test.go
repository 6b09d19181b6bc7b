//go:build cgo && linux && !nogui

package screenshots_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/scenescope/scenescope/app/document"
)

// screen is an X server of the test's own, with the real program on it.
type screen struct {
	t   testing.TB
	env []string
	// config is the program's configuration folder, and pixels the file that the server keeps the screen in.
	config, pixels string
}

func (s *screen) start(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), name, args...)
	cmd.Env, cmd.Stderr = s.env, os.Stderr
	return cmd
}

func newScreen(t testing.TB, size string) *screen {
	s := &screen{t: t, config: t.TempDir(), pixels: filepath.Join(t.TempDir(), "Xvfb_screen0")}
	s.env = append(os.Environ(), "WAYLAND_DISPLAY=", "GSETTINGS_BACKEND=memory", "NO_AT_BRIDGE=1", "LANG=C.UTF-8",
		"LC_ALL=C.UTF-8",
		"SCENESCOPE_CONFIG="+s.config, "XDG_DATA_HOME="+t.TempDir(), "XDG_RUNTIME_DIR="+t.TempDir())
	server := s.start("Xvfb", "-displayfd", "1", "-screen", "0", size+"x24", "-fbdir", filepath.Dir(s.pixels),
		"-nolisten", "tcp", "-noreset")
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	out, err := server.StdoutPipe()
	if err != nil || server.Start() != nil {
		t.Fatal("no Xvfb here; `make test` installs it")
	}
	t.Cleanup(func() { _ = server.Wait() }) // it is interrupted
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	s.env = append(s.env, "DISPLAY=:"+strings.TrimSpace(number))
	return s
}

func (s *screen) do(args ...string) string {
	s.t.Helper()
	out, err := s.start("timeout", append([]string{"60", "xdotool"}, args...)...).Output()
	if err != nil {
		s.t.Fatalf("xdotool %s: %v", args, err)
	}
	return strings.TrimSpace(string(out))
}

// focus waits for a window with a title, and gives it the keyboard.
func (s *screen) focus(title string) string {
	s.t.Helper()
	window := s.do("search", "--sync", "--onlyvisible", "--limit", "1", "--name", title)
	s.do("windowfocus", "--sync", window)
	return window
}

// eventually repeats an action until it has had its effect, since nothing tells when the program is ready for it.
func (s *screen) eventually(what string, action func(), done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(700 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("gave up waiting for %s", what)
		}
		action()
	}
}

func (s *screen) has(title string) func() bool {
	return func() bool { return s.start("xdotool", "search", "--onlyvisible", "--name", title).Run() == nil }
}

// chooseFile opens a file dialog with a key, and types a path into it.
func (s *screen) chooseFile(key, title, path string) {
	s.t.Helper()
	s.focus("Scenescope")
	s.eventually(title, func() { s.do("key", key) }, s.has(title))
	s.eventually(title+" to close", func() {
		s.focus(title)
		s.do("sleep", "0.5", "key", "ctrl+l", "ctrl+a", "type", path)
		s.do("sleep", "1", "key", "Return", "sleep", "1")
	}, func() bool { return !s.has(title)() })
}

// realProgram builds the program, unless SCENESCOPE_PROGRAM names an installed one to try.
func realProgram(t testing.TB) string {
	if program := os.Getenv("SCENESCOPE_PROGRAM"); program != "" {
		return program
	}
	program := filepath.Join(t.TempDir(), "scenescope")
	if out, err := exec.Command("go", "build", "-o", program, "../cmd/scenescope").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return program
}

func TestTheRealProgramOpensEditsSavesAndExports(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the program and drives it in real time")
	}
	s, scene := newScreen(t, "1600x1000"), sampleOnDisk(t, "observatory.tscn")
	running := s.start(realProgram(t))
	if err := running.Start(); err != nil {
		t.Fatal(err)
	}
	s.chooseFile("ctrl+o", "Open File", scene)
	window := s.focus("observatory.tscn - Scenescope")

	// Orbit, click the floor, and delete it.
	s.eventually("an edit", func() {
		s.do("mousemove", "--window", window, "640", "300", "mousedown", "2", "mousemove_relative", "6", "3", "mouseup",
			"2", "sleep", "0.5")
		s.do("mousemove", "--window", window, "700", "440", "click", "1", "sleep", "0.3", "key", "Delete")
	}, s.has(`observatory.tscn\* - Scenescope`))
	s.do("key", "ctrl+s")
	s.focus("observatory.tscn - Scenescope")
	if saved := readFile(t, scene); strings.Contains(saved, `name="Mesh" type="MeshInstance3D" parent="Floor"`) {
		t.Errorf("the floor's mesh is still there:\n%s", saved)
	}

	dump := filepath.Join(t.TempDir(), "dump.json")
	s.chooseFile("ctrl+e", "Save File", dump)
	s.eventually("the dump", func() {}, func() bool {
		result, err := document.ReadDump(dump)
		return err == nil && result.Snapshot.Fields.Len() == 6
	})
	s.focus("Scenescope")
	s.do("keydown", "ctrl", "keydown", "q")
	if err := running.Wait(); err != nil {
		t.Errorf("it quit with %v", err)
	}
}
