package tool

import (
	"math"
	"slices"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
)

// dimension is one length of a shape, which a handle on either of its two sides changes.
type dimension struct {
	// name is the property's, and tells the handles apart.
	name string
	axis int
	// box is the shape's, in the node's own space. The handles are in the middles of its sides on the axis.
	box   geom.Box
	value float32
	// concentric keeps the middle where it is, and not the opposite side.
	concentric bool
	// set gives the dimension a value. That stretches the shape about the node's origin.
	set func(tx *edit.Tx, value float32) error
}

// dimensionsOf lists what can be dragged on a CSG shape, a collision shape, a primitive mesh, a spread area or a field.
func dimensionsOf(n model.Node) []dimension {
	shape := shapeOf{node: n, values: edit.NodeProperties(n)}
	switch {
	case extract.IsField(n):
		return shape.fieldDimensions()
	case n.Inherits("CSGPolygon3D"):
		return shape.polygonDimensions()
	case blockout.ClassOf(n.Script()) == blockout.Repeater:
		return shape.through("pattern").patternDimensions()
	case blockout.ClassOf(n.Script()) == blockout.Spreader:
		shape = shape.through("spread_area_3d")
	case n.Shape() != nil:
		shape = shape.through("shape")
	case n.Mesh() != nil:
		shape = shape.through("mesh")
	case !n.Is(model.CSGShape):
		return nil
	}
	return shape.primitiveDimensions()
}

// shapeOf is a node, or the resource of a node that holds its shape.
type shapeOf struct {
	node   model.Node
	via    string // as in "shape:"
	values model.Properties
}

func (s shapeOf) through(property string) shapeOf {
	inner := shapeOf{node: s.node, via: property + ":"}
	if resource := s.values.Resource(property); resource != nil {
		inner.values = edit.ResourceProperties(resource)
	}
	return inner
}

func (s shapeOf) has(property string) bool {
	_, found := s.values.Table().Find(property)
	return found
}

// number is a property that holds one length, with handles on each of some axes.
func (s shapeOf) number(property string, half geom.Vec3, concentric bool, axes ...int) (dimensions []dimension) {
	ref, target := s.node.Ref(), s.via+property
	set := func(tx *edit.Tx, value float32) error { return tx.Set(ref, target, edit.Plain(shortFloat(value))) }
	for _, axis := range axes {
		dimensions = append(dimensions,
			dimension{property, axis, geom.Centred(half), s.values.Float(property), concentric, set})
	}
	return dimensions
}

// shortFloat has no more digits than a float32 needs.
func shortFloat(value float32) tscn.Value {
	return tscn.MakeFloat(math.Round(float64(value)*1e5) / 1e5)
}

// vector is a property that holds a length for each axis. share is half the shape's side for each unit of that.
func (s shapeOf) vector(property string, share float32, concentric bool) (dimensions []dimension) {
	ref, target, lengths := s.node.Ref(), s.via+property, s.values.Vec3(property)
	for axis, length := range lengths {
		set := func(tx *edit.Tx, value float32) error {
			changed, _ := tx.Value(ref, target).Vec3()
			changed[axis] = value
			return tx.Set(ref, target, edit.Plain(tscn.MakeVec3(changed)))
		}
		dimensions = append(dimensions, dimension{
			property, axis, geom.Centred(lengths.Mul(share)), length, concentric, set,
		})
	}
	return dimensions
}

func (s shapeOf) primitiveDimensions() []dimension {
	radius, height := s.values.Float("radius"), s.values.Float("height")
	switch {
	case s.has("size") && s.values.Value("size").Type() == tscn.Vector3:
		return s.vector("size", 0.5, false)
	case s.has("outer_radius"):
		outer, inner := s.values.Float("outer_radius"), s.values.Float("inner_radius")
		return append(s.number("outer_radius", geom.Vec3{outer, 0, outer}, false, 0, 2),
			s.number("inner_radius", geom.Vec3{inner, 0, inner}, true, 0, 2)...)
	case s.has("top_radius"):
		return s.coneDimensions(height)
	case s.has("radius") && s.has("height"):
		half := geom.Vec3{radius, height / 2, radius}
		return append(s.number("radius", half, false, 0, 2), s.number("height", half, false, 1)...)
	case s.has("radius"):
		return s.number("radius", geom.Vec3{radius, radius, radius}, false, 0, 1, 2)
	}
	return nil
}

// coneDimensions has a handle for the radius at each end of a CylinderMesh.
func (s shapeOf) coneDimensions(height float32) []dimension {
	dimensions := s.number("height", geom.Vec3{0, height / 2, 0}, false, 1)
	for i, property := range []string{"bottom_radius", "top_radius"} {
		end := s.number(property, geom.Vec3{s.values.Float(property), 0, 0}, true, 0)[0]
		end.box.Min[1], end.box.Max[1] = height*(float32(i)-0.5), height*(float32(i)-0.5)
		dimensions = append(dimensions, end)
	}
	return dimensions
}

func (s shapeOf) patternDimensions() (dimensions []dimension) {
	for _, property := range []string{"radius", "start_radius", "end_radius"} {
		if radius := s.values.Float(property); s.has(property) {
			dimensions = append(dimensions, s.number(property, geom.Vec3{radius, 0, radius}, true, 0, 2)...)
		}
	}
	return dimensions
}

// fieldDimensions are concentric, since a field's middle is what the picture bends around.
func (s shapeOf) fieldDimensions() (dimensions []dimension) {
	field := extract.ResolveField(s.node)
	radii := map[extract.Source][]string{
		extract.Canonical: {"ROuter", "RInner"}, extract.LegacyMigrated: {"OuterRadius", "InnerRadius"},
		extract.AtomicOrbitalV1: {"OrbitalRadius"},
	}
	for _, property := range radii[field.Source] {
		radius := s.values.Float(property)
		dimensions = append(dimensions, s.number(property, geom.Vec3{radius, radius, radius}, true, 0, 1, 2)...)
	}
	if field.Shape == extract.BoxVolume {
		dimensions = append(dimensions, s.vector("BoxExtents", 1, true)...)
	}
	return dimensions
}

// polygonDimensions stretch the outline of an extruded polygon as a whole, such as that of stairs or a ramp.
func (s shapeOf) polygonDimensions() (dimensions []dimension) {
	const depthMode = 0
	ref, points := s.node.Ref(), polygonOf(s.node)
	if s.values.Int("mode") != depthMode || len(points) < 3 {
		return nil
	}
	box := geom.BoxOf(points)
	box.Min[2] = -s.values.Float("depth")
	for axis, name := range []string{"width", "height"} {
		set := func(tx *edit.Tx, value float32) error {
			stretched := slices.Clone(points)
			for i := range stretched {
				stretched[i][axis] = gizmo.Snap(points[i][axis]*value/box.Size()[axis], 1e-5)
			}
			return setPolygon(tx, ref, stretched)
		}
		dimensions = append(dimensions, dimension{name, axis, box, box.Size()[axis], false, set})
	}
	depth := s.number("depth", geom.Vec3{}, false, 2)[0]
	depth.box = box
	return append(dimensions, depth)
}
