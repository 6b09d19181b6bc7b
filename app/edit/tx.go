package edit

import (
	"context"
	"slices"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// Tx is an edit in progress, over any number of nodes. Each step sees the earlier ones, and the file is written
// once, at the end.
//
// Steps change a tree of the file's sections, and the scene is not built again between them. What a changed node
// now holds comes from [model.Node.Preview], which costs only as much as that node.
type Tx struct {
	draft
	outcome Outcome
	// listed keeps each node from being in one list of outcome.Changes twice.
	listed map[listing]bool
}

type listing struct {
	list *[]model.NodeRef
	node model.NodeRef
}

func begin(scene *model.Scene) *Tx {
	return &Tx{draft: newDraft(scene, map[model.NodeRef]model.Pose{}), listed: map[listing]bool{}}
}

func (tx *Tx) commit() Outcome {
	if selection := tx.outcome.Selection; len(selection) > 0 {
		tx.outcome.Select = tx.Path(selection[len(selection)-1])
	}
	tx.outcome.File = tx.file()
	return tx.outcome
}

func (tx *Tx) file() *tscn.File {
	tx.writeIndices()
	file := tx.tree.File()
	for _, holder := range tx.tree.Updated() {
		tx.list(&tx.outcome.Changes.Changed, holder.Ref())
	}
	return file
}

// Scene builds the scene as it now is. That costs as much as the whole scene, unless nothing has changed since the
// last call, so it is for steps that need solids or copies.
func (tx *Tx) Scene(ctx context.Context) (*model.Scene, error) {
	err := tx.continueFrom(ctx, tx.file())
	return tx.scene, err
}

func (tx *Tx) continueFrom(ctx context.Context, file *tscn.File) error {
	if file == tx.scene.File() {
		return nil
	}
	scene, err := tx.scene.Project().Build(ctx, file)
	if err == nil {
		tx.draft = newDraft(scene, tx.poses)
	}
	return err
}

// Select asks for nodes to be selected after the edit.
func (tx *Tx) Select(nodes ...model.NodeRef) { tx.outcome.Selection = slices.Clone(nodes) }

// Note tells the user of something that was done unasked.
func (tx *Tx) Note(text string) {
	if !slices.Contains(tx.outcome.Notes, text) {
		tx.outcome.Notes = append(tx.outcome.Notes, text)
	}
}

func (tx *Tx) list(list *[]model.NodeRef, node model.NodeRef) {
	if !tx.listed[listing{list, node}] {
		tx.listed[listing{list, node}], *list = true, append(*list, node)
	}
}

// touch records that a node's values, or those of its resources, have changed.
func (tx *Tx) touch(ref model.NodeRef) {
	tx.changed[ref] = true
	delete(tx.previews, ref)
	if !tx.listed[listing{&tx.outcome.Changes.Added, ref}] {
		tx.list(&tx.outcome.Changes.Changed, ref)
	}
	if tx.tree.Bound() {
		tx.tree.Rebind(tx.tree.Find(ref))
	}
}
