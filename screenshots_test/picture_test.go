package screenshots_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
)

// looksLike holds the window against docs/pictures/NAME.png. One that differs is written to out/.
func (d *desk) looksLike(name string) {
	d.t.Helper()
	d.settle()
	got, golden := d.window.Canvas().Image(), filepath.Join("..", "docs", "pictures", name+".png")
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
	d.t.Errorf("the window does not look like %s; see out/%s.png, and if that is right, run `make pictures`",
		golden, name)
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

// differingBlocks counts the blocks of 4 by 4 pixels that differ to the eye. Processors round edges
// differently, which stays below the threshold; one changed digit does not.
func differingBlocks(a, b image.Image) int { return blocksBeyond(a, b, 16) }

// blocksBeyond counts the blocks whose mean difference is above a threshold, out of 255.
func blocksBeyond(a, b image.Image, threshold uint32) (blocks int) {
	const side = 4
	for y := 0; y < a.Bounds().Dy(); y += side {
		for x := 0; x < a.Bounds().Dx(); x += side {
			var sum uint32
			for i := range side * side {
				r, g, bl, _ := a.At(x+i%side, y+i/side).RGBA()
				r2, g2, bl2, _ := b.At(x+i%side, y+i/side).RGBA()
				sum += max(max(r, r2)-min(r, r2), max(g, g2)-min(g, g2), max(bl, bl2)-min(bl, bl2))
			}
			if sum>>8 > threshold*side*side {
				blocks++
			}
		}
	}
	return blocks
}
