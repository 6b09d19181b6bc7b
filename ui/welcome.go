package ui

import (
	"path/filepath"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/assets"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

func (w *Window) drawWelcome(f frame, area rect) {
	const gutter = 18
	page := area.Centred(min(area.W()-2*theme.Bar, 900), min(area.H()-theme.Bar, 600))
	title := page.Top(48)
	buttons := title.Inset(0, 6)
	for _, b := range []struct {
		id     string
		button widget.Button
	}{
		{"file.new", widget.Button{Label: w.tr("New scene"), Icon: icons.ContentAdd}},
		{"file.open", widget.Button{Label: w.tr("Open a scene…"), Icon: icons.FileFolderOpen, Primary: true}},
	} {
		w.commandButton(f, b.id, buttons.Right(f.ButtonWidth(b.button)+3*theme.Pad), b.button)
		buttons.Right(theme.Pad)
	}
	f.Label(title, "Scenescope", style{Size: 34, Bold: true})
	f.Label(page.Top(theme.Bar), w.tr("See what the renderer will get from a Godot scene, and why."),
		style{Size: 15, Colour: f.Muted})

	heading := func(words string) {
		page.Top(gutter)
		f.Label(page.Top(theme.Bar), words, style{Colour: f.Muted, Bold: true})
	}
	heading(w.tr("Samples"))
	samples := assets.SampleList()
	cards := page.Top(float32(int(page.W()/5.5)) + captionHeight)
	picture := widget.At(0, 0, cards.Column(0, len(samples), gutter).W(), cards.H()-captionHeight).Inset(theme.Gap,
		theme.Gap)
	look := thumbnailLook{f.Pixels(picture).Size(), f.Scale(), w.viewTheme()}
	for i, sample := range samples {
		w.drawSampleCard(f, cards.Column(i, len(samples), gutter), sample, look)
	}
	heading(w.tr("Recent"))
	w.drawRecent(f, page)
}

const captionHeight = 62

func (w *Window) drawSampleCard(f frame, card rect, sample assets.Sample, look thumbnailLook) {
	id, surface := "sample."+sample.Name, f.Raised
	touch := f.Sense(id, card)
	if touch.Hovered {
		surface = f.Hover
	}
	f.Rounded(card, surface)
	caption := card.Bottom(captionHeight).Inset(theme.Pad+theme.Gap, theme.Gap)
	if picture := w.thumbnail(sample, look); picture != nil {
		f.Picture(card.Inset(theme.Gap, theme.Gap), picture)
	}
	f.Label(caption.Top(20), w.sampleText(sample.Title), style{Bold: true})
	f.Paragraph(&caption, w.sampleText(sample.Blurb), style{Colour: f.Muted, Size: theme.SmallSize + 0.5})
	if touch.Clicked {
		w.run(id)
	}
}

func (w *Window) drawRecent(f frame, area rect) {
	const pitch = theme.Row + theme.Gap
	recent := w.prefs.Recent()
	if len(recent) == 0 {
		f.Label(area.Top(pitch), w.tr("Scenes that you open will be listed here."), style{Colour: f.Faint})
	}
	var chosen string
	f.List("recent", area, len(recent), pitch, func(f frame, i int, r rect) {
		file := recent[i].File
		touch := f.Sense("recent."+filepath.Base(file), r)
		if touch.Hovered {
			f.Rounded(r, f.Raised)
		}
		if touch.Clicked {
			chosen = file
		}
		f.Icon(r.Left(theme.Bar), icons.ActionHistory, f.Accent)
		f.Run(&r, filepath.Base(file), style{Bold: true})
		f.Label(r.Inset(2*theme.Pad, 0), filepath.Dir(file), style{Colour: f.Faint})
	})
	if chosen != "" {
		w.openFile(chosen)
	}
}
