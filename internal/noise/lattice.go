package noise

import "math"

// vec is a position in lattice units. A lattice point is a vec of whole numbers.
type vec [3]float64

func (v vec) plus(w vec) vec    { return vec{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }
func (v vec) minus(w vec) vec   { return vec{v[0] - w[0], v[1] - w[1], v[2] - w[2]} }
func (v vec) dot(w vec) float64 { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }
func (v vec) floor() vec        { return vec{math.Floor(v[0]), math.Floor(v[1]), math.Floor(v[2])} }
func (v vec) round() vec        { return vec{math.Round(v[0]), math.Round(v[1]), math.Round(v[2])} }

func (v vec) times(s float64) vec { return vec{v[0] * s, v[1] * s, v[2] * s} }

// only is v with the other two axes at zero.
func (v vec) only(axis int) (part vec) {
	part[axis] = v[axis]
	return part
}

func hashCell(seed, i, j, k int32) int32 {
	return (seed ^ i*501125321 ^ j*1136930381 ^ k*1720413743) * 0x27D4EB2D
}

func hash(seed int32, point vec) int32 {
	return hashCell(seed, int32(int64(point[0])), int32(int64(point[1])), int32(int64(point[2])))
}

// valueOf turns a hash into a number from -1 to 1.
func valueOf(h int32) float64 {
	h *= h
	return float64(h^h<<19) / (1 << 31)
}

func scalar(seed int32, point vec) float64 { return valueOf(hash(seed, point)) }

// gradients point at the middles of a cube's edges.
var gradients = [12]vec{
	{0, 1, 1}, {0, -1, 1}, {0, 1, -1}, {0, -1, -1},
	{1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1},
	{1, 1, 0}, {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0},
}

// slope is the rise of a lattice point's gradient over an offset.
func slope(seed int32, point, offset vec) float64 {
	h := hash(seed, point)
	pick := (h ^ h>>15) >> 2 & 63
	if pick >= 60 {
		pick = [4]int32{8, 1, 9, 3}[pick-60]
	}
	return gradients[pick%12].dot(offset)
}

// blend weighs the eight corners of the cell around p.
func blend(p vec, ease func(float64) float64, at func(corner vec) float64) (sum float64) {
	low := p.floor()
	t := vec{ease(p[0] - low[0]), ease(p[1] - low[1]), ease(p[2] - low[2])}
	for bits := range 8 {
		corner, weight := low, 1.0
		for axis := range corner {
			if bits>>axis&1 == 1 {
				corner[axis]++
				weight *= t[axis]
			} else {
				weight *= 1 - t[axis]
			}
		}
		sum += weight * at(corner)
	}
	return sum
}

func value(seed int32, p vec) float64 {
	return blend(p, func(t float64) float64 { return t * t * (3 - 2*t) },
		func(corner vec) float64 { return scalar(seed, corner) })
}

func perlin(seed int32, p vec) float64 {
	return 0.9649214148521423 * blend(p, func(t float64) float64 { return t * t * t * (t*(6*t-15) + 10) },
		func(corner vec) float64 { return slope(seed, corner, p.minus(corner)) })
}

func valueCubic(seed int32, p vec) float64 {
	low := p.floor()
	along := func(axis int, at func(step float64) float64) float64 {
		a, b, c, d := at(-1), at(0), at(1), at(2)
		t, lead := p[axis]-low[axis], d-c-a+b
		return ((lead*t+a-b-lead)*t+c-a)*t + b
	}
	return along(2, func(z float64) float64 {
		return along(1, func(y float64) float64 {
			return along(0, func(x float64) float64 { return scalar(seed, low.plus(vec{x, y, z})) })
		})
	}) / 3.375
}

func cellular(seed int32, p vec) float64 {
	centre, nearest := p.round(), math.Inf(1)
	for i := range 27 {
		cell := centre.plus(vec{float64(i%3 - 1), float64(i/3%3 - 1), float64(i/9 - 1)})
		offset := cell.minus(p).plus(cellVectors[hash(seed, cell)>>2&255].times(0.39614353))
		nearest = min(nearest, offset.dot(offset))
	}
	return math.Sqrt(nearest) - 1
}
