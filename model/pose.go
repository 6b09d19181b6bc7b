package model

import (
	"math"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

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
	for setting := range d.properties().Settings() {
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
