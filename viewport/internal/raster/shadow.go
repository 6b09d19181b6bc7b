package raster

import (
	"image"
	"math"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// shadowMaps are the depths of the scene as the sun sees it. Each map covers the view up to a greater distance than
// the one before, at a coarser scale.
//
// The sun's space has its origin at the eye, z towards the sun, and metres for its unit.
type shadowMaps struct {
	maps         [3]shadowMap
	count, side  int
	sunFromWorld affine
	// reach is added to z to give a depth, which so is never 0.
	reach float64

	rasteriser *Rasteriser
	passes     []drawlist.Pass
}

type shadowMap struct {
	depths []float32
	// left and top are the sun's x and y at the map's corner.
	left, top, texelsPerMetre float32
}

// draw makes the maps for a frame of some size, or none if it has no shadows.
func (s *shadowMaps) draw(main *Rasteriser, frame *drawlist.Frame, size image.Point) {
	s.count = 0
	l := frame.Lighting
	if l == nil || l.ShadowFocus <= 0 || len(l.Suns) == 0 || !l.Suns[0].Shadows {
		return
	}
	axes := s.aim(vecOf(&l.Suns[0].Towards), vecOf(&frame.View.Eye))
	scene := s.takeSolids(frame.Passes)
	if scene.Empty() {
		return
	}
	if s.rasteriser == nil {
		s.rasteriser = new(Rasteriser)
	}
	s.rasteriser.Workers, s.rasteriser.Portable, s.rasteriser.shaders = main.Workers, main.Portable, main.shaders
	s.side = min(max(size.X*5/4, size.Y*5/4, 512), 2048) &^ (tileSize - 1)
	s.reach = 1 + 1.01*float64(max(-scene.Min[2], scene.Max[2]))
	for _, distance := range [len(s.maps)]float32{0.6, 2, 8} {
		area, seen := s.inSight(&frame.View, size, distance*l.ShadowFocus, scene)
		if !seen {
			continue
		}
		s.drawMap(frame, area, axes)
		if area.Size()[0] >= scene.Size()[0] && area.Size()[1] >= scene.Size()[1] {
			break
		}
	}
	clear(s.passes)
}

// aim sets up the sun's space, and gives its axes in the world.
func (s *shadowMaps) aim(towards, eye vec) affine {
	other := vec{y: 1}
	if math.Abs(towards.y) > 0.99 {
		other = vec{z: 1}
	}
	x := other.cross(towards).unit()
	y := towards.cross(x)
	s.sunFromWorld = affine{x: vec{x.x, y.x, towards.x}, y: vec{x.y, y.y, towards.y}, z: vec{x.z, y.z, towards.z}}
	s.sunFromWorld.origin = s.sunFromWorld.vector(eye).mul(-1)
	return affine{x, y, towards, eye}
}

// takeSolids keeps the solids of some passes, in their places, and gives the box around them in the sun's space.
func (s *shadowMaps) takeSolids(passes []drawlist.Pass) geom.Box {
	t, box := &s.sunFromWorld, geom.EmptyBox()
	sunFromWorld := geom.Transform{X: t.x.narrow(), Y: t.y.narrow(), Z: t.z.narrow(), Origin: t.origin.narrow()}
	s.passes = s.passes[:0]
	for _, pass := range passes {
		if pass.Materials == nil {
			break // wires come after all the solids that cast shadows
		}
		s.passes = append(s.passes, drawlist.Pass{Batch: pass.Batch, Materials: pass.Materials})
		for _, g := range pass.Batch.Groups() {
			box = box.Union(sunFromWorld.Box(g.Bounds))
		}
	}
	return box
}

// inSight is the part of the scene's box, in the sun's space, that the view reaches within a distance.
func (s *shadowMaps) inSight(view *drawlist.View, size image.Point, distance float32, scene geom.Box) (geom.Box, bool) {
	box := geom.EmptyBox()
	for corner := range 8 {
		depth := float64(corner>>2) * float64(distance)
		metres := depth / float64(view.Focal)
		if view.Orthographic {
			depth, metres = 2*depth-float64(distance)*0.75, 1/float64(view.Focal)
		}
		across, up := (float64(corner&1)-0.5)*float64(size.X)*metres, (float64(corner>>1&1)-0.5)*float64(size.Y)*metres
		offset := vecOf(&view.Forward).mul(depth).add(vecOf(&view.Right).mul(across)).add(vecOf(&view.Up).mul(up))
		box = box.Including(s.sunFromWorld.vector(offset).narrow())
	}
	for axis := range 3 {
		box.Min[axis], box.Max[axis] = max(box.Min[axis], scene.Min[axis]), min(box.Max[axis], scene.Max[axis])
	}
	return box, !box.Empty() && box.Size()[0]+box.Size()[1] > 0
}

func (s *shadowMaps) drawMap(frame *drawlist.Frame, area geom.Box, axes affine) {
	m, centre := &s.maps[s.count], area.Centre()
	width := 1.01 * max(area.Size()[0], area.Size()[1])
	m.left, m.top, m.texelsPerMetre = centre[0]-width/2, centre[1]+width/2, float32(s.side)/width
	m.depths = resized(m.depths, s.side*s.side)
	s.count++
	s.rasteriser.drawDepths(m.depths, s.side, &drawlist.Frame{
		View: drawlist.View{
			Eye:   axes.point(vec{x: float64(centre[0]), y: float64(centre[1])}).narrow(),
			Right: axes.x.narrow(), Up: axes.y.narrow(), Forward: axes.z.mul(-1).narrow(),
			Focal: m.texelsPerMetre, Near: -float32(s.reach), Far: float32(s.reach), Orthographic: true,
		},
		Detail: 0.3, Passes: s.passes, Cuts: frame.Cuts, Clip: frame.Clip, Hidden: frame.Hidden,
		Unwanted: frame.Unwanted,
	})
}

func (w *worker) drawDepthTile(index int) {
	t := &w.tile
	t.origin, t.extent = w.screen.tileOrigin(index), tileSize
	w.findNearest(index)
	for row := range tileSize {
		copy(w.depths[(t.origin.Y+row)*w.screen.size.X+t.origin.X:], t.depth[row*tileStride:][:tileSize])
	}
}

// place tells a face where it is in the sun's space.
func (s *shadowMaps) place(f *surfaceFace, b *barycentric, c *corners) {
	var at [3]vec
	for i, p := range c.world {
		at[i] = s.sunFromWorld.point(p).add(vec{z: s.reach})
	}
	n := s.sunFromWorld.vector(c.normal)
	f.place, f.slope = b.planes(&at), float32(clamp((math.Abs(n.x)+math.Abs(n.y))/math.Abs(n.z), 0, 12))
}

// shadowRamp is a run of evenly spaced places in a map, in 256ths of a texel, and their depths.
type shadowRamp struct{ column, row, depth, perColumn, perRow, perDepth float32 }

// lookUp gives, in 256ths, how much of the sun reaches each sample of a segment.
// With vectors it may write up to seven more.
func (s *shadowMaps) lookUp(sunlit []uint32, f *surfaceFace, seg *segment, vectors bool) {
	x, stepX := seg.ramp(&f.place[0])
	y, stepY := seg.ramp(&f.place[1])
	z, stepZ := seg.ramp(&f.place[2])
	last, steps := float32(s.side-1), float32(len(sunlit)-1)
	inside := func(start, step float32) bool {
		return min(start, start+step*steps) >= 0 && max(start, start+step*steps) < last
	}
	for i := range s.maps[:s.count] {
		m := &s.maps[i]
		column, perColumn := (x-m.left)*m.texelsPerMetre-0.5, stepX*m.texelsPerMetre
		row, perRow := (m.top-y)*m.texelsPerMetre-0.5, -stepY*m.texelsPerMetre
		if !inside(column, perColumn) || !inside(row, perRow) {
			continue
		}
		// The bias keeps a surface from shading itself within the texels that are compared.
		z += (1.5+1.1*f.slope)/m.texelsPerMetre + 4e-6*float32(s.reach)
		ramp := shadowRamp{column * 256, row * 256, z, perColumn * 256, perRow * 256, stepZ}
		if vectors {
			shadowVectors(sunlit, &m.depths[0], int32(s.side), &ramp)
			return
		}
		for k := range sunlit {
			at := float32(k)
			sunlit[k] = m.filtered(s.side, int(ramp.column+float32(at*ramp.perColumn)),
				int(ramp.row+float32(at*ramp.perRow)), z+float32(at*stepZ))
		}
		return
	}
	fill(sunlit, 256)
}

// filtered compares a depth with the four texels around a place, which is in 256ths of a texel.
func (m *shadowMap) filtered(side, column, row int, depth float32) uint32 {
	at := min(max(row>>8, 0), side-2)*side + min(max(column>>8, 0), side-2)
	across, down := uint32(column&255), uint32(row&255)
	pair := func(depths []float32) (lit uint32) {
		if depth >= depths[0] {
			lit = 256 - across
		}
		if depth >= depths[1] {
			lit += across
		}
		return lit
	}
	return (pair(m.depths[at:])*(256-down) + pair(m.depths[at+side:])*down) >> 8
}
