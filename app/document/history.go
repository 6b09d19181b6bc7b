package document

import (
	"errors"
	"slices"
	"strconv"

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

	// The gesture that made the current step, and the scene from before it. Each edit of a drag starts
	// from there, so that the way taken leaves no trace in the text.
	gesture Gesture
	before  *model.Scene
}

type step struct {
	file  *tscn.File
	label string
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
	h.steps = append(slices.Delete(h.steps, h.position+1, len(h.steps)), step{file, label})
	h.steps = slices.Delete(h.steps, 0, max(0, len(h.steps)-maxSteps))
	h.position = len(h.steps) - 1
}

// rewind takes back what the current gesture has done so far.
func (h *history) rewind() {
	if h.current() != h.before.File() {
		h.steps, h.position = slices.Delete(h.steps, h.position, len(h.steps)), h.position-1
	}
}

// rewrite changes every version, as when the file beneath them all has changed.
func (h *history) rewrite(change func(*tscn.File) *tscn.File) {
	for i := range h.steps {
		h.steps[i].file = change(h.steps[i].file)
	}
	h.gesture, h.before = 0, nil
}

// NewGesture starts a drag.
func (d *Document) NewGesture() Gesture {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.gestures++
	return d.gestures
}

// Edit makes a change that can be undone. The edits of one gesture replace each other, and make one step.
func (d *Document) Edit(label string, gesture Gesture, change edit.Edit) {
	j := job{changes: true, run: func(w *worker) error { return w.edit(label, gesture, change) }}
	if gesture != 0 {
		j.replaces = strconv.Itoa(int(gesture))
	}
	d.post(j)
}

// CancelGesture takes back a drag, and leaves nothing to redo.
func (d *Document) CancelGesture(gesture Gesture) { d.Edit("", gesture, edit.All()) }

// Revert takes back one pending change, as a step of its own.
func (d *Document) Revert(label string, change edit.Change) {
	d.post(job{changes: true, run: func(w *worker) error { return w.edit(label, 0, edit.Revert(change, w.saved)) }})
}

// Undo goes back a step, if there is one.
func (d *Document) Undo() { d.travel(-1) }

// Redo goes forward a step, if there is one.
func (d *Document) Redo() { d.travel(1) }

func (d *Document) travel(steps int) {
	d.post(job{changes: true, run: func(w *worker) error {
		if h := &w.history; h.position+steps >= 0 && h.position+steps < len(h.steps) {
			h.position, h.gesture, h.before, w.outdated = h.position+steps, 0, nil, true
		}
		return nil
	}})
}

var errNotEditable = errors.New("there is no scene here to change")

func (w *worker) edit(label string, gesture Gesture, change edit.Edit) error {
	if w.saved == nil {
		return errNotEditable
	}
	h := &w.history
	continued := gesture != 0 && gesture == h.gesture
	if !continued {
		scene, err := w.currentScene()
		if scene == nil {
			return err
		}
		h.gesture, h.before = gesture, scene
	}
	outcome, err := change.Apply(h.before)
	if err != nil {
		return err
	}
	previous := h.current()
	h.rewind()
	h.push(edit.RemoveUnused(w.saved, outcome.File), label)
	w.outdated = w.outdated || h.current() != previous
	if outcome.Select != "" {
		w.events = append(w.events, Event{Select: outcome.Select})
	}
	if previous == h.before.File() {
		for _, note := range outcome.Notes {
			w.say(note)
		}
	}
	return nil
}

func (w *worker) currentScene() (*model.Scene, error) {
	file := w.history.current()
	if result := w.state.Result; result != nil && result.Saved.File() == file && result.Saved.Project() == w.project {
		return result.Saved, nil
	}
	return w.project.Build(w.ctx, file)
}
