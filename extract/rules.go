package extract

import (
	"math"
	"strings"

	"github.com/scenescope/scenescope/model"
)

// Rule is the reason that a node is in the snapshot or is not.
type Rule uint8

// The rules. More may be added.
const (
	// NotExtracted is for a node that is no field, collision object or visual.
	NotExtracted Rule = iota
	// FieldTaken, CollisionTaken and VisualTaken are for the nodes that became entities.
	FieldTaken
	CollisionTaken
	VisualTaken
	// FieldDisabled is for a field whose Enabled is false.
	FieldDisabled
	// VisualOnly is for geometry in or below the group visual_only. The cause is the group's member.
	VisualOnly
	// NonRaycast is for a collision object on no layer: collisionSkippedNonRaycast.
	NonRaycast
	// CollisionAbove and CollisionBelow are for a visual that gives way to a collision object, which is
	// the cause: visualSkippedPref.
	CollisionAbove
	CollisionBelow
	// ShapeJoined is for a collision shape whose box is a part of the cause's.
	ShapeJoined
	// Unplaceable is for a field with zero scale, and for anything whose box is not finite.
	Unplaceable
	// PlainScript is for a collision object, shape or visual whose C# script extends only Node3D or Node.
	PlainScript
)

// Verdict is what extraction decided about a node.
type Verdict struct {
	Rule Rule
	// Entity is the node's id among the fields or the geometry, or -1.
	Entity int
	// Cause is the other node that the rule names, or model.NoNode.
	Cause model.NodeID
}

// Verdict gives the rule that took or skipped a node of [Snapshot.Scene], which must not be nil.
func (s *Snapshot) Verdict(id model.NodeID) Verdict {
	if int(id) >= len(s.rules) { // a node of a later version of the scene
		return Verdict{NotExtracted, -1, model.NoNode}
	}
	verdict := Verdict{s.rules[id], -1, model.NoNode}
	switch verdict.Rule {
	case FieldTaken, CollisionTaken, VisualTaken:
		verdict.Entity = int(s.related[id])
	case VisualOnly, CollisionAbove, CollisionBelow, ShapeJoined:
		verdict.Cause = model.NodeID(s.related[id])
	}
	return verdict
}

func (s *Snapshot) decide(id model.NodeID, rule Rule, related int32) {
	s.rules[id], s.related[id] = rule, related
}

// seenAs reports whether the renderer's C# sees a node as one of a family. It sees a C# script's
// class in place of the node's own.
func seenAs(n model.Node, kind model.Kind) bool {
	return n.Is(kind) && !IsField(n) && !hasPlainScript(n)
}

func hasPlainScript(n model.Node) bool {
	script := n.Script()
	return strings.HasSuffix(script.Path(), ".cs") && (script.Is("Node3D") || script.Is("Node"))
}

// classify gives each node its rule. Parents have lower ids than their children, so one pass
// upwards in id carries facts down the tree.
func (s *Snapshot) classify() {
	// For each node, the id of the nearest collision object at or above it. Within the group visual_only
	// it is instead the complement of the member's id, and so is negative.
	const nothing = int32(math.MaxInt32)
	above := make([]int32, s.Scene.Len())
	for id := range model.NodeID(s.Scene.Len()) {
		n := s.Scene.Node(id)
		above[id] = nothing
		if parent, ok := n.Parent(); ok {
			above[id] = above[parent.ID()]
		}
		if above[id] >= 0 && n.InGroup("visual_only") {
			above[id] = ^int32(id)
		}
		switch {
		case IsField(n):
			s.rules[id] = FieldTaken
		case n.Is(model.CollisionObject|model.CollisionShape|model.VisualInstance) && hasPlainScript(n):
			s.rules[id] = PlainScript
		case !n.Is(model.CollisionObject | model.VisualInstance):
		case above[id] < 0:
			s.decide(id, VisualOnly, ^above[id])
		case n.Is(model.CollisionObject):
			s.rules[id], above[id] = CollisionTaken, int32(id)
			s.preferOverAncestors(n)
		case above[id] != nothing:
			s.decide(id, CollisionAbove, above[id])
			s.Stats.VisualSkippedPref++
		default:
			s.rules[id] = VisualTaken
		}
	}
}

// preferOverAncestors skips the visuals above a collision object. It stops where an earlier one has
// already been.
func (s *Snapshot) preferOverAncestors(object model.Node) {
	for n, ok := object.Parent(); ok; n, ok = n.Parent() {
		switch s.rules[n.ID()] {
		case VisualTaken:
			s.decide(n.ID(), CollisionBelow, int32(object.ID()))
			s.Stats.VisualSkippedPref++
		case CollisionBelow, CollisionAbove, CollisionTaken:
			return
		}
	}
}
