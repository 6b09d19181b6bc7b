package gltf

import (
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/tscn"
)

// This file reads OMI_physics_body and OMI_physics_shape, which Godot itself exports.

func isSolid(class string) bool {
	return class == "StaticBody3D" || class == "AnimatableBody3D" || class == "RigidBody3D" ||
		class == "VehicleBody3D" || class == "CharacterBody3D"
}

// class is the kind of body that a node is in its own right, or "".
func (b *body) class(parentClass string) string {
	switch {
	case b.Motion != nil:
		switch b.Motion.Type {
		case "static":
			return "StaticBody3D"
		case "kinematic":
			return "AnimatableBody3D"
		}
		return "RigidBody3D"
	case b.Trigger.given && b.Trigger.shape == nil:
		return "Area3D"
	case b.Collider.given && b.Collider.shape == nil && !isSolid(parentClass):
		return "StaticBody3D"
	}
	return ""
}

// physics is what a node's body, collider and trigger make of it, or nil.
func (r *reader) physics(b *body, name, parentClass string) (made *importer.Node) {
	if b == nil {
		return nil
	}
	owner := parentClass
	if class := b.class(parentClass); class != "" {
		made, owner = importer.NewNode(name, class), class
	}
	add := func(p part, fits bool, bodyClass, suffix string) {
		if p.shape == nil {
			return
		}
		holder := importer.NewNode(name+"Shape", "CollisionShape3D")
		holder.Shape = r.shape(*p.shape)
		if !fits {
			inner := holder
			holder = importer.NewNode(name+suffix, bodyClass)
			holder.Add(inner)
		}
		if made == nil {
			made, holder.Name = holder, name
		} else {
			made.Add(holder)
		}
	}
	if isSolid(owner) {
		add(b.Collider, true, "", "")
		add(b.Trigger, false, "Area3D", "Trigger")
	} else {
		add(b.Trigger, owner == "Area3D", "Area3D", "Trigger")
		add(b.Collider, false, "StaticBody3D", "Collider")
	}
	return made
}

func (r *reader) shape(i int) *importer.Shape {
	if !r.has("physics shape", i, len(r.Extensions.Shapes.Shapes)) {
		return nil
	}
	switch s := r.Extensions.Shapes.Shapes[i]; s.Type {
	case "box":
		return s.Box.shape("BoxShape3D")
	case "sphere":
		return s.Sphere.shape("SphereShape3D")
	case "capsule":
		s.Capsule.Height = new(valueOr(s.Capsule.Height, 2)) // it is set last, and so limits the radius
		return s.Capsule.shape("CapsuleShape3D")
	case "cylinder":
		return s.Cylinder.shape("CylinderShape3D")
	case "convex", "trimesh":
		if mesh := r.mesh(valueOr(s.Convex.Mesh, valueOr(s.Trimesh.Mesh, -1))); mesh != nil {
			own := *mesh // the root scale does not reach these shapes
			own.Surfaces = append([]importer.Surface(nil), mesh.Surfaces...)
			return own.Shape(s.Type == "convex")
		}
	}
	return nil
}

func (d dimensions) shape(class string) *importer.Shape {
	made := &importer.Shape{Class: class}
	if d.Size != nil {
		made.Properties = append(made.Properties, tscn.Field{Key: "size", Value: tscn.MakeVec3(*d.Size)})
	}
	if d.Radius != nil {
		made.Properties = append(made.Properties, tscn.Field{Key: "radius", Value: tscn.MakeFloat(*d.Radius)})
	}
	if d.Height != nil {
		made.Properties = append(made.Properties, tscn.Field{Key: "height", Value: tscn.MakeFloat(*d.Height)})
	}
	return made
}
