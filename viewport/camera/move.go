package camera

import (
	"image"
	"math"

	"github.com/scenescope/scenescope/model/geom"
)

// Orbit swings the eye around the target, by angles in radians. The scene follows a
// pointer that moves right and down for positive angles.
func (c Camera) Orbit(right, down float32) Camera {
	c.Roll, c.Near = 0, 0
	c.Yaw = float32(math.Remainder(float64(c.Yaw-right), 2*math.Pi))
	c.Pitch = min(max(c.Pitch+down, -math.Pi/2), math.Pi/2)
	return c
}

// Look turns the camera where it stands, by angles in radians.
func (c Camera) Look(right, down float32) Camera {
	turned := c.Orbit(right, down)
	turned.Target = turned.Target.Add(c.Eye().Sub(turned.Eye()))
	return turned
}

// Pan makes the target follow a pointer that moved by dx and dy pixels.
func (c Camera) Pan(dx, dy float32, size image.Point) Camera {
	metres := c.Lens(size).MetresPerPixel(c.Target)
	return c.Fly(-dx*metres, dy*metres, 0)
}

// Fly moves eye and target together, in metres along the camera's own axes.
func (c Camera) Fly(right, up, forward float32) Camera {
	r, u, f := c.Basis()
	c.Target = c.Target.Add(r.Mul(right)).Add(u.Mul(up)).Add(f.Mul(forward))
	return c
}

// Zoom multiplies the distance by factor, so that less than 1 moves in. Whatever
// is under the pointer's ray stays under it.
func (c Camera) Zoom(factor float32, pointer geom.Ray) Camera {
	if !(factor > 0) {
		return c
	}
	_, _, forward := c.Basis()
	pivot := pointer.At(geom.Dot(c.Target.Sub(pointer.Origin), forward) / geom.Dot(pointer.Direction, forward))
	if !geom.Finite(pivot) {
		pivot = c.Target
	}
	distance := clampDistance(c.Distance * factor)
	shift := pivot.Sub(c.Target)
	// Rounding along a long ray must not move the target out of its plane.
	shift = shift.Sub(forward.Mul(geom.Dot(shift, forward)))
	c.Target = c.Target.Add(shift.Mul(1 - distance/c.Distance))
	c.Distance = distance
	return c
}

// Frame aims at a box from the present direction, as near as shows all of it with a
// margin. A point is shown with a metre around it; an empty or infinite box changes nothing.
func (c Camera) Frame(box geom.Box, size image.Point) Camera {
	if box.Empty() || !box.Finite() {
		return c
	}
	if geom.Length(box.Size()) < minDistance {
		box = box.Grown(1)
	}
	tan := c.spread(size)
	right, up, forward := c.Basis()
	c.Target = box.Centre()
	var distance float32
	for i := range 8 {
		corner := box.Corner(i).Sub(c.Target)
		need := max(abs(geom.Dot(corner, right))/tan[0], abs(geom.Dot(corner, up))/tan[1])
		if !c.Orthographic {
			need -= geom.Dot(corner, forward)
		}
		distance = max(distance, need)
	}
	c.Distance = clampDistance(distance)
	return c
}

// Fit is like Frame for several boxes, but closer: it centres what they cover of the
// picture, so the target need not be their middle.
func (c Camera) Fit(boxes []geom.Box, size image.Point) Camera {
	whole := geom.EmptyBox()
	for _, box := range boxes {
		whole = whole.Union(box)
	}
	c = c.Frame(whole, size)
	if whole.Empty() || !whole.Finite() || geom.Length(whole.Size()) < minDistance {
		return c
	}
	right, up, forward := c.Basis()
	tan := c.spread(size)
	var shift [2]float32
	var distance float32
	for i, side := range [2]geom.Vec3{right, up} {
		// Slide the two sides of the frustum in until each touches a box.
		var lean geom.Vec3
		if !c.Orthographic {
			lean = forward.Mul(tan[i])
		}
		high, low := extent(boxes, c.Target, side.Sub(lean)), extent(boxes, c.Target, side.Add(lean).Mul(-1))
		shift[i], distance = (high-low)/2, max(distance, (high+low)/2/tan[i])
	}
	c.Distance = clampDistance(distance)
	return c.Fly(shift[0], shift[1], 0).pivotWithin(whole)
}

// pivotWithin slides the target along the line of sight, as near as it can to half the height
// of a box without leaving it. The picture stays, and an orbit turns about the scene, not under it.
func (c Camera) pivotWithin(box geom.Box) Camera {
	_, _, forward := c.Basis()
	sight := geom.Ray{Origin: c.Eye(), Direction: forward}
	enter, leave, hit := sight.HitBox(box.Grown(minDistance))
	if !hit || abs(forward[1]) < 0.1 {
		return c
	}
	along := clampDistance(min(max((box.Centre()[1]-sight.Origin[1])/forward[1], enter, c.Distance/2), leave))
	c.Target = sight.At(along)
	if !c.Orthographic {
		c.Distance = along
	}
	return c
}

// spread is the tangent of half the angle that a framed thing fills, across and up.
func (c Camera) spread(size image.Point) [2]float32 {
	const fill = 0.88
	up := c.tanHalfFOV() * fill
	return [2]float32{up * float32(max(size.X, 1)) / float32(max(size.Y, 1)), up}
}

// extent is how far the boxes reach from origin along a direction, in units of its length.
func extent(boxes []geom.Box, origin, direction geom.Vec3) float32 {
	reach := float32(math.Inf(-1))
	for _, box := range boxes {
		for i := range 8 {
			reach = max(reach, geom.Dot(box.Corner(i).Sub(origin), direction))
		}
	}
	return reach
}

func clampDistance(distance float32) float32 { return min(max(distance, minDistance), maxDistance) }

func abs(v float32) float32 { return max(v, -v) }
