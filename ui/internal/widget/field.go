package widget

import (
	"image"

	"gioui.org/io/key"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/unit"
	giowidget "gioui.org/widget"

	"github.com/scenescope/scenescope/ui/internal/theme"
)

// TextField describes a line of text to edit.
type TextField struct {
	Value, Hint string
	Icon        Icon
}

// Typed is what happened in a text field in this frame.
type Typed struct {
	Text string
	// Changed is for every key. Committed is for Enter, and for leaving the field with its text changed.
	Changed, Committed bool
	Entered, Escaped   bool
	// Step counts Up as 1 and Down as -1.
	Step int
}

type field struct {
	editor  giowidget.Editor
	focused bool
	initial string // the text when it got the keyboard
}

// Focus gives the keyboard to the text field or number with an id when it is next drawn.
func (k *Kit) Focus(id string) { k.wantKeys = id }

// TextField draws a text field. It shows Value except while it has the keyboard.
func (f Frame) TextField(id string, r Rect, spec TextField) Typed {
	c := f.control(id, r)
	if c.field == nil {
		c.field = &field{editor: giowidget.Editor{SingleLine: true, Submit: true}}
	}
	editor := &c.field.editor
	if !c.field.focused && editor.Text() != spec.Value {
		editor.SetText(spec.Value)
	}
	typed := f.readKeys(c, spec.Value)
	if f.wantKeys == id {
		f.wantKeys, f.typing, c.field.focused, c.field.initial = "", c, true, spec.Value
		editor.SetCaret(editor.Len(), 0)
		f.Execute(key.FocusCmd{Tag: editor})
	}
	if c.field.focused {
		f.Rounded(r, f.Accent)
		f.Rounded(r.Inset(1, 1), f.Field)
	} else {
		f.Rounded(r, f.Field)
	}
	if r = r.Inset(theme.Pad-2, 0); spec.Icon != nil {
		f.Icon(r.Left(theme.IconSize), spec.Icon, f.Faint)
		r.Left(theme.Gap)
	}
	if editor.Len() == 0 {
		f.Label(r, spec.Hint, Style{Colour: f.Faint})
	}
	f.drawEditor(r, editor)
	return typed
}

func (f Frame) drawEditor(r Rect, editor *giowidget.Editor) {
	f.Clipped(r, func(f Frame) {
		pixels := f.Pixels(r.Centred(r.W(), theme.TextSize*1.25))
		defer op.Offset(pixels.Min).Push(f.Ops).Pop()
		gtx := f.Context
		gtx.Metric.PxPerSp = f.Scale()
		gtx.Constraints = layout.Constraints{Min: pixels.Size(), Max: image.Pt(pixels.Dx(), 2*pixels.Dy())}
		editor.Layout(gtx, f.shaper, Style{}.font(), unit.Sp(theme.TextSize), f.ink(f.Palette.Text), f.ink(theme.Faded(f.Accent, 90)))
	})
}

func (f Frame) readKeys(c *control, value string) (typed Typed) {
	editor := &c.field.editor
	for {
		e, ok := f.Event(key.Filter{Focus: editor, Name: key.NameEscape}, key.Filter{Focus: editor, Name: key.NameUpArrow}, key.Filter{Focus: editor, Name: key.NameDownArrow})
		if !ok {
			break
		}
		if press, ok := e.(key.Event); ok && press.State == key.Press {
			typed.Escaped = typed.Escaped || press.Name == key.NameEscape
			typed.Step += map[key.Name]int{key.NameUpArrow: 1, key.NameDownArrow: -1}[press.Name]
		}
	}
	for e, ok := editor.Update(f.Context); ok; e, ok = editor.Update(f.Context) {
		_, submitted := e.(giowidget.SubmitEvent)
		typed.Entered = typed.Entered || submitted
	}
	typed.Text = editor.Text()
	focused, was := f.Focused(editor), c.field.focused
	if focused && !was {
		c.field.initial = value
	}
	typed.Changed = (focused || was) && typed.Text != value
	typed.Committed = typed.Entered || was && !focused && !typed.Escaped && typed.Text != c.field.initial
	if typed.Entered || typed.Escaped {
		focused = false
		f.Execute(key.FocusCmd{})
	}
	if c.field.focused = focused; focused {
		f.typing = c
	} else if f.typing == c {
		f.typing = nil
	}
	if typed.Changed || typed.Committed || typed.Step != 0 || focused != was {
		f.Again()
	}
	return typed
}
