package painter

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"gioui.org/f32"
	"gioui.org/op"
	"gioui.org/op/clip"
	"golang.org/x/image/vector"

	"github.com/scenescope/scenescope/ui/canvas"
	"github.com/scenescope/scenescope/ui/internal/typeset"
)

// Canvas paints on the processor, into a [canvas.Canvas].
type Canvas struct {
	pixels  *canvas.Canvas
	ops     *op.Ops
	visible image.Rectangle
	// The same mask pointer in the next frame tells the canvas that nothing changed.
	masks frameCache[maskKey, *image.Alpha]
}

// maskKey names a mask: an icon or a disc by its size, or outlines by their points.
type maskKey struct {
	icon     *byte
	size     int
	outlines string
}

// NewCanvas paints into pixels.
func NewCanvas(pixels *canvas.Canvas) *Canvas { return &Canvas{pixels: pixels} }

// Begin implements [Painter].
func (p *Canvas) Begin(ops *op.Ops, size image.Point) {
	p.ops, p.visible = ops, image.Rectangle{Max: size}
	p.masks.nextFrame()
	p.pixels.Begin(size)
}

// End implements [Painter].
func (p *Canvas) End() { p.pixels.End() }

// Fill implements [Painter].
func (p *Canvas) Fill(area image.Rectangle, radius int, c color.NRGBA) {
	if radius <= 0 {
		p.pixels.Fill(area, p.visible, c)
		return
	}
	disc, inner := p.discMask(2*radius), area.Inset(radius)
	for _, corner := range [...][2]image.Point{
		{area.Min, inner.Min},
		{area.Max, inner.Max},
		{{area.Min.X, area.Max.Y}, {inner.Min.X, inner.Max.Y}},
		{{area.Max.X, area.Min.Y}, {inner.Max.X, inner.Min.Y}},
	} {
		quarter := image.Rectangle{Min: corner[0], Max: corner[1]}.Canon()
		p.pixels.Stencil(disc, corner[1].Sub(image.Pt(radius, radius)), p.visible.Intersect(quarter), c)
	}
	p.pixels.Fill(image.Rect(inner.Min.X, area.Min.Y, inner.Max.X, area.Max.Y), p.visible, c)
	p.pixels.Fill(image.Rect(area.Min.X, inner.Min.Y, inner.Min.X, inner.Max.Y), p.visible, c)
	p.pixels.Fill(image.Rect(inner.Max.X, inner.Min.Y, area.Max.X, inner.Max.Y), p.visible, c)
}

// Disc implements [Painter].
func (p *Canvas) Disc(corner image.Point, diameter int, c color.NRGBA) {
	p.pixels.Stencil(p.discMask(max(diameter, 0)), corner, p.visible, c)
}

func (p *Canvas) discMask(diameter int) *image.Alpha {
	return p.masks.get(maskKey{size: diameter}, func() *image.Alpha {
		disc, radius := image.NewAlpha(image.Rect(0, 0, diameter, diameter)), float64(diameter)/2
		for i := range disc.Pix {
			inside := radius + 0.5 - math.Hypot(float64(i%diameter)+0.5-radius, float64(i/diameter)+0.5-radius)
			disc.Pix[i] = uint8(255 * max(0, min(inside, 1)))
		}
		return disc
	})
}

// Polygons implements [Painter].
func (p *Canvas) Polygons(outlines [][]f32.Point, c color.NRGBA) {
	area := boundsOf(outlines).Intersect(p.visible)
	if area.Empty() {
		return
	}
	mask := p.masks.get(maskKey{outlines: fmt.Sprint(area, outlines)}, func() *image.Alpha {
		raster, mask := vector.NewRasterizer(area.Dx(), area.Dy()), image.NewAlpha(area)
		for _, outline := range outlines {
			pen := raster.MoveTo
			for _, point := range outline {
				pen(point.X-float32(area.Min.X), point.Y-float32(area.Min.Y))
				pen = raster.LineTo
			}
			raster.ClosePath()
		}
		raster.Draw(mask, area, image.Opaque, image.Point{})
		return mask
	})
	p.pixels.Stencil(mask, image.Point{}, area, c)
}

// Text implements [Painter].
func (p *Canvas) Text(line *typeset.Line, at image.Point, c color.NRGBA) {
	p.pixels.Stencil(line.Mask(), at, p.visible, c)
}

// Icon implements [Painter].
func (p *Canvas) Icon(icon []byte, corner image.Point, size int, c color.NRGBA) {
	mask := p.masks.get(maskKey{icon: &icon[0], size: size}, func() *image.Alpha { return iconMask(icon, size) })
	p.pixels.Stencil(mask, corner, p.visible, c)
}

// Image implements [Painter].
func (p *Canvas) Image(picture *canvas.Picture, area image.Rectangle) {
	p.pixels.Stretch(picture, area, p.visible)
}

// Clip implements [Painter].
func (p *Canvas) Clip(area image.Rectangle, content func()) {
	defer clip.Rect(area).Push(p.ops).Pop()
	outer := p.visible
	p.visible = outer.Intersect(area)
	content()
	p.visible = outer
}

// Behind implements [Painter].
func (p *Canvas) Behind(content, background func()) {
	var pointerAreas op.CallOp
	p.pixels.Beneath(func() { pointerAreas = record(p.ops, content) }, background)
	pointerAreas.Add(p.ops)
}
