package raster

import (
	"math"

	"github.com/scenescope/scenescope/model/geom"
)

// surfaceFace is how to shade one triangle of a textured or lit material within one tile. As in a face, each plane
// gives its value once divided by the divisor.
type surfaceFace struct {
	shader  *shader
	divisor plane
	// projections has the UVs: one set, or up to three with their weights for a triplanar material.
	projections [3]projection
	count       int
	// light and sun are the light of each channel times the tint. Where it is even, only their first is set.
	light, sun [3]plane
	// lightDivisor is the divisor of those and of alpha, which is 1 where they are even.
	lightDivisor plane
	alpha        plane
	even         bool
	// place is the position in the sun's space. slope is how much depth a metre across that space can hide.
	place    [3]plane
	slope    float32
	shadowed bool
}

// cornerAttributes are those of one triangle. Normals are in the world, and on the side of the eye.
type cornerAttributes struct {
	normals, localNormals [3]vec
	uvs                   [3]geom.Vec2
	tints                 [3]geom.Color
	curved, coloured      bool
}

func (a *cornerAttributes) read(s *surface, c *corners, world *affine, triangle uint32) {
	m := s.shader
	mesh, vertices := s.shape.Attributes(int(triangle))
	if mesh == nil || mesh.Normals == nil {
		a.normals, a.curved = s.smoothNormals(world, triangle, c.normal)
		flat := c.localNormal()
		a.localNormals = [3]vec{flat, flat, flat}
	} else {
		a.readNormals(mesh, vertices, c, world)
	}
	for i, vertex := range vertices {
		if mesh != nil && mesh.UVs != nil {
			a.uvs[i] = mesh.UVs[vertex]
		}
		a.tints[i] = m.tint
		if !m.Surface.VertexColors {
			continue
		}
		colour := geom.White()
		if mesh != nil && mesh.Colors != nil {
			colour = mesh.Colors[vertex]
		}
		if s.color != nil {
			colour = product(colour, *s.color)
		}
		a.tints[i] = product(m.tint, m.vertexColour(colour))
		a.coloured = a.coloured || a.tints[i] != a.tints[0]
	}
}

func (a *cornerAttributes) readNormals(mesh *geom.Mesh, vertices [3]uint32, c *corners, world *affine) {
	// The back of a face is lit as the front would be if it were turned round.
	turn := world.normals()
	side := math.Copysign(1, c.world[1].sub(c.world[0]).cross(c.world[2].sub(c.world[0])).dot(c.normal))
	for i, vertex := range vertices {
		a.localNormals[i] = vecOf(&mesh.Normals[vertex])
		if i > 0 && a.localNormals[i] == a.localNormals[0] {
			a.normals[i] = a.normals[0]
			continue
		}
		a.normals[i], a.curved = turn.vector(a.localNormals[i]).unit().mul(side), i > 0
	}
}

func (w *worker) setUpSurface(f *face, c *corners, s *surface, world *affine, triangle uint32) {
	m, t := s.shader, &w.tile
	var a cornerAttributes
	a.read(s, c, world, triangle)
	var light, sun [3]vec
	even := !a.coloured && (!a.curved || !w.lights(m))
	for i := 0; i == 0 || i < 3 && !even; i++ {
		light[i], sun[i] = w.lightOn(m, a.normals[i])
		light[i], sun[i] = tinted(light[i], &a.tints[i]), tinted(sun[i], &a.tints[i])
	}
	gridded := m.Surface.Gridded && w.screen.showsGrid(&m.clay, c)
	for i := 0; m.Surface.Gridded && !gridded && i < 3; i++ {
		mean := geom.Vec3(m.clay.mean).Vec4(1)
		light[i], sun[i] = tinted(light[i], &mean), tinted(sun[i], &mean)
	}
	textured, shadowed := m.albedo.Image != nil || m.emission.Image != nil, sun != [3]vec{}
	if even && !gridded && !textured && !shadowed {
		f.uniform, f.colour = true, shown(w.tone(), light[0].add(vecOf(&m.glow)), a.tints[0][3])
		return
	}
	var b barycentric
	b.set(&w.screen, &c.view, float64(t.origin.X), float64(t.origin.Y))
	t.surfaces = append(t.surfaces, surfaceFace{shader: m, divisor: b.plane(1, 1, 1), even: even, shadowed: shadowed})
	f.surface = int32(len(t.surfaces))
	f.scattered = !textured && !shadowed && !m.blended
	sf := &t.surfaces[f.surface-1]
	if even {
		sf.lightDivisor.first = 1
		sf.light, sf.sun, sf.alpha.first = constantPlanes(light[0]), constantPlanes(sun[0]), a.tints[0][3]
	} else {
		sf.light, sf.lightDivisor = b.planes(&light), sf.divisor
		sf.alpha = b.plane(float64(a.tints[0][3]), float64(a.tints[1][3]), float64(a.tints[2][3]))
	}
	if shadowed {
		if !even {
			sf.sun = b.planes(&sun)
		}
		w.shadows.place(sf, &b, c)
	}
	switch {
	case gridded: // the grid gives its albedo under a light of 1
		f.material, f.blur, f.divisor, f.light = &m.clay, float32(w.screen.samples), sf.divisor, sf.divisor
		f.placeGrid(&b, c, &a.normals, a.curved)
	case !textured:
	case !m.Surface.Triplanar:
		sf.mapUVs(&b, &a.uvs)
	case m.Surface.WorldTriplanar:
		sf.mapTriplanar(&b, &c.world, &a.normals)
	default:
		sf.mapTriplanar(&b, &c.local, &a.localNormals)
	}
}

func constantPlanes(v vec) [3]plane {
	return [3]plane{{first: float32(v.x)}, {first: float32(v.y)}, {first: float32(v.z)}}
}

func (b *barycentric) planes(at *[3]vec) [3]plane {
	return [3]plane{
		b.plane(at[0].x, at[1].x, at[2].x), b.plane(at[0].y, at[1].y, at[2].y), b.plane(at[0].z, at[1].z, at[2].z),
	}
}

// transformed applies the material's UV scale and offset. With repeat it drops whole textures, to keep numbers small.
func (f *surfaceFace) transformed(at [3]vec, flipY bool) *[3]vec {
	m := f.shader.Surface
	for i := range at {
		at[i] = tinted(at[i], &geom.Color{m.UVScale[0], m.UVScale[1], m.UVScale[2]}).add(vecOf(&m.UVOffset))
		if flipY {
			at[i].y = -at[i].y
		}
	}
	if whole := (vec{math.Floor(at[0].x), math.Floor(at[0].y), math.Floor(at[0].z)}); m.Repeat {
		at = [3]vec{at[0].sub(whole), at[1].sub(whole), at[2].sub(whole)}
	}
	return &at
}

func (f *surfaceFace) mapUVs(b *barycentric, uvs *[3]geom.Vec2) {
	var at [3]vec
	for i, uv := range uvs {
		at[i] = vec{x: float64(uv[0]), y: float64(uv[1])}
	}
	planes := b.planes(f.transformed(at, false))
	f.projections[0], f.count = projection{u: planes[0], v: planes[1]}, 1
}

// mapTriplanar adds a projection for each axis that the face is turned towards enough to show it.
func (f *surfaceFace) mapTriplanar(b *barycentric, positions, normals *[3]vec) {
	var weights [3]vec
	for i, normal := range normals {
		weights[i] = axisWeights(normal, clamp(float64(f.shader.Surface.TriplanarSharpness), 0, 150))
	}
	at := b.planes(f.transformed(*positions, true))
	shares := b.planes(&weights)
	sum := weights[0].add(weights[1]).add(weights[2])
	backwards := plane{-at[2].perX, -at[2].perY, -at[2].first}
	for axis, p := range [3]projection{
		{backwards, at[1], shares[0]}, {at[0], at[2], shares[1]}, {at[0], at[1], shares[2]},
	} {
		if [3]float64{sum.x, sum.y, sum.z}[axis] > 3*0.01 {
			f.projections[f.count] = p
			f.count++
		}
	}
}
