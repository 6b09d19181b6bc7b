package parity_test

import (
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// TestRandomModels imports random glTF and OBJ files with random options, and uses each in a scene.
func TestRandomModels(t *testing.T) {
	p := newProject(t)
	writeModels(p)
	recording := p.record()
	compare(t, p.dir, recording)
}

func writeModels(p project) {
	p.write("door.gd", []byte("class_name Door\nextends StaticBody3D\n"))
	p.write("plain.gd", []byte("extends Node\n"))
	for i := range *sceneCount {
		m := randomModel{
			dice: dice{rand.New(rand.NewPCG(uint64(*seed), uint64(i)))}, project: p, folder: fmt.Sprintf("m%03d", i),
		}
		if err := os.Mkdir(p.file(m.folder), 0o755); err != nil {
			p.t.Fatal(err)
		}
		m.write()
	}
}

// randomModel is a folder with a model, its .import file and a scene.
type randomModel struct {
	dice
	project      project
	folder, path string
	human        map[string]string
	single       bool
}

func (m *randomModel) write() {
	m.path = "res://" + m.folder + "/" + oneOf(m.dice, "model", "model", "Cube", "old.v2")
	ending, data := ".obj", m.wavefront()
	if !m.oneIn(8) {
		g := gltfMaker{dice: m.dice, lists: map[string][]object{}}
		ending, data = g.file()
		m.human, m.single = g.human, g.single
	}
	m.path += ending
	m.project.write(m.path, data)
	if ending == ".obj" && m.oneIn(2) {
		m.writeOptions("wavefront_obj", object{
			"scale_mesh": m.vector(-2, 2), "offset_mesh": m.vector(-2, 2), "force_disable_mesh_compression": m.oneIn(2),
		})
		m.writeScene("ArrayMesh", "[node name=\"Top\" type=\"MeshInstance3D\"]\nmesh = ExtResource(\"1\")\n")
		return
	}
	options, byNode := m.fileOptions(), object{}
	if m.single {
		delete(options, "nodes/import_as_skeleton_bones") // Godot loses all nodes if the root is a bone,
		delete(options, "nodes/apply_root_scale")         // and does not scale the root's mesh
		delete(options, "nodes/root_scale")
	}
	m.writeOptions("scene", options)
	for path, n := range m.nodes() {
		if chosen := m.nodeOptions(n); len(chosen) > 0 {
			byNode["PATH:"+path] = chosen
		}
	}
	options["_subresources"] = object{"nodes": byNode, "meshes": m.sometimes(2, object{
		"model_Cube": object{"save_to_file/enabled": true, "save_to_file/path": "res://" + m.folder + "/cube.res"},
	})}
	m.writeOptions("scene", options)
	m.writeScene("PackedScene", m.use())
}

func (m *randomModel) writeScene(kind, nodes string) {
	m.project.write(m.folder+"/scene.tscn",
		fmt.Appendf(nil, "[gd_scene format=3]\n[ext_resource type=%q path=%q id=\"1\"]\n%s", kind, m.path, nodes))
}

func (m *randomModel) wavefront() (text []byte) {
	vertices := 0
	for range 1 + m.IntN(4) {
		text = fmt.Appendf(text, "%s\n",
			oneOf(m.dice, "", "g part", "usemtl paint", "o "+m.name(), "o "+m.name(), "o "+m.name()))
		for range 5 {
			v := m.vector(-2, 2)
			text = fmt.Appendf(text, "v %g %g  %g%s\n", v[0], v[1], v[2], oneOf(m.dice, "", "\r", " 1"))
			vertices = vertices + 1
		}
		text = fmt.Appendf(text, "vt 0 0\nvn 0 1 0\ns off\nl 1 2\nf")
		for _, corner := range m.Perm(5)[:3+m.IntN(3)] {
			text = fmt.Appendf(text, " %d/1/1", oneOf(m.dice, vertices-corner, -1-corner))
		}
		text = append(text, '\n')
	}
	return text
}

// sometimes keeps each option with a chance of one in n.
func (d dice) sometimes(n int, options object) object {
	for _, key := range slices.Sorted(maps.Keys(options)) {
		if !d.oneIn(n) {
			delete(options, key)
		}
	}
	return options
}

// spelled is a value in Godot's syntax.
type spelled string

func spell(value any) string {
	switch v := value.(type) {
	case string:
		return tscn.MakeString(v).String()
	case geom.Vec3:
		return tscn.MakeVec3(v).String()
	case object:
		var entries []string
		for _, key := range slices.Sorted(maps.Keys(v)) {
			entries = append(entries, spell(key)+": "+spell(v[key]))
		}
		return "{\n" + strings.Join(entries, ",\n") + "\n}"
	}
	return fmt.Sprint(value)
}

func (m *randomModel) writeOptions(importer string, options object) {
	text := fmt.Appendf(nil, "[remap]\nimporter=%q\nimporter_version=1\n[params]\n", importer)
	for _, key := range slices.Sorted(maps.Keys(options)) {
		text = fmt.Appendf(text, "%s=%s\n", key, spell(options[key]))
	}
	m.project.write(m.path+".import", text)
}

func (m *randomModel) fileOptions() object {
	options := m.sometimes(8, object{
		"nodes/root_type": oneOf(m.dice, "Node3D", "Node", "MeshInstance3D", "RigidBody3D", "Area3D", "Door",
			"res://door.gd"), "nodes/root_name": oneOf(m.dice, "Scene Root", "Named", "a.b"),
		"nodes/root_script": oneOf[spelled](m.dice, `Resource("res://door.gd")`,
			`Resource("res://plain.gd")`),
		"nodes/import_as_skeleton_bones": m.oneIn(2),
		"nodes/use_name_suffixes":        false, "nodes/use_node_type_suffixes": false, "animation/import": false,
		"animation/import_rest_as_RESET": true,
		"meshes/generate_lods":           false, "meshes/force_disable_compression": true,
		"animation/remove_immutable_tracks": false,
	})
	if m.oneIn(4) {
		options["nodes/root_scale"], options["nodes/apply_root_scale"] = m.between(0.2, 3), !m.oneIn(3)
	}
	if !m.oneIn(10) {
		options["gltf/naming_version"] = m.IntN(3)
	}
	return options
}

func (m *randomModel) nodeOptions(n model.Node) object {
	switch class := n.Class(); {
	case class == "Skeleton3D" && m.human != nil && n.Properties().Text("bones/20/name") != "":
		boneMap := `Object(BoneMap,"profile":Object(SkeletonProfileHumanoid,"script":null)`
		for _, bone := range slices.Sorted(maps.Keys(m.human)) {
			boneMap += fmt.Sprintf(`,"bone_map/%s":&%q`, bone, m.human[bone])
		}
		const renamer, fixer = "retarget/bone_renamer/", "retarget/rest_fixer/"
		options := m.sometimes(5, object{
			renamer + "rename_bones": false, renamer + "unique_node/make_unique": false, renamer +
				"unique_node/skeleton_name": "Bones",
			fixer + "apply_node_transforms": false, fixer + "normalize_position_tracks": false, fixer +
				"reset_all_bone_poses_after_import": false,
			fixer + "overwrite_axis": false, fixer + "retarget_method": m.IntN(3), fixer +
				"keep_global_rest_on_leftovers": false,
			fixer + "fix_silhouette/filter": spelled(`[&"LeftFoot", &"Hips"]`), fixer +
				"fix_silhouette/threshold": 60.0, fixer + "fix_silhouette/base_height_adjustment": 0.25,
		})
		if options[fixer+"reset_all_bone_poses_after_import"] != nil {
			delete(options, fixer+"fix_silhouette/base_height_adjustment") // the two together are a known difference
		}
		// The modifier needs the new names, and makes Godot pass over the skeleton's next sibling.
		if parent, _ := n.Parent(); options[renamer+"rename_bones"] != nil ||
			len(slices.Collect(parent.Children())) > 1 {
			options[fixer+"retarget_method"] = m.IntN(2)
		}
		options["retarget/bone_map"], options[fixer+"fix_silhouette/enable"] = spelled(boneMap+")"), m.oneIn(2)
		m.human = nil
		return options
	case class == "MeshInstance3D" && m.oneIn(5):
		options := m.sometimes(2, object{
			"physics/body_type": m.IntN(3), "physics/layer": 1 + m.IntN(9), "primitive/size": m.vector(1,
				3), "primitive/radius": m.between(0.2, 1),
			"primitive/height": m.between(0.5, 3), "primitive/position": m.vector(-1,
				1), "primitive/rotation": m.vector(-90, 90),
		})
		options["generate/physics"] = true
		if options["physics/body_type"] == 1 || m.oneIn(2) {
			options["physics/shape_type"] = 1 + m.IntN(6) // convex pieces are a known difference
		}
		return options
	case class == "MeshInstance3D":
		return m.sometimes(25, object{
			"import/skip_import": true, "generate/navmesh": 1 + m.IntN(2), "generate/occluder": 1 + m.IntN(2),
		})
	case class == "Skeleton3D", class == "AnimationPlayer":
		return m.sometimes(30, object{"import/skip_import": true})
	}
	return m.sometimes(30, object{
		"import/skip_import": true, "node/node_type": oneOf(m.dice, "Marker3D",
			"Door"), "node/script": spelled(`Resource("res://door.gd")`),
	})
}

// nodes gives what Scenescope makes of the model below its root, by path. Names that Godot makes up
// are left out, since no file can refer to them.
func (m *randomModel) nodes() iter.Seq2[string, model.Node] {
	scene, err := model.NewProject(os.DirFS(m.project.dir)).Load(m.project.t.Context(), m.path)
	if err != nil {
		m.project.t.Fatal(err)
	}
	return func(yield func(string, model.Node) bool) {
		for n := range scene.Root().Subtree() {
			if _, path, below := strings.Cut(n.Path(), "/"); below && !strings.Contains(path, "@") && !yield(path, n) {
				return
			}
		}
	}
}

// use instances or inherits the model, moves some of its nodes, and hangs a node from each bone.
func (m *randomModel) use() string {
	text, top := "[node name=\"Top\" instance=ExtResource(\"1\")]\n", "./"
	if m.oneIn(2) {
		text = "[node name=\"Top\" type=\"Node3D\"]\n[node name=\"Model\" parent=\".\" instance=ExtResource(\"1\")]\n"
		top = "Model/"
	}
	for path, n := range m.nodes() {
		if m.oneIn(8) && n.Class() != "AnimationPlayer" {
			parent := strings.TrimSuffix(top+strings.TrimSuffix(path, n.Name()), "/")
			text += fmt.Sprintf("[node name=%q parent=%q]\ntransform = %s\n", n.Name(), parent,
				tscn.MakeTransform(m.turn()))
		}
		for i := 0; n.Properties().Text(fmt.Sprintf("bones/%d/name", i)) != ""; i++ {
			text += fmt.Sprintf("[node name=\"On%d\" type=\"BoneAttachment3D\" parent=%q]\nbone_name = %q\n", i,
				top+path, n.Properties().Text(fmt.Sprintf("bones/%d/name", i)))
		}
	}
	return text
}
