package model

import (
	"math"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// Shorthand for the rows of the class lists.

func number(name string, value float64) Property {
	return Property{Name: name, Type: tscn.Float, Default: tscn.MakeFloat(value)}
}

// length is a number that an editor keeps above zero.
func length(name string, value float64) Property {
	return number(name, value).within(0.001, math.Inf(1))
}

func count(name string, value int64, least, most float64) Property {
	return Property{Name: name, Type: tscn.Int, Default: tscn.MakeInt(value), Min: least, Max: most}
}

func toggle(name string, value bool) Property {
	return Property{Name: name, Type: tscn.Bool, Default: tscn.MakeBool(value)}
}

func choice(name string, value int64, choices ...string) Property {
	return Property{Name: name, Type: tscn.Int, Default: tscn.MakeInt(value), Choices: choices}
}

func numbers(name string, kind tscn.Type, components ...float32) Property {
	return Property{Name: name, Type: kind, Default: tscn.MakeNumbers(kind, components...)}
}

func boxSize(side float32) Property {
	return numbers("size", tscn.Vector3, side, side, side).within(0.001, math.Inf(1))
}

func reference(name, classes string) Property {
	return Property{Name: name, Type: tscn.SubResource, Default: tscn.MakeNull(), Choices: strings.Fields(classes)}
}

func text(name string) Property {
	return Property{Name: name, Type: tscn.String, Default: tscn.MakeString("")}
}

// textLayout is what a label and a text mesh have in common.
func textLayout(fontSize int64, pixelSize float64) Table {
	return Table{
		text("text"), count("font_size", fontSize, 1, 256), number("pixel_size", pixelSize).within(0.0001, 128),
		numbers("offset", tscn.Vector2, 0, 0),
		choice("horizontal_alignment", 1, "Left", "Center", "Right", "Fill"),
		choice("vertical_alignment", 1, "Top", "Center", "Bottom"),
		toggle("uppercase", false), number("line_spacing", 0), choice("autowrap_mode", 0, "Off", "Arbitrary", "Word",
			"Word (smart)"), length("width", 500),
	}
}

func nodePath(name string) Property {
	return Property{Name: name, Type: tscn.NodePath, Default: tscn.MakeNodePath("")}
}

func placement(name string) Property {
	return Property{Name: name, Type: tscn.Transform3D, Default: tscn.MakeTransform(geom.Identity())}
}

func (p Property) within(least, most float64) Property {
	p.Min, p.Max = least, most
	return p
}
