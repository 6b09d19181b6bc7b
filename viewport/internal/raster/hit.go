package raster

import (
	"math"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

func sphereAround(box *geom.Box) (centre vec, radius float64) {
	low, high := vecOf(&box.Min), vecOf(&box.Max)
	return low.toward(high, 0.5), high.sub(low).length() / 2
}

// Hit is where a ray meets an item.
type Hit struct {
	Item     *drawlist.Item
	Distance float32
	// Normal has length 1 and faces the ray. It is zero for a wire.
	Normal geom.Vec3
	// Corners are those of the triangle, in the world.
	Corners [3]geom.Vec3
}

// Visibility is what a picture leaves out, so that a ray can too. Any part may be missing.
type Visibility struct {
	Cuts   []drawlist.Cut
	Clip   *drawlist.Plane
	Hidden func(tag int32) bool
}

func (v *Visibility) hides(item *drawlist.Item) bool { return v.Hidden != nil && v.Hidden(item.Tag) }

// near visits the items whose boxes the ray passes within reach of.
func near(b *drawlist.Batch, ray geom.Ray, reach func(geom.Box) float32, visit func(*drawlist.Item)) {
	passes := func(box geom.Box) bool {
		_, _, hit := ray.HitBox(box.Grown(reach(box)))
		return hit
	}
	for _, g := range b.Groups() {
		if !passes(g.Bounds) {
			continue
		}
		for i := range g.Items {
			if passes(g.Items[i].Bounds) {
				visit(&g.Items[i])
			}
		}
	}
}

// HitSolids appends the nearest hit on each item. As in the picture, faces that are cut
// away do not count, nor those seen from a side that their style does not show.
func HitSolids(
	hits []Hit, b *drawlist.Batch, ray geom.Ray, v Visibility, sides func(style int32) drawlist.Sides,
) []Hit {
	origin, direction := vecOf(&ray.Origin), vecOf(&ray.Direction)
	slack := func(box geom.Box) float32 { return 1e-4 * geom.Length(box.Size()) }
	near(b, ray, slack, func(item *drawlist.Item) {
		if v.hides(item) {
			return
		}
		world := affineOf(&item.WorldFromLocal)
		keep := float64(facing(sides(item.Style), world.mirrors()))
		var cut itemCuts
		cut.choose(v.Cuts, item)
		nearest, hit := math.Inf(1), Hit{Item: item}
		for i := range len(item.Shape.Triangles) / 3 {
			p, q, r := triangleOf(item.Shape, i)
			p, q, r = world.point(p), world.point(q), world.point(r)
			distance, normal := hitTriangle(origin, direction, p, q, r)
			if distance < nearest && normal.dot(direction)*keep >= 0 &&
				cut.holding(p)&cut.holding(q)&cut.holding(r) == 0 && !v.Clip.Removes(ray.At(float32(distance))) {
				nearest, hit.Distance = distance, float32(distance)
				hit.Normal = normal.unit().mul(-math.Copysign(1, normal.dot(direction))).narrow()
				hit.Corners = [3]geom.Vec3{p.narrow(), q.narrow(), r.narrow()}
			}
		}
		if !math.IsInf(nearest, 1) {
			hits = append(hits, hit)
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
func HitWires(hits []Hit, b *drawlist.Batch, ray geom.Ray, v Visibility, radius, spread float32) []Hit {
	origin, direction := vecOf(&ray.Origin), vecOf(&ray.Direction)
	reach := func(box geom.Box) float32 {
		centre, size := sphereAround(&box)
		return radius + spread*float32(centre.sub(origin).length()+size)
	}
	near(b, ray, reach, func(item *drawlist.Item) {
		if v.hides(item) {
			return
		}
		world := affineOf(&item.WorldFromLocal)
		nearest := nearestSegment(item.Shape, &world, origin, direction, float64(radius), float64(spread))
		if rim, outside := world.rim(origin); outside && item.Shape.Rim != nil {
			nearest = min(nearest,
				nearestSegment(item.Shape.Rim, &rim, origin, direction, float64(radius), float64(spread)))
		}
		if !math.IsInf(nearest, 1) && !v.Clip.Removes(ray.At(float32(nearest))) {
			hits = append(hits, Hit{Item: item, Distance: float32(nearest)})
		}
	})
	return hits
}

// nearestSegment gives the distance along a ray to the first segment close to it, or infinity.
func nearestSegment(s *drawlist.Shape, world *affine, origin, direction vec, radius, spread float64) float64 {
	nearest := math.Inf(1)
	for i := 0; i+1 < len(s.Lines); i += 2 {
		from := world.point(vecOf(&s.Positions[s.Lines[i]])).sub(origin)
		to := world.point(vecOf(&s.Positions[s.Lines[i+1]])).sub(origin)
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
