package widget

import (
	"time"

	"gioui.org/f32"
	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/op"
	"gioui.org/op/clip"

	"github.com/scenescope/scenescope/ui/internal/theme"
)

const (
	dragSlop    = 3 // how far a press may move and still be a click
	doubleClick = 400 * time.Millisecond
	tipDelay    = 500 * time.Millisecond
)

// PointerState is what the pointer is doing to a control.
type PointerState struct {
	Hovered bool
	// Held is true while the left button is down on it, and Dragging once it has moved too.
	Held, Dragging bool
	// These are true for one frame. Dropped ends a drag, and Cancelled ends it by Esc.
	Pressed, Clicked, DoubleClicked, RightClicked, Dropped, Cancelled bool

	// From is where the press was and At where the pointer is; Moved is the way that it made in this frame.
	From, At, Moved f32.Point
	Modifiers       key.Modifiers
}

// control is the state under one id.
type control struct {
	PointerState
	area       Rect
	frame      int
	lastClick  time.Duration
	escaped    bool
	keyPressed bool // Space or Enter has been pressed on it

	field  *field
	number numberState
}

func (f Frame) control(id string, r Rect) *control {
	c := f.controls[id]
	if c == nil {
		c = &control{lastClick: -doubleClick}
		f.controls[id] = c
	}
	c.area, c.frame = r.Intersect(f.Visible), f.frame
	return c
}

// HitArea makes an area answer to the pointer, above all that was drawn before.
func (f Frame) HitArea(id string, r Rect) PointerState {
	return f.HitAreaWith(id, r, pointer.CursorDefault)
}

// HitAreaWith is HitArea with a cursor.
func (f Frame) HitAreaWith(id string, r Rect, cursor pointer.Cursor) PointerState {
	c := f.control(id, r)
	c.PointerState = PointerState{
		Hovered: c.Hovered, Held: c.Held, Dragging: c.Dragging, From: c.From, At: c.At, Modifiers: c.Modifiers,
	}
	if c.escaped {
		c.Held, c.Dragging, c.Cancelled, c.escaped = false, false, true, false
	}
	filter := pointer.Filter{
		Target: c,
		Kinds:  pointer.Press | pointer.Release | pointer.Drag | pointer.Enter | pointer.Leave | pointer.Cancel,
	}
	for e, ok := f.Event(filter); ok; e, ok = f.Event(filter) {
		if e, ok := e.(pointer.Event); ok {
			c.follow(e, f.point(e.Position))
		}
	}
	if c.Dragging {
		f.dragged = c
	} else if f.dragged == c {
		f.dragged = nil
	}
	if c.Clicked || c.RightClicked || c.Dropped || c.Cancelled {
		f.Redraw()
	}
	defer clip.Rect(f.Pixels(r)).Push(f.Ops).Pop()
	event.Op(f.Ops, c)
	cursor.Add(f.Ops)
	return c.PointerState
}

func (c *control) follow(e pointer.Event, at f32.Point) {
	switch e.Kind {
	case pointer.Enter, pointer.Leave:
		c.Hovered = e.Kind == pointer.Enter
		return
	case pointer.Cancel:
		c.Hovered, c.Held, c.Dropped, c.Dragging = false, false, c.Dragging, false
		return
	case pointer.Press:
		c.From, c.RightClicked = at, e.Buttons == pointer.ButtonSecondary
		c.Held = e.Buttons == pointer.ButtonPrimary
		c.Pressed = c.Held
	case pointer.Drag:
		if way := at.Sub(c.From); c.Held && (c.Dragging || max(way.X, -way.X, way.Y, -way.Y) > dragSlop) {
			c.Dragging, c.Moved = true, c.Moved.Add(at.Sub(c.At))
		}
	case pointer.Release:
		if c.Held && !c.Dragging || c.Dragging && c.area.Contains(at) {
			c.Clicked, c.DoubleClicked, c.lastClick = true, e.Time-c.lastClick < doubleClick, e.Time
		}
		c.Held, c.Dropped, c.Dragging = false, c.Dragging, false
	}
	c.At, c.Modifiers = at, e.Modifiers
}

// Escape cancels the drag in progress, and reports whether there was one.
func (k *Kit) Escape() bool {
	if k.dragged == nil {
		return false
	}
	k.dragged.escaped = true
	return true
}

// Dragging reports whether any control is being dragged.
func (k *Kit) Dragging() bool { return k.dragged != nil }

type tooltip struct {
	text, last string
	beside     Rect
	since      time.Time
}

// Tip shows a text beside an area once the pointer has rested on it.
func (f Frame) Tip(mouse PointerState, r Rect, text string) {
	if mouse.Hovered && !mouse.Held && text != "" {
		f.tip.text, f.tip.beside = text, r
	}
}

func (f Frame) drawTooltip() {
	const widest = 360
	tip := &f.tip
	if tip.text != tip.last {
		tip.last, tip.since = tip.text, f.Now
	}
	if tip.text == "" || len(f.menus) > 0 {
		return
	}
	if due := tip.since.Add(tipDelay); f.Now.Before(due) {
		f.Execute(op.InvalidateCmd{At: due})
		return
	}
	width := min(f.Measure(tip.text, Style{}), widest)
	offScreen := At(-2*widest, 0, width, f.Window.H())
	height := f.Paragraph(&offScreen, tip.text, Style{}).H() + 2*theme.Gap
	box := At(tip.beside.X0, tip.beside.Y1+theme.Gap, width+2*theme.Pad, height)
	if box.Y1 > f.Window.Y1 {
		box = At(box.X0, tip.beside.Y0-theme.Gap-height, box.W(), height)
	}
	box = box.Within(f.Window)
	f.Rounded(box.Inset(-1, -1), f.Border)
	f.Rounded(box, f.Raised)
	inside := box.Inset(theme.Pad, theme.Gap)
	f.Paragraph(&inside, tip.text, Style{})
}

// Phase is how far a drag of the control has got.
func (p PointerState) Phase() Phase {
	switch {
	case p.Cancelled:
		return Cancelled
	case p.Dropped:
		return Done
	case p.Dragging && p.Moved != (f32.Point{}):
		return Changing
	}
	return Unchanged
}
