package document

// This file merges the pending changes with a version of the scene that another program has written.

import (
	"cmp"
	"maps"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model/tscn"
)

// incoming is a version on disk that has not been merged yet, because some conflicts have no answer.
type incoming struct {
	file *tscn.File
	// base is the version that it comes from, if that is not the saved one.
	base    *tscn.File
	choices map[edit.ConflictID]edit.Side
	// tried is the version of ours that the state's conflicts are about.
	tried *tscn.File
}

// receive takes in the scene as it is on disk.
func (w *worker) receive(file *tscn.File) {
	switch {
	case file.Equal(w.saved):
		w.setIncoming(nil, nil)
	case w.incoming == nil || !file.Equal(w.incoming.file):
		w.incoming = &incoming{file: edit.Reidentified(w.saved, file), choices: map[edit.ConflictID]edit.Side{}}
	}
	w.mergeIncoming()
}

// mergeIncoming merges if every conflict has an answer, and otherwise lists those that have none. An edit or an undo
// may have brought new ones, or done away with them.
func (w *worker) mergeIncoming() {
	in, ours := w.incoming, w.history.current()
	if in == nil || in.tried == ours {
		return
	}
	in.tried = ours
	base := cmp.Or(in.base, w.saved)
	merged := edit.MergeFiles(base, ours, in.file, edit.MergeOptions{Text: edit.Theirs, Choices: in.choices})
	var open []edit.Conflict
	for _, conflict := range merged.Conflicts {
		if _, answered := in.choices[conflict.ID]; !answered {
			open = append(open, conflict)
		}
	}
	if len(open) > 0 {
		w.setIncoming(in, open)
		return
	}
	w.history.rebase(outsideChange{base, in.file, in.choices}, edit.RemoveUnused(in.file, merged.File))
	if in.base == nil {
		w.saved = in.file
	}
	w.outdated = true
	w.setIncoming(nil, nil)
	w.findBaseline()
	for _, note := range merged.Notes {
		w.say(note)
	}
}

func (w *worker) setIncoming(in *incoming, open []edit.Conflict) {
	w.incoming, w.state.Conflicts = in, open
	w.state.FromMarkers = in != nil && in.base != nil && w.conflicted != nil
	w.state.repeatConflicts()
}

// ResolveConflicts answers some or all of [State.Conflicts]. The version on disk is merged once none is left.
func (d *Document) ResolveConflicts(choices map[edit.ConflictID]edit.Side) {
	choices = maps.Clone(choices)
	d.post(job{changes: true, run: func(w *worker) error {
		w.resolve(choices)
		return nil
	}})
}

func (w *worker) resolve(choices map[edit.ConflictID]edit.Side) {
	if w.incoming != nil {
		maps.Copy(w.incoming.choices, choices)
		w.incoming.tried = nil
		w.mergeIncoming()
	}
}
