package gltf

import (
	"fmt"
	"slices"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/internal/limit"
)

// place is what has been worked out about a node of the document.
type place struct {
	parent, depth int
	name          string
	reset         *importer.Reset
	built         bool

	skeleton   *importer.Node // if the node is a bone
	bone       int
	space      geom.Transform // the bone's pose, in skeleton space
	attachment *importer.Node
	skinned    *importer.Node // its mesh, which is to go under a skeleton
}

// link finds each node's parent, and makes sure that the nodes form trees.
func (r *reader) link() {
	if r.fault != nil {
		return
	}
	r.places = make([]place, len(r.Nodes))
	for i := range r.places {
		r.places[i] = place{parent: -1}
	}
	for i := range r.Nodes {
		for _, child := range r.Nodes[i].Children {
			if !r.has("node", child, len(r.Nodes)) {
				return
			}
			if r.places[child].parent >= 0 {
				r.damaged(fmt.Sprintf("node %d has two parents", child))
			}
			r.places[child].parent = i
		}
	}
	for i, at := range r.places {
		if at.parent < 0 {
			r.roots = append(r.roots, i)
		}
	}
	r.order = slices.Clone(r.roots)
	for next := 0; next < len(r.order) && r.fault == nil; next++ {
		i := r.order[next]
		for _, child := range r.Nodes[i].Children {
			r.places[child].depth = r.places[i].depth + 1
			if r.places[child].depth >= limit.NodeDepth {
				r.fail(limit.TooDeep())
			}
			r.order = append(r.order, child)
		}
	}
	if len(r.order) < len(r.Nodes) {
		r.damaged("a node is its own ancestor")
	}
}

func (n *node) transform() geom.Transform {
	if m := n.Matrix; m != nil {
		return geom.Transform{X: geom.Vec3(m[0:]), Y: geom.Vec3(m[4:]), Z: geom.Vec3(m[8:]), Origin: geom.Vec3(m[12:])}
	}
	rotation := geom.FromQuaternion(valueOr(n.Rotation, [4]float32{}))
	return rotation.ScaledLocal(valueOr(n.Scale, [3]float32{1, 1, 1})).WithOrigin(valueOr(n.Translation, [3]float32{}))
}

// readReset takes the first keys of the animation called RESET.
func (r *reader) readReset(reset animation) {
	for _, channel := range reset.Channels {
		target := valueOr(channel.Target.Node, -1)
		if target < 0 || !r.has("node", target, len(r.Nodes)) ||
			!r.has("sampler", channel.Sampler, len(reset.Samplers)) {
			continue
		}
		at, sampler, first := &r.places[target], reset.Samplers[channel.Sampler], uint32(0)
		if sampler.Interpolation == "CUBICSPLINE" {
			first = 1 // a tangent comes before each value
		}
		kind, components := "VEC3", 3
		switch channel.Target.Path {
		case "translation", "scale":
		case "rotation":
			kind, components = "VEC4", 4
		default:
			continue
		}
		keys := r.elements(sampler.Output, kind, components)
		if keys.count <= int(first) {
			continue
		}
		if at.reset == nil {
			at.reset = &importer.Reset{Pose: importer.PoseOf(geom.Identity())}
		}
		switch key := keys.vector(first); channel.Target.Path {
		case "translation":
			at.reset.Position, at.reset.Moves = key, true
		case "scale":
			at.reset.Scale, at.reset.Scales = key, true
		default:
			at.reset.Rotation, at.reset.Turns = geom.FromQuaternion([4]float32{
				key[0], key[1], key[2], keys.number(first, 3),
			}), true
		}
	}
}
