package diff

// This file compares two scenes node by node, as Godot would build them: through instances and inherited scenes.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/internal/references"
	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/internal/nodepath"
	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model"
)

// NodeChangeKind is what happened to a node.
type NodeChangeKind string

// The kinds.
const (
	NodeAdded       NodeChangeKind = "added"
	NodeRemoved     NodeChangeKind = "removed"
	NodeRenamed     NodeChangeKind = "renamed"
	NodeMoved       NodeChangeKind = "moved" // to another parent
	NodeReordered   NodeChangeKind = "reordered"
	PropertyChanged NodeChangeKind = "changed"
	Connected       NodeChangeKind = "connected"
	Disconnected    NodeChangeKind = "disconnected"
)

// NodeChange is one difference between two scenes.
type NodeChange struct {
	Kind NodeChangeKind
	// Path is the node's path in the new scene, or in the old one if it was removed.
	Path string
	// Property leads from the node to the value, as in "mesh:size". For a connection it is the signal.
	Property string
	// Old and New are in words. They are the class of an added or removed node, the names of a renamed one, the
	// parents of a moved one, the siblings before a reordered one, and the node and method of a connection.
	Old, New string
	// Through is the instanced scene in which the change was made, or "" for the scene's own file. Such a change is
	// listed for the first instance, and Others counts the rest.
	Through string
	Others  int
	// Before and After are the node in the two scenes. Either is the zero Node if it is not there.
	Before, After model.Node
}

// Words says what happened, without the node's path.
func (c NodeChange) Words() (text string) {
	switch c.Kind {
	case NodeAdded, NodeRemoved:
		text = string(c.Kind) + ": " + c.Old + c.New
	case NodeRenamed, NodeMoved:
		text = string(c.Kind) + " from " + c.Old
	case NodeReordered:
		text = "reordered: it was " + c.Old + ", and is " + c.New
	case Connected:
		text = c.Property + " connected to " + c.New
	case Disconnected:
		text = c.Property + " disconnected from " + c.Old
	default:
		text = c.Property + ": " + c.Old + " to " + c.New
	}
	switch {
	case c.Others > 0:
		text += fmt.Sprintf(" (in %s, which has %d instances)", c.Through, c.Others+1)
	case c.Through != "":
		text += " (in " + c.Through + ")"
	}
	return text
}

// Nodes lists how two scenes differ, in the order of the new one's tree. Resource ids, the order of lines, defaults
// that are written out and paths that only follow a renamed node are no difference. Either scene may be nil.
func Nodes(before, after *model.Scene, tolerance float32) []NodeChange {
	c := &nodeComparison{tolerance: tolerance, repeated: map[repeat]int{}, resources: map[[2]*model.Resource][]Value{}}
	switch {
	case before != nil && after != nil:
		c.pairing, c.finders = pairNodes(before, after),
			[2]*references.Finder{references.In(before), references.In(after)}
		for n := range after.Root().Subtree() {
			c.compare(n)
		}
		c.compareConnections(before, after)
	case before != nil:
		c.removed(before.Root())
	case after != nil:
		for n := range after.Root().Subtree() {
			c.added(n)
		}
	}
	return c.changes
}

type nodeComparison struct {
	pairing
	tolerance float32
	finders   [2]*references.Finder
	changes   []NodeChange
	repeated  map[repeat]int // the index in changes
	resources map[[2]*model.Resource][]Value
}

// repeat is the same for one change in several instances of a scene.
type repeat struct {
	kind                                NodeChangeKind
	through, inner, property, old, next string
}

// record lists a change. own is set if the scene's own file made it.
func (c *nodeComparison) record(change NodeChange, own bool) {
	n := change.After
	if n == (model.Node{}) {
		n = change.Before
	}
	change.Path = n.Path()
	instance, ok := n, !own
	if change.Kind != PropertyChanged && ok { // that is up to the scene around the node
		instance, ok = n.Parent()
	}
	for ok && instance.InstanceOf() == "" {
		instance, ok = instance.Parent()
	}
	if ok {
		change.Through = instance.InstanceOf()
		key := repeat{
			change.Kind, change.Through, nodepath.Relative(instance.Path(), n.Path()), change.Property, "",
			"",
		}
		if change.Kind == PropertyChanged {
			key.old, key.next = change.Old, change.New
		}
		if i, again := c.repeated[key]; again {
			c.changes[i].Others++
			return
		}
		c.repeated[key] = len(c.changes)
	}
	c.changes = append(c.changes, change)
}

// typeOf is a node's class, or the scene that it instances.
func typeOf(n model.Node) string {
	switch {
	case n.InstanceOf() != "":
		return "instance of " + n.InstanceOf()
	case n.UnknownClass() != "":
		return n.UnknownClass()
	}
	return n.Class()
}

func described(n model.Node) string {
	if n.Is(model.Node3D) {
		return typeOf(n) + " at " + vectorWords(n.World().Origin)
	}
	return typeOf(n)
}

// added lists a node, unless it only came along inside an instance.
func (c *nodeComparison) added(n model.Node) {
	if parent, ok := n.Parent(); !ok || n.Owned() || c.oldOf[parent] != (model.Node{}) {
		c.record(NodeChange{Kind: NodeAdded, New: described(n), After: n}, n.Owned())
	}
}

func (c *nodeComparison) removed(n model.Node) {
	c.record(NodeChange{Kind: NodeRemoved, Old: described(n), Before: n}, n.Owned())
	var below func(model.Node)
	below = func(parent model.Node) {
		for child := range parent.Children() {
			if c.newOf[child] != (model.Node{}) {
				continue
			} else if child.Owned() {
				c.removed(child)
			} else {
				below(child)
			}
		}
	}
	below(n)
}

func (c *nodeComparison) compare(n model.Node) {
	old, ok := c.oldOf[n]
	if !ok {
		c.added(n)
		return
	}
	own := n.Owned() || old.Owned()
	oldParent, _ := old.Parent()
	parent, hasParent := n.Parent()
	moved := hasParent && c.oldOf[parent] != oldParent
	if old.Name() != n.Name() {
		c.record(NodeChange{Kind: NodeRenamed, Old: old.Name(), New: n.Name(), Before: old, After: n}, own)
	}
	if moved {
		c.record(NodeChange{Kind: NodeMoved, Old: oldParent.Path(), New: parent.Path(), Before: old, After: n}, own)
	}
	for _, v := range c.nodeValues(old, n, moved) {
		change := NodeChange{Kind: PropertyChanged, Property: v.Name, Old: v.Old, New: v.New, Before: old, After: n}
		c.record(change, isSetInOwnFile(old, v.Name) || isSetInOwnFile(n, v.Name))
	}
	c.compareChildren(old, n)
}

func isSetInOwnFile(n model.Node, property string) bool {
	name, _, _ := strings.Cut(property, ":")
	if _, isPart := model.TransformPart(name); isPart {
		if setting, ok := n.Properties().Lookup("transform"); ok && setting.File() == n.Scene().File() {
			return true
		}
	}
	setting, ok := n.Properties().Lookup(name)
	return ok && setting.File() == n.Scene().File() || (name == "type" || name == "groups") && n.Owned()
}

func (c *nodeComparison) compareChildren(old, n model.Node) {
	if !old.HasChildren() {
		return
	}
	siblings, index := slices.Collect(old.Children()), map[model.Node]int{}
	for i, child := range siblings {
		index[child] = i
		if _, kept := c.newOf[child]; !kept {
			c.removed(child)
		}
	}
	children := slices.Collect(n.Children())
	var stayed, positions []int
	for i, child := range children {
		if at, ok := index[c.oldOf[child]]; ok {
			stayed, positions = append(stayed, i), append(positions, at)
		}
	}
	if slices.IsSorted(positions) {
		return
	}
	for i, out := range scenetree.OutOfOrder(positions) {
		if child := children[stayed[i]]; out {
			c.record(NodeChange{
				Kind: NodeReordered, Old: placeAmong(siblings, positions[i]), New: placeAmong(children, stayed[i]),
				Before: c.oldOf[child], After: child,
			}, child.Owned())
		}
	}
}

func placeAmong(siblings []model.Node, i int) string {
	if i == 0 {
		return "first"
	}
	return "after " + siblings[i-1].Name()
}

func groupsOf(n model.Node) (groups []string) {
	for _, section := range n.Properties().Sections() {
		groups = append(groups, variant.Strings(section.Attribute("groups"))...)
	}
	slices.Sort(groups)
	return slices.Compact(groups)
}
