package painter

import (
	"image"
	"image/color"
	"math"

	"gioui.org/f32"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"

	"github.com/scenescope/scenescope/ui/canvas"
	"github.com/scenescope/scenescope/ui/internal/typeset"
)

// Gio paints with Gio's own operations, which the GPU draws. The zero value is ready.
type Gio struct {
	ops *op.Ops
	// Gio keeps a path's triangles and an image's texture for as long as the same operation is used.
	glyphs   frameCache[*typeset.Line, clip.PathSpec]
	icons    frameCache[iconKey, paint.ImageOp]
	pictures frameCache[*canvas.Picture, paint.ImageOp]
}

type iconKey struct {
	icon   *byte
	size   int
	colour color.NRGBA
}

// Begin implements [Painter].
func (p *Gio) Begin(ops *op.Ops, _ image.Point) {
	p.ops = ops
	p.glyphs.nextFrame()
	p.icons.nextFrame()
	p.pictures.nextFrame()
}

// End implements [Painter].
func (p *Gio) End() {}

// Fill implements [Painter].
func (p *Gio) Fill(area image.Rectangle, radius int, c color.NRGBA) {
	if !area.Empty() {
		paint.FillShape(p.ops, forLinearBlending(c), clip.UniformRRect(area, max(radius, 0)).Op(p.ops))
	}
}

// forLinearBlending adjusts the alpha of a colour, which is chosen for blending in sRGB. Gio blends in linear light,
// where a dark tint covers less of a bright background, and a bright tint more of a dark one.
func forLinearBlending(c color.NRGBA) color.NRGBA {
	const gamma = 2.2
	alpha := float64(c.A) / 255
	if max(c.R, c.G, c.B) < 128 {
		alpha = 1 - math.Pow(1-alpha, gamma)
	} else {
		alpha = math.Pow(alpha, (1+gamma)/2)
	}
	c.A = uint8(math.Round(255 * alpha))
	return c
}

// Disc implements [Painter].
func (p *Gio) Disc(corner image.Point, diameter int, c color.NRGBA) {
	paint.FillShape(p.ops, c, clip.Ellipse{Min: corner, Max: corner.Add(image.Pt(diameter, diameter))}.Op(p.ops))
}

// Polygons implements [Painter].
func (p *Gio) Polygons(outlines [][]f32.Point, c color.NRGBA) {
	if boundsOf(outlines).Empty() {
		return
	}
	var path clip.Path
	path.Begin(p.ops)
	for _, outline := range outlines {
		pen := path.MoveTo
		for _, point := range outline {
			pen(point)
			pen = path.LineTo
		}
		path.Close()
	}
	paint.FillShape(p.ops, forLinearBlending(c), clip.Outline{Path: path.End()}.Op())
}

// Text implements [Painter].
func (p *Gio) Text(line *typeset.Line, at image.Point, c color.NRGBA) {
	glyphs := p.glyphs.get(line, func() clip.PathSpec {
		var path clip.Path
		path.Begin(new(op.Ops))
		line.Trace(pathPen{&path}, 0, 0)
		return path.End()
	})
	defer op.Offset(at).Push(p.ops).Pop()
	paint.FillShape(p.ops, c, clip.Outline{Path: glyphs}.Op())
}

// pathPen lets a line of text be traced into one of Gio's paths.
type pathPen struct{ path *clip.Path }

func (p pathPen) MoveTo(x, y float32)         { p.path.MoveTo(f32.Pt(x, y)) }
func (p pathPen) LineTo(x, y float32)         { p.path.LineTo(f32.Pt(x, y)) }
func (p pathPen) QuadTo(bx, by, x, y float32) { p.path.QuadTo(f32.Pt(bx, by), f32.Pt(x, y)) }
func (p pathPen) ClosePath()                  { p.path.Close() }

func (p pathPen) CubeTo(bx, by, cx, cy, x, y float32) {
	p.path.CubeTo(f32.Pt(bx, by), f32.Pt(cx, cy), f32.Pt(x, y))
}

// Icon implements [Painter].
func (p *Gio) Icon(icon []byte, corner image.Point, size int, c color.NRGBA) {
	texture := p.icons.get(iconKey{&icon[0], size, c}, func() paint.ImageOp {
		mask := iconMask(icon, size)
		coloured := image.NewRGBA(mask.Rect)
		for i, coverage := range mask.Pix {
			coloured.SetRGBA(i%size, i/size, premultiplied(c, coverage))
		}
		return newTexture(coloured)
	})
	p.stretch(texture, image.Rectangle{Min: corner, Max: corner.Add(image.Pt(size, size))})
}

// premultiplied is a partly covered pixel as Gio reads textures: multiplied by alpha in linear light.
func premultiplied(c color.NRGBA, coverage uint8) color.RGBA {
	alpha := float64(c.A) / 255 * float64(coverage) / 255
	factor := math.Pow(alpha, 1/2.2)
	scaled := func(channel uint8) uint8 { return uint8(float64(channel) * factor) }
	return color.RGBA{R: scaled(c.R), G: scaled(c.G), B: scaled(c.B), A: uint8(255 * alpha)}
}

// Image implements [Painter].
func (p *Gio) Image(picture *canvas.Picture, area image.Rectangle) {
	p.stretch(p.pictures.get(picture, func() paint.ImageOp { return newTexture(picture.RGBA) }), area)
}

func newTexture(pixels *image.RGBA) paint.ImageOp {
	texture := paint.NewImageOp(pixels)
	texture.Filter = paint.FilterNearest // the default builds mipmaps, which costs more than the frame
	return texture
}

func (p *Gio) stretch(texture paint.ImageOp, area image.Rectangle) {
	size := texture.Size()
	if size.X == 0 || size.Y == 0 {
		return
	}
	scale := f32.Pt(float32(area.Dx())/float32(size.X), float32(area.Dy())/float32(size.Y))
	defer clip.Rect(area).Push(p.ops).Pop()
	defer op.Affine(f32.AffineId().Scale(f32.Point{}, scale).Offset(layout.FPt(area.Min))).Push(p.ops).Pop()
	texture.Add(p.ops)
	paint.PaintOp{}.Add(p.ops)
}

// Clip implements [Painter].
func (p *Gio) Clip(area image.Rectangle, content func()) {
	defer clip.Rect(area).Push(p.ops).Pop()
	content()
}

// Behind implements [Painter].
func (p *Gio) Behind(content, background func()) {
	front := record(p.ops, content)
	background()
	front.Add(p.ops)
}

func record(ops *op.Ops, content func()) op.CallOp {
	recording := op.Record(ops)
	content()
	return recording.Stop()
}
