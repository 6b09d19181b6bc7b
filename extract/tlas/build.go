package tlas

// The rule is: sort a range by centre on its widest axis, then by index, and halve it. Sorting at
// every level would cost n·log²n, so the entities are sorted once on each axis, and each split
// divides all three orders without disturbing them. The widest axis is then read off their ends.

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/scenescope/scenescope/model/geom"
)

// parallelFrom is the range size from which work is worth a goroutine.
const parallelFrom = 1 << 13

type builder struct {
	boxes   []geom.Box
	order   [3][]int32 // entities by centre on each axis
	scratch []int32
	goRight []uint8 // by entity, for the split in hand
	tree    *Tree
}

// Build makes the tree over boxes, which must be finite. The result is the same on any number of cores.
func Build(boxes []geom.Box) *Tree {
	n := len(boxes)
	if n == 0 {
		return &Tree{Root: -1}
	}
	tree := &Tree{Nodes: make([]Node, nodeCount(n)), LeafIDs: make([]int32, n)}
	for i := range tree.LeafIDs {
		tree.LeafIDs[i] = int32(i)
	}
	b := &builder{boxes: boxes, scratch: make([]int32, n), goRight: make([]uint8, n), tree: tree}
	var sorting sync.WaitGroup
	for axis := range b.order {
		sorting.Go(func() { b.order[axis] = b.sorted(axis) })
	}
	sorting.Wait()
	tree.Root = b.build(0, n, 0, tree.LeafIDs)
	return tree
}

func nodeCount(entities int) int {
	switch {
	case entities <= LeafSize:
		return 1
	case entities%2 == 0:
		return 2*nodeCount(entities/2) + 1
	}
	return nodeCount(entities/2) + nodeCount(entities/2+1) + 1
}

func (b *builder) centre(id int32, axis int) float32 {
	return float32((b.boxes[id].Min[axis]+b.boxes[id].Max[axis])*0.5) + 0 // adding 0 turns -0 into 0
}

func (b *builder) sorted(axis int) []int32 {
	ids := slices.Clone(b.tree.LeafIDs)
	if len(ids) < 512 {
		slices.SortStableFunc(ids, func(x, y int32) int { return cmp.Compare(b.centre(x, axis), b.centre(y, axis)) })
		return ids
	}
	keys := make([]uint64, len(ids))
	for _, id := range ids {
		bits := math.Float32bits(b.centre(id, axis))
		bits ^= uint32(int32(bits)>>31) | 1<<31 // so that unsigned order is numeric order
		keys[id] = uint64(bits)<<32 | uint64(id)
	}
	for i, key := range radixSortHigh(keys) {
		ids[i] = int32(uint32(key))
	}
	return ids
}

// radixSortHigh sorts stably by the upper 32 bits.
func radixSortHigh(keys []uint64) []uint64 {
	const bits, mask = 11, 1<<11 - 1
	spare := make([]uint64, len(keys))
	for shift := 32; shift < 64; shift += bits {
		var starts [mask + 2]int32
		for _, key := range keys {
			starts[key>>shift&mask+1]++
		}
		for digit := range mask + 1 {
			starts[digit+1] += starts[digit]
		}
		for _, key := range keys {
			digit := key >> shift & mask
			spare[starts[digit]] = key
			starts[digit]++
		}
		keys, spare = spare, keys
	}
	return keys
}

// build makes the subtree over positions start to end, with its nodes from index first on, and gives
// its root. A leaf keeps the order that its parent sorted it in.
func (b *builder) build(start, end int, first int32, parentOrder []int32) int32 {
	nodes := b.tree.Nodes
	if end-start <= LeafSize {
		bounds := b.boxes[parentOrder[start]]
		for i := start; i < end; i++ {
			b.tree.LeafIDs[i] = parentOrder[i]
			bounds = bounds.Union(b.boxes[parentOrder[i]])
		}
		nodes[first] = Node{bounds, int32(-start - 1), int32(end - start)}
		return first
	}
	middle := start + (end-start)/2
	order := b.split(start, middle, end)
	var left, right int32
	if end-start >= parallelFrom {
		left, right = b.buildBoth(start, middle, end, first, order)
	} else {
		left = b.build(start, middle, first, order)
		right = b.build(middle, end, left+1, order)
	}
	nodes[right+1] = Node{nodes[left].Bounds.Union(nodes[right].Bounds), left, right}
	return right + 1
}

func (b *builder) buildBoth(start, middle, end int, first int32, order []int32) (left, right int32) {
	var other sync.WaitGroup
	other.Go(func() { left = b.build(start, middle, first, order) })
	right = b.build(middle, end, first+int32(nodeCount(middle-start)), order)
	other.Wait()
	return left, right
}

// split halves a range on its widest axis in all three orders, and gives that axis's order.
func (b *builder) split(start, middle, end int) []int32 {
	widest, spread := 0, float32(-1)
	for axis, order := range b.order {
		if s := b.centre(order[end-1], axis) - b.centre(order[start], axis); s > spread {
			widest, spread = axis, s
		}
	}
	if end-middle <= LeafSize {
		return b.order[widest]
	}
	for _, id := range b.order[widest][start:middle] {
		b.goRight[id] = 0
	}
	for _, id := range b.order[widest][middle:end] {
		b.goRight[id] = 1
	}
	for axis, order := range b.order {
		if axis == widest {
			continue
		}
		ids, aside := order[start:end], b.scratch[start:end]
		kept, moved := 0, 0
		for _, id := range ids { // without a branch, which would be mispredicted half the time
			right := int(b.goRight[id])
			ids[kept], aside[moved] = id, id
			kept, moved = kept+1-right, moved+right
		}
		copy(ids[kept:], aside[:moved])
	}
	return b.order[widest]
}
