//go:build cgo && !nogui && (linux || freebsd || openbsd) && !android && !nox11

package app

// On X11 the window's tiles go straight to the server. Without a GPU, OpenGL alone would take 100 ms for
// a 4K frame, and a third of a second to start.

/*
#cgo pkg-config: x11
#include <X11/Xlib.h>

// is_true_colour reports whether the display takes 32-bit pixels with blue in the lowest byte.
static int is_true_colour(void) {
	XInitThreads();
	Display *display = XOpenDisplay(NULL);
	if (!display) return 0;
	int screen = DefaultScreen(display);
	Visual *visual = DefaultVisual(display, screen);
	int fits = DefaultDepth(display, screen) == 24 && visual->red_mask == 0xff0000 && visual->blue_mask == 0xff;
	XCloseDisplay(display);
	return fits;
}

static void put_tile(Display *display, Window window, Pixmap backing, char *pixels, int x, int y, int width, int height) {
	XImage image = {
		.width = width, .height = height, .format = ZPixmap, .data = pixels, .depth = 24,
		.byte_order = LSBFirst, .bitmap_unit = 32, .bitmap_bit_order = LSBFirst, .bitmap_pad = 32,
		.bytes_per_line = 4 * width, .bits_per_pixel = 32, .red_mask = 0xff0000, .green_mask = 0xff00, .blue_mask = 0xff,
	};
	XInitImage(&image);
	XPutImage(display, backing, DefaultGC(display, DefaultScreen(display)), &image, 0, 0, x, y, width, height);
	XSetWindowBackgroundPixmap(display, window, backing);
	XClearArea(display, window, x, y, width, height, False);
}
*/
import "C"

import (
	"encoding/binary"
	"image"
	"os"
	"time"
	"unsafe"

	gioapp "gioui.org/app"

	"github.com/scenescope/scenescope/ui/canvas"
)

// directDisplay shows tiles without OpenGL.
type directDisplay struct {
	view   gioapp.X11ViewEvent
	pixels []byte
	// backing is the window's background, from which the server itself repaints what gets uncovered.
	backing C.Pixmap
	size    image.Point
	last    time.Time
}

// newDirectDisplay gives nil where Gio has to draw. SCENESCOPE_OPENGL=1 asks for that.
func newDirectDisplay() *directDisplay {
	if os.Getenv("WAYLAND_DISPLAY")+os.Getenv("SCENESCOPE_OPENGL") != "" || C.is_true_colour() == 0 {
		return nil
	}
	return &directDisplay{}
}

func (d *directDisplay) attach(view gioapp.ViewEvent) { d.view, _ = view.(gioapp.X11ViewEvent) }

// show sends the tiles that changed.
func (d *directDisplay) show(tiles []canvas.Tile) {
	const shortestFrame = time.Second / 75 // nothing else holds an animation back
	if !d.view.Valid() || len(tiles) == 0 {
		return
	}
	display, window := (*C.Display)(d.view.Display), C.Window(d.view.Window)
	size := tiles[len(tiles)-1].Area.Max
	resized := size != d.size
	if resized {
		if d.backing != 0 {
			C.XFreePixmap(display, d.backing)
		}
		d.backing, d.size = C.XCreatePixmap(display, window, C.uint(size.X), C.uint(size.Y), 24), size
	}
	for _, tile := range tiles {
		if !tile.Changed && !resized {
			continue
		}
		d.pixels = append(d.pixels[:0], tile.Pixels.Pix...)
		swapRedAndBlue(d.pixels)
		area := tile.Area
		C.put_tile(display, window, d.backing, (*C.char)(unsafe.Pointer(&d.pixels[0])), C.int(area.Min.X), C.int(area.Min.Y), C.int(area.Dx()), C.int(area.Dy()))
	}
	C.XSync(display, C.False)
	time.Sleep(shortestFrame - time.Since(d.last))
	d.last = time.Now()
}

func swapRedAndBlue(pixels []byte) {
	const low = 0x000000FF_000000FF
	for ; len(pixels) >= 8; pixels = pixels[8:] {
		two := binary.LittleEndian.Uint64(pixels)
		binary.LittleEndian.PutUint64(pixels, two&^(low|low<<16)|two&low<<16|two>>16&low)
	}
	if len(pixels) == 4 {
		pixels[0], pixels[2] = pixels[2], pixels[0]
	}
}
