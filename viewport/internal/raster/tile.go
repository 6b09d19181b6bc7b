package raster

import (
	"encoding/binary"
	"image"
	"image/color"
)

const (
	// The vector loops work on eight samples at a time, and may run past the end of a row.
	tileStride  = tileSize + 8
	tileSamples = tileStride * (tileSize + 1)
)

// tile is the buffers for one square of the picture.
type tile struct {
	depth [tileSamples]float32
	// owner is one more than the index in solids of the nearest triangle, or zero.
	owner  [tileSamples]uint32
	colour [tileSamples]uint32
	// marked is 1 under a selected triangle, hidden or not.
	marked [tileSamples]uint8
	spans  [tileSize + 1]span

	origin image.Point
	// extent is the side of the square in which triangles are scanned: the tile and its guard band.
	extent          float64
	solids, blended []candidate
	faces           []face
	surfaces        []surfaceFace
	// rows are scratch space for the texels of one run.
	rows     [3][tileStride]uint32
	run      runLight
	blending [tileStride]uint32
	halo     stroke
}

// candidate is a triangle that reaches the tile.
type candidate struct {
	*triangle
	bins  *workerBins
	slope slope
	// shading is one more than its index in the tile's faces, once it is found to be visible.
	shading int
}

func (w *worker) drawTile(index int) {
	t := &w.tile
	t.origin, t.extent = w.screen.tileOrigin(index), float64(tileSize+w.screen.guardBand)
	t.run.linear, t.run.tone = toLinear(), w.tone()
	selected := w.findNearest(index)
	w.shade()
	if w.frame.Smooth && len(t.solids) > 0 {
		w.darkenEdges()
	}
	w.drawStrokes(&w.bins[0], index)
	w.drawBlended()
	if selected {
		w.keepSelection(index)
	}
	for i := 1; i < len(w.bins); i++ {
		w.drawStrokes(&w.bins[i], index)
	}
	w.copyOut()
}

func (s *screen) tileOrigin(index int) image.Point {
	return image.Pt(index%s.tiles.X, index/s.tiles.X).Mul(tileSize)
}

// findNearest fills the depth and owner buffers, and reports whether any selected triangle reaches the tile.
func (w *worker) findNearest(index int) (selected bool) {
	t := &w.tile
	clear(t.depth[:])
	clear(t.owner[:])
	t.solids, t.blended, t.faces, t.surfaces = t.solids[:0], t.blended[:0], t.faces[:0], t.surfaces[:0]
	for i := range w.bins {
		l := &w.bins[i]
		for _, number := range l.triangleBin.of(index) {
			tri := &l.triangles[number]
			spans, step := t.scan(&tri.corners)
			if len(spans) == 0 {
				continue
			}
			if tri.selected {
				t.mark(spans, !selected)
				selected = true
			}
			if tri.blended {
				t.blended = append(t.blended, candidate{triangle: tri, bins: l})
				if !tri.cutOut {
					continue
				}
			}
			t.solids = append(t.solids, candidate{triangle: tri, bins: l, slope: step})
			if tri.cutOut {
				w.depthTestCutOut(spans, step.perX, uint32(len(t.solids)))
			} else if w.vectors() {
				depthTestVectors(&t.depth[0], &t.owner[0], spans, step.perX, uint32(len(t.solids)))
			} else {
				t.depthTest(spans, step.perX, uint32(len(t.solids)))
			}
		}
	}
	return selected
}

func (r *Rasteriser) vectors() bool { return !r.Portable && hasVectors() }

// shade colours each run of samples that have one owner. It goes from left to right,
// so that what the vector shader writes past the end of a run is overwritten.
func (w *worker) shade() {
	t, vectors := &w.tile, w.vectors()
	for row := range min(tileSize, w.screen.size.Y-t.origin.Y) {
		owners, colours := t.owner[row*tileStride:][:tileSize], t.colour[row*tileStride:][:tileSize]
		sky := w.sky[t.origin.Y+row]
		for start := 0; start < tileSize; {
			owner, end := owners[start], start+1
			if len(t.solids) == 0 {
				end = tileSize
			}
			for end < tileSize && owners[end] == owner {
				end++
			}
			if owner == 0 {
				fill(colours[start:end], sky)
			} else if f := w.faceOf(&t.solids[owner-1]); f.uniform {
				fill(colours[start:end], f.colour)
			} else if vectors && f.scattered && end-start < packetSize {
				w.collect(f, start, row, end-start)
			} else if f.surface != 0 {
				w.shadeSurface(colours[start:end], f, start, row)
			} else {
				w.shadeClay(colours[start:end], f, start, row)
			}
			start = end
		}
	}
	for i := range t.faces {
		if f := &t.faces[i]; f.waiting.count > 0 {
			w.shadePacket(f)
		}
	}
}

func (w *worker) shadeClay(colours []uint32, f *face, column, row int) {
	if w.vectors() {
		columns, rows := runFrom(column, row)
		shadeVectors(colours, f, columns, rows)
	} else {
		f.shade(colours, float32(column), float32(row))
	}
}

func (w *worker) faceOf(c *candidate) *face {
	t := &w.tile
	if c.shading == 0 {
		t.faces = append(t.faces, face{})
		c.shading = len(t.faces)
		w.setUp(&t.faces[c.shading-1], c)
	}
	return &t.faces[c.shading-1]
}

func fill(colours []uint32, colour uint32) {
	for ; len(colours) >= 4; colours = colours[4:] {
		colours[0], colours[1], colours[2], colours[3] = colour, colour, colour, colour
	}
	for i := range colours {
		colours[i] = colour
	}
}

func (w *worker) drawStrokes(l *workerBins, index int) {
	t := &w.tile
	for _, number := range l.strokeBin.of(index) {
		switch st := &l.strokes[number]; st.kind {
		case discStroke:
			t.drawDisc(st)
		case haloedStroke:
			// Only solids have colours that a line could be lost against.
			if len(t.solids) > 0 {
				t.drawLine(w.halo(st), true)
			}
			fallthrough
		default:
			t.drawLine(st, false)
		}
	}
}

// halo is the wider stroke that goes under st. It lasts until the next call.
func (w *worker) halo(st *stroke) *stroke {
	under := &w.tile.halo
	*under = *st
	under.hidden /= 3
	under.colour, under.width = pack(w.frame.Halo), st.width+float32(haloWidth*w.screen.lineScale)
	for end, opacity := range st.opacity {
		under.opacity[end] = uint8(int(opacity) * int(w.frame.Halo.A) / 255)
	}
	return under
}

// pixels is the part of the image that the tile at origin covers, counted from the image's corner.
func (s *screen) pixels(origin image.Point) image.Rectangle {
	area := image.Rectangle{origin, origin.Add(image.Pt(tileSize, tileSize))}.Intersect(image.Rectangle{Max: s.size})
	return image.Rectangle{area.Min.Div(s.samples), area.Max.Div(s.samples)}
}

// copyOut writes the tile to the image, as the mean of each pixel's samples.
func (w *worker) copyOut() {
	area := w.screen.pixels(w.tile.origin)
	if w.vectors() && w.screen.samples == 1 && area.Dx() == tileSize {
		copyVectors(&w.dst.Pix[area.Min.Y*w.dst.Stride+4*area.Min.X], w.dst.Stride, &w.tile.colour[0], area.Dy())
		return
	}
	for y := range area.Dy() {
		out := w.dst.Pix[(area.Min.Y+y)*w.dst.Stride+4*area.Min.X:][:4*area.Dx()]
		samples := w.tile.colour[y*w.screen.samples*tileStride:]
		if w.screen.samples == 1 {
			for ; len(out) >= 8 && len(samples) >= 2; out, samples = out[8:], samples[2:] {
				binary.LittleEndian.PutUint64(out, uint64(samples[0])|uint64(samples[1])<<32|opaque|opaque<<32)
			}
			if len(out) > 0 {
				binary.LittleEndian.PutUint32(out, samples[0]|opaque)
			}
			continue
		}
		for ; len(out) >= 4 && len(samples) > tileStride+1; out, samples = out[4:], samples[2:] {
			a, b, c, d := samples[0], samples[1], samples[tileStride], samples[tileStride+1]
			outer := (a&redBlue + b&redBlue + c&redBlue + d&redBlue + 0x020002) >> 2 & redBlue
			inner := (a&green + b&green + c&green + d&green + 0x0200) >> 2 & green
			binary.LittleEndian.PutUint32(out, outer|inner|opaque)
		}
	}
}

// A packed colour has red in its lowest byte, like the image's bytes read as little-endian.
const (
	redBlue = 0x00ff00ff
	green   = 0x0000ff00
	opaque  = 0xff000000
)

func pack(c color.NRGBA) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

// blend goes weight 256ths of the way from under to over. The result has no alpha.
func blend(under, over, weight uint32) uint32 {
	// Green moves to the upper half, so that one product serves all three channels.
	const spread = redBlue | green<<32
	from, to := uint64(under)*(1<<32+1)&spread, uint64(over)*(1<<32+1)&spread
	mixed := (from<<8 + (to-from)*uint64(weight) + 0x8000_00800080) >> 8 & spread
	return uint32(mixed | mixed>>32)
}
