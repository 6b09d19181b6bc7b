package parity_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var godotProgram = flag.String("godot", "", "the Godot 4 `program` to compare with; without it only the recordings are")

// project is a folder that Godot may write in.
type project struct {
	t   *testing.T
	dir string
}

// needGodot skips a test if there is no Godot. A test with subtests must call it itself, or it would count as passed.
func needGodot(t *testing.T) {
	t.Helper()
	if *godotProgram == "" {
		t.Skip("it needs Godot; see `make parity`")
	}
}

// newProject copies files to a new project, and skips the test if there is no Godot to open it with.
func newProject(t *testing.T, files ...fs.FS) project {
	t.Helper()
	needGodot(t)
	p := project{t, t.TempDir()}
	for _, fsys := range files {
		if err := os.CopyFS(p.dir, fsys); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := os.Stat(p.file("project.godot")); err != nil {
		p.write("project.godot", []byte("config_version=5\n"))
	}
	return p
}

func (p project) file(name string) string {
	return filepath.Join(p.dir, strings.TrimPrefix(name, "res://"))
}

func (p project) write(name string, data []byte) {
	p.t.Helper()
	if err := os.WriteFile(p.file(name), data, 0o644); err != nil {
		p.t.Fatal(err)
	}
}

// godot runs Godot in the project with no window, and gives what it printed.
func (p project) godot(arguments ...string) string {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), 5*time.Minute) // a script that fails never quits
	defer cancel()
	printed, err := exec.CommandContext(ctx, *godotProgram,
		append([]string{"--headless", "--path", p.dir}, arguments...)...).CombinedOutput()
	if err != nil {
		p.t.Fatalf("godot %s: %v\n%s", arguments, err, printed[max(0, len(printed)-2000):])
	}
	return string(printed)
}

// script runs one of testdata/scripts in the project.
func (p project) script(name string, arguments ...string) string {
	p.t.Helper()
	copied := filepath.Join(p.t.TempDir(), name)
	if err := os.WriteFile(copied, readFile(p.t, filepath.Join("testdata", "scripts", name)), 0o644); err != nil {
		p.t.Fatal(err)
	}
	return p.godot(append([]string{"--script", copied, "--"}, arguments...)...)
}

// record imports the project, and gives the recording of all its scenes.
func (p project) record() []byte {
	p.t.Helper()
	var scenes []string
	err := fs.WalkDir(os.DirFS(p.dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if ending := filepath.Ext(name); !strings.HasPrefix(name, ".") && (ending == ".tscn" || ending == ".scn") {
			scenes = append(scenes, "res://"+name)
		}
		return err
	})
	if err != nil {
		p.t.Fatal(err)
	}
	p.write(".scenes", []byte(strings.Join(scenes, "\n")))
	p.godot("--import")
	p.script("record.gd", p.file(".recording"), p.file(".scenes"))
	return readFile(p.t, p.file(".recording"))
}

// recordedScene is what Godot made of one scene.
type recordedScene struct {
	Scene   string
	Refused bool
	nodes   []recordedNode
}

// recordedNode has only the values that its class has.
type recordedNode struct {
	Path, Class  string
	World, Box   []float64 // axes and origin; least and greatest corner
	Layer        *int64
	Area, Volume *float64
}

func readRecording(t *testing.T, recording []byte) (scenes []recordedScene) {
	t.Helper()
	for line := range bytes.Lines(recording) {
		var row struct {
			recordedScene
			recordedNode
		}
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatalf("%v in %s", err, line)
		}
		if row.Scene != "" {
			scenes = append(scenes, row.recordedScene)
		} else {
			last := &scenes[len(scenes)-1]
			last.nodes = append(last.nodes, row.recordedNode)
		}
	}
	if len(scenes) == 0 {
		t.Fatal("no scene was recorded")
	}
	return scenes
}

func readFile(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
