package viewport

import (
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// This file draws the nodes of GD_xPRIMEray that are not fields. They act whether they are visible or not.

// markRole gives a renderer, a boundary layer or a portal a dot, and a place for its name.
func (b *block) markRole(node model.Node) {
	role := extract.RoleOf(node)
	if role != extract.RendererRole && role != extract.LayerRole && role != extract.PortalRole {
		return
	}
	at, tag := node.World().Origin, int32(node.ID())
	b.glyphs = append(b.glyphs, glyph{at, roleGlyph, tag})
	if role != extract.RendererRole {
		b.anchors = append(b.anchors, anchor{at, 1, FieldShells, boundaryLine, tag})
	}
}

// addBoundaries outlines the enabled boundary layers and the portals' mouths, and joins each portal to its exit.
func (c *Content) addBoundaries(batch *drawlist.Batch) {
	for _, g := range c.nodeGlyphs {
		if g.kind != roleGlyph {
			continue
		}
		node := c.source.Scene.Node(model.NodeID(g.tag))
		add := func(shape *drawlist.Shape, worldFromLocal geom.Transform) {
			batch.Add(drawlist.Item{
				Shape: shape, WorldFromLocal: worldFromLocal, Style: int32(boundaryLine), Tag: g.tag,
			})
		}
		addSphere := func(radius float32) {
			add(c.unitShapes.rings, geom.Translation(g.at).ScaledLocal(geom.Vec3{radius, radius, radius}))
		}
		switch extract.RoleOf(node) {
		case extract.PortalRole:
			addSphere(extract.ScriptProperties(node).Float("Radius"))
		case extract.LayerRole:
			layer := extract.ResolveLayer(node)
			if layer.Enabled && layer.IsBox {
				add(c.unitShapes.cube, node.World().ScaledLocal(layer.Extents))
			} else if layer.Enabled {
				addSphere(layer.Radius)
			}
			if layer.Enabled && layer.Behavior == extract.Portal && layer.Linked != model.NoNode {
				ends := []geom.Vec3{g.at, c.source.Scene.Node(layer.Linked).World().Origin}
				add(drawlist.NewShape(ends, nil, []uint32{0, 1}), geom.Identity())
			}
		}
	}
}
