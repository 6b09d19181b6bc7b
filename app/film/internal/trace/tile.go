package trace

import (
	"context"
	"slices"

	"github.com/scenescope/scenescope/app/film/internal/collide"
	"github.com/scenescope/scenescope/model/geom"
)

// Reach says which rays of a tile a field has acted on.
type Reach struct {
	// Field is its ID.
	Field int32
	// Rays has a bit for each.
	Rays uint64
}

// Tracer traces tiles of neighbouring rays, one tile at a time.
type Tracer struct {
	stepper
	kernel  *kernel
	rays    []Ray
	reached []Reach
	current int // the ray that is taking single steps

	// These hold indices in rays. Each running ray is in one of them.
	waiting, coasting, bending []int
	stretches                  [Lanes]stretch

	nearFields, nearColliders, touched []int32
	tables                             []*table // of the near fields
	firstRow                           row      // of the last burst, whose place the next one has taken
	nearLayers                         []*Layer
	acts                               [][burstSteps]uint64 // by near field and step: the lanes in which it acted
}

// NewTracer makes one for a goroutine.
func (w *World) NewTracer() *Tracer {
	t := &Tracer{stepper: stepper{World: w}, kernel: &kernel{constants: constantsOf(&w.Stepping)}}
	t.onField = func(i int32) { t.mark(i, 1<<t.current) }
	t.nearColliders = make([]int32, 0, 64)
	return t
}

func (t *Tracer) mark(field int32, rays uint64) {
	id := t.Fields[field].ID
	for i := range slices.Backward(t.reached) {
		if t.reached[i].Field == id {
			t.reached[i].Rays |= rays
			return
		}
	}
	t.reached = append(t.reached, Reach{id, rays})
}

// Trace takes up to [Lanes] rays to their ends, unless the context ends first.
func (t *Tracer) Trace(ctx context.Context, rays []Ray) []Reach {
	t.rays, t.reached, t.waiting = rays, nil, t.waiting[:0]
	for i := range rays {
		t.waiting = append(t.waiting, i)
	}
	for len(t.waiting) > 0 && ctx.Err() == nil {
		t.bending = t.bending[:0]
		for len(t.waiting) > 0 && ctx.Err() == nil {
			t.sort(ctx)
			t.coastAll()
		}
		t.bend(ctx)
	}
	return t.reached
}

// sort steps each waiting ray until it ends, can coast, or can join a burst.
func (t *Tracer) sort(ctx context.Context) {
	t.coasting = t.coasting[:0]
	for _, i := range t.waiting {
		r := &t.rays[i]
		start := *r
		for t.current = i; r.End == Running && !t.queue(i) && (r.Steps%256 != 255 || ctx.Err() == nil); {
			t.step(r, &start)
		}
	}
	t.waiting = t.waiting[:0]
}

// queue reports whether a ray has found a faster way than a single step.
func (t *Tracer) queue(i int) bool {
	r := &t.rays[i]
	// A refraction leaves the direction without length, or with another than 1.
	if t.stepwise || r.Steps >= t.Steps || !(r.Travelled < t.MaxDistance) || !(abs(r.V.Dot(r.V)-1) < 1e-5) {
		return false
	}
	clearance, inField, inLayer := t.clearance(r)
	if inField {
		t.bending = append(t.bending, i)
		return true
	}
	t.stretches[i] = t.stretchWithin(r, clearance)
	if inLayer || t.stretches[i].steps == 0 {
		return false
	}
	t.coasting = append(t.coasting, i)
	return true
}

// coastAll takes the queued stretches. Neighbours meet the same few colliders, so those are looked up once for all.
func (t *Tracer) coastAll() {
	const fewColliders = 8
	if len(t.coasting) == 0 {
		return
	}
	var starts, ends bounds
	for at, i := range t.coasting {
		r := &t.rays[i]
		starts.include(r.P, at == 0)
		ends.include(r.P.Add(r.V.Times(t.stretches[i].length)), at == 0)
	}
	t.nearColliders = t.Space.Swept(starts.box(), ends.box(), t.nearColliders[:0], fewColliders)
	colliders := t.nearColliders
	if len(colliders) > fewColliders {
		colliders = nil
	}
	for _, i := range t.coasting {
		r := &t.rays[i]
		t.coast(r, t.stretches[i], colliders)
		if r.End == Running {
			t.waiting = append(t.waiting, i)
		}
	}
}

// bounds is a box that is quick to widen.
type bounds struct{ low, high Vec }

func (b *bounds) include(p Vec, first bool) {
	if first {
		b.low, b.high = p, p
	}
	b.low = Vec{X: lesser(p.X, b.low.X), Y: lesser(p.Y, b.low.Y), Z: lesser(p.Z, b.low.Z)}
	b.high = Vec{X: greater(p.X, b.high.X), Y: greater(p.Y, b.high.Y), Z: greater(p.Z, b.high.Z)}
}

func (b *bounds) box() geom.Box {
	return collide.Padded(geom.Box{Min: b.low.Vec3(), Max: b.high.Vec3()})
}
