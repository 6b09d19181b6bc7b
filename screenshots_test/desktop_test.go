//go:build cgo && linux && !nogui

package screenshots_test

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/settings"
)

// chooseFile opens a file dialog with a key, and types a path into it.
func (s *screen) chooseFile(key, title, path string) {
	s.t.Helper()
	s.focus("Scenescope")
	s.do("key", key)
	s.answerDialog(title, path)
}

func (s *screen) answerDialog(title, path string) {
	s.t.Helper()
	s.focus(title)
	s.do("key", "ctrl+l", "ctrl+a", "type", path)
	s.awaitStill() // GTK ignores Enter until it has looked the path up, and shown that
	s.do("key", "Return")
	s.await(title+" to close", func() bool { return !s.has(title)() })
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
	program := realProgram(t)
	for _, renderer := range []settings.Renderer{settings.RendererCPU, settings.RendererGPU} {
		t.Run(string(renderer), func(t *testing.T) {
			s := newScreen(t, "1600x1000x24")
			writeFile(t, filepath.Join(s.config, "settings.json"), fmt.Sprintf(`{"renderer": %q}`, renderer))
			openEditSaveAndExport(t, s, s.launch(program))
		})
	}
}

func openEditSaveAndExport(t *testing.T, s *screen, running *exec.Cmd) {
	scene := sampleOnDisk(t, "observatory.tscn")
	s.awaitPicture(image.Pt(280, 330)) // a sample's thumbnail
	s.chooseFile("ctrl+o", "Open File", scene)
	window := s.focus("observatory.tscn - Scenescope")
	s.awaitPicture(image.Pt(560, 500))

	// Orbit, click the floor, and delete it, with no pause for the program to catch up.
	s.do("mousemove", "--window", window, "640", "300", "mousedown", "2", "mousemove_relative", "6", "3",
		"mouseup", "2",
		"mousemove", "--window", window, "640", "390", "click", "1", "key", "Delete")
	s.focus(`observatory.tscn\* - Scenescope`)
	s.do("key", "ctrl+s")
	s.focus("observatory.tscn - Scenescope")
	if saved := readFile(t, scene); strings.Contains(saved, `name="Mesh" type="MeshInstance3D" parent="Floor"`) {
		t.Errorf("the floor's mesh is still there:\n%s", saved)
	}

	dump := filepath.Join(t.TempDir(), "dump.json")
	s.chooseFile("ctrl+e", "Save File", dump)
	s.await("the dump", func() bool {
		result, err := document.ReadDump(dump)
		return err == nil && result.Snapshot.Fields.Len() == 6
	})
	s.focus("Scenescope")
	s.do("keydown", "ctrl", "keydown", "q")
	if err := running.Wait(); err != nil {
		t.Errorf("it quit with %v", err)
	}
}
