package blockout_test

import (
	"fmt"
	"testing"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
)

// benchmarkEdits solves a cycle of versions of a scene, too long for the solver to remember, with one solver.
func benchmarkEdits(b *testing.B, version func(step int) string) {
	var scenes [6]*model.Scene
	for i := range scenes {
		scenes[i] = load(b, version(i))
		if i > 0 {
			scenes[i] = sharingSections(b, scenes[0], scenes[i])
		}
	}
	solver, step := blockout.NewSolver(), 0
	next := func() {
		result, err := solver.Solve(b.Context(), scenes[step%len(scenes)], blockout.Options{})
		if err != nil || len(result.Diagnostics) > 0 {
			b.Fatal(err, result)
		}
		step++
	}
	next()
	b.ReportAllocs()
	for b.Loop() {
		next()
	}
}

func BenchmarkChange200Copies(b *testing.B) {
	grid := func(gap string) string {
		return edited(row, "count_x = 4", "count_x = 20\ncount_z = 10\nspacing = Vector3("+gap+", 0, "+gap+")") +
			"position_jitter = 0.1\nrandomize_rotation = true\nrandomize_rot_y = true\nrandom_seed = %d"
	}
	spheres := edited(scatter, "CSGBox3D", "CSGSphere3D", "4, 0, 4", "14, 0, 14") +
		"max_count = 200\nnoise_threshold = 0.0\navoid_overlaps = true\n"
	for _, c := range [][2]string{
		{"separate boxes", grid("3")}, {"overlapping boxes", grid("-0.3")},
		{"separate spheres", edited(spheres, "14", "40") + "seed = %d"}, {
			"overlapping spheres", spheres + "min_distance = 0.7\nseed = %d",
		},
	} {
		b.Run(c[0], func(b *testing.B) { benchmarkEdits(b, func(step int) string { return fmt.Sprintf(c[1], step) }) })
	}
}
