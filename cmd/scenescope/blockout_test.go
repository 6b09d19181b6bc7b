package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const blockoutLevel = "../../blockout/testdata/generators/level_mixed.tscn"

func runBlockout(t *testing.T, flags ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	code := run(t.Context(), append([]string{"blockout", blockoutLevel}, flags...), strings.NewReader(""),
		&stdout, &stderr)
	if code != exitDone {
		t.Fatalf("exit %d: %s", code, stderr.String())
	}
	return stdout.String()
}

func TestBlockoutJSON(t *testing.T) {
	var got struct {
		Generators []struct {
			Path      string
			Instances [][12]float32
		}
		Solids []struct {
			Path         string
			Volume, Area float64
			Triangles    int
		}
	}
	if err := json.Unmarshal([]byte(runBlockout(t, "--format", "json")), &got); err != nil {
		t.Fatal(err)
	}
	if g := got.Generators[0]; g.Path != "Root/Level/Columns" || len(g.Instances) != 24 ||
		g.Instances[0] != [12]float32{0: 1, 4: 1, 8: 1, 9: 9} {
		t.Errorf("generator %+v", g)
	}
	// Without the copies only the floor, 30 × 1 × 30, is left.
	if err := json.Unmarshal([]byte(runBlockout(t, "--format", "json", "--runtime")), &got); err != nil {
		t.Fatal(err)
	}
	if s := got.Solids[0]; len(got.Generators[0].Instances) != 0 || s.Path != "Root/Level" || s.Volume != 900 ||
		s.Area != 1920 || s.Triangles != 12 {
		t.Errorf("at runtime: %+v", got)
	}
}

func TestBlockoutTextAndGLB(t *testing.T) {
	name := filepath.Join(t.TempDir(), "level.glb")
	text := runBlockout(t, "--glb", name)
	for _, want := range []string{
		"Root/Level/Rubble  CSGSpreader3D  17 of 30 placed: 13 skipped by noise_threshold", "[generator-unbaked]",
		"Solids: 1",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
	file, err := os.ReadFile(name)
	if err != nil || !strings.HasPrefix(string(file), "glTF") || string(file) != runBlockout(t, "--glb", "-") {
		t.Errorf("the file is not the GLB that goes to standard output: %v", err)
	}
}
