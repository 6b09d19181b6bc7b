package edit

import (
	"path"
	"regexp"
	"strings"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// relocation maps the keys of a subtree to new ones.
type relocation struct{ from, to string }

func (r relocation) key(key string) string {
	switch {
	case r.from == rootKey:
		return path.Join(r.to, key)
	case within(key, r.from):
		return r.to + key[len(r.from):]
	}
	return key
}

// section rewrites the keys in a section's header.
func (r relocation) section(s *tscn.Section) *tscn.Section {
	if inSubtree(s, r.from) {
		key := r.key(keyOf(s))
		return s.WithAttribute("name", tscn.MakeString(path.Base(key))).WithAttribute("parent",
			tscn.MakeString(path.Dir(key)))
	}
	for _, attribute := range nodeAttributes(s) {
		if key := path.Clean(s.Word(attribute)); within(key, r.from) {
			s = s.WithAttribute(attribute, tscn.MakeString(r.key(key)))
		}
	}
	return s
}

// nodePath rewrites a node path that starts at the node with the key owner.
func (r relocation) nodePath(owner string, value tscn.Value) tscn.Value {
	written, _ := value.Text()
	nodes, _, _ := strings.Cut(written, ":")
	target := path.Join(owner, nodes)
	if nodes == "" || nodes[0] == '/' || strings.Contains(nodes, "%") || strings.HasPrefix(target, "..") ||
		path.Join(r.key(owner), nodes) == r.key(target) {
		return value
	}
	return tscn.MakeNodePath(RelativePath(r.key(owner), r.key(target)) + written[len(nodes):])
}

// RelativePath is the node path that leads from one node to another, given their keys or their paths.
func RelativePath(from, to string) string {
	up := ""
	for ; !within(to, from); from = path.Dir(from) {
		up += "../"
	}
	if from != rootKey {
		to = "." + to[len(from):]
	}
	return path.Clean(up + to)
}

// move gives a node a new key, and rewrites the paths that lead to or through it.
func (e *editor) move(n model.Node, key string) {
	r := relocation{nodeKey(n), key}
	unique := ""
	if n.Properties().Bool("unique_name_in_owner") {
		unique = "%" + n.Name()
	}
	follow := func(owner string, value tscn.Value) tscn.Value {
		if written, _ := value.Text(); unique != "" && (written == unique || strings.HasPrefix(written, unique+"/") ||
			strings.HasPrefix(written, unique+":")) {
			return tscn.MakeNodePath("%" + path.Base(key) + written[len(unique):])
		}
		return r.nodePath(owner, value)
	}
	e.File = e.File.Rewrite(func(_ int, s *tscn.Section) *tscn.Section {
		owner := rootKey // the tracks of an animation nearly always start at the root
		if s.Tag == "node" {
			owner = keyOf(s)
		} else if s.Word("type") != "Animation" {
			return r.section(s)
		}
		for _, field := range s.Properties {
			moved := mapNodePaths(field.Value, func(v tscn.Value) tscn.Value { return follow(owner, v) })
			if moved != field.Value {
				s = e.File.WithProperty(s, field.Key, moved, "")
			}
		}
		return r.section(s)
	})
}

// mapNodePaths rewrites a node path, or those in an array or dictionary.
func mapNodePaths(value tscn.Value, change func(tscn.Value) tscn.Value) tscn.Value {
	switch value.Type() {
	case tscn.NodePath:
		return change(value)
	case tscn.Array, tscn.Dictionary:
		text := value.String()
		mapped := stringOrNodePath.ReplaceAllStringFunc(text, func(match string) string {
			if inner, err := tscn.ParseValue(match); err == nil && inner.Type() == tscn.NodePath {
				return change(inner).String()
			}
			return match
		})
		if parsed, err := tscn.ParseValue(mapped); err == nil && mapped != text {
			return parsed
		}
	}
	return value
}

var stringOrNodePath = regexp.MustCompile(`(?s)(?:NodePath\(\s*)?"(?:[^"\\]|\\.)*"(?:\s*\))?`)
