package edit

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// This file finds and makes the sections of nodes. Within a file a node is known by its key: its path
// below the root, which is "." itself.

const rootKey = "."

func keyOf(section *tscn.Section) string {
	if !section.Attribute("parent").Present() {
		return rootKey
	}
	return path.Join(section.Word("parent"), section.Word("name"))
}

func nodeKey(n model.Node) string {
	if i, ok := n.Section(); ok {
		return keyOf(n.Scene().File().Sections[i])
	}
	return treeKey(n)
}

// treeKey goes by the tree, where a node with a taken name or a lost parent is not where its section says.
func treeKey(n model.Node) string {
	if _, below, ok := strings.Cut(n.Path(), "/"); ok {
		return below
	}
	return rootKey
}

// fullPath turns a key into a path that starts with the root's name.
func fullPath(file *tscn.File, key string) string {
	return path.Join(file.Section("node").Word("name"), key)
}

// within reports whether key is top or lies below it.
func within(key, top string) bool {
	return top == rootKey || key == top || strings.HasPrefix(key, top) && key[len(top)] == '/'
}

// atOrBelow reports whether a key, or one above it other than the root, is in a set.
func atOrBelow(set map[string]bool, key string) bool {
	for ; len(set) > 0 && key != path.Dir(key); key = path.Dir(key) {
		if set[key] {
			return true
		}
	}
	return false
}

func inSubtree(section *tscn.Section, top string) bool {
	return section.Tag == "node" && within(keyOf(section), top)
}

// creates tells the section that makes a node from one that overrides it.
func creates(section *tscn.Section) bool {
	return section.Attribute("type").Present() || section.Attribute("instance").Present() ||
		section.Attribute("instance_placeholder").Present()
}

// owned reports whether the scene's own file makes the node, and so can rename, move or delete it.
func owned(n model.Node) bool {
	for file, section := range n.Properties().Sections() {
		if file == n.Scene().File() && creates(section) {
			return !n.Added()
		}
	}
	return false
}

func (e *editor) ownedNode(nodePath, verb string) (model.Node, error) {
	n, err := findNode(e.scene, nodePath)
	if err == nil && !owned(n) {
		err = fmt.Errorf("%s belongs to an instanced scene; open that scene to %s it", nodePath, verb)
	}
	return n, err
}

// sectionOf gives the index of a node's newest section in the file as it is now, or -1.
func (e *editor) sectionOf(n model.Node) int {
	if i, ok := n.Section(); ok && i < len(e.File.Sections) && e.File.Sections[i] == e.scene.File().Sections[i] {
		return i
	}
	key := nodeKey(n)
	return lastSection(e.File, func(s *tscn.Section) bool {
		return s.Tag == "node" && (key == rootKey || s.Word("name") == path.Base(key)) && keyOf(s) == key
	})
}

func lastSection(file *tscn.File, match func(*tscn.Section) bool) int {
	for i, section := range slices.Backward(file.Sections) {
		if match(section) {
			return i
		}
	}
	return -1
}

// endOf is the index after the last section in or below a node, or failing that its nearest ancestor.
func endOf(file *tscn.File, key string) int {
	for ; ; key = path.Dir(key) {
		i := lastSection(file, func(s *tscn.Section) bool { return inSubtree(s, key) })
		if i >= 0 || key == path.Dir(key) {
			return max(i+1, 1)
		}
	}
}

// overrideSection gives the index of a node's section, first adding an override if it has none.
func (e *editor) overrideSection(n model.Node) int {
	if i := e.sectionOf(n); i >= 0 {
		return i
	}
	key, index := nodeKey(n), 0
	parent, _ := n.Parent()
	for sibling := range parent.Children() {
		if sibling == n {
			break
		}
		index++
	}
	at := endOf(e.File, key)
	e.File = e.File.Insert(at, tscn.NewSection("node", []tscn.Field{
		textField("name", n.Name()), textField("parent", path.Dir(key)), textField("index", fmt.Sprint(index)),
	}, nil))
	e.makeEditable(n)
	return at
}

// makeEditable opens the instances around a node, or Godot's editor would drop the override on saving.
func (e *editor) makeEditable(n model.Node) {
	var closed []*tscn.Section
	for inside := n; !owned(inside) && inside != e.scene.Root(); {
		inside, _ = inside.Parent()
		key := nodeKey(inside)
		if inside.InstanceOf() != "" && key != rootKey && lastSection(e.File,
			func(s *tscn.Section) bool { return s.Tag == "editable" && s.Word("path") == key }) < 0 {
			closed = slices.Insert(closed, 0, tscn.NewSection("editable", []tscn.Field{textField("path", key)}, nil))
		}
	}
	if len(closed) > 0 {
		e.File = e.File.Insert(len(e.File.Sections), closed...)
	}
}

func textField(key, text string) tscn.Field {
	return tscn.Field{Key: key, Value: tscn.MakeString(text)}
}

// change replaces section i by what patch makes of it.
func (e *editor) change(i int, patch func(*tscn.Section) *tscn.Section) {
	if patched := patch(e.File.Sections[i]); patched != e.File.Sections[i] {
		e.File = e.File.Replace(i, patched)
	}
}

func isMetadata(key string) bool { return strings.HasPrefix(key, "metadata/") }

// without is a file less the sections that match.
func without(file *tscn.File, match func(*tscn.Section) bool) *tscn.File {
	return file.Rewrite(func(_ int, s *tscn.Section) *tscn.Section {
		if match(s) {
			return nil
		}
		return s
	})
}

// withoutNodes is a file less the nodes that doomed picks by key, and their connections.
func withoutNodes(file *tscn.File, doomed func(key string) bool) *tscn.File {
	return without(file, func(s *tscn.Section) bool {
		if s.Tag == "node" {
			return doomed(keyOf(s))
		}
		return slices.ContainsFunc(nodeAttributes(s), func(attribute string) bool {
			return doomed(path.Clean(s.Word(attribute)))
		})
	})
}

// nodeAttributes lists the attributes in which a section names a node by its key.
func nodeAttributes(section *tscn.Section) []string {
	switch section.Tag {
	case "connection":
		return []string{"from", "to"}
	case "editable":
		return []string{"path"}
	}
	return nil
}
