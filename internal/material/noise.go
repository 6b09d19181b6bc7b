package material

import (
	"image"
	"slices"

	"github.com/scenescope/scenescope/internal/noise"
	"github.com/scenescope/scenescope/model"
)

// readNoise reads a FastNoiseLite. For any other resource it gives that class's defaults.
func readNoise(r *model.Resource) func(x, y float64) float64 {
	if r.Class() != "FastNoiseLite" {
		return noise.DefaultPlane().At
	}
	n, offset := noise.Plane{
		Kind: noise.Kind(r.Int("noise_type")), Fractal: noise.Fractal(r.Int("fractal_type")),
		Seed: int32(r.Int("seed")), Frequency: r.Float64("frequency"), Octaves: int(min(r.Int("fractal_octaves"), 10)),
		Lacunarity: r.Float64("fractal_lacunarity"), Gain: r.Float64("fractal_gain"),
		WeightedStrength: r.Float64("fractal_weighted_strength"),
		PingPongStrength: r.Float64("fractal_ping_pong_strength"),
	}, r.Vec3("offset")
	return func(x, y float64) float64 { return n.At(x+float64(offset[0]), y+float64(offset[1])) }
}

// mostNoisePixels is the side past which a noise texture is sampled more coarsely, to keep it quick.
const mostNoisePixels = 1024

func drawNoise(r *model.Resource) (*image.NRGBA, error) {
	size := r.TextureSize()
	if err := checkSize(size); err != nil {
		return nil, err
	}
	step := float64(max(size[0], size[1], mostNoisePixels)) / mostNoisePixels
	width, height := float64(size[0]), float64(size[1])
	pixels := image.NewNRGBA(image.Rect(0, 0, max(int(width/step), 1), max(int(height/step), 1)))
	at := readNoise(r.Resource("noise"))
	if r.Bool("seamless") {
		at = seamless(at, width, height, r.Float64("seamless_blend_skirt"))
	}
	values := make([]float64, len(pixels.Pix)/4)
	for i := range values {
		values[i] = at(float64(i%pixels.Rect.Dx())*step, float64(i/pixels.Rect.Dx())*step)
	}
	low, high := -1.0, 1.0
	if r.Bool("normalize") {
		low, high = slices.Min(values), slices.Max(values)
	}
	ramp, inverted := readGradient(r.Resource("color_ramp")), r.Bool("invert")
	for i, value := range values {
		share := float32((value - low) / max(high-low, 1e-9))
		if inverted {
			share = 1 - share
		}
		setPixel(pixels, i, ramp.at(share))
	}
	return pixels, nil
}

// seamless makes noise tile, as Godot does: it swaps the quarters of the picture, and fades over the seams that then
// cross its middle. skirt is the share of each side that the fade takes.
func seamless(at func(x, y float64) float64, width, height, skirt float64) func(x, y float64) float64 {
	fade := func(position, side float64, sample func(float64) float64) float64 {
		position += side / 2
		if position < side {
			return sample(position)
		}
		t := (position - side) / max(skirt*side, 1)
		if t >= 1 {
			return sample(position - side)
		}
		share := t * t * (3 - 2*t)
		return sample(position)*(1-share) + sample(position-side)*share
	}
	return func(x, y float64) float64 {
		return fade(y, height, func(y float64) float64 {
			return fade(x, width, func(x float64) float64 { return at(x, y) })
		})
	}
}
