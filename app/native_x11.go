//go:build cgo && !nogui && (linux || freebsd || openbsd) && !android && !nox11

package app

/*
#cgo pkg-config: x11 xkbcommon

#include <X11/XKBlib.h>
#include <X11/Xatom.h>
#include <xkbcommon/xkbcommon.h>

static XKeyEvent next_key(Display *display) {
	for (XEvent event;;) {
		XNextEvent(display, &event);
		if (event.type == MappingNotify) XRefreshKeyboardMapping(&event.xmapping);
		if (event.type == KeyPress || event.type == KeyRelease) return event.xkey;
	}
}

// typed_by gives what a key types in the event's layout, with no modifiers but those given.
static uint32_t typed_by(XKeyEvent event, unsigned modifiers) {
	KeySym symbol = NoSymbol;
	unsigned used, state = XkbBuildCoreState(modifiers, XkbGroupForCoreState(event.state));
	XkbLookupKeySym(event.display, event.keycode, state, &used, &symbol);
	return xkb_keysym_to_utf32(symbol);
}

// work_area gives the size of the screen without the desktop's panels.
static void work_area(Display *display, int *width, int *height) {
	*width = DisplayWidth(display, DefaultScreen(display));
	*height = DisplayHeight(display, DefaultScreen(display));
	Atom type;
	int format;
	unsigned long count = 0, rest;
	unsigned char *data = NULL;
	int status = XGetWindowProperty(display, DefaultRootWindow(display), XInternAtom(display, "_NET_WORKAREA", False),
		0, 4, False, XA_CARDINAL, &type, &format, &count, &rest, &data);
	if (status == Success && count == 4 && format == 32) {
		*width = ((long *)data)[2];
		*height = ((long *)data)[3];
	}
	if (data) XFree(data);
}
*/
import "C"

import (
	"image"

	gioapp "gioui.org/app"
)

// attachX11 reports the window's keys with their places, from another goroutine, and gives the screen's size. It has
// a connection of its own, since Gio takes every event of its connection and keeps the key codes to itself.
func attachX11(view gioapp.ViewEvent, report func(physicalKey)) (screenSize image.Point) {
	x11, ok := view.(gioapp.X11ViewEvent)
	if !ok {
		return image.Point{}
	}
	C.XSync((*C.Display)(x11.Display), C.False) // the server must know the window before another connection names it
	display := C.XOpenDisplay(nil)
	if display == nil {
		return image.Point{}
	}
	var width, height C.int
	C.work_area(display, &width, &height)
	C.XSelectInput(display, C.Window(x11.Window), C.KeyPressMask|C.KeyReleaseMask)
	C.XSync(display, C.False)
	go func() {
		const firstKeycode = 8
		for {
			e := C.next_key(display)
			report(physicalKey{
				code: int(e.keycode) - firstKeycode, pressed: e._type == C.KeyPress,
				plain: rune(C.typed_by(e, 0)), shifted: rune(C.typed_by(e, C.ShiftMask)),
				modifiers: modifiers(e.state&C.ShiftMask != 0, e.state&C.ControlMask != 0,
					e.state&C.Mod1Mask != 0, e.state&C.Mod4Mask != 0),
			})
		}
	}()
	return image.Pt(int(width), int(height))
}
