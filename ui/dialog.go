package ui

import (
	"slices"

	"gioui.org/io/key"

	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// dialog is a card over the dimmed window, which takes all input until it is closed.
type dialog interface {
	width() float32
	// draw cuts its contents off the top of a column that is as high as the window allows.
	draw(w *Window, f frame, column *rect)
	key(w *Window, name key.Name)
}

const dialogMargin = 2.5 * theme.Pad

func (w *Window) drawDialog(f frame) {
	d := w.dialog
	if d == nil {
		return
	}
	f.Fill(f.Window, theme.Faded(theme.RGB(0), 130))
	if f.Sense("dialog.outside", f.Window).Clicked {
		d.key(w, key.NameEscape)
	}
	f.ForgetTabStops()
	card := f.Window.Centred(min(d.width(), f.Window.W()-2*theme.Bar), f.Window.H()*0.84)
	column := card.Inset(dialogMargin, dialogMargin)
	f.Behind(func() { d.draw(w, f, &column) }, func() {
		card.Y1 = column.Y0 + dialogMargin
		f.Card("dialog", card)
	})
}

func drawHeading(f frame, column *rect, title string) {
	f.Paragraph(column, title, style{Bold: true, Size: theme.TextSize + 3})
	column.Top(theme.Pad)
}

// choice is the answer that the arrow keys have moved to.
type choice struct {
	in     dialog
	answer int
}

// chosenAnswer is the one that Enter gives, and whether the user has moved to it.
func (w *Window) chosenAnswer() (answer int, moved bool) {
	if w.choice.in != w.dialog {
		return 0, false
	}
	return w.choice.answer, true
}

// question is a dialog with a few buttons. Enter gives the lit answer, and Esc the last.
type question struct {
	title, words string
	lines        []string
	answers      []answer
	// insists is set if no answer is harmless, so that no key gives one before an arrow has been pressed.
	insists bool
}

type answer struct {
	id, label string
	run       func()
}

func (*question) width() float32 { return 560 }

func (q *question) draw(w *Window, f frame, column *rect) {
	const mostLines = 8
	drawHeading(f, column, q.title)
	if q.words != "" {
		f.Paragraph(column, q.words, style{Colour: f.Muted})
		column.Top(theme.Pad)
	}
	f.List("dialog.lines", column.Top(theme.Row*float32(min(len(q.lines), mostLines))), len(q.lines), theme.Row,
		func(f frame, i int, r rect) {
			f.Label(r, q.lines[i], style{})
		})
	w.drawAnswers(f, column, q.answers)
}

// drawAnswers draws the buttons at the bottom of a dialog. Each closes it.
func (w *Window) drawAnswers(f frame, column *rect, answers []answer) {
	column.Top(2 * theme.Pad)
	bar := column.Top(theme.Row + theme.Gap)
	lit, _ := w.chosenAnswer()
	for i, a := range slices.Backward(answers) {
		button := widget.Button{Label: a.label, Primary: i == lit}
		if f.Button("answer."+a.id, bar.Right(max(88, f.ButtonWidth(button)+theme.Pad)), button) {
			w.dialog = nil
			a.run()
		}
		bar.Right(theme.Pad)
	}
}

func (q *question) key(w *Window, name key.Name) {
	_, moved := w.chosenAnswer()
	if !q.insists || name == key.NameLeftArrow || name == key.NameRightArrow || moved && name != key.NameEscape {
		w.answerByKey(q.answers, name)
	}
}

func (w *Window) answerByKey(answers []answer, name key.Name) {
	switch lit, _ := w.chosenAnswer(); name {
	case key.NameLeftArrow:
		w.choice = choice{w.dialog, max(lit-1, 0)}
	case key.NameRightArrow:
		w.choice = choice{w.dialog, min(lit+1, len(answers)-1)}
	case key.NameReturn, key.NameEnter:
		w.dialog = nil
		answers[lit].run()
	case key.NameEscape:
		w.dialog = nil
		answers[len(answers)-1].run()
	}
}

func (w *Window) closeAnswer() []answer { return []answer{{"close", w.tr("Close"), func() {}}} }

func (w *Window) showAbout() {
	w.dialog = &question{
		title: "Scenescope " + w.options.Version,
		words: w.tr(
			"Opens Godot scenes without Godot, and shows what a renderer will get from them. The translations of this window are machine-made."),
		answers: w.closeAnswer(),
	}
}
