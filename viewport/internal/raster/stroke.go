package raster

import "github.com/scenescope/scenescope/viewport/internal/drawlist"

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
	haloedStroke
	discStroke
)

// haloWidth is what a halo adds to a line, in pixels.
const haloWidth = 1.8

// strokeOf applies a line style. One thinner than a sample is drawn a sample wide and fainter.
func (s *screen) strokeOf(style drawlist.LineStyle, strength float64) stroke {
	width := clamp(float64(style.Width)*s.lineScale, 0, tileSize)
	if width < 1 {
		width, strength = 1, strength*(0.5+width/2)
	}
	opacity := uint8(float64(style.Colour.A) * strength)
	return stroke{
		colour: pack(style.Colour), width: float32(width),
		opacity: [2]uint8{opacity, opacity}, hidden: uint8(255 * clamp(style.Hidden, 0, 1)),
	}
}

func (w *worker) addLines(l *workerBins, lines []drawlist.Line, kind strokeKind) {
	s := &w.screen
	for i := range lines {
		line := &lines[i]
		st := s.strokeOf(line.LineStyle, 1)
		st.kind = kind
		for end, fade := range line.Fade {
			st.opacity[end] = uint8(float32(st.opacity[end]) * clamp(1-fade, 0, 1))
		}
		s.addSegment(l, &st, s.viewFromWorld.point(vecOf(&line.From)), s.viewFromWorld.point(vecOf(&line.To)))
	}
}

func (w *worker) addDots(l *workerBins, dots []drawlist.Dot) {
	s := &w.screen
	for i := range dots {
		if at := s.viewFromWorld.point(vecOf(&dots[i].At)); at.z >= s.near {
			disc := s.strokeOf(dots[i].LineStyle, 1)
			disc.kind = discStroke
			s.addStroke(l, &disc, s.project(at), s.project(at))
		}
	}
}

// addSegment adds the part of a segment in view space that is beyond the near plane.
func (s *screen) addSegment(l *workerBins, st *stroke, from, to vec) {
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
func (s *screen) addStroke(l *workerBins, st *stroke, from, to vec) {
	margin := float64(st.width)*0.75 + 0.5
	if st.kind == haloedStroke {
		margin += haloWidth * s.lineScale * 0.75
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
