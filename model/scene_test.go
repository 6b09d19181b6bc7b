package model_test

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// TestTreesMatchGodot compares with the trees that Godot 4.7 built. In a .trees file "# " starts a
// scene, and each node has its path, its class, and its world axes and origin unless they are the identity.
func TestTreesMatchGodot(t *testing.T) {
	for _, name := range []string{"tricky", "imports"} {
		recorded, err := os.ReadFile("testdata/" + name + ".trees")
		if err != nil {
			t.Fatal(err)
		}
		project := model.NewProject(os.DirFS("testdata/" + name))
		for record := range strings.SplitSeq(strings.TrimSpace(string(recorded[len("# "):])), "\n# ") {
			lines := strings.Split(record, "\n")
			t.Run(lines[0], func(t *testing.T) {
				scene, err := project.Load(t.Context(), lines[0])
				if err != nil {
					t.Fatal(err)
				}
				nodes := slices.Collect(scene.Root().Subtree())
				if len(nodes) != len(lines)-1 {
					t.Fatalf("%d nodes, want %d", len(nodes), len(lines)-1)
				}
				for i, n := range nodes {
					expectNode(t, n, strings.Split(lines[i+1], "\t"))
				}
			})
		}
	}
}

func expectNode(t *testing.T, n model.Node, want []string) {
	t.Helper()
	if path, _ := strconv.Unquote(want[0]); n.Path() != path || n.Class() != want[1] {
		t.Errorf("got %s %s, want %s %s", n.Class(), n.Path(), want[1], path)
	}
	axes := [4]geom.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	for i, word := range strings.Fields(strings.Join(want[2:], "")) {
		number, _ := strconv.ParseFloat(word, 32)
		axes[i/3][i%3] = float32(number)
	}
	if w := n.World(); !near(w.X, axes[0]) || !near(w.Y, axes[1]) || !near(w.Z, axes[2]) || !near(w.Origin, axes[3]) {
		t.Errorf("%s is at %v, want %v", n.Path(), w, axes)
	}
}

const builtInScene = header + `[sub_resource type="BoxMesh" id="m"]
[sub_resource type="PackedScene" id="s"]
_bundled = {"names": PackedStringArray("Top", "Node3D", "Box", "MeshInstance3D", "mesh"), "node_count": 2, "variants": [SubResource("m")],
"nodes": PackedInt32Array(-1, -1, 1, 0, -1, 0, 0, 0, 0, 3, 2, -1, 1, 4, 0, 0)}
` + root + `template = SubResource("s")
[node name="Part" parent="." instance=SubResource("s")]
`

func TestBuiltInScene(t *testing.T) {
	scene := files{"main.tscn": builtInScene}.load(t)
	alone, err := scene.Root().Properties().Resource("template").Scene(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, n := range []model.Node{find(t, scene, "Root/Part/Box"), find(t, alone, "Top/Box")} {
		expectBox(t, n.Path(), n.Bounds(), box(-0.5, -0.5, -0.5, 0.5, 0.5, 0.5))
	}
}

const heldBone = header + `[node name="Root" type="Skeleton3D"]
bones/0/name = "Arm"
bones/0/position = Vector3(0, 1, 0)
bones/1/name = "Hand"
bones/1/parent = 0
bones/1/position = Vector3(0, 0, 2)
[node name="It" type="BoneAttachment3D" parent="."]
bone_name = "Hand"
[node name="Holder" type="BoneAttachment3D" parent="."]
position = Vector3(5, 0, 0)
bone_idx = 0
override_pose = true
`

const followedPath = header + `[sub_resource type="Curve3D" id="c"]
_data = {"points": PackedVector3Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -10), "tilts": PackedFloat32Array(0, 0)}
[node name="Root" type="Path3D"]
curve = SubResource("c")
[node name="It" type="PathFollow3D" parent="."]
progress = 4.0
v_offset = 1.0
`

func TestNodesThatPlaceThemselves(t *testing.T) {
	for text, want := range map[string]geom.Vec3{
		heldBone: {5, 0, 2}, strings.Replace(heldBone, "= true", "= false", 1): {0, 1, 2}, followedPath: {0, 1, -4},
		strings.NewReplacer("format=3", "format=2", "progress = 4.0",
			"translation = Vector3( 0, 1, -4 )\noffset = 4.0").Replace(followedPath): {0, 1, -4},
	} {
		if got := find(t, files{"main.tscn": text}.load(t), "Root/It").World().Origin; !near(got, want) {
			t.Errorf("got %v, want %v in\n%s", got, want, text)
		}
	}
}

func TestSiblingsAndPaths(t *testing.T) {
	scene := files{"main.tscn": header + root + `[node name="A07" type="Node3D" parent="." groups=["walls"]]
visible = false
[node name="Kid" type="Node3D" parent="A07"]
unique_name_in_owner = true
[node name="A07" type="Node3D" parent="." index="0"]
`}.load(t)
	first := slices.Collect(scene.Root().Children())[0]
	if first.Name() != "A08" || codes(scene) != "duplicate-name" {
		t.Errorf("the first child is %s; diagnostics: %s", first.Name(), codes(scene))
	}
	for _, path := range []string{"../A07/Kid", "%Kid", "/root/Root/A07/Kid:visible"} {
		if kid, ok := first.Resolve(path); !ok || kid.Name() != "Kid" || !kid.Visible() || kid.VisibleInTree() {
			t.Errorf("%s does not lead to the node that its parent hides", path)
		}
	}
	if first.InGroup("walls") || !find(t, scene, "Root/A07").InGroup("walls") {
		t.Error("the wrong node is in the group")
	}
}

func TestDeriveLeavesTheOriginal(t *testing.T) {
	scene := files{"main.tscn": builtInScene}.load(t)
	template, before := find(t, scene, "Root/Part"), scene.Len()
	builder := scene.Derive()
	anchor := builder.AddAnchor(0, "Anchor", geom.Translation(geom.Vec3{0, 1, 0}))
	if _, err := builder.AddCopy(anchor, template, "Copy", geom.Translation(geom.Vec3{2, 0, 0})); err != nil {
		t.Fatal(err)
	}
	builder.SetVisible(template.ID(), false)
	derived := builder.Scene()
	builder.SetVisible(anchor, false)

	copied := find(t, derived, "Root/Anchor/Copy/Box")
	if !copied.Added() || !copied.VisibleInTree() || copied.World().Origin != (geom.Vec3{2, 1, 0}) ||
		derived.Node(template.ID()).Visible() {
		t.Errorf("the copy is at %v, added %v, visible %v", copied.World().Origin, copied.Added(),
			copied.VisibleInTree())
	}
	if _, leaked := scene.Find("Root/Anchor"); leaked || scene.Len() != before || !template.Visible() {
		t.Error("the original scene changed")
	}
}

func TestBuildFollowsTheReferencesOfUnchangedNodesAfresh(t *testing.T) {
	project := files{}.project()
	file := tscn.Parse(mainScene, subject(resource("BoxMesh", "m", ""), "MeshInstance3D",
		useMesh+"\nvisible = false\nposition = Vector3(1, 2, 3)")+
		"[node name=\"Lamp\" type=\"OmniLight3D\" parent=\".\"]\nomni_range = \"far\"\n")
	for side := float32(1); side < 4; side++ {
		file = file.Replace(1,
			file.WithProperty(file.Sections[1], "size", tscn.MakeVec3(geom.Vec3{side, side, side}), ""))
		scene, err := project.Build(t.Context(), file)
		if err != nil {
			t.Fatal(err)
		}
		it := find(t, scene, "Root/It")
		if _, own := it.Section(); !own || it.Visible() || it.Local().Origin != (geom.Vec3{1, 2, 3}) ||
			it.Bounds().Size()[0] != side || codes(scene) != "wrong-type" {
			t.Errorf("side %v: visible %v at %v, in %v, with %v", side, it.Visible(), it.Local().Origin, it.Bounds(),
				scene.Diagnostics())
		}
	}
}

func TestBuildKeepsUnchangedMeshes(t *testing.T) {
	project := files{}.project()
	file := tscn.Parse(mainScene, subject(resource("BoxMesh", "m", ""), "MeshInstance3D", useMesh))
	meshAfter := func(section int, key string) *geom.Mesh {
		file = file.Replace(section,
			file.WithProperty(file.Sections[section], key, tscn.MakeVec3(geom.Vec3{2, 2, 2}), ""))
		scene, err := project.Build(t.Context(), file)
		if err != nil {
			t.Fatal(err)
		}
		return find(t, scene, "Root/It").Mesh().Mesh()
	}
	if meshAfter(3, "position") != meshAfter(3, "scale") {
		t.Error("moving the node built its mesh again")
	}
	expectBox(t, "the resized mesh", meshAfter(1, "size").Bounds, box(-1, -1, -1, 1, 1, 1))
}

func TestAPhysicalBoneRestsOnItsBoneWithoutScale(t *testing.T) {
	const ragdoll = header + `[node name="Root" type="Skeleton3D"]
scale = Vector3(2, 2, 2)
bones/0/name = "Arm"
bones/0/position = Vector3(0, 1, 0)
[node name="Simulator" type="PhysicalBoneSimulator3D" parent="."]
[node name="It" type="PhysicalBone3D" parent="Simulator"]
position = Vector3(9, 9, 9)
body_offset = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 3)
bone_name = "Arm"
`
	for path, text := range map[string]string{
		"Root/Simulator/It": ragdoll, "Root/It": strings.Replace(ragdoll, `parent="Simulator"`, `parent="."`, 1),
	} {
		got := find(t, files{"main.tscn": text}.load(t), path).World()
		if !near(got.Origin, geom.Vec3{0, 2, 6}) || !near(got.Scale(), geom.Vec3{1, 1, 1}) {
			t.Errorf("%s is at %v", path, got)
		}
	}
}
