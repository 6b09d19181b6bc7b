package geom

import "math"

// EulerOrder names the order in which the three turns are multiplied, numbered as Godot's rotation_order.
type EulerOrder uint8

// The six orders. YXZ is Godot's default.
const (
	XYZ EulerOrder = iota
	XZY
	YXZ
	YZX
	ZXY
	ZYX
)

func (o EulerOrder) axes() (first, second, third int) {
	table := [...][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}
	if int(o) >= len(table) {
		o = YXZ
	}
	return table[o][0], table[o][1], table[o][2]
}

// AxisRotation turns by angle radians about the X (0), Y (1) or Z (2) axis.
func AxisRotation(axis int, angle float32) Transform {
	s, c := sinCos(angle)
	switch axis {
	case 0:
		return Transform{X: Vec3{1, 0, 0}, Y: Vec3{0, c, s}, Z: Vec3{0, -s, c}}
	case 1:
		return Transform{X: Vec3{c, 0, -s}, Y: Vec3{0, 1, 0}, Z: Vec3{s, 0, c}}
	default:
		return Transform{X: Vec3{c, s, 0}, Y: Vec3{-s, c, 0}, Z: Vec3{0, 0, 1}}
	}
}

// FromEuler is the rotation with these angles, in radians about X, Y and Z.
func FromEuler(angles Vec3, order EulerOrder) Transform {
	i, j, k := order.axes()
	return AxisRotation(i, angles[i]).Mul(AxisRotation(j, angles[j])).Mul(AxisRotation(k, angles[k]))
}

// FromQuaternion is the rotation of the quaternion x, y, z, w, which need not have unit length.
func FromQuaternion(q [4]float32) Transform {
	x, y, z, w := float64(q[0]), float64(q[1]), float64(q[2]), float64(q[3])
	norm := x*x + y*y + z*z + w*w
	if norm == 0 {
		return Identity()
	}
	s := 2 / norm
	return Transform{
		X: Vec3{float32(1 - s*(y*y+z*z)), float32(s * (x*y + w*z)), float32(s * (x*z - w*y))},
		Y: Vec3{float32(s * (x*y - w*z)), float32(1 - s*(x*x+z*z)), float32(s * (y*z + w*x))},
		Z: Vec3{float32(s * (x*z + w*y)), float32(s * (y*z - w*x)), float32(1 - s*(x*x+y*y))},
	}
}

// Quaternion is t's rotation as x, y, z, w.
func (t Transform) Quaternion() (q [4]float32) {
	r := t.Rotation()
	columns := [3]Vec3{r.X, r.Y, r.Z}
	at := func(row, column int) float32 { return columns[column][row] }
	i := 0 // the largest of the diagonal, so that nothing is divided by almost zero
	for axis := range 3 {
		if at(axis, axis) > at(i, i) {
			i = axis
		}
	}
	j, k := (i+1)%3, (i+2)%3
	if trace := at(0, 0) + at(1, 1) + at(2, 2); trace > 0 {
		q = [4]float32{at(2, 1) - at(1, 2), at(0, 2) - at(2, 0), at(1, 0) - at(0, 1), 1 + trace}
		i = 3
	} else {
		q[i], q[j], q[k], q[3] = 1+at(i, i)-at(j, j)-at(k, k), at(j, i)+at(i, j), at(k, i)+at(i, k), at(k, j)-at(j, k)
	}
	length := 2 * float32(math.Sqrt(float64(q[i])))
	return [4]float32{q[0] / length, q[1] / length, q[2] / length, q[3] / length}
}

// Euler splits t's rotation into angles, in radians about X, Y and Z, choosing among
// the equivalent answers as Godot does.
func (t Transform) Euler(order EulerOrder) (angles Vec3) {
	const gimbalLimit = float32(1 - 0.00000025)
	r := t.Rotation()
	columns := [3]Vec3{r.X, r.Y, r.Z}
	at := func(row, column int) float32 { return columns[column][row] }
	atan2 := func(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x))) }

	i, j, k := order.axes()
	sign := float32(-1)
	if j == (i+1)%3 {
		sign = 1
	}
	sine := sign * at(i, k)
	switch {
	case sine >= gimbalLimit || sine <= -gimbalLimit:
		side := float32(math.Copysign(1, float64(sine)))
		angles[j] = side * math.Pi / 2
		angles[i] = side * atan2(at(j, i), at(j, j))
		if order == YXZ {
			angles[i] = side * atan2(at(0, 1), at(0, 0))
		}
	case at(j, j) == 1 && at(j, i) == 0 && at(j, k) == 0 && at(i, j) == 0 && at(k, j) == 0:
		// A pure turn about the middle axis may exceed a quarter turn.
		angles[j] = atan2(sine, at(i, i))
	default:
		angles[j] = float32(math.Asin(float64(sine)))
		angles[i] = atan2(-sign*at(j, k), at(k, k))
		angles[k] = atan2(-sign*at(i, j), at(i, i))
	}
	return angles
}
