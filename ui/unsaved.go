package ui

// This file has the questions that keep unsaved changes from being lost.

import (
	"github.com/scenescope/scenescope/app/document"
)

// RequestQuit quits, after asking about unsaved changes.
func (w *Window) RequestQuit() {
	w.afterUnsaved(w.host.Quit)
	w.host.Invalidate()
}

// afterUnsaved does something that would lose the unsaved changes, once the user has dealt with them.
func (w *Window) afterUnsaved(next func()) {
	if !w.Unsaved() {
		next()
		return
	}
	w.dialog = &question{
		title: w.trf("Save the changes to %s?", w.state.Origin.Name()),
		lines: w.changeLines(),
		answers: []answer{
			{"save", w.tr("Save"), func() { w.afterSave = next; w.save() }},
			{"discard", w.tr("Discard"), next},
			{"cancel", w.tr("Cancel"), func() {}},
		},
	}
}

func (w *Window) askAboutClashes() {
	q := &question{
		title: w.trf("%s has changed on disk", w.state.Origin.Name()),
		words: w.tr("Your other changes are kept either way. These were changed on both sides:"),
		answers: []answer{
			{"mine", w.tr("Keep mine"), func() { w.document.ResolveClashes(true) }},
			{"theirs", w.tr("Take the file's"), func() { w.document.ResolveClashes(false) }},
		},
		insists: true,
	}
	for _, clash := range w.state.Clashes {
		line := w.trf("%s: removed on one side", clash.Subject)
		if clash.Property != "" {
			line = w.trf("%s: yours is %s, the file's is %s", clash.Subject+":"+clash.Property, w.valueText(clash.Ours),
				w.valueText(clash.Theirs))
		}
		q.lines = append(q.lines, line)
	}
	w.dialog = q
}

// OfferRecovery offers back the unsaved changes of a run that crashed, if there are any.
func (w *Window) OfferRecovery() {
	found := document.FindRecoveries(w.prefs.RecoveryDir())
	if len(found) == 0 {
		return
	}
	lost := found[0]
	w.dialog = &question{
		title: w.tr("Recover unsaved changes?"),
		words: w.tr("Scenescope did not close properly, and these changes were never saved:"),
		lines: []string{lost.Origin().OnDisk(lost.Res), lost.Time.Local().Format("2006-01-02 15:04")},
		answers: []answer{
			{"recover", w.tr("Recover"), func() { w.Open(lost.Origin(), document.Options{Recovered: lost}) }},
			{"discard", w.tr("Discard"), func() {
				if err := lost.Discard(); err != nil {
					w.Report(err)
				} else {
					w.OfferRecovery()
				}
			}},
			{"later", w.tr("Later"), func() {}},
		},
	}
}

// Unsaved reports whether closing now would lose changes.
func (w *Window) Unsaved() bool { return w.session != nil && w.document.Unsaved() }
