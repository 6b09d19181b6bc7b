package viewport

import (
	"path"
	"slices"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/extract/tlas"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// Field is the subject for a field of the snapshot: its node, if there is a scene.
func (c *Content) Field(id int) Subject { return c.source.entity(FieldEntity, id) }

// Geometry is the subject for a geometry entity of the snapshot: its node, if there is a scene.
func (c *Content) Geometry(id int) Subject { return c.source.entity(GeometryEntity, id) }

// Find gives the subject at a path that starts with the name of the scene's root, or nothing.
func (c *Content) Find(nodePath string) Subject {
	if c.source.Scene != nil {
		if node, found := c.source.Scene.Find(nodePath); found {
			return Node(node.ID())
		}
		return Subject{}
	}
	if id := slices.Index(c.source.Snapshot.Fields.Paths, nodePath); id >= 0 {
		return c.Field(id)
	}
	return c.Geometry(slices.Index(c.source.Snapshot.Geometry.Paths, nodePath))
}

func (source *Source) entity(kind SubjectKind, id int) Subject {
	entities := source.entities(kind)
	switch {
	case id < 0 || id >= len(entities.Bounds):
		return Subject{}
	case source.Scene != nil && id < len(entities.Nodes):
		return Node(entities.Nodes[id])
	}
	return Subject{kind, id}
}

func (source *Source) entities(kind SubjectKind) *extract.Entities {
	if kind == FieldEntity {
		return &source.Snapshot.Fields.Entities
	}
	return &source.Snapshot.Geometry.Entities
}

// entityBox reports false for any subject but an entity that stands in for a node.
func (source *Source) entityBox(s Subject) (geom.Box, bool) {
	if s.Kind != FieldEntity && s.Kind != GeometryEntity || source.entity(s.Kind, s.Index).Kind == Nothing {
		return geom.Box{}, false
	}
	return source.entities(s.Kind).Bounds[s.Index], true
}

func (source *Source) entityName(s Subject) string {
	if s.Kind == FieldEntity {
		return path.Base(source.Snapshot.FieldPath(s.Index))
	}
	return path.Base(source.Snapshot.GeometryPath(s.Index))
}

func (w wireBuilder) addFieldBox(batch *drawlist.Batch, id int) {
	batch.Add(w.unitShapes.boxItem(w.source.Snapshot.Fields.Bounds[id], int32(fieldBoxLine),
		w.source.entity(FieldEntity, id).tag()))
}

// addShells draws a field's radii in its own space, where the snapshot measures them.
func (w wireBuilder) addShells(batch *drawlist.Batch, id int) {
	world, block := w.source.Snapshot.Fields.WorldFromLocal[id], w.source.Snapshot.Block(id)
	for i, p := range [2]lineKind{innerShellLine, outerShellLine} {
		if r := block[i]; r > 0 {
			batch.Add(drawlist.Item{
				Shape: w.unitShapes.rings, WorldFromLocal: world.ScaledLocal(geom.Vec3{r, r, r}), Style: int32(p),
				Tag: w.source.entity(FieldEntity, id).tag(),
			})
		}
	}
}

func (w wireBuilder) addGeometryBox(batch *drawlist.Batch, id int) {
	geometry, p := &w.source.Snapshot.Geometry, visualBoxLine
	if id < geometry.Collisions {
		p = collisionBoxLine
	}
	batch.Add(w.unitShapes.boxItem(geometry.Bounds[id], int32(p), w.source.entity(GeometryEntity, id).tag()))
}

// tree is the TLAS of FieldTLAS or GeometryTLAS.
func (source *Source) tree(layer Layers) *tlas.Tree {
	tree := source.Snapshot.FieldTLAS
	if layer == GeometryTLAS {
		tree = source.Snapshot.GeometryTLAS
	}
	if tree == nil {
		return &tlas.Tree{Root: -1}
	}
	return tree
}

// addTree adds a box for each node, with its depth for a style. Parents come last, to be drawn over their children.
func (c *Content) addTree(batch *drawlist.Batch, layer Layers) {
	nodes := c.source.tree(layer).Nodes
	depths := make([]int32, len(nodes))
	for i, node := range slices.Backward(nodes) {
		if !node.Leaf() {
			depths[node.Left], depths[node.Right] = depths[i]+1, depths[i]+1
		}
	}
	batch.Reserve(len(nodes))
	for i, node := range nodes {
		batch.Add(c.unitShapes.boxItem(node.Bounds, depths[i], noTag))
		c.layers[layer.index()].deepest = max(c.layers[layer.index()].deepest, int(depths[i]))
	}
}

// TLASDepth is the depth of the deepest node of FieldTLAS or GeometryTLAS, counting the root as 0.
func (c *Content) TLASDepth(layer Layers) int {
	c.wires(layer)
	return c.layers[layer.index()].deepest
}

// litNode highlights a node of a tree. A leaf is filled too.
func (s *primitiveList) litNode(tree *tlas.Tree, index int, theme Theme) {
	if index < 0 || index >= len(tree.Nodes) {
		return
	}
	node := tree.Nodes[index]
	s.box(node.Bounds, theme.lineStyles()[selectionLine])
	if node.Leaf() {
		s.fillBox(node.Bounds, withOpacity(theme.Selection(), 20))
	}
}
