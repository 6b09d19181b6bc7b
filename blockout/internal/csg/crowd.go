package csg

import (
	"math"
	"slices"
)

// In a heap, a brush has hundreds of neighbours, of which a few fill all the space around it that the rest do. So
// before any face is cut, the neighbours are taken nearest first, each is carved out of what is still empty around the
// brush, and one that finds nothing left to fill is dropped. Usually the brush itself turns out to be covered.

const (
	// neighboursWorthThinning is the crowd from which that costs less than cutting every face by every neighbour.
	neighboursWorthThinning = 32
	// A neighbour with more planes, or that would leave more cells, is kept without being carved out.
	mostCarvedPlanes, mostCells = 40, 48
)

// numberRuns gives the brushes of a subtree their runs. A run is brushes, next to each other in tree order, of which
// only the union matters. joined is the run of a subtree that is all unions, and next the first number not yet used.
func (l *layout) numberRuns(node int32, joined int32, next *int32) {
	s := l.spans[node]
	children, run, last := l.children[s.firstChild:s.endChild], joined, Union
	if !l.onlyUnions[node] {
		run, *next = *next, *next+1
	}
	if s.endBrush > s.firstBrush && l.brushes[s.firstBrush].node == node {
		l.brushes[s.firstBrush].run = run
	}
	for _, c := range children {
		// A child with cuts of its own has other runs, which end the one around it.
		if op := l.tree[c.node].Operation; op != last || op == Intersection {
			run, *next, last = *next, *next+1, op
		}
		l.numberRuns(c.node, run, next)
		if !l.onlyUnions[c.node] {
			run, *next = *next, *next+1
		}
	}
}

// thinner holds the scratch space for dropping neighbours.
type thinner struct {
	empty, spare []*cell
	planes, own  []linearFunction
	byDistance   []uint64
	kept         []int32
	tolerance    float64
}

// thin drops from near, which is in order, the brushes that change nothing about self's faces. It gives nothing if
// self is covered by earlier brushes of its own run, since those own every face that they share with it.
func (t *thinner) thin(l *layout, near []int32, self int32) []int32 {
	if len(near) <= neighboursWorthThinning || l.inverts {
		return near
	}
	b, all, kept := &l.brushes[self], near, t.kept[:0]
	t.tolerance, t.own = b.flush/32, b.appendPlanes(t.own[:0])
	around := cellAround(b, 2*flushChain*b.flush)
	for len(near) > 0 {
		end := 1
		for end < len(near) && l.brushes[near[end]].run == l.brushes[near[0]].run {
			end++
		}
		run := near[:end]
		near, t.empty = near[end:], append(t.empty[:0], around)
		at, holdsSelf := slices.BinarySearch(run, self)
		switch {
		case holdsSelf:
			later := run[at+1:]
			kept = t.carveOut(l, kept, run[:at], b, true)
			if t.coversOwn() {
				return nil
			}
			kept = append(kept, self)
			t.carve(t.own)
			kept = t.carveOut(l, kept, later, b, false)
		case len(run) > neighboursWorthThinning/4:
			kept = t.carveOut(l, kept, run, b, false)
		default:
			kept = append(kept, run...)
		}
	}
	t.kept = t.restoreLinks(l, kept, all, b)
	return t.kept
}

// restoreLinks puts back the brushes that may link one of b's faces to a kept face that is almost flush with it.
// They fill no space, but without them b and its neighbour would disagree about which of the two is drawn.
func (t *thinner) restoreLinks(l *layout, kept, all []int32, b *brush) []int32 {
	if len(b.shape.faces) >= facesWorthATree || len(kept) == len(all) {
		return kept
	}
	thinned, cofactors := len(kept), b.rootFromShape.cofactors()
	for i := range b.shape.faces {
		f := &b.shape.faces[i]
		normal := cofactors.vector(f.area)
		plane := distanceAlong(b.rootFromShape.point(b.shape.vertices[b.shape.corners[f.first]]),
			normal.scale(1/normal.length()))
		if !slices.ContainsFunc(kept[:thinned], func(k int32) bool { return l.brushes[k].grazes(plane, b.flush/2) }) {
			continue
		}
		for _, k := range all {
			if l.brushes[k].grazes(plane, t.tolerance) {
				kept = append(kept, k)
			}
		}
	}
	slices.Sort(kept)
	return slices.Compact(kept)
}

// grazes reports whether a face of a simple brush is further than gap from a plane, yet near enough for a chain.
func (b *brush) grazes(plane linearFunction, gap float64) bool {
	plane = plane.before(&b.rootFromShape)
	for i := 0; i < len(b.shape.faces) && len(b.shape.faces) <= mostCarvedPlanes; i++ {
		furthest := 0.0
		for _, corner := range b.shape.loop(&b.shape.faces[i]) {
			furthest = max(furthest, math.Abs(plane.at(b.shape.vertices[corner])))
			if furthest > flushChain*b.flush {
				break
			}
		}
		if furthest > gap && furthest <= flushChain*b.flush {
			return true
		}
	}
	return false
}

// carveOut appends, in order, those of some brushes that fill any of the empty cells.
func (t *thinner) carveOut(l *layout, kept, brushes []int32, b *brush, untilCovered bool) []int32 {
	t.byDistance = t.byDistance[:0]
	for _, i := range brushes {
		gap := l.brushes[i].centre.sub(b.centre)
		t.byDistance = append(t.byDistance, uint64(math.Float32bits(float32(gap.dot(gap))))<<32|uint64(i))
	}
	slices.Sort(t.byDistance)
	start := len(kept)
	for _, key := range t.byDistance {
		i := int32(key)
		other := &l.brushes[i]
		core := l.boxes[i].grown(-flushChain*other.flush - t.tolerance)
		if !slices.ContainsFunc(t.empty, func(c *cell) bool { return c.bounds.overlaps(&core) }) {
			continue
		}
		t.planes = other.appendPlanes(t.planes[:0])
		if !t.carve(t.planes) {
			continue
		}
		kept = append(kept, i)
		if untilCovered && t.coversOwn() {
			break
		}
	}
	slices.Sort(kept[start:])
	return kept
}

// carve takes a convex solid out of the empty cells, and reports whether it may fill any of them. No planes stand for
// a solid that is not simple enough.
func (t *thinner) carve(planes []linearFunction) (fills bool) {
	if len(planes) == 0 {
		return true
	}
	if len(t.empty) >= mostCells {
		return slices.ContainsFunc(t.empty, func(c *cell) bool { return c.mayOverlap(planes, t.tolerance) })
	}
	t.spare = t.spare[:0]
	for _, c := range t.empty {
		var inside bool
		t.spare, inside = c.appendWithout(t.spare, planes, t.tolerance)
		fills = fills || inside
	}
	t.empty, t.spare = t.spare, t.empty
	return fills
}

// coversOwn reports whether none of the empty cells is inside the brush that is being cut.
func (t *thinner) coversOwn() bool {
	return !slices.ContainsFunc(t.empty, func(c *cell) bool { return c.mayOverlap(t.own, t.tolerance) })
}

// appendPlanes appends the planes of a simple convex brush, in the root's space, and nothing for any other.
func (b *brush) appendPlanes(planes []linearFunction) []linearFunction {
	if len(b.shape.planes) == 0 || len(b.shape.planes) > mostCarvedPlanes {
		return planes
	}
	shapeFromRoot := b.rootFromShape.inverse()
	for _, plane := range b.shape.planes {
		plane = plane.before(&shapeFromRoot)
		k := 1 / plane.slope.length()
		planes = append(planes, linearFunction{plane.slope.scale(k), plane.offset * k})
	}
	return planes
}
