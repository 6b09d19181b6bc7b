package model

// From 4.6 on Godot saves a unique id with each node, and falls back on those when a path leads nowhere
// because something was renamed or moved in another scene.

import (
	"slices"

	"github.com/scenescope/scenescope/model/tscn"
)

// uniqueIDs indexes files and nodes by id, when first asked. The zero value is ready for use.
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
func (u *uniqueIDs) target(nodes links, override *tscn.Section, parent NodeID) (NodeID, bool) {
	id, ok := override.Attribute("unique_id").Int()
	if !ok {
		return NoNode, false
	}
	instance := parent
	for instance != 0 && nodes[instance].def.instanceOf == nil {
		instance = nodes[instance].parent
	}
	for l := &nodes[instance].def.layer; l != nil; l = l.below {
		if l.section().Attribute("parent").Present() {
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

func (u *uniqueIDs) nodesWith(nodes links, id ownID) []NodeID {
	if u.nodes == nil {
		u.nodes = map[ownID][]NodeID{}
	}
	for ; int(u.upTo) < len(nodes); u.upTo++ {
		maker := nodes[u.upTo].def.maker()
		if own, ok := maker.section().Attribute("unique_id").Int(); ok {
			u.nodes[ownID{maker.src, own}] = append(u.nodes[ownID{maker.src, own}], u.upTo)
		}
	}
	return u.nodes[id]
}

// maker is the layer that puts a node under its parent, and gives it its id.
func (d *definition) maker() *layer {
	l := &d.layer
	for l.below != nil && !l.section().CreatesNode() {
		l = l.below
	}
	return l
}

func (l links) isBelow(id, ancestor NodeID) bool {
	for id > ancestor {
		id = l[id].parent
	}
	return id == ancestor
}
