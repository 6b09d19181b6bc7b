package trace

import (
	"context"
	"math"
	"slices"

	"github.com/scenescope/scenescope/app/film/internal/collide"
	"github.com/scenescope/scenescope/model/geom"
)

// End is why a ray ended.
type End uint8

// The ends.
const (
	Running End = iota
	Hit
	OutOfSteps
	Far
	Absorbed
)

// Ray is a ray at the start of a step, or at its end.
type Ray struct {
	P, V      Vec
	Travelled float32
	// Steps and Jumps are those taken so far.
	Steps, Jumps int32
	End          End
	// Hit is set if that is the End.
	Hit collide.Hit

	inside uint32 // the layers that held it when it was last looked at
}

// Start is a ray from a point, in a direction of length 1.
func (w *World) Start(p, v Vec) Ray { return Ray{P: p, V: v, inside: w.insideAt(p)} }

// Step is what happened in one step.
type Step struct {
	// From is where it started, after any jump.
	From, To, Accel Vec
	Length          float32
	// Fields has the indices of those that acted, and Layers the IDs.
	Fields, Layers []int32
}

// Follow traces one ray step by step, and tells of each step. It stops early if the context ends.
func (w *World) Follow(ctx context.Context, r *Ray, visit func(Step)) {
	var step Step
	s := stepper{World: w, log: &step}
	s.onField = func(i int32) {
		if !slices.Contains(step.Fields, i) {
			step.Fields = append(step.Fields, i)
		}
	}
	s.onLayer = func(l *Layer) { step.Layers = append(step.Layers, l.ID) }
	for start := *r; r.End == Running && ctx.Err() == nil; step = (Step{}) {
		before := r.Steps
		s.step(r, &start)
		if r.Steps == before {
			step.From = r.P
		}
		step.To = r.P
		if r.Steps > before || len(step.Layers) > 0 {
			visit(step)
		}
	}
}

// stepper takes single steps. It remembers what is near, since one step is much like the last.
type stepper struct {
	*World
	near              geom.Box
	known             bool
	fields, colliders []int32

	// These may be nil.
	onField func(index int32)
	onLayer func(*Layer)
	log     *Step
}

// lookAround makes sure that the lists cover all within a distance of a point.
func (s *stepper) lookAround(p Vec, distance float32) {
	const stepsAhead = 12
	b := &s.near
	if s.known && p.X-distance >= b.Min[0] && p.Y-distance >= b.Min[1] && p.Z-distance >= b.Min[2] &&
		p.X+distance <= b.Max[0] && p.Y+distance <= b.Max[1] && p.Z+distance <= b.Max[2] {
		return
	}
	s.near, s.known = geom.Box{Min: p.Vec3(), Max: p.Vec3()}.Grown(distance+stepsAhead*s.straightStep), true
	s.fields, s.colliders = s.fieldsIn(s.near, s.fields[:0]), s.Space.Overlapping(s.near, s.colliders[:0])
}

func (w *World) fieldsIn(box geom.Box, found []int32) []int32 {
	found = w.fieldIndex.Overlapping(box, found)
	slices.Sort(found)
	return found
}

// unit is v with length 1, or else old if v has next to no length, or no finite one.
func unit(v, old Vec) Vec {
	length := v.Length()
	if !(length >= 1e-8 && length <= math.MaxFloat32) {
		return old
	}
	return Vec{X: v.X / length, Y: v.Y / length, Z: v.Z / length}
}

func pow(x, y float32) float32 { return float32(math.Pow(float64(x), float64(y))) }

// sum adds up some fields at a point. note, which may be nil, is told of those that act.
func (w *World) sum(p Vec, fields []int32, note func(int32)) (a Vec) {
	if c := w.Central; c != nil {
		inward := c.Centre.Sub(p)
		return unit(inward, Vec{}).Times(c.Strength * pow(max(0.001, inward.Length()), c.Gamma))
	}
	for _, i := range fields {
		share, acts := w.Fields[i].At(p)
		a = a.Add(share)
		if acts && note != nil {
			note(i)
		}
	}
	return a
}

func limited(a Vec) Vec {
	switch size := a.Length(); {
	case size <= mostAcceleration:
		return a
	case size <= math.MaxFloat32:
		return a.Times(mostAcceleration / size)
	}
	return Vec{}
}

func (s *stepper) accel(p, v Vec) Vec {
	a := s.sum(p, s.fields, s.onField)
	if s.Metric != nil {
		a = s.Metric.steer(p, v, a, s.Length)
	}
	return limited(a)
}

func across(a, v Vec) Vec { return a.Sub(v.Times(a.Dot(v))) }

func (s *Stepping) clamp(h float32) float32 {
	if h > s.Longest {
		h = s.Longest
	}
	if !(h > s.Shortest) {
		h = s.Shortest
	}
	return h
}

func (s *Stepping) stepLength(a, v Vec) float32 {
	h := s.clamp(s.Length / (1 + float32(a.Length()*s.AdaptGain)))
	if s.Boost > 1 && across(a, v).Length() < s.LowCurvature {
		h = min(h*s.Boost, s.Longest)
	}
	return h
}

// finish ends a ray that has hit nothing.
func (w *World) finish(r *Ray) {
	r.End = OutOfSteps
	if r.Travelled >= w.MaxDistance-farEnough {
		r.End = Far
	}
}

// step takes one step, or ends the ray. start is the ray as it left the camera.
func (s *stepper) step(r, start *Ray) {
	if r.Steps >= s.Steps {
		s.finish(r)
		return
	}
	if s.Sideways != nil {
		s.stepSideways(r, start)
		return
	}
	if len(s.Layers) > 0 {
		s.applyLayers(r, s.onLayer)
	}
	if r.End == Running && !(r.Travelled < s.MaxDistance) {
		s.finish(r)
	}
	if r.End != Running {
		return
	}
	s.lookAround(r.P, s.Longest)
	a := s.accel(r.P, r.V)
	h := s.stepLength(a, r.V)
	var next Vec
	if s.Metric != nil {
		h, next, r.V = s.metricStep(r, a, h)
	} else {
		h = min(h, s.MaxDistance-r.Travelled)
		r.V = unit(r.V.Add(a.Times(h)), r.V)
		next = r.P.Add(r.V.Times(h))
	}
	if s.log != nil {
		s.log.From, s.log.Accel, s.log.Length = r.P, a, h
	}
	hit := collide.Nothing(1)
	if len(s.colliders) > 0 && (r.Steps > 0 || s.Metric != nil) { // the renderer never tests the first step
		hit = s.Space.CastAmong(s.colliders, r.P, next.Sub(r.P), 1)
	}
	r.advance(next, h, hit)
}

// advance moves a ray along a segment of length h, as far as a hit on it.
func (r *Ray) advance(next Vec, h float32, hit collide.Hit) {
	r.Steps++
	r.Travelled += h
	if hit.Found() {
		next = r.P.Add(next.Sub(r.P).Times(hit.Distance))
		r.Travelled -= float32(h * (1 - hit.Distance))
		r.End, r.Hit = Hit, hit
	}
	r.P = next
}

func (s *stepper) stepSideways(r, start *Ray) {
	t := float32(r.Steps) * s.Length
	if !(t <= s.MaxDistance) {
		r.End = Far
		return
	}
	next, hit := start.P.Add(start.V.Times(t)), collide.Nothing(1)
	if r.Steps > 0 {
		next = next.Add(s.Sideways.Axis.Times(pow(t, s.Sideways.Gamma)))
		hit = s.Space.Cast(r.P, next.Sub(r.P), 1)
	}
	h := next.Sub(r.P).Length()
	if s.log != nil {
		s.log.From, s.log.Length = r.P, h
	}
	r.V = unit(next.Sub(r.P), r.V)
	r.advance(next, h, hit)
}
