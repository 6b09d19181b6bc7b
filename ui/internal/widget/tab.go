package widget

import (
	"cmp"
	"slices"

	"gioui.org/io/key"
)

// This file moves the keyboard from control to control.

func (f Frame) addTabStop(id string, r Rect) {
	if f.Shows(r) {
		f.tabStops = append(f.tabStops, id)
	}
}

// ForgetTabStops keeps Tab away from all that has been drawn so far, as a dialog does.
func (k *Kit) ForgetTabStops() { k.tabStops = k.tabStops[:0] }

// followTab moves the keyboard to the next control that can be seen, or with Shift the one before.
func (f Frame) followTab() {
	filter := key.Filter{Name: key.NameTab, Optional: key.ModShift}
	for e, ok := f.Event(filter); ok; e, ok = f.Event(filter) {
		press, ok := e.(key.Event)
		if !ok || press.State != key.Press || len(f.tabStops) == 0 {
			continue
		}
		holder := cmp.Or(f.typing, f.focused)
		at := slices.IndexFunc(f.tabStops, func(id string) bool { return f.controls[id] == holder })
		next := at + 1
		if press.Modifiers.Contain(key.ModShift) {
			next = max(at, 0) + len(f.tabStops) - 1
		}
		f.Focus(f.tabStops[next%len(f.tabStops)])
	}
}

// Pressable is [Frame.HitArea] for a control that Tab stops at, and that Space or Enter then clicks.
func Pressable(f Frame, id string, r Rect) PointerState {
	mouse, c := f.HitArea(id, r), f.controls[id]
	f.addTabStop(id, r)
	if f.wantKeys == id {
		f.CommitTyping()
		f.wantKeys, f.focused = "", c
	}
	if f.focused == c {
		f.Rounded(r.Inset(-1, -1), f.Accent)
		f.Rounded(r, f.Panel)
	}
	mouse.Clicked, c.keyPressed = mouse.Clicked || c.keyPressed, false
	return mouse
}

// FocusKey gives a key to the control that Tab has stopped at, and reports whether it took it.
func (k *Kit) FocusKey(name key.Name) bool {
	switch {
	case k.focused == nil:
		return false
	case name == key.NameEscape:
		k.focused = nil
	case name == key.NameSpace || name == key.NameReturn || name == key.NameEnter:
		k.focused.keyPressed = true
	default:
		return false
	}
	return true
}
