package csg

import (
	"context"
	"math"
	"slices"

	"github.com/scenescope/scenescope/model/geom"
)

// maxExaminedSiblings keeps the search from taking cubic time in a heap of brushes.
const maxExaminedSiblings = 32

// Idle lists, in order, the nodes whose operation leaves their parent's solid as it was: a union that adds
// nothing, a cutter that meets nothing, an intersection that removes nothing. solid is the tree's solution.
// Only the nodes that matter are examined.
func Idle(ctx context.Context, tree []Node, solid *Solid, matters func(node int) bool) ([]int, error) {
	if solid.Crowded {
		return nil, nil
	}
	// A node with a face in the result has plainly done something. shown[i] counts such nodes before i.
	shown := make([]int, len(tree)+1)
	for _, piece := range solid.Pieces {
		shown[piece.Node+1] = 1
	}
	for i := range tree {
		shown[i+1] += shown[i]
	}
	var idle []int
	var scratch Solver
	for parent := range tree {
		var siblings *family
		for c := parent + 1; c <= parent+tree[parent].Descendants; c += 1 + tree[c].Descendants {
			if shown[c+1+tree[c].Descendants] > shown[c] || !matters(c) {
				continue
			}
			if siblings == nil {
				siblings = newFamily(tree, solid, parent)
			}
			test := siblings.changeBy(c)
			if test == nil {
				continue
			}
			change := &Solid{Bounds: make([]geom.Box, 1)}
			err := scratch.cutBrushes(ctx, scratch.layout.fill(test), change)
			if err != nil {
				return nil, err
			}
			if math.Abs(change.Volume) <= change.Area*flushDistance/2 {
				idle = append(idle, c)
			}
			scratch.EndRound()
		}
	}
	slices.Sort(idle)
	return idle, nil
}

// family is a node's children, searchable by position.
type family struct {
	tree                   []Node
	parent                 int
	children, intersecting []int32
	index                  *boxTree
}

func newFamily(tree []Node, solid *Solid, parent int) *family {
	f := &family{tree: tree, parent: parent}
	var boxes []box
	for c := parent + 1; c <= parent+tree[parent].Descendants; c += 1 + tree[c].Descendants {
		if tree[c].Operation == Intersection {
			f.intersecting = append(f.intersecting, int32(len(boxes)))
		}
		t := affineOf(&tree[c].Transform)
		f.children = append(f.children, int32(c))
		boxes = append(boxes, t.box(box{widen(solid.Bounds[c].Min), widen(solid.Bounds[c].Max)}))
	}
	f.index = newBoxTree(boxes)
	return f
}

// changeBy is a tree for the space that a child adds to, or removes from, what comes before it.
// It is nil for a child in a heap.
func (f *family) changeBy(node int) []Node {
	place, _ := slices.BinarySearch(f.children, int32(node))
	reach := f.index.boxes[place]
	if f.tree[node].Operation == Intersection {
		reach = f.index.nodes[0].bounds
	}
	earlier := f.index.overlapping(slices.Clone(f.intersecting), &reach)
	slices.Sort(earlier)
	end, _ := slices.BinarySearch(earlier, int32(place))
	if end > maxExaminedSiblings && f.tree[node].Operation != Intersection {
		return nil
	}
	before := []Node{{Shape: f.tree[f.parent].Shape, Transform: geom.Identity()}}
	for _, i := range slices.Compact(earlier[:end]) {
		before = append(before, subtree(f.tree, int(f.children[i]))...)
	}
	before[0].Descendants = len(before) - 1
	first, second, op := before, slices.Clone(subtree(f.tree, node)), Subtraction
	switch f.tree[node].Operation {
	case Union:
		first, second = second, first
	case Subtraction:
		op = Intersection
	}
	first[0].Operation, second[0].Operation = Union, op
	return slices.Concat([]Node{{Descendants: len(first) + len(second)}}, first, second)
}
