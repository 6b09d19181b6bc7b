package raster

import "math"

// stroke is a line or a disc on the screen.
type stroke struct {
	from, to point
	colour   uint32
	// width is in samples.
	width float32
	// opacity is at each end, and hidden multiplies it behind a solid. All are in 255ths.
	opacity [2]uint8
	hidden  uint8
	kind    strokeKind
}

type strokeKind uint8

const (
	lineStroke strokeKind = iota
	casedStroke
	discStroke
)

const (
	// leastCased is the size in pixels from which a wire as open as a box has a casing.
	leastCased = 110
	// casingWidth is what a casing adds to a line, in pixels.
	casingWidth = 1.8
)

// strokeOf sets out an ink. One thinner than a sample is drawn a sample wide and fainter.
func (s *screen) strokeOf(ink Ink, strength float64) stroke {
	width := clamp(float64(ink.Width)*s.inkScale, 0, tileSize)
	if width < 1 {
		width, strength = 1, strength*(0.5+width/2)
	}
	opacity := uint8(float64(ink.Colour.A) * strength)
	return stroke{
		colour: pack(ink.Colour), width: float32(width),
		opacity: [2]uint8{opacity, opacity}, hidden: uint8(255 * clamp(ink.Hidden, 0, 1)),
	}
}

func (w *worker) addWire(l *lane, p *placed, ink Ink) {
	s := &w.screen
	// Small and dense wires fade, or a thousand distant boxes would be a wall of colour.
	sparse := 1 / p.Shape.density()
	openness := p.size / s.inkScale * sparse
	strength := clamp(0.18*sparse+openness/56, 0, 1)
	if p.selected {
		ink.Colour, ink.Width, ink.Hidden, strength = w.frame.Highlight, ink.Width*1.4, 0.5, 1
	}
	if p.size < 4*s.detail {
		speck := s.strokeOf(ink, strength*clamp(p.size/2, 0.3, 1))
		at := s.project(p.centre)
		at.z = s.project(p.centre.sub(vec{z: p.size / 2 / s.samplesPerMetre(p.centre.z)})).z
		reach := vec{x: max(0.5, p.size/4)}
		speck.width = float32(clamp(2*reach.x, 1, 3))
		s.addStroke(l, &speck, at.sub(reach), at.add(reach))
		return
	}
	shape := p.Shape
	for limit := 96 * s.detail; shape.Simpler != nil && p.size < limit; limit /= 4 {
		shape = shape.Simpler
	}
	world := affineOf(&p.WorldFromLocal)
	view := s.viewFromLocal(&world)
	vertices, line := w.projectShape(shape, &view), s.strokeOf(ink, strength)
	if openness > leastCased {
		line.kind = casedStroke
	}
	for ends := shape.lines; len(ends) >= 2; ends = ends[2:] {
		if a, b := &vertices[ends[0]], &vertices[ends[1]]; !a.behind && !b.behind {
			s.addStroke(l, &line, a.vec(), b.vec())
		} else {
			s.addSegment(l, &line, view.point(vecOf(&shape.positions[ends[0]])), view.point(vecOf(&shape.positions[ends[1]])))
		}
	}
}

func (w *worker) addLines(l *lane, lines []Line, kind strokeKind) {
	s := &w.screen
	for i := range lines {
		line := &lines[i]
		st := s.strokeOf(line.Ink, 1)
		st.kind = kind
		for end, fade := range line.Fade {
			st.opacity[end] = uint8(float32(st.opacity[end]) * clamp(1-fade, 0, 1))
		}
		s.addSegment(l, &st, s.viewFromWorld.point(vecOf(&line.From)), s.viewFromWorld.point(vecOf(&line.To)))
	}
}

func (w *worker) addDots(l *lane, dots []Dot) {
	s := &w.screen
	for i := range dots {
		if at := s.viewFromWorld.point(vecOf(&dots[i].At)); at.z >= s.near {
			disc := s.strokeOf(dots[i].Ink, 1)
			disc.kind = discStroke
			s.addStroke(l, &disc, s.project(at), s.project(at))
		}
	}
}

// addSegment adds the part of a segment in view space that is beyond the near plane.
func (s *screen) addSegment(l *lane, st *stroke, from, to vec) {
	switch {
	case from.z >= s.near && to.z >= s.near:
	case from.z >= s.near:
		to = s.atNear(from, to)
	case to.z >= s.near:
		from = s.atNear(to, from)
	default:
		return
	}
	s.addStroke(l, st, s.project(from), s.project(to))
}

// within narrows a range of the parameter t to where start + t·step is from low to high.
func within(start, step, low, high, enter, leave float64) (float64, float64) {
	a, b := (low-start)/step, (high-start)/step
	return max(enter, min(a, b)), min(leave, max(a, b))
}

// addStroke files a copy of st, with these ends on the screen, under each tile it crosses.
func (s *screen) addStroke(l *lane, st *stroke, from, to vec) {
	margin := float64(st.width)*0.75 + 0.5
	if st.kind == casedStroke {
		margin += casingWidth * s.inkScale * 0.75
	}
	opacity := st.opacity
	if !s.holds(from) || !s.holds(to) {
		enter, leave := within(from.x, to.x-from.x, -margin, s.width+margin, 0, 1)
		enter, leave = within(from.y, to.y-from.y, -margin, s.height+margin, enter, leave)
		if !(enter < leave) || !(from.dot(from)+to.dot(to) < farthestSample*farthestSample) {
			return
		}
		from, to = from.toward(to, enter), from.toward(to, leave)
		first, change := float64(opacity[0]), float64(opacity[1])-float64(opacity[0])
		opacity = [2]uint8{uint8(first + change*enter), uint8(first + change*leave)}
	}
	if to.y < from.y {
		from, to, opacity[0], opacity[1] = to, from, opacity[1], opacity[0]
	}
	from.z, to.z = s.lifted(from.z), s.lifted(to.z)
	index := len(l.strokes)
	l.strokes = append(l.strokes, *st)
	added := &l.strokes[index]
	added.from, added.to, added.opacity = pointOf(from), pointOf(to), opacity

	top, bottom := tileOf(from.y-margin, s.tiles.Y), tileOf(to.y+margin, s.tiles.Y)
	for row := top; row <= bottom; row++ {
		left, right := from.x, to.x
		if bottom > top+1 {
			perY := (to.x - from.x) / (to.y - from.y + 1e-9)
			left = from.x + perY*(clamp(float64(row*tileSize)-margin, from.y, to.y)-from.y)
			right = from.x + perY*(clamp(float64((row+1)*tileSize)+margin, from.y, to.y)-from.y)
		}
		if right < left {
			left, right = right, left
		}
		for column, last := tileOf(left-margin, s.tiles.X), tileOf(right+margin, s.tiles.X); column <= last; column++ {
			l.strokeBin.add(row*s.tiles.X+column, index)
		}
	}
}

func (s *screen) holds(p vec) bool { return p.x >= 0 && p.x <= s.width && p.y >= 0 && p.y <= s.height }

func tileOf(sample float64, tiles int) int { return min(max(int(sample)>>tileShift, 0), tiles-1) }

// drawLine steps along the longer axis and covers, at each step, a run of samples across it.
// With onSolids it leaves the background alone.
func (t *tile) drawLine(st *stroke, onSolids bool) {
	origin := vec{float64(t.origin.X), float64(t.origin.Y), 0}
	from, to := st.from.vec().sub(origin), st.to.vec().sub(origin)
	along, across := 1, tileStride
	if math.Abs(to.y-from.y) > math.Abs(to.x-from.x) {
		from.x, from.y, to.x, to.y = from.y, from.x, to.y, to.x
		along, across = across, along
	}
	first, last := float64(st.opacity[0]), float64(st.opacity[1])
	if to.x < from.x {
		from, to, first, last = to, from, last, first
	}
	start, end := firstCentre(from.x, 0, tileSize), firstCentre(to.x, 0, tileSize)
	if start >= end {
		return
	}
	const one = 1 << 16 // Positions across the line and opacity are in fixed point.
	perStep := 1 / (to.x - from.x)
	slope, travelled := (to.y-from.y)*perStep, (float64(start)+0.5-from.x)*perStep
	thickness := float64(st.width) * math.Sqrt(1+slope*slope)
	edge, edgeStep := int((from.y+(to.y-from.y)*travelled-thickness/2)*one), int(slope*one)
	opacity, opacityStep := int((first+(last-first)*travelled)*one), int((last-first)*perStep*one)
	closeness, closenessStep := float32(from.z+(to.z-from.z)*travelled), float32((to.z-from.z)*perStep)
	colour, hidden, cover := st.colour, int(st.hidden), int(thickness*one)
	for step := start; step < end; step++ {
		low, high := max(edge, 0), min(edge+cover, tileSize*one)
		for at := step*along + low>>16*across; low < high; at += across {
			next := min(low|(one-1)+1, high)
			weight := (next - low) * (opacity >> 16)
			if closeness < t.depth[at] {
				weight = weight * hidden >> 8
			}
			if !onSolids || t.owner[at] != 0 {
				t.colour[at] = blend(t.colour[at], colour, uint32(max(weight, 0)>>16))
			}
			low = next
		}
		edge, opacity, closeness = edge+edgeStep, opacity+opacityStep, closeness+closenessStep
	}
}

func (t *tile) drawDisc(st *stroke) {
	x, y := float64(st.from.x)-float64(t.origin.X), float64(st.from.y)-float64(t.origin.Y)
	reach := float64(st.width)/2 + 0.5
	for row := firstCentre(y-reach, 0, tileSize); row < firstCentre(y+reach, 0, tileSize); row++ {
		for column := firstCentre(x-reach, 0, tileSize); column < firstCentre(x+reach, 0, tileSize); column++ {
			at, offset := row*tileStride+column, vec{float64(column) + 0.5 - x, float64(row) + 0.5 - y, 0}
			weight := clamp(reach-offset.length(), 0, 1) * float64(st.opacity[0])
			if st.from.closeness < t.depth[at] {
				weight *= float64(st.hidden) / 255
			}
			t.colour[at] = blend(t.colour[at], st.colour, uint32(weight))
		}
	}
}
