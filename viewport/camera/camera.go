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

// Camera looks at a target from a distance. It never rolls.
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

// Valid reports whether c can be drawn with. One read from a settings file may not be.
func (c Camera) Valid() bool {
	return geom.Finite(c.Target) && geom.Finite(geom.Vec3{c.Yaw, c.Pitch}) &&
		c.Distance >= minDistance && c.Distance <= maxDistance && c.FOV >= 1 && c.FOV <= 170
}

// Basis gives the unit vectors that point right, up and into the picture.
func (c Camera) Basis() (right, up, forward geom.Vec3) {
	sinYaw, cosYaw := sinCos(c.Yaw)
	sinPitch, cosPitch := sinCos(c.Pitch)
	right = geom.Vec3{cosYaw, 0, -sinYaw}
	forward = geom.Vec3{-sinYaw * cosPitch, -sinPitch, -cosYaw * cosPitch}
	return right, geom.Cross(right, forward), forward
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
	Near         float32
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
		l.Near = -c.Distance * reachPerDistance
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
