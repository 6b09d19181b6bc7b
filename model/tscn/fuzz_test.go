package tscn_test

import (
	"testing"

	"github.com/scenescope/scenescope/model/tscn"
)

const everySyntax = `[gd_scene format=4 uid="uid://b"]
; a note
[ext_resource type="Script" path="res://a.gd" id=1]

[sub_resource type="ArrayMesh" id="m"]
_surfaces = [{"aabb": AABB(0, 0, 0, 1, 1.5, 1e3), "vertex_data": PackedByteArray("AAAA"), &"b": PoolByteArray( 1, 2 )}]
"odd key" = Dictionary[String, ExtResource(1)]({"a\u00e9\"": Object(Node,"x":#ff8000), 2: Array[int]([1, -inf, nan,])})

[node name="Root" type="Node3D" groups=["a"]]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)
a/0:b = [NodePath("a:b"), SubResource("m"), Resource("res://b.tres"), PackedStringArray("a"), PackedInt32Array(1), null, true, RID()]

[connection signal="s" from="." to="." method="m"]
`

// FuzzParse gives each input to all three parsers: of scenes, of settings and of single values.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		everySyntax, "\xFF\xFE[\x00a\x00]\x00", "config_version=5\r\n\r\n[params]\r\na/b={\"c\": 1}\r\n",
		`Array[int]([Vector3(1, 2, 3), {"a": &"b"}])`,
		"[gd_scene]\n[node name=\"A\"]\n<<<<<<< ours\na = 1\n=======\na = 2\n>>>>>>> theirs\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, file := range []*tscn.File{tscn.Parse("a", text), tscn.ParseConfig("a", text)} {
			if got := string(file.Bytes()); got != text {
				t.Fatalf("saved as %q", got)
			}
			for i, section := range file.Sections {
				for _, fields := range [][]tscn.Field{section.Attributes, section.Properties} {
					for _, field := range fields {
						if file.Locate(i, field).Line < 1 {
							t.Fatalf("%s has no line", field.Key)
						}
						decodeFully(field.Value)
					}
				}
			}
		}
		if value, err := tscn.ParseValue(text); err == nil {
			decodeFully(value)
			if again, err := tscn.ParseValue(value.String()); err != nil || again != value {
				t.Fatalf("%s reads back as %s: %v", value, again, err)
			}
		}
		if got, _ := tscn.MakeString(string([]rune(text))).Text(); got != string([]rune(text)) {
			t.Fatalf("the string reads back as %q", got)
		}
	})
}

func decodeFully(v tscn.Value) {
	v.Int()
	v.Text()
	v.ID()
	v.Ints()
	v.Bytes()
	v.ByteCount()
	v.Points()
	v.Transform()
	v.Box()
	for _, item := range v.Items() {
		decodeFully(item)
	}
	for _, entry := range v.Entries() {
		decodeFully(entry.Key)
		decodeFully(entry.Value)
	}
}
