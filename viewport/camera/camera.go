// Package camera holds the viewport's point of view and the ways of moving it.
// It belongs to the application.
//
// A [Camera] is a value: every move returns a new one. Pixels count from the top
// left corner of a picture, and the centre of the first is at (0.5, 0.5).
package camera

import (
	"image"
	"math"

	"github.com/scenescope/scenescope/model/geom"
)

// Camera looks at a target from a distance.
type Camera struct {
	Target geom.Vec3 `json:"target"`
	// Yaw turns the eye about +Y, in radians. At zero the camera looks along -Z.
	Yaw float32 `json:"yaw"`
	// Pitch lifts the eye above the target, in radians from -π/2 to π/2.
	Pitch float32 `json:"pitch"`
	// Distance is from the eye to the target, in metres.
	Distance float32 `json:"distance"`
	// FOV is the vertical field of view in degrees.
	FOV float32 `json:"fov"`
	// Orthographic keeps the scale that perspective has at the target.
	Orthographic bool `json:"orthographic"`
	// Roll, in radians anticlockwise, and Near, in metres, are those of a scene's camera that is being looked through.
	// A Near of zero follows the distance. Orbiting clears both.
	Roll float32 `json:"-"`
	Near float32 `json:"-"`
}

const (
	minDistance = 1e-3
	maxDistance = 1e7
	// The clipping planes follow the distance, so that any scale of scene can be seen.
	nearPerDistance  = 0.002
	reachPerDistance = 200
)

// Default looks down at the origin from the front right.
func Default() Camera {
	return Camera{Yaw: 0.6, Pitch: 0.5, Distance: 12, FOV: 45}
}

// LookingAt stands at eye, upright, with a vertical field of view in degrees. It is not valid if eye is the target.
func LookingAt(eye, target geom.Vec3, fov float32) Camera {
	back := eye.Sub(target)
	x, y, z := float64(back[0]), float64(back[1]), float64(back[2])
	return Camera{
		Target: target, Distance: back.Len(), FOV: fov,
		Yaw: float32(math.Atan2(x, z)), Pitch: float32(math.Atan2(y, math.Hypot(x, z))),
	}
}

// Placed looks along the -Z of an unscaled transform, at a target some way off.
func Placed(place geom.Transform, distance, fov float32) Camera {
	c := LookingAt(place.Z, geom.Vec3{}, min(max(fov, 1), 170))
	c.Target, c.Distance = place.Origin.Sub(place.Z.Mul(distance)), distance
	right, up, _ := c.Basis()
	c.Roll = float32(math.Atan2(float64(place.X.Dot(up)), float64(place.X.Dot(right))))
	return c
}

// Valid reports whether c can be drawn with. One read from a settings file may not be.
func (c Camera) Valid() bool {
	return geom.Finite(c.Target) && geom.Finite(geom.Vec3{c.Yaw, c.Pitch, c.Roll}) &&
		c.Distance >= minDistance && c.Distance <= maxDistance && c.FOV >= 1 && c.FOV <= 170
}

// Basis gives the unit vectors that point right, up and into the picture.
func (c Camera) Basis() (right, up, forward geom.Vec3) {
	sinYaw, cosYaw := sinCos(c.Yaw)
	sinPitch, cosPitch := sinCos(c.Pitch)
	right = geom.Vec3{cosYaw, 0, -sinYaw}
	forward = geom.Vec3{-sinYaw * cosPitch, -sinPitch, -cosYaw * cosPitch}
	up = geom.Cross(right, forward)
	if c.Roll != 0 {
		sin, cos := sinCos(c.Roll)
		right, up = right.Mul(cos).Add(up.Mul(sin)), up.Mul(cos).Sub(right.Mul(sin))
	}
	return right, up, forward
}

// Eye is where the camera stands.
func (c Camera) Eye() geom.Vec3 {
	_, _, forward := c.Basis()
	return c.Target.Sub(forward.Mul(c.Distance))
}

// Lens is a camera fixed to a picture size, for mapping between pixels and the world.
type Lens struct {
	Eye, Right, Up, Forward geom.Vec3
	// Centre is the middle of the picture, in pixels.
	Centre [2]float32
	// Focal is pixels per metre: at a depth of one metre, or at any depth when orthographic.
	Focal float32
	// Near is the least depth that is drawn. It is far behind the eye when orthographic.
	Near float32
	// Far is the greatest depth that an orthographic lens draws.
	Far          float32
	Orthographic bool
}

// Lens fixes c to a picture of this size.
func (c Camera) Lens(size image.Point) Lens {
	l := Lens{
		Eye:          c.Eye(),
		Centre:       [2]float32{float32(size.X) / 2, float32(size.Y) / 2},
		Focal:        float32(max(size.Y, 1)) / 2 / c.tanHalfFOV(),
		Near:         c.Distance * nearPerDistance,
		Orthographic: c.Orthographic,
	}
	l.Right, l.Up, l.Forward = c.Basis()
	if c.Orthographic {
		l.Focal /= c.Distance
		l.Near, l.Far = -c.Distance*reachPerDistance, c.Distance*reachPerDistance
	}
	if c.Near > 0 {
		l.Near = c.Near
	}
	return l
}

// Ray goes through a pixel. Its direction has length 1.
func (l Lens) Ray(x, y float32) geom.Ray {
	offset := l.Right.Mul((x - l.Centre[0]) / l.Focal).Add(l.Up.Mul((l.Centre[1] - y) / l.Focal))
	if l.Orthographic {
		return geom.Ray{Origin: l.Eye.Add(offset).Add(l.Forward.Mul(l.Near)), Direction: l.Forward}
	}
	return geom.Ray{Origin: l.Eye, Direction: geom.Unit(l.Forward.Add(offset))}
}

// Depth is how far p lies in front of the eye, along the line of sight.
func (l Lens) Depth(p geom.Vec3) float32 { return geom.Dot(p.Sub(l.Eye), l.Forward) }

// Project gives the pixel of p, which may be outside the picture. It reports false for a point behind the camera.
func (l Lens) Project(p geom.Vec3) (x, y float32, inFront bool) {
	if !(l.Depth(p) >= l.Near) {
		return 0, 0, false
	}
	offset, metres := p.Sub(l.Eye), l.MetresPerPixel(p)
	return l.Centre[0] + geom.Dot(offset, l.Right)/metres, l.Centre[1] - geom.Dot(offset, l.Up)/metres, true
}

// MetresPerPixel is the size of a pixel at the depth of p.
func (l Lens) MetresPerPixel(p geom.Vec3) float32 {
	if l.Orthographic {
		return 1 / l.Focal
	}
	return max(l.Depth(p), l.Near) / l.Focal
}

func (c Camera) tanHalfFOV() float32 {
	return float32(math.Tan(float64(c.FOV) * math.Pi / 360))
}

func sinCos(angle float32) (sin, cos float32) {
	s, c := math.Sincos(float64(angle))
	return float32(s), float32(c)
}
