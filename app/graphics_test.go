package app

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/app/settings"
)

func TestTheGPUPaintsOnlyWhereThereIsOne(t *testing.T) {
	type environment = map[string]string
	gpu, none := fstest.MapFS{"dev/dri/renderD128": {}}, fstest.MapFS{"dev/dri/card0": {}}
	local := environment{"DISPLAY": ":0"}
	for name, c := range map[string]struct {
		setting settings.Renderer
		goos    string
		env     environment
		root    fs.FS
		want    bool
	}{
		"a GPU":              {settings.RendererAuto, "linux", local, gpu, true},
		"a GPU on Wayland":   {settings.RendererAuto, "linux", environment{"WAYLAND_DISPLAY": "wayland-1"}, gpu, true},
		"no GPU":             {settings.RendererAuto, "linux", local, none, false},
		"a remote display":   {settings.RendererAuto, "linux", environment{"DISPLAY": "localhost:10.0"}, gpu, false},
		"software asked for": {"", "linux", environment{"DISPLAY": ":0", "LIBGL_ALWAYS_SOFTWARE": "1"}, gpu, false},
		"Windows":            {settings.RendererAuto, "windows", nil, none, true},
		"forced to the GPU":  {settings.RendererGPU, "linux", local, none, true},
		"forced to the CPU":  {settings.RendererCPU, "darwin", local, gpu, false},
	} {
		if got := usesGPU(c.setting, c.goos, func(key string) string { return c.env[key] }, c.root); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestWaylandsDefaultSocketIsNoticed(t *testing.T) {
	getenv := func(key string) string { return map[string]string{"XDG_RUNTIME_DIR": "/run/user/7"}[key] }
	if !mayUseWayland(getenv, fstest.MapFS{"run/user/7/wayland-0": {}}) || mayUseWayland(getenv, fstest.MapFS{}) {
		t.Error("the socket does not decide")
	}
}
