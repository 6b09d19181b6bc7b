package curve

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"github.com/scenescope/scenescope/model/geom"
)

func TestSampleMatchesGodot(t *testing.T) {
	var recorded struct {
		Offsets []float32
		Curves  []struct {
			Points [][4]float32
			Values []float32
		}
	}
	text, err := os.ReadFile("testdata/curve.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, &recorded); err != nil || len(recorded.Curves) == 0 {
		t.Fatal("no curves:", err)
	}
	for n, want := range recorded.Curves {
		var c Curve
		for _, p := range want.Points {
			c = append(c, Point{p[0], p[1], p[2], p[3]})
		}
		for i, x := range recorded.Offsets {
			if got := c.Sample(x); got != want.Values[i] {
				t.Errorf("curve %d at %v = %v, want %v", n, x, got, want.Values[i])
			}
		}
	}
}

func expectNear(t *testing.T, what string, got, want geom.Vec3) {
	t.Helper()
	if !(geom.Length(got.Sub(want)) < 2e-3) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func TestStraightPathWithTilt(t *testing.T) {
	c := Bake3D([]Point3D{
		{}, {Position: geom.Vec3{4, 0, 0}, Tilt: math.Pi / 2},
	}, Settings3D{BakeInterval: 0.2, UpVector: true})
	expectNear(t, "position", c.Position(1), geom.Vec3{1, 0, 0})
	expectNear(t, "position past the end", c.CubicPosition(9), geom.Vec3{4, 0, 0})
	expectNear(t, "backward", c.Pose(2).Z, geom.Vec3{-1, 0, 0})
	expectNear(t, "up", c.Pose(4).Y, geom.Vec3{0, 1, 0})
	expectNear(t, "tilted up", c.TiltedPose(4).Y, geom.Vec3{0, 0, 1})
}

func TestUpVectorFollowsAClimb(t *testing.T) {
	const handle = 0.5523 // makes a quarter circle
	c := Bake3D([]Point3D{
		{Out: geom.Vec3{handle, 0, 0}},
		{In: geom.Vec3{0, -handle, 0}, Position: geom.Vec3{1, 1, 0}},
	}, Settings3D{BakeInterval: 0.05, UpVector: true})
	expectNear(t, "length", geom.Vec3{c.Length()}, geom.Vec3{math.Pi / 2})
	expectNear(t, "up", c.Pose(c.Length()).Y, geom.Vec3{-1, 0, 0})
}

func TestShortCurvesGiveFinitePoses(t *testing.T) {
	for count := range 4 {
		c := Bake3D(make([]Point3D, count), Settings3D{Closed: true, UpVector: true})
		if !c.TiltedPose(1).Finite() || !geom.Finite(c.CubicPosition(1)) {
			t.Errorf("%d coincident points give %v", count, c.TiltedPose(1))
		}
	}
}

func TestFacingStraightUpOrDownPicksGodotsSide(t *testing.T) {
	for _, y := range []float32{1, -1} {
		expectNear(t, "side", Facing(geom.Vec3{0, y, 0}, geom.Vec3{0, 1, 0}).X, geom.Vec3{0, 0, -1})
	}
}
