package ui

import (
	"slices"
	"strconv"
	"time"

	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// pane is a tab's contents. It is drawn only while there is a result.
type pane struct {
	id, title string
	// badge, if set, gives a count to show after the title.
	badge func() int
	draw  func(frame, rect)
}

func (w *Window) leftPanes() []pane {
	return []pane{
		{id: "scene", title: w.tr("Scene"), draw: w.drawTree},
		{id: "fields", title: w.tr("Fields"), draw: w.drawFields},
		{id: tlasID, title: "TLAS", draw: w.drawTLAS},
		{id: entitiesID, title: w.tr("Entities"), draw: w.drawEntities},
	}
}

func (w *Window) bottomPanes() []pane {
	return []pane{
		{id: "snapshot", title: "[SNAPSHOT]", draw: w.drawSnapshot},
		{id: "problems", title: w.tr("Problems"), badge: w.problemCount, draw: w.drawProblems},
		{id: "changes", title: w.tr("Changes"), badge: func() int { return len(w.state.Changes) }, draw: w.drawChanges},
		{id: probeID, title: w.tr("Probe"), draw: w.drawProbe},
		{id: timelineID, title: w.tr("Timeline"), draw: w.drawTimeline},
		{id: diffID, title: w.tr("Diff"), draw: w.drawDiff},
	}
}

// showPane brings the pane with an id to the front.
func (w *Window) showPane(id string) {
	dock := &w.prefs.Bottom
	if slices.ContainsFunc(w.leftPanes(), func(p pane) bool { return p.id == id }) {
		dock = &w.prefs.Left
	}
	dock.Tab, dock.Collapsed = id, false
}

// paneShown reports whether the pane with an id is at the front.
func (w *Window) paneShown(id string) bool {
	return !w.prefs.Left.Collapsed && front(w.leftPanes(), w.prefs.Left.Tab).id == id ||
		!w.prefs.Bottom.Collapsed && front(w.bottomPanes(), w.prefs.Bottom.Tab).id == id
}

func front(panes []pane, id string) pane {
	return panes[max(0, slices.IndexFunc(panes, func(p pane) bool { return p.id == id }))]
}

const (
	narrowestPane = 180
	lowestPane    = 90
)

func (w *Window) drawPanes(f frame) {
	area := f.Window
	f.Fill(area.Top(theme.Bar), f.Palette.Window)
	w.drawMenuBar(f, widget.At(0, 0, f.Window.W(), theme.Bar))
	if w.result() == nil {
		f.Fill(area, f.Panel)
		if w.session == nil {
			w.drawWelcome(f, area)
		} else {
			w.drawOpening(f, area)
		}
		return
	}
	status := area.Bottom(theme.Row)
	p, whole := w.prefs, area
	right := area.Right(paneSize(p.Right, narrowestPane, whole.W()*0.3))
	bottom := area.Bottom(max(theme.Bar, paneSize(p.Bottom, lowestPane, whole.H()*0.6)))
	left := area.Left(paneSize(p.Left, narrowestPane, whole.W()*0.27))
	// Each part may close the scene or finish a drag, so the viewport and its status come last and are the freshest.
	for _, part := range []func(){
		func() { w.drawDock(f, left, w.leftPanes(), &p.Left) },
		func() { w.drawInspector(f, right) },
		func() { w.drawDock(f, bottom, w.bottomPanes(), &p.Bottom); w.drawFoldButton(f, bottom) },
		func() { w.drawViewport(f, area) },
		func() { w.drawStatus(f, status) },
	} {
		if w.result() != nil {
			part()
		}
	}
	resize(f, "split.left", rect{X0: left.X1, Y0: left.Y0, X1: left.X1, Y1: left.Y1}, &p.Left, narrowestPane,
		func(t widget.Touch) float32 { return t.At.X })
	resize(f, "split.right", rect{X0: right.X0, Y0: right.Y0, X1: right.X0, Y1: right.Y1}, &p.Right, narrowestPane,
		func(t widget.Touch) float32 { return whole.X1 - t.At.X })
	resize(f, "split.bottom", rect{X0: bottom.X0, Y0: bottom.Y0, X1: bottom.X1, Y1: bottom.Y0}, &p.Bottom, lowestPane,
		func(t widget.Touch) float32 { return whole.Y1 - t.At.Y })
}

func paneSize(p settings.Pane, least, most float32) float32 {
	if p.Collapsed {
		return 0
	}
	return float32(int(max(least, min(p.Size, most))))
}

// resize lets a pane's edge be dragged. Dragging it nearly shut, or a double click, collapses the pane.
func resize(f frame, id string, edge rect, p *settings.Pane, least float32, size func(widget.Touch) float32) {
	switch touch := f.Splitter(id, edge); {
	case touch.Dragging || touch.Dropped:
		p.Collapsed = size(touch) < least/2
		if !p.Collapsed {
			p.Size = max(least, size(touch))
		}
		if touch.Moved.X != 0 || touch.Moved.Y != 0 {
			f.Again()
		}
	case touch.DoubleClicked:
		p.Collapsed = !p.Collapsed
	}
}

func (w *Window) drawDock(f frame, area rect, panes []pane, dock *settings.Pane) {
	if area.Empty() {
		return
	}
	tabs := make([]widget.Tab, len(panes))
	for i, p := range panes {
		tabs[i] = (widget.Tab{ID: p.id, Label: p.title})
		if p.badge != nil && p.badge() > 0 {
			tabs[i].Label += " (" + strconv.Itoa(p.badge()) + ")"
		}
	}
	shown, bar := front(panes, dock.Tab), area.Top(theme.Bar)
	f.Fill(bar, f.Palette.Window)
	if clicked := f.Tabs(bar, tabs, shown.id); clicked != "" {
		w.showPane(clicked)
	}
	if !area.Empty() {
		f.Fill(area, f.Panel)
		f.Clipped(area, func(f frame) { shown.draw(f, area) })
	}
}

func (w *Window) drawFoldButton(f frame, bottom rect) {
	button := widget.Button{Icon: icons.NavigationExpandMore, Flat: true, Tip: w.tipFor("view.bottom")}
	if w.prefs.Bottom.Collapsed {
		button.Icon = icons.NavigationExpandLess
	}
	bar := bottom.Top(theme.Bar)
	if f.Button("fold.bottom", bar.Right(theme.Bar).Centred(theme.Row, theme.Row), button) {
		w.run("view.bottom")
	}
}

func (w *Window) drawStatus(f frame, bar rect) {
	f.Fill(bar, f.Palette.Window)
	f.Fill(widget.At(bar.X0, bar.Y0, bar.W(), 1), f.Border)
	bar = bar.Inset(theme.Pad+2, 0)
	small, result := style{Colour: f.Muted, Size: theme.SmallSize}, w.result()
	f.Run(&bar, w.sceneName(), style{Size: theme.SmallSize, Bold: true})
	var facts []string
	if result.Scene != nil {
		facts = append(facts, w.trf("Nodes: %s", thousands(result.Scene.Len())))
	}
	facts = append(facts, w.trf("Fields: %s", thousands(result.Snapshot.Fields.Len())),
		w.trf("Geometry: %s", thousands(result.Snapshot.Geometry.Len())))
	if !w.options.Repeatable {
		facts = append(facts, w.trf("rebuilt in %s ms", milliseconds(result.Took)),
			w.trf("frame %s ms", milliseconds(w.view.shown.took)))
	}
	if w.state.Loading {
		facts = append(facts, w.stageName()+"…")
	}
	for _, fact := range facts {
		bar.Left(2 * theme.Pad)
		f.Run(&bar, fact, small)
	}
	if _, there := w.selectedNode(); there { // the path outlives a deleted node
		bar.Left(2 * theme.Pad)
		f.Label(bar, w.selectedPath, style{Colour: f.Faint, Size: theme.SmallSize, Align: text.End})
	}
}

func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return message.NewPrinter(language.English).Sprint(n)
}

func milliseconds(d time.Duration) string {
	return thousands(int(max(1, d.Round(time.Millisecond).Milliseconds())))
}

// drawEmpty says why a pane has nothing in it.
func drawEmpty(f frame, area rect, words string) {
	area = area.Inset(2*theme.Pad, 0)
	area.Top(max(theme.Pad, min(area.H()/2-theme.Row/2, 3*theme.Row)))
	f.Paragraph(&area, words, style{Colour: f.Faint, Align: text.Middle})
}
