// Package picture finds the size of a picture from its header, without decoding any pixel.
package picture

import (
	"bufio"
	"encoding/binary"
	"encoding/xml"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/bmp"
	"golang.org/x/image/webp"
)

// Size gives the width and height in pixels of a file with an ending such as ".png", and zeros if
// they cannot be read.
func Size(file io.Reader, extension string) [2]float32 {
	var decode func(io.Reader) (image.Config, error)
	switch extension {
	case ".png":
		decode = png.DecodeConfig
	case ".jpg", ".jpeg":
		decode = jpeg.DecodeConfig
	case ".webp":
		decode = webp.DecodeConfig
	case ".bmp":
		decode = bmp.DecodeConfig
	case ".tga":
		return targaSize(file)
	case ".svg":
		return svgSize(file)
	default:
		return [2]float32{}
	}
	config, err := decode(bufio.NewReader(file))
	if err != nil {
		return [2]float32{}
	}
	return [2]float32{float32(config.Width), float32(config.Height)}
}

func targaSize(file io.Reader) [2]float32 {
	var header struct {
		_, HasPalette uint8
		_             [10]byte
		Width, Height uint16
	}
	// The format has no magic number.
	if binary.Read(file, binary.LittleEndian, &header) != nil || header.HasPalette > 1 {
		return [2]float32{}
	}
	return [2]float32{float32(header.Width), float32(header.Height)}
}

func svgSize(file io.Reader) (size [2]float32) {
	const enough = 64 << 10
	decoder := xml.NewDecoder(io.LimitReader(file, enough))
	decoder.Strict = false
	// Only ASCII is looked at.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for {
		token, err := decoder.Token()
		if err != nil {
			return size
		}
		if top, ok := token.(xml.StartElement); ok && top.Name.Local == "svg" {
			return svgElementSize(top.Attr)
		}
	}
}

func svgElementSize(attributes []xml.Attr) (size [2]float32) {
	var view [2]float32
	for _, attribute := range attributes {
		switch attribute.Name.Local {
		case "width":
			size[0] = pixels(attribute.Value)
		case "height":
			size[1] = pixels(attribute.Value)
		case "viewBox":
			if box := strings.Fields(strings.ReplaceAll(attribute.Value, ",", " ")); len(box) == 4 {
				view = [2]float32{pixels(box[2]), pixels(box[3])}
			}
		}
	}
	for axis := range size {
		if size[axis] == 0 {
			size[axis] = view[axis]
		}
	}
	return size
}

// pixels converts a CSS length. It gives 0 for one that is relative to something else.
func pixels(length string) float32 {
	const perInch = 96
	length = strings.TrimSpace(length)
	digits := strings.TrimRight(length, "abcdefghijklmnopqrstuvwxyz%")
	units := map[string]float64{
		"": 1, "px": 1, "in": perInch, "cm": perInch / 2.54, "mm": perInch / 25.4, "pt": perInch / 72.0,
		"pc": perInch / 6,
	}
	n, err := strconv.ParseFloat(digits, 32)
	if err != nil || !(n > 0 && n < math.MaxInt32) {
		return 0
	}
	return float32(n * units[length[len(digits):]])
}
