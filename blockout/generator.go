package blockout

import (
	"fmt"
	"strings"

	"github.com/scenescope/scenescope/blockout/internal/place"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

// Generator is what a repeater or spreader placed, and why. Positions are in the generator's own space.
type Generator struct {
	// Node is the repeater or spreader, and Class says which it is.
	Node  model.NodeID
	Class Class
	// Template is the node that is copied. It is model.NoNode if there is none, or if a scene is copied.
	Template model.NodeID
	// TemplateScene is the res:// path of the scene that is copied, or "".
	TemplateScene string

	// Instances are the local transforms of the copies, in generation order, and Copies are their nodes.
	Instances []geom.Transform
	Copies    []model.NodeID
	// Asked is the number of slots or pattern points. Each is an instance, or is counted by [Generator.Lost].
	Asked int
	// Refused holds the first 20,000 positions that got no copy. A spreader may try many for one slot.
	Refused []Refusal
	// Summary says why the count is what it is: "23 of 60 placed: 29 skipped by noise_threshold, 8 found no room".
	Summary string

	// Area has Lines around the space that a spreader really draws from, or is nil.
	Area *geom.Mesh
	// CellSize is the side of the spatial hash's cells, which start at the origin. It is 0 if none is used.
	CellSize float32
	// Notices are the traps that this generator is in, such as a clamped value.
	Notices []diag.Diagnostic

	lost [place.AtOrigin + 1]int
}

// Reason is why a candidate got no copy.
type Reason uint8

const (
	// BelowThreshold is a slot or sample that noise_threshold skipped.
	BelowThreshold = Reason(place.BelowThreshold)
	// TooClose is nearer than min_distance to an earlier copy.
	TooClose = Reason(place.TooClose)
	// OutsideShape is outside the spread area, with metadata/scenescope_inside_shape on.
	OutsideShape = Reason(place.OutsideShape)
	// OverCap comes after the most copies that one generator makes.
	OverCap = Reason(place.OverCap)
	// AtOrigin is a pattern's first point, which the addon drops when it is at the origin.
	AtOrigin = Reason(place.AtOrigin)
)

// Refusal is a position that got no copy.
type Refusal struct {
	Position geom.Vec3
	Reason   Reason
}

// Lost is the number of slots or pattern points that stayed empty for a reason.
func (g *Generator) Lost(reason Reason) int { return g.lost[reason] }

// take records a placement that was made under a cap.
func (g *Generator) take(placed place.Result, limit int) {
	g.Instances, g.Asked, g.lost = placed.Instances, placed.Asked, placed.Lost
	g.Refused = make([]Refusal, len(placed.Refusals))
	for i, refusal := range placed.Refusals {
		g.Refused[i] = Refusal{refusal.Position, Reason(refusal.Reason)}
	}
	fates := [...]string{
		BelowThreshold: "skipped by noise_threshold", TooClose: "found no room",
		OutsideShape: "found no point inside the shape",
		OverCap:      fmt.Sprintf("over the cap of %d", limit), AtOrigin: "dropped at the origin",
	}
	var parts []string
	for reason, count := range g.lost {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, fates[reason]))
		}
	}
	g.Summary = fmt.Sprintf("%d of %d placed", len(g.Instances), g.Asked)
	if len(parts) > 0 {
		g.Summary += ": " + strings.Join(parts, ", ")
	}
}
