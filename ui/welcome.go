package ui

import (
	"errors"
	"path/filepath"

	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/assets"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

func (w *Window) drawWelcome(f frame, area rect) {
	page := area.Centred(min(area.W()-2*theme.Bar, 820), min(area.H()-theme.Bar, 500))
	f.Label(page.Top(48), "Scenescope", style{Size: 34, Bold: true})
	f.Label(page.Top(theme.Bar), w.tr("See what the renderer will get from a Godot scene, and why."), style{Size: 15, Colour: f.Muted})
	page.Top(2 * theme.Pad)
	buttons := page.Top(theme.Bar + theme.Gap)
	for _, b := range []struct {
		id     string
		button widget.Button
	}{
		{"file.open", widget.Button{Label: w.tr("Open a scene…"), Icon: icons.FileFolderOpen, Primary: true}},
		{"file.new", widget.Button{Label: w.tr("New scene"), Icon: icons.ContentAdd}},
	} {
		w.commandButton(f, b.id, buttons.Left(f.ButtonWidth(b.button)+3*theme.Pad), b.button)
		buttons.Left(theme.Pad)
	}
	page.Top(theme.Bar)
	samples, recent := page.Column(0, 2, theme.Bar), page.Column(1, 2, theme.Bar)
	heading := style{Colour: f.Muted, Bold: true}
	f.Label(samples.Top(theme.Bar), w.tr("Samples"), heading)
	for _, sample := range assets.SampleList() {
		if drawLink(f, "sample."+sample.Name, &samples, theme.Shapes().Box, w.sampleText(sample.Title), w.sampleText(sample.Blurb)) {
			w.run("sample." + sample.Name)
		}
	}
	f.Label(recent.Top(theme.Bar), w.tr("Recent"), heading)
	if len(w.prefs.Recent()) == 0 {
		f.Label(recent.Top(theme.Bar), w.tr("Scenes that you open will be listed here."), style{Colour: f.Faint})
	}
	for _, scene := range w.prefs.Recent() {
		if recent.H() >= linkHeight && drawLink(f, "recent."+filepath.Base(scene.File), &recent, icons.ActionHistory, filepath.Base(scene.File), filepath.Dir(scene.File)) {
			w.openFile(scene.File)
			return
		}
	}
}

const linkHeight = 52

func drawLink(f frame, id string, column *rect, icon widget.Icon, title, detail string) bool {
	r := column.Top(linkHeight)
	column.Top(theme.Gap)
	touch, surface := f.Sense(id, r), f.Raised
	if touch.Hovered {
		surface = f.Hover
	}
	f.Rounded(r, surface)
	f.Icon(r.Left(44), icon, f.Accent)
	r = r.Inset(0, theme.Pad-1)
	r.Right(theme.Pad)
	f.Label(r.Top(20), title, style{Bold: true})
	f.Label(r, detail, style{Colour: f.Muted, Size: theme.SmallSize + 0.5})
	return touch.Clicked
}

func (w *Window) stageName() string {
	return [...]string{w.tr("Reading the file"), w.tr("Building the tree"), w.tr("Solving the blockout"), w.tr("Extracting the snapshot")}[min(w.state.Stage, document.Extracting)]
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
	if f.Button("loading.cancel", page.Top(2*theme.Row).Centred(110, theme.Row+theme.Gap), widget.Button{Label: w.tr("Cancel"), Tip: "Esc"}) {
		w.closeSession()
	}
}

func asDiagnostic(err error) diag.Diagnostic {
	if fault := (*diag.Diagnostic)(nil); errors.As(err, &fault) {
		return *fault
	}
	return diag.Diagnostic{Severity: diag.Error, Message: err.Error()}
}
