package inspector

import (
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/dialog"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// This file gives each type of property its control.

// The shares of a row that its label takes.
const (
	wideLabel   = 0.55
	mediumLabel = 0.44
	narrowLabel = 0.36
)

// control cuts off a property's row with its revert arrow, and gives the room for its editor. A right click on the
// label opens a menu.
func (c column) control(h holder, name string, share float32, differs bool) widget.Rect {
	label := strings.TrimPrefix(name, "metadata/scenescope_")
	if c.filter != "" {
		label = h.via + label
	}
	r := c.row(label, share)
	if !c.f.Shows(r) {
		return r
	}
	area := widget.Rect{X0: c.area.X0, Y0: r.Y0, X1: r.X0, Y1: r.Y1}
	mouse := c.f.HitArea("name."+h.via+name, area)
	if c.mixed(h, name) {
		c.f.Fill(widget.At(area.X0-theme.Gap-2, r.Y0+3, 2, r.H()-6), c.f.Warning)
		c.f.Tip(mouse, area, c.Tr("The selected nodes differ here. This is the value of the last one."))
	} else if c.f.Measure(label, widget.Style{}) > area.W()-theme.Row {
		c.f.Tip(mouse, area, label)
	}
	if mouse.RightClicked {
		items := c.labelItems(h, name)
		c.f.OpenMenu(widget.Around(mouse.At, 0), func() []widget.Item { return items })
	}
	if arrow := widget.At(r.X0-theme.Row+2, r.Y0, theme.Row-theme.Gap, r.H()); differs {
		c.f.Fill(arrow, c.f.Panel)
		button := widget.Button{Icon: icons.ContentUndo, Flat: true, Tip: c.Tr("Back to the saved value")}
		if c.f.Button("revert."+h.via+name, arrow, button) {
			c.revert(h, name)
		}
	}
	return r
}

func (c column) labelItems(h holder, name string) []widget.Item {
	reset, value := c.forEach(h, name)((*edit.Tx).Reset), edit.ValueOf(h.node, h.via+name)
	return []widget.Item{
		{ID: "reset", Label: c.Tr("Reset to the default"), Run: func() { c.Edit(name, reset) }},
		{ID: "copyvalue", Label: c.Tr("Copy a value"), Run: func() { c.Do(session.CopyText{Text: value.String()}) }},
	}
}

func (c column) revert(h holder, name string) {
	baseline := c.State().Baseline
	c.Edit(c.Tr("Back to the saved value"),
		c.forEach(h, name)(func(tx *edit.Tx, ref model.NodeRef, property string) error {
			saved, found := baseline.Lookup(ref)
			if _, isPart := model.TransformPart(property); found && isPart {
				return restorePart(tx, ref, property, saved)
			} else if found {
				return tx.Restore(ref, property, baseline)
			}
			return nil
		}))
}

func (c column) property(h holder, p model.Property) {
	value, id, set := h.now.Value(p.Name), "property."+h.via+p.Name, c.setter(h, p.Name)
	differs := h.differs(p.Name)
	if start, overwritten := startValueOf(c, h, p.Name); overwritten {
		defer start.explain(c)
		if start.ByProperty != "" {
			value, set, differs = start.Value, start.setter(), false
		}
	}
	control := func(share float32) widget.Rect { return c.control(h, p.Name, share, differs) }
	switch {
	case p.Name == "transform" && h.via == "" && p.Type == tscn.Transform3D:
		c.transform(h)
	case p.Type == tscn.NodePath || p.Hint == model.NodeHint:
		c.nodePath(id, control(mediumLabel), h, p)
	case p.Type == tscn.SubResource:
		c.resource(h, p, control(mediumLabel))
	case p.Type == tscn.Bool:
		if on, _ := value.Bool(); c.f.Checkbox(id, control(wideLabel), "", on) {
			c.Edit(p.Name, set.to(tscn.MakeBool(!on)))
		}
	case p.Hint == model.LayersHint:
		c.number(id, control(wideLabel), p, value, set)
		c.layers(id, p, h.now.Int(p.Name), set)
	case p.Hint == model.FlagsHint:
		c.flags(id, control(mediumLabel), h, p, set)
	case len(p.Choices) > 0:
		c.enumeration(id, control(wideLabel), p, value, set)
	case p.Type == tscn.Int || p.Type == tscn.Float:
		c.number(id, control(wideLabel), p, value, set)
	case p.Type == tscn.Color && value.FloatCount() == 4:
		c.colour(id, control(mediumLabel), p, [4]float32(value.AppendFloats(nil)), set)
	case value.FloatCount() >= 2 && value.FloatCount() <= 4 && value.Type() == p.Type && !isArray(p.Type):
		c.vector(id, control(narrowLabel), h, p)
	default:
		c.written(id, control(narrowLabel), p, value, set)
	}
}

func isArray(kind tscn.Type) bool { return strings.HasSuffix(string(kind), "Array") }

func (c column) number(id string, r widget.Rect, p model.Property, value tscn.Value, set setter) {
	if !c.f.Shows(r) {
		return
	}
	dice := widget.Button{Icon: icons.PlacesCasino, Flat: true, Tip: c.Tr("Roll a new seed")}
	if strings.HasSuffix(p.Name, "seed") && c.f.Button(id+".dice", r.Right(theme.Row), dice) {
		c.Edit(p.Name, set.to(tscn.MakeInt(rand.Int64N(1_000_000))))
	}
	current, _ := value.Float()
	shownPerStored, unit := 1.0, p.Unit
	if p.Hint == model.AngleHint {
		shownPerStored, unit = 1/edit.RadiansPerDegree, "°"
	}
	spec := widget.Number{
		Value: current * shownPerStored, Min: p.Min * shownPerStored, Max: p.Max * shownPerStored,
		Whole: p.Type == tscn.Int, Unit: unit,
	}
	c.f.Number(id, r, spec, func(number float64, phase widget.Phase) {
		c.Drag(p.Name, phase, set.to(tscn.MakeFloat(number/shownPerStored)))
	})
}

// written edits a value as text: a string as it is, and anything else in Godot's syntax.
func (c column) written(id string, r widget.Rect, p model.Property, value tscn.Value, set setter) {
	const longest, lineBreak = 2000, "¶"
	if !c.f.Shows(r) {
		return
	}
	shown, isText := value.Text()
	isText = isText || p.Type == tscn.String
	if !isText {
		shown = value.String()
	}
	if len(shown) > longest || strings.Contains(shown, lineBreak) { // the field would spoil it
		c.f.Label(r, scenewidget.ValueText(c.Session, value), widget.Style{})
		return
	}
	c.f.TextField(id, r, widget.TextField{Value: strings.ReplaceAll(shown, "\n",
		lineBreak), Commit: func(typed string) {
		typed = strings.ReplaceAll(typed, lineBreak, "\n")
		if isText {
			c.Edit(p.Name, set.to(tscn.MakeString(typed)))
		} else if parsed, err := tscn.ParseValue(typed); err != nil {
			c.Report(err)
		} else {
			c.Edit(p.Name, set.to(parsed))
		}
	}})
}

// nodePath is a path to type, with a list of the scene's nodes to pick from.
func (c column) nodePath(id string, r widget.Rect, h holder, p model.Property) {
	each, set := c.forEach(h, p.Name), c.setter(h, p.Name)
	pick := widget.Button{Icon: icons.NavigationArrowDropDown, Flat: true, Tip: c.Tr("Choose a node")}
	if c.f.Button(id+".pick", r.Right(theme.Row), pick) {
		fits := func(n model.Node) bool {
			return n != h.node && (len(p.Classes) == 0 || slices.ContainsFunc(p.Classes, n.Inherits))
		}
		choices := dialog.NodeChoices(c.Session, fits, func(target model.NodeRef) {
			c.Edit(p.Name, each(func(tx *edit.Tx, ref model.NodeRef, property string) error {
				relative := edit.RelativePath(tx.Path(ref), tx.Path(target))
				return tx.Set(ref, property, edit.Plain(tscn.MakeNodePath(relative)))
			}))
		})
		none := dialog.Choice{Title: c.Tr("None"), Run: func() { c.Edit(p.Name, each((*edit.Tx).Reset)) }}
		c.Do(session.ShowDialog{Dialog: dialog.NewPicker(pick.Tip, append([]dialog.Choice{none}, choices...))})
	}
	c.f.TextField(id, r, widget.TextField{Value: h.now.Text(p.Name), Commit: func(path string) {
		c.Edit(p.Name, set.to(tscn.MakeNodePath(path)))
	}})
}
