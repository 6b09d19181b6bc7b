package raster

import (
	"math"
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
	groups []group
	cost   int
}

type group struct {
	bounds     geom.Box
	first, end int
	// cost estimates the work of drawing the group, in primitives.
	cost int
}

const (
	groupItems = 32
	groupCost  = 4096
)

// Reserve makes room for count more items.
func (b *Batch) Reserve(count int) { b.items = slices.Grow(b.items, count) }

// Add appends an item, unless it has no finite place in the world.
func (b *Batch) Add(item Item) {
	item.Bounds = item.WorldFromLocal.Box(item.Shape.bounds)
	if !item.Bounds.Finite() {
		return
	}
	last := len(b.groups) - 1
	if last < 0 || b.groups[last].end-b.groups[last].first == groupItems || b.groups[last].cost >= groupCost {
		b.groups = append(b.groups, group{bounds: item.Bounds, first: len(b.items)})
		last++
	}
	b.items = append(b.items, item)
	cost := 4 + len(item.Shape.triangles)/3 + len(item.Shape.lines)/2
	g := &b.groups[last]
	g.bounds, g.end, g.cost = g.bounds.Union(item.Bounds), len(b.items), g.cost+cost
	b.cost += cost
}

// Items lists what was added. The caller must not change it.
func (b *Batch) Items() []Item { return b.items }

// Bounds is the box around every item.
func (b *Batch) Bounds() geom.Box {
	bounds := geom.EmptyBox()
	for _, g := range b.groups {
		bounds = bounds.Union(g.bounds)
	}
	return bounds
}

func sphereAround(box *geom.Box) (centre vec, radius float64) {
	low, high := vecOf(&box.Min), vecOf(&box.Max)
	return low.toward(high, 0.5), high.sub(low).length() / 2
}

// Hit is where a ray meets an item.
type Hit struct {
	Item     *Item
	Distance float32
	// Normal has length 1 and faces the ray. It is zero for a wire.
	Normal geom.Vec3
}

// near visits the items whose boxes the ray passes within reach of.
func (b *Batch) near(ray geom.Ray, reach func(geom.Box) float32, visit func(*Item)) {
	passes := func(box geom.Box) bool {
		_, _, hit := ray.HitBox(box.Grown(reach(box)))
		return hit
	}
	for _, g := range b.groups {
		if !passes(g.bounds) {
			continue
		}
		for i := g.first; i < g.end; i++ {
			if passes(b.items[i].Bounds) {
				visit(&b.items[i])
			}
		}
	}
}

// HitSolids appends the nearest hit on each item. As in the picture, faces that are cut
// away do not count, nor those seen from a side that their style does not show.
func (b *Batch) HitSolids(hits []Hit, ray geom.Ray, cuts []Cut, sides func(style int32) Sides) []Hit {
	origin, direction := vecOf(&ray.Origin), vecOf(&ray.Direction)
	slack := func(box geom.Box) float32 { return 1e-4 * geom.Length(box.Size()) }
	b.near(ray, slack, func(item *Item) {
		world := affineOf(&item.WorldFromLocal)
		keep := float64(sides(item.Style).facing(world.mirrors()))
		var cut itemCuts
		cut.choose(cuts, item)
		nearest, facing := math.Inf(1), vec{}
		for i := range len(item.Shape.triangles) / 3 {
			p, q, r := item.Shape.corners(i)
			p, q, r = world.point(p), world.point(q), world.point(r)
			distance, normal := hitTriangle(origin, direction, p, q, r)
			if distance < nearest && normal.dot(direction)*keep >= 0 &&
				cut.holding(p)&cut.holding(q)&cut.holding(r) == 0 {
				nearest, facing = distance, normal.unit().mul(-math.Copysign(1, normal.dot(direction)))
			}
		}
		if !math.IsInf(nearest, 1) {
			hits = append(hits, Hit{
				item, float32(nearest), geom.Vec3{float32(facing.x), float32(facing.y), float32(facing.z)},
			})
		}
	})
	return hits
}

// hitTriangle gives an infinite distance for a miss.
func hitTriangle(origin, direction, a, b, c vec) (distance float64, normal vec) {
	const seam = 1e-9 // A ray along a shared edge must not slip between two triangles.
	ab, ac, toOrigin := b.sub(a), c.sub(a), origin.sub(a)
	normal = ab.cross(ac)
	scale, side := -1/normal.dot(direction), toOrigin.cross(direction)
	u, v, distance := ac.dot(side)*scale, -ab.dot(side)*scale, toOrigin.dot(normal)*scale
	if u >= -seam && v >= -seam && u+v <= 1+seam && distance >= 0 {
		return distance, normal
	}
	return math.Inf(1), normal
}

// HitWires appends the nearest hit on each item with a segment close to the ray, whose
// direction has length 1. Close is within radius, plus spread for each metre along the ray.
func (b *Batch) HitWires(hits []Hit, ray geom.Ray, radius, spread float32) []Hit {
	origin, direction := vecOf(&ray.Origin), vecOf(&ray.Direction)
	reach := func(box geom.Box) float32 {
		centre, size := sphereAround(&box)
		return radius + spread*float32(centre.sub(origin).length()+size)
	}
	b.near(ray, reach, func(item *Item) {
		world := affineOf(&item.WorldFromLocal)
		nearest := item.Shape.nearestSegment(&world, origin, direction, float64(radius), float64(spread))
		if rim, outside := world.rim(origin); outside && item.Shape.Rim != nil {
			nearest = min(nearest,
				item.Shape.Rim.nearestSegment(&rim, origin, direction, float64(radius), float64(spread)))
		}
		if !math.IsInf(nearest, 1) {
			hits = append(hits, Hit{Item: item, Distance: float32(nearest)})
		}
	})
	return hits
}

// nearestSegment gives the distance along a ray to the first segment close to it, or infinity.
func (s *Shape) nearestSegment(world *affine, origin, direction vec, radius, spread float64) float64 {
	nearest := math.Inf(1)
	for i := 0; i+1 < len(s.lines); i += 2 {
		from := world.point(vecOf(&s.positions[s.lines[i]])).sub(origin)
		to := world.point(vecOf(&s.positions[s.lines[i+1]])).sub(origin)
		// Crossing with the direction measures across the ray.
		start, step := from.cross(direction), to.sub(from).cross(direction)
		closest := from.toward(to, clamp(-start.dot(step)/step.dot(step), 0, 1))
		along := closest.dot(direction)
		if along > 0 && along < nearest && closest.cross(direction).length() <= radius+spread*along {
			nearest = along
		}
	}
	return nearest
}
