package gizmo

import (
	"slices"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// Bounds is the box around what a node and its subtree really show or collide with, in a space of the caller's
// choice. It is empty for a node that has no shape.
func Bounds(top model.Node, spaceFromWorld geom.Transform) geom.Box {
	box := geom.EmptyBox()
	for n := range top.Subtree() {
		if n != top && (!n.Visible() || top.VisibleInTree() && !n.VisibleInTree()) {
			continue
		}
		if own := OwnBounds(n); !own.Empty() && (n == top || !partOfSolid(n)) {
			box = box.Union(spaceFromWorld.Mul(n.World()).Box(own))
		}
	}
	return box
}

// partOfSolid reports whether a node's shape is accounted for in the box of the CSG node above it.
func partOfSolid(n model.Node) bool {
	parent, ok := n.Parent()
	return ok && n.Is(model.CSGShape) && parent.Is(model.CSGShape)
}

// OwnBounds is the box of a node's own shape, in its own space. For a CSG node that is its solid, children included.
func OwnBounds(n model.Node) geom.Box {
	box := geom.EmptyBox()
	if collider := n.Collider(); collider != nil {
		return collider.Bounds
	}
	if n.Is(model.CSGShape) && n.Bounds() != (geom.Box{}) || len(n.Panels()) > 0 {
		return n.Bounds()
	}
	for part := range n.Parts() {
		box = box.Union(part.LocalFromMesh.Box(part.Mesh.Bounds))
	}
	return box
}

// Thickness is how far a solid goes on behind a point of its surface. It reports false if the node is no part of a
// CSG solid, or the solid is open.
func Thickness(result *document.Result, n model.Node, point, normal geom.Vec3) (thickness float32, found bool) {
	const skin = 1e-3
	root := edit.CSGRootOf(n)
	i := slices.IndexFunc(result.Blockout.Solids, func(s blockout.Solid) bool { return s.Node == root.ID() })
	if i < 0 {
		return 0, false
	}
	ray := geom.Ray{Origin: point.Sub(normal.Mul(skin)), Direction: normal.Mul(-1)}
	for _, piece := range result.Blockout.Solids[i].Pieces {
		world := root.World().Mul(piece.LocalFromMesh)
		if _, _, near := ray.HitBox(world.Box(piece.Mesh.Bounds).Grown(skin)); !near {
			continue
		}
		for triangle := range piece.Mesh.TriangleCount() {
			a, b, c := piece.Mesh.Triangle(triangle)
			distance, hit := ray.HitTriangle(world.Point(a), world.Point(b), world.Point(c))
			if hit && distance > 0 && (!found || distance < thickness) {
				thickness, found = distance, true
			}
		}
	}
	return Snap(thickness+skin, 1e-4), found
}
