package fbx

import (
	"cmp"
	"slices"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/internal/limit"
)

// node is a Model, or a helper that takes a part of a Model's transform.
type node struct {
	model    *object
	name     string
	rank     int // its place in Objects; helpers come after all models
	helper   bool
	parent   *node
	children []*node
	depth    int
	index    int // in reader.nodes

	// geometry and attribute may be the Model itself, before version 7000.
	geometry, attribute *object

	placement
	local geom.Transform // in Godot's units and axes

	skeleton *importer.Node // if the node is a bone
	bone     int
	space    geom.Transform // the bone's pose, in skeleton space
	skinned  *importer.Node // its mesh, which is to go under a skeleton
}

func (n *node) hasAttribute(kinds ...string) bool {
	return n.attribute != nil && slices.Contains(kinds, n.attribute.kind)
}

func (n *node) isJoint() bool { return n.hasAttribute("LimbNode", "Limb", "Root") }

// readNodes makes the tree of models and helpers, and gives each its transform.
func (r *reader) readNodes() {
	for _, o := range r.objects {
		if o.is("Model") {
			n := &node{model: o, name: o.name, rank: len(r.nodes), placement: placementOf(o)}
			r.attach(n)
			r.nodes, r.nodeOf[o] = append(r.nodes, n), n
		}
	}
	for _, n := range r.nodes {
		if i := slices.IndexFunc(n.model.targets, func(o *object) bool { return o.is("Model") }); i >= 0 {
			n.parent = r.nodeOf[n.model.targets[i]]
		}
	}
	r.sortNodes()
	if r.fault != nil {
		return
	}
	for _, n := range r.nodes {
		r.moveToPivot(n)
	}
	r.addHelpers()
	r.sortNodes()
	for _, n := range r.nodes {
		n.local = r.localOf(n)
	}
}

// attach finds a model's mesh, and its camera, light, bone or other attribute.
func (r *reader) attach(n *node) {
	for _, c := range n.model.sources {
		switch {
		case c.is("Geometry") && c.kind == "Mesh":
			n.geometry = cmp.Or(n.geometry, c.object)
		case c.is("NodeAttribute"), c.is("Geometry"):
			n.attribute = cmp.Or(n.attribute, c.object)
		}
	}
	if r.fileVersion < 7000 && n.geometry == nil && n.attribute == nil {
		if n.model.kind == "Mesh" {
			n.geometry = n.model
		} else {
			n.attribute = n.model
		}
	}
	r.users[n.geometry]++
}

// sortNodes links children to parents, and puts the nodes in the order in which Godot names them: by depth, then by
// their parent's place in Objects, then helpers first, then by their own place.
func (r *reader) sortNodes() {
	count := len(r.nodes)
	r.tops = nil
	for _, n := range r.nodes {
		n.children = nil
	}
	slices.SortFunc(r.nodes, func(a, b *node) int { return a.orderAmongSiblings() - b.orderAmongSiblings() })
	for _, n := range r.nodes {
		if n.parent == nil {
			r.tops = append(r.tops, n)
		} else {
			n.parent.children = append(n.parent.children, n)
		}
	}
	r.nodes = nil
	for level, depth := r.tops, 0; len(level) > 0; depth++ {
		if depth >= limit.NodeDepth {
			r.fail(limit.TooDeep())
			return
		}
		var next []*node
		for _, n := range level {
			n.depth, n.index, r.nodes, next = depth, len(r.nodes), append(r.nodes, n), append(next, n.children...)
		}
		slices.SortStableFunc(next, func(a, b *node) int { return a.parent.rank - b.parent.rank })
		level = next
	}
	if len(r.nodes) < count {
		r.damaged("a node is its own ancestor")
	}
}

func (n *node) orderAmongSiblings() int {
	if n.helper {
		return n.rank - 4*maxRecords
	}
	return n.rank
}

// addHelpers deals with what a Node3D cannot express: children that do not inherit their parent's scale, and a
// transform for the mesh alone. Without helper nodes the first is compensated for, and the second baked or lost.
func (r *reader) addHelpers() {
	for _, n := range slices.Clone(r.nodes) {
		if r.helpers && n.geometric != geom.Identity() {
			helper := r.addHelper(n, "GeometryTransformHelper")
			helper.fixed, n.geometric = n.geometric, geom.Identity()
		}
	}
	for _, n := range slices.Clone(r.nodes) {
		if !slices.ContainsFunc(n.children, func(child *node) bool { return child.inherits != ordinaryScale }) {
			continue
		}
		if r.helpers && !r.hasEvenScale(n) {
			r.addScaleHelper(n)
		} else {
			n.compensateChildren()
		}
	}
}

// addHelper gives a node a child that takes over its mesh and attribute.
func (r *reader) addHelper(n *node, name string) *node {
	helper := &node{
		model: n.model, name: name, rank: len(r.nodes), helper: true, parent: n, placement: placementOf(&object{}),
		geometry: n.geometry, attribute: n.attribute,
	}
	n.geometry, n.attribute, n.children = nil, nil, append(n.children, helper)
	r.nodes = append(r.nodes, helper)
	return helper
}

// addScaleHelper moves a node's scale to a new child, which only ordinary children go below.
func (r *reader) addScaleHelper(n *node) {
	children := n.children
	helper := r.addHelper(n, "ScaleHelper")
	helper.scale, n.scale = n.scale, unitScale()
	for _, child := range children {
		if child.inherits == ordinaryScale {
			child.parent = helper
			continue
		}
		child.offsetScale = helper.scale
		if child.inherits == scaleByComponent {
			child.scale = product(child.scale, helper.scale)
		}
	}
}

// hasEvenScale reports whether a node's scale is the same along each axis, not zero, and not animated.
func (r *reader) hasEvenScale(n *node) bool {
	const smallest = 0.01
	if distance(n.scale, geom.Scaled(unitScale(), n.scale[0])) >= tolerance || abs(n.scale[0]) <= smallest {
		return false
	}
	for _, channels := range n.model.sources {
		if channels.property != "Lcl Scaling" {
			continue
		}
		for _, curve := range channels.sourcesOf("AnimationCurve", "") {
			differs := func(key float64) bool { return abs(float32(key)-n.scale[0]) >= tolerance }
			if slices.ContainsFunc(r.numbers(curve.child("KeyValueFloat")), differs) {
				return false
			}
		}
	}
	return true
}
