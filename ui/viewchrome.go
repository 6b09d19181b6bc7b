package ui

// This file draws what lies around and over the viewport's picture.

import (
	"slices"

	"gioui.org/f32"
	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport/camera"
)

func (w *Window) drawViewBar(f frame, bar rect) {
	f.Fill(bar, f.Palette.Window)
	bar = bar.Inset(theme.Gap, theme.Gap)
	if r, clicked := f.NextButton("bar.layers", &bar, widget.Button{
		Label: w.tr("Layers"), Icon: icons.MapsLayers, Flat: true, Opens: true,
	}); clicked {
		f.OpenMenu(r, w.layerItems)
	}
	if r, clicked := f.NextButton("bar.view", &bar,
		widget.Button{Label: w.viewName(), Flat: true, Opens: true}); clicked {
		f.OpenMenu(r, func() []widget.Item { return w.items("look.* - frame.* - grid.* - view.walls") })
	}
	w.commandButton(f, "frame.selection", bar.Left(theme.Row), widget.Button{
		Icon: icons.ImageCenterFocusStrong, Flat: true,
	})
	// From the right, a button loses its label when there is no room.
	right := func(id string, button widget.Button) {
		if f.ButtonWidth(button) > bar.W()-2*theme.Row {
			button.Label = ""
		}
		w.commandButton(f, id, bar.Right(f.ButtonWidth(button)), button)
		bar.Right(theme.Gap)
	}
	right("file.export", widget.Button{Icon: icons.FileFileDownload, Flat: true})
	right("view.runtime", widget.Button{Icon: icons.HardwareVideogameAsset, Flat: true})
	if w.selectedGenerator() != nil {
		right("blockout.bake", widget.Button{Label: w.tr("Bake"), Icon: icons.SocialWhatsHot, Primary: true})
		right("file.reload", widget.Button{Label: w.tr("Refresh"), Icon: icons.NavigationRefresh})
	} else if w.selectionIsBaked() {
		right("blockout.unbake", widget.Button{Label: w.tr("Unbake"), Icon: icons.ActionRestore})
	}
}

func (w *Window) viewName() string {
	switch c := w.view.camera; {
	case c.Valid() && c.View() != camera.Perspective:
		return w.command("look." + string(c.View())).title
	case c.Orthographic:
		return w.tr("Orthographic")
	}
	return w.tr("Perspective")
}

func (w *Window) drawLabels(f frame) {
	v := &w.view
	surface, ink := w.viewTheme().LabelColours()
	for _, label := range v.labels {
		r := widget.At(v.area.X0+float32(label.Box.Min.X)/v.scale, v.area.Y0+float32(label.Box.Min.Y)/v.scale,
			float32(label.Box.Dx())/v.scale, float32(label.Box.Dy())/v.scale)
		f.Fill(r, surface)
		f.Fill(r.Left(2), label.Colour)
		r.Left(theme.Gap)
		f.Label(r, label.Text, style{Size: theme.SmallSize, Colour: ink})
	}
}

// drawLegend names the colours of the layers that have anything in them, in rows from the bottom left.
func (w *Window) drawLegend(f frame, area rect) {
	const height = 20
	surface, ink := w.viewTheme().LabelColours()
	small := style{Size: theme.SmallSize, Colour: ink}
	area = area.Inset(theme.Pad, theme.Pad)
	line := area.Bottom(height)
	for _, swatch := range w.view.shown.legend {
		title := w.layerTitle(swatch.Title)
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
func (w *Window) drawAxes(f frame, area rect) {
	const reach, tip = 28, 8
	centre := f32.Pt(area.X1-reach-2*tip-2, area.Y0+reach+2*tip+2)
	for _, axis := range w.view.shown.view.Camera.Axes() {
		at, ink := centre.Add(f32.Pt(axis.X, axis.Y).Mul(reach)), w.viewTheme().Axis(axis.Axis)
		id := "look." + string(axis.View)
		touch := f.Sense("axis."+id, widget.Around(at, tip))
		f.Tip(touch, widget.Around(at, tip), w.tipFor(id))
		if touch.Clicked {
			w.run(id)
		}
		if touch.Hovered {
			f.Disc(at, tip+1.5, f.Text)
		}
		if axis.Negative {
			f.Disc(at, tip-2, theme.Faded(ink, 120))
			continue
		}
		f.Line(2, ink, centre, at)
		f.Disc(at, tip, ink)
		f.Label(widget.Around(at, tip), "XYZ"[axis.Axis:][:1], style{
			Size: 10.5, Bold: true, Colour: theme.RGB(0x101216), Align: text.Middle,
		})
	}
}

// drawBanner says when the picture is not the whole of the file as it now is, or when a click is wanted.
func (w *Window) drawBanner(f frame, area rect) {
	var words string
	ink := f.Warning
	switch {
	case w.view.placing != nil:
		words, ink = w.tr("Click a surface to place it. Esc cancels."), f.Accent
	case w.state.Fault != nil:
		fault := asDiagnostic(w.state.Fault)
		words = w.tr("Only a part of the file could be read.")
		if w.state.Stale {
			words = w.tr("Stale: this is the last version that could be read.")
		}
		words += "\n" + fault.String() + ": " + fault.Message
	case w.hasScene() && slices.ContainsFunc(w.result().Diagnostics, func(d diag.Diagnostic) bool {
		return d.Code == "nothing-3d"
	}):
		words, ink = w.tr("This scene has no 3D nodes."), f.Accent
	default:
		return
	}
	card := area.Inset(max(theme.Pad, min(3*theme.Bar, (area.W()-240)/2)), theme.Pad)
	inside := card.Inset(theme.Pad+theme.Gap, theme.Pad)
	f.Behind(func() { f.Paragraph(&inside, words, style{}) }, func() {
		card.Y1 = inside.Y0 + theme.Pad
		f.Fill(card, f.Raised)
		f.Fill(card.Left(3), ink)
		f.Mark("banner", card)
	})
}
