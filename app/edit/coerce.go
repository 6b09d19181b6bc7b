package edit

// This file keeps out of a file the values that Godot would drop or change on loading it.

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// coerce checks a value against a property, and writes it as Godot does for the property's type.
func coerce(tx *Tx, p propertyPath, property model.Property, value tscn.Value) (tscn.Value, error) {
	if property.Type != tscn.Absent && !property.Accepts(value) {
		return value, fmt.Errorf("%s needs a value of type %s, but %s is of type %s", p,
			strings.TrimPrefix(string(property.Type), "Sub"), value, value.Type())
	}
	if err := checkResources(tx, p, property, value); err != nil {
		return value, err
	}
	value, err := inTypeOf(tx, p, property, value)
	if err != nil {
		return value, err
	}
	switch property.Judge(value) {
	case model.Refused:
		return value, fmt.Errorf("%s cannot be %s: Godot refuses that on loading%s", p, value, rangeOf(property))
	case model.Clamped:
		tx.Note(fmt.Sprintf("Godot does not take %s for %s, and uses the nearest value that fits.", value, p))
	}
	if number, _ := value.Int(); property.Type == tscn.Int && !isChoice(property, number) {
		tx.Note(fmt.Sprintf("%s is none of the choices for %s, which are: %s.", value, p,
			strings.Join(property.Choices, ", ")))
	}
	return value, checkAgainstOthers(p, value)
}

func rangeOf(property model.Property) string {
	switch {
	case property.Min >= property.Max || math.IsInf(property.Min, -1):
		return ""
	case math.IsInf(property.Max, 1):
		return fmt.Sprintf("; its inspector starts at %g", property.Min)
	}
	return fmt.Sprintf("; its inspector goes from %g to %g", property.Min, property.Max)
}

func isChoice(property model.Property, number int64) bool {
	if property.Choices == nil || property.Hint == model.FlagsHint {
		return true
	}
	return slices.Contains(property.Numbers, number) ||
		property.Numbers == nil && number >= 0 && number < int64(len(property.Choices))
}

func inTypeOf(tx *Tx, p propertyPath, property model.Property, value tscn.Value) (tscn.Value, error) {
	number, _ := value.Float()
	text, _ := value.Text()
	switch property.Type {
	case tscn.Float:
		return tscn.MakeFloat(number), nil
	case tscn.Bool:
		return tscn.MakeBool(number != 0), nil
	case tscn.Int:
		whole, _ := value.Int()
		if _, err := strconv.ParseInt(value.String(), 10, 64); err != nil && !(math.Abs(number) < 1<<62) {
			return value, fmt.Errorf("%s needs a whole number of at most 64 bits, which %s is not", p, value)
		}
		if number != math.Trunc(number) {
			tx.Note(fmt.Sprintf("%s is a whole number, so %s became %d.", p, value, whole))
		}
		return tscn.MakeInt(whole), nil
	case tscn.NodePath:
		return tscn.MakeNodePath(text), nil
	case tscn.String:
		if property.GodotType == "StringName" && !tx.oldFormat() {
			return tscn.ParseValue("&" + tscn.MakeString(text).String())
		}
		return tscn.MakeString(text), nil
	case tscn.Vector2, tscn.Vector3, tscn.Vector4, tscn.Color, tscn.Quaternion, tscn.AABB, tscn.Plane, tscn.Rect2:
		wantsIntegers := strings.HasSuffix(property.GodotType, "i") || variant.FinerThanFloat32(property.Default)
		if !wantsIntegers {
			return tscn.MakeNumbers(property.Type, value.AppendFloats(nil)...), nil
		}
		if !variant.FinerThanFloat32(value) {
			var integers []string
			for _, component := range value.AppendFloats(nil) {
				integers = append(integers, strconv.Itoa(int(int32(component))))
			}
			return tscn.ParseValue(string(property.Type) + "i(" + strings.Join(integers, ", ") + ")")
		}
	}
	return value, nil
}

// checkResources refuses a resource that is not declared, that has the wrong class, or that would hold itself.
func checkResources(tx *Tx, p propertyPath, property model.Property, value tscn.Value) (err error) {
	scenetree.EachResourceIn(value, func(key scenetree.ResourceKey) {
		section := tx.tree.Resource(key)
		if section == nil {
			err = fmt.Errorf("%s is not declared in %s", key.Reference(), tx.scene.Path())
			return
		}
		wanted := property.Classes
		if property.Name == "script" {
			wanted = []string{"Script"}
		}
		if class := section.Word("type"); !fits(class, wanted, key.Kind == tscn.ExtResource) {
			err = fmt.Errorf("%s needs a %s, but %s is a %s", p, strings.Join(wanted, " or "), key.Reference(), class)
		}
		for _, inner := range append(tx.tree.Needed(section), section) {
			if slices.ContainsFunc(p.owners[1:], func(o owner) bool {
				return o.resource != nil && o.resource.Path() == tx.scene.Path()+"::"+inner.Word("id")
			}) {
				err = fmt.Errorf("%s cannot be %s, because that resource would then hold itself", p, key.Reference())
			}
		}
	})
	return err
}

// fits reports whether a resource's class may be one of those wanted. A declaration may name only a base of the
// file's class, and scripts and extensions bring classes that are not known here.
func fits(name string, wanted []string, declared bool) bool {
	class, known := model.ClassNamed(name)
	return !known || len(wanted) == 0 || slices.ContainsFunc(wanted, func(base string) bool {
		want, known := model.ClassNamed(base)
		return !known || class.Inherits(base) || declared && want.Inherits(class.Name())
	})
}

// checkAgainstOthers refuses a value that does not go with the holder's other values.
func checkAgainstOthers(p propertyPath, value tscn.Value) error {
	holder := p.holder()
	if index, isOverride := strings.CutPrefix(p.name(), surfaceOverride); isOverride && p.onNode() {
		surface, _ := strconv.Atoi(index)
		mesh := holder.node.Mesh()
		if count := surfaceCount(holder.node); surface >= count && value.Type() != tscn.Null &&
			(mesh == nil || mesh.Class() != "") {
			return fmt.Errorf("%s cannot be set: the node's mesh has %d surfaces, and they count from 0", p, count)
		}
	}
	if holder.resource == nil {
		return nil
	}
	if array, length := sizedArray(holder.resource, "", tscn.Value{}); array == p.name() {
		if given := len(value.AppendFloats(nil)); given != length {
			return fmt.Errorf("%s needs %d numbers, and Godot drops these %d; change the size first", p, length, given)
		}
	}
	return nil
}

// sizedArray names the array of a resource that must have a certain length, once a property has a value.
func sizedArray(r *model.Resource, changed string, value tscn.Value) (name string, length int) {
	number := func(name string) int {
		n := r.Int(name)
		if name == changed {
			n, _ = value.Int()
		}
		return int(min(max(n, 0), 1<<24))
	}
	switch r.Class() {
	case "HeightMapShape3D":
		return "map_data", max(1, number("map_width")) * max(1, number("map_depth"))
	case "MultiMesh":
		stride := 8 + 4*(min(1, number("transform_format"))+number("use_colors")+number("use_custom_data"))
		return "buffer", number("instance_count") * stride
	}
	return "", 0
}

// longestArray is the most numbers that resizing writes.
const longestArray = 1 << 26

// dependentValues are those that Godot's inspector changes along with a property of a resource. Without them the
// file would load as something else.
func dependentValues(r *model.Resource, name string, value tscn.Value) []tscn.Field {
	if strings.HasPrefix(r.Class(), "Capsule") { // it stays at least as tall as it is wide
		length, _ := value.Float()
		switch radius, height := r.Capsule(); {
		case name == "radius" && float32(2*length) > height:
			return []tscn.Field{{Key: "height", Value: tscn.MakeFloat(2 * length)}}
		case name == "height" && float32(length/2) < radius:
			return []tscn.Field{{Key: "radius", Value: tscn.MakeFloat(length / 2)}}
		}
	}
	array, length := sizedArray(r, name, value)
	_, before := sizedArray(r, "", tscn.Value{})
	if _, set := r.Lookup(array); !set || length == before || length > longestArray {
		return nil
	}
	resized := make([]float32, length) // Godot keeps the numbers in order, and adds zeros
	copy(resized, r.Value(array).AppendFloats(nil))
	return []tscn.Field{{Key: array, Value: tscn.MakeNumbers(tscn.PackedFloats, resized...)}}
}
