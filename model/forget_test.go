package model

import (
	"io/fs"
	"slices"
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
