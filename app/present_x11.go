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
	due     time.Time // of the next frame
}

// newDirectDisplay gives nil where Gio has to show the tiles. SCENESCOPE_OPENGL=1 asks for that.
func newDirectDisplay() *directDisplay {
	if os.Getenv("SCENESCOPE_OPENGL") != "" || mayUseWayland(os.Getenv, os.DirFS("/")) || C.is_true_colour() == 0 {
		return nil
	}
	return &directDisplay{}
}

func (d *directDisplay) attach(view gioapp.ViewEvent) { d.view, _ = view.(gioapp.X11ViewEvent) }

// prepare has the canvas write each tile to the surface as it paints it, while the tile is still in the cache.
func (d *directDisplay) prepare(c *canvas.Canvas, size image.Point) {
	if !d.view.Valid() || size == d.size {
		return
	}
	if d.surface != nil {
		C.free_surface(d.surface)
	}
	surface := C.new_surface((*C.Display)(d.view.Display), C.Window(d.view.Window), C.int(size.X), C.int(size.Y))
	d.surface, d.size = surface, size
	c.Mirror(func(tile *canvas.Tile) {
		if surface != nil {
			C.write_area(surface, areaOf(tile.Area), (*C.uint32_t)(unsafe.Pointer(&tile.Pixels.Pix[0])))
		}
	})
}

// show puts the tiles that changed on the screen.
func (d *directDisplay) show(tiles []canvas.Tile) {
	if !d.view.Valid() || d.surface == nil {
		return
	}
	var row image.Rectangle
	for _, tile := range tiles {
		if tile.Changed {
			row = row.Union(tile.Area)
		}
		if tile.Area.Max.X == d.size.X && !row.Empty() {
			C.show_area(d.surface, areaOf(row))
			row = image.Rectangle{}
		}
	}
	C.XSync(d.surface.display, C.False)
	d.keepPace()
}

// keepPace holds an animation back, as nothing else does. A slow frame earns the next one some credit, so
// that a frame which only follows the pointer does not delay the picture after it.
func (d *directDisplay) keepPace() {
	const meanFrame, mostCredit = time.Second / 90, 25 * time.Millisecond
	if earliest := time.Now().Add(-mostCredit); d.due.Before(earliest) {
		d.due = earliest
	}
	d.due = d.due.Add(meanFrame)
	time.Sleep(time.Until(d.due))
}

func areaOf(r image.Rectangle) C.Area {
	return C.Area{x: C.int(r.Min.X), y: C.int(r.Min.Y), width: C.int(r.Dx()), height: C.int(r.Dy())}
}
