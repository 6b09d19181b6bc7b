//go:build cgo && !nogui && (linux || freebsd) && !android && !nowayland

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <xkbcommon/xkbcommon.h>

#include "native_wayland.h"

extern void reportWaylandKey(uintptr_t receiver, WaylandKey key);

typedef struct {
	uintptr_t receiver;
	struct wl_seat *seat;
	struct wl_keyboard *keyboard;
	struct xkb_state *state;
} WaylandListener;

static void on_keymap(void *data, struct wl_keyboard *keyboard, uint32_t format, int fd, uint32_t size) {
	WaylandListener *l = data;
	xkb_state_unref(l->state);
	l->state = NULL;
	char *text = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
	close(fd);
	if (text == MAP_FAILED) return;
	struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_FLAGS);
	struct xkb_keymap *keymap = NULL;
	if (context && format == WL_KEYBOARD_KEYMAP_FORMAT_XKB_V1)
		keymap = xkb_keymap_new_from_buffer(context, text, strnlen(text, size), XKB_KEYMAP_FORMAT_TEXT_V1, 0);
	if (keymap) l->state = xkb_state_new(keymap);
	xkb_keymap_unref(keymap);
	xkb_context_unref(context);
	munmap(text, size);
}

static uint32_t typed_by(struct xkb_state *state, xkb_keycode_t key, xkb_level_index_t level) {
	const xkb_keysym_t *symbols;
	xkb_layout_index_t layout = xkb_state_key_get_layout(state, key);
	int count = xkb_keymap_key_get_syms_by_level(xkb_state_get_keymap(state), key, layout, level, &symbols);
	return count > 0 ? xkb_keysym_to_utf32(symbols[0]) : 0;
}

static bool is_held(struct xkb_state *state, const char *modifier) {
	return xkb_state_mod_name_is_active(state, modifier, XKB_STATE_MODS_EFFECTIVE) == 1;
}

static void on_key(void *data, struct wl_keyboard *keyboard, uint32_t serial, uint32_t time, uint32_t code,
		uint32_t state) {
	const uint32_t first_keycode = 8;
	WaylandListener *l = data;
	if (!l->state) return;
	reportWaylandKey(l->receiver, (WaylandKey){
		.code = code, .pressed = state == WL_KEYBOARD_KEY_STATE_PRESSED,
		.plain = typed_by(l->state, code + first_keycode, 0), .shifted = typed_by(l->state, code + first_keycode, 1),
		.shift = is_held(l->state, XKB_MOD_NAME_SHIFT), .ctrl = is_held(l->state, XKB_MOD_NAME_CTRL),
		.alt = is_held(l->state, XKB_MOD_NAME_ALT), .super = is_held(l->state, XKB_MOD_NAME_LOGO),
	});
}

static void on_modifiers(void *data, struct wl_keyboard *keyboard, uint32_t serial, uint32_t depressed,
		uint32_t latched, uint32_t locked, uint32_t group) {
	WaylandListener *l = data;
	if (l->state) xkb_state_update_mask(l->state, depressed, latched, locked, 0, 0, group);
}

static void on_enter(void *data, struct wl_keyboard *k, uint32_t serial, struct wl_surface *s, struct wl_array *keys) {}
static void on_leave(void *data, struct wl_keyboard *k, uint32_t serial, struct wl_surface *s) {}

static const struct wl_keyboard_listener keyboard_listener = {
	.keymap = on_keymap, .enter = on_enter, .leave = on_leave, .key = on_key, .modifiers = on_modifiers,
};

static void on_capabilities(void *data, struct wl_seat *seat, uint32_t capabilities) {
	WaylandListener *l = data;
	bool has_keyboard = capabilities & WL_SEAT_CAPABILITY_KEYBOARD;
	if (has_keyboard && !l->keyboard) {
		l->keyboard = wl_seat_get_keyboard(seat);
		wl_keyboard_add_listener(l->keyboard, &keyboard_listener, l);
	} else if (!has_keyboard && l->keyboard) {
		wl_keyboard_destroy(l->keyboard);
		l->keyboard = NULL;
	}
}

static const struct wl_seat_listener seat_listener = {.capabilities = on_capabilities};

// Version 1 of each interface sends only the events that have a function above.
static void on_global(void *data, struct wl_registry *registry, uint32_t name, const char *interface,
		uint32_t version) {
	WaylandListener *l = data;
	if (!l->seat && strcmp(interface, wl_seat_interface.name) == 0) {
		l->seat = wl_registry_bind(registry, name, &wl_seat_interface, 1);
		wl_seat_add_listener(l->seat, &seat_listener, l);
	}
}

static void on_global_remove(void *data, struct wl_registry *registry, uint32_t name) {}

static const struct wl_registry_listener registry_listener = {.global = on_global, .global_remove = on_global_remove};

void listen_to_wayland(struct wl_display *display, uintptr_t receiver) {
	WaylandListener *l = calloc(1, sizeof *l); // it lasts as long as the process
	if (!l) return;
	l->receiver = receiver;
	wl_registry_add_listener(wl_display_get_registry(display), &registry_listener, l);
}

static void on_geometry(void *data, struct wl_output *output, int x, int y, int width, int height, int subpixel,
		const char *make, const char *model, int transform) {
	((WaylandScreen *)data)->on_its_side = transform & WL_OUTPUT_TRANSFORM_90;
}

static void on_mode(void *data, struct wl_output *output, uint32_t flags, int width, int height, int refresh) {
	WaylandScreen *screen = data;
	if (!(flags & WL_OUTPUT_MODE_CURRENT)) return;
	screen->width = screen->on_its_side ? height : width;
	screen->height = screen->on_its_side ? width : height;
}

static const struct wl_output_listener output_listener = {.geometry = on_geometry, .mode = on_mode};

static void on_output(void *data, struct wl_registry *registry, uint32_t name, const char *interface,
		uint32_t version) {
	WaylandScreen *screen = data;
	if (screen->output || strcmp(interface, wl_output_interface.name) != 0) return;
	screen->output = wl_registry_bind(registry, name, &wl_output_interface, 1);
	wl_output_add_listener(screen->output, &output_listener, screen);
}

WaylandScreen ask_for_wayland_screen(void) {
	static const struct wl_registry_listener listener = {.global = on_output, .global_remove = on_global_remove};
	WaylandScreen screen = {0};
	struct wl_display *display = wl_display_connect(NULL);
	if (!display) return screen;
	struct wl_registry *registry = wl_display_get_registry(display);
	wl_registry_add_listener(registry, &listener, &screen);
	wl_display_roundtrip(display); // for the list of outputs
	wl_display_roundtrip(display); // for the first one's mode
	if (screen.output) wl_output_destroy(screen.output);
	screen.output = NULL;
	wl_registry_destroy(registry);
	wl_display_disconnect(display);
	return screen;
}
