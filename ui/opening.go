package ui

import (
	"errors"

	"gioui.org/text"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

func (w *Window) stageName() string {
	return [...]string{
		w.tr("Reading the file"), w.tr("Building the tree"), w.tr("Solving the blockout"),
		w.tr("Extracting the snapshot"),
	}[min(w.state.Stage, document.Extracting)]
}

// drawOpening is the page for a scene that has no result: one still loading, or one that cannot be read.
func (w *Window) drawOpening(f frame, area rect) {
	page := area.Centred(min(area.W()-2*theme.Bar, 620), 260)
	if w.state.Fault != nil && !w.state.Loading {
		drawHeading(f, &page, w.trf("%s cannot be opened", w.state.Origin.Name()))
		w.drawDiagnostic(f, &page, asDiagnostic(w.state.Fault))
		page.Top(2 * theme.Pad)
		bar := page.Top(theme.Bar)
		for _, id := range []string{"file.open", "file.reload", "file.close"} {
			button := widget.Button{Label: w.command(id).title, Primary: id == "file.open"}
			w.commandButton(f, id, bar.Left(f.ButtonWidth(button)+2*theme.Pad), button)
			bar.Left(theme.Pad)
		}
		return
	}
	page = page.Inset(page.W()/5, theme.Bar)
	f.Label(page.Top(theme.Bar), w.state.Origin.Name(), style{Bold: true, Size: 16, Align: text.Middle})
	f.Label(page.Top(theme.Bar), w.stageName()+"…", style{Colour: f.Muted, Align: text.Middle})
	track := page.Top(theme.Row).Inset(0, 10)
	f.Fill(track, f.Border)
	f.Fill(track.Left(track.W()*(float32(w.state.Stage)+0.5)/float32(document.Stages)), f.Accent)
	if f.Button("loading.cancel", page.Top(2*theme.Row).Centred(110, theme.Row+theme.Gap),
		widget.Button{Label: w.tr("Cancel"), Tip: "Esc"}) {
		w.closeSession()
	}
}

func asDiagnostic(err error) diag.Diagnostic {
	if fault := (*diag.Diagnostic)(nil); errors.As(err, &fault) {
		return *fault
	}
	return diag.Diagnostic{Severity: diag.Error, Message: err.Error()}
}
