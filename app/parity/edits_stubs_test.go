package parity_test

import (
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"testing/fstest"

	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// addonStubs stand in for the CSG_Blockout addon: scripts that declare its properties and do nothing, and blank
// materials.
func addonStubs() fs.FS {
	files := fstest.MapFS{}
	add := func(res, text string) { files[strings.TrimPrefix(res, "res://")] = &fstest.MapFile{Data: []byte(text)} }
	for _, class := range []blockout.Class{blockout.Repeater, blockout.Spreader} {
		add(class.ScriptPath(), stub("CSGCombiner3D", class.Table()))
	}
	for _, class := range []blockout.Class{
		blockout.GridPattern, blockout.CircularPattern, blockout.SpiralPattern, blockout.NoisePattern,
	} {
		add(class.ScriptPath(), stub("Resource", class.Table()))
	}
	for preset := settings.GridLight; preset <= settings.GridOrange; preset++ {
		add(settings.Addon{Material: preset}.MaterialPath(),
			"[gd_resource type=\"ShaderMaterial\" format=3]\n\n[resource]\n")
	}
	return files
}

func stub(base string, table model.Table) string {
	text := "extends " + base + "\n"
	for _, p := range table {
		switch {
		case strings.HasPrefix(p.Name, "metadata/"):
		case p.Name == "template_node":
			text += "@export var template_node: Node3D\n"
		case p.Type == tscn.SubResource:
			text += fmt.Sprintf("@export var %s: Resource\n", p.Name)
		default:
			text += fmt.Sprintf("@export var %s := %s\n", p.Name, p.Default)
		}
	}
	return text
}

// withoutCSharp points a scene at GDScript stubs of the renderer's scripts, which a plain Godot can load.
func withoutCSharp(text []byte) []byte {
	return regexp.MustCompile(`(FieldSource3D|RayBeamRenderer|GrinFilmCamera)\.cs"`).ReplaceAll(text, []byte(`$1.gd"`))
}
