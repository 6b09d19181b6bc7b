package csg

import (
	"context"
	"slices"

	"github.com/scenescope/scenescope/model/geom"
)

// maxSlices limits the faces of a tree times the neighbours of a typical brush. Work grows with that
// product, and this much already takes seconds.
const maxSlices = 30_000_000

// indexBrushes prepares the search for neighbours. If there are too many it reports false, and none is found.
func (l *layout) indexBrushes() bool {
	index, n := newBoxTree(l.boxes), len(l.boxes)
	faces := 0.0
	for i := range l.brushes {
		// Most faces of a convex shape in a heap are found to be buried, and are never sliced.
		if shape := l.brushes[i].shape; shape.isConvex() {
			faces += max(6, float64(len(shape.faces))/8)
		} else {
			faces += float64(len(shape.faces))
		}
	}
	if faces*float64(n) > maxSlices {
		// The median of a sample is not misled by one floor that touches everything.
		const samples = 31
		var counts [samples]int
		var found []int32
		for i := range counts {
			found = index.overlapping(found[:0], &l.boxes[i*n/samples])
			counts[i] = len(found)
		}
		slices.Sort(counts[:])
		if typical := counts[samples*3/4]; typical > 32 && float64(typical)*faces > maxSlices {
			return false
		}
	}
	l.index = index
	return true
}

// boundSubtrees fills in the box of every node below the root.
func (s *Solver) boundSubtrees(ctx context.Context, tree []Node, keys []digest, solid *Solid) error {
	var missing []int
	queued := map[digest]bool{}
	for i := 1; i < len(tree); i++ {
		if tree[i].Descendants == 0 {
			continue
		}
		if _, found := s.bounds.Peek(keys[i]); !found && !queued[keys[i]] {
			missing, queued[keys[i]] = append(missing, i), true
		}
	}
	err := s.each(ctx, len(missing), func(w *worker, k int) {
		solid.Bounds[missing[k]] = w.boundsOf(subtree(tree, missing[k]))
	})
	if err != nil {
		return err
	}
	for i := 1; i < len(tree); i++ {
		if tree[i].Descendants == 0 {
			solid.Bounds[i] = tree[i].Shape.Bounds()
			continue
		}
		solid.Bounds[i] = s.bounds.Keep(keys[i], solid.Bounds[i])
		solid.subtreeKeys = append(solid.subtreeKeys, keys[i])
	}
	return nil
}

func subtree(tree []Node, root int) []Node { return tree[root : root+1+tree[root].Descendants] }

// boundsOf is the box of a tree's solid. It cuts only the brushes that could widen it.
func (w *worker) boundsOf(tree []Node) geom.Box {
	l, bounds := new(layout).fill(tree), emptyBox()
	onlyAdds := !slices.ContainsFunc(tree[1:], func(n Node) bool { return n.Operation != Union })
	if !onlyAdds {
		l.indexBrushes()
	}
	done := make([]bool, len(l.brushes))
	consider := func(i int) {
		if done[i] {
			return
		}
		done[i] = true
		b := &l.brushes[i]
		reach, margin := b.exactBounds(), bounds.grown(1e-9)
		if margin.encloses(&reach) || w.ctx.Err() != nil {
			return
		}
		if !onlyAdds {
			w.findNeighbours(l, int32(i))
			reach = w.clippedBrush(l, int32(i)).bounds
		}
		bounds.include(reach.low, reach.high)
	}
	// What only takes away cannot reach further than what adds, and in a room the walls settle it all.
	if b := l.brushes; !l.inverts && len(b) > 0 && b[0].node == 0 {
		consider(0)
		margin := bounds.grown(1e-9)
		if limit := l.boundsOfUnions(0); margin.encloses(&limit) {
			return bounds.narrow()
		}
	}
	for _, i := range l.outermost() {
		consider(i)
	}
	for i := range l.brushes {
		consider(i)
	}
	return bounds.narrow()
}

// boundsOfUnions is around the brushes of a subtree that add to its solid.
func (l *layout) boundsOfUnions(node int32) box {
	bounds, s := emptyBox(), l.spans[node]
	if s.endBrush > s.firstBrush && l.brushes[s.firstBrush].node == node {
		bounds = l.brushes[s.firstBrush].exactBounds()
	}
	for _, c := range l.children[s.firstChild:s.endChild] {
		if l.tree[c.node].Operation == Union {
			below := l.boundsOfUnions(c.node)
			bounds.include(below.low, below.high)
		}
	}
	return bounds
}

// outermost lists the brushes that reach furthest in each of the six directions.
func (l *layout) outermost() []int {
	if len(l.boxes) == 0 {
		return nil
	}
	var holders [6]int
	var records [6]float64
	for i, b := range l.boxes {
		for k, reach := range [6]float64{-b.low.x, -b.low.y, -b.low.z, b.high.x, b.high.y, b.high.z} {
			if i == 0 || reach > records[k] {
				holders[k], records[k] = i, reach
			}
		}
	}
	slices.Sort(holders[:])
	return slices.Compact(holders[:])
}
