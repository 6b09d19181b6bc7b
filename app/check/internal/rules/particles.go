package rules

import (
	"slices"
	"strconv"

	"github.com/scenescope/scenescope/model"
)

func particleRules() []Rule {
	both := []string{"GPUParticles3D", "CPUParticles3D"}
	return []Rule{
		{
			Code: "particles-invisible", Classes: both, Node: invisibleParticles,
			Cause: "particles have no mesh, or GPU particles have no process material", Cure: "give them one",
		},
		{
			Code: "particles-animation-unseen", Classes: both, Node: unseenAnimation,
			Cause: "particles are set to play an animation, but their material cannot show one",
			Cure:  "set the material's billboard_mode to Particle Billboard",
		},
		{
			Code: "particles-trail-unseen", Classes: both[:1], Node: unseenTrails,
			Cause: "particle trails are on, but there is not exactly one trail mesh or a skin, or a material ignores " +
				"trails",
			Cure: "draw one RibbonTrailMesh or TubeTrailMesh, and turn on use_particle_trails in its material",
		},
	}
}

// drawnMeshes lists the meshes of a particle node. A mesh whose file is missing has no class.
func drawnMeshes(s *Subject) (meshes []*model.Resource) {
	properties := []string{"mesh"}
	for pass := range min(s.Int("draw_passes"), 4) {
		properties = append(properties, "draw_pass_"+strconv.FormatInt(pass+1, 10))
	}
	for _, property := range properties {
		if !s.lacks(property) {
			meshes = append(meshes, s.Resource(property))
		}
	}
	return meshes
}

// drawnMaterials lists those of a particle node. It gives false if one of them, or a mesh, could not be read.
func drawnMaterials(s *Subject) (materials []*model.Resource, known bool) {
	if !s.lacks("material_override") {
		materials = append(materials, s.Resource("material_override"))
	}
	for _, mesh := range drawnMeshes(s) {
		if mesh.Class() == "" {
			return nil, false
		}
		for surface := range max(1, len(mesh.Value("_surfaces").Items())) {
			if material := mesh.SurfaceMaterial(surface); material != nil {
				materials = append(materials, material)
			}
		}
	}
	return materials, !slices.ContainsFunc(materials, func(m *model.Resource) bool { return m.Class() == "" })
}

func invisibleParticles(s *Subject) {
	if len(drawnMeshes(s)) == 0 {
		s.warnMissing(s.Node, s.line(), "it has no mesh, so nothing is drawn", "draw_pass", "mesh")
	} else if s.Node.Inherits("GPUParticles3D") {
		needsResource("process_material", "it has no process material, so nothing is emitted")(s)
	}
}

func number(p model.Properties, property string) float64 {
	value, _ := p.Value(property).Float()
	return value
}

func unseenAnimation(s *Subject) {
	const particleBillboard = 3
	settings := s.Properties
	if process := s.Resource("process_material"); process.Class() == "ParticleProcessMaterial" {
		settings = process.Properties
	}
	animated := number(settings, "anim_speed_max") != 0 || number(settings, "anim_offset_max") != 0 ||
		holds(settings, "anim_speed_curve") || holds(settings, "anim_offset_curve")
	materials, known := drawnMaterials(s)
	if animated && known && !slices.ContainsFunc(materials, func(m *model.Resource) bool {
		return m.Class() == "ShaderMaterial" || number(m.Properties, "billboard_mode") == particleBillboard
	}) {
		s.warn("its animation needs a material whose billboard_mode is Particle Billboard", "process_material")
	}
}

func unseenTrails(s *Subject) {
	materials, known := drawnMaterials(s)
	if !s.Bool("trail_enabled") || !known {
		return
	}
	trails := len(slices.DeleteFunc(drawnMeshes(s), func(mesh *model.Resource) bool {
		return mesh.Class() != "RibbonTrailMesh" && mesh.Class() != "TubeTrailMesh"
	}))
	ignoresTrails := func(m *model.Resource) bool {
		on, _ := m.Value("use_particle_trails").Bool()
		return !on && m.Class() != "ShaderMaterial"
	}
	if !s.lacks("material_override") {
		materials = materials[:1]
	}
	if trails > 1 || (trails == 1) != s.lacks("draw_skin") {
		s.warn("its trails need exactly one trail mesh, or else a skin", "trail_enabled")
	} else if len(materials) == 0 || slices.ContainsFunc(materials, ignoresTrails) {
		s.warn("its trails need materials with use_particle_trails on", "trail_enabled")
	}
}
