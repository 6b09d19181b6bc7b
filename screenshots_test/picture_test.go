//go:build cgo && !nogui

package screenshots_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"gioui.org/gpu/headless"
)

func TestMain(m *testing.M) {
	// Mesa's software renderer, with no display, gives the same picture with or without a GPU.
	if runtime.GOOS == "linux" && (os.Setenv("EGL_PLATFORM", "surfaceless") != nil || os.Setenv("LIBGL_ALWAYS_SOFTWARE", "1") != nil) {
		os.Exit(2)
	}
	os.Exit(m.Run())
}

// capture draws the last frame.
func (d *desk) capture() *image.RGBA {
	d.t.Helper()
	gpu, err := headless.NewWindow(d.size.X, d.size.Y)
	if err != nil {
		d.t.Fatalf("no OpenGL ES here; `make setup` installs it: %v", err)
	}
	defer gpu.Release()
	picture := image.NewRGBA(image.Rectangle{Max: d.size})
	if err = gpu.Frame(&d.ops); err == nil {
		err = gpu.Screenshot(picture)
	}
	if err != nil {
		d.t.Fatal(err)
	}
	return picture
}

// looksLike holds the window against docs/pictures/NAME.png. One that differs is written to out/.
func (d *desk) looksLike(name string) {
	d.t.Helper()
	d.settle()
	got, golden := d.capture(), filepath.Join("..", "docs", "pictures", name+".png")
	data, _ := os.ReadFile(golden) // a missing picture differs like any other
	want, err := png.Decode(bytes.NewReader(data))
	if err == nil && want.Bounds() == got.Bounds() && differingBlocks(got, want) == 0 {
		return
	}
	if os.Getenv("UPDATE_GOLDEN") != "" {
		d.save(golden, got)
		return
	}
	d.save(filepath.Join("..", "out", name+".png"), got)
	d.t.Errorf("the window does not look like %s; see out/%s.png, and if that is right, run `make pictures`", golden, name)
}

func (d *desk) save(name string, picture image.Image) {
	d.t.Helper()
	var data bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&data, picture)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(name), 0o755)
	}
	if err != nil {
		d.t.Fatal(err)
	}
	writeFile(d.t, name, data.String())
}

// differingBlocks counts the blocks of 4 by 4 pixels that differ to the eye. Versions of Mesa round edges
// differently, which stays below the threshold; one changed digit does not.
func differingBlocks(a, b image.Image) (blocks int) {
	const side, threshold = 4, 16 << 8 // the mean difference, in 16-bit colour
	for y := 0; y < a.Bounds().Dy(); y += side {
		for x := 0; x < a.Bounds().Dx(); x += side {
			var sum uint32
			for i := range side * side {
				r, g, bl, _ := a.At(x+i%side, y+i/side).RGBA()
				r2, g2, bl2, _ := b.At(x+i%side, y+i/side).RGBA()
				sum += max(max(r, r2)-min(r, r2), max(g, g2)-min(g, g2), max(bl, bl2)-min(bl, bl2))
			}
			if sum > threshold*side*side {
				blocks++
			}
		}
	}
	return blocks
}
