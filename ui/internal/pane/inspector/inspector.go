// Package inspector is the pane that shows and changes the selection's properties, and says what the snapshot makes of
// it.
package inspector

import (
	"fmt"
	"path"

	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// Pane is the Inspector pane.
type Pane struct {
	*session.Session
	foldedGroups map[string]bool // where the user has chosen; all tabs share it
	// steadyHeight is that of the sentences at the top when a drag began.
	steadyHeight float32

	filter string
	// opened has the groups and pickers that stay open until another node is selected.
	opened        map[string]bool
	pickers       map[string]*widget.ColourPicker
	startValues   map[string]startValue // by property
	draggedVector vectorDrag
	curve         curveDrag
	entityEditor  scenewidget.EntityEditor
	entityScenes  scenewidget.SceneMenu
	originsJob    session.AsyncValue[model.Node, origins]
	sizeJob       session.AsyncValue[*model.Node, string]
	materialsJob  session.AsyncValue[materialSource, materialList]
	falloffJob    session.AsyncValue[model.Node, []float32]
}

// New makes the pane for a session.
func New(s *session.Session, foldedGroups map[string]bool) *Pane {
	return &Pane{
		Session: s, foldedGroups: foldedGroups, opened: map[string]bool{}, pickers: map[string]*widget.ColourPicker{},
		startValues: map[string]startValue{},
	}
}

// ID implements [session.Pane].
func (p *Pane) ID() session.PaneID { return session.InspectorPane }

// Title implements [session.Pane].
func (p *Pane) Title() string { return p.Tr("Inspector") }

const (
	scrollID = "inspector"
	nameID   = "inspector.name"
	filterID = "inspector.filter"
)

// Commands implements [session.CommandSource].
func (p *Pane) Commands() []session.Command {
	rename := func() { p.Do(session.ShowPane{ID: p.ID()}, session.FocusField{ID: nameID}) }
	one := func() bool { return len(p.SelectedNodes()) == 1 && p.HasEditableNodes() }
	filter := func() { p.Do(session.ShowPane{ID: p.ID()}, session.FocusField{ID: filterID}) }
	return []session.Command{
		{ID: "edit.rename", Title: p.Tr("Rename"), Keys: "F2", Enabled: one, Run: rename},
		{ID: "edit.property", Title: p.Tr("Find a property"), Keys: "F4", Enabled: p.HasEditableNodes, Run: filter},
	}
}

// Handle implements [session.ActionHandler].
func (p *Pane) Handle(action session.Action) {
	if _, selected := action.(session.Select); selected {
		clear(p.opened)
	}
}

// Layout implements [session.Pane].
func (p *Pane) Layout(f widget.Frame, area widget.Rect) {
	if !f.Dragging() {
		p.draggedVector, p.curve = vectorDrag{}, curveDrag{}
		clear(p.startValues)
	}
	if p.Subject().Kind == viewport.Nothing {
		hint := p.Tr("Select something in the tree or the viewport to see its properties.")
		widget.EmptyNote(f, area, hint)
		return
	}
	n, isNode := p.Primary()
	if isNode {
		p.drawHeader(f, area.Top(2*theme.Row+2*theme.Pad).Inset(theme.Pad+2, theme.Pad), n)
		p.drawFilter(f, area.Top(theme.Row+theme.Gap))
	}
	f.Scroll(scrollID, area, func(f widget.Frame, rest *widget.Rect) {
		*rest = rest.Inset(theme.Pad+2, 0)
		if c := (column{Pane: p, f: f, area: rest}); isNode {
			c.node(n)
		} else {
			c.dumpEntity()
		}
		rest.Top(2 * theme.Pad)
	})
}

func (p *Pane) drawHeader(f widget.Frame, area widget.Rect, n model.Node) {
	line := area.Top(theme.Row)
	icon, colour := scenewidget.NodeIcon(f, n)
	f.Icon(line.Left(theme.IconSize), icon, colour)
	line.Left(theme.Pad)
	switch count := len(p.SelectedNodes()); {
	case count > 1:
		f.Label(line, p.Trf("Nodes: %s", format.Count(count)), widget.Style{Bold: true})
	case n.Added():
		f.Label(line, n.Name(), widget.Style{Bold: true})
	default:
		f.TextField(nameID, line, widget.TextField{Value: n.Name(), Commit: func(name string) {
			p.Edit(p.Tr("Rename"), func(tx *edit.Tx) error { return tx.Rename(n.Ref(), name) })
		}})
	}
	area.Top(theme.Gap)
	f.Run(&area, scenewidget.ClassName(n), widget.Style{Colour: f.Muted})
	if exact, found := p.ExactResult().Scene.Lookup(n.Ref()); found { // finding a line means counting those of the file
		n = exact
	}
	if place := n.Location(); place.File != "" {
		mouse, file := f.HitArea("inspector.place", area), p.State().Origin.OnDisk(place.File)
		f.Tip(mouse, area, file)
		if mouse.RightClicked {
			f.Copy(fmt.Sprintf("%s:%d", file, place.Line))
		}
		small := widget.Style{Colour: f.Faint, Size: theme.SmallSize, Align: text.End, Path: true}
		f.Label(area.Inset(theme.Gap, 0), path.Base(place.String()), small)
	}
}

func (p *Pane) drawFilter(f widget.Frame, area widget.Rect) {
	area = area.Inset(theme.Pad+2, 0)
	area.Bottom(theme.Gap)
	clearButton := widget.Button{Icon: icons.NavigationClose, Flat: true, Tip: p.Tr("Clear the filter") + "  (Esc)"}
	if p.filter != "" && f.Button("inspector.clear", area.Right(theme.Row), clearButton) {
		p.filter = ""
	}
	field := widget.TextField{Value: p.filter, Hint: p.Tr("Find a property"), Icon: icons.ActionSearch}
	if typed := f.TextField(filterID, area, field); typed.Escaped {
		p.filter = ""
	} else if typed.Changed {
		p.filter = typed.Text
	}
}

// node lays out the inspector's parts for a node, from the top. The snapshot leads only where a renderer uses it.
func (c column) node(n model.Node) {
	if c.filter != "" && !n.Added() {
		c.properties(n)
		return
	}
	c.trueSize()
	c.steady(func(c column) {
		c.collision(n)
		c.generator(n)
		if c.UsesRenderer() {
			c.verdict(n)
		}
		c.findings(n)
	})
	c.presented()
	if !n.Added() {
		c.properties(n)
	}
	c.materials(n)
	if c.UsesRenderer() || c.group("snapshot", "[SNAPSHOT]", true) {
		if !c.UsesRenderer() {
			c.verdict(n)
		}
		c.entity(n)
		c.trueBox(n)
	}
	c.origins(n)
	c.otherProperties(n)
}

// generator says how many copies a generator made, and why; or whose copy a node is.
func (c column) generator(n model.Node) {
	switch g := c.SelectedGenerator(); {
	case g != nil && g.Node == n.ID():
		c.f.Paragraph(c.area, g.Summary, widget.Style{Bold: true})
		for _, notice := range g.Notices {
			c.remark(notice.Severity, notice.Message)
		}
	case g != nil:
		c.remark(diag.Note, c.Tr("A generator made this copy. To change it, edit the template or bake the generator."))
		if c.action("inspector.generator", widget.Button{Label: c.Tr("Select the generator")}) {
			c.SelectSubject(viewport.Node(g.Node))
		}
	case edit.Baked(n):
		c.remark(diag.Note, c.Tr("This generator is baked: its copies are saved nodes."))
	}
}
