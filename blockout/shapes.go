package blockout

import (
	"errors"
	"fmt"
	"math"

	"github.com/scenescope/scenescope/blockout/internal/csg"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// The modes of a CSGPolygon3D.
const (
	depthMode = iota
	spinMode
	pathMode
)

// shapeKey is everything that decides a shape, so that equal shapes are made once.
type shapeKey struct {
	class   string
	lengths geom.Vec3
	counts  [2]int
	mesh    *geom.Mesh
	smooth  bool
	// text spells out the values that are too long to hold here.
	text string
}

type made struct {
	shape *csg.Shape
	err   error
}

// shapeOf is the shape that a CSG node starts as. It is nil for a combiner, and for a shape at fault.
// An open mesh also discards what the node's children add.
func (r *run) shapeOf(node model.Node) (shape *csg.Shape, invalid bool) {
	key, build := r.shapeKeyOf(node)
	if build == nil {
		return nil, false
	}
	key.smooth = key.class != "CSGBox3D" && node.Properties().Bool("smooth_faces")
	m, found := r.shapes.Get(key)
	if !found {
		m.shape, m.err = build(key)
		m.shape.SetSmoothFaces(key.smooth)
		r.shapes.Keep(key, m)
	}
	if m.err != nil {
		r.report(shapeFault(node, m.err))
	}
	return m.shape, errors.Is(m.err, csg.ErrOpen)
}

func shapeFault(node model.Node, err error) diag.Diagnostic {
	message := "this " + node.Class() + " adds and cuts nothing, because " + err.Error()
	switch {
	case errors.Is(err, csg.ErrOpen):
		if node.HasChildren() {
			message += "; CSG nodes below it are lost with it"
		}
		return about(node, "mesh", diag.Warning, "csg-open-mesh", message,
			"use a watertight mesh, or show this one with a MeshInstance3D")
	case errors.Is(err, csg.ErrOutline):
		return about(node, "polygon", diag.Warning, "csg-bad-polygon", message,
			"order the points so that no two edges cross")
	case errors.Is(err, csg.ErrTooLarge):
		return about(node, "", diag.Error, "limit", message, "lower its sides, rings or points, or raise path_interval")
	}
	return about(node, "", diag.Error, "csg-not-finite", message, "replace the inf or nan")
}

func (r *run) shapeKeyOf(node model.Node) (shapeKey, func(shapeKey) (*csg.Shape, error)) {
	p, key := node.Properties(), shapeKey{class: node.Class()}
	switch key.class {
	case "CSGBox3D":
		key.lengths = p.Vec3("size")
		return key, func(k shapeKey) (*csg.Shape, error) { return csg.Box(k.lengths) }
	case "CSGSphere3D":
		key.lengths[0] = accepted(p, "radius", math.SmallestNonzeroFloat32, math.MaxFloat32)
		key.counts = [2]int{max(4, count32(p.Int("radial_segments"))), max(1, count32(p.Int("rings")))}
		return key, func(k shapeKey) (*csg.Shape, error) {
			return csg.Sphere(float64(k.lengths[0]), k.counts[0], k.counts[1])
		}
	case "CSGCylinder3D":
		key.lengths, key.counts[0] = geom.Vec3{p.Float("radius"), p.Float("height")}, sides(p, "sides")
		if p.Bool("cone") {
			key.text = "cone"
		}
		return key, func(k shapeKey) (*csg.Shape, error) {
			return csg.Cylinder(float64(k.lengths[0]), float64(k.lengths[1]), k.counts[0], k.text == "cone")
		}
	case "CSGTorus3D":
		key.lengths, key.counts = geom.Vec3{
			p.Float("inner_radius"), p.Float("outer_radius"),
		}, [2]int{sides(p, "sides"), sides(p, "ring_sides")}
		return key, func(k shapeKey) (*csg.Shape, error) {
			return csg.Torus(float64(k.lengths[0]), float64(k.lengths[1]), k.counts[0], k.counts[1])
		}
	case "CSGMesh3D":
		key.mesh = node.Mesh().Mesh()
		return key, func(k shapeKey) (*csg.Shape, error) { return csg.FromMesh(k.mesh) }
	case "CSGPolygon3D":
		return r.polygonKey(node)
	}
	return key, nil
}

func (r *run) polygonKey(node model.Node) (shapeKey, func(shapeKey) (*csg.Shape, error)) {
	p := node.Properties()
	polygon := p.Value("polygon")
	key := shapeKey{class: node.Class(), text: polygon.String()}
	switch p.Int("mode") {
	case depthMode:
		key.lengths[0] = accepted(p, "depth", 0.001, math.MaxFloat32)
		return key, func(k shapeKey) (*csg.Shape, error) { return csg.Extrude(pairs(polygon), float64(k.lengths[0])) }
	case spinMode:
		key.lengths[0], key.counts[0] = accepted(p, "spin_degrees", 0.01, 360), sides(p, "spin_sides")
		return key, func(k shapeKey) (*csg.Shape, error) {
			return csg.Spin(pairs(polygon), float64(k.lengths[0]), k.counts[0])
		}
	case pathMode:
		return r.pathKey(node, key)
	}
	return key, nil
}

func (r *run) pathKey(node model.Node, key shapeKey) (shapeKey, func(shapeKey) (*csg.Shape, error)) {
	p := node.Properties()
	guide, found := node.Resolve(p.Text("path_node"))
	if !found || !guide.Inherits("Path3D") {
		r.report(about(node, "path_node", diag.Warning, "csg-missing-path",
			"this CSGPolygon3D is empty, because its path_node does not lead to a Path3D",
			"point path_node at a Path3D, or change the mode"))
		return key, nil
	}
	curve := guide.Properties().Resource("curve")
	if curve.Class() != "Curve3D" {
		return key, nil
	}
	path := csg.Path{
		Base: guide.World(), Interval: p.Float64("path_interval"), Subdivide: p.Int("path_interval_type") == 1,
		SimplifyDegrees: p.Float64("path_simplify_angle"), Rotation: csg.PathRotation(p.Int("path_rotation")),
		Accurate: p.Bool("path_rotation_accurate"), Joined: p.Bool("path_joined"),
		ContinuousU: p.Bool("path_continuous_u"), UDistance: p.Float64("path_u_distance"),
	}
	if path.Rotation == csg.AlongPathWithTilt && !curve.Bool("up_vector_enabled") {
		path.Rotation = csg.AlongPath
	}
	if p.Bool("path_local") {
		path.Base = geom.Identity()
	}
	key.text = fmt.Sprint(key.text, path, curve.Value("_data"), curve.Float("bake_interval"), curve.Bool("closed"),
		curve.Bool("up_vector_enabled"))
	return key, func(shapeKey) (*csg.Shape, error) {
		return csg.Sweep(pairs(p.Value("polygon")), curve.Curve3D(), path)
	}
}

func pairs(polygon tscn.Value) (points [][2]float32) {
	for numbers := polygon.AppendFloats(nil); len(numbers) >= 2; numbers = numbers[2:] {
		points = append(points, [2]float32(numbers))
	}
	return points
}

// accepted is a property that Godot refuses to set outside a range, which leaves the default.
func accepted(p model.Properties, name string, least, most float32) float32 {
	if value := p.Float(name); value >= least && value <= most {
		return value
	}
	known, _ := p.Table().Find(name)
	fallback, _ := known.Default.Float()
	return float32(fallback)
}

func sides(p model.Properties, name string) int {
	return int(min(accepted(p, name, 3, math.MaxFloat32), 1<<30))
}

// count32 keeps a count within what an int holds on every platform.
func count32(n int64) int { return int(max(math.MinInt32, min(n, math.MaxInt32))) }
