package drawlist

import (
	"iter"
	"slices"

	"github.com/scenescope/scenescope/model/geom"
)

// Item is one placed shape.
type Item struct {
	Shape          *Shape
	WorldFromLocal geom.Transform
	// Bounds is the world box, which [Batch.Add] fills in.
	Bounds geom.Box
	// Style chooses the material or line style in the item's pass.
	Style int32
	// Tag is the caller's name for the item, for selecting and picking.
	Tag int32
}

// Batch is a list of items, with a box around each run of neighbours in the list. Scene trees keep near things
// together, so this culls well and costs no sorting on an edit. Batches can share groups, so that an edit replaces only
// a few. The zero Batch is empty. It must not change while it is being drawn.
type Batch struct {
	groups      []Group
	count, cost int
	styles      uint64
	// spare is room for the items to come, and open is set while the last group may take more.
	spare []Item
	open  bool
}

// Group is a run of items, and the box around them.
type Group struct {
	Bounds geom.Box
	Items  []Item
	// First is the index of Items[0] in the batch.
	First int
	// Cost estimates the work of drawing the group, in primitives.
	Cost int
	// colors is as long as it must be to hold the last item that is not white.
	colors []geom.Color
}

// Color multiplies the vertex colours of Items[i]. It is nil for white.
func (g *Group) Color(i int) *geom.Color {
	if i < len(g.colors) {
		return &g.colors[i]
	}
	return nil
}

const (
	groupItems = 32
	groupCost  = 4096
)

// Reserve makes room for count more items.
func (b *Batch) Reserve(count int) { b.spare = slices.Grow(b.spare, count) }

// Add appends an item, unless it has no finite place in the world.
func (b *Batch) Add(item Item) { b.AddInstance(item, geom.White(), false) }

// AddInstance is Add for an item with a colour of its own, or one that may turn to the camera.
func (b *Batch) AddInstance(item Item, color geom.Color, billboard bool) {
	item.Bounds = item.WorldFromLocal.Box(item.Shape.Bounds)
	if billboard {
		scale, shape, origin := item.WorldFromLocal.Scale(), item.Shape.Bounds, item.WorldFromLocal.Origin
		reach := (shape.Centre().Len() + shape.Size().Len()/2) * max(1, scale[0], scale[1], scale[2], -scale[0],
			-scale[1], -scale[2])
		item.Bounds = geom.Box{Min: origin, Max: origin}.Grown(reach)
	}
	if !item.Bounds.Finite() {
		return
	}
	g := b.openGroup()
	if color != geom.White() {
		for len(g.colors) < len(g.Items) {
			g.colors = append(g.colors, geom.White())
		}
		g.colors = append(g.colors, color)
	}
	cost := 4 + len(item.Shape.Triangles)/3 + len(item.Shape.Lines)/2
	g.Items, g.Bounds, g.Cost = append(g.Items, item), g.Bounds.Union(item.Bounds), g.Cost+cost
	b.count, b.cost, b.styles = b.count+1, b.cost+cost, b.styles|1<<uint32(item.Style)
	if len(g.Items) == groupItems || g.Cost >= groupCost {
		b.spare, b.open = g.Items[len(g.Items):], false
	}
}

func (b *Batch) openGroup() *Group {
	if !b.open {
		if cap(b.spare) == 0 && b.count > 0 {
			b.Reserve(groupItems)
		}
		b.groups = append(b.groups, Group{Bounds: geom.EmptyBox(), Items: b.spare, First: b.count})
		b.spare, b.open = nil, true
	}
	return &b.groups[len(b.groups)-1]
}

// Join is a batch that shares the items of one batch from each of some parts.
func Join[Part any](parts []Part, batchOf func(Part) *Batch) (b Batch) {
	groups := 0
	for _, part := range parts {
		groups += len(batchOf(part).groups)
	}
	b.groups = make([]Group, 0, groups)
	for i := 0; len(b.groups) < groups; i++ {
		part := batchOf(parts[i])
		for _, g := range part.groups {
			g.First += b.count
			b.groups = append(b.groups, g)
		}
		b.count, b.cost, b.styles = b.count+part.count, b.cost+part.cost, b.styles|part.styles
	}
	return b
}

// Styles has a bit for each of the first 64 styles that an item has.
func (b *Batch) Styles() uint64 { return b.styles }

// Len is the number of items.
func (b *Batch) Len() int { return b.count }

// Items visits every item. The caller must not change them.
func (b *Batch) Items() iter.Seq[*Item] { return b.Every(1) }

// Every visits the first item and then one in every stride.
func (b *Batch) Every(stride int) iter.Seq[*Item] {
	return func(yield func(*Item) bool) {
		next := 0
		for i := range b.groups {
			for g := &b.groups[i]; next < g.First+len(g.Items); next += stride {
				if !yield(&g.Items[next-g.First]) {
					return
				}
			}
		}
	}
}

// Bounds is the box around every item.
func (b *Batch) Bounds() geom.Box {
	bounds := geom.EmptyBox()
	for _, g := range b.groups {
		bounds = bounds.Union(g.Bounds)
	}
	return bounds
}

// Groups lists the runs of items. The caller must not change it.
func (b *Batch) Groups() []Group { return b.groups }

// Cost is that of all the groups.
func (b *Batch) Cost() int { return b.cost }
