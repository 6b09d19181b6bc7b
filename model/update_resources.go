package model

// This file is the part of [Scene.Update] that takes in changed resources and instanced scenes. Those that have not
// changed stay the same values, so that the nodes which use them, and all that was worked out for those, can stay too.

import (
	"maps"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/tscn"
)

// resourceID is what an ExtResource or a SubResource value says.
type resourceID struct {
	kind tscn.Type
	id   string
}

func (s *source) hasOutdatedExternals() bool {
	return slices.ContainsFunc(s.declared, func(ext *external) bool { return ext.file.outdated.Load() })
}

// replaceResources gives the tree a source with the new resources, and has the nodes that use them read again.
func (u *update) replaceResources() bool {
	old := u.src
	// A resource may have been missing or out of order, and the sections of a binary file cannot be searched.
	if len(u.file.Problems) > 0 || u.file.Sections[0].ID() == 0 {
		return false
	}
	next := newSource(old.cached, u.file, old.geometry)
	changed := changedResources(old, next)
	for id, r := range old.subs {
		if !changed[resourceID{tscn.SubResource, id}] {
			next.subs[id] = r
		} else if r.builtIn != nil {
			return false
		}
	}
	next.lineage, u.src = old.lineage, next
	u.findUsers(changed)
	return next.godot3 == old.godot3
}

// findUsers sorts the nodes that stay in the file, but use one of some resources.
func (u *update) findUsers(changed map[resourceID]bool) {
	if len(changed) == 0 {
		return
	}
	const fewIDs = 8 // for which a search of the text is quicker than reading the values
	ids := slices.Collect(maps.Keys(changed))
	var instances []int
	for i, section := range u.file.Sections {
		mayMention := func(r resourceID) bool { return section.MayMention(r.id) }
		if section.Tag != "node" || len(ids) <= fewIDs && !slices.ContainsFunc(ids, mayMention) {
			continue
		}
		scene := section.Attribute("instance")
		switch _, isNew := slices.BinarySearch(u.come, i); {
		case isNew:
		case scene.Type() == tscn.ExtResource && changed[resourceID{tscn.ExtResource, scene.ID()}]:
			instances = append(instances, i)
		case usesAny(section, changed):
			u.revalued = append(u.revalued, i)
		}
	}
	if len(instances) > 0 {
		u.replaceInstances(instances)
	}
}

// replaceInstances has some instances removed and added again, with every section that describes a node below them.
func (u *update) replaceInstances(sections []int) {
	old := u.from.tree
	var gone, come []int
	for _, i := range sections {
		top := old.bySection[old.file.Index(u.file.Sections[i].ID())].id
		for id := top; id != NoNode; id = old.nodes.after(id, top) {
			for l := &old.nodes.at(id).def.layer; l != nil && u.src.sameFile(l.src); l = l.below {
				at := l.indexIn(old.file)
				if now := u.position(at); now >= 0 {
					gone, come = append(gone, at), append(come, now)
				}
			}
		}
	}
	u.gone = slices.Compact(slices.Sorted(slices.Values(append(u.gone, gone...))))
	u.come = slices.Compact(slices.Sorted(slices.Values(append(u.come, come...))))
	u.revalued = slices.DeleteFunc(u.revalued, func(i int) bool {
		_, isNew := slices.BinarySearch(u.come, i)
		return isNew
	})
}

// changedResources has the resources that differ, and the sub-resources that use one of them.
func changedResources(old, next *source) map[resourceID]bool {
	changed := map[resourceID]bool{}
	for id, was := range old.externals {
		if now := next.externals[id]; now == nil || now.file != was.file || now.kind != was.kind {
			changed[resourceID{tscn.ExtResource, id}] = true
		}
	}
	for id := range old.subs {
		if next.subs[id] == nil {
			changed[resourceID{tscn.SubResource, id}] = true
		}
	}
	inOrder := slices.SortedFunc(maps.Values(next.subs), func(a, b *Resource) int {
		return int(a.top.index - b.top.index)
	})
	for _, r := range inOrder { // a resource comes after those that it uses
		section := r.top.section
		id := section.Word("id")
		if was := old.subs[id]; was == nil || was.top.section != section || usesAny(section, changed) {
			changed[resourceID{tscn.SubResource, id}] = true
		}
	}
	return changed
}

// usesAny is true if a section names one of some resources, and may be if it has a list that names others.
func usesAny(section *tscn.Section, ids map[resourceID]bool) bool {
	if len(ids) == 0 || !strings.Contains(section.String(), "Resource") {
		return false
	}
	return slices.ContainsFunc(section.Properties, func(field tscn.Field) bool {
		if kind := field.Value.Type(); kind == tscn.SubResource || kind == tscn.ExtResource {
			return ids[resourceID{kind, field.Value.ID()}]
		}
		text := field.Value.String()
		return strings.Contains(text, string(tscn.SubResource)) || strings.Contains(text, string(tscn.ExtResource))
	})
}
