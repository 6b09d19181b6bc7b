package ui

import (
	"errors"
	"slices"
	"time"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/ui/internal/dialog"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
)

// This file has the questions that keep unsaved changes from being lost.

// Unsaved reports whether closing now would lose changes, in any tab, or text that is still being typed.
func (w *Window) Unsaved() bool {
	return w.kit.HasUncommittedText() ||
		slices.ContainsFunc(w.tabs, func(t *tab) bool { return t.Document().Unsaved() })
}

// RequestQuit quits, after asking about unsaved changes.
func (w *Window) RequestQuit() {
	w.afterUnsaved(slices.Clone(w.tabs), w.host.Quit)
	w.host.Invalidate()
}

func (w *Window) requestClose(t *tab) { w.afterUnsaved([]*tab{t}, func() { w.closeTab(t) }) }

// afterUnsaved asks about each tab's unsaved changes in turn, and calls done unless the user cancels. No tab is
// closed before that, so cancelling loses nothing.
func (w *Window) afterUnsaved(tabs []*tab, done func()) {
	w.commitTyping()
	i := slices.IndexFunc(tabs, func(t *tab) bool { return slices.Contains(w.tabs, t) && t.Document().Unsaved() })
	if i < 0 {
		done()
		return
	}
	t, next := tabs[i], func() { w.afterUnsaved(tabs[i+1:], done) }
	save := func() {
		t.afterSave = next
		t.save()
	}
	w.activate(t)
	w.dialog = &dialog.Question{
		Title: t.Trf("Save the changes to %s?", t.State().Origin.Name()),
		Lines: t.changeLines,
		Answers: dialog.NewAnswers(
			dialog.Answer{ID: "save", Label: t.Tr("Save"), Run: save},
			dialog.Answer{ID: "discard", Label: t.Tr("Discard"), Run: next},
			dialog.Answer{ID: "cancel", Label: t.Tr("Cancel")},
		),
	}
}

func (t *tab) changeLines() (lines []string) {
	const most = 200
	changes := t.State().Changes
	for _, change := range changes[:min(len(changes), most)] {
		subject, what := scenewidget.DescribeChange(t.Session, change)
		lines = append(lines, subject+"   "+what)
	}
	return lines
}

// KeepForRecovery waits until every unsaved change is in a recovery file. It is for a window that can no longer be
// shown, and that must then be left without [Window.Close].
func (w *Window) KeepForRecovery() error {
	const patience = time.Minute
	w.commitTyping()
	if w.shared.Settings.RecoveryDir() == "" {
		return errors.New("your unsaved changes are lost, because there is no configuration folder to keep them in")
	}
	var failures []error
	deadline := time.Now().Add(patience)
	for _, t := range w.tabs {
		t.EndGesture()
		for ; !t.Document().Idle(); time.Sleep(10 * time.Millisecond) { // the files are written at idle moments
			for _, event := range t.Update() {
				failures = append(failures, event.Err)
			}
			if time.Now().After(deadline) {
				return errors.New("your newest changes may be lost, because keeping them took too long")
			}
		}
	}
	return errors.Join(failures...)
}

// OfferRecovery offers back the unsaved changes of a run that crashed, if there are any. Each scene gets its tab.
func (w *Window) OfferRecovery() {
	found := document.FindRecoveries(w.shared.Settings.RecoveryDir())
	if len(found) == 0 {
		return
	}
	var lines []string
	for _, lost := range found {
		lines = append(lines, lost.Time.Local().Format("2006-01-02 15:04")+"   "+lost.Origin().OnDisk(lost.Res))
	}
	recoverAll := func() {
		for _, lost := range found {
			w.recoverTab(lost)
		}
	}
	discardAll := func() {
		for _, lost := range found {
			w.Report(lost.Discard())
		}
	}
	s := w.shared
	w.dialog = &dialog.Question{
		Title: s.Tr("Recover unsaved changes?"),
		Text:  s.Tr("Scenescope did not close properly, and these changes were never saved:"),
		Lines: func() []string { return lines },
		Answers: dialog.NewAnswers(
			dialog.Answer{ID: "recover", Label: s.Tr("Recover"), Run: recoverAll},
			dialog.Answer{ID: "discard", Label: s.Tr("Discard"), Run: discardAll},
			dialog.Answer{ID: "later", Label: s.Tr("Later")},
		),
	}
}

// recoverTab opens lost work in place of a tab that has the same file unchanged.
func (w *Window) recoverTab(lost *document.Recovery) {
	for _, t := range slices.Clone(w.tabs) {
		if lost.File != "" && t.State().Origin.File == lost.File && !t.Document().Unsaved() && !t.recovered {
			w.closeTab(t)
		}
	}
	w.Open(lost.Origin(), document.Options{Recovered: lost})
	w.active.recovered = true
}
