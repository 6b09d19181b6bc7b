// Package material reads what decides how a scene looks, as Godot resolves it: materials, their textures, sprites and
// labels, and the sun and sky. It gives plain values and draws nothing.
package material

import (
	"github.com/scenescope/scenescope/internal/picture"
	"github.com/scenescope/scenescope/internal/srgb"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// Material is as much of a StandardMaterial3D as the viewport draws. Equal materials compare equal.
type Material struct {
	// Albedo is sRGB, and multiplies AlbedoTexture.
	Albedo                         geom.Color
	AlbedoTexture, EmissionTexture *model.Resource
	// Emission is in linear light. Its texture, times EmissionEnergy, is added to it, or else multiplies it.
	Emission           geom.Vec3
	EmissionEnergy     float32
	EmissionMultiplies bool

	// VertexColors multiply the albedo. They are in linear light unless VertexColorsAreSRGB.
	VertexColors, VertexColorsAreSRGB bool

	UVScale, UVOffset geom.Vec3
	// Triplanar takes UVs from the position, in the mesh's space or with WorldTriplanar the world's.
	Triplanar, WorldTriplanar bool
	TriplanarSharpness        float32
	Nearest, Mipmaps, Repeat  bool

	// Cutoff is the alpha from which the surface is solid. At 0 all of it is, and above 1 none.
	Cutoff float32
	// Blend is how the rest is drawn.
	Blend     Blend
	Cull      Cull
	Billboard Billboard
	// KeepsScale leaves a billboard the scale of its node.
	KeepsScale bool
	Unshaded   bool
	// Guessed says that all this was made out from a shader's parameters and text, since shaders are never run.
	Guessed bool
}

// Blend is how a transparent surface combines with what is behind it.
type Blend uint8

// Discard draws nothing. The others are in the order of blend_mode.
const (
	Discard Blend = iota
	Mix
	Add
	Subtract
	Multiply
)

// neverSolid is the Cutoff of a surface that is blended all over.
const neverSolid = 2

// Cull is which side of a triangle is not drawn, numbered as cull_mode.
type Cull uint8

// The back is the side from which the corners of a geom.Mesh go clockwise.
const (
	CullBack Cull = iota
	CullFront
	CullNothing
)

// Billboard is how a mesh turns to the camera, numbered as billboard_mode.
type Billboard uint8

// A billboard's +Z points out of the screen.
const (
	NoBillboard Billboard = iota
	FacesCamera
	TurnsAboutY
)

// Plain is an opaque material of one sRGB colour.
func Plain(albedo geom.Color) Material {
	return Material{Albedo: albedo, UVScale: geom.Vec3{1, 1, 1}, TriplanarSharpness: 1, Mipmaps: true, Repeat: true}
}

// Default is the grey in which Godot draws a surface that has no material.
func Default() Material { return Plain(geom.Color{0.541, 0.541, 0.541, 1}) }

// Read gives [Default] for nil, and for a resource that is missing or is no 3D material.
func Read(r *model.Resource) Material {
	switch r.Class() {
	case "StandardMaterial3D", "ORMMaterial3D":
		return readStandard(r)
	case "ShaderMaterial":
		return guessShader(r)
	}
	return Default()
}

// Values of transparency.
const (
	opaque = iota
	alphaBlend
	alphaScissor
	alphaHash
	depthPrePass
)

func readStandard(r *model.Resource) Material {
	const unshaded, multiply = 0, 1
	p := r.Properties
	m := Material{
		Albedo: color(p, "albedo_color"), AlbedoTexture: p.Resource("albedo_texture"),
		VertexColors: p.Bool("vertex_color_use_as_albedo"), VertexColorsAreSRGB: p.Bool("vertex_color_is_srgb"),
		UVScale: p.Vec3("uv1_scale"), UVOffset: p.Vec3("uv1_offset"),
		Triplanar: p.Bool("uv1_triplanar"), WorldTriplanar: p.Bool(spelling(p, "uv1_world_triplanar")),
		TriplanarSharpness: p.Float("uv1_triplanar_sharpness"), Repeat: p.Bool("texture_repeat"),
		Cull: Cull(choice(p, "cull_mode", 3)), Billboard: Billboard(choice(p, "billboard_mode", 3)),
		KeepsScale: p.Bool(spelling(p, "billboard_keep_scale")),
		Unshaded:   p.Int("shading_mode") == unshaded || p.Bool("flags_unshaded"),
	}
	m.setFilter(p.Int("texture_filter"))
	transparency, blend := p.Int("transparency"), Mix+Blend(choice(p, "blend_mode", 4))
	switch {
	case p.Bool("params_use_alpha_scissor"):
		transparency = alphaScissor
	case p.Bool("refraction_enabled"):
		transparency, m.Albedo[3] = alphaBlend, min(m.Albedo[3], 0.5)
	case blend != Mix, p.Bool("flags_transparent"):
		transparency = alphaBlend
	case transparency == opaque && p.Bool(picture.AlphaFromTexture) && !m.VertexColors:
		transparency = depthPrePass
	}
	m.setTransparency(transparency, p.Float(spelling(p, "alpha_scissor_threshold")), blend)
	if p.Bool("emission_enabled") {
		m.EmissionEnergy = p.Float(spelling(p, "emission_energy_multiplier"))
		m.Emission = linear(color(p, "emission")).Mul(m.EmissionEnergy)
		m.EmissionTexture, m.EmissionMultiplies = p.Resource("emission_texture"), p.Int("emission_operator") == multiply
	}
	return m
}

// setFilter takes a texture_filter. The anisotropic ones count as mipmapped.
func (m *Material) setFilter(filter int64) { m.Nearest, m.Mipmaps = filter%2 == 0, filter >= 2 }

func (m *Material) setTransparency(transparency int64, threshold float32, blend Blend) {
	switch transparency {
	case alphaBlend, alphaHash: // a hash averages out to a blend
		m.Cutoff, m.Blend = neverSolid, blend
	case alphaScissor:
		m.Cutoff = threshold
	case depthPrePass:
		m.Cutoff, m.Blend = 0.99, blend
	}
}

// spelling is the name under which a material has a property: Godot 3's, if the file uses that.
func spelling(p model.Properties, name string) string {
	old := "params_" + name
	switch name {
	case "uv1_world_triplanar":
		old = "flags_world_triplanar"
	case "emission_energy_multiplier":
		old = "emission_energy"
	}
	if _, written := p.Lookup(old); written {
		return old
	}
	return name
}

// choice reads an enumeration of which the first count values are known. Any other counts as the first.
func choice(p model.Properties, name string, count int64) uint8 {
	if value := p.Int(spelling(p, name)); value >= 0 && value < count {
		return uint8(value)
	}
	return 0
}

// color is white where the property holds no colour.
func color(p model.Properties, name string) geom.Color {
	c := geom.White()
	copy(c[:], p.Value(name).AppendFloats(nil))
	return c
}

func vec2(p model.Properties, name string) (v geom.Vec2) {
	copy(v[:], p.Value(name).AppendFloats(nil))
	return v
}

func linear(c geom.Color) geom.Vec3 { return geom.Color(srgb.DecodeColor(c)).Vec3() }
