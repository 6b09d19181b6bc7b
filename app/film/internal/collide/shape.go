package collide

import (
	"math"
	"sync"

	"github.com/scenescope/scenescope/model/geom"
)

// Shape is a collision shape in its own space.
type Shape interface {
	bounds() geom.Box
	// cast finds the nearest point of a ray, up to reach, that is on or in the shape. The normal has any length.
	cast(from, direction Vec, reach float32) (distance float32, normal Vec, hit bool)
}

// entry is where a ray first is inside a convex shape, which for one that starts there is at once.
func entry(s Span, reach float32) (float32, bool) {
	s = s.Within(Span{0, reach})
	return s.Enter, s.Enter <= s.Exit
}

// Sphere is about the origin, and so are the other simple shapes.
type Sphere struct{ Radius float32 }

func (s Sphere) bounds() geom.Box { return geom.Box{}.Grown(s.Radius) }

func (s Sphere) cast(from, direction Vec, reach float32) (float32, Vec, bool) {
	distance, hit := entry(SphereSpan(from, direction, s.Radius), reach)
	return distance, from.Add(direction.Times(distance)), hit
}

// Box reaches as far as Half along each axis.
type Box struct{ Half Vec }

func (b Box) bounds() geom.Box { return geom.Centred(b.Half.Vec3()) }

func (b Box) cast(from, direction Vec, reach float32) (float32, Vec, bool) {
	distance, hit := entry(BoxSpan(from, direction, b.Half), reach)
	if !hit {
		return 0, Vec{}, false
	}
	p := from.Add(direction.Times(distance))
	x, y, z := abs(p.X)-b.Half.X, abs(p.Y)-b.Half.Y, abs(p.Z)-b.Half.Z
	switch {
	case x >= y && x >= z:
		return distance, Vec{X: p.X}, true
	case y >= z:
		return distance, Vec{Y: p.Y}, true
	}
	return distance, Vec{Z: p.Z}, true
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Cylinder stands along Y.
type Cylinder struct{ Radius, HalfHeight float32 }

func (c Cylinder) bounds() geom.Box { return geom.Centred(geom.Vec3{c.Radius, c.HalfHeight, c.Radius}) }

func (c Cylinder) cast(from, direction Vec, reach float32) (float32, Vec, bool) {
	side := SphereSpan(Vec{from.X, 0, from.Z}, Vec{direction.X, 0, direction.Z}, c.Radius)
	caps := slab(from.Y, direction.Y, c.HalfHeight)
	distance, hit := entry(side.Within(caps), reach)
	p := from.Add(direction.Times(distance))
	if caps.Enter > side.Enter {
		return distance, Vec{Y: p.Y}, hit
	}
	return distance, Vec{p.X, 0, p.Z}, hit
}

// Capsule is a Cylinder with half a sphere on each end.
type Capsule struct{ Middle Cylinder }

func (c Capsule) bounds() geom.Box {
	return geom.Centred(geom.Vec3{0, c.Middle.HalfHeight, 0}).Grown(c.Middle.Radius)
}

func (c Capsule) cast(from, direction Vec, reach float32) (float32, Vec, bool) {
	nearest, normal, found := c.Middle.cast(from, direction, reach)
	for _, y := range [2]float32{-c.Middle.HalfHeight, c.Middle.HalfHeight} {
		distance, n, hit := Sphere{c.Middle.Radius}.cast(from.Sub(Vec{Y: y}), direction, reach)
		if hit && (!found || distance < nearest) {
			nearest, normal, found = distance, n, true
		}
	}
	return nearest, normal, found
}

// Plane has behind it the points whose dot product with Normal is at most Distance.
type Plane struct {
	Normal   Vec
	Distance float32
}

// Convex is what lies behind all its Planes, and in Box.
type Convex struct {
	Planes []Plane
	Box    geom.Box
}

// NewHull takes the planes from the triangles of a convex mesh. A flat one is met like any sheet of triangles.
func NewHull(mesh *geom.Mesh) Shape {
	c, seen := &Convex{Box: mesh.Bounds}, map[Plane]bool{}
	for i := range mesh.TriangleCount() {
		a, _, _ := mesh.Triangle(i)
		normal := VecOf(mesh.Normal(i))
		if p := (Plane{normal, normal.Dot(VecOf(a))}); !seen[p] && normal != (Vec{}) {
			seen[p], c.Planes = true, append(c.Planes, p)
		}
	}
	for _, p := range c.Planes {
		if abs(p.Normal.Dot(c.Planes[0].Normal)) < 0.9999 {
			return c
		}
	}
	return NewTriangles(mesh, true)
}

func (c *Convex) bounds() geom.Box { return c.Box }

func (c *Convex) cast(from, direction Vec, reach float32) (float32, Vec, bool) {
	s, normal := Span{0, reach}, direction.Times(-1)
	for _, p := range c.Planes {
		above, closing := p.Normal.Dot(from)-p.Distance, -p.Normal.Dot(direction)
		switch distance := above / closing; {
		case closing > 0 && distance > s.Enter:
			s.Enter, normal = distance, p.Normal
		case closing < 0 && distance < s.Exit:
			s.Exit = distance
		case closing == 0 && above > 0:
			return 0, Vec{}, false
		}
	}
	return s.Enter, normal, s.Enter <= s.Exit
}

// triangles are hit from the front only, unless they are two-sided.
type triangles struct {
	mesh     *geom.Mesh
	twoSided bool
	index    func() *Index // built when the first ray comes near
}

// NewTriangles makes a shape of a mesh.
func NewTriangles(mesh *geom.Mesh, twoSided bool) Shape {
	return &triangles{mesh, twoSided, sync.OnceValue(func() *Index {
		boxes := make([]geom.Box, mesh.TriangleCount())
		for i := range boxes {
			a, b, c := mesh.Triangle(i)
			if box := (geom.Box{Min: a, Max: a}).Including(b).Including(c); box.Finite() {
				boxes[i] = Padded(box)
			}
		}
		index := NewIndex(boxes)
		return &index
	})}
}

func (t *triangles) bounds() geom.Box { return t.mesh.Bounds }

// cast is Möller and Trumbore's test. Triangles overlap by a little, so that no ray slips between two.
func (t *triangles) cast(from, direction Vec, reach float32) (_ float32, normal Vec, hit bool) {
	const overlap = 1e-5
	t.index().Along(from, direction, reach, func(i int32) float32 {
		a, b, c := t.mesh.Triangle(int(i))
		ab, ac, offset := VecOf(b.Sub(a)), VecOf(c.Sub(a)), from.Sub(VecOf(a))
		across, up := direction.Cross(ac), offset.Cross(ab)
		facing := ab.Dot(across)
		u, v, distance := offset.Dot(across)/facing, direction.Dot(up)/facing, ac.Dot(up)/facing
		if (facing > 0 || t.twoSided) && u >= -overlap && v >= -overlap && u+v <= 1+overlap &&
			distance >= 0 && distance <= reach {
			reach, normal, hit = distance, ab.Cross(ac), true
		}
		return reach
	})
	return reach, normal, hit
}
