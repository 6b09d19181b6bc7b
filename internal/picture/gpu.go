package picture

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"strings"
)

// This file reads pixels as a GPU takes them, and the two containers that hold those: DDS and Godot's .ctex.

// rawFormats has the names of Godot's Image formats, by their numbers.
func rawFormats() []string {
	return []string{
		0: "Lum8", 1: "LumAlpha8", 2: "Red8", 3: "RedGreen", 4: "RGB8", 5: "RGBA8", 17: "DXT1", 18: "DXT3", 19: "DXT5",
	}
}

// DecodeRaw reads the largest level of one of Godot's Images. format is as a file spells it, such as "RGBA8".
func DecodeRaw(data, format string, size image.Point) (*image.NRGBA, error) {
	if err := CheckSize(float64(size.X), float64(size.Y)); err != nil {
		return nil, err
	}
	const red, green, blue, alpha = 0xFF, 0xFF00, 0xFF0000, 0xFF000000
	switch format, _, _ = strings.Cut(format, " "); format {
	case "Lum8":
		return decodeMasked(data, size, 1, channelMasks{red, red, red})
	case "LumAlpha8":
		return decodeMasked(data, size, 2, channelMasks{red, red, red, green})
	case "Red8":
		return decodeMasked(data, size, 1, channelMasks{red})
	case "RedGreen":
		return decodeMasked(data, size, 2, channelMasks{red, green})
	case "RGB8":
		return decodeMasked(data, size, 3, channelMasks{red, green, blue})
	case "RGBA8":
		return decodeMasked(data, size, 4, channelMasks{red, green, blue, alpha})
	case "DXT1", "DXT3", "DXT5":
		return decodeBlocks(data, size, format)
	}
	return nil, ErrFormat
}

func decodeMasked(data string, size image.Point, width int, masks channelMasks) (*image.NRGBA, error) {
	if width < 1 || width > 4 || len(data) < width*size.X*size.Y {
		return nil, io.ErrUnexpectedEOF
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	masks.unpack(pixels.Pix, data, width)
	return pixels, nil
}

// decodeBlocks undoes S3TC, which stores squares of 4 by 4 pixels.
func decodeBlocks(data string, size image.Point, format string) (*image.NRGBA, error) {
	width, across := 16, (size.X+3)/4
	if format == "DXT1" {
		width = 8
	}
	if len(data) < width*across*((size.Y+3)/4) {
		return nil, io.ErrUnexpectedEOF
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	for top := 0; top < size.Y; top += 4 {
		for left := 0; left < size.X; left, data = left+4, data[width:] {
			colors := data[width-8 : width]
			palette, choices := blockPalette(colors, format == "DXT1"), littleEndian(colors[4:])
			for i := range 16 {
				color := palette[choices>>(2*i)&3]
				switch format {
				case "DXT3":
					color[3] = data[i/2] >> (i % 2 * 4) & 15 * 17
				case "DXT5":
					color[3] = blockAlpha(data, i)
				}
				if x, y := left+i%4, top+i/4; x < size.X && y < size.Y {
					copy(pixels.Pix[pixels.PixOffset(x, y):], color[:])
				}
			}
		}
	}
	return pixels, nil
}

// blockPalette has a block's two colours, and two between them. In DXT1 the last may be transparent instead.
func blockPalette(block string, mayCutOut bool) (palette [4][4]uint8) {
	for i := range 2 {
		channelMasks{0xF800, 0x07E0, 0x001F}.unpack(palette[i][:], block[2*i:], 2)
	}
	cutsOut := mayCutOut && littleEndian(block[:2]) <= littleEndian(block[2:4])
	for c := range 4 {
		a, b := int(palette[0][c]), int(palette[1][c])
		if cutsOut {
			palette[2][c] = uint8((a + b) / 2)
		} else {
			palette[2][c], palette[3][c] = uint8((2*a+b)/3), uint8((a+2*b)/3)
		}
	}
	return palette
}

// blockAlpha is that of pixel i in a DXT5 block: one of two ends, or of six steps between them, or of four, 0 and 255.
func blockAlpha(block string, i int) uint8 {
	a, b := int(block[0]), int(block[1])
	switch choice := int(littleEndian(block[2+i/8*3:][:3]) >> (i % 8 * 3) & 7); {
	case choice < 2:
		return block[choice]
	case a > b:
		return uint8(((8-choice)*a + (choice-1)*b) / 7)
	case choice < 6:
		return uint8(((6-choice)*a + (choice-1)*b) / 5)
	default:
		return uint8(255 * (choice - 6))
	}
}

type ddsHeader struct {
	_             [12]byte
	Height, Width uint32
	_             [64]byte
	Compression   [4]byte
	Depth         uint32
	Masks         channelMasks
	_             [20]byte
}

func ddsSize(file *bufio.Reader) (width, height float32, err error) {
	var h ddsHeader
	err = binary.Read(file, binary.LittleEndian, &h)
	return float32(h.Width), float32(h.Height), err
}

func decodeDDS(data string, size image.Point) (image.Image, error) {
	var h ddsHeader
	if err := binary.Read(strings.NewReader(data), binary.LittleEndian, &h); err != nil {
		return nil, err
	}
	if h.Compression == [4]byte{} {
		return decodeMasked(data[binary.Size(h):], size, int(h.Depth/8), h.Masks)
	}
	return DecodeRaw(data[binary.Size(h):], string(h.Compression[:]), size)
}

// ctexHeader starts a texture that Godot has imported.
type ctexHeader struct {
	_                         [8]byte
	Width, Height             uint32
	_                         [20]byte
	Container                 uint32 // 0 for raw pixels, 1 for PNG and 2 for WebP
	StoredWidth, StoredHeight uint16
	_, Format                 uint32
}

func ctexSize(file *bufio.Reader) (width, height float32, err error) {
	var h ctexHeader
	err = binary.Read(file, binary.LittleEndian, &h)
	return float32(h.Width), float32(h.Height), err
}

func decodeCTEX(data string, _ image.Point) (image.Image, error) {
	var h ctexHeader
	if err := binary.Read(strings.NewReader(data), binary.LittleEndian, &h); err != nil {
		return nil, err
	}
	return decodeContained(data[binary.Size(h):], h.Container != 0, h.Format,
		image.Pt(int(h.StoredWidth), int(h.StoredHeight)))
}

// DecodePortable reads the data of a PortableCompressedTexture2D.
func DecodePortable(data string) (*image.NRGBA, error) {
	const lossy = 1
	var h struct {
		Compression, _           uint16
		Format, _, Width, Height uint32
	}
	if err := binary.Read(strings.NewReader(data), binary.LittleEndian, &h); err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return decodeContained(data[binary.Size(h):], h.Compression <= lossy, h.Format,
		image.Pt(int(h.Width), int(h.Height)))
}

// decodeContained reads the largest level: raw pixels, or else the length of a picture file and then that file.
func decodeContained(data string, isFile bool, format uint32, size image.Point) (*image.NRGBA, error) {
	switch {
	case isFile && len(data) >= 4 && !strings.HasPrefix(data[4:], "GST2"):
		return Decode(data[4:][:min(int64(littleEndian(data[:4])), int64(len(data)-4))], "", 1)
	case !isFile && int64(format) < int64(len(rawFormats())):
		return DecodeRaw(data, rawFormats()[format], size)
	}
	return nil, ErrFormat
}
