package trace

import "math"

// Metric is the renderer's metric transport, which steers every ray toward one centre, at any distance.
type Metric struct {
	Centre Vec
	// Radius is the unit of the steering law's distances, and Strength the least weight that it has.
	Radius, Strength float32
	// ImpactLaw chooses the second of the two steering laws.
	ImpactLaw bool

	// A step is halved up to Subdivisions times, while it turns by more than MostTurn radians or errs by more than
	// MostError.
	Subdivisions                       int
	CurvatureGain, MostTurn, MostError float32
}

// steer turns the sum of the fields into the acceleration of a ray at p with the direction v.
func (m *Metric) steer(p, v, a Vec, stepLength float32) Vec {
	const mostTurn = 0.08
	inward := m.Centre.Sub(p)
	e := across(inward, v)
	gain := m.gain(float64(e.Length()/m.Radius), float64(inward.Length()/m.Radius))
	turn := min(mostTurn, max(m.Strength, a.Length())*stepLength*gain)
	if !(turn > 0) {
		return a
	}
	return unit(v.Add(unit(e, Vec{}).Times(turn)), v).Sub(v).Times(1 / stepLength)
}

// gain is the steering law, for an impact parameter q and a distance rho.
func (m *Metric) gain(q, rho float64) float32 {
	rise := func(x float64) float64 {
		if x > 20 { // exp(-x) is lost in rounding
			return 1
		}
		return 1 - math.Exp(-x)
	}
	if !m.ImpactLaw {
		return float32(8 * q / (q + 0.35) * rise(4*rho*rho) / (1 + 0.6*rho*rho))
	}
	band := (q - 0.95) / 0.55
	return float32(12 * rise(q*q/(0.22*0.22)) / ((1 + band*band*band*band) * (1 + 0.18*q*q) * (1 + 0.18*rho*rho)))
}

// Angle is that between two directions of length 1, in radians. It keeps its digits where they are nearly the same.
func Angle(a, b Vec) float32 {
	half := a.Sub(b).Length() / 2
	if half < 0.05 { // two terms of the arc sine are exact in 32 bits
		return 2 * (half + half*half*half/6)
	}
	return 2 * float32(math.Asin(float64(min(half, 1))))
}

// metricStep takes two half steps, and shortens them while they differ too much from a whole one.
func (s *stepper) metricStep(r *Ray, a Vec, h float32) (length float32, next, direction Vec) {
	m := s.Metric
	h = s.clamp(h / (1 + float32(across(a, r.V).Length()*s.AdaptGain*m.CurvatureGain)))
	h = min(h, s.MaxDistance-r.Travelled)
	for halved := 0; ; halved++ {
		first := unit(r.V.Add(a.Times(h/2)), r.V)
		middle := r.P.Add(first.Times(h / 2))
		direction = unit(first.Add(s.accel(middle, first).Times(h/2)), first)
		next = middle.Add(direction.Times(h / 2))
		if halved >= m.Subdivisions || h <= s.Shortest {
			return h, next, direction
		}
		whole := unit(r.V.Add(a.Times(h)), r.V)
		miss := next.Sub(r.P.Add(whole.Times(h))).Length() + float32(h*Angle(direction, whole))
		if !(Angle(r.V, direction) > m.MostTurn || miss > m.MostError) {
			return h, next, direction
		}
		h = max(h/2, s.Shortest)
	}
}
