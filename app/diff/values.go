package diff

// This file compares the values of two nodes, and of the resources that they lead to.

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/app/internal/references"
	"github.com/scenescope/scenescope/internal/nodepath"
	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// holder is one side's node or resource.
type holder struct {
	model.Properties
	node     model.Node
	resource *model.Resource // nil for the node itself
}

// describe finds a property of the class or of the script.
func (h holder) describe(name string) model.Property {
	if h.resource != nil {
		known, _ := edit.AllResourceProperties(h.resource).Find(name)
		return known
	}
	known, _ := edit.AllProperties(h.node).Find(name)
	return known
}

// held is a value, with the line that gives meaning to the resources in it.
type held struct {
	holder
	setting model.Setting
	value   tscn.Value
}

func (h holder) get(name string) held {
	setting, set := h.Lookup(name)
	value := h.Value(name)
	if !set && !value.Present() {
		value = h.describe(name).Default
	}
	return held{h, setting, value}
}

func (h held) with(value tscn.Value) held { return held{h.holder, h.setting, value} }

func (h held) isResource() bool {
	kind := h.value.Type()
	return kind == tscn.SubResource || kind == tscn.ExtResource || kind == tscn.ResourcePath
}

func (c *nodeComparison) nodeValues(old, n model.Node, moved bool) (values []Value) {
	if a, b := typeOf(old), typeOf(n); a != b {
		values = append(values, Value{"type", a, b})
	}
	if a, b := groupsOf(old), groupsOf(n); !slices.Equal(a, b) {
		values = append(values, Value{"groups", listWords(a), listWords(b)})
	}
	// A node that was given another parent, and stayed where it was, has no other change.
	if old.Is(model.Node3D) && n.Is(model.Node3D) && (!moved || len(c.transformValues(old.World(), n.World())) > 0) {
		values = append(values, c.transformValues(old.Local(), n.Local())...)
	}
	return append(values, c.holderValues(holder{old.Properties(), old, nil}, holder{n.Properties(), n, nil})...)
}

func (c *nodeComparison) near(a, b geom.Vec3) bool {
	difference := a.Sub(b)
	return a == b || geom.Centred(geom.Vec3{}).Grown(c.tolerance).Contains(difference)
}

func (c *nodeComparison) transformValues(a, b geom.Transform) (values []Value) {
	if a == b {
		return nil
	}
	if !c.near(a.Origin, b.Origin) {
		values = append(values, Value{"position", vectorWords(a.Origin), vectorWords(b.Origin)})
	}
	sameBasis := func(a, b geom.Transform) bool { return c.near(a.X, b.X) && c.near(a.Y, b.Y) && c.near(a.Z, b.Z) }
	if sameBasis(a, b) {
		return values
	}
	moves := len(values)
	if !sameBasis(a.Rotation(), b.Rotation()) {
		values = append(values, Value{"rotation", angleWords(a), angleWords(b)})
	}
	if !c.near(a.Scale(), b.Scale()) {
		values = append(values, Value{"scale", vectorWords(a.Scale()), vectorWords(b.Scale())})
	}
	if len(values) == moves { // it was sheared
		values = append(values, Value{"basis", basisWords(a), basisWords(b)})
	}
	return values
}

func (c *nodeComparison) holderValues(a, b holder) (values []Value) {
	var names []string
	for _, h := range []holder{b, a} {
		for setting := range h.Settings() {
			names = append(names, comparedName(h, setting.Key))
		}
	}
	seen := map[string]bool{"": true}
	for _, name := range names {
		if !seen[name] {
			seen[name] = true
			values = append(values, c.propertyValues(name, a, b)...)
		}
	}
	return values
}

// comparedName is the property that a line stands for, or "" if it is compared in another way or means nothing.
func comparedName(h holder, key string) string {
	if _, isPart := model.TransformPart(key); isPart && h.resource == nil && h.node.Is(model.Node3D) {
		return ""
	}
	if size, _ := h.Table().Find("size"); size.Type == tscn.Vector3 && key == "extents" {
		return "size"
	}
	if key == "resource_scene_unique_id" || key == "metadata/_custom_type_script" {
		return ""
	}
	return key
}

func (c *nodeComparison) propertyValues(name string, a, b holder) []Value {
	old, next := a.get(name), b.get(name)
	switch {
	case name == "data" && b.resource == nil && a.node.Class() == "GridMap" && b.node.Class() == "GridMap":
		return cellValues(a.node, b.node)
	case name == "script" && a.resource == nil && a.node.Script().Path() != b.node.Script().Path():
		return []Value{{name, resourceWords(old), resourceWords(next)}}
	}
	return c.values(name, old, next)
}

func isNothing(v tscn.Value) bool { return !v.Present() || v.Type() == tscn.Null }

func (c *nodeComparison) values(name string, a, b held) []Value {
	switch kind := b.value.Type(); {
	case a.isResource() && b.isResource():
		return c.resourceValues(name, a, b)
	case a.isResource() || b.isResource():
		return []Value{{name, resourceWords(a), resourceWords(b)}}
	case kind == tscn.Dictionary && a.value.Type() == kind:
		return c.entryValues(name, a, b)
	case kind == tscn.Array && a.value.Type() == kind && len(a.value.Items()) == len(b.value.Items()):
		var values []Value
		olds := a.value.Items()
		for i, item := range b.value.Items() {
			values = append(values, c.values(fmt.Sprintf("%s[%d]", name, i), a.with(olds[i]), b.with(item))...)
		}
		return values
	case isNothing(a.value) && isNothing(b.value), variant.Equal(a.value, b.value), c.leadToSameNode(a, b):
		return nil
	case kind == tscn.Transform3D && a.value.Type() == kind:
		old, _ := a.value.Transform()
		next, _ := b.value.Transform()
		return prefixed(name, c.transformValues(old, next))
	}
	known := b.describe(name)
	old, next := valueWords(known, a.value), valueWords(known, b.value)
	if old == next {
		next = "other " + next
	}
	return []Value{{name, old, next}}
}

func prefixed(name string, values []Value) []Value {
	values = slices.Clone(values)
	for i := range values {
		values[i].Name = name + ":" + values[i].Name
	}
	return values
}

func (c *nodeComparison) entryValues(name string, a, b held) (values []Value) {
	byKey := func(dictionary tscn.Value) map[string]tscn.Value {
		entries := map[string]tscn.Value{}
		for _, entry := range dictionary.Entries() {
			entries[strings.TrimPrefix(entry.Key.String(), "&")] = entry.Value
		}
		return entries
	}
	olds, news := byKey(a.value), byKey(b.value)
	keys := slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(olds)), maps.Keys(news))))
	for _, key := range slices.Compact(keys) {
		values = append(values, c.values(name+"["+key+"]", a.with(olds[key]), b.with(news[key]))...)
	}
	return values
}

// fileOf is the path of a resource that has a file of its own, and "" for one that is built in.
func fileOf(r *model.Resource) string {
	if r == nil || strings.Contains(r.Path(), "::") {
		return ""
	}
	return r.Path()
}

func (c *nodeComparison) resourceValues(name string, a, b held) []Value {
	old, next := a.setting.Resource(a.value), b.setting.Resource(b.value)
	if old.Class() != next.Class() || fileOf(old) != fileOf(next) {
		return []Value{{name, resourceWords(a), resourceWords(b)}}
	}
	if next.Class() == "" || next.Class() == "PackedScene" {
		return nil
	}
	key := [2]*model.Resource{old, next}
	if _, begun := c.resources[key]; !begun {
		c.resources[key] = nil // ends a loop of references
		c.resources[key] = c.holderValues(holder{old.Properties, a.node, old}, holder{next.Properties, b.node, next})
	}
	return prefixed(name, c.resources[key])
}

// leadToSameNode reports whether a node path only followed a node that was renamed or moved.
func (c *nodeComparison) leadToSameNode(a, b held) bool {
	if a.value.Type() != tscn.NodePath || b.value.Type() != tscn.NodePath {
		return false
	}
	var targets [2]references.Target
	var subnames [2]string
	for i, h := range []held{a, b} {
		path := references.Path{
			Holder: h.node, Resource: h.resource, Setting: h.setting, Written: variant.Text(h.value),
			Start: nodepath.StartOf(h.resource.Class(), h.setting.Key),
		}
		if h.setting.Key == "" || path.Start == nodepath.Nowhere {
			path.Start = nodepath.Holder
		}
		targets[i] = c.finders[i].Target(path)
		_, subnames[i] = nodepath.Split(path.Written)
	}
	return targets[0].Status == references.Found && targets[1].Status == references.Found &&
		c.newOf[targets[0].Node] == targets[1].Node && subnames[0] == subnames[1]
}

// cellValues lists the first few cells of a GridMap that differ, and counts the rest.
func cellValues(old, n model.Node) (values []Value) {
	const listed = 8
	cells := map[[3]int16][2]string{}
	for side, grid := range []model.Node{old, n} {
		for cell := range grid.Cells() {
			both := cells[cell.Position]
			both[side] = fmt.Sprint("item ", cell.Item)
			if cell.Orientation != 0 {
				both[side] += fmt.Sprint(" in orientation ", cell.Orientation)
			}
			cells[cell.Position] = both
		}
	}
	maps.DeleteFunc(cells, func(_ [3]int16, both [2]string) bool { return both[0] == both[1] })
	positions := slices.SortedFunc(maps.Keys(cells), func(a, b [3]int16) int { return slices.Compare(a[:], b[:]) })
	orEmpty := func(words string) string { return cmp.Or(words, "empty") }
	for _, at := range positions[:min(len(positions), listed)] {
		values = append(values, Value{
			fmt.Sprintf("data:cell (%d, %d, %d)", at[0], at[1], at[2]), orEmpty(cells[at][0]), orEmpty(cells[at][1]),
		})
	}
	if rest := len(positions) - listed; rest > 0 {
		values = append(values, Value{"data", fmt.Sprint(rest, " more cells"), "other items"})
	}
	return values
}
