package probe

import (
	"math"
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/extract/tlas"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// oneField is at the origin, with a radius of 2 and a linear falloff.
func oneField(t *testing.T) *extract.Snapshot {
	text := "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://FieldSource3D.cs\" id=\"1\"]\n" +
		"[node name=\"F\" type=\"Node3D\"]\nscript = ExtResource(\"1\")\n"
	scene, err := model.NewProject(fstest.MapFS{"a.tscn": {Data: []byte(text)}}).Load(t.Context(), "res://a.tscn")
	if err != nil {
		t.Fatal(err)
	}
	return extract.Build(scene)
}

func TestAReading(t *testing.T) {
	s := oneField(t)
	if r := At(s, s, geom.Vec3{1, 0, 0}); r.Accel != (geom.Vec3{0.5, 0, 0}) || len(r.Shares) != 1 ||
		len(r.Candidates) != 1 || len(r.Visited) != 1 {
		t.Errorf("%+v", r)
	}
	if r := At(s, s, geom.Vec3{1.9, 1.9, 0}); len(r.Shares) != 0 || len(r.Candidates) != 1 {
		t.Errorf("in a corner of the box: %+v", r)
	}
}

func TestTheModelsBendRaysOppositeWays(t *testing.T) {
	s := oneField(t)
	fan := Fan{Origin: geom.Vec3{1, 0, 3}, Forward: geom.Vec3{0, 0, -1}, Rays: 1, Steps: 60, Length: 6}
	if outward, inward := fan.Trace(s)[0][60], fan.Trace(s.Rendered(0))[0][60]; outward[0] < 1.5 || inward[0] > 0.5 {
		t.Errorf("the rays end at %v and %v", outward, inward)
	}
}

func TestASlice(t *testing.T) {
	s := oneField(t)
	cut := Cut{Within: s.Fields.Bounds[0], Axis: 1, Cells: 16}
	slice, _ := cut.Sample(t.Context(), s, s)
	if len(slice.Values) != 256 || !math.IsNaN(float64(slice.Values[0])) || slice.Values[8*16+8] != 1 ||
		math.Abs(float64(slice.Peak)-(1-math.Sqrt2/16)) > 1e-5 || len(slice.Arrows) != 4 {
		t.Errorf("%+v", slice)
	}
	for _, arrow := range slice.Arrows {
		if geom.Length(arrow.To) <= geom.Length(arrow.From) {
			t.Errorf("%v does not point outward", arrow)
		}
	}
	cut.Measure = CandidateCount
	slice, _ = cut.Sample(t.Context(), s, s)
	if slice.Values[0] != 1 || slice.Peak != 1 {
		t.Errorf("candidates: %+v", slice)
	}
}

func TestVerifyCatchesABrokenTree(t *testing.T) {
	var boxes []geom.Box
	for i := range 50 {
		boxes = append(boxes,
			geom.Translation(geom.Vec3{float32(i), float32(i % 7), 0}).Box(geom.Centred(geom.Vec3{1, 1, 1})))
	}
	tree := tlas.Build(boxes)
	if v, _ := Verify(t.Context(), tree, boxes, 500); v.Queries != 500 || v.Wrong != 0 || v.Hits < 300 ||
		v.Candidates < v.Hits {
		t.Errorf("%+v", v)
	}
	tree.Nodes[0].Bounds.Max[1] -= 0.5
	if v, _ := Verify(t.Context(), tree, boxes, 500); v.Wrong == 0 {
		t.Errorf("a leaf that is too small passed: %+v", v)
	}
}
