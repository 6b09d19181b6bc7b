package rules

import (
	"fmt"
	"slices"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
)

func renderingRules() []Rule {
	geometry := []string{"GeometryInstance3D"}
	return []Rule{
		{
			Code: "visibility-range-empty", Classes: geometry, Node: emptyVisibilityRange,
			Cause: "a visibility range ends before it begins, so the node is never drawn",
			Cure:  "make visibility_range_end 0, or larger than visibility_range_begin",
		},
		{
			Code: "visibility-fade-without-margin", Classes: geometry, Node: fadeWithoutMargin,
			Cause: "a visibility range is set to fade, but its margin is 0",
			Cure:  "give it a margin, or turn fading off",
		},
		{
			Code: "decal-invisible", Classes: []string{"Decal"}, Node: invisibleDecal,
			Cause: "a decal has no texture, has a normal or ORM texture without an albedo, or has an empty cull_mask",
			Cure:  "give it an albedo texture and at least one layer",
		},
		{
			Code: "occluder-unused", Classes: []string{"OccluderInstance3D"}, Node: unusedOccluder,
			Cause: "an OccluderInstance3D has no usable occluder or an empty bake_mask, or the project has occlusion " +
				"culling off",
			Cure: "bake or set an occluder, and turn on rendering/occlusion_culling/use_occlusion_culling",
		},
		{
			Code: "sprite-without-frames", Classes: []string{"AnimatedSprite3D"},
			Node:  needsResource("sprite_frames", "it has no frames to show"),
			Cause: "an AnimatedSprite3D has no SpriteFrames", Cure: "give it some",
		},
		{
			Code: "renderer-lacks-feature", Classes: []string{"VisualInstance3D"}, Node: unsupportedByRenderer,
			Cause: "a node uses something that the project's rendering method cannot draw",
			Cure:  "do without it, or choose the Forward+ renderer",
		},
		{
			Code: "csg-empty", Classes: []string{"CSGShape3D"}, Node: emptySolid,
			Cause: "nothing is left of a CSG root's solid; only a note if it has no brush yet",
			Cure:  "check the operations and sizes of its brushes",
		},
	}
}

func emptyVisibilityRange(s *Subject) {
	if begin, end := s.Float("visibility_range_begin"), s.Float("visibility_range_end"); end != 0 && end <= begin {
		s.warn(fmt.Sprintf("its visibility range is from %g to %g, so it is never drawn", begin, end),
			"visibility_range_end")
	}
}

func fadeWithoutMargin(s *Subject) {
	if s.Int("visibility_range_fade_mode") == 0 {
		return
	}
	for _, limit := range []string{"visibility_range_begin", "visibility_range_end"} {
		if s.Float(limit) != 0 && s.Float(limit+"_margin") == 0 {
			s.warn("it is set to fade, but "+limit+"_margin is 0", limit)
		}
	}
}

func invisibleDecal(s *Subject) {
	switch {
	case s.Int("cull_mask") == 0:
		s.warn("its cull_mask is empty, so it paints nothing", "cull_mask")
	case !s.lacks("texture_albedo"):
	case !s.lacks("texture_normal") || !s.lacks("texture_orm"):
		s.warnUnset("texture_albedo", "its normal and ORM textures need an albedo texture for their outline")
	case s.lacks("texture_emission"):
		s.warnUnset("texture_albedo", "it has no texture, so it paints nothing")
	}
}

func unusedOccluder(s *Subject) {
	occluder := s.Resource("occluder")
	switch {
	case s.lacks("occluder"):
		s.warnUnset("occluder", "it has no occluder")
	case occluder.Class() == "ArrayOccluder3D" && occluder.Value("vertices").FloatCount() < 3*3,
		occluder.Class() == "PolygonOccluder3D" && occluder.Value("polygon").FloatCount() < 3*2:
		s.warn("its occluder has fewer than three vertices", "occluder")
	case s.Int("bake_mask") == 0:
		s.warn("its bake_mask is empty, so baking it gives nothing", "bake_mask")
	case s.project.InFolder() && !s.project.isOn("rendering/occlusion_culling/use_occlusion_culling"):
		s.warnMissing(s.Node, s.line(), "occlusion culling is off in the project settings", "use_occlusion_culling")
	}
}

func unsupportedByRenderer(s *Subject) {
	renderer := s.project.renderer()
	if renderer == "forward_plus" {
		return
	}
	old := renderer == "gl_compatibility"
	for _, feature := range []struct {
		name, property string
		used           bool
	}{
		{"decals", "", old && s.Node.Inherits("Decal")},
		{"VoxelGI", "", old && s.Node.Inherits("VoxelGI")},
		{"projector textures", "light_projector", old && !s.lacks("light_projector")},
		{"particle trails", "trail_enabled", old && s.Bool("trail_enabled")},
		{"sub-emitters", "sub_emitter", old && s.Text("sub_emitter") != ""},
		{"fog volumes", "", s.Node.Inherits("FogVolume")},
		{"a node's transparency", "transparency", s.Float("transparency") != 0},
		{"fading visibility ranges", "visibility_range_fade_mode", s.Int("visibility_range_fade_mode") != 0},
	} {
		if feature.used {
			s.warn(fmt.Sprintf("the %s renderer does not draw %s", renderer, feature.name), feature.property)
		}
	}
}

func emptySolid(s *Subject) {
	if parent, ok := s.Node.Parent(); ok && parent.Is(model.CSGShape) || blockout.ClassOf(s.Node.Script()) != "" {
		return
	}
	solid := s.solidOf(s.Node)
	if solid == nil || solid.Triangles > 0 || !s.Node.Visible() {
		return
	}
	if len(slices.Collect(solid.Brushes())) == 0 {
		s.say(diag.Note, s.line(), "this solid has no brush")
	} else {
		s.warnMissing(s.Node, s.line(), "nothing is left of this solid", "mesh", "polygon", "operation")
	}
}

func (r *sceneRun) solidOf(root model.Node) *blockout.Solid {
	if r.solids == nil {
		r.solids = map[model.NodeID]*blockout.Solid{}
		for i := range r.solved.Solids {
			r.solids[r.solved.Solids[i].Node] = &r.solved.Solids[i]
		}
	}
	return r.solids[root.ID()]
}
