package trace

import (
	"math"

	"github.com/scenescope/scenescope/app/film/internal/collide"
)

// margin is how far short of a field or a layer a straight stretch ends, so that rounding cannot pass over a step
// inside it.
const margin = 2e-4

// clearance is how far a ray can go straight before a field or a layer may act. If one acts already, it tells which.
func (w *World) clearance(r *Ray) (distance float32, inField, inLayer bool) {
	distance = collide.Far
	for i := range w.Layers {
		l := &w.Layers[i]
		if l.acts(r.P, r.inside) {
			return 0, false, true
		}
		switch span := l.span(r.P, r.V); {
		case r.inside&l.Bit != 0:
			distance = min(distance, span.Exit)
		case span.Enter <= span.Exit && span.Exit >= 0:
			distance = min(distance, span.Enter)
		}
	}
	visit := func(i int32) float32 {
		span := w.Fields[i].span(r.P, r.V)
		if span.Enter <= span.Exit && span.Exit > 0 && span.Enter < distance+margin {
			distance, inField = span.Enter, inField || span.Enter <= margin
		}
		return max(distance, 0) + margin
	}
	if len(w.Fields) > 4 {
		w.fieldIndex.Along(r.P, r.V, min(distance, w.MaxDistance)+margin, visit)
		return distance, inField, false
	}
	for i := range w.Fields {
		visit(int32(i))
	}
	return distance, inField, false
}

// stretch is some straight steps that a ray is about to take.
type stretch struct {
	steps  int32
	length float32
}

// stretchWithin has the steps that start within a clearance.
func (w *World) stretchWithin(r *Ray, clearance float32) stretch {
	h, left := w.straightStep, w.MaxDistance-r.Travelled
	steps := min(math.Ceil(float64(min(clearance-margin, left)/h)), float64(w.Steps-r.Steps))
	if !(steps > 0) {
		return stretch{}
	}
	return stretch{int32(steps), min(float32(steps)*h, left)}
}

// coast takes a stretch with one cast. colliders has all that it can meet, or is nil if they are not known.
func (w *World) coast(r *Ray, s stretch, colliders []int32) {
	h, untested := w.straightStep, float32(0)
	if r.Steps == 0 {
		untested = h
	}
	hit, from := collide.Nothing(0), r.P.Add(r.V.Times(untested))
	switch {
	case s.length <= untested:
	case colliders == nil:
		hit = w.Space.Cast(from, r.V, s.length-untested)
	case len(colliders) > 0:
		hit = w.Space.CastAmong(colliders, from, r.V, s.length-untested)
	}
	if hit.Found() {
		s.length = untested + hit.Distance
		s.steps, r.End, r.Hit = min(s.steps, int32(s.length/h)+1), Hit, hit
	}
	before := r.Travelled
	r.P, r.Travelled, r.Steps = r.P.Add(r.V.Times(s.length)), before+s.length, r.Steps+s.steps
	if r.End == Running && s.length == w.MaxDistance-before {
		r.Travelled = w.MaxDistance
	}
	// Where the steps and the distance run out together, the rounding of each addition decides which does first.
	if r.End == Running && r.Steps == w.Steps && abs(w.MaxDistance-before-float32(s.steps)*h) < 1e-4*w.MaxDistance {
		r.Travelled = before
		for range s.steps {
			r.Travelled += min(h, w.MaxDistance-r.Travelled)
		}
	}
}
