package edit

// Godot makes a node's children in the order of the file, after those that an instanced scene gives it. A node gets
// in among the latter only by an index attribute. This file keeps the order of such families, and writes the indices.

import (
	"slices"
	"strconv"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// Place is where a node goes: before one of a parent's children, or last if Before is zero.
type Place struct{ Parent, Before model.NodeRef }

// After is the place that follows a node. For the root it is that of a last child.
func (d *draft) After(ref model.NodeRef) Place {
	parent, ok := d.Parent(ref)
	if !ok {
		return Place{Parent: ref}
	}
	siblings := d.Children(parent)
	if next := slices.Index(siblings, ref) + 1; next > 0 && next < len(siblings) {
		return Place{parent, siblings[next]}
	}
	return Place{Parent: parent}
}

// Children lists a node's children in order.
func (d *draft) Children(parent model.NodeRef) (children []model.NodeRef) {
	if order := d.orders[parent]; order != nil {
		return slices.Clone(order)
	}
	if _, changed := d.orders[parent]; !changed {
		if n, ok := d.scene.Lookup(parent); ok {
			for child := range n.Children() {
				children = append(children, child.Ref())
			}
			return children
		}
	}
	children = d.innerChildren(parent)
	if n := d.tree.Find(parent); n != nil {
		for _, child := range n.Children() {
			if !child.Owned() {
				continue
			}
			at, err := strconv.Atoi(d.tree.SectionOf(child).Word("index"))
			if err != nil || at < 0 || at > len(children) {
				at = len(children)
			}
			children = slices.Insert(children, at, child.Ref())
		}
	}
	return children
}

// beforeChangingChildren notes a family's order, if the file's alone does not give it.
func (d *draft) beforeChangingChildren(parent model.NodeRef) {
	d.restructured = true
	if _, noted := d.orders[parent]; noted {
		return
	}
	hasIndex := func(n *scenetree.Node) bool { return n.Owned() && d.tree.SectionOf(n).Attribute("index").Present() }
	var order []model.NodeRef
	if len(d.innerChildren(parent)) > 0 || slices.ContainsFunc(d.tree.Mention(parent).Children(), hasIndex) {
		order = d.Children(parent)
	}
	d.orders[parent] = order
}

func (d *draft) leaveFamily(ref, parent model.NodeRef) {
	d.beforeChangingChildren(parent)
	if order := d.orders[parent]; order != nil {
		d.orders[parent] = slices.DeleteFunc(order, func(sibling model.NodeRef) bool { return sibling == ref })
	}
}

// slot turns a place into one of the file's tree. Call joinFamily once the node is there.
func (d *draft) slot(at Place) (parent, before *scenetree.Node) {
	d.beforeChangingChildren(at.Parent)
	parent = d.tree.Mention(at.Parent)
	if next := d.tree.Find(at.Before); next != nil && next.Owned() && next.Parent() == parent {
		before = next
	}
	return parent, before
}

func (d *draft) joinFamily(ref model.NodeRef, at Place) {
	d.placed[ref], d.displaced[ref] = true, true
	d.makeEditable(at.Parent)
	order := d.orders[at.Parent]
	if order == nil {
		return
	}
	position := len(order)
	if at.Before != (model.NodeRef{}) && slices.Contains(order, at.Before) {
		position = slices.Index(order, at.Before)
	}
	// Right below an instance Godot's editor saves no index, so the place would not last.
	if at.Parent.Inner == "" && d.scene.Root().InstanceOf() == "" {
		for slices.ContainsFunc(order[position:], isInner) {
			position++
		}
	}
	d.orders[at.Parent] = slices.Insert(order, position, ref)
}

func isInner(ref model.NodeRef) bool { return ref.Inner != "" }

func (d *draft) writeIndices() {
	for parent, order := range d.orders {
		family := d.tree.Find(parent)
		if order == nil || family == nil {
			continue
		}
		lastInner := -1
		for i, ref := range order {
			if isInner(ref) {
				lastInner = i
			}
		}
		var owned []*scenetree.Node
		for i, ref := range order {
			n := d.tree.Find(ref)
			if isInner(ref) || n == nil || n.Parent() != family {
				continue
			}
			owned = append(owned, n)
			if section := d.tree.Section(ref.Section); i < lastInner || section.Attribute("index").Present() {
				d.tree.Put(scenetree.WithOrderedAttribute(section, "index", tscn.MakeString(strconv.Itoa(i))))
			}
		}
		d.tree.Reorder(family, owned)
	}
}

// makeEditable opens the instances around a node, or Godot's editor would drop what the file says of it on saving.
func (d *draft) makeEditable(ref model.NodeRef) {
	if !isInner(ref) {
		return
	}
	parent, _ := d.Parent(ref)
	d.makeEditable(parent)
	if origin, ok := d.origin(parent); ok && origin.InstanceOf() != "" && parent != d.Root() {
		d.tree.MakeEditable(d.tree.Mention(parent))
	}
}
