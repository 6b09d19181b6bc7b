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
		profile[i] = primitive.Ring{Radius: radius, Y: length * (0.5 - along)}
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
	gaps := float32(max(entries, 2) - 1)
	return func(x float32) float32 {
		before := float32(math.Floor(float64(x * gaps)))
		a, b := points.Sample(before/gaps), points.Sample((before+1)/gaps)
		return a + float32((b-a)*(float32(x*gaps)-before))
	}
}
