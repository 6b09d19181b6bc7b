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
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// toasts are the messages on show, oldest first.
type toasts []toast

// toast is a message at the top of the window. A note goes by itself, and a failure stays until clicked.
type toast struct {
	text    string
	failure bool
	until   time.Time
}

func (l *toasts) addError(err error) {
	message := err.Error()
	if fault := (*diag.Diagnostic)(nil); errors.As(err, &fault) {
		message = strings.Replace(message, fault.Error(), fault.String()+": "+fault.Message, 1)
	}
	l.add(toast{text: format.Sentence(message), failure: true})
}

func (l *toasts) add(t toast) {
	const most = 3
	*l = slices.DeleteFunc(*l, func(old toast) bool { return old.text == t.text })
	*l = append((*l)[max(0, len(*l)-most+1):], t)
}

func (l *toasts) layout(f widget.Frame) {
	const widest, readingTime = 460, 40 * time.Millisecond // for each byte
	top := float32(2*theme.Bar + theme.Pad)
	*l = slices.DeleteFunc(*l, func(t toast) bool { return !t.until.IsZero() && !f.Now.Before(t.until) })
	for i := range *l {
		t := &(*l)[i]
		icon, colour := widget.Icon(icons.AlertError), f.Error
		if !t.failure {
			icon, colour = icons.ActionInfo, f.Accent
			if t.until.IsZero() {
				t.until = f.Now.Add(2500*time.Millisecond + time.Duration(len(t.text))*readingTime)
			}
			f.Execute(op.InvalidateCmd{At: t.until})
		}
		width := min(f.Measure(t.text, widget.Style{}), widest) + theme.Bar + 2*theme.Pad
		card := widget.At(f.Window.Centre().X-width/2, top, width, f.Window.H())
		inside := card.Inset(theme.Pad, theme.Pad)
		f.Behind(func() {
			f.Icon(widget.At(inside.Left(theme.Row).X0, inside.Y0, theme.IconSize, theme.IconSize), icon, colour)
			f.Paragraph(&inside, t.text, widget.Style{})
		}, func() {
			card.Y1 = inside.Y0 + theme.Pad
			f.Rounded(card.Inset(-1, -1), colour)
			f.Rounded(card, f.Raised)
		})
		if mouse := f.HitArea("toast."+strconv.Itoa(i), card); mouse.Clicked {
			t.until = f.Now
		} else if mouse.RightClicked {
			f.Copy(t.text)
		}
		top = card.Y1 + theme.Pad
	}
}
