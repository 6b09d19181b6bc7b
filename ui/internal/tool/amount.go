package tool

import (
	"strings"

	"gioui.org/io/key"

	"github.com/scenescope/scenescope/ui/internal/widget"
)

// typedAmount is the number that the user types during a drag, in place of what the pointer gives.
type typedAmount string

// take adds a key to the number, and reports whether it was one that belongs there.
func (a *typedAmount) take(e key.Event) bool {
	name := string(e.Name)
	switch {
	case e.Name == key.NameDeleteBackward:
		*a = (*a)[:max(0, len(*a)-1)]
	case len(name) == 1 && strings.Contains("0123456789.,-+*/", name):
		*a += typedAmount(name)
	default:
		return false
	}
	return true
}

// value reports false until there is a whole number or sum.
func (a typedAmount) value() (float32, bool) {
	value, ok := widget.Evaluate(strings.TrimRight(string(a), "-+*/"))
	return float32(value), ok
}

// before puts what has been typed so far in front of a readout.
func (a typedAmount) before(readout string) string {
	if a == "" {
		return readout
	}
	return "[" + string(a) + "]   " + readout
}

func isEnter(name key.Name) bool { return name == key.NameReturn || name == key.NameEnter }
