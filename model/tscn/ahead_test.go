package tscn

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestReadingAheadChangesNothing(t *testing.T) {
	const node = "\n[node name=\"A\" parent=\".\"]\n"
	piece := rapid.SampledFrom([]string{
		node, node, node, node, node + "a = SubResource(\"m\")\n", node + "a = SubResource(\"late\")\n",
		"\n[sub_resource type=\"BoxMesh\" id=\"late\"]\n", "\n[node name=\"Second root\"]\n", "\n[odd]\n",
		"text = \"" + node[:7] + "x=1]\n\"\n", "\"", "a = [1,", "a = .5\n", "; a note", "# no note", "\n[node ",
	})
	rapid.Check(t, func(t *rapid.T) {
		text := "[gd_scene format=3]\n[sub_resource type=\"BoxMesh\" id=\"m\"]\n[node name=\"Root\"]\n" +
			strings.Join(rapid.SliceOfN(piece, 5, 30).Draw(t, "pieces"), "")
		alone := parseResource("a", text, 1)
		for cores := 2; cores < 9; cores++ {
			together := parseResource("a", text, cores)
			if !reflect.DeepEqual(together.file.Sections, alone.file.Sections) ||
				!reflect.DeepEqual(together.found, alone.found) {
				t.Fatalf("%d cores read %d sections and find %v; one reads %d and finds %v",
					cores, len(together.file.Sections), together.found, len(alone.file.Sections), alone.found)
			}
		}
	})
}
