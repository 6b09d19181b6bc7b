package curve

import (
	"math"

	"github.com/scenescope/scenescope/model/geom"
)

const (
	maxHalvings = 10
	// parallel is the dot product above which Godot takes two unit vectors to be the same.
	parallel = 0.999
)

// Point3D is a control point of a Curve3D. The handles are relative to Position.
type Point3D struct {
	In, Out, Position geom.Vec3
	// Tilt turns the up vector about the tangent, in radians.
	Tilt float32
}

// Settings3D are the properties of a Curve3D other than its points.
type Settings3D struct {
	// BakeInterval is the longest chord left unsplit. Godot's default is 0.2.
	BakeInterval float32
	// Closed joins the last point to the first.
	Closed bool
	// UpVector is up_vector_enabled. Without it, up is always +Y.
	UpVector bool
}

// station is one corner of the baked polyline.
type station struct {
	position, forward, up geom.Vec3
	distance, tilt        float32
}

// Bake3D flattens Bézier segments into the polyline along which Godot measures a Curve3D.
func Bake3D(points []Point3D, settings Settings3D) *Curve3D {
	c := &Curve3D{pointCount: len(points)}
	if len(points) == 0 {
		return c
	}
	first := station{
		position: points[0].Position, forward: geom.Vec3{0, 0, 1}, up: geom.Vec3{0, 1, 0}, tilt: points[0].Tilt,
	}
	c.stations = append(c.stations, first)
	if len(points) == 1 {
		return c
	}
	c.stations[0].forward = segmentOf(points[0], points[1]).tangent(0)
	for i := range points {
		if i+1 < len(points) || settings.Closed {
			c.flatten(segmentOf(points[i], points[(i+1)%len(points)]), 0, 1, 0, settings.BakeInterval)
		}
	}
	if settings.UpVector {
		c.carryUp()
		c.spreadTwist()
	}
	return c
}

// flatten appends the stations of s after the parameter from, up to and including to.
func (c *Curve3D) flatten(s segment, from, to float32, depth int, interval float32) {
	end := s.at(to)
	if depth < maxHalvings && geom.Length(end.Sub(s.at(from))) > interval {
		middle := (from + to) / 2
		c.flatten(s, from, middle, depth+1, interval)
		c.flatten(s, middle, to, depth+1, interval)
		return
	}
	last := c.stations[len(c.stations)-1]
	forward := s.tangent(to)
	if forward == (geom.Vec3{}) {
		forward = last.forward
	}
	c.stations = append(c.stations, station{
		position: end, forward: forward, up: geom.Vec3{0, 1, 0},
		distance: last.distance + geom.Length(end.Sub(last.position)),
		tilt:     lerp(s.startTilt, s.endTilt, to),
	})
}

// carryUp moves the up vector along by the smallest turn between successive tangents.
func (c *Curve3D) carryUp() {
	up, before := geom.Vec3{0, 1, 0}, c.stations[0].forward
	if before[1] > parallel || before[1] < -parallel {
		up = geom.Vec3{1, 0, 0}
	}
	for i := range c.stations {
		s := &c.stations[i]
		if axis := geom.Cross(before, s.forward); axis != (geom.Vec3{}) {
			up = turned(up, geom.Unit(axis), angleBetween(before, s.forward))
		}
		up = Facing(s.forward, up).Y
		s.up, before = up, s.forward
	}
}

// spreadTwist makes the up vectors of a smooth loop meet.
func (c *Curve3D) spreadTwist() {
	first, last := c.stations[0], c.stations[len(c.stations)-1]
	if !near(first.position, last.position) || geom.Dot(first.forward, last.forward) < parallel || last.distance == 0 {
		return
	}
	twist := angleBetween(last.up, first.up)
	if geom.Dot(geom.Cross(last.up, first.up), first.forward) < 0 {
		twist = -twist
	}
	for i := range c.stations {
		s := &c.stations[i]
		s.up = turned(s.up, s.forward, twist*(s.distance/last.distance))
	}
}

type segment struct {
	start, control1, control2, end geom.Vec3
	startTilt, endTilt             float32
}

func segmentOf(a, b Point3D) segment {
	return segment{a.Position, a.Position.Add(a.Out), b.Position.Add(b.In), b.Position, a.Tilt, b.Tilt}
}

func (s segment) at(t float32) (p geom.Vec3) {
	for axis := range p {
		p[axis] = bezier(s.start[axis], s.control1[axis], s.control2[axis], s.end[axis], t)
	}
	return p
}

// tangent is the unit direction at t. Where a missing handle makes the derivative vanish, it is the limit.
func (s segment) tangent(t float32) geom.Vec3 {
	startless, endless := t == 0 && near(s.control1, s.start), t == 1 && near(s.control2, s.end)
	switch {
	case (startless || endless) && near(s.control1, s.control2), near(s.control1, s.end) && near(s.control2, s.start):
		return geom.Unit(s.end.Sub(s.start))
	case startless:
		return geom.Unit(s.control2.Sub(s.start))
	case endless:
		return geom.Unit(s.end.Sub(s.control1))
	}
	u := 1 - t
	return geom.Unit(geom.Scaled(s.control1.Sub(s.start), u*u).
		Add(geom.Scaled(s.control2.Sub(s.control1), 2*u*t)).
		Add(geom.Scaled(s.end.Sub(s.control2), t*t)))
}

// near is Godot's is_equal_approx.
func near(a, b geom.Vec3) bool {
	for axis := range a {
		if math.Abs(float64(a[axis]-b[axis])) >= 1e-5*max(1, math.Abs(float64(a[axis]))) {
			return false
		}
	}
	return true
}
