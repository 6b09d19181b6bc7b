package csg

import "github.com/scenescope/scenescope/model/geom"

// This file lays out the UVs of each kind of brush as Godot does, oddities included.

func cornerAt(at vec, u, v float64) texturedCorner {
	return texturedCorner{at, geom.Attributes{UV: geom.Vec2{float32(u), float32(v)}}}
}

// texturedGrid covers a grid of corners with curved triangles.
func texturedGrid(rows, columns int, at func(row, column int) texturedCorner) (triangles []texturedTriangle) {
	for row := range rows {
		for column := range columns {
			a, b, c, d := at(row, column), at(row+1, column), at(row+1, column+1), at(row, column+1)
			triangles = append(triangles,
				texturedTriangle{[3]texturedCorner{a, b, c}, true}, texturedTriangle{[3]texturedCorner{a, c, d}, true})
		}
	}
	return triangles
}

// wrapped is how far a step is around a circle. The last one returns to 0, so the whole texture runs backwards there.
func wrapped(step, steps int) float64 { return float64(step%steps) / float64(steps) }

// boxUVs gives each side the whole texture.
func boxUVs(size geom.Vec3) (triangles []texturedTriangle) {
	for axis := range 3 {
		for _, side := range [2]float32{-1, 1} {
			triangles = append(triangles, texturedGrid(1, 1, func(u, v int) texturedCorner {
				var p geom.Vec3
				p[axis], p[(axis+1)%3], p[(axis+2)%3] = side, float32(1-2*u), side*float32(1-2*v)
				return cornerAt(widen(geom.Vec3{p[0] * size[0], p[1] * size[1], p[2] * size[2]}).scale(0.5),
					float64(u), float64(v))
			})...)
		}
	}
	return triangles
}

// cylinderUVs takes the vertex at a level, 0 or 1, and a side.
func cylinderUVs(sides int, height float64, cone bool, at func(level, side int) vec) []texturedTriangle {
	triangles := texturedGrid(1, sides, func(level, side int) texturedCorner {
		return cornerAt(at(level, side), wrapped(side, sides), float64(level))
	})
	// A cap's rim lies along the top edge of the texture, and its centre in the middle.
	rim := func(side int) float64 {
		_, cos := turn(side, sides)
		return (cos + 1) / 2
	}
	for level := 0; level == 0 || level == 1 && !cone; level++ {
		centre := cornerAt(vec{y: (float64(level) - 0.5) * height}, 0.5, 0.5)
		for side := range sides {
			triangles = append(triangles, texturedTriangle{corners: [3]texturedCorner{
				centre, cornerAt(at(level, side), rim(side+level), 0), cornerAt(at(level, side+1),
					rim(side+1-level), 0),
			}})
		}
	}
	return triangles
}

// uvs puts the sides of a loft in the upper half of the texture, and its two caps side by side in the lower.
func (l loft) uvs(o outline, vertices []vec) (triangles []texturedTriangle) {
	n, links := len(o.points), len(l.frames)
	if !l.joined {
		links--
		triangles = append(capUVs(o, vertices[:n], false), capUVs(o, vertices[links*n:], true)...)
	}
	for k := range links {
		triangles = append(triangles, texturedGrid(n, 1, func(j, end int) texturedCorner {
			u := float64(end)
			if l.u != nil {
				u = l.u(k + end)
			}
			return cornerAt(vertices[(k+end)%len(l.frames)*n+j%n], u, float64(j)/float64(2*n))
		})...)
	}
	return triangles
}

func capUVs(o outline, vertices []vec, back bool) (triangles []texturedTriangle) {
	low, high := o.points[0], o.points[0]
	for _, p := range o.points {
		low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
	}
	at := func(i int32) texturedCorner {
		p, size := o.points[i].sub(low), high.sub(low)
		u := p.x / size.x / 2
		if back {
			u = 1 - u
		}
		return cornerAt(vertices[i], u, 1-p.y/size.y/2)
	}
	for _, f := range o.faces {
		for k := 2; k < len(f); k++ {
			triangles = append(triangles, texturedTriangle{corners: [3]texturedCorner{at(f[0]), at(f[k-1]), at(f[k])}})
		}
	}
	return triangles
}

// meshUVs keeps a mesh's UVs. A triangle is curved if the normals of its corners differ.
func meshUVs(m *geom.Mesh) []texturedTriangle {
	m = m.WithAttributes()
	triangles := make([]texturedTriangle, m.TriangleCount())
	for corner, vertex := range m.Triangles[:3*len(triangles)] {
		t := &triangles[corner/3]
		t.corners[corner%3].at = widen(m.Positions[vertex])
		if m.UVs != nil {
			t.corners[corner%3].UV = m.UVs[vertex]
		}
		if m.Normals != nil && geom.Length(m.Normals[vertex].Sub(m.Normals[m.Triangles[corner/3*3]])) > 1e-4 {
			t.curved = true
		}
	}
	return triangles
}
