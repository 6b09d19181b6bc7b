package collide

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scenescope/scenescope/model/geom"
)

var shapes = []struct {
	Shape
	holds func(p Vec) bool
}{
	{Sphere{1}, func(p Vec) bool { return p.Length() <= 1 }},
	{Box{Vec{1, 0.5, 2}}, func(p Vec) bool { return abs(p.X) <= 1 && abs(p.Y) <= 0.5 && abs(p.Z) <= 2 }},
	{Cylinder{1, 0.5}, func(p Vec) bool { return Vec{p.X, 0, p.Z}.Length() <= 1 && abs(p.Y) <= 0.5 }},
	{Capsule{Cylinder{0.5, 1}}, func(p Vec) bool { return Vec{p.X, max(abs(p.Y)-1, 0), p.Z}.Length() <= 0.5 }},
	{
		NewHull(geom.NewMesh([]geom.Vec3{{}, {2, 0, 0}, {0, 2, 0}, {0, 0, 2}},
			[]uint32{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3})),
		func(p Vec) bool { return min(p.X, p.Y, p.Z) >= 0 && p.X+p.Y+p.Z <= 2 },
	},
}

func randomVec(random *rand.Rand, reach float32) Vec {
	return Vec{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Times(2 * reach)
}

func TestACastFindsTheFirstPointInside(t *testing.T) {
	const samples = 2000
	random := rand.New(rand.NewPCG(1, 1))
	for _, s := range shapes {
		for range 200 {
			from, first := randomVec(random, 3), float32(-1)
			along := randomVec(random, 1).Sub(from).Times(1.5)
			for i := 0; i <= samples && first < 0; i++ {
				if at := float32(i) / samples; s.holds(from.Add(along.Times(at))) {
					first = at
				}
			}
			if distance, _, hit := s.cast(from, along, 1); hit != (first >= 0) || hit &&
				abs(distance-first) > 1.1/samples {
				t.Errorf("%T from %v along %v: got %v, %v, want %v", s.Shape, from, along, distance, hit, first)
			}
		}
	}
}

func TestTheShortcutsLoseNoCollider(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var colliders []Collider
	var all []int32
	for i := range int32(60) {
		place := geom.FromEuler(randomVec(random, 3).Vec3(), geom.YXZ).ScaledLocal(geom.Vec3{0.5, 1, 2})
		colliders = append(colliders, Collider{shapes[i%5].Shape, place.WithOrigin(randomVec(random, 10).Vec3()), i})
		all = append(all, i)
	}
	space, hits := NewSpace(colliders), 0
	for range 500 {
		from, along, aside := randomVec(random, 12), randomVec(random, 9), randomVec(random, 0.3)
		hit := space.Cast(from, along, 1)
		if hit != space.CastAmong(all, from, along, 1) {
			t.Fatalf("from %v along %v the TLAS gives another hit", from, along)
		}
		if !hit.Found() {
			continue
		}
		hits++
		start, end := from.Add(aside), from.Add(along).Add(aside)
		around := func(p Vec) geom.Box { return geom.BoxOf([]geom.Vec3{p.Vec3()}).Grown(0.3) }
		if !space.MayTouch(hit.Collider, start, end, aside.Length()) ||
			!slices.Contains(space.Swept(around(start), around(end), nil, len(all)), hit.Collider) {
			t.Errorf("from %v along %v the hit is lost", from, along)
		}
	}
	if hits < 50 {
		t.Errorf("only %d rays hit", hits)
	}
}
