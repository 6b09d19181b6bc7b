package widget

import (
	"slices"

	"gioui.org/io/key"
)

func (f Frame) addTabStop(id string, r Rect) {
	if f.Shows(r) {
		f.tabStops = append(f.tabStops, id)
	}
}

// ForgetTabStops keeps Tab away from all that has been drawn so far, as a dialog does.
func (k *Kit) ForgetTabStops() { k.tabStops = k.tabStops[:0] }

// followTab moves the keyboard to the next text field or number that can be seen, or with Shift the one before.
func (f Frame) followTab() {
	filter := key.Filter{Name: key.NameTab, Optional: key.ModShift}
	for e, ok := f.Event(filter); ok; e, ok = f.Event(filter) {
		press, ok := e.(key.Event)
		if !ok || press.State != key.Press || len(f.tabStops) == 0 {
			continue
		}
		at := slices.IndexFunc(f.tabStops, func(id string) bool { return f.controls[id] == f.typing })
		next := at + 1
		if press.Modifiers.Contain(key.ModShift) {
			next = max(at, 0) + len(f.tabStops) - 1
		}
		f.Focus(f.tabStops[next%len(f.tabStops)])
	}
}
