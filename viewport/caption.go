package viewport

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// LabelColours are those of a label's box and of its text. A stripe down the box's left side has the label's own
// colour.
func (t Theme) LabelColours() (box, text color.NRGBA) {
	return withOpacity(t.choose(0x11141b, 0xffffff), 215), t.choose(0xe9edf5, 0x1c2230)
}

// WriteLabels writes a view's labels, and the content's notices, on its full-size picture, for when there is no window
// to do it.
func (c *Content) WriteLabels(picture *image.RGBA, view View) error {
	typeface, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		return fmt.Errorf("reading the label font: %w", err)
	}
	scale := view.scale()
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{
		Size: float64(12 * scale), DPI: 72, Hinting: font.HintingVertical,
	})
	if err != nil {
		return fmt.Errorf("sizing the label font: %w", err)
	}
	stripe, pad := int(2*scale+0.5), int(5*scale+0.5)
	measure := func(text string) image.Point {
		return image.Pt(stripe+font.MeasureString(face, text).Ceil()+2*pad, int(19*scale))
	}
	boxColour, textColour := view.Theme.LabelColours()
	writer := font.Drawer{Dst: picture, Src: image.NewUniform(textColour), Face: face}
	labels := c.Labels(view, measure)
	for i := 0; view.Layers.Has(Labels) && i < len(c.Notices()); i++ {
		text := c.Notices()[i].String()
		size := measure(text)
		box := image.Rectangle{Max: size}.Add(image.Pt(2*pad, 2*pad+i*(size.Y+pad)))
		labels = append(labels, Label{Text: text, Box: box, Colour: view.Theme.lineStyles()[placeholderLine].Colour})
	}
	for _, label := range labels {
		edge := label.Box
		edge.Max.X = edge.Min.X + stripe
		draw.Draw(picture, label.Box, image.NewUniform(boxColour), image.Point{}, draw.Over)
		draw.Draw(picture, edge, image.NewUniform(label.Colour), image.Point{}, draw.Over)
		writer.Dot = fixed.P(edge.Max.X+pad, edge.Min.Y+int(14*scale))
		writer.DrawString(label.Text)
	}
	return face.Close()
}
