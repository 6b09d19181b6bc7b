// Package tlas is a top-level acceleration structure: a flat binary tree over boxes, built node for
// node as the GD_xPRIMEray renderer builds it.
package tlas

import "github.com/scenescope/scenescope/model/geom"

// LeafSize is the most entities that a leaf holds.
const LeafSize = 4

// Tree is a tree over entities 0 to n-1. Children come before their parents, so the root is last.
type Tree struct {
	// Root indexes Nodes, and is -1 when there are no entities.
	Root  int32
	Nodes []Node
	// LeafIDs has the entities of each leaf, one leaf after another.
	LeafIDs []int32
}

// Node is a box around two nodes, or around a few entities.
type Node struct {
	Bounds geom.Box
	// Left and Right index Tree.Nodes. In a leaf, Left is -(start in Tree.LeafIDs)-1 and Right is a count.
	Left, Right int32
}

// Leaf reports whether the node holds entities.
func (n Node) Leaf() bool { return n.Left < 0 }

// Entities gives the entities of a leaf.
func (t *Tree) Entities(leaf Node) []int32 { return t.LeafIDs[-leaf.Left-1:][:leaf.Right] }

// Depth is the number of levels: 0 without entities, and 1 for a single leaf.
func (t *Tree) Depth() (levels int) {
	for at := t.Root; at >= 0; at = t.Nodes[at].Right { // the right half is never the smaller
		levels++
		if t.Nodes[at].Leaf() {
			break
		}
	}
	return levels
}

// Visit calls visit for each node whose box overlaps query, depth first and right child first, which
// is the renderer's order.
func (t *Tree) Visit(query geom.Box, visit func(index int32, node *Node)) {
	if t.Root < 0 {
		return
	}
	stack := append(make([]int32, 0, 64), t.Root)
	for len(stack) > 0 {
		index := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if node := &t.Nodes[index]; node.Bounds.Overlaps(query) {
			visit(index, node)
			if !node.Leaf() {
				stack = append(stack, node.Left, node.Right)
			}
		}
	}
}

// QueryBox appends the entities of every leaf that overlaps a box. They are candidates: their own
// boxes may miss it.
func (t *Tree) QueryBox(query geom.Box, candidates []int32) []int32 {
	t.Visit(query, func(_ int32, node *Node) {
		if node.Leaf() {
			candidates = append(candidates, t.Entities(*node)...)
		}
	})
	return candidates
}

// QueryPoint is QueryBox for a point.
func (t *Tree) QueryPoint(p geom.Vec3, candidates []int32) []int32 {
	return t.QueryBox(geom.Box{Min: p, Max: p}, candidates)
}
