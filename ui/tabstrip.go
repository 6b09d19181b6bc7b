package ui

import (
	"cmp"
	"slices"
	"strconv"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// drawTabStrip draws a tab for each open scene, in what the menus leave of their bar.
func (w *Window) drawTabStrip(f widget.Frame, bar widget.Rect) {
	const widest = 200
	bar.Left(theme.Pad)
	bar.Top(theme.Gap)
	share := min(widest, (bar.W()-theme.Bar)/float32(max(len(w.tabs), 1)))
	for i, t := range slices.Clone(w.tabs) {
		id, style := "scenetab."+strconv.Itoa(i), widget.Style{Colour: f.Muted, Path: true}
		// The width leaves room for the star, so that an edit moves no tab.
		r := bar.Left(min(share, f.Measure(t.State().Origin.Name()+"*", style)+theme.Row+theme.Pad+theme.Gap))
		mouse := f.HitArea(id, r)
		f.Tip(mouse, r, cmp.Or(t.State().Origin.File, t.State().Origin.Res))
		if t == w.active {
			f.Fill(r, f.Raised)
			f.Fill(widget.At(r.X0, r.Y1-2, r.W(), 2), f.Accent)
		}
		if t == w.active || mouse.Hovered {
			style.Colour = f.Text
		}
		closeButton := widget.Button{
			Icon: icons.NavigationClose, Flat: true, Tip: w.active.Registry.Get("file.close").Tip(),
		}
		if (t == w.active || r.W() > 3*theme.Row) &&
			f.Button(id+".close", r.Right(theme.Row).Centred(20, 20), closeButton) {
			w.requestClose(t)
		} else if mouse.Clicked {
			w.activate(t)
		}
		r.Left(theme.Pad)
		f.Label(r, t.Name(), style)
	}
	if len(w.tabs) > 0 {
		add := widget.Button{Icon: icons.ContentAdd, Flat: true, Tip: w.active.Registry.Get("file.new").Tip()}
		if f.Button("scenetab.new", bar.Left(theme.Bar).Centred(theme.Row, theme.Row), add) {
			w.active.Run("file.new")
		}
	}
}

// tabCommands go from tab to tab.
func (w *Window) tabCommands(t *tab) []session.Command {
	step := func(id, title, keys string, by int) session.Command {
		return session.Command{
			ID: id, Title: title, Keys: keys, Enabled: func() bool { return len(w.tabs) > 1 },
			Run: func() { w.activate(w.tabs[(slices.Index(w.tabs, t)+by+len(w.tabs))%len(w.tabs)]) },
		}
	}
	return []session.Command{
		step("tabs.next", t.Tr("Next tab"), "Ctrl+Tab Ctrl+PageDown", 1),
		step("tabs.previous", t.Tr("Previous tab"), "Ctrl+Shift+Tab Ctrl+PageUp", -1),
	}
}
