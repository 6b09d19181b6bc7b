package picture_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/scenescope/scenescope/model/internal/picture"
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
			`<?xml version="1.0" encoding="ISO-8859-1"?><!-- a --><svg stroke-width="2" width="1in" height="20px" viewBox="0 0 1 1"/>`,
		},
		{".svg", `<svg width="100%" viewBox="5,5,96,20">`},
	} {
		if got := picture.Size(strings.NewReader(c[1]), c[0]); got != [2]float32{96, 20} {
			t.Errorf("%s: got %v", c[0], got)
		}
		if got := picture.Size(strings.NewReader("version https://git-lfs"), c[0]); got != [2]float32{} {
			t.Errorf("text as %s: got %v", c[0], got)
		}
	}
}
