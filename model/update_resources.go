package model

// This file is the part of [Scene.Update] that takes in changed resources. Those that have not changed stay the same
// values, so that the nodes which use them, and all that was worked out for those, can stay too.

import (
	"maps"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/tscn"
)

// replaceResources gives the tree a source with the new resources, and has the nodes that use them read again.
func (u *update) replaceResources() bool {
	old := u.src
	if len(u.file.Problems) > 0 { // a resource may have been missing, or out of order
		return false
	}
	next := old.project.newSource(u.file, old.geometry)
	changed := changedResources(old, next)
	if !next.keepsExternalsOf(old) || next.godot3 != old.godot3 {
		return false
	}
	for id, r := range old.subs {
		if !changed[id] {
			next.subs[id] = r
		} else if r.builtIn != nil {
			return false
		}
	}
	next.lineage, u.src = old.lineage, next
	const fewIDs = 8 // for which a search of the text is quicker than reading the values
	ids := slices.Collect(maps.Keys(changed))
	for i, section := range u.file.Sections {
		if section.Tag != "node" || len(ids) <= fewIDs && !slices.ContainsFunc(ids, section.MayMention) {
			continue
		}
		if _, isNew := slices.BinarySearch(u.come, i); !isNew && usesAny(section, changed) {
			u.revalued = append(u.revalued, i)
		}
	}
	return true
}

// changedResources has the ids of the sub-resources that differ, and of those that use one of them.
func changedResources(old, next *source) map[string]bool {
	changed := map[string]bool{}
	for id := range old.subs {
		if next.subs[id] == nil {
			changed[id] = true
		}
	}
	inOrder := slices.SortedFunc(maps.Values(next.subs), func(a, b *Resource) int {
		return int(a.top.index - b.top.index)
	})
	for _, r := range inOrder { // a resource comes after those that it uses
		section := r.top.section
		id := section.Word("id")
		if was := old.subs[id]; was == nil || was.top.section != section || usesAny(section, changed) {
			changed[id] = true
		}
	}
	return changed
}

func (s *source) keepsExternalsOf(old *source) bool {
	for id, was := range old.externals {
		if now := s.externals[id]; now == nil || now.path != was.path || now.kind != was.kind {
			return false
		}
	}
	return true
}

// usesAny is true if a section names one of some sub-resources, and may be if it has a list that names others.
func usesAny(section *tscn.Section, ids map[string]bool) bool {
	if len(ids) == 0 || !strings.Contains(section.String(), "SubResource") {
		return false
	}
	return slices.ContainsFunc(section.Properties, func(field tscn.Field) bool {
		if field.Value.Type() == tscn.SubResource {
			return ids[field.Value.ID()]
		}
		return strings.Contains(field.Value.String(), "SubResource")
	})
}
