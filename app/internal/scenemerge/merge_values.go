package scenemerge

// This file merges what sections say: properties, attributes and connections.

import (
	"slices"
	"strings"
	"sync"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// sections are the three versions of one section. Those that do not exist are empty.
type sections struct{ base, kept, other *tscn.Section }

func (m *merger) mergeNodes() {
	var changed []*scenetree.Node
	for _, n := range slices.Collect(m.kept.Root().Subtree()) {
		if m.dead[ownerOf(n.Ref())] == nil && m.mergeNode(n) {
			changed = append(changed, n)
		}
	}
	m.addNeededResources(changed)
	if m.kept.Bound() { // later moves must carry the paths that came in
		for n := range m.kept.Root().Subtree() {
			if m.kept.HoldsPaths(n) {
				changed = append(changed, n)
			}
		}
		for _, n := range changed {
			m.kept.Rebind(n)
		}
	}
}

// mergeNode reports whether it changed the kept side's section.
func (m *merger) mergeNode(n *scenetree.Node) bool {
	ref := n.Ref()
	s := sections{m.base.SectionOf(m.base.Find(ref)), m.kept.SectionOf(n), m.other.SectionOf(m.other.Find(ref))}
	switch {
	case m.other.lacks(ref):
		return false
	case m.kept.lacks(ref) || m.other.added(ref) && !m.kept.added(ref):
		if s.other.Tag != "" {
			m.kept.Describe(n, s.other)
		}
		return true
	case s.base.String() == s.other.String() && m.placedBy[ref] == nil && !m.resourcesDiffer:
		return false
	}
	working := s
	if s.kept.Tag == "" { // only the other side overrides the node
		working.kept = tscn.NewSection("node", s.other.Attributes, nil).WithAttribute("groups", tscn.Value{}).
			WithAttribute("node_paths", tscn.Value{})
	}
	merged := m.mergeSection(working, func(f field) Conflict {
		return Conflict{Key: Key{Node: ref, Field: f.name}, Owner: ref, Path: n.FullPath(), Property: f.name}
	})
	switch {
	case merged == working.kept:
		return false
	case s.kept.Tag == "":
		m.kept.Describe(n, merged)
	case !n.Owned() && s.other.Tag == "" && len(changedFields(&tscn.Section{}, merged)) == 0:
		m.kept.DropOverride(n)
	default:
		m.kept.Put(merged)
	}
	return true
}

// mergeSection is the kept section with the other side's changes. subject says what a field is of.
func (m *merger) mergeSection(s sections, subject func(field) Conflict) *tscn.Section {
	merged := s.kept
	for _, f := range changedFields(s.kept, s.other) {
		conflict := subject(f)
		conflict.Kept, conflict.Other = f.in(s.kept), f.in(s.other)
		switch {
		case !m.wanted(conflict.Key):
		case f == field{"groups", true}:
			merged = scenetree.WithOrderedAttribute(merged, "groups", mergedGroups(s))
		case !m.takesOther(s, f, conflict):
		case f.attribute:
			merged = merged.WithAttribute(f.name, conflict.Other)
		default:
			merged = m.withLineOf(merged, f.name, s.other)
		}
	}
	if m.Only != nil {
		return merged
	}
	// These are Godot's bookkeeping, and never worth a question.
	for _, name := range []string{"index", "unique_id", "uid"} {
		if f := (field{name, true}); f.same(s.base, s.kept) && f.in(s.other).Present() {
			merged = scenetree.WithOrderedAttribute(merged, name, f.in(s.other))
		}
	}
	return merged
}

func (m *merger) takesOther(s sections, f field, conflict Conflict) bool {
	if winner := m.placedBy[conflict.Node]; winner != nil && f.name == "transform" {
		return winner == m.other
	}
	holding := func(value tscn.Value) *tscn.Section { return &tscn.Section{Properties: []tscn.Field{{Value: value}}} }
	// To change a resource is to change the property that holds it, if the opposite side lets go of the resource.
	keptChanged := !f.same(s.base, s.kept) || m.changedResourceDropped(m.other, m.kept, holding(conflict.Kept))
	otherChanged := !f.same(s.base, s.other) || m.changedResourceDropped(m.kept, m.other, holding(conflict.Other))
	if !keptChanged || !otherChanged {
		return otherChanged
	}
	return !sameContent(m.kept.Tree, conflict.Kept, m.other.Tree, conflict.Other) && m.ask(conflict)
}

// mergedGroups has the groups that either side added, less those that either removed.
func mergedGroups(s sections) tscn.Value {
	f := field{"groups", true}
	base, kept, other := variant.Strings(f.in(s.base)), variant.Strings(f.in(s.kept)), variant.Strings(f.in(s.other))
	groups := slices.DeleteFunc(slices.Concat(kept, other), func(group string) bool {
		return slices.Contains(base, group) && (!slices.Contains(kept, group) || !slices.Contains(other, group))
	})
	slices.Sort(groups)
	groups = slices.Compact(groups)
	switch {
	case slices.Equal(groups, sortedStrings(f.in(s.kept))):
		return f.in(s.kept)
	case slices.Equal(groups, sortedStrings(f.in(s.other))):
		return f.in(s.other)
	}
	return variant.StringArray(groups)
}

// withLineOf gives a section another's line for a property, in the same place, or no line if that has none.
func (m *merger) withLineOf(s *tscn.Section, name string, from *tscn.Section) *tscn.Section {
	if s.Tag == "node" {
		s = scenetree.WithNodeExport(s, name, slices.Contains(variant.Strings(from.Attribute("node_paths")), name))
	}
	at := slices.IndexFunc(from.Properties, func(f tscn.Field) bool { return f.Key == name })
	if at < 0 {
		return s.WithoutProperty(name)
	}
	for _, next := range from.Properties[at+1:] {
		if s.Property(next.Key).Present() {
			return m.kept.WithProperty(s, name, from.Property(name), next.Key)
		}
	}
	// A property of the engine's must stay above the script, and a transform above whatever overrules it.
	before := ""
	if _, isPart := model.TransformPart(name); isPart && len(s.Properties) > 0 && at == 0 {
		before = s.Properties[0].Key
	} else if name != "script" && defaultOf(from, name).Present() {
		before = "script"
	} else if at := slices.IndexFunc(s.Properties, isMetadata); at >= 0 && name == "script" {
		before = s.Properties[at].Key
	}
	return m.kept.WithProperty(s, name, from.Property(name), before)
}

func isMetadata(f tscn.Field) bool { return strings.HasPrefix(f.Key, "metadata/") }

func (m *merger) mergeResources() {
	users := sync.OnceValue(func() map[scenetree.ResourceKey]resourceUser { return resourceUsers(m.kept.Tree) })
	var merged []*tscn.Section
	for _, base := range m.base.Resources() {
		s := sections{base, m.kept.Section(base.ID()), m.other.Section(base.ID())}
		m.resourcesDiffer = m.resourcesDiffer || s.other != nil && s.other.String() != base.String()
		if s.kept == nil || s.other == nil || s.other.String() == base.String() {
			continue
		}
		merged = append(merged, m.mergeSection(s, func(f field) Conflict {
			conflict := Conflict{Key: Key{Resource: base.ID(), Field: f.name}, Path: base.Word("id"), Property: f.name}
			if user, used := users()[scenetree.KeyOf(base)]; used {
				conflict.Owner, conflict.Path = user.node.Ref(), user.node.FullPath()
				conflict.Property = user.property + ":" + f.name
			}
			return conflict
		}))
	}
	m.mergedResources = merged
	header, theirs := m.kept.Original().Sections[0], m.other.Original().Sections[0]
	ours, _ := header.Attribute("format").Int()
	if format, _ := theirs.Attribute("format").Int(); format > ours {
		header = header.WithAttribute("format", theirs.Attribute("format"))
	}
	m.kept.Put(m.mergeSection(sections{m.base.Original().Sections[0], header, theirs}, func(field) Conflict {
		return Conflict{}
	}))
}

// addNeededResources writes the merged resources, and brings in those that the result uses and the kept side lacks.
func (m *merger) addNeededResources(changed []*scenetree.Node) {
	var visit func(scenetree.ResourceKey)
	visit = func(key scenetree.ResourceKey) {
		if theirs := m.other.Resource(key); theirs != nil && m.kept.Resource(key) == nil {
			m.kept.AddResource(theirs)
			scenetree.EachResource(theirs, visit)
		}
	}
	for _, resource := range m.mergedResources {
		m.kept.Put(resource)
		scenetree.EachResource(resource, visit)
	}
	for _, n := range changed {
		scenetree.EachResource(m.kept.SectionOf(n), visit)
	}
}

// inUse has the resources that a side's nodes lead to.
func (m *merger) inUse(side *version) map[scenetree.ResourceKey]bool {
	if side.inUse == nil {
		side.inUse = map[scenetree.ResourceKey]bool{}
		for key := range resourceUsers(scenetree.Open(side.Original())) {
			side.inUse[key] = true
		}
	}
	return side.inUse
}

// removeUnusedResources drops what the other side dropped, and what either added, if nothing uses it now.
func (m *merger) removeUnusedResources() {
	m.kept.RemoveUnused(slices.DeleteFunc(m.kept.Resources(), func(resource *tscn.Section) bool {
		inBase := m.base.Original().Index(resource.ID()) >= 0
		if inBase {
			return m.other.Original().Index(resource.ID()) >= 0
		}
		return m.kept.Original().Index(resource.ID()) >= 0 && !m.inUse(m.kept)[scenetree.KeyOf(resource)]
	}))
}

func (m *merger) mergeAttachments() {
	base, kept, other := attachmentsOf(m.base), attachmentsOf(m.kept.Tree), attachmentsOf(m.other.Tree)
	touches := func(key attachmentKey, test func(model.NodeRef) bool) bool {
		return test(ownerOf(key.from)) || test(ownerOf(key.to))
	}
	for _, a := range slices.Clone(m.kept.Attachments()) {
		key := keyOfAttachment(m.kept.Tree, a)
		switch {
		case base[key] == nil && other[key] == nil:
		case other[key] != nil:
			s := sections{orEmpty(base[key]), m.kept.Section(a.ID), other[key]}
			m.kept.Put(m.mergeSection(s, func(f field) Conflict {
				conflict := Conflict{Key: key.change(Connected), Owner: key.from, Path: a.From.FullPath()}
				conflict.Property = key.signal + ":" + f.name
				conflict.Field += ":" + f.name
				return conflict
			}))
		case !touches(key, m.other.lacks) && m.wanted(key.change(Disconnected)) && !needsEditable(key, a.From):
			m.kept.Detach(a.ID)
		}
	}
	for _, a := range m.other.Attachments() {
		key := keyOfAttachment(m.other.Tree, a)
		isNew := base[key] == nil && (touches(key, m.other.added) || m.wanted(key.change(Connected)))
		comesBack := base[key] != nil && touches(key, m.kept.lacks) ||
			needsEditable(key, m.kept.Mention(key.from))
		if kept[key] == nil && (isNew || comesBack) {
			kept[key] = m.other.Section(a.ID)
			m.kept.Attach(kept[key].Copy(), m.kept.Mention(key.from), m.kept.Mention(key.to))
		}
	}
}

// needsEditable reports whether an editable path guards an override or a node that the result has.
func needsEditable(key attachmentKey, instance *scenetree.Node) bool {
	return key.tag == "editable" && instance.ReachesIntoInstance()
}

func orEmpty(section *tscn.Section) *tscn.Section {
	if section == nil {
		return &tscn.Section{}
	}
	return section
}
