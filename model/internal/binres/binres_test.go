package binres_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/model/internal/binres"
	"github.com/scenescope/scenescope/model/internal/filetest"
)

var pack = filetest.Pack

// holding is a resource with one property, called "a".
func holding(value []byte) filetest.Binary {
	return filetest.Binary{
		Class: "Resource", UID: 35, Names: []string{"a"}, Externals: [][]byte{pack("Mesh", "res://m.res", uint64(35))},
		Resources: [][]byte{pack("BoxMesh", 0), pack("Resource", 1, 0, value)},
	}
}

var values = map[string][]byte{
	"null": pack(1), "true": pack(2, 1), "-7": pack(3, -7), "1099511627776": pack(40, int64(1<<40)),
	"0.5": pack(4, float32(0.5)), "0.1": pack(41, 0.1),
	`"é\""`: pack(5, `é"`), "Vector3(1, 2, 3)": pack(12, [3]float32{1, 2, 3}), "Vector2(-1, 2)": pack(45, -1, 2),
	`NodePath("/a/b:a")`: pack(22, uint16(2), uint16(1<<15|1), 0, uint32(1<<31|2), []byte("b\x00"), 0),
	`SubResource("0")`:   pack(24, 2, 0), `ExtResource("0")`: pack(24, 3, 0),
	`Resource("res://b.tres")`:             pack(24, 1, "Mesh", "res://b.tres"),
	`[PackedByteArray("AQ=="), {1: null}]`: pack(30, 2, 31, 1, 1, 26, 1, 3, 1, 1),
	"PackedInt32Array(-1, 2)":              pack(32, 2, -1, 2), `PackedStringArray("x")`: pack(34, 1, "x"),
	"PackedVector3Array(1, 2, 3)": pack(35, 1, [3]float32{1, 2, 3}),
}

func TestValues(t *testing.T) {
	for want, value := range values {
		b := holding(value)
		for _, data := range []string{b.Plain(), b.Compressed(1), b.Compressed(2)} {
			file, fault := binres.Parse("a.res", data)
			filetest.Expect(t, file, fault, "[resource]\na = "+want+"\n", `path="res://m.res" id="0" uid="uid://bb"`,
				`[sub_resource type="BoxMesh" id="0"]`)
			if uid := binres.UID(strings.NewReader(data)); uid != 35 {
				t.Errorf("uid %d", uid)
			}
		}
	}
}

func scene(nodes ...int32) filetest.Binary {
	bundle := pack(26, 5, 5, "names", 34, 4, "Root", "Node3D", "Kid", "visible", 5, "variants", 30, 2, 2, 0, 24, 3, 0,
		5, "node_paths", 30, 1, 22, uint16(1), uint16(0), 1, 5, "node_count", 3, 3, 5, "nodes", 32, len(nodes), nodes)
	return filetest.Binary{
		Class: "PackedScene", Names: []string{"_bundled", "Kid"}, Externals: [][]byte{
			pack("PackedScene", "res://b.tscn", int64(-1)),
		},
		Resources: [][]byte{pack("PackedScene", 1, 0, bundle)},
	}
}

var threeNodes = scene(-1, -1, 1, 0, -1, 0, 0 /**/, 0, 0, 1<<31-1, 2, 1, 1, 3, 0, 1, 0 /**/, 1<<30, 0, 1,
	2|1<<18, -1, 0, 0)

func TestScene(t *testing.T) {
	file, fault := binres.Parse("a.scn", threeNodes.Plain())
	filetest.Expect(t, file, fault, "[gd_scene", `[node name="Root" type="Node3D"]
[node name="Kid" parent="." instance=ExtResource("0") groups=["Root"]]
visible = false
[node name="Kid" type="Node3D" parent=NodePath("Kid") index="0"]`)
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ data, code, cause string }{
		{holding(pack(35, 1<<30)).Plain(), "damaged-file", "cut short"},
		{holding(pack(30, 1<<28)).Compressed(2), "limit", "far more values"},
		{holding(pack(99)).Plain(), "damaged-file", "unknown type 99"},
		{holding(pack(24, 3, 1)).Plain(), "damaged-file", "does not list"},
		{holding(bytes.Repeat(pack(30, 1), 300)).Plain(), "limit", "256 levels"},
		{scene(-1, -1, 1, 0, -1, 0, 0, 5, 0, 1, 0, -1, 0, 0).Plain(), "damaged-file", "list of nodes"},
		{"RSRC" + string(pack(0, 0, 5, 0, 7)), "newer-format", "format 7"},
		{"RSCC" + string(pack(2, 4096, 1<<30+1)), "limit", "1 GiB"},
		{"RSCC" + string(pack(2, 1, 1<<30)), "damaged-file", "cut short"},
		{"RSCC" + string(pack(2, 0, 10)), "damaged-file", "block size"},
		{"RSCC" + string(pack(2, 4096, 10, 4, 1234)), "damaged-file", "unpacked"},
	} {
		_, fault := binres.Parse("a.res", c.data)
		if fault == nil || fault.Code != c.code || !strings.Contains(fault.Message, c.cause) {
			t.Errorf("got %v, want %s about %q", fault, c.code, c.cause)
		}
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	data := threeNodes.Plain()
	for size := len("RSRC"); size < len(data); size++ {
		if _, fault := binres.Parse("a.scn", data[:size]); fault == nil {
			t.Errorf("the first %d bytes were accepted", size)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, value := range values {
		f.Add(holding(value).Plain())
	}
	f.Add(threeNodes.Plain())
	f.Add(threeNodes.Compressed(1))
	f.Add(threeNodes.Compressed(2))
	f.Fuzz(func(t *testing.T, data string) {
		binres.UID(strings.NewReader(data))
		if binres.Recognise(data) {
			file, fault := binres.Parse("a.res", data)
			filetest.Sound(t, file, fault)
		}
	})
}
