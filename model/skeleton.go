package model

import (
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
			s.bones = append(s.bones, bone{parent: -1, rest: geom.Identity(), rotation: geom.Identity(), scale: geom.Vec3{1, 1, 1}})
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

// pose is the transform from a bone's space to the skeleton's.
func (s *skeleton) pose(i int64) geom.Transform {
	pose := geom.Identity()
	for steps := 0; i >= 0 && i < int64(len(s.bones)) && steps < len(s.bones); steps++ { // parents may loop
		b := &s.bones[i]
		local := b.rest
		if b.posed && !b.disabled && !s.restOnly {
			local = b.rotation.ScaledLocal(b.scale).WithOrigin(b.position)
		}
		pose, i = local.Mul(pose), b.parent
	}
	return pose
}

func (s *Scene) attachToBone(n Node, skeletons map[*definition]*skeleton) {
	p := n.Properties()
	owner, ok := n.Parent()
	external := p.Bool("use_external_skeleton")
	if external {
		owner, ok = n.Resolve(p.Text("external_skeleton"))
	}
	if !ok || owner.Class() != "Skeleton3D" || p.Bool("override_pose") {
		return
	}
	bones := skeletons[owner.def()]
	if bones == nil {
		bones = readSkeleton(owner.Properties())
		skeletons[owner.def()] = bones
	}
	i, name := p.Int("bone_idx"), p.Text("bone_name")
	for j := 0; i < 0 && j < len(bones.bones); j++ {
		if bones.bones[j].name == name {
			i = int64(j)
		}
	}
	switch {
	case i < 0 || i >= int64(len(bones.bones)):
	case external:
		s.moveInWorld(n, owner.World().Mul(bones.pose(i)))
	default:
		s.move(n, bones.pose(i))
	}
}
