package geom_test

import (
	"testing"

	"github.com/scenescope/scenescope/model/geom"
)

func TestQuaternionInvertsFromQuaternion(t *testing.T) {
	for _, q := range [][4]float32{
		{0, 0, 0, 1}, {1, 0, 0, 0}, {0.1, 0.9, -0.3, 0.1}, {-0.2, 0.1, 0.9, -0.2}, {0.3, 0.2, 0.1, 0.8},
	} {
		want := geom.FromQuaternion(q)
		got := geom.FromQuaternion(want.ScaledLocal(geom.Vec3{1, 2, 3}).Quaternion())
		if geom.Length(got.X.Sub(want.X))+geom.Length(got.Y.Sub(want.Y)) > 1e-5 {
			t.Errorf("%v: got %v, want %v", q, got, want)
		}
	}
}
