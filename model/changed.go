package model

import (
	"math"
	"slices"

	"github.com/scenescope/scenescope/model/geom"
)

// ChangedSince lists, in order of id, the nodes that may differ from the nodes with their ids in an earlier version of
// the scene: in their values, their place in the tree or the world, their visibility or their box. Ids that only s has
// are included. The cost depends on how much the two share, which [Scene.Update] and [Scene.Derive] decide.
//
// It reports false if the two are unrelated, or if any node may have changed.
func (s *Scene) ChangedSince(earlier *Scene) (ids []NodeID, ok bool) {
	if earlier == nil || s.src != earlier.src || s.Len() < earlier.Len() {
		return nil, false
	}
	for i := range s.nodes.Differences(&earlier.nodes.Array, sameLink) {
		n := s.Node(NodeID(i))
		ids = append(ids, n.id)
		if i >= earlier.Len() {
			continue
		}
		was := earlier.Node(n.id)
		if *n.def() != *was.def() && (n.isReadByOthers() || was.isReadByOthers()) {
			return nil, false
		}
		if n.Visible() != was.Visible() || n.Is(Node3D) != was.Is(Node3D) {
			for below := range n.Subtree() {
				ids = append(ids, below.id)
			}
		}
	}
	for i := range s.world.Differences(&earlier.world, sameBits) {
		ids = append(ids, NodeID(i))
	}
	for i := range max(len(s.solved), len(earlier.solved)) {
		if s.solvedBox(i) != earlier.solvedBox(i) {
			ids = append(ids, NodeID(i))
		}
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	posesBones := len(s.skeletons.own)+len(earlier.skeletons.own) > 0
	return ids, !slices.ContainsFunc(ids, func(id NodeID) bool {
		n := s.Node(id)
		return int(id) >= earlier.Len() && n.isReadByOthers() ||
			posesBones && (n.Class() == "BoneAttachment3D" || n.Class() == "Skeleton3D")
	})
}

// isReadByOthers reports whether the values of a node decide the meshes or boxes of nodes that are not below it.
func (n Node) isReadByOthers() bool { return n.Class() == "Skeleton3D" || n.Class() == "SubViewport" }

func (s *Scene) solvedBox(i int) geom.Box {
	if i < len(s.solved) {
		return s.solved[i]
	}
	return geom.Box{}
}

func sameLink(a, b *link) bool {
	return a.parent == b.parent && a.first == b.first && a.next == b.next && (a.def == b.def || *a.def == *b.def)
}

// sameBits tells 0 from -0, as a dump does, and takes NaN for itself.
func sameBits(a, b *geom.Transform) bool {
	same := func(a, b *geom.Vec3) bool {
		return math.Float32bits(a[0]) == math.Float32bits(b[0]) && math.Float32bits(a[1]) == math.Float32bits(b[1]) &&
			math.Float32bits(a[2]) == math.Float32bits(b[2])
	}
	return same(&a.Origin, &b.Origin) && same(&a.X, &b.X) && same(&a.Y, &b.Y) && same(&a.Z, &b.Z)
}
