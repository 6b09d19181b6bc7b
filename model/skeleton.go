package model

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/arraymesh"
	"github.com/scenescope/scenescope/model/tscn"
)

type skeleton struct {
	bones    []bone
	restOnly bool
}

// bone holds its pose, relative to its parent bone, in parts that a scene can override one by one.
type bone struct {
	name            string
	parent          int64
	rest, rotation  geom.Transform
	position, scale geom.Vec3
	posed, disabled bool
	poseOverride    *geom.Transform // in skeleton space, if an attachment overrides the pose
}

func readSkeleton(p Properties) *skeleton {
	s := &skeleton{restOnly: p.Bool("show_rest_only")}
	for setting := range p.Settings() {
		rest, isBone := strings.CutPrefix(setting.Key, "bones/")
		digits, part, _ := strings.Cut(rest, "/")
		i, err := strconv.Atoi(digits)
		if !isBone || err != nil || i < 0 {
			continue
		}
		if i == len(s.bones) && part == "name" {
			s.bones = append(s.bones, bone{
				parent: -1, rest: geom.Identity(), rotation: geom.Identity(), scale: geom.Vec3{1, 1, 1},
			})
		}
		if i < len(s.bones) {
			s.bones[i].set(part, setting.Value)
			s.bones[i].posed = s.bones[i].posed || !setting.layer.src.godot3
		}
	}
	return s
}

func (b *bone) set(part string, value tscn.Value) {
	switch kind := value.Type(); {
	case part == "name":
		b.name, _ = value.Text()
	case part == "parent":
		b.parent, _ = value.Int()
	case part == "enabled":
		enabled, _ := value.Bool()
		b.disabled = !enabled
	case part == "rest":
		b.rest, _ = value.Transform()
	case part == "position" && kind == tscn.Vector3:
		b.position, _ = value.Vec3()
	case part == "scale" && kind == tscn.Vector3:
		b.scale, _ = value.Vec3()
	case part == "rotation" && kind == tscn.Quaternion:
		b.rotation = geom.FromQuaternion([4]float32(value.AppendFloats(nil)))
	case part == "pose": // Godot 3, where a pose is relative to the rest
		offset, _ := value.Transform()
		pose := b.rest.Mul(offset)
		b.position, b.rotation, b.scale, b.posed = pose.Origin, pose.Rotation(), pose.Scale(), true
	}
}

// BoneNames lists the bones of a Skeleton3D, in order.
func (n Node) BoneNames() (names []string) {
	for _, b := range readSkeleton(n.Properties()).bones {
		names = append(names, b.name)
	}
	return names
}

// find gives the number of a bone, or -1.
func (s *skeleton) find(name string) int64 {
	return int64(slices.IndexFunc(s.bones, func(b bone) bool { return b.name == name }))
}

// pose is the transform from a bone's space to the skeleton's.
func (s *skeleton) pose(i int64) geom.Transform {
	pose := geom.Identity()
	for steps := 0; i >= 0 && i < int64(len(s.bones)) && steps < len(s.bones); steps++ { // parents may loop
		b := &s.bones[i]
		if b.poseOverride != nil {
			return b.poseOverride.Mul(pose)
		}
		local := b.rest
		if b.posed && !b.disabled && !s.restOnly {
			local = b.rotation.ScaledLocal(b.scale).WithOrigin(b.position)
		}
		pose, i = local.Mul(pose), b.parent
	}
	return pose
}

// skeletonCache holds the skeletons of a scene. Instances share one until an attachment moves its bones.
type skeletonCache struct {
	mu     sync.Mutex
	shared map[*definition]*skeleton
	own    map[NodeID]*skeleton
}

func newSkeletonCache() *skeletonCache {
	return &skeletonCache{shared: map[*definition]*skeleton{}, own: map[NodeID]*skeleton{}}
}

func (r *skeletonCache) of(owner Node) *skeleton {
	r.mu.Lock()
	defer r.mu.Unlock()
	if own := r.own[owner.id]; own != nil {
		return own
	}
	if r.shared[owner.def()] == nil {
		r.shared[owner.def()] = readSkeleton(owner.Properties())
	}
	return r.shared[owner.def()]
}

// boneOf finds the skeleton and the bone that a BoneAttachment3D names.
func (r *skeletonCache) boneOf(attachment Node) (owner Node, i int64, ok bool) {
	p := attachment.Properties()
	owner, ok = attachment.Parent()
	if p.Bool("use_external_skeleton") {
		owner, ok = attachment.Resolve(p.Text("external_skeleton"))
	}
	if !ok || owner.Class() != "Skeleton3D" {
		return owner, 0, false
	}
	rig := r.of(owner)
	i = p.Int("bone_idx")
	if i < 0 {
		i = rig.find(p.Text("bone_name"))
	}
	return owner, i, i >= 0 && i < int64(len(rig.bones))
}

// applyPoseOverrides lets each attachment with override_pose move its bone, and so all bones below that.
func (s *Scene) applyPoseOverrides(r *skeletonCache) {
	for n := range s.Root().Subtree() {
		if n.Class() != "BoneAttachment3D" || !n.Properties().Bool("override_pose") {
			continue
		}
		owner, i, ok := r.boneOf(n)
		if !ok {
			continue
		}
		if skeletonFromWorld, ok := owner.World().Inverse(); ok {
			if r.own[owner.id] == nil {
				r.own[owner.id] = readSkeleton(owner.Properties())
			}
			r.own[owner.id].bones[i].poseOverride = new(skeletonFromWorld.Mul(n.World()))
		}
	}
}

func (s *Scene) attachToBone(n Node, r *skeletonCache) {
	switch owner, i, ok := r.boneOf(n); {
	case !ok || n.Properties().Bool("override_pose"):
	case n.Properties().Bool("use_external_skeleton"):
		s.moveInWorld(n, owner.World().Mul(r.of(owner).pose(i)))
	default:
		s.move(n, r.of(owner).pose(i))
	}
}

// placePhysicalBone puts a PhysicalBone3D at its offset from its bone, whatever transform was saved.
func (s *Scene) placePhysicalBone(n Node, r *skeletonCache) {
	owner, ok := n.Parent()
	if ok && owner.Class() == "PhysicalBoneSimulator3D" {
		owner, ok = owner.Parent()
	}
	if !ok || owner.Class() != "Skeleton3D" {
		return
	}
	p, rig := n.Properties(), r.of(owner)
	offset, _ := p.Value("body_offset").Transform()
	s.moveInWorld(n, owner.World().Mul(rig.pose(rig.find(p.Text("bone_name")))).Mul(offset).Orthonormalized())
}

// posedMesh is the mesh of a MeshInstance3D as its blend shapes and its skeleton leave it.
func (n Node) posedMesh() *geom.Mesh {
	resource := n.Mesh()
	rest := resource.Mesh()
	if rest == nil || resource.Class() != "ArrayMesh" {
		return rest
	}
	pose := arraymesh.Pose{Shapes: n.shapeWeights()}
	if resource.surfaces().Skinned() {
		pose.Binds = n.binds()
	}
	if pose.Shapes == nil && pose.Binds == nil {
		return rest
	}
	pose.Normalized = resource.Int("blend_shape_mode") == 0
	return resource.geometry.poses.get(pose, func() *geom.Mesh { return resource.surfaces().Deform(rest, pose) })
}

// shapeWeights gives the weight of each of the mesh's blend shapes, or nil if the node sets none.
func (n Node) shapeWeights() (weights []float32) {
	var names []tscn.Value
	for setting := range n.Properties().Settings() {
		name, isShape := strings.CutPrefix(setting.Key, "blend_shapes/")
		weight, _ := setting.Value.Float()
		if !isShape || weight == 0 && weights == nil {
			continue
		}
		if weights == nil {
			names = n.Mesh().Value("_blend_shape_names").Items()
			weights = make([]float32, len(names))
		}
		for i := range names {
			if text, _ := names[i].Text(); text == name {
				weights[i] = float32(weight)
			}
		}
	}
	return weights
}

// binds gives, for each bind of the node's skin, the transform from the mesh at rest to the posed skeleton. It is nil
// without a skeleton.
func (n Node) binds() (binds []geom.Transform) {
	p := n.Properties()
	owner, found := n.Parent() // Godot's default before 4.6, when it was not saved
	if _, written := p.Lookup("skeleton"); written {
		owner, found = n.Resolve(p.Text("skeleton"))
	}
	if !found || owner.Class() != "Skeleton3D" {
		return nil
	}
	rig, skin := n.scene.skeletons.of(owner), p.Resource("skin")
	if skin.Class() != "Skin" { // the mesh is bound to the rest pose
		atRest := &skeleton{bones: slices.Clone(rig.bones), restOnly: true}
		for i := range atRest.bones {
			atRest.bones[i].poseOverride = nil
		}
		for i := range int64(len(rig.bones)) {
			boneFromMesh, _ := atRest.pose(i).Inverse()
			binds = append(binds, rig.pose(i).Mul(boneFromMesh))
		}
		return binds
	}
	for _, b := range readBinds(skin) {
		if b.name != "" {
			b.bone = rig.find(b.name)
		}
		binds = append(binds, rig.pose(b.bone).Mul(b.boneFromMesh))
	}
	return binds
}

// bind ties vertices to a bone: by its name, or else by its number.
type bind struct {
	name         string
	bone         int64
	boneFromMesh geom.Transform
}

func readBinds(skin *Resource) []bind {
	const mostBinds = 1 << 16 // vertices number them in 16 bits
	count, _ := skin.Value("bind_count").Int()
	binds := slices.Repeat([]bind{{bone: -1, boneFromMesh: geom.Identity()}}, int(min(max(count, 0), mostBinds)))
	for setting := range skin.Settings() {
		digits, part, _ := strings.Cut(strings.TrimPrefix(setting.Key, "bind/"), "/")
		switch i, err := strconv.Atoi(digits); {
		case err != nil || i < 0 || i >= len(binds):
		case part == "name":
			binds[i].name, _ = setting.Value.Text()
		case part == "bone":
			binds[i].bone, _ = setting.Value.Int()
		case part == "pose":
			binds[i].boneFromMesh, _ = setting.Value.Transform()
		}
	}
	return binds
}

// poseCache keeps a mesh's latest poses, so that characters who stand alike share one mesh, also across edits.
type poseCache struct {
	mu     sync.Mutex
	poses  []arraymesh.Pose
	meshes []*geom.Mesh
}

func (c *poseCache) get(pose arraymesh.Pose, deform func() *geom.Mesh) *geom.Mesh {
	const mostPoses = 64
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, known := range c.poses {
		if slices.Equal(known.Shapes, pose.Shapes) && slices.Equal(known.Binds, pose.Binds) {
			return c.meshes[i]
		}
	}
	if len(c.poses) == mostPoses {
		c.poses, c.meshes = slices.Delete(c.poses, 0, 1), slices.Delete(c.meshes, 0, 1)
	}
	c.poses, c.meshes = append(c.poses, pose), append(c.meshes, deform())
	return c.meshes[len(c.meshes)-1]
}
