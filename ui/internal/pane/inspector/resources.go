package inspector

import (
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/dialog"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// resource draws the menu of a property that holds a resource, and below it the resource's own properties.
func (c column) resource(h holder, p model.Property, r widget.Rect) {
	const deepest, step = 4, theme.Pad + 2
	resource, inner, id := h.now.Resource(p.Name), h.inner(p.Name), "property."+h.via+p.Name
	name := c.Tr("None")
	if resource != nil {
		name = scenewidget.ResourceName(resource)
	} else if len(inner.table) > 0 {
		name = string(blockout.GridPattern)
	}
	open := false
	if len(inner.table) > 0 && strings.Count(inner.via, ":") <= deepest {
		inOwnFile := resource != nil && !strings.Contains(resource.Path(), "::")
		nothingToLeadWith := len(inner.essential) == 0 && resource.Class() != "Curve"
		open = c.foldButton("resource."+inner.via, r.Right(theme.Row-theme.Gap), inOwnFile || nothingToLeadWith)
	}
	c.f.Select(id, r, name, c.resourceItems(h, p, name))
	if !open {
		return
	}
	top := c.area.Y0
	c.area.X0 += step
	c.inset += step
	c.resourceProperties(inner, resource)
	c.area.X0 -= step
	c.f.Fill(widget.At(c.area.X0+2, top, 1, c.area.Y0-top), c.f.Border)
}

func (c column) resourceProperties(h holder, resource *model.Resource) {
	for _, p := range h.essential {
		c.property(h, p)
	}
	if resource.Class() == "Curve" {
		c.curveEditor(h, resource)
	}
	if resource != nil && blockout.ClassOf(resource.Script()) == blockout.SpiralPattern {
		c.logarithmicPreset(h)
	}
	rest := propertyGroup{properties: slices.DeleteFunc(slices.Clone(h.table), h.isEssential)}
	if len(rest.properties) > 0 &&
		(len(h.essential) == 0 && resource.Class() != "Curve" || c.subgroup("more."+h.via, c.Tr("More"), true)) {
		c.subgroups(h, rest, func(p model.Property) string { return p.Subgroup })
	}
}

// newClasses are those that a property's menu offers to make: the usual ones, and then all others that fit.
func newClasses(p model.Property) []string {
	classes := slices.DeleteFunc(slices.Clone(p.Choices), func(class string) bool { return class == "PackedScene" })
	if !slices.Contains(p.Classes, "Resource") {
		for _, class := range model.Subclasses(p.Classes...) {
			if !slices.Contains(classes, class) && class != "PackedScene" && !strings.HasPrefix(class, "Placeholder") {
				classes = append(classes, class)
			}
		}
	}
	return classes
}

func newContent(scene *model.Scene, class string) edit.Content {
	switch {
	case class == "Curve":
		return newCurve(curveData(straightCurve()))
	case blockout.Class(class).Table() != nil:
		return edit.NewResource("Resource", edit.ScriptFor(scene, blockout.Class(class)))
	}
	return edit.NewResource(class, "")
}

// fileKind is the class by which a scene names a file for a property, and the endings of the files that may fit.
func fileKind(p model.Property) (class string, extensions []string) {
	fits := func(base string) bool {
		return slices.ContainsFunc(slices.Concat(p.Classes, p.Choices), func(name string) bool {
			class, _ := model.ClassNamed(name)
			return class.Inherits(base)
		})
	}
	for _, kind := range []struct{ class, extensions string }{
		{"Material", "material"}, {"Texture2D", "png jpg jpeg webp svg tga bmp dds exr hdr"}, {"Mesh", "obj mesh"},
		{"AudioStream", "wav ogg mp3"}, {"Font", "ttf otf woff woff2"}, {"Shader", "gdshader"},
		{"MeshLibrary", "meshlib"}, {"Script", "gd cs"},
	} {
		if fits(kind.class) {
			return kind.class, strings.Fields(kind.extensions + " tres res")
		}
	}
	if fits("PackedScene") {
		return "PackedScene", session.SceneExtensions()
	}
	return "Resource", []string{"tres", "res"}
}

func (c column) resourceItems(h holder, p model.Property, current string) func() []widget.Item {
	set, unique := c.setter(h, p.Name), c.forEach(h, p.Name)((*edit.Tx).MakeUnique)
	return func() (items []widget.Item) {
		add := func(id, label string, change edit.Edit) {
			items = append(items, widget.Item{ID: id, Label: label, Checked: id == current, Run: func() {
				if id != current {
					c.Edit(p.Name, change)
				}
			}})
		}
		class, extensions := fileKind(p)
		fromFile := func(res string) { c.Edit(p.Name, set(edit.FromFile(class, res))) }
		pick := func() {
			c.Do(session.ShowDialog{
				Dialog: dialog.NewFilePicker(c.Session, c.Tr("Choose a file…"), extensions, fromFile),
			})
		}
		items = append(items, widget.Item{ID: "pick", Label: c.Tr("Pick from the project…"), Run: pick})
		if h.now.Resource(p.Name) != nil {
			add("unique", c.Tr("Make unique"), unique)
		}
		add(c.Tr("None"), c.Tr("None"), set.to(tscn.MakeNull()))
		items = append(items, widget.Item{})
		for _, class := range newClasses(p) {
			add(class, c.Trf("New %s", class), set(newContent(h.node.Scene(), class)))
		}
		return items
	}
}

func newCurve(data tscn.Value) edit.Content {
	count := tscn.MakeInt(int64(len(data.Items()) / valuesPerPoint))
	return edit.NewResource("Curve", "", tscn.Field{Key: "_data", Value: data},
		tscn.Field{Key: "point_count", Value: count})
}

// logarithmicPreset writes the radius curve that makes a spiral logarithmic.
func (c column) logarithmicPreset(spiral holder) {
	label := c.Tr("Make logarithmic")
	button := widget.Button{
		Label: label, Tip: c.Tr("Write a radius curve that grows by the same factor with each turn"),
	}
	if c.action("spiral.logarithmic", button) {
		data := blockout.LogarithmicSpiral(spiral.now.Float64("start_radius"), spiral.now.Float64("end_radius"))
		c.Edit(label, edit.All(
			c.setter(spiral, "radius_curve")(newCurve(data)),
			c.setter(spiral, "use_radius_curve").to(tscn.MakeBool(true)),
		))
	}
}
