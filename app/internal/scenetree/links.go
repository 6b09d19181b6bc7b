package scenetree

import (
	"slices"
	"strings"

	"github.com/scenescope/scenescope/internal/nodepath"
	"github.com/scenescope/scenescope/model/tscn"
)

// links has every node path in the file's values, bound to the nodes at its ends.
type links struct {
	holders  []*Node // in the order in which they were bound
	byHolder map[*Node][]link
	unique   []*Node // those that have had a %Name
	// pathsIn says whether a sub-resource, or one that it uses, may have node paths.
	pathsIn map[ResourceKey]bool
	// stale is set when a node has moved since the paths were last spelled.
	stale bool
	// updated has the holders whose values were rewritten.
	updated []*Node
}

// link is one property with node paths, as one holder uses it.
type link struct {
	// resource has the property. It is the zero key if the holder itself does.
	resource ResourceKey
	field    tscn.Field
	from     *Node
	to       []destination // one for each path in the value
}

// describedNode is a node with a section that is, or will be, its own.
type describedNode struct {
	node    *Node
	section *tscn.Section
}

// BindPaths notes where every node path leads, if that has not been done. Renaming, moving and removing call it.
func (t *Tree) BindPaths() {
	if t.links != nil {
		return
	}
	t.nodes()
	if t.boundAhead != nil && len(t.changed) == 0 && !t.rearranged {
		t.links = t.boundAhead
		return
	}
	t.links = &links{byHolder: map[*Node][]link{}, pathsIn: map[ResourceKey]bool{}}
	for n := range t.Root().Subtree() {
		if t.isUnique(n) {
			t.links.unique = append(t.links.unique, n)
		}
	}
	for _, n := range slices.Collect(t.Root().Subtree()) { // binding may mention more nodes
		t.bind(n, t.linksOf(describedNode{n, t.SectionOf(n)}))
	}
}

// Rebind takes in a node's values after they, or those of its resources, were changed. The paths among them must be
// right for the tree as it is now; see [Tree.HoldsPaths].
func (t *Tree) Rebind(n *Node) {
	if t.links == nil || n == nil {
		return
	}
	if t.isUnique(n) && !slices.Contains(t.links.unique, n) {
		t.links.unique = append(t.links.unique, n)
	}
	clear(t.links.pathsIn)
	t.bind(n, t.linksOf(describedNode{n, t.SectionOf(n)}))
}

// Bound reports whether the paths have been bound.
func (t *Tree) Bound() bool { return t.links != nil }

// HoldsPaths reports whether a node has bound paths, so that [Tree.UpdatePaths] must come before its values are read.
func (t *Tree) HoldsPaths(n *Node) bool { return t.links != nil && len(t.links.byHolder[n]) > 0 }

func (t *Tree) bind(holder *Node, found []link) {
	_, listed := t.links.byHolder[holder]
	if !listed && len(found) > 0 {
		t.links.holders = append(t.links.holders, holder)
	}
	if listed || len(found) > 0 {
		t.links.byHolder[holder] = found
	}
}

func (t *Tree) pathsMoved() {
	if t.links != nil {
		t.links.stale = true
	}
}

func (t *Tree) linksOf(holder describedNode) (found []link) {
	add := func(resource ResourceKey, class string, field tscn.Field) {
		paths := nodepath.All(class, field)
		if len(paths) == 0 {
			return
		}
		l := link{resource: resource, field: field, from: t.startNode(holder, nodepath.StartOf(class, field.Key))}
		for _, written := range paths {
			nodes, _ := nodepath.Split(written)
			l.to = append(l.to, t.follow(l.from, nodes))
		}
		found = append(found, l)
	}
	if implied := nodepath.Implied(holder.section); implied != "" {
		add(ResourceKey{}, "", tscn.Field{Key: implied, Value: tscn.MakeNodePath(nodepath.DefaultRoot)})
	}
	inResources := false
	for _, field := range holder.section.Properties {
		add(ResourceKey{}, "", field)
		EachResourceIn(field.Value, func(key ResourceKey) { inResources = inResources || t.mayHavePaths(key) })
	}
	if inResources {
		for _, resource := range t.Needed(holder.section) {
			for _, field := range resource.Properties {
				add(KeyOf(resource), resource.Word("type"), field)
			}
		}
	}
	return found
}

func (t *Tree) mayHavePaths(key ResourceKey) bool {
	has, known := t.links.pathsIn[key]
	if section := t.Resource(key); !known && section != nil {
		t.links.pathsIn[key] = false // ends a loop of references
		has = strings.Contains(section.String(), "NodePath(") || section.Property("filters").Present()
		EachResource(section, func(used ResourceKey) { has = has || t.mayHavePaths(used) })
		t.links.pathsIn[key] = has
	}
	return has
}

// resourceVersions has the resources with paths, as one holder needs them to be.
type resourceVersions map[ResourceKey]*tscn.Section

// UpdatePaths rewrites the node paths that no longer lead where they did.
func (t *Tree) UpdatePaths() {
	if t.links == nil || !t.links.stale {
		return
	}
	t.links.stale = false
	holders := slices.DeleteFunc(slices.Clone(t.links.holders), (*Node).Removed)
	needs, inPlace := make([]resourceVersions, len(holders)), resourceVersions{}
	for i, holder := range holders {
		needs[i] = t.updateHolder(holder)
		for key, version := range needs[i] {
			// A shared resource stays as it is if that suits any of its holders.
			if inPlace[key] == nil || version == t.Resource(key) {
				inPlace[key] = version
			}
		}
	}
	for _, version := range inPlace {
		t.Put(version)
	}
	for i, holder := range holders {
		if len(needs[i]) > 0 {
			t.separateResources(holder, needs[i])
		}
	}
}

// updateHolder rewrites a node's own paths, and gives what it needs of its resources.
func (t *Tree) updateHolder(holder *Node) resourceVersions {
	needs, changed := resourceVersions{}, false
	bound := t.links.byHolder[holder]
	for i := range bound {
		l, section := &bound[i], t.SectionOf(holder)
		if l.resource != (ResourceKey{}) {
			if needs[l.resource] == nil {
				needs[l.resource] = t.Resource(l.resource)
			}
			section = needs[l.resource]
		}
		if section == nil || section.Tag == "" {
			delete(needs, l.resource)
			continue
		}
		next := 0
		value := nodepath.Map(resourceClass(section), l.field, func(written string) string {
			next++
			return t.respell(written, l.from, l.to[next-1])
		})
		if value == l.field.Value {
			continue
		}
		l.field.Value, changed = value, true
		section = t.WithProperty(section, l.field.Key, value, "script")
		if IsResource(section) {
			needs[l.resource] = section
		} else {
			t.Put(section)
		}
	}
	if changed {
		t.links.updated = append(t.links.updated, holder)
	}
	return needs
}

func resourceClass(section *tscn.Section) string {
	if IsResource(section) {
		return section.Word("type")
	}
	return ""
}

// separateResources gives a holder copies of the shared resources whose paths are wrong for it. That happens when
// two duplicates share an animation, and a node is renamed in one of them.
func (t *Tree) separateResources(holder *Node, needs resourceVersions) {
	copies := map[ResourceKey]ResourceKey{}
	toCopy := func(key ResourceKey) ResourceKey {
		if copied, ok := copies[key]; ok {
			return copied
		}
		return key
	}
	for _, shared := range t.Needed(t.SectionOf(holder)) {
		version := shared
		if needed := needs[KeyOf(shared)]; needed != nil {
			version = needed
		}
		version = t.MapResources(version, toCopy)
		if version.String() != shared.String() {
			id := tscn.MakeString(t.FreeID(shared.Word("type"), shared.Word("id")))
			copies[KeyOf(shared)] = KeyIn(t.AddResource(version.Copy().WithAttribute("id", id)))
		}
	}
	if len(copies) == 0 {
		return
	}
	t.Put(t.MapResources(t.SectionOf(holder), toCopy))
	bound := t.links.byHolder[holder]
	for i := range bound {
		bound[i].resource = toCopy(bound[i].resource)
		section := t.SectionOf(holder)
		if bound[i].resource != (ResourceKey{}) {
			section = t.Resource(bound[i].resource)
		}
		if value := section.Property(bound[i].field.Key); value.Present() {
			bound[i].field.Value = value
		}
	}
}

// Updated lists the nodes whose values, or whose resources' values, [Tree.UpdatePaths] has rewritten.
func (t *Tree) Updated() []*Node {
	if t.links == nil {
		return nil
	}
	return t.links.updated
}

// Reference is a node path in a value.
type Reference struct {
	Holder *Node
	// Resource is the section that has the property, or nil if the holder itself does.
	Resource *tscn.Section
	Property string
	// Target is the last node on the path that the file knows of.
	Target *Node
	// Rest is the part of the path beyond Target.
	Rest string
}

func (r Reference) String() string {
	if r.Resource == nil {
		return r.Holder.FullPath() + ":" + r.Property
	}
	return r.Property + " in the " + r.Resource.Word("type") + " of " + r.Holder.FullPath()
}

// References lists the node paths of the nodes that are left. Their targets may have been removed.
func (t *Tree) References() (all []Reference) {
	t.BindPaths()
	for _, holder := range t.links.holders {
		for _, l := range t.links.byHolder[holder] {
			for _, to := range l.to {
				if !holder.removed && to.node != nil {
					all = append(all, Reference{holder, t.Resource(l.resource), l.field.Key, to.node, to.rest})
				}
			}
		}
	}
	return all
}
