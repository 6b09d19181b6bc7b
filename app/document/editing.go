package document

import (
	"context"
	"errors"
	"strconv"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
)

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

// SetDragging says whether the user is in the middle of a drag. A provisional result then stays provisional through
// any pause, since the next step would have to wait for the exact one.
func (d *Document) SetDragging(on bool) {
	d.mu.Lock()
	d.dragging = on
	d.mu.Unlock()
	if !on {
		d.post(job{run: func(*worker) error { return nil }}) // the idle work follows it
	}
}

func (d *Document) isDragging() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.dragging
}

// CancelGesture takes back a drag, and leaves nothing to redo.
func (d *Document) CancelGesture(gesture Gesture) { d.Edit("", gesture, edit.All()) }

// Revert takes back one pending change, as a step of its own.
func (d *Document) Revert(label string, change edit.Change) {
	d.post(job{changes: true, run: func(w *worker) error { return w.edit(label, 0, edit.Revert(change, w.saved)) }})
}

// Undo goes back a step, if there is one.
func (d *Document) Undo() { d.stepHistory(-1) }

// Redo goes forward a step, if there is one.
func (d *Document) Redo() { d.stepHistory(1) }

func (d *Document) stepHistory(steps int) {
	d.post(job{changes: true, run: func(w *worker) error {
		w.outdated = w.history.move(steps) || w.outdated
		return nil
	}})
}

var errNotEditable = errors.New("there is no scene here to change")

func (w *worker) edit(label string, gesture Gesture, change edit.Edit) error {
	if w.saved == nil {
		return errNotEditable
	}
	h := &w.history
	previous := h.current()
	defer func() { w.outdated = w.outdated || h.current() != previous }()
	if gesture == 0 || gesture != h.gesture {
		h.endGesture()
	}
	if h.before == nil {
		h.rewind()
		scene, err := w.currentScene()
		if scene == nil {
			return err
		}
		h.gesture, h.before = gesture, scene
	}
	outcome, err := w.editor.Apply(change, h.before)
	if err != nil {
		return err
	}
	h.rewind()
	h.push(edit.RemoveUnused(w.saved, outcome.File), label)
	w.events = append(w.events, Event{Select: outcome.Select, Outcome: &outcome})
	if len(outcome.Changes.Moved)+len(outcome.Changes.Removed) > 0 {
		w.unsearched = append(w.unsearched, madeEdit{h.before, outcome})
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

// madeEdit is an edit with the scene that it was made to.
type madeEdit struct {
	before  *model.Scene
	outcome edit.Outcome
}

// searchOtherFiles says which references in other files the latest edits have broken, unless it is interrupted.
func (w *worker) searchOtherFiles(ctx context.Context) {
	for ; len(w.unsearched) > 0; w.unsearched = w.unsearched[1:] {
		notes := edit.BrokenElsewhere(ctx, w.unsearched[0].before, w.unsearched[0].outcome)
		if ctx.Err() != nil {
			return
		}
		for _, note := range notes {
			w.say(note)
		}
	}
	w.unsearched = nil
}
