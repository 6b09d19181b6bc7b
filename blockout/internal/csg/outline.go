package csg

import (
	"math"
	"slices"
)

const (
	maxOutlinePoints = 10_000
	// flatEar is twice the area, in square metres, below which Godot takes a corner to be straight.
	flatEar = 1e-5
)

// point is a position in a plane.
type point struct{ x, y float64 }

func (a point) sub(b point) point     { return point{a.x - b.x, a.y - b.y} }
func (a point) cross(b point) float64 { return a.x*b.y - a.y*b.x }

func (a point) towards(b point, t float64) point {
	return point{a.x + (b.x-a.x)*t, a.y + (b.y-a.y)*t}
}

// signedArea is positive for an anticlockwise polygon.
func signedArea(polygon []point) (area float64) {
	for i := 2; i < len(polygon); i++ {
		area += polygon[i-1].sub(polygon[0]).cross(polygon[i].sub(polygon[0]))
	}
	return area / 2
}

// middleOf is a point well inside a convex polygon. It is not the centre, which is just where
// the tip of a cone or the pole of a sphere tends to touch.
func middleOf(polygon []point) (sum point) {
	weight, total := 1.0, 0.0
	for _, p := range polygon {
		sum.x, sum.y, total = sum.x+weight*p.x, sum.y+weight*p.y, total+weight
		weight = math.Sqrt(weight + 2)
	}
	return point{sum.x / total, sum.y / total}
}

// outline is a CSGPolygon3D's polygon, made clockwise, with the convex faces that fill it.
type outline struct {
	points []point
	faces  [][]int32
}

func newOutline(polygon [][2]float32) (o outline, err error) {
	if len(polygon) > maxOutlinePoints {
		return o, ErrTooLarge
	}
	for _, p := range polygon {
		if p[0]*0+p[1]*0 != 0 {
			return o, ErrNotFinite
		}
		o.points = append(o.points, point{float64(p[0]), float64(p[1])})
	}
	if signedArea(o.points) > 0 {
		slices.Reverse(o.points)
	}
	ring := make([]int32, len(o.points))
	for i := range ring {
		ring[i] = int32(i)
	}
	o.faces = o.clipEars(slices.Clone(ring))
	if !slices.ContainsFunc(o.faces,
		func(f []int32) bool { return signedArea([]point{o.points[f[0]], o.points[f[1]], o.points[f[2]]}) != 0 }) {
		return o, ErrOutline
	}
	if o.convex() {
		o.faces = [][]int32{ring}
	}
	return o, nil
}

// seams marks the edges, by their first points, that the outline also walks backwards. Such a pair leads to a hole.
func (o outline) seams() []bool {
	n := len(o.points)
	walked, seams := make(map[[2]point]bool, n), make([]bool, n)
	for i, p := range o.points {
		walked[[2]point{p, o.points[(i+1)%n]}] = true
	}
	for i, p := range o.points {
		next := o.points[(i+1)%n]
		seams[i] = p != next && walked[[2]point{next, p}]
	}
	return seams
}

// convex reports whether the outline only turns right, and goes round once.
func (o outline) convex() bool {
	n := len(o.points)
	for i, p := range o.points {
		next := o.points[(i+1)%n]
		if next.sub(p).cross(o.points[(i+2)%n].sub(next)) >= 0 || p.sub(o.points[0]).cross(next.sub(o.points[0])) > 0 {
			return false
		}
	}
	return true
}

// clipEars triangulates the ring, or gives nil. Like Godot, it goes round anticlockwise, which decides the fate
// of an outline that crosses itself, and accepts flat ears once no proper one is left.
func (o outline) clipEars(ring []int32) (triangles [][]int32) {
	slices.Reverse(ring)
	// The budget stops outlines contrived to take cubic time.
	budget := 4 * maxOutlinePoints * maxOutlinePoints
	for at, misses, lenient := 0, 0, false; len(ring) > 2; at++ {
		n := len(ring)
		at %= n
		ear := [3]int32{ring[(at+1)%n], ring[at], ring[(at+n-1)%n]}
		if o.isEar(ear, ring, lenient, &budget) {
			triangles = append(triangles, ear[:])
			ring, misses = slices.Delete(ring, at, at+1), 0
		} else if misses++; misses >= n || budget < 0 {
			if lenient {
				return nil
			}
			lenient, misses = true, 0
		}
	}
	return triangles
}

func (o outline) isEar(ear [3]int32, ring []int32, lenient bool, budget *int) bool {
	a, b, c := o.points[ear[0]], o.points[ear[1]], o.points[ear[2]]
	if bend := c.sub(a).cross(b.sub(a)); bend < flatEar && (!lenient || bend < -flatEar) {
		return false
	}
	for _, i := range ring {
		*budget--
		p := o.points[i]
		depth := min(p.sub(a).cross(b.sub(a)), p.sub(b).cross(c.sub(b)), p.sub(c).cross(a.sub(c)))
		if (depth > 0 || depth == 0 && !lenient) && !slices.Contains(ear[:], i) {
			return false
		}
	}
	return true
}
