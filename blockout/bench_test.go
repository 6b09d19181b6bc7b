package blockout_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
)

// benchmarkEdits solves a cycle of versions of a scene, too long for the solver to remember, with one solver.
func benchmarkEdits(b *testing.B, version func(step int) string) {
	var scenes [6]*model.Scene
	for i := range scenes {
		if scenes[i] = load(b, version(i)); i > 0 {
			scenes[i] = sharingSections(b, scenes[0], scenes[i])
		}
	}
	solver, step := blockout.NewSolver(), 0
	next := func() {
		if result, err := solver.Solve(b.Context(), scenes[step%len(scenes)], blockout.Options{}); err != nil || len(result.Diagnostics) > 0 {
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
	spheres := edited(scatter, "CSGBox3D", "CSGSphere3D", "4, 0, 4", "14, 0, 14") + "max_count = 200\nnoise_threshold = 0.0\navoid_overlaps = true\n"
	for _, c := range [][2]string{
		{"separate boxes", grid("3")}, {"overlapping boxes", grid("-0.3")},
		{"separate spheres", edited(spheres, "14", "40") + "seed = %d"}, {"overlapping spheres", spheres + "min_distance = 0.7\nseed = %d"},
	} {
		b.Run(c[0], func(b *testing.B) { benchmarkEdits(b, func(step int) string { return fmt.Sprintf(c[1], step) }) })
	}
}

// rooms is a level of touching rooms, five brushes each, with the first room's pillar at pillarX.
func rooms(brushes int, pillarX float64) string {
	var text strings.Builder
	text.WriteString("[node name=\"Level\" type=\"CSGCombiner3D\"]\n")
	for i := range brushes / 5 {
		fmt.Fprintf(&text, "[node name=\"Room%d\" type=\"CSGBox3D\" parent=\".\"]\nposition = Vector3(%d, 0, %d)\nsize = Vector3(10, 4, 10)\n", i, i%32*10, i/32*10)
		add := func(name, class, properties string) {
			fmt.Fprintf(&text, "[node name=%q type=%q parent=\"Room%d\"]\n%s\n", name, class, i, properties)
		}
		add("Inside", "CSGBox3D", "position = Vector3(0, 0.25, 0)\noperation = 2\nsize = Vector3(9, 3.5, 9)")
		add("Door", "CSGBox3D", "position = Vector3(0, -0.4, 0)\noperation = 2\nsize = Vector3(11, 2.2, 1.4)")
		add("Window", "CSGSphere3D", "position = Vector3(2, 0.4, 4.75)\noperation = 2\nradius = 0.9")
		add("Pillar", "CSGCylinder3D", fmt.Sprintf("position = Vector3(%v, 0, 2)\nrotation = Vector3(0, %v, 0)\nheight = 4.0\nsides = 16", pillarX, float64(i)/10))
		pillarX = -2
	}
	return text.String()
}

func BenchmarkMoveOneBrush(b *testing.B) {
	for _, brushes := range []int{500, 5000} {
		b.Run(fmt.Sprint(brushes), func(b *testing.B) {
			benchmarkEdits(b, func(step int) string { return rooms(brushes, float64(step)/10) })
		})
	}
}

func BenchmarkFirstSolve(b *testing.B) {
	for _, brushes := range []int{500, 5000} {
		b.Run(fmt.Sprint(brushes), func(b *testing.B) {
			scene := load(b, rooms(brushes, 0))
			for b.Loop() {
				solve(b, scene)
			}
		})
	}
}

// BenchmarkScatter100k includes the nodes and the booleans. Package place times the placement alone.
func BenchmarkScatter100k(b *testing.B) {
	benchmarkEdits(b, func(step int) string {
		return edited(scatter, "4, 0, 4", "1200, 0, 1200") +
			fmt.Sprintf("max_count = 100000\nmetadata/scenescope_cap = 100000\nnoise_threshold = 0.0\navoid_overlaps = true\nmin_distance = 2.0\nseed = %d", step)
	})
}
