package model

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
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
	shared map[*definition]*skeleton
	own    map[NodeID]*skeleton
}

func (r skeletonCache) of(owner Node) *skeleton {
	if own := r.own[owner.id]; own != nil {
		return own
	}
	if r.shared[owner.def()] == nil {
		r.shared[owner.def()] = readSkeleton(owner.Properties())
	}
	return r.shared[owner.def()]
}

// boneOf finds the skeleton and the bone that a BoneAttachment3D names.
func (r skeletonCache) boneOf(attachment Node) (owner Node, i int64, ok bool) {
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
func (s *Scene) applyPoseOverrides() skeletonCache {
	r := skeletonCache{map[*definition]*skeleton{}, map[NodeID]*skeleton{}}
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
	return r
}

func (s *Scene) attachToBone(n Node, r skeletonCache) {
	switch owner, i, ok := r.boneOf(n); {
	case !ok || n.Properties().Bool("override_pose"):
	case n.Properties().Bool("use_external_skeleton"):
		s.moveInWorld(n, owner.World().Mul(r.of(owner).pose(i)))
	default:
		s.move(n, r.of(owner).pose(i))
	}
}

// placePhysicalBone puts a PhysicalBone3D at its offset from its bone, whatever transform was saved.
func (s *Scene) placePhysicalBone(n Node, r skeletonCache) {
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
