package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/viewport"
)

func folderWith(t *testing.T, name, text string) (dir string, read func(name string) string) {
	dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir, func(name string) string {
		data, _ := os.ReadFile(filepath.Join(dir, name))
		return string(data)
	}
}

// version1 stands for the settings that users have, and is never to be rewritten.
const version1 = `{"format":"scenescope.settings","version":1,"width":1000,"height":700,
"left":{"size":200,"collapsed":true,"tab":"fields"},"right":{"size":300,"collapsed":false},"bottom":{"size":100,"collapsed":false},
"light":true,"language":"ja","layers":"solids,field-tlas","grid":"orange","snap":0.25,"muted":["missing-asset"],
"snapshot_log":false,"snapshot_log_interval":2,"from_later":[1],
"scenes":[{"file":"a.tscn","camera":{"target":[1,2,3],"yaw":1,"pitch":0.5,"distance":9,"fov":60,"orthographic":true}}]}`

func TestVersion1SettingsOpenWholeAndKeepUnknownKeys(t *testing.T) {
	dir, read := folderWith(t, fileName, version1)
	for range 2 {
		s, err := Load(dir)
		if err != nil || s.Width != 1000 || s.Left != (Pane{200, true, "fields"}) || !s.Light || s.Language != "ja" ||
			*s.Layers != viewport.Solids|viewport.FieldTLAS ||
			s.Grid != viewport.GridOrange || s.Snap != 0.25 || len(s.Muted) != 1 || s.SnapshotLog ||
			s.SnapshotLogInterval != 2 || s.Camera("a.tscn").Distance != 9 {
			t.Fatalf("%v: %+v", err, s)
		}
		if err := s.Save(); err != nil || !strings.Contains(read(fileName), "from_later") {
			t.Fatalf("%v: %s", err, read(fileName))
		}
	}
}

func TestSettingsThatCannotBeReadAreNotLost(t *testing.T) {
	for text, keptAs := range map[string]string{
		`{"width":`: fileName + ".damaged", `{"version":2,"width":"wide"}`: fileName,
	} {
		dir, read := folderWith(t, fileName, text)
		s, err := Load(dir)
		if err == nil || s.Width != Default().Width || s.Save() != nil || read(keptAs) != text {
			t.Errorf("%s: %v, kept as %q", text, err, read(keptAs))
		}
	}
}

func TestAddonSettingsAreReadAndPatched(t *testing.T) {
	const text = "config_version=5\n\n[addons]\n\ncsg_blockout/action_key=4194328\ncsg_blockout/material_preset=3\n" +
		"\n[input]\n\njump={\n\"events\": [Object(InputEventKey,\"keycode\":32)\n]\n}\n"
	dir, read := folderWith(t, "project.godot", text)
	before := ReadAddon(tscn.ParseConfig("", text))
	if before.ActionKey != KeyAlt || !strings.HasSuffix(before.MaterialPath(), "mat_grid_orange.tres") ||
		!before.AutoHide {
		t.Errorf("%+v", before)
	}
	after := Addon{
		ActionKey: KeyCtrl, Language: "ko", Material: CustomMaterial, Operation: 2, CustomMaterial: `res://a "b".tres`,
	}
	err := WriteAddon(dir, before, after)
	if err != nil || ReadAddon(tscn.ParseConfig("", read("project.godot"))) != after {
		t.Fatalf("%v:\n%s", err, read("project.godot"))
	}
	if _, rest, _ := strings.Cut(text, "=3\n"); !strings.HasSuffix(read("project.godot"), "=4\n"+rest) {
		t.Error(read("project.godot"))
	}
	dir, read = folderWith(t, "project.godot", text+"a=Vector3.UP\n")
	if WriteAddon(dir, before, after) == nil || !strings.HasPrefix(read("project.godot"), text) {
		t.Error("a damaged file was overwritten")
	}
}
