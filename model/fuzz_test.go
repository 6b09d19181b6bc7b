package model_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/internal/filetest"
)

// FuzzLoad loads two scenes that may use each other, and asks for everything about every node.
func FuzzLoad(f *testing.F) {
	read := func(name string) string {
		data, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		return string(data)
	}
	crate := read("testdata/tricky/parts/crate.tscn")
	scenes, _ := filepath.Glob("testdata/tricky/*.tscn")
	for _, name := range append(scenes, "testdata/imports/moved.tscn") {
		f.Add(read(name), crate)
	}
	for _, seed := range everyFeature() {
		f.Add(seed, instancing(mainScene))
	}
	f.Fuzz(loadAndExamine)
}

func everyFeature() []string {
	scenes := []string{builtInScene, heldBone, followedPath, everyShape}
	for _, c := range boundsCases() {
		scenes = append(scenes, subject(c.resources, c.class, c.properties))
	}
	return scenes
}

func TestExtremeNumbers(t *testing.T) {
	for _, scene := range everyFeature() {
		for changed := range filetest.Extremes(scene, "nan", "inf") {
			loadAndExamine(t, changed, "")
		}
	}
}

func loadAndExamine(t *testing.T, main, part string) {
	scene, err := files{"main.tscn": main, "parts/crate.tscn": part}.project().Load(t.Context(), mainScene)
	if err != nil && faultOf(t, err).Hint == "" {
		t.Fatalf("%v comes with no advice", err)
	}
	if scene == nil {
		return
	}
	if saved := string(scene.File().Bytes()); saved != main && scene.File().Sections[0].String() != "" {
		t.Fatalf("saved as %q", saved)
	}
	reached := 0
	for n := range scene.Root().Subtree() {
		reached++
		validate(t, n)
	}
	if reached != scene.Len() {
		t.Fatalf("the tree holds %d of %d nodes", reached, scene.Len())
	}
}

func validate(t *testing.T, n model.Node) {
	n.Bounds()
	n.Collider()
	n.Script().Is("FieldSource3D")
	n.InGroup("a")
	if p := n.Mesh(); p != nil && (p.Int("rings") > 500 || p.Int("radial_segments") > 500) {
		return // within the limit, and too slow to build again and again
	}
	for part := range n.Parts() {
		part.Material(0).Albedo()
		for _, i := range part.Mesh.Triangles {
			if int(i) >= len(part.Mesh.Positions) {
				t.Fatalf("%s uses vertex %d of %d", n.Path(), i, len(part.Mesh.Positions))
			}
		}
	}
}
