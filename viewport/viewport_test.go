package viewport

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/camera"
)

func TestPick(t *testing.T) {
	c := yard(t)
	view := homeView(c)
	for _, test := range []struct {
		what string
		at   geom.Vec3
		want []string
	}{
		{"glass, then what is behind it", geom.Vec3{-1, 0.6, 4}, []string{"Yard/Tank", "Yard/Floor"}},
		{"the side of a hole", geom.Vec3{-5, 2.4, -5.4}, []string{"Yard/Wall/Door"}},
		{"a mirrored mesh", geom.Vec3{-6, 2, -1}, []string{"Yard/Mirrored"}},
		{"a field's centre", geom.Vec3{5, 2.5, -2}, []string{"Yard/Lens"}},
		{"a light", geom.Vec3{-7, 5, -2}, []string{"Yard/Lamp"}},
		{"an entity root", geom.Vec3{2, 0, 1}, []string{"Yard/Guard"}},
		{"a ghost", geom.Vec3{1.5, 1.4, 5}, []string{"Yard/Spy/Body"}},
	} {
		if got := pathsAt(c, view, test.at); len(got) < len(test.want) ||
			!slices.Equal(got[:len(test.want)], test.want) {
			t.Errorf("%s: picked %v, want %v first", test.what, got, test.want)
		}
	}
	if got := pathsAt(c, view, geom.Vec3{-1, 6, 3}); slices.Contains(got, "Yard/Unseen/Mesh") {
		t.Error("picked a mesh under a hidden node")
	}
	view.Layers = FieldShells
	onRim := geom.Vec3{5, 2.5, -2}.Add(view.lens().Up.Mul(2.2))
	if got := pathsAt(c, view, onRim); !slices.Equal(got, []string{"Yard/Lens"}) {
		t.Errorf("on a shell with the solids off: picked %v", got)
	}
}

func TestSurfaceAt(t *testing.T) {
	c := yard(t)
	for _, from := range []camera.View{camera.Perspective, camera.Top} {
		view := homeView(c)
		view.Camera = view.Camera.From(from)
		for point, want := range map[geom.Vec3]Subject{{-6, 2, 3}: c.Find("Yard/Crate/Mesh"), {11, 0, 0}: {}} {
			x, y, _ := view.lens().Project(point)
			got, found := c.SurfaceAt(view, x, y)
			if !found || got.Subject != want || geom.Length(got.Point.Sub(point)) > 0.01 || got.Normal[1] < 0.999 {
				t.Errorf("%s, at %v: got %+v", from, point, got)
			}
		}
	}
	view := homeView(c)
	view.Camera.Pitch = 0
	if got, found := c.SurfaceAt(view, 0, 0); found {
		t.Errorf("found %+v in the sky", got)
	}
}

func TestBounds(t *testing.T) {
	c := yard(t)
	for path, want := range map[string]geom.Box{
		"Yard/Crate":     {Min: geom.Vec3{-7, 0, 2}, Max: geom.Vec3{-5, 2, 4}},
		"Yard/Lamp":      {Min: geom.Vec3{-7, 5, -2}, Max: geom.Vec3{-7, 5, -2}},
		"Yard/Wall/Door": {Min: geom.Vec3{-5, 0, -6.5}, Max: geom.Vec3{-3, 3, -4.5}},
		"Yard/Nobody":    geom.EmptyBox(),
	} {
		if got := c.Bounds(c.Find(path)); got != want {
			t.Errorf("%s: got %v, want %v", path, got, want)
		}
	}
}

func TestFocusLeavesOutLightsBackdropsAndStrays(t *testing.T) {
	if size := diagonal(unionOf(yard(t).focus())); size > 25 {
		t.Errorf("the yard, with a light of 500 m, has a focus %v across", size)
	}
	var props []geom.Box
	for i := range 12 {
		props = append(props, geom.Translation(geom.Vec3{float32(2 * i)}).Box(geom.Box{Max: geom.Vec3{1, 1, 1}}))
	}
	for name, extra := range map[string]geom.Box{
		"floor": geom.Centred(geom.Vec3{2000, 0.1, 2000}),
		"stray": {Min: geom.Vec3{0, -900, 0}, Max: geom.Vec3{1, -899, 1}},
	} {
		focus := unionOf(withoutOutliers(append(slices.Clone(props), extra)))
		if diagonal(focus) > 30 || !focus.Contains(geom.Vec3{23, 1, 1}) {
			t.Errorf("with a %s the focus is %v", name, focus)
		}
	}
}

func TestAClosedRoomIsOpenedUp(t *testing.T) {
	c, prize := NewContent(sourceOfFile(t, "vault.tscn"), nil), geom.Vec3{0, 2, 0}
	view := homeView(c)
	view.Layers = Solids
	for _, from := range camera.Views() {
		view.Camera = view.Camera.From(from)
		if got := pathsAt(c, view, prize); len(got) == 0 || got[0] != "Vault/Prize" {
			t.Errorf("%s: picked %v", from, got)
		}
	}
	view.KeepWalls = true
	if got := pathsAt(c, view, prize); got[0] != "Vault/Shell" {
		t.Errorf("with the walls kept: picked %v", got)
	}
	if clip, found := c.RoofClip(); !found || !c.rooms()[0].inside.Contains(clip.Point) {
		t.Errorf("the roof is clipped at %v, %v", clip, found)
	}
	if len(yard(t).rooms()) > 0 {
		t.Error("the yard counts as enclosed")
	}
}

func TestLabelsAreCappedAndApart(t *testing.T) {
	c := NewContent(sourceOfText(t, city(3)), nil)
	view := homeView(c)
	view.Size, view.Selected = image.Pt(2400, 1500), c.Find("City/D0/Prop3")
	labels := c.Labels(view, func(text string) image.Point { return image.Pt(8*len(text), 18) })
	if len(labels) != maxLabels || labels[0].Text != "Prop3" {
		t.Fatalf("got %v, want %d with the selection first", labels, maxLabels)
	}
	for i, label := range labels {
		overlaps := slices.ContainsFunc(labels[:i], func(other Label) bool { return other.Box.Overlaps(label.Box) })
		if overlaps || !label.Box.In(image.Rectangle{Max: view.Size}) {
			t.Errorf("%+v overlaps another or leaves the pane", label)
		}
	}
	if got := labelText("a\nb" + strings.Repeat("é", 99)); got != "a b"+strings.Repeat("é", 28)+"…" {
		t.Errorf("got %q", got)
	}
}

func TestEveryLayerChangesThePicture(t *testing.T) {
	c := yard(t)
	view := homeView(c)
	view.Layers = 0
	bare := new(Renderer).Render(c, view, nil)
	for layer := range (AllLayers &^ Labels).Each() {
		view.Layers = layer
		if bytes.Equal(new(Renderer).Render(c, view, nil).Pix, bare.Pix) || c.Present(layer) != layer {
			t.Errorf("%s draws nothing", layer)
		}
	}
	got := yardDump(t).Present(AllLayers)
	if got != FieldBoxes|FieldShells|FieldTLAS|GeometryBoxes|GeometryTLAS|Labels {
		t.Errorf("a dump has %s", got)
	}
}

func TestLayersAsText(t *testing.T) {
	text, err := json.Marshal(Solids | FieldTLAS)
	var back Layers
	if err != nil || string(text) != `"solids,field-tlas"` || json.Unmarshal(text, &back) != nil ||
		back != Solids|FieldTLAS {
		t.Errorf("%s came back as %s (%v)", text, back, err)
	}
	if got, err := ParseLayers("default, Hash_Cells"); err != nil || got != DefaultLayers|HashCells {
		t.Errorf("got %s, %v", got, err)
	}
	if _, err := ParseLayers("solids,walls"); err == nil || !strings.Contains(err.Error(), `"walls"`) {
		t.Errorf("error = %v", err)
	}
}

func TestADumpsEntitiesCanBePicked(t *testing.T) {
	c := yardDump(t)
	view := homeView(c)
	x, y, _ := view.lens().Project(geom.Vec3{5, 2.5, -2})
	got := c.Pick(view, x, y)
	if len(got) == 0 || got[0] != (Subject{FieldEntity, 0}) || got[0] != c.Find("Yard/Lens") {
		t.Errorf("picked %v", got)
	}
	crate := c.Find("Yard/Crate")
	if crate.Kind != GeometryEntity || subjectOf(crate.tag()) != crate ||
		c.Bounds(crate).Centre() != (geom.Vec3{-6, 1, 3}) {
		t.Errorf("the crate is %v, at %v", crate, c.Bounds(crate))
	}
}

func TestAReusedRendererDrawsAsANewOne(t *testing.T) {
	first, second := NewContent(sourceOfFile(t, "vault.tscn"), nil), yard(t)
	var r Renderer
	view := homeView(second)
	view.Selected, view.Grid = second.Find("Yard/Spy/Body"), GridOrange // Its id is beyond the vault's.
	spare := r.Render(first, view, nil)
	view.Size, view.Grid = image.Pt(333, 217), GridDark
	edited := NewContent(second.source, second)
	if !bytes.Equal(r.Render(edited, view, spare).Pix, new(Renderer).Render(second, view, nil).Pix) {
		t.Error("the pictures differ")
	}
}

func TestAnUnwantedFrameIsGivenUpAndSpoilsNoOther(t *testing.T) {
	c := yard(t)
	view := homeView(c)
	view.Selected = c.Find("Yard/Crate")
	want := new(Renderer).Render(c, view, nil)
	for _, jobs := range []int32{3, 25} { // while binning, and in the tiles
		var asked atomic.Int32
		r := Renderer{Unwanted: func() bool { return asked.Add(1) > jobs }}
		if bytes.Equal(r.Render(c, view, nil).Pix, want.Pix) {
			t.Errorf("it went on after %d jobs", jobs)
		}
		r.Unwanted = nil
		if !bytes.Equal(r.Render(c, view, nil).Pix, want.Pix) {
			t.Error("the next frame differs")
		}
	}
}

func TestAnOrbitDoesNotAllocate(t *testing.T) {
	c := yard(t)
	var r Renderer
	r.rasteriser.Workers = 1
	view := homeView(c)
	view.Layers, view.Selected, view.Overlay = AllLayers, c.Find("Yard/Crate"), sampleOverlay()
	picture := r.Render(c, view, nil)
	if allocations := testing.AllocsPerRun(3, func() { r.Render(c, view, picture) }); allocations != 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func TestMovingGivesUpResolutionThenDetail(t *testing.T) {
	var p adaptiveQuality
	if shrink, detail := p.choose(image.Pt(1280, 720)); shrink != 1 || detail != 1 {
		t.Errorf("a quick 720p frame has shrink %d, detail %v", shrink, detail)
	}
	c := yard(t)
	view := homeView(c)
	view.Size, view.Quality = image.Pt(3840, 2160), Moving
	if got := new(Renderer).Render(c, view, nil).Rect.Size(); got != image.Pt(1280, 720) {
		t.Errorf("a moving 4K frame is %v", got)
	}
	for range 20 {
		p.learn(3 * slowFrame)
	}
	if shrink, detail := p.choose(view.Size); shrink != 5 || detail < 4 {
		t.Errorf("slow frames have shrink %d, detail %v", shrink, detail)
	}
	for range 20 {
		p.learn(fastFrame / 2)
	}
	if p.level != 0 {
		t.Errorf("quick frames left the level at %d", p.level)
	}
}

func TestNothingAndNonsenseStillDraw(t *testing.T) {
	scenes := []Source{{}}
	for _, number := range []string{"nan", "inf", "1e38", "0"} {
		scenes = append(scenes,
			sourceOfText(t,
				strings.ReplaceAll(city(1), "Vector3(1, 2, 1)", fmt.Sprintf("Vector3(%s, 2, %[1]s)", number))))
	}
	for i, source := range scenes {
		c := NewContent(source, nil)
		view := homeView(c)
		view.Layers, view.Selected = AllLayers, Node(0)
		if !view.Camera.Valid() {
			t.Errorf("scene %d opens with %+v", i, view.Camera)
		}
		for _, size := range []image.Point{{}, {1, 1}, {65, 3}} {
			view.Size = size
			if picture := new(Renderer).Render(c, view, nil); !picture.Opaque() || picture.Rect.Empty() {
				t.Errorf("scene %d at %v: the picture has holes", i, size)
			}
		}
	}
}

func TestAnyValidCameraDraws(t *testing.T) {
	c, random := yard(t), rand.New(rand.NewPCG(3, 3))
	magnitude := func(least, most float64) float32 { return float32(math.Pow(10, least+(most-least)*random.Float64())) }
	var r Renderer
	for i := range 400 {
		view := View{
			Size: image.Pt(1+random.IntN(150), 1+random.IntN(150)), Scale: magnitude(-0.6, 0.9),
			Quality: Quality(i % 3),
			Layers:  AllLayers, Selected: Node(0), Overlay: sampleOverlay(),
			Camera: camera.Camera{
				Target: geom.Vec3{magnitude(-3, 1), magnitude(-3, 1), -magnitude(-3, float64(1+i%5*9))},
				Yaw:    7 * random.Float32(), Pitch: 3*random.Float32() - 1.5,
				Distance: magnitude(-3, float64(1+i%7)), FOV: magnitude(0, 2.2), Orthographic: i%4 == 0,
			},
		}
		if !r.Render(c, view, nil).Opaque() {
			t.Fatalf("%+v left holes", view.Camera)
		}
		c.Pick(view, 1, 1)
	}
}

// city has side² districts of 100 nodes: bodies with a shape and a mesh, bare meshes, and fields.
func city(side int) string {
	var text strings.Builder
	text.WriteString(`[gd_scene format=3]
[ext_resource type="Script" path="res://FieldSource3D.cs" id="field"]
[sub_resource type="BoxMesh" id="mesh"]
size = Vector3(1, 2, 1)
[sub_resource type="BoxShape3D" id="shape"]
size = Vector3(1, 2, 1)
[node name="City" type="Node3D"]
`)
	random := rand.New(rand.NewPCG(1, 1))
	node := func(name, class, parent, property string) {
		fmt.Fprintf(&text, "[node name=%q type=%q parent=%q]\n%s\n", name, class, parent, property)
	}
	somewhere := func() string {
		return fmt.Sprintf("position = Vector3(%.2f, %.2f, %.2f)\nrotation = Vector3(0, %.2f, 0)\n",
			36*random.Float32(), 4*random.Float32(), 36*random.Float32(), 6*random.Float32())
	}
	for d := range side * side {
		district := fmt.Sprint("D", d)
		node(district, "Node3D", ".", fmt.Sprintf("position = Vector3(%d, 0, %d)", d%side*40, d/side*40))
		for i := range 23 {
			body := fmt.Sprint("Body", i)
			node(body, "StaticBody3D", district, somewhere())
			node("Shape", "CollisionShape3D", district+"/"+body, `shape = SubResource("shape")`)
			node("Mesh", "MeshInstance3D", district+"/"+body, `mesh = SubResource("mesh")`)
		}
		for i := range 20 {
			node(fmt.Sprint("Prop", i), "MeshInstance3D", district, somewhere()+`mesh = SubResource("mesh")`)
		}
		for i := range 10 {
			node(fmt.Sprint("Field", i), "Node3D", district,
				somewhere()+fmt.Sprintf("script = ExtResource(\"field\")\nROuter = %.2f", 1+4*random.Float32()))
		}
	}
	return text.String()
}
