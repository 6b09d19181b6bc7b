package raster

import (
	"encoding/binary"
	"image"
	"math"
)

// selection is the silhouette of the selected solids. It is the one buffer that spans
// the picture, because the outline around it crosses from tile to tile.
type selection struct {
	// cover is how many samples of each pixel are inside. It holds only where reached is set.
	cover []uint8
	// reached says for each tile whether the silhouette touches it.
	reached []bool
	width   int
}

const (
	outlineWidth = 2
	maxOutline   = 6
	// selectionTint is the weight, in 256ths, of the highlight on a selected surface.
	selectionTint = 44
)

func (s *selection) reset(sc *screen, wanted bool) {
	if !wanted {
		return
	}
	s.width = sc.size.X / sc.samples
	s.cover, s.reached = resized(s.cover, s.width*sc.size.Y/sc.samples), resized(s.reached, sc.tileCount())
	clear(s.reached)
}

func (t *tile) mark(spans []span, first bool) {
	if first {
		clear(t.marked[:])
	}
	for _, s := range spans {
		marks := t.marked[s.start:][:s.length]
		for i := range marks {
			marks[i] = 1
		}
	}
}

// keepSelection tints the tile's visible selected surfaces and saves its part of the silhouette.
func (w *worker) keepSelection(index int) {
	t, highlight := &w.tile, pack(w.frame.Highlight)
	for at, owner := range &t.owner {
		if owner != 0 && t.solids[owner-1].selected {
			t.colour[at] = blend(t.colour[at], highlight, selectionTint)
		}
	}
	w.selection.reached[index] = true
	area, samples := w.screen.pixels(t.origin), w.screen.samples
	for y := range area.Dy() {
		cover := w.selection.cover[(area.Min.Y+y)*w.selection.width+area.Min.X:][:area.Dx()]
		marks := t.marked[y*samples*tileStride:]
		if samples == 1 {
			copy(cover, marks)
			continue
		}
		for x := range cover {
			cover[x] = marks[2*x] + marks[2*x+1] + marks[tileStride+2*x] + marks[tileStride+2*x+1]
		}
	}
}

// surround is a tile's part of the silhouette with a border from its neighbours.
type surround [tileSize + 2*maxOutline][tileSize + 2*maxOutline]uint8

// gather reports false when the silhouette is nowhere near the tile.
func (w *worker) gather(around *surround, index int, area image.Rectangle) (found bool) {
	s := &w.screen
	area = area.Inset(-maxOutline)
	column, row := index%s.tiles.X, index/s.tiles.X
	for y := max(row-1, 0); y <= min(row+1, s.tiles.Y-1); y++ {
		for x := max(column-1, 0); x <= min(column+1, s.tiles.X-1); x++ {
			if !w.selection.reached[y*s.tiles.X+x] {
				continue
			}
			found = true
			part := s.pixels(image.Pt(x, y).Mul(tileSize)).Intersect(area)
			for line := part.Min.Y; line < part.Max.Y; line++ {
				copy(around[line-area.Min.Y][part.Min.X-area.Min.X:],
					w.selection.cover[line*w.selection.width+part.Min.X:][:part.Dx()])
			}
		}
	}
	return found
}

// outlineTile paints the pixels that are outside the silhouette but near it.
func (w *worker) outlineTile(index int) {
	var around surround
	area := w.screen.pixels(w.screen.tileOrigin(index))
	if !w.gather(&around, index, area) {
		return
	}
	reach := int(clamp(math.Round(float64(outlineWidth*w.frame.LineScale)), 1, maxOutline))
	full, highlight := uint8(w.screen.samples*w.screen.samples), pack(w.frame.Highlight)
	for y := range area.Dy() {
		// The brush is a square without its corners, taken as a tall part and two short sides.
		var tall, short [len(around)]uint8
		for line := y + maxOutline - reach + 1; line < y+maxOutline+reach; line++ {
			for x, cover := range &around[line] {
				short[x] = max(short[x], cover)
			}
		}
		for x := range tall {
			tall[x] = max(short[x], around[y+maxOutline-reach][x], around[y+maxOutline+reach][x])
		}
		out := w.dst.Pix[(area.Min.Y+y)*w.dst.Stride+4*area.Min.X:]
		for x := maxOutline; x < maxOutline+area.Dx(); x++ {
			own := around[y+maxOutline][x]
			if own == full {
				continue
			}
			near := max(short[x-reach], short[x+reach])
			for _, cover := range tall[x-reach+1 : x+reach] {
				near = max(near, cover)
			}
			if near > own {
				pixel := out[4*(x-maxOutline):]
				weight := 256 * uint32(near-own) / uint32(full)
				binary.LittleEndian.PutUint32(pixel, blend(binary.LittleEndian.Uint32(pixel), highlight, weight)|opaque)
			}
		}
	}
}
