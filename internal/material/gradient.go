package material

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scenescope/scenescope/internal/srgb"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

type gradientStop struct {
	offset float32
	color  geom.Color
}

// gradient is a Gradient resource. Cubic and Oklab interpolation are drawn as linear, in sRGB.
type gradient struct {
	stops                 []gradientStop
	constant, inLinearRGB bool
}

// readGradient gives the default, from black to white, for nil.
func readGradient(r *model.Resource) gradient {
	if r.Class() != "Gradient" {
		return gradient{stops: []gradientStop{{0, geom.Color{0, 0, 0, 1}}, {1, geom.White()}}}
	}
	g := gradient{constant: r.Int("interpolation_mode") == 1, inLinearRGB: r.Int("interpolation_color_space") == 1}
	offsets, colors := r.Value("offsets").AppendFloats(nil), r.Value("colors").AppendFloats(nil)
	for i := range min(len(offsets), len(colors)/4) {
		g.stops = append(g.stops, gradientStop{offsets[i], geom.Color(colors[4*i:])})
	}
	slices.SortStableFunc(g.stops, func(a, b gradientStop) int { return cmp.Compare(a.offset, b.offset) })
	return g
}

func (g *gradient) at(offset float32) geom.Color {
	next := slices.IndexFunc(g.stops, func(s gradientStop) bool { return s.offset > offset })
	switch {
	case len(g.stops) == 0:
		return geom.Color{0, 0, 0, 1}
	case next < 0:
		return g.stops[len(g.stops)-1].color
	case next == 0 || g.constant:
		return g.stops[max(next-1, 0)].color
	}
	from, to := g.stops[next-1], g.stops[next]
	share := (offset - from.offset) / (to.offset - from.offset)
	if g.inLinearRGB {
		return srgb.EncodeColor(mix(srgb.DecodeColor(from.color), srgb.DecodeColor(to.color), share))
	}
	return mix(from.color, to.color, share)
}

func mix(a, b geom.Color, share float32) geom.Color { return a.Add(b.Sub(a).Mul(share)) }

func setPixel(pixels *image.NRGBA, i int, c geom.Color) {
	for channel, value := range c {
		pixels.Pix[4*i+channel] = uint8(mgl32.Clamp(value, 0, 1)*255 + 0.5)
	}
}

func drawGradient(r *model.Resource) (*image.NRGBA, error) {
	pixels, err := newPixels(r)
	if err != nil {
		return nil, err
	}
	g, size := readGradient(r.Resource("gradient")), pixels.Rect.Size()
	offset := func(p geom.Vec2) float32 { return p[0] }
	if r.Class() == "GradientTexture2D" {
		offset = gradientFill(r)
	}
	for i := range size.X * size.Y {
		p := geom.Vec2{float32(i%size.X) / float32(max(size.X-1, 1)), float32(i/size.X) / float32(max(size.Y-1, 1))}
		setPixel(pixels, i, g.at(offset(p)))
	}
	return pixels, nil
}

// gradientFill maps a UV of a GradientTexture2D to its offset in the gradient.
func gradientFill(r *model.Resource) func(geom.Vec2) float32 {
	const radial, square, conic = 1, 2, 3
	const repeats, mirrors = 1, 2
	from, fill, repeat := vec2(r.Properties, "fill_from"), r.Int("fill"), r.Int("repeat")
	span := vec2(r.Properties, "fill_to").Sub(from)
	largest := func(v geom.Vec2) float32 { return max(mgl32.Abs(v[0]), mgl32.Abs(v[1])) }
	return func(p geom.Vec2) float32 {
		p = p.Sub(from)
		offset := float64(p.Dot(span) / span.LenSqr())
		switch {
		case span == geom.Vec2{}:
			return 0
		case fill == radial:
			offset = float64(p.Len() / span.Len())
		case fill == square:
			offset = float64(largest(p) / largest(span))
		case fill == conic:
			offset = math.Mod(math.Atan2(float64(span[0]*p[1]-span[1]*p[0]), float64(span.Dot(p)))/(2*math.Pi)+1, 1)
		}
		switch repeat {
		case repeats:
			offset -= math.Floor(offset)
		case mirrors:
			offset = math.Abs(math.Remainder(offset, 2))
		}
		return float32(offset)
	}
}
