package inspector

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// holder is a node, or a resource that it uses, whose properties are being shown.
type holder struct {
	node model.Node
	// via leads from the node to the resource, as in "pattern:".
	via        string
	now, saved model.Properties
	hasSaved   bool
	baseline   model.Node
}

func (h holder) target(name string) edit.Target {
	return edit.Target{Node: h.node.Path(), Property: h.via + name}
}

// vectorDrag holds a vector still while one component is dragged. Euler angles read back from the scene
// would otherwise jump on passing a pole.
type vectorDrag struct {
	id         string
	components []float32
}

// properties shows every property that can be changed, by group.
func (c column) properties(n model.Node) {
	h := holder{node: n, now: edit.NodeProperties(n)}
	baseline, hasSaved := c.baseline(n)
	h.hasSaved, h.baseline = hasSaved, baseline
	if h.hasSaved {
		h.saved = edit.NodeProperties(h.baseline)
	}
	table := h.now.Table()
	var groups []string
	for _, property := range table {
		if !slices.Contains(groups, property.Group) {
			groups = append(groups, property.Group)
		}
	}
	for _, group := range groups {
		rare := slices.Contains([]string{
			"Legacy", "Not packed", "GeometryInstance3D", "Scenescope", "Rotation", "Scale",
		}, group)
		used := slices.ContainsFunc(table, func(p model.Property) bool {
			return p.Group == group && !edit.SameValue(h.now.Value(p.Name), p.Default)
		})
		if !c.group(group, group, rare && !used) {
			continue
		}
		if _, chosen := c.foldedGroups[group]; rare && used && !chosen {
			c.foldedGroups[group] = false // or it would fold under the pointer on reaching its defaults
		}
		if group == "Falloff" {
			c.falloff()
		}
		for _, property := range table {
			if property.Group == group {
				c.property(h, property)
			}
		}
	}
}

// control cuts off a property's row with its revert arrow, and gives the room for its editor.
func (c column) control(h holder, name string, share float32, differs bool) widget.Rect {
	r := c.row(strings.TrimPrefix(name, "metadata/scenescope_"), share)
	arrow := widget.At(r.X0-theme.Row+2, r.Y0, theme.Row-theme.Gap, r.H())
	if differs && c.f.Shows(r) {
		c.f.Fill(arrow, c.f.Panel)
		if c.f.Button("revert."+h.via+name, arrow, widget.Button{
			Icon: icons.ContentUndo, Flat: true, Tip: c.Tr("Back to the saved value"),
		}) {
			c.revert(h, name)
		}
	}
	return r
}

func (c column) revert(h holder, name string) {
	label := c.Tr("Back to the saved value")
	if part, isPart := transformPart(h.baseline, name); isPart && h.via == "" {
		c.Edit(label, edit.Set(h.target("transform"),
			edit.Plain(tscn.MakeTransform(withSavedPart(h.node.Local(), h.baseline.Local(), name, part)))))
		return
	}
	c.Edit(label, edit.Restore(h.target(name), c.State().Baseline))
}

// withSavedPart restores a part of a transform, and exactly so if nothing else about the basis differs.
func withSavedPart(now, saved geom.Transform, name string, part geom.Vec3) geom.Transform {
	restored := edit.WithPart(now, name, tscn.MakeVec3(part))
	if restored.X.ApproxEqualThreshold(saved.X, 1e-4) &&
		geom.Length(restored.Y.Sub(saved.Y))+geom.Length(restored.Z.Sub(saved.Z)) < 1e-4 {
		return saved.WithOrigin(restored.Origin)
	}
	return restored
}

func (c column) property(h holder, p model.Property) {
	value, id := h.now.Value(p.Name), "property."+h.via+p.Name
	differs := h.hasSaved && h.saved.Value(p.Name).Present() && !edit.SameValue(value, h.saved.Value(p.Name))
	set := func(value tscn.Value) edit.Edit { return edit.Set(h.target(p.Name), edit.Plain(value)) }
	const half, third = 0.55, 0.36
	switch p.Type {
	case tscn.Transform3D:
		c.transform(h)
	case tscn.SubResource:
		c.resource(h, p, c.control(h, p.Name, 0.44, differs))
	case tscn.Bool:
		if on, _ := value.Bool(); c.f.Checkbox(id, c.control(h, p.Name, half, differs), "", on) {
			c.Edit(p.Name, set(tscn.MakeBool(!on)))
		}
	case tscn.Int, tscn.Float:
		c.number(id, c.control(h, p.Name, half, differs), p, value, set)
	case tscn.Vector2, tscn.Vector3, tscn.Color:
		whole := strings.Contains(p.Default.String(), "i(")
		spec := widget.Number{Min: p.Min, Max: p.Max, Whole: whole}
		c.components(id, c.control(h, p.Name, third, differs), p.Name, value.AppendFloats(nil), spec,
			func(components []float32) edit.Edit {
				return set(vectorValue(p.Type, components, whole))
			})
	case tscn.NodePath:
		c.nodePath(id, c.control(h, p.Name, 0.44, differs), h.node, h.now.Text(p.Name), func(path string) {
			c.Edit(p.Name, set(tscn.MakeNodePath(path)))
		})
	default:
		c.written(id, c.control(h, p.Name, third, differs), p, value, set)
	}
}

func vectorValue(kind tscn.Type, components []float32, whole bool) tscn.Value {
	value := tscn.MakeNumbers(kind, components...)
	if integers, err := tscn.ParseValue(strings.Replace(value.String(), "(", "i(", 1)); whole && err == nil {
		return integers
	}
	return value
}

func (c column) number(id string, r widget.Rect, p model.Property, value tscn.Value, set func(tscn.Value) edit.Edit) {
	if !c.f.Shows(r) {
		return
	}
	current, _ := value.Float()
	if len(p.Choices) > 0 {
		shown := widget.FormatNumber(current)
		if current >= 0 && current < float64(len(p.Choices)) {
			shown = p.Choices[int(current)]
		}
		c.f.Select(id, r, shown,
			widget.Choices(p.Choices, int(current), func(i int) { c.Edit(p.Name, set(tscn.MakeInt(int64(i)))) }))
		return
	}
	if strings.HasSuffix(p.Name, "seed") && c.f.Button(id+".dice", r.Right(theme.Row), widget.Button{
		Icon: icons.PlacesCasino, Flat: true, Tip: c.Tr("Roll a new seed"),
	}) {
		c.Edit(p.Name, set(tscn.MakeInt(rand.Int64N(1_000_000))))
	}
	c.f.Number(id, r, widget.Number{Value: current, Min: p.Min, Max: p.Max, Whole: p.Type == tscn.Int},
		func(number float64, phase widget.Phase) {
			c.Drag(p.Name, phase, set(tscn.MakeFloat(number)))
		})
}

// components draws a number for each component of a vector.
func (c column) components(
	id string, r widget.Rect, label string, components []float32, spec widget.Number, set func([]float32) edit.Edit,
) {
	if c.vector.id == id {
		components = c.vector.components
	}
	for i, component := range components {
		spec.Value = float64(component)
		if i < len(c.f.Axes) {
			spec.Stripe = c.f.Axes[i]
		} else {
			spec.Stripe = c.f.Faint
		}
		c.f.Number(fmt.Sprint(id, ".", i), r.Column(i, len(components), 2), spec,
			func(number float64, phase widget.Phase) {
				changed := slices.Clone(components)
				if n, ok := c.Primary(); ok && c.vector.id != id {
					if newest, isPart := transformPart(n, label); isPart {
						changed = newest[:]
					}
				}
				changed[i] = float32(number)
				c.vector = (vectorDrag{})
				if phase == widget.Changing {
					c.vector = vectorDrag{id, changed}
				}
				c.Drag(label, phase, set(changed))
			})
	}
}

// transformPart reads a node's position, rotation_degrees or scale, without the noise of taking them apart.
func transformPart(n model.Node, name string) (part geom.Vec3, ok bool) {
	precision := 1e5
	switch name {
	case "position":
		return n.Local().Origin, true
	case "rotation_degrees":
		part, precision = geom.Scaled(n.Local().Euler(geom.YXZ), 1/edit.RadiansPerDegree), 1e3
	case "scale":
		part = n.Local().Scale()
	default:
		return part, false
	}
	for i, component := range part {
		part[i] = float32(math.Round(float64(component)*precision) / precision)
	}
	return part, true
}

func (c column) transform(h holder) {
	for _, part := range []struct {
		name string
		spec widget.Number
	}{
		{"position", widget.Number{Step: 0.02}}, {"rotation_degrees", widget.Number{Step: 0.5}},
		{"scale", widget.Number{Step: 0.01}},
	} {
		now, _ := transformPart(h.node, part.name)
		saved := now
		if h.hasSaved {
			saved, _ = transformPart(h.baseline, part.name)
		}
		c.components("property."+part.name, c.control(h, part.name, 0.36, now != saved), part.name, now[:], part.spec,
			func(components []float32) edit.Edit {
				return edit.Set(h.target(part.name), edit.Plain(tscn.MakeVec3(geom.Vec3(components))))
			})
	}
}

// written edits a value as text: a string as it is, and anything else in Godot's syntax.
func (c column) written(id string, r widget.Rect, p model.Property, value tscn.Value, set func(tscn.Value) edit.Edit) {
	const longest = 2000
	shown, isText := value.Text()
	if !isText {
		shown = value.String()
	}
	if len(shown) > longest || strings.Contains(shown, "\n") { // a one-line field would spoil it
		c.f.Label(r, scenewidget.ValueText(c.Session, value), widget.Style{})
		return
	}
	c.f.TextField(id, r, widget.TextField{Value: shown, Commit: func(typed string) {
		if isText {
			c.Edit(p.Name, set(tscn.MakeString(typed)))
		} else if parsed, err := tscn.ParseValue(typed); err != nil {
			c.Report(err)
		} else {
			c.Edit(p.Name, set(parsed))
		}
	}})
}

// nodePath is a path to type, with a menu of the nodes nearby.
func (c column) nodePath(id string, r widget.Rect, from model.Node, current string, set func(string)) {
	const most = 60
	if arrow := r.Right(theme.Row); c.f.Button(id+".pick", arrow, widget.Button{
		Icon: icons.NavigationArrowDropDown, Flat: true, Tip: c.Tr("Choose a child or a sibling"),
	}) {
		items := []widget.Item{{Label: c.Tr("None"), Checked: current == "", Run: func() { set("") }}}
		around := []model.Node{from}
		if parent, ok := from.Parent(); ok {
			around = append(around, parent)
		}
		for _, parent := range around {
			for n := range parent.Children() {
				path := edit.RelativePath(from.Path(), n.Path())
				if n != from && !n.Added() && n.Is(model.Node3D) && len(items) < most {
					items = append(items, widget.Item{
						Label: path, Shortcut: scenewidget.ClassName(n), Checked: path == current, Run: func() {
							set(path)
						},
					})
				}
			}
		}
		c.f.OpenMenu(arrow, func() []widget.Item { return items })
	}
	c.f.TextField(id, r, widget.TextField{Value: current, Commit: set})
}

// otherProperties lists what the files set that Scenescope has no editor for.
func (c column) otherProperties(n model.Node) {
	const most = 200
	p := edit.NodeProperties(n)
	var names []string
	for setting := range p.Settings() {
		_, known := p.Table().Find(setting.Key)
		if (!known || n.Added()) && len(names) < most && !slices.Contains(names, setting.Key) {
			names = append(names, setting.Key)
		}
	}
	if len(names) == 0 || !c.group("other", c.Tr("Other properties"), true) {
		return
	}
	for _, name := range names {
		if resource := p.Resource(name); resource != nil {
			c.fact(name, resource.Path())
		} else {
			c.fact(name, scenewidget.ValueText(c.Session, p.Value(name)))
		}
	}
}

func (c column) baseline(n model.Node) (model.Node, bool) {
	if c.State().Baseline == nil {
		return model.Node{}, false
	}
	return c.State().Baseline.Find(n.Path())
}
