package importer

import (
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
)

// profileBone is a bone of Godot's humanoid profile.
type profileBone struct {
	name   string
	parent int
	axes   geom.Transform // in skeleton space
	tails  []string       // the bones whose middle its Y axis points at; none at the end of a limb
}

// humanoid gives the profile's bones in their order, which has parents first.
func humanoid() (bones []profileBone) {
	limb := func(from, side, parts string) {
		parent := slices.IndexFunc(bones, func(b profileBone) bool { return b.name == from })
		for i, part := range strings.Fields(parts) {
			if i > 0 || from == "UpperChest" || part == "MiddleProximal" {
				bones[parent].tails = append(bones[parent].tails, side+part)
			}
			y, z := humanoidAxes(side + part)
			bones = append(bones, profileBone{
				name: side + part, parent: parent, axes: geom.Transform{X: geom.Unit(geom.Cross(y, z)), Y: y, Z: z},
			})
			parent = len(bones) - 1
		}
	}
	limb("", "", "Root Hips Spine Chest UpperChest Neck Head")
	for _, part := range [...]string{"LeftEye", "RightEye", "Jaw"} {
		limb("Head", "", part)
	}
	sides := [...]string{"Left", "Right"}
	for _, side := range sides {
		limb("UpperChest", side, "Shoulder UpperArm LowerArm Hand")
		limb(side+"Hand", side, "ThumbMetacarpal ThumbProximal ThumbDistal")
		for _, finger := range [...]string{"Index", "Middle", "Ring", "Little"} {
			limb(side+"Hand", side, finger+"Proximal "+finger+"Intermediate "+finger+"Distal")
		}
	}
	for _, side := range sides {
		limb("Hips", side, "UpperLeg LowerLeg Foot Toes")
	}
	return bones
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
		return geom.Vec3{0.816 * side, 0, 0.577}, geom.Vec3{0.577 * side, 0, -0.816}
	}
	return outwards, down // upper arms, hands and fingers
}
