package ui

import (
	"slices"

	"gioui.org/f32"
	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// This file lays a tab's panes out around the viewport.

const (
	narrowestPane = 180
	lowestPane    = 90
)

// badged is a pane with a count after its title.
type badged interface{ Badge() int }

func (t *tab) layout(f widget.Frame, area widget.Rect) {
	if !t.HasResult() {
		t.page.Layout(f, area)
		return
	}
	status := area.Bottom(theme.Row)
	docks, whole := t.Settings, area
	bottomDock, bottomSize := docks.Bottom, &docks.Bottom.Size
	if session.PaneID(bottomDock.Tab) == session.FilmPane { // a picture needs more room than a list
		bottomDock.Size, bottomSize = docks.FilmHeight, &docks.FilmHeight
	}
	right := area.Right(paneSize(docks.Right, narrowestPane, whole.W()*0.3))
	bottom := area.Bottom(max(theme.Bar, paneSize(bottomDock, lowestPane, whole.H()*0.6)))
	left := area.Left(paneSize(docks.Left, narrowestPane, whole.W()*0.27))
	t.drawDock(f, left, t.left, docks.Left)
	t.drawDock(f, right, []session.Pane{t.inspector}, docks.Right)
	t.drawDock(f, bottom, t.bottom, docks.Bottom)
	t.drawFoldButton(f, bottom)
	t.view.Layout(f, area)
	t.drawStatus(f, status)
	resize(f, "split.left", widget.At(left.X1, left.Y0, 0, left.H()), &docks.Left, narrowestPane,
		func(at f32.Point) float32 { return at.X })
	resize(f, "split.right", widget.At(right.X0, right.Y0, 0, right.H()), &docks.Right, narrowestPane,
		func(at f32.Point) float32 { return whole.X1 - at.X })
	resize(f, "split.bottom", widget.At(bottom.X0, bottom.Y0, bottom.W(), 0), &bottomDock, lowestPane,
		func(at f32.Point) float32 { return whole.Y1 - at.Y })
	docks.Bottom.Collapsed, *bottomSize = bottomDock.Collapsed, bottomDock.Size
	t.pie.Layout(f)
}

func indexOfPane(panes []session.Pane, id session.PaneID) int {
	return slices.IndexFunc(panes, func(p session.Pane) bool { return p.ID() == id })
}

func frontPane(panes []session.Pane, dock settings.Pane) session.Pane {
	return panes[max(0, indexOfPane(panes, session.PaneID(dock.Tab)))]
}

// frontPanes are those that add to the viewport now.
func (t *tab) frontPanes() []session.Pane {
	panes := []session.Pane{t.inspector}
	if !t.Settings.Left.Collapsed {
		panes = append(panes, frontPane(t.left, t.Settings.Left))
	}
	if !t.Settings.Bottom.Collapsed {
		panes = append(panes, frontPane(t.bottom, t.Settings.Bottom))
	}
	return panes
}

func (t *tab) showPane(id session.PaneID) {
	dock := &t.Settings.Right
	if indexOfPane(t.left, id) >= 0 {
		dock = &t.Settings.Left
	} else if indexOfPane(t.bottom, id) >= 0 {
		dock = &t.Settings.Bottom
	}
	dock.Tab, dock.Collapsed = string(id), false
}

func (t *tab) dockCommands() []session.Command {
	shown := func(id, title, keys string, dock *settings.Pane) session.Command {
		c := session.Toggle(id, title, keys, &dock.Collapsed)
		c.Checked = func() bool { return !dock.Collapsed }
		return c
	}
	commands := []session.Command{
		shown("view.left", t.Tr("Left pane"), "F9", &t.Settings.Left),
		shown("view.bottom", t.Tr("Bottom pane"), "F10", &t.Settings.Bottom),
		shown("view.right", t.Tr("Inspector"), "F11", &t.Settings.Right),
	}
	for _, pane := range slices.Concat(t.left, t.bottom) {
		commands = append(commands, session.Command{
			ID: "pane." + string(pane.ID()), Title: t.Trf("Show %s", pane.Title()), Enabled: t.HasResult,
			Run: func() { t.Do(session.ShowPane{ID: pane.ID()}) },
		})
	}
	return commands
}

func (t *tab) drawDock(f widget.Frame, area widget.Rect, panes []session.Pane, dock settings.Pane) {
	if area.Empty() {
		return
	}
	tabs := make([]widget.Tab, len(panes))
	for i, pane := range panes {
		tabs[i] = widget.Tab{ID: string(pane.ID()), Label: pane.Title()}
		if counted, ok := pane.(badged); ok && counted.Badge() > 0 {
			tabs[i].Label += " (" + format.Count(counted.Badge()) + ")"
		}
	}
	front, bar := frontPane(panes, dock), area.Top(theme.Bar)
	f.Fill(bar, f.Palette.Window)
	if clicked := f.Tabs(bar, tabs, string(front.ID())); clicked != "" {
		t.Do(session.ShowPane{ID: session.PaneID(clicked)})
	}
	if !area.Empty() {
		f.Fill(area, f.Panel)
		f.Clipped(area, func(f widget.Frame) { front.Layout(f, area) })
		if t.Result().Provisional && waitsForExactResult(front.ID()) {
			f.Fill(area, theme.Faded(f.Panel, 110))
		}
	}
}

// waitsForExactResult reports whether a pane is out of date while the result is provisional. It is then dimmed.
func waitsForExactResult(id session.PaneID) bool {
	return slices.Contains([]session.PaneID{
		session.TLASPane, session.SnapshotPane, session.ProblemsPane, session.ChangesPane, session.DiffPane,
	}, id)
}

func paneSize(p settings.Pane, least, most float32) float32 {
	if p.Collapsed {
		return 0
	}
	return float32(int(max(least, min(p.Size, most))))
}

// resize lets a pane's edge be dragged. Dragging it nearly shut, or a double click, collapses the pane.
func resize(
	f widget.Frame, id string, edge widget.Rect, p *settings.Pane, least float32, size func(f32.Point) float32,
) {
	switch mouse := f.Splitter(id, edge); {
	case mouse.Dragging || mouse.Dropped:
		p.Collapsed = size(mouse.At) < least/2
		if !p.Collapsed {
			p.Size = max(least, size(mouse.At))
		}
		if mouse.Moved.X != 0 || mouse.Moved.Y != 0 {
			f.Redraw()
		}
	case mouse.DoubleClicked:
		p.Collapsed = !p.Collapsed
	}
}

func (t *tab) drawFoldButton(f widget.Frame, bottom widget.Rect) {
	button := widget.Button{Icon: icons.NavigationExpandMore, Flat: true, Tip: t.Registry.Get("view.bottom").Tip()}
	if t.Settings.Bottom.Collapsed {
		button.Icon = icons.NavigationExpandLess
	}
	bar := bottom.Top(theme.Bar)
	if f.Button("fold.bottom", bar.Right(theme.Bar).Centred(theme.Row, theme.Row), button) {
		t.Run("view.bottom")
	}
}

func (t *tab) drawStatus(f widget.Frame, bar widget.Rect) {
	f.Fill(bar, f.Palette.Window)
	f.Fill(widget.At(bar.X0, bar.Y0, bar.W(), 1), f.Border)
	bar = bar.Inset(theme.Pad+2, 0)
	small, result := widget.Style{Colour: f.Muted, Size: theme.SmallSize}, t.Result()
	f.Run(&bar, t.Name(), widget.Style{Size: theme.SmallSize, Bold: true})
	var facts []string
	if result.Scene != nil {
		facts = append(facts, t.Trf("Nodes: %s", format.Count(result.Scene.Len())))
	}
	facts = append(facts, t.Trf("Fields: %s", format.Count(result.Snapshot.Fields.Len())),
		t.Trf("Geometry: %s", format.Count(result.Snapshot.Geometry.Len())))
	if !t.Repeatable {
		facts = append(facts, t.Trf("rebuilt in %s ms", format.Milliseconds(result.Took)),
			t.Trf("frame %s ms", format.Milliseconds(t.View.Shown.Took)))
	}
	if result.Provisional {
		facts = append(facts, t.Tr("Updating the snapshot, problems and changes…"))
	}
	if t.State().Loading {
		facts = append(facts, scenewidget.StageName(t.Session)+"…")
	}
	for _, fact := range facts {
		bar.Left(2 * theme.Pad)
		f.Run(&bar, fact, small)
	}
	if _, there := t.Primary(); there {
		bar.Left(2 * theme.Pad)
		f.Label(bar, t.PrimaryPath(), widget.Style{Colour: f.Faint, Size: theme.SmallSize, Align: text.End, Path: true})
	}
}
