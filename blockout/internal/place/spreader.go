package place

import (
	"context"
	"math"

	"github.com/scenescope/scenescope/blockout/internal/rng"
	"github.com/scenescope/scenescope/model/geom"
)

// triesPerCandidate is how many points may fall outside the shape before a slot gives up.
const triesPerCandidate = 256

// Spreader holds the settings of a CSGSpreader3D, already clamped.
type Spreader struct {
	Domain Domain
	// Inside, if not nil, is asked about every point, and those outside are drawn again.
	Inside        func(geom.Vec3) bool
	Slots, Cap    int
	Seed          int64
	Threshold     float64
	AvoidOverlaps bool
	MinDistance   float64
	Attempts      int
	Rotate, Scale bool
}

// Place generates the copies. Its only error is the context's.
func (s Spreader) Place(ctx context.Context, template Template) (Result, error) {
	slots := min(s.Slots, s.Cap)
	result := Result{Asked: s.Slots, Instances: make([]geom.Transform, 0, slots)}
	result.Lost[OverCap] = s.Slots - slots
	stream := rng.New(s.Seed)
	var taken *spatialHash
	if s.AvoidOverlaps && s.MinDistance > 0 {
		taken = newSpatialHash(s.MinDistance, slots)
	}
	for range slots {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		if float64(stream.Unit()) <= s.Threshold {
			result.Lost[BelowThreshold]++
		} else if point, found := s.findRoom(stream, taken, &result); found {
			result.Instances = append(result.Instances, s.varied(template, stream).WithOrigin(point))
		}
	}
	return result, nil
}

func (s *Spreader) findRoom(stream *rng.Stream, taken *spatialHash, result *Result) (geom.Vec3, bool) {
	for range s.Attempts {
		point := s.Domain(stream)
		for tries := 1; s.Inside != nil && !s.Inside(point); tries++ {
			result.refuse(point, OutsideShape)
			if tries == triesPerCandidate {
				result.Lost[OutsideShape]++
				return point, false
			}
			point = s.Domain(stream)
		}
		if taken == nil || taken.claim(point) {
			return point, true
		}
		result.refuse(point, TooClose)
	}
	result.Lost[TooClose]++
	return geom.Vec3{}, false
}

func (s *Spreader) varied(template Template, stream *rng.Stream) geom.Transform {
	basis := template.Transform
	if s.Rotate {
		basis = geom.AxisRotation(1, stream.Between(0, tau)).Mul(basis)
	}
	if s.Scale {
		basis = geom.FromEuler(basis.Euler(template.Order), template.Order).ScaledLocal(
			geom.Scaled(basis.Scale(), stream.Between(0.5, 2)))
	}
	return basis
}

// spatialHash keeps points apart. Its cells are as wide as the least distance, so only the 27 around
// a candidate need be searched. Cells that share a bucket cost time and never change an answer.
type spatialHash struct {
	distance float64
	// low and high are the corners of the cells in use. Most areas are flat, which spares a third of the search or
	// more.
	low, high [3]int64
	// buckets and next hold one more than an index into points, and zero at the end of a chain.
	buckets []int32
	points  []hashedPoint
}

type hashedPoint struct {
	at   geom.Vec3
	next int32
}

func newSpatialHash(distance float64, capacity int) *spatialHash {
	size := 64
	for size < 4*capacity {
		size *= 2
	}
	return &spatialHash{distance: distance, buckets: make([]int32, size), points: make([]hashedPoint, 0, capacity)}
}

// claim adds p unless it is too close to an earlier point.
func (h *spatialHash) claim(p geom.Vec3) bool {
	var own, low, high [3]int64
	for axis, x := range p {
		own[axis] = int64(math.Floor(float64(x) / h.distance))
		if len(h.points) == 0 {
			h.low[axis], h.high[axis] = own[axis], own[axis]
		}
		h.low[axis], h.high[axis] = min(h.low[axis], own[axis]), max(h.high[axis], own[axis])
		low[axis], high[axis] = max(own[axis]-1, h.low[axis]), min(own[axis]+1, h.high[axis])
	}
	for x := low[0]; x <= high[0]; x++ {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				for i := *h.bucket(x, y, z); i != 0; i = h.points[i-1].next {
					if float64(geom.Length(p.Sub(h.points[i-1].at))) < h.distance {
						return false
					}
				}
			}
		}
	}
	home := h.bucket(own[0], own[1], own[2])
	h.points = append(h.points, hashedPoint{p, *home})
	*home = int32(len(h.points))
	return true
}

// bucket keeps neighbours along Z side by side in memory.
func (h *spatialHash) bucket(x, y, z int64) *int32 {
	column := (uint64(x)*0x9E3779B97F4A7C15 + uint64(y)*0xC2B2AE3D27D4EB4F) >> 32
	return &h.buckets[(column+uint64(z))&uint64(len(h.buckets)-1)]
}
