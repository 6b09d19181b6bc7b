package edit

// A hidden body still collides, so a baked generator's hidden template would be an invisible wall. Baking switches
// its collision off, and lists what it changed under switchedOffKey: an array of [path, property, old value].

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/internal/collision"
	"github.com/scenescope/scenescope/internal/nodepath"
	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

const switchedOffKey = "switched_off"

// collisionSwitch is a property that baking changed, with the value that it had.
type collisionSwitch struct {
	node     model.Node
	property string
	old      tscn.Value
}

func (s collisionSwitch) sameProperty(other collisionSwitch) bool {
	return s.node == other.node && s.property == other.property
}

// switchesOf reads a baked generator's list.
func switchesOf(generator model.Node) (switches []collisionSwitch) {
	for _, item := range generator.Properties().Value(bakedKey).Map()[switchedOffKey].Items() {
		if parts := item.Items(); len(parts) == 3 {
			if n, ok := generator.Resolve(variant.Text(parts[0])); ok {
				switches = append(switches, collisionSwitch{n, variant.Text(parts[1]), parts[2]})
			}
		}
	}
	return switches
}

// allSwitches has those of every baked generator but one. Several generators may share a template.
func allSwitches(tx *Tx, except model.Node) (switches []collisionSwitch) {
	for n := range tx.scene.Root().Subtree() {
		if n.Is(model.CSGShape) && n != except && Baked(n) {
			switches = append(switches, switchesOf(n)...)
		}
	}
	return switches
}

func switchesWithin(tx *Tx, template model.Node) []collisionSwitch {
	return slices.DeleteFunc(allSwitches(tx, model.Node{}), func(s collisionSwitch) bool {
		return !nodepath.Within(s.node.Path(), template.Path())
	})
}

// switchOnIn undoes, in a copy, what an earlier bake did to its template.
func switchOnIn(tx *Tx, copied model.NodeRef, template model.Node, switches []collisionSwitch) {
	for _, s := range switches {
		ref, found := copied, true
		for name := range strings.SplitSeq(nodepath.Relative(template.Path(), s.node.Path()), "/") {
			if name != "." && found {
				ref, found = tx.child(ref, name)
			}
		}
		if found {
			tx.setOnNode(ref, s.property, s.old)
		}
	}
}

// switchOffCollision keeps a hidden template out of physics, and gives the list to store, or an absent value.
func switchOffCollision(tx *Tx, generator, template model.Node, visible bool) tscn.Value {
	if visible {
		return tscn.Value{}
	}
	switches := switchesWithin(tx, template)
	change := func(n model.Node, property string, value tscn.Value) {
		s := collisionSwitch{n, property, n.Properties().Value(property)}
		if !variant.Equal(s.old, value) && !slices.ContainsFunc(switches, s.sameProperty) {
			tx.setOnNode(n.Ref(), property, value)
			switches = append(switches, s)
		}
	}
	// One line on the template takes every ordinary body and area out of physics, also those inside instances.
	disabled := map[model.Node]bool{}
	for n := range template.Subtree() {
		p := n.Properties()
		parent, _ := n.Parent()
		mode := p.Int("process_mode")
		disabled[n] = n == template || mode == collision.ProcessDisabled ||
			mode == collision.ProcessInherit && disabled[parent]
		switch {
		case n.Is(model.CollisionObject) && disabled[n] && p.Int("disable_mode") == collision.RemovedWhenDisabled:
			change(template, "process_mode", tscn.MakeInt(collision.ProcessDisabled))
		case n.Is(model.CollisionObject), n.Class() == "GridMap":
			change(n, "collision_layer", tscn.MakeInt(0))
			change(n, "collision_mask", tscn.MakeInt(0))
		case n.Is(model.CSGShape) && n == CSGRootOf(n):
			change(n, "use_collision", tscn.MakeBool(false))
		}
	}
	if len(switches) == 0 {
		return tscn.Value{}
	}
	tx.Note(fmt.Sprintf("The collision of the hidden template %s was switched off. Unbake switches it on again.",
		template.Path()))
	var items []tscn.Value
	for _, s := range switches {
		path := tscn.MakeNodePath(nodepath.Relative(generator.Path(), s.node.Path()))
		items = append(items, tscn.MakeArray(path, tscn.MakeString(s.property), s.old))
	}
	return tscn.MakeArray(items...)
}

// switchOnCollision undoes what baking a generator did, unless another baked one still needs it.
func switchOnCollision(tx *Tx, generator model.Node) {
	others := allSwitches(tx, generator)
	for _, s := range switchesOf(generator) {
		if !slices.ContainsFunc(others, s.sameProperty) {
			tx.setOnNode(s.node.Ref(), s.property, s.old)
		}
	}
}

// CSGRootOf is the top of the run of CSG nodes that a node is in. That one owns the solid and its collision. For any
// other node it is the node itself.
func CSGRootOf(n model.Node) model.Node {
	for parent, ok := n.Parent(); ok && n.Is(model.CSGShape) && parent.Is(model.CSGShape); parent, ok = n.Parent() {
		n = parent
	}
	return n
}
