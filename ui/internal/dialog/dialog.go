// Package dialog has the cards that open over the window: questions, settings, and lists to pick from.
package dialog

import (
	"slices"

	"gioui.org/io/key"

	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Show draws a dialog over the dimmed window. A click beside it is Esc.
func Show(f widget.Frame, d session.Dialog) {
	const margin = 2.5 * theme.Pad
	f.Fill(f.Window, theme.Faded(theme.RGB(0), 130))
	if f.HitArea("dialog.outside", f.Window).Clicked {
		d.Key(key.NameEscape)
	}
	f.ForgetTabStops()
	card := f.Window.Centred(min(d.Width(), f.Window.W()-2*theme.Bar), f.Window.H()*0.84)
	column := card.Inset(margin, margin)
	f.Behind(func() { d.Layout(f, &column) }, func() {
		card.Y1 = column.Y0 + margin
		f.Card("dialog", card)
	})
}

const usualWidth = 560

// Answer is a button that closes its dialog. Run may be nil.
type Answer struct {
	ID, Label string
	Run       func()
}

// Answers are the buttons at the bottom of a dialog. Enter gives the highlighted one, and Esc the last.
type Answers struct {
	list        []Answer
	highlighted int
	closed      bool
}

// NewAnswers highlights the first.
func NewAnswers(list ...Answer) Answers { return Answers{list: list} }

func closeOnly(s *session.Session) Answers {
	return NewAnswers(Answer{ID: "close", Label: s.Tr("Close")})
}

// Closed implements [session.Dialog].
func (a *Answers) Closed() bool { return a.closed }

// Key implements [session.Dialog].
func (a *Answers) Key(name key.Name) {
	switch name {
	case key.NameLeftArrow:
		a.highlighted = max(a.highlighted-1, 0)
	case key.NameRightArrow:
		a.highlighted = min(a.highlighted+1, len(a.list)-1)
	case key.NameReturn, key.NameEnter:
		a.give(a.highlighted)
	case key.NameEscape:
		a.give(len(a.list) - 1)
	}
}

func (a *Answers) give(i int) {
	a.closed = true
	if run := a.list[i].Run; run != nil {
		run()
	}
}

func (a *Answers) layoutButtons(f widget.Frame, column *widget.Rect) {
	column.Top(2 * theme.Pad)
	bar := column.Top(theme.Row + theme.Gap)
	for i, answer := range slices.Backward(a.list) {
		button := widget.Button{Label: answer.Label, Primary: i == a.highlighted}
		if f.Button("answer."+answer.ID, bar.Right(max(88, f.ButtonWidth(button)+theme.Pad)), button) {
			a.give(i)
		}
		bar.Right(theme.Pad)
	}
}

// Question is a dialog with a text, a list and a few buttons.
type Question struct {
	Title, Text string
	// Lines, if set, is asked in every frame.
	Lines func() []string
	Answers
}

// Width implements [session.Dialog].
func (*Question) Width() float32 { return usualWidth }

// Layout implements [session.Dialog].
func (q *Question) Layout(f widget.Frame, column *widget.Rect) {
	const mostLines = 8
	widget.Heading(f, column, q.Title)
	if q.Text != "" {
		f.Paragraph(column, q.Text, widget.Style{Colour: f.Muted})
		column.Top(theme.Pad)
	}
	if q.Lines != nil {
		lines := q.Lines()
		area := column.Top(theme.Row * float32(min(len(lines), mostLines)))
		f.List("dialog.lines", area, len(lines), theme.Row, func(f widget.Frame, i int, r widget.Rect) {
			f.Label(r, lines[i], widget.Style{})
		})
	}
	q.layoutButtons(f, column)
}

// NewAbout says what the program is.
func NewAbout(s *session.Session, version string) *Question {
	return &Question{
		Title: "Scenescope " + version,
		Text: s.Tr("Opens Godot scenes without Godot, and shows what a renderer will get from them.") + " " +
			s.Tr("The translations of this window are machine-made."),
		Answers: closeOnly(s),
	}
}
