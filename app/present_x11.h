#include <stdint.h>

#include <X11/Xlib.h>
#include <X11/extensions/XShm.h>

// Surface is a window's pixels, with blue in the lowest byte of each.
typedef struct {
	Display *display;
	Window window;
	XImage image;
	XShmSegmentInfo segment;
	// backing is the window's background, from which the server itself repaints what gets uncovered.
	Pixmap backing;
	// backed_by_image is set where the server can use the image itself for that, which saves a copy.
	Bool backed_by_image;
} Surface;

typedef struct {
	int x, y, width, height;
} Area;

// is_true_colour reports whether the display takes such pixels.
int is_true_colour(void);

// new_surface gives NULL if there is no memory for it.
Surface *new_surface(Display *display, Window window, int width, int height);
void free_surface(Surface *s);

// write_area copies in tightly packed pixels that have red in the lowest byte.
void write_area(Surface *s, Area a, const uint32_t *rgba);

// show_area asks for a part of the image to be shown. It must not change before the next XSync.
void show_area(Surface *s, Area a);
