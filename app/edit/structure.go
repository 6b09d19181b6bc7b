package edit

// This file adds, renames, moves and deletes nodes.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// NodeSpec describes a node to add.
type NodeSpec struct {
	// Name gets a number if it is taken. Without one the node is named after its class or its scene's root.
	Name string
	// Class is that of a plain node. Scene is the res:// path of a scene or model to instance in its stead.
	Class, Scene string
	// World is where the node goes. If it is nil, the node sits at its parent's origin.
	World      *geom.Transform
	Properties []Assigned
}

// Assigned is a property with its value.
type Assigned struct {
	Name    string
	Content Content
}

// Add adds a node or an instance, and selects it. A new CSG root has collision.
func (tx *Tx) Add(at Place, spec NodeSpec) (ref model.NodeRef, err error) {
	if _, err := tx.existing(at.Parent); err != nil {
		return ref, err
	}
	if tx.oldFormat() {
		return ref, errGodot3
	}
	attributes := []tscn.Field{scenetree.TextField("name", ""), scenetree.TextField("parent", "")}
	name := spec.Class
	if spec.Scene == "" {
		attributes = slices.Insert(attributes, 1, scenetree.TextField("type", spec.Class))
	} else {
		scene, err := instantiable(tx, spec.Scene)
		if err != nil {
			return ref, err
		}
		instance := tx.tree.Declare("PackedScene", scene.Path(), scene.File().Sections[0].Attribute("uid"))
		attributes, name = append(attributes, tscn.Field{Key: "instance", Value: instance}), scene.Root().Name()
	}
	if wanted := strings.TrimSpace(spec.Name); wanted != "" {
		name = wanted
	}
	ref = tx.create(at, tx.freeName(at.Parent, name), tscn.NewSection("node", attributes, nil))
	if n, _ := tx.Node(ref); spec.World != nil && n.Is(model.Node3D) {
		if err := tx.SetWorld(ref, *spec.World); err != nil {
			return ref, err
		}
	}
	if spec.Scene == "" && tx.isCSG(ref) && !tx.isCSG(at.Parent) {
		tx.setOnNode(ref, "use_collision", tscn.MakeBool(true)) // or the player would fall through
	}
	for _, assigned := range spec.Properties {
		value, err := tx.encodeValue(assigned.Content)
		if err != nil {
			return ref, err
		}
		tx.setOnNode(ref, assigned.Name, value)
	}
	tx.Select(ref)
	return ref, nil
}

func (tx *Tx) create(at Place, name string, section *tscn.Section) model.NodeRef {
	parent, before := tx.slot(at)
	n := tx.tree.Add(section.ID(), name, parent, before)
	tx.tree.Describe(n, section)
	tx.arrive(n.Ref(), at)
	tx.touch(n.Ref())
	return n.Ref()
}

// arrive records a node that has just been put into the tree.
func (tx *Tx) arrive(ref model.NodeRef, at Place) {
	tx.joinFamily(ref, at)
	tx.list(&tx.outcome.Changes.Added, ref)
}

// instantiable loads a scene or a model, unless an instance of it would make this scene contain itself.
func instantiable(tx *Tx, res string) (*model.Scene, error) {
	scene, err := tx.scene.Project().Load(context.Background(), res)
	if err != nil {
		return nil, err
	}
	return scene, checkNoLoop(tx, scene.Path())
}

func checkNoLoop(tx *Tx, res string) error {
	if own := tx.scene.Path(); res == own || slices.Contains(tx.scene.Project().Loads(res), own) {
		return fmt.Errorf("%s cannot be instanced here, because %s would then contain itself", res, own)
	}
	return nil
}

// freeName is the wanted name, made legal, and with a number if one of a parent's children has it.
func (d *draft) freeName(parent model.NodeRef, wanted string) string {
	// Counting on from the last name given keeps a thousand nodes of one name from trying a million.
	key, from := parent.Child(wanted), wanted
	if _, taken := d.child(parent, wanted); taken && d.lastNames[key] != "" {
		from = d.lastNames[key]
	}
	d.lastNames[key] = d.freeNameFor(model.NodeRef{}, parent, from)
	return d.lastNames[key]
}

func (d *draft) freeNameFor(ref, parent model.NodeRef, wanted string) string {
	return model.FreeName(model.LegalName(wanted), func(name string) bool {
		sibling, taken := d.child(parent, name)
		return taken && sibling != ref
	})
}

// Rename gives a node a new name. Every path in the file that leads to or through it follows.
func (tx *Tx) Rename(ref model.NodeRef, name string) error {
	n, err := tx.owned(ref, "rename")
	if err != nil {
		return err
	}
	name = strings.TrimSpace(name)
	if name == "" {
		return errors.New("a node needs a name")
	}
	free := model.LegalName(name)
	if parent, ok := tx.Parent(ref); ok {
		free = tx.freeNameFor(ref, parent, name)
	}
	if free != name {
		tx.Note(fmt.Sprintf("The name %s is taken or is not allowed, so the node is called %s.", name, free))
	}
	tx.rename(n, free)
	return nil
}

func (tx *Tx) rename(n *scenetree.Node, name string) {
	if name == n.Name() {
		return
	}
	ref, wasUnique := n.Ref(), tx.tree.SectionOf(n).Property(uniqueName).Present()
	clashes := wasUnique && tx.tree.HasUniqueName(name)
	tx.tree.Rename(n, name)
	tx.restructured, tx.changed[ref] = true, true
	delete(tx.previews, ref)
	tx.list(&tx.outcome.Changes.Moved, ref)
	if clashes {
		tx.tree.Put(tx.tree.SectionOf(n).WithoutProperty(uniqueName))
		tx.Note(fmt.Sprintf("Another node is %%%s already, so this one has no unique name any more.", name))
	}
}

const uniqueName = "unique_name_in_owner"

// Move gives nodes another parent or another place among their siblings, in the order in which the tree has them.
// They stay where they are in the world, and every path in the file follows.
func (tx *Tx) Move(to Place, refs ...model.NodeRef) error {
	if _, err := tx.existing(to.Parent); err != nil {
		return err
	}
	if _, err := tx.ownedBelowRoot(refs, "move"); err != nil {
		return err
	}
	refs = tx.Topmost(refs)
	for slices.Contains(refs, to.Before) {
		to = tx.After(to.Before)
	}
	for _, ref := range refs {
		// The file and the scene disagree about what is below a node whose name an instanced scene has taken too.
		if tx.Within(to.Parent, ref) || tx.tree.Mention(to.Parent).Within(tx.tree.Find(ref)) {
			return fmt.Errorf("%s cannot be moved into itself", tx.Path(ref))
		}
		n, _ := tx.Node(ref)
		worldFromParent := tx.parentWorld(ref)
		world := worldFromParent.Mul(tx.Local(ref))
		tx.reparent(ref, to)
		if n.Is(model.Node3D) && !n.Properties().Bool("top_level") && tx.parentWorld(ref) != worldFromParent {
			if err := tx.SetWorld(ref, world); err != nil {
				return err
			}
		}
	}
	return nil
}

// reparent moves a node with its local transform as it is.
func (tx *Tx) reparent(ref model.NodeRef, to Place) {
	n := tx.tree.Find(ref)
	from, _ := tx.Parent(ref)
	name := n.Name()
	if from != to.Parent {
		name = tx.freeName(to.Parent, name)
	}
	if name != n.Name() {
		tx.Note(fmt.Sprintf("%s has a child called %s already, so the node is now %s.", tx.Path(to.Parent), n.Name(),
			name))
	}
	tx.leaveFamily(ref, from)
	parent, before := tx.slot(to)
	tx.tree.Move(n, parent, before)
	tx.rename(n, name)
	tx.joinFamily(ref, to)
	tx.list(&tx.outcome.Changes.Moved, ref)
}

// Group puts nodes under a new one of some class, which takes the place and position of the first, and selects it.
func (tx *Tx) Group(class string, refs ...model.NodeRef) (group model.NodeRef, err error) {
	if _, err := tx.ownedBelowRoot(refs, "group"); err != nil || len(refs) == 0 {
		return group, errors.Join(err, errIfNone(refs))
	}
	refs = tx.Topmost(refs)
	parent, _ := tx.Parent(refs[0])
	group, err = tx.Add(Place{parent, refs[0]}, NodeSpec{Name: "Group", Class: class})
	if err != nil {
		return group, err
	}
	if n, _ := tx.Node(group); n.Is(model.Node3D) {
		if err := tx.SetLocal(group, geom.Translation(tx.Local(refs[0]).Origin)); err != nil {
			return group, err
		}
	}
	return group, tx.Move(Place{Parent: group}, refs...)
}

func errIfNone(refs []model.NodeRef) error {
	if len(refs) == 0 {
		return errors.New("no node is selected")
	}
	return nil
}

// Delete removes nodes, what is below them, and their connections. A note names each reference that this leaves
// leading nowhere.
func (tx *Tx) Delete(refs ...model.NodeRef) error {
	// A node inside an instance is no obstacle if the instance goes too.
	refs = slices.DeleteFunc(slices.Clone(refs), func(ref model.NodeRef) bool {
		return isInner(ref) && slices.ContainsFunc(refs, func(top model.NodeRef) bool {
			return !isInner(top) && tx.Within(ref, top)
		})
	})
	nodes, err := tx.ownedBelowRoot(refs, "delete")
	if err != nil || len(nodes) == 0 {
		return err
	}
	for _, cut := range tx.remove(nodes) {
		if !cut.From.Removed() {
			tx.Note(fmt.Sprintf("The connection from %s of %s to %s was removed with that node.",
				cut.Section.Word("signal"), cut.From.FullPath(), cut.To.FullPath()))
		}
	}
	var dangling []string
	for _, r := range tx.tree.References() {
		if slices.ContainsFunc(nodes, r.Target.Within) {
			dangling = append(dangling,
				fmt.Sprintf("%s still refers to %s, which was deleted.", r, r.Target.FullPath()))
		}
	}
	for _, note := range fewOf(dangling) {
		tx.Note(note)
	}
	return nil
}

func (tx *Tx) remove(nodes []*scenetree.Node) []scenetree.CutConnection {
	for _, n := range nodes {
		parent, _ := tx.Parent(n.Ref())
		tx.leaveFamily(n.Ref(), parent)
		tx.list(&tx.outcome.Changes.Removed, n.Ref())
	}
	return tx.tree.Remove(nodes...)
}

// fewOf keeps a flood of notes short enough to read.
func fewOf(notes []string) []string {
	const most = 10
	if len(notes) <= most {
		return notes
	}
	return append(notes[:most-1:most-1], fmt.Sprintf("There are %d more such references.", len(notes)-most+1))
}
