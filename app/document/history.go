package document

import (
	"context"
	"slices"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// maxSteps bounds the history. Steps share all the sections that they do not change.
const maxSteps = 200

// Gesture tells the edits of one drag from those of the next. Zero is for an edit that stands alone.
type Gesture int

// history is the versions of the text, with the current one at position.
type history struct {
	steps    []step
	position int

	// gesture is the latest one, and pushed is set if it made the current step. Each edit of a drag starts from the
	// scene before it, so that the way taken leaves no trace in the text. before is nil if that must be built again.
	gesture Gesture
	pushed  bool
	before  *model.Scene
}

type step struct {
	file  *tscn.File
	label string
	// missed has what other programs have done to the file since, oldest first. A step takes that in only when it is
	// stepped to, since merging every step of a large scene would take seconds.
	missed []outsideChange
}

// outsideChange is a change that another program made to the file, with the user's answers to its conflicts.
type outsideChange struct {
	from, to *tscn.File
	choices  map[edit.ConflictID]edit.Side
}

func (h *history) current() *tscn.File { return h.steps[h.position].file }

func (h *history) labels() (undo, redo string) {
	if h.position > 0 {
		undo = h.steps[h.position].label
	}
	if h.position+1 < len(h.steps) {
		redo = h.steps[h.position+1].label
	}
	return undo, redo
}

// push makes a file current. It is no step if it equals the current one.
func (h *history) push(file *tscn.File, label string) {
	if file.Equal(h.current()) {
		return
	}
	h.steps = append(slices.Delete(h.steps, h.position+1, len(h.steps)), step{file: file, label: label})
	h.steps = slices.Delete(h.steps, 0, max(0, len(h.steps)-maxSteps))
	h.position, h.pushed = len(h.steps)-1, true
}

// rewind takes back what the current gesture has done so far.
func (h *history) rewind() {
	if h.pushed {
		h.catchUp(h.position - 1)
		h.steps, h.position, h.pushed = slices.Delete(h.steps, h.position, len(h.steps)), h.position-1, false
	}
}

func (h *history) endGesture() { h.gesture, h.pushed, h.before = 0, false, nil }

// rebase makes merged the current version, and has every other step take in the change that led to it. So undo
// never takes back the work of the program that made the change.
func (h *history) rebase(change outsideChange, merged *tscn.File) {
	for i := range h.steps {
		missed := slices.Clone(h.steps[i].missed)
		if last := len(missed) - 1; last >= 0 && missed[last].to == change.from && len(change.choices) == 0 {
			missed[last].to = change.to
		} else {
			missed = append(missed, change)
		}
		h.steps[i].missed = missed
	}
	h.steps[h.position].file, h.steps[h.position].missed = merged, nil
	h.before = nil
}

// catchUp merges into a step what it has missed. Where both changed a value, going back keeps the other program's,
// and going forward repeats the user's.
func (h *history) catchUp(i int) {
	s, winner := &h.steps[i], edit.Theirs
	if i > h.position {
		winner = edit.Ours
	}
	for _, change := range s.missed {
		options := edit.MergeOptions{Text: edit.Theirs, Choices: change.choices, Default: winner}
		merged := edit.MergeFiles(change.from, s.file, change.to, options)
		s.file = edit.RemoveUnused(change.to, merged.File)
	}
	s.missed = nil
}

// maxMissed bounds how many old versions of the file a step keeps in memory.
const maxMissed = 3

func (h *history) catchUpOldest(ctx context.Context) {
	for i := range h.steps {
		if len(h.steps[i].missed) > maxMissed && ctx.Err() == nil {
			h.catchUp(i)
		}
	}
}

// move goes some steps forward or back, and reports whether there are that many.
func (h *history) move(steps int) bool {
	to := h.position + steps
	if to < 0 || to >= len(h.steps) {
		return false
	}
	h.catchUp(to)
	h.position = to
	h.endGesture()
	return true
}

// rewrite changes every version, as when the scene has moved to another file.
func (h *history) rewrite(change func(*tscn.File) *tscn.File) {
	for i := range h.steps {
		h.catchUp(i)
		h.steps[i].file = change(h.steps[i].file)
	}
	h.endGesture()
}
