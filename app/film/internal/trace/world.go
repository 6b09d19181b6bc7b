// Package trace bends rays through fields and boundary layers, with the stepping of GD_xPRIMEray.
//
// [World.step] is that stepping as it is written, and can trace any ray. Two faster ways take over wherever they give
// the same result. Outside every field a ray is straight and its steps are all alike, so it coasts: it crosses the
// whole stretch with one cast, and only counts the steps. Inside fields, the rays of a tile advance together in bursts
// of several steps, eight at a time with AVX2. A burst looks at nothing but the fields and records every step; a ray
// that turns out to have met something is then taken back to that step.
//
// What becomes of a ray depends on nothing but that ray, so a picture is the same on any number of cores.
package trace

import (
	"math"
	"sync"

	"github.com/scenescope/scenescope/app/film/internal/collide"
	"github.com/scenescope/scenescope/model/geom"
)

// Vec is a point or a direction.
type Vec = collide.Vec

// Stepping is the renderer's settings for the length and number of steps.
type Stepping struct {
	// Steps is how many a ray may take.
	Steps                     int32
	Length, Shortest, Longest float32
	AdaptGain                 float32
	// A step is Boost times longer where the acceleration across the ray is below LowCurvature.
	LowCurvature, Boost float32
	MaxDistance         float32
}

// Field is a field as the renderer draws with it.
type Field struct {
	Centre Vec
	// The falloff runs from RInner to ROuter. An ROuter of 0 sets no limit.
	RInner, ROuter float32
	// Strength times Falloff is the acceleration toward the centre, at a distance from it.
	Strength float32
	Falloff  func(r float32) float32
	// Box, if set, confines the field.
	Box *Box
	// ID is the caller's number for the field.
	ID int32

	table func() *table
}

// Box reaches as far as Half from the origin of its own space.
type Box struct {
	LocalFromWorld collide.Affine
	Half           Vec
	// Bounds is around it in the world.
	Bounds geom.Box
}

func (b *Box) holds(p Vec) bool {
	q := b.LocalFromWorld.Point(p)
	return abs(q.X) <= b.Half.X && abs(q.Y) <= b.Half.Y && abs(q.Z) <= b.Half.Z
}

func (b *Box) span(from, direction Vec) collide.Span {
	return collide.BoxSpan(b.LocalFromWorld.Point(from), b.LocalFromWorld.Vector(direction), b.Half)
}

const (
	epsilon = 1e-6
	// mostAcceleration is where the renderer cuts it off.
	mostAcceleration = 50
	// farEnough is how near to MaxDistance a ray counts as having got there.
	farEnough = 0.0001
)

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// reach is the distance from the centre at which the field ends.
func (f *Field) reach() float32 {
	if f.ROuter > epsilon {
		return f.ROuter
	}
	return collide.Far
}

func (f *Field) bounds() geom.Box {
	box := collide.Padded(geom.Box{Min: f.Centre.Vec3(), Max: f.Centre.Vec3()}.Grown(min(f.reach(), 1e30)))
	if f.Box != nil && f.ROuter <= epsilon {
		return collide.Padded(f.Box.Bounds)
	}
	return box
}

// At is the field's acceleration at a point, and whether it acts there.
func (f *Field) At(p Vec) (Vec, bool) {
	inward := f.Centre.Sub(p)
	r := inward.Length()
	if !(r >= epsilon && r < f.reach()) || f.Box != nil && !f.Box.holds(p) {
		return Vec{}, false
	}
	return inward.Times(float32(f.Strength*f.Falloff(r)) / r), true
}

func (f *Field) span(from, direction Vec) collide.Span {
	span := collide.Span{Enter: -collide.Far, Exit: collide.Far}
	if f.ROuter > epsilon {
		span = collide.SphereSpan(from.Sub(f.Centre), direction, f.ROuter)
	}
	if f.Box != nil {
		span = span.Within(f.Box.span(from, direction))
	}
	return span
}

// Central is the pull toward one point that the renderer falls back on in a scene with no field: Strength times the
// distance to the power of Gamma.
type Central struct {
	Centre          Vec
	Strength, Gamma float32
}

// Sideways is the renderer's path without integration: a straight line, plus Axis times its length to the power of
// Gamma.
type Sideways struct {
	Axis  Vec
	Gamma float32
}

// Scene is all that a ray can meet.
type Scene struct {
	Stepping
	Space  *collide.Space
	Fields []Field // in the order in which they are summed
	Layers []Layer // in the order in which they act
	// At most one of these is set.
	Metric   *Metric
	Central  *Central
	Sideways *Sideways
}

// World is a scene that is ready for rays. It is safe to share between goroutines.
type World struct {
	Scene
	fieldIndex collide.Index
	// straightStep is the length of a step outside every field, and longestInField the most that one can have inside.
	straightStep, longestInField float32
	// stepwise says that rays bend in a way that only step knows.
	stepwise bool
	vectors  bool
}

// NewWorld keeps the scene's slices.
func NewWorld(scene Scene) *World {
	w := &World{Scene: scene, stepwise: scene.Metric != nil || scene.Central != nil || scene.Sideways != nil}
	boxes := make([]geom.Box, len(w.Fields))
	for i := range w.Fields {
		f := &w.Fields[i]
		boxes[i], f.table = f.bounds(), sync.OnceValue(f.newTable)
	}
	w.fieldIndex, w.straightStep, w.vectors = collide.NewIndex(boxes), w.stepLength(Vec{}, Vec{}), hasVectors()
	w.longestInField = w.Longest
	if w.AdaptGain >= 0 {
		w.longestInField = min(w.clamp(w.Length)*max(w.Boost, 1), w.Longest)
	}
	return w
}

// Stepwise reports whether every ray must take every step by itself, which is some thirty times slower.
func (w *World) Stepwise() bool { return w.stepwise }

// FieldsAt lists the indices in Fields of those that may act at a point, in order.
func (w *World) FieldsAt(p Vec) []int32 {
	return w.fieldsIn(geom.Box{Min: p.Vec3(), Max: p.Vec3()}, nil)
}

// AccelAt is the acceleration at a point, before metric transport turns it by the ray's direction.
func (w *World) AccelAt(p Vec) Vec { return limited(w.sum(p, w.FieldsAt(p), nil)) }
