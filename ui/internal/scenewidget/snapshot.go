package scenewidget

import (
	"strconv"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// SubjectTable draws a table whose rows select things.
func SubjectTable(
	f widget.Frame, s *session.Session, id string, area widget.Rect, columns []widget.Column, rows int,
	subject func(int) viewport.Subject,
	cells func(int) []string,
) {
	clicked, mouse := f.Table(id, area, widget.Table{Columns: columns, Rows: rows,
		Cells: func(row int) ([]string, bool) {
			return cells(row), subject(row) == s.Subject()
		}})
	if clicked >= 0 {
		s.SelectSubject(subject(clicked))
		if mouse.DoubleClicked {
			s.Run("frame.selection")
		}
	}
}

// IDWidth is the width of a column of ids below a count.
func IDWidth(f widget.Frame, count int) float32 {
	return f.Measure(strconv.Itoa(count), widget.Style{}) + 12
}

// Counter is one number of the [SNAPSHOT] line, with the rules of the nodes that it counts.
type Counter struct {
	Name  string
	Value int
	Rules []extract.Rule
}

// Filter makes the scene tree list the nodes that are counted.
func (c Counter) Filter() string { return "is:" + c.Name }

// Counters are in the order of the line.
func Counters(s *extract.Snapshot) []Counter {
	return []Counter{
		{"geomCount", s.Stats.GeomCount, []extract.Rule{extract.CollisionTaken, extract.VisualTaken}},
		{"collisionIncluded", s.Stats.CollisionIncluded, []extract.Rule{extract.CollisionTaken}},
		{"visualIncluded", s.Stats.VisualIncluded, []extract.Rule{extract.VisualTaken}},
		{"visualSkippedPref", s.Stats.VisualSkippedPref, []extract.Rule{
			extract.CollisionAbove, extract.CollisionBelow,
		}},
		{"collisionSkippedNonRaycast", s.Stats.CollisionSkippedNonRaycast, []extract.Rule{extract.NonRaycast}},
	}
}
