package picture

import (
	"bufio"
	"encoding/binary"
	"image"
	"io"
	"math/bits"
	"strings"

	"golang.org/x/image/bmp"
)

type bmpHeader struct {
	_             [10]byte
	PixelsAt      uint32
	_             uint32
	Width, Height int32 // a negative height means that the top row comes first
	_, Depth      uint16
	Compression   uint32
}

func bmpSize(file *bufio.Reader) (width, height float32, err error) {
	var h bmpHeader
	err = binary.Read(file, binary.LittleEndian, &h)
	return float32(h.Width), max(float32(h.Height), -float32(h.Height)), err
}

// decodeBMP leaves all but 16-bit pixels to the library, which refuses those.
func decodeBMP(data string, size image.Point) (image.Image, error) {
	const bitFields, masksAt = 3, 54
	var h bmpHeader
	if err := binary.Read(strings.NewReader(data), binary.LittleEndian, &h); err != nil || h.Depth != 16 {
		return bmp.Decode(strings.NewReader(data))
	}
	stride := (2*size.X + 3) &^ 3
	if int64(len(data)) < max(int64(h.PixelsAt)+int64(stride*size.Y), masksAt+12) {
		return nil, io.ErrUnexpectedEOF
	}
	masks := channelMasks{0x7C00, 0x03E0, 0x001F}
	for i := 0; h.Compression == bitFields && i < 3; i++ {
		masks[i] = littleEndian(data[masksAt+4*i:][:4])
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		row := y
		if h.Height > 0 {
			row = size.Y - 1 - y
		}
		masks.unpack(pixels.Pix[y*pixels.Stride:][:4*size.X], data[int(h.PixelsAt)+row*stride:], 2)
	}
	return pixels, nil
}

// channelMasks picks red, green, blue and alpha out of a little-endian pixel. With no mask, alpha is full.
type channelMasks [4]uint32

// unpack fills out from pixels that are width bytes each.
func (m channelMasks) unpack(out []byte, data string, width int) {
	for ; len(out) >= 4; out, data = out[4:], data[width:] {
		pixel := littleEndian(data[:width])
		out[3] = 255
		for i, mask := range m {
			if shift := bits.TrailingZeros32(mask); mask != 0 {
				out[i] = uint8(uint64(pixel&mask>>shift) * 255 / uint64(mask>>shift))
			}
		}
	}
}

func littleEndian(data string) (n uint32) {
	for i := range len(data) {
		n |= uint32(data[i]) << (8 * i)
	}
	return n
}
