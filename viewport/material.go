package viewport

import (
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/internal/material"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// materialSpec is a solid's material, before a view's preset is known.
type materialSpec struct {
	// own says that grid comes from the scene.
	own   bool
	grid  drawlist.Grid
	tint  [4]float32
	sides drawlist.Sides
	// surface is what Lit and Albedo draw, unless it is bare: the scene gives it no material.
	surface material.Material
	bare    bool
	usage
}

// Every content's materials start with these two.
const (
	plainStyle = iota
	ghostStyle
)

func builtInMaterials() []materialSpec {
	return []materialSpec{
		plainStyle: paint{}.materialSpec(), ghostStyle: {tint: [4]float32{1, 0.62, 0.96, 0.95}},
	}
}

// paint is what a scene says about the look of a surface.
type paint struct {
	// material may be nil.
	material *model.Resource
	// flipped turns the surface inside out.
	flipped bool
	usage
}

// usage is what a node says about where its surfaces show.
type usage struct {
	noShadow, shadowOnly bool
	// standIn marks the plain cards that only Clay draws for a sprite or a label.
	standIn bool
}

func usageOf(node model.Node) usage {
	const off, shadowsOnly = 0, 3
	u := usage{standIn: node.Class() == "Label3D" || node.Class() == "Sprite3D" || node.Class() == "AnimatedSprite3D"}
	if setting, written := node.Properties().Lookup("cast_shadow"); written {
		casting, _ := setting.Value.Int()
		u.noShadow, u.shadowOnly = casting == off, casting == shadowsOnly
	}
	return u
}

func (p paint) materialSpec() materialSpec {
	spec := materialSpec{
		tint: geom.White(), surface: material.Read(p.material), bare: p.material.Class() == "", usage: p.usage,
	}
	if p.material != nil {
		spec.grid, spec.own = ownGrid(p.material)
	}
	if albedo, found := p.material.Albedo(); found && !spec.own {
		spec.tint = albedo
	}
	spec.sides = sidesOf(spec.surface.Cull, p.flipped)
	return spec
}

func sidesOf(cull material.Cull, flipped bool) drawlist.Sides {
	switch {
	case cull == material.CullNothing:
		return drawlist.BothSides
	case (cull == material.CullFront) != flipped:
		return drawlist.BackSide
	}
	return drawlist.FrontSide
}

// ownGrid reads a material that uses the blockout addon's shader.
func ownGrid(r *model.Resource) (drawlist.Grid, bool) {
	if r.Class() == "" {
		// The addon's folder is often left out of a repository, but a preset's name says enough.
		preset := GridPreset(strings.TrimSuffix(strings.TrimPrefix(path.Base(r.Path()), "mat_grid_"), ".tres"))
		return preset.grid(), slices.Contains(GridPresets(), preset) && strings.Contains(r.Path(), "mat_grid_")
	}
	if shader := r.Resource("shader"); shader == nil || path.Base(shader.Path()) != "grid_triplanar.gdshader" {
		return drawlist.Grid{}, false
	}
	p := shaderParameters{r}
	a, b := p.colour("color_a", 0.85, 1), p.colour("color_b", 0.72, 1)
	if !p.flag("use_checker") {
		b = a
	}
	return drawlist.Grid{
		A: [3]float32(a[:3]), B: [3]float32(b[:3]),
		Line: p.colour("grid_color", 0.2, 0.9), SubLine: p.colour("sub_grid_color", 0.45, 0.5),
		Scale: max(p.number("grid_scale", 1), 0.001), Divisions: p.number("sub_grid_divisions", 2),
		LineWidth: p.number("line_thickness", 0.02), SubLineWidth: p.number("sub_line_thickness", 0.01),
		Sharpness: p.number("triplanar_sharpness", 8), Local: !p.flag("world_aligned"),
	}, true
}

// shaderParameters reads a ShaderMaterial. Its methods take the shader's defaults.
type shaderParameters struct{ material *model.Resource }

const parameterPrefix = "shader_parameter/"

func (p shaderParameters) number(name string, fallback float32) float32 {
	if value, found := p.material.Value(parameterPrefix + name).Float(); found {
		return float32(value)
	}
	return fallback
}

// flag is on by default.
func (p shaderParameters) flag(name string) bool {
	value, found := p.material.Value(parameterPrefix + name).Bool()
	return value || !found
}

func (p shaderParameters) colour(name string, grey, opacity float32) [4]float32 {
	colour := [4]float32{grey, grey, grey, opacity}
	copy(colour[:], p.material.Value(parameterPrefix+name).AppendFloats(nil))
	return colour
}

// darkestTint leaves a black material enough light to show its shape.
const darkestTint = 0.3

func (l *materialSpec) clay(preset GridPreset) drawlist.Material {
	grid, tint := l.grid, l.tint
	if !l.own {
		grid = preset.grid()
		if tint[0] != 1 || tint[1] != 1 || tint[2] != 1 {
			grid = GridLight.grid() // A tint on the dark or orange grid would be no colour of the scene's.
		}
	}
	if preset == GridNone {
		grid.Scale = 0
	}
	lift := darkestTint * (1 - 0.6*max(tint[0], tint[1], tint[2]))
	for channel := range 3 {
		tint[channel] += lift * (1 - tint[channel])
	}
	if tint[3] < 1 {
		tint[3] = 0.08 + 0.36*tint[3] // Clearer than in a game, since what is behind it matters more here.
	}
	return drawlist.Material{Grid: grid, Tint: tint, Sides: l.sides}
}

// litGrid dims a grid under the sun, which would otherwise bleach it.
const litGrid = 0.72

// addSurface turns clay into the material that Lit or Albedo shows, still without its textures.
func (l *materialSpec) addSurface(m *drawlist.Material, view *View) {
	m.Surface = &drawlist.Surface{Material: l.surface}
	m.Invisible, m.NoShadow = l.standIn || l.shadowOnly, l.standIn || l.noShadow
	if l.own || l.bare && view.Shading == Lit && view.Grid != GridNone {
		m.Surface = &drawlist.Surface{Material: material.Plain(geom.White()), Gridded: true}
		if view.Shading == Lit {
			m.Surface.Albedo = geom.Color{litGrid, litGrid, litGrid, 1}
		}
	}
}
