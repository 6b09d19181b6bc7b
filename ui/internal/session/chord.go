package session

import (
	"cmp"
	"runtime"
	"slices"

	"gioui.org/io/key"
)

// Chord spells a key press as [Command.Keys] does.
func Chord(e key.Event) string { return chordOn(runtime.GOOS, e) }

func chordOn(system string, e key.Event) string {
	// The key that a Mac calls Delete is Backspace, and its laptops have no other. Godot takes it with Cmd too.
	if system == "darwin" && e.Name == key.NameDeleteBackward && e.Modifiers&^key.ModCommand == 0 {
		return "Delete"
	}
	var modifiers string
	for _, modifier := range []struct {
		bits key.Modifiers
		name string
	}{
		{key.ModCtrl | key.ModCommand, "Ctrl+"},
		{key.ModAlt, "Alt+"},
		{key.ModSuper, "Meta+"},
		{key.ModShift, "Shift+"},
	} {
		if e.Modifiers&modifier.bits != 0 {
			modifiers += modifier.name
		}
	}
	words := map[key.Name]string{
		key.NameHome: "Home", key.NameDeleteForward: "Delete", key.NamePageUp: "PageUp", key.NamePageDown: "PageDown",
		key.NameUpArrow: "Up", key.NameDownArrow: "Down", key.NameLeftArrow: "Left", key.NameRightArrow: "Right",
	}
	return modifiers + cmp.Or(words[e.Name], string(e.Name))
}

// LatinName is the name that an American keyboard has at the place of a Cyrillic letter, or of a key in the top row
// of a French keyboard. It is for macOS, which names keys by what they type and gives Gio no key codes.
func LatinName(e key.Event) (name key.Name, found bool) {
	const cyrillic, latin = "ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЯЧСМИТЬБЮІ", "QWERTYUIOP[]ASDFGHJKLZXCVBNM,.S"
	const french, digits = `&É"(§ÈÇÀ`, "12356790"
	typed := []rune(e.Name)
	if len(typed) != 1 {
		return "", false
	}
	if i := slices.Index([]rune(cyrillic), typed[0]); i >= 0 {
		return key.Name(latin[i]), true
	}
	if i := slices.Index([]rune(french), typed[0]); i >= 0 && !e.Modifiers.Contain(key.ModShift) {
		return key.Name(digits[i]), true
	}
	return "", false
}
