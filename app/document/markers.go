package document

import (
	"slices"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/app/internal/markers"
	"github.com/scenescope/scenescope/internal/gitfs"
	"github.com/scenescope/scenescope/internal/textfile"
	"github.com/scenescope/scenescope/model/tscn"
)

// openConflicted takes in a file that a merge has left with conflict markers, and reports whether it is one. Our side
// stands for the saved file, and theirs comes in as a change on disk does, with a question for each conflict.
func (w *worker) openConflicted(file *tscn.File) bool {
	if w.conflicted != nil && file.Equal(w.conflicted) {
		return true
	}
	sides, ok := markers.Split(textfile.Decode(string(file.Bytes())))
	if !ok || w.saved != nil && w.dirty() {
		return false
	}
	if name := w.state.Origin.File; name != "" {
		if base, err := gitfs.MergeBase(w.ctx, name); err == nil {
			sides.Base = string(base)
		}
	}
	base, ours, theirs := tscn.Parse(file.Name, sides.Base), tscn.Parse(file.Name, sides.Ours),
		tscn.Parse(file.Name, sides.Theirs)
	if slices.ContainsFunc([]*tscn.File{base, ours, theirs}, func(f *tscn.File) bool {
		return f.Broken() || f.Section("node").Tag == ""
	}) {
		return false
	}
	w.startHistory(edit.Identified(base, ours))
	w.conflicted = file
	w.incoming = &incoming{base: base, file: edit.Identified(base, theirs), choices: map[edit.ConflictID]edit.Side{}}
	w.say("This scene has conflict markers from a merge. Saving writes it without them.")
	return true
}
