package model

// From 4.6 on Godot saves a unique id with each node, and falls back on those when a path leads nowhere
// because something was renamed or moved in another scene.

import "github.com/scenescope/scenescope/model/tscn"

// uniqueIDs indexes files and nodes by id, when first asked. The zero value is ready for use.
type uniqueIDs struct {
	sections map[*source]map[int64]*tscn.Section
	nodes    map[int64][]NodeID
	upTo     NodeID
}

// path spells out a list of ids, one for each instance crossed. Like Godot it goes by what the files say and
// not by the tree, so an override with the same id and a stale path leads it astray.
func (u *uniqueIDs) path(src *source, ids []int64) (path string, ok bool) {
	for _, id := range ids {
		var section *tscn.Section
		if src, section = u.declaration(src, id); section == nil {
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
	for _, candidate := range u.nodesWith(nodes, id) {
		for above := nodes[candidate].parent; above != NoNode; above = nodes[above].parent {
			if above == instance && nodes[instance].def.isRootOf(nodes[candidate].def.maker().src) {
				return candidate, true
			}
		}
	}
	return NoNode, false
}

func (u *uniqueIDs) nodesWith(nodes links, id int64) []NodeID {
	if u.nodes == nil {
		u.nodes = map[int64][]NodeID{}
	}
	for ; int(u.upTo) < len(nodes); u.upTo++ {
		if own, ok := nodes[u.upTo].def.maker().section().Attribute("unique_id").Int(); ok {
			u.nodes[own] = append(u.nodes[own], u.upTo)
		}
	}
	return u.nodes[id]
}

// maker is the layer that puts a node under its parent, and gives it its id.
func (d *definition) maker() *layer {
	l := &d.layer
	for l.below != nil && !createsNode(l.section()) {
		l = l.below
	}
	return l
}

func (d *definition) isRootOf(src *source) bool {
	for l := &d.layer; l != nil; l = l.below {
		if l.src == src && !l.section().Attribute("parent").Present() {
			return true
		}
	}
	return false
}
