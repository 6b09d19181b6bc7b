//go:build cgo && !nogui && (linux || freebsd || openbsd) && !android && !nox11

#include <stdlib.h>
#include <sys/ipc.h>
#include <sys/shm.h>

#include "present_x11.h"

int is_true_colour(void) {
	XInitThreads();
	Display *display = XOpenDisplay(NULL);
	if (!display) return 0;
	int screen = DefaultScreen(display);
	Visual *visual = DefaultVisual(display, screen);
	int fits = DefaultDepth(display, screen) == 24 && visual->red_mask == 0xff0000 && visual->blue_mask == 0xff;
	XCloseDisplay(display);
	return fits;
}

// Xlib reports errors only to a handler, which has no argument of ours.
static int refused;

static int note_refusal(Display *display, XErrorEvent *error) {
	refused = 1;
	return 0;
}

// share gives memory that the server can read, or NULL. A server on another machine refuses.
static char *share(Surface *s, size_t size) {
	if (!XShmQueryExtension(s->display) || (s->segment.shmid = shmget(IPC_PRIVATE, size, IPC_CREAT | 0600)) < 0) return NULL;
	s->segment.shmaddr = shmat(s->segment.shmid, NULL, 0);
	s->segment.readOnly = False; // or no pixmap could be made of it
	refused = s->segment.shmaddr == (char *)-1;
	if (!refused) {
		XErrorHandler usual = XSetErrorHandler(note_refusal);
		XShmAttach(s->display, &s->segment);
		XSync(s->display, False);
		XSetErrorHandler(usual);
		if (refused) shmdt(s->segment.shmaddr);
	}
	shmctl(s->segment.shmid, IPC_RMID, NULL); // it goes when both sides let go, even after a crash
	return refused ? NULL : s->segment.shmaddr;
}

Surface *new_surface(Display *display, Window window, int width, int height) {
	Surface *s = calloc(1, sizeof *s);
	if (!s) return NULL;
	size_t size = (size_t)4 * width * height;
	s->display = display;
	s->window = window;
	char *shared = share(s, size);
	s->image = (XImage){
		.width = width, .height = height, .format = ZPixmap, .depth = 24,
		.data = shared ? shared : malloc(size), .obdata = shared ? (char *)&s->segment : NULL,
		.byte_order = LSBFirst, .bitmap_unit = 32, .bitmap_bit_order = LSBFirst, .bitmap_pad = 32,
		.bytes_per_line = 4 * width, .bits_per_pixel = 32, .red_mask = 0xff0000, .green_mask = 0xff00, .blue_mask = 0xff,
	};
	if (!s->image.data) {
		free(s);
		return NULL;
	}
	XInitImage(&s->image);
	int major, minor;
	if (shared && XShmQueryVersion(display, &major, &minor, &s->backed_by_image) && XShmPixmapFormat(display) != ZPixmap) s->backed_by_image = False;
	s->backing = s->backed_by_image ? XShmCreatePixmap(display, window, shared, &s->segment, width, height, 24) : XCreatePixmap(display, window, width, height, 24);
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

// The compiler vectorises this loop, which makes it several times faster than in Go.
void write_area(Surface *s, Area a, const uint32_t *restrict rgba) {
	for (int y = 0; y < a.height; y++, rgba += a.width) {
		uint32_t *restrict row = (uint32_t *)s->image.data + (size_t)(a.y + y) * s->image.width + a.x;
		for (int x = 0; x < a.width; x++) row[x] = (rgba[x] & 0xff00) | (rgba[x] & 0xff) << 16 | (rgba[x] >> 16 & 0xff);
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
