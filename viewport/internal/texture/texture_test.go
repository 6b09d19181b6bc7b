package texture

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"
)

func noisy(random *rand.Rand, width, height int) *Image {
	pixels := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range pixels.Pix {
		pixels.Pix[i] = uint8(random.Uint32())
	}
	return NewImage(pixels)
}

func TestFilteringAndWrapping(t *testing.T) {
	const black, white, grey = 0xff000000, 0xffffffff, 0xff808080
	stripes := &Image{Levels: []Level{{Width: 2, Height: 1, Texels: []uint32{black, white}}}}
	for name, c := range map[string]struct {
		sampler Sampler
		want    []uint32
	}{
		"nearest":   {Sampler{Nearest: true}, []uint32{black, white, white, white, white}},
		"clamped":   {Sampler{}, []uint32{black, grey, white, white, white}},
		"repeating": {Sampler{Repeat: true}, []uint32{black, grey, white, grey, black}},
	} {
		got := make([]uint32, 5)
		c.sampler.Image = stripes
		c.sampler.Sample(got, 0, Ramp{U: 0.25, V: 0.5, StepU: 0.25}, false)
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %x, want %x", name, got, c.want)
		}
	}
}

func TestVectorLoopsGiveTheSameTexels(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("this processor has no AVX2")
	}
	random := rand.New(rand.NewPCG(1, 2))
	images := []*Image{noisy(random, 64, 16), noisy(random, 37, 50), noisy(random, 1, 1)}
	for i := range 20_000 {
		s := Sampler{Image: images[i%3], Nearest: random.IntN(2) == 0, Repeat: random.IntN(2) == 0}
		number := func() float32 { return (random.Float32() - 0.3) * [...]float32{0.01, 0.02, 1, 1e5}[random.IntN(4)] }
		ramp, level := Ramp{0.5 + number(), 0.5 + number(), number(), number()}, random.IntN(len(s.Image.Levels))
		length, weight := 1+random.IntN(32), random.Uint32N(257)
		var results [2][]uint32
		for k := range results {
			other := make([]uint32, length, 40)
			results[k] = make([]uint32, length, 40)
			s.Sample(results[k], level, ramp, k == 1)
			s.Sample(other, 0, ramp, k == 1)
			MixAll(results[k], other, weight, k == 1)
		}
		if !slices.Equal(results[0], results[1]) {
			t.Fatalf("%+v along %v: %x in Go, %x in vectors", s, ramp, results[0], results[1])
		}
	}
}

func TestASmallerImageKeepsItsSmallestLevels(t *testing.T) {
	whole := noisy(rand.New(rand.NewPCG(1, 2)), 64, 16)
	small := whole.within(100)
	if top := small.Levels[0]; top.Width != 16 || top.Height != 4 || small.bytes() != 4*(64+16+4+2+1) {
		t.Errorf("it starts at %dx%d, and takes %d bytes", top.Width, top.Height, small.bytes())
	}
}
