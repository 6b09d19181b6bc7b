package parity_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
)

// The level of docs/tour.md is made by the window's tests, which hold it against the files that are opened here.
func TestABodyStandsOnEachFloorOfTheTour(t *testing.T) {
	p := newProject(t, os.DirFS(filepath.Join("..", "..", "screenshots_test", "testdata", "tour")))
	bake := func(*model.Scene) edit.Edit { return edit.BakeMesh(t.Context(), "Level") }
	baked := p.edited("level.tscn", 1, bake)
	if _, found := baked.Find("Level/StaticBody3D/CollisionShape3D"); !found || baked.Root().Is(model.CSGShape) {
		t.Fatal("the solid was not baked to a mesh with a body")
	}
	p.saveAs("baked.tscn", baked)

	const hall, stairs, doorway, upperRoom, crates, outside = "0,1,7", "0,3,1.5", "0,3.3,-1.1", "2,4,-5", "-5,3,5.5",
		"20,1,0"
	for _, res := range []string{"res://level.tscn", "res://baked.tscn"} {
		printed := p.script("drop_bodies.gd", res, hall, stairs, doorway, upperRoom, crates, outside)
		const want = "STANDS 0.0\nSTANDS 1.6\nSTANDS 3.0\nSTANDS 3.0\nSTANDS 2.0\nFALLS "
		if !strings.Contains(printed, want) || strings.Contains(printed, "ERROR") {
			t.Errorf("in %s:\n%s", res, printed)
		}
	}
}
