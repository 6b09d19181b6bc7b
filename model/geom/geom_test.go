package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

func randomVec(rng *rand.Rand, reach float32) Vec3 {
	return Scaled(Vec3{rng.Float32() - 0.5, rng.Float32() - 0.5, rng.Float32() - 0.5}, 2*reach)
}

func near(a, b Transform) bool {
	x, y := a.Rows(), b.Rows()
	for i := range x {
		if !(math.Abs(float64(x[i]-y[i])) < 2e-3) {
			return false
		}
	}
	return true
}

func TestFileRowsAreRowsNotAxes(t *testing.T) {
	quarterTurnAboutY := FromRows([12]float32{0, 0, 1, 0, 1, 0, -1, 0, 0, 1, 2, 3})
	if got := quarterTurnAboutY.Point(Vec3{1, 0, 0}); got != (Vec3{1, 2, 2}) {
		t.Errorf("+X went to %v", got)
	}
	half := float32(math.Sqrt(0.5))
	if !near(FromQuaternion([4]float32{0, half, 0, half}), quarterTurnAboutY.WithOrigin(Vec3{})) {
		t.Error("the quaternion of the same turn gives another basis")
	}
}

func TestEulerAnglesRebuildTheRotation(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for order := XYZ; order <= ZYX; order++ {
		_, middle, _ := order.axes()
		for i := range 300 {
			angles := randomVec(rng, math.Pi)
			if i%3 == 0 {
				angles[middle] = float32(i%2*2-1) * math.Pi / 2
			}
			want := FromEuler(angles, order)
			if got := FromEuler(want.Euler(order), order); !near(got, want) {
				t.Fatalf("order %d, angles %v: got %v, want %v", order, angles, got, want)
			}
		}
	}
}

func TestInverseAndMappedBox(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		m := FromEuler(randomVec(rng, 3), YXZ).ScaledLocal(Vec3{2, -0.5, 3}).WithOrigin(randomVec(rng, 9))
		if inverse, ok := m.Inverse(); !ok || !near(inverse.Mul(m), Identity()) {
			t.Fatalf("bad inverse of %v", m)
		}
		box, want := BoxOf([]Vec3{randomVec(rng, 5), randomVec(rng, 5)}), EmptyBox()
		for corner := range 8 {
			want = want.Including(m.Point(box.Corner(corner)))
		}
		if got := m.Box(box); got != want {
			t.Fatalf("mapped box %v, corners give %v", got, want)
		}
	}
	if _, ok := Identity().ScaledLocal(Vec3{1, 0, 1}).Inverse(); ok {
		t.Error("a flat transform has no inverse")
	}
}

func TestRayHits(t *testing.T) {
	ray := Ray{Origin: Vec3{0.25, 0.25, 5}, Direction: Vec3{0, 0, -1}}
	if enter, leave, hit := ray.HitBox(Centred(Vec3{1, 1, 1})); !hit || enter != 4 || leave != 6 {
		t.Errorf("box: %v %v %v", enter, leave, hit)
	}
	if distance, hit := ray.HitTriangle(Vec3{}, Vec3{1, 0, 0}, Vec3{0, 1, 0}); !hit || distance != 5 {
		t.Errorf("triangle: %v %v", distance, hit)
	}
	if _, hit := ray.HitTriangle(Vec3{}, Vec3{-1, 0, 0}, Vec3{0, 1, 0}); hit {
		t.Error("hit a triangle beside the ray")
	}
}
