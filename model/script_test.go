package model_test

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/scenescope/scenescope/model"
)

func scripted(path string) string {
	return subject(`[ext_resource type="Script" path="res://`+path+`" id="s"]`, "Node3D", `script = ExtResource("s")`)
}

func TestScriptLineage(t *testing.T) {
	for _, c := range []struct {
		name    string
		project files
		want    bool
	}{
		{"its own missing file", files{"main.tscn": scripted("x/FieldSource3D.cs")}, true},
		{
			"C#", files{
				"main.tscn": scripted("Lens.cs"),
				"Lens.cs":   "namespace A;\n[Tool] public partial class Lens\n\t: global::B.FieldSource3D, IThing {}",
			}, true,
		},
		{"C# through a class in a file of another name", files{
			"main.tscn": scripted("Lens.cs"), "Lens.cs": "class Lens : Optic<int> {}",
			"lib/Bases.cs": "abstract class Optic<T> : Middle {}", "lib/Middle.cs": "class Middle : FieldSource3D {}",
		}, true},
		{
			"partial class", files{
				"main.tscn": scripted("Lens.cs"), "Lens.cs": "partial class Lens {}",
				"Lens.Base.cs": "partial class Lens : FieldSource3D {}",
			}, true,
		},
		{
			"only mentioned", files{
				"main.tscn": scripted("Lens.cs"),
				"Lens.cs":   "// class Lens : FieldSource3D\nclass Helper : FieldSource3D {}\nclass Lens : Node3D {}",
			}, false,
		},
		{"GDScript by class and by path", files{
			"main.tscn": scripted("lens.gd"), "lens.gd": "@tool\nclass_name Lens extends Optic\n",
			"lib/odd_name.gd": "extends \"../FieldSource3D.cs\" # why\r\nclass_name Optic\r\n",
		}, true},
		{
			"an inner class", files{
				"main.tscn": scripted("lens.gd"),
				"lens.gd":   "# extends FieldSource3D\nextends Node3D\nclass Inner extends FieldSource3D:\n\tpass\n",
			}, false,
		},
		{
			"built in", files{
				"main.tscn": subject(resource("GDScript", "s", `script/source = "extends FieldSource3D"`), "Node3D",
					`script = SubResource("s")`),
			}, true,
		},
		{
			"a loop", files{
				"main.tscn": scripted("a.gd"), "a.gd": "class_name A\nextends B", "b.gd": "class_name B\nextends A",
			}, false,
		},
	} {
		if got := find(t, c.project.load(t), "Root/It").Script().Is("FieldSource3D"); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

// unlisted is a file system that must not be searched.
type unlisted struct {
	fs.FS
	t *testing.T
}

func (u unlisted) ReadDir(name string) ([]fs.DirEntry, error) {
	u.t.Errorf("the folder %s was listed", name)
	return nil, nil
}

func TestAHealthySceneSearchesNothing(t *testing.T) {
	fsys := fstest.MapFS{
		"main.tscn": {
			Data: []byte(subject(`[ext_resource type="Script" uid="uid://b" path="res://a.gd" id="s"]`, "Node3D",
				`script = ExtResource("s")`)),
		},
		"a.gd": {Data: []byte("extends CharacterBody3D\n")}, "a.gd.uid": {Data: []byte("uid://b\n")},
	}
	scene, err := model.NewProject(unlisted{fsys, t}).Load(t.Context(), mainScene)
	if err != nil {
		t.Fatal(err)
	}
	if find(t, scene, "Root/It").Script().Is("FieldSource3D") {
		t.Error("a character is a field")
	}
}

func TestEverySpellingOfACSharpBaseIsRead(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("class Lens : FieldSource3D {}")
	for _, c := range []struct{ script, codes string }{
		{"class Lens(int size = Max(1, 2), string name = \")\") : FieldSource3D(size) {}", ""},
		{"class Lens<T>(List<T> all) : FieldSource3D where T : new() {}", ""},
		{"using Source = Game.FieldSource3D;\nclass Lens : Source {}", ""},
		{"class Lens : Anywhere {}", ""},
		{"class\u00A0Lens\u00A0:\u00A0FieldSource3D {}", ""},
		{"// a note\rclass Lens : FieldSource3D {}\r", ""},
		{"class A { char q = '\"'; string p = @\"c:\\\"; } class @Lens : FieldSource3D { char q = '\"'; }", ""},
		{"#region don't\nclass Lens\n#if TOOLS\n: FieldSource3D\n#endif\n{}", ""},
		{"\uFEFFclass Lens : FieldSource3D {}", ""},
		{"// caf\xE9\nclass Lens : FieldSource3D {}", "encoding"},
		{wide, "encoding"},
	} {
		scene := files{
			"main.tscn": scripted("Lens.cs"), "Lens.cs": c.script,
			"Usings.cs": "global using Anywhere = FieldSource3D;",
		}.load(t)
		if !find(t, scene, "Root/It").Script().Is("FieldSource3D") || codes(scene) != c.codes {
			t.Errorf("%q: no field, or the codes are %q", c.script, codes(scene))
		}
	}
}
