package gltf

import (
	"slices"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/importer"
)

// findSkeletons decides which nodes are bones, and gives those that have no parent bone.
func (r *reader) findSkeletons(shown []int) (tops []int) {
	rig := importer.Rig{
		Order: r.order, SkeletonName: r.skeletonName(), NamingVersion: r.version, Spend: r.spend,
		SkinnedLeaf: func(i int) bool { return r.Nodes[i].skinned() && len(r.Nodes[i].Children) == 0 },
	}
	for _, at := range r.places {
		rig.Parents = append(rig.Parents, at.parent)
	}
	for _, skin := range r.Skins {
		if slices.ContainsFunc(skin.Joints, func(i int) bool { return !r.has("node", i, len(r.Nodes)) }) {
			return nil
		}
		rig.Skins = append(rig.Skins, skin.Joints)
	}
	if r.job.Params.Bool("nodes/import_as_skeleton_bones", false) {
		rig.Whole = shown
	}
	for i, skeleton := range rig.Skeletons() {
		r.places[i].skeleton = skeleton
	}
	return rig.Tops()
}

func (r *reader) skeletonName() string {
	if r.job.Godot3 {
		return "Skeleton"
	}
	return "Skeleton3D"
}

// addBones numbers and names the bones: depth first, and siblings by their index in the file.
func (r *reader) addBones(tops []int) {
	scopes := map[*importer.Node]*importer.Names{}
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
	at.name = names.Take(importer.BoneName(r.Nodes[i].Name), "_")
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
