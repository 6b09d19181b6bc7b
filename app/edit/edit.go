// Package edit changes scenes by patching their text.
//
// An [Edit] runs in a transaction, [Tx], on a loaded scene, and gives its file with as few bytes changed as will do.
// The text is the only state: undo keeps old files, the pending changes are the difference from the saved file
// ([Diff]), and a change on disk is met by a three-way merge ([MergeFiles]).
package edit

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// Edit is one step that the user can undo. If it fails, nothing has changed.
type Edit func(*Tx) error

// Outcome is what an edit gives.
type Outcome struct {
	File *tscn.File
	// Select is the path of the last node of Selection, or "".
	Select string
	// Notes tell of what was done that the user did not spell out, or of what the project lacks.
	Notes []string
	// Selection has the nodes that should be selected now. It is nil if the selection should stay.
	Selection []model.NodeRef
	// Changes lists the nodes that the edit touched.
	Changes model.ChangeSet
}

// Apply makes an edit to a scene as its files describe it, without generators' copies.
func (edit Edit) Apply(scene *model.Scene) (Outcome, error) {
	file := scene.File()
	switch {
	case file.Broken():
		return Outcome{}, fmt.Errorf("%s cannot be changed until its text is fixed, at line %d", file.Name,
			file.FirstError().Line)
	case !IsText(file):
		return Outcome{}, fmt.Errorf("%s is not a text scene; to change it, instance it in a .tscn", file.Name)
	}
	tx := begin(scene)
	if err := edit(tx); err != nil {
		return Outcome{}, err
	}
	return tx.commit(), nil
}

// IsText reports whether a file can be edited and saved, which a model or a binary scene cannot.
func IsText(file *tscn.File) bool {
	return IsTextName(file.Name) ||
		!slices.ContainsFunc(file.Sections, func(s *tscn.Section) bool { return s.String() == "" })
}

// IsTextName reports whether Godot reads a file of this name as a text scene.
func IsTextName(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return ext == ".tscn" || ext == ".escn"
}

// All makes several edits as one. Each sees what the earlier ones have done.
func All(edits ...Edit) Edit {
	return func(tx *Tx) error {
		for _, edit := range edits {
			if err := edit(tx); err != nil {
				return err
			}
		}
		return nil
	}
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

// errGodot3 refuses what would have to be written in Godot 3's classes.
var errGodot3 = errors.New(
	"this scene is in Godot 3's format, where only plain values can be changed; save it in Godot 4 first")

func inOldFormat(file *tscn.File) bool {
	format, known := file.Sections[0].Attribute("format").Int()
	return known && format < 3
}
