package film

import (
	"github.com/scenescope/scenescope/app/film/internal/collide"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// gatherBodies finds what rays can hit: the snapshot's collision objects, and then the CSG roots that have collision.
func (f *Film) gatherBodies(solids *blockout.Result) {
	var colliders []collide.Collider
	add := func(body model.NodeID, shape collide.Shape, worldFromLocal geom.Transform) {
		if len(f.Bodies) == 0 || f.Bodies[len(f.Bodies)-1] != body {
			f.Bodies = append(f.Bodies, body)
		}
		colliders = append(colliders,
			collide.Collider{Shape: shape, WorldFromLocal: worldFromLocal, Body: int32(len(f.Bodies) - 1)})
	}
	shapes, geometry := map[*model.Resource]collide.Shape{}, &f.Snapshot.Geometry
	for _, id := range geometry.Nodes[:geometry.Collisions] {
		if !f.onMask(f.node(id)) {
			continue
		}
		for n := range f.node(id).Children() {
			if shape, worldFromLocal := colliderOf(n, shapes); shape != nil {
				add(id, shape, worldFromLocal)
			}
		}
	}
	meshes := map[*geom.Mesh]collide.Shape{}
	for i := 0; solids != nil && i < len(solids.Solids); i++ {
		root := f.node(solids.Solids[i].Node)
		if !root.Properties().Bool("use_collision") || !f.onMask(root) {
			continue
		}
		for _, piece := range solids.Solids[i].Pieces {
			if meshes[piece.Mesh] == nil {
				meshes[piece.Mesh] = collide.NewTriangles(piece.Mesh, false)
			}
			add(root.ID(), meshes[piece.Mesh], root.World().Mul(piece.LocalFromMesh))
		}
	}
	f.space = collide.NewSpace(colliders)
}

func (f *Film) onMask(body model.Node) bool {
	return uint32(body.Properties().Int("collision_layer"))&uint32(f.renderer.Int("CollisionMask")) != 0
}

// colliderOf gives nil for a node that is no enabled collision shape. known has the shapes that are made already.
func colliderOf(n model.Node, known map[*model.Resource]collide.Shape) (collide.Shape, geom.Transform) {
	polygon := n.Class() == "CollisionPolygon3D"
	if !polygon && !n.Is(model.CollisionShape) || n.Properties().Bool("disabled") {
		return nil, geom.Transform{}
	}
	if polygon {
		return collide.NewTriangles(n.Collider(), true), n.World()
	}
	r := n.Shape()
	if _, made := known[r]; !made {
		known[r] = shapeOf(r)
	}
	if r.Class() == "CapsuleShape3D" && r.CapsuleAxis() == 2 {
		w := n.World()
		return known[r], geom.Transform{X: w.X, Y: w.Z, Z: w.Y, Origin: w.Origin}
	}
	return known[r], n.World()
}

func shapeOf(r *model.Resource) collide.Shape {
	switch r.Class() {
	case "SphereShape3D":
		return collide.Sphere{Radius: r.Float("radius")}
	case "BoxShape3D":
		return collide.Box{Half: collide.VecOf(r.Vec3("size")).Times(0.5)}
	case "CylinderShape3D":
		return collide.Cylinder{Radius: r.Float("radius"), HalfHeight: r.Float("height") / 2}
	case "CapsuleShape3D":
		radius, height := r.Capsule()
		return collide.Capsule{Middle: collide.Cylinder{Radius: radius, HalfHeight: height/2 - radius}}
	case "ConvexPolygonShape3D":
		return collide.NewHull(r.Mesh())
	case "ConcavePolygonShape3D", "HeightMapShape3D":
		if mesh := r.Mesh(); mesh != nil {
			return collide.NewTriangles(mesh, r.Bool("backface_collision"))
		}
	case "WorldBoundaryShape3D":
		const farthest = 1e7
		plane := [4]float32(r.Value("plane").AppendFloats(nil))
		return &collide.Convex{
			Planes: []collide.Plane{{Normal: collide.VecOf(geom.Vec3(plane[:3])), Distance: plane[3]}},
			Box:    geom.Box{}.Grown(farthest),
		}
	}
	return nil
}
