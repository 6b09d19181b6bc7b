package canvas

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"testing"
)

var window = image.Rect(0, 0, 700, 300)

// scribble draws a frame in which only one shape depends on the step.
func scribble(c *Canvas, picture *Picture, step int) {
	random := rand.New(rand.NewPCG(1, 1))
	c.Begin(window.Max)
	c.Fill(window, window, color.NRGBA{20, 20, 20, 255})
	c.Stretch(picture, image.Rect(200, 30, 650, 280), window)
	for range 40 {
		corner := image.Pt(random.IntN(700)-20, random.IntN(300)-20)
		c.Fill(image.Rectangle{corner, corner.Add(image.Pt(90, 40))}, window, color.NRGBA{
			uint8(random.Int()), 99, 200, uint8(random.Int()),
		})
	}
	c.Fill(image.Rect(10*step, 5, 10*step+8, 13), window, color.NRGBA{255, 0, 0, 255})
	c.End()
}

func noise() *Picture {
	picture := &Picture{image.NewRGBA(image.Rect(0, 0, 150, 125))}
	for i := range picture.Pix {
		picture.Pix[i] = uint8(i*7) | uint8(255*(i%4/3))
	}
	return picture
}

func TestRepaintingChangedTilesEqualsRepaintingAll(t *testing.T) {
	var kept Canvas
	picture := noise()
	for step := range 30 {
		var fresh Canvas
		scribble(&kept, picture, step)
		scribble(&fresh, picture, step)
		changed := 0
		for _, tile := range kept.Tiles() {
			if tile.Changed {
				changed++
			}
		}
		if !bytes.Equal(kept.Image().Pix, fresh.Image().Pix) || step > 0 && changed > 2 {
			t.Fatalf("step %d differs, or repainted %d tiles", step, changed)
		}
	}
}

func TestAPictureIsStretchedAcrossTiles(t *testing.T) {
	var c Canvas
	picture := noise()
	c.Begin(window.Max)
	c.Stretch(picture, image.Rect(100, 20, 550, 270), window)
	c.End()
	whole := c.Image()
	for y := range 250 {
		for x := range 450 {
			if whole.RGBAAt(100+x, 20+y) != picture.RGBAAt(x/3, y/2) {
				t.Fatalf("pixel %d, %d", x, y)
			}
		}
	}
}

func TestAMirrorGetsTheSamePixels(t *testing.T) {
	var kept, mirrored Canvas
	picture, copied := noise(), image.NewRGBA(window)
	mirrored.Mirror(func(tile *Tile) { draw.Draw(copied, tile.Area, tile.Pixels, image.Point{}, draw.Src) })
	for step := range 5 {
		scribble(&kept, picture, step)
		scribble(&mirrored, picture, step)
		if !bytes.Equal(copied.Pix, kept.Image().Pix) {
			t.Fatalf("step %d differs", step)
		}
	}
}
