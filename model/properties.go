package model

import (
	"iter"
	"slices"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// layer is one section's say about a node or resource. A node has one from the scene that makes it,
// and one from each scene that instances or overrides it.
type layer struct {
	src     *source
	section *tscn.Section
	// index is where the section stood when the layer was made. An edit above it may have moved it since.
	index int32
	below *layer // the older layer that this one overrides
	// assigned are set after the section's own lines, oldest first. Only a node's newest layer has any.
	assigned *[]assignment
}

// assignment is a value that [Builder.Assign] has set, and where it comes from.
type assignment struct {
	tscn.Field
	at diag.Location
}

func (l *layer) assignments() []assignment {
	if l == nil || l.assigned == nil {
		return nil
	}
	return *l.assigned
}

// fileIn is the file that holds the section, in a version of a scene, which may be nil.
func (l *layer) fileIn(scene *Scene) *tscn.File {
	if scene != nil && scene.src.sameFile(l.src) {
		return scene.File()
	}
	return l.src.file
}

func (l *layer) indexIn(file *tscn.File) int {
	if int(l.index) < len(file.Sections) && file.Sections[l.index] == l.section {
		return int(l.index)
	}
	return file.Index(l.section.ID())
}

func (l *layer) locate(scene *Scene, field tscn.Field) diag.Location {
	file := l.fileIn(scene)
	if i := l.indexIn(file); i >= 0 && file.Sections[i] == l.section {
		return file.Locate(i, field)
	}
	return diag.Location{File: file.Name}
}

// Properties are the values of a node or resource. The typed getters give Godot's default when no
// file sets a value of a fitting type, and zero for a property that the class does not have.
type Properties struct {
	top   *layer
	table Table
	class *class // nil if there is none
	scene *Scene // nil for a resource
}

// Setting is one line of a file that sets a property.
type Setting struct {
	tscn.Field
	layer      *layer
	scene      *Scene
	assignedAt *diag.Location
}

// Assigned reports whether the value is in no line of the node's, but was set by [Builder.Assign].
func (s Setting) Assigned() bool { return s.assignedAt != nil }

// Location is where the line stands.
func (s Setting) Location() diag.Location {
	if s.Assigned() {
		return *s.assignedAt
	}
	return s.layer.locate(s.scene, s.Field)
}

// File is the file that holds the line.
func (s Setting) File() *tscn.File { return s.layer.fileIn(s.scene) }

// InFileOf reports whether the line is in a scene's own file.
func (s Setting) InFileOf(scene *Scene) bool { return scene.src.sameFile(s.layer.src) }

// Resource follows a reference that is the setting's value or a part of it. Ids are local to a
// file, which is why the setting is needed. It gives nil for any other value.
func (s Setting) Resource(reference tscn.Value) *Resource { return s.layer.src.resource(reference) }

// Table describes the properties that decide where a node is and how large. See also [Class.Properties].
func (p Properties) Table() Table { return p.table }

// With is p with defaults from another table, such as that of a script's class.
func (p Properties) With(table Table) Properties { return Properties{p.top, table, p.class, p.scene} }

// Settings visits every line in the order in which Godot applies them, so later ones win.
func (p Properties) Settings() iter.Seq[Setting] {
	return func(yield func(Setting) bool) { p.top.each(p.scene, yield) }
}

func (l *layer) each(scene *Scene, yield func(Setting) bool) bool {
	if l == nil {
		return true
	}
	if !l.below.each(scene, yield) {
		return false
	}
	for _, field := range l.section.Properties {
		if !yield(Setting{Field: field, layer: l, scene: scene}) {
			return false
		}
	}
	for i := range l.assignments() {
		if a := &l.assignments()[i]; !yield(Setting{a.Field, l, scene, &a.at}) {
			return false
		}
	}
	return true
}

// Sections visits the sections that describe the node or resource, outermost scene first.
func (p Properties) Sections() iter.Seq2[*tscn.File, *tscn.Section] {
	return func(yield func(*tscn.File, *tscn.Section) bool) {
		for l := p.top; l != nil && yield(l.fileIn(p.scene), l.section); {
			l = l.below
		}
	}
}

// Lookup gives the line that decides a property.
func (p Properties) Lookup(name string) (Setting, bool) {
	for i := range slices.Backward(p.top.assignments()) {
		if a := &p.top.assignments()[i]; a.Key == name {
			return Setting{a.Field, p.top, p.scene, &a.at}, true
		}
	}
	for l := p.top; l != nil; l = l.below {
		fields := l.section.Properties
		for i := len(fields) - 1; i >= 0; i-- {
			if fields[i].Key != name {
				continue
			}
			if known := p.table.find(name); known == nil || known.Accepts(fields[i].Value) {
				return Setting{Field: fields[i], layer: l, scene: p.scene}, true
			}
		}
	}
	return Setting{}, false
}

// Value is a property's value, its default, or else absent.
func (p Properties) Value(name string) tscn.Value {
	known := p.table.find(name)
	if name == "size" && known != nil && known.Type == tscn.Vector3 {
		return tscn.MakeVec3(p.size(known))
	}
	if setting, ok := p.Lookup(name); ok {
		return setting.Value
	}
	if known == nil {
		known = p.class.property(name)
	}
	if known != nil {
		return known.Default
	}
	return tscn.Value{}
}

// size is a box's size, which older files spell as half extents or as three lengths.
func (p Properties) size(known *Property) geom.Vec3 {
	size, _ := known.Default.Vec3()
	isCSG := p.table.find("operation") != nil // on any other class the three lengths are a script's own
	for setting := range p.Settings() {
		vector, isVector := setting.Value.Vec3()
		length, isNumber := setting.Value.Float()
		switch {
		case isVector && setting.Key == "size":
			size = vector
		case isVector && setting.Key == "extents":
			size = geom.Scaled(vector, 2)
		case !isCSG:
		case isNumber && setting.Key == "width":
			size[0] = float32(length)
		case isNumber && setting.Key == "height":
			size[1] = float32(length)
		case isNumber && setting.Key == "depth":
			size[2] = float32(length)
		}
	}
	return size
}

// Float gives a number in 32 bits, as the engine's own classes hold it.
func (p Properties) Float(name string) float32 { return float32(p.Float64(name)) }

// Float64 gives a number in 64 bits, as GDScript holds it.
func (p Properties) Float64(name string) float64 {
	f, _ := p.Value(name).Float()
	return f
}

// Int gives an integer, or the number of an enumeration's choice.
func (p Properties) Int(name string) int64 {
	n, _ := p.Value(name).Int()
	return n
}

// Bool gives a bool. As in Godot, a number is true unless it is 0.
func (p Properties) Bool(name string) bool {
	b, _ := p.Value(name).Bool()
	return b
}

// Vec3 gives a Vector3 or a Vector3i.
func (p Properties) Vec3(name string) geom.Vec3 {
	if name == "size" { // Value would allocate, for each of what may be millions of boxes
		if known := p.table.find(name); known != nil && known.Type == tscn.Vector3 {
			return p.size(known)
		}
	}
	v, _ := p.Value(name).Vec3()
	return v
}

func (p Properties) vec2(name string) (v [2]float32) {
	copy(v[:], p.Value(name).AppendFloats(nil))
	return v
}

// Text gives a string, a name or a node path.
func (p Properties) Text(name string) string {
	text, _ := p.Value(name).Text()
	return text
}

// Resource is the resource that a property refers to, or nil.
func (p Properties) Resource(name string) *Resource {
	if setting, ok := p.Lookup(name); ok {
		return setting.Resource(setting.Value)
	}
	return nil
}

// Where is the line that decides a property, or else [Properties.Location].
func (p Properties) Where(name string) diag.Location {
	if setting, ok := p.Lookup(name); ok {
		return setting.Location()
	}
	return p.Location()
}

// Location is the header of the outermost section that describes the node or resource.
func (p Properties) Location() diag.Location {
	if p.top == nil {
		return diag.Location{}
	}
	return p.top.locate(p.scene, tscn.Field{})
}
