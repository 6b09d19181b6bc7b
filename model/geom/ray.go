package geom

import "math"

// Ray is a half line. Distances along it are in units of Direction's length.
type Ray struct {
	Origin, Direction Vec3
}

// At is the point at a distance along r.
func (r Ray) At(distance float32) Vec3 { return r.Origin.Add(Scaled(r.Direction, distance)) }

// HitBox gives the distances at which r enters and leaves b. Entry is negative when r starts inside.
func (r Ray) HitBox(b Box) (enter, leave float32, hit bool) {
	enter, leave = float32(math.Inf(-1)), float32(math.Inf(1))
	for axis := range 3 {
		if r.Direction[axis] == 0 {
			if r.Origin[axis] < b.Min[axis] || r.Origin[axis] > b.Max[axis] {
				return 0, 0, false
			}
			continue
		}
		near, far := ordered((b.Min[axis]-r.Origin[axis])/r.Direction[axis],
			(b.Max[axis]-r.Origin[axis])/r.Direction[axis])
		enter, leave = max(enter, near), min(leave, far)
	}
	return enter, leave, enter <= leave && leave >= 0
}

// HitTriangle gives the distance to a triangle, seen from either side.
func (r Ray) HitTriangle(a, b, c Vec3) (distance float32, hit bool) {
	ab, ac, toOrigin := b.Sub(a), c.Sub(a), r.Origin.Sub(a)
	p, q := Cross(r.Direction, ac), Cross(toOrigin, ab)
	det := Dot(ab, p)
	if det == 0 {
		return 0, false
	}
	u, v := Dot(toOrigin, p)/det, Dot(r.Direction, q)/det
	distance = Dot(ac, q) / det
	return distance, u >= 0 && v >= 0 && u+v <= 1 && distance >= 0
}
