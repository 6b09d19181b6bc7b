package model

import (
	"iter"

	"github.com/scenescope/scenescope/model/geom"
)

// Part is one mesh that a node draws. A MeshInstance3D has one; a GridMap has one for each cell.
// LocalFromMesh places the mesh in the node's own space.
type Part struct {
	Mesh          *geom.Mesh
	LocalFromMesh geom.Transform

	node     Node
	resource *Resource // the mesh's, or nil
}

// Parts visits what a node draws, whether it is visible or not. CSG nodes have no parts: their
// solids come from package blockout.
func (n Node) Parts() iter.Seq[Part] {
	return func(yield func(Part) bool) {
		switch n.Class() {
		case "GridMap":
			n.gridParts(yield)
		case "MultiMeshInstance3D":
			n.multiMeshParts(yield)
		case "Sprite3D", "AnimatedSprite3D", "Label3D":
			n.flatParts(yield)
		case "MeshInstance3D", "SoftBody3D":
			if mesh := n.Mesh().Mesh(); mesh != nil {
				yield(Part{mesh, geom.Identity(), n, n.Mesh()})
			}
		}
	}
}
