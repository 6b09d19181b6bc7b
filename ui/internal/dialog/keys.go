package dialog

import (
	"gioui.org/text"

	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// KeyList lists the mouse's controls and the keys of the commands.
type KeyList struct {
	title string
	rows  [][2]string
	Answers
}

// NewKeyList makes the list for a tab.
func NewKeyList(s *session.Session) *KeyList {
	rows := [][2]string{
		{s.Tr("Orbit"), s.Tr("Middle drag, or Alt + left drag")},
		{s.Tr("Pan"), s.Tr("The same with Shift")},
		{s.Tr("Zoom"), s.Tr("Wheel")},
		{s.Tr("Fly"), s.Tr("Right button + W A S D Q E")},
		{s.Tr("Select"), s.Tr("Click, and again for what is behind")},
		{s.Tr("Change a number"), s.Tr("Drag it, with Shift for fine steps")},
		{s.Tr("Copy a value"), s.Tr("Right click")},
		{s.Tr("Cancel, or select nothing"), "Esc"},
	}
	for _, c := range s.Registry {
		if c.Keys != "" {
			rows = append(rows, [2]string{c.Title, c.Shortcut()})
		}
	}
	return &KeyList{title: s.Tr("Keys and mouse"), rows: rows, Answers: closeOnly(s)}
}

// Width implements [session.Dialog].
func (*KeyList) Width() float32 { return 860 }

// Layout implements [session.Dialog].
func (l *KeyList) Layout(f widget.Frame, column *widget.Rect) {
	widget.Heading(f, column, l.title)
	lines := (len(l.rows) + 1) / 2
	f.List("keys", column.Top(min(float32(lines)*theme.Row, column.H()-2*theme.Row)), lines, theme.Row,
		func(f widget.Frame, line int, r widget.Rect) {
			for side := 0; side < 2 && side*lines+line < len(l.rows); side++ {
				cell, row := r.Inset(theme.Gap, 0).Column(side, 2, 2*theme.Row), l.rows[side*lines+line]
				cell.Right(theme.Pad)
				f.Run(&cell, row[0], widget.Style{})
				f.Label(cell, row[1], widget.Style{Colour: f.Muted, Align: text.End})
			}
		})
	l.layoutButtons(f, column)
}
