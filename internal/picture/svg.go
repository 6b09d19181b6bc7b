package picture

import (
	"bufio"
	"encoding/xml"
	"errors"
	"image"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/srwiley/oksvg"
	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"
)

// largestSVG is in bytes.
const largestSVG = 32 << 20

// svg is a drawing whose root element has been read.
type svg struct {
	width, height string
	view          [4]float64 // left, top, width and height; all zero if it has no viewBox
	// body is the text with a root that keeps its styles but has no size, since the library knows few units.
	body string
}

func readSVG(text string) (s svg, err error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil } // ASCII will do
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return s, err
		}
		if top, ok := token.(xml.StartElement); ok && top.Name.Local == "svg" {
			s.body = s.readRoot(top.Attr) + text[decoder.InputOffset():]
			return s, nil
		}
	}
}

// readRoot takes the size from the root's attributes, and gives its tag without it.
func (s *svg) readRoot(attributes []xml.Attr) string {
	var tag strings.Builder
	tag.WriteString("<svg")
	for _, a := range attributes {
		switch a.Name.Local {
		case "width":
			s.width = a.Value
		case "height":
			s.height = a.Value
		case "viewBox":
			numbers := strings.Fields(strings.ReplaceAll(a.Value, ",", " "))
			for i := 0; len(numbers) == 4 && i < 4; i++ {
				s.view[i], _ = strconv.ParseFloat(numbers[i], 32)
			}
		default:
			if a.Name.Space == "" {
				tag.WriteString(" " + a.Name.Local + `="`)
				_ = xml.EscapeText(&tag, []byte(a.Value)) // a Builder never fails
				tag.WriteString(`"`)
			}
		}
	}
	return tag.String() + ">"
}

// viewBox is the part of the plane that is shown. Where the file leaves it open, it fits what is drawn, as in Godot.
func (s *svg) viewBox() [4]float64 {
	if s.view[2] > 0 && s.view[3] > 0 {
		return s.view
	}
	view := [4]float64{0, 0, pixels(s.width, 0), pixels(s.height, 0)}
	if view[2] > 0 && view[3] > 0 {
		return view
	}
	drawn := s.extent()
	for axis := range 2 {
		if view[2+axis] == 0 {
			view[axis], view[2+axis] = drawn[axis], drawn[2+axis]
		}
	}
	return view
}

// measurer is a scanner that draws nothing, and finds the box of what it is given.
type measurer struct {
	rasterx.Scanner
	box  fixed.Rectangle26_6
	used bool
}

func (m *measurer) Draw()                   {}
func (m *measurer) Start(p fixed.Point26_6) { m.Line(p) }

func (m *measurer) Line(p fixed.Point26_6) {
	if !m.used {
		m.box, m.used = fixed.Rectangle26_6{Min: p, Max: p}, true
	}
	m.box.Min.X, m.box.Min.Y = min(m.box.Min.X, p.X), min(m.box.Min.Y, p.Y)
	m.box.Max.X, m.box.Max.Y = max(m.box.Max.X, p.X), max(m.box.Max.Y, p.Y)
}

func (s *svg) extent() (box [4]float64) {
	m := &measurer{Scanner: rasterx.NewScannerGV(1, 1, image.NewRGBA(image.Rect(0, 0, 1, 1)), image.Rect(0, 0, 1, 1))}
	if s.draw(m, image.Pt(1, 1), rasterx.Identity) != nil {
		return box
	}
	size := m.box.Max.Sub(m.box.Min)
	return [4]float64{float64(m.box.Min.X) / 64, float64(m.box.Min.Y) / 64, float64(size.X) / 64, float64(size.Y) / 64}
}

func (s *svg) draw(scanner rasterx.Scanner, size image.Point, pixelsFromPlane rasterx.Matrix2D) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("its shapes cannot be drawn")
		}
	}()
	icon, err := oksvg.ReadIconStream(strings.NewReader(s.body), oksvg.IgnoreErrorMode)
	if err != nil {
		return err
	}
	icon.Transform = pixelsFromPlane
	// The library transforms the outlines, but not the widths of their strokes.
	for i := range icon.SVGPaths {
		icon.SVGPaths[i].LineWidth *= pixelsFromPlane.A
	}
	icon.Draw(rasterx.NewDasher(size.X, size.Y, scanner), 1)
	return nil
}

func svgSize(file *bufio.Reader) (width, height float32, err error) {
	text, err := io.ReadAll(io.LimitReader(file, largestSVG))
	if err != nil {
		return 0, 0, err
	}
	s, err := readSVG(string(text))
	if err != nil {
		return 0, 0, err
	}
	view := s.viewBox()
	return float32(pixels(s.width, view[2])), float32(pixels(s.height, view[3])), nil
}

func decodeSVG(data string, size image.Point) (image.Image, error) {
	s, err := readSVG(data)
	if err != nil {
		return nil, err
	}
	view, width, height := s.viewBox(), float64(size.X), float64(size.Y)
	scale := min(width/view[2], height/view[3])
	centred := rasterx.Identity.Translate(width/2, height/2).Scale(scale, scale).
		Translate(-view[0]-view[2]/2, -view[1]-view[3]/2)
	drawn := image.NewRGBA(image.Rectangle{Max: size})
	return drawn, s.draw(rasterx.NewScannerGV(size.X, size.Y, drawn, drawn.Rect), size, centred)
}

// pixels converts a CSS length. A percentage is of whole, which also stands in for a missing length.
func pixels(length string, whole float64) float64 {
	const perInch = 96
	length = strings.TrimSpace(length)
	digits := strings.TrimRight(length, "abcdefghijklmnopqrstuvwxyz%")
	n, err := strconv.ParseFloat(digits, 32)
	if err != nil || !(n > 0 && n < math.MaxInt32) {
		return whole
	}
	units := map[string]float64{
		"%": whole / 100, "in": perInch, "cm": perInch / 2.54, "mm": perInch / 25.4, "pt": perInch / 72.0,
		"pc": perInch / 6,
	}
	if unit, known := units[length[len(digits):]]; known {
		return n * unit
	}
	return n
}
