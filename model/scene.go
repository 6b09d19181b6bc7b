// Package model loads a Godot scene without Godot, and gives the tree that Godot would build:
// instanced and inherited scenes joined, overrides applied, and every node placed in the world.
//
// A [Project] finds and caches files. [Project.Load] gives an immutable [Scene], which is safe to
// share between goroutines. Scripts are recognised by name and never run.
//
// Each file is parsed once and resolved once into a flat list of nodes; an instance is a copy of
// that list that shares every definition. Values stay text until a [Properties] method asks.
package model

import (
	"iter"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/paged"
	"github.com/scenescope/scenescope/model/tscn"
)

// Scene is a tree of nodes as Godot would build it. It is never changed; see [Scene.Derive].
type Scene struct {
	project *Project
	src     *source
	// tree has the nodes as the files give them, before any has moved itself or was added.
	tree  *tree
	nodes links
	world paged.Array[geom.Transform]
	// kinds has the families of all the nodes, and perhaps of some that were removed.
	kinds  Kind
	solved []geom.Box // the boxes of CSG nodes, by id; may be short
	saved  NodeID     // nodes from here on were added by Derive
	// These say what [Scene.Update] has done, and whether a [Builder] made the scene.
	restructured, replacedResources, derived bool
	compared                                 *comparison
	skeletons                                *skeletonCache
	diagnostics                              []diag.Diagnostic
}

// Path is the res:// path of the scene's file.
func (s *Scene) Path() string { return s.src.path }

// File is the scene's own text.
func (s *Scene) File() *tscn.File { return s.tree.file }

// Project is the project that the scene was loaded from.
func (s *Scene) Project() *Project { return s.project }

// Diagnostics are the faults found in the scene and in the files that it uses.
func (s *Scene) Diagnostics() []diag.Diagnostic { return slices.Clone(s.diagnostics) }

// Len is the number of nodes. Their ids run from 0 to Len-1, which is not quite tree order.
func (s *Scene) Len() int { return s.nodes.Len() }

// MayHave is false if the scene has no node of some families, which it knows without a search.
func (s *Scene) MayHave(kind Kind) bool { return s.kinds&kind != 0 }

// Node gives the node with an id, which must be one of the scene's.
func (s *Scene) Node(id NodeID) Node { return Node{s, id} }

// Root is the top node.
func (s *Scene) Root() Node { return Node{s, 0} }

// Find gives the node at a path that starts with the root's name, as [Node.Path] gives it.
func (s *Scene) Find(path string) (Node, bool) {
	root, rest, _ := strings.Cut(path, "/")
	if root != s.Root().Name() {
		return Node{}, false
	}
	at, ok := s.Root(), true
	for name := range strings.SplitSeq(rest, "/") {
		if name != "" && ok {
			at, ok = at.Child(name)
		}
	}
	return at, ok
}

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

// Children visits a node's children in order.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		nodes := &n.scene.nodes
		for id := nodes.at(n.id).first; id != NoNode && yield(Node{n.scene, id}); {
			id = nodes.at(id).next
		}
	}
}

// Subtree visits a node and everything below it, in tree order.
func (n Node) Subtree() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for id := n.id; id != NoNode && yield(Node{n.scene, id}); {
			id = n.scene.nodes.after(id, n.id)
		}
	}
}

// after is the node that follows id in tree order, without leaving the subtree of top.
func (l *links) after(id, top NodeID) NodeID {
	if l.at(id).first != NoNode {
		return l.at(id).first
	}
	for ; id != top; id = l.at(id).parent {
		if l.at(id).next != NoNode {
			return l.at(id).next
		}
	}
	return NoNode
}

// Parent gives the node above, and false for the root.
func (n Node) Parent() (Node, bool) {
	parent := n.scene.nodes.at(n.id).parent
	return Node{n.scene, parent}, parent != NoNode
}

// HasChildren reports whether there is any node below.
func (n Node) HasChildren() bool { return n.scene.nodes.at(n.id).first != NoNode }

// Child gives the child with a name.
func (n Node) Child(name string) (Node, bool) {
	for child := range n.Children() {
		if child.Name() == name {
			return child, true
		}
	}
	return Node{}, false
}

// Path is the names from the root down to the node, joined by "/".
func (n Node) Path() string { return string(n.appendPath(make([]byte, 0, 64))) }

func (n Node) appendPath(to []byte) []byte {
	if parent, ok := n.Parent(); ok {
		to = append(parent.appendPath(to), '/')
	}
	return append(to, n.Name()...)
}

// Resolve follows one of Godot's node paths from n, with "..", "%Unique" and "/root/Scene".
// It reports false if the path leads to no node.
func (n Node) Resolve(nodePath string) (Node, bool) {
	nodePath, _, _ = strings.Cut(nodePath, ":")
	if rest, absolute := strings.CutPrefix(nodePath, "/root/"); absolute {
		return n.scene.Find(rest)
	}
	at, ok := n, nodePath != "" && nodePath[0] != '/'
	for name := range strings.SplitSeq(nodePath, "/") {
		switch {
		case !ok || name == "" || name == ".":
		case name == "..":
			at, ok = at.Parent()
		case name[0] == '%':
			at, ok = at.unique(name[1:])
		default:
			at, ok = at.Child(name)
		}
	}
	return at, ok
}

// unique finds a node by its unique name in the nearest scene around n that has one.
func (n Node) unique(name string) (Node, bool) {
	for owner, ok := n, true; ok; owner, ok = owner.Parent() {
		if owner.id != 0 && owner.def().instanceOf == nil {
			continue
		}
		for candidate := range owner.Subtree() {
			if candidate.Name() == name && candidate.Properties().Bool("unique_name_in_owner") {
				return candidate, true
			}
		}
	}
	return Node{}, false
}
