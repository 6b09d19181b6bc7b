package blockout_test

import (
	"compress/gzip"
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/scenescope/scenescope/model"
)

type recording struct {
	Generators []struct {
		Path      string
		Instances [][12]float32
	}
	Solids []struct {
		Path   string
		Volume float64
	}
}

func readRecordings(t *testing.T) (recordings map[string]recording) {
	file, err := os.Open("testdata/godot.json.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	text, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.NewDecoder(text).Decode(&recordings); err != nil || len(recordings) == 0 {
		t.Fatal("no recordings:", err)
	}
	return recordings
}

func TestScenesMatchGodot(t *testing.T) {
	for name, want := range readRecordings(t) {
		t.Run(name, func(t *testing.T) {
			scene, err := model.Open(t.Context(), "testdata/"+name)
			if err != nil {
				t.Fatal(err)
			}
			got := solve(t, scene)
			if len(got.Generators) != len(want.Generators) || len(got.Solids) < len(want.Solids) {
				t.Fatalf("%d generators and %d solids, want %d and %d", len(got.Generators), len(got.Solids),
					len(want.Generators), len(want.Solids))
			}
			for i, g := range want.Generators {
				path := scene.Node(got.Generators[i].Node).Path()
				if path != g.Path || len(got.Generators[i].Instances) != len(g.Instances) {
					t.Fatalf("%s: %s; want %s with %d", path, got.Generators[i].Summary, g.Path, len(g.Instances))
				}
				for k, place := range got.Generators[i].Instances {
					numbers := slices.Concat(place.X[:], place.Y[:], place.Z[:], place.Origin[:])
					if !slices.EqualFunc(numbers, g.Instances[k][:],
						func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }) {
						t.Fatalf("%s copy %d is at %v, want %v", g.Path, k, numbers, g.Instances[k])
					}
				}
			}
			for i, s := range want.Solids {
				if volume := got.Solids[i].Volume; !(math.Abs(volume-s.Volume) <= 1e-3+1e-4*s.Volume) {
					t.Errorf("%s has volume %v, want %v", s.Path, volume, s.Volume)
				}
			}
		})
	}
}
