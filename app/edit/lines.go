package edit

// This file writes one property into a section, where and how Godot would.

import (
	"slices"
	"strings"

	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// withValue sets a property of a section. As Godot does, it leaves out a value that is the same as the inherited
// one: the default, or the instanced scene's.
func withValue(tx *Tx, s *tscn.Section, holder owner, name string, value, inherited tscn.Value) *tscn.Section {
	known, _ := holder.find(name)
	for _, other := range otherSpellings(known) {
		if _, ofScript := holder.script.Find(other); !ofScript {
			s = s.WithoutProperty(other)
		}
	}
	switch {
	case tx.oldFormat():
		return withGodot3Value(tx, s, holder, name, value)
	case inherited.Present() && variant.Equal(value, inherited):
		return s.WithoutProperty(name)
	}
	return withLine(tx, s, holder, name, value)
}

// otherSpellings lists the properties that would overrule a new value.
func otherSpellings(property model.Property) []string {
	switch {
	case property.Name == "size" && property.Type == tscn.Vector3:
		return []string{"extents", "width", "height", "depth"}
	case property.Name == "transform":
		return []string{"position", "translation", "rotation", "rotation_degrees", "scale", "quaternion", "basis"}
	}
	return nil
}

// withGodot3Value writes a value so that Godot 3 and Godot 4 both read it.
func withGodot3Value(tx *Tx, s *tscn.Section, holder owner, name string, value tscn.Value) *tscn.Section {
	size, isVector := value.Vec3()
	switch class := s.Word("type"); {
	case isVector && name == "size" && class == "CSGBox":
		for axis, side := range []string{"width", "height", "depth"} {
			s = tx.tree.WithProperty(s, side, tscn.MakeFloat(float64(size[axis])), "script")
		}
		return s
	case isVector && name == "size" && !strings.HasSuffix(class, "Mesh") && !strings.HasSuffix(class, "3D"):
		name, value = "extents", tscn.MakeVec3(geom.Scaled(size, 0.5))
	case value.Type() == tscn.Transform3D:
		value, _ = tscn.ParseValue(strings.Replace(value.String(), "Transform3D", "Transform", 1)) // still one value
	}
	return withLine(tx, s, holder, name, value)
}

// withLine sets a property. A new line goes where Godot would write it: the class's properties come first, then the
// script, the script's variables and the metadata.
func withLine(tx *Tx, s *tscn.Section, holder owner, key string, value tscn.Value) *tscn.Section {
	_, ofClass := holder.class.Property(key)
	ofScript, order := !ofClass && key != "script", holder.class.Properties()
	if ofScript {
		order = holder.script
	}
	position := func(key string) int {
		return slices.IndexFunc(s.Properties, func(f tscn.Field) bool { return f.Key == key })
	}
	if ofScript && !isMetadata(key) && position(key) >= 0 && position(key) < position("script") {
		s = s.WithoutProperty(key) // Godot drops a line up there
	}
	if isMetadata(key) || position(key) >= 0 {
		return tx.tree.WithProperty(s, key, value, "")
	}
	script := position("script")
	for i, field := range s.Properties {
		_, ofClassToo := holder.class.Property(field.Key)
		switch {
		case ofScript && i <= script:
		case i == script, i > script && isMetadata(field.Key), precedes(key, field.Key, ofScript, order),
			key == "script" && !ofClassToo && !isTransformLine(field.Key):
			return tx.tree.WithProperty(s, key, value, field.Key)
		}
	}
	return tx.tree.WithProperty(s, key, value, "")
}

func isTransformLine(key string) bool {
	_, isPart := model.TransformPart(key)
	return isPart
}

// precedes reports whether Godot is known to write one property above another. What a class's table lacks, such as
// a skeleton's bones, comes after all that it has.
func precedes(key, other string, ofScript bool, order model.Table) bool {
	place := func(name string) int {
		if isTransformLine(name) && !ofScript {
			name = "transform"
		}
		return slices.IndexFunc(order, func(p model.Property) bool { return p.Name == name })
	}
	k, o := place(key), place(other)
	return k >= 0 && (k < o || o < 0 && !ofScript)
}
