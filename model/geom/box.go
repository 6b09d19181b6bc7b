package geom

import "math"

// Box is an axis-aligned box. Its faces belong to it. The zero Box is the point at the origin.
type Box struct {
	Min, Max Vec3
}

// EmptyBox contains nothing, and is the start for [Box.Union] and [Box.Including].
func EmptyBox() Box {
	inf := float32(math.Inf(1))
	return Box{Min: Vec3{inf, inf, inf}, Max: Vec3{-inf, -inf, -inf}}
}

// Centred is the box from -half to +half.
func Centred(half Vec3) Box {
	return Box{Min: Scaled(half, -1), Max: half}
}

// BoxOf is the smallest box around points, or the zero Box when there are none.
func BoxOf(points []Vec3) Box {
	if len(points) == 0 {
		return Box{}
	}
	box := EmptyBox()
	for _, p := range points {
		box = box.Including(p)
	}
	return box
}

// Empty reports whether b contains no point.
func (b Box) Empty() bool {
	return !(b.Min[0] <= b.Max[0] && b.Min[1] <= b.Max[1] && b.Min[2] <= b.Max[2])
}

// Finite reports whether no coordinate is NaN or infinite.
func (b Box) Finite() bool { return Finite(b.Min) && Finite(b.Max) }

// Size is the length of each side.
func (b Box) Size() Vec3 { return b.Max.Sub(b.Min) }

// Centre is the middle of b.
func (b Box) Centre() Vec3 { return Scaled(b.Min.Add(b.Max), 0.5) }

// Corner is one of the eight corners: bits 0, 1 and 2 of i choose the maximum on X, Y and Z.
func (b Box) Corner(i int) Vec3 {
	corner := b.Min
	for axis := range 3 {
		if i>>axis&1 == 1 {
			corner[axis] = b.Max[axis]
		}
	}
	return corner
}

// Including is the smallest box around b and p.
func (b Box) Including(p Vec3) Box { return b.Union(Box{p, p}) }

// Union is the smallest box around both.
func (b Box) Union(other Box) Box {
	for axis := range 3 {
		if other.Min[axis] < b.Min[axis] {
			b.Min[axis] = other.Min[axis]
		}
		if other.Max[axis] > b.Max[axis] {
			b.Max[axis] = other.Max[axis]
		}
	}
	return b
}

// Grown is b with margin added on every side.
func (b Box) Grown(margin float32) Box {
	m := Vec3{margin, margin, margin}
	return Box{Min: b.Min.Sub(m), Max: b.Max.Add(m)}
}

// Contains reports whether p is in b.
func (b Box) Contains(p Vec3) bool {
	return b.Min[0] <= p[0] && p[0] <= b.Max[0] &&
		b.Min[1] <= p[1] && p[1] <= b.Max[1] &&
		b.Min[2] <= p[2] && p[2] <= b.Max[2]
}

// Overlaps reports whether the boxes share a point.
func (b Box) Overlaps(other Box) bool {
	return b.Min[0] <= other.Max[0] && other.Min[0] <= b.Max[0] &&
		b.Min[1] <= other.Max[1] && other.Min[1] <= b.Max[1] &&
		b.Min[2] <= other.Max[2] && other.Min[2] <= b.Max[2]
}

// Box is the smallest box around the eight mapped corners of b.
func (t Transform) Box(b Box) (mapped Box) {
	// Rounded sums are monotonic, so the extreme terms give the extreme corner bit for bit.
	for axis := range 3 {
		x0, x1 := ordered(float32(t.X[axis]*b.Min[0]), float32(t.X[axis]*b.Max[0]))
		y0, y1 := ordered(float32(t.Y[axis]*b.Min[1]), float32(t.Y[axis]*b.Max[1]))
		z0, z1 := ordered(float32(t.Z[axis]*b.Min[2]), float32(t.Z[axis]*b.Max[2]))
		mapped.Min[axis] = x0 + y0 + z0 + t.Origin[axis]
		mapped.Max[axis] = x1 + y1 + z1 + t.Origin[axis]
	}
	return mapped
}

func ordered(a, b float32) (low, high float32) {
	if b < a {
		return b, a
	}
	return a, b
}
