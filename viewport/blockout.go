package viewport

import (
	"math"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// addBooleans adds each brush's piece of a solid as an item of its own, so that a click finds the brush.
func (s *sceneCollector) addBooleans() {
	source := s.content.source
	if source.Blockout == nil {
		return
	}
	for i := range source.Blockout.Solids {
		solid := &source.Blockout.Solids[i]
		how, root := s.content.visibilityOf(solid.Node), source.Scene.Node(solid.Node)
		if how == hidden {
			continue
		}
		world, use := root.World(), usageOf(root)
		s.solids.Reserve(len(solid.Pieces))
		for _, piece := range solid.Pieces {
			item := drawlist.Item{WorldFromLocal: world.Mul(piece.LocalFromMesh), Tag: int32(piece.Brush)}
			for _, part := range s.shapesOf(piece.Mesh) {
				item.Shape = part.shape
				s.addSolid(item, how, paint{solid.Material(piece, part.surface), piece.Flipped, use}, geom.White())
			}
		}
	}
}

// eachBrush visits the brushes of the solids that are not hidden.
func (source *Source) eachBrush(visit func(blockout.Brush)) {
	if source.Blockout == nil {
		return
	}
	for i := range source.Blockout.Solids {
		if solid := &source.Blockout.Solids[i]; source.Scene.Node(solid.Node).VisibleInTree() {
			for brush := range solid.Brushes() {
				visit(brush)
			}
		}
	}
}

func (source *Source) brushItem(brush blockout.Brush, wires wireCache, p lineKind) drawlist.Item {
	return drawlist.Item{
		Shape: wires.of(brush.Outline()), WorldFromLocal: source.Scene.Node(brush.Node).World(), Style: int32(p),
		Tag: int32(brush.Node),
	}
}

// addCutters outlines the brushes that take away. The others can be seen as they are.
func (w wireBuilder) addCutters(batch *drawlist.Batch) {
	wires, cutters := make(wireCache), 0
	w.source.eachBrush(func(brush blockout.Brush) {
		if brush.Operation != blockout.Union {
			cutters++
		}
	})
	batch.Reserve(cutters)
	w.source.eachBrush(func(brush blockout.Brush) {
		switch brush.Operation {
		case blockout.Subtraction:
			batch.Add(w.source.brushItem(brush, wires, subtractLine))
		case blockout.Intersection:
			batch.Add(w.source.brushItem(brush, wires, intersectLine))
		}
	})
}

// addOwnOutlines adds the uncut shapes of the nodes that are brushes, and the areas of those that are spreaders.
func (w wireBuilder) addOwnOutlines(batch *drawlist.Batch, nodes map[model.NodeID]bool) {
	if w.source.Blockout == nil || len(nodes) == 0 {
		return
	}
	wires := make(wireCache)
	w.source.eachBrush(func(brush blockout.Brush) {
		if nodes[brush.Node] {
			batch.Add(w.source.brushItem(brush, wires, selectionLine))
		}
	})
	for i := range w.source.Blockout.Generators {
		if g := &w.source.Blockout.Generators[i]; nodes[g.Node] {
			addArea(batch, g, w.source.Scene.Node(g.Node).World())
		}
	}
}

// addSpreaders fills SpreadAreas, HashCells or RefusedCandidates. Only an area stands for its
// spreader: the others have no tag, so that they keep their colours while it is selected.
func (w wireBuilder) addSpreaders(batch *drawlist.Batch, layer Layers) {
	if w.source.Blockout == nil {
		return
	}
	for i := range w.source.Blockout.Generators {
		g := &w.source.Blockout.Generators[i]
		switch node := w.source.Scene.Node(g.Node); {
		case !node.VisibleInTree():
		case layer == SpreadAreas:
			addArea(batch, g, node.World())
		case layer == HashCells:
			w.addHashCells(batch, g, node.World())
		default:
			w.addRefusals(batch, g, node.World())
		}
	}
}

func addArea(batch *drawlist.Batch, g *blockout.Generator, world geom.Transform) {
	if g.Area != nil {
		batch.Add(drawlist.Item{
			Shape: meshWire(g.Area), WorldFromLocal: world, Style: int32(spreadAreaLine), Tag: int32(g.Node),
		})
	}
}

func (w wireBuilder) addHashCells(batch *drawlist.Batch, g *blockout.Generator, world geom.Transform) {
	if !(g.CellSize > 0) {
		return
	}
	seen := make(map[geom.Vec3]bool, len(g.Instances))
	for _, instance := range g.Instances {
		var cell geom.Box
		for axis, v := range instance.Origin {
			cell.Min[axis] = float32(math.Floor(float64(v/g.CellSize))) * g.CellSize
			cell.Max[axis] = cell.Min[axis] + g.CellSize
		}
		if !seen[cell.Min] {
			seen[cell.Min] = true
			item := w.unitShapes.boxItem(cell, int32(hashCellLine), noTag)
			item.WorldFromLocal = world.Mul(item.WorldFromLocal)
			batch.Add(item)
		}
	}
}

// addRefusals marks a candidate that found no room with a cross, and one skipped for another reason with a small cube.
func (w wireBuilder) addRefusals(batch *drawlist.Batch, g *blockout.Generator, world geom.Transform) {
	reach := float32(0.15)
	if g.Area != nil {
		reach = diagonal(g.Area.Bounds) / 80
	}
	for _, refusal := range g.Refused {
		item, size := drawlist.Item{Shape: w.unitShapes.cross, Style: int32(refusedLine), Tag: noTag}, reach
		if refusal.Reason != blockout.TooClose {
			item.Shape, item.Style, size = w.unitShapes.cube, int32(skippedLine), reach/2
		}
		item.WorldFromLocal = world.Mul(geom.Translation(refusal.Position).ScaledLocal(geom.Vec3{size, size, size}))
		batch.Add(item)
	}
}
