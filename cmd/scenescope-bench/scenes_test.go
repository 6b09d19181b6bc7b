package main

import (
	"testing"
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
	for _, r := range targets() {
		if r.work == nil {
			continue
		}
		next, err := r.work(t.Context(), p)
		for n := 0; n < 2 && err == nil; n++ {
			err = next(n)
		}
		if err != nil {
			t.Errorf("%s: %v", r.name, err)
		}
	}
}
