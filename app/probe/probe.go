// Package probe samples a snapshot: its fields at a point, over a slice and along rays, and its trees
// against brute force. It belongs to the application.
package probe

import (
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/extract/tlas"
	"github.com/scenescope/scenescope/model/geom"
)

// Model is a way to sum the fields: an [extract.Snapshot], an [extract.Rendered], or a Film of package film.
type Model interface {
	AccelAt(geom.Vec3) geom.Vec3
	SharesAt(geom.Vec3) []extract.Share
	Falloff(field int, r float32) (u, f float32)
}

// Reading is what there is at one point.
type Reading struct {
	Accel  geom.Vec3
	Shares []extract.Share
	// Candidates are the fields in the leaves that the point reaches, and Visited the nodes of the field
	// TLAS that hold it, both in the renderer's order.
	Candidates []int32
	Visited    []int
}

// At takes a reading.
func At(snapshot *extract.Snapshot, fields Model, p geom.Vec3) Reading {
	reading := Reading{
		Accel: fields.AccelAt(p), Shares: fields.SharesAt(p), Candidates: snapshot.FieldTLAS.QueryPoint(p, nil),
	}
	snapshot.FieldTLAS.Visit(geom.Box{Min: p, Max: p}, func(index int32, _ *tlas.Node) {
		reading.Visited = append(reading.Visited, int(index))
	})
	return reading
}

// Fan is rays that leave one point, spread in a plane. It illustrates the fields, and is not the
// renderer's integrator.
type Fan struct {
	// Forward is the middle ray's direction, and Side is where the others lean. Both have length 1.
	Origin, Forward, Side geom.Vec3
	// Spread is the tangent of the angle between the middle ray and the outermost.
	Spread      float32
	Rays, Steps int
	Length      float32
}

// Trace gives the points of each ray. A step adds the acceleration, times the step's length, to the
// direction, renormalises it and advances.
func (f Fan) Trace(fields Model) [][]geom.Vec3 {
	rays, step := make([][]geom.Vec3, f.Rays), f.Length/float32(f.Steps)
	for i := range rays {
		lean := f.Spread * float32(2*i+1-f.Rays) / float32(max(1, f.Rays-1))
		at, direction := f.Origin, geom.Unit(f.Forward.Add(f.Side.Mul(lean)))
		rays[i] = append(make([]geom.Vec3, 0, f.Steps+1), at)
		for range f.Steps {
			direction = geom.Unit(direction.Add(fields.AccelAt(at).Mul(step)))
			if !geom.Finite(direction) {
				break
			}
			at = at.Add(direction.Mul(step))
			rays[i] = append(rays[i], at)
		}
	}
	return rays
}
