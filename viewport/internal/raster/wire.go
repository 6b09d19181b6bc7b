package raster

import (
	"math"

	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

const (
	// leastHaloed is the size in pixels from which a wire as open as a box has a halo.
	leastHaloed = 110
	// deepFade is the fade below which wires cannot be told apart.
	deepFade = 0.2
	// faintestRibs is the least strength at which a sphere's are worth drawing.
	faintestRibs = 0.05
)

func (w *worker) addWire(l *workerBins, p *placed, style drawlist.LineStyle, crowd *depthFade) {
	s := &w.screen
	pixels, density := p.size/s.lineScale, density(p.Shape)
	fade, ribs := crowd.strength(p.centre.z, p.size), crowd.ribs()
	// At low detail one wire, drawn stronger, stands for several that are deeply faded, or that are piled on one
	// another.
	share := 1
	if fade < deepFade {
		share = int(s.detail / float64(s.samples) * 0.8)
	}
	if p.size < crowd.spared && crowd.excess > 1 {
		share = max(share/crowd.excess, 1) * crowd.excess
	}
	if share > 1 && !p.selected {
		if p.number%share != 0 {
			return
		}
		fade = min(fade*float64(share), 1)
	}
	strength := smallStrength(pixels, density) * fade
	if p.selected {
		style.Colour, style.Width, style.Hidden = w.frame.Highlight, style.Width*1.3, 0.5
		strength, ribs = max(strength, 0.75/density), 1
	}
	if p.size < 4*s.detail {
		s.addSubpixelWire(l, p, style, strength)
		return
	}
	add := func(shape *drawlist.Shape, world *affine, strength float64) {
		line := s.strokeOf(style, strength)
		if pixels > leastHaloed*density && strength > 0.6 {
			line.kind = haloedStroke
		}
		for limit := 400 * min(s.detail, 2); shape.Simpler != nil && p.size < limit; limit /= 4 {
			shape = shape.Simpler
		}
		w.addSegments(l, &line, shape, world)
	}
	world := affineOf(&p.WorldFromLocal)
	if p.Shape.Rim == nil {
		add(p.Shape, &world, strength)
		return
	}
	eye := vecOf(&w.frame.View.Eye)
	if s.orthographic {
		eye = world.origin.add(s.forward.mul(-s.far))
	}
	rim, outside := world.rim(eye)
	if !outside {
		add(p.Shape, &world, strength)
		return
	}
	// A rim alone covers few pixels, so it need not fade as far.
	add(p.Shape.Rim, &rim, min(strength*(2-ribs), 1))
	ribs *= strength * clamp(pixels/120-0.2, 0, 0.65)
	if ribs > faintestRibs {
		add(p.Shape, &world, ribs)
	}
}

// addSubpixelWire stands in for a wire too small to have a shape: one short line.
func (s *screen) addSubpixelWire(l *workerBins, p *placed, style drawlist.LineStyle, strength float64) {
	speck := s.strokeOf(style, strength*clamp(p.size/2, 0.3, 1))
	at := s.project(p.centre)
	// It is as near as the front of the wire, or the solid inside would hide it.
	at.z = s.project(p.centre.sub(vec{z: p.size / 2 / s.samplesPerMetre(p.centre.z)})).z
	reach := vec{x: max(0.5, p.size/4)}
	speck.width = float32(clamp(2*reach.x, 1, hairline))
	s.addStroke(l, &speck, at.sub(reach), at.add(reach))
}

func (w *worker) addSegments(l *workerBins, line *stroke, shape *drawlist.Shape, world *affine) {
	s := &w.screen
	view := s.viewFromLocal(world)
	vertices := w.projectShape(shape, &view)
	for ends := shape.Lines; len(ends) >= 2; ends = ends[2:] {
		if a, b := &vertices[ends[0]], &vertices[ends[1]]; !a.behind && !b.behind {
			s.addStroke(l, line, a.vec(), b.vec())
		} else {
			s.addSegment(l, line, view.point(vecOf(&shape.Positions[ends[0]])),
				view.point(vecOf(&shape.Positions[ends[1]])))
		}
	}
}

// rim places the unit circle of the XY plane on the outline, seen from eye, of the
// unit sphere that t places. It reports false when the eye is inside, and there is none.
func (t *affine) rim(eye vec) (affine, bool) {
	cofactors, offset := t.normals(), eye.sub(t.origin)
	local := vec{
		cofactors.x.dot(offset), cofactors.y.dot(offset), cofactors.z.dot(offset),
	}.mul(1 / t.x.dot(cofactors.x))
	inset := 1 / local.dot(local)
	if !(inset < 1) {
		return affine{}, false
	}
	other := vec{y: 1}
	if local.y*local.y*inset > 0.5 {
		other = vec{x: 1}
	}
	radius := math.Sqrt(1 - inset)
	across := local.cross(other).unit()
	up := across.cross(local).unit()
	return affine{x: t.vector(across.mul(radius)), y: t.vector(up.mul(radius)), origin: t.point(local.mul(inset))}, true
}

// density is how much closer together a wire's lines are than a box's. One with a simpler copy is made of curves, not
// of a net.
func density(s *drawlist.Shape) float64 {
	if s.Simpler != nil {
		return 1
	}
	return clamp(math.Sqrt(float64(len(s.Lines))/24), 1, 12)
}
