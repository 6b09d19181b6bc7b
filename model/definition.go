package model

import (
	"math"
	"slices"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// definition is everything about a node but its place in the tree. All instances of a scene share
// their definitions, and an override works on a copy. What every pass over a scene needs is decoded
// here once; the rest stays text in the layers.
type definition struct {
	layer  layer // layer.src is nil for a node that no file describes
	name   string
	class  *class
	script *Script
	asset  *Resource // its mesh or shape
	// instanceOf is the scene whose root this is, if a node section asked for one.
	instanceOf *external
	local      geom.Transform

	hidden, topLevel, grouped bool
	// placeholder is set when instanceOf could not be read, or is only loaded by a script.
	placeholder bool
	// prepared is set if its newest layer was decoded by [resolver.prepare].
	prepared bool
}

func (d *definition) properties(scene *Scene) Properties {
	if d.layer.src == nil {
		return Properties{nil, d.class.table, d.class, scene}
	}
	return Properties{&d.layer, d.class.table, d.class, scene}
}

// layers lists copies of the node's layers, oldest first.
func (d *definition) layers() (layers []layer) {
	for l := &d.layer; l != nil && l.src != nil; l = l.below {
		layers = slices.Insert(layers, 0, *l)
	}
	return layers
}

// withLayers is the same node with the values of other layers, oldest first. It reports the faults in them.
func (d *definition) withLayers(layers []layer, report func(*layer)) *definition {
	def := &definition{
		name: d.name, class: d.class, instanceOf: d.instanceOf, placeholder: d.placeholder, local: geom.Identity(),
	}
	var below *layer
	for i := range layers {
		layers[i].below, below = below, &layers[i]
		def.layer = layers[i]
		def.apply(func(diag.Diagnostic) { report(below) })
	}
	return def
}

// apply takes in the properties of the newest layer, and reports those that are at fault.
func (d *definition) apply(report func(diag.Diagnostic)) {
	section := d.layer.section
	d.grouped = d.grouped || section.Attribute("groups").Present()
	spatial := d.class.kind&Node3D != 0
	for _, field := range section.Properties {
		setting := Setting{Field: field, layer: &d.layer}
		if spatial && d.place(setting, report) {
			continue
		}
		switch fault, bad := d.class.table.fault(setting); {
		case bad && field.Key != "script":
			report(fault)
		case field.Key == "visible":
			shown, _ := field.Value.Bool()
			d.hidden = !shown
		case field.Key == "top_level":
			d.topLevel, _ = field.Value.Bool()
		default:
			d.follow(setting, report)
		}
	}
}

// applyCached is apply for a node that the same section made, with no fault, in an earlier version of the file.
// Only references can have come to mean something else.
func (d *definition) applyCached(earlier *definition, report func(diag.Diagnostic)) {
	d.local, d.hidden, d.topLevel, d.grouped = earlier.local, earlier.hidden, earlier.topLevel, earlier.grouped
	for _, field := range d.layer.section.Properties {
		d.follow(Setting{Field: field, layer: &d.layer}, report)
	}
}

// follow applies a setting that refers to a script or a resource, and passes over any other.
func (d *definition) follow(setting Setting, report func(diag.Diagnostic)) {
	switch key := setting.Key; {
	case key == "script":
		d.script = setting.script()
	case key == "mesh" && d.class.kind&VisualInstance != 0, key == "shape" && d.class.kind&CollisionShape != 0:
		d.asset = setting.Resource(setting.Value)
		if d.asset != nil &&
			(key == "mesh" && d.asset.class.is("Shape3D") || key == "shape" && d.asset.class.is("Mesh")) {
			d.asset = nil // Godot refuses a shape for a mesh, and a mesh for a shape
		}
	case key == "texture" && d.class.name == "Sprite3D":
		if fault, bad := pictureFault(setting); bad {
			report(fault)
		}
	}
}

// place applies a setting that replaces the transform or a part of it, and reports false for others.
func (d *definition) place(setting Setting, report func(diag.Diagnostic)) bool {
	part, ok := transformPart(setting)
	if !ok {
		return false
	}
	if !part.Accepts(setting.Value) {
		report(wrongType(setting, part.Type))
		return true
	}
	wasFinite := d.local.Finite()
	if part.Name == "transform" || part.Name == "position" {
		d.local = PoseOf(d.local).With(part.Name, setting.Value).Transform()
	} else {
		d.local = d.poseUpTo(setting).Transform()
	}
	if wasFinite && !d.local.Finite() {
		report(notFinite(setting))
	}
	return true
}

// Pose is a Node3D's local transform as Godot holds it. Once a rotation or a scale has been assigned, Godot keeps
// the two apart, so that a mirror or a zero in the scale outlasts the next rotation.
type Pose struct {
	local geom.Transform
	order geom.EulerOrder
	// rotation and scale hold only if split is set.
	rotation geom.Transform
	scale    geom.Vec3
	split    bool
}

// PoseOf is the pose of a node whose transform was assigned whole.
func PoseOf(local geom.Transform) Pose { return Pose{local: local, order: geom.YXZ} }

// Pose is the node's local transform, ready to have a part replaced.
func (n Node) Pose() Pose {
	pose := n.def().poseUpTo(Setting{})
	if pose.local != n.Local() { // a generator or a path has placed it
		return Pose{local: n.Local(), order: pose.order}
	}
	return pose
}

// poseUpTo replays a node's lines up to and including last, or all of them.
func (d *definition) poseUpTo(last Setting) Pose {
	pose := PoseOf(geom.Identity())
	for setting := range d.properties(nil).Settings() {
		if part, ok := transformPart(setting); ok && part.Accepts(setting.Value) {
			pose = pose.With(part.Name, setting.Value)
		} else if setting.Key == "rotation_order" {
			pose = pose.With(setting.Key, setting.Value)
		}
		if setting == last {
			break
		}
	}
	return pose
}

// TransformPart describes "transform", or one of the properties of a Node3D that replace a part of it: position,
// rotation, rotation_degrees, quaternion, scale and basis. Godot saves only the whole, but reads them all.
func TransformPart(name string) (Property, bool) {
	switch name {
	case "transform":
		return Property{Name: name, Type: tscn.Transform3D}, true
	case "position", "rotation", "rotation_degrees", "scale":
		return Property{Name: name, Type: tscn.Vector3}, true
	case "quaternion":
		return Property{Name: name, Type: tscn.Quaternion}, true
	case "basis":
		return Property{Name: name, Type: tscn.Basis}, true
	}
	return Property{}, false
}

func transformPart(setting Setting) (Property, bool) {
	if setting.Key == "translation" && setting.layer.src.godot3 {
		return TransformPart("position")
	}
	return TransformPart(setting.Key)
}

// Transform is from the node's space to its parent's.
func (p Pose) Transform() geom.Transform { return p.local }

// Order is the node's rotation_order.
func (p Pose) Order() geom.EulerOrder { return p.order }

// Value gives a part that [TransformPart] describes. It is absent for any other name.
func (p Pose) Value(part string) tscn.Value {
	rotation, scale := p.parts()
	switch part {
	case "transform":
		return tscn.MakeTransform(p.local)
	case "position":
		return tscn.MakeVec3(p.local.Origin)
	case "rotation":
		return tscn.MakeVec3(rotation.Euler(p.order))
	case "rotation_degrees":
		return tscn.MakeVec3(geom.Scaled(rotation.Euler(p.order), 180/math.Pi))
	case "scale":
		return tscn.MakeVec3(scale)
	case "quaternion":
		quaternion := rotation.Quaternion()
		return tscn.MakeNumbers(tscn.Quaternion, quaternion[:]...)
	case "basis":
		rows := p.local.Rows()
		return tscn.MakeNumbers(tscn.Basis, rows[:9]...)
	}
	return tscn.Value{}
}

// With is the pose after assigning rotation_order, or a part that [TransformPart] describes. The value must be of
// the part's type.
func (p Pose) With(part string, value tscn.Value) Pose {
	switch part {
	case "transform":
		p.local, _ = value.Transform()
		p.split = false
	case "basis":
		basis, _ := value.Transform()
		p.local, p.split = basis.WithOrigin(p.local.Origin), false
	case "position":
		p.local.Origin, _ = value.Vec3()
	case "rotation_order":
		if order, ok := value.Int(); ok && order >= 0 && order <= int64(geom.ZYX) {
			p.order = geom.EulerOrder(order)
		}
	case "scale", "rotation", "rotation_degrees", "quaternion":
		return p.withRotationOrScale(part, value)
	}
	return p
}

func (p Pose) withRotationOrScale(part string, value tscn.Value) Pose {
	p.rotation, p.scale = p.parts()
	switch vector, _ := value.Vec3(); part {
	case "scale":
		p.scale = vector
	case "rotation":
		p.rotation = geom.FromEuler(vector, p.order)
	case "rotation_degrees":
		p.rotation = geom.FromEuler(geom.Scaled(vector, math.Pi/180), p.order)
	case "quaternion":
		p.rotation = geom.FromQuaternion([4]float32(value.AppendFloats(nil)))
	}
	p.local, p.split = p.rotation.ScaledLocal(p.scale).WithOrigin(p.local.Origin), true
	return p
}

func (p Pose) parts() (rotation geom.Transform, scale geom.Vec3) {
	if p.split {
		return p.rotation, p.scale
	}
	rotation = p.local.Rotation()
	if rotation.Det() == 0 { // Godot goes through Euler angles, which gives a flattened axis back
		rotation = geom.FromEuler(p.local.Euler(p.order), p.order)
	}
	return rotation, p.local.Scale()
}
