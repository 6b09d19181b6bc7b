package csg

import (
	"math"
	"slices"
	"sort"
)

const (
	// Faces closer than flushDistance, in metres, plus flushPerMetre of their distance from the origin count
	// as lying in one plane. That absorbs the rounding of saved transforms, yet keeps a deliberate 0.1 mm step.
	flushDistance = 6e-5
	flushPerMetre = 1.2e-7
	// flushChain is how many such distances a run of nearly flush faces may span.
	flushChain = 8
)

// brush is a shape placed in the space of the tree's root.
type brush struct {
	shape         *Shape
	rootFromShape affine
	node          int32
	// run is the same for brushes of which only the union matters; see numberRuns.
	run      int32
	mirrored bool
	// flush is the distance within which another face is in the plane of one of this brush's.
	flush  float64
	centre vec
	radius float64
	digest digest
}

// layout is a tree flattened into brushes, in tree order.
type layout struct {
	tree    []Node
	brushes []brush
	// boxes are the brushes' bounds, grown to take in nearly flush neighbours.
	boxes []box
	spans []span
	// children lists each node's children together.
	children []child
	// onlyUnions says for each node whether all the operations below it are unions.
	onlyUnions []bool
	index      *boxTree
	// inverted lists the nodes that are mirrored or have an inside-out shape, and inverts says that this counts.
	inverted []int32
	inverts  bool
}

// span locates a node's children, and the brushes of its subtree.
type span struct{ firstChild, endChild, firstBrush, endBrush int32 }

type child struct {
	node, endBrush int32
	// intersections counts this child and the earlier ones that intersect.
	intersections int32
}

// fill lays out a tree, reusing every array but boxes, which a version keeps.
func (l *layout) fill(tree []Node) *layout {
	n := len(tree)
	*l = layout{
		tree: tree, spans: slices.Grow(l.spans[:0], n)[:n], children: slices.Grow(l.children[:0], n),
		brushes: slices.Grow(l.brushes[:0], n), boxes: make([]box, 0, n),
		onlyUnions: slices.Grow(l.onlyUnions[:0], n)[:n],
	}
	root := identity()
	l.add(0, &root)
	l.inverts = l.invertsSafely()
	runs := int32(1)
	l.numberRuns(0, 0, &runs)
	return l
}

func (l *layout) add(node int, rootFromNode *affine) {
	s := span{firstChild: int32(len(l.children)), firstBrush: int32(len(l.brushes))}
	l.addBrush(node, rootFromNode)
	var intersections int32
	for c, previous := node+1, -1; c <= node+l.tree[node].Descendants && !l.tree[node].Invalid; previous, c = c,
		c+1+l.tree[c].Descendants {
		// Doing the same thing twice running changes nothing, and a generator can pile up thousands of copies.
		if previous >= 0 && l.tree[c].Descendants == 0 && l.tree[c] == l.tree[previous] {
			continue
		}
		if l.tree[c].Operation == Intersection {
			intersections++
		}
		l.children = append(l.children, child{node: int32(c), intersections: intersections})
	}
	s.endChild, l.onlyUnions[node] = int32(len(l.children)), true
	for i := s.firstChild; i < s.endChild; i++ {
		c := int(l.children[i].node)
		rootFromChild := rootFromNode.mul(affineOf(&l.tree[c].Transform))
		l.add(c, &rootFromChild)
		l.children[i].endBrush = int32(len(l.brushes))
		l.onlyUnions[node] = l.onlyUnions[node] && l.onlyUnions[c] && l.tree[c].Operation == Union
	}
	s.endBrush = int32(len(l.brushes))
	l.spans[node] = s
	if n := &l.tree[node]; s.endBrush > s.firstBrush && (node > 0 && n.Transform.Det() < 0 || n.Shape.InsideOut()) {
		l.inverted = append(l.inverted, int32(node))
	}
}

// addBrush leaves out a shape that is flattened, or that lies beyond what a float32 can hold.
func (l *layout) addBrush(node int, t *affine) {
	shape := l.tree[node].Shape
	if shape == nil {
		return
	}
	bounds := t.box(shape.bounds)
	reach := bounds.centre().abs().add(bounds.half()).largest()
	det := t.det()
	if det == 0 || math.IsNaN(det) || !(reach < math.MaxFloat32) {
		return
	}
	half := shape.bounds.half()
	x, y, z := t.x.dot(t.x), t.y.dot(t.y), t.z.dot(t.z)
	thinnest := math.Sqrt(min(x*half.x*half.x, y*half.y*half.y, z*half.z*half.z))
	shear := math.Abs(t.x.dot(t.y)) + math.Abs(t.y.dot(t.z)) + math.Abs(t.z.dot(t.x))
	b := brush{
		shape: shape, rootFromShape: *t, node: int32(node), mirrored: det < 0,
		flush:  min(flushDistance+flushPerMetre*reach, thinnest/flushChain),
		centre: bounds.centre(), radius: shape.radius * math.Sqrt(max(x, y, z)+shear),
		digest: shape.digest.withAffine(t),
	}
	l.brushes = append(l.brushes, b)
	l.boxes = append(l.boxes, bounds.grown(flushChain*b.flush))
}

// formula appends the part of node's tree that involves the brushes near[from:to], which are in order and
// all below node. Every other brush is taken to be empty. Terms number the brushes by their place in near.
// Nothing is appended if the result is empty.
func (l *layout) formula(terms []term, node int32, near []int32, from, to int) []term {
	start := len(terms)
	if l.brushes[near[from]].node == node {
		terms = append(terms, term{brush: int32(from), states: anyOther})
		if l.inverts && l.tree[node].Shape.insideOut {
			terms = append(terms, term{op: invert})
		}
		from++
	}
	children := l.children[l.spans[node].firstChild:l.spans[node].endChild]
	var seen int32
	for from < to {
		first := near[from]
		c := children[sort.Search(len(children), func(i int) bool { return children[i].endBrush > first })]
		end := from + 1
		for end < to && near[end] < c.endBrush {
			end++
		}
		op := l.tree[c.node].Operation
		if op == Intersection {
			seen++
		}
		if seen != c.intersections {
			terms, seen = terms[:start], c.intersections // a distant sibling intersected everything here away
		}
		if middle := len(terms); middle > start || op == Union {
			terms = l.formula(terms, c.node, near, from, end)
			if len(terms) > middle && l.mirrors(c.node) {
				terms = append(terms, term{op: invert})
			}
			if len(terms) > middle && middle > start {
				terms = append(terms, term{op: op})
			} else if op == Intersection {
				terms = terms[:start]
			}
		}
		from = end
	}
	if len(children) > 0 && seen != children[len(children)-1].intersections {
		return terms[:start]
	}
	return terms
}
