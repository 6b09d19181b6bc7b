package parity_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestGodotImportsTheExportedBlockout(t *testing.T) {
	p := newProject(t, os.DirFS("../../assets/samples"))
	// A mirrored root must still face outwards.
	mirrored := regexp.MustCompile(`(?m)^\[node name="Courtyard".*$`).ReplaceAll(readFile(t, p.file("courtyard.tscn")),
		[]byte("$0\nscale = Vector3(-1, 1, 1)"))
	p.write("mirrored.tscn", mirrored)
	for _, name := range []string{"courtyard", "mirrored"} {
		solved := solve(t, p.load(name+".tscn"))
		var glb bytes.Buffer
		if err := solved.WriteGLB(&glb); err != nil {
			t.Fatal(err)
		}
		var want, got struct{ Area, Volume, Backwards float64 }
		for _, solid := range solved.Solids {
			if solved.Scene.Node(solid.Node).VisibleInTree() {
				want.Area, want.Volume = want.Area+solid.Area, want.Volume+solid.Volume
			}
		}
		empty := newProject(t)
		empty.write("blockout.glb", glb.Bytes())
		_, importing, _ := strings.Cut(empty.godot("--import"), "blockout.glb")
		if importing == "" || complaint.MatchString(importing) {
			t.Errorf("importing %s: %s", name, importing)
		}
		printed := empty.script("measure_model.gd", "res://blockout.glb")
		if err := json.Unmarshal([]byte(regexp.MustCompile(`\{.*\}`).FindString(printed)), &got); err != nil {
			t.Fatal(err, printed)
		}
		if !(math.Abs(got.Area/want.Area-1) < 1e-3 && math.Abs(got.Volume/want.Volume-1) < 1e-3 &&
			got.Backwards < 1e-3) {
			t.Errorf("%s is %+v, and in Godot %+v", name, want, got)
		}
	}
}
