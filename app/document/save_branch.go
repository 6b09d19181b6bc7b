package document

import (
	"errors"
	"fmt"

	"github.com/scenescope/scenescope/app/atomicfile"
	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
)

// SaveBranch writes a node, with what is below it, to a scene file of its own in the project, and puts an instance of
// that in its place. Undo brings the nodes back, and leaves the file.
func (d *Document) SaveBranch(label string, node model.NodeRef, name string) {
	d.post(job{changes: true, run: func(w *worker) error { return w.saveBranch(label, node, name) }})
}

func (w *worker) saveBranch(label string, node model.NodeRef, name string) error {
	if err := w.savable(); err != nil {
		return err
	}
	if w.state.Origin.Dir == "" {
		return errors.New("save this scene first, so that there is a project for the branch to go in")
	}
	name, err := sceneFileName(name)
	if err != nil {
		return err
	}
	res, err := model.ResPath(w.state.Origin.Dir, name)
	if err != nil {
		return fmt.Errorf("the branch was not saved, because a scene can only use files of its own project: %w", err)
	}
	scene, err := w.currentScene()
	if scene == nil {
		return err
	}
	branch, outcome, err := edit.SplitBranch(scene, node, res)
	if err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(name, branch.Bytes()); err != nil {
		return err
	}
	w.files.project.Wrote(name)
	w.adoptProject()
	w.history.endGesture()
	w.history.push(edit.RemoveUnused(w.saved, outcome.File), label)
	w.events = append(w.events, Event{Select: outcome.Select, Outcome: &outcome})
	return nil
}
