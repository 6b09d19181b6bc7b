package texture

import "math"

// Sampler reads an image in one way.
type Sampler struct {
	// Image is nil for no texture.
	Image                    *Image
	Nearest, Mipmaps, Repeat bool
}

// Ramp is a run of evenly spaced UVs.
type Ramp struct{ U, V, StepU, StepV float32 }

// Detail is the level at which one texel covers the longer of the steps in UV from a sample to the next in X and
// in Y. Its fraction is the share of the next level.
func (s *Sampler) Detail(duX, dvX, duY, dvY float32) float32 {
	if !s.Mipmaps {
		return 0
	}
	top := &s.Image.Levels[0]
	width, height := float32(top.Width*top.Width), float32(top.Height*top.Height)
	squared := max(duX*duX*width+dvX*dvX*height, duY*duY*width+dvY*dvY*height)
	// The bits of a float are a good enough logarithm. Halving it takes the root.
	level := float32(int32(math.Float32bits(squared)&^(1<<31))-127<<23) / (2 << 23)
	return min(max(level, 0), float32(len(s.Image.Levels)-1))
}

// Sample fills out with the texels along a ramp, from one level. With vectors, which needs AVX2, the texels are the
// same, but it may overwrite up to seven more within out's capacity.
func (s *Sampler) Sample(out []uint32, level int, ramp Ramp, vectors bool) {
	l := &s.Image.Levels[level]
	width, height := float32(l.Width<<16), float32(l.Height<<16)
	if s.Repeat {
		ramp.U, ramp.V = ramp.U-floor(ramp.U), ramp.V-floor(ramp.V)
	}
	// Positions are in texels, with 16 bits of fraction.
	x, y := fixed(ramp.U*width), fixed(ramp.V*height)
	stepX, stepY := fixed(ramp.StepU*width), fixed(ramp.StepV*height)
	if vectors && len(out) > 2 && hasRoom(out) && s.sampleInVectors(out, l, x, y, stepX, stepY) {
		return
	}
	if s.Nearest {
		for i := range out {
			out[i] = l.Texels[s.wrap(y>>16, l.Height)*l.Width+s.wrap(x>>16, l.Width)]
			x, y = x+stepX, y+stepY
		}
		return
	}
	x, y = x-1<<15, y-1<<15 // from the centres of texels
	texels, lastColumn, lastRow := l.Texels, uint(l.Width-1), uint(l.Height-1)
	for i := range out {
		left, top := x>>16, y>>16
		right, bottom := left+1, top+1
		if uint(left) >= lastColumn || uint(top) >= lastRow {
			left, right = s.wrap(left, l.Width), s.wrap(right, l.Width)
			top, bottom = s.wrap(top, l.Height), s.wrap(bottom, l.Height)
		}
		across, down := uint64(x>>8&255), uint64(y>>8&255)
		upper := lerp(spread(texels[top*l.Width+left]), spread(texels[top*l.Width+right]), across)
		lower := lerp(spread(texels[bottom*l.Width+left]), spread(texels[bottom*l.Width+right]), across)
		out[i] = gather(lerp(upper, lower, down))
		x, y = x+stepX, y+stepY
	}
}

// walk is a ramp as the vector loops take it, in texels with 16 bits of fraction.
type walk struct {
	x, y, stepX, stepY int32
	// A column or row is first masked, and then kept from 0 to the last.
	maskX, maskY, lastX, lastY int32
}

func hasRoom(texels []uint32) bool { return len(texels) > 0 && cap(texels) >= (len(texels)+7)&^7 }

// sampleInVectors reports false for a ramp that would need a division to wrap, or more than 32 bits.
func (s *Sampler) sampleInVectors(out []uint32, l *Level, x, y, stepX, stepY int) bool {
	w := walk{int32(x), int32(y), int32(stepX), int32(stepY), -1, -1, int32(l.Width - 1), int32(l.Height - 1)}
	endX, endY := x+len(out)*stepX, y+len(out)*stepY
	switch {
	case s.Repeat && l.Width&(l.Width-1) == 0 && l.Height&(l.Height-1) == 0:
		w.maskX, w.maskY = w.lastX, w.lastY
	case s.Repeat:
		const half = 1 << 15
		if min(x, y, endX, endY) < half || max(x, endX) >= l.Width<<16-half || max(y, endY) >= l.Height<<16-half {
			return false
		}
	case max(endX, -endX, endY, -endY) > farthest:
		return false
	}
	if s.Nearest {
		nearestVectors(out, &l.Texels[0], &w)
	} else {
		w.x, w.y = w.x-1<<15, w.y-1<<15
		bilinearVectors(out, &l.Texels[0], &w)
	}
	return true
}

// MixAll is [Mix] for each texel of from, in place. For vectors, see [Sampler.Sample].
func MixAll(from, to []uint32, weight uint32, vectors bool) {
	if vectors && hasRoom(from) && hasRoom(to[:len(from)]) {
		mixVectors(from, &to[0], weight)
		return
	}
	for i := range from {
		from[i] = Mix(from[i], to[i], weight)
	}
}

// Mix goes weight 256ths of the way from one texel to another.
func Mix(from, to, weight uint32) uint32 {
	return gather(lerp(spread(from), spread(to), uint64(weight)))
}

func lerp(from, to, weight uint64) uint64 {
	return (from<<8 + (to-from)*weight + 0x0080_0080_0080_0080) >> 8 & channels
}

func (s *Sampler) wrap(i, size int) int {
	switch {
	case !s.Repeat:
		return min(max(i, 0), size-1)
	case size&(size-1) == 0:
		return i & (size - 1)
	}
	return (i%size + size) % size
}

func floor(v float32) float32 { return float32(math.Floor(float64(v))) }

const farthest = 1 << 30

// fixed keeps a position far from overflowing, and sends NaN to 0.
func fixed(v float32) int {
	if v > -farthest && v < farthest {
		return int(v)
	}
	if v > 0 {
		return farthest
	}
	return 0
}
