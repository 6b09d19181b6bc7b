package scenetree

import (
	"slices"

	"github.com/scenescope/scenescope/model/tscn"
)

// Branch is some subtrees with their connections and node paths, ready to be copied any number of times.
type Branch struct {
	source      *Tree
	nodes       []branchNode // parents first
	attachments []branchAttachment
}

type branchNode struct {
	original *Node
	sections []*tscn.Section
	owned    bool
	links    []link
}

type branchAttachment struct {
	section  *tscn.Section
	from, to *Node
}

// NewBranch is an empty branch of nodes from t.
func (t *Tree) NewBranch() *Branch {
	t.BindPaths()
	t.UpdatePaths()
	return &Branch{source: t}
}

// Include adds a node that the file makes, what is below it, and the connections that start there.
func (b *Branch) Include(top *Node) {
	t := b.source
	for _, n := range slices.Collect(top.Subtree()) {
		var sections []*tscn.Section
		for _, id := range n.sections {
			sections = append(sections, t.Section(id))
		}
		b.nodes = append(b.nodes, branchNode{n, sections, n.Owned(), t.linksOf(describedNode{n, t.SectionOf(n)})})
	}
	for _, a := range t.Attachments() {
		if a.From.Within(top) {
			b.IncludeAttachment(t.Section(a.ID), a.From, a.To)
		}
	}
}

// IncludeAs adds one node, whose copies get a given section. Its paths start where the node is. Unless it makes the
// node, the section is an override, and may be nil.
func (b *Branch) IncludeAs(n *Node, section *tscn.Section, makes bool) {
	included := branchNode{original: n, owned: makes}
	if section != nil {
		included.sections, included.links = []*tscn.Section{section}, b.source.linksOf(describedNode{n, section})
	}
	b.nodes = append(b.nodes, included)
}

// OpenInstances gives an editable path to each of the branch's instances that it has a section inside of.
func (b *Branch) OpenInstances() {
	owned, opened := map[*Node]bool{}, map[*Node]bool{}
	for _, n := range b.nodes {
		owned[n.original] = n.owned
		above := n.original.parent
		if _, inBranch := owned[above]; len(n.sections) == 0 || !inBranch || n.owned && owned[above] {
			continue
		}
		for !owned[above] {
			above = above.parent
		}
		if !opened[above] {
			opened[above] = true
			b.IncludeAttachment(newEditable(), above, above)
		}
	}
}

// IncludeAttachment adds a connection or an editable path.
func (b *Branch) IncludeAttachment(section *tscn.Section, from, to *Node) {
	b.attachments = append(b.attachments, branchAttachment{section, from, to})
}

// Sections lists those of the branch's nodes, and then those of its connections.
func (b *Branch) Sections() (sections []*tscn.Section) {
	for _, n := range b.nodes {
		sections = append(sections, n.sections...)
	}
	for _, a := range b.attachments {
		sections = append(sections, a.section)
	}
	return sections
}

// MapResources exchanges the resources that the branch names, for those of the file that it will be copied to.
func (b *Branch) MapResources(change func(ResourceKey) ResourceKey) {
	for i := range b.nodes {
		n := &b.nodes[i]
		for j, section := range n.sections {
			n.sections[j] = b.source.MapResources(section, change)
		}
		n.links = slices.Clone(n.links)
		for j := range n.links {
			l := &n.links[j]
			if l.resource != (ResourceKey{}) {
				l.resource = change(l.resource)
			}
			l.field.Value = mapResourcesIn(l.field.Value, change)
		}
	}
	for i, a := range b.attachments {
		b.attachments[i].section = b.source.MapResources(a.section, change)
	}
}

// Slot is where a copy goes, and what it is called. Before is nil for the last place.
type Slot struct {
	Parent, Before *Node
	Name           string
}

// Insert makes a copy of a branch, and gives its top nodes. slot is asked for each of those in turn.
//
// Paths and connections within the branch lead to the copies. Those that leave it still lead to the same node, or,
// if the branch is from another file, to the node with the same path. The resources that the branch names must be in
// t under the same ids.
func (t *Tree) Insert(b *Branch, slot func(original *Node) Slot) (tops []*Node) {
	t.BindPaths()
	copies := make(map[*Node]*Node, len(b.nodes))
	for _, n := range b.nodes {
		sections := make([]*tscn.Section, len(n.sections))
		for i, section := range n.sections {
			sections[i] = t.withoutIdentity(section, n)
		}
		place := Slot{Parent: copies[n.original.parent], Name: n.original.name}
		isTop := place.Parent == nil
		if isTop {
			place = slot(n.original)
			sections[0] = sections[0].WithAttribute("index", tscn.Value{})
		}
		var copied *Node
		if n.owned {
			copied = t.Add(sections[0].ID(), place.Name, place.Parent, place.Before)
		} else {
			copied = place.Parent.Mention(place.Name)
		}
		for _, section := range sections {
			t.Describe(copied, section)
		}
		if t.isUnique(copied) {
			t.links.unique = append(t.links.unique, copied)
		}
		copies[n.original] = copied
		if isTop {
			tops = append(tops, copied)
		}
	}
	for _, n := range b.nodes {
		t.bind(copies[n.original], t.copiedLinks(b, n.links, copies))
	}
	for _, a := range b.attachments {
		if to := t.counterpart(b, destination{node: a.to}, copies); to.rest == "" || to.node != t.Root() &&
			t.SectionOf(to.node).Attribute("instance").Present() {
			from := t.counterpart(b, destination{node: a.from}, copies)
			t.Attach(withoutIDs(a.section), from.node.Mention(from.rest), to.node.Mention(to.rest))
		}
	}
	return tops
}

func (t *Tree) copiedLinks(b *Branch, originals []link, copies map[*Node]*Node) []link {
	copied := slices.Clone(originals)
	for i := range copied {
		l := &copied[i]
		if from := t.counterpart(b, destination{node: l.from}, copies); from.node != nil {
			l.from = from.node.Mention(from.rest)
		}
		l.to = slices.Clone(l.to)
		for j := range l.to {
			l.to[j] = t.counterpart(b, l.to[j], copies)
		}
	}
	return copied
}

// counterpart is where a destination of a branch's source lies for one copy of the branch.
func (t *Tree) counterpart(b *Branch, d destination, copies map[*Node]*Node) destination {
	if d.node == nil {
		return d
	}
	rest := d.rest
	for at := d.node; at != nil; at = at.parent {
		if copied := copies[at]; copied != nil {
			found := t.follow(copied, "./"+rest)
			found.unique = copies[d.unique]
			return found
		}
		rest = at.name + "/" + rest
	}
	if b.source == t {
		return d
	}
	if same := t.Find(d.node.Ref()); same != nil { // it is another version of the same scene
		return destination{node: same, rest: d.rest}
	}
	return t.follow(t.Root(), d.path())
}

// withoutIdentity drops what only one node may have. Godot gives the copy an id when it next saves.
func (t *Tree) withoutIdentity(section *tscn.Section, n branchNode) *tscn.Section {
	if section.Property("unique_name_in_owner").Present() && t.uniqueNode(n.original.name) != nil {
		section = section.WithoutProperty("unique_name_in_owner")
	}
	return withoutIDs(section)
}

func withoutIDs(section *tscn.Section) *tscn.Section {
	for _, attribute := range []string{
		"unique_id", "parent_id_path", "owner_uid_path", "from_uid_path",
		"to_uid_path",
	} {
		section = section.WithAttribute(attribute, tscn.Value{})
	}
	return section.Copy()
}
