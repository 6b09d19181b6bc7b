package view

import (
	"time"

	"gioui.org/f32"
	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/scenescope/scenescope/ui/internal/widget"
)

// This file splits the pointer's events between the camera and the left button's users.

const doubleClickTime = 400 * time.Millisecond

// near reports whether the pointer has moved too little for a drag.
func near(a, b f32.Point) bool {
	const slop = 4
	way := a.Sub(b)
	return max(way.X, -way.X, way.Y, -way.Y) <= slop
}

func (p *Pane) readPointer(f widget.Frame) {
	const far = 1 << 20
	wheel := pointer.ScrollRange{Min: -far, Max: far}
	filter := pointer.Filter{
		Target: p, ScrollX: wheel, ScrollY: wheel,
		Kinds: pointer.Press | pointer.Release | pointer.Drag | pointer.Move | pointer.Scroll | pointer.Cancel |
			pointer.Enter | pointer.Leave,
	}
	m := &p.mouse
	m.Pressed, m.Released, m.Clicked, m.DoubleClicked = false, false, false, false
	m.Dragging = m.Dragging && m.Held
	for e, ok := f.Event(filter); ok; e, ok = f.Event(filter) {
		if e, ok := e.(pointer.Event); ok && p.View.Shown.Image != nil {
			e.Scroll = f32.Pt(f.WheelNotches(e.Scroll.X), f.WheelNotches(e.Scroll.Y))
			p.events = append(p.events, e)
		}
	}
	// A frame ends at a press or a release, so that a tool sees each of them in its own place.
	for len(p.events) > 0 && !m.Pressed && !m.Released {
		p.followPointer(p.events[0], p.events[0].Position.Div(f.Scale()))
		p.events = p.events[1:]
	}
	if p.navigation.fly(f.Now) || m.Pressed || m.Released {
		f.Redraw()
	}
	f.Mark("viewport", p.View.Area)
	f.Clipped(p.View.Area, func(f widget.Frame) { // an area of its own, so that controls over it hide it
		event.Op(f.Ops, p)
		if p.picked != nil {
			pointer.CursorCrosshair.Add(f.Ops)
		}
	})
}

func (p *Pane) followPointer(e pointer.Event, at f32.Point) {
	m := &p.mouse
	switch e.Kind {
	case pointer.Enter, pointer.Leave:
		m.Inside = e.Kind == pointer.Enter
		return
	case pointer.Cancel:
		m.Released, m.Held, p.navigation.mode = m.Held, false, idle
		return
	case pointer.Press:
		if e.Buttons == pointer.ButtonPrimary && !e.Modifiers.Contain(key.ModAlt) {
			m.From, m.Pressed, m.Held = at, true, true
		}
	case pointer.Drag:
		m.Dragging = m.Held && (m.Dragging || !near(at, m.From))
	case pointer.Release:
		if m.Held && !e.Buttons.Contain(pointer.ButtonPrimary) {
			m.Held, m.Released, m.Clicked = false, true, !m.Dragging
			m.DoubleClicked = m.Clicked && near(at, p.lastClick.Position) && e.Time-p.lastClick.Time < doubleClickTime
			p.lastClick = pointer.Event{Position: at, Time: e.Time}
		}
	}
	p.navigation.follow(e, at)
	m.At, m.Modifiers, p.View.Pointer = at, e.Modifiers, at
}

// PointerPending reports whether some of the pointer's events wait for the next frame. Keys must wait behind them,
// or Delete would overtake the click that selects.
func (p *Pane) PointerPending() bool { return len(p.events) > 0 }
