package edit

import (
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

var madeUpID = regexp.MustCompile(`(Mesh|Resource)_[a-z0-9]{5}"`)

func TestAnEditChangesOnlyItsLines(t *testing.T) {
	for name, c := range map[string]struct {
		edit Edit
		want string
	}{
		"the same value": {set("Level/Lens:ROuter=3"), ""},
		"a value":        {set("Level/Lens:ROuter=5"), "-ROuter = 3.0 ; metres\n+ROuter = 5.0 ; metres"},
		"a new line":     {set("Level/Room:operation=1"), "+operation = 1"},
		"an unread one":  {set("Level/Lens:process_mode=4"), "+process_mode = 4"},
		"the default":    {set("Level/Room/Door:operation=0"), "-operation = 2"},
		"a written part": {
			set("Level/Lens:position=Vector3(1,2,3)"), "-position = Vector3(0, 1, 0)\n+position = Vector3(1, 2, 3)",
		},
		"another part": {
			set("Level/Column:scale=Vector3(2,2,2)"), "+transform = Transform3D(2, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0)",
		},
		"in a resource": {set("Level/Ring:pattern:points=6"), "-points = 4\n+points = 6"},
		"text stays text": {
			Set(Target{"Level", "metadata/a"}, Plain(tscn.MakeString("\"]\n[node\\"))), `+metadata/a = "\"]\n[node\\"`,
		},
		"an override": {set("Level/Crate/Lid:visible=false"), `+[node name="Lid" parent="Crate" index="0"]
+visible = false
+[editable path="Crate"]`},
		"a shared resource": {set("Level/BallB:mesh:radius=2"), `-mesh = SubResource("ball")
+[sub_resource type="SphereMesh" id="SphereMesh_*"]
+radius = 2.0
+mesh = SubResource("SphereMesh_*")`},
		"a rename": {Rename("Level/Room", `Hall "A"`), `-[node name="Room" type="CSGBox3D" parent="."]
-[node name="Door" type="CSGBox3D" parent="Room"]
-[connection signal="ready" from="Room/Door" to="Lens" method="hide"]
+[node name="Hall _A_" type="CSGBox3D" parent="."]
+[node name="Door" type="CSGBox3D" parent="Hall _A_"]
+[connection signal="ready" from="Hall _A_/Door" to="Lens" method="hide"]`},
		"renaming a template": {Rename("Level/Column", "Post"), `-[node name="Column" type="CSGCylinder3D" parent="."]
-template_node = NodePath("../Column")
+[node name="Post" type="CSGCylinder3D" parent="."]
+template_node = NodePath("../Post")`},
		"a deletion": {Delete("Level/Room/Door"), `-[node name="Door" type="CSGBox3D" parent="Room"]
-transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 4, 0, 0)
-operation = 2
-[connection signal="ready" from="Room/Door" to="Lens" method="hide"]`},
		"a duplicate": {
			Duplicate("Level/BallA"),
			"+[node name=\"BallA2\" type=\"MeshInstance3D\" parent=\".\"]\n+mesh = SubResource(\"ball\")",
		},
		"a field": {AddField("Level/Lens", geom.Vec3{0, 3, 0}), `+[node name="Field" type="Node3D" parent="Lens"]
+transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 0)
+script = ExtResource("1_field")`},
	} {
		t.Run(name, func(t *testing.T) {
			saved := level(t)
			got := madeUpID.ReplaceAllString(changedLines(saved, apply(t, saved, c.edit)), `${1}_*"`)
			if got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

func TestScriptPropertiesGoBelowTheScriptAndOthersAbove(t *testing.T) {
	text := string(apply(t, level(t), set("Level/Lens:Amp=2"), set("Level/Lens:visible=false")).Bytes())
	want := "visible = false\nscript = ExtResource(\"1_field\")\nROuter = 3.0 ; metres\nAmp = 2.0\nmetadata/note"
	if !strings.Contains(text, want) {
		t.Error(text)
	}
}

func TestANewLineGoesWhereGodotWritesIt(t *testing.T) {
	text := string(apply(t, level(t), set("Level/Room/Door:material=null"), set("Level/Room/Door:size=Vector3(1,2,3)"),
		set("Level/Room/Door:visible=false"),
		set("Level/Room/Door:flip_faces=true"), set("Level/Room/Door:cast_shadow=0"), set(
			"Level/Ring:pattern:radius=2")).Bytes())
	for _, want := range []string{
		"4, 0, 0)\nvisible = false\ncast_shadow = 0\noperation = 2\nflip_faces = true\nsize =",
		"radius = 2.0\npoints = 4",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestACapsuleTakesAnyRadiusOrHeight(t *testing.T) {
	short := apply(t, level(t), Set(Target{"Level/BallA", "mesh"}, NewResource("CapsuleMesh", "")),
		set("Level/BallA:mesh:height=0.5"))
	for file, want := range map[*tscn.File][2]float32{
		short: {0.25, 0.5}, apply(t, short, set("Level/BallA:mesh:radius=3")): {3, 6},
	} {
		n, _ := load(t, file).Find("Level/BallA")
		radius, height := n.Mesh().Capsule()
		if [2]float32{radius, height} != want || n.Mesh().Float("radius") != radius {
			t.Errorf("radius %v and height %v, want %v", radius, height, want)
		}
	}
}

// The order of siblings decides what a cutter cuts.
func TestNodesKeepTheirPlacesAmongAnInstancesChildren(t *testing.T) {
	check := func(file *tscn.File, want string) *tscn.File {
		t.Helper()
		crate := load(t, file).Root()
		var names []string
		for child := range crate.Children() {
			names = append(names, child.Name())
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		return file
	}
	after := func(sibling, name string) Edit {
		return Add(NewNode{Beside: "Box/" + sibling, Sibling: true, Name: name, Class: "CSGBox3D"})
	}
	inherited := tscn.Parse("res://box.tscn", `[gd_scene format=3]
[ext_resource type="PackedScene" path="res://crate.tscn" id="1"]
[node name="Box" instance=ExtResource("1")]
`)
	saved := check(apply(t, inherited, after("Slats", "C"), after("Lid", "B"), after("Lid", "A"), Duplicate("Box/A")),
		"Lid A A2 B Slats C")
	edited := check(apply(t, saved, Delete("Box/A")), "Lid A2 B Slats C")
	check(apply(t, edited, Revert(Diff(saved, edited)[0], saved)), "Lid A A2 B Slats C")
}

func TestLineEndsAndEncodingStay(t *testing.T) {
	windows := tscn.Parse("res://level.tscn", "\uFEFF"+strings.ReplaceAll(string(level(t).Bytes()), "\n", "\r\n"))
	outcome, err := All(set("Level/Crate/Lid:mesh:size=Vector3(2,2,2)"), Duplicate("Level/Room"),
		Bake(t.Context(), "Level/Ring")).Apply(load(t, windows))
	if err != nil {
		t.Fatal(err)
	}
	text := string(outcome.File.Bytes())
	if !strings.HasPrefix(text, "\uFEFF[gd_scene") || strings.Count(text, "\n") != strings.Count(text, "\r\n") {
		t.Errorf("%q", text)
	}
	if len(outcome.Notes) != 1 || !strings.Contains(outcome.Notes[0], "made unique") {
		t.Errorf("another file's resource was changed with the notes %q", outcome.Notes)
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	for want, edit := range map[string]Edit{
		"did you mean Level/Lens?":      set("Level/Lense:ROuter=1"),
		"did you mean Level/Room/Door?": set("Door:operation=1"),
		"did you mean ROuter?":          set("Level/Lens:router=1"),
		"did you mean cast_shadow?":     set("Level/Room:cast_shadows=0"),
		"needs a value of type bool":    set(`Level/Room:use_collision="yes"`),
		"did you mean points?":          set("Level/Ring:pattern:point=1"),
		"needs a value of type Vector3": set("Level/Room:size=3"),
		"NODE:PROPERTY=VALUE":           set("Level/Room"),
		"is not declared":               set(`Level/BallA:mesh=SubResource("none")`),
		"only ASCII letters":            set("Level:metadata/a b=1"),
		"holds no resource":             set("Level/Room:material:albedo_color=Color(1,0,0,1)"),
		"belongs to an instanced scene": Delete("Level/Crate/Lid"),
		"exactly one root":              Delete("Level"),
		"is no repeater or spreader":    Bake(t.Context(), "Level/Room"),
		"is no baked generator":         Unbake("Level/Ring"),
		"Godot cannot read `.5`":        set("Level/Lens:Amp=.5"),
		"`1 2` is not one whole value":  set("Level/Lens:Amp=1 2"),
	} {
		if _, err := edit.Apply(load(t, level(t))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBakingKeepsTheSnapshotAndCanBeTakenBack(t *testing.T) {
	for _, generator := range []string{"Level/Ring", "Level/Heap", "Level/Crate/Slats"} {
		t.Run(generator, func(t *testing.T) {
			saved := level(t)
			baked := reopened(t, apply(t, saved, Bake(t.Context(), generator)))
			if live, got := snapshotOf(t, saved), snapshotOf(t, baked); got != live {
				t.Errorf("live:\n%s\nbaked:\n%s\n%s", live, got, baked.Bytes())
			}
			if n, _ := load(t, baked).Find(generator); n.Script() != nil || !Baked(n) || !n.HasChildren() {
				t.Errorf("not baked:\n%s", baked.Bytes())
			}
			if back := RemoveUnused(saved, apply(t, baked, Unbake(generator))); !back.Equal(saved) {
				t.Errorf("unbaking left:\n%s", changedLines(saved, back))
			}
		})
	}
}

func TestABakedSceneDoesNotNeedAnAddonThatTheProjectLacks(t *testing.T) {
	saved := level(t)
	baked := reopened(t, apply(t, saved, Bake(t.Context(), "Level/Ring"), Bake(t.Context(), "Level/Heap")))
	for _, section := range baked.Sections {
		if strings.Contains(section.Word("path"), "addons") || section.Word("id") == "ring" {
			t.Errorf("it still has %s", section)
		}
	}
	// Meanwhile another resource has taken the pattern's id.
	baked = tscn.Parse(baked.Name, strings.ReplaceAll(string(baked.Bytes()), `"ball"`, `"ring"`))
	back := reopened(t, apply(t, baked, Unbake("Level/Heap"), Unbake("Level/Ring")))
	if strings.Count(string(back.Bytes()), "csg_repeater_3d.gd") != 1 || snapshotOf(t, back) != snapshotOf(t, saved) {
		t.Errorf("unbaking gave:\n%s", back.Bytes())
	}
}

// Users keep scenes baked by this version, so this text is never to be rewritten.
func TestAVersion1BakeComesBack(t *testing.T) {
	baked := tscn.Parse("res://old.tscn", `[gd_scene format=3]
[ext_resource type="Script" path="res://addons/csg_blockout/scripts/csg_repeater_3d.gd" id="1"]
[node name="Level" type="Node3D"]
[node name="Post" type="CSGBox3D" parent="."]
visible = false
[node name="Row" type="CSGCombiner3D" parent="."]
metadata/scenescope_baked = {
"copies": PackedStringArray("Post_1"),
"settings": {"random_seed": 4, "script": ExtResource("1"), "template_node": NodePath("../Post")},
"template": NodePath("../Post"),
"version": 1
}
[node name="Post_1" type="CSGBox3D" parent="Row"]
`)
	shelved := tscn.Parse(baked.Name,
		strings.NewReplacer(`ExtResource("1")`, "null", `"version"`, `"shelf": "[gd_resource format=3]
[ext_resource type=\"Script\" path=\"res://addons/csg_blockout/scripts/csg_repeater_3d.gd\" id=\"7\"]
[resource]
script = ExtResource(\"7\")
", "version"`).Replace(string(baked.Bytes())))
	text := string(apply(t, baked, Unbake("Level/Row")).Bytes())
	if fromShelf := string(apply(t, shelved, Unbake("Level/Row")).Bytes()); fromShelf != text {
		t.Error(fromShelf)
	}
	if want := `[node name="Post" type="CSGBox3D" parent="."]
[node name="Row" type="CSGCombiner3D" parent="." node_paths=PackedStringArray("template_node")]
script = ExtResource("1")
random_seed = 4
template_node = NodePath("../Post")
`; !strings.HasSuffix(text, want) {
		t.Error(text)
	}
}

func TestAWrappedCutterStillCuts(t *testing.T) {
	scene := load(t, apply(t, level(t), Wrap("Level/Room/Door", blockout.Repeater)))
	generator, _ := scene.Find("Level/Room/Repeater")
	template, found := generator.Resolve(generator.Properties().Text("template_node"))
	if !found || template.World().Origin != (geom.Vec3{4, 0, 0}) || generator.Properties().Int("operation") != 2 ||
		template.Properties().Int("operation") != 0 {
		t.Errorf("%s", scene.File().Bytes())
	}
}

func TestGodot3ScenesKeepTheirSpelling(t *testing.T) {
	old := tscn.Parse("res://old.tscn", "[gd_scene format=2]\n\n[node name=\"Box\" type=\"CSGBox\"]\n")
	got := changedLines(old, apply(t, old, set("Box:position=Vector3(1,0,0)"), set("Box:size=Vector3(3,4,5)")))
	want := "+transform = Transform(1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0)\n+width = 3.0\n+height = 4.0\n+depth = 5.0"
	if got != want {
		t.Error(got)
	}
}

// randomEdit may well be one that is refused.
func randomEdit(t *rapid.T, file *tscn.File) Edit {
	var paths []string
	for n := range load(t, file).Root().Subtree() {
		paths = append(paths, n.Path())
	}
	node := rapid.SampledFrom(paths).Draw(t, "node")
	value := rapid.SampledFrom([]string{
		"visible=false", "position=Vector3(1,2,3)", "rotation_degrees=Vector3(0,90,0)", "ROuter=7",
		"size=Vector3(2,2,2)", "operation=2",
		"mesh:radius=1.5", "mesh:size=Vector3(3,1,1)", "pattern:count_x=2", "pattern:points=3", "mesh=null",
	}).Draw(t, "value")
	edits := []Edit{
		set(node + ":" + value), set(node + ":" + value), Delete(node), Duplicate(node),
		Rename(node, rapid.SampledFrom([]string{"A", "Room", "é [x]", `\`}).Draw(t, "name")),
		Wrap(node, blockout.Repeater), Wrap(node, blockout.Spreader), Bake(t.Context(), node), Unbake(node),
		AddField(node, geom.Vec3{1, 1, 1}),
		Set(Target{node, "mesh:material"}, NewResource("StandardMaterial3D", "")),
		Add(NewNode{Beside: node, Sibling: true, Name: "Box", Class: "CSGBox3D"}),
	}
	return edits[rapid.IntRange(0, len(edits)-1).Draw(t, "edit")]
}

func randomlyEdited(t *rapid.T, saved *tscn.File) *tscn.File {
	file := saved
	for range rapid.IntRange(1, 10).Draw(t, "edits") {
		if outcome, err := randomEdit(t, file).Apply(load(t, file)); err == nil {
			file = RemoveUnused(saved, outcome.File)
		}
	}
	return file
}

func TestAnyEditsSavedAndReopenedGiveTheSameSnapshot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		saved := level(t)
		edited := randomlyEdited(t, saved)
		want := snapshotOf(t, edited)
		if got := snapshotOf(t, reopened(t, edited)); got != want {
			t.Fatalf("reopened:\n%s\nwant:\n%s", got, want)
		}
		for _, d := range load(t, edited).Diagnostics() {
			if d.Code != "missing-asset" {
				t.Fatalf("%s in:\n%s", d.Error(), edited.Bytes())
			}
		}
		// Laid over a version that only has a new comment, the edits must come out the same.
		theirs := tscn.Parse(saved.Name, "; resaved\n"+string(saved.Bytes()))
		merged, clashes := Merge(saved, edited, theirs, true)
		if got := snapshotOf(t, reopened(t, merged)); got != want || len(clashes) > 0 {
			t.Fatalf("merged with clashes %v:\n%s\nwant:\n%s", clashes, merged.Bytes(), edited.Bytes())
		}
	})
}

func TestARootWithoutAClassTakesNewNodes(t *testing.T) {
	file := tscn.Parse("res://level.tscn",
		"[gd_scene format=3]\n[node name=\"Level\"]\n[node name=\"Lamp\" type=\"OmniLight3D\" parent=\".\"]\n")
	if _, ok := load(t, apply(t, file, Duplicate("Level/Lamp"))).Find("Level/Lamp2"); !ok {
		t.Error("there is no copy")
	}
}

func TestAChangeTooFineForAFloat32IsStillAChange(t *testing.T) {
	for _, values := range [][2]string{
		{"Vector3i(20000001, 0, 0)", "Vector3i(20000000, 0, 0)"},
		{"PackedFloat64Array(1.00000001)", "PackedFloat64Array(1.00000002)"},
	} {
		saved := tscn.Parse("res://level.tscn",
			"[gd_scene format=3]\n[node name=\"Level\" type=\"Node3D\"]\nmetadata/key = "+values[0]+"\n")
		got := changedLines(saved, apply(t, saved, set("Level:metadata/key="+values[1])))
		if got != "-metadata/key = "+values[0]+"\n+metadata/key = "+values[1] {
			t.Errorf("setting %s changed:\n%s", values[1], got)
		}
		if apply(t, saved, set("Level:metadata/key="+strings.ReplaceAll(values[0], "(", "( "))) != saved {
			t.Errorf("a blank in %s counts as a change", values[0])
		}
	}
}

func TestACopyKeepsAnOverrideBelowTheOldSpellingThatItOverrules(t *testing.T) {
	project := model.NewProject(fstest.MapFS{"part.tscn": {Data: []byte(`[gd_scene format=3]
[node name="Part" type="Node3D"]
[node name="Box" type="CSGBox3D" parent="."]
width = 9.0
`)}})
	scene, err := project.Build(t.Context(), tscn.Parse("res://level.tscn", `[gd_scene format=3]
[ext_resource type="PackedScene" path="res://part.tscn" id="1"]
[node name="Level" instance=ExtResource("1")]
[node name="Box" parent="."]
size = Vector3(2, 2, 2)
`))
	if err != nil {
		t.Fatal(err)
	}
	outcome, err := Duplicate("Level/Box").Apply(scene)
	if err != nil {
		t.Fatal(err)
	}
	if text := string(outcome.File.Bytes()); !strings.Contains(text, "width = 9.0\nsize = Vector3(2, 2, 2)") {
		t.Errorf("the copy is 9 m wide in:\n%s", text)
	}
}
