package viewport

import (
	"cmp"
	"slices"

	"github.com/scenescope/scenescope/internal/material"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
	"github.com/scenescope/scenescope/viewport/internal/raster"
)

// How near the pointer must be, in device-independent pixels.
const (
	wireReach  = 4
	glyphReach = 12
)

// Pick lists what the view shows at a pixel, each thing once, nearest first. Glyphs come
// before everything, as they are small and always show. A CSG face gives its brush.
func (c *Content) Pick(view View, x, y float32) []Subject {
	lens := view.lens()
	ray := lens.Ray(x, y)
	tags := c.glyphsAt(&view, x, y)

	hits := append(c.solidHits(&view, ray), c.billboardHits(&view, ray)...)
	shown := c.visibilityIn(&view)
	shown.Cuts = nil // those are for solids
	var radius, spread float32
	if lens.Orthographic {
		radius = wireReach * view.scale() / lens.Focal
	} else {
		spread = wireReach * view.scale() / lens.Focal
	}
	for layer := range (view.Layers &
		(FieldBoxes | FieldShells | GeometryBoxes | CollisionShapes | CSGBrushes | SpreadAreas)).Each() {
		hits = raster.HitWires(hits, c.wires(layer), ray, shown, radius, spread)
	}
	if view.Layers.Has(Solids) {
		hits = raster.HitWires(hits, &c.placeholders, ray, shown, radius, spread)
	}
	if view.Layers.Has(EntityRoots) {
		hits = raster.HitSolids(hits, &c.ghosts, ray, shown, c.sides)
	}
	slices.SortStableFunc(hits, nearer)
	for _, hit := range hits {
		tags = append(tags, hit.Item.Tag)
	}

	var subjects []Subject
	seen := map[int32]bool{noTag: true}
	for _, tag := range tags {
		if !seen[tag] {
			seen[tag] = true
			subjects = append(subjects, subjectOf(tag))
		}
	}
	return subjects
}

func nearer(a, b raster.Hit) int { return cmp.Compare(a.Distance, b.Distance) }

func (c *Content) solidHits(view *View, ray geom.Ray) []raster.Hit {
	if !view.Layers.Has(Solids) {
		return nil
	}
	return raster.HitSolids(nil, &c.solids, ray, c.visibilityIn(view), c.sides)
}

// billboardHits finds the sprites and labels that a lit view turns to the camera, away from where their cards stand.
func (c *Content) billboardHits(view *View, ray geom.Ray) []raster.Hit {
	if !view.lit() || !view.Layers.Has(Solids) {
		return nil
	}
	a, lens := c.appearance(), view.lens()
	var turned drawlist.Batch
	for sprite := range a.spriteBatch.Items() {
		item := *sprite
		_, _, near := ray.HitBox(item.Bounds)
		if near && a.sprites[item.Style].Material.Billboard != material.NoBillboard {
			facing := geom.Transform{
				X: lens.Right, Y: lens.Up, Z: lens.Forward.Mul(-1), Origin: item.WorldFromLocal.Origin,
			}
			item.WorldFromLocal = facing.ScaledLocal(item.WorldFromLocal.Scale())
			turned.Add(item)
		}
	}
	return raster.HitSolids(nil, &turned, ray, c.visibilityIn(view), func(int32) drawlist.Sides {
		return drawlist.BothSides
	})
}

func (c *Content) sides(style int32) drawlist.Sides { return c.materials[style].sides }

// glyphsAt gives the tags of the glyphs near a pixel, the closest to it first.
func (c *Content) glyphsAt(view *View, x, y float32) (tags []int32) {
	type candidate struct {
		tag  int32
		away float32
	}
	var near []candidate
	lens := view.lens()
	for g, crowded := range c.glyphsInSight(view) {
		reach := glyphReach * view.scale()
		if crowded || g.kind == fieldGlyph {
			reach /= 2
		}
		gx, gy, _ := lens.Project(g.at)
		if away := geom.Length(geom.Vec3{gx - x, gy - y}); away <= reach {
			near = append(near, candidate{g.tag, away})
		}
	}
	slices.SortStableFunc(near, func(a, b candidate) int { return cmp.Compare(a.away, b.away) })
	for _, n := range near {
		tags = append(tags, n.tag)
	}
	return tags
}

// Surface is a place on a solid, or on the ground.
type Surface struct {
	Point geom.Vec3
	// Normal has length 1 and faces the eye.
	Normal geom.Vec3
	// Subject is the zero value for the ground.
	Subject Subject
	// Corners are those of the triangle that the point is on, in the world. They are zero for the ground.
	Corners [3]geom.Vec3
}

// SurfaceAt finds the nearest solid at a pixel or, failing that, the plane y = 0. It reports false for the sky.
func (c *Content) SurfaceAt(view View, x, y float32) (Surface, bool) {
	ray := view.lens().Ray(x, y)
	if hits := c.solidHits(&view, ray); len(hits) > 0 {
		hit := slices.MinFunc(hits, nearer)
		return Surface{ray.At(hit.Distance), hit.Normal, subjectOf(hit.Item.Tag), hit.Corners}, true
	}
	distance := -ray.Origin[1] / ray.Direction[1]
	if !(distance > 0) || max(ray.Direction[1], -ray.Direction[1]) < 1e-3 {
		return Surface{}, false
	}
	ground := Surface{Point: ray.At(distance), Normal: geom.Unit(geom.Vec3{0, -ray.Direction[1], 0})}
	ground.Point[1] = 0
	return ground, true
}
