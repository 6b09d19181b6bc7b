package fbx

import (
	"slices"

	"github.com/scenescope/scenescope/model/geom"
)

// corner is a place in geometry.corners, with the polygon that it belongs to.
type corner struct{ polygon, index int32 }

// mostClippedCorners bounds the time of ear clipping, which is quadratic. A larger polygon becomes a fan.
const mostClippedCorners = 4096

// triangulate gives three corners for each triangle, anticlockwise. A point or a line keeps its own corners.
func (g *geometry) triangulate(polygons []int32) (list []corner) {
	var ring []int32
	for _, polygon := range polygons {
		ring = ring[:0]
		for i := g.starts[polygon]; i < g.starts[polygon+1]; i++ {
			ring = append(ring, i)
		}
		if g.baked.Det() < 0 { // a mirror would turn the faces inside out
			slices.Reverse(ring)
		}
		emit := func(indices ...int32) {
			for _, i := range indices {
				list = append(list, corner{polygon, i})
			}
		}
		if len(ring) <= 3 {
			emit(ring...)
			continue
		}
		rest := ring
		if len(ring) <= mostClippedCorners {
			rest = g.clipEars(ring, emit)
		}
		for i := 2; i < len(rest); i++ {
			emit(rest[0], rest[i-1], rest[i])
		}
	}
	return list
}

// clipEars cuts triangles off a polygon until it is convex, or none can be cut. It gives what is left.
func (g *geometry) clipEars(ring []int32, emit func(...int32)) []int32 {
	at := func(i int) geom.Vec3 { return g.positions[g.corners[ring[(i+len(ring))%len(ring)]]] }
	var normal geom.Vec3
	for i := 2; i < len(ring); i++ {
		normal = normal.Add(geom.Cross(at(i-1).Sub(at(0)), at(i).Sub(at(0))))
	}
	normal = geom.Unit(normal)
	turn := func(a, b, c geom.Vec3) float32 { return geom.Dot(normal, geom.Cross(b.Sub(a), c.Sub(a))) }
	var reflex []geom.Vec3
	for i := range ring {
		if turn(at(i-1), at(i), at(i+1)) < 0 {
			reflex = append(reflex, at(i))
		}
	}
	for i, misses := 0, 0; len(reflex) > 0 && len(ring) > 3 && misses < len(ring); i %= len(ring) {
		a, b, c := at(i-1), at(i), at(i+1)
		inside := func(p geom.Vec3) bool {
			return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0
		}
		if turn(a, b, c) < 0 || slices.ContainsFunc(reflex, inside) {
			i, misses = i+1, misses+1
			continue
		}
		emit(ring[(i+len(ring)-1)%len(ring)], ring[i], ring[(i+1)%len(ring)])
		ring, misses = slices.Delete(ring, i, i+1), 0
		reflex = slices.DeleteFunc(reflex, func(p geom.Vec3) bool { return p == b })
	}
	return ring
}
