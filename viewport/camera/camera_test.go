package camera

import (
	"encoding/json"
	"image"
	"math"
	"testing"

	"github.com/scenescope/scenescope/model/geom"
)

func size() image.Point { return image.Pt(800, 600) }

func bothProjections(t *testing.T, test func(t *testing.T, c Camera)) {
	c := Default()
	c.Target = geom.Vec3{3, 1, -2}
	t.Run("perspective", func(t *testing.T) { test(t, c) })
	c.Orthographic = true
	t.Run("orthographic", func(t *testing.T) { test(t, c) })
}

func wantPixel(t *testing.T, c Camera, p geom.Vec3, wantX, wantY float32) {
	t.Helper()
	x, y, inFront := c.Lens(size()).Project(p)
	if !inFront || abs(x-wantX) > 0.1 || abs(y-wantY) > 0.1 {
		t.Errorf("%v is at (%v, %v), in front: %v; want (%v, %v)", p, x, y, inFront, wantX, wantY)
	}
}

func TestRayAndProjectAreInverses(t *testing.T) {
	bothProjections(t, func(t *testing.T, c Camera) {
		wantPixel(t, c, c.Target, 400, 300)
		wantPixel(t, c, c.Lens(size()).Ray(120, 510).At(7), 120, 510)
	})
}

func TestPanFollowsThePointer(t *testing.T) {
	bothProjections(t, func(t *testing.T, c Camera) {
		wantPixel(t, c.Pan(30, -20, size()), c.Target, 430, 280)
	})
}

func TestZoomKeepsThePointUnderThePointer(t *testing.T) {
	bothProjections(t, func(t *testing.T, c Camera) {
		p := c.Fly(2, 1, 0).Target
		x, y, _ := c.Lens(size()).Project(p)
		zoomed := c.Zoom(0.5, c.Lens(size()).Ray(x, y))
		wantPixel(t, zoomed, p, x, y)
		if zoomed.Distance != c.Distance/2 {
			t.Errorf("distance = %v, want half of %v", zoomed.Distance, c.Distance)
		}
	})
}

func TestFrameFillsThePicture(t *testing.T) {
	box := geom.Box{Min: geom.Vec3{10, 0, -40}, Max: geom.Vec3{30, 5, 8}}
	bothProjections(t, func(t *testing.T, c Camera) {
		lens := c.Frame(box, size()).Lens(size())
		var reach float32
		for i := range 8 {
			x, y, _ := lens.Project(box.Corner(i))
			reach = max(reach, abs(x-400)/400, abs(y-300)/300)
		}
		if reach < 0.8 || reach > 0.95 {
			t.Errorf("the box reaches %v of the way to the edge", reach)
		}
		if c.Frame(geom.EmptyBox(), size()) != c || !c.Frame(geom.Box{}, size()).Valid() {
			t.Error("an empty box or a point spoiled the camera")
		}
	})
}

func TestFitCentresWhatIsCovered(t *testing.T) {
	boxes := []geom.Box{{Min: geom.Vec3{-8, 0, -6}, Max: geom.Vec3{8, 0.2, 6}}, {Max: geom.Vec3{1, 9, 1}}}
	bothProjections(t, func(t *testing.T, c Camera) {
		lens, covered := c.Fit(boxes, size()).Lens(size()), geom.EmptyBox()
		for i := range 16 {
			x, y, _ := lens.Project(boxes[i/8].Corner(i % 8))
			covered = covered.Including(geom.Vec3{x / 800, y / 600})
		}
		if target := c.Fit(boxes, size()).Target; target[1] < 0 {
			t.Errorf("the target %v is under the floor", target)
		}
		share := max(covered.Size()[0], covered.Size()[1])
		if abs(share-0.88) > 0.001 || !(geom.Box{Max: geom.Vec3{1, 1}}).Contains(covered.Min) {
			t.Errorf("the boxes cover %v", covered)
		}
	})
}

func TestLookKeepsTheEyeAndOrbitStopsAtThePole(t *testing.T) {
	c := Default()
	if moved := geom.Length(c.Look(1, -0.4).Eye().Sub(c.Eye())); moved > 1e-5 {
		t.Errorf("Look moved the eye by %v", moved)
	}
	if pitch := c.Orbit(0, 9).Pitch; pitch != math.Pi/2 {
		t.Errorf("pitch = %v", pitch)
	}
}

func TestEachAxisViewFacesItsTip(t *testing.T) {
	for _, view := range Views()[1:] {
		c := Default().From(view)
		if nearest := c.Axes()[5]; nearest.View != view || c.View() != view || !c.Orthographic {
			t.Errorf("%s: nearest tip %+v, view %s", view, nearest, c.View())
		}
	}
}

func TestJSONRoundTrip(t *testing.T) {
	want := Default().From(Left).Fly(1, 2, 3)
	text, err := json.Marshal(want)
	var got Camera
	if got.Valid() {
		t.Error("the zero camera counts as valid")
	}
	if err != nil || json.Unmarshal(text, &got) != nil || got != want {
		t.Errorf("got %+v from %s (%v)", got, text, err)
	}
}
