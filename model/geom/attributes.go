package geom

import "github.com/go-gl/mathgl/mgl32"

// Vec2 is a UV: a place in a texture, from (0, 0) at its top left to (1, 1) at its bottom right.
type Vec2 = mgl32.Vec2

// Color is red, green, blue and alpha, each from 0 to 1.
type Color = mgl32.Vec4

// White is the vertex colour that changes nothing.
func White() Color { return Color{1, 1, 1, 1} }

// Attributes are what a corner of a triangle has besides its position.
type Attributes struct {
	// Normal may have any length. Zero stands for that of the triangle.
	Normal Vec3
	UV     Vec2
	Color  Color
}

// AttributeFunc gives the attributes of the corner Triangles[corner] of a mesh.
type AttributeFunc func(corner int) Attributes

// WithAttributes gives the mesh with its Normals, UVs and Colors: the same triangles in the same order, with a vertex
// split wherever its corners differ. The work is done on every call, so keep the result.
func (m *Mesh) WithAttributes() *Mesh {
	if m == nil || m.LoadAttributes == nil {
		return m
	}
	attributesOf := m.LoadAttributes()
	full := &Mesh{Triangles: make([]uint32, len(m.Triangles)), SurfaceEnds: m.SurfaceEnds, Bounds: m.Bounds}
	latest := make([]uint32, len(m.Positions)) // for each position, 1 + the last vertex made of it
	var earlier []uint32                       // for each vertex, 1 + the one made of its position before it
	// find gives 1 + a vertex that is the same, or 0. It gives up early, to stay quick at the tip of a cone.
	find := func(v uint32, a Attributes) uint32 {
		for tries := 0; v != 0 && tries < 8; v, tries = earlier[v-1], tries+1 {
			if a == (Attributes{full.Normals[v-1], full.UVs[v-1], full.Colors[v-1]}) {
				return v
			}
		}
		return 0
	}
	hasNormals, hasColors := false, false
	for corner, position := range m.Triangles {
		a := attributesOf(corner)
		hasNormals, hasColors = hasNormals || a.Normal != Vec3{}, hasColors || a.Color != White()
		a.Normal = Unit(a.Normal)
		if a.Normal == (Vec3{}) {
			a.Normal = m.Normal(corner / 3)
		}
		v := find(latest[position], a)
		if v == 0 {
			full.Positions, full.Normals = append(full.Positions, m.Positions[position]), append(full.Normals, a.Normal)
			full.UVs, full.Colors = append(full.UVs, a.UV), append(full.Colors, a.Color)
			v, earlier = uint32(len(full.Positions)), append(earlier, latest[position])
			latest[position] = v
		}
		full.Triangles[corner] = v - 1
	}
	if !hasNormals {
		full.Normals = nil
	}
	if !hasColors {
		full.Colors = nil
	}
	return full
}

// Normal is the unit normal of the front of triangle i.
func (m *Mesh) Normal(i int) Vec3 {
	a, b, c := m.Triangle(i)
	return Unit(Cross(b.Sub(a), c.Sub(a)))
}

// Normal maps the normal of a surface. The result has any length, and a mirror turns it with the surface's winding.
func (t Transform) Normal(n Vec3) Vec3 {
	return Transform{X: Cross(t.Y, t.Z), Y: Cross(t.Z, t.X), Z: Cross(t.X, t.Y)}.Vector(n)
}
