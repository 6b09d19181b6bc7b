package csg

import (
	"cmp"
	"math"
	"slices"
)

// cell is a convex polyhedron, as the corners of its faces. It never changes.
type cell struct {
	faces [][]vec
	// corners has each of them once, but for rounding.
	corners []vec
	bounds  box
}

func newCell(faces [][]vec) *cell {
	c := &cell{faces: faces}
	for _, face := range faces {
		for _, p := range face {
			if !slices.Contains(c.corners, p) {
				c.corners = append(c.corners, p)
			}
		}
	}
	c.bounds = boxOf(c.corners)
	return c
}

// cellAround is a brush's own box, turned as the brush is, with a margin in the root's units.
func cellAround(b *brush, margin float64) *cell {
	t := &b.rootFromShape
	cofactors, k := t.cofactors(), margin/math.Abs(t.det())
	half := b.shape.bounds.half().add(vec{cofactors.x.length(), cofactors.y.length(), cofactors.z.length()}.scale(k))
	corner := func(i int) vec {
		sign := func(bit int) float64 { return float64(i>>bit&1)*2 - 1 }
		return t.point(b.shape.bounds.centre().add(vec{half.x * sign(0), half.y * sign(1), half.z * sign(2)}))
	}
	var faces [][]vec
	for _, f := range [6][4]int{{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}} {
		faces = append(faces, []vec{corner(f[0]), corner(f[1]), corner(f[2]), corner(f[3])})
	}
	return newCell(faces)
}

// reaches reports whether some corner is further than a tolerance on the negative side of a plane.
func (c *cell) reaches(plane linearFunction, tolerance float64) bool {
	for _, p := range c.corners {
		if plane.at(p) < -tolerance {
			return true
		}
	}
	return false
}

func (g linearFunction) negated() linearFunction { return linearFunction{g.slope.scale(-1), -g.offset} }

// behind is the part on the negative side of a plane that passes through the cell.
func (c *cell) behind(plane linearFunction) *cell {
	var faces [][]vec
	var rim []vec
	for _, face := range c.faces {
		part, previous := make([]vec, 0, len(face)+1), face[len(face)-1]
		for _, p := range face {
			if before, now := plane.at(previous), plane.at(p); before <= 0 != (now <= 0) {
				// Both faces along an edge take its ends in the same order, and so get the very same point.
				from, to := previous, p
				if before > 0 {
					from, to, before, now = p, previous, now, before
				}
				crossing := from.add(to.sub(from).scale(before / (before - now)))
				part = append(part, crossing)
				if !slices.Contains(rim, crossing) {
					rim = append(rim, crossing)
				}
			}
			if plane.at(p) <= 0 {
				part = append(part, p)
			}
			previous = p
		}
		if len(part) >= 3 {
			faces = append(faces, part)
		}
	}
	if len(rim) >= 3 {
		faces = append(faces, sortedAround(rim, plane.slope))
	}
	return newCell(faces)
}

// sortedAround puts the corners of a convex polygon with a normal in order.
func sortedAround(corners []vec, normal vec) []vec {
	var centre vec
	for _, p := range corners {
		centre = centre.add(p.scale(1 / float64(len(corners))))
	}
	across := corners[0].sub(centre)
	up := normal.cross(across)
	// This rises with the angle, and costs no arc tangent.
	turn := func(p vec) float64 {
		x, y := across.dot(p.sub(centre)), up.dot(p.sub(centre))
		return math.Copysign(1-x/(math.Abs(x)+math.Abs(y)), y)
	}
	slices.SortFunc(corners, func(a, b vec) int { return cmp.Compare(turn(a), turn(b)) })
	return corners
}

// mayOverlap reports false if one of the planes of a convex solid keeps the whole cell out.
func (c *cell) mayOverlap(planes []linearFunction, tolerance float64) bool {
	for _, plane := range planes {
		if !c.reaches(plane, tolerance) {
			return false
		}
	}
	return true
}

// appendWithout appends the parts of the cell that are outside a convex solid, and reports whether any was inside.
// Parts that are thinner than the tolerance count for nothing, on either side.
func (c *cell) appendWithout(cells []*cell, planes []linearFunction, tolerance float64) ([]*cell, bool) {
	if !c.mayOverlap(planes, tolerance) {
		return append(cells, c), false
	}
	start, rest := len(cells), c
	for _, plane := range planes {
		switch {
		case !rest.reaches(plane, tolerance):
			return append(cells[:start], c), false
		case rest.reaches(plane.negated(), tolerance):
			cells, rest = append(cells, rest.behind(plane.negated())), rest.behind(plane)
		}
	}
	return cells, true
}
