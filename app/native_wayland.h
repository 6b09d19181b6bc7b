#include <stdbool.h>
#include <stdint.h>

#include <wayland-client.h>

// WaylandKey is a key's place, what it types in the current layout, and the modifiers that are held.
typedef struct {
	uint32_t code, plain, shifted;
	bool pressed, shift, ctrl, alt, super;
} WaylandKey;

// listen_to_wayland sends every key of a connection to reportWaylandKey, with the receiver.
void listen_to_wayland(struct wl_display *display, uintptr_t receiver);

// WaylandScreen has an output's size in real pixels.
typedef struct {
	int width, height;
	bool on_its_side;
	struct wl_output *output;
} WaylandScreen;

// ask_for_wayland_screen gives the first output, or zeros. It has a connection of its own, because Gio crashes when
// its window enters an output that another part of the program has bound.
WaylandScreen ask_for_wayland_screen(void);
