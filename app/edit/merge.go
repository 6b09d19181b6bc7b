package edit

import (
	"path"
	"slices"

	"github.com/scenescope/scenescope/model/tscn"
)

// Clash is something that both the user and another program changed.
type Clash struct {
	// Subject is a node's path or a resource's id. Property is empty if one side removed the whole.
	Subject, Property string
	Ours, Theirs      tscn.Value
}

type merger struct {
	base, ours, theirs *tscn.File
	keepOurs           bool
	merged             map[sectionKey]*tscn.Section // theirs, as patched so far; nil once deleted
	clashes            []Clash

	// Sets of node keys. The last two are made on first use.
	dropped, spared map[string]bool // the subtrees that we deleted, by what becomes of them
	worked, deleted map[string]bool // the subtrees that they changed, and those that they deleted
}

// Merge lays the changes from base to ours over theirs, a newer version of base, property by property.
// Their text is kept wherever we changed nothing. keepOurs decides the clashes.
func Merge(base, ours, theirs *tscn.File, keepOurs bool) (*tscn.File, []Clash) {
	pairs := pairUp(base, ours)
	if len(pairs) == 0 {
		return theirs, nil
	}
	m := &merger{
		base: base, ours: ours, theirs: theirs, keepOurs: keepOurs, merged: map[sectionKey]*tscn.Section{},
		dropped: map[string]bool{}, spared: map[string]bool{},
	}
	current := make(map[sectionKey]*tscn.Section, len(theirs.Sections))
	for _, section := range theirs.Sections {
		current[identify(section)] = section
	}
	wanted := map[sectionKey]bool{} // our sections that they lack
	for _, p := range pairs {
		switch their := current[p.key]; {
		case their != nil && p.after != nil:
			m.merged[p.key] = m.patch(p, their)
		case their != nil:
			m.remove(p, their)
		case p.after != nil && p.before == nil && !m.parentGone(p, current):
			wanted[p.key] = true
		case p.after != nil && (p.before == nil || p.matters()) && m.clash(p, "", tscn.Value{}, tscn.Value{}):
			wanted[p.key] = true
			for key := p.key.name; p.key.tag == "node" && key != path.Dir(key); key = path.Dir(key) {
				wanted[sectionKey{"node", key}] = current[sectionKey{"node", key}] == nil
			}
		}
	}
	return withResourcesOf(theirs, withResourcesOf(ours, m.withOurSections(m.patched(), wanted))), m.clashes
}

// clash records one, and reports whether our side is to be taken.
func (m *merger) clash(p pair, property string, ours, theirs tscn.Value) bool {
	subject := p.key.name
	if p.key.tag == "node" {
		subject = fullPath(m.ours, subject)
	}
	m.clashes = append(m.clashes, Clash{subject, property, ours, theirs})
	return m.keepOurs
}

func (m *merger) patch(p pair, their *tscn.Section) *tscn.Section {
	before := orEmpty(p.before)
	for _, name := range p.changedProperties() {
		ours, theirs := p.after.Property(name), their.Property(name)
		if !SameValue(ours, theirs) && (SameValue(theirs, before.Property(name)) || m.clash(p, name, ours, theirs)) {
			their = withLineOf(m.theirs, their, name, p.after)
		}
	}
	for _, name := range (pair{before: before, after: p.after}).changedAttributes() {
		ours, theirs := p.after.Attribute(name), their.Attribute(name)
		if !SameValue(ours, theirs) && (SameValue(theirs, before.Attribute(name)) || m.clash(p, name, ours, theirs)) {
			their = their.WithAttribute(name, ours)
		}
	}
	return their
}

// remove deletes what we deleted. A node goes with its whole subtree, or stays with it if they have worked
// there since and theirs is to be taken. Parents come before their children, and nodes before connections.
func (m *merger) remove(p pair, their *tscn.Section) {
	decided := func(key string) bool { return atOrBelow(m.dropped, key) || atOrBelow(m.spared, key) }
	switch {
	case isResource(their) && len(pair{before: p.before, after: their}.changedProperties()) > 0 &&
		!m.clash(p, "", tscn.Value{}, tscn.Value{}):
	case p.key.tag != "node":
		if !slices.ContainsFunc(nodeAttributes(their),
			func(attribute string) bool { return decided(path.Clean(their.Word(attribute))) }) {
			m.merged[p.key] = nil
		}
	case decided(p.key.name):
	case !creates(p.before):
		p.after = &tscn.Section{Attributes: p.before.Attributes}
		m.merged[p.key] = m.patch(p, their)
	case m.theyWorkedIn(p.key.name) && !m.clash(p, "", tscn.Value{}, tscn.Value{}):
		m.spared[p.key.name] = true
	default:
		m.dropped[p.key.name] = true
	}
}

// theyWorkedIn reports whether they added or changed anything in a subtree.
func (m *merger) theyWorkedIn(top string) bool {
	if m.worked == nil {
		m.worked = map[string]bool{}
		for _, p := range pairUp(m.base, m.theirs) {
			if p.key.tag == "node" && p.after != nil && (p.before == nil || len(p.changedProperties()) > 0) {
				for key := p.key.name; key != path.Dir(key); key = path.Dir(key) {
					m.worked[key] = true
				}
			}
		}
	}
	return m.worked[top]
}

// parentGone reports whether they deleted a node above one that we added.
func (m *merger) parentGone(p pair, current map[sectionKey]*tscn.Section) bool {
	if m.deleted == nil {
		m.deleted = map[string]bool{}
		for _, section := range m.base.Sections {
			if key := identify(section); key.tag == "node" && creates(section) && current[key] == nil {
				m.deleted[key.name] = true
			}
		}
	}
	return p.key.tag == "node" && atOrBelow(m.deleted, path.Dir(p.key.name))
}

func (m *merger) patched() *tscn.File {
	return withoutNodes(m.theirs, func(key string) bool { return atOrBelow(m.dropped, key) }).Rewrite(
		func(_ int, s *tscn.Section) *tscn.Section {
			if merged, ok := m.merged[identify(s)]; ok {
				return merged
			}
			return s
		})
}

// withOurSections inserts nodes and connections, each run after the section that it follows in our file.
func (m *merger) withOurSections(file *tscn.File, wanted map[sectionKey]bool) *tscn.File {
	sections := m.ours.Sections
	for start := 1; start < len(sections); start++ {
		end := start
		for end < len(sections) && !isResource(sections[end]) && sections[end].Tag == sections[start].Tag &&
			wanted[identify(sections[end])] {
			end++
		}
		if end == start {
			continue
		}
		at := len(file.Sections)
		if sections[start].Tag == "node" {
			at = placeFor(file, sections[start], sections[start-1])
		}
		file, start = file.Insert(at, sections[start:end]...), end-1
	}
	return file
}

// placeFor is the index for a node: after its earlier sibling's subtree, or else right after its parent.
func placeFor(file *tscn.File, node, previous *tscn.Section) int {
	parent, before := path.Dir(keyOf(node)), keyOf(previous)
	if before == parent {
		if i := lastSection(file, func(s *tscn.Section) bool { return s.Tag == "node" && keyOf(s) == parent }); i >= 0 {
			return i + 1
		}
	}
	if !within(before, parent) {
		return endOf(file, parent)
	}
	for before != parent && path.Dir(before) != parent {
		before = path.Dir(before)
	}
	return endOf(file, before)
}

// withResourcesOf brings over from one side the resources that the merged file uses and lacks: those that
// it added, and those that the other side dropped as unused.
func withResourcesOf(side, file *tscn.File) *tscn.File {
	for {
		lacking := uses(file)
		for _, section := range file.Sections {
			if isResource(section) {
				delete(lacking, declares(section))
			}
		}
		i := lastSection(side, func(s *tscn.Section) bool { return isResource(s) && lacking[declares(s)] > 0 })
		if i < 0 {
			return file
		}
		resource := side.Sections[i]
		at := externalsEnd(file)
		for resource.Tag == "sub_resource" && at < len(file.Sections) && isResource(file.Sections[at]) &&
			!refersTo(file.Sections[at], declares(resource)) {
			at++
		}
		file = file.Insert(at, resource)
	}
}

func refersTo(section *tscn.Section, key resourceKey) (found bool) {
	eachReference(section.Properties, func(used resourceKey) { found = found || used == key })
	return found
}
