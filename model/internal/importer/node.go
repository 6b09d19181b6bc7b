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
	Skin  *Skin  // of one whose parent is its skeleton
	Shape *Shape // of a CollisionShape3D or an OccluderInstance3D
	Bones []Bone // of a Skeleton3D, parents first
	Bone  int    // of a BoneAttachment3D, among its parent's

	Reset *Reset

	renamed bool
	script  string // its path
}

// Bone is a bone of a skeleton. Its transforms are relative to its parent, which is -1 for a root.
type Bone struct {
	Name   string
	Parent int
	Rest   geom.Transform
	Pose   Pose
	Reset  *Reset
}

// Skin ties the vertices of meshes to the bones of a skeleton.
type Skin struct{ Binds []Bind }

// Bind is what one number in a vertex's weights stands for.
type Bind struct {
	Bone         int
	BoneFromMesh geom.Transform
}

// eachBind visits the binds of the skins of a skeleton's meshes, once each.
func (n *Node) eachBind(visit func(*Bind)) {
	seen := map[*Skin]bool{}
	for _, child := range n.Children {
		if child == nil || child.Skin == nil || seen[child.Skin] {
			continue
		}
		seen[child.Skin] = true
		for i := range child.Skin.Binds {
			visit(&child.Skin.Binds[i])
		}
	}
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
func (n *Node) addPlain(class string) *Node { return n.Add(NewNode(n.childNames().free(class), class)) }

func (n *Node) addShape(shape *Shape) { n.addPlain("CollisionShape3D").Shape = shape }

// become puts a node of another class in n's place, with its name, transform and children. It gives
// what n was, without the last two.
func (n *Node) become(class string) *Node {
	was := *n
	*n = Node{Name: n.Name, Class: class, Local: n.Local, Children: n.Children, Reset: n.Reset, renamed: n.renamed}
	was.Local, was.Children, was.Reset = geom.Identity(), nil, nil
	return &was
}

// becomeRigid puts a RigidBody3D in n's place, with what n was as its last child.
func (n *Node) becomeRigid() {
	inner := n.become("RigidBody3D")
	inner.Name = n.childNames().free(inner.Name)
	n.Add(inner)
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
