// Package primitive builds the meshes of Godot's primitive meshes and collision shapes from plain
// numbers, with the same vertices and so the same boxes.
package primitive

import (
	"github.com/scenescope/scenescope/model/curve"
	"github.com/scenescope/scenescope/model/geom"
)

// quads turns anticlockwise quads into triangles.
func quads(corners ...uint32) (triangles []uint32) {
	for q := corners; len(q) >= 4; q = q[4:] {
		triangles = append(triangles, q[0], q[1], q[2], q[0], q[2], q[3])
	}
	return triangles
}

// Flip turns every face of a new mesh round.
func Flip(mesh *geom.Mesh) {
	for t := mesh.Triangles; len(t) >= 3; t = t[3:] {
		t[1], t[2] = t[2], t[1]
	}
	if load := mesh.LoadAttributes; load != nil {
		mesh.LoadAttributes = func() geom.AttributeFunc {
			unflipped := load()
			return func(corner int) geom.Attributes {
				a := unflipped(corner)
				if geom.Dot(a.Normal, mesh.Normal(corner/3)) < 0 {
					a.Normal = geom.Scaled(a.Normal, -1)
				}
				return a
			}
		}
	}
}

// Box is centred on the origin.
func Box(size geom.Vec3) *geom.Mesh {
	triangles := quads(0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6)
	return withAtlas(geom.NewMesh(boxCorners(size), triangles), func() ([]geom.Vec3, []int) {
		return boxCorners(geom.Vec3{1, 1, 1}), []int{
			leftSide, leftSide, rightSide, rightSide, bottomSide, bottomSide,
			topSide, topSide, backSide, backSide, frontSide, frontSide,
		}
	})
}

func boxCorners(size geom.Vec3) []geom.Vec3 {
	box, corners := geom.Centred(geom.Scaled(size, 0.5)), make([]geom.Vec3, 8)
	for i := range corners {
		corners[i] = box.Corner(i)
	}
	return corners
}

// Plane is a rectangle that faces along the X (0), Y (1) or Z (2) axis.
func Plane(size [2]float32, facing int, centre geom.Vec3) *geom.Mesh {
	u, v := geom.Vec3{size[0] / 2, 0, 0}, geom.Vec3{0, size[1] / 2, 0}
	switch facing {
	case 0:
		u = geom.Vec3{0, 0, -size[0] / 2}
	case 1:
		v = geom.Vec3{0, 0, -size[1] / 2}
	}
	return rectangle(centre, u, v)
}

func rectangle(centre, u, v geom.Vec3) *geom.Mesh {
	corners := []geom.Vec3{centre.Sub(u).Sub(v), centre.Add(u).Sub(v), centre.Add(u).Add(v), centre.Sub(u).Add(v)}
	return withUVs(geom.NewMesh(corners, quads(0, 1, 2, 3)), []geom.Vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}})
}

// Patch is a 20 m square of the endless plane with a normal and a distance from the origin.
func Patch(normal geom.Vec3, distance float32) *geom.Mesh {
	frame := curve.Facing(geom.Scaled(normal, -1), geom.Vec3{0, 1, 0})
	return rectangle(geom.Scaled(frame.Z, distance), geom.Scaled(frame.X, 10), geom.Scaled(frame.Y, 10))
}

// Prism is a wedge whose ridge runs along Z, at a fraction of the way from left to right.
func Prism(size geom.Vec3, ridge float32) *geom.Mesh {
	corners := func(size geom.Vec3) []geom.Vec3 {
		x, y, z := size[0]/2, size[1]/2, size[2]/2
		top := (ridge - 0.5) * size[0]
		return []geom.Vec3{{-x, -y, z}, {x, -y, z}, {top, y, z}, {-x, -y, -z}, {x, -y, -z}, {top, y, -z}}
	}
	triangles := append(quads(0, 3, 4, 1, 1, 4, 5, 2, 2, 5, 3, 0), 0, 1, 2, 3, 5, 4)
	return withAtlas(geom.NewMesh(corners(size), triangles), func() ([]geom.Vec3, []int) {
		return corners(geom.Vec3{1, 1, 1}),
			[]int{bottomSide, bottomSide, rightSide, rightSide, leftSide, leftSide, frontSide, backSide}
	})
}

// Ribbon is a strip along Y whose half width follows a profile, with a second one across it if cross.
func Ribbon(profile Profile, cross bool) *geom.Mesh {
	sides := []geom.Vec3{{1, 0, 0}}
	if cross {
		sides = append(sides, geom.Vec3{0, 0, 1})
	}
	var positions []geom.Vec3
	var uvs []geom.Vec2
	var triangles []uint32
	for _, side := range sides {
		for i, ring := range profile {
			middle, out := geom.Vec3{0, ring.Y, 0}, geom.Scaled(side, ring.Radius)
			if n := uint32(len(positions)); i > 0 && side[0] == 1 {
				triangles = append(triangles, quads(n-2, n, n+1, n-1)...)
			} else if i > 0 { // the second strip faces +X
				triangles = append(triangles, quads(n-1, n+1, n, n-2)...)
			}
			positions = append(positions, middle.Sub(out), middle.Add(out))
			v := float32(i) / float32(len(profile)-1)
			uvs = append(uvs, geom.Vec2{0, v}, geom.Vec2{1, v})
		}
	}
	return withUVs(geom.NewMesh(positions, triangles), uvs)
}

// Soup is Godot's list of clockwise triangles, three points each.
func Soup(points []geom.Vec3) *geom.Mesh {
	triangles := make([]uint32, len(points)/3*3)
	for i := range triangles {
		triangles[i] = uint32(i)
	}
	mesh := geom.NewMesh(points, triangles)
	Flip(mesh)
	return mesh
}

// Terrain is a centred grid of heights one metre apart, in rows of the given width along X.
func Terrain(width int, heights []float32) *geom.Mesh {
	depth := len(heights) / width
	positions := make([]geom.Vec3, len(heights))
	var triangles []uint32
	for i, y := range heights {
		x, z := i%width, i/width
		positions[i] = geom.Vec3{float32(x) - float32(width-1)/2, y, float32(z) - float32(depth-1)/2}
		if at, row := uint32(i), uint32(width); x > 0 && z > 0 {
			triangles = append(triangles, at-row-1, at-1, at, at-row-1, at, at-row)
		}
	}
	return geom.NewMesh(positions, triangles)
}

// Extrusion is the edges of an outline on X and Y, given as pairs, pulled out to a depth about z = 0.
func Extrusion(outline []float32, depth float32) *geom.Mesh {
	count := uint32(len(outline) / 2)
	var positions []geom.Vec3
	var lines []uint32
	for i := range count {
		x, y, next := outline[2*i], outline[2*i+1], 2*((i+1)%count)
		positions = append(positions, geom.Vec3{x, y, depth / 2}, geom.Vec3{x, y, -depth / 2})
		lines = append(lines, 2*i, 2*i+1, 2*i, next, 2*i+1, next+1)
	}
	mesh := geom.NewMesh(positions, nil)
	mesh.Lines = lines
	return mesh
}

// Outlined gives a new mesh Lines along its creases and borders.
func Outlined(mesh *geom.Mesh) *geom.Mesh {
	const flatCosine = 0.9999
	type edge [2]geom.Vec3
	type side struct {
		from, to uint32
		normal   geom.Vec3
		flat     bool
	}
	var sides []side
	seen := make(map[edge]int, len(mesh.Triangles)/2)
	for t := range mesh.TriangleCount() {
		a, b, c := mesh.Triangle(t)
		normal := geom.Unit(geom.Cross(b.Sub(a), c.Sub(a)))
		for k := range 3 {
			from, to := mesh.Triangles[3*t+k], mesh.Triangles[3*t+(k+1)%3]
			if opposite, ok := seen[edge{mesh.Positions[to], mesh.Positions[from]}]; ok {
				sides[opposite].flat = geom.Dot(normal, sides[opposite].normal) > flatCosine
				continue
			}
			seen[edge{mesh.Positions[from], mesh.Positions[to]}] = len(sides)
			sides = append(sides, side{from: from, to: to, normal: normal})
		}
	}
	for _, s := range sides {
		if !s.flat {
			mesh.Lines = append(mesh.Lines, s.from, s.to)
		}
	}
	return mesh
}
