package raster

const (
	// leastEdged is the size in pixels from which a solid has its edges drawn.
	leastEdged = 24
	// edgeShade is the weight of black on an edge, in 256ths. An edge is half a pixel wide.
	edgeShade = 120
	// Faces that meet at more than about 40 degrees have an edge between them.
	edgeCosine = 0.76
)

// darkenEdges marks the creases and silhouettes of solids. Without them a box on
// a floor of the same material, lit the same way, has no visible top.
func (w *worker) darkenEdges() {
	t := &w.tile
	size := w.screen.size.Sub(t.origin)
	columns := min(tileSize, size.X-1)
	for row := range min(tileSize, size.Y-1) {
		start := row * tileStride
		here := t.owner[start:][:columns]
		right := t.owner[start+1:][:columns]
		below := t.owner[start+tileStride:][:columns]
		for x, owner := range here {
			if owner != right[x] && w.isEdge(start+x, 1) || owner != below[x] && w.isEdge(start+x, tileStride) {
				t.colour[start+x] = blend(t.colour[start+x], 0, edgeShade)
			}
		}
	}
}

// isEdge reports whether there is one between a sample and the next to the right or below, which has another owner.
func (w *worker) isEdge(at, offset int) bool {
	t := &w.tile
	if t.owner[at] == 0 || t.owner[at+offset] == 0 {
		return w.faceOf(&t.solids[max(t.owner[at], t.owner[at+offset])-1]).normal != vec{}
	}
	a, b := &t.solids[t.owner[at]-1], &t.solids[t.owner[at+offset]-1]
	first := w.faceOf(a).normal
	second := w.faceOf(b).normal
	if first == (vec{}) || second == (vec{}) {
		return false
	}
	if first.dot(second) < edgeCosine {
		return true
	}
	stepA, stepB := a.slope.perX, b.slope.perX
	if offset != 1 {
		stepA, stepB = a.slope.perY, b.slope.perY
	}
	// Neither face, carried on, comes near the other: one stands in front.
	gap := t.depth[at+offset] - t.depth[at]
	allowed := float32(w.screen.lifted(float64(t.depth[at]))) - t.depth[at]
	return abs(gap-stepA) > allowed && abs(gap-stepB) > allowed
}
