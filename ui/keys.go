package ui

import (
	"runtime"

	"gioui.org/io/key"

	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

const anyModifier = key.ModCtrl | key.ModCommand | key.ModShift | key.ModAlt | key.ModSuper

// KeyByPlace gives the window a key under the name that its place has on an American keyboard. It is for keys that
// would otherwise be no shortcut, such as Cyrillic letters. It may be called from any goroutine.
func (w *Window) KeyByPlace(e key.Event) { w.shared.Post(func() { w.queueByPlace(e) }) }

// queueByPlace leaves out the keys that the user means by what they type.
func (w *Window) queueByPlace(e key.Event) {
	isDigit, shortcut := e.Name >= "0" && e.Name <= "9", e.Modifiers.Contain(key.ModShortcut)
	switch {
	case e.State == key.Press && shortcut && w.kit.EditingShortcut(e.Name):
	case e.State == key.Press && !shortcut && w.kit.Typing():
	case isDigit && w.active.tools.Busy(): // an amount is being typed, and the key may be its minus sign
	default:
		w.keys = append(w.keys, e)
	}
}

func (w *Window) handleKeys(f widget.Frame) {
	filter := key.Filter{Optional: anyModifier}
	for e, ok := f.Event(filter); ok; e, ok = f.Event(filter) {
		if e, ok := e.(key.Event); ok {
			if name, found := session.LatinName(e); found && runtime.GOOS == "darwin" {
				w.queueByPlace(key.Event{Name: name, Modifiers: e.Modifiers, State: e.State})
			} else {
				w.keys = append(w.keys, e)
			}
		}
	}
	for len(w.keys) > 0 && !w.active.view.PointerPending() {
		e := w.keys[0]
		w.keys = w.keys[1:]
		if w.handleKey(e) {
			w.applyActions()
			f.Redraw()
		}
	}
}

// handleKey offers a key to whatever is in front, and reports whether anything took it.
func (w *Window) handleKey(e key.Event) bool {
	t, pressed := w.active, e.State == key.Press
	switch {
	case t.view.NavigationKey(e):
		return true
	case pressed && w.kit.MenuKey(e.Name):
		return true
	case pressed && (w.dialog == nil || e.Name == key.NameSpace) && w.kit.FocusKey(e.Name):
		return true
	case w.dialog != nil && !w.dialog.Closed():
		if pressed {
			w.dialog.Key(e.Name)
		}
		return pressed
	case pressed && e.Name == key.NameEscape && w.kit.Escape():
		return true
	case w.kit.Dragging(), w.kit.Typing() && !e.Modifiers.Contain(key.ModShortcut) && e.Name != key.NameF1:
		return false
	case t.HasScene() && t.pie.Key(e), t.HasResult() && t.tools.Key(e):
		return true
	case !pressed || t.tools.Busy():
		return false
	case e.Name == key.NameEscape:
		t.escape()
		return true
	}
	c, found := t.Registry.ForKey(e)
	if found {
		t.Run(c.ID)
	}
	return found
}

// escape gives up the most recent thing: a click that is being waited for, loading, or the selection.
func (t *tab) escape() {
	switch {
	case t.view.CancelPick():
	case !t.HasResult():
		t.Run("file.close")
	default:
		t.Do(session.Select{})
	}
}
