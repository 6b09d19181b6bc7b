package scenemerge

import (
	"slices"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// version is a tree, with how its structure differs from that of a base. All nodes in it are the file's own.
type version struct {
	*scenetree.Tree
	// addedTo and removedFrom give, for each node that came or went, the top one that did so with it.
	addedTo, removedFrom map[model.NodeRef]model.NodeRef
	// removed is in the base's order.
	removed []model.NodeRef
	// names and parents have those that changed, and all those of added nodes.
	names   map[model.NodeRef]string
	parents map[model.NodeRef]model.NodeRef
	// reordered has the nodes that kept their parent, but not their place among its children.
	reordered map[model.NodeRef]bool
	// orders has the children of each node that has new or reordered ones.
	orders map[model.NodeRef][]model.NodeRef
	// inUse is filled by [merger.inUse].
	inUse map[scenetree.ResourceKey]bool
}

func newVersion(base *scenetree.Tree, file *tscn.File) *version {
	v := &version{
		Tree: scenetree.Open(file), addedTo: map[model.NodeRef]model.NodeRef{},
		removedFrom: map[model.NodeRef]model.NodeRef{}, names: map[model.NodeRef]string{},
		parents: map[model.NodeRef]model.NodeRef{}, reordered: map[model.NodeRef]bool{},
		orders: map[model.NodeRef][]model.NodeRef{},
	}
	for n := range v.Root().Subtree() {
		if n.Owned() {
			v.compare(base.Find(n.Ref()), n)
		}
		v.compareOrder(base, n)
	}
	for n := range base.Root().Subtree() {
		if n.Owned() && v.Find(n.Ref()) == nil {
			v.removed, v.removedFrom[n.Ref()] = append(v.removed, n.Ref()), topOf(n, v.removedFrom)
		}
	}
	return v
}

func (v *version) compare(old, n *scenetree.Node) {
	if old == nil {
		v.addedTo[n.Ref()] = topOf(n, v.addedTo)
	}
	if old == nil || old.Name() != n.Name() {
		v.names[n.Ref()] = n.Name()
	}
	if n.Parent() != nil && (old == nil || old.Parent().Ref() != n.Parent().Ref()) {
		v.parents[n.Ref()] = n.Parent().Ref()
	}
}

// topOf is the top of the group that a node's parent is in, or else the node.
func topOf(n *scenetree.Node, groups map[model.NodeRef]model.NodeRef) model.NodeRef {
	if top, ok := groups[ownerOf(n.Parent().Ref())]; ok {
		return top
	}
	return n.Ref()
}

// ownerOf is a node itself, or the instance that it is inside.
func ownerOf(ref model.NodeRef) model.NodeRef { return model.NodeRef{Section: ref.Section} }

func (v *version) compareOrder(base *scenetree.Tree, parent *scenetree.Node) {
	var children, stayed []model.NodeRef
	var positions []int
	for _, child := range parent.Children() {
		if !child.Owned() {
			continue
		}
		children = append(children, child.Ref())
		if old := base.Find(child.Ref()); old != nil && old.Parent().Ref() == parent.Ref() {
			stayed, positions = append(stayed, child.Ref()),
				append(positions, base.Original().Index(child.Ref().Section))
		}
	}
	inOrder := slices.IsSorted(positions)
	if !inOrder {
		for i, out := range scenetree.OutOfOrder(positions) {
			if out {
				v.reordered[stayed[i]] = true
			}
		}
	}
	if !inOrder || len(stayed) < len(children) {
		v.orders[parent.Ref()] = children
	}
}

func (v *version) added(ref model.NodeRef) bool {
	_, ok := v.addedTo[ownerOf(ref)]
	return ok
}

func (v *version) lacks(ref model.NodeRef) bool {
	_, ok := v.removedFrom[ownerOf(ref)]
	return ok
}

func (v *version) moved(ref model.NodeRef) bool {
	_, ok := v.parents[ref]
	return ok && !v.added(ref)
}

func (v *version) renamed(ref model.NodeRef) bool {
	_, ok := v.names[ref]
	return ok && !v.added(ref)
}

// restoreRemoved puts a node with no section where each removed one was, so that paths which still name it are
// bound to it like the base's.
func (v *version) restoreRemoved(base *scenetree.Tree) {
	for _, ref := range v.removed {
		old := base.Find(ref)
		v.Add(ref.Section, old.Name(), v.Mention(old.Parent().Ref()), nil)
	}
}

// align gives a tree the names and parents of another, and a node with no section for each that it lacks.
func align(tree, with *scenetree.Tree) {
	for n := range with.Root().Subtree() {
		if !n.Owned() {
			continue
		}
		own := tree.Find(n.Ref())
		if own == nil {
			tree.BindPaths()
			own = tree.Add(n.Ref().Section, n.Name(), tree.Mention(n.Parent().Ref()), nil)
		}
		if n.Parent() != nil && own.Parent().Ref() != n.Parent().Ref() {
			tree.Move(own, tree.Mention(n.Parent().Ref()), nil)
		}
		tree.Rename(own, n.Name())
	}
	tree.UpdatePaths()
}

// mentionOverrides makes a tree know every node that another has a section for.
func mentionOverrides(tree, from *scenetree.Tree) {
	for n := range from.Root().Subtree() {
		if !n.Owned() && len(n.Sections()) > 0 {
			tree.Mention(n.Ref())
		}
	}
}

// withResourceIDs is a file whose resources have the ids that they have in others, the first that has them. Any
// other id that one of those files uses is exchanged for a free one.
func withResourceIDs(file *tscn.File, others ...*tscn.File) *tscn.File {
	tree := scenetree.Open(file)
	known, byPath, used := map[tscn.SectionID]string{}, map[string]string{}, map[scenetree.ResourceKey]bool{}
	for _, other := range slices.Backward(others) {
		for _, section := range scenetree.Open(other).Resources() {
			known[section.ID()], used[scenetree.KeyOf(section)] = section.Word("id"), true
			if section.Tag == "ext_resource" {
				byPath[section.Word("path")] = section.Word("id")
			}
		}
	}
	changed := map[scenetree.ResourceKey]scenetree.ResourceKey{}
	for _, section := range tree.Resources() {
		key := scenetree.KeyOf(section)
		id, ok := known[section.ID()]
		if !ok && key.Kind == tscn.ExtResource {
			id, ok = byPath[section.Word("path")]
		}
		wanted := scenetree.ResourceKey{Kind: key.Kind, ID: id}
		if !ok {
			for wanted = key; used[wanted]; {
				wanted.ID = tree.FreeID(idPrefix(section), wanted.ID)
			}
			used[wanted] = true
		}
		if wanted != key {
			changed[key] = wanted
		}
	}
	return RenameResources(file, changed)
}

func idPrefix(resource *tscn.Section) string {
	if resource.Tag == "ext_resource" {
		return "1"
	}
	return resource.Word("type")
}

// RenameResources is a file with the ids of some resources exchanged, wherever they are named.
func RenameResources(file *tscn.File, changed map[scenetree.ResourceKey]scenetree.ResourceKey) *tscn.File {
	if len(changed) == 0 {
		return file
	}
	tree := scenetree.Open(file)
	rename := func(key scenetree.ResourceKey) scenetree.ResourceKey {
		if wanted, ok := changed[key]; ok {
			return wanted
		}
		return key
	}
	return file.Rewrite(func(_ int, section *tscn.Section) *tscn.Section {
		if key := scenetree.KeyOf(section); scenetree.IsResource(section) && rename(key) != key {
			section = section.WithAttribute("id", tscn.MakeString(rename(key).ID))
		}
		return tree.MapResources(section, rename)
	})
}

// comparedAttributes are the parts of a header that say something of their own. A change to one is listed as if
// it were a property.
var comparedAttributes = []string{
	"type", "instance", "instance_placeholder", "groups", "path", "flags", "binds",
	"unbinds",
}

// field is a property or one of comparedAttributes.
type field struct {
	name      string
	attribute bool
}

func (f field) in(section *tscn.Section) tscn.Value {
	if f.attribute {
		return section.Attribute(f.name)
	}
	return section.Property(f.name)
}

func (f field) same(a, b *tscn.Section) bool {
	switch {
	case f.attribute && f.name == "groups":
		return slices.Equal(sortedStrings(f.in(a)), sortedStrings(f.in(b)))
	case f.attribute:
		return variant.Equal(f.in(a), f.in(b))
	}
	return variant.Equal(f.in(a), f.in(b)) || variant.Equal(valueOf(a, f.name), valueOf(b, f.name))
}

func sortedStrings(list tscn.Value) []string {
	return slices.Sorted(slices.Values(variant.Strings(list)))
}

// changedFields lists what differs between two versions of a section, in the order of the new one.
func changedFields(old, new *tscn.Section) (changed []field) {
	if old == new || old.String() == new.String() {
		return nil
	}
	for _, name := range comparedAttributes {
		if f := (field{name, true}); !f.same(old, new) && (name != "path" || new.Tag == "ext_resource") {
			changed = append(changed, f)
		}
	}
	seen := map[string]bool{}
	for _, line := range slices.Concat(new.Properties, old.Properties) {
		if f := (field{name: line.Key}); !seen[f.name] && !f.same(old, new) {
			changed = append(changed, f)
		}
		seen[line.Key] = true
	}
	return changed
}

// Differ reports whether two versions of a section say different things, their names and parents aside.
func Differ(old, new *tscn.Section) bool { return len(changedFields(old, new)) > 0 }

// attachmentKey is what makes a connection or an editable path the same one in two versions.
type attachmentKey struct {
	tag, signal, method string
	from, to            model.NodeRef
}

func keyOfAttachment(tree *scenetree.Tree, a *scenetree.Attachment) attachmentKey {
	section := tree.Section(a.ID)
	return attachmentKey{section.Tag, section.Word("signal"), section.Word("method"), a.From.Ref(), a.To.Ref()}
}

func attachmentsOf(tree *scenetree.Tree) map[attachmentKey]*tscn.Section {
	sections := map[attachmentKey]*tscn.Section{}
	for _, a := range slices.Backward(tree.Attachments()) {
		sections[keyOfAttachment(tree, a)] = tree.Section(a.ID)
	}
	return sections
}

// resourceUser is the first node that uses a resource, and the properties that lead to it, as in "mesh:material".
type resourceUser struct {
	node     *scenetree.Node
	property string
}

func resourceUsers(tree *scenetree.Tree) map[scenetree.ResourceKey]resourceUser {
	users := map[scenetree.ResourceKey]resourceUser{}
	var visit func(n *scenetree.Node, prefix string, section *tscn.Section)
	visit = func(n *scenetree.Node, prefix string, section *tscn.Section) {
		instance := tscn.Field{Key: "instance", Value: section.Attribute("instance")}
		for _, line := range append(slices.Clip(section.Properties), instance) {
			scenetree.EachResourceIn(line.Value, func(key scenetree.ResourceKey) {
				if _, seen := users[key]; !seen && tree.Resource(key) != nil {
					users[key] = resourceUser{n, prefix + line.Key}
					visit(n, prefix+line.Key+":", tree.Resource(key))
				}
			})
		}
	}
	for n := range tree.Root().Subtree() {
		visit(n, "", tree.SectionOf(n))
	}
	return users
}
