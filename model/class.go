package model

import (
	"slices"
	"strings"
	"sync"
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

// class is one of Godot's node or resource classes.
type class struct {
	name  string
	base  *class
	kind  Kind
	table Table // own properties, then the base's
	known bool  // it is in the class list
}

func (c *class) is(name string) bool {
	for ; c != nil; c = c.base {
		if c.name == name {
			return true
		}
	}
	return false
}

type classRegistry struct {
	current map[string]*class // also under their Godot 3 names
	godot3  map[string]*class // those whose defaults were different then
}

var registry = sync.OnceValue(func() classRegistry {
	r := classRegistry{map[string]*class{}, map[string]*class{}}
	for _, family := range slices.Concat(nodeFamilies(), resourceFamilies()) {
		for name := range strings.FieldsSeq(family.names) {
			c := &class{
				name: name, base: r.current[family.base], kind: family.kind, table: slices.Clone(family.table),
				known: true,
			}
			for i := range c.table {
				if c.table[i].Group == "" {
					c.table[i].Group = name
				}
			}
			if c.base != nil {
				c.kind |= c.base.kind
				c.table = append(c.table, c.base.table...)
			}
			r.current[name] = c
		}
	}
	r.addGodot3()
	return r
})

// family is a row of the class list: classes with one base and the same properties.
type family struct {
	names, base string
	kind        Kind
	table       Table
}

// classNamed finds a class. One that is not in the list has only its name.
func classNamed(name string, godot3 bool) *class {
	classes := registry()
	if godot3 && classes.godot3[name] != nil {
		return classes.godot3[name]
	}
	if c := classes.current[name]; c != nil {
		return c
	}
	return &class{name: name}
}
