package viewport

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/camera"
)

// stage has a blue floor, a red cube above it, a pane whose right half is cut out, and a sun straight overhead.
const stage = `[gd_scene format=3]
[sub_resource type="StandardMaterial3D" id="blue"]
albedo_color = Color(0.2, 0.4, 0.8, 1)
[sub_resource type="StandardMaterial3D" id="red"]
resource_name = "Paint"
albedo_color = Color(1, 0, 0, 1)
[sub_resource type="Gradient" id="halves"]
interpolation_mode = 1
offsets = PackedFloat32Array(0, 0.5)
colors = PackedColorArray(0, 1, 0, 1, 0, 1, 0, 0)
[sub_resource type="GradientTexture2D" id="leaf"]
gradient = SubResource("halves")
[sub_resource type="StandardMaterial3D" id="cut"]
transparency = 2
albedo_texture = SubResource("leaf")
[sub_resource type="PlaneMesh" id="floor"]
material = SubResource("blue")
size = Vector2(40, 40)
[sub_resource type="BoxMesh" id="cube"]
material = SubResource("blue")
[sub_resource type="QuadMesh" id="pane"]
material = SubResource("cut")
size = Vector2(2, 1)
[node name="Stage" type="Node3D"]
[node name="Floor" type="MeshInstance3D" parent="."]
mesh = SubResource("floor")
[node name="Cube" type="MeshInstance3D" parent="."]
position = Vector3(0, 2, 0)
material_override = SubResource("red")
mesh = SubResource("cube")
[node name="Pane" type="MeshInstance3D" parent="."]
position = Vector3(3, 1, 0)
mesh = SubResource("pane")
[node name="Sun" type="DirectionalLight3D" parent="."]
position = Vector3(0, 50, 0)
rotation_degrees = Vector3(-90, 0, 0)
shadow_enabled = true
[node name="Eye" type="Camera3D" parent="."]
position = Vector3(0, 2, 6)
`

func stageView(shading Shading) View {
	return View{
		Camera: camera.LookingAt(geom.Vec3{0, 5, 9}, geom.Vec3{0, 1, 0}, 45), Size: image.Pt(320, 200),
		Layers: Solids, Shading: shading, Quality: Smooth,
	}
}

func colourAt(c *Content, view View, p geom.Vec3) color.RGBA {
	x, y, _ := view.lens().Project(p)
	return new(Renderer).Render(c, view, nil).RGBAAt(int(x), int(y))
}

func TestAlbedoShowsMaterialsAsTheyAreWritten(t *testing.T) {
	c := NewContent(sourceOfText(t, stage), nil)
	blue := color.RGBA{51, 102, 204, 255}
	for name, test := range map[string]struct {
		at   geom.Vec3
		want color.RGBA
	}{
		"a mesh's material":     {geom.Vec3{-3, 0, 0}, blue},
		"an override":           {geom.Vec3{0, 2, 0.5}, color.RGBA{255, 0, 0, 255}},
		"a texture":             {geom.Vec3{2.5, 1, 0}, color.RGBA{0, 255, 0, 255}},
		"through a cut-out one": {geom.Vec3{3.5, 1, 0}, blue},
	} {
		if got := colourAt(c, stageView(Albedo), test.at); got != test.want {
			t.Errorf("%s is %v, want %v", name, got, test.want)
		}
	}
}

func TestShadowsFallOnceTheCameraRests(t *testing.T) {
	c, view := NewContent(sourceOfText(t, stage), nil), stageView(Lit)
	open, under := colourAt(c, view, geom.Vec3{-3, 0, 0}), colourAt(c, view, geom.Vec3{})
	if under.B > open.B/4*3 {
		t.Errorf("the floor is %v under the cube, and %v in the open", under, open)
	}
	view.Quality = Full
	if under := colourAt(c, view, geom.Vec3{}); under != open {
		t.Errorf("without shadows the floor is %v under the cube, and %v in the open", under, open)
	}
}

func TestWhatIsLeftOutIsNeitherDrawnNorPicked(t *testing.T) {
	c, face := NewContent(sourceOfText(t, stage), nil), geom.Vec3{0, 2, 0.5}
	for name, leaveOut := range map[string]func(*View){
		"hidden":   func(v *View) { v.Hidden = []Subject{c.Find("Stage/Cube")} },
		"isolated": func(v *View) { v.Isolated = []Subject{c.Find("Stage/Floor")} },
		"clipped":  func(v *View) { v.Clip = &ClipPlane{Point: geom.Vec3{0, 1, 0}, Normal: geom.Vec3{0, 1, 0}} },
	} {
		view := stageView(Albedo)
		leaveOut(&view)
		if got := colourAt(c, view, face); got.B != 204 {
			t.Errorf("%s: the cube's place is %v, want the floor's blue", name, got)
		}
		if got := pathsAt(c, view, face); !slices.Equal(got, []string{"Stage/Floor"}) {
			t.Errorf("%s: picked %v", name, got)
		}
		x, y, _ := view.lens().Project(face)
		if surface, _ := c.SurfaceAt(view, x, y); surface.Subject != c.Find("Stage/Floor") {
			t.Errorf("%s: the surface there is %v", name, surface)
		}
	}
}

func TestTheCutThroughASolidIsFilled(t *testing.T) {
	c, view := NewContent(sourceOfText(t, stage), nil), stageView(Albedo)
	view.Clip = &ClipPlane{Point: geom.Vec3{0, 2, 0}, Normal: geom.Vec3{0, 1, 0}}
	if got, want := colourAt(c, view, geom.Vec3{0, 2, 0}), view.Theme.section(); got != color.RGBA(want) {
		t.Errorf("the cut is %v, want %v", got, want)
	}
}

func TestSurfaceGivesTheCornersOfItsTriangle(t *testing.T) {
	c, view := NewContent(sourceOfText(t, stage), nil), stageView(Clay)
	x, y, _ := view.lens().Project(geom.Vec3{0.1, 2.2, 0.5})
	surface, _ := c.SurfaceAt(view, x, y)
	for _, corner := range surface.Corners {
		if corner[2] != 0.5 || corner[0]*corner[0] != 0.25 {
			t.Errorf("%v is no corner of the cube's front", corner)
		}
	}
}

func TestMaterialsSayWhereTheyComeFrom(t *testing.T) {
	c := NewContent(sourceOfText(t, stage), nil)
	cube, pane := c.Materials(c.Find("Stage/Cube")), c.Materials(c.Find("Stage/Pane"))
	if len(cube) != 1 || cube[0].Name != "Paint" || cube[0].Property != "material_override" ||
		!strings.HasPrefix(strings.Split(stage, "\n")[cube[0].SetAt.Line-1], "material_override") {
		t.Errorf("the cube has %+v", cube)
	}
	if len(pane) != 1 || pane[0].Property != "mesh" || pane[0].Picture == nil {
		t.Errorf("the pane has %+v", pane)
	}
}

func TestLookingThroughACamera(t *testing.T) {
	c, view := NewContent(sourceOfText(t, stage), nil), stageView(Albedo)
	through, frame, ok := c.Through(c.Find("Stage/Eye"), view.Size)
	if !ok || through.Eye().Sub(geom.Vec3{0, 2, 6}).Len() > 1e-4 {
		t.Fatalf("the eye is at %v", through.Eye())
	}
	// Godot's default angle is 75 degrees, and the tangent of half of it is 0.767.
	if _, y, _ := through.Lens(view.Size).Project(geom.Vec3{0, 2.767, 5}); int(y) != frame.Min.Y {
		t.Errorf("the top of the camera's view is at %v, and that of its frame at %d", y, frame.Min.Y)
	}
}

func TestANoticeNamesTheCodeThatBuildsALevel(t *testing.T) {
	c := NewContent(sourceOfText(t, `[gd_scene format=3]
[sub_resource type="GDScript" id="s"]
script/source = "@tool\nextends Node3D\n"
[node name="Level" type="Node3D"]
[node name="Land" type="Terrain3D" parent="."]
[node name="Maze" type="Node3D" parent="."]
script = SubResource("s")
`), nil)
	if got := c.Notices(); len(got) != 2 || got[0].Builder != "Terrain3D" || got[1].Name != "Maze" {
		t.Errorf("the notices are %v", got)
	}
	if got := NewContent(sourceOfText(t, stage), nil).Notices(); got != nil {
		t.Errorf("a plain scene has the notices %v", got)
	}
}
