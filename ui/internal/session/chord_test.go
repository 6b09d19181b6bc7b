package session

import (
	"testing"

	"gioui.org/io/key"
)

func TestTheDeleteKeyOfAMacDeletes(t *testing.T) {
	backspace := key.Event{Name: key.NameDeleteBackward}
	if chordOn("darwin", backspace) != "Delete" || chordOn("linux", backspace) == "Delete" {
		t.Error("Backspace is not Delete on macOS alone")
	}
	if got := chordOn("darwin", key.Event{Name: "S", Modifiers: key.ModCommand | key.ModShift}); got != "Ctrl+Shift+S" {
		t.Errorf("Cmd+Shift+S is %q", got)
	}
}

func TestKeysOfAMacAreFoundByWhatTheyType(t *testing.T) {
	for e, want := range map[key.Event]key.Name{
		{Name: "Ы"}: "S", {Name: "Я"}: "Z", {Name: "Ц"}: "W", {Name: "Ю"}: ".", {Name: "È"}: "7", {Name: "&"}: "1",
		{Name: "À"}: "0", {Name: "&", Modifiers: key.ModShift}: "", {Name: "S"}: "", {Name: key.NameEscape}: "",
	} {
		if got, _ := LatinName(e); got != want {
			t.Errorf("%v is %q, want %q", e, got, want)
		}
	}
}
