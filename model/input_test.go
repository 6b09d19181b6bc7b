package model_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/filetest"
)

func TestScenesThatGodotRefuses(t *testing.T) {
	project := model.NewProject(os.DirFS("testdata/broken"))
	for _, c := range []struct {
		name, code string
		line       int
		evident    bool // its meaning is plain, so it opens with a warning
	}{
		{"bom", "encoding", 1, true}, {"minus_nan", "odd-number", 9, true}, {"leading_dot", "odd-number", 9, true},
		{"ext_after_sub", "section-order", 5, true}, {"sub_resource_used_early", "section-order", 4, true},
		{"connection_without_from", "missing-attribute", 12, true}, {"undeclared_ext_id", "undeclared-id", 9, true},
		{"conflict_markers", "merge-conflict", 9, false}, {"cut_short", "cut-short", 9, false},
		{"short_transform", "syntax", 9, false},
		{"script_syntax", "syntax", 9, false}, {"two_roots", "scene-root", 8, false},
		{"newer_format", "newer-format", 1, false},
		{"backslash_in_connection", "syntax", 14, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			scene, err := project.Load(t.Context(), "res://"+c.name+".tscn")
			if scene == nil || (err == nil) != c.evident {
				t.Fatalf("opened: %v, with error %v", scene != nil, err)
			}
			find(t, scene, "Root/Probe")
			if d := scene.Diagnostics()[0]; d.Code != c.code || d.Line != c.line || d.Quote == "" || d.Hint == "" {
				t.Errorf("got %s\nwant %s on line %d", d.Long(), c.code, c.line)
			}
		})
	}
}

var crate = subject(resource("BoxMesh", "m", "size = Vector3(2, 4, 6)"), "MeshInstance3D", useMesh)

func TestSpellingsGiveTheCleanResult(t *testing.T) {
	wide := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, _ := unicode.UTF16(order, mark).NewEncoder().String(crate)
		return text
	}
	for _, c := range []struct{ name, onDisk, written, text, codes string }{
		{"CRLF", "a.tscn", "res://a.tscn", strings.ReplaceAll(crate, "\n", "\r\n"), ""},
		{"byte order mark", "a.tscn", "res://a.tscn", "\uFEFF" + crate, "encoding"},
		{"UTF-16", "a.tscn", "res://a.tscn", wide(unicode.LittleEndian, unicode.UseBOM), "encoding"},
		{"big-endian UTF-16", "a.tscn", "res://a.tscn", wide(unicode.BigEndian, unicode.UseBOM), "encoding"},
		{"Windows-1252", "a.tscn", "res://a.tscn", crate + "; caf\xE9\n", "encoding"},
		{"spaces and accents", "mes pièces/é b.tscn", "res://mes pièces/é b.tscn", crate, ""},
		{"backslashes", "parts/a.tscn", `res://parts\\a.tscn`, crate, ""},
		{"relative", "parts/a.tscn", "./x/../parts/a.tscn", crate, ""},
		{"wrong case", "Parts/A.tscn", "res://parts/a.TSCN", crate, "path-case"},
		{"accent stored apart", "e\u0301.tscn", "res://é.tscn", crate, "path-case"},
	} {
		t.Run(c.name, func(t *testing.T) {
			scene := files{"main.tscn": instancing(c.written), c.onDisk: c.text}.load(t)
			expectBox(t, "the crate", find(t, scene, "Root/Part/It").Bounds(), box(-1, -2, -3, 1, 2, 3))
			if codes(scene) != c.codes {
				t.Errorf("got %v, want %q", scene.Diagnostics(), c.codes)
			}
		})
	}
}

func TestUnreadableFiles(t *testing.T) {
	for _, c := range []struct{ name, data, code, cause string }{
		{"a.glb", "version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "lfs-pointer", "Git LFS"},
		{"a.tscn", " \n", "empty-file", "empty"},
		{"a.tscn/inside", "x", "unreadable", "folder"},
		{"a.tres", "[gd_resource type=\"BoxMesh\"]\n[resource]\n", "not-a-scene", "not a scene"},
		{"a.tscn", "<html>", "not-a-scene", "not a Godot scene"},
		{"a.scn", "RSRC\x00", "damaged-file", "cut short"},
		{"a.glb", "glTF", "damaged-file", "not glTF"},
		{"a.fbx", "Kaydara", "damaged-file", "not FBX"},
	} {
		t.Run(c.code+" "+c.name, func(t *testing.T) {
			path := "res://" + strings.TrimSuffix(c.name, "/inside")
			project := files{
				"main.tscn": instancing("res://middle.tscn"), "middle.tscn": instancing(path), c.name: c.data,
			}
			_, err := project.project().Load(t.Context(), path)
			fault := faultOf(t, err)
			if fault.Code != c.code || fault.File != path || !strings.Contains(fault.Message, c.cause) {
				t.Errorf("opened alone: %v", fault)
			}
			scene := project.load(t)
			if !find(t, scene, "Root/Part/Part").Placeholder() || codes(scene) != c.code {
				t.Fatalf("instanced: %v", scene.Diagnostics())
			}
			d := scene.Diagnostics()[0]
			if d.Chain[len(d.Chain)-1].String() != mainScene+":4" || d.Hint == "" || d.Severity != diag.Error {
				t.Errorf("instanced: %s", d.Long())
			}
		})
	}
}

func TestAModelThatOnlyGodotCanImport(t *testing.T) {
	const (
		imported = ".godot/imported/hut.dae-9d1b9c4ce0d1c9e0"
		sum      = `source_md5="8715f3451338c17866642ce249083633"`
	)
	scene, err := os.ReadFile("testdata/imported.scn")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		model, scene, code string
	}{
		{"<COLLADA/>", string(scene), ""}, {"<COLLADA></COLLADA>", string(scene), "stale-import"},
		{"<COLLADA/>", "", "unsupported-model"}, {"<COLLADA/>", string(scene[:40]), "damaged-file"},
	} {
		loaded := files{
			"main.tscn": instancing("res://hut.dae"), "hut.dae": c.model, imported + ".md5": sum,
			"hut.dae.import": "[remap]\npath=\"res://" + imported + ".scn\"\n", imported + ".scn": c.scene,
		}.load(t)
		_, shown := loaded.Find("Root/Part/Wall")
		if codes(loaded) != c.code || shown != (c.scene == string(scene)) {
			t.Errorf("want %q, got %v, and the wall is shown: %v", c.code, loaded.Diagnostics(), shown)
		}
		for _, d := range loaded.Diagnostics() {
			if d.Severity != diag.Warning || !strings.Contains(d.Hint, "open the project in Godot once") {
				t.Error(d.Long())
			}
		}
	}
}

func TestFaultsThatLeaveTheSceneOpen(t *testing.T) {
	sprite := subject(`[ext_resource type="Texture2D" path="res://a.png" id="p"]`, "Sprite3D",
		`texture = ExtResource("p")`)
	for _, c := range []struct {
		code    string
		project files
	}{
		{"nothing-3d", files{"main.tscn": header + `[node name="Menu" type="Control"]`}},
		{"missing-file", files{"main.tscn": instancing("res://lost.tscn")}},
		{"missing-asset", files{"main.tscn": sprite}},
		{"unreadable-picture", files{"main.tscn": sprite, "a.png": "text"}},
		{"outside-project", files{"main.tscn": instancing("res://../a.tscn")}},
		{"outside-project", files{"main.tscn": instancing("C:/a.tscn")}},
		{"not-finite", files{"main.tscn": subject("", "Node3D", "position = Vector3(nan, 0, 0)")}},
		{
			"not-finite", files{
				"main.tscn": subject(resource("BoxMesh", "m", "size = Vector3(1e60, inf, 0)"),
					"MeshInstance3D", useMesh),
			},
		},
		{"wrong-type", files{"main.tscn": subject("", "OmniLight3D", `omni_range = "far"`)}},
		{"unknown-class", files{"main.tscn": subject("", "Terrain3D", "")}},
		{
			"limit", files{
				"main.tscn": subject(resource("SphereMesh", "m", "rings = 2000000000"), "MeshInstance3D", useMesh),
			},
		},
		{
			"model-extension", files{
				"main.tscn": instancing("a.gltf"), "a.gltf": `{"extensionsRequired": ["KHR_mesh_quantization"]}`,
			},
		},
		{
			"merge-conflict", files{
				"main.tscn": instancing("a.gltf"), "a.gltf": "{}", "a.gltf.import": "[params]\n<<<<<<< ours\n",
			},
		},
		{
			"path-case", files{
				"main.tscn": instancing("a.obj"), "a.obj": "mtllib A.MTL\nv 0 0 0", "a.mtl": "",
				"a.obj.import": "[remap]\nimporter=\"scene\"",
			},
		},
		{
			"wrong-type", files{
				"main.tscn": subject(`[ext_resource type="ArrayMesh" path="a.gltf" id="m"]`, "MeshInstance3D",
					`mesh = ExtResource("m")`), "a.gltf": "{}",
			},
		},
		{
			"import-script", files{
				"main.tscn": instancing("a.gltf"), "a.gltf": "{}",
				"a.gltf.import": "[params]\nimport_script/path=\"res://fix.gd\"",
			},
		},
	} {
		if scene := c.project.load(t); codes(scene) != c.code {
			t.Errorf("got %v, want %s", scene.Diagnostics(), c.code)
		}
	}
}

// fan is scenes that each instance the next a number of times.
func fan(depth, width int) files {
	project := files{"main.tscn": instancing("0.tscn"), fmt.Sprint(depth, ".tscn"): header + root}
	for level := range depth {
		text := instancing(fmt.Sprint(level+1, ".tscn"))
		for i := 1; i < width; i++ {
			text += fmt.Sprintf("[node name=\"P%d\" parent=\".\" instance=ExtResource(\"1\")]\n", i)
		}
		project[fmt.Sprint(level, ".tscn")] = text
	}
	return project
}

func TestLimits(t *testing.T) {
	var tower strings.Builder
	for depth := range model.MaxNodeDepth / 64 {
		fmt.Fprintf(&tower, "[node name=\"a\" type=\"Node\" parent=\".%s\"]\n", strings.Repeat("/a", depth))
	}
	towers := fan(65, 1)
	for name, text := range towers {
		towers[name] = strings.Replace(text, `[node name="Part" parent=".`,
			tower.String()+`[node name="Part" parent=".`+strings.Repeat("/a", model.MaxNodeDepth/64), 1)
	}
	for _, c := range []struct {
		code, cause string
		project     files
	}{
		{"instance-cycle", "res://main.tscn → res://b.tscn → res://main.tscn", files{
			"main.tscn": instancing("b.tscn"), "b.tscn": instancing(mainScene),
		}},
		{"limit", "5 million nodes", fan(12, 10)},
		{"limit", "the file has more", files{"main.tscn": strings.Repeat("[node name=\"\n", model.MaxNodes+1)}},
		{"limit", "128 levels", fan(model.MaxInstanceDepth, 1)},
		{"limit", "4096 levels", towers},
		{"limit", "256 levels", files{"main.tscn": subject("", "Node", "a = "+strings.Repeat("[", 100_000))}},
	} {
		_, err := c.project.project().Load(t.Context(), mainScene)
		if fault := faultOf(t, err); fault.Code != c.code || !strings.Contains(fault.Message, c.cause) {
			t.Errorf("got %v, want %s about %q", fault, c.code, c.cause)
		}
	}
	if scene := fan(model.MaxInstanceDepth-1, 1).load(t); scene.Len() != model.MaxInstanceDepth+1 {
		t.Errorf("at the limit there are %d nodes", scene.Len())
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := fan(2, 2).project().Load(ctx, mainScene); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestUIDsFindMovedFiles(t *testing.T) {
	binary := filetest.Binary{Class: "BoxMesh", UID: 35, Names: []string{"size"}, Resources: [][]byte{
		filetest.Pack("BoxMesh", 1, 0, 12, [3]float32{2, 4, 6}),
	}}
	for _, c := range []struct {
		written string
		moved   files
	}{
		{
			"old.tres", files{
				"new/b.tres": "[gd_resource type=\"BoxMesh\" uid=\"uid://bb\"]\n[resource]\nsize = Vector3(2, 4, 6)",
			},
		},
		{"old.tres", files{"new/b.res": binary.Plain()}},
		{
			"old.mesh", files{
				"new/b.mesh": binary.Compressed(2),
				"old.mesh":   "[gd_resource type=\"BoxMesh\" uid=\"uid://c\"]\n[resource]\n",
			},
		},
		{
			"old.obj", files{
				"new/b.obj": "v -1 -2 -3\nv 1 2 3\nf 1 2 2\n", "new/b.obj.import": "[remap]\nuid=\"uid://bb\"\n",
			},
		},
	} {
		c.moved["main.tscn"] = subject(`[ext_resource type="Mesh" uid="uid://bb" path="res://`+c.written+`" id="m"]`,
			"MeshInstance3D", `mesh = ExtResource("m")`)
		scene := c.moved.load(t)
		expectBox(t, c.written, find(t, scene, "Root/It").Bounds(), box(-1, -2, -3, 1, 2, 3))
		if codes(scene) != "stale-path" {
			t.Errorf("%s: %v", c.written, scene.Diagnostics())
		}
	}
}

func TestSideFilesAreWatchedAndStayInside(t *testing.T) {
	project := files{
		"main.tscn": instancing("m/a.obj"), "m/a.obj": "mtllib a.mtl\nmtllib ../../b.mtl\nv 0 0 0\n", "m/a.mtl": "",
		"m/a.obj.import": "[remap]\nimporter=\"scene\"",
	}
	scene := project.load(t)
	want := []string{"res://m/a.mtl", "res://m/a.obj", "res://m/a.obj.import", mainScene, "res://project.godot"}
	if got := scene.Project().Consulted(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if d := scene.Diagnostics(); len(d) != 1 || !strings.Contains(d[0].Message, "outside the project") {
		t.Errorf("got %v", d)
	}
}

func TestFilesSkipsWhatGodotDoes(t *testing.T) {
	project := model.NewProject(fstest.MapFS{
		"a/b.tscn": {}, ".godot/c": {}, "old/.gdignore": {}, "old/d.tscn": {}, "other/project.godot": {},
	})
	if got := project.Files(); !slices.Equal(got, []string{"res://a/b.tscn"}) {
		t.Errorf("got %v", got)
	}
}

func TestTheFirstSubResourceWithAnIDWins(t *testing.T) {
	twice := resource("BoxMesh", "m", "size = Vector3(2, 2, 2)") + resource("BoxMesh", "m", "size = Vector3(6, 6, 6)")
	scene := files{"main.tscn": subject(twice, "MeshInstance3D", `mesh = SubResource("m")`)}.load(t)
	expectBox(t, "the box", find(t, scene, "Root/It").Bounds(), box(-1, -1, -1, 1, 1, 1))
	if codes(scene) != "duplicate-id" {
		t.Error(scene.Diagnostics())
	}
}

func TestAUIDBeatsThePathWhateverItLeadsTo(t *testing.T) {
	const mesh = `[ext_resource type="BoxMesh" uid="uid://b" path="res://box.tres" id="m"]`
	for name, owner := range map[string]files{
		"a scene":   {"other.tscn": "[gd_scene format=3 uid=\"uid://b\"]\n" + root},
		"a shape":   {"other.tres": "[gd_resource type=\"BoxShape3D\" format=3 uid=\"uid://b\"]\n[resource]\n"},
		"a picture": {"other.png": "", "other.png.import": "[remap]\nuid=\"uid://b\"\n"},
	} {
		owner["box.tres"] = "[gd_resource type=\"BoxMesh\" format=3 uid=\"uid://c\"]\n[resource]\n"
		owner["main.tscn"] = subject(mesh, "MeshInstance3D", `mesh = ExtResource("m")`)
		scene := owner.load(t)
		expectBox(t, name, find(t, scene, "Root/It").Bounds(), geom.Box{})
		if !strings.Contains(codes(scene), "wrong-type") {
			t.Errorf("%s: %v", name, scene.Diagnostics())
		}
	}
}

func TestBlankLinesOfALabel(t *testing.T) {
	// Measured in Godot 4.6.3: a line of the default font is 45 pixels high.
	for text, lines := range map[string]float32{`a`: 1, `a\n`: 1, `\na`: 2, `a\n\nb`: 3} {
		scene := files{"main.tscn": subject("", "Label3D", "pixel_size = 1.0\ntext = \""+text+"\"")}.load(t)
		if got := find(t, scene, "Root/It").Bounds(); got.Min[1] != -22.5*lines || got.Max[1] != 22.5*lines {
			t.Errorf("%s: %v", text, got)
		}
	}
}
