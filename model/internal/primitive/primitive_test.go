package primitive_test

import (
	"math"
	"testing"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/primitive"
)

// A signed volume comes out right only if a mesh is closed and every face points outwards.
func TestSolidsHaveTheirVolume(t *testing.T) {
	turned := func(profile primitive.Profile) *geom.Mesh {
		return primitive.Lathe{Profile: profile, Segments: 128}.Mesh()
	}
	block := primitive.Box(geom.Vec3{1, 2, 3})
	for _, c := range []struct {
		name string
		mesh *geom.Mesh
		want float64
	}{
		{"box", block, 6},
		{"hull", primitive.Hull(append([]geom.Vec3{{}}, block.Positions...)), 6},
		{"prism", primitive.Prism(geom.Vec3{1, 2, 3}, 0.2), 3},
		{"cone", turned(primitive.Cylinder(0, 1, 3, true, true)), math.Pi},
		{"sphere", turned(primitive.Sphere(1, 2, 64, false)), 4 * math.Pi / 3},
		{"capsule", turned(primitive.Capsule(1, 3, 32)), 7 * math.Pi / 3},
		{"torus", turned(primitive.Torus(1, 3, 64)), 4 * math.Pi * math.Pi},
	} {
		var volume float64
		for i := range c.mesh.TriangleCount() {
			a, b, c := c.mesh.Triangle(i)
			volume += float64(geom.Dot(a, geom.Cross(b, c))) / 6
		}
		if math.Abs(volume/c.want-1) > 0.005 {
			t.Errorf("%s: got %g, want %g", c.name, volume, c.want)
		}
	}
}
