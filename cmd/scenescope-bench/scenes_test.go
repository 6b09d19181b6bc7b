package main

import (
	"slices"
	"testing"
	"time"
)

// A figure is worth nothing if its scene is smaller than its name says.
func TestScenesAreSoundAndAsLargeAsTheirNames(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds scenes of 100,000 nodes")
	}
	p := written(t)
	for scene, want := range map[string]struct{ nodes, fields int }{
		"flat_10k": {10_001, 1000}, "instanced_100k": {100_001, 10_000}, "csg_500": {501, 0}, "triangles_1m": {241, 0},
		"repeater_200": {203, 0}, "spreader_200": {203, 0}, "spreader_100k": {100_003, 0},
		"siblings_10k": {10_001, 0}, "chain_200": {201, 0}, "pile_1k": {1001, 1000}, "floor_100": {101, 0},
		"csg_rock": {101, 0}, "csg_slab": {2001, 0},
	} {
		result, err := p.build(t.Context(), scene)
		if err != nil {
			t.Fatal(err)
		}
		if nodes, fields := result.Scene.Len(), result.Snapshot.Fields.Len(); nodes != want.nodes ||
			fields != want.fields {
			t.Errorf("%s has %d nodes and %d fields, want %v", scene, nodes, fields, want)
		}
		for _, found := range result.Diagnostics {
			if found.Code != "missing-asset" { // the scripts are only named
				t.Errorf("%s: %v", scene, found.Error())
			}
		}
	}
	for _, r := range targets(sample, sample) {
		if r.work == nil {
			continue
		}
		t.Run(r.name, func(t *testing.T) { // Its context closes the row's document when it ends.
			next, err := r.work(t.Context(), p)
			for n := 0; n < 2 && err == nil; n++ {
				err = next(n)
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
}

func TestATargetAgainstGodotIsNotMetWithoutGodot(t *testing.T) {
	taking := func(walls ...time.Duration) sampler {
		return func() (c cost, _ error) {
			c.wall, walls = walls[0], walls[1:]
			return c, nil
		}
	}
	// After the warm-up, the machine is slow for the second pair.
	paired, _ := compare(3, taking(99, 1, 5, 2), taking(10, 50, 24))
	alone, _ := compare(1, taking(1, 1), nil)
	got := []string{judge(paired, 10, cost{}), judge(paired, 11, cost{}), judge(alone, 2, cost{})}
	if !slices.Equal(got, []string{"met", "MISSED", "not judged"}) {
		t.Errorf("got %q for %+v", got, paired)
	}
}
