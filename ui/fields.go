package ui

import (
	"path"
	"strconv"

	"gioui.org/text"

	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

const fieldsID = "fields"

// drawFields lists the snapshot's fields in their packed order. A wider pane has more columns.
func (w *Window) drawFields(f frame, area rect) {
	s := w.result().Snapshot
	if s.Fields.Len() == 0 {
		drawEmpty(f, area,
			w.tr("The snapshot has no fields. A field is an enabled node with the script FieldSource3D.cs."))
		return
	}
	number := style{Align: text.End}
	columns := []widget.Column{
		{Title: "#", Width: idWidth(f, s.Fields.Len()), Style: style{Colour: f.Faint}}, {Title: w.tr("Name")},
		{Title: "rOuter", Width: 50, Style: number}, {Title: "amp", Width: 56, Style: number},
	}
	if area.W() > 340 {
		columns = append(columns, widget.Column{
			Title: w.tr("Curve"), Width: 96, Style: style{Colour: f.Muted, Align: text.End},
		})
	}
	w.drawEntityTable(f, fieldsID, area, columns, s.Fields.Len(), w.fieldSubject, func(id int) []string {
		block := s.Block(id)
		return []string{
			strconv.Itoa(id), path.Base(s.FieldPath(id)), brief(block[1]), brief(block[2]),
			s.Fields.CurveType[id].String(),
		}
	})
}

// drawDumpGeometry takes the tree's place for a dump, which has no nodes.
func (w *Window) drawDumpGeometry(f frame, area rect) {
	s := w.result().Snapshot
	columns := []widget.Column{
		{Title: "#", Width: idWidth(f, s.Geometry.Len()), Style: style{Colour: f.Faint}}, {Title: w.tr("Name")},
		{Width: 64, Style: style{Colour: f.Muted, Align: text.End}},
	}
	w.drawEntityTable(f, "geometry", area, columns, s.Geometry.Len(), w.geometrySubject, func(id int) []string {
		return []string{strconv.Itoa(id), path.Base(s.GeometryPath(id)), dump.Kind(&s.Geometry, id)}
	})
}

func (w *Window) drawEntityTable(
	f frame, id string, area rect, columns []widget.Column, rows int, subject func(int) viewport.Subject,
	cells func(int) []string,
) {
	clicked, touch := f.Table(id, area, widget.Table{Columns: columns, Rows: rows,
		Cells: func(row int) ([]string, bool) {
			return cells(row), subject(row) == w.selected
		}})
	if clicked >= 0 {
		w.selectSubject(subject(clicked))
		if touch.DoubleClicked {
			w.run("frame.selection")
		}
	}
}

func idWidth(f frame, count int) float32 { return f.Measure(strconv.Itoa(count), style{}) + 12 }

// brief is a number to four digits, for a table.
func brief(f float32) string {
	if f >= 1000 || f <= -1000 {
		return strconv.FormatFloat(float64(f), 'f', 0, 32)
	}
	if f < 1e-6 && f > -1e-6 {
		return "0"
	}
	return strconv.FormatFloat(float64(f), 'g', 4, 32)
}
