// Package parity_test holds Scenescope against Godot itself, node by node. What Godot made of the projects in
// testdata/recorded is kept beside them, so those are compared without it; the other tests need -godot.
package parity_test

import (
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"testing"
)

var (
	update     = flag.Bool("update", false, "let Godot record the projects in testdata/recorded again")
	ownProject = flag.String("project", "", "a project `folder` to compare; it is copied first")
	seed       = flag.Int("seed", 1, "the seed of the random scenes")
	sceneCount = flag.Int("scenes", 100, "the number of random scenes of each kind")
)

func TestRecordedProjects(t *testing.T) {
	dirs, err := os.ReadDir("testdata/recorded")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range dirs {
		t.Run(entry.Name(), func(t *testing.T) {
			dir := filepath.Join("testdata/recorded", entry.Name())
			file := filepath.Join(dir, "godot.jsonl")
			if *update {
				recording := newProject(t, os.DirFS(dir)).record()
				if err := os.WriteFile(file, recording, 0o644); err != nil {
					t.Fatal(err)
				}
			}
			compare(t, dir, readFile(t, file))
		})
	}
}

func TestOwnProject(t *testing.T) {
	if *ownProject == "" {
		t.Skip("no -project was given")
	}
	recording := newProject(t, os.DirFS(*ownProject)).record()
	compare(t, *ownProject, recording)
}

// TestRandomScenes lets each random_*.gd script make scenes, which Godot saves and then opens afresh.
func TestRandomScenes(t *testing.T) {
	needGodot(t)
	scripts, _ := filepath.Glob("testdata/scripts/random_*.gd") // the pattern is sound
	for _, script := range scripts {
		t.Run(filepath.Base(script), func(t *testing.T) {
			p := newProject(t)
			p.script(filepath.Base(script), strconv.Itoa(*seed), strconv.Itoa(*sceneCount))
			recording := p.record()
			compare(t, p.dir, recording)
		})
	}
}
