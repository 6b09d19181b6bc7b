package model_test

import (
	"slices"
	"testing"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

func parsedValue(t *testing.T, text string) tscn.Value {
	t.Helper()
	value, err := tscn.ParseValue(text)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestEveryClassHasDefaultsThatItsPropertiesAccept(t *testing.T) {
	for _, name := range model.Subclasses("Node", "Resource") {
		class, _ := model.ClassNamed(name)
		for _, p := range class.Properties() {
			if p.Default.Present() && p.Type != tscn.Absent && !p.Accepts(p.Default) {
				t.Errorf("%s.%s is a %s, but starts as %s", name, p.Name, p.Type, p.Default)
			}
		}
	}
}

func TestPropertiesAreFoundByPatternAndJudgedAsGodotDoes(t *testing.T) {
	mesh, _ := model.ClassNamed("MeshInstance")
	if p, ok := mesh.Property("surface_material_override/12"); !ok || !slices.Contains(p.Classes, "ShaderMaterial") {
		t.Errorf("a surface's material is %+v", p)
	}
	if _, ok := mesh.Property("surface_material_override/x"); ok {
		t.Error("a surface's number may be a letter")
	}
	for _, c := range []struct {
		class, property, value string
		want                   model.Verdict
	}{
		{"CSGCylinder3D", "sides", "2", model.Refused},
		{"CSGCylinder3D", "sides", "100", model.Taken},
		{"BoxShape3D", "size", "Vector3(1, -0.00001, 1)", model.Refused},
		{"BoxShape3D", "size", "Vector3(1, 0, 1)", model.Taken},
		{"SphereMesh", "radial_segments", "3", model.Clamped},
		{"RigidBody3D", "center_of_mass", "Vector3(-20, 0, 0)", model.Taken},
	} {
		class, _ := model.ClassNamed(c.class)
		if p, _ := class.Property(c.property); p.Judge(parsedValue(t, c.value)) != c.want {
			t.Errorf("%+v is judged otherwise", c)
		}
	}
}

// The expected transforms are those that Godot 4.6.3 saves after the same assignments.
func TestAPoseKeepsRotationAndScaleApart(t *testing.T) {
	for want, assignments := range map[string][]string{
		"Transform3D(0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0)": {
			"scale", "Vector3(-1, 1, 1)", "rotation_degrees", "Vector3(0, 90, 0)",
		},
		"Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)": {
			"transform", "Transform3D(0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)", "scale", "Vector3(1, 1, 1)",
		},
		"Transform3D(0.492404, -0.086824, 0.866025, 0.576818, 0.777677, -0.25, -0.651782, 0.62264, " +
			"0.433013, 0, 0, 0)": {
			"rotation_order", "0", "rotation_degrees", "Vector3(30, 60, 10)",
		},
	} {
		pose := model.PoseOf(geom.Identity())
		for pair := range slices.Chunk(assignments, 2) {
			pose = pose.With(pair[0], parsedValue(t, pair[1]))
		}
		got := pose.Transform().Rows()
		for i, number := range parsedValue(t, want).AppendFloats(nil) {
			if off := got[i] - number; off*off > 1e-11 {
				t.Errorf("%v gives %v, want %s", assignments, got, want)
				break
			}
		}
	}
}
