package raster

import (
	"math"

	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// depthFade thins a crowd of wires. Three hundred overlapping outlines at full strength are one
// blot of colour; with the far ones faded, the near ones can be read and the rest give depth.
// The zero value fades nothing.
type depthFade struct {
	// Wires fade from the depth start, over the depth 1/perMetre, down to floor.
	start, perMetre, floor float64
	// steepness is how early in that range they fade.
	steepness float64
	// large is the size in samples at which a wire stands out from the crowd, and keeps its strength.
	large float64
	// excess is how many times more wires there are, or pixels of them, than a frame of low detail has time for.
	excess int
	// spared is the size in samples from which a wire is drawn in spite of that.
	spared float64
}

const (
	// fadeSample is about how many items of a pass are measured.
	fadeSample = 1500
	// clearCover is the share of its part of the picture that a pass may cover before it is thinned.
	clearCover = 0.1
	// maxOverdraw, divided by the detail in pixels, is how many times a pass may cover the whole picture over.
	maxOverdraw = 6
	// mostWires, divided by the same, is how many wires of a crowd it may draw.
	mostWires = 18_000
)

// depthFadeOf estimates how much of the picture a pass's wires would cover, and at what depths.
func (s *screen) depthFadeOf(pass *drawlist.Pass) depthFade {
	stride := pass.Batch.Len()/fadeSample + 1
	var count, style, sizes float64
	var sum, squares vec
	for item := range pass.Batch.Every(stride) {
		centre, radius := sphereAround(&item.Bounds)
		centre = s.viewFromWorld.point(centre)
		if pass.LineStyles[item.Style].Colour.A == 0 || !s.sees(centre, radius) || centre.z < s.near {
			continue
		}
		size := min(2*radius*s.samplesPerMetre(centre.z), s.height)
		at := s.project(centre)
		at = vec{clamp(at.x, 0, s.width), clamp(at.y, 0, s.height), centre.z}
		// A box or three rings have lines about five times as long as their size.
		count, sizes, style = count+1, sizes+size, style+5*size*s.lineScale*smallStrength(size/s.lineScale, 1)
		sum, squares = sum.add(at), squares.add(vec{at.x * at.x, at.y * at.y, at.z * at.z})
	}
	if count < 8 {
		return depthFade{}
	}
	// Evenly spread values have a range of 3.5 standard deviations.
	spread := func(sum, squares float64) float64 { return 3.5 * math.Sqrt(max(squares/count-sum*sum/count/count, 0)) }
	size, depths := sizes/count, spread(sum.z, squares.z)
	area := (spread(sum.x, squares.x) + size) * (spread(sum.y, squares.y) + size)
	allowed := clearCover * area / (style * float64(stride))
	if !(allowed < 1) {
		return depthFade{}
	}
	h := depthFade{
		start: sum.z/count - depths/2, perMetre: 1 / (depths + 1e-6), floor: max(0.45*allowed, 0.07),
		steepness: 1/allowed - 1, large: 4 * size,
	}
	if detail := s.detail / float64(s.samples); detail > 1 {
		h.spared = h.large * max(1, detail/2)
		h.excess = int(max(style/(maxOverdraw*s.width*s.height), count/mostWires) * float64(stride) * detail)
	}
	return h
}

// strength multiplies the opacity of a wire.
func (h *depthFade) strength(depth, size float64) float64 {
	if h.steepness == 0 {
		return 1
	}
	far := clamp((depth-h.start)*h.perMetre, 0, 1) * h.steepness
	fade := h.floor + (1-h.floor)/(1+far*(1+far))
	return clamp(size/h.large*2-1, fade, 1)
}

// ribs multiplies the opacity of the lines within a sphere's rim, which are the first to go.
func (h *depthFade) ribs() float64 { return clamp(1-h.steepness/3, 0, 1) }

// smallStrength fades wires that are small in pixels or have close lines, which would otherwise fill in.
func smallStrength(pixels, density float64) float64 { return clamp((0.18+pixels/56)/density, 0, 1) }
