//go:build cgo && !nogui && (linux || freebsd || openbsd) && !android && !nox11

#include <stdlib.h>
#include <sys/ipc.h>
#include <sys/shm.h>
#include <unistd.h>

#include <X11/Xutil.h>

#include "present_x11.h"

// bits_per_pixel gives 0 for a depth that the server does not list.
static int bits_per_pixel(Display *display, int depth) {
	int count = 0, bits = 0;
	XPixmapFormatValues *formats = XListPixmapFormats(display, &count);
	for (int i = 0; i < count; i++)
		if (formats[i].depth == depth) bits = formats[i].bits_per_pixel;
	if (formats) XFree(formats);
	return bits;
}

int is_true_colour(void) {
	XInitThreads();
	Display *display = XOpenDisplay(NULL);
	if (!display) return 0;
	int screen = DefaultScreen(display), bits = bits_per_pixel(display, DefaultDepth(display, screen));
	int fits = DefaultVisual(display, screen)->class == TrueColor && (bits == 16 || bits == 32);
	XCloseDisplay(display);
	return fits;
}

// Xlib reports errors only to a handler, which has no argument of ours.
static int refused;

static int note_refusal(Display *display, XErrorEvent *error) {
	refused = 1;
	return 0;
}

// shows_our_pixels has the server copy a row of the segment, and reads that back. A server in another container has
// segments of its own, and may have attached one of those that happens to have the same id.
static Bool shows_our_pixels(Surface *s, GC gc) {
	int width = s->image.width < 16 ? s->image.width : 16;
	unsigned long mask = s->image.red_mask | s->image.green_mask | s->image.blue_mask;
	for (int x = 0; x < width; x++) XPutPixel(&s->image, x, 0, (getpid() + x) * 2654435761u & mask);
	Pixmap copy = XCreatePixmap(s->display, s->window, width, 1, s->image.depth);
	XShmPutImage(s->display, copy, gc, &s->image, 0, 0, 0, 0, width, 1, False);
	XImage *read = XGetImage(s->display, copy, 0, 0, width, 1, mask, ZPixmap);
	XFreePixmap(s->display, copy);
	Bool same = read != NULL;
	for (int x = 0; same && x < width; x++) same = XGetPixel(read, x, 0) == XGetPixel(&s->image, x, 0);
	if (read) XDestroyImage(read);
	return same;
}

// share puts the image in memory that the server can read, if there is such. A server on another machine refuses.
static Bool share(Surface *s, size_t size) {
	if (!XShmQueryExtension(s->display) || (s->segment.shmid = shmget(IPC_PRIVATE, size, IPC_CREAT | 0600)) < 0)
		return False;
	s->segment.shmaddr = shmat(s->segment.shmid, NULL, 0);
	s->segment.readOnly = False; // or no pixmap could be made of it
	refused = s->segment.shmaddr == (char *)-1;
	if (!refused) {
		s->image.data = s->segment.shmaddr;
		s->image.obdata = (char *)&s->segment;
		XErrorHandler usual = XSetErrorHandler(note_refusal);
		XShmAttach(s->display, &s->segment);
		XSync(s->display, False);
		if (!refused && !shows_our_pixels(s, DefaultGC(s->display, DefaultScreen(s->display)))) refused = 1;
		if (refused) XShmDetach(s->display, &s->segment);
		XSync(s->display, False);
		XSetErrorHandler(usual);
		if (refused) shmdt(s->segment.shmaddr);
	}
	shmctl(s->segment.shmid, IPC_RMID, NULL); // it goes when both sides let go, even after a crash
	if (refused) s->image.data = s->image.obdata = NULL;
	return !refused;
}

// list_levels gives the bits of a pixel for each of the 256 levels of a channel.
static void list_levels(uint32_t *levels, unsigned long mask) {
	int shift = __builtin_ctzl(mask);
	for (int level = 0; level < 256; level++) levels[level] = (level * (mask >> shift) + 127) / 255 << shift;
}

Surface *new_surface(Display *display, Window window, int width, int height) {
	Surface *s = calloc(1, sizeof *s);
	if (!s) return NULL;
	Visual *visual = DefaultVisual(display, DefaultScreen(display));
	int depth = DefaultDepth(display, DefaultScreen(display)), bits = bits_per_pixel(display, depth);
	s->display = display;
	s->window = window;
	s->image = (XImage){
		.width = width, .height = height, .format = ZPixmap, .depth = depth,
		.byte_order = LSBFirst, .bitmap_unit = 32, .bitmap_bit_order = LSBFirst, .bitmap_pad = 32,
		.bytes_per_line = (width * bits + 31) / 32 * 4, .bits_per_pixel = bits,
		.red_mask = visual->red_mask, .green_mask = visual->green_mask, .blue_mask = visual->blue_mask,
	};
	XInitImage(&s->image);
	list_levels(s->red, visual->red_mask);
	list_levels(s->green, visual->green_mask);
	list_levels(s->blue, visual->blue_mask);
	size_t size = (size_t)s->image.bytes_per_line * height;
	Bool shared = share(s, size);
	if (!shared && !(s->image.data = malloc(size))) {
		free(s);
		return NULL;
	}
	int major, minor;
	if (shared && XShmQueryVersion(display, &major, &minor, &s->backed_by_image) && XShmPixmapFormat(display) != ZPixmap)
		s->backed_by_image = False;
	s->backing = s->backed_by_image
		? XShmCreatePixmap(display, window, s->image.data, &s->segment, width, height, depth)
		: XCreatePixmap(display, window, width, height, depth);
	return s;
}

void free_surface(Surface *s) {
	XFreePixmap(s->display, s->backing);
	if (s->image.obdata) {
		XShmDetach(s->display, &s->segment);
		shmdt(s->image.data);
	} else {
		free(s->image.data);
	}
	free(s);
}

static uint32_t pixel_of(const Surface *s, uint32_t rgba) {
	return s->red[rgba & 0xff] | s->green[rgba >> 8 & 0xff] | s->blue[rgba >> 16 & 0xff];
}

void write_area(Surface *s, Area a, const uint32_t *restrict rgba) {
	for (int y = 0; y < a.height; y++, rgba += a.width) {
		char *line = s->image.data + (size_t)(a.y + y) * s->image.bytes_per_line;
		if (s->image.bits_per_pixel == 16) {
			for (int x = 0; x < a.width; x++) ((uint16_t *)line)[a.x + x] = pixel_of(s, rgba[x]);
		} else if (s->image.red_mask != 0xff0000 || s->image.blue_mask != 0xff) {
			for (int x = 0; x < a.width; x++) ((uint32_t *)line)[a.x + x] = pixel_of(s, rgba[x]);
		} else { // the usual case, which the compiler vectorises to several times the speed of Go
			uint32_t *restrict row = (uint32_t *)line + a.x;
			for (int x = 0; x < a.width; x++)
				row[x] = (rgba[x] & 0xff00) | (rgba[x] & 0xff) << 16 | (rgba[x] >> 16 & 0xff);
		}
	}
}

void show_area(Surface *s, Area a) {
	GC gc = DefaultGC(s->display, DefaultScreen(s->display));
	if (!s->image.obdata) {
		XPutImage(s->display, s->backing, gc, &s->image, a.x, a.y, a.x, a.y, a.width, a.height);
	} else if (!s->backed_by_image) {
		XShmPutImage(s->display, s->backing, gc, &s->image, a.x, a.y, a.x, a.y, a.width, a.height, False);
	}
	XSetWindowBackgroundPixmap(s->display, s->window, s->backing);
	XClearArea(s->display, s->window, a.x, a.y, a.width, a.height, False);
}
