package model

import (
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/primitive"
)

// shapeMesh draws a collision shape or an occluder. Round shapes are exact on their axes, so their
// meshes have their true boxes.
func (r *Resource) shapeMesh() *geom.Mesh {
	const around, quarter = 24, 6
	switch r.Class() {
	case "BoxShape3D", "BoxOccluder3D":
		return primitive.Outlined(primitive.Box(r.Vec3("size")))
	case "SphereOccluder3D":
		const sides, steps = 7, 8
		radius := r.Float("radius")
		ball := primitive.Lathe{Segments: sides, Profile: primitive.Sphere(radius, 2*radius, steps, false)}.Mesh()
		for i, p := range ball.Positions { // it starts on +X
			ball.Positions[i] = geom.Vec3{p[2], p[1], -p[0]}
		}
		return geom.NewMesh(ball.Positions, ball.Triangles)
	case "SphereShape3D":
		radius := r.Float("radius")
		return primitive.Lathe{Segments: around, Profile: primitive.Sphere(radius, 2*radius, 2*quarter, false)}.Wire()
	case "CapsuleShape3D":
		radius, height := r.Capsule()
		return primitive.Lathe{
			Segments: around, Profile: primitive.Capsule(radius, height, quarter), AlongZ: r.CapsuleAxis() == 2,
		}.Wire()
	case "CylinderShape3D":
		radius := r.Float("radius")
		return primitive.Lathe{
			Segments: around, Profile: primitive.Cylinder(radius, radius, r.Float("height"), true, true),
		}.Wire()
	case "ConvexPolygonShape3D":
		return primitive.Outlined(primitive.Hull(r.Value("points").Points()))
	case "ConcavePolygonShape3D":
		return primitive.Outlined(primitive.Soup(r.Value("data").Points()))
	case "HeightMapShape3D":
		return r.heightMap()
	case "SeparationRayShape3D":
		ray := geom.NewMesh([]geom.Vec3{{}, {0, 0, r.Float("length")}}, nil)
		ray.Lines = []uint32{0, 1}
		return ray
	case "WorldBoundaryShape3D":
		plane := [4]float32(r.Value("plane").AppendFloats(nil))
		return primitive.Outlined(primitive.Patch(geom.Vec3(plane[:3]), plane[3]))
	case "QuadOccluder3D":
		return primitive.Plane(r.vec2("size"), 2, geom.Vec3{})
	case "PolygonOccluder3D":
		return primitive.Extrusion(r.Value("polygon").AppendFloats(nil), 0)
	case "ArrayOccluder3D":
		return geom.NewMesh(r.Value("vertices").Points(), nil)
	}
	return nil
}

// pointsKey names the property that lists a shape's corners, whose box needs no faces to be built.
func (r *Resource) pointsKey() string {
	switch r.Class() {
	case "ConvexPolygonShape3D":
		return "points"
	case "ConcavePolygonShape3D":
		return "data"
	}
	return ""
}

func (r *Resource) heightMap() *geom.Mesh {
	width, depth := r.atLeast("map_width", 1), r.atLeast("map_depth", 1)
	heights := r.Value("map_data").AppendFloats(nil)
	if len(heights) != width*depth { // Godot ignores such data, and the map stays flat
		return primitive.Outlined(primitive.Plane([2]float32{float32(width - 1), float32(depth - 1)}, 1, geom.Vec3{}))
	}
	return primitive.Outlined(primitive.Terrain(width, heights))
}

// Collider is the geometry of a CollisionShape3D or CollisionPolygon3D in the node's own space, with
// Lines to draw it by. It is nil for other nodes, and for one with no shape.
func (n Node) Collider() *geom.Mesh {
	if n.Class() == "CollisionPolygon3D" {
		p := n.Properties()
		return primitive.Extrusion(p.Value("polygon").AppendFloats(nil), p.Float("depth"))
	}
	return n.Shape().Mesh()
}
