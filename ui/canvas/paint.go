package canvas

import (
	"image"
	"image/draw"
)

func (s *shape) paint(tile *Tile) {
	part := s.visible.Intersect(tile.Area)
	target := part.Sub(tile.Area.Min)
	switch {
	case s.picture != nil:
		s.stretch(tile.Pixels, target, part.Min.Sub(s.area.Min))
	case s.mask != nil:
		draw.DrawMask(tile.Pixels, target, image.NewUniform(s.colour), image.Point{}, s.mask,
			part.Min.Sub(s.area.Min).Add(s.mask.Rect.Min), draw.Over)
	default:
		draw.Draw(tile.Pixels, target, image.NewUniform(s.colour), image.Point{}, draw.Over)
	}
}

// stretch fills target with the nearest pixels of the picture. from is where target starts within the
// shape's area.
func (s *shape) stretch(to *image.RGBA, target image.Rectangle, from image.Point) {
	source, whole := s.picture.RGBA, s.area.Size()
	size := source.Rect.Size()
	if size == whole {
		draw.Draw(to, target, source, source.Rect.Min.Add(from), draw.Src)
		return
	}
	var columns [tileWidth]int
	for x := range target.Dx() {
		columns[x] = 4 * ((from.X + x) * size.X / whole.X)
	}
	var above []byte
	lastRow := -1
	for y := range target.Dy() {
		line := to.Pix[to.PixOffset(target.Min.X, target.Min.Y+y):][:4*target.Dx()]
		if row := (from.Y + y) * size.Y / whole.Y; row == lastRow {
			copy(line, above)
		} else {
			pixels := source.Pix[row*source.Stride:]
			rest := line
			for _, column := range columns[:target.Dx()] {
				*(*[4]byte)(rest) = [4]byte(pixels[column : column+4])
				rest = rest[4:]
			}
			lastRow, above = row, line
		}
	}
}
