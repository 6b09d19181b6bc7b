package drawlist

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scenescope/scenescope/model/geom"
)

// A mesh that is drawn with its materials is simplified by vertex clustering: all the vertices in a cell of a lattice
// move to the one that best keeps their faces and seams in place. They take the UVs and normals that are there, so
// textures stay whole. The error of each copy is measured, which lets a smooth mesh use much larger cells.

// simplified is a copy of a shape with fewer triangles.
type simplified struct {
	once  sync.Once
	shape *Shape
	// deviation is the furthest that a face or a seam has moved, as a share of the shape's size.
	deviation float32
}

// Simplified is the cheapest copy of s that looks the same with materials, when its diagonal is so many pixels long.
func (s *Shape) Simplified(pixels float64) *Shape {
	// These are shares of the diagonal, in pixels. On a cube's side they come to cells of 3.5 pixels, which hide any
	// change, and of 9, which are used if no face moves by more than one pixel.
	const safeCell, largestCell, mostDeviation = 6, 16, 1.7
	if s.Source == nil {
		return s.AtLeast(pixels / safeCell)
	}
	largest := float64(largestCell)
	for level := range s.simplified {
		side := cellsAt(level)
		if len(s.Triangles)/3 < 8*side*side {
			break // Merging would save little.
		}
		if pixels > largest*float64(side) {
			continue
		}
		c := &s.simplified[level]
		c.once.Do(func() { c.shape, c.deviation = s.clustered(float32(side)) })
		deviation := float64(c.deviation) * pixels
		if pixels <= safeCell*float64(side) || deviation <= mostDeviation {
			return c.shape
		}
		if deviation > 4*mostDeviation { // The next levels are not worth making.
			largest = safeCell
		}
	}
	return s
}

// clustering is the work of making one copy. Its vertices are split wherever their attributes differ.
type clustering struct {
	*Shape
	mesh *geom.Mesh
	// inMesh is each vertex's number in mesh, and cluster that of its cell.
	inMesh, cluster []uint32
	// inCube is each position once the bounds are scaled to a unit cube, so that no scale of a node adds to an error.
	inCube []geom.Vec3
	// target is the vertex to which each cluster moves.
	target []uint32
}

func (s *Shape) clustered(cells float32) (coarse *Shape, deviation float32) {
	c := newClustering(s, cells)
	c.chooseTargets()
	c.eachPlane(func(vertex uint32, normal geom.Vec3) {
		moved := c.inCube[c.target[c.cluster[vertex]]].Sub(c.inCube[vertex])
		deviation = max(deviation, mgl32.Abs(moved.Dot(normal)))
	})
	donors := c.donors()
	for vertex, donor := range donors {
		if !c.alike(c.inMesh[vertex], c.inMesh[donor]) {
			deviation = 1
		}
	}
	positions := make([]geom.Vec3, len(c.target))
	for cluster, vertex := range c.target {
		positions[cluster] = c.Positions[vertex]
	}
	var triangles []uint32
	attributes := &geom.Mesh{Normals: c.mesh.Normals, UVs: c.mesh.UVs, Colors: c.mesh.Colors}
	for t := c.Triangles; len(t) >= 3; t = t[3:] {
		if a, b, d := c.cluster[t[0]], c.cluster[t[1]], c.cluster[t[2]]; a != b && b != d && d != a {
			triangles = append(triangles, a, b, d)
			for _, vertex := range t[:3] {
				attributes.Triangles = append(attributes.Triangles, c.inMesh[donors[vertex]])
			}
		}
	}
	coarse = NewShape(positions, triangles, nil)
	coarse.Source = &Source{Mesh: attributes}
	return coarse, deviation
}

func newClustering(s *Shape, cells float32) *clustering {
	mesh, _ := s.Attributes(0)
	corners := mesh.Triangles[3*s.FirstTriangle:][:len(s.Triangles)]
	c := &clustering{mesh: mesh, Shape: &Shape{Positions: mesh.Positions, Triangles: corners, Bounds: s.Bounds}}
	if len(corners) < len(mesh.Triangles) {
		c.Shape = Part(mesh.Positions, corners)
	}
	c.inMesh, c.inCube = make([]uint32, len(c.Positions)), make([]geom.Vec3, len(c.Positions))
	for corner, vertex := range c.Triangles {
		c.inMesh[vertex] = corners[corner]
	}
	size := s.Bounds.Size()
	for i, p := range c.Positions {
		for axis := range p {
			c.inCube[i][axis] = (p[axis] - s.Bounds.Min[axis]) / max(size[axis], 1e-30)
		}
	}
	var count int
	c.cluster, count = c.weld(cells)
	c.target = make([]uint32, count)
	return c
}

// eachPlane visits the planes that each vertex should stay in: those of its faces, and one that stands upright on
// each of its edges that is a seam or a border. Those may move twice as far, so their normals are half as long.
func (c *clustering) eachPlane(visit func(vertex uint32, normal geom.Vec3)) {
	// Around an inner vertex every neighbour comes once before it and once after, so that they cancel.
	open, own := make([]uint32, len(c.Positions)), make([]uint32, len(c.Positions))
	for t := c.Triangles; len(t) >= 3; t = t[3:] {
		open[t[0]] += t[1] - t[2]
		open[t[1]] += t[2] - t[0]
		open[t[2]] += t[0] - t[1]
	}
	for i := range own {
		own[i] = uint32(i)
	}
	starts, fans := c.fans(own, len(own))
	isShared := func(from, to uint32) bool {
		fan := fans[starts[from]:starts[from+1]]
		for _, other := range fan[:min(len(fan), maxFan)] {
			t := c.Triangles[3*other:]
			if t[0] == to && t[1] == from || t[1] == to && t[2] == from || t[2] == to && t[0] == from {
				return true
			}
		}
		return false
	}
	for t := c.Triangles; len(t) >= 3; t = t[3:] {
		normal := geom.Unit(geom.Cross(c.inCube[t[1]].Sub(c.inCube[t[0]]), c.inCube[t[2]].Sub(c.inCube[t[0]])))
		for k, from := range t[:3] {
			visit(from, normal)
			to := t[(k+1)%3]
			if open[from] == 0 || open[to] == 0 || isShared(from, to) {
				continue
			}
			if along := c.inCube[to].Sub(c.inCube[from]); along.Dot(along) > 1e-10 {
				upright := geom.Unit(geom.Cross(along, normal)).Mul(0.5)
				visit(from, upright)
				visit(to, upright)
			}
		}
	}
}

// chooseTargets takes from each cluster the vertex with the least sum of squared distances to the cluster's planes.
func (c *clustering) chooseTargets() {
	// The sum at p is p·(matrix p) - 2 p·offset, plus a constant. p is measured from the cluster's last vertex.
	type quadric struct{ x, y, z, offset geom.Vec3 }
	quadrics := make([]quadric, len(c.target))
	for _, vertex := range c.Triangles {
		c.target[c.cluster[vertex]] = vertex
	}
	local := make([]geom.Vec3, len(c.inCube))
	for vertex, cluster := range c.cluster {
		local[vertex] = c.inCube[vertex].Sub(c.inCube[c.target[cluster]])
	}
	c.eachPlane(func(vertex uint32, n geom.Vec3) {
		q, distance := &quadrics[c.cluster[vertex]], n.Dot(local[vertex])
		for i, part := range n {
			q.x[i], q.y[i], q.z[i] = q.x[i]+n[0]*part, q.y[i]+n[1]*part, q.z[i]+n[2]*part
			q.offset[i] += distance * part
		}
	})
	least := make([]float32, len(c.target))
	for vertex, cluster := range c.cluster {
		q, p := &quadrics[cluster], local[vertex]
		sum := p[0]*q.x.Dot(p) + p[1]*q.y.Dot(p) + p[2]*q.z.Dot(p) - 2*q.offset.Dot(p)
		if sum < least[cluster] {
			least[cluster], c.target[cluster] = sum, uint32(vertex)
		}
	}
}

// donors gives for each vertex the one whose attributes it takes: of those that are joined to it by edges within its
// cell, and so lie on its side of any seam, the nearest to where they all move.
func (c *clustering) donors() []uint32 {
	donors := make([]uint32, len(c.Positions))
	for i := range donors {
		donors[i] = uint32(i)
	}
	find := func(v uint32) uint32 {
		for donors[v] != v {
			donors[v] = donors[donors[v]]
			v = donors[v]
		}
		return v
	}
	distance := func(v uint32) float32 { return c.inCube[v].Sub(c.inCube[c.target[c.cluster[v]]]).LenSqr() }
	for t := c.Triangles; len(t) >= 3; t = t[3:] {
		for k, from := range t[:3] {
			to := t[(k+1)%3]
			if c.cluster[from] != c.cluster[to] {
				continue
			}
			a, b := find(from), find(to)
			if a != b && distance(a) < distance(b) {
				a, b = b, a
			}
			donors[a] = b
		}
	}
	for i := range donors {
		donors[i] = find(uint32(i))
	}
	return donors
}

// alike reports whether one vertex of the mesh may stand in for another without a change in light or colour.
func (c *clustering) alike(a, b uint32) bool {
	const mostColorChange = 0.1
	m := c.mesh
	return (m.Normals == nil || m.Normals[a].Dot(m.Normals[b]) > creaseCosine) &&
		(m.Colors == nil || m.Colors[a].Sub(m.Colors[b]).Len() < mostColorChange)
}
