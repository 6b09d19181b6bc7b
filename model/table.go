package model

import "github.com/scenescope/scenescope/model/tscn"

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
	// Choices names the values 0, 1, 2… of an enumeration, or the classes that a resource may have.
	Choices []string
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
