// Package painter is the one interface that widgets paint through, and its two implementations: [Gio] for a
// hardware GPU, and [Canvas] for software OpenGL and golden pictures. Coordinates are real pixels.
package painter

import (
	"image"
	"image/color"
	"image/draw"

	"gioui.org/f32"
	"gioui.org/op"
	"golang.org/x/exp/shiny/iconvg"

	"github.com/scenescope/scenescope/ui/canvas"
	"github.com/scenescope/scenescope/ui/internal/typeset"
)

// Painter paints one frame at a time, back to front.
type Painter interface {
	// Begin starts a frame. The operations also hold the frame's pointer areas, which Clip and Behind apply to.
	Begin(ops *op.Ops, size image.Point)
	End()

	// Fill paints a rectangle, with round corners if the radius is above 0.
	Fill(area image.Rectangle, radius int, c color.NRGBA)
	// Disc paints the circle that fits a square.
	Disc(corner image.Point, diameter int, c color.NRGBA)
	// Polygons fills closed outlines by the non-zero winding rule.
	Polygons(outlines [][]f32.Point, c color.NRGBA)
	// Text paints a line from the start of its baseline.
	Text(line *typeset.Line, at image.Point, c color.NRGBA)
	// Icon paints an IconVG picture in a square.
	Icon(icon []byte, corner image.Point, size int, c color.NRGBA)
	// Image stretches a picture over an area.
	Image(picture *canvas.Picture, area image.Rectangle)

	// Clip cuts content off at the edges of an area.
	Clip(area image.Rectangle, content func())
	// Behind runs content and then background, and puts the background underneath.
	Behind(content, background func())
}

// farthest is the largest coordinate of an outline. Beyond it rasterisers are slow, and then overflow.
const farthest = 1 << 16

// boundsOf is the pixels that outlines touch. It is empty if a point is too far away, or not a number.
func boundsOf(outlines [][]f32.Point) (bounds image.Rectangle) {
	for _, outline := range outlines {
		for _, p := range outline {
			if !(max(p.X, -p.X, p.Y, -p.Y) < farthest) {
				return image.Rectangle{}
			}
			bounds = bounds.Union(image.Rectangle{Min: p.Round(), Max: p.Round()}.Inset(-2))
		}
	}
	return bounds
}

func iconMask(icon []byte, size int) *image.Alpha {
	var raster iconvg.Rasterizer
	mask := image.NewAlpha(image.Rect(0, 0, size, size))
	raster.SetDstImage(mask, mask.Rect, draw.Over)
	_ = iconvg.Decode(&raster, icon, nil) // a faulty icon is blank
	return mask
}

// frameCache keeps the values that were used in this frame or the last.
type frameCache[K comparable, V any] struct{ current, previous map[K]V }

func (c *frameCache[K, V]) nextFrame() {
	c.current, c.previous = make(map[K]V, len(c.current)), c.current
}

func (c *frameCache[K, V]) get(key K, build func() V) V {
	value, ok := c.current[key]
	if ok {
		return value
	}
	value, ok = c.previous[key]
	if !ok {
		value = build()
	}
	c.current[key] = value
	return value
}
