// Package texture keeps decoded textures with their mipmaps, within a budget of memory, and samples them.
//
// Texels stay in sRGB and are filtered as they are, which is what Godot does to make mipmaps, and what its
// Compatibility renderer does to sample them. They are converted to linear light after that, before they are lit.
package texture

import (
	"encoding/binary"
	"image"
)

// Image is a texture at every size down to one texel. It never changes.
type Image struct {
	// Levels has the largest first.
	Levels []Level
	// Opaque says that no texel has any transparency.
	Opaque bool
}

// Level is one size of an image. A texel has red in its lowest byte and alpha in its highest.
type Level struct {
	Width, Height int
	Texels        []uint32
}

// NewImage makes the mipmaps of a picture that has at least one pixel.
func NewImage(pixels *image.NRGBA) *Image {
	top := Level{Width: pixels.Rect.Dx(), Height: pixels.Rect.Dy()}
	top.Texels = make([]uint32, top.Width*top.Height)
	all := ^uint32(0)
	for y := range top.Height {
		row, texels := pixels.Pix[y*pixels.Stride:], top.Texels[y*top.Width:][:top.Width]
		for x := range texels {
			texels[x] = binary.LittleEndian.Uint32(row[4*x:])
			all &= texels[x]
		}
	}
	m := &Image{Levels: []Level{top}, Opaque: all>>24 == 0xFF}
	for last := top; ; last = m.Levels[len(m.Levels)-1] {
		if !m.Opaque {
			last.bleed()
		}
		if len(last.Texels) == 1 {
			return m
		}
		m.Levels = append(m.Levels, last.halved())
	}
}

// faintest is the alpha below which a texel's colour is taken to be meaningless.
const faintest = 20

// bleed gives each transparent texel beside a visible one that one's colour, so that filtering makes no dark fringe.
func (l *Level) bleed() {
	for i, texel := range l.Texels {
		if texel>>24 >= faintest {
			continue
		}
		for _, near := range [...]int{i - 1, i + 1, i - l.Width, i + l.Width} {
			if near >= 0 && near < len(l.Texels) && l.Texels[near]>>24 >= faintest {
				l.Texels[i] = texel&0xFF000000 | l.Texels[near]&0xFFFFFF
				break
			}
		}
	}
}

func (l *Level) halved() Level {
	half := Level{Width: max(l.Width/2, 1), Height: max(l.Height/2, 1)}
	half.Texels = make([]uint32, half.Width*half.Height)
	for y := range half.Height {
		// Spreading the rows and columns over the whole keeps a level of odd size from shifting.
		top := y * l.Height / half.Height
		upper, lower := l.Texels[top*l.Width:], l.Texels[min(top+1, l.Height-1)*l.Width:]
		out := half.Texels[y*half.Width:][:half.Width]
		for x := range out {
			left := 2 * x
			if l.Width%2 == 1 && 2*x >= half.Width {
				left++
			}
			right := min(left+1, l.Width-1)
			sum := spread(upper[left]) + spread(upper[right]) + spread(lower[left]) + spread(lower[right])
			out[x] = gather((sum + 0x0002_0002_0002_0002) >> 2)
		}
	}
	return half
}

// channels has a byte in each of four 16-bit lanes, so that one product weights all the channels of a texel.
const channels = 0x00FF_00FF_00FF_00FF

func spread(texel uint32) uint64 { return (uint64(texel) | uint64(texel)<<24) & channels }

func gather(lanes uint64) uint32 {
	lanes &= channels
	return uint32(lanes | lanes>>24)
}

// bytes is the memory that the texels take.
func (m *Image) bytes() (total int64) {
	for _, level := range m.Levels {
		total += 4 * int64(len(level.Texels))
	}
	return total
}

// within is the image without the levels that have more than so many texels.
func (m *Image) within(texels int) *Image {
	levels := m.Levels
	for len(levels) > 1 && len(levels[0].Texels) > texels {
		levels = levels[1:]
	}
	if len(levels) == len(m.Levels) {
		return m
	}
	return &Image{append([]Level(nil), levels...), m.Opaque} // a copy, so that the dropped levels can be freed
}

// Thumbnail is the largest level that fits in a square.
func (m *Image) Thumbnail(side int) *image.NRGBA {
	level := m.Levels[0]
	for i := 1; i < len(m.Levels) && max(level.Width, level.Height) > side; i++ {
		level = m.Levels[i]
	}
	pixels := image.NewNRGBA(image.Rect(0, 0, level.Width, level.Height))
	for i, texel := range level.Texels {
		binary.LittleEndian.PutUint32(pixels.Pix[4*i:], texel)
	}
	return pixels
}
