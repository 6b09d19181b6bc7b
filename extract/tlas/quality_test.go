package tlas

import (
	"math"
	"testing"

	"github.com/scenescope/scenescope/model/geom"
)

func TestQualityOfSmallTrees(t *testing.T) {
	cubes := func(xs ...float32) (boxes []geom.Box) {
		for _, x := range xs {
			boxes = append(boxes, geom.Box{Min: geom.Vec3{x, 0, 0}, Max: geom.Vec3{x + 1, 1, 1}})
		}
		return boxes
	}
	for _, c := range []struct {
		boxes []geom.Box
		want  Quality
	}{
		{nil, Quality{}},
		{make([]geom.Box, 1), Quality{1, 0.25, 0, 1}},
		{cubes(0, 0, 0, 0, 0, 0), Quality{2, 0.75, 1, 7}},
		{cubes(0, 0, 0, 0, 9, 9, 9, 9), Quality{2, 1, 0, 1 + 8*3.0/21}},
	} {
		got := Build(c.boxes).Quality()
		if math.Abs(got.SAHCost-c.want.SAHCost) < 1e-9 {
			got.SAHCost = c.want.SAHCost
		}
		if got != c.want {
			t.Errorf("%v: %+v, want %+v", c.boxes, got, c.want)
		}
	}
}
