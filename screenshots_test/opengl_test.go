//go:build cgo && linux && !nogui

package screenshots_test

import (
	"image"
	"testing"

	"gioui.org/gpu/headless"
)

// Windows, macOS and Wayland show the window through Gio's renderer.
func TestGioShowsWhatTheCanvasHolds(t *testing.T) {
	t.Setenv("EGL_PLATFORM", "surfaceless")
	d := newDesk(t)
	gpu, err := headless.NewWindow(d.size.X, d.size.Y)
	if err != nil {
		t.Fatalf("no OpenGL ES here; `make setup` installs it: %v", err)
	}
	defer gpu.Release()
	for _, control := range []string{"sample.observatory", "node.Observatory/Bench", "inspector.name"} {
		d.click(control)
		d.window.Canvas().Add(&d.ops)
		shown := image.NewRGBA(image.Rectangle{Max: d.size})
		err = gpu.Frame(&d.ops)
		if err == nil {
			err = gpu.Screenshot(shown)
		}
		if blocks := differingBlocks(shown, d.window.Canvas().Image()); err != nil || blocks > 0 {
			t.Errorf("after %s, %d blocks differ: %v", control, blocks, err)
		}
	}
}
