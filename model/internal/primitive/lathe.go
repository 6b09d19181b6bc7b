package primitive

import (
	"math"

	"github.com/scenescope/scenescope/model/geom"
)

// Ring is a circle about the Y axis.
type Ring struct {
	Radius, Y float32
	// Normal has a part away from the axis, and a part along it.
	Normal geom.Vec2
	// V is the ring's row in the texture.
	V           float32
	isCapCentre bool
}

// Profile is the outline of a surface of revolution, running downwards on its outside.
type Profile []Ring

// Lathe is a profile turned about the Y axis in a number of steps, starting on +Z.
type Lathe struct {
	Profile  Profile
	Segments int
	FromBack bool // start on -Z, which shows with an odd number of segments
	AlongZ   bool // lay the result down, as Godot 3 does with capsules
}

func sincos(turns float64) (sin, cos float32) {
	s, c := math.Sincos(2 * math.Pi * turns)
	// Rounding would otherwise leave poles and seams a hair open.
	tidy := func(f float64) float32 { return float32(math.Round(f*1e12) / 1e12) }
	return tidy(s), tidy(c)
}

// spokes are the unit directions of the segments.
func (l Lathe) spokes() []geom.Vec3 {
	spokes := make([]geom.Vec3, l.Segments)
	for i := range spokes {
		sin, cos := sincos(float64(i) / float64(l.Segments))
		spokes[i] = (geom.Vec3{sin, 0, cos})
		if l.FromBack {
			spokes[i] = geom.Vec3{-sin, 0, -cos}
		}
	}
	return spokes
}

func (l Lathe) point(radius, y float32, spoke geom.Vec3) geom.Vec3 {
	x, z := spoke[0]*radius, spoke[2]*radius
	if l.AlongZ {
		return geom.Vec3{x, -z, y}
	}
	return geom.Vec3{x, y, z}
}

// Bounds is the box of [Lathe.Mesh], found without building it.
func (l Lathe) Bounds() geom.Box {
	reach := geom.BoxOf(l.spokes())
	corners := make([]geom.Vec3, 0, 2*len(l.Profile))
	for _, ring := range l.Profile {
		corners = append(corners, l.point(ring.Radius, ring.Y, reach.Min), l.point(ring.Radius, ring.Y, reach.Max))
	}
	return geom.BoxOf(corners)
}

// Mesh builds the surface.
func (l Lathe) Mesh() *geom.Mesh {
	spokes, n := l.spokes(), uint32(l.Segments)
	positions := make([]geom.Vec3, 0, len(l.Profile)*l.Segments)
	triangles := make([]uint32, 0, 6*cap(positions))
	for j, ring := range l.Profile {
		row := uint32(len(positions))
		for _, spoke := range spokes {
			positions = append(positions, l.point(ring.Radius, ring.Y, spoke))
		}
		for i := uint32(0); j > 0 && i < n; i++ {
			a, b := row+i, row+(i+1)%n
			if ring.Radius != 0 {
				triangles = append(triangles, b-n, a, b)
			}
			if l.Profile[j-1].Radius != 0 {
				triangles = append(triangles, a-n, a, b-n)
			}
		}
	}
	mesh := geom.NewMesh(positions, triangles)
	mesh.LoadAttributes = func() geom.AttributeFunc { return l.attributes(mesh) }
	return mesh
}

// Wire is Mesh with Lines along its widest rings and four meridians.
func (l Lathe) Wire() *geom.Mesh {
	mesh, n := l.Mesh(), uint32(l.Segments)
	var widest float32
	for _, ring := range l.Profile {
		widest = max(widest, ring.Radius)
	}
	for j, ring := range l.Profile {
		row := uint32(j) * n
		for i := range n {
			if ring.Radius == widest {
				mesh.Lines = append(mesh.Lines, row+i, row+(i+1)%n)
			}
			if j > 0 && i%(n/4) == 0 && ring.Y != l.Profile[j-1].Y {
				mesh.Lines = append(mesh.Lines, row+i-n, row+i)
			}
		}
	}
	return mesh
}

// Cylinder is the profile of a cylinder or cone.
func Cylinder(top, bottom, height float32, capTop, capBottom bool) Profile {
	normal := geom.Vec2{height, bottom - top}
	return Profile{
		{Radius: top, Y: height / 2, Normal: normal}, {Radius: bottom, Y: -height / 2, Normal: normal, V: 0.5},
	}.Capped(capTop, capBottom)
}

// Capped closes the ends of a profile that has rings.
func (p Profile) Capped(top, bottom bool) (capped Profile) {
	if first := p[0]; top && first.Radius > 0 {
		capped = append(capped, Ring{Y: first.Y, Normal: geom.Vec2{0, 1}, isCapCentre: true})
	}
	capped = append(capped, p...)
	if last := p[len(p)-1]; bottom && last.Radius > 0 {
		capped = append(capped, Ring{Y: last.Y, Normal: geom.Vec2{0, -1}, isCapCentre: true})
	}
	return capped
}

// Sphere is the profile of an ellipsoid in a number of steps from pole to pole.
func Sphere(radius, height float32, steps int, hemisphere bool) Profile {
	reach := height / 2
	if hemisphere {
		reach = height
	}
	profile := make(Profile, steps+1)
	for j := range profile {
		sin, cos := sincos(float64(j) / float64(2*steps))
		ring := Ring{Radius: radius * sin, Y: reach * cos, V: float32(j) / float32(steps)}
		ring.Normal = geom.Vec2{reach * sin, radius * cos}
		if hemisphere && ring.Y <= 0 {
			ring.Y, ring.Normal = 0, geom.Vec2{0, -1}
		}
		profile[j] = ring
	}
	return profile
}

// Capsule is the profile of a capsule of an overall height, with a number of steps in each cap.
func Capsule(radius, height float32, steps int) Profile {
	profile := make(Profile, 2*steps+2)
	for j := range steps + 1 {
		sin, cos := sincos(float64(j) / float64(4*steps))
		y := height/2 - radius + float32(radius*cos)
		v := float32(j) / float32(3*steps) // each cap has a third of the texture
		profile[j] = Ring{Radius: radius * sin, Y: y, Normal: geom.Vec2{sin, cos}, V: v}
		profile[len(profile)-1-j] = Ring{Radius: radius * sin, Y: -y, Normal: geom.Vec2{sin, -cos}, V: 1 - v}
	}
	return profile
}

// Torus is the profile of a torus, which is empty if the radii are equal.
func Torus(inner, outer float32, steps int) Profile {
	if inner == outer {
		return nil
	}
	middle, tube := (inner+outer)/2, max(outer-inner, inner-outer)/2
	profile := make(Profile, steps+1)
	for j := range profile {
		sin, cos := sincos(float64(j) / float64(steps))
		profile[j] = Ring{
			Radius: middle - float32(tube*cos), Y: tube * sin, Normal: geom.Vec2{-cos, sin},
			V: float32(j) / float32(steps),
		}
	}
	return profile
}
