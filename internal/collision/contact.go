package collision

import (
	"math"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// Contact is the part of a triangle that lies above or below a footprint.
type Contact struct {
	Node model.Node
	// Normal is that of the triangle's front.
	Normal geom.Vec3
	// Bounds is the box around that part.
	Bounds geom.Box

	corners [3]geom.Vec3
}

// Top is the height of the contact's highest point.
func (c Contact) Top() float32 { return c.Bounds.Max[1] }

// side is a vertical plane that bounds a footprint: inside it, outward·p is at most distance.
type side struct {
	outward  geom.Vec3
	distance float32
}

// contacts cuts the triangles in a box down to a convex footprint.
func (w *World) contacts(box geom.Box, footprint []side) (found []Contact) {
	var polygon, spare []geom.Vec3
	for t := range w.near(box) {
		polygon = append(polygon[:0], t.corners[:]...)
		for _, s := range footprint {
			polygon, spare = s.clip(polygon, spare[:0]), polygon
		}
		if bounds := geom.BoxOf(polygon); len(polygon) > 0 && bounds.Overlaps(box) {
			found = append(found, Contact{t.node, t.normal, bounds, t.corners})
		}
	}
	return found
}

// clip appends the part of a convex polygon that is inside.
func (s side) clip(polygon, inside []geom.Vec3) []geom.Vec3 {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		beyondA, beyondB := s.outward.Dot(a)-s.distance, s.outward.Dot(b)-s.distance
		if beyondA <= 0 {
			inside = append(inside, a)
		}
		if (beyondA <= 0) != (beyondB <= 0) {
			inside = append(inside, a.Add(b.Sub(a).Mul(beyondA/(beyondA-beyondB))))
		}
	}
	return inside
}

// disc is a footprint of sixteen sides around a circle.
func disc(centre geom.Vec3, radius float32) []side {
	sides := make([]side, 16)
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(sides)))
		outward := geom.Vec3{float32(cos), 0, float32(sin)}
		sides[i] = side{outward, outward.Dot(centre) + radius}
	}
	return sides
}

// tolerance is how near two heights are to count as the same, in metres.
const tolerance = 1e-3

// FloorUnder finds the highest surface that faces up, within the outline of a box and no higher than its top.
func (w *World) FloorUnder(box geom.Box) (floor Contact, found bool) {
	// The wall next to a box is not under it.
	for _, axis := range []int{0, 2} {
		middle, half := box.Centre()[axis], max(box.Size()[axis]/2-tolerance, tolerance/10)
		box.Min[axis], box.Max[axis] = middle-half, middle+half
	}
	footprint := []side{
		{geom.Vec3{1, 0, 0}, box.Max[0]}, {geom.Vec3{-1, 0, 0}, -box.Min[0]},
		{geom.Vec3{0, 0, 1}, box.Max[2]}, {geom.Vec3{0, 0, -1}, -box.Min[2]},
	}
	box.Min[1], box.Max[1] = min(w.bounds.Min[1], box.Min[1])-1, box.Max[1]+tolerance
	for _, c := range w.contacts(box, footprint) {
		if c.Normal[1] > tolerance && c.Bounds.Min[1] <= box.Max[1] && (!found || c.Top() > floor.Top()) {
			floor, found = c, true
		}
	}
	return floor, found
}

// FloorAt finds the surface below a point. For a point inside a solid it finds the top of that.
func (w *World) FloorAt(point geom.Vec3) (floor Contact, found bool) {
	line := geom.Box{Min: point, Max: point}
	floor, found = w.FloorUnder(line)
	line.Max[1] = max(point[1], w.bounds.Max[1])
	var above *Contact
	for _, c := range w.contacts(line.Grown(tolerance/10), disc(point, tolerance/10)) {
		if c.Top() > point[1]+tolerance && (above == nil || c.Top() < above.Top()) {
			above = &c
		}
	}
	// An upper floor of no thickness is also seen from behind, but the point is not inside that.
	if above != nil && above.Normal[1] > tolerance && (!found || w.crossesUnderside(point, floor.Top())) {
		return *above, true
	}
	return floor, found
}

// crossesUnderside reports whether the bottom of a solid lies between a point and the floor at some height below it.
func (w *World) crossesUnderside(point geom.Vec3, floor float32) bool {
	line := geom.Box{Min: geom.Vec3{point[0], floor, point[2]}, Max: point}.Grown(tolerance)
	for _, c := range w.contacts(line, disc(point, tolerance/10)) {
		if c.Normal[1] < -tolerance {
			return true
		}
	}
	return false
}
