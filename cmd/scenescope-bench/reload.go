package main

// This file has the work that follows when another program changes a file of an open scene.

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/cmd/internal/headless"
)

const (
	cityFile  = "lit_100k.tscn"
	lampFile  = "lamp.tscn"
	paintFile = "paint.tres"

	paintText = "[gd_resource type=\"StandardMaterial3D\" format=3]\n\n[resource]\nroughness = 0.5\n"
)

// litCity is a flat city with a lamp, which is an instance, in every tenth district.
func litCity(districts int) shape {
	return func(s *sceneText) {
		s.external("PackedScene", "res://"+lampFile, "lamp")
		s.external("Material", "res://"+paintFile, "paint")
		flatCity(districts)(s)
		for i := 0; i < districts; i += 10 {
			s.section(fmt.Sprintf(`node name="Lamp" parent="District%d" instance=ExtResource("lamp")`, i))
			s.node("Sign", "MeshInstance3D", fmt.Sprint("District", i), useMesh,
				`material_override = ExtResource("paint")`)
		}
	}
}

func lamp(s *sceneText) {
	s.props()
	s.root("Lamp", "MeshInstance3D", useMesh)
	s.node("Light", "OmniLight3D", ".", at(0, 3, 0, 0), "omni_range = 4.0")
}

// reload adds digits to a file, after the first place where it has some text, and takes them out again in the next
// step. If unsaved is set, a node of the scene has been moved, so that the two changes must be merged.
func reload(file, after string, unsaved bool) work {
	return inEditor(strings.TrimSuffix(cityFile, ".tscn"), func(ctx context.Context, editor *headless.Editor) step {
		state, _ := editor.Document.Take()
		name := filepath.Join(state.Origin.Dir, file)
		original, failure := os.ReadFile(name)
		if unsaved {
			change, err := edit.ParseAssignment("City/District500/Prop3:position=Vector3(0, 1, 2)")
			failure = cmp.Or(failure, err, editor.Edit(ctx, 0, change))
		}
		versions := [2][]byte{[]byte(strings.Replace(string(original), after, after+"99", 1)), original}
		return func(n int) error {
			write := func() error { return os.WriteFile(name, versions[n%2], 0o644) }
			return cmp.Or(failure, untimed(ctx, func() error { return editor.Rest(ctx) }, write), editor.Refresh(ctx))
		}
	})
}
