package trace

import (
	"math"

	"github.com/scenescope/scenescope/app/film/internal/collide"
)

const (
	// Lanes is the number of rays in a tile, and vectorLanes that in an AVX2 register.
	Lanes       = 64
	vectorLanes = 8
	burstSteps  = 16
	tableSize   = 512
)

// row is the state of every lane at the start of one step.
type row struct{ px, py, pz, vx, vy, vz, travelled [Lanes]float32 }

func (r *row) position(lane int) Vec  { return Vec{X: r.px[lane], Y: r.py[lane], Z: r.pz[lane]} }
func (r *row) direction(lane int) Vec { return Vec{X: r.vx[lane], Y: r.vy[lane], Z: r.vz[lane]} }

func (r *row) set(lane int, p, v Vec, travelled float32) {
	r.px[lane], r.py[lane], r.pz[lane], r.travelled[lane] = p.X, p.Y, p.Z, travelled
	r.vx[lane], r.vy[lane], r.vz[lane] = v.X, v.Y, v.Z
}

// table is a field as a burst reads it, with its size of acceleration in straight pieces. The slope of a piece that is
// too far from the curve is NaN, which spoils any ray that comes there, and so hands it to step.
type table struct {
	centre                 Vec
	reach, inner, perMetre float32
	boxed                  int32
	localFromWorld         collide.Affine
	half                   Vec
	pieces                 [tableSize + 1]struct{ value, slope float32 }
}

func (f *Field) newTable() *table {
	const tolerance = 2e-5
	width := max(epsilon, f.ROuter-f.RInner)
	t := &table{centre: f.Centre, reach: f.reach(), inner: f.RInner, perMetre: tableSize / width}
	if f.Box != nil {
		t.boxed, t.localFromWorld, t.half = 1, f.Box.LocalFromWorld, f.Box.Half
	}
	at := func(x float32) float32 { return f.Falloff(f.RInner + float32(width*(x/tableSize))) }
	start := at(0)
	for i := range tableSize {
		middle, end := at(float32(i)+0.5), at(float32(i+1))
		t.pieces[i].value, t.pieces[i].slope = start*f.Strength, f.Strength*(end-start)
		if !(abs((start+end)/2-middle) <= tolerance*max(1, abs(middle))) {
			t.pieces[i].slope = float32(math.NaN())
		}
		start = end
	}
	t.pieces[tableSize].value = start * f.Strength
	return t
}

// constants are the settings of a burst, each repeated to fill a register.
type constants struct {
	length, shortest, longest, gain, boost, lowCurvatureSquared, maxDistance [vectorLanes]float32
	one, mostAcceleration, epsilon, tableSize, withoutSign                   [vectorLanes]float32
}

func constantsOf(s *Stepping) constants {
	all := func(x float32) [vectorLanes]float32 { return [...]float32{x, x, x, x, x, x, x, x} }
	low := max(s.LowCurvature, 0)
	if !(s.Boost > 1) {
		low = 0
	}
	return constants{
		all(s.Length), all(s.Shortest), all(s.Longest), all(s.AdaptGain), all(s.Boost), all(low * low),
		all(s.MaxDistance), all(1), all(mostAcceleration), all(epsilon), all(tableSize),
		all(math.Float32frombits(1<<31 - 1)),
	}
}

// kernel is the memory of a burst.
type kernel struct {
	rows [burstSteps + 1]row
	// The acceleration and the length of the step that is being taken.
	ax, ay, az [Lanes]float32
	h          [Lanes]float32 //nolint:unused // Only the assembly keeps it between its two passes.
	// low and high bound every position so far, by axis, in any of their lanes.
	low, high [3][vectorLanes]float32
	constants
}

// pull adds a field to the acceleration of some lanes, which are a multiple of eight. It gives a bit for each lane in
// which the field acts. This and advance do what their twins in assembly do, to the last bit.
func (k *kernel) pull(from *row, t *table, lanes int) (acts uint64) {
	box := Box{LocalFromWorld: t.localFromWorld, Half: t.half}
	for i := range lanes {
		inward := t.centre.Sub(from.position(i))
		r := inward.Length()
		if !(r >= epsilon && r < t.reach) || t.boxed != 0 && !box.holds(from.position(i)) {
			continue
		}
		x := lesser(greater((r-t.inner)*t.perMetre, 0), tableSize)
		piece := int32(x)
		share := inward.Times((t.pieces[piece].value + float32(t.pieces[piece].slope*(x-float32(piece)))) / r)
		k.ax[i], k.ay[i], k.az[i], acts = k.ax[i]+share.X, k.ay[i]+share.Y, k.az[i]+share.Z, acts|1<<i
	}
	return acts
}

// lesser and greater give b if either is NaN, as the processor's instructions do.
func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// advance takes a step, and clears the acceleration. One that would have to be cut off spoils its lane.
func (k *kernel) advance(from, to *row, lanes int) {
	for i := range lanes {
		a, v := Vec{X: k.ax[i], Y: k.ay[i], Z: k.az[i]}, from.direction(i)
		size, side := a.Length(), across(a, v)
		h := greater(lesser(k.length[0]/(1+float32(size*k.gain[0])), k.longest[0]), k.shortest[0])
		if side.Dot(side) < k.lowCurvatureSquared[0] {
			h = lesser(h*k.boost[0], k.longest[0])
		}
		h = lesser(h, k.maxDistance[0]-from.travelled[i])
		if !(size <= mostAcceleration) {
			h = float32(math.NaN())
		}
		v = v.Add(a.Times(h))
		v = v.Times(1 / v.Length())
		p := from.position(i).Add(v.Times(h))
		to.set(i, p, v, from.travelled[i]+h)
		k.ax[i], k.ay[i], k.az[i] = 0, 0, 0
		for axis, at := range [3]float32{p.X, p.Y, p.Z} {
			k.low[axis][0], k.high[axis][0] = lesser(at, k.low[axis][0]), greater(at, k.high[axis][0])
		}
	}
}
