package drawlist

import (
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

// Batch is a list of items, with a box around each run of neighbours in the list. Scene
// trees keep near things together, so this culls well and costs no sorting on an edit.
// The zero Batch is empty. It must not change while it is being drawn.
type Batch struct {
	items  []Item
	groups []Group
	cost   int
	// colors is as long as it must be to hold the last item that is not white.
	colors []geom.Color
}

// Group is a run of items, and the box around them.
type Group struct {
	Bounds     geom.Box
	First, End int
	// Cost estimates the work of drawing the group, in primitives.
	Cost int
}

const (
	groupItems = 32
	groupCost  = 4096
)

// Reserve makes room for count more items.
func (b *Batch) Reserve(count int) { b.items = slices.Grow(b.items, count) }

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
	last := len(b.groups) - 1
	if last < 0 || b.groups[last].End-b.groups[last].First == groupItems || b.groups[last].Cost >= groupCost {
		b.groups = append(b.groups, Group{Bounds: item.Bounds, First: len(b.items)})
		last++
	}
	if color != geom.White() {
		for len(b.colors) < len(b.items) {
			b.colors = append(b.colors, geom.White())
		}
		b.colors = append(b.colors, color)
	}
	b.items = append(b.items, item)
	cost := 4 + len(item.Shape.Triangles)/3 + len(item.Shape.Lines)/2
	g := &b.groups[last]
	g.Bounds, g.End, g.Cost = g.Bounds.Union(item.Bounds), len(b.items), g.Cost+cost
	b.cost += cost
}

// Items lists what was added. The caller must not change it.
func (b *Batch) Items() []Item { return b.items }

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

// Color multiplies the vertex colours of item i. It is nil for white.
func (b *Batch) Color(i int) *geom.Color {
	if i < len(b.colors) {
		return &b.colors[i]
	}
	return nil
}
