package place

import (
	"iter"
	"math"

	"github.com/scenescope/scenescope/internal/noise"
	"github.com/scenescope/scenescope/model/curve"
	"github.com/scenescope/scenescope/model/geom"
)

// Pattern lays out the points of a repeater.
type Pattern interface {
	// Count gives the number of candidates, and the addon's estimate of how many are kept.
	Count() (candidates, estimate float64)
	// Points yields each candidate, for a template of this size, and whether it is kept.
	Points(size geom.Vec3) iter.Seq2[geom.Vec3, bool]
	// Jitters reports whether position_jitter applies.
	Jitters() bool
}

// Grid is a CSGGridPattern.
type Grid struct {
	Counts          [3]int
	Spacing         geom.Vec3
	UseTemplateSize bool
}

func (g Grid) Jitters() bool { return true }

func (g Grid) Count() (candidates, estimate float64) {
	n := cellCount(g.Counts)
	return n, n
}

func (g Grid) Points(size geom.Vec3) iter.Seq2[geom.Vec3, bool] {
	pitch := g.Spacing
	if g.UseTemplateSize {
		pitch = pitch.Add(size)
	}
	return func(yield func(geom.Vec3, bool) bool) {
		for cell := range cells([3]int{max(1, g.Counts[0]), max(1, g.Counts[1]), max(1, g.Counts[2])}) {
			if !yield(vector(cell[0]*float64(pitch[0]), cell[1]*float64(pitch[1]), cell[2]*float64(pitch[2])), true) {
				return
			}
		}
	}
}

func cellCount(counts [3]int) float64 {
	return float64(max(1, counts[0])) * float64(max(1, counts[1])) * float64(max(1, counts[2]))
}

// cells yields indices with x varying slowest.
func cells(counts [3]int) iter.Seq[[3]float64] {
	return func(yield func([3]float64) bool) {
		for i := range counts[0] {
			for j := range counts[1] {
				for k := range counts[2] {
					if !yield([3]float64{float64(i), float64(j), float64(k)}) {
						return
					}
				}
			}
		}
	}
}

// Circular is a CSGCircularPattern.
type Circular struct {
	Radius, LayerHeight, LayerSpacing float64
	Spokes, Layers                    int
}

func (c Circular) Jitters() bool { return false }

func (c Circular) Count() (candidates, estimate float64) {
	n := cellCount([3]int{c.Spokes, c.Layers})
	return n, n
}

func (c Circular) Points(size geom.Vec3) iter.Seq2[geom.Vec3, bool] {
	radius, rise := max(0, c.Radius), positiveOr(c.LayerHeight, size[1])+max(0, c.LayerSpacing)
	return func(yield func(geom.Vec3, bool) bool) {
		if c.Spokes <= 1 {
			yield(geom.Vec3{}, true)
			return
		}
		for cell := range cells([3]int{c.Spokes, max(1, c.Layers), 1}) {
			sin, cos := math.Sincos(cell[0] * tau / float64(c.Spokes))
			if !yield(vector(cos*radius, cell[1]*rise, sin*radius), true) {
				return
			}
		}
	}
}

func positiveOr(value float64, fallback float32) float64 {
	if value > 0 {
		return value
	}
	return float64(fallback)
}

// Spiral is a CSGSpiralPattern.
type Spiral struct {
	Turns, StartRadius, EndRadius, Height float64
	// RadiusCurve is empty for a radius that grows evenly.
	RadiusCurve curve.Curve
	Steps       int
}

func (s Spiral) Jitters() bool { return false }

func (s Spiral) Count() (candidates, estimate float64) {
	n := float64(max(2, s.Steps))
	return n, n
}

func (s Spiral) Points(size geom.Vec3) iter.Seq2[geom.Vec3, bool] {
	n, start, height := max(2, s.Steps), max(0, s.StartRadius), positiveOr(s.Height, size[1])
	growth := max(start, s.EndRadius) - start
	return func(yield func(geom.Vec3, bool) bool) {
		for i := range n {
			t := float64(i) / float64(n-1)
			weight := t
			if len(s.RadiusCurve) > 0 {
				weight = min(max(float64(s.RadiusCurve.Sample(float32(t))), 0), 1)
			}
			radius := start + float64(growth*weight)
			sin, cos := math.Sincos(t * max(0.1, s.Turns) * tau)
			if !yield(vector(cos*radius, t*height, sin*radius), true) {
				return
			}
		}
	}
}

// Noise is a CSGNoisePattern.
type Noise struct {
	Field           noise.Noise
	Bounds          geom.Vec3
	Density         [3]int
	Threshold       float64
	UseTemplateSize bool
	// Toolkit selects CSG Toolkit's use of the template size: it moves the kept points and not the samples.
	Toolkit bool
}

func (n Noise) Jitters() bool { return true }

func (n Noise) Count() (candidates, estimate float64) {
	count := cellCount(n.Density)
	return count, math.Trunc(count * (1 - n.Threshold))
}

func (n Noise) Points(size geom.Vec3) iter.Seq2[geom.Vec3, bool] {
	var pitch, push geom.Vec3
	extent := n.Bounds
	for axis, count := range n.Density {
		pitch[axis] = float32(float64(n.Bounds[axis]) / float64(max(1, count)))
		if n.UseTemplateSize && n.Toolkit {
			push[axis] = size[axis]
		} else if n.UseTemplateSize {
			pitch[axis] = max(pitch[axis], size[axis])
			extent[axis] = float32(float64(pitch[axis]) * float64(count))
		}
	}
	return func(yield func(geom.Vec3, bool) bool) {
		for cell := range cells(n.Density) {
			var sample, point geom.Vec3
			for axis, i := range cell {
				sample[axis] = -extent[axis]/2 + float32((i+0.5)*float64(pitch[axis]))
				point[axis] = sample[axis] + float32(push[axis]*float32(i))
			}
			if !yield(point, (float64(float32(n.Field.At(sample)))+1)/2 >= n.Threshold) {
				return
			}
		}
	}
}
