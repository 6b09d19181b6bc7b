package edit

// This file answers what a transaction's nodes now are.

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// Root is the scene's top node.
func (d *draft) Root() model.NodeRef { return d.scene.Root().Ref() }

// Node gives a node with its present values. It may stand alone, so ask the Tx for its relatives, its path and its
// place in the world.
func (d *draft) Node(ref model.NodeRef) (model.Node, bool) {
	origin, ok := d.origin(ref)
	if !ok {
		return origin, false
	}
	if d.tree.Bound() && d.tree.HoldsPaths(d.tree.Find(ref)) {
		d.tree.UpdatePaths()
		return d.preview(ref, origin), true
	}
	if !d.changed[ref] && origin.Scene() == d.scene {
		return origin, true
	}
	if _, known := d.previews[ref]; !known {
		d.previews[ref] = d.preview(ref, origin)
	}
	return d.previews[ref], true
}

func (d *draft) preview(ref model.NodeRef, origin model.Node) model.Node {
	sections := d.sections(ref)
	return origin.Preview(d.name(ref), append(d.tree.Needed(sections...), sections...)...)
}

// origin is the node in the scene that was built. For one that was added since, it is a node of the same class or
// instanced scene. Either way it has what other files say about the node, and the children that they give it.
func (d *draft) origin(ref model.NodeRef) (model.Node, bool) {
	section := d.tree.Section(ref.Section)
	if section == nil {
		return model.Node{}, false
	}
	if d.scene.File().Index(ref.Section) >= 0 {
		n, ok := d.scene.Lookup(ref)
		return n, ok && (ref.Inner == "" || !n.Owned())
	}
	n, ok := d.blank(section)
	for name := range strings.SplitSeq(ref.Inner, "/") {
		if ok && name != "" {
			n, ok = n.Child(name)
		}
	}
	return n, ok
}

func (d *draft) blank(creator *tscn.Section) (model.Node, bool) {
	attributes, key := []tscn.Field{scenetree.TextField("name", "Blank")}, ""
	for _, name := range []string{"type", "instance", "instance_placeholder"} {
		if value := creator.Attribute(name); value.Present() {
			attributes, key = append(attributes, tscn.Field{Key: name, Value: value}), key+name+value.String()
		}
	}
	if _, known := d.blanks[key]; !known {
		section := tscn.NewSection("node", attributes, nil)
		scene, err := d.scene.BuildExcerpt(context.Background(), append(d.tree.Needed(section), section)...)
		if err != nil {
			return model.Node{}, false
		}
		d.blanks[key] = scene.Root()
	}
	return d.blanks[key], true
}

// sections are those of this file that describe a node, oldest first. The built scene is asked first, since it
// knows which node a section with a stale path means.
func (d *draft) sections(ref model.NodeRef) (sections []*tscn.Section) {
	if n, ok := d.scene.Lookup(ref); ok {
		for file, section := range n.Properties().Sections() {
			if now := d.tree.Section(section.ID()); file == d.scene.File() && now != nil {
				sections = slices.Insert(sections, 0, now)
			}
		}
		if len(sections) > 0 || !d.changed[ref] {
			return sections
		}
	}
	if n := d.tree.Find(ref); n != nil {
		for _, id := range n.Sections() {
			sections = append(sections, d.tree.Section(id))
		}
	}
	return sections
}

func (d *draft) name(ref model.NodeRef) string {
	if ref.Inner != "" {
		return path.Base(ref.Inner)
	}
	if n, ok := d.scene.Lookup(ref); ok && (!d.changed[ref] || !d.restructured) {
		return n.Name()
	}
	if n := d.tree.NodeOf(ref.Section); n != nil {
		return n.Name()
	}
	return ""
}

// Path is the names from the root down to a node, joined by "/".
func (d *draft) Path(ref model.NodeRef) string {
	if parent, ok := d.Parent(ref); ok {
		return d.Path(parent) + "/" + d.name(ref)
	}
	return d.name(ref)
}

// Parent gives the node above, and false for the root.
func (d *draft) Parent(ref model.NodeRef) (model.NodeRef, bool) {
	if ref.Inner != "" {
		above, _ := path.Split(ref.Inner)
		return model.NodeRef{Section: ref.Section, Inner: strings.TrimSuffix(above, "/")}, true
	}
	if n, ok := d.scene.Lookup(ref); ok && !d.placed[ref] {
		if parent, ok := n.Parent(); ok {
			return parent.Ref(), true
		}
	} else if n := d.tree.NodeOf(ref.Section); n != nil && n.Parent() != nil {
		return n.Parent().Ref(), true
	}
	return model.NodeRef{}, false
}

// Find gives the node at a path that starts with the root's name. The error for a wrong path names the nearest
// right one.
func (tx *Tx) Find(nodePath string) (model.NodeRef, error) {
	if !tx.restructured {
		if n, ok := tx.scene.Find(nodePath); ok {
			return n.Ref(), nil
		}
	}
	top, rest, _ := strings.Cut(nodePath, "/")
	ref, found := tx.Root(), top == tx.name(tx.Root())
	for name := range strings.SplitSeq(rest, "/") {
		if found && name != "" {
			ref, found = tx.child(ref, name)
		}
	}
	if found {
		return ref, nil
	}
	const searched = 200_000 // enough for any level, and still quick
	scene, _ := tx.Scene(context.Background())
	var paths []string
	for id := range model.NodeID(min(scene.Len(), searched)) {
		paths = append(paths, scene.Node(id).Path())
	}
	if n, ok := scene.Find(nodePath); ok { // Godot renames a node whose name is taken, or whose parent is gone
		return n.Ref(), nil
	}
	return model.NodeRef{}, fmt.Errorf("there is no node %s; did you mean %s?", nodePath, nearest(nodePath, paths))
}

func (d *draft) child(parent model.NodeRef, name string) (model.NodeRef, bool) {
	if n := d.tree.Find(parent); n != nil {
		if child := n.Child(name); child != nil && child.Owned() {
			return child.Ref(), true
		}
	}
	return parent.Child(name), slices.ContainsFunc(d.innerChildren(parent), func(child model.NodeRef) bool {
		return path.Base(child.Inner) == name
	})
}

// innerChildren are those that an instanced scene gives a node.
func (d *draft) innerChildren(parent model.NodeRef) (children []model.NodeRef) {
	origin, ok := d.origin(parent)
	if !ok || parent.Inner == "" && origin.InstanceOf() == "" {
		return nil
	}
	for child := range origin.Children() {
		if !child.Owned() {
			children = append(children, parent.Child(child.Name()))
		}
	}
	return children
}

// Within reports whether a node is top or lies below it.
func (d *draft) Within(ref, top model.NodeRef) bool {
	for ok := true; ok; ref, ok = d.Parent(ref) {
		if ref == top {
			return true
		}
	}
	return false
}

// Topmost leaves out the nodes that lie below another of them, and puts the rest in the order of the tree.
func (d *draft) Topmost(refs []model.NodeRef) []model.NodeRef {
	if len(refs) < 2 {
		return refs
	}
	const chosen, onTheWay = 1, 2
	marks := map[model.NodeRef]int{}
	for _, ref := range refs {
		marks[ref] = chosen
	}
	for _, ref := range refs {
		for above, ok := d.Parent(ref); ok && marks[above] == 0; above, ok = d.Parent(above) {
			marks[above] = onTheWay
		}
	}
	var tops []model.NodeRef
	var visit func(model.NodeRef)
	visit = func(ref model.NodeRef) {
		switch marks[ref] {
		case chosen:
			tops = append(tops, ref)
		case onTheWay:
			for _, child := range d.Children(ref) {
				visit(child)
			}
		}
	}
	visit(d.Root())
	return tops
}

func (d *draft) pose(ref model.NodeRef) model.Pose {
	if pose, ok := d.poses[ref]; ok {
		return pose
	}
	if n, ok := d.Node(ref); ok {
		return n.Pose()
	}
	return model.PoseOf(geom.Identity())
}

// Local is the transform from a node's space to its parent's.
func (d *draft) Local(ref model.NodeRef) geom.Transform { return d.pose(ref).Transform() }

// World is the transform from a node's space to the world's.
func (d *draft) World(ref model.NodeRef) geom.Transform {
	displaced := false
	for at, ok := ref, len(d.displaced) > 0; ok && !displaced; at, ok = d.Parent(at) {
		displaced = d.displaced[at]
	}
	if n, ok := d.scene.Lookup(ref); ok && !displaced {
		return n.World()
	}
	if n, ok := d.Node(ref); ok {
		return n.WorldBelow(d.parentWorld(ref))
	}
	return geom.Identity()
}

func (d *draft) parentWorld(ref model.NodeRef) geom.Transform {
	if parent, ok := d.Parent(ref); ok {
		return d.World(parent)
	}
	return geom.Identity()
}

// Value is what a property of a node now holds; see [ValueOf].
func (d *draft) Value(ref model.NodeRef, property string) tscn.Value {
	n, ok := d.Node(ref)
	if _, isPart := model.TransformPart(property); ok && isPart && n.Is(model.Node3D) {
		return d.pose(ref).Value(property)
	} else if ok {
		return ValueOf(n, property)
	}
	return tscn.Value{}
}
