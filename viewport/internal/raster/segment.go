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

// shadeSurface colours a run of samples that starts at a column of a row. Their alpha is that of the material.
// Like shadeClay, it may write up to seven colours past the end.
func (w *worker) shadeSurface(colours []uint32, f *face, column, row int) {
	sf := &w.tile.surfaces[f.surface-1]
	m, run := sf.shader, &w.tile.run
	textured := f.material == nil && m.albedo.Image != nil
	if f.material != nil {
		w.shadeClay(colours, f, column, row)
	} else if !textured {
		fill(colours, math.MaxUint32)
	}
	for at := 0; at < len(colours) && (textured || m.blended || sf.shadowed || m.emits); {
		s, length := sf.segmentAt(column+at, row, len(colours)-at)
		if textured {
			w.sample(colours[at:][:length], sf, &m.albedo, &s)
		}
		if m.blended {
			sf.applyAlpha(colours[at:][:length], &s)
		}
		if sf.shadowed {
			w.shadows.lookUp(run.sunlit[at:][:length], sf, &s, w.vectors())
		}
		if m.emits {
			w.sample(run.glowing[at:][:length], sf, &m.emission, &s)
		}
		at += length
	}
	if w.vectors() {
		columns, rows := runFrom(column, row)
		lightVectors(colours, sf, run, columns, rows)
	} else {
		sf.lightUp(colours, run, float32(column), float32(row))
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
		sampler.Sample(out, int(detail+0.5), r, w.vectors())
		return
	}
	coarser := w.tile.rows[1][:len(out)]
	sampler.Sample(out, level, r, w.vectors())
	sampler.Sample(coarser, level+1, r, w.vectors())
	texture.MixAll(out, coarser, share, w.vectors())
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

// runLight is what lighting a run of samples needs besides their texels and their face.
type runLight struct {
	// sunlit is the share of the sun, in 256ths, and glowing the texels of the emission texture.
	sunlit, glowing [tileStride]uint32
	linear          *[256]float32
	tone            *drawlist.ToneCurve
}

// lightUp turns a run of texels, which starts at column x of row y, into colours. lightVectors does the same.
func (f *surfaceFace) lightUp(texels []uint32, run *runLight, x, y float32) {
	m := f.shader
	for i, texel := range texels {
		scale, colour := 1/f.lightDivisor.at(x, y), texel&opaque
		for c := range 3 {
			light := f.light[c].at(x, y)
			if f.shadowed {
				light += f.sun[c].at(x, y) * float32(run.sunlit[i]) / 256
			}
			light = m.glow[c] + light*scale*run.linear[uint8(texel>>(8*c))]
			if m.emits {
				light += m.glowPerTexel[c] * run.linear[uint8(run.glowing[i]>>(8*c))]
			}
			colour |= uint32(run.tone[int(clamp(light*drawlist.ToneSteps+0.5, 0, brightest))]) << (8 * c)
		}
		texels[i] = colour
		x++
	}
}
