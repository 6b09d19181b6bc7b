// Package explain says why a node is in the snapshot or is not, and where each of its values came from.
// It belongs to the application.
package explain

import (
	"fmt"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

// Verdict is what became of a node, in words.
type Verdict struct {
	// In is set if the node is an entity of the snapshot, and Box is then its box there.
	In  bool
	Box geom.Box
	// Rule names the rule in kebab case, and never changes. Summary and Reason are for people.
	Rule, Summary, Reason string
	// Cause is the other node that the reason speaks of, or model.NoNode.
	Cause model.NodeID
	// At is the line that decides it, if one does.
	At diag.Location
	// Remarks are what else may surprise.
	Remarks []string
}

// Node explains a node of the snapshot's scene.
func Node(s *extract.Snapshot, n model.Node) Verdict {
	decided := s.Verdict(n.ID())
	v := Verdict{In: decided.Entity >= 0, Summary: "not in the snapshot", Cause: decided.Cause}
	cause := n
	if decided.Cause != model.NoNode {
		cause = s.Scene.Node(decided.Cause)
	}
	switch decided.Rule {
	case extract.FieldTaken:
		v.Rule, v.Summary = "field", fmt.Sprintf("in the snapshot as field %d", decided.Entity)
		v.Box = s.Fields.Bounds[decided.Entity]
		v.Reason, v.At = "It has a field script, and is enabled.", n.Properties().Where("script")
	case extract.CollisionTaken:
		v.Rule, v.Summary = "collision", fmt.Sprintf("in the snapshot as geometry %d (collision)", decided.Entity)
		v.Reason = "It is a collision object on a layer. " + describeShapes(s, n)
	case extract.VisualTaken:
		v.Rule, v.Summary = "visual", fmt.Sprintf("in the snapshot as geometry %d (visual)", decided.Entity)
		v.Reason = "It is a VisualInstance3D with no collision object above or below it."
	case extract.FieldDisabled:
		v.Rule, v.Reason, v.At = "field-disabled", "Its Enabled is false.", n.Properties().Where("Enabled")
	case extract.PlainScript:
		v.Rule, v.At = "plain-script", n.Properties().Where("script")
		v.Reason = fmt.Sprintf(
			"Its C# script extends only Node3D or Node, and the renderer sees that class in place of %s.", n.Class())
	case extract.VisualOnly:
		v.Rule, v.At = "visual-only", cause.Location()
		v.Reason = fmt.Sprintf("%s is in the group visual_only, which takes its whole subtree out of the geometry.",
			cause.Path())
	case extract.NonRaycast:
		v.Rule, v.At = "collision-layer-zero", n.Properties().Where("collision_layer")
		v.Reason = "Its collision_layer is 0, so it only counts in collisionSkippedNonRaycast."
	case extract.CollisionAbove:
		v.giveWay(s, "collision-above", "above", cause)
	case extract.CollisionBelow:
		v.giveWay(s, "collision-below", "below", cause)
	case extract.ShapeJoined:
		v.Rule, v.Summary, v.At = "shape-joined", "part of another node's box", n.Properties().Where("shape")
		v.Reason = fmt.Sprintf("Its %s is joined into the box of %s.", n.Shape().Class(), cause.Path())
	case extract.Unplaceable:
		v.Rule, v.Reason, v.At = "unplaceable", "Its box is not finite, or it is a field with zero scale.",
			n.Properties().Where("transform")
	default:
		v.passOver(s, n)
	}
	if v.In && decided.Rule != extract.FieldTaken {
		v.Box = s.Geometry.Bounds[decided.Entity]
	}
	v.remark(n)
	return v
}

func (v *Verdict) giveWay(s *extract.Snapshot, rule, side string, object model.Node) {
	v.Rule, v.At = rule, object.Location()
	v.Reason = fmt.Sprintf(
		"The collision object %s is %s it, and is preferred, so it only counts in visualSkippedPref.",
		object.Path(), side)
	if s.Verdict(object.ID()).Rule == extract.NonRaycast {
		v.At = object.Properties().Where("collision_layer")
		v.Remarks = append(v.Remarks, "That object's collision_layer is 0, so it is left out as well.")
	}
}

func describeShapes(s *extract.Snapshot, object model.Node) string {
	joined := 0
	for n := range object.Subtree() {
		if verdict := s.Verdict(n.ID()); verdict.Rule == extract.ShapeJoined && verdict.Cause == object.ID() {
			joined++
		}
	}
	switch joined {
	case 0:
		return "It has no box, sphere, cylinder or capsule, so its box is its position ± 0.05, grown by 0.02."
	case 1:
		return "Its box is that of its one known shape, grown by 0.02."
	}
	return fmt.Sprintf("Its box joins those of %d shapes, grown by 0.02.", joined)
}

// passOver explains a node that extraction has no rule for.
func (v *Verdict) passOver(s *extract.Snapshot, n model.Node) {
	v.Rule, v.Reason = "not-extracted", fmt.Sprintf("A %s is no field, collision object or visual.", n.Class())
	if role := describeRole(n); role != "" {
		v.Reason, v.At = role, n.Properties().Where("script")
	}
	if n.Placeholder() {
		v.Rule, v.Reason = "placeholder", "It stands in for a scene that is missing or cannot be read."
	}
	if !n.Is(model.CollisionShape) && n.Class() != "CollisionPolygon3D" {
		return
	}
	object, found := n.Parent()
	for found && !object.Is(model.CollisionObject) {
		object, found = object.Parent()
	}
	switch v.Rule = "shape-unused"; {
	case !found:
		v.Reason = "There is no collision object above it."
	case s.Verdict(object.ID()).Rule != extract.CollisionTaken:
		v.Reason, v.Cause = fmt.Sprintf("Its collision object, %s, is left out.", object.Path()), object.ID()
	case n.Properties().Bool("disabled"):
		v.Reason, v.At = "It is disabled.", n.Properties().Where("disabled")
	case !n.Is(model.CollisionShape):
		v.Reason = "The renderer does not read a CollisionPolygon3D."
	case n.Shape().Class() == "":
		v.Reason = "It has no shape."
	default:
		v.Reason, v.At = fmt.Sprintf(
			"The renderer knows only boxes, spheres, cylinders and capsules, and this is a %s.", n.Shape().Class()),
			n.Properties().Where("shape")
	}
}

func (v *Verdict) remark(n model.Node) {
	if v.In && !n.VisibleInTree() {
		v.Remarks = append(v.Remarks, "It is hidden, which plays no part in extraction.")
	}
	if v.In && n.Estimated() {
		v.Remarks = append(v.Remarks, "Its box is an estimate, since Godot needs a font to work it out.")
	}
	if n.Added() {
		v.Remarks = append(v.Remarks, "An entity, a generator or a script adds it, and it is in no saved scene.")
	}
}
