package extract

import (
	"math"
	"slices"

	"github.com/scenescope/scenescope/extract/tlas"
	"github.com/scenescope/scenescope/model/curve"
	"github.com/scenescope/scenescope/model/geom"
)

// Rendered is the model that the renderer draws with, and that its FieldProbe3D shows. It reads
// parameters that are not packed, measures in world space, and points inward.
type Rendered struct {
	fields    []renderedField
	bounded   *tlas.Tree // over the spheres that the fields really reach
	unlimited []int32    // fields with rOuter 0, which reach everywhere
}

type renderedField struct {
	Params
	centre geom.Vec3
	beta   float32
	custom curve.Curve
}

// Rendered makes the rendered model, for a camera whose Beta is cameraBeta. It gives nil for a
// snapshot without a scene, since a dump does not hold what the model needs.
func (s *Snapshot) Rendered(cameraBeta float32) *Rendered {
	if s.Scene == nil {
		return nil
	}
	m := &Rendered{fields: make([]renderedField, s.Fields.Len())}
	reach := make([]geom.Box, len(m.fields))
	for i, id := range s.Fields.Nodes {
		field, centre := ResolveField(s.Scene.Node(id)), s.Fields.WorldFromLocal[i].Origin
		m.fields[i] = renderedField{field.Params, centre, field.Beta(cameraBeta), field.CustomCurve.Curve()}
		reach[i] = geom.Box{Min: centre, Max: centre}.Grown(min(field.ROuter, math.MaxFloat32/4))
		if field.ROuter <= epsilon {
			m.unlimited = append(m.unlimited, int32(i))
		}
	}
	m.bounded = tlas.Build(reach)
	return m
}

// Beta is the factor of a field's amp in the [Rendered] model, for a camera with a Beta.
func (p *Params) Beta(camera float32) float32 {
	switch {
	case !p.OverrideBeta:
		return camera
	case abs(camera) > epsilon:
		return camera * p.BetaScale
	}
	return p.BetaScale
}

// AccelAt is the sum of [Rendered.SharesAt].
func (m *Rendered) AccelAt(p geom.Vec3) (sum geom.Vec3) {
	m.eachShare(p, func(share Share) { sum = sum.Add(share.Accel) })
	return sum
}

// SharesAt lists the fields that act at a point, by id. F includes the edge ramp.
func (m *Rendered) SharesAt(p geom.Vec3) (shares []Share) {
	m.eachShare(p, func(share Share) { shares = append(shares, share) })
	return shares
}

func (m *Rendered) eachShare(p geom.Vec3, visit func(Share)) {
	ids := m.bounded.QueryPoint(p, append(make([]int32, 0, 64), m.unlimited...))
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		field := &m.fields[id]
		inward := field.centre.Sub(p)
		r := geom.Length(inward)
		if r < epsilon || field.ROuter > epsilon && r >= field.ROuter {
			continue
		}
		share := Share{Field: int(id), R: r}
		share.U, share.F = m.Falloff(int(id), r)
		size := float32(field.beta*field.Amp) * share.F
		if field.Flags&flagInvert != 0 {
			size = -size
		}
		share.Accel = geom.Scaled(inward, size/r)
		visit(share)
	}
}

// Falloff gives u, and f(u) times the edge ramp, for a field at a distance r.
func (m *Rendered) Falloff(id int, r float32) (u, f float32) {
	field := &m.fields[id]
	u = fraction(r, field.RInner, field.ROuter)
	switch field.Curve {
	case Power:
		f = pow(1-u, field.A)
		if u == 1 && field.A < 0 {
			f = pow(epsilon, field.A)
		}
	case Polynomial:
		f = clamp01(polynomial(u, field.A, field.B, field.C))
	case Exponential:
		x := u / max(epsilon, field.Sigma)
		f = exp(-x * x)
	case CustomCurve:
		f = clamp01(field.custom.Sample(u))
	case AtomicOrbital:
		f = orbital(field.A, field.C, -2*u)
	default:
		f = 1 - u
	}
	if e := field.EdgeSoftness; e > epsilon {
		f *= smoothstep(0, e, u) * (1 - smoothstep(1-e, 1, u))
	}
	return u, f
}

func smoothstep(from, to, x float32) float32 {
	t := clamp01((x - from) / (to - from))
	return t * t * (3 - float32(2*t))
}
