package csg

import (
	"context"
	"math"
)

// cutsWorthHalving is the number of cuts from which a patch is first split in two, so that a floor with
// many holes costs n log n and does not shatter into long splinters.
const cutsWorthHalving = 24

// line is the points where at is zero. at is the distance to its left.
type line struct{ x, y, offset float64 }

func lineThrough(from, to point) (l line, length float64) {
	d := to.sub(from)
	length = math.Sqrt(d.x*d.x + d.y*d.y)
	l = line{x: -d.y / length, y: d.x / length}
	l.offset = -l.at(from)
	return l, length
}

func (l line) at(p point) float64 { return l.x*p.x + l.y*p.y + l.offset }
func (l line) reversed() line     { return line{-l.x, -l.y, -l.offset} }

// cut is the part of a section's border that lies within a patch.
type cut struct {
	edge
	// line is that of the whole edge, which stays accurate however short the part becomes.
	line  line
	brush int32
	// sides are those of the plane on which it is a border.
	sides state
}

// verdict is what became of a patch.
type verdict uint8

const (
	dropped verdict = iota
	kept
	// flipped is kept, facing the other way: the wall of a hole.
	flipped
	mixed
)

// patch is a surviving convex part of a face: carver.kept[first:end].
type patch struct {
	first, end int
	flipped    bool
	// layers is how many times the surface passes here.
	layers float64
}

// carver splits one face along its neighbours' sections until the formula is decided in every patch.
// Its slices are stacks that follow the recursion.
type carver struct {
	slicer
	simplifier
	ctx context.Context
	// slack is the distance in the plane within which a point is on a line.
	slack float64
	// known and crossed are by brush: its possible states, and the sides on which its border crosses the patch.
	known   []states
	crossed []state
	points  []point
	cuts    []cut
	steps   int

	windings []winding

	patches []patch
	kept    []point
}

// carveFace fills patches with what survives of an anticlockwise polygon, which has these sides.
func (c *carver) carveFace(polygon []point, sides []line, formula []term) verdict {
	c.points, c.cuts, c.terms, c.patches, c.kept = c.points[:0], c.cuts[:0], c.terms[:0], c.patches[:0], c.kept[:0]
	c.known = append(c.known[:0], make([]states, len(c.sections))...)
	c.crossed = append(c.crossed[:0], make([]state, len(c.sections))...)
	for place, sec := range c.sections {
		if sec.back == sec.front {
			c.addCuts(sec.front, int32(place), inside)
		} else {
			c.addCuts(sec.front, int32(place), inFront)
			c.addCuts(sec.back, int32(place), behind)
		}
	}
	for _, side := range sides {
		all := c.cuts
		c.cuts = c.cuts[:0]
		c.clipCuts(all, side)
	}
	return c.carve(polygon, c.cuts, formula)
}

// appendSides appends the lines along a polygon's sides, leaving out those too short to have a direction.
func (c *carver) appendSides(sides []line, polygon []point) []line {
	for i := range polygon {
		if side, length := lineThrough(polygon[i], polygon[(i+1)%len(polygon)]); length > c.slack {
			sides = append(sides, side)
		}
	}
	return sides
}

func (c *carver) addCuts(border [2]int, place int32, sides state) {
edges:
	for _, e := range c.edges[border[0]:border[1]] {
		// Most of a section misses a small face, and is not worth a square root.
		for _, side := range c.outline {
			if side.at(e.from) < 0 && side.at(e.to) < 0 {
				continue edges
			}
		}
		if l, length := lineThrough(e.from, e.to); length > c.slack/16 {
			c.cuts = append(c.cuts, cut{e, l, place, sides})
		}
	}
}

// carve decides a patch. It may overwrite cuts.
func (c *carver) carve(polygon []point, cuts []cut, formula []term) verdict {
	c.steps++
	if c.steps%1024 == 0 && c.ctx.Err() != nil {
		c.steps-- // every later call stops here too
		return dropped
	}
	formula = c.resolve(polygon, cuts, formula)
	switch {
	case formula == nil:
		return dropped
	case len(formula) == 1:
		return c.keep(polygon, formula[0].states == just(inFront|mine))
	}
	cuts = c.relevant(cuts, formula)
	if len(cuts) == 0 {
		return c.keepByWinding(polygon, formula)
	}
	divider, rest := c.divider(cuts)
	patches, keptPoints := len(c.patches), len(c.kept)
	left, hasLeft := c.carveSide(polygon, rest, formula, divider)
	right, hasRight := c.carveSide(polygon, rest, formula, divider.reversed())
	switch {
	case !hasLeft:
		return right
	case !hasRight:
		return left
	case left != right || left == mixed:
		return mixed
	case left == dropped:
		return dropped
	}
	// The split made no difference, so it is undone.
	c.patches, c.kept = c.patches[:patches], c.kept[:keptPoints]
	return c.keep(polygon, left == flipped)
}

func (c *carver) carveSide(polygon []point, cuts []cut, formula []term, side line) (v verdict, exists bool) {
	points, cutCount, terms := len(c.points), len(c.cuts), len(c.terms)
	if part := c.clipPolygon(polygon, side); len(part) >= 3 {
		v, exists = c.carve(part, c.clipCuts(cuts, side), formula), true
	}
	c.points, c.cuts, c.terms = c.points[:points], c.cuts[:cutCount], c.terms[:terms]
	return v, exists
}

// resolve simplifies the formula with what the borders that miss the patch have settled.
func (c *carver) resolve(polygon []point, cuts []cut, formula []term) []term {
	centre := middleOf(polygon)
	for _, t := range formula {
		c.crossed[t.brush] = 0
	}
	for i := range cuts {
		c.crossed[cuts[i].brush] |= cuts[i].sides
	}
	for _, t := range formula {
		if t.isOpen() {
			c.known[t.brush] = c.statesAround(t.brush, centre, c.crossed[t.brush])
		}
	}
	return c.simplify(formula, c.known)
}

// relevant filters out the cuts of brushes that the formula no longer depends on.
func (c *carver) relevant(cuts []cut, formula []term) []cut {
	for _, t := range formula {
		if t.isOpen() {
			c.crossed[t.brush] = mine
		}
	}
	count := 0
	for i := range cuts {
		if c.crossed[cuts[i].brush] == mine {
			cuts[count] = cuts[i]
			count++
		}
	}
	return cuts[:count]
}

// divider picks the line to split along. The cuts left over are fewer on each side, so carving ends.
func (c *carver) divider(cuts []cut) (line, []cut) {
	if len(cuts) >= cutsWorthHalving {
		if l, found := c.halving(cuts); found {
			return l, cuts
		}
	}
	longest, record := 0, 0.0
	for i := range cuts {
		if d := cuts[i].to.sub(cuts[i].from); d.x*d.x+d.y*d.y > record {
			longest, record = i, d.x*d.x+d.y*d.y
		}
	}
	cuts[0], cuts[longest] = cuts[longest], cuts[0]
	return cuts[0].line, cuts[1:]
}

// halving looks for a line along an axis that leaves at most three quarters of the cuts on each side.
func (c *carver) halving(cuts []cut) (best line, found bool) {
	var sum point
	for i := range cuts {
		sum.x, sum.y = sum.x+cuts[i].from.x, sum.y+cuts[i].from.y
	}
	n, record := float64(len(cuts)), 0.0
	for _, l := range [2]line{{x: 1, offset: -sum.x / n}, {y: 1, offset: -sum.y / n}} {
		left, right, spread := 0, 0, 0.0
		for i := range cuts {
			from, to := l.at(cuts[i].from), l.at(cuts[i].to)
			spread += math.Abs(from)
			if from > c.slack || to > c.slack {
				left++
			}
			if from < -c.slack || to < -c.slack {
				right++
			}
		}
		if max(left, right) <= len(cuts)*3/4 && spread > record {
			best, found, record = l, true, spread
		}
	}
	return best, found
}

// clipPolygon pushes the part of polygon to the left of side. It is nil if that is no wider than slack.
func (c *carver) clipPolygon(polygon []point, side line) []point {
	start, reaches := len(c.points), false
	previous := polygon[len(polygon)-1]
	before := side.at(previous)
	for _, p := range polygon {
		now := side.at(p)
		if before > c.slack && now < -c.slack || before < -c.slack && now > c.slack {
			c.points = append(c.points, previous.towards(p, before/(before-now)))
		}
		if now >= -c.slack {
			c.points = append(c.points, p)
		}
		previous, before, reaches = p, now, reaches || now > c.slack
	}
	if !reaches {
		return nil
	}
	return c.points[start:]
}

// clipCuts pushes the parts of cuts to the left of side, leaving out those that run along it.
func (c *carver) clipCuts(cuts []cut, side line) []cut {
	start := len(c.cuts)
	for i := range cuts {
		from, to := side.at(cuts[i].from), side.at(cuts[i].to)
		if from <= c.slack && to <= c.slack {
			continue
		}
		part := cuts[i]
		if from < 0 {
			part.from = part.from.towards(part.to, from/(from-to))
		} else if to < 0 {
			part.to = part.from.towards(part.to, from/(from-to))
		}
		c.cuts = append(c.cuts, part)
	}
	return c.cuts[start:]
}

func (c *carver) keep(polygon []point, flip bool) verdict {
	c.patches = append(c.patches, patch{len(c.kept), len(c.kept) + len(polygon), flip, 1})
	c.kept = append(c.kept, polygon...)
	if flip {
		return flipped
	}
	return kept
}
