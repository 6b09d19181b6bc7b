package trace

import (
	"github.com/scenescope/scenescope/app/film/internal/collide"
	"github.com/scenescope/scenescope/model/geom"
)

// Effect is what a layer does to a ray.
type Effect uint8

// Absorb is for the core of a field, and the others for boundary layers.
const (
	Absorb Effect = iota
	Bias
	Portal
	Mirror
	Refract
)

// Layer is a sphere or a box that acts on the rays inside it, or on those that cross its surface.
type Layer struct {
	Effect Effect
	Centre Vec
	Radius float32
	Box    *Box // nil for a sphere
	// WorldFromLocal is that of the layer's node.
	WorldFromLocal geom.Transform
	// Bit is the layer's in [Ray.inside]. It is 0 for one that acts all the while.
	Bit             uint32
	OnEntry, OnExit bool

	Bias Vec
	IOR  float32
	Exit *Exit // nil for a portal that leads nowhere
	// ID is the caller's number for the layer.
	ID int32
}

// Exit is where a portal leads: to the point at Distance from Centre that lies toward a ray's mapped position, or else
// toward Forward.
type Exit struct {
	ExitFromEntry   collide.Affine
	Centre, Forward Vec
	Distance        float32
}

func (l *Layer) holds(p Vec) bool {
	if l.Box != nil {
		return l.Box.holds(p)
	}
	return p.Sub(l.Centre).Length() < l.Radius
}

func (l *Layer) span(from, direction Vec) collide.Span {
	if l.Box != nil {
		return l.Box.span(from, direction)
	}
	return collide.SphereSpan(from.Sub(l.Centre), direction, l.Radius)
}

// acts reports whether the layer would do anything at a point, be it only to note that a ray has crossed.
func (l *Layer) acts(p Vec, inside uint32) bool { return l.holds(p) != (inside&l.Bit != 0) }

// mayAct is acts for any point of a box.
func (l *Layer) mayAct(box *geom.Box, inside uint32) bool {
	if inside&l.Bit != 0 {
		for i := range 8 {
			if !l.holds(collide.VecOf(box.Corner(i))) {
				return true
			}
		}
		return false
	}
	if l.Box != nil {
		return box.Overlaps(l.Box.Bounds)
	}
	var gap geom.Vec3
	for axis, at := range l.Centre.Vec3() {
		gap[axis] = max(box.Min[axis]-at, at-box.Max[axis], 0)
	}
	return geom.Length(gap) < l.Radius
}

// outward is the normal of the surface near a point.
func (l *Layer) outward(p Vec) Vec {
	if l.Box == nil {
		return unit(p.Sub(l.Centre), Vec{Y: 1})
	}
	q, local := l.Box.LocalFromWorld.Point(p), geom.Vec3{}
	switch x, y, z := abs(q.X), abs(q.Y), abs(q.Z); {
	case x >= y && x >= z:
		local[0] = q.X
	case y >= z:
		local[1] = q.Y
	default:
		local[2] = q.Z
	}
	return unit(collide.VecOf(l.WorldFromLocal.Vector(local)), Vec{Y: 1})
}

func (w *World) insideAt(p Vec) (inside uint32) {
	for i := range w.Layers {
		if l := &w.Layers[i]; l.Bit != 0 && l.holds(p) {
			inside |= l.Bit
		}
	}
	return inside
}

// applyLayers does what comes before a step. note, which may be nil, is told of each layer that acts.
func (w *World) applyLayers(r *Ray, note func(*Layer)) {
	apply := func(l *Layer, entering bool) {
		if note != nil {
			note(l)
		}
		l.apply(r, entering)
	}
	for _, effect := range [...]Effect{Absorb, Bias} {
		for i := range w.Layers {
			if l := &w.Layers[i]; r.End == Running && l.Bit == 0 && l.Effect == effect && l.holds(r.P) {
				apply(l, true)
			}
		}
	}
	now := w.insideAt(r.P)
	if now == r.inside || r.End != Running {
		return
	}
	for i := range w.Layers {
		l := &w.Layers[i]
		if entering := now&l.Bit != 0; (now^r.inside)&l.Bit != 0 && (entering && l.OnEntry || !entering && l.OnExit) {
			apply(l, entering)
		}
	}
	r.inside = w.insideAt(r.P)
}

func (l *Layer) apply(r *Ray, entering bool) {
	switch l.Effect {
	case Absorb:
		r.End = Absorbed
	case Bias:
		r.V = unit(r.V.Add(l.Bias), r.V)
	case Portal:
		r.Jumps++
		if e := l.Exit; e != nil {
			away := e.ExitFromEntry.Point(r.P).Sub(e.Centre)
			if away.Length() < 0.001 {
				away = e.Forward
			}
			r.P, r.V = e.Centre.Add(unit(away, away).Times(e.Distance)), unit(e.ExitFromEntry.Vector(r.V), r.V)
		}
	case Mirror:
		n := l.outward(r.P)
		r.V = unit(r.V.Sub(n.Times(2*r.V.Dot(n))), r.V)
	case Refract:
		r.V = l.refracted(r.V, l.outward(r.P), entering)
	}
}

// refracted has the renderer's two faults: the normal points outward for a leaving ray too, which turns that back
// inside, and total reflection leaves no direction at all.
func (l *Layer) refracted(v, n Vec, entering bool) Vec {
	eta, cosine := l.IOR, v.Dot(n)
	if entering {
		eta = 1 / l.IOR
	}
	k := 1 - float32(float32(eta*eta)*(1-float32(cosine*cosine)))
	if k < 0 {
		return Vec{}
	}
	return v.Times(eta).Sub(n.Times(float32(eta*cosine) + collide.Sqrt(k)))
}
