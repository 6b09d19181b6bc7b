package film

import (
	"math"

	"github.com/scenescope/scenescope/app/film/internal/collide"
	"github.com/scenescope/scenescope/app/film/internal/trace"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// This file reads what bends rays from the scene's nodes.

const (
	invertFlag, absorbFlag = 1, 2 // in a field's ModeFlags
	mostCrossingLayers     = 32
)

// reading is a scene that is being read for one camera.
type reading struct {
	*Film
	trace.Scene
	// beta and gamma are the camera's, and bend is the renderer's factor for every field.
	beta, gamma, bend float32
	hasFieldNode      bool
	enabledFields     int
	enabledLayers     int
}

// prepare makes the world for the Beta and Gamma of a camera node, which may be model.NoNode.
func (f *Film) prepare(camera model.NodeID) {
	if camera != model.NoNode && f.node(camera).Script() == nil {
		camera = model.NoNode
	}
	lens := f.propertiesOf(camera, extract.CameraTable())
	r := reading{
		Film: f, gamma: lens.Float("Gamma"), bend: f.renderer.Float("BendScale") * f.renderer.Float("FieldStrength"),
	}
	if f.settings.Bool("UseCameraPropsBetaGamma") {
		r.beta = lens.Float("Beta")
	}
	f.rendered, r.Space, r.Stepping = f.Snapshot.Rendered(r.beta), f.space, f.stepping()
	if f.renderer.Bool("UseIntegratedField") {
		r.readNodes()
	} else {
		axis := geom.Scaled(f.Camera.WorldFromLocal.X, r.beta*f.renderer.Float("BendScale"))
		r.Sideways = &trace.Sideways{Axis: collide.VecOf(axis), Gamma: r.gamma}
		f.unverified(f.Renderer, "UseIntegratedField", "bending without integration")
	}
	f.noticeSettings()
	f.world = trace.NewWorld(r.Scene)
}

func (f *Film) stepping() trace.Stepping {
	p := f.renderer
	low, high := p.Float("MinStepLength"), p.Float("MaxStepLength")
	shortest := max(0.0001, min(low, high))
	return trace.Stepping{
		Steps:  int32(min(max(p.Int("StepsPerRay"), -1), 1<<25) + 1), // the renderer counts from 0 to this, inclusive
		Length: p.Float("StepLength"), Shortest: shortest, Longest: max(shortest, low, high),
		AdaptGain: p.Float("StepAdaptGain"), LowCurvature: p.Float("LowCurvaturePerpAccel"),
		Boost: p.Float("LowCurvatureStepBoost"), MaxDistance: f.settings.Float("MaxDistance"),
	}
}

func (r *reading) readNodes() {
	for n := range r.Snapshot.Scene.Root().Subtree() {
		switch extract.RoleOf(n) {
		case extract.FieldRole:
			r.hasFieldNode = true
			r.readField(n)
		case extract.LayerRole:
			r.readLayer(extract.ResolveLayer(n))
		}
	}
	if r.hasFieldNode || r.beta*r.bend == 0 {
		return
	}
	centre := r.renderer.Vec3("FieldCenter")
	if r.renderer.Bool("FieldCenterIsCamera") {
		centre = r.Camera.WorldFromLocal.Origin
	}
	r.Central = &trace.Central{Centre: collide.VecOf(centre), Strength: r.beta * r.bend, Gamma: r.gamma}
	r.unverified(r.Renderer, "FieldCenter", "the pull that stands in for fields")
}

func boxOf(n model.Node, half geom.Vec3) *trace.Box {
	localFromWorld, invertible := n.World().Inverse()
	if !invertible || !geom.Finite(half) {
		return &trace.Box{Half: trace.Vec{X: -1}} // it holds no point
	}
	return &trace.Box{
		LocalFromWorld: collide.AffineOf(localFromWorld), Half: collide.VecOf(half),
		Bounds: collide.Padded(n.World().Box(geom.Centred(half))),
	}
}

func (r *reading) readField(n model.Node) {
	id := r.Snapshot.Verdict(n.ID()).Entity
	if id < 0 {
		return
	}
	resolved, rendered := extract.ResolveField(n), r.rendered
	if resolved.Dormant {
		return
	}
	field := trace.Field{
		Centre: collide.VecOf(n.World().Origin), RInner: resolved.RInner, ROuter: resolved.ROuter, ID: int32(id),
		Strength: resolved.Beta(r.beta) * resolved.Amp * r.bend,
		Falloff:  func(distance float32) float32 { _, f := rendered.Falloff(id, distance); return f },
	}
	if resolved.Flags&invertFlag != 0 {
		field.Strength = -field.Strength
	}
	if resolved.Shape == extract.BoxVolume {
		field.Box = boxOf(n, resolved.BoxExtents)
	}
	if field.Strength != 0 {
		r.Fields = append(r.Fields, field)
	}
	if field.Strength != 0 && field.Box != nil {
		r.unverified(n.ID(), "ShapeType", "a box field")
	}
	if resolved.Flags&absorbFlag != 0 && resolved.RInner > 0 {
		r.Layers = append(r.Layers,
			trace.Layer{Effect: trace.Absorb, Centre: field.Centre, Radius: resolved.RInner, ID: int32(n.ID())})
		r.unverified(n.ID(), "ModeFlags", "absorption")
	}
	const metricTransport = 1
	r.enabledFields++
	if r.enabledFields == 1 && n.Properties().Int("TransportModel") == metricTransport {
		r.readMetric(n, &resolved)
	}
}

func (r *reading) readMetric(n model.Node, field *extract.Field) {
	const mostDoublings = 5
	p, beta := r.renderer, r.beta
	if field.OverrideBeta {
		beta = field.BetaScale
	}
	strength := field.Amp * beta * r.bend
	r.Metric = &trace.Metric{
		Centre: collide.VecOf(n.World().Origin), Radius: max(0.25, field.ROuter), Strength: max(strength, -strength),
		ImpactLaw:     p.Int("MetricSteeringLawMode") == 1,
		Subdivisions:  int(min(max(p.Int("MetricAdaptiveMaxSubdivisions"), 0), 64)),
		CurvatureGain: p.Float("MetricAdaptiveCurvatureGain"), MostError: p.Float("MetricAdaptiveErrorTolerance"),
		MostTurn: p.Float("MetricAdaptiveTurnThresholdDegrees") * math.Pi / 180,
	}
	r.Steps = (r.Steps-1)<<min(r.Metric.Subdivisions, mostDoublings) + 1
	r.unverified(n.ID(), "TransportModel", "metric transport")
}

func (r *reading) readLayer(l extract.Layer) {
	if !l.Enabled {
		return
	}
	r.enabledLayers++
	known := l.Behavior >= extract.Bias && l.Behavior <= extract.Refraction
	if !known || l.Continuous && l.Behavior != extract.Bias || !l.Continuous && r.enabledLayers > mostCrossingLayers {
		return
	}
	n := l.Node
	layer := trace.Layer{
		Effect: trace.Bias + trace.Effect(l.Behavior), Centre: collide.VecOf(n.World().Origin), Radius: l.Radius,
		WorldFromLocal: n.World(), OnEntry: l.OnEntry, OnExit: l.OnExit, Bias: collide.VecOf(l.Bias), IOR: l.IOR,
		ID: int32(n.ID()),
	}
	if l.IsBox {
		layer.Box = boxOf(n, l.Extents)
	}
	if !l.Continuous {
		layer.Bit = 1 << (r.enabledLayers - 1)
	}
	if localFromWorld, invertible := n.World().Inverse(); l.Linked != model.NoNode && invertible {
		linked := r.node(l.Linked).World()
		layer.Exit = &trace.Exit{
			ExitFromEntry: collide.AffineOf(linked.ScaledLocal(geom.Vec3{-1, 1, -1}).Mul(localFromWorld)),
			Centre:        collide.VecOf(linked.Origin), Forward: collide.VecOf(linked.Z.Mul(-1)),
			Distance: l.ExitDistance,
		}
	}
	r.Layers = append(r.Layers, layer)
	if l.Behavior != extract.Portal {
		r.unverified(n.ID(), "Behavior", [...]string{"a bias layer", "", "a mirror", "refraction"}[l.Behavior])
	}
}
