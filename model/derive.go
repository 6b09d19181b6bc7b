package model

// This file makes scenes and nodes that no file on disk describes: with copies added, or with an edit previewed.

import (
	"context"
	"errors"
	"slices"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// ErrTooManyNodes is the refusal to grow a scene past [MaxNodes].
var ErrTooManyNodes = errors.New("the scene would have more than the limit of 5 million nodes")

// Builder makes a scene that is another with things added. Every node keeps its id. The arrays are
// copied only when first written to, so an unused Builder costs nothing.
type Builder struct {
	scene                 *Scene
	ownsNodes, ownsSolved bool
	defs                  []definition
}

// Derive starts a scene that is s with changes. s itself stays as it is.
func (s *Scene) Derive() *Builder {
	derived := *s
	return &Builder{scene: &derived}
}

// Scene gives the scene so far. The Builder may be used further.
func (b *Builder) Scene() *Scene {
	done := b.scene
	*b = *done.Derive()
	return done
}

// Grow makes room for a number of nodes about to be added.
func (b *Builder) Grow(nodes int) {
	s := b.scene
	if !b.ownsNodes {
		s.nodes, s.world, b.ownsNodes = slices.Clip(s.nodes), slices.Clip(s.world), true
	}
	nodes = max(1, min(nodes, MaxNodes))
	s.nodes, s.world = slices.Grow(s.nodes, nodes), slices.Grow(s.world, nodes)
}

func (b *Builder) copyOf(def *definition) *definition {
	if len(b.defs) == 0 {
		b.defs = make([]definition, 64)
	}
	own := &b.defs[0]
	*own, b.defs = *def, b.defs[1:]
	return own
}

// AddCopy copies a node of any scene, and everything below it, as the last child of parent. The
// copy's root is visible and has the given name and local transform. The caller keeps names unique.
func (b *Builder) AddCopy(parent NodeID, template Node, name string, local geom.Transform) (NodeID, error) {
	size := 0
	for range template.Subtree() {
		size++
	}
	if len(b.scene.nodes)+size > MaxNodes {
		return NoNode, ErrTooManyNodes
	}
	b.Grow(size)
	root := b.copyOf(template.def())
	root.name, root.local, root.hidden = name, local, false
	return b.addSubtree(parent, template, root), nil
}

func (b *Builder) addSubtree(parent NodeID, template Node, def *definition) NodeID {
	id := b.add(parent, def)
	if int(template.id) < len(template.scene.solved) && template.Is(CSGShape) {
		b.SetBounds(id, template.Bounds())
	}
	for child := range template.Children() {
		b.addSubtree(id, child, child.def())
	}
	return id
}

func (b *Builder) add(parent NodeID, def *definition) NodeID {
	s := b.scene
	id := NodeID(len(s.nodes))
	s.nodes = append(s.nodes, unlinked(def))
	s.nodes.attach(parent, id)
	s.world = append(s.world, s.worldOf(id))
	return id
}

// AddAnchor adds an empty Node3D as the last child of parent, placed in the world whatever the
// parent's transform.
func (b *Builder) AddAnchor(parent NodeID, name string, worldFromLocal geom.Transform) NodeID {
	b.Grow(1)
	return b.add(parent, b.copyOf(&definition{
		name: name, class: classNamed("Node3D", false), local: worldFromLocal, topLevel: true,
	}))
}

// SetVisible changes what [Node.Visible] gives for a node.
func (b *Builder) SetVisible(id NodeID, visible bool) {
	if def := b.scene.nodes[id].def; def.hidden == visible {
		b.Grow(0)
		def = b.copyOf(def)
		def.hidden = !visible
		b.scene.nodes[id].def = def
	}
}

// SetBounds gives a CSG node the box of its solved solid, in its own space.
func (b *Builder) SetBounds(id NodeID, local geom.Box) {
	s := b.scene
	if !b.ownsSolved {
		s.solved, b.ownsSolved = slices.Clone(s.solved), true
	}
	s.solved = append(s.solved, make([]geom.Box, len(s.nodes)-len(s.solved))...)
	s.solved[id] = local
}

// excerpt is a file with the scene's name and header, and some other sections.
func (s *Scene) excerpt(sections []*tscn.Section) *source {
	file := &tscn.File{Name: s.Path(), Sections: slices.Concat(s.File().Sections[:1], sections)}
	return s.Project().newSource(file, s.src.geometry)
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
