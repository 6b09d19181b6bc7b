package ui

import (
	"slices"
	"strings"

	"gioui.org/io/key"

	"github.com/scenescope/scenescope/viewport"
)

const anyModifier = key.ModCtrl | key.ModCommand | key.ModShift | key.ModAlt | key.ModSuper

// chord spells a key press as the command table does.
func chord(e key.Event) string {
	var text string
	for _, modifier := range []struct {
		bits key.Modifiers
		name string
	}{
		{key.ModCtrl | key.ModShortcut, "Ctrl+"}, {key.ModAlt, "Alt+"}, {key.ModSuper, "Meta+"},
		{key.ModShift, "Shift+"},
	} {
		if e.Modifiers&modifier.bits != 0 {
			text += modifier.name
		}
	}
	switch e.Name {
	case key.NameHome:
		return text + "Home"
	case key.NameDeleteForward:
		return text + "Delete"
	}
	return text + string(e.Name)
}

func (w *Window) handleKeys(f frame) {
	for {
		e, ok := f.Event(key.Filter{Optional: anyModifier})
		if !ok {
			return
		}
		if e, ok := e.(key.Event); ok && w.handleKey(e) {
			f.Again()
		}
	}
}

// handleKey offers a key to whatever is in front, and reports whether anything took it.
func (w *Window) handleKey(e key.Event) bool {
	if w.hasResult() && (w.flyKey(e) || w.pieKey(e)) {
		return true
	}
	switch {
	case e.State != key.Press:
		return false
	case w.kit.MenuKey(e.Name):
		return true
	case w.dialog != nil:
		w.dialog.key(w, e.Name)
		return true
	case e.Name == key.NameEscape:
		w.escape()
		return true
	case w.kit.Dragging(), w.kit.Typing() && !e.Modifiers.Contain(key.ModShortcut) && e.Name != key.NameF1:
		return false
	case w.hasScene() && chord(e) == w.pieChord():
		w.openPie(w.view.pointer, true)
		return true
	}
	for _, c := range w.commands {
		if slices.Contains(strings.Fields(c.keys), chord(e)) && c.enabled() {
			w.run(c.id)
			return true
		}
	}
	return w.hasScene() && e.Modifiers == 0 && w.treeKey(e.Name)
}

// escape gives up the most recent thing: a drag, a click that is being waited for, loading, the selection.
func (w *Window) escape() {
	switch {
	case w.kit.Escape() || w.session == nil:
	case w.view.placing != nil:
		w.view.placing = nil
	case w.result() == nil:
		w.closeSession()
	default:
		w.selectSubject(viewport.Subject{})
	}
}
