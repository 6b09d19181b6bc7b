// Package importer does to a model what Godot's scene importer does, whatever format it came in:
// it applies the name suffixes and the options of the .import file, and gives the result as sections.
package importer

import (
	"slices"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// Node is a node of a model's tree.
type Node struct {
	Name, Class string
	Local       geom.Transform
	Children    []*Node
	Properties  []tscn.Field

	Mesh  *Mesh  // of a MeshInstance3D
	Shape *Shape // of a CollisionShape3D or an OccluderInstance3D
	Bones []Bone // of a Skeleton3D, parents first
	Bone  int    // of a BoneAttachment3D, among its parent's

	yields    bool // the importer made it, so a node of the model keeps a name that both want
	automatic bool // its name is of the kind that Godot makes up, which no other node may have
}

// Bone is a bone of a skeleton. Its transforms are relative to its parent, which is -1 for a root.
type Bone struct {
	Name       string
	Parent     int
	Rest, Pose geom.Transform
}

// Shape is a collision shape or an occluder.
type Shape struct {
	Class      string
	Properties []tscn.Field
}

// NewNode makes a node that sits where its parent does.
func NewNode(name, class string) *Node {
	return &Node{Name: name, Class: class, Local: geom.Identity()}
}

// Add appends a child, and gives it back.
func (n *Node) Add(child *Node) *Node {
	n.Children = append(n.Children, child)
	return child
}

// Set gives the node a property.
func (n *Node) Set(key string, value tscn.Value) {
	n.Properties = append(n.Properties, field(key, value))
}

func field(key string, value tscn.Value) tscn.Field { return tscn.Field{Key: key, Value: value} }

// addPlain appends a child that is named for its class.
func (n *Node) addPlain(class string) *Node {
	child := n.Add(NewNode(class, class))
	child.yields = true
	return child
}

func (n *Node) addShape(shape *Shape) { n.addPlain("CollisionShape3D").Shape = shape }

// become puts a node of another class in n's place, with its transform and children.
func (n *Node) become(name, class string) {
	*n = Node{Name: name, Class: class, Local: n.Local, Children: n.Children, yields: name != n.Name}
}

// wrap is become, with what n was as the last child.
func (n *Node) wrap(name, class string) {
	inner := *n
	inner.Name, inner.Local, inner.Children = name, geom.Identity(), nil
	n.become(name, class)
	n.Add(&inner)
}

// keepChildren visits the children in order, and removes those for which keep reports false.
func (n *Node) keepChildren(keep func(*Node) bool) {
	for i, child := range n.Children {
		if !keep(child) {
			n.Children[i] = nil
		}
	}
	n.Children = slices.DeleteFunc(n.Children, func(child *Node) bool { return child == nil })
}

func (n *Node) walk(visit func(*Node)) {
	visit(n)
	for _, child := range n.Children {
		child.walk(visit)
	}
}
