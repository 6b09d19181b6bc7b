package ui

import (
	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/ui/internal/session"
)

// applyActions applies the queued actions. Those that an action leads to come before the next one.
func (w *Window) applyActions() {
	for _, queued := range w.shared.TakeActions() {
		t := w.tabOf(queued.Session)
		if t == nil { // the tab has been closed, and only a failure still matters
			if failure, ok := queued.Action.(session.ShowError); ok {
				w.Report(failure.Err)
			}
			continue
		}
		if endsTyping(queued.Action) {
			w.commitTyping()
		}
		w.apply(t, queued.Action)
		t.handle(queued.Action)
		w.applyActions()
		w.host.Invalidate()
	}
}

// endsTyping reports whether text that is being typed must reach the scene before an action does.
func endsTyping(action session.Action) bool {
	switch action.(type) {
	case session.RunCommand, session.Select, session.ShowDialog, session.ChooseFile, session.OpenScene,
		session.OpenInProject:
		return true
	}
	return false
}

func (w *Window) commitTyping() {
	w.kit.CommitTyping()
	w.applyActions()
}

func (w *Window) apply(t *tab, action session.Action) {
	switch action := action.(type) {
	case session.ResultChanged:
		if action.First {
			t.chooseFirstPane()
			t.SelectPath(t.firstSelection)
			t.remember()
			w.Report(t.Settings.Save())
		}
	case session.ShowPane:
		t.showPane(action.ID)
	case session.FocusField:
		w.kit.Focus(action.ID)
	case session.CopyText:
		w.kit.Copy(action.Text)
	case session.ShowNote:
		w.toasts.add(toast{text: action.Text})
	case session.ShowError:
		w.Report(action.Err)
	case session.ShowDialog:
		w.dialog = action.Dialog
	case session.ChooseFile:
		w.chooseFile(t, action)
	case session.Export:
		t.export(action)
	case session.OpenScene:
		w.openFile(action.Path, "")
	case session.OpenInProject:
		if origin := t.State().Origin; origin.Sample() {
			w.Open(document.SampleOrigin(action.Res), document.Options{})
		} else {
			w.openFile(action.Res, origin.Dir)
		}
		if opened := w.active; opened.HasScene() {
			opened.SelectPath(action.Node)
		} else {
			opened.firstSelection = action.Node
		}
	default:
		t.Apply(action)
	}
}
