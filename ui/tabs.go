package ui

import (
	"cmp"
	"slices"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/assets"
	"github.com/scenescope/scenescope/ui/internal/dialog"
	"github.com/scenescope/scenescope/ui/internal/session"
)

// This file opens, follows, switches and closes tabs.

// Open shows a scene or a dump in a new tab. If its file is open already, that tab comes to the front.
func (w *Window) Open(origin document.Origin, options document.Options) {
	sameFile := func(t *tab) bool {
		open := t.State().Origin
		return origin.File != "" && open.File == origin.File ||
			origin.Sample() && open.Sample() && open.Res == origin.Res
	}
	if i := slices.IndexFunc(w.tabs, sameFile); i >= 0 && options.Recovered == nil {
		w.activate(w.tabs[i])
		return
	}
	options.Notify, options.Watch, options.RecoveryDir = w.host.Invalidate, true, w.shared.Settings.RecoveryDir()
	options.Provisional = true
	open := document.Open
	if project := w.shared.WorkspaceFor(origin.Dir); project != nil && !origin.Dump() {
		open = project.Open
	}
	t := newTab(session.New(w.shared, open(origin, options), origin), &w.common)
	t.openedIn = origin.Dir
	t.View.Camera = t.Settings.Camera(origin.File)
	if options.Feed != "" {
		t.showPane(session.TimelinePane)
	} else if origin.File == "" && origin.Dir != "" {
		t.showPane(session.ProjectPane)
	}
	previous := w.active
	w.tabs = append(w.tabs, t)
	w.activate(t)
	if origin.File != "" && previous.isBlank() {
		w.closeTab(previous)
	}
}

// isBlank reports whether the tab is a new scene that nothing has been done to.
func (t *tab) isBlank() bool {
	state := t.State()
	return t.IsOpen() && state.Origin.File == "" && !state.Origin.Sample() && state.Undo+state.Redo == "" &&
		!t.recovered && !t.Document().Unsaved()
}

// OpenSample shows a bundled sample in a new tab.
func (w *Window) OpenSample(sample assets.Sample, options document.Options) {
	options.Feed = cmp.Or(options.Feed, sample.Feed)
	w.Open(document.SampleOrigin(sample.Scene), options)
	if sample.Feed != "" && options.Feed == sample.Feed {
		w.active.Do(session.ShowPane{ID: session.EntitiesPane}, session.PlayFeed{})
	}
}

func (w *Window) activate(t *tab) {
	w.commitTyping()
	w.kit.CloseMenu()
	w.active, w.kit.Scrolls = t, t.scrolls
	w.followLanguage()
	w.host.Invalidate()
}

// closeTab discards the tab's unsaved changes.
func (w *Window) closeTab(t *tab) {
	i := slices.Index(w.tabs, t)
	if i < 0 {
		return
	}
	w.commitTyping()
	t.close()
	w.tabs = slices.Delete(w.tabs, i, i+1)
	w.closing = append(slices.DeleteFunc(w.closing, (*document.Document).IsClosed), t.Document())
	for dir, project := range w.shared.Workspaces {
		if !slices.ContainsFunc(w.tabs, func(t *tab) bool { return t.openedIn == dir || t.State().Origin.Dir == dir }) {
			project.Close()
			delete(w.shared.Workspaces, dir)
		}
	}
	if conflicts, asking := w.dialog.(*dialog.Conflicts); asking && conflicts.Session == t.Session {
		w.dialog = nil
	}
	switch {
	case len(w.tabs) == 0:
		w.activate(w.welcome)
	case w.active == t:
		w.activate(w.tabs[max(i-1, 0)])
	}
}

// tabOf gives a session's tab, or nil if that has been closed.
func (w *Window) tabOf(s *session.Session) *tab {
	if s == w.welcome.Session {
		return w.welcome
	}
	if i := slices.IndexFunc(w.tabs, func(t *tab) bool { return t.Session == s }); i >= 0 {
		return w.tabs[i]
	}
	return nil
}

// followDocument takes in a document's newest state, and acts on its events.
func (w *Window) followDocument(t *tab) {
	for _, event := range t.Update() {
		switch {
		case event.Err != nil:
			t.afterSave = nil
			t.Report(event.Err)
		case event.Note != "":
			t.Do(session.ShowNote{Text: event.Note})
		case event.Outcome != nil && len(event.Outcome.Selection) > 0:
			t.Apply(session.Select{Selection: session.Selection{Nodes: event.Outcome.Selection}})
			t.handle(session.Select{Selection: t.Selection()})
		case event.Saved:
			t.Do(session.ShowNote{Text: t.Trf("Saved %s", t.State().Origin.Name())})
			t.remember()
			if next := t.afterSave; next != nil {
				t.afterSave = nil
				next()
			}
		}
	}
	// Nothing can be saved until the conflicts are resolved, so the question returns if another took its place.
	conflicted := len(t.State().Conflicts) > 0
	t.conflictsPostponed = t.conflictsPostponed && conflicted
	if t == w.active && w.dialog == nil && conflicted && !t.conflictsPostponed && !t.State().Busy {
		t.Do(session.ShowDialog{Dialog: dialog.NewConflicts(t.Session, func() {
			t.conflictsPostponed, t.afterSave = true, nil
		})})
	}
	w.applyActions()
}
