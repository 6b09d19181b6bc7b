package collide

import "math"

// Far stands for a distance without end.
const Far = math.MaxFloat32

// Span is the stretch of a ray that lies inside something convex. It is empty if Enter is above Exit.
type Span struct{ Enter, Exit float32 }

func missed() Span { return Span{Far, -Far} }

// Within is the part that two spans share.
func (s Span) Within(other Span) Span {
	if other.Enter > s.Enter {
		s.Enter = other.Enter
	}
	if other.Exit < s.Exit {
		s.Exit = other.Exit
	}
	return s
}

// SphereSpan is for a sphere about the origin. The direction may have any length, which is then the unit of the span.
func SphereSpan(from, direction Vec, radius float32) Span {
	square := direction.Dot(direction)
	if square == 0 {
		return slab(from.Length(), 0, radius)
	}
	// Measuring from the nearest point keeps the digits that the usual discriminant loses far from the sphere.
	middle := -from.Dot(direction) / square
	nearest := from.Add(direction.Times(middle))
	room := float32(radius*radius) - nearest.Dot(nearest)
	if room < 0 {
		return missed()
	}
	half := Sqrt(room / square)
	return Span{middle - half, middle + half}
}

// BoxSpan is for a box that reaches as far as half from the origin.
func BoxSpan(from, direction, half Vec) Span {
	return slab(from.X, direction.X, half.X).Within(slab(from.Y, direction.Y, half.Y)).
		Within(slab(from.Z, direction.Z, half.Z))
}

func slab(from, direction, half float32) Span {
	switch {
	case direction > 0:
		return Span{(-half - from) / direction, (half - from) / direction}
	case direction < 0:
		return Span{(half - from) / direction, (-half - from) / direction}
	case from < -half || from > half:
		return missed()
	}
	return Span{-Far, Far}
}
