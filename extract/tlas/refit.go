package tlas

import (
	"slices"

	"github.com/scenescope/scenescope/model/geom"
)

// Refit gives a tree of the same shape for boxes of which a few have changed. moved has the boxes that those had
// before. Queries find all that they should, but the tree is no longer the one that [Build] gives.
func (t *Tree) Refit(boxes, moved []geom.Box) *Tree {
	if len(moved) == 0 {
		return t
	}
	refitted := &Tree{Root: t.Root, Nodes: slices.Clone(t.Nodes), LeafIDs: t.LeafIDs}
	// Finding the nodes above one box costs about as much as fitting this many.
	const searchCost = 64
	if len(moved)*searchCost > len(t.Nodes) {
		for i := range refitted.Nodes {
			refitted.fit(int32(i), boxes)
		}
		return refitted
	}
	var above []int32
	for _, box := range moved {
		t.Visit(box, func(index int32, _ *Node) { above = append(above, index) })
	}
	slices.Sort(above) // children come before their parents
	for _, index := range slices.Compact(above) {
		refitted.fit(index, boxes)
	}
	return refitted
}

func (t *Tree) fit(index int32, boxes []geom.Box) {
	node := &t.Nodes[index]
	if !node.Leaf() {
		node.Bounds = t.Nodes[node.Left].Bounds.Union(t.Nodes[node.Right].Bounds)
		return
	}
	node.Bounds = geom.EmptyBox()
	for _, id := range t.Entities(*node) {
		node.Bounds = node.Bounds.Union(boxes[id])
	}
}
