package inspector

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
)

// This file decides which properties are shown, under which headings.

const transformGroup = "Transform"

// propertyGroup is the properties under one heading.
type propertyGroup struct {
	title      string
	properties model.Table
}

// grouped keeps the order in which the headings first appear.
func grouped(table model.Table, heading func(model.Property) string) (groups []propertyGroup) {
	for _, p := range table {
		title := heading(p)
		i := slices.IndexFunc(groups, func(g propertyGroup) bool { return g.title == title })
		if i < 0 {
			i, groups = len(groups), append(groups, propertyGroup{title: title})
		}
		groups[i].properties = append(groups[i].properties, p)
	}
	return groups
}

// nodeGroups has the script's variables, then the transform, and then the classes from the node's own down to Node.
func nodeGroups(h holder) []propertyGroup {
	var script, transform, classes []propertyGroup
	for _, g := range grouped(h.table, func(p model.Property) string {
		if p.Group == "Node3D" && (p.Name == "transform" || p.Name == "visible") {
			return transformGroup
		}
		return cmp.Or(p.Group, path.Base(h.node.Script().Path()))
	}) {
		switch {
		case g.title == transformGroup:
			transform = append(transform, g)
		case h.node.Inherits(g.title):
			classes = slices.Insert(classes, 0, g)
		default:
			script = append(script, g)
		}
	}
	return slices.Concat(script, transform, classes)
}

// rarelyNeeded groups start folded, unless something in them is set.
func rarelyNeeded(title string) bool {
	return slices.Contains([]string{
		"Legacy", "Not packed", "Scenescope", "Rotation", "Scale",
		"CSGPrimitive3D", "GeometryInstance3D", "VisualInstance3D", "Node3D", "Node",
	}, title)
}

// properties shows every property that Godot stores for a node, or those that match the filter.
func (c column) properties(n model.Node) {
	h := c.holderOf(n)
	if c.filter != "" {
		c.matching(h)
		return
	}
	for _, g := range nodeGroups(h) {
		folded := rarelyNeeded(g.title) && !c.keepOpen(g.title, slices.ContainsFunc(g.properties, h.isUsed))
		if !c.group(g.title, g.title, folded) {
			continue
		}
		if g.title == "Falloff" {
			c.falloff()
		}
		if _, found := g.properties.Find(blockout.RestOption); found {
			c.remark(diag.Note, c.Tr("The addon cannot do this, so these take effect when you bake."))
		}
		c.subgroups(h, g, func(p model.Property) string {
			if h.isEssential(p) || g.title == transformGroup {
				return ""
			}
			return p.Subgroup
		})
	}
}

// keepOpen holds a group open for the rest of the selection once something in it is set. Otherwise it would fold
// under the pointer on reaching its defaults.
func (c column) keepOpen(id string, used bool) bool {
	if used {
		c.opened[id] = true
	}
	return c.opened[id]
}

// subgroups shows the properties that have no subheading, and then the others under theirs.
func (c column) subgroups(h holder, g propertyGroup, heading func(model.Property) string) {
	stored := c.Tr("Stored, but not shown by Godot")
	subgroups := grouped(g.properties, func(p model.Property) string {
		if p.Hidden && !h.isEssential(p) && p.Name != "transform" {
			return stored
		}
		return heading(p)
	})
	untitledFirst := func(a, b propertyGroup) int { return min(len(a.title), 1) - min(len(b.title), 1) }
	slices.SortStableFunc(subgroups, untitledFirst)
	for i, sub := range subgroups {
		id := h.via + g.title + "/" + sub.title
		leads := i == 0 && !rarelyNeeded(g.title) && h.via == ""
		open := sub.title != stored && (leads || c.keepOpen(id, slices.ContainsFunc(sub.properties, h.isUsed)))
		if sub.title == "" || c.subgroup(id, sub.title, !open) {
			for _, p := range sub.properties {
				c.property(h, p)
			}
		}
	}
}

// matching lists the properties whose names hold every word of the filter, those of resources too.
func (c column) matching(h holder) {
	const deepest = 3
	words := strings.Fields(strings.ToLower(c.filter))
	for _, p := range h.table {
		name := strings.ToLower(h.via + p.Name)
		if p.Name == "transform" {
			name += " position rotation_degrees scale"
		}
		if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, word) }) {
			c.property(h, p)
		} else if p.Type == tscn.SubResource && strings.Count(h.via, ":") < deepest {
			c.matching(h.inner(p.Name))
		}
	}
}

// otherProperties lists the lines of the files that belong to no property of the class or the script.
func (c column) otherProperties(n model.Node) {
	const most = 200
	h := c.holderOf(n)
	var names []string
	for setting := range h.now.Settings() {
		_, known := h.table.Find(setting.Key)
		if (!known || n.Added()) && len(names) < most && !slices.Contains(names, setting.Key) {
			names = append(names, setting.Key)
		}
	}
	if len(names) == 0 || !c.group("other", c.Tr("Other properties"), true) {
		return
	}
	for _, name := range names {
		value := h.now.Value(name)
		switch resource := h.now.Resource(name); {
		case resource != nil:
			c.fact(name, resource.Path())
		case n.Added() || name == "script":
			c.fact(name, scenewidget.ValueText(c.Session, value))
		default:
			c.property(h, model.Property{Name: name, Type: value.Type()})
		}
	}
}
