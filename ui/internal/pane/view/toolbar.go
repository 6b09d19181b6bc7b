package view

import (
	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport/camera"
)

const toolCell = theme.Row + 2

// drawTools cuts a strip with a button for each tool off the left of an area. It takes a second column if one is
// too short.
func (p *Pane) drawTools(f widget.Frame, area *widget.Rect) {
	const rule = theme.Gap + 3
	if !p.HasScene() {
		return
	}
	var column widget.Rect
	for _, c := range p.Registry.Matching("tool.*") {
		if column.H() < toolCell+rule {
			column = area.Left(theme.Bar)
			f.Fill(column, f.Palette.Window)
		} else if c.ID == "tool.box" || c.ID == "tool.ruler" {
			f.Fill(column.Top(rule).Centred(theme.IconSize, 1), f.Border)
		}
		p.CommandButton(f, c.ID, column.Top(toolCell).Centred(theme.Row, theme.Row), widget.Button{Flat: true})
	}
}

func (p *Pane) drawBar(f widget.Frame, bar widget.Rect) {
	f.Fill(bar, f.Palette.Window)
	bar = bar.Inset(theme.Gap, theme.Gap)
	// A button loses its label when there is no room.
	right := func(id string, button widget.Button) {
		if bar.W() < 520 {
			button.Label = ""
		}
		p.CommandButton(f, id, bar.Right(f.ButtonWidth(button)), button)
		bar.Right(2)
	}
	if p.UsesRenderer() {
		right("file.export", widget.Button{Icon: icons.FileFileDownload, Flat: true})
	}
	right("view.runtime", widget.Button{Icon: icons.HardwareVideogameAsset, Flat: true})
	if p.SelectedGenerator() != nil {
		right("blockout.bake", widget.Button{Label: p.Tr("Bake"), Icon: icons.SocialWhatsHot, Primary: true})
		right("file.reload", widget.Button{Icon: icons.NavigationRefresh, Flat: true})
	} else if p.Registry.Get("blockout.unbake").IsEnabled() {
		right("blockout.unbake", widget.Button{Label: p.Tr("Unbake"), Icon: icons.ActionRestore})
	}
	menu := func(id string, button widget.Button, items func() []widget.Item) {
		button.Flat, button.Opens = true, true
		if r, clicked := f.NextButton(id, &bar, button); clicked {
			f.OpenMenu(r, items)
		}
		bar.X0 -= theme.Gap
	}
	commands := func(patterns string) func() []widget.Item {
		return func() []widget.Item { return p.MenuItems(patterns) }
	}
	menu("bar.layers", widget.Button{Label: p.Tr("Layers")}, p.LayerItems)
	menu("bar.view", widget.Button{Label: p.viewName()}, commands("look.* - frame.* - see.* - clip.* view.cutaway"))
	menu("bar.shading", widget.Button{Label: p.Registry.Get("shading." + string(p.shading())).Title},
		commands("shading.* - grid.*"))
	if p.HasScene() {
		step := p.Tr("No snapping")
		if p.Settings.Snapping() {
			step = format.Number(p.Settings.SnapStep()) + " m"
		}
		menu("bar.snap", widget.Button{Label: step, Icon: icons.ImageGridOn, Tip: p.Registry.Get("snap.on").Tip()},
			commands("snap.on snap.vertex - snap.step.* - snap.angle.*"))
	}
	for _, id := range []string{"axes.local", "clip.on", "see.xray", "see.isolate", "look.through"} {
		if bar.W() >= toolCell {
			p.CommandButton(f, id, bar.Left(toolCell).Inset(1, 0), widget.Button{Flat: true})
		}
	}
}

func (p *Pane) viewName() string {
	switch c := p.View.Camera; {
	case p.View.Walking:
		return p.Tr("Walk")
	case c.Valid() && c.View() != camera.Perspective:
		return p.Registry.Get("look." + string(c.View())).Title
	case c.Orthographic:
		return p.Tr("Orthographic")
	}
	return p.Tr("Perspective")
}

// drawHint says at the bottom what the tool is waiting for.
func (p *Pane) drawHint(f widget.Frame, area widget.Rect, hint string) {
	surface, colour := p.ViewTheme().LabelColours()
	style := widget.Style{Colour: colour, Size: theme.TextSize - 1, Align: text.Middle}
	line := area.Inset(theme.Pad, theme.Pad)
	line = line.Bottom(theme.Row)
	line = line.Centred(min(line.W(), f.Measure(hint, style)+2*theme.Pad), line.H())
	f.Rounded(line, surface)
	f.Label(line, hint, style)
}
