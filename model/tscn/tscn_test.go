package tscn_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/model/tscn"
)

func TestValues(t *testing.T) {
	text := func(v tscn.Value) string { s, _ := v.Text(); return s }
	floats := func(v tscn.Value) string { return fmt.Sprint(v.AppendFloats(nil)) }
	bytes := func(v tscn.Value) string { n, _ := v.ByteCount(); return fmt.Sprintf("%d %d", n, v.Bytes()) }
	for _, c := range []struct {
		written string
		kind    tscn.Type
		decode  func(tscn.Value) string
		want    string
	}{
		{`"a\tb\"\q\u00e9\ud83d\ude00"`, tscn.String, text, "a\tb\"qé😀"},
		{`&"name"`, tscn.String, text, "name"},
		{`NodePath("a/b:c")`, tscn.NodePath, text, "a/b:c"},
		{"1.", tscn.Float, floats, "[1]"},
		{"-2e3", tscn.Float, floats, "[-2000]"},
		{"Vector3( inf_neg, ; why\n nan, 1e-2 )", tscn.Vector3, floats, "[-Inf NaN 0.01]"},
		{"#f00", tscn.Color, floats, "[1 0 0 1]"},
		{"Array[Vector2]([Vector2(1, 2), Vector2i(3, 4),])", tscn.Array, floats, "[1 2 3 4]"},
		{"PoolRealArray(  )", tscn.PackedFloats, floats, "[]"},
		{`PackedByteArray("AQI=")`, tscn.PackedBytes, bytes, "2 [1 2]"},
		{"PoolByteArray( 1, 2, 255 )", tscn.PackedBytes, bytes, "3 [1 2 255]"},
		{"ExtResource( 7 )", tscn.ExtResource, tscn.Value.ID, "7"},
		{`Object(BoneMap,"a":1)`, tscn.Object, func(v tscn.Value) string { return v.Map()["a"].String() }, "1"},
		{
			`Dictionary[int, int]({1: 2})`, tscn.Dictionary, func(v tscn.Value) string {
				return fmt.Sprint(v.Entries())
			}, "[{1 2}]",
		},
	} {
		value, err := tscn.ParseValue(c.written)
		if err != nil || value.Type() != c.kind || c.decode(value) != c.want {
			t.Errorf("%s: got the %s %q, error %v", c.written, value.Type(), c.decode(value), err)
		}
	}
}

func TestBadValues(t *testing.T) {
	for written, cause := range map[string]string{
		"": "not one whole value", "1 2": "not one whole value", ".5": "Godot cannot read", "0x10": "decimal",
		"True":               "not a value",
		"Vector3(1,5, 2, 3)": "needs 3 numbers", "Vector3.UP": "script syntax", `PackedByteArray("a*")`: "base64",
		"[1 2]": "comma",
	} {
		if _, err := tscn.ParseValue(written); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", written, err, cause)
		}
	}
}

func TestParseGoesOnAfterAnError(t *testing.T) {
	file := tscn.Parse("a.tscn",
		"[gd_scene]\n[node name=\"A\"]\na = Vector3(1)\nb = 2\n[node name=\"B\" parent=\".\"]\n")
	if len(file.Problems) != 1 || file.Problems[0].String() != "a.tscn:3" || len(file.Sections) != 3 ||
		!file.Sections[1].Property("b").Present() {
		t.Errorf("%d sections, with problems %v", len(file.Sections), file.Problems)
	}
	if problems := tscn.Parse("a.tscn", everySyntax).Problems; len(problems) > 0 {
		t.Errorf("valid text gives %v", problems)
	}
}

func TestPatchesChangeOnlyTheirBytes(t *testing.T) {
	const scene = "[gd_scene]\n\n[node name=\"A\"]\na  =  1 ; why\nb = 2\n\n; about B\n" +
		"[node name=\"B\" parent=\".\"]\nc = 3\n\n; about C\n[node name=\"C\" parent=\".\"]"
	five := tscn.MakeFloat(5)
	added := tscn.NewSection("node", []tscn.Field{{Key: "name", Value: tscn.MakeString("N")}},
		[]tscn.Field{{Key: "odd key", Value: five}})
	type file = *tscn.File
	for _, c := range []struct {
		name     string
		patch    func(file) file
		old, new string
	}{
		{
			"change", func(f file) file { return f.Replace(1, f.WithProperty(f.Sections[1], "a", five, "")) },
			"=  1", "=  5.0",
		},
		{
			"add last", func(f file) file { return f.Replace(1, f.WithProperty(f.Sections[1], "z", five, "")) },
			"b = 2\n", "b = 2\nz = 5.0\n",
		},
		{
			"add before", func(f file) file { return f.Replace(1, f.WithProperty(f.Sections[1], "z", five, "b")) },
			"b = 2\n", "z = 5.0\nb = 2\n",
		},
		{
			"add at the very end", func(f file) file {
				return f.Replace(3, f.WithProperty(f.Sections[3], "z", five, ""))
			}, `"C" parent="."]`, "\"C\" parent=\".\"]\nz = 5.0\n",
		},
		{"remove", func(f file) file { return f.Replace(1, f.Sections[1].WithoutProperty("b")) }, "b = 2\n", ""},
		{
			"add attribute", func(f file) file { return f.Replace(1, f.Sections[1].WithAttribute("x", five)) }, `"A"]`,
			`"A" x=5.0]`,
		},
		{
			"remove attribute", func(f file) file {
				return f.Replace(2, f.Sections[2].WithAttribute("parent", tscn.Value{}))
			}, `"B" parent="."`, `"B"`,
		},
		{
			"insert", func(f file) file { return f.Insert(2, added) }, "b = 2\n",
			"b = 2\n\n[node name=\"N\"]\n\"odd key\" = 5.0\n",
		},
		{"delete", func(f file) file {
			return f.Rewrite(func(_ int, s *tscn.Section) *tscn.Section {
				if s.Word("name") == "B" {
					return nil
				}
				return s
			})
		}, "[node name=\"B\" parent=\".\"]\nc = 3\n\n", ""},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			before := strings.ReplaceAll(scene, "\n", newline)
			want := strings.ReplaceAll(strings.Replace(scene, c.old, c.new, 1), "\n", newline)
			original := tscn.Parse("a.tscn", before)
			if got := string(c.patch(original).Bytes()); got != want || string(original.Bytes()) != before {
				t.Errorf("%s:\ngot  %q\nwant %q", c.name, got, want)
			}
		}
	}
}
