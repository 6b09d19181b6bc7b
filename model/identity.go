package model

// This file names nodes by something that outlasts their path.

import (
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/tscn"
)

// NodeRef names a node in every version of a scene: through renames, moves, undo and reloads. It is never saved.
// The zero NodeRef names no node. A [NodeID], by contrast, holds for one version only.
type NodeRef struct {
	// Section makes the node, or else the nearest node above it that the scene's own file makes.
	Section tscn.SectionID
	// Inner is the path from that node down to this one, within an instanced scene or a generator's copy.
	// It is empty for a node that the file makes itself.
	Inner string
}

// Child names the child of a node that an instanced scene or a generator provides.
func (r NodeRef) Child(name string) NodeRef {
	if r.Inner == "" {
		return NodeRef{r.Section, name}
	}
	return NodeRef{r.Section, r.Inner + "/" + name}
}

// Ref is the node's lasting name.
func (n Node) Ref() NodeRef {
	if section := n.ownSection(); section != nil && section.ID() != 0 {
		return NodeRef{Section: section.ID()}
	}
	parent, ok := n.Parent()
	if !ok {
		return NodeRef{Inner: "."} // the sections of a model or a binary scene have no ids
	}
	return parent.Ref().Child(n.Name())
}

// Owned reports whether the scene's own file makes the node, and so can rename, move or delete it.
func (n Node) Owned() bool { return n.ownSection() != nil }

func (n Node) ownSection() *tscn.Section {
	if n.Added() {
		return nil
	}
	for l := &n.def().layer; l != nil && n.scene.src.sameFile(l.src); l = l.below {
		if i := l.indexIn(n.scene.File()); i >= 0 && n.scene.madeBy(i) == n.id {
			return l.section
		}
	}
	return nil
}

// madeBy is the node that a section of the scene's own file makes, or NoNode.
func (s *Scene) madeBy(section int) NodeID {
	if described := s.tree.bySection[section]; described.makes {
		return described.id
	}
	return NoNode
}

// Lookup finds the node that a reference from this or another version of the scene names.
func (s *Scene) Lookup(ref NodeRef) (Node, bool) {
	at, rest := s.Root(), ref.Inner
	if ref.Section == 0 {
		if rest == "" {
			return Node{}, false
		}
	} else if i := s.File().Index(ref.Section); i >= 0 && s.madeBy(i) != NoNode {
		at = s.Node(s.madeBy(i))
	} else {
		return Node{}, false
	}
	for name := range strings.SplitSeq(rest, "/") {
		if name == "" || name == "." {
			continue
		}
		child, ok := at.Child(name)
		if !ok {
			return Node{}, false
		}
		at = child
	}
	return at, true
}

// ChangeSet lists the nodes that differ between two versions of a scene. A node that was added or removed stands
// for all below it. A renamed node counts as moved.
type ChangeSet struct {
	Added, Removed, Moved, Changed []NodeRef
	// All is set if any node may differ.
	All bool
}

// From 4.6 on Godot saves a unique id with each node, and falls back on those when a path leads nowhere because
// something was renamed or moved in another scene. uniqueIDs indexes files and nodes by that id, when first asked.
// The zero value is ready for use.
type uniqueIDs struct {
	sections map[*source]map[int64]*tscn.Section
	nodes    map[ownID][]NodeID
	upTo     NodeID
}

// ownID is an id in the file that gave it.
type ownID struct {
	src *source
	id  int64
}

// path spells out a list of ids, one for each instance crossed. Like Godot it goes by what the files say and
// not by the tree, so an override with the same id and a stale path leads it astray.
func (u *uniqueIDs) path(src *source, ids []int64) (path string, ok bool) {
	for _, id := range ids {
		var section *tscn.Section
		src, section = u.declaration(src, id)
		if section == nil {
			return "", false
		}
		if section.Attribute("parent").Present() {
			path += "/" + section.Word("parent") + "/" + section.Word("name")
		}
		_, src = src.instanced(section)
	}
	return path, len(ids) > 0
}

// declaration finds the first section with an id, in a scene or else in those that it inherits from.
func (u *uniqueIDs) declaration(src *source, id int64) (*source, *tscn.Section) {
	for depth := 0; src != nil && depth < MaxInstanceDepth; depth++ {
		if section := u.sectionsOf(src)[id]; section != nil {
			return src, section
		}
		root := src.file.Section("node")
		if root == nil {
			break
		}
		_, src = src.instanced(root)
	}
	return nil, nil
}

func (u *uniqueIDs) sectionsOf(src *source) map[int64]*tscn.Section {
	if u.sections == nil {
		u.sections = map[*source]map[int64]*tscn.Section{}
	}
	if u.sections[src] == nil {
		byID := map[int64]*tscn.Section{}
		for _, section := range src.file.Sections {
			if id, ok := section.Attribute("unique_id").Int(); ok && byID[id] == nil {
				byID[id] = section
			}
		}
		u.sections[src] = byID
	}
	return u.sections[src]
}

// target finds the node that an override means, among the own nodes of the instance around its parent.
func (u *uniqueIDs) target(nodes *links, override *tscn.Section, parent NodeID) (NodeID, bool) {
	id, ok := override.Attribute("unique_id").Int()
	if !ok {
		return NoNode, false
	}
	instance := parent
	for instance != 0 && nodes.at(instance).def.instanceOf == nil {
		instance = nodes.at(instance).parent
	}
	for l := &nodes.at(instance).def.layer; l != nil; l = l.below {
		if l.section.Attribute("parent").Present() {
			continue // the instance is not the root of this file
		}
		// Each instance of a file has its ids, and its nodes come after it.
		candidates := u.nodesWith(nodes, ownID{l.src, id})
		i, _ := slices.BinarySearch(candidates, instance+1)
		if i < len(candidates) && nodes.isBelow(candidates[i], instance) {
			return candidates[i], true
		}
	}
	return NoNode, false
}

func (u *uniqueIDs) nodesWith(nodes *links, id ownID) []NodeID {
	if u.nodes == nil {
		u.nodes = map[ownID][]NodeID{}
	}
	for ; int(u.upTo) < nodes.Len(); u.upTo++ {
		maker := nodes.at(u.upTo).def.maker()
		if own, ok := maker.section.Attribute("unique_id").Int(); ok {
			u.nodes[ownID{maker.src, own}] = append(u.nodes[ownID{maker.src, own}], u.upTo)
		}
	}
	return u.nodes[id]
}

// maker is the layer that puts a node under its parent, and gives it its id.
func (d *definition) maker() *layer {
	l := &d.layer
	for l.below != nil && !l.section.CreatesNode() {
		l = l.below
	}
	return l
}

func (l *links) isBelow(id, ancestor NodeID) bool {
	for id > ancestor {
		id = l.at(id).parent
	}
	return id == ancestor
}
