// Package canvas paints the window in memory, and repaints only the tiles that have changed. It belongs to
// the application.
//
// Gio redraws every shape in every frame. Without a GPU that costs 70 ms for this window, against 15 ms for
// one picture of the same size, and it gives different pixels on different drivers. So a frame is first a
// list of shapes; each tile hashes those that touch it, and is painted again only if that hash is new.
package canvas

import (
	"hash/maphash"
	"image"
	"image/color"
	"image/draw"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"
)

const tileWidth, tileHeight = 256, 64

// Canvas is the window's pixels. Coordinates are real pixels.
type Canvas struct {
	size   image.Point
	seed   maphash.Seed
	shapes []shape
	tiles  []Tile

	mirror  func(*Tile)
	scratch sync.Pool
}

type scratch [4 * tileWidth * tileHeight]byte

// Tile is a part of the window.
type Tile struct {
	// Pixels starts at (0, 0), and belongs at Area.
	Pixels *image.RGBA
	Area   image.Rectangle
	// Changed is set if the last frame painted it again.
	Changed bool

	shapes  []int32
	held    []shape
	hash    uint64
	texture paint.ImageOp
}

// shape fills an area with a colour, through a mask if it has one, or stretches a picture over it.
type shape struct {
	area, visible image.Rectangle
	colour        color.NRGBA
	mask          *image.Alpha
	picture       *Picture
}

// Picture is an opaque image. Make a new Picture whenever the pixels change.
type Picture struct{ *image.RGBA }

// Mirror hands each tile that has just been painted to a function, on any goroutine. From then on the
// canvas keeps no pixels of its own, but paints in memory that stays in the cache. The next frame paints all.
func (c *Canvas) Mirror(painted func(*Tile)) { c.mirror, c.size = painted, image.Point{} }

// Begin starts a frame.
func (c *Canvas) Begin(size image.Point) {
	c.shapes = c.shapes[:0]
	if size == c.size {
		return
	}
	c.size, c.seed, c.tiles = size, maphash.MakeSeed(), nil
	for y := 0; y < size.Y; y += tileHeight {
		for x := 0; x < size.X; x += tileWidth {
			area := image.Rect(x, y, min(x+tileWidth, size.X), min(y+tileHeight, size.Y))
			c.tiles = append(c.tiles, Tile{Area: area})
		}
	}
}

func (c *Canvas) add(s shape) {
	s.visible = s.visible.Intersect(s.area).Intersect(image.Rectangle{Max: c.size})
	if !s.visible.Empty() {
		c.shapes = append(c.shapes, s)
	}
}

// Fill paints what is visible of an area.
func (c *Canvas) Fill(area, visible image.Rectangle, colour color.NRGBA) {
	c.add(shape{area: area, visible: visible, colour: colour})
}

// Stencil paints a colour through a mask whose origin is put at a point. The mask must never change.
func (c *Canvas) Stencil(mask *image.Alpha, origin image.Point, visible image.Rectangle, colour color.NRGBA) {
	c.add(shape{area: mask.Rect.Add(origin), visible: visible, colour: colour, mask: mask})
}

// Stretch paints a picture over an area.
func (c *Canvas) Stretch(picture *Picture, area, visible image.Rectangle) {
	c.add(shape{area: area, visible: visible, picture: picture})
}

// Beneath runs content and then background, and puts the background's shapes under the content's.
func (c *Canvas) Beneath(content, background func()) {
	start := len(c.shapes)
	content()
	over := slices.Clone(c.shapes[start:])
	c.shapes = c.shapes[:start]
	background()
	c.shapes = append(c.shapes, over...)
}

// End paints the tiles that differ from the last frame's.
func (c *Canvas) End() {
	c.bin()
	var next atomic.Int32
	var painters sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		painters.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(c.tiles); i = int(next.Add(1)) - 1 {
				c.paint(&c.tiles[i])
			}
		})
	}
	painters.Wait()
}

func (c *Canvas) bin() {
	columns := (c.size.X + tileWidth - 1) / tileWidth
	for i := range c.tiles {
		c.tiles[i].shapes = c.tiles[i].shapes[:0]
	}
	for i, s := range c.shapes {
		opaque := s.picture != nil || s.mask == nil && s.colour.A == 255
		for row := s.visible.Min.Y / tileHeight; row <= (s.visible.Max.Y-1)/tileHeight; row++ {
			for column := s.visible.Min.X / tileWidth; column <= (s.visible.Max.X-1)/tileWidth; column++ {
				tile := &c.tiles[row*columns+column]
				if opaque && tile.Area.In(s.visible) {
					tile.shapes = tile.shapes[:0]
				}
				tile.shapes = append(tile.shapes, int32(i))
			}
		}
	}
}

func (c *Canvas) paint(tile *Tile) {
	var hash maphash.Hash
	hash.SetSeed(c.seed)
	for _, i := range tile.shapes {
		maphash.WriteComparable(&hash, c.shapes[i])
	}
	tile.Changed = hash.Sum64() != tile.hash
	if !tile.Changed {
		return
	}
	// The tile holds on to its shapes' masks and pictures, or a new one at the same address would look the same.
	tile.hash, tile.texture, tile.held = hash.Sum64(), paint.ImageOp{}, tile.held[:0]
	if size := tile.Area.Size(); c.mirror != nil {
		pixels, _ := c.scratch.Get().(*scratch)
		if pixels == nil {
			pixels = new(scratch)
		}
		defer c.scratch.Put(pixels)
		tile.Pixels = &image.RGBA{Pix: pixels[:4*size.X*size.Y], Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	} else if tile.Pixels == nil {
		tile.Pixels = image.NewRGBA(image.Rectangle{Max: size})
	}
	for _, i := range tile.shapes {
		tile.held = append(tile.held, c.shapes[i])
		c.shapes[i].paint(tile)
	}
	if c.mirror != nil {
		c.mirror(tile)
	}
}

// Tiles are those of the last frame.
func (c *Canvas) Tiles() []Tile { return c.tiles }

// Add has Gio draw the last frame. Only the tiles that changed become new textures.
func (c *Canvas) Add(ops *op.Ops) {
	for i := range c.tiles {
		tile := &c.tiles[i]
		if tile.texture.Size() == (image.Point{}) {
			tile.texture = paint.NewImageOp(tile.Pixels)
			tile.texture.Filter = paint.FilterNearest // the default builds mipmaps, which costs more than the frame
		}
		moved := op.Offset(tile.Area.Min).Push(ops)
		clipped := clip.Rect(tile.Pixels.Rect).Push(ops)
		tile.texture.Add(ops)
		paint.PaintOp{}.Add(ops)
		clipped.Pop()
		moved.Pop()
	}
}

// Image is a copy of the last frame.
func (c *Canvas) Image() *image.RGBA {
	whole := image.NewRGBA(image.Rectangle{Max: c.size})
	for _, tile := range c.tiles {
		draw.Draw(whole, tile.Area, tile.Pixels, image.Point{}, draw.Src)
	}
	return whole
}
