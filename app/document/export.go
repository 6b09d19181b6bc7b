package document

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/internal/deps"
)

// IsGodotName reports whether a file's name is that of a scene, a resource, a script or a model, as opposed to
// something that Scenescope exports.
func IsGodotName(name string) bool {
	return slices.Contains([]string{
		".tscn", ".scn", ".escn", ".tres", ".res", ".mesh", ".meshlib", ".material", ".gd", ".cs", ".gdshader",
		".godot",
		".import", ".gltf", ".fbx", ".obj", ".blend", ".dae",
	}, strings.ToLower(filepath.Ext(name)))
}

// CheckExport refuses to write a dump, a picture or a model over one of Godot's files, or over the file that it is
// made from. A dump may replace itself.
func CheckExport(name, source string) error {
	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		target = name
	}
	old, err := os.Stat(target)
	if err == nil && old.Mode().IsRegular() && !(Origin{File: source}).Dump() {
		if read, err := os.Stat(source); err == nil && os.SameFile(old, read) {
			return fmt.Errorf("nothing was written, because %s is the file that was read; choose another name", name)
		}
	}
	if err == nil && old.Mode().IsRegular() && IsGodotName(target) || isSceneName(name) {
		return fmt.Errorf("nothing was written, because %s is the name of a scene or of another of Godot's files; "+
			"choose another name", name)
	}
	return nil
}

func isSceneName(name string) bool { return deps.IsScene(filepath.ToSlash(name)) }
