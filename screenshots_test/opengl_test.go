//go:build cgo && linux && !nogui

package screenshots_test

import (
	"errors"
	"image"
	"path/filepath"
	"testing"

	"gioui.org/gpu/headless"

	"github.com/scenescope/scenescope/ui"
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

// On a GPU the controls are Gio's own shapes. Those blend in linear light, so edges and text differ a little.
func TestGiosOperationsPaintWhatTheCanvasPaints(t *testing.T) {
	t.Setenv("EGL_PLATFORM", "surfaceless")
	onCanvas, onGPU := newDesk(t), newDesk(t, func(_ *desk, o *ui.Options) { o.GPU = true })
	gpu, err := headless.NewWindow(onGPU.size.X, onGPU.size.Y)
	if err != nil {
		t.Fatalf("no OpenGL ES here; `make setup` installs it: %v", err)
	}
	defer gpu.Release()
	for _, control := range []string{"sample.courtyard", "node.Courtyard/Tower", "inspector.name", "menu.edit"} {
		onCanvas.click(control)
		onGPU.click(control)
		shown := image.NewRGBA(image.Rectangle{Max: onGPU.size})
		if err := errors.Join(gpu.Frame(&onGPU.ops), gpu.Screenshot(shown)); err != nil {
			t.Fatal(err)
		}
		const threshold = 40 // a missing label or icon is well above it
		if blocks := blocksBeyond(shown, onCanvas.window.Canvas().Image(), threshold); blocks > 0 {
			onGPU.save(filepath.Join("..", "out", "gpu.png"), shown)
			t.Errorf("after %s, %d blocks differ; see out/gpu.png", control, blocks)
		}
	}
	if !onGPU.window.Canvas().Image().Rect.Empty() {
		t.Error("the canvas was painted too")
	}
}
