package app

import (
	"unicode"

	"gioui.org/io/key"
)

// This file evens out what differs between keyboard layouts, and between the wheels of the systems.

// physicalKey is a key as X11 and Wayland report it.
type physicalKey struct {
	// code is Linux's number for its place on the keyboard.
	code int
	// plain and shifted are what it types in the current layout.
	plain, shifted rune
	modifiers      key.Modifiers
	pressed        bool
}

// onUSKeyboard is the name of the key at a place on an American keyboard, or "".
func onUSKeyboard(code int) key.Name {
	for first, row := range map[int]string{2: "1234567890", 16: "QWERTYUIOP[]", 30: "ASDFGHJKL", 44: "ZXCVBNM,."} {
		if code >= first && code < first+len(row) {
			return key.Name(row[code-first])
		}
	}
	return ""
}

// byPlace names a key by its place, if it would otherwise be no shortcut: a letter that is not Latin, for which Gio
// sends nothing, and a digit of a layout that needs Shift for digits.
func (k physicalKey) byPlace() (key.Event, bool) {
	e := key.Event{Name: onUSKeyboard(k.code), Modifiers: k.modifiers, State: key.Release}
	if k.pressed {
		e.State = key.Press
	}
	foreign := k.plain > unicode.MaxASCII && unicode.In(k.plain, unicode.L, unicode.M) &&
		!unicode.Is(unicode.Latin, k.plain)
	shiftedDigit := !unicode.IsDigit(k.plain) && key.Name(k.shifted) == e.Name && unicode.IsDigit(k.shifted) &&
		!k.modifiers.Contain(key.ModShift)
	return e, e.Name != "" && (foreign || shiftedDigit)
}

// waylandNotches turns a scroll event into notches of a wheel. Gio gives 100 or 150 for one, depending on the
// compositor, and small amounts for a touchpad.
func waylandNotches(distance float32) float32 { return max(-1, min(distance/100, 1)) }

// x11Notches is for X11, where a notch is two events of 10.
func x11Notches(distance float32) float32 { return distance / 20 }
