package extract

import (
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// Behavior is what a boundary layer does to a ray.
type Behavior int32

// The behaviours. Only a bias acts in a continuous layer.
const (
	Bias Behavior = iota
	Portal
	Mirror
	Refraction
)

// Layer is a BoundaryLayerVolume: a sphere or a box that changes the rays that are in it, or that cross its surface.
type Layer struct {
	Node    model.Node
	Enabled bool
	// A sphere has a Radius in the world, whatever the node's scale. A box has Extents, half its size, in its own
	// space.
	IsBox   bool
	Radius  float32
	Extents geom.Vec3

	Behavior Behavior
	// A layer that is not Continuous acts when a ray crosses it inward, outward, or either way.
	Continuous, OnEntry, OnExit bool

	// Bias is added to a ray's direction.
	Bias geom.Vec3
	// Linked is where a portal leads, or model.NoNode. Rays come out ExitDistance away from it.
	Linked       model.NodeID
	ExitDistance float32
	// IOR is the index of refraction.
	IOR float32
}

// ResolveLayer reads a node whose role is [LayerRole], enabled or not.
func ResolveLayer(n model.Node) Layer {
	const box, onCrossing, entry, exit, both = 1, 1, 0, 1, 2
	p := n.Properties().With(DefaultsOf(LayerRole))
	policy := p.Int("CrossingPolicy")
	layer := Layer{
		Node: n, Enabled: p.Bool("Enabled"),
		IsBox: p.Int("ShapeType") == box, Radius: p.Float("Radius"), Extents: p.Vec3("BoxExtents"),
		Behavior: Behavior(p.Int("Behavior")), Continuous: p.Int("ExecutionMode") != onCrossing,
		OnEntry: policy == entry || policy == both, OnExit: policy == exit || policy == both,
		Bias:   geom.Scaled(geom.Unit(n.World().Vector(p.Vec3("BiasDirection"))), clamp01(p.Float("BiasStrength"))),
		Linked: model.NoNode, IOR: max(p.Float("IOR"), 0.1),
	}
	if linked, found := n.Resolve(p.Text("LinkedBoundaryPath")); found && linked.Is(model.Node3D) {
		radius := layer.Radius
		if RoleOf(linked) == LayerRole {
			radius = linked.Properties().With(p.Table()).Float("Radius")
		}
		layer.Linked, layer.ExitDistance = linked.ID(), radius+p.Float("SceneTransformExitOffset")
	}
	return layer
}
