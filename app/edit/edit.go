// Package edit changes scenes by patching their text. It belongs to the application.
//
// An [Edit] takes a loaded scene and gives its file with as few bytes changed as will do. The text is
// the only state: undo keeps old files, the pending changes are the difference from the saved file
// ([Diff]), and a change on disk is met by a three-way [Merge].
package edit

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// Edit is one step that the user can undo.
type Edit func(*editor) error

// Outcome is what an edit gives.
type Outcome struct {
	File *tscn.File
	// Select is the path of the node that should be selected now, or "".
	Select string
	// Notes tell of what was done that the user did not spell out, or of what the project lacks.
	Notes []string
}

// editor is an edit in progress. The scene stays that of the file before the edit.
type editor struct {
	Outcome
	scene  *model.Scene
	copies map[*model.Resource]tscn.Value // resources already brought into the file
}

// Apply makes an edit to a scene as its files describe it, without generators' copies.
func (edit Edit) Apply(scene *model.Scene) (Outcome, error) {
	file := scene.File()
	switch {
	case file.Broken():
		return Outcome{}, fmt.Errorf("%s cannot be changed until its text is mended, at line %d", file.Name,
			file.FirstError().Line)
	case !IsText(file):
		return Outcome{}, fmt.Errorf("%s is not a text scene; to change it, instance it in a .tscn", file.Name)
	}
	e := &editor{Outcome: Outcome{File: file}, scene: scene, copies: map[*model.Resource]tscn.Value{}}
	if err := edit(e); err != nil {
		return Outcome{}, err
	}
	return e.Outcome, nil
}

// IsText reports whether a file can be edited and saved, which a model or a binary scene cannot.
func IsText(file *tscn.File) bool {
	return IsTextName(file.Name) || !slices.ContainsFunc(file.Sections, func(s *tscn.Section) bool {
		return s.String() == ""
	})
}

// IsTextName reports whether Godot reads a file of this name as a text scene.
func IsTextName(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return ext == ".tscn" || ext == ".escn"
}

// All makes several edits as one. They must not depend on each other's results.
func All(edits ...Edit) Edit {
	return func(e *editor) error {
		for _, edit := range edits {
			if err := edit(e); err != nil {
				return err
			}
		}
		return nil
	}
}

// InTurn makes several edits as one, each on the scene that the one before it leaves.
func InTurn(edits ...Edit) Edit {
	return func(e *editor) error {
		for i, edit := range edits {
			if i > 0 {
				scene, err := e.scene.Project().Build(context.Background(), e.File)
				if err != nil {
					return err
				}
				e.scene = scene
			}
			if err := edit(e); err != nil {
				return err
			}
		}
		return nil
	}
}

func (e *editor) note(text string) {
	if !slices.Contains(e.Notes, text) {
		e.Notes = append(e.Notes, text)
	}
}

// findNode finds a node by its path. The error for a wrong path names the nearest right one.
func findNode(scene *model.Scene, nodePath string) (model.Node, error) {
	if n, ok := scene.Find(nodePath); ok {
		return n, nil
	}
	const searched = 200_000 // enough for any level, and still quick
	var paths []string
	for id := range model.NodeID(min(scene.Len(), searched)) {
		paths = append(paths, scene.Node(id).Path())
	}
	return model.Node{}, fmt.Errorf("there is no node %s; did you mean %s?", nodePath, nearest(nodePath, paths))
}

// nearest picks the candidate that is most like a mistyped name or the tail of a path.
func nearest(typed string, candidates []string) (best string) {
	typed = strings.ToLower(typed)
	least := 1 << 30
	for _, candidate := range candidates {
		lower := strings.ToLower(candidate)
		distance := 1
		if !strings.HasSuffix(lower, "/"+typed) {
			if max(len(lower)-len(typed), len(typed)-len(lower)) >= least {
				continue
			}
			distance = levenshtein.ComputeDistance(typed, lower)
		}
		if distance < least {
			best, least = candidate, distance
		}
	}
	return best
}

// errGodot3 refuses what would have to be spelled in Godot 3's classes.
var errGodot3 = errors.New(
	"this scene is in Godot 3's format, where only plain values can be changed; save it in Godot 4 first")

func (e *editor) oldFormat() bool { return inOldFormat(e.File) }

func inOldFormat(file *tscn.File) bool {
	format, known := file.Sections[0].Attribute("format").Int()
	return known && format < 3
}
