package model_test

import (
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

func TestARefSurvivesARenameAndAnOverride(t *testing.T) {
	project := model.NewProject(fstest.MapFS{"crate.tscn": {Data: []byte(`[gd_scene format=3]
[node name="Crate" type="Node3D"]
[node name="Lid" type="Node3D" parent="."]
`)}})
	build := func(file *tscn.File) *model.Scene {
		scene, err := project.Build(t.Context(), file)
		if err != nil {
			t.Fatal(err)
		}
		return scene
	}
	const text = `[gd_scene format=3]
[ext_resource type="PackedScene" path="res://crate.tscn" id="1"]
[node name="Level" type="Node3D"]
[node name="Crate" parent="." instance=ExtResource("1")]
`
	file := tscn.Parse("res://level.tscn", text)
	lid, _ := build(file).Find("Level/Crate/Lid")
	override := tscn.NewSection("node", []tscn.Field{
		{Key: "name", Value: tscn.MakeString("Lid")}, {Key: "parent", Value: tscn.MakeString("Box")},
	}, nil)
	renamed := file.Replace(3, file.Sections[3].WithAttribute("name", tscn.MakeString("Box"))).Insert(4, override)

	found, ok := build(renamed).Lookup(lid.Ref())
	if !ok || found.Path() != "Level/Box/Lid" || found.Ref() != lid.Ref() || found.Owned() {
		t.Errorf("%v was not found again as Level/Box/Lid", lid.Ref())
	}
	for _, ref := range []model.NodeRef{{}, lid.Ref()} {
		if _, ok := build(tscn.Parse("res://level.tscn", text)).Lookup(ref); ok {
			t.Errorf("%v names a node of an unrelated file", ref)
		}
	}
}
