package extract_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

func TestEveryNodeHasItsRule(t *testing.T) {
	s := build(t, field("On", "")+field("Off", "Enabled = false")+field("Flat", "scale = Vector3(1, 0, 1)")+`
[node name="Body" type="StaticBody3D" parent="."]
[node name="Shape" type="CollisionShape3D" parent="Body"]
shape = SubResource("box")
[node name="Skin" type="MeshInstance3D" parent="Body"]
[node name="Host" type="MeshInstance3D" parent="."]
[node name="Ghost" type="Area3D" parent="Host"]
collision_layer = 0
[node name="Deco" type="Node3D" parent="." groups=["visual_only"]]
[node name="Fern" type="MeshInstance3D" parent="Deco"]
[node name="Lamp" type="OmniLight3D" parent="."]
[node name="Lost" type="MeshInstance3D" parent="."]
position = Vector3(nan, 0, 0)
[node name="Lens" type="MeshInstance3D" parent="."]
script = ExtResource("field")
`)
	for path, want := range map[string]struct {
		rule   extract.Rule
		entity int
		cause  string
	}{
		"": {extract.NotExtracted, -1, ""}, "Lens": {extract.FieldTaken, 0, ""}, "On": {extract.FieldTaken, 1, ""},
		"Off": {extract.FieldDisabled, -1, ""}, "Flat": {extract.Unplaceable, -1, ""},
		"Lost": {extract.Unplaceable, -1, ""},
		"Body": {extract.CollisionTaken, 0, ""}, "Body/Shape": {extract.ShapeJoined, -1, "Body"},
		"Body/Skin": {extract.CollisionAbove, -1, "Body"},
		"Host":      {extract.CollisionBelow, -1, "Ghost"}, "Host/Ghost": {extract.NonRaycast, -1, ""},
		"Deco/Fern": {extract.VisualOnly, -1, "Deco"}, "Lamp": {extract.VisualTaken, 1, ""},
	} {
		n, _ := s.Scene.Find("Root/" + path)
		got, cause := s.Verdict(n.ID()), ""
		if got.Cause != model.NoNode {
			cause = s.Scene.Node(got.Cause).Name()
		}
		if got.Rule != want.rule || got.Entity != want.entity || cause != want.cause {
			t.Errorf("%s: got %+v because of %q, want %+v", path, got, cause, want)
		}
	}
	if got := codes(s.Diagnostics); !slices.Equal(got, []string{"field-zero-scale", "not-finite"}) {
		t.Errorf("diagnostics: %v", got)
	}
	if root := s.GeometryTLAS.Nodes[s.GeometryTLAS.Root].Bounds; !root.Finite() {
		t.Errorf("nan reached the TLAS: %v", root)
	}
}

func TestFieldDiagnostics(t *testing.T) {
	for properties, want := range map[string]string{
		"ROuter = 3.0": "", "Strength = 2.0\nGamma = 3.0": "legacy-ignored", "RInner = -1.0": "field-clamped",
		`Amp = "much"`: "wrong-type", "Amp = nan": "not-finite",
		"ROuter = 0\nAmp = 0\nCurveA = 0\nCurveType = 0\nStrength = 2.0": "legacy-migrated",
	} {
		if got := strings.Join(codes(build(t, field("F", properties)).Diagnostics), " "); got != want {
			t.Errorf("%q: got %q, want %q", properties, got, want)
		}
	}
	s := build(t, "[node name=\"F\" type=\"Node3D\" parent=\".\"]\nROuter = 9.0\nscript = ExtResource(\"field\")\n")
	if got := codes(s.Diagnostics); s.Block(0)[1] != 2 || !slices.Equal(got, []string{"set-before-script"}) {
		t.Errorf("a value above the script gave rOuter %v and %v", s.Block(0)[1], got)
	}
}

func TestOrderIsThatOfWholePathsInUTF16(t *testing.T) {
	name := rapid.StringOfN(rapid.SampledFrom([]rune("A a-0!\uE000\U0001F600é")), 1, 3, -1)
	rapid.Check(t, func(t *rapid.T) {
		keys, nodes := []string{"."}, ""
		for range rapid.IntRange(1, 25).Draw(t, "nodes") {
			parent, child := rapid.SampledFrom(keys).Draw(t, "parent"), name.Draw(t, "name")
			if key := strings.TrimPrefix(parent+"/"+child, "./"); !slices.Contains(keys, key) {
				keys = append(keys, key)
				nodes = nodes + fmt.Sprintf("[node name=\"%s\" type=\"OmniLight3D\" parent=\"%s\"]\n", child, parent)
			}
		}
		s, want := build(t, nodes), keys[1:]
		slices.SortFunc(want, func(a, b string) int {
			return slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b)))
		})
		for i, key := range want {
			if got := s.GeometryPath(i); got != "Root/"+key {
				t.Fatalf("entity %d is %q, want %q", i, got, key)
			}
		}
	})
}

func vector(limit float32) *rapid.Generator[geom.Vec3] {
	return rapid.Custom(func(t *rapid.T) geom.Vec3 {
		return geom.Vec3(rapid.SliceOfN(rapid.Float32Range(-limit, limit), 3, 3).Draw(t, "xyz"))
	})
}

func TestNoPointOfInfluenceLiesOutsideItsFieldsBounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		world := geom.Transform{
			X: vector(3).Draw(t, "x"), Y: vector(3).Draw(t, "y"), Z: vector(3).Draw(t, "z"),
			Origin: vector(100).Draw(t, "origin"),
		}
		// Sheared and mirrored, but never flat.
		world.X[0], world.Y[1], world.Z[2] = world.X[0]+7, world.Y[1]-7, world.Z[2]+7
		radius, extents := rapid.Float32Range(0.1, 20).Draw(t, "radius"), geom.Vec3{2, 0.5, 7}
		shape := rapid.IntRange(0, 1).Draw(t, "shape")
		s := build(t,
			field("F", fmt.Sprintf("transform = %s\nROuter = %g\nShapeType = %d\nBoxExtents = %s",
				tscn.MakeTransform(world), radius, shape, tscn.MakeVec3(extents))))
		local := vector(1).Draw(t, "point")
		if shape == int(extract.BoxVolume) {
			local = geom.Vec3{local[0] * extents[0], local[1] * extents[1], local[2] * extents[2]}
		} else {
			local = geom.Scaled(geom.Unit(local), radius*rapid.Float32Range(0, 1).Draw(t, "fraction"))
		}
		const rounding = 1e-4 // the renderer keeps a box as a corner and a size
		if p := world.Point(local); !s.Fields.Bounds[0].Grown(rounding).Contains(p) {
			t.Fatalf("%v is outside %v", p, s.Fields.Bounds[0])
		}
	})
}

func TestTheTwoModelsPointOppositeWays(t *testing.T) {
	s, p := build(t, field("F", "ROuter = 4.0\nAmp = 2.0")), geom.Vec3{1, 0, 0}
	if got := s.AccelAt(p); got != (geom.Vec3{1.5, 0, 0}) {
		t.Errorf("snapshot: %v", got)
	}
	for beta, want := range map[float32]float32{0: -1.5, 0.5: -0.75} {
		if got := s.Rendered(beta).AccelAt(p); got != (geom.Vec3{want, 0, 0}) {
			t.Errorf("rendered with beta %v: %v", beta, got)
		}
	}
	if shares := s.SharesAt(p); len(shares) != 1 || shares[0].U != 0.25 || shares[0].F != 0.75 {
		t.Errorf("shares: %+v", shares)
	}
	if allocations := testing.AllocsPerRun(10, func() { s.AccelAt(p) }); allocations != 0 {
		t.Errorf("AccelAt allocates %v times", allocations)
	}
}

func TestAccelAtHasNoCapOnCandidates(t *testing.T) {
	var nodes strings.Builder
	for i := range 300 {
		nodes.WriteString(field(fmt.Sprint("F", i), ""))
	}
	if got := build(t, nodes.String()).AccelAt(geom.Vec3{1, 0, 0}); got[0] != 150 {
		t.Errorf("300 fields of 0.5 gave %v", got)
	}
}

func TestLogSpellsNumbersAsTheRendererDoes(t *testing.T) {
	s := &extract.Snapshot{}
	if got := s.Log()[1]; got != "[SNAPSHOT][Bounds] samples=0 (geometry list empty)" {
		t.Error(got)
	}
	s.Geometry.Bounds = []geom.Box{{Min: geom.Vec3{0.0625, 1.0005, -0.0004}, Max: geom.Vec3{12345.658, 100, 1e10}}}
	if got := s.Log()[1]; got != "[SNAPSHOT][Bounds] samples=1 {id=0 min=(0.063,1.001,-0) "+
		"max=(12345.66,100,10000000000)}" {
		t.Error(got)
	}
}

func TestLoggerKeepsItsInterval(t *testing.T) {
	logger, s, start := extract.NewLogger(), &extract.Snapshot{}, time.Unix(100, 0)
	logs := func(ms time.Duration) bool { return len(logger.Built(s, start.Add(ms*time.Millisecond))) == 2 }
	if !logs(0) || logs(999) || !logs(1000) {
		t.Error("the default is the first build, and then one a second")
	}
	logger.Interval = 0
	if logs(1049) || !logs(1050) {
		t.Error("the interval has a floor of 50 ms")
	}
	logger.Enabled = false
	if logs(9000) {
		t.Error("it logged while off")
	}
}

func TestACSharpScriptStandsInForItsNodesClass(t *testing.T) {
	for _, c := range []struct {
		file, source string
		door, leaf   extract.Rule
	}{
		{"Door.cs", "public partial class Door : Node3D {}", extract.PlainScript, extract.VisualTaken},
		{"Door.cs", "public partial class Door : StaticBody3D {}", extract.CollisionTaken, extract.CollisionAbove},
		{"door.gd", "extends Node3D", extract.CollisionTaken, extract.CollisionAbove},
	} {
		text := `[gd_scene format=3]
[ext_resource type="Script" path="res://` + c.file + `" id="1"]
[node name="Door" type="StaticBody3D"]
script = ExtResource("1")
[node name="Leaf" type="MeshInstance3D" parent="."]
`
		scene, err := model.NewProject(fstest.MapFS{
			"a.tscn": {Data: []byte(text)}, c.file: {Data: []byte(c.source)},
		}).Load(t.Context(), "res://a.tscn")
		if err != nil {
			t.Fatal(err)
		}
		if s := extract.Build(scene); s.Verdict(0).Rule != c.door || s.Verdict(1).Rule != c.leaf {
			t.Errorf("%s: got %+v and %+v", c.source, s.Verdict(0), s.Verdict(1))
		}
	}
}
