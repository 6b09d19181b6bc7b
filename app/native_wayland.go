//go:build cgo && !nogui && (linux || freebsd) && !android && !nowayland

package app

// #cgo pkg-config: wayland-client xkbcommon
// #include "native_wayland.h"
import "C"

import (
	"image"
	"runtime/cgo"

	gioapp "gioui.org/app"
)

// attachWayland reports the window's keys with their places, and gives the screen's size. It listens on Gio's own
// connection, so the keys arrive while Gio waits for events. It reports false for a window that is not on Wayland.
func attachWayland(view gioapp.ViewEvent, report func(physicalKey)) (screenSize image.Point, ok bool) {
	wayland, ok := view.(gioapp.WaylandViewEvent)
	if !ok {
		return image.Point{}, false
	}
	C.listen_to_wayland((*C.struct_wl_display)(wayland.Display), C.uintptr_t(cgo.NewHandle(report)))
	screen := C.ask_for_wayland_screen()
	return image.Pt(int(screen.width), int(screen.height)), true
}

//export reportWaylandKey
func reportWaylandKey(receiver C.uintptr_t, k C.WaylandKey) {
	if report, ok := cgo.Handle(receiver).Value().(func(physicalKey)); ok {
		report(physicalKey{
			code: int(k.code), plain: rune(k.plain), shifted: rune(k.shifted), pressed: bool(k.pressed),
			modifiers: modifiers(bool(k.shift), bool(k.ctrl), bool(k.alt), bool(k.super)),
		})
	}
}
