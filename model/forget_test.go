package model

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// openLog notes the files that are opened.
type openLog struct {
	fstest.MapFS
	opened []string
}

func (l *openLog) Open(name string) (fs.File, error) {
	if l.MapFS[name] != nil {
		l.opened = append(l.opened, name)
	}
	return l.MapFS.Open(name)
}

func TestOnlyWhatHasChangedIsReadAgain(t *testing.T) {
	const level = `[gd_scene format=3]
[ext_resource type="ArrayMesh" path="res://rock.obj" id="1"]
[ext_resource type="PackedScene" path="res://lamp.tscn" id="2"]
[node name="Level" type="MeshInstance3D"]
mesh = ExtResource("1")
[node name="Lamp" parent="." instance=ExtResource("2")]
`
	files := &openLog{MapFS: fstest.MapFS{
		"level.tscn":      {Data: []byte(level)},
		"lamp.tscn":       {Data: []byte("[gd_scene format=3]\n[node name=\"Lamp\" type=\"Node3D\"]\n")},
		"rock.obj":        {Data: []byte("mtllib rock.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n")},
		"rock.mtl":        {Data: []byte("newmtl a\nKd 1 0 0\n")},
		"rock.obj.import": {Data: []byte("[params]\n")},
	}}
	project := NewProject(files)
	rock := []string{"rock.mtl", "rock.obj", "rock.obj.import"}
	for _, step := range []struct {
		changed string
		read    []string
	}{
		{"level.tscn", append([]string{"lamp.tscn", "level.tscn"}, rock...)}, // the first load
		{"lamp.tscn", []string{"lamp.tscn"}}, {"other.gd", nil}, {"rock.mtl", rock}, {"rock.obj.import", rock},
	} {
		project, files.opened = project.Forget([]string{"res://" + step.changed}), nil
		if _, err := project.Load(t.Context(), "res://level.tscn"); err != nil {
			t.Fatal(err)
		}
		slices.Sort(files.opened)
		if read := slices.Compact(files.opened); !slices.Equal(read, step.read) {
			t.Errorf("after a change to %s it reads %v, and not %v", step.changed, read, step.read)
		}
	}
}

// reloadFixture is a level that uses one file of each kind, and has many nodes that use none.
func reloadFixture() fstest.MapFS {
	level := `[gd_scene format=3]
[ext_resource type="PackedScene" uid="uid://lamp" path="res://lamp.tscn" id="lamp"]
[ext_resource type="Material" path="res://paint.tres" id="paint"]
[ext_resource type="Script" path="res://door.gd" id="door"]
[ext_resource type="BoxMesh" path="res://late.tres" id="late"]
[sub_resource type="BoxMesh" id="box"]
material = ExtResource("paint")
[node name="Level" type="Node3D"]
[node name="Lamp" parent="." instance=ExtResource("lamp")]
[node name="Bulb" parent="Lamp"]
visible = false
[node name="Wall" type="MeshInstance3D" parent="."]
mesh = SubResource("box")
[node name="Door" type="MeshInstance3D" parent="."]
mesh = ExtResource("late")
script = ExtResource("door")
`
	for i := range 20 {
		level += fmt.Sprintf("[node name=\"N%d\" type=\"Node3D\" parent=\".\"]\n", i)
	}
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"level.tscn": level, "door.gd": "extends Base\n", "base.gd": "class_name Base\nextends Node3D\n",
		"lamp.tscn": lampScene("uid://lamp", "OmniLight3D"), "old_lamp.tscn": lampScene("uid://other", "Marker3D"),
		"paint.tres": "[gd_resource type=\"StandardMaterial3D\" format=3]\n" +
			"[ext_resource type=\"Texture2D\" path=\"res://wood.png\" id=\"1\"]\n" +
			"[resource]\nalbedo_texture = ExtResource(\"1\")\n",
		"wood.png": "", "notes.txt": "",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func lampScene(uid, bulb string) string {
	return fmt.Sprintf("[gd_scene format=3 uid=%q]\n[node name=\"Lamp\" type=\"Node3D\"]\n"+
		"[node name=\"Bulb\" type=%q parent=\".\"]\n", uid, bulb)
}

func TestAReloadChangesOnlyTheNodesThatUseTheFile(t *testing.T) {
	const everything = "everything"
	for _, c := range []struct{ file, text, changed string }{
		{"notes.txt", "a note", ""},
		{"wood.png", "other pixels", "Wall"},
		{"base.gd", "class_name Base\nextends FieldSource3D\n", "Door"},
		{"lamp.tscn", lampScene("uid://lamp", "SpotLight3D"), "Level Lamp Bulb Lamp Bulb"}, // the old and the new
		{"old_lamp.tscn", lampScene("uid://lamp", "Marker3D"), everything},
		{"late.tres", "[gd_resource type=\"BoxMesh\" format=3]\n[resource]\n", everything},
	} {
		files := reloadFixture()
		project := NewProject(files)
		file, _ := project.Read("res://level.tscn")
		before, err := project.Build(t.Context(), file)
		if err != nil {
			t.Fatal(err)
		}
		project.Exists("res://" + c.file)
		project.SameUID("res://lamp.tscn")
		files[c.file] = &fstest.MapFile{Data: []byte(c.text)}
		after, _ := before.Reload(t.Context(), project.Forget([]string{"res://" + c.file}), file)

		names := []string{everything}
		if ids, related := after.ChangedSince(before); related {
			names = nil
			for _, id := range ids {
				names = append(names, after.Node(id).Name())
			}
		}
		if got := strings.Join(names, " "); got != c.changed {
			t.Errorf("a change to %s changes %q, and not %q", c.file, got, c.changed)
		}
		fresh, _ := NewProject(files).Build(t.Context(), file)
		if got, want := outline(after), outline(fresh); got != want {
			t.Errorf("a change to %s gives\n%s\nand not\n%s", c.file, got, want)
		}
	}
}

func outline(scene *Scene) (text string) {
	for n := range scene.Root().Subtree() {
		text += fmt.Sprintln(n.Path(), n.Class(), n.Visible(), n.Bounds(), n.Script().Is("FieldSource3D"))
	}
	return text + fmt.Sprint(scene.Diagnostics())
}

func TestAChangedInstanceThatLeadsBackToTheSceneIsRefused(t *testing.T) {
	files := reloadFixture()
	project := NewProject(files)
	file, _ := project.Read("res://level.tscn")
	before, _ := project.Build(t.Context(), file)
	files["lamp.tscn"].Data = []byte(`[gd_scene format=3 uid="uid://lamp"]
[ext_resource type="PackedScene" path="res://level.tscn" id="1"]
[node name="Lamp" type="Node3D"]
[node name="Bulb" parent="." instance=ExtResource("1")]
`)
	_, err := before.Reload(t.Context(), project.Forget([]string{"res://lamp.tscn"}), file)
	if err == nil || !strings.Contains(err.Error(), "instances itself") {
		t.Errorf("the error is %v", err)
	}
}

func TestAMissingBaseClassIsLookedForAgainAtEachReload(t *testing.T) {
	files := reloadFixture()
	files["base.gd"].Data = []byte("extends Node3D\n")
	project := NewProject(files)
	file, _ := project.Read("res://level.tscn")
	before, _ := project.Build(t.Context(), file)
	files["base.gd"].Data = []byte("class_name Base\nextends FieldSource3D\n") // which is not watched
	after, _ := before.Reload(t.Context(), project.Forget([]string{"res://level.tscn"}), file)
	if door, _ := after.Find("Level/Door"); !door.Script().Is("FieldSource3D") {
		t.Error("the door still has no base class")
	}
}

func TestACommentAboveTheHeaderMovesTheDiagnostics(t *testing.T) {
	files := reloadFixture()
	project := NewProject(files)
	file, _ := project.Read("res://level.tscn")
	before, _ := project.Build(t.Context(), file)
	files["level.tscn"].Data = append([]byte("; a note\n"), files["level.tscn"].Data...)
	project = project.Forget([]string{"res://level.tscn"})
	file, _ = project.Reread("res://level.tscn", file)
	after, _ := before.Reload(t.Context(), project, file)
	if was, now := before.Diagnostics()[0].Line, after.Diagnostics()[0].Line; now != was+1 {
		t.Errorf("the missing file was on line %d, and is now on line %d", was, now)
	}
}
