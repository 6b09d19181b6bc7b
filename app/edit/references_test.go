package edit

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

const wired = `[sub_resource type="Animation" id="swing"]
tracks/0/type = "value"
tracks/0/path = NodePath("House/Door:rotation")

[sub_resource type="AnimationLibrary" id="library"]
_data = {"swing": SubResource("swing")}

[sub_resource type="ViewportTexture" id="screen"]
viewport_path = NodePath("House/View")

[node name="Level" type="Node3D"]
metadata/doors = [NodePath("House/Door"), NodePath("%Door")]

[node name="House" type="Node3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 5, 0, 0)

[node name="Door" type="Sprite3D" parent="House" node_paths=PackedStringArray("player")]
unique_name_in_owner = true
texture = SubResource("screen")
player = NodePath("../../Player")

[node name="View" type="SubViewport" parent="House"]

[node name="Player" type="AnimationPlayer" parent="."]
libraries = {"": SubResource("library")}

[connection signal="ready" from="House/Door" to="Player" method="play"]
[connection signal="ready" from="House/View" to="House" method="show"]
`

func TestReferencesFollowARenameAndAMove(t *testing.T) {
	b := newBench(t, wired).do(Rename("Level/House", "Hut"), Rename("Level/Hut/Door", "Gate"))
	b.has(`NodePath("Hut/Gate:rotation")`, `NodePath("Hut/View")`, `[NodePath("Hut/Gate"), NodePath("%Gate")]`,
		`from="Hut/Gate"`, `from="Hut/View" to="Hut"`)
	b.do(Move("Level/Hut/Gate", "Level")).has(`NodePath("Gate:rotation")`, `NodePath("../Player")`, `from="Gate"`)
	if at := b.node("Level/Gate").World().Origin; at != (geom.Vec3{5, 0, 0}) {
		t.Error("it moved to", at)
	}
}

func TestADeleteNamesWhatItLeavesDangling(t *testing.T) {
	newBench(t, wired).do(Delete("Level/House")).has("tracks/0/path in the Animation of Level/Player still refers to")
}

func TestARenameNamesTheOtherFilesThatItBreaks(t *testing.T) {
	b := newBench(t, wired)
	b.files["project.godot"] = &fstest.MapFile{}
	b.files["level.tscn"] = &fstest.MapFile{Data: []byte(b.text())}
	b.files["game.tscn"] = &fstest.MapFile{Data: []byte(`[gd_scene format=3]
[ext_resource type="PackedScene" path="res://level.tscn" id="1"]
[node name="Game" type="Node"]
metadata/door = NodePath("Level/House/Door")
[node name="Level" parent="." instance=ExtResource("1")]
`)}
	before := b.open(b.scene.File()).scene
	notes := BrokenElsewhere(t.Context(), before, b.do(Rename("Level/House", "Hut")).last)
	if len(notes) != 1 || !strings.Contains(notes[0], "res://game.tscn:4") {
		t.Error(notes)
	}
}

func TestCopiesMadeInOneStepGetNamesOfTheirOwn(t *testing.T) {
	b := newBench(t, emptyLevel+"[node name=\"Box\" type=\"CSGBox3D\" parent=\".\"]\n"+
		"[node name=\"Box2\" type=\"CSGBox3D\" parent=\".\"]\n")
	b.do(All(Duplicate("Level/Box"), Duplicate("Level/Box2"))).has(`"Box3"`, `"Box4"`)
	if len(b.last.Changes.Added) != 2 {
		t.Error(b.last.Changes)
	}
}

func TestRevertingAWrapKeepsTheProp(t *testing.T) {
	b := newBench(t, wired)
	saved := b.scene.File()
	for _, change := range Diff(saved, b.do(Wrap("Level/House", blockout.Repeater)).scene.File()) {
		if change.Kind == Added {
			b.do(Revert(change, saved))
		}
	}
	if left := RemoveUnused(saved, b.scene.File()); left != saved {
		t.Error(string(left.Bytes()))
	}
}

func TestABakedTemplateDoesNotCollide(t *testing.T) {
	b := newBench(t, emptyLevel+"\n[node name=\"Crate\" type=\"StaticBody3D\" parent=\".\"]\n")
	live := b.do(Wrap("Level/Crate", blockout.Repeater)).text()
	b.do(Bake(t.Context(), "Level/Repeater"))
	if strings.Count(b.text(), "process_mode = 4") != 1 ||
		b.node("Level/Repeater/Crate").Properties().Int("process_mode") != 4 {
		t.Error(b.text())
	}
	if got := b.do(Unbake("Level/Repeater")).text(); strings.Contains(got, "process_mode") ||
		strings.Count(got, "[node") != strings.Count(live, "[node") {
		t.Error(got)
	}
}

func paste(parent string, c *Clipboard) Edit {
	return At(parent, func(tx *Tx, ref model.NodeRef) error {
		_, err := tx.Paste(Place{Parent: ref}, c)
		return err
	})
}

func TestPasteBringsResourcesAndInnerReferences(t *testing.T) {
	source := newBench(t, wired)
	clipboard, err := Copy(source.scene, source.ref("Level/House"), source.ref("Level/House/Door"))
	if err != nil || clipboard.Len() != 1 {
		t.Fatal(err)
	}
	b := newBench(t, "[sub_resource type=\"BoxMesh\" id=\"screen\"]\n\n[node name=\"Town\" type=\"Node3D\"]\n\n"+
		"[node name=\"Street\" type=\"MeshInstance3D\" parent=\".\"]\nmesh = SubResource(\"screen\")\n")
	b.do(paste("Town/Street", clipboard), paste("Town/Street", clipboard))
	b.has(`from="Street/House2/View" to="Street/House2"`, "refers to Level/Player, which was not copied")
	for _, house := range []string{"Street/House", "Street/House2"} {
		texture := b.node("Town/" + house + "/Door").Properties().Resource("texture")
		if got := texture.Value("viewport_path").String(); got != `NodePath("`+house+`/View")` {
			t.Error(got, "in:\n", b.text())
		}
	}
	if b.node("Town/Street").Mesh().Class() != "BoxMesh" {
		t.Error(b.text())
	}
}

func TestASavedBranchKeepsItsTiesToTheScene(t *testing.T) {
	b := newBench(t, wired)
	branch, outcome, err := SplitBranch(b.scene, b.ref("Level/House"), "res://house.tscn")
	if err != nil {
		t.Fatal(err)
	}
	b.files["house.tscn"] = &fstest.MapFile{Data: branch.Bytes()}
	b.open(outcome.File).has(`[NodePath("House/Door"), NodePath("House/Door")]`, `from="House/Door" to="Player"`,
		"[node name=\"Door\" parent=\"House\" node_paths=PackedStringArray(\"player\")]\nplayer = ",
		`[editable path="House"]`)
	if b.node("Level/House/Door").World().Origin != (geom.Vec3{5, 0, 0}) || strings.Contains(b.text(), "View") {
		t.Error(b.text())
	}
	b.open(tscn.Parse(branch.Name, string(branch.Bytes()))).has(`from="View" to="."`,
		`viewport_path = NodePath("View")`,
		"[node name=\"House\" type=\"Node3D\"]\n\n")
}

func TestAPathInTheWrongCaseIsFixed(t *testing.T) {
	b := newBench(t, emptyLevel)
	b.files["hut.tscn"] = &fstest.MapFile{Data: []byte(b.text())}
	b.open(tscn.Parse("res://level.tscn",
		"[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://Hut.tscn\" id=\"1\"]\n"+emptyLevel))
	fix, ok := FixFor(b.scene.Path(), b.scene.Diagnostics()[0])
	if !ok || len(b.do(fix).scene.Diagnostics()) > 0 {
		t.Error(b.text())
	}
}

func TestAMoveIsRefusedIfOnlyTheFileHasTheParentBelowTheNode(t *testing.T) {
	const prop = "[gd_scene format=3]\n[node name=\"Prop\" type=\"Node3D\"]\n[node name=\"A\" type=\"Node3D\" " +
		"parent=\".\"]\n"
	file := tscn.Parse("res://level.tscn", `[gd_scene format=3]
[ext_resource type="PackedScene" path="res://prop.tscn" id="1"]
[node name="Level" instance=ExtResource("1")]
[node name="A" type="Node3D" parent="."]
[node name="B" type="Node3D" parent="A"]
`)
	scene, err := model.NewProject(fstest.MapFS{"prop.tscn": {Data: []byte(prop)}}).Build(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	own, _ := scene.Find("Level/A2")
	below, _ := scene.Find("Level/A/B")
	_, err = Edit(func(tx *Tx) error { return tx.Move(Place{Parent: below.Ref()}, own.Ref()) }).Apply(scene)
	if err == nil || !strings.Contains(err.Error(), "into itself") {
		t.Errorf("the error is %v", err)
	}
}
