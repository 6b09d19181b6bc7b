package inspector

import (
	"path"
	"strings"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// resource draws the picker for a property that holds a resource, and below it the resource's own properties.
func (c column) resource(h holder, p model.Property, r widget.Rect) {
	const deepest, step = 2, theme.Pad + 2
	resource := h.now.Resource(p.Name)
	inner := holder{node: h.node, via: h.via + p.Name + ":"}
	name := c.Tr("None")
	switch {
	case resource != nil:
		name, inner.now = scenewidget.ResourceName(resource), edit.ResourceProperties(resource)
	case p.Name == "pattern": // no pattern means a grid
		name, inner.now = string(blockout.GridPattern), inner.now.With(blockout.GridPattern.Table())
	}
	c.f.Select("property."+h.via+p.Name, r, name, c.resourceItems(h, p, name))
	if saved := h.saved.Resource(p.Name); saved != nil && resource != nil && saved.Class() == resource.Class() &&
		saved.Script().Path() == resource.Script().Path() {
		inner.saved, inner.hasSaved = edit.ResourceProperties(saved), true
	}
	if strings.Count(inner.via, ":") > deepest {
		return
	}
	top := c.area.Y0
	c.area.X0 += step
	c.inset += step
	for _, property := range inner.now.Table() {
		c.property(inner, property)
	}
	if resource.Class() == "Curve" {
		c.curveEditor(inner, resource)
	}
	if resource != nil && blockout.ClassOf(resource.Script()) == blockout.SpiralPattern {
		c.logarithmicPreset(inner)
	}
	c.area.X0 -= step
	c.f.Fill(widget.At(c.area.X0+2, top, 1, c.area.Y0-top), c.f.Border)
}

func (c column) resourceItems(h holder, p model.Property, current string) func() []widget.Item {
	scene := h.node.Scene()
	return func() (items []widget.Item) {
		target := h.target(p.Name)
		add := func(label string, content edit.Content) {
			items = append(items, widget.Item{ID: label, Label: label, Checked: label == current, Run: func() {
				if label != current {
					c.Edit(p.Name, edit.Set(target, content))
				}
			}})
		}
		fileClass, extensions := "Resource", []string{"tres", "res"}
		for _, class := range p.Choices {
			switch {
			case class == "PackedScene":
				fileClass, extensions = class, session.SceneExtensions()
			case class == "Curve":
				add(class, newCurve(curveData(straightCurve())))
			case blockout.Class(class).Table() != nil:
				add(class, edit.NewResource("Resource", edit.ScriptFor(scene, blockout.Class(class))))
			default:
				add(class, edit.NewResource(class, ""))
			}
		}
		if strings.HasPrefix(p.Name, "material") {
			fileClass = "Material"
			add("StandardMaterial3D", edit.NewResource("StandardMaterial3D", ""))
			for preset := settings.GridLight; preset <= settings.GridOrange; preset++ {
				res := settings.Addon{Material: preset}.MaterialPath()
				add(path.Base(res), edit.FromFile(fileClass, res))
			}
		}
		add(c.Tr("None"), edit.Plain(tscn.MakeNull()))
		return append(items, widget.Item{}, widget.Item{Label: c.Tr("Load from a file…"), Run: func() {
			c.Do(session.ChooseInProject(fileClass, extensions, func(res string) {
				c.Edit(p.Name, edit.Set(target, edit.FromFile(fileClass, res)))
			}))
		}})
	}
}

func newCurve(data tscn.Value) edit.Content {
	return edit.NewResource("Curve", "", tscn.Field{Key: "_data", Value: data}, tscn.Field{
		Key: "point_count", Value: tscn.MakeInt(int64(len(data.Items()) / valuesPerPoint)),
	})
}

// logarithmicPreset writes the radius curve that makes a spiral logarithmic.
func (c column) logarithmicPreset(spiral holder) {
	label := c.Tr("Make logarithmic")
	if c.action("spiral.logarithmic", widget.Button{
		Label: label, Tip: c.Tr("Write a radius curve that grows by the same factor with each turn"),
	}) {
		data := blockout.LogarithmicSpiral(spiral.now.Float64("start_radius"), spiral.now.Float64("end_radius"))
		c.Edit(label, edit.InTurn(
			edit.Set(spiral.target("radius_curve"), newCurve(data)),
			edit.Set(spiral.target("use_radius_curve"), edit.Plain(tscn.MakeBool(true))),
		))
	}
}
