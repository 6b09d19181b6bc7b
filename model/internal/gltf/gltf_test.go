package gltf_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/model/internal/filetest"
	"github.com/scenescope/scenescope/model/internal/gltf"
)

// buffer holds four corners, the last far away, and then the indices 0, 1, 2 and 9.
func buffer() []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, [12]float32{0, 0, 0, 1, 0, 0, 0, 2, 3, 9, 9, 9})
	return append(data, 0, 1, 2, 9)
}

const (
	geometry = `"bufferViews":[{"byteLength":48},{"byteOffset":48,"byteLength":4}],"accessors":[
		{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
		{"bufferView":1,"componentType":5121,"count":3,"type":"SCALAR"},
		{"bufferView":1,"byteOffset":1,"componentType":5121,"count":3,"type":"SCALAR"},
		{"componentType":5126,"count":4,"type":"VEC3","sparse":{"count":1,"indices":
			{"bufferView":1,"componentType":5121},"values":{"bufferView":0,"byteOffset":36}}},
		{"bufferView":0,"byteOffset":24,"componentType":5126,"count":1,"type":"VEC3"},
		{"bufferView":0,"componentType":5126,"count":5,"type":"VEC3"},
		{"componentType":5126,"count":100000000,"type":"VEC3"},
		{"componentType":5126,"count":4000000000,"type":"VEC3"}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}]`
	oneMesh = `"nodes":[{"name":"A","mesh":0}]`
	rigged  = `"nodes":[{"name":"Rig","children":[1,4]},{"name":"Hip","children":[2]},{"name":"Hand.L",
		"children":[3]},{"name":"Sword","mesh":0},
		{"name":"Body","mesh":0,"skin":0}],"skins":[{"joints":[1,2]}]`
)

// model is a document with that geometry. Members that come later replace it.
func model(members string) string {
	return `{"asset":{"version":"2.0"},"buffers":[{"uri":"data:;base64,` + base64.StdEncoding.EncodeToString(buffer()) +
		`"}],` + geometry + "," + members + "}"
}

func withPrimitive(members string) string {
	return strings.Replace(model(oneMesh), `"attributes":{"POSITION":0},"indices":1`, members, 1)
}

func glb(members string) string {
	text := `{"buffers":[{}],` + geometry + "," + members + "}"
	size := func(n int) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(n))) }
	return gltf.Magic + size(2) + size(0) + size(len(text)) + "JSON" + text + size(len(buffer())) + "BIN\x00" +
		string(buffer())
}

var trees = []struct{ name, params, members, want string }{
	{"names are unique in the file", "",
		`"nodes":[{"name":"Cube.001","children":[1]},{"name":"Cube_001"},{"mesh":0},{},{"name":"Skeleton3D"}]`,
		"Cube_001:Node Cube_001/Cube_0012:Node Mesh:MeshInstance Node:Node Skeleton3D2:Node"},
	{"nodes are named before meshes", "", `"nodes":[{"name":"model_mesh"}]`, "model_mesh:Node"},
	{
		"integers may have a fraction of zero", "",
		`"scene":0e0,"scenes":[{"nodes":[0.0]}],"nodes":[{"name":"1e0 \\2e0","mesh":0.0}]`, `1e0 \2e0:MeshInstance`,
	},
	{
		"version 0 names", "gltf/naming_version=0", `"nodes":[{"name":"model"},{"mesh":0},{"camera":0}],"cameras":[{}]`,
		"model2:Node Mesh2:MeshInstance Camera3D2:Camera",
	},
	{"version 2 attachment", "", rigged,
		"Rig:Node Rig/Skeleton3D:Skeleton Rig/Skeleton3D/Hand_L:BoneAttachment " +
			"Rig/Skeleton3D/Hand_L/Sword:MeshInstance Rig/Skeleton3D/Body:MeshInstance"},
	{"version 1 attachment", "gltf/naming_version=1", rigged,
		"Rig:Node Rig/Skeleton3D:Skeleton Rig/Skeleton3D/Sword:BoneAttachment " +
			"Rig/Skeleton3D/Sword/Sword:MeshInstance Rig/Skeleton3D/Body:MeshInstance"},
	{"a joint with a mesh", "", `"nodes":[{"name":"J","mesh":0,"children":[1]},{"name":"K"}],"skins":[{"joints":[0]}]`,
		"Skeleton3D:Skeleton Skeleton3D/J:BoneAttachment Skeleton3D/J/J:MeshInstance Skeleton3D/J/J/K:Node"},
	{"sibling skins merge", "",
		`"nodes":[{},{},{"name":"M","mesh":0,"skin":1,"children":[3]},{"name":"Kid"}],"skins":[{"joints":[0]},
			{"joints":[1]}]`,
		"Skeleton3D:Skeleton Skeleton3D/M:MeshInstance M:Node M/Kid:Node"},
	{
		"cousin joints take in their parents", "",
		`"nodes":[{"children":[1]},{},{"children":[3]},{}],"skins":[{"joints":[1,3]}]`, "Skeleton3D:Skeleton",
	},
	{
		"everything as bones", "nodes/import_as_skeleton_bones=true", oneMesh,
		"Skeleton3D:Skeleton Skeleton3D/A:BoneAttachment Skeleton3D/A/A:MeshInstance",
	},
	{"single root", "", `"extensionsUsed":["GODOT_single_root"],"nodes":[{"children":[1]},{"name":"B"}]`, "B:Node"},
	{"animation", "", oneMesh + `,"animations":[{}]`, "A:MeshInstance AnimationPlayer:AnimationPlayer"},
	{"animation off", "animation/import=false", oneMesh + `,"animations":[{}]`, "A:MeshInstance"},
	{"suffixes", "",
		`"nodes":[{"name":"A-noimp"},{"name":"N-navmesh","mesh":0},{"name":"O-occonly","mesh":0},
			{"name":"C$vehicle"},{"name":"W-CONVCOL.001","mesh":0}]`,
		"N:NavigationRegion C:VehicleBody C/C:Node W_001:MeshInstance W_001/StaticBody3D:StaticBody " +
			"W_001/StaticBody3D/CollisionShape3D:CollisionShape OccluderInstance3D:OccluderInstance"},
	{"a mesh keeps its name from its collider", "", `"nodes":[{"name":"W-colonly","mesh":0},{"name":"W"}]`,
		"@StaticBody3D@00001:StaticBody @StaticBody3D@00001/CollisionShape3D:CollisionShape W:Node"},
	{"the first to lose its suffix gets the name", "",
		`"nodes":[{"name":"W-colonly","mesh":0},{"name":"W-col","mesh":0},{"name":"W_wheel"}]`,
		"W:StaticBody W/CollisionShape3D:CollisionShape W-col:MeshInstance W-col/StaticBody3D:StaticBody " +
			"W-col/StaticBody3D/CollisionShape3D:CollisionShape " +
			"@VehicleWheel3D@00001:VehicleWheel @VehicleWheel3D@00001/W:Node"},
	{
		"type suffixes off", "nodes/use_node_type_suffixes=false",
		`"nodes":[{"name":"A-noimp"},{"name":"B-col","mesh":0}]`, "B-col:MeshInstance",
	},
	{"all suffixes off", "nodes/use_name_suffixes=false", `"nodes":[{"name":"A-noimp"}]`, "A-noimp:Node"},
	{"a skeleton is renamed after its sibling is skipped",
		`_subresources={"nodes":{"PATH:A":{"import/skip_import":true},"PATH:Skeleton3D":{"retarget/bone_map":
			Object(BoneMap,"profile":null)}}}`,
		`"nodes":[{"name":"A"},{}],"skins":[{"joints":[1]}]`, "GeneralSkeleton:Skeleton"},
	{"node options",
		`_subresources={"nodes":{"PATH:A/B":{"import/skip_import":true},"PATH:A":
			{"generate/navmesh":1,"generate/occluder":1}}}`,
		`"nodes":[{"name":"A","mesh":0,"children":[1]},{"name":"B"}]`,
		"A:MeshInstance A/NavigationRegion3D:NavigationRegion OccluderInstance3D:OccluderInstance"},
}

func TestTree(t *testing.T) {
	for _, c := range trees {
		t.Run(c.name, func(t *testing.T) {
			file, fault := gltf.Import(filetest.Job(c.params, nil), model(c.members))
			if fault != nil {
				t.Fatal(fault)
			}
			if got := filetest.Outline(file); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

var contents = []struct{ name, params, data, want string }{
	{"unused vertices are left out", "", model(oneMesh), "AABB(0, 0, 0, 1, 2, 3)"},
	{"faces turn clockwise", "", model(oneMesh), `"index_data": PackedByteArray("AAACAAEA")`},
	{"glb", "", glb(oneMesh), "AABB(0, 0, 0, 1, 2, 3)"},
	{"buffer in a file", "", model(oneMesh + `,"buffers":[{"uri":"a%20b.bin"}]`), "AABB(0, 0, 0, 1, 2, 3)"},
	{"strip", "", withPrimitive(`"attributes":{"POSITION":0},"mode":5`), `"index_count": 6`},
	{"a loop is read as a list", "", withPrimitive(`"attributes":{"POSITION":0},"mode":2`), `"index_count": 4`},
	{
		"sparse morph target", "", withPrimitive(`"attributes":{"POSITION":0},"indices":1,"targets":[{"POSITION":3}]`),
		"AABB(0, 0, 0, 9, 9, 9)",
	},
	{"applied root scale", "nodes/root_scale=2.0", model(oneMesh), "AABB(0, 0, 0, 2, 4, 6)"},
	{
		"root scale", "nodes/root_scale=2.0\nnodes/apply_root_scale=false", model(oneMesh),
		"Transform3D(2, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0)",
	},
	{
		"root type", "nodes/root_type=\"Area3D\"\nnodes/root_name=\"Zone\"", model(oneMesh),
		`[node name="Zone" type="Area3D"]`,
	},
	{
		"matrix", "", model(`"nodes":[{"matrix":[0,1,0,0,-1,0,0,0,0,0,1,0,4,5,6,1]}]`),
		"Transform3D(0, -1, 0, 1, 0, 0, 0, 0, 1, 4, 5, 6)",
	},
	{
		"reset", "",
		model(
			oneMesh +
				`,"animations":[{"name":"RESET","channels":[{"target":{"node":0,"path":"translation"}}],
					"samplers":[{"output":4}]}]`), "1, 0, 2, 3)",
	},
	{"light", "",
		model(
			`"nodes":[{"extensions":{"KHR_lights_punctual":{"light":0}}}],"extensions":{"KHR_lights_punctual":
				{"lights":[{"type":"spot"}]}}`),
		"spot_range = 4096.0\nspot_angle = 45.0"},
	{"glass", "",
		strings.Replace(
			model(
				oneMesh+
					`,"materials":[{"alphaMode":"BLEND","pbrMetallicRoughness":{"baseColorFactor":
						[1,0,0.214041,0.25]}}]`), `"indices":1`, `"material":0`, 1),
		"albedo_color = Color(1, 0, 0.49999985, 0.25)\ntransparency = 4"},
}

func TestContents(t *testing.T) {
	for _, c := range contents {
		t.Run(c.name, func(t *testing.T) {
			file, fault := gltf.Import(filetest.Job(c.params, map[string]string{"a b.bin": string(buffer())}), c.data)
			filetest.Expect(t, file, fault, c.want)
		})
	}
}

func TestRefusals(t *testing.T) {
	var chain strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&chain, `{"children":[%d]},`, i+1)
	}
	for _, c := range []struct{ data, code, cause string }{
		{"<html>", "damaged-file", "not glTF"},
		{glb(oneMesh)[:90], "damaged-file", "cut short"},
		{`{"asset":{"version":"1.0"},"nodes":{}}`, "unsupported-model", "glTF 1"},
		{model(`"extensionsRequired":["KHR_draco_mesh_compression"]`), "unsupported-model", "draco"},
		{model(`"extensionsRequired":["EXT_meshopt_compression"]`), "unsupported-model", "meshopt"},
		{withPrimitive(`"attributes":{"POSITION":0},"mode":6`), "unsupported-model", "fan"},
		{model(oneMesh + `,"buffers":[{"uri":"lost.bin"}]`), "missing-file", "lost.bin"},
		{model(`"nodes":[{"mesh":7}]`), "damaged-file", "mesh 7"},
		{model(`"nodes":[{"children":[1]},{"children":[0]}]`), "damaged-file", "own ancestor"},
		{model(`"nodes":[{"children":[1,1]},{}]`), "damaged-file", "two parents"},
		{model(`"nodes":[` + chain.String() + `{}]`), "limit", "4096"},
		{withPrimitive(`"attributes":{"POSITION":0},"indices":2`), "damaged-file", "vertex 9"},
		{withPrimitive(`"attributes":{"POSITION":5}`), "damaged-file", "fewer bytes"},
		{withPrimitive(`"attributes":{"POSITION":6}`), "limit", "far more vertices"},
		{withPrimitive(`"attributes":{"POSITION":7}`), "limit", "50 million"},
	} {
		_, fault := gltf.Import(filetest.Job("", nil), c.data)
		if fault == nil || fault.Code != c.code || !strings.Contains(fault.Message, c.cause) {
			t.Errorf("got %v, want %s about %q", fault, c.code, c.cause)
		}
	}
}

func TestExtremeNumbers(t *testing.T) {
	for _, data := range []string{
		model(rigged), withPrimitive(`"attributes":{"POSITION":3},"mode":5,"targets":[{"POSITION":0}]`),
		strings.Replace(model(oneMesh), `"byteLength":48`, `"buffer":0,"byteOffset":0,"byteStride":12,"byteLength":48`,
			1),
	} {
		for changed := range filetest.Extremes(data) {
			file, fault := gltf.Import(filetest.Job("", nil), changed)
			filetest.Sound(t, file, fault)
		}
	}
}

func FuzzImport(f *testing.F) {
	for _, c := range trees {
		f.Add(c.params, model(c.members))
	}
	for _, c := range contents {
		f.Add(c.params, c.data)
	}
	f.Add(
		`_subresources={"nodes":{"PATH:Rig/Skeleton3D":{"retarget/bone_map":
			Object(BoneMap,"bone_map/Hips":"Hip")},"PATH:Rig/Skeleton3D/Body":
				{"generate/physics":true}}}`, model(rigged))
	f.Add(`animation/import_rest_as_RESET=true
		_subresources={"nodes":{"PATH:Rig/Skeleton3D":{"retarget/bone_map":Object(BoneMap,"bone_map/Hips":"Hip",
			"bone_map/Spine":"Hand.L"),
		"retarget/rest_fixer/fix_silhouette/enable":true,"retarget/rest_fixer/retarget_method":2}}}`, model(rigged))
	f.Add("",
		model(
			`"nodes":[{"extensions":{"OMI_physics_body":{"collider":{"shape":0},"trigger":{}}}}],"extensions":
				{"OMI_physics_shape":{"shapes":[{"type":"convex","convex":{"mesh":0}}]}}`))
	f.Fuzz(func(t *testing.T, params, data string) {
		file, fault := gltf.Import(filetest.Job(params, nil), data)
		filetest.Sound(t, file, fault)
	})
}
