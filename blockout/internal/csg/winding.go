package csg

// Godot does not ask whether a point is inside a shape, but how many times the surface winds round it: -1 in a
// shape that is inside out, 2 where a road crosses itself. Its operations are arithmetic on those numbers, and
// a face is kept as many times as the result steps across it. Where every number is 0 or 1 that is plain logic,
// which formula.go does quickly. This file is for the patches where one is not.

import (
	"math"
	"slices"
)

// invert is the operator that turns its one operand inside out.
const invert Operation = 3

// maxInvertedHeap is how many inside-out nodes may overlap. Each doubles the faces within it, and none hides
// any, so beyond this the work explodes and they are all taken to be the right way out.
const maxInvertedHeap = 12

// maxDrawnLayers limits the copies of a face in a mesh. Volume and area count them all.
const maxDrawnLayers = 64

// winding is a state in numbers.
type winding struct {
	behind, inFront float64
	mine            bool
}

func windingOf(s state) winding {
	return winding{float64(s & behind), float64(s & inFront >> 1), s&mine != 0}
}

func (a winding) combine(b winding, op Operation) winding {
	result := winding{a.behind * b.behind, a.inFront * b.inFront, b.mine}
	switch op {
	case Subtraction:
		result.behind, result.inFront = a.behind-result.behind, a.inFront-result.inFront
	case Union:
		result.behind, result.inFront = a.behind+b.behind-result.behind, a.inFront+b.inFront-result.inFront
	}
	if a.behind != a.inFront {
		result.mine = a.mine
	}
	return result
}

// keepByWinding decides a patch that no border of the formula's brushes crosses.
func (c *carver) keepByWinding(polygon []point, formula []term) verdict {
	centre, stack := middleOf(polygon), c.windings[:0]
	for _, t := range formula {
		switch top := len(stack) - 1; {
		case t.isOpen():
			sec := c.sections[t.brush]
			stack = append(stack, winding{
				behind: float64(c.windingAt(sec.back, centre)), inFront: float64(c.windingAt(sec.front, centre)),
			})
		case !t.isOperator():
			stack = append(stack, windingOf(t.states.only()))
		case t.op == invert:
			stack[top].behind, stack[top].inFront = -stack[top].behind, -stack[top].inFront
		default:
			stack = append(stack[:top-1], stack[top-1].combine(stack[top], t.op))
		}
	}
	c.windings = stack
	step := stack[0].behind - stack[0].inFront
	if step == 0 || !stack[0].mine {
		return dropped
	}
	v := c.keep(polygon, step < 0)
	if layers := math.Abs(step); layers > 1 {
		c.patches[len(c.patches)-1].layers = layers
		return mixed // so that it is not merged with a neighbour
	}
	return v
}

// mirrors reports whether a node's solid is inside out in its parent's.
func (l *layout) mirrors(node int32) bool {
	return l.inverts && l.tree[node].Transform.Det() < 0
}

// invertsSafely reports whether the tree has inside-out nodes, and no heap of them.
func (l *layout) invertsSafely() bool {
	boxes := make([]box, len(l.inverted))
	for i, node := range l.inverted {
		boxes[i] = emptyBox()
		for _, b := range l.boxes[l.spans[node].firstBrush:l.spans[node].endBrush] {
			boxes[i].include(b.low, b.high)
		}
	}
	if len(boxes) <= maxInvertedHeap {
		return len(boxes) > 0
	}
	index := newBoxTree(boxes)
	var found []int32
	return !slices.ContainsFunc(boxes, func(b box) bool {
		found = index.overlapping(found[:0], &b)
		return len(found) > maxInvertedHeap
	})
}
