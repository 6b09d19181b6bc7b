//go:build cgo && !nogui && unix && !darwin

package app

import (
	"image"

	gioapp "gioui.org/app"
	"gioui.org/io/key"

	"github.com/scenescope/scenescope/ui"
)

// nativeWindow does on X11 and Wayland what Gio has no call for.
type nativeWindow struct {
	attached, wayland bool
	screen            image.Point
}

func prepareSystem() {}

func (n *nativeWindow) attach(view gioapp.ViewEvent, _ *desktop, window *ui.Window) {
	if !view.Valid() || n.attached {
		return
	}
	n.attached = true
	pressed := func(k physicalKey) {
		if e, ok := k.byPlace(); ok {
			window.KeyByPlace(e)
		}
	}
	n.screen, n.wayland = attachWayland(view, pressed)
	if !n.wayland {
		n.screen = attachX11(view, pressed)
	}
}

func (*nativeWindow) setTitle(host *desktop, title string) { host.Option(gioapp.Title(title)) }

// screenSize is in real pixels, and zero if it is not known.
func (n *nativeWindow) screenSize() image.Point { return n.screen }

func (n *nativeWindow) wheelNotches(distance float32) float32 {
	if n.wayland {
		return waylandNotches(distance)
	}
	return x11Notches(distance)
}

func modifiers(shift, ctrl, alt, super bool) (held key.Modifiers) {
	for modifier, down := range map[key.Modifiers]bool{
		key.ModShift: shift, key.ModCtrl: ctrl, key.ModAlt: alt, key.ModSuper: super,
	} {
		if down {
			held |= modifier
		}
	}
	return held
}
