package scenemerge

import (
	"slices"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// Conflict is something that the two sides changed in different ways.
type Conflict struct {
	// Key has the kind Removed if one side removed a node that the other worked on.
	Key
	// Owner, Path and Property are as in a [Change].
	Owner          model.NodeRef
	Path, Property string
	// Kept and Other are the values of the two sides. For Removed, that of the side that removed the node is absent.
	Kept, Other tscn.Value
}

// Options steer a merge. All may be left out.
type Options struct {
	// TakeOther settles a conflict. Without it the kept side wins.
	TakeOther func(Conflict) bool
	// Only picks which of the other side's changes to take. Without it all are.
	Only func(Key) bool
}

// Result is what a merge gives.
type Result struct {
	File      *tscn.File
	Conflicts []Conflict
	// Notes tell of nodes that were renamed because both sides had used the name.
	Notes []string
}

type merger struct {
	Options
	Result
	base *scenetree.Tree
	// The kept side's tree becomes the result.
	kept, other *version

	// dead has the nodes that the result will not have, with the side that removed them or never had them.
	dead map[model.NodeRef]*version
	// restored has the nodes that one side removed and the other's work saved.
	restored map[model.NodeRef]bool
	// placedBy has the side whose parent won, for nodes that both sides moved. Its transform goes with it.
	placedBy map[model.NodeRef]*version
	// arrived has the nodes that take the other side's place among their siblings.
	arrived map[model.NodeRef]bool
	// mergedResources wait to be written until every conflict is known. resourcesDiffer is set if the other side
	// changed any resource.
	mergedResources []*tscn.Section
	resourcesDiffer bool
}

// Merge lays the changes from base to other over kept, which is also a version of base. Kept's bytes stay wherever
// the other side changed nothing. None of the files may be broken.
func Merge(base, kept, other *tscn.File, options Options) Result {
	kept, other = Identified(base, kept), Identified(base, other)
	if other.Equal(base) || other.Equal(kept) {
		return Result{File: kept}
	}
	if options.Only == nil {
		for _, sides := range [][2]*tscn.File{{kept, other}, {other, kept}} {
			if merged := withPlainValues(base, sides[0], sides[1]); merged != nil {
				return Result{File: merged}
			}
		}
	}
	other = withSharedAdditions(base, kept, other)
	base = withResourceIDs(base, kept)
	other = withResourceIDs(other, kept, base)

	m := &merger{
		Options: options, base: scenetree.Open(base), dead: map[model.NodeRef]*version{},
		restored: map[model.NodeRef]bool{}, placedBy: map[model.NodeRef]*version{}, arrived: map[model.NodeRef]bool{},
	}
	m.kept, m.other = newVersion(m.base, kept), newVersion(m.base, other)
	m.kept.restoreRemoved(m.base)
	m.other.restoreRemoved(m.base)
	m.mergePlaces()
	m.separateNames()
	m.kept.UpdatePaths()
	align(m.base, m.kept.Tree)
	align(m.other.Tree, m.kept.Tree)
	mentionOverrides(m.kept.Tree, m.other.Tree)

	m.decideRemovals(m.kept, m.other)
	m.decideRemovals(m.other, m.kept)
	m.mergeResources()
	m.mergeNodes()
	m.mergeAttachments()
	m.mergeOrder()
	m.removeDead()
	m.removeUnusedResources()
	m.File = m.kept.File()
	return m.Result
}

func (m *merger) wanted(key Key) bool { return m.Only == nil || m.Only(key) }

// ask records a conflict, and reports whether the other side wins it.
func (m *merger) ask(conflict Conflict) bool {
	m.Conflicts = append(m.Conflicts, conflict)
	return m.TakeOther != nil && m.TakeOther(conflict)
}

func (m *merger) askAbout(kind Kind, n *scenetree.Node, property string, kept, other tscn.Value) bool {
	return m.ask(Conflict{
		Key{Kind: kind, Node: n.Ref(), Field: property},
		n.Ref(), n.FullPath(), property, kept,
		other,
	})
}

// withSharedAdditions gives a node that both sides added the same id in both. That is one with the same unique_id,
// or the same branch in the same place, as a commit that was picked into both leaves.
func withSharedAdditions(base, kept, other *tscn.File) *tscn.File {
	ours, theirs := newContents(scenetree.Open(kept)), newContents(scenetree.Open(other))
	isNew := func(n *scenetree.Node) bool { return n != nil && n.Owned() && base.Index(n.Ref().Section) < 0 }
	pairs, byID := Pairs{}, byUniqueID(ours.Tree)
	counterpart := func(n *scenetree.Node) *scenetree.Node {
		ref := n.Ref()
		if id, ok := pairs[ref.Section]; ok {
			ref.Section = id
		}
		return ours.Find(ref)
	}
	taken := map[*scenetree.Node]bool{}
	for n := range theirs.Root().Subtree() {
		if !isNew(n) || kept.Index(n.Ref().Section) >= 0 {
			continue
		}
		twin := byID[theirs.SectionOf(n).Word("unique_id")]
		if parent := counterpart(n.Parent()); twin == nil && parent != nil && isNew(parent.Child(n.Name())) &&
			sameBranch(ours, parent.Child(n.Name()), theirs, n) {
			twin = parent.Child(n.Name())
		}
		if isNew(twin) && !taken[twin] && other.Index(twin.Ref().Section) < 0 {
			pairs[n.Ref().Section], taken[twin] = twin.Ref().Section, true
		}
	}
	if len(pairs) == 0 {
		return other
	}
	return other.WithIDs(pairs)
}

func sameBranch(c *contents, a *scenetree.Node, d *contents, b *scenetree.Node) bool {
	x, y := c.SectionOf(a), d.SectionOf(b)
	if c.class(a) != d.class(b) || !slices.Equal(c.features(a), d.features(b)) ||
		!(field{"groups", true}).same(x, y) ||
		x.Attribute("unique_id").Present() && y.Attribute("unique_id").Present() &&
			x.Word("unique_id") != y.Word("unique_id") {
		return false
	}
	for _, child := range a.Children() {
		if !sameBranch(c, child, d, b.Child(child.Name())) {
			return false
		}
	}
	return true
}
