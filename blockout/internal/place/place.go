// Package place decides where the copies of a CSGRepeater3D or a CSGSpreader3D go. It makes the same random
// draws in the same order as the CSG_Blockout addon, and rounds where the addon rounds: scalars are float64,
// vectors and draws float32.
package place

import (
	"math"

	"github.com/scenescope/scenescope/model/geom"
)

const (
	tau = 2 * math.Pi
	// maxRefusals bounds the list of refused candidates, which is only for showing.
	maxRefusals = 20_000
)

// Template is what placement needs to know of the node being copied.
type Template struct {
	// Transform is its local transform, of which copies keep the basis.
	Transform geom.Transform
	Order     geom.EulerOrder
	// Size is the size of its bounds in its own space.
	Size geom.Vec3
}

// Reason is why a candidate did not become a copy.
type Reason uint8

// The reasons.
const (
	BelowThreshold Reason = iota
	TooClose
	OutsideShape
	OverCap
	AtOrigin
)

// Refusal is a candidate position that got no copy.
type Refusal struct {
	Position geom.Vec3
	Reason   Reason
}

// Result is the outcome of one generation, in the generator's space.
type Result struct {
	Instances []geom.Transform
	// Asked is the number of slots or points. Each is an instance, or is counted in Lost under its reason.
	Asked    int
	Lost     [AtOrigin + 1]int
	Refusals []Refusal
}

func (r *Result) refuse(position geom.Vec3, reason Reason) {
	if len(r.Refusals) < maxRefusals {
		r.Refusals = append(r.Refusals, Refusal{position, reason})
	}
}

func vector(x, y, z float64) geom.Vec3 { return geom.Vec3{float32(x), float32(y), float32(z)} }
