package probe

import (
	"context"
	"math"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model/geom"
)

// Measure is what a slice shows.
type Measure uint8

// The measures.
const (
	Magnitude Measure = iota
	CandidateCount
)

// arrowPitch is the number of cells from one arrow to the next.
const arrowPitch = 8

// Slice is a grid of samples on the rectangle from Corner to Corner + Across + Down.
type Slice struct {
	Corner, Across, Down geom.Vec3
	Columns              int
	// Values are fractions of Peak, row after row. NaN stands for nothing there.
	Values []float32
	Peak   float32
	Arrows []Arrow
}

// Arrow shows the direction of the acceleration. Stronger ones are longer, but none reaches the next.
type Arrow struct{ From, To geom.Vec3 }

// Cut says where to slice: through a box, square to an axis, at a place on that axis.
type Cut struct {
	Within geom.Box
	Axis   int
	At     float32
	// Cells is their number along the longer side.
	Cells   int
	Measure Measure
}

// Sample measures the middle of each cell. Its only error is the context's.
func (c Cut) Sample(ctx context.Context, snapshot *extract.Snapshot, fields Model) (*Slice, error) {
	s, size := &Slice{Corner: c.Within.Min}, c.Within.Size()
	u, v := (c.Axis+1)%3, (c.Axis+2)%3
	s.Corner[c.Axis], s.Across[u], s.Down[v] = c.At, size[u], size[v]
	cell := max(size[u], size[v]) / float32(c.Cells)
	if !(cell > 0 && cell <= math.MaxFloat32) {
		return s, nil
	}
	s.Columns = max(1, int(size[u]/cell+0.5))
	rows := max(1, int(size[v]/cell+0.5))
	var candidates []int32
	for row := range rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for column := range s.Columns {
			p := s.Corner.Add(s.Across.Mul((float32(column) + 0.5) / float32(s.Columns))).Add(
				s.Down.Mul((float32(row) + 0.5) / float32(rows)))
			var value float32
			if c.Measure == CandidateCount {
				candidates = snapshot.FieldTLAS.QueryPoint(p, candidates[:0])
				value = float32(len(candidates))
			} else {
				value = geom.Length(fields.AccelAt(p))
			}
			s.Values = append(s.Values, value)
			if row%arrowPitch == arrowPitch/2 && column%arrowPitch == arrowPitch/2 {
				s.Arrows = append(s.Arrows, Arrow{p, fields.AccelAt(p)})
			}
		}
	}
	s.normalise()
	s.sizeArrows(cell * arrowPitch)
	return s, nil
}

func telling(value float32) bool { return value > 0 && value <= math.MaxFloat32 }

func (s *Slice) normalise() {
	for _, value := range s.Values {
		if telling(value) {
			s.Peak = max(s.Peak, value)
		}
	}
	for i, value := range s.Values {
		s.Values[i] = value / s.Peak
		if !telling(value) {
			s.Values[i] = float32(math.NaN())
		}
	}
}

// sizeArrows turns pairs of a place and its acceleration into arrows centred on the place.
func (s *Slice) sizeArrows(pitch float32) {
	var strongest float32
	kept := s.Arrows[:0]
	for _, arrow := range s.Arrows {
		if strength := geom.Length(arrow.To); telling(strength) {
			strongest, kept = max(strongest, strength), append(kept, arrow)
		}
	}
	for i, arrow := range kept {
		half := geom.Unit(arrow.To).Mul(pitch * (0.2 + 0.25*geom.Length(arrow.To)/strongest))
		kept[i] = Arrow{arrow.From.Sub(half), arrow.From.Add(half)}
	}
	s.Arrows = kept
}
