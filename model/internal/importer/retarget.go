package importer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// retarget fits the skeleton at the end of a line to Godot's humanoid profile, if it has a bone map.
func (j *Job) retarget(line []*Node, options Settings) {
	profileNames := j.boneMap(options["retarget/bone_map"])
	if len(profileNames) == 0 {
		return
	}
	skeleton := line[len(line)-1]
	bones := skeleton.Bones
	outer := geom.Identity()
	if options.Bool("retarget/rest_fixer/apply_node_transforms", true) {
		for _, n := range line {
			outer, n.Local = outer.Mul(n.Local.WithOrigin(geom.Vec3{})), geom.Identity()
		}
	}
	before, after := make([]geom.Transform, len(bones)), make([]geom.Transform, len(bones)) // in skeleton space
	for i, bone := range bones {
		before[i] = parentSpace(before, bone, outer).Mul(bone.Rest)
		after[i] = before[i].Orthonormalized()
	}
	if options.Bool("retarget/rest_fixer/overwrite_axis", true) && options.Int("retarget/rest_fixer/retarget_method", 1) != 0 {
		overwriteAxes(bones, after, profileNames)
	}
	for i, bone := range bones {
		bones[i].Rest = relative(parentSpace(after, bone, geom.Identity()), after[i])
		bones[i].Pose = bones[i].Rest
		if options.Bool("retarget/bone_renamer/rename_bones", true) {
			bones[i].Name = cmp.Or(profileNames[bone.Name], bone.Name)
		}
	}
	for _, attachment := range skeleton.Children {
		if attachment.Class == "BoneAttachment3D" {
			for _, held := range attachment.Children {
				held.Local = relative(after[attachment.Bone], before[attachment.Bone]).Mul(held.Local)
			}
		}
	}
	if options.Bool("retarget/bone_renamer/unique_node/make_unique", true) {
		skeleton.Name = cmp.Or(options.text("retarget/bone_renamer/unique_node/skeleton_name"), "GeneralSkeleton")
		skeleton.Set("unique_name_in_owner", tscn.MakeBool(true))
	}
}

// boneMap gives the profile's name for each bone of the model that has one.
func (j *Job) boneMap(value tscn.Value) map[string]string {
	properties := Settings(value.Map())
	if value.Type() == tscn.ResourcePath {
		properties = j.ReadResource(value)
	}
	names := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		if profile, ok := strings.CutPrefix(key, "bone_map/"); ok && properties.text(key) != "" {
			names[properties.text(key)] = profile
		}
	}
	return names
}

func parentSpace(spaces []geom.Transform, bone Bone, top geom.Transform) geom.Transform {
	if bone.Parent < 0 {
		return top
	}
	return spaces[bone.Parent]
}

// relative is inner as seen from outer, when both are given in one space.
func relative(outer, inner geom.Transform) geom.Transform {
	if inverse, ok := outer.Inverse(); ok {
		return inverse.Mul(inner)
	}
	return inner
}

func overwriteAxes(bones []Bone, spaces []geom.Transform, profileNames map[string]string) {
	aboveMapped := make([]bool, len(bones))
	for i, bone := range slices.Backward(bones) {
		if bone.Parent >= 0 && (aboveMapped[i] || profileNames[bone.Name] != "") {
			aboveMapped[bone.Parent] = true
		}
	}
	for i, bone := range bones {
		if profile := profileNames[bone.Name]; profile != "" {
			y, z := humanoidAxes(profile)
			spaces[i] = geom.Transform{X: geom.Cross(y, z), Y: y, Z: z, Origin: spaces[i].Origin}
		} else if aboveMapped[i] {
			spaces[i] = parentSpace(spaces, bone, geom.Identity()).WithOrigin(spaces[i].Origin)
		}
	}
}

// humanoidAxes gives two axes of a bone of the humanoid profile, in skeleton space.
func humanoidAxes(profile string) (y, z geom.Vec3) {
	up, down, front, back := geom.Vec3{0, 1, 0}, geom.Vec3{0, -1, 0}, geom.Vec3{0, 0, 1}, geom.Vec3{0, 0, -1}
	side := float32(1)
	part, sided := strings.CutPrefix(profile, "Left")
	if !sided {
		part, sided = strings.CutPrefix(profile, "Right")
		side = -1
	}
	outwards := geom.Vec3{side, 0, 0}
	switch {
	case part == "Eye", part == "Toes":
		return front, down
	case part == "Jaw", part == "Foot":
		return front, up
	case !sided:
		return up, front
	case part == "Shoulder":
		return outwards, up
	case part == "LowerArm":
		return outwards, front
	case part == "UpperLeg":
		return down, front
	case part == "LowerLeg":
		return down, back
	case strings.HasPrefix(part, "Thumb"):
		return geom.Unit(geom.Vec3{0.816 * side, 0, 0.577}), geom.Unit(geom.Vec3{0.577 * side, 0, -0.816})
	}
	return outwards, down // upper arms, hands and fingers
}
