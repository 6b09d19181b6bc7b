package importer

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Rig is a model's hierarchy and skins, from which Godot decides which nodes are bones. Nodes are known by index.
type Rig struct {
	Parents []int   // -1 for a topmost node
	Order   []int   // parents first
	Skins   [][]int // the joints of each
	// Joints are bones too, wherever they lie below a skin's. Whole are bones with all that is below them.
	Joints, Whole []int

	SkeletonName  string
	NamingVersion int64
	// SkinnedLeaf reports whether a node is a skinned mesh without children, which never becomes a bone.
	SkinnedLeaf func(node int) bool
	// Spend reports whether so many more steps may be taken.
	Spend func(steps int) bool

	depths    []int
	skeletons []*Node
}

// Skeletons gives each node's Skeleton3D, or nil if it is no bone. A skeleton takes in everything below its joints,
// so skins that share, nest or stand side by side all come down to subtrees with one parent.
func (r *Rig) Skeletons() []*Node {
	count := len(r.Parents)
	r.depths, r.skeletons = make([]int, count), make([]*Node, count)
	for _, i := range r.Order {
		if parent := r.Parents[i]; parent >= 0 {
			r.depths[i] = r.depths[parent] + 1
		}
	}
	isBone, byParent := r.findBones(), map[int]*Node{}
	for _, i := range r.Order {
		switch parent := r.Parents[i]; {
		case !isBone[i]:
		case parent >= 0 && isBone[parent]:
			r.skeletons[i] = r.skeletons[parent]
		default:
			if byParent[parent] == nil {
				byParent[parent] = NewNode(r.SkeletonName, "Skeleton3D")
			}
			r.skeletons[i] = byParent[parent]
		}
	}
	return r.skeletons
}

func (r *Rig) findBones() []bool {
	inside, isBone := make([]bool, len(r.Parents)), make([]bool, len(r.Parents))
	for _, joints := range r.Skins {
		for _, i := range r.spanOf(joints) {
			inside[i], isBone[i] = true, true
		}
	}
	for _, i := range slices.Concat(r.Whole, r.Joints) {
		inside[i], isBone[i] = true, true
	}
	for _, i := range r.Order {
		if parent := r.Parents[i]; parent >= 0 && inside[parent] && !r.SkinnedLeaf(i) {
			inside[i], isBone[i] = true, isBone[i] || r.NamingVersion < 2 || len(r.Whole) > 0
		}
	}
	for _, i := range slices.Backward(r.Order) {
		if parent := r.Parents[i]; isBone[i] && parent >= 0 && inside[parent] {
			isBone[parent] = true
		}
	}
	return isBone
}

// spanOf gives a skin's joints, and as many nodes above them as it takes for its tops to be siblings.
func (r *Rig) spanOf(joints []int) []int {
	span := map[int]bool{}
	for _, i := range joints {
		span[i] = true
	}
	tops := slices.DeleteFunc(slices.Sorted(maps.Keys(span)), func(i int) bool { return span[r.Parents[i]] })
	apart := func(i int) bool { return r.Parents[i] != r.Parents[tops[0]] }
	for slices.ContainsFunc(tops, apart) && r.Spend(len(tops)) {
		deepest := 0
		for _, i := range tops {
			deepest = max(deepest, r.depths[i])
		}
		for at, i := range tops {
			if r.depths[i] == deepest {
				tops[at], span[r.Parents[i]] = r.Parents[i], true
			}
		}
	}
	return slices.Sorted(maps.Keys(span))
}

// Tops lists the bones without a parent bone, after [Rig.Skeletons]: in the order of their skins, then by index.
func (r *Rig) Tops() (tops []int) {
	firstSkin := map[*Node]int{}
	for i, joints := range slices.Backward(r.Skins) {
		if len(joints) > 0 {
			firstSkin[r.skeletons[joints[0]]] = i
		}
	}
	for i, parent := range r.Parents {
		if r.skeletons[i] != nil && (parent < 0 || r.skeletons[parent] == nil) {
			tops = append(tops, i)
		}
	}
	slices.SortStableFunc(tops, func(a, b int) int { return firstSkin[r.skeletons[a]] - firstSkin[r.skeletons[b]] })
	return tops
}

// BoneName is a name with the characters that Godot forbids in a bone's turned into "_".
func BoneName(name string) string {
	return cmp.Or(strings.ReplaceAll(strings.ReplaceAll(name, ":", "_"), "/", "_"), "bone")
}
