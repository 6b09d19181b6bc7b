package gltf

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/importer"
)

// findSkeletons decides which nodes are bones. A skeleton takes in everything below its joints, so
// skins that share, nest or stand side by side all come down to subtrees with one parent.
func (r *reader) findSkeletons(shown []int) {
	inside, isBone := make([]bool, len(r.Nodes)), make([]bool, len(r.Nodes))
	for _, skin := range r.Skins {
		for _, i := range r.spanOf(skin.Joints) {
			inside[i], isBone[i] = true, true
		}
	}
	whole := r.job.Params.Bool("nodes/import_as_skeleton_bones", false)
	for _, i := range shown {
		inside[i], isBone[i] = inside[i] || whole, isBone[i] || whole
	}
	for _, i := range r.order {
		n, parent := &r.Nodes[i], r.places[i].parent
		if parent >= 0 && inside[parent] && (!n.skinned() || len(n.Children) > 0) {
			inside[i], isBone[i] = true, isBone[i] || r.version < 2 || whole
		}
	}
	for _, i := range slices.Backward(r.order) {
		if parent := r.places[i].parent; isBone[i] && parent >= 0 && inside[parent] {
			isBone[parent] = true
		}
	}
	byParent := map[int]*importer.Node{}
	for _, i := range r.order {
		switch at := &r.places[i]; {
		case !isBone[i]:
		case at.parent >= 0 && isBone[at.parent]:
			at.skeleton = r.places[at.parent].skeleton
		default:
			if byParent[at.parent] == nil {
				byParent[at.parent] = importer.NewNode(r.skeletonName(), "Skeleton3D")
			}
			at.skeleton = byParent[at.parent]
		}
	}
}

func (r *reader) skeletonName() string {
	if r.job.Godot3 {
		return "Skeleton"
	}
	return "Skeleton3D"
}

// spanOf gives a skin's joints, and as many nodes above them as it takes for its tops to be siblings.
func (r *reader) spanOf(joints []int) []int {
	span := map[int]bool{}
	for _, i := range joints {
		if !r.has("node", i, len(r.Nodes)) {
			return nil
		}
		span[i] = true
	}
	tops := slices.DeleteFunc(slices.Sorted(maps.Keys(span)), func(i int) bool { return span[r.places[i].parent] })
	apart := func(i int) bool { return r.places[i].parent != r.places[tops[0]].parent }
	for slices.ContainsFunc(tops, apart) && r.spend(len(tops)) {
		deepest := 0
		for _, i := range tops {
			deepest = max(deepest, r.places[i].depth)
		}
		for at, i := range tops {
			if r.places[i].depth == deepest {
				tops[at], span[r.places[i].parent] = r.places[i].parent, true
			}
		}
	}
	return slices.Sorted(maps.Keys(span))
}

// addBones numbers and names the bones: skeletons in the order of their skins, then depth first, and siblings by their
// index in the file.
func (r *reader) addBones() {
	scopes, firstSkin := map[*importer.Node]*importer.Names{}, map[*importer.Node]int{}
	for i, skin := range slices.Backward(r.Skins) {
		if len(skin.Joints) > 0 && r.fault == nil {
			firstSkin[r.places[skin.Joints[0]].skeleton] = i
		}
	}
	var tops []int
	for i, at := range r.places {
		if at.skeleton != nil && (at.parent < 0 || r.places[at.parent].skeleton == nil) {
			tops = append(tops, i)
		}
	}
	slices.SortStableFunc(tops, func(a, b int) int {
		return firstSkin[r.places[a].skeleton] - firstSkin[r.places[b].skeleton]
	})
	for _, i := range tops {
		at := r.places[i]
		if r.version < 2 {
			scopes[at.skeleton] = &r.names
		} else if scopes[at.skeleton] == nil {
			scopes[at.skeleton] = &importer.Names{Outer: &r.names}
		}
		r.addBone(i, -1, scopes[at.skeleton])
	}
}

func (r *reader) addBone(i, parent int, names *importer.Names) {
	at := &r.places[i]
	at.name = names.Take(cmp.Or(strings.ReplaceAll(strings.ReplaceAll(r.Nodes[i].Name, ":", "_"), "/", "_"), "bone"),
		"_")
	at.bone = len(at.skeleton.Bones)
	rest := r.Nodes[i].transform()
	pose := importer.PoseOf(rest)
	at.space = pose.Transform()
	if parent >= 0 {
		at.space = r.places[at.parent].space.Mul(at.space)
	}
	at.skeleton.Bones = append(at.skeleton.Bones, importer.Bone{
		Name: at.name, Parent: parent, Rest: rest, Pose: pose, Reset: at.reset,
	})
	for _, child := range slices.Sorted(slices.Values(r.Nodes[i].Children)) {
		if r.places[child].skeleton != nil {
			r.addBone(child, at.bone, names)
		}
	}
}

// attachment is the node that follows the bone of node i: a BoneAttachment3D, or the bone's own mesh in one.
func (r *reader) attachment(i int) *importer.Node {
	at := &r.places[i]
	if at.attachment == nil {
		at.attachment = at.skeleton.Add(importer.NewNode(importer.LegalName(at.name), "BoneAttachment3D"))
		at.attachment.Bone, at.attachment.Local = at.bone, at.space
	}
	return at.attachment
}

// skeletonOf is the skeleton that moves a skinned mesh, or nil.
func (r *reader) skeletonOf(n *node) *importer.Node {
	if !n.skinned() || !r.has("skin", *n.Skin, len(r.Skins)) || len(r.Skins[*n.Skin].Joints) == 0 {
		return nil
	}
	return r.places[r.Skins[*n.Skin].Joints[0]].skeleton
}

func (r *reader) skin(i int) *importer.Skin {
	if r.skins[i] != nil {
		return r.skins[i]
	}
	made, matrices := &importer.Skin{}, r.attribute(r.Skins[i].InverseBindMatrices, "MAT4", 16, len(r.Skins[i].Joints))
	for number, joint := range r.Skins[i].Joints {
		bind := importer.Bind{Bone: r.places[joint].bone, BoneFromMesh: geom.Identity()}
		if matrices != nil {
			m := matrices.appendTo(nil, uint32(number), 16)
			bind.BoneFromMesh = (&node{Matrix: (*[16]float32)(m)}).transform()
		}
		made.Binds = append(made.Binds, bind)
	}
	r.skins[i] = made
	return made
}
