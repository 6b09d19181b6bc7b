package place

import (
	"slices"
	"testing"

	"github.com/scenescope/scenescope/blockout/internal/rng"
	"github.com/scenescope/scenescope/model/geom"
)

func TestSpatialHashAgreesWithAPlainScan(t *testing.T) {
	for _, distance := range []float64{0.0005, 0.7, 3, 100} {
		stream, domain := rng.New(7), Box(geom.Centred(geom.Vec3{8, 3, 8}))
		hash := newSpatialHash(distance, 16) // far too small, so that cells share buckets
		var accepted []geom.Vec3
		for range 1500 {
			p := domain(stream)
			free := !slices.ContainsFunc(accepted, func(q geom.Vec3) bool {
				return float64(geom.Length(p.Sub(q))) < distance
			})
			if hash.claim(p) != free {
				t.Fatalf("distance %v: %v is free: %v, but the hash disagrees", distance, p, free)
			}
			if free {
				accepted = append(accepted, p)
			}
		}
	}
}

func TestToolkitNoiseMovesPointsByTheTemplateSize(t *testing.T) {
	pattern := Noise{Bounds: geom.Vec3{2, 2, 2}, Density: [3]int{2, 1, 1}, UseTemplateSize: true, Toolkit: true}
	var points []geom.Vec3
	for p := range pattern.Points(geom.Vec3{5, 5, 5}) {
		points = append(points, p)
	}
	if want := []geom.Vec3{{-0.5}, {5.5}}; !slices.Equal(points, want) {
		t.Errorf("points %v, want %v", points, want)
	}
}

func BenchmarkScatter100k(b *testing.B) {
	s := Spreader{
		Domain: Box(geom.Centred(geom.Vec3{300, 0, 300})), Slots: 100_000, Cap: 100_000,
		AvoidOverlaps: true, MinDistance: 1, Attempts: 100, Rotate: true,
	}
	for b.Loop() {
		if result, _ := s.Place(b.Context(), Template{Transform: geom.Identity()}); len(result.Instances) != s.Slots {
			b.Fatalf("%d copies", len(result.Instances))
		}
	}
}
