package obj_test

import (
	"strings"
	"testing"

	"github.com/scenescope/scenescope/model/internal/filetest"
	"github.com/scenescope/scenescope/model/internal/obj"
)

const (
	twoObjects = "# a note\r\nmtllib paint.mtl\r\nv 0 0 0\nv 1 0 0\nv\t1 2 0\nv 0 2 3\nv 9 9 9\no Wall-col\n" +
		"usemtl Glass\nf 1/1/1 2//1 \\\n 3 4\no Door\nf -5 -4 -2\n"
	library = "newmtl Glass\nKd 1 0.5 0\nd 0.25\n"
)

func TestMesh(t *testing.T) {
	job := filetest.Job("scale_mesh=Vector3(2, 1, 1)\noffset_mesh=Vector3(0, 5, 0)",
		map[string]string{"paint.mtl": library})
	file, fault := obj.Mesh(job, twoObjects)
	filetest.Expect(t, file, fault, `[gd_resource type="ArrayMesh"]`, "AABB(0, 5, 0, 2, 2, 3)", `"index_count": 6`,
		`"index_count": 3`, "Color(1, 0.5, 0, 0.25)\ntransparency = 1")
}

func TestALineMayEndWithACarriageReturnAlone(t *testing.T) {
	old := strings.NewReplacer("\r\n", "\r", "\n", "\r").Replace
	file, fault := obj.Mesh(filetest.Job("", map[string]string{"paint.mtl": old(library)}), old(twoObjects))
	filetest.Expect(t, file, fault, "AABB(0, 0, 0, 1, 2, 3)", `"index_count": 6`, "Color(1, 0.5, 0, 0.25)")
}

func TestScene(t *testing.T) {
	file, fault := obj.Scene(filetest.Job("", nil), twoObjects)
	if fault != nil {
		t.Fatal(fault)
	}
	if got := filetest.Outline(file); got != "Wall:MeshInstance Wall/StaticBody3D:StaticBody "+
		"Wall/StaticBody3D/CollisionShape3D:CollisionShape Door:MeshInstance" {
		t.Error(got)
	}
	if len(file.Problems) != 1 || !strings.Contains(file.Problems[0].Message, "paint.mtl") {
		t.Errorf("want a warning about the missing colours, got %v", file.Problems)
	}
}

func TestObjectsOfOneNameAreCountedOn(t *testing.T) {
	data := "v 0 0 0\n"
	for name := range strings.FieldsSeq("A A3 A A A B09 B09") {
		data += "o " + name + "\nf 1 1 1\n"
	}
	file, fault := obj.Scene(filetest.Job("", nil), data)
	if fault != nil {
		t.Fatal(fault)
	}
	if got := strings.ReplaceAll(filetest.Outline(file), ":MeshInstance", ""); got != "A A3 A2 A4 A5 B09 B10" {
		t.Error(got)
	}
}

func TestDamage(t *testing.T) {
	for _, c := range []struct {
		data, cause string
		line        int
	}{
		{"v 0 0 0\nv 1,5 0 0\n", "three numbers", 2},
		{"v 0 0 0\n\nf 1 1 2\n", "vertex 2", 3},
		{"v 0 0 0\nf 1 1\n", "three corners", 2},
		{"d\x86\x01\x00", "no vertices", 0},
	} {
		_, fault := obj.Mesh(filetest.Job("", nil), c.data)
		if fault == nil || fault.Line != c.line || !strings.Contains(fault.Message, c.cause) {
			t.Errorf("%q: got %v, want %q on line %d", c.data, fault, c.cause, c.line)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(twoObjects, library)
	f.Fuzz(func(t *testing.T, data, library string) {
		beside := map[string]string{"paint.mtl": library}
		file, fault := obj.Mesh(filetest.Job("", beside), data)
		filetest.Sound(t, file, fault)
		file, fault = obj.Scene(filetest.Job("", beside), data)
		filetest.Sound(t, file, fault)
	})
}
