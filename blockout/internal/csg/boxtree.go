package csg

const (
	boxesPerLeaf = 4
	// maxUnevenDepth is where splitting by position gives way to halving, which bounds the depth.
	maxUnevenDepth = 48
)

// boxTree finds boxes by position. Its nodes are in depth-first order, so a search needs no stack.
type boxTree struct {
	boxes []box
	order []int32
	nodes []boxNode
}

type boxNode struct {
	bounds box
	// A leaf holds order[first:end]; a branch has first == end. after is the node that follows the subtree.
	first, end, after int32
}

func newBoxTree(boxes []box) *boxTree {
	t := &boxTree{boxes: boxes, order: make([]int32, len(boxes)), nodes: make([]boxNode, 0, len(boxes)*3/4+1)}
	centres := make([][3]float32, len(boxes))
	for i := range boxes {
		c := boxes[i].centre()
		t.order[i], centres[i] = int32(i), [3]float32{float32(c.x), float32(c.y), float32(c.z)}
	}
	t.build(centres, 0, len(boxes), 0)
	return t
}

// unsortedBoxTree is a single leaf, for when there are too few searches to pay for sorting.
func unsortedBoxTree(boxes []box) *boxTree {
	t := &boxTree{boxes: boxes, order: make([]int32, len(boxes))}
	leaf := boxNode{bounds: emptyBox(), end: int32(len(boxes)), after: 1}
	for i := range boxes {
		t.order[i] = int32(i)
		leaf.bounds.include(boxes[i].low, boxes[i].high)
	}
	t.nodes = []boxNode{leaf}
	return t
}

func (t *boxTree) build(centres [][3]float32, first, end, depth int) box {
	self := len(t.nodes)
	t.nodes = append(t.nodes, boxNode{})
	node := boxNode{bounds: emptyBox()}
	if end-first <= boxesPerLeaf {
		node.first, node.end = int32(first), int32(end)
		for _, i := range t.order[first:end] {
			node.bounds.include(t.boxes[i].low, t.boxes[i].high)
		}
	} else {
		middle := first + partition(centres[first:end], t.order[first:end])
		if middle == first || middle == end || depth > maxUnevenDepth {
			middle = (first + end) / 2
		}
		node.bounds = t.build(centres, first, middle, depth+1)
		right := t.build(centres, middle, end, depth+1)
		node.bounds.include(right.low, right.high)
	}
	node.after = int32(len(t.nodes))
	t.nodes[self] = node
	return node.bounds
}

// partition moves the items below the middle of the longest axis to the front, and counts them.
func partition(centres [][3]float32, order []int32) (below int) {
	low, high := centres[0], centres[0]
	// A sample is enough to find the axis.
	for i := 0; i < len(centres); i += 1 + len(centres)/32 {
		for axis, c := range centres[i] {
			if c < low[axis] {
				low[axis] = c
			} else if c > high[axis] {
				high[axis] = c
			}
		}
	}
	longest := 0
	for axis := range low {
		if high[axis]-low[axis] > high[longest]-low[longest] {
			longest = axis
		}
	}
	middle := (low[longest] + high[longest]) / 2
	for i := range centres {
		if centres[i][longest] < middle {
			centres[i], centres[below] = centres[below], centres[i]
			order[i], order[below] = order[below], order[i]
			below++
		}
	}
	return below
}

// overlapping appends the indices of the boxes that touch target.
func (t *boxTree) overlapping(found []int32, target *box) []int32 {
	for i := int32(0); int(i) < len(t.nodes); {
		node := &t.nodes[i]
		if !node.bounds.overlaps(target) {
			i = node.after
			continue
		}
		for _, item := range t.order[node.first:node.end] {
			if t.boxes[item].overlaps(target) {
				found = append(found, item)
			}
		}
		i++
	}
	return found
}

// alongPlane appends the indices of the boxes within margin of a plane, and perhaps a few more.
func (t *boxTree) alongPlane(found []int32, plane linearFunction, margin float64) []int32 {
	for i := int32(0); int(i) < len(t.nodes); {
		node := &t.nodes[i]
		if !plane.reaches(&node.bounds, margin) {
			i = node.after
			continue
		}
		found = append(found, t.order[node.first:node.end]...)
		i++
	}
	return found
}
