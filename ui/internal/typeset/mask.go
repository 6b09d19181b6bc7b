package typeset

import (
	"image"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

// Mask is the line's coverage, with its origin at the start of the baseline.
func (l *Line) Mask() *image.Alpha {
	if l.mask != nil {
		return l.mask
	}
	var size int
	if len(l.runs) > 0 {
		size = l.runs[0].Size.Ceil()
	}
	l.mask = image.NewAlpha(image.Rect(-size/4, -size*5/4, int(l.Width())+size/4+1, size/2))
	raster := vector.NewRasterizer(l.mask.Rect.Dx(), l.mask.Rect.Dy())
	l.Trace(raster, float32(-l.mask.Rect.Min.X), float32(-l.mask.Rect.Min.Y))
	raster.Draw(l.mask, l.mask.Rect, image.Opaque, image.Point{})
	for i, coverage := range l.mask.Pix { // unhinted stems would look faint
		if coverage != 0 {
			l.mask.Pix[i] = uint8(255 * math.Pow(float64(coverage)/255, 0.78))
		}
	}
	return l.mask
}

// Pen takes outlines, in pixels with Y down.
type Pen interface {
	MoveTo(x, y float32)
	LineTo(x, y float32)
	QuadTo(bx, by, x, y float32)
	CubeTo(bx, by, cx, cy, x, y float32)
	ClosePath()
}

// Trace gives the outlines of the line's glyphs to a pen, with the baseline starting at a point.
func (l *Line) Trace(pen Pen, x, baseline float32) {
	for _, run := range l.runs {
		scale := pixels(run.Size) / float32(run.Face.Upem())
		for _, glyph := range run.Glyphs {
			if outline, ok := run.Face.GlyphData(glyph.GlyphID).(font.GlyphOutline); ok {
				trace(pen, outline, x+pixels(glyph.XOffset), baseline-pixels(glyph.YOffset), scale)
			}
			x += pixels(glyph.Advance)
		}
	}
}

func trace(pen Pen, outline font.GlyphOutline, x, y, scale float32) {
	for _, segment := range outline.Segments {
		var p [6]float32
		for i, point := range segment.Args {
			p[2*i], p[2*i+1] = x+point.X*scale, y-point.Y*scale
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			pen.ClosePath()
			pen.MoveTo(p[0], p[1])
		case opentype.SegmentOpLineTo:
			pen.LineTo(p[0], p[1])
		case opentype.SegmentOpQuadTo:
			pen.QuadTo(p[0], p[1], p[2], p[3])
		case opentype.SegmentOpCubeTo:
			pen.CubeTo(p[0], p[1], p[2], p[3], p[4], p[5])
		}
	}
	pen.ClosePath()
}
