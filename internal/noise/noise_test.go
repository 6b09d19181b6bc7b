package noise

import (
	"encoding/json"
	"math"
	"os"
	"testing"
)

func TestNoiseMatchesGodot(t *testing.T) {
	var recorded struct {
		Points [][3]float32
		Cases  []struct {
			Kind      Kind    `json:"noise_type"`
			Fractal   Fractal `json:"fractal_type"`
			Octaves   int     `json:"fractal_octaves"`
			Seed      int64
			Frequency float32
			Values    []float64
		}
	}
	text, err := os.ReadFile("testdata/noise.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, &recorded); err != nil || len(recorded.Cases) == 0 {
		t.Fatal("no cases:", err)
	}
	for _, want := range recorded.Cases {
		n := Noise{want.Kind, want.Fractal, int32(want.Seed), want.Frequency, want.Octaves}
		for i, p := range recorded.Points {
			if got := n.At(p); !(math.Abs(got-want.Values[i]) <= 3e-6) {
				t.Errorf("%+v at %v = %v, want %v", n, p, got, want.Values[i])
			}
		}
	}
}
