package picture

import (
	"bufio"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"strings"
)

type tgaHeader struct {
	IDLength, HasPalette, Kind uint8
	FirstColor, PaletteLength  uint16
	PaletteDepth               uint8
	_, _, Width, Height        uint16
	Depth, Descriptor          uint8
}

const (
	tgaHeaderBytes = 18
	// Kinds, and the bit that adds run-length encoding to one.
	tgaPaletted, tgaGrey, tgaRunLength = 1, 3, 8
	// Bits of the descriptor.
	tgaAlphaBits, tgaFromRight, tgaFromTop = 15, 16, 32
)

// readTGAHeader is strict, since the format has no magic number.
func readTGAHeader(file io.Reader) (h tgaHeader, err error) {
	err = binary.Read(file, binary.LittleEndian, &h)
	if kind := h.Kind &^ tgaRunLength; err == nil &&
		(h.HasPalette > 1 || kind < tgaPaletted || kind > tgaGrey || h.Depth < 8 || h.Depth > 32 ||
			h.PaletteDepth > 32) {
		err = errors.New("not a TGA")
	}
	return h, err
}

func tgaSize(file *bufio.Reader) (width, height float32, err error) {
	h, err := readTGAHeader(file)
	return float32(h.Width), float32(h.Height), err
}

func decodeTGA(data string, size image.Point) (image.Image, error) {
	h, err := readTGAHeader(strings.NewReader(data))
	width, entryWidth := (int(h.Depth)+7)/8, (int(h.PaletteDepth)+7)/8
	paletteAt := tgaHeaderBytes + int(h.IDLength)
	pixelsAt := paletteAt + int(h.HasPalette)*int(h.PaletteLength)*entryWidth
	if err != nil || len(data) < pixelsAt {
		return nil, io.ErrUnexpectedEOF
	}
	palette, stored := data[paletteAt:pixelsAt], data[pixelsAt:]
	if h.Kind&tgaRunLength != 0 {
		stored = expandRuns(stored, width, size.X*size.Y)
	}
	if len(stored) < width*size.X*size.Y {
		return nil, io.ErrUnexpectedEOF
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		x, y, pixel := i%size.X, i/size.X, stored[i*width:][:width]
		if h.Descriptor&tgaFromRight != 0 {
			x = size.X - 1 - x
		}
		if h.Descriptor&tgaFromTop == 0 {
			y = size.Y - 1 - y
		}
		if h.Kind&^tgaRunLength == tgaPaletted {
			at := (int(littleEndian(pixel)) - int(h.FirstColor)) * entryWidth
			if at < 0 || at+entryWidth > len(palette) || entryWidth == 0 {
				return nil, errors.New("a colour is not in its palette")
			}
			pixel = palette[at:][:entryWidth]
		}
		h.unpack(pixels.Pix[pixels.PixOffset(x, y):][:4], pixel)
	}
	return pixels, nil
}

func (h *tgaHeader) unpack(out []byte, pixel string) {
	switch {
	case len(pixel) == 4:
		out[0], out[1], out[2], out[3] = pixel[2], pixel[1], pixel[0], pixel[3]
	case len(pixel) == 3:
		out[0], out[1], out[2], out[3] = pixel[2], pixel[1], pixel[0], 255
	case len(pixel) == 1:
		out[0], out[1], out[2], out[3] = pixel[0], pixel[0], pixel[0], 255
	case h.Kind&^tgaRunLength == tgaGrey:
		out[0], out[1], out[2], out[3] = pixel[0], pixel[0], pixel[0], pixel[1]
	case h.Descriptor&tgaAlphaBits == 0:
		channelMasks{0x7C00, 0x03E0, 0x001F}.unpack(out, pixel, 2)
	default:
		channelMasks{0x7C00, 0x03E0, 0x001F, 0x8000}.unpack(out, pixel, 2)
	}
}

// expandRuns undoes run-length encoding, for up to count pixels of width bytes.
func expandRuns(data string, width, count int) string {
	const repeats = 0x80
	var plain strings.Builder
	for len(data) > width && plain.Len() < width*count {
		run, repeated := int(data[0]&^repeats)+1, data[0]&repeats != 0
		length := min(run*width, len(data)-1)
		if repeated {
			length = width
		} else {
			run = 1
		}
		for range run {
			plain.WriteString(data[1:][:length])
		}
		data = data[1+length:]
	}
	return plain.String()
}
