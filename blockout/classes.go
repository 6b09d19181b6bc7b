package blockout

import (
	"math"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// Class is one of the addon's script classes. A file holds a generator as a CSGCombiner3D with the
// class's script, and a pattern as a Resource with the class's script.
type Class string

// The generators, and the patterns of a repeater.
const (
	Repeater        Class = "CSGRepeater3D"
	Spreader        Class = "CSGSpreader3D"
	GridPattern     Class = "CSGGridPattern"
	CircularPattern Class = "CSGCircularPattern"
	SpiralPattern   Class = "CSGSpiralPattern"
	NoisePattern    Class = "CSGNoisePattern"
)

// The options that Scenescope adds, as properties of a generator's node. Godot ignores them.
const (
	capOption      = "metadata/scenescope_cap"
	insideOption   = "metadata/scenescope_inside_shape"
	trueSizeOption = "metadata/scenescope_true_size"
)

// The options of a spreader that take effect only when it is baked: put each copy down on the surface below, tilt it
// to that, and leave it out where that is steeper than some degrees.
const (
	RestOption     = "metadata/scenescope_rest_on_surface"
	TiltOption     = "metadata/scenescope_tilt_to_surface"
	MaxSlopeOption = "metadata/scenescope_max_slope"
)

// The most copies that one generator makes: by default in each addon, and with capOption raised.
const (
	addonCap   = 200
	toolkitCap = 20_000
	largestCap = 100_000
)

// ClassOf recognises one of the addon's scripts, or one that extends it, by the name of its file or class.
// It gives "" for any other script, and for nil.
func ClassOf(script *model.Script) Class {
	if script == nil {
		return ""
	}
	for _, class := range [...]Class{Repeater, Spreader, GridPattern, CircularPattern, SpiralPattern, NoisePattern} {
		if script.Is(class.fileStem()) || script.Is(string(class)) {
			return class
		}
	}
	return ""
}

func (c Class) fileStem() string {
	switch c {
	case Repeater:
		return "csg_repeater_3d"
	case Spreader:
		return "csg_spreader_3d"
	case GridPattern:
		return "grid_pattern"
	case CircularPattern:
		return "circular_pattern"
	case SpiralPattern:
		return "spiral_pattern"
	case NoisePattern:
		return "noise_pattern"
	}
	return ""
}

func (c Class) generates() bool { return c == Repeater || c == Spreader }

// ScriptPath is where the CSG_Blockout addon keeps the class's script.
func (c Class) ScriptPath() string {
	if c.generates() {
		return "res://addons/csg_blockout/scripts/" + c.fileStem() + ".gd"
	}
	return "res://addons/csg_blockout/scripts/patterns/" + c.fileStem() + ".gd"
}

// Table lists the class's own properties, and Scenescope's options last.
func (c Class) Table() model.Table {
	switch c {
	case Repeater:
		return repeaterTable()
	case Spreader:
		return spreaderTable()
	}
	return patternTable(c)
}

// TableOf is [Class.Table] for a script's class, adjusted to CSG Toolkit if the script comes from that addon.
// It is nil for a script that [ClassOf] does not recognise.
func TableOf(script *model.Script) model.Table {
	table := ClassOf(script).Table()
	for i := range table {
		switch p := &table[i]; {
		case !fromToolkit(script):
		case p.Name == "template_node":
			p.Name = "template_node_path"
		case p.Name == capOption:
			p.Default = tscn.MakeInt(toolkitCap)
		}
	}
	return table
}

func fromToolkit(script *model.Script) bool {
	return strings.Contains(strings.ToLower(script.Path()), "/csg_toolkit/")
}

func repeaterTable() model.Table {
	return slices.Concat(
		grouped("Template", templateNode(), resource("template_node_scene", "PackedScene"),
			toggle("hide_template", true)),
		grouped("Pattern",
			resource("pattern", string(GridPattern), string(CircularPattern), string(SpiralPattern),
				string(NoisePattern)),
			number("position_jitter", 0, 0, math.Inf(1)), whole("random_seed", 0, 0, 0)),
		grouped("Rotation", toggle("randomize_rotation", false),
			toggle("randomize_rot_x", false), toggle("randomize_rot_y", false), toggle("randomize_rot_z", false),
			number("rotation_variance_x_deg", 0, 0, 360), number("rotation_variance_y_deg", 0, 0, 360),
			number("rotation_variance_z_deg", 0, 0, 360)),
		grouped("Scale", toggle("randomize_scale", false), number("scale_variance", 0, 0, 1),
			toggle("randomize_scale_x", false), toggle("randomize_scale_y", false), toggle("randomize_scale_z", false),
			number("scale_variance_x", 0, 0, 1), number("scale_variance_y", 0, 0, 1), number("scale_variance_z", 0, 0,
				1)),
		grouped("Scenescope", whole(capOption, addonCap, 1, largestCap), toggle(trueSizeOption, false)),
	)
}

func spreaderTable() model.Table {
	return slices.Concat(
		grouped("Template", templateNode(), toggle("hide_template", true)),
		grouped("Spread",
			resource("spread_area_3d", "BoxShape3D", "SphereShape3D", "CylinderShape3D", "CapsuleShape3D",
				"ConvexPolygonShape3D", "ConcavePolygonShape3D", "HeightMapShape3D", "WorldBoundaryShape3D"),
			whole("max_count", 10, 1, largestCap), number("noise_threshold", 0.5, 0, 1), whole("seed", 0, 0, 0)),
		grouped("Variation", toggle("allow_rotation", false), toggle("allow_scale", false),
			number("snap_distance", 0, 0, 0)),
		grouped("Overlaps", toggle("avoid_overlaps", false), number("min_distance", 1, 0, math.Inf(1)),
			whole("max_placement_attempts", 100, 10, 1000)),
		grouped("Scenescope", whole(capOption, addonCap, 1, largestCap), toggle(insideOption, false)),
		grouped("When baked", toggle(RestOption, false), toggle(TiltOption, false), number(MaxSlopeOption, 90, 0, 90)),
	)
}

func patternTable(c Class) model.Table {
	open := math.Inf(1)
	switch c {
	case GridPattern:
		return grouped("Grid", whole("count_x", 2, 1, open), whole("count_y", 1, 1, open), whole("count_z", 1, 1, open),
			vector("spacing", tscn.MakeVec3(geom.Vec3{})), toggle("use_template_size", true))
	case CircularPattern:
		return grouped("Circle", number("radius", 5, 0, open), whole("points", 8, 1, open), whole("layers", 1, 1, open),
			number("layer_height", 0, 0, open), number("layer_spacing", 0, 0, open))
	case SpiralPattern:
		return grouped("Spiral", number("turns", 2, 0.1, open), number("start_radius", 0.5, 0, open),
			number("end_radius", 5, 0, open),
			number("total_height", 0, 0, open), toggle("use_radius_curve", false), resource("radius_curve", "Curve"),
			whole("points", 32, 2, open))
	case NoisePattern:
		density, _ := tscn.ParseValue("Vector3i(20, 1, 20)")
		return grouped("Noise", vector("bounds", tscn.MakeVec3(geom.Vec3{10, 10, 10})),
			vector("sample_density", density),
			number("noise_threshold", 0.5, 0, 1), whole("noise_seed", 0, 0, 0), number("noise_frequency", 0.1,
				0.01, 100),
			choice("noise_type", "Simplex", "Simplex Smooth", "Cellular", "Perlin", "Value Cubic", "Value"),
			choice("fractal_type", "None", "FBm", "Ridged", "Ping-Pong"), whole("fractal_octaves", 3, 1, 8),
			toggle("use_template_size", false))
	}
	return nil
}

func grouped(group string, rows ...model.Property) model.Table {
	for i := range rows {
		rows[i].Group = group
	}
	return rows
}

func templateNode() model.Property {
	return model.Property{Name: "template_node", Type: tscn.NodePath, Default: tscn.MakeNodePath("")}
}

func toggle(name string, value bool) model.Property {
	return model.Property{Name: name, Type: tscn.Bool, Default: tscn.MakeBool(value)}
}

func number(name string, value, least, most float64) model.Property {
	return model.Property{Name: name, Type: tscn.Float, Default: tscn.MakeFloat(value), Min: least, Max: most}
}

func whole(name string, value int64, least, most float64) model.Property {
	return model.Property{Name: name, Type: tscn.Int, Default: tscn.MakeInt(value), Min: least, Max: most}
}

func vector(name string, value tscn.Value) model.Property {
	return model.Property{Name: name, Type: tscn.Vector3, Default: value}
}

func choice(name string, labels ...string) model.Property {
	return model.Property{Name: name, Type: tscn.Int, Default: tscn.MakeInt(0), Choices: labels}
}

func resource(name string, classes ...string) model.Property {
	return model.Property{Name: name, Type: tscn.SubResource, Default: tscn.MakeNull(), Choices: classes}
}

// LogarithmicSpiral is the _data of a radius_curve that makes a spiral's radius grow by the same factor
// with each turn. Such a spiral cannot start at zero, so the start counts as at least 1/1000 of the end.
func LogarithmicSpiral(startRadius, endRadius float64) tscn.Value {
	const segments = 12
	growth := math.Log(endRadius / max(startRadius, endRadius/1000))
	var data []tscn.Value
	for i := range segments + 1 {
		t := float64(i) / segments
		weight, slope := t, 1.0
		if growth > 1e-6 {
			weight, slope = math.Expm1(growth*t)/math.Expm1(growth), growth*math.Exp(growth*t)/math.Expm1(growth)
		}
		tangent, free := tscn.MakeFloat(math.Round(slope*1e6)/1e6), tscn.MakeInt(0)
		data = append(data, tscn.MakeNumbers(tscn.Vector2, float32(t), float32(weight)), tangent, tangent, free, free)
	}
	return tscn.MakeArray(data...)
}
