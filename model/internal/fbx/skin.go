package fbx

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/importer"
)

// cluster ties some vertices of a skin to one bone.
type cluster struct {
	*object
	bone *node
}

func (r *reader) clustersOf(skin *object) (clusters []cluster) {
	r.spend(int64(len(skin.sources)))
	for _, c := range skin.sourcesOf("Deformer", "Cluster") {
		if models := c.sourcesOf("Model", ""); len(models) > 0 && r.spend(int64(len(c.sources))) {
			clusters = append(clusters, cluster{c, r.nodeOf[models[0]]})
		}
	}
	return clusters
}

// movesVertices reports whether any cluster of a skin has a weight.
func (r *reader) movesVertices(skin *object) bool {
	return slices.ContainsFunc(r.clustersOf(skin), func(c cluster) bool {
		weights := c.child("Weights")
		if list := weights.child("a"); list != nil {
			weights = list
		}
		first := weights.value(0)
		return weights != nil && len(weights.values) > 0 && (first.kind != binaryArray || first.integer > 0)
	})
}

// skinOf is the skin of a node's mesh, or nil.
func (r *reader) skinOf(n *node) *object {
	if n.geometry == nil || !r.spend(int64(len(n.geometry.sources))) {
		return nil
	}
	skins := n.geometry.sourcesOf("Deformer", "Skin")
	if i := slices.IndexFunc(skins, r.movesVertices); i >= 0 {
		return skins[i]
	}
	return nil
}

// skeletonOf is the skeleton that moves a node's mesh, or nil.
func (r *reader) skeletonOf(n *node) *importer.Node {
	if skin := r.skinOf(n); skin != nil {
		if clusters := r.clustersOf(skin); len(clusters) > 0 {
			return clusters[0].bone.skeleton
		}
	}
	return nil
}

func (r *reader) skin(of *object) *importer.Skin {
	if r.skins[of] == nil && of != nil {
		r.skins[of] = &importer.Skin{}
		for _, c := range r.clustersOf(of) {
			boneFromMesh, _ := r.matrix(c.child("Transform"))
			r.skins[of].Binds = append(r.skins[of].Binds, importer.Bind{Bone: c.bone.bone, BoneFromMesh: boneFromMesh})
		}
	}
	return r.skins[of]
}

// addSkeletons decides which nodes are bones, and numbers and names them. Each distinct skin takes a name too.
func (r *reader) addSkeletons() {
	rig := importer.Rig{
		SkeletonName: "Skeleton3D", NamingVersion: r.version,
		SkinnedLeaf: func(i int) bool { return len(r.nodes[i].children) == 0 && r.skinOf(r.nodes[i]) != nil },
		Spend:       func(steps int) bool { return r.spend(int64(steps)) },
	}
	for _, n := range r.nodes {
		rig.Parents, rig.Order = append(rig.Parents, -1), append(rig.Order, n.index)
		if n.parent != nil {
			rig.Parents[n.index] = n.parent.index
		} else if r.job.Params.Bool("nodes/import_as_skeleton_bones", false) {
			rig.Whole = append(rig.Whole, n.index)
		}
	}
	distinct := r.findJoints(&rig)
	for i, skeleton := range rig.Skeletons() {
		r.nodes[i].skeleton = skeleton
	}
	rests, scopes := r.bindPoses(), map[*importer.Node]*importer.Names{}
	for _, i := range rig.Tops() {
		n := r.nodes[i]
		if r.version < 2 {
			scopes[n.skeleton] = &r.names
		} else if scopes[n.skeleton] == nil {
			scopes[n.skeleton] = &importer.Names{Outer: &r.names}
		}
		addBone(n, scopes[n.skeleton], rests)
	}
	for _, n := range r.nodes {
		if n.skeleton != nil {
			r.names.Reserve(n.name)
		}
	}
	for range distinct {
		r.names.Take("Skin", "")
	}
}

// findJoints gives a rig its skins, with one more for each topmost bone that has no cluster. It counts the distinct.
func (r *reader) findJoints(rig *importer.Rig) int {
	distinct, linked := map[string]bool{}, map[*node]bool{}
	for _, o := range r.objects {
		if !o.is("Deformer") || o.kind != "Skin" || !r.movesVertices(o) {
			continue
		}
		var joints []int
		var binds []geom.Transform
		for _, c := range r.clustersOf(o) {
			bind, _ := r.matrix(c.child("Transform"))
			joints, binds, linked[c.bone] = append(joints, c.bone.index), append(binds, bind), true
		}
		rig.Skins, distinct[fmt.Sprint(joints, binds)] = append(rig.Skins, joints), true
	}
	for _, n := range slices.SortedFunc(slices.Values(r.nodes), func(a, b *node) int { return a.rank - b.rank }) {
		if !n.isJoint() || linked[n] {
			continue
		}
		rig.Joints = append(rig.Joints, n.index)
		if n.parent == nil || !n.parent.isJoint() {
			rig.Skins, distinct[fmt.Sprint(n.index)] = append(rig.Skins, []int{n.index}), true
		}
	}
	return len(distinct)
}

// bindPoses gives the rest of each bone that is in one skin with its parent.
func (r *reader) bindPoses() map[*node]geom.Transform {
	rests := map[*node]geom.Transform{}
	for _, o := range r.objects {
		if !o.is("Deformer") || o.kind != "Skin" {
			continue
		}
		worldFromBone := map[*node]geom.Transform{}
		for _, c := range r.clustersOf(o) {
			if link, given := r.matrix(c.child("TransformLink")); given {
				worldFromBone[c.bone] = link
			}
		}
		for bone, link := range worldFromBone {
			if parentFromWorld, bound := worldFromBone[bone.parent].Inverse(); bound {
				rests[bone] = parentFromWorld.Mul(link)
			}
		}
	}
	return rests
}

func addBone(n *node, names *importer.Names, rests map[*node]geom.Transform) {
	n.name, n.bone = names.Take(importer.BoneName(n.name), "_"), len(n.skeleton.Bones)
	bone := importer.Bone{Name: n.name, Parent: -1, Rest: cmp.Or(rests[n], n.local), Pose: importer.PoseOf(n.local)}
	n.space = bone.Pose.Transform()
	if n.parent != nil && n.parent.skeleton != nil {
		bone.Parent, n.space = n.parent.bone, n.parent.space.Mul(n.space)
	}
	n.skeleton.Bones = append(n.skeleton.Bones, bone)
	for _, child := range n.children {
		if child.skeleton != nil {
			addBone(child, names, rests)
		}
	}
}

// influence is how much one bind of a skin moves a vertex.
type influence struct{ bind, weight float32 }

// influences gives those of each vertex, strongest first, and no more than Godot keeps.
func (r *reader) influences(skin *object, vertices int) [][]influence {
	const most = 8
	if skin == nil || !r.spend(24*int64(vertices)) {
		return nil
	}
	all := make([][]influence, vertices)
	for bind, c := range r.clustersOf(skin) {
		indices, weights := r.numbers(c.child("Indexes")), r.numbers(c.child("Weights"))
		for i, v := range indices[:min(len(indices), len(weights))] {
			if v >= 0 && v < float64(vertices) && weights[i] > 0 {
				all[int(v)] = append(all[int(v)], influence{float32(bind), float32(weights[i])})
			}
		}
	}
	for v, list := range all {
		slices.SortStableFunc(list, func(a, b influence) int { return cmp.Compare(b.weight, a.weight) })
		all[v] = list[:min(len(list), most)]
	}
	return all
}

// weightsOf lists the same number of binds and weights for each of some vertices. Each vertex's add up to 1.
func weightsOf(all [][]influence, vertices []uint32) []float32 {
	each := 1
	for _, v := range vertices {
		each = max(each, len(all[v]))
	}
	floats := make([]float32, 2*each*len(vertices))
	for at, v := range vertices {
		var total float32
		for _, i := range all[v] {
			total += i.weight
		}
		for k, i := range all[v] {
			floats[2*(at*each+k)], floats[2*(at*each+k)+1] = i.bind, i.weight/total
		}
	}
	return floats
}
