package viewport

import (
	"image"
	"time"
)

// adaptiveQuality settles, from the time that moving frames take, how much to give up in the next.
type adaptiveQuality struct{ level int }

const (
	// A moving frame leaves the window about half of a thirtieth of a second.
	slowFrame = 19 * time.Millisecond
	fastFrame = 9 * time.Millisecond
	// movingPixels is the most that a moving frame has.
	movingPixels = 1_300_000
	worstLevel   = 8
)

func (p *adaptiveQuality) choose(size image.Point) (shrink int, detail float32) {
	shrink = 1
	for size.X*size.Y > movingPixels*shrink*shrink {
		shrink++
	}
	if p.level >= 2 {
		shrink++
	}
	if p.level >= 7 {
		shrink++
	}
	return shrink, [worstLevel + 1]float32{1, 1.5, 1.5, 2, 2.6, 3.4, 4.5, 6, 10}[p.level]
}

func (p *adaptiveQuality) learn(took time.Duration) {
	switch {
	case took > 2*slowFrame:
		p.level += 2
	case took > slowFrame:
		p.level++
	case took < fastFrame:
		p.level--
	}
	p.level = min(max(p.level, 0), worstLevel)
}
