package viewport

import (
	"github.com/scenescope/scenescope/internal/material"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// visibility is how a node's own geometry shows.
type visibility uint8

const (
	shown visibility = iota
	ghosted
	hidden
)

// surfaceShape is some triangles of a mesh that have one material.
type surfaceShape struct {
	shape   *drawlist.Shape
	surface int
}

// sceneCollector walks the nodes of a scene that have changed, and fills in one block after another.
type sceneCollector struct {
	content *Content
	*block
	// shapes gets those of the meshes met. earlier has those of the last content, whose normals and coarse copies are
	// worth keeping.
	shapes  *sharedMap[*geom.Mesh, []surfaceShape]
	earlier map[*geom.Mesh][]surfaceShape
}

func (s *sceneCollector) collectBlock(index int) {
	c, first := s.content, model.NodeID(index*blockNodes)
	end, visuals := min(first+blockNodes, model.NodeID(c.source.Scene.Len())), 0
	s.block = new(block)
	c.blocks[index] = s.block
	for id := first; id < end; id++ {
		if c.source.Scene.Node(id).Is(model.VisualInstance) {
			visuals++
		}
	}
	s.solids.Reserve(visuals)
	for id := first; id < end; id++ {
		node := c.source.Scene.Node(id)
		if !node.Is(model.Node3D) {
			continue
		}
		s.visibility[id-first] = c.findVisibility(node)
		if s.visibility[id-first] != hidden {
			s.addNode(node)
		}
		s.markRole(node)
	}
}

func (c *Content) findGhostRoots() {
	c.ghostRoots = map[model.NodeID]bool{}
	for _, root := range c.source.Entities {
		if node, found := c.source.node(Node(root.Node)); found && (root.Hidden || !node.Visible()) {
			c.ghostRoots[root.Node] = true
		}
	}
}

func (c *Content) findVisibility(node model.Node) visibility {
	if len(c.ghostRoots) > 0 && c.ghostRoots[node.ID()] {
		return ghosted
	}
	if !node.Visible() {
		return hidden
	}
	if parent, found := node.Parent(); found {
		return c.visibilityOf(parent.ID())
	}
	return shown
}

func (c *Content) visibilityOf(id model.NodeID) visibility {
	return c.blocks[id/blockNodes].visibility[id%blockNodes]
}

func (s *sceneCollector) addNode(node model.Node) {
	switch {
	case node.Placeholder():
		s.addPlaceholder(node, geom.Centred(geom.Vec3{0.5, 0.5, 0.5}))
	case node.Is(model.Camera):
		s.addGlyph(node, cameraGlyph)
	case node.Is(model.Light) && node.Inherits("DirectionalLight3D"):
		s.addGlyph(node, sunGlyph)
	case node.Is(model.Light) && node.Inherits("OmniLight3D"):
		s.addGlyph(node, omniGlyph)
	case node.Is(model.Light):
		s.addGlyph(node, spotGlyph)
	case node.Is(model.VisualInstance) || node.Class() == "GridMap":
		s.addParts(node)
	}
}

func (s *sceneCollector) addGlyph(node model.Node, kind glyphKind) {
	s.glyphs = append(s.glyphs, glyph{node.World().Origin, kind, int32(node.ID())})
}

// addPlaceholder outlines and names a box that stands for something which cannot be drawn.
func (s *sceneCollector) addPlaceholder(node model.Node, local geom.Box) {
	item := s.content.unitShapes.boxItem(local, int32(placeholderLine), int32(node.ID()))
	item.WorldFromLocal = node.World().Mul(item.WorldFromLocal)
	s.placeholders.Add(item)
	s.anchors = append(s.anchors, anchor{
		item.WorldFromLocal.Origin, diagonal(local) / 2, Solids, placeholderLine, item.Tag,
	})
}

func (s *sceneCollector) addParts(node model.Node) {
	world, identity, drawn := node.World(), geom.Identity(), false
	use := usageOf(node)
	if use.standIn && s.content.visibilityOf(node.ID()) == shown {
		s.spriteNodes = append(s.spriteNodes, node.ID())
	}
	for part := range node.Parts() {
		item := drawlist.Item{WorldFromLocal: world, Tag: int32(node.ID())}
		if part.LocalFromMesh != identity {
			item.WorldFromLocal = world.Mul(part.LocalFromMesh)
		}
		for _, piece := range s.shapesOf(part.Mesh) {
			item.Shape, drawn = piece.shape, true
			s.addSolid(item, s.content.visibilityOf(node.ID()), paint{
				material: part.Material(piece.surface), usage: use,
			}, part.Color)
		}
	}
	if !drawn && node.Estimated() {
		s.addPlaceholder(node, node.Bounds())
	}
}

func (s *sceneCollector) addSolid(item drawlist.Item, how visibility, p paint, color geom.Color) {
	switch how {
	case shown:
		item.Style = s.styleOf(p)
		s.solids.AddInstance(item, color, s.content.materials[item.Style].surface.Billboard != material.NoBillboard)
	case ghosted:
		item.Style = ghostStyle
		s.ghosts.Add(item)
	}
}

func (s *sceneCollector) styleOf(p paint) int32 {
	if p == (paint{}) {
		return plainStyle
	}
	c := s.content
	style, known := c.styles.values[p]
	if !known {
		style = int32(len(c.materials))
		c.styles.set(p, style)
		c.materials = append(c.materials, p.materialSpec())
	}
	return style
}

func (s *sceneCollector) shapesOf(mesh *geom.Mesh) []surfaceShape {
	shapes, known := s.shapes.values[mesh]
	if !known {
		shapes, known = s.earlier[mesh]
		if !known {
			shapes = splitMesh(mesh)
		}
		s.shapes.set(mesh, shapes)
	}
	return shapes
}

// mostIndices is where a surface is cut in pieces, so that a huge one is culled in part and shared between cores.
const mostIndices = 3 << 15

func splitMesh(mesh *geom.Mesh) (shapes []surfaceShape) {
	ends, start, source := mesh.SurfaceEnds, 0, &drawlist.Source{Mesh: mesh}
	if ends == nil {
		ends = []int{len(mesh.Triangles)}
	}
	for surface, end := range ends {
		for start < end {
			triangles, makeShape := mesh.Triangles[start:min(start+mostIndices, end)], drawlist.Part
			if len(triangles) == len(mesh.Triangles) {
				makeShape = func(positions []geom.Vec3, all []uint32) *drawlist.Shape {
					return drawlist.NewShape(positions, all, nil)
				}
			}
			shape := makeShape(mesh.Positions, triangles)
			shape.Source, shape.FirstTriangle = source, start/3
			shapes = append(shapes, surfaceShape{shape, surface})
			start += len(triangles)
		}
	}
	return shapes
}

// wireCache shares the outline of a mesh between the nodes that have it.
type wireCache map[*geom.Mesh]*drawlist.Shape

func (w wireCache) of(mesh *geom.Mesh) *drawlist.Shape {
	if w[mesh] == nil {
		w[mesh] = meshWire(mesh)
	}
	return w[mesh]
}

func (w wireCache) addCollider(batch *drawlist.Batch, node model.Node) {
	for part := range node.CellColliders() {
		batch.Add(drawlist.Item{
			Shape: w.of(part.Mesh), WorldFromLocal: node.World().Mul(part.LocalFromMesh),
			Style: int32(collisionShapeLine), Tag: int32(node.ID()),
		})
	}
	if !node.Is(model.CollisionShape) && node.Class() != "CollisionPolygon3D" {
		return
	}
	if mesh := node.Collider(); mesh != nil {
		batch.Add(drawlist.Item{
			Shape: w.of(mesh), WorldFromLocal: node.World(), Style: int32(collisionShapeLine), Tag: int32(node.ID()),
		})
	}
}

func (c *Content) colliders() drawlist.Batch {
	wires := make(wireCache)
	for i, b := range c.blocks {
		b.findColliders.Do(func() {
			for id := i * blockNodes; id < min((i+1)*blockNodes, c.source.Scene.Len()); id++ {
				wires.addCollider(&b.colliders, c.source.Scene.Node(model.NodeID(id)))
			}
		})
	}
	return drawlist.Join(c.blocks, func(b *block) *drawlist.Batch { return &b.colliders })
}
