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
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// toast is a message at the top of the window. A note goes by itself, and a failure stays until clicked.
type toast struct {
	words   string
	failure bool
	until   time.Time
}

func (w *Window) say(words string) { w.addToast(toast{words: words}) }

// Report shows a failure. It does nothing for nil.
func (w *Window) Report(err error) {
	if err == nil {
		return
	}
	words := err.Error()
	if fault := (*diag.Diagnostic)(nil); errors.As(err, &fault) {
		words = strings.Replace(words, fault.Error(), fault.String()+": "+fault.Message, 1)
	}
	w.addToast(toast{words: sentence(words), failure: true})
}

// sentence starts a Go error's text with a capital, unless it starts with a path or a name.
func sentence(words string) string {
	if first, _, _ := strings.Cut(words, " "); first != "" && strings.Trim(first, "abcdefghijklmnopqrstuvwxyz,") == "" {
		return strings.ToUpper(words[:1]) + words[1:]
	}
	return words
}

func (w *Window) addToast(t toast) {
	const most = 3
	w.toasts = slices.DeleteFunc(w.toasts, func(old toast) bool { return old.words == t.words })
	w.toasts = append(w.toasts[max(0, len(w.toasts)-most+1):], t)
	w.host.Invalidate()
}

func (w *Window) drawToasts(f frame) {
	const widest, readingTime = 460, 40 * time.Millisecond // for each byte
	top := float32(2*theme.Bar + theme.Pad)
	w.toasts = slices.DeleteFunc(w.toasts, func(t toast) bool { return !t.until.IsZero() && !f.Now.Before(t.until) })
	for i := range w.toasts {
		t := &w.toasts[i]
		icon, ink := widget.Icon(icons.AlertError), f.Error
		if !t.failure {
			icon, ink = icons.ActionInfo, f.Accent
			if t.until.IsZero() {
				t.until = f.Now.Add(2500*time.Millisecond + time.Duration(len(t.words))*readingTime)
			}
			f.Execute(op.InvalidateCmd{At: t.until})
		}
		width := min(f.Measure(t.words, style{}), widest) + theme.Bar + 2*theme.Pad
		card := widget.At(f.Window.Centre().X-width/2, top, width, f.Window.H())
		inside := card.Inset(theme.Pad, theme.Pad)
		f.Behind(func() {
			f.Icon(widget.At(inside.Left(theme.Row).X0, inside.Y0, theme.IconSize, theme.IconSize), icon, ink)
			f.Paragraph(&inside, t.words, style{})
		}, func() {
			card.Y1 = inside.Y0 + theme.Pad
			f.Rounded(card.Inset(-1, -1), ink)
			f.Rounded(card, f.Raised)
		})
		if touch := f.Sense("toast."+strconv.Itoa(i), card); touch.Clicked {
			t.until = f.Now
		} else if touch.RightClicked {
			f.Copy(t.words)
		}
		top = card.Y1 + theme.Pad
	}
}
