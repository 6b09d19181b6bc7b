package picture_test

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/scenescope/scenescope/internal/picture"
)

func TestSize(t *testing.T) {
	encoded := func(encode func(io.Writer, image.Image) error) string {
		var file bytes.Buffer
		if err := encode(&file, image.NewGray(image.Rect(0, 0, 96, 20))); err != nil {
			t.Fatal(err)
		}
		return file.String()
	}
	for _, c := range [][2]string{
		{".png", encoded(png.Encode)},
		{".bmp", encoded(bmp.Encode)},
		{".jpg", encoded(func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) })},
		{".webp", "RIFF\x12\x00\x00\x00WEBPVP8L\x05\x00\x00\x00\x2f\x5f\xc0\x04\x00\x00"},
		{".tga", "\x00\x00\x02" + strings.Repeat("\x00", 9) + "\x60\x00\x14\x00\x20\x00"},
		{
			".svg",
			`<?xml version="1.0" encoding="ISO-8859-1"?><!-- a -->` +
				`<svg stroke-width="2" width="1in" height="20px" viewBox="0 0 1 1"/>`,
		},
		{".svg", `<svg width="100%" viewBox="5,5,96,20">`},
		{".hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 20 +X 96\n"},
		{".exr", "v/1\x01\x02\x00\x00\x00dataWindow\x00box2i\x00\x10\x00\x00\x00" + strings.Repeat("\x00", 8) +
			"\x5f\x00\x00\x00\x13\x00\x00\x00"},
		{".dds", "DDS \x7c\x00\x00\x00\x07\x10\x00\x00\x14\x00\x00\x00\x60" + strings.Repeat("\x00", 111)},
	} {
		if got := picture.Size(strings.NewReader(c[1]), c[0]); got != [2]float32{96, 20} {
			t.Errorf("%s: got %v", c[0], got)
		}
		if got := picture.Size(strings.NewReader("version https://git-lfs"), c[0]); got != [2]float32{} {
			t.Errorf("text as %s: got %v", c[0], got)
		}
	}
}

// Every file in testdata is 8 pixels square, with a red, a green, a blue and a white quarter.
func quarterFiles(t testing.TB) map[string]string {
	names, _ := filepath.Glob("testdata/*.*")
	files := map[string]string{}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = string(data)
	}
	if len(files) == 0 {
		t.Fatal("no files")
	}
	return files
}

func TestEveryFormatGivesTheSamePixels(t *testing.T) {
	for name, data := range quarterFiles(t) {
		ext := filepath.Ext(name)
		if size := picture.Size(strings.NewReader(data), ext); size != [2]float32{8, 8} {
			t.Errorf("%s has the size %v", name, size)
		}
		pixels, err := picture.Decode(data, ext, 1)
		if ext == ".hdr" || ext == ".exr" {
			if !errors.Is(err, picture.ErrFormat) {
				t.Errorf("%s: %v", name, err)
			}
			continue
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		for i, want := range [][4]int{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}} {
			got := pixels.Pix[pixels.PixOffset(1+i%2*5, 1+i/2*5):][:4]
			for c := range want {
				if off := int(got[c]) - want[c]; off*off > 64 {
					t.Errorf("%s: quarter %d is %v", name, i, got)
				}
			}
		}
		if _, err := picture.Decode(data[:len(data)/2], ext, 1); err == nil {
			t.Errorf("half of %s is taken for a picture", name)
		}
	}
}

func TestTheSizeOfAnSVGIsGodots(t *testing.T) {
	for attributes, want := range map[string][2]float32{
		`width="50%" height="200%" viewBox="0 0 40 20"`: {20, 40},
		`width="80" viewBox="0 0 40 20"`:                {80, 20},
		`width="50%" height="50%"`:                      {15, 5},
		`width="80"`:                                    {80, 10},
		``:                                              {30, 10},
	} {
		text := `<svg ` + attributes + `><rect x="5" y="6" width="30" height="10"/></svg>`
		if got := picture.Size(strings.NewReader(text), ".svg"); got != want {
			t.Errorf("%s: got %v", attributes, got)
		}
	}
}

func TestAnOversizedPictureIsRefusedByItsHeader(t *testing.T) {
	header := "\x00\x00\x02" + strings.Repeat("\x00", 9) + "\x01\x40\x14\x00\x20\x00"
	if _, err := picture.Decode(header, ".tga", 1); err == nil || !strings.Contains(err.Error(), "16384") {
		t.Error(err)
	}
}

func FuzzDecode(f *testing.F) {
	for name, data := range quarterFiles(f) {
		f.Add(data, filepath.Ext(name))
	}
	f.Fuzz(func(t *testing.T, data, ext string) {
		if size := picture.Size(strings.NewReader(data), ext); size[0]*size[1] > 1<<20 {
			t.Skip("too large to decode quickly")
		}
		if pixels, err := picture.Decode(data, ext, 1); err == nil && len(pixels.Pix) == 0 {
			t.Error("no pixels, and no error")
		}
	})
}
