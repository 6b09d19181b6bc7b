package edit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// Target is a property of a node, or of a resource that the node uses.
type Target struct {
	// Node is the node's path.
	Node string
	// Property is a name, or names joined by ":" that lead through resources: "pattern:count_x".
	Property string
}

func (t Target) String() string { return t.Node + ":" + t.Property }

// ParseAssignment reads NODE:PROPERTY=VALUE. A node's name may hold "=", but never ":".
func ParseAssignment(text string) (Edit, error) {
	node, rest, _ := strings.Cut(text, ":")
	property, written, ok := strings.Cut(rest, "=")
	if !ok {
		return nil, errors.New("it is not of the form NODE:PROPERTY=VALUE, as in Level/Lens:ROuter=4")
	}
	value, err := tscn.ParseValue(strings.TrimSpace(written))
	if err != nil {
		return nil, err
	}
	return Set(Target{node, strings.TrimSpace(property)}, Plain(value)), nil
}

// NodeProperties are a node's values, with a table of its script's properties and then its class's.
func NodeProperties(n model.Node) model.Properties {
	p := n.Properties()
	return p.With(slices.Concat(extract.FieldTable(n), blockout.TableOf(n.Script()), p.Table()))
}

// ResourceProperties is NodeProperties for a resource.
func ResourceProperties(r *model.Resource) model.Properties {
	return r.With(slices.Concat(blockout.TableOf(r.Script()), r.Table()))
}

// owner is the node or resource that holds a property.
type owner struct {
	model.Properties
	name     string // for messages
	class    string
	modelled model.Table     // those of its class's properties that package model knows
	resource *model.Resource // nil for the node
}

// classOnly has all of its class's properties, in Godot's order, but none of its script's.
func (o owner) classOnly() model.Table { return slices.Concat(classTable(o.class), o.modelled) }

func ownerOf(n model.Node) owner {
	return owner{NodeProperties(n), n.Path(), n.Class(), n.Properties().Table(), nil}
}

// owners follows a target's property from its node through resources. The last name is the property.
func (t Target) owners(scene *model.Scene) (model.Node, []owner, []string, error) {
	n, err := findNode(scene, t.Node)
	if err != nil {
		return n, nil, nil, err
	}
	names := strings.Split(t.Property, ":")
	chain := []owner{ownerOf(n)}
	for _, name := range names[:len(names)-1] {
		last := chain[len(chain)-1]
		if _, err := last.describe(name, n); err != nil {
			return n, nil, nil, err
		}
		resource := last.Resource(name)
		if resource == nil && name == "pattern" && blockout.ClassOf(n.Script()) == blockout.Repeater {
			// No pattern means a grid with its defaults, which is written out on first use.
			chain = append(chain, owner{
				model.Properties{}.With(blockout.GridPattern.Table()), last.name + ":" + name, "", nil, nil,
			})
			continue
		}
		if resource.Class() == "" || resource.Class() == "PackedScene" {
			return n, nil, nil, fmt.Errorf("%s:%s holds no resource to reach into", last.name, name)
		}
		chain = append(chain, owner{
			ResourceProperties(resource), last.name + ":" + name, resource.Class(), resource.Table(), resource,
		})
	}
	return n, chain, names, nil
}

// transformParts are the properties that replace a part of a transform.
func transformParts() model.Table {
	return model.Table{
		{Name: "position", Type: tscn.Vector3}, {Name: "rotation", Type: tscn.Vector3},
		{Name: "rotation_degrees", Type: tscn.Vector3},
		{Name: "scale", Type: tscn.Vector3}, {Name: "quaternion", Type: tscn.Quaternion},
		{Name: "basis", Type: tscn.Basis},
	}
}

var metadataName = regexp.MustCompile(`^metadata/[A-Za-z_]\w*$`)

// describe finds a property: one of the class or of a known script, one that a file already sets, or
// metadata. The last two kinds have no type.
func (o owner) describe(name string, n model.Node) (model.Property, error) {
	table := o.Table()
	if _, spatial := table.Find("transform"); spatial && n.Is(model.Node3D) {
		table = slices.Concat(table, transformParts())
	}
	if _, ok := table.Find(name); !ok && !inOldFormat(n.Scene().File()) { // Godot 3 has other names
		table = slices.Concat(table, o.classOnly())
	}
	if property, ok := table.Find(name); ok {
		return property, nil
	}
	_, set := o.Lookup(name)
	if !set && isMetadata(name) && !metadataName.MatchString(name) {
		return model.Property{},
			fmt.Errorf("%s cannot have %s: Godot takes only ASCII letters, digits and _ in a metadata name, "+
				"and no digit first", o.name, name)
	}
	if set || isMetadata(name) || name == "script" || o.resource.Class() == "Curve" &&
		(name == "_data" || name == "point_count") {
		return model.Property{Name: name}, nil
	}
	names := []string{"script"}
	for _, property := range table {
		names = append(names, property.Name)
	}
	for setting := range o.Settings() {
		names = append(names, setting.Key)
	}
	return model.Property{}, fmt.Errorf("%s has no property %s that Scenescope knows; did you mean %s?", o.name, name,
		nearest(name, names))
}

// Value is what a target holds in a scene. It is absent if the scene has no such target.
func (t Target) Value(scene *model.Scene) tscn.Value {
	if _, ok := scene.Find(t.Node); !ok {
		return tscn.Value{}
	}
	n, chain, names, err := t.owners(scene)
	switch {
	case err != nil:
		return tscn.Value{}
	case t.Property == "transform":
		return tscn.MakeTransform(n.Local())
	}
	return chain[len(chain)-1].Value(names[len(names)-1])
}

// WithPart is a transform with its position, rotation, rotation_degrees, scale, quaternion or basis replaced.
func WithPart(local geom.Transform, part string, value tscn.Value) geom.Transform {
	vector, _ := value.Vec3()
	rotation, scale := local.Rotation(), local.Scale()
	switch part {
	case "position":
		return local.WithOrigin(vector)
	case "basis":
		basis, _ := value.Transform()
		return basis.WithOrigin(local.Origin)
	case "scale":
		scale = vector
	case "rotation":
		rotation = geom.FromEuler(vector, geom.YXZ)
	case "rotation_degrees":
		rotation = geom.FromEuler(geom.Scaled(vector, RadiansPerDegree), geom.YXZ)
	case "quaternion":
		rotation = geom.FromQuaternion([4]float32(value.AppendFloats(nil)))
	}
	return rotation.ScaledLocal(scale).WithOrigin(local.Origin)
}

// RadiansPerDegree converts angles.
const RadiansPerDegree = 0.017453292519943295

// SameValue reports whether two values mean the same, however they are spelled.
func SameValue(a, b tscn.Value) bool {
	x, aIsNumber := a.Float()
	y, bIsNumber := b.Float()
	switch {
	case a.String() == b.String():
		return true
	case a.Type() == tscn.Int && b.Type() == tscn.Int: // a seed has more digits than a float
		m, _ := a.Int()
		n, _ := b.Int()
		return m == n
	case aIsNumber && bIsNumber:
		return x == y
	case a.Type() != b.Type() || a.Type() == tscn.Array || a.Type() == tscn.PackedInts:
		return false
	case a.ID() != "":
		return a.ID() == b.ID()
	case finerThanFloat32(a) && finerThanFloat32(b):
		return withoutBlanks(a) == withoutBlanks(b)
	}
	numbers := a.AppendFloats(nil)
	return len(numbers) > 0 && slices.Equal(numbers, b.AppendFloats(nil))
}

// finerThanFloat32 reports whether a value holds integers or doubles, as a Vector3i does.
func finerThanFloat32(v tscn.Value) bool {
	constructor, _, _ := strings.Cut(v.String(), "(")
	return slices.Contains([]string{"Vector2i", "Vector3i", "Vector4i", "Rect2i", "PackedFloat64Array"}, constructor)
}

func withoutBlanks(v tscn.Value) string { return strings.Join(strings.Fields(v.String()), "") }

func classTable(name string) model.Table {
	class, _ := model.ClassNamed(name)
	return class.Properties()
}
