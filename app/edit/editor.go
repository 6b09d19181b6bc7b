package edit

import (
	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/model"
)

// Editor makes edits one after another. The zero value is ready.
type Editor struct{ index *scenetree.Index }

// Prepare indexes the nodes and node paths of a scene's file ahead of time. The next edit of that scene that renames,
// moves, adds or deletes a node then costs only as much as it touches.
func (e *Editor) Prepare(scene *model.Scene) {
	if file := scene.File(); !e.index.IsOf(file) && !file.Broken() && IsText(file) {
		e.index = scenetree.NewIndex(file)
	}
}

// Apply is [Edit.Apply].
func (e *Editor) Apply(edit Edit, scene *model.Scene) (Outcome, error) {
	return Edit(func(tx *Tx) error {
		tx.tree.Use(e.index)
		return edit(tx)
	}).Apply(scene)
}
