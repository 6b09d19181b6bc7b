// Package fields is the pane that lists the snapshot's fields.
package fields

import (
	"path"
	"strconv"

	"gioui.org/text"

	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Pane is the Fields pane.
type Pane struct {
	*session.Session
	revealSelection bool
}

// New makes the pane for a session.
func New(s *session.Session) *Pane { return &Pane{Session: s} }

// ID implements [session.Pane].
func (p *Pane) ID() session.PaneID { return session.FieldsPane }

// Title implements [session.Pane].
func (p *Pane) Title() string { return p.Tr("Fields") }

// Handle implements [session.ActionHandler].
func (p *Pane) Handle(action session.Action) {
	if _, ok := action.(session.Select); ok {
		p.revealSelection = true
	}
}

const listID = "fields"

// Layout lists the snapshot's fields in their packed order. A wider pane has more columns.
func (p *Pane) Layout(f widget.Frame, area widget.Rect) {
	s := p.Result().Snapshot
	if s.Fields.Len() == 0 {
		widget.EmptyNote(f, area,
			p.Tr("The snapshot has no fields. A field is an enabled node with the script FieldSource3D.cs."))
		return
	}
	if id, isField := p.SelectedInSnapshot(); isField && p.revealSelection {
		f.Reveal(listID, id)
	}
	p.revealSelection = false
	number := widget.Style{Align: text.End}
	columns := []widget.Column{
		{Title: "#", Width: scenewidget.IDWidth(f, s.Fields.Len()), Style: widget.Style{Colour: f.Faint}},
		{Title: p.Tr("Name")},
		{Title: "rOuter", Width: 50, Style: number}, {Title: "amp", Width: 56, Style: number},
	}
	if area.W() > 340 {
		columns = append(columns, widget.Column{
			Title: p.Tr("Curve"), Width: 96, Style: widget.Style{Colour: f.Muted, Align: text.End},
		})
	}
	scenewidget.SubjectTable(f, p.Session, listID, area, columns, s.Fields.Len(), p.FieldSubject,
		func(id int) []string {
			block := s.Block(id)
			return []string{
				strconv.Itoa(id), path.Base(s.FieldPath(id)), format.Number(block[1]), format.Number(block[2]),
				s.Fields.CurveType[id].String(),
			}
		})
}
