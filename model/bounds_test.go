package model_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/filetest"
)

func resource(class, id, properties string) string {
	return fmt.Sprintf("[sub_resource type=%q id=%q]\n%s\n", class, id, properties)
}

func bytesOf(values ...any) string {
	return `PackedByteArray("` + base64.StdEncoding.EncodeToString(filetest.Pack(values...)) + `")`
}

// arrayMesh has one triangle that fills the box from the origin to 1, 2, 3, if entries say so.
func arrayMesh(entries string) string {
	return resource("ArrayMesh", "m",
		`_surfaces = [{"aabb": AABB(0, 0, 0, 1, 2, 3), "primitive": 3, "vertex_count": 3, `+entries+"}]")
}

const useMesh = `mesh = SubResource("m")`

var plainVertices = `"format": 34359738369, "vertex_data": ` + bytesOf([9]float32{0, 0, 0, 1, 0, 0, 0, 2, 3})

type boundsCase struct {
	name, resources, class, properties string
	want                               geom.Box
	drawn                              bool // its parts fill the same box
}

func boundsCases() []boundsCase {
	mesh := func(name, resources string, want geom.Box) boundsCase {
		return boundsCase{name, resources, "MeshInstance3D", useMesh, want, true}
	}
	cube, triangle := resource("BoxMesh", "m", ""), box(0, 0, 0, 1, 2, 3)
	picture := `[ext_resource type="Texture2D" path="res://a.png" id="p"]` + "\n"
	const shown = "texture = ExtResource(\"p\")\n"
	return []boundsCase{
		mesh("prism", resource("PrismMesh", "m", "left_to_right = 2.0"), box(-0.5, -0.5, -0.5, 1.5, 0.5, 0.5)),
		mesh("plane", resource("PlaneMesh", "m", "orientation = 0\ncenter_offset = Vector3(1, 0, 0)"),
			box(1, -1, -1, 1, 1, 1)),
		mesh("coarse sphere", resource("SphereMesh", "m", "rings = 2\nradial_segments = 4"),
			box(-0.433, -0.5, -0.433, 0.433, 0.5, 0.433)),
		mesh("cone", resource("CylinderMesh", "m", "top_radius = 0.0"), box(-0.5, -1, -0.5, 0.5, 1, 0.5)),
		mesh("wide capsule", resource("CapsuleMesh", "m", "radius = 2.0"), box(-2, -2, -2, 2, 2, 2)),
		mesh("torus", resource("TorusMesh", "m", ""), box(-1, -0.25, -1, 1, 0.25, 1)),
		mesh("tube", resource("TubeTrailMesh", "m", "sections = 5"), box(-0.5, -0.5, -0.5, 0.5, 0.5, 0.5)),
		mesh("ribbon", resource("RibbonTrailMesh", "m", "shape = 0"), box(-0.5, -0.5, 0, 0.5, 0.5, 0)),
		mesh("text", resource("TextMesh", "m", "text = \"oo\"\nfont_size = 100"),
			box(-0.61, -0.385, -0.025, 0.61, 0.1716, 0.025)),
		mesh("separate positions", arrayMesh(plainVertices), triangle),
		mesh("interleaved",
			arrayMesh(`"format": 3, "vertex_data": `+bytesOf([12]float32{0, 0, 0, 7, 1, 0, 0, 7, 0, 2, 3, 7})),
			triangle),
		mesh("compressed", arrayMesh(`"format": 34896609281, "vertex_data": `+bytesOf([12]uint16{
			0, 0, 0, 7, 65535, 0, 0, 7, 0, 65535, 65535, 7,
		})), triangle),
		mesh("half floats",
			resource("ArrayMesh", "m",
				`surfaces/0 = {"aabb": AABB(0, 0, 0, 1, 2, 3), "primitive": 4, "vertex_count": 3, "format": 513, "array_data": `+
					bytesOf([12]uint16{0, 0, 0, 7, 0x3C00, 0, 0, 7, 0, 0x4000, 0x4200, 7})+"}"), triangle),
		mesh("plain arrays",
			resource("ArrayMesh", "m",
				`surfaces/0 = {"primitive": 4, "arrays": [Vector3Array(0, 0, 0, 1, 0, 0, 0, 2, 3), null, IntArray(0, 1, 2)]}`), triangle),
		{"multimesh",
			cube + resource("MultiMesh", "x", useMesh+"\ntransform_format = 1\nuse_colors = true\ninstance_count = 2\n"+
				"buffer = PackedFloat32Array(1,0,0,5, 0,1,0,0, 0,0,1,0, 9,9,9,9, 0,4,0,0, 1,0,0,0, 0,0,1,-3, 9,9,9,9)"),
			"MultiMeshInstance3D", `multimesh = SubResource("x")`, box(-2, -0.5, -3.5, 5.5, 0.5, 0.5), true},
		{"multimesh of itself",
			resource("MultiMesh", "m", useMesh+"\ninstance_count = 1\nbuffer = PackedFloat32Array(1,0,0,0,0,1,0,0)"),
			"MultiMeshInstance3D", `multimesh = SubResource("m")`, geom.Box{}, false},
		{"grid map",
			arrayMesh(plainVertices) + resource("MeshLibrary", "l",
				"item/3/"+useMesh+"\nitem/3/mesh_transform = Transform3D(1,0,0,0,1,0,0,0,1,0,1,0)"), "GridMap",
			"mesh_library = SubResource(\"l\")\ncell_center_y = false\ndata = {\"cells\": PackedInt32Array(65534, 5, " +
				"1048579, 0, 0, 4)}", box(-3, 1, 10, 0, 3, 11), true},
		{"spot light", "", "SpotLight3D", "spot_angle = 30.0", box(-2.5, -2.5, -5, 2.5, 2.5, 0), false},
		{"old extents", "", "ReflectionProbe", "extents = Vector3(1, 2, 3)", box(-1, -2, -3, 1, 2, 3), false},
		{"sprite", picture, "Sprite3D", shown + "hframes = 2", box(-0.5, -0.5, 0, 0.5, 0.5, 0), true},
		{
			"sprite lying down", picture, "Sprite3D", shown + "axis = 1\ncentered = false\noffset = Vector2(100, 0)",
			box(1, 0, -1, 3, 0, 0), true,
		},
		{
			"embedded imported picture", resource("CompressedTexture2D", "t",
				`load_path = "res://.godot/imported/a.png-bb8a5c4a3aefa9bd4dda7c06f9f81f63.ctex"`),
			"Sprite3D", `texture = SubResource("t")`, box(-1, -0.5, 0, 1, 0.5, 0), true,
		},
		{"billboard", picture, "Sprite3D", shown + "billboard = 2", box(-1, -0.5, -1, 1, 0.5, 1), false},
		{"atlas frame",
			picture + resource("AtlasTexture", "t", "atlas = ExtResource(\"p\")\nregion = Rect2(5, 5, 20, 40)") +
				resource("SpriteFrames", "f",
					`animations = [{"name": &"default", "frames": [{"texture": SubResource("t")}]}]`),
			"AnimatedSprite3D", `sprite_frames = SubResource("f")`, box(-0.1, -0.2, 0, 0.1, 0.2, 0), true},
		{
			"gradient", resource("GradientTexture2D", "t", "width = 200"), "Sprite3D", `texture = SubResource("t")`,
			box(-1, -0.32, 0, 1, 0.32, 0), true,
		},
		{"viewport", resource("ViewportTexture", "t", `viewport_path = NodePath("It/View")`), "Sprite3D",
			"texture = SubResource(\"t\")\n[node name=\"View\" type=\"SubViewport\" parent=\"It\"]\n" +
				"size = Vector2i(100, 50)", box(-0.5, -0.25, 0, 0.5, 0.25, 0), true},
		{
			"label", "", "Label3D",
			"text = \"oo\\no\"\nfont_size = 200\nhorizontal_alignment = 0\nvertical_alignment = 0",
			box(0, -2.73, 0, 1.22, 0, 0), false,
		},
	}
}

func TestBounds(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 200, 100))); err != nil {
		t.Fatal(err)
	}
	for _, c := range boundsCases() {
		t.Run(c.name, func(t *testing.T) {
			scene := files{"main.tscn": subject(c.resources, c.class, c.properties), "a.png": picture.String()}.load(t)
			node := find(t, scene, "Root/It")
			expectBox(t, "bounds", node.Bounds(), c.want)
			if drawn := geom.EmptyBox(); c.drawn {
				for part := range node.Parts() {
					for _, i := range part.Mesh.Triangles {
						drawn = drawn.Including(part.LocalFromMesh.Point(part.Mesh.Positions[i]))
					}
				}
				expectBox(t, "parts", drawn, c.want)
			}
			if node.Estimated() != (c.name == "label" || c.name == "text") || codes(scene) != "" {
				t.Errorf("estimated: %v; diagnostics: %v", node.Estimated(), scene.Diagnostics())
			}
		})
	}
}

func TestGridOrientations(t *testing.T) {
	// Where each orientation sends the point 1, 2, 3.
	wanted := strings.Split("1 2 3,-2 1 3,-1 -2 3,2 -1 3,1 -3 2,3 1 2,-1 3 2,-3 -1 2,1 -2 -3,2 1 -3,-1 2 -3,-2 -1 -3,"+
		"1 3 -2,-3 1 -2,-1 -3 -2,3 -1 -2,3 2 -1,-2 3 -1,-3 -2 -1,2 -3 -1,3 -2 1,2 3 1,-3 2 1,-2 -3 1", ",")
	for i, want := range wanted {
		scene := files{"main.tscn": subject(resource("BoxMesh", "m", "")+resource("MeshLibrary", "l",
			"item/0/"+useMesh), "GridMap",
			fmt.Sprintf("mesh_library = SubResource(\"l\")\ndata = {\"cells\": PackedInt32Array(0, 0, %d)}",
				i<<16))}.load(t)
		p := slices.Collect(find(t, scene, "Root/It").Parts())[0].LocalFromMesh.Vector(geom.Vec3{1, 2, 3})
		if got := fmt.Sprint(p[0], p[1], p[2]); got != want {
			t.Errorf("orientation %d gives %s, want %s", i, got, want)
		}
	}
}

func TestGridColliders(t *testing.T) {
	library := resource("BoxShape3D", "s", "") + resource("MeshLibrary", "l",
		`item/0/shapes = [SubResource("s"), Transform3D(1,0,0,0,1,0,0,0,1,0,3,0)]`)
	scene := files{
		"main.tscn": subject(library, "GridMap",
			"mesh_library = SubResource(\"l\")\ndata = {\"cells\": PackedInt32Array(1, 0, 0)}"),
	}.load(t)
	parts := slices.Collect(find(t, scene, "Root/It").CellColliders())
	if len(parts) != 1 {
		t.Fatalf("%d colliders", len(parts))
	}
	expectBox(t, "the collider", parts[0].LocalFromMesh.Box(parts[0].Mesh.Bounds), box(2.5, 3.5, 0.5, 3.5, 4.5, 1.5))
}

func TestDamagedMeshes(t *testing.T) {
	for _, c := range []struct{ entries, code, cause string }{
		{
			`"format": 34359738369, "vertex_data": ` + bytesOf([8]float32{}), "damaged-mesh",
			"32 bytes cannot hold its 3 vertices",
		},
		{
			plainVertices + `, "index_count": 3, "index_data": ` + bytesOf([3]uint16{0, 1, 3}), "damaged-mesh",
			"vertex 3",
		},
		{plainVertices + `, "index_count": 3`, "damaged-mesh", "0 of its 3 indices"},
		{plainVertices + `, "index_count": 900000000`, "limit", "50 million"},
	} {
		scene := files{"main.tscn": subject(arrayMesh(c.entries), "MeshInstance3D", useMesh)}.load(t)
		if codes(scene) != c.code || !strings.Contains(scene.Diagnostics()[0].Message, c.cause) {
			t.Errorf("got %v, want %s about %q", scene.Diagnostics(), c.code, c.cause)
		}
		if mesh := find(t, scene, "Root/It").Mesh().Mesh(); mesh != nil && mesh.TriangleCount() > 0 {
			t.Errorf("%s: it is drawn", c.cause)
		}
	}
}

var everyShape = func() string {
	var resources, nodes strings.Builder
	for i, shape := range [][2]string{
		{"Box", "size = Vector3(2, 2, 2)"}, {"Sphere", "radius = 1.0"}, {"Capsule", "radius = 1.0"},
		{"Cylinder", "radius = 1.0"},
		{"ConvexPolygon", "points = PackedVector3Array(-1, -1, -1, 1, 1, -1, 1, -1, 1, -1, 1, 1, 0, 0, 0)"},
		{"ConcavePolygon", "data = PackedVector3Array(-1, -1, -1, 1, 1, 1, 0, 1, 0)"},
		{"HeightMap", "map_width = 3\nmap_depth = 3\nmap_data = PackedFloat32Array(-1, 0, 0, 0, 0, 0, 0, 0, 1)"},
	} {
		resources.WriteString(resource(shape[0]+"Shape3D", fmt.Sprint(i), shape[1]))
		fmt.Fprintf(&nodes, "[node name=%q type=\"CollisionShape3D\" parent=\".\"]\nshape = SubResource(%d)\n",
			shape[0], i)
	}
	return header + resources.String() + root + nodes.String() +
		`[node name="Outline" type="CollisionPolygon3D" parent="."]
polygon = PackedVector2Array(-1, -1, 1, -1, 0, 1)
depth = 2.0
`
}()

func TestShapes(t *testing.T) {
	for n := range (files{"main.tscn": everyShape}).load(t).Root().Children() {
		if n.Shape() != nil {
			expectBox(t, n.Name(), n.Shape().Bounds(), box(-1, -1, -1, 1, 1, 1))
		}
		expectBox(t, n.Name()+" as drawn", n.Collider().Bounds, box(-1, -1, -1, 1, 1, 1))
		if len(n.Collider().Lines) == 0 {
			t.Errorf("%s has no lines", n.Name())
		}
	}
}

func TestGodot3Defaults(t *testing.T) {
	const scene = "[gd_scene format=2]\n[sub_resource type=\"CapsuleMesh\" id=1]\n" +
		"[node name=\"Root\" type=\"MeshInstance\"]\ntranslation = Vector3( 1, 0, 0 )\nmesh = SubResource( 1 )\n"
	for version, want := range map[string]geom.Box{
		"4": box(0, -1, -1.5, 2, 1, 1.5), "5": box(-0.5, -1, -0.5, 0.5, 1, 0.5),
	} {
		top := files{"main.tscn": scene, "project.godot": "config_version=" + version}.load(t).Root()
		expectBox(t, "config_version "+version, top.World().Box(top.Bounds()), want)
	}
}

func TestMaterials(t *testing.T) {
	resources := resource("StandardMaterial3D", "red", "albedo_color = Color(1, 0, 0, 0.5)") +
		resource("StandardMaterial3D", "glass", "albedo_color = Color(0, 0, 1, 0.5)\ntransparency = 1") +
		resource("BoxMesh", "m", `material = SubResource("red")`)
	for properties, want := range map[string][4]float32{
		"": {1, 0, 0, 1},
		`surface_material_override/0 = SubResource("glass")`: {0,
			0, 1, 0.5},
		"material_override = SubResource(\"red\")\nsurface_material_override/0 = SubResource(\"glass\")": {1, 0, 0, 1},
	} {
		node := find(t, files{"main.tscn": subject(resources, "MeshInstance3D", useMesh+"\n"+properties)}.load(t),
			"Root/It")
		if got, _ := slices.Collect(node.Parts())[0].Material(0).Albedo(); got != want {
			t.Errorf("%s: got %v, want %v", properties, got, want)
		}
	}
}

func TestOnlyACSGBoxTakesItsSizeFromThreeLengths(t *testing.T) {
	for class, want := range map[string]geom.Vec3{"CSGBox3D": {1, 9, 1}, "Decal": {2, 2, 2}} {
		got := find(t, files{"main.tscn": subject("", class, "height = 9.0")}.load(t), "Root/It").Properties().Vec3(
			"size")
		if got != want {
			t.Errorf("%s: got %v, want %v", class, got, want)
		}
	}
}
