package csg

import (
	"math"
	"slices"

	"github.com/scenescope/scenescope/model/curve"
	"github.com/scenescope/scenescope/model/geom"
)

// Extrude is a CSGPolygon3D in depth mode.
func Extrude(polygon [][2]float32, depth float64) (*Shape, error) {
	back := identity()
	back.origin.z = -depth
	return loft{frames: []affine{identity(), back}, flatSides: true}.shape(polygon)
}

// Spin is a CSGPolygon3D in spin mode.
func Spin(polygon [][2]float32, degrees float64, sides int) (*Shape, error) {
	if tooMany(sides, max(len(polygon), 4)) {
		return nil, ErrTooLarge
	}
	l := loft{joined: degrees >= 360, flatSides: true, u: func(k int) float64 { return float64(k) / float64(sides) }}
	for k := range sides + 1 {
		sin, cos := math.Sincos(float64(k) * degrees / float64(sides) * math.Pi / 180)
		l.frames = append(l.frames, affine{x: vec{cos, 0, -sin}, y: vec{y: 1}})
	}
	if l.joined {
		l.frames = l.frames[:sides]
	}
	return l.shape(polygon)
}

// PathRotation is a CSGPolygon3D's path_rotation.
type PathRotation int

// The ways in which the outline turns along a path, numbered as Godot saves them.
const (
	Unturned PathRotation = iota
	AlongPath
	AlongPathWithTilt
)

// Path holds the path_* properties of a CSGPolygon3D.
type Path struct {
	// Base is applied to the whole result: the Path3D's global transform, or the identity with path_local.
	Base     geom.Transform
	Interval float64
	// Subdivide makes Interval a fraction of a control point instead of a distance.
	Subdivide        bool
	SimplifyDegrees  float64
	Rotation         PathRotation
	Accurate, Joined bool
	// With ContinuousU the texture spans UDistance metres, or the whole path at 0. Without, it spans each step.
	ContinuousU bool
	UDistance   float64
}

// Sweep is a CSGPolygon3D in path mode.
func Sweep(polygon [][2]float32, along *curve.Curve3D, path Path) (*Shape, error) {
	if along == nil || along.PointCount() < 2 {
		return nil, nil
	}
	count := max(1, math.Ceil(float64(along.Length()/float32(path.Interval)))) + 1
	if path.Subdivide {
		count = math.Ceil(float64(float32(along.PointCount()) / float32(path.Interval)))
	}
	switch {
	case math.IsNaN(count):
		return nil, ErrNotFinite
	case count*2*float64(max(len(polygon), 4)) > MaxFaces:
		return nil, ErrTooLarge
	case count < 2:
		return nil, nil
	}
	frames, steps := path.frames(along, int(count))
	l := loft{frames: frames, joined: path.Joined}
	if path.ContinuousU {
		l.u = path.u(append(steps, int(count)), float64(along.Length()))
	}
	if last := len(l.frames) - 1; !l.joined && last > 1 && coincide(polygon, &l.frames[0], &l.frames[last]) {
		l.frames, l.joined = l.frames[:last], true // the caps of a closed loop cancel
	}
	return l.shape(polygon)
}

// u gives U at each copy. steps has the number of each before simplification, and then the count of all.
func (p Path) u(steps []int, length float64) func(int) float64 {
	links := steps[len(steps)-1]
	if !p.Joined {
		links--
	}
	repeats := 1.0
	if p.UDistance > 0 {
		repeats = length / p.UDistance
	}
	return func(k int) float64 { return repeats * float64(steps[k]) / float64(links) }
}

// coincide reports whether two copies of an outline are so close, in float32, that Godot welds them.
func coincide(polygon [][2]float32, a, b *affine) bool {
	const twoRoundings = 2.4e-7
	return !slices.ContainsFunc(polygon, func(p [2]float32) bool {
		corner := widen(geom.Vec3{p[0], p[1]})
		return widen(a.point(corner).narrow().Sub(b.point(corner).narrow())).abs().largest() > twoRoundings
	})
}

// frames places count copies of the outline, less those that simplification drops. steps numbers those kept.
func (p Path) frames(along *curve.Curve3D, count int) (frames []affine, steps []int) {
	step := float64(along.Length()) / float64(count-1)
	distance := func(k int) float32 { return float32(float64(k) * step) }
	at := func(k int) geom.Vec3 {
		if p.Joined && k < 0 { // the first copy looks back at the last, but the last does not look on to the first
			k = count - 1
		}
		return along.Position(distance(k))
	}
	straight := float32(math.Cos(p.SimplifyDegrees * math.Pi / 180))
	var run geom.Vec3
	continues := func(heading geom.Vec3) bool { return p.SimplifyDegrees > 0 && geom.Dot(run, heading) > straight }
	for k := range count {
		frame := p.Base.Mul(p.facing(along, distance(k), at(k+1).Sub(at(k-1))).WithOrigin(at(k)))
		if heading := geom.Unit(at(k).Sub(at(k - 1))); k > 1 && continues(heading) {
			frames, steps = frames[:len(frames)-1], steps[:len(steps)-1]
		} else {
			run = heading
		}
		frames, steps = append(frames, affineOf(&frame)), append(steps, k)
	}
	if p.Joined && continues(geom.Unit(at(0).Sub(at(count-1)))) {
		frames, steps = frames[:len(frames)-1], steps[:len(steps)-1]
	}
	return frames, steps
}

func (p Path) facing(along *curve.Curve3D, distance float32, chord geom.Vec3) geom.Transform {
	if p.Rotation == Unturned {
		return geom.Identity()
	}
	if p.Accurate {
		chord = geom.Scaled(along.Pose(distance).Z, -1)
	}
	if p.Rotation == AlongPathWithTilt {
		return curve.Facing(chord, along.TiltedPose(distance).Y)
	}
	return curve.Facing(chord, geom.Vec3{0, 1, 0})
}

// loft is a row of copies of an outline with a skin over them.
type loft struct {
	frames []affine
	// joined links the last copy to the first in place of capping both.
	joined bool
	// flatSides says that no side is twisted, so that it can stay one face.
	flatSides bool
	// u gives U at each copy. If it is nil, U runs from 0 to 1 between each copy and the next.
	u func(k int) float64
}

func (l loft) shape(polygon [][2]float32) (*Shape, error) {
	if len(polygon) < 3 {
		return nil, nil
	}
	o, err := newOutline(polygon)
	if err != nil {
		return nil, err
	}
	s := &Shape{}
	s.texture = func() []texturedTriangle { return l.uvs(o, s.vertices) }
	if l.u != nil {
		s.digest = s.digest.with(math.Float64bits(l.u(1)))
	}
	for i := range l.frames {
		for _, p := range o.points {
			s.vertices = append(s.vertices, l.frames[i].point(vec{p.x, p.y, 0}))
		}
	}
	n, links := len(o.points), len(l.frames)
	if !l.joined {
		links--
		s.addCaps(o, int32(links*n))
	}
	at := func(frame, j int) int32 { return int32(frame%len(l.frames)*n + j%n) }
	seams := o.seams()
	for k := range links {
		for j := range n {
			if seams[j] && l.flatSides {
				continue // the two sides cancel
			}
			a, b, c, d := at(k, j), at(k, j+1), at(k+1, j+1), at(k+1, j)
			// A side that crosses the axis of a spin is flat but folds over itself.
			if l.flatSides && (len(l.frames) == 2 || o.points[j].x*o.points[(j+1)%n].x >= 0) {
				s.addFace(a, b, c, d)
			} else {
				s.addFace(a, b, c)
				s.addFace(a, c, d)
			}
		}
	}
	return s.finish()
}

func (s *Shape) addCaps(o outline, lastCopy int32) {
	for _, f := range o.faces {
		front, back := slices.Clone(f), slices.Clone(f)
		slices.Reverse(front)
		for i := range back {
			back[i] += lastCopy
		}
		s.addFace(front...)
		s.addFace(back...)
	}
}
