package curve

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scenescope/scenescope/model/geom"
)

// Curve3D is a baked path. Distances are metres along it, and are clamped to its ends.
type Curve3D struct {
	stations   []station
	pointCount int
}

// PointCount is the number of control points that the curve was baked from.
func (c *Curve3D) PointCount() int { return c.pointCount }

// Length is the length of the baked polyline.
func (c *Curve3D) Length() float32 {
	if len(c.stations) == 0 {
		return 0
	}
	return c.stations[len(c.stations)-1].distance
}

// Position is the point of the polyline at a distance.
func (c *Curve3D) Position(distance float32) geom.Vec3 {
	if len(c.stations) == 0 {
		return geom.Vec3{}
	}
	i, t := c.locate(distance)
	return lerpVec(c.station(i).position, c.station(i+1).position, t)
}

// CubicPosition is Position on a Catmull-Rom spline through the polyline's corners,
// which PathFollow3D uses unless cubic_interp is off.
func (c *Curve3D) CubicPosition(distance float32) geom.Vec3 {
	if len(c.stations) == 0 {
		return geom.Vec3{}
	}
	i, t := c.locate(distance)
	p0, p1, p2, p3 := c.station(i-1).position, c.station(i).position, c.station(i+1).position, c.station(i+2).position
	// The spline is the Bézier segment whose handles are a sixth of the neighbouring chords.
	return segment{
		start: p1, control1: p1.Add(geom.Scaled(p2.Sub(p0), 1.0/6)),
		control2: p2.Sub(geom.Scaled(p3.Sub(p1), 1.0/6)), end: p2,
	}.at(t)
}

// Pose is the frame at a distance, without tilt: its origin is Position, -Z is forward and +Y is up.
func (c *Curve3D) Pose(distance float32) geom.Transform {
	if len(c.stations) < 2 {
		return geom.Translation(c.Position(distance))
	}
	i, t := c.locate(distance)
	from, to := c.station(i).orientation(), c.station(i+1).orientation()
	if from.Dot(to) < 0 {
		to = to.Scale(-1)
	}
	q := mgl32.QuatSlerp(from, to, t)
	return geom.FromQuaternion([4]float32{q.V[0], q.V[1], q.V[2], q.W}).WithOrigin(c.Position(distance))
}

// Tilt is the turn about the forward direction at a distance, in radians.
func (c *Curve3D) Tilt(distance float32) float32 {
	if len(c.stations) == 0 {
		return 0
	}
	i, t := c.locate(distance)
	return lerp(c.station(i).tilt, c.station(i+1).tilt, t)
}

// TiltedPose is Pose turned by Tilt.
func (c *Curve3D) TiltedPose(distance float32) geom.Transform {
	return c.Pose(distance).Mul(geom.AxisRotation(2, -c.Tilt(distance)))
}

// Facing is the rotation whose -Z is along forward and whose +Y leans towards up, as Godot's looking_at.
// It is the identity when forward is zero, and picks a side when up is parallel to forward.
func Facing(forward, up geom.Vec3) geom.Transform {
	z := geom.Scaled(geom.Unit(forward), -1)
	if z == (geom.Vec3{}) {
		return geom.Identity()
	}
	x := geom.Cross(up, z)
	if geom.Length(x) < 1e-5 {
		other := geom.Vec3{0, 1, 0}
		if side := up[0] * up[0]; side <= up[1]*up[1] && side <= up[2]*up[2] {
			other = geom.Vec3{1, 0, 0}
		}
		x = geom.Cross(up, other) // the same side whether forward is up or down
	}
	x = geom.Unit(x)
	return geom.Transform{X: x, Y: geom.Cross(z, x), Z: z}
}

func (c *Curve3D) station(i int) station {
	return c.stations[max(0, min(i, len(c.stations)-1))]
}

// locate finds the chord that holds a distance, and the fraction along it.
func (c *Curve3D) locate(distance float32) (chord int, fraction float32) {
	distance = max(0, min(distance, c.Length()))
	chord = sort.Search(len(c.stations)-2, func(i int) bool { return distance <= c.stations[i+1].distance })
	chord = max(chord, 0)
	from, to := c.station(chord).distance, c.station(chord+1).distance
	if to-from < 1e-7 {
		return chord, 0.5
	}
	return chord, (distance - from) / (to - from)
}

func (s station) orientation() mgl32.Quat {
	frame := Facing(s.forward, s.up)
	return mgl32.Mat4ToQuat(mgl32.Mat3FromCols(frame.X, frame.Y, frame.Z).Mat4())
}

func lerp(a, b, t float32) float32 { return a + float32((b-a)*t) }

func lerpVec(a, b geom.Vec3, t float32) geom.Vec3 { return a.Add(geom.Scaled(b.Sub(a), t)) }

func angleBetween(a, b geom.Vec3) float32 {
	return float32(math.Atan2(float64(geom.Length(geom.Cross(a, b))), float64(geom.Dot(a, b))))
}

// turned rotates v about a unit axis, by Rodrigues' formula.
func turned(v, axis geom.Vec3, angle float32) geom.Vec3 {
	sin, cos := math.Sincos(float64(angle))
	return geom.Scaled(v, float32(cos)).
		Add(geom.Scaled(geom.Cross(axis, v), float32(sin))).
		Add(geom.Scaled(axis, geom.Dot(axis, v)*float32(1-cos)))
}
