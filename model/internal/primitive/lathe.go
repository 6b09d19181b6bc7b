package primitive

import (
	"math"

	"github.com/scenescope/scenescope/model/geom"
)

// Ring is a circle about the Y axis.
type Ring struct{ Radius, Y float32 }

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

func (l Lathe) point(ring Ring, spoke geom.Vec3) geom.Vec3 {
	x, z := spoke[0]*ring.Radius, spoke[2]*ring.Radius
	if l.AlongZ {
		return geom.Vec3{x, -z, ring.Y}
	}
	return geom.Vec3{x, ring.Y, z}
}

// Bounds is the box of [Lathe.Mesh], found without building it.
func (l Lathe) Bounds() geom.Box {
	reach := geom.BoxOf(l.spokes())
	corners := make([]geom.Vec3, 0, 2*len(l.Profile))
	for _, ring := range l.Profile {
		corners = append(corners, l.point(ring, reach.Min), l.point(ring, reach.Max))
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
			positions = append(positions, l.point(ring, spoke))
		}
		for i := uint32(0); j > 0 && i < n; i++ {
			a, b := row+i, row+(i+1)%n
			if ring.Radius != 0 {
				triangles = append(triangles, a-n, a, b)
			}
			if l.Profile[j-1].Radius != 0 {
				triangles = append(triangles, a-n, b, b-n)
			}
		}
	}
	return geom.NewMesh(positions, triangles)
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
	return Profile{{top, height / 2}, {bottom, -height / 2}}.Capped(capTop, capBottom)
}

// Capped closes the ends of a profile that has rings.
func (p Profile) Capped(top, bottom bool) (capped Profile) {
	if first := p[0]; top && first.Radius > 0 {
		capped = append(capped, Ring{0, first.Y})
	}
	capped = append(capped, p...)
	if last := p[len(p)-1]; bottom && last.Radius > 0 {
		capped = append(capped, Ring{0, last.Y})
	}
	return capped
}

// Sphere is the profile of an ellipsoid in a number of steps from pole to pole.
func Sphere(radius, height float32, steps int, hemisphere bool) Profile {
	profile := make(Profile, steps+1)
	for j := range profile {
		sin, cos := sincos(float64(j) / float64(2*steps))
		profile[j] = (Ring{radius * sin, height / 2 * cos})
		if hemisphere {
			profile[j].Y = max(0, height*cos)
		}
	}
	return profile
}

// Capsule is the profile of a capsule of an overall height, with a number of steps in each cap.
func Capsule(radius, height float32, steps int) Profile {
	profile := make(Profile, 2*steps+2)
	for j := range steps + 1 {
		sin, cos := sincos(float64(j) / float64(4*steps))
		y := height/2 - radius + float32(radius*cos)
		profile[j], profile[len(profile)-1-j] = Ring{radius * sin, y}, Ring{radius * sin, -y}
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
		profile[j] = Ring{middle - float32(tube*cos), tube * sin}
	}
	return profile
}
