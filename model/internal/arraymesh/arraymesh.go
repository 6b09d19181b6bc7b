// Package arraymesh decodes the surfaces of an ArrayMesh, in every layout that Godot 3 and 4 have saved.
package arraymesh

import (
	"fmt"
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/limit"
	"github.com/scenescope/scenescope/model/tscn"
)

// Surfaces are the parts of a mesh, each with one material. Nothing is decoded until it is asked for.
type Surfaces []surface

// Read finds the surfaces among the properties of an ArrayMesh.
func Read(properties iter.Seq[tscn.Field]) (list Surfaces) {
	for property := range properties {
		if property.Key == "_surfaces" {
			list = nil
			for _, item := range property.Value.Items() {
				list = append(list, surface{fields: item.Map()})
			}
		} else if strings.HasPrefix(property.Key, "surfaces/") {
			fields := property.Value.Map()
			list = append(list, surface{fields, fields["arrays"].Items(), !fields["vertex_data"].Present()})
		}
	}
	return list
}

// Material is the reference to the material of surface i.
func (list Surfaces) Material(i int) tscn.Value { return list[i].fields["material"] }

// Bounds is the union of the stored boxes, which is what Godot reports.
func (list Surfaces) Bounds() geom.Box {
	var bounds geom.Box
	for i, s := range list {
		box, _ := s.fields["aabb"].Box()
		if s.arrays != nil {
			box = geom.BoxOf(s.positions())
		}
		if i == 0 {
			bounds = box
		} else {
			bounds = bounds.Union(box)
		}
	}
	return bounds
}

// Check says what is wrong with the first surface that cannot be drawn, and whether all together pass the limit.
func (list Surfaces) Check() (damage string, tooLarge bool) {
	var corners int64
	for i, s := range list {
		corners += s.corners()
		if corners > 3*limit.Triangles {
			return damage, true
		}
		if cause := s.damage(); cause != "" && damage == "" {
			damage = fmt.Sprintf("surface %d of this mesh is damaged, so it is not drawn: %s", i, cause)
		}
	}
	return damage, false
}

// Mesh decodes the positions and triangles. The vertices of each surface follow those of the one before.
func (list Surfaces) Mesh() *geom.Mesh {
	mesh, firstVertex := &geom.Mesh{}, make([]int, len(list)+1)
	for i, s := range list {
		positions := s.positions()
		mesh.Positions = append(mesh.Positions, positions...)
		s.assemble(mesh, s.indices(len(positions)), uint32(firstVertex[i]))
		mesh.SurfaceEnds, firstVertex[i+1] = append(mesh.SurfaceEnds, len(mesh.Triangles)), len(mesh.Positions)
	}
	mesh.Bounds = geom.BoxOf(mesh.Positions)
	mesh.LoadAttributes = func() geom.AttributeFunc {
		decoded := make([]attributes, len(list))
		for i, s := range list {
			decoded[i] = s.attributes(firstVertex[i+1] - firstVertex[i])
		}
		firstCorner := slices.Concat([]int{0}, mesh.SurfaceEnds)
		return func(corner int) geom.Attributes {
			i := sort.SearchInts(mesh.SurfaceEnds, corner+1)
			if decoded[i].byCorner {
				return decoded[i].at(corner - firstCorner[i])
			}
			return decoded[i].at(int(mesh.Triangles[corner]) - firstVertex[i])
		}
	}
	return mesh
}
