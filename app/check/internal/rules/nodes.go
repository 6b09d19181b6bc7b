package rules

import (
	"fmt"
	"slices"

	"github.com/scenescope/scenescope/app/internal/references"
	"github.com/scenescope/scenescope/model"
)

func skeletonRules() []Rule {
	attachment := []string{"BoneAttachment3D"}
	return []Rule{
		{
			Code: "bone-attachment-unbound", Classes: attachment, Node: unboundAttachment,
			Cause: "a BoneAttachment3D has no skeleton, or names no bone of it",
			Cure:  "put it below a Skeleton3D, and pick a bone",
		},
		{
			Code: "bone-attachment-mismatch", Classes: attachment, Node: attachmentOnWrongBone,
			Cause: "a BoneAttachment3D's bone_idx and bone_name are of different bones, and Godot follows the index",
			Cure:  "pick the bone again",
		},
		{
			Code: "modifier-without-skeleton", Classes: []string{"SkeletonModifier3D", "SpringBoneCollision3D"},
			Node: modifierParent,
			Cause: "a skeleton modifier is not the direct child of a Skeleton3D, or a spring bone collision of its " +
				"simulator",
			Cure: "move it there",
		},
		{
			Code: "modifier-cannot-aim", Classes: []string{"SkeletonModifier3D"}, Node: modifierCannotAim,
			Cause: "an IK chain has no target or path, or a LookAtModifier3D turns about its own forward axis",
			Cure:  "set the target; choose another primary_rotation_axis",
		},
	}
}

// skeletonOf finds that of a BoneAttachment3D. known is false if the node that should be it is outside the scene, or
// could not be read.
func skeletonOf(s *Subject) (n model.Node, known bool) {
	if !s.Bool("use_external_skeleton") {
		return s.parent()
	}
	if s.Text("external_skeleton") == "" {
		return s.Node, true
	}
	target := s.finder.Follow(s.Node, s.Text("external_skeleton"))
	return target.Node, target.Status == references.Found && isKnown(target.Node)
}

func unboundAttachment(s *Subject) {
	skeleton, known := skeletonOf(s)
	if !known {
		return
	}
	bones, index := skeleton.BoneNames(), s.Int("bone_idx")
	if !skeleton.Inherits("Skeleton3D") {
		s.warnMissing(s.Node, s.line("external_skeleton"), "it has no skeleton to follow", "external_skeleton")
	} else if index >= int64(len(bones)) || index < 0 && !slices.Contains(bones, s.Text("bone_name")) {
		s.warnMissing(s.Node, s.line("bone_idx", "bone_name"), "it is attached to no bone of "+skeleton.Name(),
			"bone_idx", "bone_name", "add_bone")
	}
}

func attachmentOnWrongBone(s *Subject) {
	skeleton, known := skeletonOf(s)
	if !known {
		return
	}
	bones, index, name := skeleton.BoneNames(), s.Int("bone_idx"), s.Text("bone_name")
	if index >= 0 && index < int64(len(bones)) && bones[index] != name && slices.Contains(bones, name) {
		s.warn(fmt.Sprintf("its bone_name is %s, but it follows bone %d, which is %s", name, index, bones[index]),
			"bone_idx")
	}
}

func modifierParent(s *Subject) {
	if s.Node.Inherits("SpringBoneCollision3D") {
		needsParent("SpringBoneSimulator3D", "it does nothing")(s)
	} else {
		needsParent("Skeleton3D", "it does nothing")(s)
	}
}

func modifierCannotAim(s *Subject) {
	target := "target_node"
	switch {
	case s.Node.Inherits("LookAtModifier3D"):
		if s.Int("forward_axis")/2 == s.Int("primary_rotation_axis") { // the first counts +X, -X, +Y and so on
			s.warn("it turns about its own forward axis", "primary_rotation_axis", "forward_axis")
		}
		return
	case s.Node.Inherits("SplineIK3D"):
		target = "path_3d"
	case !s.Node.Inherits("IKModifier3D"):
		return
	}
	const mostChains = 1000
	for chain := range int(min(number(s.Properties, "setting_count"), mostChains)) {
		property := fmt.Sprintf("settings/%d/%s", chain, target)
		if path, _ := s.Value(property).Text(); path == "" {
			s.warnMissing(s.Node, s.line(property), fmt.Sprintf("its chain %d has no %s", chain, target), target)
		}
	}
}

func otherNodeRules() []Rule {
	return []Rule{
		{
			Code: "remote-transform-without-target", Classes: []string{"RemoteTransform3D"}, Node: remoteWithoutTarget,
			Cause: "a RemoteTransform3D's path is empty, or leads to no 3D node", Cure: "pick a 3D node",
		},
		{
			Code: "animation-tree-without-root", Classes: []string{"AnimationTree"},
			Node:  needsResource("tree_root", "it has no root node, so it plays nothing"),
			Cause: "an AnimationTree has no tree_root", Cure: "give it one",
		},
		{
			Code: "multiplayer-path-unset", Classes: []string{"MultiplayerSpawner", "MultiplayerSynchronizer"},
			Node:  multiplayerPathUnset,
			Cause: "a MultiplayerSpawner has no spawn_path, or a MultiplayerSynchronizer no root_path",
			Cure:  "pick a node",
		},
		{
			Code: "xr-shaders-off", Classes: []string{"XROrigin3D"}, Node: xrShadersOff,
			Cause: "there is an XROrigin3D, but the project has no shaders for stereo output",
			Cure:  "turn on xr/shaders/enabled in the project settings",
		},
		{
			Code: "xr-camera-placement", Classes: []string{"XROrigin3D", "XRCamera3D"}, Node: xrCameraPlacement,
			Cause: "an XROrigin3D has no XRCamera3D child, or the camera is below something else",
			Cure:  "put the camera right below the origin",
		},
	}
}

func remoteWithoutTarget(s *Subject) {
	path := s.Text("remote_path")
	if target := s.finder.Follow(s.Node, path); path == "" {
		s.warnUnset("remote_path", "its remote_path is empty")
	} else if target.Status == references.Found && isKnown(target.Node) && !target.Node.Is(model.Node3D) {
		s.warn(target.Node.Name()+" is a "+target.Node.Class()+", which has no 3D transform to set", "remote_path")
	}
}

func multiplayerPathUnset(s *Subject) {
	property := "root_path"
	if s.Node.Inherits("MultiplayerSpawner") {
		property = "spawn_path"
	}
	if s.Text(property) == "" {
		s.warnUnset(property, "its "+property+" is empty")
	}
}

func xrShadersOff(s *Subject) {
	if s.project.InFolder() && !s.project.isOn("xr/shaders/enabled") {
		s.warnMissing(s.Node, s.line(), "XR shaders are off in the project settings")
	}
}

func xrCameraPlacement(s *Subject) {
	if s.Node.Inherits("XRCamera3D") {
		needsParent("XROrigin3D", "it is not tracked")(s)
		return
	}
	for child := range s.Node.Children() {
		if child.Inherits("XRCamera3D") || !isKnown(child) {
			return
		}
	}
	s.warnMissing(s.Node, s.line(), "it has no XRCamera3D child", "XRCamera3D")
}
