// Package picture reads picture files: the size from the header alone, or all the pixels.
package picture

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"strings"

	"golang.org/x/image/webp"
)

// MaxSide is the longest side, in pixels, of a picture that is decoded.
const MaxSide = 16384

// ErrFormat is for a picture that may be sound, but whose pixels are stored in a way that is not read here.
var ErrFormat = errors.New("its format cannot be drawn")

type format struct {
	size   func(*bufio.Reader) (width, height float32, err error)
	decode func(data string, size image.Point) (image.Image, error) // nil if only the size can be read
}

func standard(config func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error)) format {
	return format{
		func(file *bufio.Reader) (width, height float32, err error) {
			c, err := config(file)
			return float32(c.Width), float32(c.Height), err
		},
		func(data string, _ image.Point) (image.Image, error) { return decode(strings.NewReader(data)) },
	}
}

// formatOf goes by the first bytes, and by the file's ending for the formats that have no magic number.
func formatOf(head, extension string) (format, bool) {
	switch {
	case strings.HasPrefix(head, "\x89PNG"):
		return standard(png.DecodeConfig, png.Decode), true
	case strings.HasPrefix(head, "\xFF\xD8"):
		return standard(jpeg.DecodeConfig, jpeg.Decode), true
	case strings.HasPrefix(head, "RIFF"):
		return standard(webp.DecodeConfig, webp.Decode), true
	case strings.HasPrefix(head, "BM"):
		return format{bmpSize, decodeBMP}, true
	case strings.HasPrefix(head, "DDS "):
		return format{ddsSize, decodeDDS}, true
	case strings.HasPrefix(head, "GST2"):
		return format{ctexSize, decodeCTEX}, true
	case strings.HasPrefix(head, "v/1\x01"):
		return format{size: exrSize}, true
	case strings.HasPrefix(head, "#?R"):
		return format{size: radianceSize}, true
	case extension == ".svg":
		return format{svgSize, decodeSVG}, true
	case extension == ".tga" || extension == "":
		return format{tgaSize, decodeTGA}, true
	}
	return format{}, false
}

// Size gives the width and height in pixels of a file with an ending such as ".png", and zeros if they cannot be read.
func Size(file io.Reader, extension string) [2]float32 {
	buffered := bufio.NewReader(file)
	head, _ := buffered.Peek(4) // a shorter file is no picture
	f, known := formatOf(string(head), extension)
	if !known {
		return [2]float32{}
	}
	width, height, err := f.size(buffered)
	if err != nil || !(width > 0 && height > 0) {
		return [2]float32{}
	}
	return [2]float32{width, height}
}

// Decode gives a picture's pixels. An SVG is drawn at scale times its size. The extension is "" for embedded bytes.
func Decode(data, extension string, scale float32) (pixels *image.NRGBA, err error) {
	size := Size(strings.NewReader(data), extension)
	if extension == ".svg" {
		size = [2]float32{size[0] * scale, size[1] * scale}
	}
	f, _ := formatOf(data, extension)
	switch {
	case strings.HasPrefix(data, "version https://git-lfs"):
		return nil, errors.New("it is a Git LFS pointer; run `git lfs pull`")
	case !(size[0] > 0):
		return nil, errors.New("it is damaged, or is no PNG, JPEG, WebP, TGA, BMP, DDS or SVG")
	case f.decode == nil:
		return nil, ErrFormat
	}
	if err := CheckSize(float64(size[0]), float64(size[1])); err != nil {
		return nil, err
	}
	defer func() {
		if recover() != nil { // other people's decoders, given other people's files
			pixels, err = nil, errors.New("it is damaged")
		}
	}()
	decoded, err := f.decode(data, image.Pt(max(int(size[0]+0.5), 1), max(int(size[1]+0.5), 1)))
	switch {
	case errors.Is(err, ErrFormat):
		return nil, err
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return toNRGBA(decoded), nil
}

// CheckSize refuses a picture with no pixels, or with a side past [MaxSide].
func CheckSize(width, height float64) error {
	switch {
	case width > MaxSide || height > MaxSide:
		return fmt.Errorf("it has %.0f by %.0f pixels, and the limit is %d on a side", width, height, MaxSide)
	case !(width > 0 && height > 0):
		return errors.New("it has no pixels")
	}
	return nil
}

func toNRGBA(decoded image.Image) *image.NRGBA {
	if pixels, ok := decoded.(*image.NRGBA); ok {
		return pixels
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	var target draw.Image = pixels
	if o, ok := decoded.(interface{ Opaque() bool }); ok && o.Opaque() {
		target = (*image.RGBA)(pixels) // the same bytes, and the library has fast paths only for this type
	}
	draw.Draw(target, pixels.Rect, decoded, decoded.Bounds().Min, draw.Src)
	return pixels
}

// AlphaFromTexture is a property of an imported material that is transparent if its albedo texture is. Godot looks at
// the pixels when it imports the model; here that waits until the texture is drawn.
const AlphaFromTexture = "metadata/_alpha_from_texture"
