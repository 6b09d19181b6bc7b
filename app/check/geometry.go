package check

import (
	"fmt"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

func (c *checker) checkShapes() {
	g := &c.snapshot.Geometry
	for id, node := range g.Nodes[:g.Collisions] {
		object := c.snapshot.Scene.Node(node)
		box, culprit := trueObjectBox(object, g.Bounds[id])
		if culprit == (model.Node{}) {
			continue
		}
		class := culprit.Class()
		if culprit.Is(model.CollisionShape) {
			class = culprit.Shape().Class()
		}
		extent := "fills " + boxText(box)
		if class == "WorldBoundaryShape3D" {
			extent = "has no end"
		}
		c.reportForRenderer("shape-unknown", object, where(culprit, "shape", "polygon"),
			fmt.Sprintf("the renderer does not know a %s, so this object's box is too small: it really %s",
				class, extent))
	}
}

// trueObjectBox joins to a collision object's box the shapes that the renderer passes over, and gives the
// first of those that sticks out.
func trueObjectBox(object model.Node, packed geom.Box) (box geom.Box, culprit model.Node) {
	box = geom.EmptyBox()
	var join func(parent model.Node)
	join = func(parent model.Node) {
		for n := range parent.Children() {
			if n.Is(model.CollisionObject) {
				continue
			}
			if local, known, ok := shapeBox(n); ok {
				own := n.World().Box(local)
				box = box.Union(own)
				if !known && culprit == (model.Node{}) && own.Finite() && sticksOut(own, packed) {
					culprit = n
				}
			}
			join(n)
		}
	}
	join(object)
	return box, culprit
}

// shapeBox gives the box of an enabled collision shape or polygon, and whether the renderer knows its kind.
func shapeBox(n model.Node) (local geom.Box, known, ok bool) {
	switch {
	case n.Is(model.CollisionShape) && n.Shape() != nil:
		_, known = extract.ShapeBox(n.Shape())
		local = n.Shape().Bounds()
	case n.Class() == "CollisionPolygon3D" && n.Collider() != nil:
		local = n.Collider().Bounds
	}
	return local, known, local != geom.Box{} && !n.Properties().Bool("disabled")
}

// checkLayers finds the meshes that give way to a collision object which is itself left out, and to no other.
func (c *checker) checkLayers() {
	s := c.snapshot
	if s.Stats.CollisionSkippedNonRaycast == 0 {
		return
	}
	covered := coveredByObjects(s)
	lost, example := map[model.NodeID]int{}, map[model.NodeID]model.Node{}
	var objects []model.NodeID
	for id := range model.NodeID(s.Scene.Len()) {
		verdict := s.Verdict(id)
		if verdict.Rule != extract.CollisionAbove && verdict.Rule != extract.CollisionBelow || covered[id] {
			continue
		}
		if n := s.Scene.Node(id); s.Verdict(verdict.Cause).Rule == extract.NonRaycast &&
			(n.Mesh() != nil || n.Is(model.CSGShape) || n.Inherits("MultiMeshInstance3D")) {
			lost[verdict.Cause]++
			if lost[verdict.Cause] == 1 {
				objects, example[verdict.Cause] = append(objects, verdict.Cause), n
			}
		}
	}
	for _, id := range objects {
		n, meshes := s.Scene.Node(id), "the mesh "+example[id].Name()
		if lost[id] > 1 {
			meshes = fmt.Sprintf("%d meshes, such as %s,", lost[id], example[id].Name())
		}
		c.reportForRenderer("layer-zero-hides-meshes", n, where(n, "collision_layer"),
			fmt.Sprintf("this %s is on no layer, so it is left out, and takes %s with it", n.Class(), meshes))
	}
}

// coveredByObjects marks the nodes above and below the collision objects that are in the snapshot.
func coveredByObjects(s *extract.Snapshot) []bool {
	covered := make([]bool, s.Scene.Len())
	for id := range model.NodeID(s.Scene.Len()) { // parents come first
		parent, ok := s.Scene.Node(id).Parent()
		covered[id] = s.Verdict(id).Rule == extract.CollisionTaken || ok && covered[parent.ID()]
	}
	for _, id := range s.Geometry.Nodes[:s.Geometry.Collisions] {
		for n, ok := s.Scene.Node(id).Parent(); ok && !covered[n.ID()]; n, ok = n.Parent() {
			covered[n.ID()] = true
		}
	}
	return covered
}
