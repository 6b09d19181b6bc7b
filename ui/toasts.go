package ui

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"gioui.org/op"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// toasts are the messages on show, oldest first.
type toasts []toast

// toast is a message at the bottom of the viewport.
type toast struct {
	text    string
	failure bool
	stays   bool // until it is clicked
	until   time.Time
}

func (l *toasts) addError(err error) {
	message := err.Error()
	if fault := (*diag.Diagnostic)(nil); errors.As(err, &fault) {
		message = strings.Replace(message, fault.Error(), fault.String()+": "+fault.Message, 1)
	}
	l.add(toast{text: format.Sentence(message), failure: true, stays: !errors.As(err, &session.RefusedEdit{})})
}

func (l *toasts) add(t toast) {
	const most = 4
	*l = slices.DeleteFunc(*l, func(old toast) bool { return old.text == t.text })
	*l = append((*l)[max(0, len(*l)-most+1):], t)
}

// layout stacks the messages up from the bottom of an area. While they are behind a dialog, their time stands still.
func (l *toasts) layout(f widget.Frame, area widget.Rect, behindDialog bool) {
	const widest, readingTime = 460, 40 * time.Millisecond // for each byte
	bottom := area.Y1 - theme.Bar - theme.Pad
	*l = slices.DeleteFunc(*l, func(t toast) bool { return !t.until.IsZero() && !f.Now.Before(t.until) })
	for i := range *l {
		t := &(*l)[i]
		icon, colour := widget.Icon(icons.AlertError), f.Error
		if !t.failure {
			icon, colour = icons.ActionInfo, f.Accent
		}
		if behindDialog {
			t.until = time.Time{}
		} else if t.until.IsZero() && !t.stays {
			t.until = f.Now.Add(2500*time.Millisecond + time.Duration(len(t.text))*readingTime)
		}
		if !t.until.IsZero() {
			f.Execute(op.InvalidateCmd{At: t.until})
		}
		width := min(f.Measure(t.text, widget.Style{}), widest, area.W()-3*theme.Bar)
		offScreen := widget.At(-2*widest, 0, width, f.Window.H())
		height := f.Paragraph(&offScreen, t.text, widget.Style{}).H() + 2*theme.Pad
		card := widget.At(area.Centre().X-width/2-theme.Row, bottom-height, width+theme.Row+2*theme.Pad, height)
		f.Rounded(card.Inset(-1, -1), colour)
		f.Rounded(card, f.Raised)
		inside := card.Inset(theme.Pad, theme.Pad)
		f.Icon(widget.At(inside.Left(theme.Row).X0, inside.Y0, theme.IconSize, theme.IconSize), icon, colour)
		inside.X1 = inside.X0 + width
		f.Paragraph(&inside, t.text, widget.Style{})
		if mouse := f.HitArea("toast."+strconv.Itoa(i), card); mouse.Clicked {
			t.until = f.Now
		} else if mouse.RightClicked {
			f.Copy(t.text)
		}
		bottom = card.Y0 - theme.Pad
	}
}
