package ui

import (
	"math"
	"strings"
	"time"

	"gioui.org/f32"
	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/scenescope/scenescope/ui/internal/widget"
)

// This file moves the camera as Godot's editor does.

const (
	radiansPerPixel = 0.006
	zoomPerNotch    = 1.15
	flyKeys         = "DAEQWS" // right, left, up, down, forward, back
)

type dragMode uint8

const (
	still dragMode = iota
	clicking
	orbiting
	flying
)

type navigation struct {
	mode                        dragMode
	pointer, pressed, lastClick f32.Point

	held     [len(flyKeys)]bool
	hurry    bool
	pace     float32 // in wheel notches
	lastStep time.Time
}

func near(a, b f32.Point) bool {
	const slop = 4
	way := a.Sub(b)
	return max(way.X, -way.X, way.Y, -way.Y) <= slop
}

func (w *Window) navigate(f frame) {
	const far = 1 << 20
	v := &w.view
	wheel := pointer.ScrollRange{Min: -far, Max: far}
	filter := pointer.Filter{
		Target: v, Kinds: pointer.Press | pointer.Release | pointer.Drag | pointer.Move | pointer.Scroll |
			pointer.Cancel, ScrollX: wheel, ScrollY: wheel,
	}
	for e, ok := f.Event(filter); ok; e, ok = f.Event(filter) {
		if e, ok := e.(pointer.Event); ok && v.camera.Valid() {
			w.followPointer(e, e.Position.Div(f.Scale()))
		}
	}
	if v.fly(f.Now) {
		f.Again()
	}
	f.Mark("viewport", v.area)
	f.Clipped(v.area, func(f frame) {
		event.Op(f.Ops, v)
		if v.placing != nil {
			pointer.CursorCrosshair.Add(f.Ops)
		}
	})
}

func (w *Window) followPointer(e pointer.Event, at f32.Point) {
	v := &w.view
	way := at.Sub(v.pointer)
	switch e.Kind {
	case pointer.Cancel:
		v.mode = still
		return
	case pointer.Press:
		v.pressed, v.mode, v.held = at, modeOf(e), [len(flyKeys)]bool{}
	case pointer.Release:
		if v.mode == clicking && near(at, v.pressed) {
			w.pick(at)
		}
		v.mode = still
	case pointer.Scroll:
		notches := widget.WheelNotches(e.Scroll.Y + e.Scroll.X) // Shift turns the wheel sideways
		if v.mode == flying {
			v.pace = max(-20, min(v.pace-notches, 20))
		} else {
			v.camera = v.camera.Zoom(float32(math.Pow(zoomPerNotch, float64(notches))), v.rayAt(at))
		}
	case pointer.Drag:
		switch {
		case v.mode == flying:
			v.camera = v.camera.Look(way.X*radiansPerPixel/2, way.Y*radiansPerPixel/2)
		case v.mode == orbiting && e.Modifiers.Contain(key.ModShift):
			v.camera = v.camera.Pan(way.X*v.scale, way.Y*v.scale, v.size)
		case v.mode == orbiting:
			v.camera = v.camera.Orbit(way.X*radiansPerPixel, way.Y*radiansPerPixel)
		}
	}
	v.pointer = at
}

func modeOf(press pointer.Event) dragMode {
	switch {
	case press.Buttons.Contain(pointer.ButtonSecondary):
		return flying
	case press.Buttons.Contain(pointer.ButtonTertiary), press.Modifiers.Contain(key.ModAlt):
		return orbiting
	}
	return clicking
}

// flyKey takes every key while the right button is held.
func (w *Window) flyKey(e key.Event) bool {
	v := &w.view
	if v.mode != flying {
		return false
	}
	v.hurry = e.Modifiers.Contain(key.ModShift)
	if e.Name == key.NameShift {
		v.hurry = e.State == key.Press
	}
	if i := strings.Index(flyKeys, string(e.Name)); i >= 0 && len(e.Name) == 1 {
		v.held[i] = e.State == key.Press
	}
	return true
}

// fly moves the camera for the time since the last frame, and reports whether it is still moving.
func (v *viewState) fly(now time.Time) bool {
	const longestStep = 100 * time.Millisecond
	last := v.lastStep
	v.lastStep = (time.Time{})
	if v.mode != flying || v.held == [len(flyKeys)]bool{} {
		return false
	}
	v.lastStep = now
	if last.IsZero() {
		return true
	}
	// The speed suits the scene: the way to the target takes about two seconds.
	metres := float32(min(now.Sub(last), longestStep).Seconds()*math.Pow(zoomPerNotch, float64(v.pace))) * max(
		v.camera.Distance, 2) / 2
	if v.hurry {
		metres *= 3
	}
	var way [3]float32
	for i, down := range v.held {
		if down {
			way[i/2] += metres * float32(1-2*(i%2))
		}
	}
	v.camera = v.camera.Fly(way[0], way[1], way[2])
	return true
}
