package edit

import (
	"context"
	"path"
	"slices"

	"github.com/scenescope/scenescope/app/internal/scenemerge"
	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// ChangeKind is what happened to a node or resource.
type ChangeKind uint8

// The kinds.
const (
	Changed ChangeKind = iota
	Added
	Removed
	Renamed
	WasBaked
	WasUnbaked
	// Moved is a node with another parent. Its change of transform is part of that.
	Moved
	// Reordered is a node with another place among the same siblings.
	Reordered
	Connected
	Disconnected
)

// Change is one difference between the saved file and the edited one.
type Change struct {
	Kind ChangeKind
	// Subject is the path of the node, or of the first node that uses the resource. For a resource that no node
	// uses, it is the id.
	Subject string
	// Property leads from the node to the value, as in "mesh:size". For a connection it is the signal.
	Property string
	// Old and New are absent where the line is. For Renamed they are the names, for Moved the paths of the parents,
	// for Reordered the names of the sibling before, and for a connection its target's path and method.
	Old, New tscn.Value
	// Node is the one that Subject names.
	Node model.NodeRef

	key scenemerge.Key
}

var changeKinds = [...]ChangeKind{
	scenemerge.Changed: Changed, scenemerge.Added: Added, scenemerge.Removed: Removed, scenemerge.Renamed: Renamed,
	scenemerge.Moved: Moved, scenemerge.Reordered: Reordered, scenemerge.Connected: Connected,
	scenemerge.Disconnected: Disconnected,
}

// Diff lists the pending changes. A node that was added, removed or baked is one change, whatever lies below it, and
// a path that only followed a renamed or moved node is none.
func Diff(saved, edited *tscn.File) (changes []Change) {
	found := scenemerge.Diff(saved, edited)
	moved, baked, copies := map[model.NodeRef]bool{}, map[model.NodeRef]bool{}, map[string]bool{}
	for _, c := range found {
		moved[c.Node] = moved[c.Node] || c.Kind == scenemerge.Moved
		if isBake(c) {
			baked[c.Node] = true
			for _, name := range append(variant.Strings(c.Old.Map()["copies"]),
				variant.Strings(c.New.Map()["copies"])...) {
				copies[c.Path+"/"+name] = true
			}
		}
	}
	for _, c := range found {
		change := Change{changeKinds[c.Kind], c.Path, c.Property, c.Old, c.New, c.Owner, c.Key}
		switch {
		case isBake(c):
			change = Change{Kind: WasBaked, Subject: c.Path, Node: c.Node, key: c.Key}
			if c.Old.Present() {
				change.Kind = WasUnbaked
			}
		case copies[c.Path] && (c.Kind == scenemerge.Added || c.Kind == scenemerge.Removed),
			c.Kind == scenemerge.Changed &&
				(baked[c.Node] && isGeneratorLine(c) || moved[c.Node] && isTransformLine(c.Field)):
			continue
		}
		changes = append(changes, change)
	}
	return changes
}

func isBake(c scenemerge.Change) bool {
	return c.Field == bakedKey && c.Old.Present() != c.New.Present()
}

// isGeneratorLine reports whether a change is to one of the lines that baking takes off a generator.
func isGeneratorLine(c scenemerge.Change) bool {
	combiner, _ := model.ClassNamed("CSGCombiner3D")
	_, ofClass := combiner.Property(c.Field)
	return !ofClass && !isTransformLine(c.Field)
}

// Revert takes back one pending change and leaves the others. Taking back an added node puts the older nodes that
// were moved below it back where they were.
func Revert(change Change, saved *tscn.File) Edit {
	return func(tx *Tx) error {
		if change.Kind == WasBaked {
			if _, ok := tx.Node(change.Node); !ok { // the change is from a diff of files that were read apart
				return Unbake(change.Subject)(tx)
			}
			return tx.Unbake(change.Node)
		}
		edited := tx.file()
		saved := scenemerge.Identified(edited, saved)
		undoing := undoingOf(change, saved, edited)
		merged := scenemerge.Merge(edited, edited, saved, scenemerge.Options{Only: undoing})
		for _, note := range merged.Notes {
			tx.Note(note)
		}
		tx.outcome.Changes.All = true
		clear(tx.poses)
		return tx.continueFrom(context.Background(), merged.File)
	}
}

// undoingOf picks, among the changes that lead from the edited file back to the saved one, those that take back one
// pending change.
func undoingOf(change Change, saved, edited *tscn.File) func(scenemerge.Key) bool {
	tree, old := scenetree.Open(edited), scenetree.Open(saved)
	wanted := map[scenemerge.Key]bool{}
	want := func(kind scenemerge.Kind, node model.NodeRef, fields ...string) {
		wanted[scenemerge.Key{Kind: kind, Node: node}] = true
		for _, field := range fields {
			wanted[scenemerge.Key{Node: node, Field: field}] = true
		}
	}
	transform := append(otherSpellings(model.Property{Name: "transform"}), "transform")
	switch key := change.key; change.Kind {
	case Added:
		want(scenemerge.Removed, key.Node)
		for n := range subtreeOf(tree, key.Node) {
			if n.Owned() && old.Find(n.Ref()) != nil && old.Find(n.Parent().Ref()) == nil {
				want(scenemerge.Moved, n.Ref(), transform...)
				want(scenemerge.Renamed, n.Ref())
				// Wrapping a cutter hands its operation to the generator.
				operation := old.SectionOf(old.Find(n.Ref())).Property("operation")
				if variant.Equal(operation, tree.SectionOf(n.Parent()).Property("operation")) {
					want(scenemerge.Moved, n.Ref(), "operation")
				}
			}
		}
	case Removed:
		want(scenemerge.Added, key.Node)
	case Moved:
		want(scenemerge.Moved, key.Node, transform...)
	case WasUnbaked:
		return undoingOfUnbake(key.Node, saved, edited)
	case Connected, Disconnected:
		key.Kind = scenemerge.Connected + scenemerge.Disconnected - key.Kind
		wanted[key] = true
	default:
		wanted[key] = true
	}
	return func(key scenemerge.Key) bool { return wanted[key] }
}

func subtreeOf(tree *scenetree.Tree, ref model.NodeRef) func(func(*scenetree.Node) bool) {
	if n := tree.Find(ref); n != nil {
		return n.Subtree()
	}
	return func(func(*scenetree.Node) bool) {}
}

// undoingOfUnbake picks the generator's own lines, its copies, and what baking had changed in the template.
func undoingOfUnbake(generator model.NodeRef, saved, edited *tscn.File) func(scenemerge.Key) bool {
	old := scenetree.Open(saved)
	baked := old.Mention(generator)
	record := old.SectionOf(baked).Property(bakedKey).Map()
	wanted := map[scenemerge.Key]bool{}
	for _, name := range variant.Strings(record["copies"]) {
		if n := baked.Child(name); n != nil && edited.Index(n.Ref().Section) < 0 {
			wanted[scenemerge.Key{Kind: scenemerge.Added, Node: n.Ref()}] = true
		}
	}
	switches := append(slices.Clip(record[switchedOffKey].Items()),
		tscn.MakeArray(record["template"], tscn.MakeString("visible")))
	for _, item := range switches {
		if parts := item.Items(); len(parts) >= 2 && parts[0].Present() {
			wanted[scenemerge.Key{
				Node:  baked.Mention(variant.Text(parts[0])).Ref(),
				Field: variant.Text(parts[1]),
			}] = true
		}
	}
	return func(key scenemerge.Key) bool {
		return wanted[key] || key.Kind == scenemerge.Changed && key.Node == generator &&
			isGeneratorLine(scenemerge.Change{Key: key})
	}
}

// placeOf is the path of a node that a section makes. That of an override may be spelled anew with no change.
func placeOf(section *tscn.Section) string {
	if section.Tag != "node" || !section.CreatesNode() {
		return ""
	}
	return path.Join(section.Word("parent"), section.Word("name"))
}

// RemoveUnused drops what earlier edits added and later ones left unused: resources, empty overrides and editable
// paths. If no change is left, it gives the saved file itself.
func RemoveUnused(saved, edited *tscn.File) *tscn.File {
	if saved == edited {
		return saved
	}
	edited = scenemerge.Identified(saved, edited)
	tree, differs := scenetree.Open(edited), false
	var resources, editable []*tscn.Section
	usedByNode := map[scenetree.ResourceKey]bool{} // spares a search of the whole file
	for old, section := range tscn.Differences(saved, edited) {
		if section != nil && section.Tag == "node" {
			scenetree.EachResource(section, func(key scenetree.ResourceKey) { usedByNode[key] = true })
		}
		switch {
		case section == nil:
			differs = differs || old.Tag == "node" && old.CreatesNode()
		case old != nil:
			differs = differs || scenemerge.Differ(old, section) || placeOf(old) != placeOf(section)
		case section.CreatesNode() && section.Tag == "node":
			differs = true
		case scenetree.IsResource(section):
			resources = append(resources, section)
		case section.Tag == "editable":
			editable = append(editable, section)
		case section.Tag == "node" && !section.CreatesNode() && len(section.Properties) == 0 &&
			!section.Attribute("groups").Present() && len(tree.NodeOf(section.ID()).Sections()) == 1:
			tree.DropOverride(tree.NodeOf(section.ID()))
		}
	}
	for _, section := range editable {
		if !tree.Root().Mention(section.Word("path")).ReachesIntoInstance() {
			tree.Detach(section.ID())
		}
	}
	tree.RemoveUnused(slices.DeleteFunc(resources, func(r *tscn.Section) bool {
		return usedByNode[scenetree.KeyOf(r)]
	}))
	edited = tree.File()
	if !differs && len(scenemerge.Diff(saved, edited)) == 0 {
		return saved
	}
	return edited
}
