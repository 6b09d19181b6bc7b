// Package tree is the pane with the scene's nodes.
package tree

import (
	"path"
	"strconv"

	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

const (
	listID   = "tree"
	filterID = "tree.filter"
	indent   = 14
)

// Pane is the scene tree.
type Pane struct {
	*session.Session
	list    rowList
	primary model.NodeRef

	listArea  widget.Rect
	drag      drag
	dropping  bool                // the dragged row has been let go in this frame
	shownRows map[string]shownRow // by id
	// hoveredRow has the pointer on one of its marks, and wasHovered did in the last frame.
	hoveredRow, wasHovered string

	// These wait for the next frame.
	revealPrimary, scrollToTop bool
}

// New makes the pane for a session.
func New(s *session.Session) *Pane {
	return &Pane{Session: s, list: rowList{toggled: map[model.NodeRef]bool{}}, shownRows: map[string]shownRow{}}
}

// ID implements [session.Pane].
func (p *Pane) ID() session.PaneID { return session.TreePane }

// Title implements [session.Pane].
func (p *Pane) Title() string { return p.Tr("Scene") }

// Handle implements [session.ActionHandler].
func (p *Pane) Handle(action session.Action) {
	switch action := action.(type) {
	case session.FilterTree:
		p.list.setFilter(action.Filter)
		p.scrollToTop = true
	case session.CarryScene:
		p.carry(action)
	case session.Select:
		p.revealPrimary = true
		p.unfoldToSelection()
	case session.ResultChanged:
		if n, ok := p.Primary(); ok && n.Ref() != p.primary {
			p.unfoldToSelection()
		}
	}
}

func (p *Pane) unfoldToSelection() {
	for _, n := range p.SelectedNodes() {
		p.primary = n.Ref()
		for above, ok := n.Parent(); ok; above, ok = above.Parent() {
			p.list.setOpen(above, true)
		}
	}
}

func (p *Pane) rows() []row { return p.list.get(p.Result()) }

// Layout implements [session.Pane].
func (p *Pane) Layout(f widget.Frame, area widget.Rect) {
	if !p.HasScene() {
		p.drawDumpGeometry(f, area)
		return
	}
	p.drawFilter(f, area.Top(theme.Row+2*theme.Pad).Inset(theme.Pad, theme.Pad))
	rows := p.rows()
	if len(rows) == 0 {
		widget.EmptyNote(f, area, p.Tr("No node matches."))
	}
	if p.scrollToTop {
		f.ScrollToTop(listID)
	}
	if p.revealPrimary {
		f.Reveal(listID, indexOf(rows, p.Subject().Node()))
	}
	p.scrollToTop, p.revealPrimary = false, false
	p.listArea, p.drag.target, p.wasHovered, p.hoveredRow = area, nil, p.hoveredRow, ""
	clear(p.shownRows)
	f.List(listID, area, len(rows), theme.Row, func(f widget.Frame, i int, r widget.Rect) { p.drawRow(f, rows[i], r) })
	p.finishDrag(f, len(rows))
}

func (p *Pane) drawFilter(f widget.Frame, bar widget.Rect) {
	p.CommandButton(f, "edit.add", bar.Left(theme.Row), widget.Button{Icon: icons.ContentAdd, Flat: true})
	p.CommandButton(f, "edit.instance", bar.Left(theme.Row), widget.Button{Icon: icons.ContentLink, Flat: true})
	bar.Left(theme.Gap)
	if p.list.filter != "" {
		button := widget.Button{Icon: icons.NavigationClose, Flat: true, Tip: p.Tr("Clear the filter") + "  (Esc)"}
		if f.Button("tree.clear", bar.Right(theme.Row), button) {
			p.Do(session.FilterTree{})
		}
		p.rows()
		count, style := format.Count(p.list.matches), widget.Style{Colour: f.Muted, Align: text.End}
		f.Label(bar.Right(f.Measure(count, style)+theme.Pad), count, style)
	}
	field := widget.TextField{Value: p.list.filter, Hint: p.Tr("Filter by name or class"), Icon: icons.ActionSearch}
	if typed := f.TextField(filterID, bar, field); typed.Escaped {
		p.Do(session.FilterTree{})
	} else if typed.Changed {
		p.Do(session.FilterTree{Filter: typed.Text})
	}
}

func (p *Pane) drawRow(f widget.Frame, item row, r widget.Rect) {
	n := p.Scene().Node(item.id)
	id := "node." + n.Path()
	mouse := f.HitArea(id, r)
	if p.IsSelected(item.id) {
		f.Fill(r, f.Selected)
	} else if mouse.Hovered {
		f.Fill(r, f.Raised)
	}
	p.shownRows[id] = shownRow{item, r}
	p.followClick(f, n, mouse)
	p.followDrag(id, n, mouse)
	r.Left(theme.Gap + min(float32(item.depth)*indent, r.W()/2))
	if arrow := r.Left(theme.IconSize + 2); n.HasChildren() {
		icon := widget.Icon(icons.NavigationChevronRight)
		if item.open {
			icon = icons.NavigationExpandMore
		}
		f.Icon(arrow, icon, f.Faint)
		if f.HitArea("open."+id, arrow).Clicked {
			p.list.setOpen(n, !item.open)
		}
	}
	icon, colour := scenewidget.NodeIcon(f, n)
	name := widget.Style{}
	if !item.match || !n.VisibleInTree() || !n.Owned() {
		name.Colour, colour = f.Muted, theme.Faded(colour, 140)
	}
	f.Icon(r.Left(theme.IconSize), icon, colour)
	r = r.Inset(theme.Gap+2, 0)
	p.drawMarks(f, id, &r, n, mouse.Hovered || p.wasHovered == id)
	r.Right(2)
	if f.Run(&r, n.Name(), name).W() < f.Measure(n.Name(), name) {
		f.Tip(mouse, widget.At(r.X0-theme.Bar, r.Y0, 0, r.H()), n.Name())
	}
	note, small := p.note(n), widget.Style{Colour: f.Faint, Size: theme.SmallSize, Align: text.End}
	if f.Measure(note, small)+theme.Gap < r.W() {
		f.Label(r, note, small)
	}
}

// note says in a word what the snapshot or a generator made of a node.
func (p *Pane) note(n model.Node) string {
	if n.Script() != nil {
		if generator, ok := p.Result().Blockout.Generator(n.ID()); ok {
			return p.Trf("copies: %s", format.Count(len(generator.Copies)))
		}
	}
	switch verdict := p.Result().Snapshot.Verdict(n.ID()); {
	case n.Placeholder():
		return p.Tr("placeholder")
	case !p.UsesRenderer():
	case verdict.Rule == extract.FieldTaken:
		return p.Trf("field %d", verdict.Entity)
	case verdict.Entity >= 0:
		return "#" + strconv.Itoa(verdict.Entity)
	case verdict.Rule != extract.NotExtracted && verdict.Rule != extract.ShapeJoined:
		return p.Tr("skipped")
	}
	return ""
}

// drawDumpGeometry takes the tree's place for a dump, which has no nodes.
func (p *Pane) drawDumpGeometry(f widget.Frame, area widget.Rect) {
	s := p.Result().Snapshot
	columns := []widget.Column{
		{Title: "#", Width: scenewidget.IDWidth(f, s.Geometry.Len()), Style: widget.Style{Colour: f.Faint}},
		{Title: p.Tr("Name")},
		{Width: 64, Style: widget.Style{Colour: f.Muted, Align: text.End}},
	}
	scenewidget.SubjectTable(f, p.Session, "geometry", area, columns, s.Geometry.Len(), p.GeometrySubject,
		func(id int) []string {
			return []string{strconv.Itoa(id), path.Base(s.GeometryPath(id)), dump.Kind(&s.Geometry, id)}
		})
}
