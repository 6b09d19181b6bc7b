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

// sceneCollector walks a scene once, and fills in a content's solids, glyphs and anchors.
type sceneCollector struct {
	*Content
	// earlier has the shapes of the last content, whose normals and coarse copies are worth keeping.
	earlier    map[*geom.Mesh][]surfaceShape
	styles     map[paint]int32
	visibility []visibility
}

func (c *Content) collectScene(previous *Content) {
	scene := c.source.Scene
	s := sceneCollector{Content: c, styles: make(map[paint]int32), visibility: make([]visibility, scene.Len())}
	if previous != nil {
		s.earlier, c.shapes = previous.shapes, make(map[*geom.Mesh][]surfaceShape, len(previous.shapes))
		c.solids.Reserve(previous.solids.Len() * 17 / 16)
	} else {
		c.solids.Reserve(scene.Len() / 2)
	}
	for _, root := range c.source.Entities {
		s.addEntity(root)
	}
	for id := range model.NodeID(scene.Len()) {
		node := scene.Node(id)
		if node.Is(model.Node3D) {
			s.visibility[id] = s.visibilityOf(node)
			if s.visibility[id] != hidden {
				s.addNode(node)
			}
			s.markRole(node)
		}
	}
	s.addBooleans()
}

func (s *sceneCollector) addEntity(root EntityRoot) {
	node, found := s.node(Node(root.Node))
	if !found {
		return
	}
	kind := entityGlyph
	if root.Hidden || !node.Visible() {
		kind, s.visibility[root.Node] = hiddenEntityGlyph, ghosted
	}
	s.addGlyph(node, kind)
	s.anchors = append(s.anchors, anchor{
		at: node.World().Origin, radius: 1, layers: EntityRoots, lineKind: entityLine, tag: int32(root.Node),
	})
}

func (s *sceneCollector) visibilityOf(node model.Node) visibility {
	if s.visibility[node.ID()] == ghosted {
		return ghosted
	}
	if !node.Visible() {
		return hidden
	}
	if parent, found := node.Parent(); found {
		return s.visibility[parent.ID()]
	}
	return shown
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
	item := s.unitShapes.boxItem(local, int32(placeholderLine), int32(node.ID()))
	item.WorldFromLocal = node.World().Mul(item.WorldFromLocal)
	s.placeholders.Add(item)
	s.anchors = append(s.anchors, anchor{
		item.WorldFromLocal.Origin, diagonal(local) / 2, Solids, placeholderLine, item.Tag,
	})
}

func (s *sceneCollector) addParts(node model.Node) {
	world, identity, drawn := node.World(), geom.Identity(), false
	use := usageOf(node)
	if use.standIn && s.visibility[node.ID()] == shown {
		s.spriteNodes = append(s.spriteNodes, node.ID())
	}
	for part := range node.Parts() {
		item := drawlist.Item{WorldFromLocal: world, Tag: int32(node.ID())}
		if part.LocalFromMesh != identity {
			item.WorldFromLocal = world.Mul(part.LocalFromMesh)
		}
		for _, piece := range s.shapesOf(part.Mesh) {
			item.Shape, drawn = piece.shape, true
			s.addSolid(item, s.visibility[node.ID()], paint{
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
		s.solids.AddInstance(item, color, s.materials[item.Style].surface.Billboard != material.NoBillboard)
	case ghosted:
		item.Style = ghostStyle
		s.ghosts.Add(item)
	}
}

func (s *sceneCollector) styleOf(p paint) int32 {
	if p == (paint{}) {
		return plainStyle
	}
	style, known := s.styles[p]
	if !known {
		style = int32(len(s.materials))
		s.styles[p] = style
		s.materials = append(s.materials, p.materialSpec())
	}
	return style
}

func (s *sceneCollector) shapesOf(mesh *geom.Mesh) []surfaceShape {
	shapes, known := s.shapes[mesh]
	if !known {
		shapes, known = s.earlier[mesh]
		if !known {
			shapes = splitMesh(mesh)
		}
		s.shapes[mesh] = shapes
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

func (c *Content) addColliders(batch *drawlist.Batch) {
	if scene := c.source.Scene; scene != nil {
		wires := make(wireCache)
		for id := range model.NodeID(scene.Len()) {
			wires.addCollider(batch, scene.Node(id))
		}
	}
}
