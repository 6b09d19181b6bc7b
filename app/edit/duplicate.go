package edit

import (
	"context"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/internal/nodepath"
	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// Duplicate puts a copy of each node, with what is below it, after that node, and selects the copies. References
// among the nodes lead to the copies.
func (tx *Tx) Duplicate(refs ...model.NodeRef) ([]model.NodeRef, error) {
	for _, ref := range refs {
		if _, err := tx.existing(ref); err != nil {
			return nil, err
		}
		if ref == tx.Root() {
			return nil, onlyRoot("duplicate")
		}
	}
	refs = tx.Topmost(refs)
	branch, err := branchOf(tx, refs...)
	if err != nil {
		return nil, err
	}
	places := tx.placesAfter(refs)
	copies := tx.insert(branch, func(i int, name string) (Place, string) { return places[i], name })
	tx.Select(copies...)
	return copies, nil
}

// placesAfter is [Tx.After] for many nodes, with one pass over each family.
func (d *draft) placesAfter(refs []model.NodeRef) []Place {
	places, next := make([]Place, len(refs)), map[model.NodeRef]model.NodeRef{}
	for i, ref := range refs {
		parent, _ := d.Parent(ref)
		if _, known := next[ref]; !known {
			var later model.NodeRef
			for _, sibling := range slices.Backward(d.Children(parent)) {
				next[sibling], later = later, sibling
			}
		}
		places[i] = Place{parent, next[ref]}
	}
	return places
}

// insert makes one copy of a branch. where gives the place and the wanted name of each of its top nodes.
func (tx *Tx) insert(branch *scenetree.Branch, where func(i int, name string) (Place, string)) (refs []model.NodeRef) {
	var places []Place
	tops := tx.tree.Insert(branch, func(original *scenetree.Node) scenetree.Slot {
		at, name := where(len(places), original.Name())
		parent, before := tx.slot(at)
		places = append(places, at)
		return scenetree.Slot{Parent: parent, Before: before, Name: tx.freeName(at.Parent, name)}
	})
	for i, top := range tops {
		tx.arrive(top.Ref(), places[i])
		refs = append(refs, top.Ref())
	}
	return refs
}

// insertInherited makes a copy of a node that another file makes, at some place.
func (tx *Tx) insertInherited(n model.Node, at Place) []model.NodeRef {
	branch := tx.tree.NewBranch()
	includeInherited(tx, branch, n)
	return tx.insert(branch, func(_ int, name string) (Place, string) { return at, name })
}

// branchOf captures nodes for copying. None may lie below another.
func branchOf(tx *Tx, refs ...model.NodeRef) (*scenetree.Branch, error) {
	if slices.ContainsFunc(refs, isInner) {
		if tx.oldFormat() {
			return nil, errGodot3
		}
		if _, err := tx.Scene(context.Background()); err != nil {
			return nil, err
		}
	}
	branch := tx.tree.NewBranch()
	for _, ref := range refs {
		if isInner(ref) {
			top, _ := tx.scene.Lookup(ref)
			includeInherited(tx, branch, top)
		} else {
			branch.Include(tx.tree.Find(ref))
		}
	}
	return branch, nil
}

// includeInherited adds a node that other files make. It is written out with every value that it ends up with,
// and with the connections that those files give it. Instances within it stay instances.
func includeInherited(tx *Tx, branch *scenetree.Branch, top model.Node) {
	var visit func(n, inInstance model.Node)
	visit = func(n, inInstance model.Node) {
		own, attributes := tx.tree.Mention(n.Ref()),
			[]tscn.Field{scenetree.TextField("name", ""), scenetree.TextField("parent", "")}
		makes := inInstance.Scene() == nil
		if scene, err := tx.scene.Project().Load(context.Background(), n.InstanceOf()); makes && err == nil {
			inInstance = scene.Root()
			instance := tx.tree.Declare("PackedScene", scene.Path(), scene.File().Sections[0].Attribute("uid"))
			attributes = append(attributes, tscn.Field{Key: "instance", Value: instance})
		} else if makes {
			attributes = slices.Insert(attributes, 1, scenetree.TextField("type", n.Class()))
		}
		section := flattened(tx, n, inInstance, attributes)
		if !makes && len(section.Properties) == 0 && !section.Attribute("groups").Present() {
			section = nil
		}
		branch.IncludeAs(own, section, makes)
		for child := range n.Children() {
			var counterpart model.Node
			if inInstance.Scene() != nil {
				counterpart, _ = inInstance.Child(child.Name())
			}
			visit(child, counterpart)
		}
	}
	visit(top, model.Node{})
	branch.OpenInstances()
	for _, c := range connectionsAround(top) {
		branch.IncludeAttachment(c.section, tx.tree.Mention(c.from.Ref()), tx.tree.Mention(c.to.Ref()))
	}
}

// flattened is one section with all that the files say of a node, beyond what its instanced scene does.
func flattened(tx *Tx, n, inInstance model.Node, attributes []tscn.Field) *tscn.Section {
	settings, inherited := slices.Collect(n.Properties().Settings()), tscn.MakeTransform(geom.Identity())
	if inInstance.Scene() != nil {
		settings = settings[min(len(settings), len(slices.Collect(inInstance.Properties().Settings()))):]
		inherited = tscn.MakeTransform(inInstance.Local())
	}
	fields := importedAll(tx, n, settings)
	for i, field := range fields {
		// A unique name means another node, or none, outside the scene that it was written in.
		fields[i].Value = variant.MapNodePaths(field.Value, func(written string) string {
			nodes, subnames := nodepath.Split(written)
			if target, ok := n.Resolve(nodes); ok && strings.Contains(nodes, "%") {
				return nodepath.Relative(n.Path(), target.Path()) + subnames
			}
			return written
		})
	}
	section, holder := tscn.NewSection("node", attributes, fields).WithoutProperty(uniqueName), ownerOf(n, n.Path())
	for _, field := range section.Properties { // an override's lines come last, and belong further up
		property, ofClass := holder.class.Property(field.Key)
		overrules := slices.ContainsFunc(otherSpellings(property), func(other string) bool {
			return section.Property(other).Present()
		})
		if ofClass && !overrules {
			section = withLine(tx, section.WithoutProperty(field.Key), holder, field.Key, field.Value)
		}
	}
	var groups []string
	for _, layer := range n.Properties().Sections() {
		for _, name := range variant.Strings(layer.Attribute("node_paths")) {
			section = scenetree.WithNodeExport(section, name, section.Property(name).Present())
		}
		groups = append(groups, variant.Strings(layer.Attribute("groups"))...)
	}
	groups = slices.DeleteFunc(groups, func(group string) bool {
		return inInstance.Scene() != nil && inInstance.InGroup(group)
	})
	if len(groups) > 0 {
		slices.Sort(groups)
		section = scenetree.WithOrderedAttribute(section, "groups", variant.StringArray(slices.Compact(groups)))
	}
	if n.Is(model.Node3D) {
		section = withValue(tx, section, holder, "transform", tscn.MakeTransform(n.Local()), inherited)
	}
	return section
}

type connection struct {
	section  *tscn.Section
	from, to model.Node
}

// connectionsAround lists the connections that start at or below a node, from the scenes that contain it.
func connectionsAround(top model.Node) (found []connection) {
	inside := map[model.Node]bool{}
	for n := range top.Subtree() {
		inside[n] = true
	}
	for root, ok := top.Parent(); ok; root, ok = root.Parent() {
		for file, section := range root.Properties().Sections() {
			if section.Attribute("parent").Present() {
				continue // the node is not the root of this file
			}
			for _, s := range file.Sections {
				if s.Tag != "connection" {
					continue
				}
				from, fromFound := root.Resolve(s.Word("from"))
				if to, toFound := root.Resolve(s.Word("to")); fromFound && toFound && inside[from] {
					found = append(found, connection{s, from, to})
				}
			}
		}
	}
	return found
}
