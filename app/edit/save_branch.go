package edit

// This file moves a branch into a scene of its own.

import (
	"fmt"
	"slices"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/internal/nodepath"
	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// SplitBranch makes a node, with what is below it, a scene of its own at a res:// path. It gives that scene's text,
// and the outcome of putting an instance of it in the node's place. The instance keeps the node's name and transform,
// and the connections and exported nodes that lead out of the branch.
func SplitBranch(scene *model.Scene, ref model.NodeRef, res string) (branch *tscn.File, outcome Outcome, err error) {
	outcome, err = Edit(func(tx *Tx) error {
		nodes, err := tx.ownedBelowRoot([]model.NodeRef{ref}, "replace")
		switch {
		case err != nil:
			return err
		case tx.oldFormat():
			return errGodot3
		case res == scene.Path() || slices.Contains(scene.Project().Loads(scene.Path()), res):
			return fmt.Errorf("the branch cannot be saved as %s, because this scene needs that file", res)
		}
		s := &splitter{tx: tx, top: nodes[0]}
		tx.tree.AvoidUniqueNames(s.top)
		branch = s.branchScene(res)
		s.replaceWithInstance(res)
		tx.list(&tx.outcome.Changes.Changed, ref)
		tx.outcome.Changes.All, tx.outcome.Selection = true, []model.NodeRef{ref}
		return nil
	}).Apply(scene)
	return branch, outcome, err
}

type splitter struct {
	tx  *Tx
	top *scenetree.Node
	// outward has the exported nodes that lie outside the branch. Godot finds those when it instances the file that
	// names them, so they stay in the outer scene.
	outward map[*scenetree.Node][]tscn.Field
}

func (s *splitter) pathOf(n *scenetree.Node) tscn.Value {
	return tscn.MakeString(nodepath.Relative(s.top.Path(), n.Path()))
}

func (s *splitter) branchScene(res string) *tscn.File {
	tree := s.tx.tree
	s.outward = map[*scenetree.Node][]tscn.Field{}
	for _, r := range tree.References() {
		section := tree.SectionOf(r.Holder)
		if r.Resource == nil && r.Holder.Within(s.top) && !r.Target.Within(s.top) &&
			slices.Contains(variant.Strings(section.Attribute("node_paths")), r.Property) {
			s.outward[r.Holder] = append(s.outward[r.Holder],
				tscn.Field{Key: r.Property, Value: section.Property(r.Property)})
		}
	}
	var sections []*tscn.Section
	for n := range s.top.Subtree() {
		for _, id := range n.Sections() {
			sections = append(sections, s.inBranchScene(n, tree.Section(id)))
		}
	}
	for _, a := range tree.Attachments() {
		section := tree.Section(a.ID)
		switch {
		case !a.From.Within(s.top) || !a.To.Within(s.top):
		case section.Tag == "connection":
			sections = append(sections,
				withoutIDPaths(section).WithAttribute("from", s.pathOf(a.From)).WithAttribute("to", s.pathOf(a.To)))
		case a.From != s.top:
			sections = append(sections, section.WithAttribute("path", s.pathOf(a.From)))
		}
	}
	resources := inFileOrder(tree.Needed(sections...))
	for i, section := range resources {
		resources[i] = s.fromNewRoot(withAbsolutePath(section, s.tx.scene.Path()))
	}
	file := tscn.Parse(res, "[gd_scene format="+s.tx.scene.File().Sections[0].Attribute("format").String()+"]\n")
	return tscn.Parse(res, string(file.Arranged(slices.Concat(file.Sections, resources, sections)).Bytes()))
}

// fromNewRoot respells those paths in a resource that start at the root of their scene.
func (s *splitter) fromNewRoot(resource *tscn.Section) *tscn.Section {
	for _, field := range resource.Properties {
		if nodepath.StartOf(resource.Word("type"), field.Key) == nodepath.SceneRoot {
			value := variant.MapNodePaths(field.Value, func(old string) string {
				return nodepath.Relative(s.top.Path(), old)
			})
			resource = s.tx.tree.WithProperty(resource, field.Key, value, "")
		}
	}
	return resource
}

// withoutIDPaths drops the unique ids of the nodes on a path, which would start in the wrong scene.
func withoutIDPaths(section *tscn.Section) *tscn.Section {
	for _, attribute := range []string{"parent_id_path", "owner_uid_path", "from_uid_path", "to_uid_path"} {
		section = section.WithAttribute(attribute, tscn.Value{})
	}
	return section
}

// staysOutside reports whether a line of the branch's top belongs to the instance, and not to the new scene.
func staysOutside(field tscn.Field) bool {
	return isTransformLine(field.Key) || field.Key == uniqueName
}

func (s *splitter) inBranchScene(n *scenetree.Node, section *tscn.Section) *tscn.Section {
	section = withoutIDPaths(section).WithAttribute("name", tscn.MakeString(n.Name()))
	for _, field := range s.outward[n] {
		section = scenetree.WithNodeExport(section.WithoutProperty(field.Key), field.Key, false)
	}
	if n != s.top {
		return section.WithAttribute("parent", s.pathOf(n.Parent()))
	}
	for _, field := range section.Properties {
		if staysOutside(field) {
			section = section.WithoutProperty(field.Key)
		}
	}
	return section.WithAttribute("parent", tscn.Value{}).WithAttribute("index", tscn.Value{})
}

func (s *splitter) replaceWithInstance(res string) {
	tree, old := s.tx.tree, s.tx.tree.SectionOf(s.top)
	var gone []*tscn.Section
	for n := range s.top.Subtree() {
		for _, id := range n.Sections() {
			gone = append(gone, tree.Section(id))
		}
	}
	var attributes []tscn.Field
	for _, name := range []string{"name", "parent", "parent_id_path", "index", "unique_id"} {
		if value := old.Attribute(name); value.Present() {
			attributes = append(attributes, tscn.Field{Key: name, Value: value})
		}
	}
	attributes = append(attributes, tscn.Field{Key: "instance", Value: tree.Declare("PackedScene", res, tscn.Value{})})
	kept := slices.DeleteFunc(slices.Clone(old.Properties), func(field tscn.Field) bool { return !staysOutside(field) })
	tree.Collapse(s.top, s.withOutward(s.top, tscn.NewSection("node", attributes, kept)))
	reachesInside := false
	for _, n := range slices.Collect(s.top.Subtree())[1:] {
		if len(s.outward[n]) > 0 {
			override := []tscn.Field{scenetree.TextField("name", n.Name()), scenetree.TextField("parent", "")}
			tree.Describe(n, s.withOutward(n, tscn.NewSection("node", override, nil)))
			reachesInside = true
		}
	}
	for _, a := range slices.Clone(tree.Attachments()) {
		if a.From.Within(s.top) && a.To.Within(s.top) {
			tree.Detach(a.ID)
		} else if a.From.Within(s.top) && a.From != s.top {
			reachesInside = true
		}
	}
	if reachesInside { // or Godot's editor would drop those lines on saving
		tree.MakeEditable(s.top)
	}
	tree.RemoveUnused(tree.Needed(gone...))
}

func (s *splitter) withOutward(n *scenetree.Node, section *tscn.Section) *tscn.Section {
	for _, field := range s.outward[n] {
		section = scenetree.WithNodeExport(s.tx.tree.WithProperty(section, field.Key, field.Value, ""), field.Key, true)
	}
	return section
}
