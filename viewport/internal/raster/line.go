package raster

import "math"

// one is the unit of a walk's fixed-point numbers.
const one = 1 << 16

// walk follows a line through a tile. It steps along the longer axis and covers, at each step, a run of samples across
// it.
type walk struct {
	// along and across are the offsets in the tile's buffers of a step on each axis.
	along, across int
	start, end    int
	// edge is where the run starts, and thickness is its length, in fixed point.
	edge, edgeStep, thickness int
	// opacity is in 255ths, in fixed point.
	opacity, opacityStep   int
	invDepth, invDepthStep float32
}

// set reports false if the line misses the tile.
func (w *walk) set(st *stroke, t *tile) bool {
	origin := vec{float64(t.origin.X), float64(t.origin.Y), 0}
	from, to := st.from.vec().sub(origin), st.to.vec().sub(origin)
	w.along, w.across = 1, tileStride
	if math.Abs(to.y-from.y) > math.Abs(to.x-from.x) {
		from.x, from.y, to.x, to.y = from.y, from.x, to.y, to.x
		w.along, w.across = tileStride, 1
	}
	first, last := float64(st.opacity[0]), float64(st.opacity[1])
	if to.x < from.x {
		from, to, first, last = to, from, last, first
	}
	w.start, w.end = firstCentre(from.x, tileSize), firstCentre(to.x, tileSize)
	if w.start >= w.end {
		return false
	}
	perStep := 1 / (to.x - from.x)
	slope, travelled := (to.y-from.y)*perStep, (float64(w.start)+0.5-from.x)*perStep
	thickness := float64(st.width) * math.Sqrt(1+slope*slope)
	w.edge, w.edgeStep, w.thickness = int((from.y+(to.y-from.y)*travelled-thickness/2)*one), int(slope*one),
		int(thickness*one)
	w.opacity, w.opacityStep = int((first+(last-first)*travelled)*one), int((last-first)*perStep*one)
	w.invDepth, w.invDepthStep = float32(from.z+(to.z-from.z)*travelled), float32((to.z-from.z)*perStep)
	return true
}

// hairline is the width in samples up to which a line is drawn two samples across.
const hairline = 1.25

// drawLine blends a line into the tile. With onSolids it leaves the background alone.
func (t *tile) drawLine(st *stroke, onSolids bool) {
	var w walk
	if !w.set(st, t) {
		return
	}
	if st.width <= hairline && !onSolids {
		t.drawHairline(&w, st.colour, uint32(st.hidden))
		return
	}
	edge, opacity, invDepth := w.edge, w.opacity, w.invDepth
	for step := w.start; step < w.end; step++ {
		low, high := max(edge, 0), min(edge+w.thickness, tileSize*one)
		for at := step*w.along + low>>16*w.across; low < high; at += w.across {
			next := min(low|(one-1)+1, high)
			if !onSolids || t.owner[at] != 0 {
				t.plot(at, st.colour, uint32(max((next-low)*(opacity>>16), 0)>>16), invDepth, uint32(st.hidden))
			}
			low = next
		}
		edge, opacity, invDepth = edge+w.edgeStep, opacity+w.opacityStep, invDepth+w.invDepthStep
	}
}

// drawHairline shares each step between the two nearest samples. Most lines of a crowded
// frame are this thin, and a fixed count spares the branches that the processor cannot foresee.
func (t *tile) drawHairline(w *walk, colour, hidden uint32) {
	middle, invDepth := w.edge+(w.thickness-one)/2, w.invDepth
	style, inkStep := w.opacity*w.thickness>>16, w.opacityStep*w.thickness>>16
	for step := w.start; step < w.end; step++ {
		sample, whole := middle>>16, max(style>>16, 0)
		at, second := step*w.along+sample*w.across, whole*(middle&(one-1))>>16
		if uint(sample) < tileSize {
			t.plot(at, colour, uint32(min(whole-second, 256)), invDepth, hidden)
		}
		if uint(sample+1) < tileSize {
			t.plot(at+w.across, colour, uint32(min(second, 256)), invDepth, hidden)
		}
		middle, style, invDepth = middle+w.edgeStep, style+inkStep, invDepth+w.invDepthStep
	}
}

// plot blends weight 256ths of a colour into a sample, or hidden 256ths of that behind a solid.
func (t *tile) plot(at int, colour, weight uint32, invDepth float32, hidden uint32) {
	if invDepth >= t.depth[at] {
		hidden = 256
	}
	t.colour[at] = blend(t.colour[at], colour, weight*hidden>>8)
}

func (t *tile) drawDisc(st *stroke) {
	x, y := float64(st.from.x)-float64(t.origin.X), float64(st.from.y)-float64(t.origin.Y)
	reach := float64(st.width)/2 + 0.5
	for row := firstCentre(y-reach, tileSize); row < firstCentre(y+reach, tileSize); row++ {
		for column := firstCentre(x-reach, tileSize); column < firstCentre(x+reach, tileSize); column++ {
			offset := vec{float64(column) + 0.5 - x, float64(row) + 0.5 - y, 0}
			weight := clamp(reach-offset.length(), 0, 1) * float64(st.opacity[0])
			t.plot(row*tileStride+column, st.colour, uint32(weight), st.from.invDepth, uint32(st.hidden))
		}
	}
}
