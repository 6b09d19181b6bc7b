package raster

import (
	"sync"

	"github.com/scenescope/scenescope/internal/material"
	"github.com/scenescope/scenescope/internal/srgb"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
	"github.com/scenescope/scenescope/viewport/internal/texture"
)

// shader is a material made ready for drawing.
type shader struct {
	clay
	*drawlist.Material
	// A solid is opaque unless it is blended, cutOut, both of these, or discarded altogether.
	blended, cutOut, discarded bool
	// edged says that its creases are darkened.
	edged bool

	// The rest is for a material that has a Surface. Colours are in linear light.
	albedo, emission texture.Sampler
	tint             geom.Color
	// mean is the tint times the texture's mean, which is its colour from afar.
	mean geom.Color
	// glow is the emission, and glowPerTexel what its texture adds to that at full brightness.
	glow, glowPerTexel geom.Vec3
	// emits says that there is such a texture.
	emits bool
}

// shaderList is kept for as long as its pass has the same materials.
type shaderList struct {
	from []drawlist.Material
	list []shader
}

func prepareShaders(lists []shaderList, passes []drawlist.Pass) []shaderList {
	for len(lists) < len(passes) {
		lists = append(lists, shaderList{})
	}
	clear(lists[len(passes):]) // They would keep an old scene's textures alive.
	for i, pass := range passes {
		l := &lists[i]
		if len(l.from) == len(pass.Materials) && (len(l.from) == 0 || &l.from[0] == &pass.Materials[0]) {
			continue
		}
		l.from, l.list = pass.Materials, make([]shader, len(pass.Materials))
		for k := range l.list {
			l.list[k] = newShader(&pass.Materials[k])
		}
	}
	return lists
}

func newShader(m *drawlist.Material) shader {
	s := shader{clay: newClay(&m.Grid, m.Tint), Material: m, edged: m.Surface == nil || m.Surface.Gridded}
	surface := m.Surface
	if surface == nil {
		s.blended = s.opacity < 1
		return s
	}
	s.albedo = texture.Sampler{
		Image: surface.AlbedoImage, Nearest: surface.Nearest, Mipmaps: surface.Mipmaps, Repeat: surface.Repeat,
	}
	s.emission = s.albedo
	s.emission.Image = surface.EmissionImage
	s.tint = srgb.DecodeColor(surface.Albedo)
	s.mean = s.tint
	if surface.Gridded {
		s.mean = product(s.tint, geom.Vec3(s.clay.mean).Vec4(1))
	} else if image := surface.AlbedoImage; image != nil {
		s.mean = product(s.tint, linearTexel(image.Levels[len(image.Levels)-1].Texels[0]))
	}
	s.setEmission(surface)
	s.setTransparency(surface)
	return s
}

func (s *shader) setEmission(surface *drawlist.Surface) {
	energy := surface.EmissionEnergy
	switch {
	case surface.Unshaded:
		s.emission.Image = nil
	case surface.EmissionMultiplies: // by black, if there is no texture
		s.glowPerTexel = surface.Emission
	default:
		s.glow, s.glowPerTexel = surface.Emission, geom.Vec3{energy, energy, energy}
	}
	s.emits = s.emission.Image != nil
}

func (s *shader) setTransparency(surface *drawlist.Surface) {
	varies := surface.VertexColors || surface.AlbedoImage != nil && !surface.AlbedoImage.Opaque
	alpha := s.tint[3]
	switch {
	case surface.Cutoff <= 0:
	case varies:
		s.cutOut, s.blended = surface.Cutoff <= 1, surface.Blend != material.Discard
	case alpha >= surface.Cutoff, alpha >= 1 && surface.Blend == material.Mix:
	case surface.Blend == material.Discard:
		s.discarded = true
	default:
		s.blended = true
	}
}

func product(a, b geom.Color) geom.Color {
	return geom.Color{a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]}
}

// toLinear decodes an sRGB byte.
var toLinear = sync.OnceValue(func() *[256]float32 {
	table := new([256]float32)
	for i := range table {
		table[i] = srgb.Decode(float32(i) / 255)
	}
	return table
})

// plainTone shows linear light as it is.
var plainTone = sync.OnceValue(func() *drawlist.ToneCurve {
	return drawlist.NewToneCurve(material.ToneMap{Exposure: 1})
})

func linearTexel(texel uint32) geom.Color {
	channel := func(shift int) float32 { return toLinear()[uint8(texel>>shift)] }
	return geom.Color{channel(0), channel(8), channel(16), float32(texel>>24) / 255}
}

// vertexColour gives one in linear light.
func (s *shader) vertexColour(c geom.Color) geom.Color {
	for i := 0; s.Surface.VertexColorsAreSRGB && i < 3; i++ {
		c[i] = toLinear()[uint8(clamp(c[i], 0, 1)*255+0.5)]
	}
	return c
}
