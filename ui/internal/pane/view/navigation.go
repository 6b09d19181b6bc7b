package view

import (
	"math"
	"slices"
	"strings"
	"time"

	"gioui.org/f32"
	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/scenescope/scenescope/ui/internal/session"
)

const (
	radiansPerPixel = 0.006
	zoomPerNotch    = 1.15
	flyKeys         = "DAEQWS" // right, left, up, down, forward, back
)

type navigationMode uint8

const (
	idle navigationMode = iota
	orbiting
	flying
)

// navigation moves the camera as Godot's editor does.
type navigation struct {
	view *session.View
	mode navigationMode

	held     [len(flyKeys)]bool
	fast     bool
	speed    float32 // in wheel notches
	lastStep time.Time
}

// follow takes an event whose scrolling is in notches of the wheel.
func (n *navigation) follow(e pointer.Event, at f32.Point) {
	v := n.view
	way := at.Sub(v.Pointer)
	switch e.Kind {
	case pointer.Press:
		n.mode, n.held = modeOf(e), [len(flyKeys)]bool{}
	case pointer.Release:
		n.mode = idle
	case pointer.Scroll:
		notches := e.Scroll.Y + e.Scroll.X // Shift turns the wheel sideways
		if n.mode == flying || v.Walking {
			n.speed = max(-20, min(n.speed-notches, 20))
		} else {
			v.Camera = v.Camera.Zoom(float32(math.Pow(zoomPerNotch, float64(notches))), v.Ray(at))
		}
	case pointer.Drag:
		switch {
		case n.mode == flying || v.Walking:
			v.Camera = v.Camera.Look(way.X*radiansPerPixel/2, way.Y*radiansPerPixel/2)
		case n.mode == orbiting && e.Modifiers.Contain(key.ModShift):
			v.Camera = v.Camera.Pan(way.X*v.Scale, way.Y*v.Scale, v.Size)
		case n.mode == orbiting:
			v.Camera = v.Camera.Orbit(way.X*radiansPerPixel, way.Y*radiansPerPixel)
		}
	}
}

func modeOf(press pointer.Event) navigationMode {
	switch {
	case press.Buttons.Contain(pointer.ButtonSecondary):
		return flying
	case press.Buttons.Contain(pointer.ButtonTertiary), press.Modifiers.Contain(key.ModAlt):
		return orbiting
	}
	return idle
}

// key takes every key while the right button is held.
func (n *navigation) key(e key.Event) bool {
	if n.mode != flying || n.view.Walking {
		return false
	}
	n.fast = e.Modifiers.Contain(key.ModShift)
	if e.Name == key.NameShift {
		n.fast = e.State == key.Press
	}
	arrows := []key.Name{ // for layouts on which the letters lie far apart
		key.NameRightArrow, key.NameLeftArrow, key.NamePageUp, key.NamePageDown, key.NameUpArrow, key.NameDownArrow,
	}
	if i := slices.Index(arrows, e.Name); i >= 0 {
		n.held[i] = e.State == key.Press
	} else if i := strings.Index(flyKeys, string(e.Name)); i >= 0 && len(e.Name) == 1 {
		n.held[i] = e.State == key.Press
	}
	return true
}

// fly moves the camera for the time since the last frame, and reports whether it is still moving.
func (n *navigation) fly(now time.Time) bool {
	const longestStep = 100 * time.Millisecond
	if n.mode != flying || n.held == [len(flyKeys)]bool{} {
		n.lastStep = time.Time{}
		return false
	}
	last := n.lastStep
	n.lastStep = now
	if last.IsZero() {
		return true
	}
	// The speed suits the scene: the way to the target takes about two seconds.
	seconds := min(now.Sub(last), longestStep).Seconds()
	metres := float32(seconds*math.Pow(zoomPerNotch, float64(n.speed))) * max(n.view.Camera.Distance, 2) / 2
	if n.fast {
		metres *= 3
	}
	var way [3]float32
	for i, down := range n.held {
		if down {
			way[i/2] += metres * float32(1-2*(i%2))
		}
	}
	n.view.Camera = n.view.Camera.Fly(way[0], way[1], way[2])
	return true
}
