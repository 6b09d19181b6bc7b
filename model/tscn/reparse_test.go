package tscn

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestReparsingGivesWhatParsingDoes(t *testing.T) {
	const node = "[node name=\"A\" parent=\".\"]\n"
	sound := []string{
		"[gd_scene format=3]\n", "[ext_resource type=\"Script\" path=\"res://a.gd\" id=\"e\"]\n",
		"[sub_resource type=\"BoxMesh\" id=\"m\"]\nscript = ExtResource(\"e\")\n",
		"[sub_resource type=\"BoxMesh\" id=\"n\"]\na = SubResource(\"m\")\n", "[node name=\"Root\"]\n", node,
		node + "a = SubResource(\"n\")\n", "[node name=\"B\" parent=\"A\"]\ntext = \"\n" + node[:6] + "\"\n",
		"[node name=\"C\" parent=\".\"] ; a note",
	}
	piece := rapid.SampledFrom(append([]string{"a = 1\n", "\n", "\"", "; a note", "a = .5\n", "\xff"}, sound...))
	rapid.Check(t, func(t *rapid.T) {
		earlier, pieces := Parse("a", strings.Join(sound, "")), slices.Clone(sound)
		for range 4 {
			at := rapid.IntRange(0, len(pieces)-1).Draw(t, "at")
			pieces = slices.Replace(pieces, at, at+rapid.IntRange(0, 1).Draw(t, "removed"),
				rapid.SliceOfN(piece, 0, 2).Draw(t, "added")...)
			text := strings.Join(pieces, "")
			got, want := Reparse("a", text, earlier), Parse("a", text)
			ids := map[SectionID]bool{0: true}
			same := func(a, b *Section) bool {
				isUnique := !ids[a.id]
				ids[a.id] = true
				return isUnique && reflect.DeepEqual(a.WithID(b.id), b)
			}
			if !got.Equal(want) || !slices.EqualFunc(got.Sections, want.Sections, same) ||
				!reflect.DeepEqual(got.Problems, want.Problems) {
				t.Fatalf("it finds %v, and not %v, or other sections in:\n%s", got.Problems, want.Problems, text)
			}
			earlier = got
		}
	})
}

func TestReparsingKeepsTheSectionsThatHaveNotChanged(t *testing.T) {
	const text = "[gd_scene format=3]\n[sub_resource type=\"BoxMesh\" id=\"m\"]\n[node name=\"Root\"]\n" +
		"[node name=\"A\" parent=\".\"]\nmesh = SubResource(\"m\")\n[node name=\"B\" parent=\".\"]\nx = 1\n" +
		"[node name=\"C\" parent=\".\"]\n"
	earlier := Parse("a", text)
	later := Reparse("a", strings.NewReplacer("x = 1", "x = 2", "[sub_resource type=\"BoxMesh\" id=\"m\"]\n", "",
		"[node name=\"A\" parent=\".\"]\nmesh = SubResource(\"m\")\n", "").Replace(text), earlier)
	was, now := earlier.Sections, later.Sections
	if now[0] != was[0] || now[1] != was[2] || now[3] != was[5] {
		t.Error("an unchanged section is a new one")
	}
	if now[2].ID() != was[4].ID() || now[2].Property("x").String() != "2" {
		t.Errorf("the changed section has lost its identity or its value: %s", now[2])
	}
}
