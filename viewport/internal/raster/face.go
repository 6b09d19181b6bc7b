package raster

import (
	"math"

	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// plane is a value that is linear in the column and row of a tile's samples.
type plane struct{ perX, perY, first float32 }

func (p *plane) at(x, y float32) float32 { return p.first + p.perX*x + p.perY*y }

// projection is the grid as cast along one axis.
type projection struct{ u, v, weight plane }

// face is how to shade one triangle within one tile. Each plane gives its value once
// divided by the divisor, which corrects for perspective.
type face struct {
	divisor, light plane
	projections    [3]projection
	count          int32
	// blur is the width of the grid's filter, in samples.
	blur     float32
	material *clay
	// normal is zero for a face that has no edges drawn.
	normal vec
	// A uniform face is all of one colour, and has no planes.
	uniform bool
	colour  uint32
	// surface is one more than the index of the tile's surfaceFace that shades it, or 0 for clay.
	surface int32
	// A face that looks nothing up along its runs is scattered: its samples can be shaded in any order.
	scattered bool
	waiting   packet
}

// The grid fades out as its cells shrink to this many pixels.
const smallestCell = 3

// corners is a triangle in the spaces that shading needs.
type corners struct {
	local, world, view [3]vec
	// normal has length 1 and faces the eye.
	normal vec
}

func (w *worker) cornersOf(c *corners, surface *surface, world *affine, face uint32) {
	c.local[0], c.local[1], c.local[2] = triangleOf(surface.shape, int(face))
	for i := range 3 {
		c.world[i] = world.point(c.local[i])
		c.view[i] = w.screen.viewFromWorld.point(c.world[i])
	}
	c.normal = c.world[1].sub(c.world[0]).cross(c.world[2].sub(c.world[0])).unit()
	sight := w.screen.forward
	if !w.screen.orthographic {
		sight = c.world[0].sub(vecOf(&w.frame.View.Eye))
	}
	if c.normal.dot(sight) > 0 {
		c.normal = c.normal.mul(-1)
	}
}

func (w *worker) blendedColour(t candidate) uint32 {
	if t.surface == unlit {
		return t.face
	}
	surface := &t.bins.surfaces[t.surface]
	world := affineOf(&surface.item.WorldFromLocal)
	var c corners
	w.cornersOf(&c, surface, &world, t.face)
	return surface.shader.plain(0.1 + 1.2*w.screen.light(c.normal))
}

func (w *worker) setUp(f *face, t *candidate) {
	if t.surface == unlit {
		f.uniform, f.colour = true, t.face
		return
	}
	s, surface := &w.screen, &t.bins.surfaces[t.surface]
	world, m := s.worldOf(surface.item, surface.shader), &surface.shader.clay
	var c corners
	w.cornersOf(&c, surface, &world, t.face)
	if surface.edged {
		f.normal = c.normal
	}
	if surface.shader.Surface != nil {
		w.setUpSurface(f, &c, surface, &world, t.face)
		return
	}
	normals, curved := surface.smoothNormals(&world, t.face, c.normal)
	light := s.light(normals[0])
	gridded := s.showsGrid(m, &c)
	if !gridded && !curved {
		f.uniform, f.colour = true, m.plain(light)
		return
	}
	var b barycentric
	b.set(s, &c.view, float64(w.tile.origin.X), float64(w.tile.origin.Y))
	f.material, f.blur, f.divisor, f.scattered = m, float32(s.samples), b.plane(1, 1, 1), true
	if curved {
		f.light = b.plane(light, s.light(normals[1]), s.light(normals[2]))
	} else {
		f.light = b.plane(light, light, light)
	}
	if gridded {
		f.placeGrid(&b, &c, &normals, curved)
	}
}

// showsGrid reports whether a triangle is near enough for its grid to be seen.
func (s *screen) showsGrid(m *clay, c *corners) bool {
	cell := s.samplesPerMetre(min(c.view[0].z, c.view[1].z, c.view[2].z)) / m.cellsPerMetre
	return m.cellsPerMetre > 0 && (m.local || cell > smallestCell*float64(s.samples))
}

func (c *corners) localNormal() vec {
	return c.local[1].sub(c.local[0]).cross(c.local[2].sub(c.local[0])).unit()
}

// placeGrid casts the grid in the mesh's space or in the world's.
func (f *face) placeGrid(b *barycentric, c *corners, normals *[3]vec, curved bool) {
	if !f.material.local {
		f.castGrid(b, &c.world, normals, curved)
		return
	}
	normal := c.localNormal()
	f.castGrid(b, &c.local, &[3]vec{normal, normal, normal}, false)
}

// smoothNormals gives each corner's world normal, on the same side as the flat one.
func (s *surface) smoothNormals(world *affine, face uint32, flat vec) (normals [3]vec, curved bool) {
	normals = [3]vec{flat, flat, flat}
	packed := s.shape.CornerNormals()
	if packed == nil {
		return normals, false
	}
	turn := world.normals()
	for i := range normals {
		if p := &packed[3*int(face)+i]; *p != (drawlist.PackedNormal{}) {
			normal := turn.vector(vec{float64(p[0]), float64(p[1]), float64(p[2])})
			normals[i], curved = normal.mul(math.Copysign(1/normal.length(), normal.dot(flat))), true
		}
	}
	return normals, curved
}

// castGrid adds a projection for each axis that the face is turned towards enough to show it.
func (f *face) castGrid(b *barycentric, positions, normals *[3]vec, curved bool) {
	m := f.material
	wa := axisWeights(normals[0], m.sharpness)
	wb, wc := wa, wa
	if curved {
		wb, wc = axisWeights(normals[1], m.sharpness), axisWeights(normals[2], m.sharpness)
	}
	// Moving by an even number of cells changes nothing, and keeps the numbers small.
	a := positions[0].mul(m.cellsPerMetre)
	shift := vec{2 * math.Floor(a.x/2), 2 * math.Floor(a.y/2), 2 * math.Floor(a.z/2)}
	a = a.sub(shift)
	p, q := positions[1].mul(m.cellsPerMetre).sub(shift), positions[2].mul(m.cellsPerMetre).sub(shift)
	x, y, z := b.plane(a.x, p.x, q.x), b.plane(a.y, p.y, q.y), b.plane(a.z, p.z, q.z)
	cast := func(u, v plane, wa, wb, wc float64) {
		if wa+wb+wc > 3*0.03 {
			f.projections[f.count] = projection{u, v, b.plane(wa, wb, wc)}
			f.count++
		}
	}
	cast(z, y, wa.x, wb.x, wc.x)
	cast(x, z, wa.y, wb.y, wc.y)
	cast(x, y, wa.z, wb.z, wc.z)
}

// axisWeights is the share of each axis's projection on a surface with the normal n.
func axisWeights(n vec, sharpness float64) vec {
	n = vec{math.Abs(n.x), math.Abs(n.y), math.Abs(n.z)}
	switch sharpness {
	case 1: // The two usual values need no Pow.
	case 8:
		for range 3 {
			n = vec{n.x * n.x, n.y * n.y, n.z * n.z}
		}
	default:
		n = vec{math.Pow(n.x, sharpness), math.Pow(n.y, sharpness), math.Pow(n.z, sharpness)}
	}
	return n.mul(1 / (n.x + n.y + n.z + 1e-30))
}

// barycentric turns values at a triangle's corners into planes. It works in homogeneous
// coordinates, so corners behind the eye need no clipping.
type barycentric struct{ whole, second, third vec }

func (b *barycentric) set(s *screen, view *[3]vec, tileX, tileY float64) {
	var h [3]vec
	for i, p := range view {
		w := s.divisor(p.z)
		h[i] = vec{p.x + (s.centreX-tileX-0.5)*w, p.y + (s.centreY-tileY-0.5)*w, w}
	}
	ab, ac := h[1].sub(h[0]), h[2].sub(h[0])
	whole := ab.cross(ac)
	scale := 1 / whole.dot(h[0])
	b.whole, b.second, b.third = whole.mul(scale), ac.cross(h[0]).mul(scale), h[0].cross(ab).mul(scale)
}

func (b *barycentric) plane(first, second, third float64) plane {
	second, third = second-first, third-first
	return plane{
		float32(b.whole.x*first + b.second.x*second + b.third.x*third),
		float32(b.whole.y*first + b.second.y*second + b.third.y*third),
		float32(b.whole.z*first + b.second.z*second + b.third.z*third),
	}
}
