package extract

import (
	"math"

	"github.com/scenescope/scenescope/extract/tlas"
	"github.com/scenescope/scenescope/model/geom"
)

// Share is one field's part in the acceleration at a point.
type Share struct {
	// Field is the field's id.
	Field int
	// R is the distance from its centre, U is R as a fraction of the way from rInner to rOuter, and F
	// is the falloff there.
	R, U, F float32
	// Accel is what the field adds to the sum, in world space.
	Accel geom.Vec3
}

// AccelAt is the renderer's FieldSystem.AccelAt: the sum over the packed fields, in TLAS order. It
// points outward for GRIN, which is opposite to [Rendered.AccelAt]. Only the first call allocates.
func (s *Snapshot) AccelAt(p geom.Vec3) (sum geom.Vec3) {
	s.eachShare(p, func(share Share) { sum = sum.Add(share.Accel) })
	return sum
}

// SharesAt lists the terms of [Snapshot.AccelAt], in the order in which they are summed.
func (s *Snapshot) SharesAt(p geom.Vec3) (shares []Share) {
	s.eachShare(p, func(share Share) { shares = append(shares, share) })
	return shares
}

func (s *Snapshot) eachShare(p geom.Vec3, visit func(Share)) {
	try := func(id int32, box *geom.Box) {
		if !box.Contains(p) {
			return
		}
		if share, ok := s.share(int(id), p); ok {
			visit(share)
		}
	}
	if s.grid != nil {
		if fields, ok := s.grid().near(p); ok {
			for i := range fields {
				try(fields[i].id, &fields[i].box)
			}
			return
		}
	}
	s.FieldTLAS.Visit(geom.Box{Min: p, Max: p}, func(_ int32, node *tlas.Node) {
		if !node.Leaf() {
			return
		}
		for _, id := range s.FieldTLAS.Entities(*node) {
			try(id, &s.Fields.Bounds[id])
		}
	})
}

func (s *Snapshot) share(id int, p geom.Vec3) (Share, bool) {
	block := s.Block(id)
	rOuter, amp := block[1], block[2]
	local := s.Fields.LocalFromWorld[id].Point(p)
	r := geom.Length(local)
	if rOuter <= 0 || r > rOuter || r < epsilon {
		return Share{}, false
	}
	share := Share{Field: id, R: r}
	share.U, share.F = s.Falloff(id, r)
	size := amp * share.F
	if s.Fields.MetricModel[id] == GordonMetric {
		size = -size
	}
	share.Accel = s.Fields.WorldFromLocal[id].Vector(geom.Scaled(geom.Scaled(local, 1/r), size))
	return share, true
}

// Falloff gives u and f(u) for a field at a distance r within rOuter, as [Snapshot.AccelAt] takes them.
func (s *Snapshot) Falloff(field int, r float32) (u, f float32) {
	block := s.Block(field)
	a, b, c := block[3], block[4], block[5]
	u = fraction(r, block[0], block[1])
	switch s.Fields.CurveType[field] {
	case Power:
		f = pow(1-u, a)
	case Polynomial:
		f = polynomial(u, a, b, c)
	case Exponential:
		f = exp(-a * u)
	case AtomicOrbital:
		f = orbital(a, c, -2*r/max(epsilon, b))
	default:
		f = 1 - u
	}
	return u, clamp01(f)
}

func fraction(r, rInner, rOuter float32) float32 {
	return clamp01((r - rInner) / max(epsilon, rOuter-rInner))
}

func polynomial(u, a, b, c float32) float32 { return a + float32(b*u) + float32(float32(c*u)*u) }

func orbital(electrons, modulation, decay float32) float32 {
	if electrons <= 0.5 {
		return 0
	}
	return max(0, modulation) * exp(decay)
}

func exp(x float32) float32 { return float32(math.Exp(float64(x))) }

func pow(base, exponent float32) float32 {
	if exponent == 1 {
		return base
	}
	return float32(math.Pow(float64(base), float64(exponent)))
}
