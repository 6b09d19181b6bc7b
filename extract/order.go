package extract

// The renderer sorts nodes by their whole paths, in UTF-16 code units. Building a million paths to
// sort them would cost more than all the rest, so this file walks the tree in that order instead.

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/scenescope/scenescope/model"
)

type pathWalk struct {
	snapshot *Snapshot
	wanted   []bool  // by node: it, or something below it, is to be listed
	parents  []bool  // by node: something below it is
	stack    []named // the sorted children of each node on the way down

	fields, collisions, visuals []model.NodeID
}

type named struct {
	name string
	id   model.NodeID
}

func (s *Snapshot) inPathOrder() (fields, collisions, visuals []model.NodeID) {
	w := &pathWalk{snapshot: s, wanted: make([]bool, len(s.rules)), parents: make([]bool, len(s.rules))}
	var counts [VisualTaken + 1]int
	for id := model.NodeID(len(s.rules) - 1); id >= 0; id-- {
		rule := s.rules[id]
		if FieldTaken <= rule && rule <= VisualTaken {
			counts[rule]++
			w.wanted[id] = true
		}
		if parent, ok := s.Scene.Node(id).Parent(); ok && w.wanted[id] {
			w.wanted[parent.ID()], w.parents[parent.ID()] = true, true
		}
	}
	w.fields = make([]model.NodeID, 0, counts[FieldTaken])
	w.collisions = make([]model.NodeID, 0, counts[CollisionTaken])
	w.visuals = make([]model.NodeID, 0, counts[VisualTaken])
	w.list(0)
	w.below(0)
	return w.fields, w.collisions, w.visuals
}

func (w *pathWalk) list(id model.NodeID) {
	switch w.snapshot.rules[id] {
	case FieldTaken:
		w.fields = append(w.fields, id)
	case CollisionTaken:
		w.collisions = append(w.collisions, id)
	case VisualTaken:
		w.visuals = append(w.visuals, id)
	}
}

// below lists everything under a node. The slash is an ordinary character, so what is under "A"
// waits for siblings such as "A-b": A < A-b < A/b < A0.
func (w *pathWalk) below(id model.NodeID) {
	start := len(w.stack)
	for child := range w.snapshot.Scene.Node(id).Children() {
		if w.wanted[child.ID()] {
			w.stack = append(w.stack, named{child.Name(), child.ID()})
		}
	}
	children := w.stack[start:]
	slices.SortFunc(children, func(a, b named) int { return compareUTF16(a.name, b.name) })
	waiting := make([]named, 0, 4)
	for _, child := range children {
		for last := len(waiting) - 1; last >= 0 && !beforeSlash(child.name, waiting[last].name); last-- {
			w.below(waiting[last].id)
			waiting = waiting[:last]
		}
		w.list(child.id)
		if w.parents[child.id] {
			waiting = append(waiting, child)
		}
	}
	for _, child := range slices.Backward(waiting) {
		w.below(child.id)
	}
	w.stack = w.stack[:start]
}

// beforeSlash reports whether name, which sorts after sibling, still sorts before sibling + "/".
func beforeSlash(name, sibling string) bool {
	return len(name) > len(sibling) && name[len(sibling)] < '/' && strings.HasPrefix(name, sibling)
}

// compareUTF16 orders text as C#'s string.CompareOrdinal does, which is the order of a snapshot's
// paths. It differs from Go's only in putting U+10000 and up before U+E000 to U+FFFF.
func compareUTF16(a, b string) int {
	for i := range min(len(a), len(b)) {
		if x, y := a[i], b[i]; x != y {
			if x >= utf8.RuneSelf && y >= utf8.RuneSelf {
				return leadRank(x) - leadRank(y)
			}
			return int(x) - int(y)
		}
	}
	return len(a) - len(b)
}

// leadRank moves the UTF-8 lead bytes of U+E000 to U+FFFF behind those of the longer sequences.
func leadRank(b byte) int {
	if b == 0xEE || b == 0xEF {
		return int(b) + 0x20
	}
	return int(b)
}
