package ui

import (
	"slices"
	"strings"

	"gioui.org/io/key"
	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// commandList is the dialog that finds any command by a part of its name.
type commandList struct {
	query string
	lit   int
}

const commandListID = "commands"

func (w *Window) showCommandList() {
	w.dialog = &commandList{}
	w.kit.Focus(commandListID + ".query")
	w.kit.ScrollToTop(commandListID)
}

func (*commandList) width() float32 { return 560 }

// matches has the commands whose title or id holds every word of the query. Ids are English in any language.
func (l *commandList) matches(w *Window) []command {
	words := strings.Fields(strings.ToLower(l.query))
	found := slices.DeleteFunc(slices.Clone(w.commands), func(c command) bool {
		return !c.enabled() || slices.ContainsFunc(words, func(word string) bool {
			return !strings.Contains(strings.ToLower(c.title+" "+c.id), word)
		})
	})
	rank := func(c command) int { // a title that starts with the query comes first
		if strings.HasPrefix(strings.ToLower(c.title), strings.Join(words, " ")) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(found, func(a, b command) int { return rank(a) - rank(b) })
	return found
}

func (l *commandList) draw(w *Window, f frame, column *rect) {
	const mostRows = 14
	typed := f.TextField(commandListID+".query", column.Top(theme.Bar), widget.TextField{
		Value: l.query, Hint: w.tr("Type a command"), Icon: icons.ActionSearch,
	})
	if typed.Changed {
		l.query, l.lit = typed.Text, 0
	}
	found := l.matches(w)
	l.lit = max(0, min(l.lit-typed.Step, len(found)-1))
	if typed.Step != 0 || typed.Changed {
		f.Reveal(commandListID, l.lit)
	}
	chosen := typed.Entered && len(found) > 0
	column.Top(theme.Pad)
	f.List(commandListID, column.Top(theme.Row*float32(min(len(found), mostRows))), len(found), theme.Row,
		func(f frame, i int, r rect) {
			if f.Row(commandListID, i, r, i == l.lit).Clicked {
				l.lit, chosen = i, true
			}
			r = r.Inset(theme.Pad+theme.Gap, 0)
			f.Label(r, w.shortcutOf(found[i]), style{Colour: f.Muted, Align: text.End})
			f.Label(r, found[i].title, style{})
		})
	if chosen || typed.Entered || typed.Escaped {
		w.dialog = nil
	}
	if chosen {
		w.run(found[l.lit].id)
	}
}

func (*commandList) key(w *Window, name key.Name) {
	if name == key.NameEscape {
		w.dialog = nil
	}
}

// keyList is the dialog that lists the keys.
type keyList struct{ rows [][2]string }

func (w *Window) showKeys() {
	rows := [][2]string{
		{w.tr("Orbit"), w.tr("Middle drag, or Alt + left drag")},
		{w.tr("Pan"), w.tr("The same with Shift")},
		{w.tr("Zoom"), w.tr("Wheel")},
		{w.tr("Fly"), w.tr("Right button + W A S D Q E")},
		{w.tr("Select"), w.tr("Click; again for what is behind")},
		{w.tr("Change a number"), w.tr("Drag; Shift is fine, Ctrl whole")},
		{w.tr("Copy a value"), w.tr("Right click")},
		{w.tr("Cancel, or select nothing"), "Esc"},
	}
	for _, c := range w.commands {
		if shortcut := w.shortcutOf(c); shortcut != "" {
			rows = append(rows, [2]string{c.title, shortcut})
		}
	}
	w.dialog = &keyList{rows}
}

func (*keyList) width() float32 { return 860 }

func (l *keyList) draw(w *Window, f frame, column *rect) {
	drawHeading(f, column, w.tr("Keys and mouse"))
	lines := (len(l.rows) + 1) / 2
	f.List("keys", column.Top(min(float32(lines)*theme.Row, column.H()-2*theme.Row)), lines, theme.Row,
		func(f frame, line int, r rect) {
			for side := 0; side < 2 && side*lines+line < len(l.rows); side++ {
				cell, row := r.Inset(theme.Gap, 0).Column(side, 2, 2*theme.Row), l.rows[side*lines+line]
				cell.Right(theme.Pad)
				f.Run(&cell, row[0], style{})
				f.Label(cell, row[1], style{Colour: f.Muted, Align: text.End})
			}
		})
	w.drawAnswers(f, column, w.closeAnswer())
}

func (*keyList) key(w *Window, name key.Name) { w.answerByKey(w.closeAnswer(), name) }
