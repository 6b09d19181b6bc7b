package fbx

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/filetest"
)

const builtIn = "fbx/importer=0\n"

// ascii is a file in metres. Each connection is "child,parent" or "child,parent,property".
func ascii(objects string, connections ...string) string {
	text := `; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400 }
GlobalSettings: { Properties70: { P: "UnitScaleFactor", "double", "Number", "",100 } }
Objects: {` + objects + "}\nConnections: {\n"
	for _, c := range connections {
		text += `C: "OO",` + c + "\n"
	}
	return text + "}\n"
}

// model has properties such as "Lcl Translation=1,2,3".
func model(id int, name string, properties ...string) string {
	return described(fmt.Sprintf(`Model: %d, "Model::%s", "Mesh"`, id, name), "", properties...)
}

func described(header, members string, properties ...string) string {
	text := header + " {\n" + members + "\nProperties70: {\n"
	for _, p := range properties {
		name, values, _ := strings.Cut(p, "=")
		text += fmt.Sprintf("P: %q, \"\", \"\", \"\",%s\n", name, values)
	}
	return text + "}\n}\n"
}

const square = `Geometry: 9, "Geometry::", "Mesh" {
	Vertices: *12 { a: 0,0,0,1,0,0,1,1,0,0,1,0 }
	PolygonVertexIndex: *4 { a: 0,1,2,-4 }
	LayerElementUV: 0 {
		MappingInformationType: "ByPolygonVertex"
		ReferenceInformationType: "IndexToDirect"
		UV: *4 { a: 0,0,0.5,0.25 }
		UVIndex: *4 { a: 1,0,0,0 }
	}
}
`

func read(t testing.TB, name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// The outlines are those of Godot 4.6.
func TestTheTreeIsGodots(t *testing.T) {
	const skeleton = "Armature/Skeleton3D"
	for _, c := range []struct{ file, params, want string }{
		{"mesh_named_as_bone.fbx", "", "Armature:Node S:Skeleton S/Body2:MeshInstance S/Head2:MeshInstance " +
			"Skin2:MeshInstance"},
		{"rig_with_props.fbx", "", "Armature:Node S:Skeleton S/Sword:BoneAttachment S/Sword/Sword:MeshInstance " +
			"S/Sword/Sword/Gem:MeshInstance S/Ring:BoneAttachment S/Ring/Ring:MeshInstance S/Hat:BoneAttachment " +
			"S/Hat/Hat:MeshInstance S/Body:MeshInstance"},
		{"rig_with_props.fbx", "fbx/naming_version=1", "Armature:Node S:Skeleton S/Sword:BoneAttachment " +
			"S/Sword/Sword:MeshInstance S/Gem:BoneAttachment S/Gem/Gem:MeshInstance S/Ring:BoneAttachment " +
			"S/Ring/Ring:MeshInstance S/Hat:BoneAttachment S/Hat/Hat:MeshInstance S/Body:MeshInstance"},
	} {
		file, fault := Import(filetest.Job(builtIn+c.params, nil), read(t, c.file))
		filetest.Expect(t, file, fault, "bind_count")
		if got := strings.ReplaceAll(filetest.Outline(file), skeleton, "S"); got != c.want {
			t.Errorf("%s %s:\n got %s\nwant %s", c.file, c.params, got, c.want)
		}
	}
}

var contents = []struct {
	name, params, data string
	want               []string
}{
	{"UVs are flipped", "", ascii(model(1, "A")+square, "9,1"), []string{"PackedFloat32Array(0.5, 0.75, 0, 1,"}},
	{
		"centimetres scale vertices and places", "",
		strings.Replace(ascii(model(1, "A", "Lcl Translation=100,0,0")+square, "9,1"), `"",100`, `"",50`, 1),
		[]string{"AABB(0, 0, 0, 0.5, 0.5,", "Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 50, 0, 0)"},
	},
	{
		"the origin moves to the pivot", "",
		ascii(model(1, "A", "RotationPivot=1,0,0", "ScalingPivot=1,0,0")+square, "9,1"),
		[]string{"AABB(-1, 0, 0, 1, 1,", "0, 0, 1, 1, 0, 0)"},
	},
	{
		"a shared mesh loses its geometric transform", "",
		ascii(model(1, "A", "GeometricTranslation=5,0,0")+model(2, "A")+square, "9,1", "9,2"),
		[]string{"AABB(0, 0, 0, 1, 1,", `name="A2"`},
	},
	{
		"a helper keeps it", "fbx/allow_geometry_helper_nodes=true",
		ascii(model(1, "A", "GeometricTranslation=5,0,0")+square, "9,1"),
		[]string{`name="GeometryTransformHelper" type="MeshInstance3D" parent="A"`, "0, 0, 1, 5, 0, 0)"},
	},
	{
		"a child ignores its parent's scale", "",
		ascii(model(1, "A", "Lcl Scaling=4,4,4")+model(2, "B", "InheritType=2"), "2,1"),
		[]string{"Transform3D(0.25, 0, 0, 0, 0.25,"},
	},
	{
		"an uneven scale needs a helper", "fbx/allow_geometry_helper_nodes=true",
		ascii(model(1, "A", "Lcl Scaling=1,2,3")+model(2, "B", "InheritType=2")+model(3, "C"), "2,1", "3,1"),
		[]string{`name="B" type="Node3D" parent="A"`, `name="C" type="Node3D" parent="A/ScaleHelper"`},
	},
	{
		"a texture is sought in the usual folders", "",
		ascii(model(1, "A")+square+described(`Material: 2, "Material::Oak", ""`, "", "DiffuseColor=0,0,0")+
			described(`Texture: 3, "Texture::", ""`, `FileName: "C:\art\oak.png"`), "9,1", "2,1", `3,2,"DiffuseColor"`),
		[]string{`path="res://Textures/oak.png"`, "albedo_color = Color(1, 1, 1, 1)"},
	},
	{
		"an embedded one is decoded", "",
		ascii(model(1, "A")+square+`Material: 2, "Material::Oak", "" {}
			Texture: 3, "Texture::", "" { RelativeFilename: "oak.png" }
			Video: 4, "Video::", "" { Content: , "QUJD", "REU=" }`, "9,1", "2,1", `3,2,"DiffuseColor"`, "4,3"),
		[]string{"PortableCompressedTexture2D", "AFAAAAQUJDREU="}, // a length of 5, and ABCDE
	},
}

func TestContents(t *testing.T) {
	for _, c := range contents {
		t.Run(c.name, func(t *testing.T) {
			file, fault := Import(filetest.Job(builtIn+c.params, map[string]string{"Textures/oak.png": ""}), c.data)
			filetest.Expect(t, file, fault, c.want...)
		})
	}
}

func TestRefusals(t *testing.T) {
	binary := read(t, "lights.fbx")
	for _, c := range []struct{ data, code, cause string }{
		{binary[:len(binary)/2], "damaged-file", "cut short"},
		{"Objects: {\nModel: 1 {\n", "damaged-file", ":3:1: error: the file is damaged: it was cut short"},
		{ascii(model(1, "A")+model(2, "B"), "1,2", "2,1"), "damaged-file", "its own ancestor"},
		{ascii(model(1, "A")+strings.Replace(square, "-4", "-9", 1), "9,1"), "damaged-file", "vertex 8, but has 4"},
		{strings.Repeat("A: {", 300), "limit", "256 levels"},
		{"FBXHeaderExtension: { FBXVersion: 5000 }", "unsupported-model", "too old"},
	} {
		_, fault := Import(filetest.Job(builtIn, nil), c.data)
		if fault == nil || fault.Code != c.code || !strings.Contains(fault.Error(), c.cause) {
			t.Errorf("want %s, got %v", c.cause, fault)
		}
	}
}

func TestAConcavePolygonKeepsItsArea(t *testing.T) {
	outline := []geom.Vec3{{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 2}, {3, 2}, {3, 3}, {0, 3}}
	for first := range outline {
		g := geometry{positions: outline, starts: []int32{0, int32(len(outline))}, baked: geom.Identity()}
		for i := range outline {
			g.corners = append(g.corners, uint32((first+i)%len(outline)))
		}
		area, list := 0.0, g.triangulate([]int32{0})
		at := func(i int) geom.Vec3 { return outline[g.corners[list[i].index]] }
		for i := 0; i < len(list); i += 3 {
			area += math.Abs(float64(geom.Cross(at(i+1).Sub(at(i)), at(i+2).Sub(at(i)))[2])) / 2
		}
		if area != 7 || len(list) != 18 {
			t.Errorf("from corner %d: %d corners with the area %v", first, len(list), area)
		}
	}
}

func FuzzImport(f *testing.F) {
	for _, c := range contents {
		f.Add(c.params, c.data)
	}
	for _, name := range []string{"lights.fbx", "shape_keys.fbx", "rig_with_props.fbx"} {
		f.Add("nodes/import_as_skeleton_bones=true", read(f, name))
	}
	f.Fuzz(func(t *testing.T, params, data string) {
		file, fault := Import(filetest.Job(params, nil), data)
		filetest.Sound(t, file, fault)
	})
}
