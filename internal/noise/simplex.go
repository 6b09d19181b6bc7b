package noise

import "math"

// Both simplex noises sum bumps on two cubic lattices, the second at the centres of the first's cells.

// bump is the contribution at p of the point at position, which fades out at the squared distance reach.
func bump(seed int32, position, p vec, reach float64) float64 {
	offset := p.minus(position)
	fade := max(0, reach-offset.dot(offset))
	// A point of the second lattice is hashed as the corner above it.
	return fade * fade * fade * fade * slope(seed, position.plus(vec{0.5, 0.5, 0.5}).floor(), offset)
}

func simplex(seed int32, p vec) float64 {
	const reach = 0.6
	corner := p.round()
	toward := signs(p.minus(corner))
	centre := corner.plus(toward.times(0.5))
	nextCorner := corner.plus(toward.only(longestAxis(p.minus(corner))))
	nextCentre := centre.minus(toward.only(longestAxis(p.minus(centre))))
	return 32.69428253173828 * (bump(seed, corner, p, reach) + bump(seed, nextCorner, p, reach) +
		bump(^seed, centre, p, reach) + bump(^seed, nextCentre, p, reach))
}

func simplexSmooth(seed int32, p vec) float64 {
	const reach = 0.75
	centreSeed := seed + 1293373
	centre := p.floor().plus(vec{0.5, 0.5, 0.5})
	outward := signs(p.minus(centre))
	corner := centre.plus(outward.times(0.5))
	near := func(position vec) bool { return p.minus(position).dot(p.minus(position)) < reach }

	sum := bump(seed, corner, p, reach) + bump(centreSeed, centre, p, reach)
	for axis := range 3 {
		step := outward.only(axis)
		rest := outward.minus(step)
		a, b := corner.minus(rest), centre.plus(rest)
		if near(corner.minus(step)) {
			a = corner.minus(step)
		} else if near(centre.plus(step)) {
			b = centre.plus(step)
		}
		sum += bump(seed, a, p, reach) + bump(centreSeed, b, p, reach)
	}
	return 9.046026385208288 * sum
}

func signs(v vec) vec {
	s := vec{1, 1, 1}
	for axis := range v {
		if v[axis] < 0 {
			s[axis] = -1
		}
	}
	return s
}

func longestAxis(v vec) (longest int) {
	for axis := range v {
		if math.Abs(v[axis]) > math.Abs(v[longest]) {
			longest = axis
		}
	}
	return longest
}
