package rules

import (
	"fmt"

	"github.com/scenescope/scenescope/model"
)

func lightRules() []Rule {
	return []Rule{
		{
			Code: "light-scaled", Classes: []string{"Light3D"}, Node: lightScaled,
			Cause: "a light is scaled, which changes nothing", Cure: "reset the scale, and change its range",
		},
		{
			Code: "light-shadow-setting", Classes: []string{"OmniLight3D", "SpotLight3D"}, Node: lightShadows,
			Cause: "a light has a projector texture but no shadows, or a spot light with shadows is 90 degrees or " +
				"wider",
			Cure: "turn shadows on for a projector; narrow the spot light",
		},
		{
			Code: "environment-unset", Classes: []string{"WorldEnvironment"}, Node: environmentUnset,
			Cause: "a WorldEnvironment has neither an environment nor camera attributes",
			Cure:  "give it one, or delete it",
		},
		{
			Code: "environment-twice", Classes: []string{"WorldEnvironment"}, Node: secondEnvironment,
			Cause: "a world has several WorldEnvironment nodes, and only the first has any effect", Cure: "keep one",
		},
		{
			Code: "fog-volume-without-fog", Classes: []string{"FogVolume"}, Node: fogVolumeWithoutFog,
			Cause: "there is a FogVolume, but the environment has volumetric fog off",
			Cure:  "turn on volumetric_fog_enabled; a density of 0 leaves only the volumes",
		},
		{
			Code: "voxel-gi-unbaked", Classes: []string{"VoxelGI"},
			Node:  needsResource("data", "it has no data, so it lights nothing"),
			Cause: "a VoxelGI has not been baked", Cure: "bake it in Godot",
		},
	}
}

func lightScaled(s *Subject) {
	if off := distanceFromOne(s.Node.Local().Scale()); off >= editorTolerance {
		s.warnOfScale(off, "but a light's scale does not change its size")
	}
}

func lightShadows(s *Subject) {
	if !s.Bool("shadow_enabled") && !s.lacks("light_projector") {
		s.warn("its projector texture only works with shadows on", "light_projector")
	} else if s.Bool("shadow_enabled") && s.Float("spot_angle") >= 90 {
		s.warn("it is too wide to cast shadows: its spot_angle must be under 90", "spot_angle")
	}
}

func environmentUnset(s *Subject) {
	if s.lacks("environment") && s.lacks("camera_attributes") && s.lacks("compositor") {
		s.warnUnset("environment", "it has no environment and no camera attributes, so it does nothing")
	}
}

type environmentKey struct {
	world    model.Node
	property string
}

// worldOf is the viewport that has a node's 3D world, or the scene's root.
func worldOf(n model.Node) model.Node {
	for parent, ok := n.Parent(); ok; parent, ok = n.Parent() {
		n = parent
		if p := n.Properties(); n.Inherits("Viewport") && (p.Bool("own_world_3d") || holds(p, "world_3d")) {
			break
		}
	}
	return n
}

// environmentOf is the first WorldEnvironment of a node's world that has some property set.
func (r *sceneRun) environmentOf(n model.Node, property string) (model.Node, bool) {
	key := environmentKey{worldOf(n), property}
	if _, searched := r.environments[key]; !searched {
		r.environments[key] = model.Node{}
		for other := range key.world.Subtree() {
			if other.Inherits("WorldEnvironment") && holds(other.Properties(), property) &&
				worldOf(other) == key.world {
				r.environments[key] = other
				break
			}
		}
	}
	return r.environments[key], r.environments[key] != model.Node{}
}

func secondEnvironment(s *Subject) {
	for _, property := range []string{"environment", "camera_attributes", "compositor"} {
		first, _ := s.environmentOf(s.Node, property)
		if !s.lacks(property) && first != s.Node && first != (model.Node{}) &&
			first.Properties().Resource(property).Path() != s.Resource(property).Path() {
			s.warn(fmt.Sprintf("its %s has no effect, because %s comes first", property, first.Path()), property)
		}
	}
}

func fogVolumeWithoutFog(s *Subject) {
	const property, message = "volumetric_fog_enabled", "it cannot be seen, because volumetric fog is off"
	if holder, ok := s.environmentOf(s.Node, "environment"); !ok {
		if !s.project.setting("rendering/environment/defaults/default_environment").Present() {
			s.warnMissing(s.Node, s.line(), message, property)
		}
	} else if environment := holder.Properties().Resource("environment"); environment.Class() == "Environment" {
		if on, _ := environment.Value(property).Bool(); !on {
			s.warnMissing(s.Node, s.line(), message, property)
		}
	}
}
