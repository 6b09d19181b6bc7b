// Package welcome is the pages that take the place of the docks: with no scene, and with one that has no result yet.
package welcome

import (
	"path/filepath"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/assets"
	"github.com/scenescope/scenescope/ui/canvas"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/thumbnail"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Page is either page.
type Page struct {
	*session.Session
	thumbnails session.AsyncValue[thumbnail.Style, map[string]*canvas.Picture] // by the sample's name
}

// New makes the page for a session.
func New(s *session.Session) *Page { return &Page{Session: s} }

// Layout draws the page that suits the session.
func (p *Page) Layout(f widget.Frame, area widget.Rect) {
	f.Fill(area, f.Panel)
	if p.IsOpen() {
		p.drawOpening(f, area)
	} else {
		p.drawWelcome(f, area)
	}
}

func (p *Page) drawWelcome(f widget.Frame, area widget.Rect) {
	const gutter = 18
	page := area.Centred(min(area.W()-2*theme.Bar, 900), min(area.H()-theme.Bar, 600))
	title := page.Top(48)
	buttons := title.Inset(0, 6)
	for _, b := range []struct {
		id     string
		button widget.Button
	}{
		{"file.new", widget.Button{Label: p.Tr("New scene"), Icon: icons.ContentAdd}},
		{"file.folder", widget.Button{Label: p.Tr("Open a project folder…"), Icon: icons.FileFolder}},
		{"file.open", widget.Button{Label: p.Tr("Open a scene…"), Icon: icons.FileFolderOpen, Primary: true}},
	} {
		p.CommandButton(f, b.id, buttons.Right(f.ButtonWidth(b.button)+3*theme.Pad), b.button)
		buttons.Right(theme.Pad)
	}
	f.Label(title, "Scenescope", widget.Style{Size: 34, Bold: true})
	f.Label(page.Top(theme.Bar), p.Tr("See what the renderer will get from a Godot scene, and why."),
		widget.Style{Size: 15, Colour: f.Muted})

	heading := func(words string) {
		page.Top(gutter)
		f.Label(page.Top(theme.Bar), words, widget.Style{Colour: f.Muted, Bold: true})
	}
	heading(p.Tr("Samples"))
	samples := assets.SampleList()
	cards := page.Top(float32(int(page.W()/5.5)) + captionHeight)
	picture := widget.At(0, 0, cards.Column(0, len(samples), gutter).W(), cards.H()-captionHeight).Inset(theme.Gap,
		theme.Gap)
	look := thumbnail.Style{Size: f.Pixels(picture).Size(), Scale: f.Scale(), Theme: p.ViewTheme()}
	pictures := p.thumbnails.Get(p.Session, look, look.Samples)
	for i, sample := range samples {
		p.drawSampleCard(f, cards.Column(i, len(samples), gutter), sample, pictures[sample.Name])
	}
	heading(p.Tr("Recent"))
	p.drawRecent(f, page)
}

const captionHeight = 62

func (p *Page) drawSampleCard(f widget.Frame, card widget.Rect, sample assets.Sample, picture *canvas.Picture) {
	id, surface := "sample."+sample.Name, f.Raised
	mouse := f.HitArea(id, card)
	if mouse.Hovered {
		surface = f.Hover
	}
	f.Rounded(card, surface)
	caption := card.Bottom(captionHeight).Inset(theme.Pad+theme.Gap, theme.Gap)
	if picture != nil {
		f.Picture(card.Inset(theme.Gap, theme.Gap), picture)
	}
	f.Label(caption.Top(20), p.Translator.Text(sample.Title), widget.Style{Bold: true})
	f.Paragraph(&caption, p.Translator.Text(sample.Blurb), widget.Style{Colour: f.Muted, Size: theme.SmallSize + 0.5})
	if mouse.Clicked {
		p.Run(id)
	}
}

func (p *Page) drawRecent(f widget.Frame, area widget.Rect) {
	const pitch = theme.Row + theme.Gap
	recent := p.Settings.Recent()
	if len(recent) == 0 {
		f.Label(area.Top(pitch), p.Tr("Scenes that you open will be listed here."), widget.Style{Colour: f.Faint})
	}
	var chosen string
	f.List("recent", area, len(recent), pitch, func(f widget.Frame, i int, r widget.Rect) {
		file := recent[i].File
		mouse := f.HitArea("recent."+filepath.Base(file), r)
		if mouse.Hovered {
			f.Rounded(r, f.Raised)
		}
		if mouse.Clicked {
			chosen = file
		}
		f.Icon(r.Left(theme.Bar), icons.ActionHistory, f.Accent)
		f.Run(&r, filepath.Base(file), widget.Style{Bold: true})
		f.Label(r.Inset(2*theme.Pad, 0), filepath.Dir(file), widget.Style{Colour: f.Faint})
	})
	if chosen != "" {
		p.Do(session.OpenScene{Path: chosen})
	}
}
