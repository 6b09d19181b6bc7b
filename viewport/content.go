package viewport

import (
	"sync"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/internal/material"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
	"github.com/scenescope/scenescope/viewport/internal/texture"
)

// Source is what a picture is made from. Any part may be missing: a dump has only a snapshot.
type Source struct {
	// Scene is the one that the snapshot was taken of, with generated copies and entities in it.
	Scene    *model.Scene
	Snapshot *extract.Snapshot
	// Blockout was solved from Scene, or from one that Scene is derived from.
	Blockout *blockout.Result
	Entities []EntityRoot
}

// EntityRoot marks a node of the scene as the root of a presented entity.
type EntityRoot struct {
	Node model.NodeID
	ID   string
	// Hidden draws the entity as a ghost. So does a root whose node is not visible.
	Hidden bool
}

// Content is everything that a view can show. It never changes, and is safe to share between goroutines.
type Content struct {
	source     Source
	unitShapes *unitShapes

	solids, ghosts, placeholders drawlist.Batch
	materials                    []materialSpec
	// Those of entities and fields are not listed; see [Content.glyphs] and [Content.anchors].
	nodeGlyphs  []glyph
	nodeAnchors []anchor
	// reusable is what the next content may take over.
	reusable
	// textures is shared with the contents before and after this one.
	textures *texture.Cache

	// The rest is worked out when first asked for, as most layers are off most of the time.
	layers [layerCount]struct {
		once  sync.Once
		batch drawlist.Batch
		// deepest is the greatest depth in a TLAS layer.
		deepest int
	}
	focus      func() []geom.Box
	rooms      func() []room
	entityIDs  func() map[model.NodeID]string
	appearance func() *appearance
	notices    func() []Notice
	lighting   func() material.Lighting
	hidden     hiddenTags
}

// NewContent gathers what there is to see. previous, which may be nil, is the content that
// this one replaces: what was worked out for the nodes, meshes and textures they share is not worked out again.
func NewContent(source Source, previous *Content) *Content {
	if source.Snapshot == nil {
		source.Snapshot = new(extract.Snapshot)
	}
	if source.Scene == nil {
		source.Blockout = nil
	}
	c := &Content{source: source, unitShapes: newUnitShapes(), materials: builtInMaterials()}
	c.focus, c.rooms, c.entityIDs = sync.OnceValue(c.findFocus), sync.OnceValue(roomFinder{c}.findRooms),
		sync.OnceValue(c.source.findEntityIDs)
	c.appearance, c.notices = sync.OnceValue(c.findAppearance), sync.OnceValue(c.findNotices)
	c.lighting = sync.OnceValue(func() material.Lighting { return material.ReadLighting(source.Scene) })
	c.textures, c.entityWires = new(texture.Cache), new([layerCount]entityWires)
	if previous != nil {
		c.textures, c.unitShapes = previous.textures, previous.unitShapes
	}
	if source.Scene != nil {
		c.collectScene(previous)
	}
	return c
}

func (source *Source) findEntityIDs() map[model.NodeID]string {
	ids := make(map[model.NodeID]string, len(source.Entities))
	for _, root := range source.Entities {
		ids[root.Node] = root.ID
	}
	return ids
}

// wireBuilder makes the outlines of what a source holds.
type wireBuilder struct {
	source     *Source
	unitShapes *unitShapes
}

func (c *Content) wireBuilder() wireBuilder { return wireBuilder{&c.source, c.unitShapes} }

// wires gives the outlines of a single layer.
func (c *Content) wires(layer Layers) *drawlist.Batch {
	l := &c.layers[layer.index()]
	l.once.Do(func() {
		build := c.wireBuilder()
		switch layer {
		case FieldBoxes:
			l.batch = c.wiresInBlocks(layer, FieldEntity, build.addFieldBox)
		case FieldShells:
			l.batch = c.wiresInBlocks(layer, FieldEntity, build.addShells)
			c.addBoundaries(&l.batch)
		case GeometryBoxes:
			l.batch = c.wiresInBlocks(layer, GeometryEntity, build.addGeometryBox)
		case FieldTLAS, GeometryTLAS:
			c.addTree(&l.batch, layer)
		case CollisionShapes:
			l.batch = c.colliders()
		case CSGBrushes:
			build.addCutters(&l.batch)
		case SpreadAreas, HashCells, RefusedCandidates:
			build.addSpreaders(&l.batch, layer)
		}
	})
	return &l.batch
}

// Legend lists the colours that a view of the content really has, solids and labels aside.
func (c *Content) Legend(view View) (legend []Swatch) {
	var glyphKinds uint32
	for _, kind := range c.glyphKinds() {
		glyphKinds |= 1 << kind.lineKind()
	}
	for layer := range c.Present(view.Layers &^ (Solids | Labels)).Each() {
		kinds := glyphKinds | uint32(c.wires(layer).Styles())
		for _, swatch := range view.Theme.Legend(layer) {
			if swatch.lineKind&^kinds == 0 {
				legend = append(legend, swatch)
			}
		}
	}
	return legend
}

// Present gives those of some layers that have anything in them, which are the ones a legend should list.
func (c *Content) Present(layers Layers) (present Layers) {
	for layer := range layers.Each() {
		if c.wires(layer).Len() > 0 {
			present |= layer
		}
	}
	if c.solids.Len()+c.placeholders.Len() > 0 {
		present |= Solids
	}
	if c.anchorCount() > 0 {
		present |= Labels
	}
	for _, kind := range c.glyphKinds() {
		present |= kind.layer()
	}
	return present & layers
}

// maxCutterOutlines is how many outlines it takes to bury a level.
const maxCutterOutlines = 100

// DefaultLayers is [DefaultLayers] to suit this content: with what best stands in for
// solids when there are none, and without a crowd of cutters.
func (c *Content) DefaultLayers() Layers {
	switch {
	case c.source.Scene == nil:
		return DefaultLayers | GeometryBoxes
	case c.solids.Len() == 0:
		return DefaultLayers | CollisionShapes
	case c.wires(CSGBrushes).Len() > maxCutterOutlines:
		return DefaultLayers &^ CSGBrushes
	}
	return DefaultLayers
}
