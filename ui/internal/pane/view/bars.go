package view

import (
	"slices"

	"gioui.org/f32"
	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport/camera"
)

func (p *Pane) drawBar(f widget.Frame, bar widget.Rect) {
	f.Fill(bar, f.Palette.Window)
	bar = bar.Inset(theme.Gap, theme.Gap)
	if r, clicked := f.NextButton("bar.layers", &bar, widget.Button{
		Label: p.Tr("Layers"), Icon: icons.MapsLayers, Flat: true, Opens: true,
	}); clicked {
		f.OpenMenu(r, p.LayerItems)
	}
	if r, clicked := f.NextButton("bar.view", &bar,
		widget.Button{Label: p.viewName(), Flat: true, Opens: true}); clicked {
		f.OpenMenu(r, func() []widget.Item { return p.MenuItems("look.* - frame.* - grid.* - view.walls") })
	}
	p.CommandButton(f, "frame.selection", bar.Left(theme.Row), widget.Button{
		Icon: icons.ImageCenterFocusStrong, Flat: true,
	})
	// From the right, a button loses its label when there is no room.
	right := func(id string, button widget.Button) {
		if f.ButtonWidth(button) > bar.W()-2*theme.Row {
			button.Label = ""
		}
		p.CommandButton(f, id, bar.Right(f.ButtonWidth(button)), button)
		bar.Right(theme.Gap)
	}
	right("file.export", widget.Button{Icon: icons.FileFileDownload, Flat: true})
	right("view.runtime", widget.Button{Icon: icons.HardwareVideogameAsset, Flat: true})
	if p.SelectedGenerator() != nil {
		right("blockout.bake", widget.Button{Label: p.Tr("Bake"), Icon: icons.SocialWhatsHot, Primary: true})
		right("file.reload", widget.Button{Label: p.Tr("Refresh"), Icon: icons.NavigationRefresh})
	} else if p.Registry.Get("blockout.unbake").IsEnabled() {
		right("blockout.unbake", widget.Button{Label: p.Tr("Unbake"), Icon: icons.ActionRestore})
	}
}

func (p *Pane) viewName() string {
	switch c := p.View.Camera; {
	case c.Valid() && c.View() != camera.Perspective:
		return p.Registry.Get("look." + string(c.View())).Title
	case c.Orthographic:
		return p.Tr("Orthographic")
	}
	return p.Tr("Perspective")
}

func (p *Pane) drawLabels(f widget.Frame) {
	v := &p.View
	surface, colour := p.ViewTheme().LabelColours()
	for _, label := range p.labels {
		r := widget.At(v.Area.X0+float32(label.Box.Min.X)/v.Scale, v.Area.Y0+float32(label.Box.Min.Y)/v.Scale,
			float32(label.Box.Dx())/v.Scale, float32(label.Box.Dy())/v.Scale)
		f.Fill(r, surface)
		f.Fill(r.Left(2), label.Colour)
		r.Left(theme.Gap)
		f.Label(r, label.Text, widget.Style{Size: theme.SmallSize, Colour: colour})
	}
}

// drawLegend names the colours of the layers that have anything in them, in rows from the bottom left.
func (p *Pane) drawLegend(f widget.Frame, area widget.Rect) {
	const height = 20
	surface, colour := p.ViewTheme().LabelColours()
	small := widget.Style{Size: theme.SmallSize, Colour: colour}
	area = area.Inset(theme.Pad, theme.Pad)
	line := area.Bottom(height)
	for _, swatch := range p.View.Shown.Legend {
		title := p.Translator.Text(swatch.Title)
		width := f.Measure(title, small) + height + theme.Gap
		if width > line.W() {
			line = area.Bottom(height)
		}
		r := line.Left(width)
		f.Fill(r, surface)
		f.Fill(r.Left(height).Centred(8, 8), swatch.Colour)
		f.Label(r, title, small)
	}
}

// drawAxes is the corner gizmo. A click on a tip looks from there.
func (p *Pane) drawAxes(f widget.Frame, area widget.Rect) {
	const reach, tip = 28, 8
	centre := f32.Pt(area.X1-reach-2*tip-2, area.Y0+reach+2*tip+2)
	for _, axis := range p.View.Shown.View.Camera.Axes() {
		at, colour := centre.Add(f32.Pt(axis.X, axis.Y).Mul(reach)), p.ViewTheme().Axis(axis.Axis)
		id := "look." + string(axis.View)
		mouse := f.HitArea("axis."+id, widget.Around(at, tip))
		f.Tip(mouse, widget.Around(at, tip), p.Registry.Get(id).Tip())
		if mouse.Clicked {
			p.Run(id)
		}
		if mouse.Hovered {
			f.Disc(at, tip+1.5, f.Text)
		}
		if axis.Negative {
			f.Disc(at, tip-2, theme.Faded(colour, 120))
			continue
		}
		f.Line(2, colour, centre, at)
		f.Disc(at, tip, colour)
		f.Label(widget.Around(at, tip), "XYZ"[axis.Axis:][:1], widget.Style{
			Size: 10.5, Bold: true, Colour: theme.RGB(0x101216), Align: text.Middle,
		})
	}
}

// drawBanner says when the picture is not the whole of the file as it now is, or when a click is wanted.
func (p *Pane) drawBanner(f widget.Frame, area widget.Rect) {
	var words string
	colour := f.Warning
	switch {
	case p.picked != nil:
		words, colour = p.Tr("Click a surface to place it. Esc cancels."), f.Accent
	case p.State().Fault != nil:
		fault := scenewidget.AsDiagnostic(p.State().Fault)
		words = p.Tr("Only a part of the file could be read.")
		if p.State().Stale {
			words = p.Tr("Stale: this is the last version that could be read.")
		}
		words += "\n" + fault.String() + ": " + fault.Message
	case p.HasScene() && slices.ContainsFunc(p.Result().Diagnostics, func(d diag.Diagnostic) bool {
		return d.Code == "nothing-3d"
	}):
		words, colour = p.Tr("This scene has no 3D nodes."), f.Accent
	default:
		return
	}
	card := area.Inset(max(theme.Pad, min(3*theme.Bar, (area.W()-240)/2)), theme.Pad)
	inside := card.Inset(theme.Pad+theme.Gap, theme.Pad)
	f.Behind(func() { f.Paragraph(&inside, words, widget.Style{}) }, func() {
		card.Y1 = inside.Y0 + theme.Pad
		f.Fill(card, f.Raised)
		f.Fill(card.Left(3), colour)
		f.Mark("banner", card)
	})
}
