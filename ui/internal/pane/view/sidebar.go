package view

import (
	"image/color"
	"strconv"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// drawSideBar has the addon's shapes, operations and materials. With auto_hide it shows only while a CSG
// node is selected, or the scene is still empty.
func (p *Pane) drawSideBar(f widget.Frame, area widget.Rect) {
	const cell, columns, rows = theme.Row + 2, 3, 5
	n, selected := p.Primary()
	wanted := selected && n.Is(model.CSGShape) || p.HasScene() && p.Scene().Len() == 1
	if !p.HasScene() || p.Addon.AutoHide && !wanted {
		return
	}
	card := widget.At(area.X0+theme.Pad, area.Y0+theme.Pad, columns*cell+2*theme.Gap,
		rows*cell+2*theme.Gap+2*(theme.Pad+1))
	f.Card("sidebar", card)
	inside := card.Inset(theme.Gap, theme.Gap)
	var line widget.Rect
	button := func(id string, icon widget.Icon) widget.Rect {
		if line.W() < 1 {
			line = inside.Top(cell)
		}
		r := line.Left(cell).Inset(1, 1)
		p.CommandButton(f, id, r, widget.Button{Icon: icon, Flat: true})
		return r
	}
	rule := func() { f.Fill(inside.Top(theme.Pad+1).Centred(inside.W(), 1), f.Border) }
	for _, c := range p.Registry.Matching("shape.*") {
		button(c.ID, nil)
	}
	rule()
	for _, c := range p.Registry.Matching("operation.*") {
		button(c.ID, nil)
	}
	rule()
	for i, swatch := range []color.NRGBA{theme.RGB(0xd8d8d8), theme.RGB(0x555555), theme.RGB(0xeb8526)} {
		r := button("material."+strconv.Itoa(i+1), nil).Centred(14, 14)
		f.Fill(r, f.Faint)
		f.Fill(r.Inset(1, 1), swatch)
	}
	button("material.0", icons.ContentBlock)
	button("material.4", icons.FileFolderOpen)
	button("blockout.paint", icons.ImageBrush)
}
