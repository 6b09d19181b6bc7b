package viewport

import (
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/viewport/internal/raster"
)

// materialSpec is a solid's material, before a view's preset is known.
type materialSpec struct {
	// own says that grid comes from the scene.
	own   bool
	grid  raster.Grid
	tint  [4]float32
	sides raster.Sides
}

// Every content's materials start with these two.
const (
	plainStyle = iota
	ghostStyle
)

func builtInMaterials() []materialSpec {
	return []materialSpec{
		plainStyle: {tint: [4]float32{1, 1, 1, 1}}, ghostStyle: {tint: [4]float32{1, 0.62, 0.96, 0.95}},
	}
}

// paint is what a scene says about the look of a surface.
type paint struct {
	// material may be nil.
	material *model.Resource
	// flipped turns the surface inside out.
	flipped bool
}

// Godot's values of cull_mode.
const (
	cullFront    = 1
	cullDisabled = 2
)

func (p paint) materialSpec() materialSpec {
	l := materialSpec{tint: [4]float32{1, 1, 1, 1}}
	var culling int64
	if p.material != nil {
		l.grid, l.own = ownGrid(p.material)
		if albedo, found := p.material.Albedo(); found && !l.own {
			l.tint = albedo
		}
		culling, _ = p.material.Value("cull_mode").Int()
		if godot3, found := p.material.Value("params_cull_mode").Int(); found {
			culling = godot3
		}
	}
	if culling == cullDisabled {
		l.sides = raster.BothSides
	} else if (culling == cullFront) != p.flipped {
		l.sides = raster.BackSide
	}
	return l
}

// ownGrid reads a material that uses the blockout addon's shader.
func ownGrid(material *model.Resource) (raster.Grid, bool) {
	if material.Class() == "" {
		// The addon's folder is often left out of a repository, but a preset's name says enough.
		preset := GridPreset(strings.TrimSuffix(strings.TrimPrefix(path.Base(material.Path()), "mat_grid_"), ".tres"))
		return preset.grid(), slices.Contains(GridPresets(), preset) && strings.Contains(material.Path(), "mat_grid_")
	}
	if shader := material.Resource("shader"); shader == nil || path.Base(shader.Path()) != "grid_triplanar.gdshader" {
		return raster.Grid{}, false
	}
	p := shaderParameters{material}
	a, b := p.colour("color_a", 0.85, 1), p.colour("color_b", 0.72, 1)
	if !p.flag("use_checker") {
		b = a
	}
	return raster.Grid{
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

func (l *materialSpec) material(preset GridPreset) raster.Material {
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
	return raster.NewMaterial(grid, tint, l.sides)
}
