//go:build cgo && !nogui && (linux || freebsd || openbsd) && !android && !nox11

package app

// On X11 the window's tiles go straight to the server, through shared memory where it can. Without a GPU,
// OpenGL alone would take 100 ms for a 4K frame, and a third of a second to start.

// #cgo pkg-config: x11 xext
// #cgo CFLAGS: -O3
// #include "present_x11.h"
import "C"

import (
	"image"
	"os"
	"time"
	"unsafe"

	gioapp "gioui.org/app"

	"github.com/scenescope/scenescope/ui/canvas"
)

// directDisplay shows tiles without OpenGL.
type directDisplay struct {
	view    gioapp.X11ViewEvent
	surface *C.Surface
	size    image.Point
	last    time.Time
}

// newDirectDisplay gives nil where Gio has to draw. SCENESCOPE_OPENGL=1 asks for that.
func newDirectDisplay() *directDisplay {
	if os.Getenv("WAYLAND_DISPLAY")+os.Getenv("SCENESCOPE_OPENGL") != "" || C.is_true_colour() == 0 {
		return nil
	}
	// With the variable unset, Gio would still try Wayland's default socket first.
	if os.Setenv("WAYLAND_DISPLAY", os.DevNull) != nil {
		return nil
	}
	return &directDisplay{}
}

func (d *directDisplay) attach(view gioapp.ViewEvent) { d.view, _ = view.(gioapp.X11ViewEvent) }

// show sends the tiles that changed, and lets the server get on with each row while it prepares the next.
func (d *directDisplay) show(tiles []canvas.Tile) {
	const shortestFrame = time.Second / 75 // nothing else holds an animation back
	if !d.view.Valid() || len(tiles) == 0 {
		return
	}
	display, size := (*C.Display)(d.view.Display), tiles[len(tiles)-1].Area.Max
	fresh := size != d.size || d.surface == nil
	if fresh {
		if d.surface != nil {
			C.free_surface(d.surface)
		}
		if d.surface, d.size = C.new_surface(display, C.Window(d.view.Window), C.int(size.X), C.int(size.Y)), size; d.surface == nil {
			return
		}
	}
	var changed image.Rectangle // in this row
	for _, tile := range tiles {
		if tile.Changed || fresh {
			C.write_area(d.surface, areaOf(tile.Area), (*C.uint32_t)(unsafe.Pointer(&tile.Pixels.Pix[0])))
			changed = changed.Union(tile.Area)
		}
		if tile.Area.Max.X == size.X && !changed.Empty() {
			C.show_area(d.surface, areaOf(changed))
			C.XFlush(display)
			changed = image.Rectangle{}
		}
	}
	C.XSync(display, C.False)
	time.Sleep(shortestFrame - time.Since(d.last))
	d.last = time.Now()
}

func areaOf(r image.Rectangle) C.Area {
	return C.Area{x: C.int(r.Min.X), y: C.int(r.Min.Y), width: C.int(r.Dx()), height: C.int(r.Dy())}
}
