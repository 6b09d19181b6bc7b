package noise

import (
	"math"
	"sync"
)

// Plane is 2D noise, for textures. Its cellular noise has the right character but other cells than Godot's, and
// domain warp is left out.
type Plane struct {
	Kind                               Kind
	Fractal                            Fractal
	Seed                               int32
	Octaves                            int
	Frequency, Lacunarity, Gain        float64
	WeightedStrength, PingPongStrength float64
}

// DefaultPlane is a new FastNoiseLite.
func DefaultPlane() Plane {
	return Plane{
		Kind: SimplexSmooth, Fractal: FBm, Octaves: 5, Frequency: 0.01, Lacunarity: 2, Gain: 0.5, PingPongStrength: 2,
	}
}

// At is get_noise_2d.
func (n Plane) At(x, y float64) float64 {
	x, y = x*n.Frequency, y*n.Frequency
	if n.Fractal == Single {
		return n.Kind.at(n.Seed, x, y)
	}
	var sum, total float64
	amplitude, plain := 1.0, 1.0 // plain leaves the weighting out
	for octave := range max(n.Octaves, 1) {
		term := n.Fractal.term(n.Kind.at(n.Seed+int32(octave), x, y), n.PingPongStrength)
		sum, total = sum+amplitude*term, total+plain
		amplitude *= n.Gain * lerp(1, min(term+1, 2)/2, n.WeightedStrength)
		x, y, plain = x*n.Lacunarity, y*n.Lacunarity, plain*math.Abs(n.Gain)
	}
	return sum / total
}

func (k Kind) at(seed int32, x, y float64) float64 {
	switch k {
	case Simplex:
		return 99.83685446303647 * simplex2D(seed, x, y, 1.0/2)
	case SimplexSmooth:
		return 18.24196194486065 * simplex2D(seed, x, y, 2.0/3)
	}
	column, row := math.Floor(x), math.Floor(y)
	i, j, x, y := int32(column), int32(row), x-column, y-row
	switch k {
	case Perlin:
		quintic := func(t float64) float64 { return t * t * t * (t*(6*t-15) + 10) }
		edge := func(j int32, y float64) float64 {
			return lerp(slope2D(seed, i, j, x, y), slope2D(seed, i+1, j, x-1, y), quintic(x))
		}
		return 1.4247691104677813 * lerp(edge(j, y), edge(j+1, y-1), quintic(y))
	case Value:
		edge := func(j int32) float64 { return lerp(valueAt(seed, i, j), valueAt(seed, i+1, j), x*x*(3-2*x)) }
		return lerp(edge(j), edge(j+1), y*y*(3-2*y))
	case ValueCubic:
		return cubic(y, func(dj int32) float64 {
			return cubic(x, func(di int32) float64 { return valueAt(seed, i+di, j+dj) })
		}) / (1.5 * 1.5)
	}
	return cellular2D(seed, i, j, x, y)
}

func lerp(a, b, t float64) float64 { return a + (b-a)*t }

// cubic interpolates between the values at 0 and 1, minding those at -1 and 2.
func cubic(t float64, at func(int32) float64) float64 {
	a, b, c, d := at(-1), at(0), at(1), at(2)
	p := d - c - a + b
	return ((p*t+a-b-p)*t+c-a)*t + b
}

func valueAt(seed, i, j int32) float64 { return valueOf(hashCell(seed, i, j, 0)) }

// gradients2D are 24 evenly spaced directions five times over, and then 8 more.
var gradients2D = sync.OnceValue(func() (table *[128][2]float64) {
	table = new([128][2]float64)
	for i := range table {
		degrees := 7.5 + 15*float64(i)
		if i >= 120 {
			degrees = 22.5 + 45*float64(i-120)
		}
		table[i][0], table[i][1] = math.Sincos(degrees * math.Pi / 180)
	}
	return table
})

// slope2D is the height, at an offset from a lattice point, of that point's gradient.
func slope2D(seed, i, j int32, x, y float64) float64 {
	h := hashCell(seed, i, j, 0)
	g := &gradients2D()[(h^h>>15)>>1&127]
	return g[0]*x + g[1]*y
}

// simplex2D sums the gradients of the points of a triangular lattice that lie within a squared radius.
func simplex2D(seed int32, x, y, reach float64) (sum float64) {
	const skew, unskew = 0.3660254037844386, 0.21132486540518713
	column, row := int32(math.Floor(x+(x+y)*skew)), int32(math.Floor(y+(x+y)*skew))
	for i := column - 1; i <= column+2; i++ {
		for j := row - 1; j <= row+2; j++ {
			shift := float64(i+j) * unskew
			dx, dy := x-float64(i)+shift, y-float64(j)+shift
			if falloff := reach - dx*dx - dy*dy; falloff > 0 {
				sum += falloff * falloff * falloff * falloff * slope2D(seed, i, j, dx, dy)
			}
		}
	}
	return sum
}

// cellular2D is the distance to the nearest of some jittered lattice points, less 1.
func cellular2D(seed, i, j int32, x, y float64) float64 {
	const jitter = 0.437
	nearest := math.Inf(1)
	for di := int32(-1); di <= 2; di++ {
		for dj := int32(-1); dj <= 2; dj++ {
			dx := float64(di) - x + jitter*slope2D(seed, i+di, j+dj, 1, 0)
			dy := float64(dj) - y + jitter*slope2D(seed, i+di, j+dj, 0, 1)
			nearest = min(nearest, dx*dx+dy*dy)
		}
	}
	return math.Sqrt(nearest) - 1
}
