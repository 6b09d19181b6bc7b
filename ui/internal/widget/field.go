package widget

import (
	"gioui.org/font"
	"gioui.org/font/opentype"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/paint"
	"gioui.org/text"
	"gioui.org/unit"
	giowidget "gioui.org/widget"

	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/typeset"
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
	f.addTabStop(id, r)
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
	whole := r
	r = r.Inset(theme.Pad-2, 0)
	if spec.Icon != nil {
		f.Icon(r.Left(theme.IconSize), spec.Icon, f.Faint)
		r.Left(theme.Gap)
	}
	if editor.Len() == 0 {
		f.Label(r, spec.Hint, Style{Colour: f.Faint})
	}
	if c.field.focused {
		f.Clipped(r, func(f Frame) { f.drawEditor(r, editor) })
		return typed
	}
	f.Label(r, spec.Value, Style{})
	if f.SenseWith(id, whole, pointer.CursorText).Pressed {
		f.Focus(id)
		f.Again()
	}
	return typed
}

// drawEditor lets Gio's editor lay the text out and take the input, and paints what it arrives at.
func (f Frame) drawEditor(r Rect, editor *giowidget.Editor) {
	pixels, gtx := f.Pixels(r), f.Context
	gtx.Metric.PxPerSp = f.Scale()
	gtx.Constraints = layout.Exact(pixels.Size())
	transparent := op.Record(f.Ops)
	paint.ColorOp{}.Add(f.Ops)
	invisible := transparent.Stop()
	moved := op.Offset(pixels.Min).Push(f.Ops)
	editor.Layout(gtx, f.shaper(), font.Font{Typeface: editorTypeface}, unit.Sp(theme.TextSize), invisible, invisible)
	moved.Pop()

	line := f.Type.Line(shortened(editor.Text()), f.face(Style{}))
	caret, anchor := editor.Selection()
	r.X0 += (editor.CaretCoords().X - line.WidthTo(caret)) / f.Scale() // by how far the text has scrolled
	x := func(characters int) float32 { return r.X0 + line.WidthTo(characters)/f.Scale() }
	band := r.Centred(r.W(), theme.IconSize)
	f.Fill(Rect{x(min(caret, anchor)), band.Y0, x(max(caret, anchor)), band.Y1}, theme.Faded(f.Accent, 90))
	f.write(r, line, Style{})
	f.Fill(At(x(caret), band.Y0, 1, band.H()), f.Text)
}

const editorTypeface = "Roboto"

func editorShaper(systemFonts bool) *text.Shaper {
	face, _ := opentype.Parse(typeset.Regular.Data()) // the same file that package typeset has read
	fonts := text.WithCollection([]font.FontFace{{Font: font.Font{Typeface: editorTypeface}, Face: face}})
	if systemFonts {
		return text.NewShaper(fonts)
	}
	return text.NewShaper(fonts, text.NoSystemFonts())
}

func (f Frame) readKeys(c *control, value string) (typed Typed) {
	editor := &c.field.editor
	before := editor.Text()
	for {
		e, ok := f.Event(key.Filter{Focus: editor, Name: key.NameEscape},
			key.Filter{Focus: editor, Name: key.NameUpArrow}, key.Filter{Focus: editor, Name: key.NameDownArrow})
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
	c.field.focused = focused
	if focused {
		f.typing = c
	} else if f.typing == c {
		f.typing = nil
	}
	if typed.Text != before || typed.Committed || typed.Step != 0 || focused != was {
		f.Again()
	}
	return typed
}
