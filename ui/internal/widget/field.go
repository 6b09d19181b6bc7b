package widget

import (
	"gioui.org/font"
	"gioui.org/font/opentype"
	"gioui.org/io/clipboard"
	"gioui.org/io/event"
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
	// Commit takes the changed text on Enter, or when the field loses the keyboard in any way but Esc. The function
	// that is called is the one given when typing began, so the text goes to what it was typed for.
	Commit func(text string)
}

// Typed is what happened in a text field in this frame.
type Typed struct {
	Text                      string
	Changed, Entered, Escaped bool
	// Step counts Up as 1 and Down as -1.
	Step int
}

type field struct {
	editor  giowidget.Editor
	focused bool
	initial string // the text when it got the keyboard
	commit  func(text string)
}

// Focus gives the keyboard to the text field or number with an id when it is next drawn.
func (k *Kit) Focus(id string) {
	k.wantKeys, k.wantSince = id, k.frame
	k.input.Execute(op.InvalidateCmd{})
}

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
		f.CommitTyping()
		f.wantKeys, f.typing = "", c
		c.field.focused, c.field.initial, c.field.commit = true, spec.Value, spec.Commit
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
	if f.HitAreaWith(id, whole, pointer.CursorText).Pressed {
		f.Focus(id)
		f.Redraw()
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

// CommitTyping takes the keyboard from the text field that has it, and hands over what was typed there.
func (k *Kit) CommitTyping() {
	c := k.typing
	if c == nil {
		return
	}
	c.field.update(k.input) // keys may have come since the field was drawn
	k.stopTyping()
	if typed := c.field.editor.Text(); typed != c.field.initial && c.field.commit != nil {
		c.field.commit(typed)
	}
}

// EditingShortcut does in the text field that has the keyboard what Ctrl with a letter does there, and reports whether
// that is anything. Gio's editor does the same by itself for the keys that it gets.
func (k *Kit) EditingShortcut(name key.Name) bool {
	if k.typing == nil {
		return false
	}
	switch editor := &k.typing.field.editor; name {
	case "A":
		editor.SetCaret(editor.Len(), 0)
	case "C", "X":
		if editor.SelectionLen() > 0 {
			k.Copy(editor.SelectedText())
		}
		if name == "X" {
			editor.Insert("")
		}
	case "V":
		k.input.Execute(clipboard.ReadCmd{Tag: editor})
	case "Z": // the editor's own history cannot be reached
		editor.SetText(k.typing.field.initial)
		editor.SetCaret(editor.Len(), 0)
	default:
		return false
	}
	return true
}

// HasUncommittedText reports whether [Kit.CommitTyping] would hand anything over.
func (k *Kit) HasUncommittedText() bool {
	return k.typing != nil && k.typing.field.commit != nil && k.typing.field.editor.Text() != k.typing.field.initial
}

func (k *Kit) stopTyping() {
	k.typing.field.focused, k.typing = false, nil
	k.input.Execute(key.FocusCmd{})
	k.input.Execute(op.InvalidateCmd{})
}

// update gives the editor its input, and reports whether Enter was pressed.
func (f *field) update(gtx layout.Context) (entered bool) {
	for e, ok := f.editor.Update(gtx); ok; e, ok = f.editor.Update(gtx) {
		_, submitted := e.(giowidget.SubmitEvent)
		entered = entered || submitted
	}
	return entered
}

func (f Frame) readKeys(c *control, value string) (typed Typed) {
	editor := &c.field.editor
	before := editor.Text()
	filters := []event.Filter{
		key.Filter{Focus: editor, Name: key.NameEscape},
		key.Filter{Focus: editor, Name: key.NameUpArrow},
		key.Filter{Focus: editor, Name: key.NameDownArrow},
	}
	for e, ok := f.Event(filters...); ok; e, ok = f.Event(filters...) {
		if press, ok := e.(key.Event); ok && press.State == key.Press {
			typed.Escaped = typed.Escaped || press.Name == key.NameEscape
			typed.Step += map[key.Name]int{key.NameUpArrow: 1, key.NameDownArrow: -1}[press.Name]
		}
	}
	typed.Entered = c.field.update(f.Context)
	typed.Text = editor.Text()
	if f.typing != c {
		return Typed{Text: typed.Text}
	}
	typed.Changed = typed.Text != value
	switch {
	case typed.Escaped:
		f.stopTyping()
	case typed.Entered:
		f.CommitTyping()
	case typed.Text != before || typed.Step != 0:
		f.Redraw()
	}
	return typed
}
