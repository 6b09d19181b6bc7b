package scenemerge

import (
	"slices"
	"sync"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// Kind is what happened to a node.
type Kind uint8

// The kinds. A node that was added or removed is one change, with all below it.
const (
	Changed Kind = iota
	Added
	Removed
	Renamed
	Moved
	Reordered
	Connected
	Disconnected
)

// Key tells a change from every other between the same versions.
type Key struct {
	Kind Kind
	// Node is zero for a change in a resource, which Resource then names.
	Node     model.NodeRef
	Resource tscn.SectionID
	// Field is the name of the property or attribute, or the signal and method of a connection.
	Field string
	// Target is the node that a connection leads to.
	Target model.NodeRef
}

// Change is one difference between two versions.
type Change struct {
	Key
	// Owner is the node that changed, or the first that uses the resource that did. Path is its path in the newer
	// version, if it is there, and starts with the root's name.
	Owner model.NodeRef
	Path  string
	// Property leads from the owner to the value, as in "mesh:size". For a connection it is the signal.
	Property string
	// Old and New are absent where the line is. For Renamed they are the names, for Moved the paths of the parents,
	// for Reordered the names of the sibling before, and for a connection its target's path and method.
	Old, New tscn.Value
}

type differ struct {
	old     *scenetree.Tree
	new     *version
	changes []Change
}

// Diff lists the changes from one version to another: those of nodes in the order of the tree, then those of
// resources and of connections.
func Diff(old, new *tscn.File) []Change {
	if old == new {
		return nil
	}
	new = Identified(old, new)
	d := &differ{old: scenetree.Open(withResourceIDs(old, new))}
	d.new = newVersion(d.old, new)
	d.new.restoreRemoved(d.old)
	mentionOverrides(d.new.Tree, d.old)
	before := map[model.NodeRef]Change{} // taken before the names are aligned
	for ref := range d.new.names {
		d.noteOldPlace(before, ref)
	}
	for ref := range d.new.parents {
		d.noteOldPlace(before, ref)
	}
	previous := d.previousSiblings()
	align(d.old, d.new.Tree)
	for n := range d.new.Root().Subtree() {
		d.compareNode(n, before[n.Ref()], previous[n.Ref()])
	}
	d.compareResources()
	d.compareConnections(d.new.Tree, d.old, Connected)
	d.compareConnections(d.old, d.new.Tree, Disconnected)
	return d.changes
}

// noteOldPlace keeps a node's old name as Old, and its old parent's path as New.
func (d *differ) noteOldPlace(places map[model.NodeRef]Change, ref model.NodeRef) {
	if old := d.old.Find(ref); old != nil {
		place := Change{Old: tscn.MakeString(old.Name())}
		if old.Parent() != nil {
			place.New = tscn.MakeString(old.Parent().FullPath())
		}
		places[ref] = place
	}
}

// previousSiblings has, for each reordered node, the name of the one before it in the old and the new version.
func (d *differ) previousSiblings() map[model.NodeRef][2]tscn.Value {
	previous := map[model.NodeRef][2]tscn.Value{}
	for ref := range d.new.reordered {
		var names [2]tscn.Value
		for i, n := range []*scenetree.Node{d.old.Find(ref), d.new.Find(ref)} {
			if at := slices.Index(n.Parent().Children(), n); at > 0 {
				names[i] = tscn.MakeString(n.Parent().Children()[at-1].Name())
			}
		}
		previous[ref] = names
	}
	return previous
}

func (d *differ) compareNode(n *scenetree.Node, oldPlace Change, previous [2]tscn.Value) {
	ref := n.Ref()
	add := func(kind Kind, name string, old, new tscn.Value) {
		d.changes = append(d.changes,
			Change{Key{Kind: kind, Node: ref, Field: name}, ref, n.FullPath(), name, old, new})
	}
	switch {
	case d.new.addedTo[ref] == ref:
		add(Added, "", tscn.Value{}, tscn.Value{})
	case d.new.removedFrom[ref] == ref:
		add(Removed, "", tscn.Value{}, tscn.Value{})
	}
	if d.new.added(ref) || d.new.lacks(ref) {
		return
	}
	if d.new.renamed(ref) {
		add(Renamed, "", oldPlace.Old, tscn.MakeString(n.Name()))
	}
	if d.new.moved(ref) {
		add(Moved, "", oldPlace.New, tscn.MakeString(n.Parent().FullPath()))
	}
	if d.new.reordered[ref] {
		add(Reordered, "", previous[0], previous[1])
	}
	old, new := d.old.SectionOf(d.old.Find(ref)), d.new.SectionOf(n)
	for _, f := range changedFields(old, new) {
		if !sameContent(d.old, f.in(old), d.new.Tree, f.in(new)) || !d.isAlignmentCopy(f.in(old)) {
			add(Changed, f.name, f.in(old), f.in(new))
		}
	}
}

// isAlignmentCopy reports whether a value of the old version names a resource that aligning it has made.
func (d *differ) isAlignmentCopy(value tscn.Value) (copied bool) {
	scenetree.EachResourceIn(value, func(key scenetree.ResourceKey) {
		section := d.old.Resource(key)
		copied = copied || section != nil && d.old.Original().Index(section.ID()) < 0
	})
	return copied
}

// sameContent reports whether two values name resources, and are the same but for their ids.
func sameContent(tree *scenetree.Tree, a tscn.Value, other *scenetree.Tree, b tscn.Value) bool {
	digested := newContents(tree).withDigests(a)
	return digested != a && digested.String() == newContents(other).withDigests(b).String()
}

func (d *differ) compareResources() {
	users := sync.OnceValue(func() map[scenetree.ResourceKey]resourceUser { return resourceUsers(d.new.Tree) })
	for _, new := range d.new.Resources() {
		old := d.old.Section(new.ID())
		if old == nil {
			continue
		}
		for _, f := range changedFields(old, new) {
			change := Change{
				Key: Key{Resource: new.ID(), Field: f.name}, Path: new.Word("id"), Property: f.name,
				Old: f.in(old), New: f.in(new),
			}
			if user, used := users()[scenetree.KeyOf(new)]; used {
				change.Owner, change.Path, change.Property = user.node.Ref(), user.node.FullPath(),
					user.property+":"+f.name
			}
			d.changes = append(d.changes, change)
		}
	}
}

// compareConnections lists those that one version has and the other lacks, or has with other settings. Those that
// came or went with the node that they start at are left out.
func (d *differ) compareConnections(with, without *scenetree.Tree, kind Kind) {
	others := attachmentsOf(without)
	for _, a := range with.Attachments() {
		key := keyOfAttachment(with, a)
		other := others[key]
		if key.tag != "connection" || d.new.added(key.from) || d.new.lacks(key.from) || d.new.lacks(key.to) ||
			other != nil && len(changedFields(other, with.Section(a.ID))) == 0 {
			continue
		}
		change := Change{Key: key.change(kind), Owner: key.from, Path: a.From.FullPath(), Property: key.signal}
		target := tscn.MakeString(a.To.FullPath() + ":" + key.method + connectionSettings(with.Section(a.ID)))
		if kind == Connected {
			change.New = target
		} else {
			change.Old = target
		}
		d.changes = append(d.changes, change)
	}
}

func connectionSettings(section *tscn.Section) (text string) {
	for _, name := range []string{"flags", "unbinds", "binds"} {
		if value := section.Attribute(name); value.Present() {
			text += " " + name + "=" + value.String()
		}
	}
	return text
}

func (k attachmentKey) change(kind Kind) Key {
	return Key{Kind: kind, Node: k.from, Field: k.signal + ":" + k.method, Target: k.to}
}
