package model

import (
	"slices"
	"strings"
	"sync"

	"github.com/scenescope/scenescope/model/internal/classdb"
)

// Kind is the set of broad families that a node's class belongs to.
type Kind uint16

// The families, each named for its base class.
const (
	Node3D Kind = 1 << iota
	VisualInstance
	CollisionObject
	CollisionShape
	CSGShape
	Light
	Camera

	dropsScale // its world basis is orthonormalised
	selfPlaced // it moves itself, or another node, on entering the tree
)

func ownKind(class string) Kind {
	switch class {
	case "Node3D":
		return Node3D
	case "VisualInstance3D":
		return VisualInstance
	case "CollisionObject3D":
		return CollisionObject
	case "CollisionShape3D":
		return CollisionShape
	case "CSGShape3D":
		return CSGShape
	case "Light3D":
		return Light | dropsScale
	case "Camera3D":
		return Camera | dropsScale
	case "AudioStreamPlayer3D", "ReflectionProbe", "VoxelGI":
		return dropsScale
	case "PathFollow3D", "RemoteTransform3D", "BoneAttachment3D", "PhysicalBone3D", "SoftBody3D":
		return selfPlaced
	}
	return 0
}

// class is one of Godot's node or resource classes, read from the class database when it is first used.
type class struct {
	name  string
	entry *classdb.Class // nil if Godot has no such class
	kind  Kind
	// saved has every property, in the order in which Godot writes them. table has the essential ones.
	saved, table Table
	// dynamic has the properties whose names are patterns, such as surface_material_override/#.
	dynamic  Table
	position map[string]int // in saved
}

func (c *class) is(name string) bool { return c.name == name || c.entry.Is(name) }

// property finds any property of the class. c may be nil.
func (c *class) property(name string) *Property {
	if c == nil {
		return nil
	}
	if i, ok := c.position[name]; ok {
		return &c.saved[i]
	}
	for _, pattern := range c.dynamic {
		if matchesPattern(pattern.Name, name) {
			pattern.Name = name
			return &pattern
		}
	}
	return nil
}

func matchesPattern(pattern, name string) bool {
	if before, after, numbered := strings.Cut(pattern, "#"); numbered {
		rest, ok := strings.CutPrefix(name, before)
		name, pattern = strings.TrimLeft(rest, "0123456789"), after
		if !ok || name == rest {
			return false
		}
	}
	prefix, open := strings.CutSuffix(pattern, "*")
	return name == pattern || open && strings.HasPrefix(name, prefix) && name != prefix
}

// lazyClass gives a class with the defaults of Godot 4 or of Godot 3.
type lazyClass struct{ current, godot3 func() *class }

// registry has every class, also under its Godot 3 name.
var registry = sync.OnceValue(func() map[string]lazyClass {
	byName, byEntry := map[string]lazyClass{}, map[*classdb.Class]func() *class{nil: func() *class { return &class{} }}
	register := func(name string, current func() *class) {
		byName[name] = lazyClass{current, sync.OnceValue(func() *class { return current().withGodot3Defaults(name) })}
	}
	for entry := range classdb.All() {
		byEntry[entry] = sync.OnceValue(func() *class { return newClass(entry, byEntry[entry.Base]()) })
		register(entry.Name, byEntry[entry])
	}
	for old, current := range godot3Names() {
		register(old, byName[current].current)
	}
	return byName
})

// classNamed finds a class. One that Godot does not have has only its name.
func classNamed(name string, godot3 bool) *class {
	lazy, ok := registry()[name]
	switch {
	case !ok:
		return &class{name: name}
	case godot3:
		return lazy.godot3()
	}
	return lazy.current()
}

func newClass(entry *classdb.Class, base *class) *class {
	c := &class{
		name: entry.Name, entry: entry, kind: base.kind | ownKind(entry.Name),
		saved: slices.Clone(base.saved), dynamic: slices.Clone(base.dynamic), position: map[string]int{},
	}
	for _, row := range entry.Rows() {
		switch inherited := c.saved.find(row.Name); {
		case strings.ContainsAny(row.Name, "#*"):
			c.dynamic = append(c.dynamic, Property{Name: row.Name, Group: entry.Name}.describedBy(row))
		case inherited != nil:
			*inherited = inherited.describedBy(row)
		default:
			c.saved = append(c.saved, Property{Name: row.Name, Group: entry.Name}.describedBy(row))
		}
	}
	for i, property := range c.saved {
		c.position[property.Name] = i
	}
	for name := range strings.FieldsSeq(essential[entry.Name]) {
		c.table = append(c.table, *c.property(name))
	}
	for _, property := range base.table {
		c.table = append(c.table, *c.property(property.Name))
	}
	return c
}

// Class is one of Godot's node or resource classes. The methods of a class that Godot does not have give nothing.
type Class struct{ class *class }

// ClassNamed finds a class by its name in Godot 4 or Godot 3, and reports whether Godot has it.
func ClassNamed(name string) (Class, bool) {
	c := classNamed(name, false)
	return Class{c}, c.entry != nil
}

// Name is the class's name in Godot 4.
func (c Class) Name() string { return c.class.name }

// Inherits reports whether the class is the named one, or derives from it.
func (c Class) Inherits(base string) bool { return c.class.is(base) }

// Abstract reports whether no node or resource can have this very class.
func (c Class) Abstract() bool { return c.class.entry == nil || c.class.entry.Abstract }

// Properties lists every property that Godot saves for the class, in the order in which it writes them.
func (c Class) Properties() Table { return slices.Clip(c.class.saved) }

// Property finds a property, also one that an object makes up as it goes, such as surface_material_override/0.
func (c Class) Property(name string) (Property, bool) {
	if p := c.class.property(name); p != nil {
		return *p, true
	}
	return Property{}, false
}

// LacksSignal reports whether a node class is known not to have a signal.
func (c Class) LacksSignal(name string) bool {
	return c.class.entry != nil && c.class.entry.Complete && !c.class.entry.HasSignal(name)
}

// LacksMethod reports whether a node class is known not to have a method.
func (c Class) LacksMethod(name string) bool {
	return c.class.entry != nil && c.class.entry.Complete && !c.class.entry.HasMethod(name)
}

// Subclasses lists, in alphabetical order, the classes at or below any of the bases that are not abstract.
func Subclasses(bases ...string) (names []string) {
	for entry := range classdb.All() {
		if !entry.Abstract && slices.ContainsFunc(bases, entry.Is) {
			names = append(names, entry.Name)
		}
	}
	slices.Sort(names)
	return names
}
