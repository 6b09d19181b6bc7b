#include <stdint.h>

#include <X11/Xlib.h>
#include <X11/extensions/XShm.h>

// Surface is a window's pixels, in the format of the display's default visual.
typedef struct {
	Display *display;
	Window window;
	XImage image;
	// These have a pixel's bits for each level of a channel.
	uint32_t red[256], green[256], blue[256];
	XShmSegmentInfo segment;
	// backing is the window's background, from which the server itself repaints what gets uncovered.
	Pixmap backing;
	// backed_by_image is set where the server can use the image itself for that, which saves a copy.
	Bool backed_by_image;
} Surface;

typedef struct {
	int x, y, width, height;
} Area;

// is_true_colour reports whether the display has direct colours, in pixels of 16 or 32 bits.
int is_true_colour(void);

// new_surface gives NULL if there is no memory for it.
Surface *new_surface(Display *display, Window window, int width, int height);
void free_surface(Surface *s);

// write_area copies in tightly packed pixels that have red in the lowest byte.
void write_area(Surface *s, Area a, const uint32_t *rgba);

// show_area asks for a part of the image to be shown. It must not change before the next XSync.
void show_area(Surface *s, Area a);
