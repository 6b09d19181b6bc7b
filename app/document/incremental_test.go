package document

import (
	"bytes"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/entity"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/viewport"
	"github.com/scenescope/scenescope/viewport/camera"
)

const (
	mixedResources = `[gd_scene format=3]

[ext_resource type="Script" path="res://FieldSource3D.cs" id="field"]
[ext_resource type="Script" path="res://addons/csg_blockout/scripts/csg_repeater_3d.gd" id="repeater"]
[ext_resource type="Script" path="res://lens.gd" id="lens"]
[ext_resource type="Material" path="res://coat.tres" id="coat"]
[ext_resource type="Mesh" path="res://rock.tres" id="rock"]
%s
[sub_resource type="StandardMaterial3D" id="paint"]

[sub_resource type="BoxMesh" id="mesh"]
material = SubResource("paint")

[sub_resource type="PrismMesh" id="coated"]
material = ExtResource("coat")

[sub_resource type="SphereShape3D" id="shape"]

[node name="Level" type="Node3D"]
`
	propResource = `[ext_resource type="PackedScene" path="res://prop.tscn" id="prop"]` + "\n"
)

// mixedScene has a little of everything that one node's result can depend on. Few scenes get the rarer kinds, some
// of which keep every edit from taking the short way.
func mixedScene(random *rand.Rand, count int, instances bool) string {
	kinds := []string{
		`type="Node3D"]`, `type="StaticBody3D"]`, "type=\"CollisionShape3D\"]\nshape = SubResource(\"shape\")",
		"type=\"MeshInstance3D\"]\nmesh = SubResource(\"mesh\")",
		"type=\"MeshInstance3D\"]\nmesh = SubResource(\"mesh\")",
		"type=\"Node3D\"]\nscript = ExtResource(\"field\")\nROuter = 2.0", `type="Node"]`,
		[]string{
			"type=\"MeshInstance3D\"]\nmesh = SubResource(\"coated\")",
			"type=\"MeshInstance3D\"]\nmesh = ExtResource(\"rock\")",
			"type=\"Node3D\"]\nscript = ExtResource(\"lens\")",
		}[random.IntN(3)],
	}
	declared := ""
	if instances {
		declared, kinds = propResource, append(kinds, `instance=ExtResource("prop")]`, `instance=ExtResource("prop")]`)
	}
	for _, rare := range []string{
		`type="CSGBox3D"]`, `type="DirectionalLight3D"]`,
		"type=\"RemoteTransform3D\"]\nremote_path = NodePath(\"../N2\")",
		"type=\"MeshInstance3D\"]\nvisible = \"no\"", `type="Node3D" index="0"]`,
		`type="Node3D" groups=["visual_only"]]`,
		"type=\"Node3D\"]\nscript = ExtResource(\"field\")\nStrength = 3.0",
		"type=\"CSGCombiner3D\"]\nscript = ExtResource(\"repeater\")\ntemplate_node = NodePath(\"../N1\")",
	} {
		if instances && random.IntN(4) == 0 {
			kinds = append(kinds, rare)
		}
	}
	text, parents := fmt.Sprintf(mixedResources, declared), []string{"."}
	for i := range count {
		parent, kind := parents[random.IntN(len(parents))], kinds[random.IntN(len(kinds))]
		text += fmt.Sprintf("\n[node name=\"N%d\" parent=%q %s\nposition = Vector3(%v, %v, %v)\n", i, parent,
			kind, 6*random.Float32(), random.Float32(), 6*random.Float32())
		if !strings.HasPrefix(kind, "instance") || random.IntN(4) == 0 { // or a changed prop would touch most nodes
			parents = append(parents, strings.TrimPrefix(fmt.Sprintf("%s/N%d", parent, i), "./"))
		}
	}
	return text
}

// usedFiles has a random version of each file that a mixed scene uses.
func usedFiles(random *rand.Rand) map[string]string {
	return map[string]string{
		"prop.tscn": mixedScene(random, 4+random.IntN(2), false),
		"lens.gd":   "extends " + []string{"FieldSource3D", "Node3D"}[random.IntN(2)],
		"coat.tres": fmt.Sprintf("[gd_resource type=\"StandardMaterial3D\" format=3]\n[resource]\n"+
			"albedo_color = Color(%v, 0, 1, 1)\n", random.Float32()),
		"rock.tres": fmt.Sprintf("[gd_resource type=\"BoxMesh\" format=3]\n"+
			"[ext_resource type=\"Material\" path=\"res://coat.tres\" id=\"1\"]\n"+
			"[resource]\nmaterial = ExtResource(\"1\")\nsize = Vector3(1, %v, 1)\n", 1+random.Float32()),
	}
}

func randomEdit(random *rand.Rand, scene *model.Scene) edit.Edit {
	nodes := slices.Collect(scene.Root().Subtree())
	node, other := nodes[random.IntN(len(nodes))].Ref(), nodes[random.IntN(len(nodes))].Ref()
	at := geom.Vec3{4 * random.Float32(), random.Float32(), 4 * random.Float32()}
	set := func(property string, value tscn.Value) edit.Edit {
		return func(tx *edit.Tx) error { return tx.Set(node, property, edit.Plain(value)) }
	}
	edits := []edit.Edit{
		set("position", tscn.MakeVec3(at)), set("position", tscn.MakeVec3(at)), set("rotation", tscn.MakeVec3(at)),
		set("scale", tscn.MakeVec3(geom.Vec3{1, float32(random.IntN(8)), 1})),
		set("top_level", tscn.MakeBool(at[1] < 0.5)),
		set("visible", tscn.MakeBool(at[1] < 0.5)), set("disabled", tscn.MakeBool(at[1] < 0.5)),
		set("collision_layer", tscn.MakeInt(int64(random.IntN(2)))), set("Enabled", tscn.MakeBool(at[1] < 0.5)),
		set("ROuter", tscn.MakeInt(int64(random.IntN(4)))), set("mesh:size", tscn.MakeVec3(at)),
		set("shape:radius", tscn.MakeInt(int64(1+random.IntN(3)))),
		set("mesh:material:vertex_color_is_srgb", tscn.MakeBool(true)),
		set("mesh:material:shading_mode", tscn.MakeInt(int64(random.IntN(2)))),
		func(tx *edit.Tx) error { return tx.MakeUnique(node, "mesh") },
		func(tx *edit.Tx) error { return tx.Set(node, "mesh", edit.NewResource("PrismMesh", "")) },
		func(tx *edit.Tx) error { return tx.Rename(node, fmt.Sprint("N", int(at[0]*10))) },
		func(tx *edit.Tx) error { return tx.Move(edit.Place{Parent: other}, node) },
		func(tx *edit.Tx) error { return tx.Move(tx.After(other), node) },
		func(tx *edit.Tx) error { return tx.Delete(node) },
		func(tx *edit.Tx) error {
			copies, err := tx.Duplicate(node)
			if err != nil || len(copies) == 0 {
				return err
			}
			return tx.Set(copies[0], "position", edit.Plain(tscn.MakeVec3(at)))
		},
		func(tx *edit.Tx) error {
			_, err := tx.Add(edit.Place{Parent: node}, edit.NodeSpec{Name: "Added", Class: "Area3D"})
			return err
		},
	}
	return edits[random.IntN(len(edits))]
}

// describe is all that a result says about its nodes, whatever their ids.
func describe(t *testing.T, r *Result) string {
	var text bytes.Buffer
	for n := range r.Scene.Root().Subtree() {
		section, own := n.Section()
		found, _ := r.Scene.Lookup(n.Ref())
		fmt.Fprintln(&text, n.Path(), n.Class(), n.World(), n.Bounds(), n.VisibleInTree(), n.Location(), n.Owned(),
			n.Properties().Where("position"), found == n,
			own && r.Scene.File().Sections[section].Word("name") == n.Name())
	}
	if err := r.Dump().Write(&text, dump.JSON); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func (r *incrementalRun) picture(content *viewport.Content, layers viewport.Layers) []byte {
	view := viewport.View{
		Camera: camera.LookingAt(geom.Vec3{22, 14, 25}, geom.Vec3{7, 0, 7}, 50), Size: image.Pt(64, 48),
		Layers: layers, Shading: viewport.Lit,
	}
	return r.renderer.Render(content, view, nil).Pix
}

func firstDifference(got, want string) string {
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	i := 0
	for i+1 < min(len(gotLines), len(wantLines)) && gotLines[i] == wantLines[i] {
		i++
	}
	return fmt.Sprintf("it has\n%s\nin place of\n%s", gotLines[i], wantLines[i])
}

// incrementalRun is a scene that is edited at random, with each result made from the one before.
type incrementalRun struct {
	*testing.T
	*rand.Rand
	files    fstest.MapFS
	request  Request
	pipeline *Pipeline
	editor   edit.Editor
	world    *entity.Facade
	earlier  []*tscn.File
	result   *Result
	content  *viewport.Content
	renderer viewport.Renderer
}

// changeUsedFile is another program's change to a file that the scene uses.
func (r *incrementalRun) changeUsedFile() {
	texts := usedFiles(r.Rand)
	name := slices.Sorted(maps.Keys(texts))[r.IntN(len(texts))]
	r.files[name] = &fstest.MapFile{Data: []byte(texts[name])}
	r.request.Project = r.request.Project.Forget([]string{"res://" + name})
	if r.world != nil {
		r.world.Reload(r.Context(), r.request.Project.Load)
		r.request.Entities = r.world.Population()
	}
}

// changeOwnFile is another program's edit to the scene itself.
func (r *incrementalRun) changeOwnFile() {
	before := r.request.File
	r.edit(r.IntN(2) == 0)
	text := string(r.request.File.Bytes())
	r.request.File = edit.Reidentified(before, tscn.Reparse(before.Name, text, before))
	for i, section := range edit.Identified(before, tscn.Parse(before.Name, text)).Sections {
		got, want := before.Index(r.request.File.Sections[i].ID()), before.Index(section.ID())
		if section.Tag == "node" && section.CreatesNode() && got != want {
			r.Fatalf("a search of the whole file finds section %d again as %d, and not %d:\n%s", i, want, got, text)
		}
	}
	r.earlier = []*tscn.File{r.request.File}
}

func (r *incrementalRun) change() {
	switch roll := r.IntN(15); {
	case roll > 12:
		r.changeOwnFile()
	case roll > 9:
		r.changeUsedFile()
	case roll == 0: // undo or redo
		r.request.File = r.earlier[r.IntN(len(r.earlier))]
	case roll < 4 && r.world != nil:
		at := geom.Vec3{9 * r.Float32(), 3, 9 * r.Float32()}
		moved, _ := entity.NewSnapshot(fmt.Sprint(r.IntN(3)), at, r.Float32(), "res://prop.tscn", 1, r.IntN(3) > 0)
		if err := r.world.Present(r.Context(), moved); err != nil {
			r.Fatal(err)
		}
		r.request.Entities = r.world.Population()
	default:
		if roll%2 == 0 {
			r.editor.Prepare(r.result.Saved)
		}
		r.edit(roll == 9)
	}
}

func (r *incrementalRun) edit(twice bool) {
	for range 20 { // many edits do not fit their node
		change := randomEdit(r.Rand, r.result.Saved)
		if twice {
			change = edit.All(change, randomEdit(r.Rand, r.result.Saved))
		}
		if outcome, err := r.editor.Apply(change, r.result.Saved); err == nil {
			r.request.File = edit.RemoveUnused(r.earlier[0], outcome.File)
			r.earlier = append(r.earlier, r.request.File)
			return
		}
	}
}

func (r *incrementalRun) build(provisional bool) {
	r.request.Provisional = provisional
	result, err := r.pipeline.Run(r.Context(), r.request)
	if err != nil {
		r.Fatal(err)
	}
	r.result, r.content = result, viewport.NewContent(result.Source(), r.content)
	if result.Provisional && !provisional {
		r.Fatal("the result is still provisional")
	}
}

func (r *incrementalRun) compareWithFreshLoad() {
	text := string(r.request.File.Bytes())
	fresh, err := NewPipeline().Run(r.Context(), Request{
		Project: model.NewProject(r.files), File: tscn.Parse("res://level.tscn", text),
		Runtime: r.request.Runtime, Entities: r.request.Entities,
	})
	if err != nil {
		r.Fatal(err)
	}
	if got, want := describe(r.T, r.result), describe(r.T, fresh); got != want {
		r.Fatalf("%s\nfor:\n%s", firstDifference(got, want), text)
	}
	layers := viewport.AllLayers
	if r.result.Saved.Restructured() {
		layers = viewport.Solids // lines blend in the order of the ids
	} else if r.result.Provisional {
		layers &^= viewport.FieldTLAS | viewport.GeometryTLAS
	}
	if !bytes.Equal(r.picture(r.content, layers), r.picture(viewport.NewContent(fresh.Source(), nil), layers)) {
		r.Fatalf("the picture differs for:\n%s", text)
	}
	snapshot := r.result.Snapshot
	for id, box := range snapshot.Geometry.Bounds {
		if !slices.Contains(snapshot.GeometryTLAS.QueryBox(box, nil), int32(id)) {
			r.Fatalf("the refitted tree has lost %s", snapshot.GeometryPath(id))
		}
	}
}

func TestAfterAnyEditsTheResultEqualsAFreshLoad(t *testing.T) {
	const runs, steps = 30, 28
	refitted, restructured, newResources, reloaded := 0, 0, 0, 0
	for run := range runs {
		r := &incrementalRun{T: t, Rand: rand.New(rand.NewPCG(17, uint64(run))), pipeline: NewPipeline()}
		r.files = fstest.MapFS{}
		for name, text := range usedFiles(r.Rand) {
			r.files[name] = &fstest.MapFile{Data: []byte(text)}
		}
		r.earlier = []*tscn.File{tscn.Parse("res://level.tscn", mixedScene(r.Rand, 20+run%4*25, true))}
		r.request = Request{Project: model.NewProject(r.files), File: r.earlier[0], Runtime: run%7 == 3}
		if run%5 == 4 {
			r.world = entity.NewFacade(r.request.Project.Load)
		}
		r.build(false)
		for range steps {
			before := r.result.Saved
			r.change()
			r.build(r.IntN(4) > 0)
			r.compareWithFreshLoad()
			if _, related := r.result.Saved.ChangedSince(before); related && r.request.Project != before.Project() {
				reloaded++
			}
			if r.result.Saved.Restructured() {
				restructured++
			} else if r.result.Saved.Provisional() {
				newResources++
			} else if r.result.Snapshot.Refitted() {
				refitted++
			}
		}
	}
	if min(refitted, restructured, newResources, reloaded) < runs {
		t.Errorf("the incremental paths are hardly tested: %d results were refitted, %d restructured, %d had new "+
			"resources and %d were reloaded", refitted, restructured, newResources, reloaded)
	}
}
