package model

import (
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

// Node is a small handle on one node of a scene. Handles can be compared.
type Node struct {
	scene *Scene
	id    NodeID
}

func (n Node) def() *definition { return n.scene.nodes.at(n.id).def }

// Scene is the scene that the node is in.
func (n Node) Scene() *Scene { return n.scene }

// ID is the node's number in its scene, and in every scene derived from that.
func (n Node) ID() NodeID { return n.id }

// Name is the node's name.
func (n Node) Name() string { return n.def().name }

// Class is the node's Godot 4 class.
func (n Node) Class() string { return n.def().class.name }

// UnknownClass is the class that the file gives a node, if Godot itself has none of that name, and otherwise "". An
// extension provides such a class, and a plain Node stands in for it.
func (n Node) UnknownClass() string {
	def := n.def()
	if def.class.name != "Node" || def.layer.src == nil {
		return ""
	}
	for _, section := range n.Properties().Sections() {
		if class := section.Word("type"); class != "" && !classNamed(class, def.layer.src.godot3).is("Node") {
			return class
		}
	}
	return ""
}

// Is reports whether the node's class is in any of the given families.
func (n Node) Is(kind Kind) bool { return n.def().class.kind&kind != 0 }

// Inherits reports whether the node's class is the named one, or derives from it.
func (n Node) Inherits(class string) bool { return n.def().class.is(class) }

// Script is the node's script, or nil.
func (n Node) Script() *Script { return n.def().script }

// Properties are the node's values, from every scene that has a say in them.
func (n Node) Properties() Properties { return n.def().properties(n.scene) }

// Location is the header of the outermost section that describes the node.
func (n Node) Location() diag.Location { return n.Properties().Location() }

// Local is the transform from the node's space to its parent's.
func (n Node) Local() geom.Transform { return n.def().local }

// World is the transform from the node's space to the world's. It is the identity for a node that
// is not a Node3D.
func (n Node) World() geom.Transform { return *n.scene.world.At(int(n.id)) }

// Visible is the node's own visible property. See also [Node.VisibleInTree].
func (n Node) Visible() bool { return !n.def().hidden }

// VisibleInTree is false if the node or any Node3D in the unbroken chain above it is hidden.
func (n Node) VisibleInTree() bool {
	for at, ok := n, true; ok && at.Is(Node3D); at, ok = at.Parent() {
		if !at.Visible() {
			return false
		}
	}
	return true
}

// InGroup reports whether the node is in a group.
func (n Node) InGroup(group string) bool {
	def := n.def()
	if !def.grouped {
		return false
	}
	for l := &def.layer; l != nil; l = l.below {
		for _, item := range l.section.Attribute("groups").Items() {
			if name, _ := item.Text(); name == group {
				return true
			}
		}
	}
	return false
}

// InstanceOf is the res:// path of the scene that the node instances, or "".
func (n Node) InstanceOf() string {
	if ext := n.def().instanceOf; ext != nil {
		return ext.path
	}
	return ""
}

// Placeholder reports whether the node stands in for a scene that is missing or cannot be read.
func (n Node) Placeholder() bool { return n.def().placeholder }

// Added reports whether the node comes from [Scene.Derive], and so is in no saved scene.
func (n Node) Added() bool { return n.id >= n.scene.saved }

// Section gives the index, in the sections of [Scene.File], of the one that makes or overrides the
// node. It reports false if only other files describe it.
func (n Node) Section() (int, bool) {
	l := &n.def().layer
	if !n.scene.src.sameFile(l.src) || n.Added() {
		return int(l.index), false
	}
	return l.indexIn(n.scene.File()), true
}

// Mesh is the mesh resource of a MeshInstance3D or CSGMesh3D, or nil.
func (n Node) Mesh() *Resource {
	if def := n.def(); def.class.kind&VisualInstance != 0 {
		return def.asset
	}
	return nil
}

// Shape is the shape resource of a CollisionShape3D, or nil.
func (n Node) Shape() *Resource {
	if def := n.def(); def.class.kind&CollisionShape != 0 {
		return def.asset
	}
	return nil
}
