package viewport

// A content is gathered in blocks of neighbouring ids, and the next content shares the blocks in which nothing has
// changed. So an edit costs as much as it touches, and the picture is the same as if all had been gathered afresh.

import (
	"maps"
	"slices"
	"sync"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

const (
	blockNodes    = 64
	blockEntities = 128
)

// block is what some nodes, or the CSG solids, show.
type block struct {
	solids, ghosts, placeholders drawlist.Batch
	glyphs                       []glyph
	anchors                      []anchor
	spriteNodes                  []model.NodeID
	visibility                   [blockNodes]visibility

	findColliders sync.Once
	colliders     drawlist.Batch
}

// reusable is the part of a content that spares the next one work.
type reusable struct {
	blocks     []*block
	booleans   *block
	ghostRoots map[model.NodeID]bool
	styles     sharedMap[paint, int32]
	// nodeShapes only grows while blocks are shared. From shapeLimit on they are not, so that unused shapes go.
	nodeShapes, booleanShapes sharedMap[*geom.Mesh, []surfaceShape]
	shapeLimit                int
	entityWires               *[layerCount]entityWires
}

// sharedMap is a map that is copied when it is first written to.
type sharedMap[K comparable, V any] struct {
	values map[K]V
	owned  bool
}

func (m *sharedMap[K, V]) set(key K, value V) {
	if !m.owned {
		own := make(map[K]V, len(m.values))
		maps.Copy(own, m.values)
		m.values, m.owned = own, true
	}
	m.values[key] = value
}

func (c *Content) collectScene(previous *Content) {
	if previous == nil {
		previous = new(Content)
	}
	c.findGhostRoots()
	c.blocks = make([]*block, (c.source.Scene.Len()+blockNodes-1)/blockNodes)
	changed, related := c.source.Scene.ChangedSince(previous.source.Scene)
	related = related && len(previous.nodeShapes.values) <= previous.shapeLimit
	if related {
		changed = append(changed, c.changedGhosts(previous)...)
		c.takeOver(previous, changed)
	}
	s := sceneCollector{content: c, shapes: &c.nodeShapes, earlier: previous.nodeShapes.values}
	for i, b := range c.blocks {
		if b == nil {
			s.collectBlock(i)
		}
	}
	if !related {
		c.shapeLimit = 2*len(c.nodeShapes.values) + 64
	}
	if c.booleans == nil {
		c.booleans = new(block)
		c.booleanShapes.values = make(map[*geom.Mesh][]surfaceShape, len(previous.booleanShapes.values))
		c.booleanShapes.owned = true
		s = sceneCollector{c, c.booleans, &c.booleanShapes, previous.booleanShapes.values}
		s.addBooleans()
	}
	c.joinBlocks()
	if related && c.solids.Len() == previous.solids.Len() && !c.mayChangeNotices(previous, changed) {
		c.notices = previous.notices
	}
}

// changedGhosts lists the nodes of the entities that have become ghosts, or no longer are.
func (c *Content) changedGhosts(previous *Content) (ids []model.NodeID) {
	for _, roots := range []map[model.NodeID]bool{c.ghostRoots, previous.ghostRoots} {
		for root := range roots {
			if c.ghostRoots[root] == previous.ghostRoots[root] {
				continue
			}
			for n := range c.source.Scene.Node(root).Subtree() {
				ids = append(ids, n.ID())
			}
		}
	}
	return ids
}

// takeOver shares all of the previous content that the changed nodes have no part in.
func (c *Content) takeOver(previous *Content, changed []model.NodeID) {
	c.materials, c.styles.values = slices.Clip(previous.materials), previous.styles.values
	c.nodeShapes.values, c.shapeLimit, c.entityWires = previous.nodeShapes.values, previous.shapeLimit,
		previous.entityWires
	copy(c.blocks, previous.blocks)
	var lightChanged, solidChanged bool
	for _, id := range changed {
		c.blocks[id/blockNodes] = nil
		for _, version := range [2]*Content{c, previous} {
			if n, found := version.source.node(Node(id)); found {
				lightChanged = lightChanged || n.Is(model.Light) || n.Class() == "WorldEnvironment"
				solidChanged = solidChanged || n.Is(model.CSGShape)
			}
		}
	}
	if !lightChanged {
		c.lighting = previous.lighting
	}
	if !solidChanged && c.source.Blockout == previous.source.Blockout {
		c.booleans, c.booleanShapes = previous.booleans, previous.booleanShapes
	}
}

func (c *Content) mayChangeNotices(previous *Content, changed []model.NodeID) bool {
	return c.source.Snapshot.Fields.Len() != previous.source.Snapshot.Fields.Len() ||
		slices.ContainsFunc(changed, func(id model.NodeID) bool {
			now := c.source.Scene.Node(id)
			was, found := previous.source.node(Node(id))
			return !found || now.Script() != was.Script() || now.Visible() != was.Visible() ||
				now.Class() != was.Class()
		})
}

func (c *Content) joinBlocks() {
	all := append(slices.Clip(c.blocks), c.booleans)
	c.solids = drawlist.Join(all, func(b *block) *drawlist.Batch { return &b.solids })
	var others []*block // few blocks have anything but solids
	for _, b := range all {
		if b.ghosts.Len()+b.placeholders.Len()+len(b.glyphs) > 0 {
			others = append(others, b)
			c.nodeGlyphs, c.nodeAnchors = append(c.nodeGlyphs, b.glyphs...), append(c.nodeAnchors, b.anchors...)
		}
	}
	c.ghosts = drawlist.Join(others, func(b *block) *drawlist.Batch { return &b.ghosts })
	c.placeholders = drawlist.Join(others, func(b *block) *drawlist.Batch { return &b.placeholders })
}

// entityWires is a layer of the snapshot's fields or geometry, as the last content that showed it had it.
type entityWires struct {
	mu       sync.Mutex
	snapshot *extract.Snapshot
	blocks   []*drawlist.Batch
}

func (c *Content) wiresInBlocks(layer Layers, kind SubjectKind, add func(*drawlist.Batch, int)) drawlist.Batch {
	last, snapshot, count := &c.entityWires[layer.index()], c.source.Snapshot, c.source.entities(kind).Len()
	last.mu.Lock()
	defer last.mu.Unlock()
	var blocks []*drawlist.Batch
	for first := 0; first < count; first += blockEntities {
		end := min(first+blockEntities, count)
		if last.snapshot != nil && sameWires(last.snapshot, snapshot, layer, first, end) {
			blocks = append(blocks, last.blocks[len(blocks)])
			continue
		}
		batch := new(drawlist.Batch)
		batch.Reserve(end - first)
		for id := first; id < end; id++ {
			add(batch, id)
		}
		blocks = append(blocks, batch)
	}
	last.snapshot, last.blocks = snapshot, blocks
	return drawlist.Join(blocks, func(b *drawlist.Batch) *drawlist.Batch { return b })
}

func sameWires(a, b *extract.Snapshot, layer Layers, first, end int) bool {
	switch layer {
	case FieldBoxes:
		return sameIn(a.Fields.Nodes, b.Fields.Nodes, first, end) &&
			sameIn(a.Fields.Bounds, b.Fields.Bounds, first, end)
	case FieldShells:
		return sameIn(a.Fields.Nodes, b.Fields.Nodes, first, end) &&
			sameIn(a.Fields.WorldFromLocal, b.Fields.WorldFromLocal, first, end) &&
			sameIn(a.Params, b.Params, first*extract.BlockLength, end*extract.BlockLength)
	}
	return a.Geometry.Collisions == b.Geometry.Collisions && sameIn(a.Geometry.Nodes, b.Geometry.Nodes, first, end) &&
		sameIn(a.Geometry.Bounds, b.Geometry.Bounds, first, end)
}

func sameIn[T comparable](a, b []T, first, end int) bool {
	return len(a) == len(b) && end <= len(a) && (&a[0] == &b[0] || slices.Equal(a[first:end], b[first:end]))
}
