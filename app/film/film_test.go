package film

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/assets"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

// head starts a scene whose camera is at the origin and looks along -Z.
const head = `[gd_scene format=3]
[ext_resource type="Script" path="res://FieldSource3D.cs" id="field"]
[ext_resource type="Script" path="res://RayBeamRenderer.cs" id="renderer"]
[ext_resource type="Script" path="res://GrinFilmCamera.cs" id="film"]
[ext_resource type="Script" path="res://BoundaryLayerVolume.cs" id="layer"]
[ext_resource type="Script" path="res://CurvedCamera.cs" id="camera"]
[sub_resource type="SphereShape3D" id="0"]
[sub_resource type="BoxShape3D" id="1"]
[sub_resource type="CylinderShape3D" id="2"]
[sub_resource type="CapsuleShape3D" id="3"]
[sub_resource type="ConvexPolygonShape3D" id="4"]
points = PackedVector3Array(1, 0, 0, -1, 1, 0, -1, -1, 1, -1, -1, -1)
[sub_resource type="ConcavePolygonShape3D" id="5"]
data = PackedVector3Array(-1, -1, 0, 0, 1, 0, 1, -1, 0)
[sub_resource type="BoxShape3D" id="wall"]
size = Vector3(200, 200, 1)
[sub_resource type="BoxMesh" id="mesh"]
[node name="Root" type="Node3D"]
[node name="Camera" type="Camera3D" parent="."]
script = ExtResource("camera")
`

// node writes a child of the root with a script of the head's, and properties with semicolons between.
func node(name, script, properties string) string {
	return fmt.Sprintf("[node name=%q type=\"Node3D\" parent=\".\"]\nscript = ExtResource(%q)\n%s\n", name, script,
		strings.ReplaceAll(properties, ";", "\n"))
}

func body(name, shape, properties string) string {
	return fmt.Sprintf("[node name=%q type=\"StaticBody3D\" parent=\".\"]\n%s\n"+
		"[node name=\"Shape\" type=\"CollisionShape3D\" parent=%[1]q]\nshape = SubResource(%[3]q)\n",
		name, strings.ReplaceAll(properties, ";", "\n"), shape)
}

var (
	wall = body("Wall", "wall", "position = Vector3(0, 0, -10.5)")
	fine = node("Renderer", "renderer", "BendScale = 1;StepsPerRay = 400;StepLength = 0.05") +
		node("Film", "film", "")
	magnifier = node("Lens", "field", "position = Vector3(0, 0, -5)")
)

func solve(t testing.TB, scene *model.Scene, err error) (*extract.Snapshot, *blockout.Result) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	solved, err := blockout.NewSolver().Solve(t.Context(), scene, blockout.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return extract.Build(solved.Scene), solved
}

func load(t testing.TB, nodes string) (*extract.Snapshot, *blockout.Result) {
	project := model.NewProject(fstest.MapFS{"a.tscn": {Data: []byte(head + nodes)}})
	scene, err := project.Load(t.Context(), "res://a.tscn")
	return solve(t, scene, err)
}

func filmOf(t testing.TB, nodes string) *Film {
	f, _ := New(load(t, nodes))
	return f
}

func traced(t testing.TB, f *Film, size image.Point) *Picture {
	t.Helper()
	picture, err := f.Trace(t.Context(), size)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func randomScene(random *rand.Rand) string {
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	place := func() string {
		return fmt.Sprintf("position = Vector3(%f, %f, %f);rotation = Vector3(%f, %f, 0);", between(-4, 4),
			between(-3, 3), between(-9, -1), between(0, 3), between(0, 3))
	}
	text := node("Film", "film", fmt.Sprint("MaxDistance = ", between(8, 25))) + node("Renderer", "renderer",
		fmt.Sprintf("BendScale = %f;StepsPerRay = %d;StepLength = %f;StepAdaptGain = %f;MinStepLength = 0.01",
			between(0.1, 0.6), 40+random.IntN(200), between(0.04, 0.15), between(0, 1)))
	for i := range random.IntN(7) {
		text += node(fmt.Sprint("Field", i), "field", place()+fmt.Sprintf("CurveType = %d;CanonicalGamma = %f;"+
			"ROuter = %f;RInner = 0.3;CanonicalEnableInnerRadius = true;ModeFlags = %d;ShapeType = %d;"+
			"BoxExtents = Vector3(1, 2, 1.5)",
			random.IntN(4), between(0.3, 3), between(1, 4), random.IntN(4), random.IntN(2)))
	}
	for i := range random.IntN(20) {
		text += body(fmt.Sprint("Body", i), fmt.Sprint(random.IntN(6)), place()+"scale = Vector3(1, 1.5, 0.7)")
	}
	for i := range max(random.IntN(6)-2, 0) {
		behavior := random.IntN(4)
		text += node(fmt.Sprint("Layer", i), "layer", place()+fmt.Sprintf("Behavior = %d;ShapeType = %d;"+
			`ExecutionMode = %d;CrossingPolicy = %d;LinkedBoundaryPath = NodePath("../Layer%d")`,
			behavior, random.IntN(2)*(1-behavior/2), min(random.IntN(4), 1), random.IntN(3), random.IntN(3)))
	}
	return text + wall
}

// differences counts the pixels that disagree. Rounding sends a few rays to the other side of an edge.
func differences(got, want []Pixel) (count int) {
	for i, g := range got {
		if w := want[i]; g.End != w.End || g.Body != w.Body || g.Jumps != w.Jumps ||
			math.Abs(float64(g.Distance-w.Distance)) > 0.02 || max(g.Steps-w.Steps, w.Steps-g.Steps) > 1 {
			count++
		}
	}
	return count
}

func TestThePictureIsThePlainTracers(t *testing.T) {
	size, ends := image.Pt(29, 19), map[End]int{}
	for seed := range uint64(40) {
		f := filmOf(t, randomScene(rand.New(rand.NewPCG(seed, 1))))
		got := traced(t, f, size).Pixels
		if wrong := differences(got, newPlainTracer(f).picture(size)); wrong > len(got)/200 {
			t.Errorf("seed %d: %d of %d pixels differ", seed, wrong, len(got))
		}
		for _, pixel := range got {
			ends[pixel.End]++
		}
	}
	if len(ends) != 4 {
		t.Errorf("the scenes do not have every end: %v", ends)
	}
}

func TestThePictureIsTheSameOnOneCore(t *testing.T) {
	f := filmOf(t, randomScene(rand.New(rand.NewPCG(5, 1))))
	shared := traced(t, f, image.Pt(90, 50))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if !slices.Equal(shared.Pixels, traced(t, f, shared.Size).Pixels) {
		t.Error("the pictures differ")
	}
}

func TestTheMiddleRay(t *testing.T) {
	layer := func(name, properties string) string { return node(name, "layer", "ExecutionMode = 1;"+properties) }
	const ahead = "position = Vector3(0, 0, -5);"
	for _, c := range []struct {
		name, nodes string
		end         End
		distance    float32
		notice      string
	}{
		{"defaults", wall, Hit, 10, "film-defaults"},
		{"too few steps", node("Renderer", "renderer", "StepsPerRay = 9") + wall, OutOfSteps, 5, "film-defaults"},
		{"nothing there", fine + body("Wall", "wall", "collision_layer = 65536"), OutOfSteps, 40.1, ""},
		{"the first step is untested", fine + body("Pane", "5", "position = Vector3(0, 0, -0.05)") + wall, Hit, 10, ""},
		{"a triangle's front", fine + body("Pane", "5", ahead), Hit, 5, ""},
		{"its back", fine + body("Pane", "5", ahead+"rotation = Vector3(0, 3, 0)") + wall, Hit, 10, ""},
		{"inside a shape", fine + body("Ball", "0", ""), Hit, 0.1, ""},
		{"a solid", fine + `[node name="Box" type="CSGBox3D" parent="."]` + "\nuse_collision = true\n" +
			"position = Vector3(0, 0.1, -3)\n", Hit, 2.5, ""},
		{"absorbed", fine + node("Hole", "field", ahead+"ModeFlags = 2;RInner = 0.95;Amp = 0;"+
			"CanonicalEnableInnerRadius = true"), Absorbed, 4.1, "film-unverified"},
		{"a mirror", fine + layer("Mirror", ahead+"Behavior = 2;Radius = 0.95") +
			body("Behind", "wall", "position = Vector3(0, 0, 2.5)"), Hit, 10.2, "film-unverified"},
		{"a portal", fine + wall + layer("In",
			ahead+`Behavior = 1;Radius = 0.95;LinkedBoundaryPath = NodePath("../Out")`) +
			layer("Out", "position = Vector3(50, 0, -8);rotation_degrees = Vector3(0, 180, 0);Enabled = false"),
			Hit, 7.3, ""},
		{"a setting that is not modelled", node("Film", "film", "PixelStride = 2") + wall, Hit, 10,
			"film-not-modelled"},
	} {
		f := filmOf(t, c.nodes)
		got := traced(t, f, image.Pt(1, 1)).Pixels[0]
		ray, _ := f.Ray(t.Context(), image.Pt(1, 1), image.Point{})
		if got.End != c.end || math.Abs(float64(got.Distance-c.distance)) > 1e-3 ||
			differences([]Pixel{got}, []Pixel{ray.Pixel}) > 0 {
			t.Errorf("%s: got %+v, and step by step %+v", c.name, got, ray.Pixel)
		}
		if notices := append(codes(f.Notices), ""); notices[0] != c.notice {
			t.Errorf("%s: the notices are %v", c.name, f.Notices)
		}
	}
}

func codes(list []diag.Diagnostic) (found []string) {
	for _, d := range list {
		found = append(found, d.Code)
	}
	return found
}

func TestOtherWaysOfBending(t *testing.T) {
	const curved = "Beta = 0.1\nGamma = 1\n"
	turnOf := func(nodes string) geom.Vec3 {
		ray, err := filmOf(t, nodes).Ray(t.Context(), image.Pt(1, 1), image.Point{})
		if err != nil {
			t.Fatal(err)
		}
		return ray.Path[1].To
	}
	sideways := turnOf(curved + node("Renderer", "renderer", "UseIntegratedField = false;BendScale = 2"))
	if want := (geom.Vec3{0.05, 0, -0.25}); !sideways.ApproxEqual(want) {
		t.Errorf("without integration the second step ends at %v, want %v", sideways, want)
	}
	pulled := turnOf(curved + node("Renderer", "renderer",
		"FieldCenterIsCamera = false;FieldCenter = Vector3(0, 9, 0)"))
	if pulled[1] < 0.01 {
		t.Errorf("with no field the ray is at %v, and not drawn up to the centre", pulled)
	}
	// The field is out of reach, and only metric transport acts at any distance. Its centre is at q = 2.5.
	f := filmOf(t, fine+node("Lens", "field", "position = Vector3(5, 0, 0);TransportModel = 1"))
	ray, _ := f.Ray(t.Context(), image.Pt(1, 1), image.Point{})
	want := 8 * 2.5 / 2.85 / (1 + 0.6*2.5*2.5)
	if got := float64(ray.Path[0].Accel[0]); math.Abs(got-want) > 0.01 || f.world.Steps != 1601 {
		t.Errorf("metric transport starts with %v, want %v, and has %d steps", got, want, f.world.Steps)
	}
}

func TestTheProbeIsScaledByTheRenderer(t *testing.T) {
	f := filmOf(t, node("Renderer", "renderer", "BendScale = 0.5;FieldStrength = 3")+magnifier)
	at := geom.Vec3{1, 0, -5}
	if got := f.AccelAt(at); got != (geom.Vec3{-0.75, 0, 0}) || f.SharesAt(at)[0].Accel != got {
		t.Errorf("got %v, with the shares %v", got, f.SharesAt(at))
	}
}

func TestSelectedNodesLightTheirPixels(t *testing.T) {
	f := filmOf(t, fine+magnifier+body("Ball", "0", "position = Vector3(-1.5, 0, -2)"))
	picture := traced(t, f, image.Pt(21, 11))
	for _, path := range []string{"Root/Lens", "Root/Ball/Shape"} {
		n, _ := f.Snapshot.Scene.Find(path)
		lit := picture.PixelsOf(n.ID())
		for i := range lit {
			ray, _ := f.Ray(t.Context(), picture.Size, image.Pt(i%21, i/21))
			if want := map[bool]bool{true: len(ray.Fields) > 0,
				false: ray.End == Hit}[extract.IsField(n)]; lit[i] != want {
				t.Errorf("%s: pixel %d is lit: %v", path, i, lit[i])
			}
		}
		if !slices.Contains(lit, true) {
			t.Errorf("%s lights nothing", path)
		}
	}
}

func TestEveryColourIsInTheLegend(t *testing.T) {
	picture := traced(t, filmOf(t, fine+magnifier+body("Ball", "0", "position = Vector3(0, 0, -8)")), image.Pt(32, 18))
	for _, show := range Shows() {
		legend, counted := LegendOf(show, picture), 0
		pixels := picture.Image(show, legend)
		for _, s := range legend.Swatches {
			counted += s.Pixels
			if show != ShowHits && !strings.Contains(string(pixels.Pix),
				string([]byte{s.Colour.R, s.Colour.G, s.Colour.B})) {
				t.Errorf("%s: no pixel has the colour of %q", show, s.Label)
			}
		}
		if legend.Ramp == nil && counted != len(picture.Pixels) || legend.Ramp != nil && legend.Low >= legend.High {
			t.Errorf("%s: %+v", show, legend)
		}
	}
}

func TestRefiningEndsWithTheWholeOrWhenCancelled(t *testing.T) {
	f, size := filmOf(t, fine+magnifier+wall), image.Pt(250, 170)
	var pictures []*Picture
	for picture, err := range f.Refine(t.Context(), size) {
		if err != nil {
			t.Fatal(err)
		}
		pictures = append(pictures, picture)
	}
	if len(pictures) < 2 || !slices.Equal(pictures[len(pictures)-1].Pixels, traced(t, f, size).Pixels) {
		t.Errorf("%d pictures, and the last must be the whole", len(pictures))
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for _, last = range f.Refine(ctx, size) {
		cancel()
	}
	if !errors.Is(last, context.Canceled) {
		t.Errorf("got %v", last)
	}
}

func TestBadSettingsAreRefusedOrSurvived(t *testing.T) {
	for _, c := range []struct{ renderer, film, field, refusal string }{
		{"StepsPerRay = 2000000000;MinStepLength = 0", "MaxDistance = 1e30", "", "million steps"},
		{"", "Width = 100000", "", "16,384"},
		{"StepLength = nan;MaxStepLength = inf", "", "", ""},
		{"StepsPerRay = -5", "MaxDistance = nan", "", ""},
		{"BendScale = 1e30;StepAdaptGain = -1", "", "Amp = 1e30;ROuter = 0;CanonicalGamma = -9", ""},
		{"StepLength = 0;MinStepLength = nan", "Width = 0", "TransportModel = 1", ""},
	} {
		f := filmOf(t, node("Renderer", "renderer", c.renderer)+node("Film", "film", "Height = 8;"+c.film)+wall+
			node("Lens", "field", c.field))
		picture, err := f.Trace(t.Context(), f.Size)
		if c.refusal == "" && (err != nil || picture.Pixels[0].End == 0) ||
			c.refusal != "" && !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestFindings(t *testing.T) {
	mesh := func(attributes, z string) string {
		return `[node name="Mesh" type="MeshInstance3D" parent="."` + attributes + "]\nmesh = SubResource(\"mesh\")\n" +
			"position = Vector3(0, 0, " + z + ")\n"
	}
	for _, c := range []struct{ nodes, want string }{
		{fine + magnifier + wall, ""},
		{magnifier + mesh("", "-3"), ""},
		{node("Renderer", "renderer", "FieldStrength = 0") + magnifier + wall, "renderer-bends-nothing"},
		{fine + node("Lens", "field", "position = Vector3(0, 0, -14)") + wall, "field-unreached"},
		{node("Renderer", "renderer", "StepsPerRay = 9") + wall, "rays-out-of-steps"},
		{node("Renderer", "renderer", "StepsPerRay = 9"), ""},
		{fine + wall + mesh("", "-3"), "mesh-without-collision"},
		{fine + wall + mesh("", "-13"), ""},
		{fine + wall + mesh(` groups=["visual_only"]`, "-3"), ""},
	} {
		snapshot, solved := load(t, c.nodes)
		if got := Findings(t.Context(), snapshot, solved); strings.Join(codes(got), " ") != c.want {
			t.Errorf("want %q, got %v in\n%s", c.want, got, c.nodes)
		}
	}
}

// BenchmarkFilm traces the observatory sample, or the scene in $FILM_SCENE, at 480x270.
func BenchmarkFilm(b *testing.B) {
	scene, err := model.NewProject(assets.Samples()).Load(b.Context(), "res://observatory.tscn")
	if path := os.Getenv("FILM_SCENE"); path != "" {
		scene, err = model.Open(b.Context(), path)
	}
	snapshot, solved := solve(b, scene, err)
	f, _ := New(snapshot, solved)
	size := image.Pt(480, 270)
	b.Run("tuned", func(b *testing.B) {
		for b.Loop() {
			traced(b, f, size)
		}
	})
	b.Run("coarse after an edit", func(b *testing.B) {
		for b.Loop() {
			edited, _ := New(extract.Build(solved.Scene), solved)
			for _, err := range edited.Refine(b.Context(), size) {
				if err != nil {
					b.Fatal(err)
				}
				break
			}
		}
	})
	b.Run("plain", func(b *testing.B) {
		var want []Pixel
		for b.Loop() {
			want = newPlainTracer(f).picture(size)
		}
		b.ReportMetric(float64(differences(traced(b, f, size).Pixels, want)), "pixels-differ")
	})
}
