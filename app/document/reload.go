package document

import (
	"errors"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model/tscn"
)

func (w *worker) open(options Options) error {
	if err := w.reload(true); err != nil || w.saved == nil {
		return err
	}
	// Work laid over a damaged file could not be saved, so it is left to be offered again.
	if r := options.Recovered; r != nil && !w.saved.Broken() {
		res := w.state.Origin.Res
		merged, clashes := edit.Merge(tscn.Parse(res, string(r.Saved)), tscn.Parse(res, string(r.Edited)),
			w.saved, true)
		w.history.push(merged, "Recover")
		w.recovered = r
		if len(clashes) > 0 {
			w.say("The file has changed since these edits were made. Where both changed a value, yours was kept: " +
				"see the pending changes.")
		}
	}
	var failures error
	for _, change := range options.Edits {
		failures = errors.Join(failures, w.edit("Set", 0, change))
	}
	w.findBaseline()
	return failures
}

// reload reads the scene again. Unless everything is to be read, nothing more is done if its text is the same.
func (w *worker) reload(everything bool) error {
	if everything {
		w.enter(Reading)
	}
	if w.state.Origin.Dump() {
		w.showDump()
		return nil
	}
	project, file, err := w.state.Origin.Read()
	if err == nil && w.state.Result != nil && !w.saved.Broken() && file.Broken() {
		err = file.FirstError()
	}
	if err != nil {
		// It is most likely being written, so the last good picture stays.
		w.state.Fault, w.state.Stale = err, w.state.Result != nil
		if w.project == nil {
			w.project = project
		}
		return nil
	}
	same := w.saved != nil && file.Equal(w.saved)
	if same && !everything && !w.state.Stale {
		return nil
	}
	w.project, w.outdated, w.state.Stale = project, true, false
	w.arrived, w.state.Clashes, w.history.gesture = nil, nil, 0
	switch {
	case w.saved == nil || !same && (w.saved.Broken() || !edit.IsText(file)):
		w.saved, w.history = file, history{steps: []step{{file: file}}}
	case !same:
		if _, clashes := edit.Merge(w.saved, w.history.current(), file, true); len(clashes) > 0 {
			w.arrived, w.state.Clashes = file, clashes
		} else {
			w.rebase(file, true)
		}
	}
	w.findBaseline()
	return nil
}

// rebase lays every version in the history over a new file, so that undo never takes back the work of
// the program that wrote it.
func (w *worker) rebase(onto *tscn.File, keepOurs bool) {
	w.history.rewrite(func(file *tscn.File) *tscn.File {
		merged, _ := edit.Merge(w.saved, file, onto, keepOurs)
		return edit.RemoveUnused(onto, merged)
	})
	w.saved, w.arrived, w.state.Clashes, w.outdated = onto, nil, nil, true
}

// findBaseline builds the saved scene, if the next result will not be of it anyway.
func (w *worker) findBaseline() {
	if w.history.current() != w.saved {
		w.state.Baseline, _ = w.project.Build(w.ctx, w.saved) // without one there are only no revert arrows
	}
}

// ResolveClashes takes in the version on disk that clashed with the pending changes.
func (d *Document) ResolveClashes(keepMine bool) {
	d.post(job{run: func(w *worker) error {
		if w.arrived != nil {
			w.rebase(w.arrived, keepMine)
			w.findBaseline()
		}
		return nil
	}})
}

func (w *worker) showDump() {
	result, err := ReadDump(w.state.Origin.File)
	w.state.Fault, w.state.Stale = err, err != nil && w.state.Result != nil
	if err == nil {
		w.state.Result = result
	}
}
