package primitive

import (
	"github.com/scenescope/scenescope/model/geom"
)

// This file gives primitive meshes the normals and UVs that Godot's have.

// side is a face of a box or a prism. Its texture is a cell of an atlas with three columns and two rows.
type side struct {
	column, row float32
	// right and down are the directions in which U and V grow.
	right, down geom.Vec3
}

const (
	leftSide = iota
	rightSide
	bottomSide
	topSide
	backSide
	frontSide
)

func boxSides() [6]side {
	down := geom.Vec3{0, -1, 0}
	return [...]side{
		leftSide:   {0, 1, geom.Vec3{0, 0, 1}, down},
		rightSide:  {1, 0, geom.Vec3{0, 0, -1}, down},
		bottomSide: {2, 1, geom.Vec3{1, 0, 0}, geom.Vec3{0, 0, -1}},
		topSide:    {1, 1, geom.Vec3{-1, 0, 0}, geom.Vec3{0, 0, -1}},
		backSide:   {2, 0, geom.Vec3{-1, 0, 0}, down},
		frontSide:  {0, 0, geom.Vec3{1, 0, 0}, down},
	}
}

// withAtlas textures a flat-sided mesh. layout gives its corners at size 1, and the side of each triangle.
func withAtlas(mesh *geom.Mesh, layout func() (unit []geom.Vec3, sides []int)) *geom.Mesh {
	mesh.LoadAttributes = func() geom.AttributeFunc {
		unit, sides := layout()
		return func(corner int) geom.Attributes {
			s, p := boxSides()[sides[corner/3]], unit[mesh.Triangles[corner]]
			uv := geom.Vec2{(s.column + 0.5 + p.Dot(s.right)) / 3, (s.row + 0.5 + p.Dot(s.down)) / 2}
			return geom.Attributes{Normal: mesh.Normal(corner / 3), UV: uv, Color: geom.White()}
		}
	}
	return mesh
}

// withUVs textures a flat-sided mesh whose vertices have one UV each.
func withUVs(mesh *geom.Mesh, uvs []geom.Vec2) *geom.Mesh {
	mesh.LoadAttributes = func() geom.AttributeFunc {
		return func(corner int) geom.Attributes {
			uv := uvs[mesh.Triangles[corner]]
			return geom.Attributes{Normal: mesh.Normal(corner / 3), UV: uv, Color: geom.White()}
		}
	}
	return mesh
}

// attributes wraps a texture once around the mesh of a lathe. Caps get two discs in its lower half.
func (l Lathe) attributes(mesh *geom.Mesh) geom.AttributeFunc {
	spokes := l.spokes()
	return func(corner int) geom.Attributes {
		vertex := int(mesh.Triangles[corner])
		ring, column := l.Profile[vertex/l.Segments], vertex%l.Segments
		spoke := spokes[column]
		for _, other := range mesh.Triangles[corner/3*3:][:3] {
			if centre := l.Profile[int(other)/l.Segments]; centre.isCapCentre {
				if ring.isCapCentre {
					spoke = geom.Vec3{}
				}
				up := centre.Normal[1]
				uv := geom.Vec2{0.5 - up/4 + spoke[0]/4, 0.75 + up*spoke[2]/4}
				return geom.Attributes{Normal: l.point(0, up, spoke), UV: uv, Color: geom.White()}
			}
			if column == 0 && int(other)%l.Segments == l.Segments-1 {
				column = l.Segments // the far side of the seam
			}
		}
		uv := geom.Vec2{float32(column) / float32(l.Segments), ring.V}
		return geom.Attributes{Normal: l.point(ring.Normal[0], ring.Normal[1], spoke), UV: uv, Color: geom.White()}
	}
}
