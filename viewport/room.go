package viewport

import (
	"cmp"
	"slices"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
	"github.com/scenescope/scenescope/viewport/internal/raster"
)

// Culling back faces opens a room made of planes, but not one whose walls have
// thickness. So a scene that is a few closed rooms is shown like a doll's house,
// without the walls and ceilings that stand between the eye and their insides.

// room is a box between walls that are square to the world's axes.
type room struct {
	inside geom.Box
	// walled says, for the low and then the high side of each axis, whether there is a wall.
	walled [6]bool
}

const (
	ceilingSide = 3
	mostRooms   = 8
	// roomSample is about how many things of each kind are tried as being in a room.
	roomSample = 24
	// leastWall is the least width and height of a wall, in metres.
	leastWall = 1.9
)

// outside takes in the walls, whose thickness is a guess.
func (r *room) outside() geom.Box { return r.inside.Grown(max(1.1, 0.04*diagonal(r.inside))) }

// roomFinder looks for rooms by casting rays at the solids of a content.
type roomFinder struct{ content *Content }

// findRooms looks around from a sample of the scene's things. It gives no rooms unless they hold most of it.
func (f roomFinder) findRooms() (rooms []room) {
	housed := func(p geom.Vec3) bool {
		return slices.ContainsFunc(rooms, func(r room) bool { return r.outside().Contains(p) })
	}
	places, tries := f.samplePlaces(), 2*mostRooms
	for _, p := range places {
		if len(rooms) == mostRooms || tries == 0 {
			break
		}
		if housed(p) {
			continue
		}
		if _, found := f.wallFrom(p, ceilingSide); found {
			tries--
			if r, found := f.roomAround(p); found {
				rooms = append(rooms, r)
			}
		}
	}
	if total := len(places); len(slices.DeleteFunc(places, housed))*3 > total {
		return nil
	}
	return rooms
}

// samplePlaces starts with the things most likely to be in the open: glyphs, then the middle of the scene.
func (f roomFinder) samplePlaces() (places []geom.Vec3) {
	if f.content.solids.Len() == 0 {
		return nil
	}
	glyphs := len(f.content.source.Entities) + len(f.content.nodeGlyphs) + f.content.source.Snapshot.Fields.Len()
	stride, i := glyphs/roomSample+1, 0
	for g := range f.content.glyphs {
		if i%stride == 0 {
			places = append(places, g.at)
		}
		i++
	}
	places = append(places, f.content.solids.Bounds().Centre())
	for item := range f.content.solids.Every(f.content.solids.Len()/roomSample + 1) {
		places = append(places, item.Bounds.Centre())
	}
	return places
}

// roomAround wants a ceiling over most of the room, and at least three walls.
func (f roomFinder) roomAround(p geom.Vec3) (room, bool) {
	r, walls := room{inside: f.content.solids.Bounds().Including(p)}, 0
	for side := range r.walled {
		place, found := f.wallPlace(p, side)
		if !found {
			continue
		}
		r.walled[side] = true
		if side%2 == 0 {
			r.inside.Min[side/2] = place
		} else {
			r.inside.Max[side/2] = place
		}
		if side/2 != 1 {
			walls++
		}
	}
	return r, r.walled[ceilingSide] && walls >= 3 && r.inside.Size()[1] > 1 && f.roofed(r.inside)
}

// roofed looks up from the middle of each quarter of a room, and allows one of them a hole.
func (f roomFinder) roofed(inside geom.Box) bool {
	covered, middle := 0, inside.Centre()
	for _, corner := range [4]int{0, 1, 4, 5} {
		from := middle.Add(inside.Corner(corner).Sub(middle).Mul(0.53))
		from[1] = middle[1]
		if _, found := f.wallFrom(from, ceilingSide); found {
			covered++
		}
	}
	return covered >= 3
}

// wallPlace takes the median of five rays, so that a doorway or a crate does not mislead it.
func (f roomFinder) wallPlace(p geom.Vec3, side int) (place float32, found bool) {
	axis := side / 2
	var distances []float32
	for _, offset := range [5][2]float32{{0.01, 0.02}, {0.9, 0.8}, {-0.9, 0.8}, {0.9, -0.8}, {-0.9, -0.8}} {
		from := p
		from[(axis+1)%3] += offset[0]
		from[(axis+2)%3] += offset[1]
		if hit, found := f.wallFrom(from, side); found {
			distances = append(distances, hit.Distance)
		}
	}
	if len(distances) < 2 {
		return 0, false
	}
	slices.Sort(distances)
	return p[axis] + float32(side%2*2-1)*distances[(len(distances)-1)/2], true
}

// wallFrom finds the nearest large opaque surface that faces p squarely from one side.
func (f roomFinder) wallFrom(p geom.Vec3, side int) (raster.Hit, bool) {
	axis, ray := side/2, geom.Ray{Origin: p}
	ray.Direction[axis] = float32(side%2*2 - 1)
	hits := slices.DeleteFunc(raster.HitSolids(nil, &f.content.solids, ray, raster.Visibility{}, f.content.sides),
		func(hit raster.Hit) bool {
			size := hit.Item.Bounds.Size()
			across := min(size[(axis+1)%3], size[(axis+2)%3])
			return geom.Dot(hit.Normal, ray.Direction) > -0.995 || across < leastWall ||
				f.content.materials[hit.Item.Style].tint[3] < 1
		})
	if len(hits) == 0 {
		return raster.Hit{}, false
	}
	return slices.MinFunc(hits, nearer), true
}

// appendCuts adds the walls that are between the eye and the inside of their rooms. From inside a room there are none.
func (c *Content) appendCuts(cuts []drawlist.Cut, view *View) []drawlist.Cut {
	if view.KeepWalls {
		return cuts
	}
	lens := view.lens()
	holdsEye := func(r room) bool { return !lens.Orthographic && r.inside.Contains(lens.Eye) }
	if slices.ContainsFunc(c.rooms(), holdsEye) {
		return cuts
	}
	for _, r := range c.rooms() {
		inner := r.inside.Grown(-1e-3 * diagonal(r.inside))
		for side, walled := range r.walled {
			axis := side / 2
			cut, beyond := drawlist.Cut{Box: r.outside(), Axis: axis}, lens.Eye[axis] < inner.Min[axis]
			if side%2 == 0 {
				cut.Box.Max[axis] = inner.Min[axis]
			} else {
				cut.Box.Min[axis], beyond = inner.Max[axis], lens.Eye[axis] > inner.Max[axis]
			}
			if lens.Orthographic {
				beyond = lens.Forward[axis]*float32(side%2*2-1) < -1e-3
			}
			if walled && beyond {
				cuts = append(cuts, cut)
			}
		}
	}
	return cuts
}

// RoofClip gives a level plane just under the lowest ceiling, if most of the scene is inside closed rooms.
func (c *Content) RoofClip() (ClipPlane, bool) {
	rooms := c.rooms()
	if len(rooms) == 0 {
		return ClipPlane{}, false
	}
	lowest := slices.MinFunc(rooms, func(a, b room) int { return cmp.Compare(a.inside.Max[1], b.inside.Max[1]) }).inside
	point := lowest.Centre()
	point[1] = lowest.Max[1] - min(0.1, 0.02*lowest.Size()[1])
	return ClipPlane{Point: point, Normal: geom.Vec3{0, 1, 0}}, true
}
