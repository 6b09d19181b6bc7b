package tlas

import "github.com/scenescope/scenescope/model/geom"

// Quality says how good a tree is for its queries.
type Quality struct {
	// Leaves is the number of nodes that hold entities.
	Leaves int
	// LeafFill is the share of the leaves' places that hold an entity, from 0 to 1.
	LeafFill float64
	// SiblingOverlap is the mean, over the inner nodes, of the share of a node's surface area that the
	// intersection of its children has. At 0 no query enters both; at 1 every query does.
	SiblingOverlap float64
	// SAHCost is the number of inner nodes and entities that a random ray through the root's box can be
	// expected to test. Brute force costs the number of entities.
	SAHCost float64
}

// Quality measures the tree.
func (t *Tree) Quality() (q Quality) {
	if t.Root < 0 {
		return q
	}
	whole := area(t.Nodes[t.Root].Bounds)
	for _, node := range t.Nodes {
		own := area(node.Bounds)
		if node.Leaf() {
			q.Leaves++
			q.SAHCost += share(own, whole) * float64(node.Right)
			continue
		}
		q.SAHCost += share(own, whole)
		if left, right := t.Nodes[node.Left].Bounds, t.Nodes[node.Right].Bounds; left.Overlaps(right) {
			for axis := range 3 {
				left.Min[axis], left.Max[axis] = max(left.Min[axis], right.Min[axis]),
					min(left.Max[axis], right.Max[axis])
			}
			q.SiblingOverlap += share(area(left), own)
		}
	}
	q.LeafFill = float64(len(t.LeafIDs)) / float64(q.Leaves*LeafSize)
	q.SiblingOverlap /= float64(max(1, len(t.Nodes)-q.Leaves))
	return q
}

// area is half the surface of a box.
func area(b geom.Box) float64 {
	side := func(axis int) float64 { return float64(b.Max[axis]) - float64(b.Min[axis]) }
	return side(0)*side(1) + side(1)*side(2) + side(2)*side(0)
}

// share takes a whole without area, such as a point, to be covered by its part.
func share(part, whole float64) float64 {
	if whole == 0 {
		return 1
	}
	return part / whole
}
