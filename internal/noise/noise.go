// Package noise gives the values of Godot's FastNoiseLite: in space for the noise pattern of a repeater, and on a
// plane for textures.
package noise

import "math"

// Kind is a noise_type.
type Kind int

// The kinds, numbered as Godot saves them.
const (
	Simplex Kind = iota
	SimplexSmooth
	Cellular
	Perlin
	ValueCubic
	Value
)

// Fractal is a fractal_type.
type Fractal int

// The fractals, numbered as Godot saves them.
const (
	Single Fractal = iota
	FBm
	Ridged
	PingPong
)

// Noise is 3D noise from about -1 to 1. The settings that a noise pattern cannot reach have Godot's defaults.
type Noise struct {
	Kind      Kind
	Fractal   Fractal
	Seed      int32
	Frequency float32
	Octaves   int
}

// At is get_noise_3d.
func (n Noise) At(position [3]float32) float64 {
	p := n.latticePoint(position)
	if n.Fractal < FBm || n.Fractal > PingPong {
		return n.base(n.Seed, p)
	}
	var sum, total float64
	weight := 1.0
	// Past 32 octaves a term is far below what a float32 result can hold.
	for octave := range min(n.Octaves, 32) {
		sum += weight * n.Fractal.term(n.base(n.Seed+int32(octave), p), 2)
		total += weight
		weight /= 2
		p = vec{2 * p[0], 2 * p[1], 2 * p[2]}
	}
	return sum / max(total, 1)
}

// latticePoint rounds as Godot does, because an error here is multiplied by every octave.
func (n Noise) latticePoint(position [3]float32) vec {
	x, y, z := float32(position[0]*n.Frequency), float32(position[1]*n.Frequency), float32(position[2]*n.Frequency)
	if n.Kind == Simplex || n.Kind == SimplexSmooth {
		r := float32((x + y + z) * (2.0 / 3))
		x, y, z = r-x, r-y, r-z
	}
	return vec{float64(x), float64(y), float64(z)}
}

func (f Fractal) term(v, pingPongStrength float64) float64 {
	switch f {
	case Ridged:
		return 1 - 2*math.Abs(v)
	case PingPong:
		return 2*math.Abs(math.Remainder((v+1)*pingPongStrength, 2)) - 1
	}
	return v
}

func (n Noise) base(seed int32, p vec) float64 {
	switch n.Kind {
	case Simplex:
		return simplex(seed, p)
	case SimplexSmooth:
		return simplexSmooth(seed, p)
	case Cellular:
		return cellular(seed, p)
	case Perlin:
		return perlin(seed, p)
	case ValueCubic:
		return valueCubic(seed, p)
	case Value:
		return value(seed, p)
	}
	return 0
}
