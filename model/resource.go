package model

import (
	"context"
	"sync"

	"github.com/scenescope/scenescope/model/curve"
)

// Resource is a mesh, shape, material, curve, scene or the like. A property that refers to nothing
// gives a nil *Resource, on which only Class, Bounds, Mesh, Curve, Curve3D, Albedo and SurfaceMaterial
// may be called.
type Resource struct {
	Properties
	src      *source
	path     string
	class    *class
	geometry *geometry
	builtIn  *source // of a PackedScene that is a sub-resource

	paint     sync.Once
	materials []*Resource // by surface
}

func (s *source) newResource(section int, className, path string) *Resource {
	class := classNamed(className, s.godot3)
	r := &Resource{
		Properties: Properties{
			top: &layer{src: s, section: s.file.Sections[section], index: int32(section)}, table: class.table,
			class: class,
		},
		src: s, path: path, class: class,
	}
	r.geometry = &geometry{}
	s.diagnostics = append(s.diagnostics, r.Faults()...)
	if r.plannedTriangles() > MaxTriangles {
		r.reportTooLarge()
	}
	return r
}

// absentResource stands for a file that is missing or is not read, such as a picture.
func absentResource(from *source, path string) *Resource {
	return &Resource{src: from, path: path, class: &class{}, geometry: &geometry{}}
}

// hasOwnGeometry reports whether the resource's own section is all that its mesh is made from.
func (r *Resource) hasOwnGeometry() bool {
	return !r.Value("curve").Present() && r.Class() != "MultiMesh"
}

// Class is the resource's Godot 4 class. It is empty for a file that is missing or is not read.
func (r *Resource) Class() string {
	if r == nil {
		return ""
	}
	return r.class.name
}

// Path is the res:// path of its file, followed by "::" and its id if it is a sub-resource.
func (r *Resource) Path() string { return r.path }

// Project is the project that the resource was read from, or the latest that [Project.Forget] has made of it.
func (r *Resource) Project() *Project { return r.src.project() }

// Script is the script attached to it, or nil.
func (r *Resource) Script() *Script {
	if setting, ok := r.Lookup("script"); ok {
		return setting.script()
	}
	return nil
}

// Scene loads a PackedScene, as [Project.Load] does.
func (r *Resource) Scene(ctx context.Context) (*Scene, error) {
	if r.builtIn != nil {
		return r.builtIn.scene(ctx, r.Project(), nil)
	}
	return r.src.project().Load(ctx, r.path)
}

// Curve reads a Curve. It has no points for any other class.
func (r *Resource) Curve() (points curve.Curve) {
	if r.Class() != "Curve" {
		return nil
	}
	const perPoint = 5 // position, left slope, right slope, and the two tangent modes
	for items := r.Value("_data").Items(); len(items) >= perPoint; items = items[perPoint:] {
		var position [2]float32
		copy(position[:], items[0].AppendFloats(nil))
		left, _ := items[1].Float()
		right, _ := items[2].Float()
		points = append(points, curve.Point{
			X: position[0], Y: position[1], LeftSlope: float32(left), RightSlope: float32(right),
		})
	}
	return points
}

// Curve3D bakes a Curve3D. It gives nil for any other class.
func (r *Resource) Curve3D() *curve.Curve3D {
	if r.Class() != "Curve3D" {
		return nil
	}
	data := r.Value("_data").Map()
	vectors, tilts := data["points"].Points(), data["tilts"].AppendFloats(nil)
	points := make([]curve.Point3D, len(vectors)/3)
	for i := range points {
		points[i] = curve.Point3D{In: vectors[3*i], Out: vectors[3*i+1], Position: vectors[3*i+2]}
		if i < len(tilts) {
			points[i].Tilt = tilts[i]
		}
	}
	return curve.Bake3D(points, curve.Settings3D{
		BakeInterval: r.Float("bake_interval"), Closed: r.Bool("closed"), UpVector: r.Bool("up_vector_enabled"),
	})
}

// Capsule gives the radius and overall height of a capsule mesh or shape. Godot keeps the height at
// twice the radius or more as each value arrives, so their order in the file matters.
func (r *Resource) Capsule() (radius, height float32) {
	if r.src.godot3 {
		straight := "height"
		if r.Class() == "CapsuleMesh" {
			straight = "mid_height"
		}
		return r.Float("radius"), r.Float(straight) + 2*r.Float("radius")
	}
	defaults := Properties{table: r.table}
	radius, height = defaults.Float("radius"), defaults.Float("height")
	for setting := range r.Settings() {
		value, ok := setting.Value.Float()
		switch {
		case ok && setting.Key == "radius":
			radius = float32(value)
			height = max(height, 2*radius)
		case ok && setting.Key == "height":
			height = float32(value)
			radius = min(radius, height/2)
		}
	}
	return radius, height
}

// CapsuleAxis is the axis along which a capsule lies: 1 for Y, or 2 for Z in a Godot 3 project.
func (r *Resource) CapsuleAxis() int {
	if r.src.godot3 {
		return 2
	}
	return 1
}
