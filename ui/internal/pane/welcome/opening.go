package welcome

import (
	"gioui.org/text"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// drawOpening is the page for a scene that has no result: one still loading, or one that cannot be read.
func (p *Page) drawOpening(f widget.Frame, area widget.Rect) {
	page := area.Centred(min(area.W()-2*theme.Bar, 620), 260)
	if p.State().Fault != nil && !p.State().Loading {
		widget.Heading(f, &page, p.Trf("%s cannot be opened", p.State().Origin.Name()))
		scenewidget.Diagnostic(f, p.Session, &page, scenewidget.AsDiagnostic(p.State().Fault))
		page.Top(2 * theme.Pad)
		bar := page.Top(theme.Bar)
		for _, id := range []string{"file.open", "file.reload", "file.close"} {
			button := widget.Button{Label: p.Registry.Get(id).Title, Primary: id == "file.open"}
			p.CommandButton(f, id, bar.Left(f.ButtonWidth(button)+2*theme.Pad), button)
			bar.Left(theme.Pad)
		}
		return
	}
	page = page.Inset(page.W()/5, theme.Bar)
	f.Label(page.Top(theme.Bar), p.State().Origin.Name(), widget.Style{Bold: true, Size: 16, Align: text.Middle})
	f.Label(page.Top(theme.Bar), scenewidget.StageName(p.Session)+"…",
		widget.Style{Colour: f.Muted, Align: text.Middle})
	track := page.Top(theme.Row).Inset(0, 10)
	f.Fill(track, f.Border)
	f.Fill(track.Left(track.W()*(float32(p.State().Stage)+0.5)/float32(document.Stages)), f.Accent)
	if f.Button("loading.cancel", page.Top(2*theme.Row).Centred(110, theme.Row+theme.Gap),
		widget.Button{Label: p.Tr("Cancel"), Tip: "Esc"}) {
		p.Run("file.close")
	}
}
