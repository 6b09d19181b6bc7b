package blockout

import (
	"fmt"
	"math"

	"github.com/scenescope/scenescope/blockout/internal/place"
	"github.com/scenescope/scenescope/internal/noise"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
)

// maxCandidates limits a pattern. The addon visits every point, even past its cap, and so does Place.
const maxCandidates = 10_000_000

func (e *expansion) repeat(template place.Template) (obstacle string) {
	resource := e.settings.Resource("pattern")
	if resource == nil && e.settings.Value("repeat").Present() {
		return e.fail("repeat", diag.Warning, "generator-unknown-pattern",
			"it has the repeat and spacing of CSG Toolkit 1.6 or earlier, whose rules are not followed",
			"update the addon and give it a grid pattern")
	}
	pattern, usesSize := e.readPattern(resource)
	if pattern == nil {
		return e.fail("pattern", diag.Warning, "generator-unknown-pattern",
			fmt.Sprintf("its pattern is made by the script %q, and scripts are never run", resource.Script().Path()),
			"bake the copies in Godot")
	}
	repeater := e.readRepeater(pattern)
	switch candidates, estimate := pattern.Count(); {
	case candidates > maxCandidates:
		return e.fail("pattern", diag.Error, "limit", "its pattern has more than the limit of 10 million points",
			"lower the pattern's counts")
	case estimate <= 1:
		return "the addon skips a pattern that it expects to give one point or none"
	case e.toolkit && estimate > float64(e.limit):
		obstacle = fmt.Sprintf("CSG Toolkit skips a pattern of more than %d points", e.limit)
		e.notice("pattern", diag.Warning, "generator-capped", obstacle, "lower the pattern's counts")
		return obstacle
	}
	if usesSize {
		template.Size = e.templateSize()
	}
	placed, err := repeater.Place(e.ctx, template)
	if err != nil {
		return err.Error()
	}
	e.take(placed, e.limit)
	return ""
}

func (e *expansion) readRepeater(pattern place.Pattern) place.Repeater {
	s := e.settings
	r := place.Repeater{
		Pattern: pattern, Cap: e.limit, Seed: s.Int("random_seed"), Jitter: s.number("position_jitter"),
		Rotate: s.Bool("randomize_rotation"), Scale: s.Bool("randomize_scale"),
		ScaleVariance: s.number("scale_variance"),
	}
	for i, axis := range [...]string{"x", "y", "z"} {
		r.RotateAxes[i], r.RotateDegree[i] = s.Bool("randomize_rot_"+axis), s.number("rotation_variance_"+axis+"_deg")
		r.ScaleAxes[i], r.AxisVariance[i] = s.Bool("randomize_scale_"+axis), s.number("scale_variance_"+axis)
	}
	return r
}

// readPattern also reports whether the pattern depends on the template's size. It gives nil for a user's own pattern.
func (e *expansion) readPattern(resource *model.Resource) (pattern place.Pattern, usesSize bool) {
	// Without a pattern, or with the abstract one, the addon makes a default grid.
	class, properties := GridPattern, model.Properties{}
	if resource != nil {
		if script := resource.Script(); ClassOf(script) != "" || script != nil && !script.Is("csg_pattern") {
			class, properties = ClassOf(script), resource.Properties
		}
	}
	switch s := e.read(properties, class.Table()); class {
	case GridPattern:
		grid := place.Grid{
			Counts:  [3]int{s.count("count_x"), s.count("count_y"), s.count("count_z")},
			Spacing: s.vector("spacing"), UseTemplateSize: s.Bool("use_template_size"),
		}
		return grid, grid.UseTemplateSize
	case CircularPattern:
		circle := place.Circular{
			Radius: s.number("radius"), Spokes: s.count("points"), Layers: s.count("layers"),
			LayerHeight: s.number("layer_height"), LayerSpacing: s.number("layer_spacing"),
		}
		return circle, circle.Layers > 1 && circle.LayerHeight == 0
	case SpiralPattern:
		spiral := place.Spiral{
			Turns: s.number("turns"), StartRadius: s.number("start_radius"), Height: s.number("total_height"),
			Steps: s.count("points"),
		}
		spiral.EndRadius = s.clamped("end_radius", spiral.StartRadius, math.Inf(1))
		if s.Bool("use_radius_curve") {
			spiral.RadiusCurve = s.Resource("radius_curve").Curve()
		}
		return spiral, spiral.Height == 0
	case NoisePattern:
		return e.readNoise(s), s.Bool("use_template_size")
	}
	return nil, false
}

func (e *expansion) readNoise(s settings) place.Noise {
	pattern := place.Noise{
		Bounds: s.vector("bounds"), Threshold: s.unclamped("noise_threshold"),
		UseTemplateSize: s.Bool("use_template_size"), Toolkit: e.toolkit,
		Field: noise.Noise{
			Kind: noise.Kind(s.Int("noise_type")), Fractal: noise.Fractal(s.Int("fractal_type")),
			Octaves: count32(s.Int("fractal_octaves")),
			Seed:    int32(s.Int("noise_seed")), Frequency: float32(s.unclamped("noise_frequency")),
		},
	}
	for axis, count := range s.vector("sample_density") {
		pattern.Density[axis] = int(min(max(count, 0), 1<<30))
	}
	return pattern
}
