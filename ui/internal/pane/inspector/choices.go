package inspector

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"gioui.org/text"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// This file has the controls for enumerations, flags, layers and colours.

// choiceNumber is the value that a choice stands for.
func choiceNumber(p model.Property, i int) int64 {
	switch {
	case i < len(p.Numbers):
		return p.Numbers[i]
	case p.Hint == model.FlagsHint:
		return 1 << i
	}
	return int64(i)
}

func (c column) enumeration(id string, r widget.Rect, p model.Property, value tscn.Value, set setter) {
	valueOf := func(i int) tscn.Value {
		if p.Type == tscn.String {
			return tscn.MakeString(p.Choices[i])
		}
		return tscn.MakeInt(choiceNumber(p, i))
	}
	current, shown := -1, value.String()
	for i, choice := range p.Choices {
		if edit.SameValue(value, valueOf(i)) {
			current, shown = i, choice
		}
	}
	c.f.Select(id, r, shown, widget.Choices(p.Choices, current, func(i int) { c.Edit(p.Name, set.to(valueOf(i))) }))
}

// flags is a menu that stays open, with a tick for each bit.
func (c column) flags(id string, r widget.Rect, h holder, p model.Property, set setter) {
	var names []string
	for i, choice := range p.Choices {
		if h.now.Int(p.Name)&choiceNumber(p, i) != 0 {
			names = append(names, choice)
		}
	}
	c.f.Select(id, r, cmp.Or(strings.Join(names, ", "), c.Tr("None")), func() (items []widget.Item) {
		n, found := c.Scene().Lookup(h.node.Ref())
		if !found {
			return nil
		}
		bits, _ := edit.ValueOf(n, h.via+p.Name).Int()
		for i, choice := range p.Choices {
			items = append(items, widget.Item{
				ID: choice, Label: choice, Checked: bits&choiceNumber(p, i) != 0, Stays: true,
				Run: func() { c.Edit(p.Name, set.to(tscn.MakeInt(bits^choiceNumber(p, i)))) },
			})
		}
		return items
	})
}

// layers is a switch for each of 32 layers, with the name that the project gives it.
func (c column) layers(id string, p model.Property, bits int64, set setter) {
	const perRow, height = 16, 17
	kind := "3d_render"
	for _, word := range []string{"collision", "navigation", "avoidance"} {
		if strings.Contains(p.Name, word) {
			kind = map[string]string{"collision": "3d_physics", "navigation": "3d_navigation", "avoidance": word}[word]
		}
	}
	rows := [2]widget.Rect{c.area.Top(height).Inset(0, 1), c.area.Top(height).Inset(0, 1)}
	c.area.Top(theme.Gap)
	if !c.f.Shows(rows[0]) && !c.f.Shows(rows[1]) {
		return
	}
	names := c.Scene().Project().Settings().Section("layer_names")
	for layer := range 2 * perRow {
		cell, number := rows[layer/perRow].Column(layer%perRow, perRow, 2), strconv.Itoa(layer+1)
		mouse := c.f.HitArea(id+".layer"+number, cell)
		name, _ := names.Property(kind + "/layer_" + number).Text()
		c.f.Tip(mouse, cell, strings.TrimSpace(c.Trf("Layer %s", number)+"  "+name))
		surface, style := c.f.Field, widget.Style{Colour: c.f.Faint, Size: 9, Align: text.Middle}
		if bits>>layer&1 != 0 {
			surface, style.Colour = c.f.Accent, c.f.OnAccent
		}
		c.f.Fill(cell, surface)
		c.f.Label(cell, number, style)
		if mouse.Clicked {
			c.Edit(p.Name, set.to(tscn.MakeInt(bits^1<<layer)))
		}
	}
}

// colour is a swatch and the hexadecimal code. A click on the swatch opens a picker below.
func (c column) colour(id string, r widget.Rect, p model.Property, rgba [4]float32, set setter) {
	change := func(rgba [4]float32, phase widget.Phase) {
		c.Drag(p.Name, phase, set.to(tscn.MakeNumbers(tscn.Color, rgba[:]...)))
	}
	swatch := r.Left(r.W() * 0.4)
	if widget.Pressable(c.f, id+".swatch", swatch).Clicked {
		c.opened[id] = !c.opened[id]
	}
	c.f.Rounded(swatch, c.f.Border)
	c.f.Rounded(swatch.Inset(1, 1), widget.Opaque([3]float32(rgba[:3])))
	r.Left(theme.Gap)
	c.f.TextField(id, r, widget.TextField{Value: widget.Hex(rgba), Commit: func(typed string) {
		if parsed, ok := widget.ParseHex(typed); ok {
			change(parsed, widget.Done)
		} else {
			c.Report(fmt.Errorf("%q is not a colour; write one as #ff8800 or #ff880080", typed))
		}
	}})
	if !c.opened[id] {
		return
	}
	if c.pickers[id] == nil {
		c.pickers[id] = &widget.ColourPicker{}
	}
	c.pickers[id].Layout(c.f, id, c.area.Top(widget.ColourPickerHeight), rgba, change)
	channels := c.area.Top(theme.Row+2).Inset(0, 2) // these may pass 1, for light that is brighter than white
	for i := range rgba {
		spec := widget.Number{Value: float64(rgba[i]), Min: 0, Max: math.Inf(1), Step: 0.005, Unit: "RGBA"[i : i+1]}
		c.f.Number(id+"."+strconv.Itoa(i), channels.Column(i, len(rgba), 2), spec, func(v float64, phase widget.Phase) {
			changed := rgba
			changed[i] = float32(v)
			change(changed, phase)
		})
	}
}
