package widget

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"

	"gioui.org/f32"
	"golang.org/x/exp/shiny/iconvg"
	"golang.org/x/image/vector"

	"github.com/scenescope/scenescope/ui/canvas"
	"github.com/scenescope/scenescope/ui/internal/theme"
)

// Fill paints an area.
func (f Frame) Fill(r Rect, c color.NRGBA) { f.Canvas.Fill(f.Pixels(r), f.Pixels(f.Visible), c) }

// Rounded paints an area with round corners.
func (f Frame) Rounded(r Rect, c color.NRGBA) {
	area, visible := f.Pixels(r), f.Pixels(f.Visible)
	radius := min(f.px(theme.Radius), area.Dx()/2, area.Dy()/2)
	disc, inner := f.discMask(2*radius), area.Inset(radius)
	for _, corner := range [...][2]image.Point{
		{area.Min, inner.Min}, {area.Max, inner.Max},
		{{area.Min.X, area.Max.Y}, {inner.Min.X, inner.Max.Y}}, {{area.Max.X, area.Min.Y}, {inner.Max.X, inner.Min.Y}},
	} {
		quarter := image.Rectangle{Min: corner[0], Max: corner[1]}.Canon()
		f.Canvas.Stencil(disc, corner[1].Sub(image.Pt(radius, radius)), visible.Intersect(quarter), c)
	}
	f.Canvas.Fill(image.Rect(inner.Min.X, area.Min.Y, inner.Max.X, area.Max.Y), visible, c)
	f.Canvas.Fill(image.Rect(area.Min.X, inner.Min.Y, inner.Min.X, inner.Max.Y), visible, c)
	f.Canvas.Fill(image.Rect(inner.Max.X, inner.Min.Y, area.Max.X, inner.Max.Y), visible, c)
}

// Card paints a surface with a border, for things that float, and keeps the pointer from what is beneath.
func (f Frame) Card(id string, r Rect) {
	f.Rounded(r.Inset(-1, -1), f.Border)
	f.Rounded(r, f.Panel)
	f.Sense(id, r)
}

// Disc paints a circle.
func (f Frame) Disc(centre f32.Point, radius float32, c color.NRGBA) {
	f.Canvas.Stencil(f.discMask(f.px(2*radius)), f.Pixels(Around(centre, radius)).Min, f.Pixels(f.Visible), c)
}

// maskKey names a mask: an icon or a disc by its size, or an outline by its points.
type maskKey struct {
	icon    *byte
	size    int
	outline string
}

// mask gives the same pointer for the same key in every frame, which tells the canvas that nothing changed.
func (k *Kit) mask(key maskKey, make func() *image.Alpha) *image.Alpha {
	const remembered = 256
	if k.masks[key] == nil {
		if len(k.masks) > remembered {
			clear(k.masks)
		}
		k.masks[key] = make()
	}
	return k.masks[key]
}

func (k *Kit) discMask(diameter int) *image.Alpha {
	return k.mask(maskKey{size: diameter}, func() *image.Alpha {
		disc, radius := image.NewAlpha(image.Rect(0, 0, max(diameter, 0), max(diameter, 0))), float64(diameter)/2
		for i := range disc.Pix {
			inside := radius + 0.5 - math.Hypot(float64(i%diameter)+0.5-radius, float64(i/diameter)+0.5-radius)
			disc.Pix[i] = uint8(255 * max(0, min(inside, 1)))
		}
		return disc
	})
}

// Line strokes a line through two or more points.
func (f Frame) Line(width float32, c color.NRGBA, points ...f32.Point) {
	var quads [][]f32.Point
	for i := 1; i < len(points); i++ {
		way := points[i].Sub(points[i-1])
		if length := float32(math.Hypot(float64(way.X), float64(way.Y))); length > 0 {
			along := way.Mul(width / 2 / length)
			from, to, side := points[i-1].Sub(along.Div(2)), points[i].Add(along.Div(2)), f32.Pt(-along.Y, along.X)
			quads = append(quads, []f32.Point{from.Add(side), to.Add(side), to.Sub(side), from.Sub(side)})
		}
	}
	f.fillOutlines(c, quads...)
}

// Polygon fills an outline.
func (f Frame) Polygon(c color.NRGBA, points ...f32.Point) { f.fillOutlines(c, points) }

func (f Frame) fillOutlines(c color.NRGBA, outlines ...[]f32.Point) {
	const far = 1 << 15 // beyond this the rasteriser is slow, and then overflows
	bounds := Rect{far, far, -far, -far}
	for _, outline := range outlines {
		for _, p := range outline {
			if !(max(p.X, -p.X, p.Y, -p.Y) < far) {
				return
			}
			bounds = Rect{min(bounds.X0, p.X-1), min(bounds.Y0, p.Y-1), max(bounds.X1, p.X+1), max(bounds.Y1, p.Y+1)}
		}
	}
	area := f.Pixels(bounds.Intersect(f.Visible))
	if area.Empty() {
		return
	}
	mask := f.mask(maskKey{outline: fmt.Sprint(area, outlines)}, func() *image.Alpha {
		raster, mask := vector.NewRasterizer(area.Dx(), area.Dy()), image.NewAlpha(area)
		for _, outline := range outlines {
			pen := raster.MoveTo
			for _, p := range outline {
				pen(p.X*f.Scale()-float32(area.Min.X), p.Y*f.Scale()-float32(area.Min.Y))
				pen = raster.LineTo
			}
			raster.ClosePath()
		}
		raster.Draw(mask, area, image.Opaque, image.Point{})
		return mask
	})
	f.Canvas.Stencil(mask, image.Point{}, area, c)
}

// Picture stretches an image over an area.
func (f Frame) Picture(r Rect, picture *canvas.Picture) {
	f.Canvas.Stretch(picture, f.Pixels(r), f.Pixels(f.Visible))
}

// Icon is a picture in the IconVG format, such as those of package icons.
type Icon []byte

// Icon paints an icon in the middle of an area.
func (f Frame) Icon(r Rect, icon Icon, c color.NRGBA) {
	if len(icon) == 0 || !f.Shows(r) {
		return
	}
	size := f.px(theme.IconSize)
	mask := f.mask(maskKey{icon: &icon[0], size: size}, func() *image.Alpha {
		var raster iconvg.Rasterizer
		mask := image.NewAlpha(image.Rect(0, 0, size, size))
		raster.SetDstImage(mask, mask.Rect, draw.Over)
		_ = iconvg.Decode(&raster, icon, nil) // a faulty icon is blank
		return mask
	})
	f.Canvas.Stencil(mask, f.Pixels(r.Centred(theme.IconSize, theme.IconSize)).Min, f.Pixels(f.Visible), c)
}
