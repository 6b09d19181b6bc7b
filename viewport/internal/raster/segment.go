package raster

import (
	"math"

	"github.com/scenescope/scenescope/viewport/internal/drawlist"
	"github.com/scenescope/scenescope/viewport/internal/texture"
)

// segment is a run of samples so short that perspective can be ignored between its two ends.
type segment struct {
	first, last, y float32 // columns, and the row
	// firstScale and lastScale are the reciprocals of the divisor at the ends, and perStep that of their distance.
	firstScale, lastScale, perStep float32
}

// segmentAt is the longest segment, of up to length samples, within which nothing strays by a tenth of one.
func (f *surfaceFace) segmentAt(column, row, length int) (segment, int) {
	const longest = 32 // since the level of detail is chosen once for each
	s := segment{first: float32(column), y: float32(row)}
	divisor := f.divisor.at(s.first, s.y)
	length = min(length, longest)
	if change := abs(f.divisor.perX); change*float32(length*length) > 0.4*divisor {
		length = int(clamp(math.Sqrt(float64(0.4*divisor/change)), 1, float64(length)))
	}
	s.last, s.firstScale = s.first+float32(length-1), 1/divisor
	s.lastScale = s.firstScale
	if length > 1 {
		s.lastScale, s.perStep = 1/f.divisor.at(s.last, s.y), 1/float32(length-1)
	}
	return s, length
}

// ramp gives a plane's value at the first sample, and its step.
func (s *segment) ramp(p *plane) (start, step float32) {
	start = p.at(s.first, s.y) * s.firstScale
	return start, (p.at(s.last, s.y)*s.lastScale - start) * s.perStep
}

// lightScale is a light of 1 in a lightRamp. Times a texel's linear value, it leaves an entry of the tone curve in
// the upper half of a word.
const lightScale = drawlist.ToneSteps << 32 / fullTexel

// lightRamp is the light of each channel along a segment, in fixed point.
type lightRamp struct{ r, g, b, stepR, stepG, stepB int64 }

func fixedLight(v float32) int64 { return int64(clamp(v, 0, 64) * lightScale) }

func (s *segment) lightRamp(planes *[3]plane, even bool) lightRamp {
	if even {
		return lightRamp{r: fixedLight(planes[0].first), g: fixedLight(planes[1].first), b: fixedLight(planes[2].first)}
	}
	channel := func(p *plane) (start, step int64) {
		start = fixedLight(p.at(s.first, s.y) * s.firstScale)
		return start, int64(float32(fixedLight(p.at(s.last, s.y)*s.lastScale)-start) * s.perStep)
	}
	var l lightRamp
	l.r, l.stepR = channel(&planes[0])
	l.g, l.stepG = channel(&planes[1])
	l.b, l.stepB = channel(&planes[2])
	return l
}

// shadeSurface colours a run of samples that starts at a column of a row. Their alpha is that of the material.
func (w *worker) shadeSurface(colours []uint32, f *face, column, row int) {
	sf := &w.tile.surfaces[f.surface-1]
	m := sf.shader
	if f.material != nil {
		w.shadeClay(colours, f, column, row)
	}
	for len(colours) > 0 {
		s, length := sf.segmentAt(column, row, len(colours))
		run := colours[:length]
		if f.material == nil {
			w.sample(run, sf, &m.albedo, &s)
		}
		if m.blended {
			sf.applyAlpha(run, &s)
		}
		if sf.shadowed || m.emission.Image != nil || m.glow != (vec{}) {
			w.lightInFull(run, sf, &s)
		} else {
			lightTexels(run, s.lightRamp(&sf.light, sf.even), w.tone())
		}
		colours, column = colours[length:], column+length
	}
}

// sample fills out with a texture's texels, or with white if there is no texture.
func (w *worker) sample(out []uint32, f *surfaceFace, sampler *texture.Sampler, s *segment) {
	if sampler.Image == nil || f.count == 0 {
		fill(out, math.MaxUint32)
		return
	}
	w.project(out, f, &f.projections[0], sampler, s)
	if f.count == 1 {
		return
	}
	// Each further projection gets its share of the weights so far.
	sum, sumStep := s.ramp(&f.projections[0].weight)
	for k := 1; k < f.count; k++ {
		other := w.tile.rows[0][:len(out)]
		w.project(other, f, &f.projections[k], sampler, s)
		weight, step := s.ramp(&f.projections[k].weight)
		sum, sumStep = sum+weight, sumStep+step
		for i := range out {
			share := (weight + float32(i)*step) / (sum + float32(i)*sumStep)
			out[i] = texture.Mix(out[i], other[i], uint32(256*clamp(share, 0, 1)))
		}
	}
}

// project samples one set of UVs, at the level that suits how fast they change on screen. A smooth frame mixes two.
func (w *worker) project(out []uint32, f *surfaceFace, p *projection, sampler *texture.Sampler, s *segment) {
	var r texture.Ramp
	r.U, r.StepU = s.ramp(&p.u)
	r.V, r.StepV = s.ramp(&p.v)
	half, scale := (s.last-s.first)/2, (s.firstScale+s.lastScale)/2
	u, v := r.U+r.StepU*half, r.V+r.StepV*half
	detail := sampler.Detail((p.u.perX-u*f.divisor.perX)*scale, (p.v.perX-v*f.divisor.perX)*scale,
		(p.u.perY-u*f.divisor.perY)*scale, (p.v.perY-v*f.divisor.perY)*scale)
	level := int(detail)
	share := uint32(256 * (detail - float32(level)))
	if !w.frame.Smooth || share == 0 {
		sampler.Sample(out, int(detail+0.5), r)
		return
	}
	coarser := w.tile.rows[1][:len(out)]
	sampler.Sample(out, level, r)
	sampler.Sample(coarser, level+1, r)
	for i := range out {
		out[i] = texture.Mix(out[i], coarser[i], share)
	}
}

// applyAlpha multiplies the alpha of texels by that of the tint.
func (f *surfaceFace) applyAlpha(texels []uint32, s *segment) {
	alpha, step := f.alpha.first, float32(0)
	if !f.even {
		alpha, step = s.ramp(&f.alpha)
	}
	if alpha == 1 && step == 0 {
		return
	}
	for i, texel := range texels {
		texels[i] = texel&^opaque | uint32(float32(texel>>24)*clamp(alpha, 0, 1)+0.5)<<24
		alpha += step
	}
}

// toned turns a texel's linear value times a fixed-point light into a byte for the screen.
func toned(tone *drawlist.ToneCurve, lit int64) uint32 {
	return uint32(tone[min(uint64(lit+1<<31)>>32, brightest)])
}

// lightTexels is lightInFull for a surface with no shadow and no emission, as most are while the camera moves.
func lightTexels(texels []uint32, l lightRamp, tone *drawlist.ToneCurve) {
	linear := toLinear()
	r, g, b := l.r, l.g, l.b
	for i, texel := range texels {
		texels[i] = texel&opaque | toned(tone, int64(linear[uint8(texel)])*r) |
			toned(tone, int64(linear[uint8(texel>>8)])*g)<<8 | toned(tone, int64(linear[uint8(texel>>16)])*b)<<16
		r, g, b = r+l.stepR, g+l.stepG, b+l.stepB
	}
}

func (w *worker) lightInFull(texels []uint32, f *surfaceFace, s *segment) {
	m, linear, tone := f.shader, toLinear(), w.tone()
	sunlit, glowing := w.tile.rows[2][:len(texels)], w.tile.rows[3][:len(texels)]
	l, sun := s.lightRamp(&f.light, f.even), lightRamp{}
	if f.shadowed {
		sun = s.lightRamp(&f.sun, f.even)
		w.shadows.lookUp(sunlit, f, s)
	}
	if m.emission.Image != nil {
		w.sample(glowing, f, &m.emission, s)
	}
	glow, perTexel := m.glow.narrow(), m.glowPerTexel.narrow()
	glowR, glowG, glowB := fixedLight(glow[0])*fullTexel, fixedLight(glow[1])*fullTexel, fixedLight(glow[2])*fullTexel
	for i, texel := range texels {
		share := int64(sunlit[i])
		r := glowR + int64(linear[uint8(texel)])*(l.r+sun.r*share>>8)
		g := glowG + int64(linear[uint8(texel>>8)])*(l.g+sun.g*share>>8)
		b := glowB + int64(linear[uint8(texel>>16)])*(l.b+sun.b*share>>8)
		if m.emission.Image != nil {
			r += int64(linear[uint8(glowing[i])]) * fixedLight(perTexel[0])
			g += int64(linear[uint8(glowing[i]>>8)]) * fixedLight(perTexel[1])
			b += int64(linear[uint8(glowing[i]>>16)]) * fixedLight(perTexel[2])
		}
		texels[i] = texel&opaque | toned(tone, r) | toned(tone, g)<<8 | toned(tone, b)<<16
		l.r, l.g, l.b = l.r+l.stepR, l.g+l.stepG, l.b+l.stepB
		sun.r, sun.g, sun.b = sun.r+sun.stepR, sun.g+sun.stepG, sun.b+sun.stepB
	}
}
