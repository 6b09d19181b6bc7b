package edit

// This file finds a property of a node, or of a resource that the node leads to.

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/internal/nodepath"
	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// NodeProperties are a node's values, with a table of the essential properties: those of a field or a generator,
// and then those of its class that decide where it is and how large.
func NodeProperties(n model.Node) model.Properties {
	p := n.Properties()
	return p.With(slices.Concat(extract.ScriptTable(n), blockout.TableOf(n.Script()), p.Table()))
}

// ResourceProperties is NodeProperties for a resource.
func ResourceProperties(r *model.Resource) model.Properties {
	return r.With(slices.Concat(blockout.TableOf(r.Script()), r.Table()))
}

// AllProperties lists all that can be set on a node: its script's variables, and then what Godot saves for its
// class, with a material for each surface of a mesh.
func AllProperties(n model.Node) model.Table {
	holder := ownerOf(n, "")
	table := holder.all()
	for surface := range surfaceCount(n) {
		property, _ := holder.class.Property(surfaceOverride + strconv.Itoa(surface))
		table = append(table, property)
	}
	return table
}

// AllResourceProperties is AllProperties for a resource.
func AllResourceProperties(r *model.Resource) model.Table { return resourceOwner(r, "").all() }

const surfaceOverride = "surface_material_override/"

func surfaceCount(n model.Node) int {
	switch mesh := n.Mesh(); {
	case !n.Inherits("MeshInstance3D") || mesh == nil:
		return 0
	case mesh.Class() == "ArrayMesh":
		return len(mesh.Value("_surfaces").Items())
	}
	return 1
}

// owner is the node or resource that holds a property.
type owner struct {
	model.Properties
	name  string // for messages
	class model.Class
	// script has the script's variables, in order.
	script   model.Table
	node     model.Node      // the one that it is, or that leads to it
	resource *model.Resource // nil for the node itself
}

func ownerOf(n model.Node, name string) owner {
	class, _ := model.ClassNamed(n.Class())
	script := withMissing(slices.Concat(extract.ScriptTable(n), blockout.TableOf(n.Script())), n.Script().Exports())
	return owner{Properties: NodeProperties(n), name: name, class: class, script: script, node: n}
}

func resourceOwner(r *model.Resource, name string) owner {
	class, _ := model.ClassNamed(r.Class())
	script := withMissing(blockout.TableOf(r.Script()), r.Script().Exports())
	return owner{Properties: ResourceProperties(r), name: name, class: class, script: script, resource: r}
}

func withMissing(table, more model.Table) model.Table {
	for _, property := range more {
		if _, known := table.Find(property.Name); !known {
			table = append(table, property)
		}
	}
	return table
}

func (o owner) all() model.Table { return slices.Concat(o.script, o.class.Properties()) }

// find looks a property up in the script and the class.
func (o owner) find(name string) (model.Property, bool) {
	if property, ok := o.script.Find(name); ok {
		return property, true
	}
	if property, ok := o.Table().Find(name); ok { // it has Godot 3's defaults where those apply
		return property, true
	}
	return o.class.Property(name)
}

func (o owner) value(name string) tscn.Value {
	if value := o.Value(name); value.Present() {
		return value
	}
	property, _ := o.find(name)
	return property.Default
}

// inOwnFile reports whether a line stands in the scene's own file.
func (o owner) inOwnFile(setting model.Setting) bool { return setting.InFileOf(o.node.Scene()) }

// exportsNode reports whether a property holds a node, which a file saves as a path that it lists in node_paths.
func (o owner) exportsNode(name string) bool {
	if property, _ := o.find(name); property.Hint == model.NodeHint || name == "template_node" {
		return o.resource == nil
	}
	for _, section := range o.Sections() {
		if slices.Contains(variant.Strings(section.Attribute("node_paths")), name) {
			return true
		}
	}
	return false
}

// propertyPath is a property, with the node and resources that lead to it. Owner i has name i.
type propertyPath struct {
	owners []owner
	names  []string
}

func (p propertyPath) holder() owner { return p.owners[len(p.owners)-1] }
func (p propertyPath) name() string  { return p.names[len(p.names)-1] }
func (p propertyPath) onNode() bool  { return len(p.owners) == 1 }

// outer is the property that holds the resource which has this one.
func (p propertyPath) outer() propertyPath {
	return propertyPath{p.owners[:len(p.owners)-1], p.names[:len(p.names)-1]}
}

func (p propertyPath) String() string { return p.holder().name + ":" + p.name() }

// follow goes from a node along names joined by ":", as in "pattern:count_x". nodePath is for messages.
func follow(n model.Node, nodePath, property string) (propertyPath, error) {
	p := propertyPath{[]owner{ownerOf(n, nodePath)}, strings.Split(property, ":")}
	for _, name := range p.names[:len(p.names)-1] {
		last := p.holder()
		if _, err := last.describe(name); err != nil {
			return p, err
		}
		var next owner
		switch resource := last.Resource(name); {
		case resource == nil && name == "pattern" && blockout.ClassOf(n.Script()) == blockout.Repeater:
			// No pattern means a grid with its defaults, which is written out on first use.
			class, _ := model.ClassNamed("Resource")
			grid := blockout.GridPattern.Table()
			next = owner{
				Properties: model.Properties{}.With(grid), name: last.name + ":" + name, class: class,
				script: grid,
			}
		case resource.Class() == "" || resource.Class() == "PackedScene":
			return p, fmt.Errorf("%s:%s holds no resource to reach into", last.name, name)
		default:
			next = resourceOwner(resource, last.name+":"+name)
		}
		next.node = n
		p.owners = append(p.owners, next)
	}
	return p, nil
}

// isTransformPart reports whether the property is a Node3D's transform, or replaces a part of it.
func (p propertyPath) isTransformPart() bool {
	_, isPart := model.TransformPart(p.name())
	return isPart && p.onNode() && p.holder().node.Is(model.Node3D)
}

func (p propertyPath) describe() (model.Property, error) {
	if p.isTransformPart() {
		part, _ := model.TransformPart(p.name())
		return part, nil
	}
	return p.holder().describe(p.name())
}

var metadataName = regexp.MustCompile(`^metadata/[A-Za-z_]\w*$`)

func isMetadata(key string) bool { return strings.HasPrefix(key, "metadata/") }

// describe finds a property: one of the class or of the script, one that a file already sets, or metadata. The
// last two kinds have no type.
func (o owner) describe(name string) (model.Property, error) {
	_, essential := o.Table().Find(name)
	// Godot 3 has other names than the class database.
	if property, ok := o.find(name); ok && (essential || !inOldFormat(o.node.Scene().File())) {
		return property, nil
	}
	_, set := o.Lookup(name)
	if !set && isMetadata(name) && !metadataName.MatchString(name) {
		return model.Property{}, fmt.Errorf("%s cannot have %s: Godot takes only ASCII letters, digits and _ "+
			"in a metadata name, and no digit first", o.name, name)
	}
	if set || isMetadata(name) || name == "script" {
		return model.Property{Name: name}, nil
	}
	names := []string{"script"}
	if o.resource == nil && o.node.Is(model.Node3D) {
		names = append(names, otherSpellings(model.Property{Name: "transform"})...)
	}
	for _, property := range o.all() {
		names = append(names, property.Name)
	}
	for setting := range o.Settings() {
		names = append(names, setting.Key)
	}
	return model.Property{}, fmt.Errorf("%s has no property %s that Scenescope knows; did you mean %s?", o.name, name,
		nearest(name, names))
}

// ValueOf is what a property of a node holds: its value, or else its default. The property may be a part of the
// transform, or names joined by ":" that lead through resources. The value is absent if there is no such property.
func ValueOf(n model.Node, property string) tscn.Value {
	p, err := follow(n, "", property)
	switch {
	case err != nil:
		return tscn.Value{}
	case p.isTransformPart():
		return n.Pose().Value(property)
	}
	return p.holder().value(p.name())
}

// SameValue reports whether two values mean the same, however they are spelled.
func SameValue(a, b tscn.Value) bool { return variant.Equal(a, b) }

// RelativePath is the node path that leads from one node to another, given their paths from the same place.
func RelativePath(from, to string) string { return nodepath.Relative(from, to) }

// RadiansPerDegree converts angles.
const RadiansPerDegree = 0.017453292519943295
