package widget

import (
	"strings"

	"github.com/scenescope/scenescope/ui/internal/theme"
)

// Column is one of a table's. A width of 0 takes an equal share of what the others leave.
type Column struct {
	Title string
	Width float32
	Style Style
}

// Table describes a list with columns.
type Table struct {
	Columns []Column
	Rows    int
	// Cells gives the texts of a row, and whether it is selected.
	Cells func(row int) (cells []string, selected bool)
}

// Table draws a table. It gives the row that was clicked, or -1, with the mouse. A right click copies a row.
func (f Frame) Table(id string, r Rect, table Table) (clicked int, how PointerState) {
	cells := func(f Frame, line Rect, texts []string, heading bool) {
		line = line.Inset(theme.Pad, 0)
		spare, shares := line.W(), float32(0)
		for _, column := range table.Columns {
			spare -= column.Width
			if column.Width == 0 {
				shares++
			}
		}
		for i, column := range table.Columns {
			if column.Width == 0 {
				column.Width = max(spare/shares, 3*theme.Row)
			}
			if heading {
				column.Style = Style{Colour: f.Faint, Size: theme.SmallSize, Align: column.Style.Align}
			}
			f.Label(line.Left(column.Width).Inset(theme.Gap/2, 0), texts[i], column.Style)
		}
	}
	titles := make([]string, len(table.Columns))
	for i, column := range table.Columns {
		titles[i] = column.Title
	}
	cells(f, r.Top(theme.Row), titles, true)
	clicked = -1
	f.List(id, r, table.Rows, theme.Row, func(f Frame, i int, line Rect) {
		texts, selected := table.Cells(i)
		mouse := f.Row(id, i, line, selected)
		if mouse.Clicked {
			clicked, how = i, mouse
		} else if mouse.RightClicked {
			f.Copy(strings.Join(texts, "\t"))
		}
		cells(f, line, texts, false)
	})
	return clicked, how
}
