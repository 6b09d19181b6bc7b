package model

import (
	"math"
	"math/bits"
	"slices"
	"sync"
	"weak"

	"github.com/scenescope/scenescope/model/geom"
)

// ChangedSince lists, in order of id, the nodes that may differ from the nodes with their ids in an earlier version of
// the scene: in their values, their place in the tree or the world, their visibility or their box. Ids that only s has
// are included. The cost depends on how much the two share, which [Scene.Update] and [Scene.Derive] decide.
//
// It reports false if the two are unrelated, or if any node may have changed. The list must not be changed.
func (s *Scene) ChangedSince(earlier *Scene) (ids []NodeID, ok bool) {
	if earlier == nil || !s.src.sameFile(earlier.src) || s.Len() < earlier.Len() {
		return nil, false
	}
	known := s.compared
	known.mu.Lock()
	defer known.mu.Unlock()
	if with := weak.Make(earlier.compared); known.with != with {
		known.with = with
		known.ids, known.ok = s.findChanged(earlier)
	}
	return slices.Clip(known.ids), known.ok
}

// comparison is a scene's latest answer to [Scene.ChangedSince], which each later stage asks for in turn.
type comparison struct {
	mu   sync.Mutex
	with weak.Pointer[comparison] // that of the earlier scene
	ids  []NodeID
	ok   bool
}

func (s *Scene) findChanged(earlier *Scene) (ids []NodeID, ok bool) {
	marked := make([]uint64, s.Len()/64+1) // a bit for each node
	mark := func(i int) { marked[i/64] |= 1 << (i % 64) }
	for i := range s.nodes.Differences(&earlier.nodes.Array, sameLink) {
		mark(i)
		if i >= earlier.Len() {
			continue
		}
		n, was := s.Node(NodeID(i)), earlier.Node(NodeID(i))
		if !n.SameProperties(was) && (isReadByOthers(n) || isReadByOthers(was)) {
			return nil, false
		}
		if n.Visible() != was.Visible() || n.Is(Node3D) != was.Is(Node3D) {
			for below := range n.Subtree() {
				mark(int(below.id))
			}
		}
	}
	for i := range s.world.Differences(&earlier.world, sameBits) {
		mark(i)
	}
	for i := range max(len(s.solved), len(earlier.solved)) {
		if s.solvedBox(i) != earlier.solvedBox(i) {
			mark(i)
		}
	}
	for word, set := range marked {
		for ; set != 0; set &= set - 1 {
			ids = append(ids, NodeID(64*word+bits.TrailingZeros64(set)))
		}
	}
	posesBones := len(s.skeletons.own)+len(earlier.skeletons.own) > 0
	return ids, !slices.ContainsFunc(ids, func(id NodeID) bool {
		n := s.Node(id)
		return int(id) >= earlier.Len() && isReadByOthers(n) ||
			posesBones && (n.Class() == "BoneAttachment3D" || n.Class() == "Skeleton3D")
	})
}

// SameProperties reports whether two nodes get their name and their properties from the very same lines. Their
// transforms and visibility may still differ, if a [Builder] has set those.
func (n Node) SameProperties(other Node) bool {
	a, b := n.def(), other.def()
	return a == b || a.layer == b.layer && a.name == b.name && a.class == b.class
}

// isReadByOthers reports whether the values of a node decide the meshes or boxes of nodes that are not below it.
func isReadByOthers(n Node) bool { return n.Class() == "Skeleton3D" || n.Class() == "SubViewport" }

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
	var differ uint32
	for i := range 3 {
		differ |= math.Float32bits(a.X[i]) ^ math.Float32bits(b.X[i])
		differ |= math.Float32bits(a.Y[i]) ^ math.Float32bits(b.Y[i])
		differ |= math.Float32bits(a.Z[i]) ^ math.Float32bits(b.Z[i])
		differ |= math.Float32bits(a.Origin[i]) ^ math.Float32bits(b.Origin[i])
	}
	return differ == 0
}
