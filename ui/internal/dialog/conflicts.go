package dialog

import (
	"strconv"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Conflicts asks which side to keep of each thing that two versions of a scene both changed. It closes by itself
// when there is nothing left to ask.
type Conflicts struct {
	*session.Session
	Answers
	// choices has the conflicts whose side the user has picked. The others keep ours.
	choices map[edit.ConflictID]edit.Side
}

// NewConflicts asks about those of a session's document. postpone is called if the user gives no answer.
func NewConflicts(s *session.Session, postpone func()) *Conflicts {
	d := &Conflicts{Session: s, choices: map[edit.ConflictID]edit.Side{}}
	d.Answers = NewAnswers(Answer{"merge", s.Tr("Merge"), d.resolve}, Answer{"later", s.Tr("Later"), postpone})
	return d
}

// Closed implements [session.Dialog].
func (d *Conflicts) Closed() bool { return d.Answers.Closed() || len(d.State().Conflicts) == 0 }

// Width implements [session.Dialog].
func (*Conflicts) Width() float32 { return 760 }

func (d *Conflicts) resolve() {
	answers := map[edit.ConflictID]edit.Side{}
	for _, conflict := range d.State().Conflicts {
		answers[conflict.ID] = d.choices[conflict.ID]
	}
	d.Document().ResolveConflicts(answers)
}

// Layout implements [session.Dialog].
func (d *Conflicts) Layout(f widget.Frame, column *widget.Rect) {
	const pitch = 2*theme.Row + theme.Pad + theme.Gap
	conflicts := d.State().Conflicts
	title, sides := d.Trf("%s has changed on disk", d.State().Origin.Name()),
		[]string{d.Tr("Keep mine"), d.Tr("Take the file's")}
	if d.State().FromMarkers {
		title, sides = d.Trf("%s has merge conflicts", d.State().Origin.Name()),
			[]string{d.Tr("Take ours"), d.Tr("Take theirs")}
	}
	widget.Heading(f, column, title)
	f.Paragraph(column, d.Tr("Everything else is merged. Choose a side for each thing that both sides changed."),
		widget.Style{Colour: f.Muted})
	column.Top(theme.Pad)
	heading := column.Top(theme.Row)
	for side, label := range sides {
		button := widget.Button{Label: label, Flat: true, Tip: d.Tr("Choose this side for every conflict")}
		if f.Button("conflicts.all."+strconv.Itoa(side), heading.Column(side, 2, theme.Pad), button) {
			for _, conflict := range conflicts {
				d.choices[conflict.ID] = edit.Side(side)
			}
		}
	}
	area := column.Top(min(pitch*float32(len(conflicts)), column.H()-2*theme.Bar))
	f.List("conflicts", area, len(conflicts), pitch, func(f widget.Frame, i int, r widget.Rect) {
		d.drawConflict(f, "conflict."+strconv.Itoa(i), r, conflicts[i])
	})
	d.layoutButtons(f, column)
}

func (d *Conflicts) drawConflict(f widget.Frame, id string, r widget.Rect, conflict edit.Conflict) {
	title := r.Top(theme.Row)
	subject := widget.Style{Bold: true, Path: true}
	f.Label(title.Left(min(f.Measure(conflict.Subject, subject), title.W()*0.7)), conflict.Subject, subject)
	f.Tip(f.HitArea(id, title), title, format.Sentence(conflict.Words()))
	f.Label(title.Inset(theme.Pad, 0), conflict.Property, widget.Style{Colour: f.Muted})
	sides := [2]string{
		scenewidget.ValueText(d.Session, conflict.Ours), scenewidget.ValueText(d.Session, conflict.Theirs),
	}
	switch conflict.Kind {
	case edit.WeDeleted:
		sides = [2]string{d.Tr("deleted"), d.Tr("changed")}
	case edit.TheyDeleted:
		sides = [2]string{d.Tr("changed"), d.Tr("deleted")}
	}
	row := r.Top(theme.Row + theme.Gap)
	for side, value := range sides {
		cell := row.Column(side, 2, theme.Pad).Inset(1, 0)
		mouse := widget.Pressable(f, id+"."+[]string{"mine", "theirs"}[side], cell)
		if mouse.Clicked {
			d.choices[conflict.ID] = edit.Side(side)
		}
		surface, icon, colour := f.Field, widget.Icon(icons.ToggleRadioButtonUnchecked), f.Faint
		if d.choices[conflict.ID] == edit.Side(side) {
			surface, icon, colour = f.Selected, icons.ToggleRadioButtonChecked, f.Accent
		}
		f.Rounded(cell, surface)
		if f.Measure(value, widget.Style{}) > cell.W()-theme.Bar {
			f.Tip(mouse, cell, value)
		}
		f.Icon(cell.Left(theme.Bar), icon, colour)
		f.Label(cell, value, widget.Style{})
	}
}
