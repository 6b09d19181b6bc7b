package model

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/internal/classdb"
	"github.com/scenescope/scenescope/model/tscn"
)

// Property describes one property of a class, for loading, inspecting and editing alike.
type Property struct {
	Name string
	// Type is tscn.SubResource for any resource.
	Type tscn.Type
	// Default is what Godot takes when a file leaves the property out.
	Default tscn.Value
	// Min and Max bound a number, or each component of a vector, when Min < Max.
	// An open end is infinite.
	Min, Max float64
	// Group is the heading under which an inspector lists it.
	Group string
	// Choices names the values of an enumeration or the bits of flags, or the usual classes for a resource.
	Choices []string
	// Numbers has the value of each choice. It is nil if they are 0, 1, 2…
	Numbers []int64
	// Classes are those that a resource, or the node that a path leads to, must be or derive from. Any will do if
	// there are none. [Subclasses] lists those that can be made.
	Classes []string
	Hint    Hint
	// Subgroup is the heading within Group in Godot's inspector, or "".
	Subgroup string
	// Step is the amount by which Godot's inspector changes a number, or 0. Unit is written after the number.
	Step float64
	Unit string
	// GodotType is the exact type, where Type stands for several: "Vector3i", "StringName". It may be empty.
	GodotType string
	// Hidden is set if Godot saves the property, but does not show it in its inspector.
	Hidden bool

	limits []setterLimit
}

// Hint says how a value is to be shown and written, where its type does not.
type Hint uint8

// The hints.
const (
	NoHint Hint = iota
	// FlagsHint is an integer that is a sum of Numbers.
	FlagsHint
	// LayersHint is an integer with a bit for each of 32 layers.
	LayersHint
	MultilineHint
	// AngleHint is a number in radians that is shown in degrees. Min and Max are in radians too.
	AngleHint
	// NodeHint is a script's variable that holds a node. A file has its path, and lists it in node_paths.
	NodeHint
)

// Verdict is what Godot's setter does with a value.
type Verdict uint8

// The verdicts.
const (
	Taken Verdict = iota
	// Clamped values are changed into the nearest that fit.
	Clamped
	// Refused values are an error, and leave the property as it was.
	Refused
)

// setterLimit is a number from which on, downwards or upwards, a setter no longer takes values as they are.
type setterLimit struct {
	at      float64
	upwards bool
	verdict Verdict
}

// Judge says what Godot does with a number, or with a vector's components, on loading.
func (p Property) Judge(value tscn.Value) Verdict {
	for _, limit := range p.limits {
		for _, number := range value.AppendFloats(nil) {
			// A limit just below zero stands for every negative number.
			if limit.upwards && number >= float32(limit.at) ||
				!limit.upwards && (number <= float32(limit.at) || limit.at == -0.0001 && number < 0) {
				return limit.verdict
			}
		}
	}
	return Taken
}

// smallestLength is what an editor keeps a size above, in metres.
const smallestLength = 0.001

var unlimited = math.Inf(1)

// describedBy is p with whatever a row of the class database says.
func (p Property) describedBy(row classdb.Row) Property {
	if value, err := tscn.ParseValue(row.Default); err == nil {
		p.Default = value
	}
	if row.Type != "" {
		p.Type, p.GodotType, p.Subgroup = tscn.TypeNamed(row.Type), row.Type, row.Group
		if p.Default.Present() && !p.Accepts(p.Default) { // Godot misreports the types of some hidden properties
			p.Type, p.GodotType = tscn.Absent, ""
		}
		if p.Name == "size" && p.Type == tscn.Vector3 {
			p.Min, p.Max = smallestLength, unlimited
		}
	}
	p.readHint(row.Hint, row.HintText)
	if len(row.Flags) > 0 {
		p.limits = nil
	}
	for _, flag := range row.Flags {
		if at := strings.IndexAny(flag, "<>"); at < 0 {
			p.Hidden = true
		} else {
			number, _ := strconv.ParseFloat(flag[at+2:], 64)
			verdict := map[string]Verdict{"clamped": Clamped, "refused": Refused}[flag[:at]]
			p.limits = append(p.limits, setterLimit{number, flag[at] == '>', verdict})
		}
	}
	return p
}

// readHint takes in one of Godot's hint strings, which the engine's classes and scripts' exports both have.
func (p *Property) readHint(hint, text string) {
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
	for _, word := range words {
		if unit, ok := strings.CutPrefix(word, "suffix:"); ok {
			p.Unit = unit
		}
	}
	switch hint {
	case "range":
		p.readRange(words)
	case "enum", "flags":
		p.readChoices(words, hint == "flags")
	case "layers":
		p.Hint, p.Min, p.Max = LayersHint, 0, math.MaxUint32
	case "multiline":
		p.Hint = MultilineHint
	case "node":
		p.Type, p.Hint, p.Classes, p.Default = tscn.NodePath, NodeHint, words, tscn.MakeNodePath("")
	case "path":
		p.Classes = words
	case "resource":
		p.Classes = slices.DeleteFunc(words, func(class string) bool { return class[0] == '-' })
		p.Choices = strings.Fields(
			map[string]string{"Mesh": usualMeshes, "Shape3D": usualShapes}[strings.Join(p.Classes, ",")])
	}
}

const (
	usualMeshes = "BoxMesh SphereMesh CylinderMesh CapsuleMesh PrismMesh TorusMesh PlaneMesh QuadMesh"
	usualShapes = "BoxShape3D SphereShape3D CapsuleShape3D CylinderShape3D"
)

func (p *Property) readRange(words []string) {
	var numbers [3]float64
	for i := range min(len(words), len(numbers)) {
		numbers[i], _ = strconv.ParseFloat(strings.TrimSpace(words[i]), 64)
	}
	p.Min, p.Max, p.Step = numbers[0], numbers[1], numbers[2]
	if slices.Contains(words, "radians_as_degrees") || slices.Contains(words, "radians") {
		p.Hint, p.Min, p.Max, p.Step = AngleHint, p.Min*math.Pi/180, p.Max*math.Pi/180, p.Step*math.Pi/180
	}
	if slices.Contains(words, "or_greater") {
		p.Max = unlimited
	}
	if slices.Contains(words, "or_less") {
		p.Min = -unlimited
	}
}

// readChoices reads labels such as "Off,Low:4,High". One without a number follows the one before it.
func (p *Property) readChoices(labels []string, flags bool) {
	p.Choices, p.Numbers = nil, nil
	next, counting := int64(0), !flags
	for i, label := range labels {
		if flags {
			p.Hint, next = FlagsHint, 1<<min(i, 62)
		}
		name, written, _ := strings.Cut(label, ":")
		if number, err := strconv.ParseInt(strings.TrimSpace(written), 0, 64); err == nil {
			next = number
		}
		p.Choices, p.Numbers = append(p.Choices, strings.TrimSpace(name)), append(p.Numbers, next)
		counting = counting && next == int64(i)
		next++
	}
	if counting {
		p.Numbers = nil
	}
}

// Table lists the properties of a class, in the order in which an inspector shows them.
type Table []Property

// Find gives the property with a name.
func (t Table) Find(name string) (Property, bool) {
	if p := t.find(name); p != nil {
		return *p, true
	}
	return Property{}, false
}

func (t Table) find(name string) *Property {
	for i := range t {
		if t[i].Name == name {
			return &t[i]
		}
	}
	return nil
}

// Accepts reports whether Godot would take a value for the property, if need be by converting it.
func (p Property) Accepts(value tscn.Value) bool {
	switch given := value.Type(); p.Type {
	case given:
		return true
	case tscn.Bool, tscn.Int, tscn.Float:
		_, ok := value.Float()
		return ok
	case tscn.SubResource:
		return given == tscn.ExtResource || given == tscn.ResourcePath || given == tscn.Object || given == tscn.Null
	case tscn.String, tscn.NodePath:
		return given == tscn.String || given == tscn.NodePath || given == tscn.Null
	case tscn.Transform3D:
		return given == tscn.Basis
	case tscn.PackedFloats, tscn.PackedVector2s, tscn.PackedVector3s:
		return given == tscn.Array || given == tscn.PackedInts
	}
	return false
}
