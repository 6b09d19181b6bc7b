package diff

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/model"
)

const (
	lamp = "[gd_scene format=3]\n[node name=\"Lamp\" type=\"Node3D\"]\n[node name=\"Bulb\" type=\"OmniLight3D\" " +
		"parent=\".\"]\n"
	level = `[gd_scene format=3]
[ext_resource type="PackedScene" path="res://lamp.tscn" id="1"]
[sub_resource type="BoxMesh" id="box"]
[node name="Level" type="Node3D"]
metadata/goal = NodePath("Crate")
[node name="Crate" type="MeshInstance3D" parent="."]
mesh = SubResource("box")
[node name="Hole" type="CSGBox3D" parent="."]
[node name="A" parent="." instance=ExtResource("1")]
[node name="B" parent="." instance=ExtResource("1")]
[connection signal="ready" from="Crate" to="." method="show"]
`
)

func projectWith(replacements ...string) *model.Project {
	replace := strings.NewReplacer(replacements...).Replace
	return model.NewProject(fstest.MapFS{
		"level.tscn": {Data: []byte(replace(level))}, "lamp.tscn": {Data: []byte(replace(lamp))},
	})
}

func TestNodesInWords(t *testing.T) {
	const hole = "[node name=\"Hole\" type=\"CSGBox3D\" parent=\".\"]\n"
	for want, replacements := range map[string][]string{
		"":                                  {`"box"`, `"other"`, hole, hole + "operation = 0\n"},
		"Level/Chest renamed from Crate":    {"Crate", "Chest"},
		"Level/Crate/Hole moved from Level": {hole, strings.Replace(hole, `"."`, `"Crate"`, 1)},
		"Level/Hole removed: CSGBox3D at (0, 0, 0)":     {hole, ""},
		"Level/Hole operation: Union to Subtraction":    {hole, hole + "operation = 2\n"},
		"Level/Hole groups: none to a":                  {hole, strings.Replace(hole, "]", ` groups=["a"]]`, 1)},
		"Level/Crate mesh:size: (1, 1, 1) to (1, 2, 1)": {"id=\"box\"]\n", "id=\"box\"]\nsize = Vector3(1, 2, 1)\n"},
		"Level/Hole position: (0, 0, 0) to (1, 0, 0)|Level/Hole rotation: (0°, 0°, 0°) to (0°, 90°, 0°)": {
			hole, hole + "transform = Transform3D(-4.37114e-08, 0, 1, 0, 1, 0, -1, 0, -4.37114e-08, 1, 0, 0)\n",
		},
		"Level/Hole reordered: it was after Crate, and is after B": {
			hole, "",
			"[connection", hole + "[connection",
		},
		"Level/A/Glow renamed from Bulb (in res://lamp.tscn, which has 2 instances)": {
			"Bulb",
			"Glow",
		},
		"Level/Crate ready disconnected from Level.show()|Level/Crate ready connected to Level.hide()": {
			"show",
			"hide",
		},
	} {
		before, _ := projectWith().Load(t.Context(), "res://level.tscn")
		after, err := projectWith(replacements...).Load(t.Context(), "res://level.tscn")
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, change := range Nodes(before, after, DefaultTolerance) {
			got = append(got, change.Path+" "+change.Words())
		}
		if strings.Join(got, "|") != want {
			t.Errorf("got %q\nwant %s", got, want)
		}
	}
}

func TestAFolderNamesScenesThatChangedThroughAnotherFile(t *testing.T) {
	pairs := Folders(Folder{projectWith(), "res://"}, Folder{projectWith("Bulb", "Glow"), "res://"})
	if len(pairs) != 2 || pairs[0].Through != nil || strings.Join(pairs[1].Through, " ") != "res://lamp.tscn" {
		t.Error(pairs)
	}
	if pairs := Folders(Folder{projectWith(), "res://"}, Folder{projectWith("\n", "\r\n"), "res://"}); pairs != nil {
		t.Error("line ends are a change:", pairs)
	}
}

func TestGroupsThatShareOnlyTheNamesOfTheirChildrenAreNotOneNode(t *testing.T) {
	load := func(text string) *model.Scene {
		scene, err := model.NewProject(fstest.MapFS{"a.tscn": {Data: []byte(text)}}).Load(t.Context(), "res://a.tscn")
		if err != nil {
			t.Fatal(err)
		}
		return scene
	}
	group := func(name, size string) (text string) {
		text = "[node name=\"" + name + "\" type=\"Node3D\" parent=\".\"]\n"
		for _, child := range []string{"Floor", "Wall", "Roof"} {
			text += "[node name=\"" + child + "\" type=\"CSGSphere3D\" parent=\"" + name + "\"]\nradius = " + size +
				"\n"
		}
		return text
	}
	const root = "[gd_scene format=3]\n[node name=\"Level\" type=\"Node3D\"]\n"
	before := load(root + group("Hut", "2") + group("Barn", "5"))
	for size, renamed := range map[string]bool{"2": true, "3": false} {
		changes := Nodes(before, load(root+group("Barn", "5")+group("Shed", size)), DefaultTolerance)
		if slices.ContainsFunc(changes, func(c NodeChange) bool { return c.Kind == NodeRenamed }) != renamed {
			t.Errorf("with the size %s the changes are %v", size, changes)
		}
	}
}
