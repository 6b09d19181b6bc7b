package model_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/model"
)

func TestOpenFindsTheProject(t *testing.T) {
	scene, err := model.Open(t.Context(), "testdata/tricky/parts/tall_crate.tscn")
	if err != nil {
		t.Fatal(err)
	}
	if scene.Path() != "res://parts/tall_crate.tscn" || scene.Root().InstanceOf() != "res://parts/crate.tscn" {
		t.Errorf("%s inherits from %q", scene.Path(), scene.Root().InstanceOf())
	}
	if res, err := model.ResPath("testdata/tricky", "testdata/broken/bom.tscn"); err == nil {
		t.Errorf("a file of another project is %s", res)
	}
}

func TestValuesKnowWhereTheyWereSet(t *testing.T) {
	scene := files{
		"main.tscn": instancing("lamp.tscn") + "omni_range = 2.0\n",
		"lamp.tscn": header + "[node name=\"Lamp\" type=\"OmniLight3D\"]\nomni_range = 9.0\nvisible = false\n",
	}.load(t)
	lamp := find(t, scene, "Root/Part")
	p := lamp.Properties()
	if p.Float("omni_range") != 2 || p.Where("omni_range").String() != mainScene+":5" ||
		p.Where("visible").String() != "res://lamp.tscn:4" {
		t.Errorf("the range is %g from %s, and visible is from %s", p.Float("omni_range"), p.Where("omni_range"),
			p.Where("visible"))
	}
	if i, own := lamp.Section(); !own || scene.File().Sections[i].Word("name") != "Part" || !lamp.Inherits("Light3D") {
		t.Errorf("section %d, own %v, class %s", i, own, lamp.Class())
	}
}

func TestTwoFilesWithOneUID(t *testing.T) {
	copied := "[gd_scene uid=\"uid://b\"]\n" + root
	scene := files{"main.tscn": instancing("uid://b"), "a.tscn": copied, "b.tscn": copied}.load(t)
	if got := find(t, scene, "Root/Part").InstanceOf(); got != "res://b.tscn" || codes(scene) != "duplicate-uid" {
		t.Errorf("took %s, with %v", got, scene.Diagnostics())
	}
	if got := scene.Project().SameUID("res://a.tscn"); !slices.Equal(got, []string{"res://b.tscn"}) {
		t.Errorf("got %v", got)
	}
}

func TestImportOptionsReachOtherFiles(t *testing.T) {
	options := `[params]
_subresources={"nodes": {"PATH:Skeleton3D": {"retarget/bone_map": Resource("res://map.tres")}}}`
	project := files{
		"main.tscn": instancing("a.gltf"), "a.gltf": `{"nodes": [{"name": "pelvis"}], "skins": [{"joints": [0]}]}`,
		"a.gltf.import": options,
		"map.tres":      "[gd_resource type=\"BoneMap\"]\n[resource]\nbone_map/Hips = &\"pelvis\"\n",
	}
	if got := find(t, project.load(t), "Root/Part/GeneralSkeleton").Properties().Text("bones/0/name"); got != "Hips" {
		t.Errorf("the bone is called %s", got)
	}
	project["a.gltf.import"] = strings.Replace(options, "map.tres", "a.gltf", 1) // which must not be imported for ever
	find(t, project.load(t), "Root/Part/Skeleton3D")
}

func TestAScriptDecidesTheClassOfAModelsRoot(t *testing.T) {
	for option, want := range map[string]string{
		`nodes/root_type="Crate"`: "RigidBody3D", `nodes/root_type="res://crate.gd"`: "Node3D",
		`nodes/root_script=Resource("uid://b", "res://crate.gd")`: "RigidBody3D", `nodes/root_type="Gone"`: "Node3D",
		"nodes/root_script=null": "Node3D",
	} {
		project := files{
			"main.tscn": instancing("a.gltf"), "a.gltf": `{"nodes": [{}]}`, "a.gltf.import": "[params]\n" + option,
			"crate.gd": "class_name Crate\nextends Prop\n", "prop.gd": "class_name Prop\nextends RigidBody3D\n",
		}
		root := find(t, project.load(t), "Root/Part")
		if got := root.Class(); got != want {
			t.Errorf("%s gives a %s, want a %s", option, got, want)
		}
		if got := root.Script().Is("Prop"); got != (want == "RigidBody3D") {
			t.Errorf("%s gives the script %q", option, root.Script().Path())
		}
	}
}
