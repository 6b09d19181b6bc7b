package app

import (
	"io/fs"
	"path"
	"strings"

	"github.com/scenescope/scenescope/app/settings"
)

// This file decides what paints the window, before there is one to ask.

// usesGPU reports whether Gio's operations are to paint the window. root is the file system's top.
func usesGPU(setting settings.Renderer, goos string, getenv func(string) string, root fs.FS) bool {
	switch {
	case setting == settings.RendererGPU || setting == settings.RendererCPU:
		return setting == settings.RendererGPU
	case goos != "linux":
		return true
	case getenv("LIBGL_ALWAYS_SOFTWARE") != "" && getenv("LIBGL_ALWAYS_SOFTWARE") != "0":
		return false
	case getenv("WAYLAND_DISPLAY") == "" && !strings.HasPrefix(getenv("DISPLAY"), ":"):
		return false // a forwarded display gets nothing from this machine's GPU
	}
	return hasRenderDevice(root)
}

// hasRenderDevice looks for the device file of a GPU. Asking OpenGL for its renderer's name would be surer, but
// where that is a software one it takes a third of a second to start.
func hasRenderDevice(root fs.FS) bool {
	for _, pattern := range []string{"dev/dri/renderD*", "dev/nvidiactl", "dev/dxg"} {
		if found, err := fs.Glob(root, pattern); err == nil && len(found) > 0 {
			return true
		}
	}
	return false
}

// mayUseWayland reports whether Gio could reach a Wayland compositor, which it prefers to X11. With no variable
// set, it still tries the default socket.
func mayUseWayland(getenv func(string) string, root fs.FS) bool {
	if getenv("WAYLAND_DISPLAY")+getenv("WAYLAND_SOCKET") != "" {
		return true
	}
	_, err := fs.Stat(root, strings.TrimPrefix(path.Join(getenv("XDG_RUNTIME_DIR"), "wayland-0"), "/"))
	return err == nil
}
