package ui

import (
	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// session is what the window holds for as long as one scene is open.
type session struct {
	document *document.Document
	state    document.State
	painter  *painter
	chores   int // exports and the like that are still running

	addon       settings.Addon
	projectFile *tscn.File // what addon was read from

	// The selection is kept by path, since ids change with every edit.
	selectedPath string
	selected     viewport.Subject
	baseline     model.Node // the selected node as it is saved, if hasBaseline
	hasBaseline  bool

	gesture   document.Gesture // of the drag in progress
	afterSave func()
	// steadyHeight is that of the inspector's sentences.
	steadyHeight float32
	// lackedMaterial is the last material that the project was said to lack, so that it is said once.
	lackedMaterial string

	view     viewState
	tree     treeState
	log      logState
	problems problemsState
	vector   vectorDrag
	curve    curveDrag
	pie      *pieMenu
	analysis analysis
}

// Open shows a scene or a dump in place of whatever is open, without asking.
func (w *Window) Open(origin document.Origin, options document.Options) {
	w.closeSession()
	options.Notify, options.Watch, options.RecoveryDir = w.host.Invalidate, true, w.prefs.RecoveryDir()
	w.session = &session{
		document: document.Open(origin, options), painter: newPainter(w.host.Invalidate),
		addon: settings.DefaultAddon(), analysis: newAnalysis(),
	}
	if options.Feed != "" {
		w.showPane(timelineID)
	}
	// Take is for followDocument, which acts on what it gives.
	w.state = document.State{Origin: origin, Busy: true, Loading: true}
	w.view.camera = w.prefs.Camera(origin.File)
	w.kit.ScrollToTop(treeID)
	w.host.Invalidate()
}

func (w *Window) closeSession() {
	if w.session == nil {
		return
	}
	w.remember()
	w.document.Close()
	w.painter.stop()
	w.analysis.stop()
	w.session, w.dialog = nil, nil
	w.kit.CloseMenu()
}

// Close stops all work and saves the settings. The window must not be used afterwards.
func (w *Window) Close() error {
	if s := w.session; s != nil {
		w.closeSession()
		<-s.document.Closed()
	}
	return w.prefs.Save()
}

// remember puts the scene on the list of recent ones, with its camera.
func (w *Window) remember() {
	if file := w.state.Origin.File; file != "" && w.result() != nil {
		w.prefs.Remember(file, w.view.camera)
	}
}

// followDocument takes in the document's newest state.
func (w *Window) followDocument() {
	if w.session == nil {
		return
	}
	before := w.state
	var events []document.Event
	w.state, events = w.document.Take()
	w.kit.Settling = w.state.Busy
	if w.state.Result != before.Result || w.state.Baseline != before.Baseline {
		w.takeResult(before.Result)
	}
	// Nothing can be saved until a clash is settled, so the question returns if another took its place.
	if len(w.state.Clashes) > 0 && (len(before.Clashes) == 0 || w.dialog == nil && !w.state.Busy) {
		w.askAboutClashes()
	}
	for _, event := range events {
		w.takeEvent(event)
	}
}

func (w *Window) takeResult(previous *document.Result) {
	if scene := w.scene(); scene != nil {
		w.findSelection()
		w.selectNewEntity()
		if file := scene.Project().Settings(); w.projectFile == nil || !file.Equal(w.projectFile) {
			w.projectFile, w.addon = file, settings.ReadAddon(file)
		}
	} else {
		w.selected = viewport.Subject{}
	}
	if previous != w.result() {
		w.logBuild()
	}
	if previous == nil {
		w.remember()
		w.Report(w.prefs.Save())
	}
}

func (w *Window) takeEvent(event document.Event) {
	switch {
	case w.session == nil: // an earlier event closed it
	case event.Err != nil:
		w.afterSave = nil
		w.Report(event.Err)
	case event.Note != "":
		w.say(event.Note)
	case event.Select != "":
		w.selectPath(event.Select)
	case event.Saved:
		w.say(w.trf("Saved %s", w.state.Origin.Name()))
		w.remember()
		if next := w.afterSave; next != nil {
			w.afterSave = nil
			next()
		}
	}
}

// result is the newest result, or nil.
func (w *Window) result() *document.Result {
	if w.session == nil {
		return nil
	}
	return w.state.Result
}

// scene is the newest scene, copies and entities included. It is nil for a dump.
func (w *Window) scene() *model.Scene {
	if result := w.result(); result != nil {
		return result.Scene
	}
	return nil
}

func (w *Window) sceneName() string {
	if w.state.Dirty {
		return w.state.Origin.Name() + "*"
	}
	return w.state.Origin.Name()
}

// change makes an edit that is a step of its own.
func (w *Window) change(label string, change edit.Edit) {
	w.document.Edit(label, 0, change)
	w.kit.Settling = true
}

// drag makes an edit that is part of a drag, or ends or cancels the drag.
func (w *Window) drag(label string, phase widget.Phase, change edit.Edit) {
	if phase == widget.Unchanged {
		return
	}
	if w.gesture == 0 {
		w.gesture = w.document.NewGesture()
	}
	if phase == widget.Cancelled {
		w.document.CancelGesture(w.gesture)
	} else {
		w.document.Edit(label, w.gesture, change)
	}
	w.kit.Settling = true
	if phase != widget.Changing {
		w.gesture = 0
	}
}

// endLostDrag closes a drag whose control went away before it was let go.
func (w *Window) endLostDrag() {
	if w.session != nil && !w.kit.Dragging() {
		w.gesture, w.vector, w.curve = 0, vectorDrag{}, curveDrag{}
	}
}

// inBackground runs slow work off the event loop, and reports how it went.
func (w *Window) inBackground(success string, work func() error) {
	s := w.session
	s.chores++
	go func() {
		err := work()
		w.later(func() {
			s.chores--
			if err == nil {
				w.say(success)
			}
			w.Report(err)
		})
	}()
}
