package trace

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scenescope/scenescope/app/film/internal/collide"
	"github.com/scenescope/scenescope/model/geom"
)

func TestAssemblyAndGoGiveTheSameBits(t *testing.T) {
	if !hasVectors() {
		t.Skip("this processor has no AVX2")
	}
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 2))
		point := func() Vec {
			return Vec{X: random.Float32() - 0.5, Y: random.Float32() - 0.5, Z: random.Float32() - 0.5}
		}
		scene := Scene{Space: collide.NewSpace(nil), Stepping: Stepping{
			Steps: 90, Length: 0.05, Shortest: 0.01, Longest: 0.08, AdaptGain: 0.5, LowCurvature: 0.3,
			Boost: float32(seed % 3), MaxDistance: 4,
		}}
		for i := range int32(3) {
			gamma := 3*random.Float32() - 0.5
			field := Field{
				Centre: point().Times(3), ROuter: 2, Strength: 4 * point().X, ID: i,
				Falloff: func(r float32) float32 { return pow(max(1-r/2, 1e-6), gamma) },
			}
			if i == 2 {
				field.Box = &Box{
					LocalFromWorld: collide.AffineOf(geom.AxisRotation(1, 1)), Half: Vec{X: 1, Y: 0.7, Z: 0.5},
				}
			}
			scene.Fields = append(scene.Fields, field)
		}
		if seed%2 == 1 {
			scene.Metric = &Metric{
				Centre: point(), Radius: 2, Strength: 0.4, ImpactLaw: seed%4 == 1, Subdivisions: 2, CurvatureGain: 2,
				MostTurn: 0.02, MostError: 0.001,
			}
		}
		w := NewWorld(scene)
		var fast []Ray
		for range 1 + random.IntN(Lanes) {
			fast = append(fast, w.Start(point(), unit(point(), Vec{})))
		}
		slow := slices.Clone(fast)
		reached := w.NewTracer().Trace(t.Context(), fast)
		w.vectors = false
		if !slices.Equal(reached, w.NewTracer().Trace(t.Context(), slow)) || !slices.Equal(fast, slow) {
			t.Errorf("seed %d: the rays differ", seed)
		}
	}
}
