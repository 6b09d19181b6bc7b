package model

// This file makes scenes and nodes that no file on disk describes: with copies added, or with an edit previewed.

import (
	"context"
	"errors"
	"slices"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// ErrTooManyNodes is the refusal to grow a scene past [MaxNodes].
var ErrTooManyNodes = errors.New("the scene would have more than the limit of 5 million nodes")

// Builder makes a scene that is another with things added. Every node keeps its id. The two scenes share all that
// is not changed, so a Builder costs only as much as it adds.
type Builder struct {
	scene      *Scene
	ownsSolved bool
	defs       []definition
}

// Derive starts a scene that is s with changes. s itself stays as it is.
func (s *Scene) Derive() *Builder {
	derived := *s
	derived.nodes, derived.world, derived.derived = s.nodes.fork(), s.world.Fork(), true
	derived.compared = new(comparison)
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
	b.scene.nodes.Reserve(min(nodes, MaxNodes))
	b.scene.world.Reserve(min(nodes, MaxNodes))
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
	if b.scene.nodes.Len()+size > MaxNodes {
		return NoNode, ErrTooManyNodes
	}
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
	id := s.nodes.add(def)
	s.nodes.attach(parent, id)
	s.placeNew(id)
	return id
}

// AddAnchor adds an empty Node3D as the last child of parent, placed in the world whatever the
// parent's transform.
func (b *Builder) AddAnchor(parent NodeID, name string, worldFromLocal geom.Transform) NodeID {
	return b.add(parent, b.copyOf(&definition{
		name: name, class: classNamed("Node3D", false), local: worldFromLocal, topLevel: true,
	}))
}

// SetVisible changes what [Node.Visible] gives for a node.
func (b *Builder) SetVisible(id NodeID, visible bool) {
	if def := b.scene.nodes.at(id).def; def.hidden == visible {
		def = b.copyOf(def)
		def.hidden = !visible
		b.scene.nodes.edit(id).def = def
	}
}

// SetLocal gives a node another local transform, and so moves all that is below it.
func (b *Builder) SetLocal(id NodeID, local geom.Transform) {
	def := b.copyOf(b.scene.nodes.at(id).def)
	def.local, b.scene.nodes.edit(id).def = local, def
	b.scene.placeSubtree(id)
}

// SetBounds gives a CSG node the box of its solved solid, in its own space.
func (b *Builder) SetBounds(id NodeID, local geom.Box) {
	s := b.scene
	if !b.ownsSolved {
		s.solved, b.ownsSolved = slices.Clone(s.solved), true
	}
	if missing := int(id) + 1 - len(s.solved); missing > 0 {
		// Room for every node at once, since growing by steps would allocate five times as much in all.
		s.solved = append(slices.Grow(s.solved, s.Len()-len(s.solved)), make([]geom.Box, missing)...)
	}
	s.solved[id] = local
}

// excerpt is a file with the scene's name and header, and some other sections.
func (s *Scene) excerpt(sections []*tscn.Section) *source {
	file := &tscn.File{Name: s.Path(), Sections: slices.Concat(s.File().Sections[:1], sections)}
	return newSource(s.project.cache.unsavedFile(), file, s.src.geometry)
}

// BuildExcerpt builds some sections as if they were all of the scene's file: resources, and then nodes.
func (s *Scene) BuildExcerpt(ctx context.Context, sections ...*tscn.Section) (*Scene, error) {
	return s.excerpt(sections).scene(ctx, s.project, nil)
}

// Preview is the node as it would be if its scene's own file described it by other sections: the resources that
// are needed, and then the node's own sections, if any. The result stands alone, with no parent or children.
func (n Node) Preview(name string, sections ...*tscn.Section) Node {
	src := n.scene.excerpt(sections)
	alone := &tree{src: src, file: src.file}
	alone.bySection = slices.Repeat([]sectionNode{{id: NoNode}}, len(src.file.Sections))
	layers := slices.DeleteFunc(n.def().layers(), func(l layer) bool { return n.scene.src.sameFile(l.src) })
	for i, section := range src.file.Sections {
		if section.Tag == "node" {
			layers = append(layers, alone.layerOf(i))
		}
	}
	def := n.def().withLayers(layers, func(*layer) {})
	def.name = name
	alone.nodes.add(def)
	scene := alone.scene(n.scene.project)
	scene.saved = 0
	scene.world.Append(def.local)
	return scene.Root()
}
