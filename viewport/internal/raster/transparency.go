package raster

import (
	"cmp"
	"slices"

	"github.com/scenescope/scenescope/internal/material"
)

func (c *candidate) shader() *shader {
	if c.surface == unlit {
		return nil
	}
	return c.bins.surfaces[c.surface].shader
}

// unhidden narrows a span to the samples from its first to its last that no solid hides.
func (t *tile) unhidden(s span, step float32) (from, to int) {
	depths := t.depth[s.start:][:s.length]
	to = len(depths)
	for from < to && !(s.at(from, step) > depths[from]) {
		from++
	}
	for from < to && !(s.at(to-1, step) > depths[to-1]) {
		to--
	}
	return from, to
}

// at is the inverse depth of sample i.
func (s span) at(i int, step float32) float32 { return s.invDepth + float32(float32(i)*step) }

// depthTestCutOut is depthTest for only those samples whose alpha reaches the material's cutoff.
func (w *worker) depthTestCutOut(spans []span, step float32, owner uint32) {
	t := &w.tile
	c := &t.solids[owner-1]
	least := uint32(c.shader().Surface.Cutoff*255 + 0.5)
	for _, s := range spans {
		from, to := t.unhidden(s, step)
		if from == to {
			continue
		}
		texels := t.rows[2][:s.length]
		w.sampleAlpha(texels[from:to], w.faceOf(c), int(s.start)%tileStride+from, int(s.start)/tileStride)
		depths, owners := t.depth[s.start:][:s.length], t.owner[s.start:][:s.length]
		for i := from; i < to; i++ {
			if invDepth := s.at(i, step); invDepth > depths[i] && texels[i]>>24 >= least {
				depths[i], owners[i] = invDepth, owner
			}
		}
	}
}

// sampleAlpha is shadeSurface for when only the alpha matters.
func (w *worker) sampleAlpha(texels []uint32, f *face, column, row int) {
	if f.uniform {
		fill(texels, f.colour)
		return
	}
	for sf := &w.tile.surfaces[f.surface-1]; len(texels) > 0; {
		s, length := sf.segmentAt(column, row, len(texels))
		w.sample(texels[:length], sf, &sf.shader.albedo, &s)
		sf.applyAlpha(texels[:length], &s)
		texels, column = texels[length:], column+length
	}
}

// drawBlended draws the tile's transparent triangles. Clay ones are faint enough to go in any order; where there are
// others, all go from back to front.
func (w *worker) drawBlended() {
	t := &w.tile
	isSurface := func(c candidate) bool { return c.surface != unlit && c.shader().Surface != nil }
	if slices.ContainsFunc(t.blended, isSurface) {
		nearness := func(c candidate) float32 {
			return c.corners[0].invDepth + c.corners[1].invDepth + c.corners[2].invDepth
		}
		slices.SortStableFunc(t.blended, func(a, b candidate) int { return cmp.Compare(nearness(a), nearness(b)) })
	}
	for i := range t.blended {
		c := &t.blended[i]
		spans, step := t.scan(&c.corners)
		if !isSurface(*c) {
			t.tint(spans, step.perX, w.blendedColour(*c))
			continue
		}
		for _, s := range spans {
			w.blendSpan(c, s, step.perX)
		}
	}
}

func (w *worker) blendSpan(c *candidate, s span, step float32) {
	t := &w.tile
	from, to := t.unhidden(s, step)
	if from == to {
		return
	}
	over, f := t.blending[:s.length], w.faceOf(c)
	if f.uniform {
		fill(over, f.colour)
	} else {
		w.shadeSurface(over[from:to], f, int(s.start)%tileStride+from, int(s.start)/tileStride)
	}
	depths, colours, mode := t.depth[s.start:][:s.length], t.colour[s.start:][:s.length], c.shader().Surface.Blend
	for i := from; i < to; i++ {
		if alpha := over[i] >> 24; alpha > 0 && s.at(i, step) > depths[i] {
			colours[i] = blend(colours[i], combine(colours[i], over[i], mode), alpha+alpha>>7)
		}
	}
}

// combine is what a blend mode makes of two colours at full alpha.
func combine(under, over uint32, mode material.Blend) (result uint32) {
	if mode == material.Mix {
		return over
	}
	for shift := 0; shift < 24; shift += 8 {
		a, b := under>>shift&255, over>>shift&255
		switch mode {
		case material.Add:
			result |= min(a+b, 255) << shift
		case material.Subtract:
			result |= (a - min(a, b)) << shift
		default:
			result |= a * b / 255 << shift
		}
	}
	return result
}
