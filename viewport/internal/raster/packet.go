package raster

// A small triangle covers runs of two or three samples, which would leave most lanes of the vector loops idle. So its
// short runs are collected, and shaded eight samples at a time wherever they lie.

const packetSize = 8

// packet is up to eight samples of a tile, with a byte for the column and the row of each.
type packet struct {
	columns, rows uint64
	count         int
}

const eachByte = 0x01010101_01010101

// runFrom is the first eight samples of a run.
func runFrom(column, row int) (columns, rows uint64) {
	return uint64(column)*eachByte + 0x07060504_03020100, uint64(row) * eachByte
}

// collect adds a run to a face's packet, and shades that whenever it is full.
func (w *worker) collect(f *face, column, row, length int) {
	p := &f.waiting
	for x := column; x < column+length; x++ {
		p.columns, p.rows, p.count = p.columns<<8|uint64(x), p.rows<<8|uint64(row), p.count+1
		if p.count == packetSize {
			w.shadePacket(f)
		}
	}
}

func (w *worker) shadePacket(f *face) {
	t, p := &w.tile, &f.waiting
	const white = ^uint32(0)
	colours := [packetSize]uint32{white, white, white, white, white, white, white, white}
	if f.material != nil {
		shadeVectors(colours[:], f, p.columns, p.rows)
	}
	if f.surface != 0 {
		lightVectors(colours[:], &t.surfaces[f.surface-1], &t.run, p.columns, p.rows)
	}
	for i, colour := range colours[:p.count] {
		t.colour[int(uint8(p.rows>>(8*i)))*tileStride+int(uint8(p.columns>>(8*i)))] = colour
	}
	p.count = 0
}
