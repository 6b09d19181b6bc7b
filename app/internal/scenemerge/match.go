// Package scenemerge compares and merges versions of a scene file, node by node and property by property.
//
// Everything rests on [Match], which finds each node and resource again in another version, so that a rename is a
// changed name and never a deletion and an addition. Before values are compared, every version is given the same
// names and parents, so that a path which only followed a node does not count as a change.
package scenemerge

import (
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/model/tscn"
)

// Pairs gives, for the id of a section in a new version, the id of the same node or resource in an old one.
type Pairs map[tscn.SectionID]tscn.SectionID

// Match pairs the nodes and resources of two versions: by unique_id, then by path, then by content. Versions that
// were made from one another by editing share their ids already, and give no pairs.
func Match(old, new *tscn.File) Pairs {
	if old.Section("node").ID() == new.Section("node").ID() {
		return Pairs{}
	}
	return match(old, new)
}

func match(old, new *tscn.File) Pairs {
	pairs := Pairs{}
	if old.Section("node").ID() == 0 || new.Section("node").ID() == 0 {
		return pairs
	}
	m := &matcher{
		old: newContents(scenetree.Open(old)), new: newContents(scenetree.Open(new)),
		oldOf: map[*scenetree.Node]*scenetree.Node{}, taken: map[*scenetree.Node]bool{},
	}
	m.pair(m.old.Root(), m.new.Root())
	m.byUniqueID()
	m.byName(m.new.Root())
	m.byContent()
	for n, o := range m.oldOf {
		if n.Owned() {
			pairs[n.Ref().Section] = o.Ref().Section
		}
	}
	m.pairResources(pairs)
	return pairs
}

// Identified is a new version in which every node and resource has the id that it has in an old one.
func Identified(old, new *tscn.File) *tscn.File {
	if pairs := Match(old, new); len(pairs) > 0 {
		return new.WithIDs(pairs)
	}
	return new
}

// Reidentified is [Identified] for what [tscn.Reparse] has made of the old version, in which only the sections with a
// new header lack their ids. It compares only the nodes that differ, and their siblings.
func Reidentified(old, new *tscn.File) *tscn.File {
	gone, parents := map[tscn.SectionID]bool{}, map[string]bool{"": true} // the root's
	var come []tscn.SectionID
	for was, now := range tscn.Differences(old, new) {
		switch {
		case now == nil:
			gone[was.ID()], parents[was.Word("parent")] = true, true
		case was == nil:
			come, parents[now.Word("parent")] = append(come, now.ID()), true
		default:
			parents[now.Word("parent")] = true
		}
	}
	if len(gone) == 0 || len(come) == 0 {
		return new
	}
	excerpt := func(file *tscn.File) *tscn.File {
		return &tscn.File{Name: file.Name, Sections: slices.DeleteFunc(slices.Clone(file.Sections),
			func(section *tscn.Section) bool { return !parents[section.Word("parent")] })}
	}
	all, pairs := match(excerpt(old), excerpt(new)), Pairs{}
	for _, id := range come {
		if gone[all[id]] {
			pairs[id] = all[id]
		}
	}
	return new.WithIDs(pairs)
}

type matcher struct {
	old, new *contents
	oldOf    map[*scenetree.Node]*scenetree.Node
	taken    map[*scenetree.Node]bool // of the old version
}

func (m *matcher) pair(old, new *scenetree.Node) { m.oldOf[new], m.taken[old] = old, true }

func (m *matcher) byUniqueID() {
	olds, news := byUniqueID(m.old.Tree), byUniqueID(m.new.Tree)
	for id, n := range news {
		if o := olds[id]; n != nil && o != nil {
			m.pair(o, n)
		}
	}
}

// byUniqueID leaves out the root, and has nil for an id that was pasted twice.
func byUniqueID(tree *scenetree.Tree) map[string]*scenetree.Node {
	nodes := map[string]*scenetree.Node{}
	for n := range tree.Root().Subtree() {
		if id := tree.SectionOf(n).Word("unique_id"); id != "" && n.Owned() && n.Parent() != nil {
			if _, twice := nodes[id]; twice {
				n = nil
			}
			nodes[id] = n
		}
	}
	return nodes
}

// byName pairs the nodes below top that have the same name under the same parent.
func (m *matcher) byName(top *scenetree.Node) {
	for n := range top.Subtree() {
		if parent := m.oldOf[n.Parent()]; m.oldOf[n] == nil && parent != nil {
			if o := parent.Child(n.Name()); o != nil && !m.taken[o] && o.Owned() == n.Owned() {
				m.pair(o, n)
			}
		}
	}
}

// maxCandidates bounds how many old nodes with one name, parent or content a new node is compared with.
const maxCandidates = 200

// byContent pairs nodes that were renamed or moved in a file without unique ids. Exact copies go first, so that a
// node that is merely alike does not take another's partner.
func (m *matcher) byContent() {
	index := map[candidateKey][]*scenetree.Node{}
	for o := range m.old.Root().Subtree() {
		if o.Owned() && !m.taken[o] {
			for _, key := range m.old.candidateKeys(o, o.Parent()) {
				index[key] = append(index[key], o)
			}
		}
	}
	if len(index) == 0 {
		return
	}
	for _, exact := range []bool{true, false} {
		for n := range m.new.Root().Subtree() {
			if !n.Owned() || m.oldOf[n] != nil || exact && m.oldOf[n.Parent()] == nil {
				continue
			}
			if best := m.bestCandidate(n, index, exact); best != nil {
				m.pair(best, n)
				m.byName(n)
			}
		}
	}
}

func (m *matcher) bestCandidate(
	n *scenetree.Node, index map[candidateKey][]*scenetree.Node, exact bool,
) (best *scenetree.Node) {
	highest := 0.0
	for _, key := range m.new.candidateKeys(n, m.oldOf[n.Parent()]) {
		for len(index[key]) > 0 && m.taken[index[key][0]] {
			index[key] = index[key][1:]
		}
		for _, o := range index[key][:min(len(index[key]), maxCandidates)] {
			if score := m.score(o, n, exact); !m.taken[o] && score > highest {
				best, highest = o, score
			}
		}
	}
	return best
}

// score is 0 unless two nodes of one class are probably the same, and higher the surer that is.
func (m *matcher) score(o, n *scenetree.Node, exact bool) float64 {
	if m.old.SectionOf(o).Attribute("unique_id").Present() && m.new.SectionOf(n).Attribute("unique_id").Present() {
		return 0
	}
	sameName, sameParent := o.Name() == n.Name(), m.oldOf[n.Parent()] == o.Parent()
	olds, news := m.old.features(o), m.new.features(n)
	if !sameParent { // a move changes the transform
		olds = slices.DeleteFunc(slices.Clone(olds), isTransform)
		news = slices.DeleteFunc(slices.Clone(news), isTransform)
	}
	common, commonValues := 0, 0
	for _, feature := range olds {
		if _, found := slices.BinarySearch(news, feature); found {
			common++
			if !isChildFeature(feature) {
				commonValues++
			}
		}
	}
	most, alike := max(len(olds), len(news)), 1.0
	if most > 0 {
		alike = float64(common) / float64(most)
	}
	// A node with several values that are all as they were is the same, whatever has become of its children.
	sameValues := commonValues >= 2 && commonValues == max(countValues(olds), countValues(news))
	samePlace := sameParent && m.oldOf[m.new.previous(n)] == m.old.previous(o)
	switch {
	case exact && alike < 1:
		return 0
	case sameName && (2*common >= min(len(olds), len(news)) || sameValues):
		return 2 + alike
	case samePlace && (common > 0 || min(len(olds), len(news)) <= 1):
		return 1 + alike
	case sameParent && alike > 2.0/3 && common > 0, alike == 1 && common >= 2:
		return alike
	case sameValues && sameParent:
		return alike / 2
	case sameValues:
		return alike / 4
	}
	return 0
}

func isChildFeature(feature string) bool { return strings.HasPrefix(feature, "/") }

func countValues(features []string) int {
	return len(slices.DeleteFunc(slices.Clone(features), isChildFeature))
}

// pairResources goes by the files that they name, by who uses them, by id, and last by content.
func (m *matcher) pairResources(pairs Pairs) {
	taken := map[tscn.SectionID]bool{}
	pair := func(o, n *tscn.Section) bool {
		if o == nil || n == nil || taken[o.ID()] || pairs[n.ID()] != 0 || o.Tag != n.Tag {
			return false
		}
		if n.Tag == "sub_resource" && o.Word("type") != n.Word("type") {
			return false
		}
		pairs[n.ID()], taken[o.ID()] = o.ID(), true
		return true
	}
	by := func(tag string, key func(*contents, *tscn.Section) string) {
		olds := map[string]*tscn.Section{}
		for _, o := range slices.Backward(m.old.Resources()) {
			if o.Tag == tag && !taken[o.ID()] {
				olds[key(m.old, o)] = o
			}
		}
		delete(olds, "")
		for _, n := range m.new.Resources() {
			if len(olds) > 0 && n.Tag == tag && pairs[n.ID()] == 0 {
				pair(olds[key(m.new, n)], n)
			}
		}
	}
	attribute := func(name string) func(*contents, *tscn.Section) string {
		return func(_ *contents, s *tscn.Section) string { return s.Word(name) }
	}
	by("ext_resource", attribute("path"))
	by("ext_resource", attribute("uid"))
	for _, sameID := range []bool{true, false} { // so that a resource is not paired with a copy made unique
		followed := map[tscn.SectionID]bool{}
		var byUse func(old, new *tscn.Section)
		byUse = func(old, new *tscn.Section) {
			for _, field := range new.Properties {
				olds, news := m.old.subResourcesIn(old.Property(field.Key)), m.new.subResourcesIn(field.Value)
				for i := range min(len(olds), len(news)) {
					o, n := olds[i], news[i]
					if o.Word("id") == n.Word("id") || !sameID && len(olds) == len(news) {
						pair(o, n)
					}
					if pairs[n.ID()] == o.ID() && !followed[n.ID()] {
						followed[n.ID()] = true
						byUse(o, n)
					}
				}
			}
		}
		for n := range m.new.Root().Subtree() {
			byUse(m.old.SectionOf(m.oldOf[n]), m.new.SectionOf(n))
		}
	}
	by("sub_resource", func(c *contents, s *tscn.Section) string { return c.digest(scenetree.KeyOf(s)) })
	by("sub_resource", attribute("id"))
}
