package model

import (
	"sync"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/primitive"
)

// geometry is what has been decoded of a mesh or shape. A snapshot needs only the box, so the
// triangles wait until something draws them.
type geometry struct {
	measure, decode sync.Once
	bounds          geom.Box
	mesh            *geom.Mesh

	// Of an ArrayMesh.
	split, check sync.Once
	surfaces     []surface
	damage       string
	tooLarge     bool
}

// Bounds is the box of a mesh, collision shape or occluder, and the zero Box for anything else.
// An unbounded shape gives the box of the patch that [Resource.Mesh] draws for it.
func (r *Resource) Bounds() geom.Box {
	if r == nil {
		return geom.Box{}
	}
	r.geometry.measure.Do(func() {
		if r.Class() == "ArrayMesh" {
			r.geometry.bounds = r.surfaceBounds()
		} else if r.Class() == "PlaceholderMesh" {
			r.geometry.bounds, _ = r.Value("aabb").Box()
		} else if r.Class() == "MultiMesh" {
			r.geometry.bounds = r.multiMeshBounds()
		} else if key := r.pointsKey(); key != "" {
			r.geometry.bounds = geom.BoxOf(r.Value(key).Points())
		} else if lathe, ok := r.lathe(); ok {
			r.geometry.bounds = lathe.Bounds()
		} else if mesh := r.Mesh(); mesh != nil {
			r.geometry.bounds = mesh.Bounds
		}
	})
	return r.geometry.bounds
}

// Mesh is the geometry of a mesh, collision shape or occluder, and nil for anything else. Collision
// shapes have Lines to draw them by. The same resource always gives the same pointer.
func (r *Resource) Mesh() *geom.Mesh {
	if r == nil {
		return nil
	}
	r.geometry.decode.Do(func() {
		switch {
		case r.Class() == "ArrayMesh":
			r.geometry.mesh = r.surfaceMesh()
		case r.class.is("PrimitiveMesh"):
			r.geometry.mesh = r.primitiveMesh()
			if r.geometry.mesh != nil && r.Bool("flip_faces") {
				primitive.Flip(r.geometry.mesh)
			}
		default:
			r.geometry.mesh = r.shapeMesh()
		}
	})
	return r.geometry.mesh
}
