// Package session is what the panes, tools and commands of one tab have in common: the document's newest state, the
// selection and the view, which they read, and the typed actions by which they ask for changes.
//
// Nothing that draws changes the scene or the selection. It queues an [Action] with [Session.Do], and the window
// applies the queue after the frame. So every part of one frame sees the same state.
package session

import (
	"cmp"
	"context"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Session is one tab. The welcome page has one with no document.
type Session struct {
	*Shared
	// Registry holds everything that the user can do in this tab.
	Registry Registry
	// View is written by the viewport pane and its tools alone.
	View View
	// Addon is the project's blockout settings, with the choices that the user has made since.
	Addon settings.Addon

	document    *document.Document
	state       document.State
	projectFile *tscn.File       // what Addon was read from
	gesture     document.Gesture // of the drag in progress
	dragging    bool
	exact       *document.Result
	selection   resolvedSelection
	problems    Problems
	jobs        backgroundJobs
}

// New makes the session of a document that has just been opened, or of no document.
func New(shared *Shared, doc *document.Document, origin document.Origin) *Session {
	s := &Session{Shared: shared, Addon: settings.DefaultAddon(), document: doc}
	s.state = document.State{Origin: origin, Busy: doc != nil, Loading: doc != nil}
	s.jobs.ctx, s.jobs.cancel = context.WithCancel(context.Background())
	return s
}

// Close stops the session's work, and discards its unsaved changes.
func (s *Session) Close() {
	s.jobs.cancel()
	if s.IsOpen() {
		s.document.Close()
	}
}

// Update takes in the document's newest state, and gives the events that led to it.
func (s *Session) Update() []document.Event {
	if !s.IsOpen() {
		return nil
	}
	before := s.state.Result
	var events []document.Event
	s.state, events = s.document.Take()
	if s.Result() == before {
		return events
	}
	if s.HasResult() && !s.Result().Provisional {
		s.exact = s.Result()
	}
	s.selection.resolve(s.Scene())
	if s.HasScene() {
		if file := s.Scene().Project().Settings(); s.projectFile == nil || !file.Equal(s.projectFile) {
			s.projectFile, s.Addon = file, settings.ReadAddon(file)
		}
	}
	s.Do(ResultChanged{First: before == nil})
	return events
}

// Document is for what is no edit: history, saving and playback. It is nil on the welcome page.
func (s *Session) Document() *document.Document { return s.document }

// State is the document's state in this frame.
func (s *Session) State() document.State { return s.state }

// Result is the newest result, or nil.
func (s *Session) Result() *document.Result { return s.state.Result }

// ExactResult is the newest result that is not provisional. It stands still during a drag in a large scene, so it is
// for work that grows with the whole scene, which would take the processor from the drag.
func (s *Session) ExactResult() *document.Result { return cmp.Or(s.exact, s.Result()) }

// ExtractedResult is the newest result whose snapshot is of its own scene.
func (s *Session) ExtractedResult() *document.Result {
	if result := s.Result(); result.Snapshot.Scene == result.Scene {
		return result
	}
	return s.ExactResult()
}

// Scene is the newest scene, copies and entities included. It is nil for a dump.
func (s *Session) Scene() *model.Scene {
	if s.state.Result == nil {
		return nil
	}
	return s.state.Result.Scene
}

// IsOpen reports whether there is a document.
func (s *Session) IsOpen() bool { return s.document != nil }

// HasResult reports whether a scene or a dump has been loaded.
func (s *Session) HasResult() bool { return s.Result() != nil }

// HasScene reports whether a scene has been loaded.
func (s *Session) HasScene() bool { return s.Scene() != nil }

// Idle reports whether all background work has been taken in.
func (s *Session) Idle() bool {
	return s.jobs.running == 0 && (!s.IsOpen() || s.document.Idle() && !s.state.Busy)
}

// Name is the scene's, with a star if it has unsaved changes.
func (s *Session) Name() string {
	if s.state.Dirty {
		return s.state.Origin.Name() + "*"
	}
	return s.state.Origin.Name()
}

// Apply carries out the actions that concern the session itself. It is for the window, and for tests.
func (s *Session) Apply(action Action) {
	switch action := action.(type) {
	case Select:
		s.selection.Selection = action.Selection
		s.selection.resolve(s.Scene())
	case ApplyEdit:
		s.applyEdit(action)
	case RunCommand:
		if c := s.Registry.Get(action.ID); c.IsEnabled() {
			c.Run()
		}
	}
}

func (s *Session) applyEdit(action ApplyEdit) {
	if s.gesture == 0 {
		s.gesture = s.document.NewGesture()
	}
	if action.Phase == widget.Changing && !s.dragging {
		s.dragging = true
		s.document.SetDragging(true)
	}
	if action.Phase == widget.Cancelled {
		s.document.CancelGesture(s.gesture)
	} else {
		s.document.Edit(action.Label, s.gesture, func(tx *edit.Tx) error {
			if err := action.Edit(tx); err != nil {
				return RefusedEdit{err}
			}
			return nil
		})
	}
	if action.Phase != widget.Changing {
		s.EndGesture()
	}
}

// EndGesture makes the next edit an undo step of its own.
func (s *Session) EndGesture() {
	if s.dragging {
		s.document.SetDragging(false)
	}
	s.gesture, s.dragging = 0, false
}

// Do queues actions. Menus and text fields may call it after the pane that made them has been drawn.
func (s *Session) Do(actions ...Action) {
	for _, action := range actions {
		s.queue = append(s.queue, Queued{s, action})
	}
}

// Edit queues an edit that is an undo step of its own.
func (s *Session) Edit(label string, change edit.Edit) { s.Drag(label, widget.Done, change) }

// Drag queues an edit that continues, ends or cancels a drag.
func (s *Session) Drag(label string, phase widget.Phase, change edit.Edit) {
	if phase != widget.Unchanged {
		s.Do(ApplyEdit{Label: label, Phase: phase, Edit: change})
	}
}

// Run queues a command.
func (s *Session) Run(id string) { s.Do(RunCommand{ID: id}) }

// Report queues a failure to show. It does nothing for nil.
func (s *Session) Report(err error) {
	if err != nil {
		s.Do(ShowError{Err: err})
	}
}

// RefusedEdit is why an edit was not made. Nothing is lost by that, so its message goes away by itself.
type RefusedEdit struct{ error }

// Unwrap gives the cause.
func (r RefusedEdit) Unwrap() error { return r.error }
