package rules

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scenescope/scenescope/app/internal/references"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

func physicsRules() []Rule {
	shapes := []string{"CollisionShape3D", "CollisionPolygon3D"}
	return []Rule{
		{
			Code: "body-without-shape", Classes: []string{"CollisionObject3D"}, Node: bodyWithoutShape,
			Cause: "a body or an area has no CollisionShape3D or CollisionPolygon3D child, so it touches nothing",
			Cure:  "add one as its direct child",
		},
		{
			Code: "shape-without-body", Classes: shapes,
			Node:  needsParent("CollisionObject3D", "Godot ignores the shape"),
			Cause: "a collision shape is not the direct child of a body or an area",
			Cure:  "move it right below the body",
		},
		{
			Code: "shape-unset", Classes: append(shapes, "ShapeCast3D"), Node: shapeUnset,
			Cause: "a collision shape or a shape cast has no shape, or a collision polygon has no points",
			Cure:  "give it one, or delete the node",
		},
		{
			Code: "shape-cannot-move", Classes: []string{"CollisionShape3D", "ShapeCast3D"}, Node: shapeCannotMove,
			Cause: "a moving body or a shape cast has a concave shape, or a rigid body has a world boundary",
			Cure:  "use primitive or convex shapes",
		},
		{
			Code: "collision-scaled-unevenly", Classes: append(shapes[:2:2], "CollisionObject3D"), Node: scaledUnevenly,
			Cause: "a body, an area or a shape is scaled more along one axis than another, which physics does not " +
				"follow",
			Cure: "make the scale even, and change the shape's size",
		},
		{
			Code: "rigid-body-scaled", Classes: []string{"RigidBody3D"}, Node: rigidBodyScaled,
			Cause: "a rigid body is scaled; Godot Physics drops the scale once the body moves",
			Cure:  "scale its shapes and meshes instead",
		},
		{
			Code: "body-not-interpolated", Classes: []string{"PhysicsBody3D"}, Node: notInterpolated,
			Cause: "the project interpolates physics, but that is off for this body",
			Cure:  "set physics_interpolation_mode back to Inherit",
		},
		{
			Code: "joint-without-bodies", Classes: []string{"Joint3D"}, Node: jointEnds,
			Cause: "a joint has no end, has an end that is no physics body, or has one body at both ends",
			Cure:  "point node_a and node_b at two bodies",
		},
		{
			Code: "wheel-without-vehicle", Classes: []string{"VehicleWheel3D"},
			Node:  needsParent("VehicleBody3D", "it does nothing"),
			Cause: "a VehicleWheel3D is not the direct child of a VehicleBody3D",
			Cure:  "move it right below the vehicle",
		},
		{
			Code: "soft-body-without-mesh", Classes: []string{"SoftBody3D"},
			Node:  needsResource("mesh", "it has no mesh, so Godot ignores it"),
			Cause: "a SoftBody3D has no mesh", Cure: "give it a mesh",
		},
	}
}

func bodyWithoutShape(s *Subject) {
	for child := range s.Node.Children() {
		if child.Inherits("CollisionShape3D") || child.Inherits("CollisionPolygon3D") || !isKnown(child) {
			return
		}
	}
	s.warnMissing(s.Node, s.line(), "this "+s.Node.Class()+" has no collision shape, so it touches nothing",
		"CollisionShape3D", "CollisionPolygon3D", "shape_owner", "body_add_shape", "area_add_shape")
}

func shapeUnset(s *Subject) {
	if !s.Node.Inherits("CollisionPolygon3D") {
		needsResource("shape", "it has no shape")(s)
	} else if s.Value("polygon").FloatCount() == 0 {
		s.warnUnset("polygon", "its polygon has no points")
	}
}

func shapeCannotMove(s *Subject) {
	shape, mover := s.Resource("shape").Class(), s.Node
	if !mover.Inherits("ShapeCast3D") {
		var ok bool
		mover, ok = s.parent()
		if !ok {
			return
		}
	}
	rigid := mover.Inherits("RigidBody3D")
	if shape == "WorldBoundaryShape3D" && rigid ||
		shape == "ConcavePolygonShape3D" && (rigid || mover.Inherits("CharacterBody3D") || mover == s.Node) {
		s.warn(fmt.Sprintf("a %s does not work on a %s", shape, mover.Class()), "shape")
	}
}

// Godot's editor warns from a difference of editorTolerance on. Rounding can cause one of up to roundingTolerance.
const (
	editorTolerance   = 1e-5
	roundingTolerance = 1e-4
)

// warnOfScale reports a scale that is off by some amount.
func (s *Subject) warnOfScale(off float32, message string) {
	scale := s.Node.Local().Scale()
	message = fmt.Sprintf("its scale is (%.6g, %.6g, %.6g), %s", scale[0], scale[1], scale[2], message)
	if off >= roundingTolerance {
		s.warn(message, transformLines()...)
	} else if off >= editorTolerance {
		s.say(diag.Note, s.line(transformLines()...), message)
	}
}

func unevenness(scale geom.Vec3) float32 {
	return max(mgl32.Abs(scale[0]-scale[1]), mgl32.Abs(scale[1]-scale[2]))
}

// distanceFromOne is that of the axis which is scaled most.
func distanceFromOne(scale geom.Vec3) float32 {
	return max(mgl32.Abs(scale[0]-1), mgl32.Abs(scale[1]-1), mgl32.Abs(scale[2]-1))
}

func scaledUnevenly(s *Subject) {
	if off := unevenness(s.Node.Local().Scale()); off >= editorTolerance {
		s.warnOfScale(off, "and collisions will not follow an uneven one")
	}
}

func rigidBodyScaled(s *Subject) {
	scale := s.Node.Local().Scale()
	if off := distanceFromOne(geom.Vec3{mgl32.Abs(scale[0]), mgl32.Abs(scale[1]), mgl32.Abs(scale[2])}); off > 0.05 {
		s.warnOfScale(off, "which a rigid body may lose once it moves")
	}
}

func notInterpolated(s *Subject) {
	const inherit, off = 0, 2
	if !s.project.isOn("physics/common/physics_interpolation") {
		return
	}
	for n, ok := s.Node, true; ok; n, ok = n.Parent() {
		if mode := n.Properties().Int("physics_interpolation_mode"); mode == off {
			s.warn("physics interpolation is off for it, so it may jitter", "physics_interpolation_mode")
			return
		} else if mode != inherit {
			return
		}
	}
}

func jointEnds(s *Subject) {
	var bodies []model.Node
	for _, end := range []string{"node_a", "node_b"} {
		target := s.finder.Follow(s.Node, s.Text(end))
		if target.Status != references.Found || !isKnown(target.Node) {
			continue
		}
		if !target.Node.Inherits("PhysicsBody3D") {
			s.warn(fmt.Sprintf("%s is %s, a %s and no physics body", end, target.Node.Name(), target.Node.Class()), end)
		}
		bodies = append(bodies, target.Node)
	}
	if len(bodies) == 2 && bodies[0] == bodies[1] {
		s.warn("both of its ends are "+bodies[0].Name(), "node_b")
	} else if s.Text("node_a")+s.Text("node_b") == "" {
		s.warnUnset("node_a", "it joins no bodies")
	}
}
