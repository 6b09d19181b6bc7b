// Package uitest drives a control, a pane or a tool with input events, without a window around it.
package uitest

import (
	"image"
	"testing"
	"time"

	"gioui.org/f32"
	"gioui.org/io/event"
	"gioui.org/io/input"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/op"

	"github.com/scenescope/scenescope/ui/canvas"
	"github.com/scenescope/scenescope/ui/internal/painter"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Driver draws some content in frame after frame, with a user in front of it.
type Driver struct {
	T      testing.TB
	Kit    *widget.Kit
	Pixels canvas.Canvas
	// Content is drawn in each frame, and AfterFrame, if set, runs after it.
	Content    func(widget.Frame)
	AfterFrame func()
	// Modifiers are held down for the pointer's events.
	Modifiers key.Modifiers

	router  input.Router
	ops     op.Ops
	now     time.Time
	pointer f32.Point
	buttons pointer.Buttons
}

// New draws a first frame of 600 by 800.
func New(t testing.TB, content func(widget.Frame)) *Driver {
	d := &Driver{T: t, Content: content, now: time.Unix(1e9, 0)}
	d.Kit = widget.NewKit(painter.NewCanvas(&d.Pixels), false)
	d.Frame()
	return d
}

// Frame draws one.
func (d *Driver) Frame() {
	d.ops.Reset()
	size := layout.Exact(image.Pt(600, 800))
	d.Kit.Draw(layout.Context{Ops: &d.ops, Now: d.now, Source: d.router.Source(), Constraints: size}, d.Content)
	if d.AfterFrame != nil {
		d.AfterFrame()
	}
	d.router.Frame(&d.ops)
}

// Send gives events one at a time, with frames between them.
func (d *Driver) Send(events ...event.Event) {
	for _, e := range events {
		d.router.Queue(e)
		d.Frame()
		d.Frame()
	}
}

// Shows reports whether a control can be seen.
func (d *Driver) Shows(id string) bool {
	_, shown := d.Kit.Find(id)
	return shown
}

// Area is that of a control, which must be on show.
func (d *Driver) Area(id string) widget.Rect {
	d.T.Helper()
	area, shown := d.Kit.Find(id)
	if !shown {
		d.T.Fatalf("there is no control %q", id)
	}
	return area
}

func (d *Driver) mouse(kind pointer.Kind) {
	d.Send(pointer.Event{
		Kind: kind, Source: pointer.Mouse, Position: d.pointer, Buttons: d.buttons, Modifiers: d.Modifiers,
		Time: time.Duration(d.now.UnixNano()),
	})
}

// MoveTo moves the pointer.
func (d *Driver) MoveTo(at f32.Point) {
	d.pointer = at
	d.mouse(pointer.Move)
}

// Press holds buttons down on a point.
func (d *Driver) Press(at f32.Point, buttons pointer.Buttons) {
	d.MoveTo(at)
	d.buttons = buttons
	d.mouse(pointer.Press)
}

// Release lets go, and lets a second pass so that the next click is no double one.
func (d *Driver) Release() {
	d.buttons = 0
	d.mouse(pointer.Release)
	d.now = d.now.Add(time.Second)
}

// Click clicks controls in turn.
func (d *Driver) Click(ids ...string) {
	d.T.Helper()
	for _, id := range ids {
		d.Press(d.Area(id).Centre(), pointer.ButtonPrimary)
		d.Release()
	}
}

// DoubleClick clicks a control twice, with no time between.
func (d *Driver) DoubleClick(id string) {
	d.T.Helper()
	at, now := d.Area(id).Centre(), d.now
	for range 2 {
		d.now = now
		d.Press(at, pointer.ButtonPrimary)
		d.Release()
	}
}

// Hold presses on a point and moves to another in two steps, without letting go.
func (d *Driver) Hold(from, to f32.Point) {
	d.Press(from, pointer.ButtonPrimary)
	d.MoveTo(from.Add(to).Div(2))
	d.MoveTo(to)
}

// Drag is Hold and Release.
func (d *Driver) Drag(from, to f32.Point) {
	d.Hold(from, to)
	d.Release()
}

// Key presses a key and lets it go.
func (d *Driver) Key(name key.Name) {
	d.Send(key.Event{Name: name}, key.Event{Name: name, State: key.Release})
}

// Type writes over the selection of the field that has the keyboard.
func (d *Driver) Type(text string) {
	selection := d.router.EditorState().Selection.Range
	end := min(selection.Start, selection.End) + len([]rune(text))
	d.Send(key.EditEvent{Range: selection, Text: text}, key.SelectionEvent{Start: end, End: end})
}

// Enter types a value into a field.
func (d *Driver) Enter(id, text string) {
	d.T.Helper()
	d.Click(id)
	d.Type(text)
	d.Key(key.NameReturn)
}
