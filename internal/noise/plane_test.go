package noise

import (
	"math"
	"testing"
)

// The values are those of get_noise_2d in Godot 4.6.3, at (13, 170) and (301, 44).
func TestValuesOnAPlaneAreGodots(t *testing.T) {
	check := func(n Plane, want [2]float64) {
		t.Helper()
		if a, b := n.At(13, 170), n.At(301, 44); !(math.Abs(a-want[0])+math.Abs(b-want[1]) < 1e-3) {
			t.Errorf("%+v: got %v and %v, want %v", n, a, b, want)
		}
	}
	for kind, want := range map[Kind][2]float64{
		Simplex: {0.63713, -0.05177}, SimplexSmooth: {0.62391, -0.04892}, Perlin: {0.08645, 0.21512},
		ValueCubic: {-0.06163, -0.03758}, Value: {-0.11405, -0.09256},
	} {
		n := DefaultPlane()
		n.Kind, n.Seed = kind, 7
		check(n, want)
	}
	for fractal, want := range map[Fractal][2]float64{Ridged: {0.44539, -0.13540}, PingPong: {0.02634, 0.33638}} {
		n := DefaultPlane()
		n.Fractal, n.Gain, n.Lacunarity, n.WeightedStrength = fractal, 0.6, 2.5, 0.3
		check(n, want)
	}
}
