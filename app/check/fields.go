package check

import (
	"fmt"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

const (
	epsilon = 1e-6 // the renderer's
	// CandidateCap is the number of candidates at which the renderer's AccelAt stops.
	CandidateCap = 256
)

func (c *checker) checkFields() {
	for id, node := range c.snapshot.Fields.Nodes {
		n := c.snapshot.Scene.Node(node)
		field := extract.ResolveField(n)
		c.checkMigration(n, &field)
		if property, why := idleBecause(&field); why != "" {
			c.report("field-no-effect", n, where(n, property), "this field bends nothing: "+why)
			continue
		}
		c.checkReach(id, n, &field)
		if turned(n.World()) {
			c.report("field-turned", n, where(turner(n), "rotation", "rotation_degrees", "quaternion", "transform"),
				"this field is turned, and the renderer stores its matrices transposed, "+
					"so its AccelAt acts in the wrong place; Scenescope's does not")
		}
	}
}

func (c *checker) checkMigration(n model.Node, field *extract.Field) {
	if field.Source != extract.LegacyMigrated {
		return
	}
	if field.Legacy.RInner > field.RInner {
		c.report("legacy-lost", n, where(n, "InnerRadius", "MinRadius"),
			fmt.Sprintf("migration loses the inner radius of %g, since CanonicalEnableInnerRadius is off",
				field.Legacy.RInner))
	}
	if field.Curve == extract.Exponential && field.A != field.Legacy.A {
		c.report("legacy-lost", n, where(n, "Profile"),
			fmt.Sprintf("migration packs the Gaussian's a as 0 and not %g, so its falloff in the snapshot is flat",
				field.Legacy.A))
	}
}

// idleBecause says why the renderer draws the same without a field, and which property is to blame.
func idleBecause(field *extract.Field) (property, why string) {
	switch {
	case field.Dormant || field.Source == extract.AtomicOrbitalV1 && field.Amp == 0:
		return "ElectronCount", "it has no electrons, or no CurvatureStrength"
	case field.Amp == 0:
		return "Amp", "its Amp is 0"
	case field.OverrideBeta && field.BetaScale == 0:
		return "CanonicalBetaScale", "its beta scale is 0"
	case field.Shape == extract.BoxVolume && min(field.BoxExtents[0], field.BoxExtents[1], field.BoxExtents[2]) == 0:
		return "BoxExtents", "its box has no volume"
	case field.Curve == extract.CustomCurve && field.CustomCurve == nil:
		return "CurveType", "its curve type is CustomCurve, but it has no curve"
	case field.Curve == extract.Polynomial && polynomialPeak(field.A, field.B, field.C) <= 0:
		return "CurveA", "its polynomial never rises above 0"
	}
	return "", ""
}

// polynomialPeak is the highest value of a + b·u + c·u² for u from 0 to 1.
func polynomialPeak(a, b, c float32) float32 {
	peak := max(a, a+b+c)
	if u := -b / (2 * c); u > 0 && u < 1 {
		peak = max(peak, a+b*u+c*u*u)
	}
	return peak
}

func (c *checker) checkReach(id int, n model.Node, field *extract.Field) {
	switch box, larger := trueFieldBox(c.snapshot, id); {
	case field.Shape == extract.BoxVolume:
		if filled := shareWithin(field.BoxExtents, field.ROuter); filled < 0.5 {
			c.report("field-box-outside-radius", n, where(n, "BoxExtents", "ROuter", "ShapeType"),
				fmt.Sprintf("only %.0f%% of this box lies within its ROuter of %g; its corners are %.4g away",
					100*filled, field.ROuter, geom.Length(field.BoxExtents)))
		}
	case field.ROuter <= epsilon:
		c.report("field-unlimited", n, where(n, "ROuter"),
			"with an ROuter of 0 the renderer lets this field reach everywhere, but its box is a point")
	case larger:
		c.report("field-scaled-down", n, where(scaler(n), "scale", "transform"),
			fmt.Sprintf("scale shrinks this field's box but not its reach: it acts from %s", boxText(box)))
	}
}

// trueFieldBox is where the renderer lets a sphere act. For one without limit that is the whole scene.
func trueFieldBox(s *extract.Snapshot, id int) (geom.Box, bool) {
	if s.Fields.ShapeType[id] == extract.BoxVolume {
		return geom.Box{}, false
	}
	centre, rOuter := s.Fields.WorldFromLocal[id].Origin, s.Block(id)[1]
	box := geom.Box{Min: centre, Max: centre}.Grown(rOuter)
	if rOuter <= epsilon {
		box = box.Grown(1).Union(s.FieldTLAS.Nodes[s.FieldTLAS.Root].Bounds)
		if s.GeometryTLAS.Root >= 0 {
			box = box.Union(s.GeometryTLAS.Nodes[s.GeometryTLAS.Root].Bounds)
		}
	}
	return box, sticksOut(box, s.Fields.Bounds[id])
}

// shareWithin is the share of a centred box that lies within a radius, from a grid over one octant.
func shareWithin(half geom.Vec3, radius float32) float32 {
	const side = 8
	if geom.Length(half) <= radius {
		return 1
	}
	inside := 0
	for i := range side * side * side {
		cell := geom.Vec3{float32(i%side) + 0.5, float32(i/side%side) + 0.5, float32(i/side/side) + 0.5}
		if geom.Length(geom.Vec3{cell[0] * half[0], cell[1] * half[1], cell[2] * half[2]}) <= radius*side {
			inside++
		}
	}
	return float32(inside) / (side * side * side)
}

// turned reports whether a basis differs from its transpose.
func turned(t geom.Transform) bool {
	skew := geom.Vec3{t.X[1] - t.Y[0], t.X[2] - t.Z[0], t.Y[2] - t.Z[1]}
	return geom.Length(skew) > 1e-4*geom.Length(t.Scale())
}

func turner(n model.Node) model.Node { return nearest(n, turned) }

func scaler(n model.Node) model.Node {
	return nearest(n, func(t geom.Transform) bool {
		return min(geom.Length(t.X), geom.Length(t.Y), geom.Length(t.Z)) < 0.9999
	})
}

// nearest finds the node at or above n whose own transform is to blame.
func nearest(n model.Node, blamed func(geom.Transform) bool) model.Node {
	for at, ok := n, true; ok; at, ok = at.Parent() {
		if blamed(at.Local()) {
			return at
		}
	}
	return n
}

// checkCandidates tries the middle of each field, and the middle of what each two siblings in the tree
// share. It stops at the first crowd.
func (c *checker) checkCandidates() {
	s := c.snapshot
	if s.Fields.Len() <= CandidateCap {
		return
	}
	var candidates []int32
	crowded := func(p geom.Vec3) bool {
		candidates = s.FieldTLAS.QueryPoint(p, candidates[:0])
		if len(candidates) <= CandidateCap {
			return false
		}
		n := s.Scene.Node(s.Fields.Nodes[candidates[CandidateCap]])
		c.report("field-too-many-candidates", n, n.Location(),
			fmt.Sprintf("there are %d candidates at (%.4g, %.4g, %.4g); the renderer's AccelAt stops at %d, "+
				"and drops this field and the rest",
				len(candidates), p[0], p[1], p[2], CandidateCap))
		return true
	}
	for _, box := range s.Fields.Bounds {
		if crowded(box.Centre()) {
			return
		}
	}
	for _, node := range s.FieldTLAS.Nodes {
		if node.Leaf() {
			continue
		}
		var middle geom.Vec3
		left, right := s.FieldTLAS.Nodes[node.Left].Bounds, s.FieldTLAS.Nodes[node.Right].Bounds
		for axis := range middle {
			middle[axis] = (max(left.Min[axis], right.Min[axis]) + min(left.Max[axis], right.Max[axis])) / 2
		}
		if crowded(middle) {
			return
		}
	}
}
