package model

import (
	"math"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/primitive"
)

// This file reads the properties of Godot's primitive meshes. Subdivisions that leave the surface
// as it is are not made.

func (r *Resource) primitiveMesh() *geom.Mesh {
	if lathe, ok := r.lathe(); ok {
		return lathe.Mesh()
	}
	switch r.Class() {
	case "BoxMesh":
		return primitive.Box(r.Vec3("size"))
	case "PlaneMesh", "QuadMesh":
		return primitive.Plane(r.vec2("size"), int(r.Int("orientation")), r.Vec3("center_offset"))
	case "TextMesh":
		return r.textMesh()
	case "PrismMesh":
		return primitive.Prism(r.Vec3("size"), r.Float("left_to_right"))
	case "RibbonTrailMesh":
		if r.plannedTriangles() <= MaxTriangles {
			return primitive.Ribbon(r.trailProfile(r.Float("size")/2), r.Int("shape") == 1)
		}
	}
	return nil
}

// atLeast reads a count that Godot's setter raises to a minimum.
func (r *Resource) atLeast(name string, least int64) int {
	return int(min(max(r.Int(name), least), math.MaxInt32))
}

// latheSteps gives the steps around and along a mesh that is a surface of revolution, or zeros.
func (r *Resource) latheSteps() (around, along int) {
	switch r.Class() {
	case "CylinderMesh":
		return r.atLeast("radial_segments", 4), 3
	case "SphereMesh":
		return r.atLeast("radial_segments", 4), r.atLeast("rings", 1) + 1
	case "CapsuleMesh":
		return r.atLeast("radial_segments", 4), 2*(r.atLeast("rings", 0)+1) + 1
	case "TorusMesh":
		return r.atLeast("rings", 3), r.atLeast("ring_segments", 3)
	case "TubeTrailMesh":
		return r.atLeast("radial_steps", 3), r.atLeast("sections", 2) * r.atLeast("section_rings", 1)
	case "RibbonTrailMesh":
		return 2, r.atLeast("sections", 2) * r.atLeast("section_segments", 1)
	}
	return 0, 0
}

func (r *Resource) plannedTriangles() float64 {
	around, along := r.latheSteps()
	return 2 * float64(around) * float64(along)
}

func (r *Resource) lathe() (primitive.Lathe, bool) {
	around, along := r.latheSteps()
	if around < 3 || r.plannedTriangles() > MaxTriangles {
		return primitive.Lathe{}, false
	}
	lathe := primitive.Lathe{Segments: around}
	switch r.Class() {
	case "CylinderMesh":
		lathe.Profile = primitive.Cylinder(r.Float("top_radius"), r.Float("bottom_radius"), r.Float("height"),
			r.Bool("cap_top"), r.Bool("cap_bottom"))
	case "SphereMesh":
		lathe.Profile = primitive.Sphere(r.Float("radius"), r.Float("height"), along, r.Bool("is_hemisphere"))
	case "CapsuleMesh":
		radius, height := r.Capsule()
		lathe.Profile, lathe.FromBack, lathe.AlongZ = primitive.Capsule(radius, height, along/2), true,
			r.CapsuleAxis() == 2
	case "TorusMesh":
		lathe.Profile, lathe.FromBack = primitive.Torus(r.Float("inner_radius"), r.Float("outer_radius"), along), true
	case "TubeTrailMesh":
		lathe.Profile = r.trailProfile(r.Float("radius")).Capped(r.Bool("cap_top"), r.Bool("cap_bottom"))
	}
	return lathe, true
}

// trailProfile is the outline of a trail mesh from top to bottom, scaled by its curve.
func (r *Resource) trailProfile(radius float32) primitive.Profile {
	_, steps := r.latheSteps()
	width := r.Resource("curve").tabulated()
	length := float32(r.atLeast("sections", 2)) * r.Float("section_length")
	profile := make(primitive.Profile, steps+1)
	for i := range profile {
		along := float32(i) / float32(steps)
		profile[i] = primitive.Ring{Radius: radius, Y: length * (0.5 - along), Normal: geom.Vec2{1, 0}, V: along / 2}
		if width != nil {
			profile[i].Radius *= width(along)
		}
	}
	return profile
}

// tabulated reads a Curve as the trail meshes do: from a table, with straight lines between the entries.
// It is nil for a curve with no points.
func (r *Resource) tabulated() func(float32) float32 {
	points := r.Curve()
	if len(points) == 0 {
		return nil
	}
	entries, given := r.Value("bake_resolution").Int()
	if !given {
		entries = 100
	}
	if entries == 1 { // the last point overwrites the first
		return func(float32) float32 { return points[len(points)-1].Y }
	}
	gaps := float32(max(entries, 2) - 1)
	return func(x float32) float32 {
		before := float32(math.Floor(float64(x * gaps)))
		a, b := points.Sample(before/gaps), points.Sample((before+1)/gaps)
		return a + float32((b-a)*(float32(x*gaps)-before))
	}
}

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
