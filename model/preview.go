package model

// An editor asks what its changes mean long before it has a whole new file to build.

import (
	"context"
	"slices"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// excerpt is a file with the scene's name and header, and some other sections.
func (s *Scene) excerpt(sections []*tscn.Section) *source {
	file := &tscn.File{Name: s.Path(), Sections: slices.Concat(s.File().Sections[:1], sections)}
	return s.Project().newSource(file, s.src)
}

// BuildExcerpt builds some sections as if they were all of the scene's file: resources, and then nodes.
func (s *Scene) BuildExcerpt(ctx context.Context, sections ...*tscn.Section) (*Scene, error) {
	return s.excerpt(sections).scene(ctx, nil)
}

// Preview is the node as it would be if its scene's own file described it by other sections: the resources that
// are needed, and then the node's own sections, if any. The result stands alone, with no parent or children.
func (n Node) Preview(name string, sections ...*tscn.Section) Node {
	src, old := n.scene.excerpt(sections), n.def()
	var layers []layer // oldest first
	for l := &old.layer; l != nil; l = l.below {
		if l.src != nil && l.src != n.scene.src {
			layers = slices.Insert(layers, 0, *l)
		}
	}
	for i, section := range src.file.Sections {
		if section.Tag == "node" {
			layers = append(layers, layer{src: src, index: int32(i)})
		}
	}
	def := &definition{
		name: name, class: old.class, instanceOf: old.instanceOf, placeholder: old.placeholder, local: geom.Identity(),
	}
	for i := range layers {
		if i > 0 {
			layers[i].below = &layers[i-1]
		}
		def.layer = layers[i]
		def.apply(func(diag.Diagnostic) {})
	}
	alone := &Scene{src: src, nodes: links{unlinked(def)}, world: []geom.Transform{def.local}}
	return alone.Root()
}

// WorldBelow is the node's world transform if it is the child of a node with another.
func (n Node) WorldBelow(worldFromParent geom.Transform) geom.Transform {
	return n.def().worldBelow(&worldFromParent)
}

func (d *definition) worldBelow(worldFromParent *geom.Transform) geom.Transform {
	world := d.local
	if worldFromParent != nil && !d.topLevel && d.class.kind&Node3D != 0 {
		world = worldFromParent.Mul(world)
	}
	if d.class.kind&dropsScale != 0 {
		return world.Orthonormalized()
	}
	return world
}
