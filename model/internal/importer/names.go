package importer

import (
	"strconv"
	"strings"
)

// LegalName is a name with the characters that Godot forbids in one turned into "_".
func LegalName(name string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '.', ':', '@', '/', '"', '%':
			return '_'
		}
		return r
	}, name)
}

// Names hands out names that differ from each other. The zero Names has handed out none.
type Names struct {
	// Outer holds further names that count as taken.
	Outer *Names
	last  map[string]int // for each name taken, the last number put after it
}

func (n *Names) has(name string) bool { return n != nil && (n.last[name] > 0 || n.Outer.has(name)) }

// Take gives wanted, or else that with a separator and the first free number from 2.
func (n *Names) Take(wanted, separator string) string {
	if n.last == nil {
		n.last = map[string]int{}
	}
	name := wanted
	for n.has(name) {
		n.last[wanted] = max(n.last[wanted], 1) + 1
		name = wanted + separator + strconv.Itoa(n.last[wanted])
	}
	n.last[name] = 1
	return name
}
