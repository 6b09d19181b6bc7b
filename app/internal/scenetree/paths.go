package scenetree

// This file follows and spells single node paths. links.go keeps all of a file's paths up to date.

import (
	"path"
	"strings"

	"github.com/scenescope/scenescope/internal/nodepath"
	"github.com/scenescope/scenescope/internal/variant"
)

// destination is where a path leads: to a node, and from there along a rest that the file says nothing about. The
// rest may lead into an instanced scene, out of this one, or nowhere. The node is nil if not even the start is known.
type destination struct {
	node *Node
	rest string
	// unique is the node that a leading %Name stands for, or nil.
	unique *Node
	// plain is set if the path must do without that.
	plain bool
}

func (d destination) path() string { return path.Join(d.node.Path(), d.rest) }

// follow walks the nodes of a path. Only BindPaths and its followers may call it.
func (t *Tree) follow(from *Node, nodes string) (d destination) {
	if below, absolute := strings.CutPrefix(nodes, "/root/"); absolute {
		top, rest, _ := strings.Cut(below, "/")
		if top != t.Root().name {
			return d
		}
		from, nodes = t.Root(), rest
	} else if nodes == "" || nodes[0] == '/' || from == nil {
		return d
	}
	for d.node, d.rest = from, nodes; d.rest != ""; {
		name, rest, _ := strings.Cut(d.rest, "/")
		next := d.node
		switch {
		case name == "..":
			next = d.node.parent
		case strings.HasPrefix(name, "%") && d.rest == nodes:
			next = t.uniqueNode(name[1:])
			if next == nil {
				return destination{}
			}
			d.unique = next
		case name != "" && name != ".":
			next = d.node.Child(name)
		}
		if next == nil {
			break
		}
		d.node, d.rest = next, rest
	}
	return d
}

func (t *Tree) uniqueNode(name string) *Node {
	for _, n := range t.links.unique {
		if n.name == name && t.isUnique(n) {
			return n
		}
	}
	return nil
}

// HasUniqueName reports whether some node of the file can be reached as %name.
func (t *Tree) HasUniqueName(name string) bool {
	t.BindPaths()
	return t.uniqueNode(name) != nil
}

func (t *Tree) isUnique(n *Node) bool {
	unique, _ := t.SectionOf(n).Property("unique_name_in_owner").Bool()
	return unique
}

// respell gives a path that leads from a node to a destination: the written one if it still does, and otherwise one
// of the same form.
func (t *Tree) respell(written string, from *Node, to destination) string {
	if to.node == nil || to.node.removed || from == nil || from.removed {
		return written
	}
	nodes, subnames := nodepath.Split(written)
	leadsThere := func(nodes string) bool {
		now := t.follow(from, nodes)
		return now.node == to.node && now.rest == to.rest || now.node != nil && now.path() == to.path()
	}
	switch {
	case to.plain:
	case leadsThere(nodes):
		return written
	case nodes[0] == '/':
		return path.Join("/root", to.node.FullPath(), to.rest) + subnames
	case to.unique != nil && to.node.Within(to.unique):
		if byName := path.Join("%"+to.unique.name, nodepath.Relative(to.unique.Path(), to.path())); leadsThere(byName) {
			return byName + subnames
		}
	}
	return path.Join(nodepath.Relative(from.Path(), to.node.Path()), to.rest) + subnames
}

// AvoidUniqueNames spells out the paths that use a %Name across the edge of a branch. Such a name holds only within
// one scene.
func (t *Tree) AvoidUniqueNames(top *Node) {
	t.BindPaths()
	for holder, links := range t.links.byHolder {
		for _, l := range links {
			for i, to := range l.to {
				// The top's own unique name stays with the instance.
				if to.unique != nil && holder.Within(top) != (to.unique.Within(top) && to.unique != top) {
					l.to[i].plain, t.links.stale = true, true
				}
			}
		}
	}
	t.UpdatePaths()
}

// startNode finds the node from which a holder's paths of some kind start, or nil.
func (t *Tree) startNode(holder describedNode, start nodepath.Start) *Node {
	switch start {
	case nodepath.Nowhere:
		return nil
	case nodepath.Holder:
		return holder.node
	case nodepath.SceneRoot:
		return t.Root()
	}
	leadsTo := func(nodes string) *Node {
		if d := t.follow(holder.node, nodes); d.node != nil && !strings.HasPrefix(d.rest, "..") {
			return d.node.Mention(d.rest)
		}
		return nil
	}
	if player := leadsTo(variant.Text(holder.section.Property("anim_player"))); player != nil {
		holder = describedNode{player, t.SectionOf(player)}
	}
	if root := holder.section.Property(start.RootProperty()); root.Present() {
		return leadsTo(variant.Text(root))
	}
	return holder.node.parent
}
