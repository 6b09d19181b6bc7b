package inspector_test

import (
	"slices"
	"strings"
	"testing"

	"gioui.org/f32"
	"gioui.org/io/key"

	"github.com/scenescope/scenescope/ui/internal/pane/inspector"
	"github.com/scenescope/scenescope/ui/internal/uitest"
)

const level = `[ext_resource type="Script" path="res://door.gd" id="1"]
[node name="Level" type="Node3D"]
[node name="A" type="CSGCylinder3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 2, 3)
[node name="B" type="CSGCylinder3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 4, 5, 6)
[node name="Body" type="StaticBody3D" parent="."]
[node name="Shape" type="CollisionShape3D" parent="Body"]
[node name="Lamp" type="OmniLight3D" parent="."]
[node name="Door" type="Node3D" parent="."]
script = ExtResource("1")
`

const door = `extends Node3D
@export var speed := 2.0
@export_flags("Red", "Blue") var keys := 0
@export var target: NodePath
`

func open(t *testing.T) *uitest.Tab {
	d := uitest.OpenText(t, level, "door.gd", door)
	d.Show(inspector.New(d.Session, map[string]bool{}))
	return d
}

func TestEachTypeHasAControlThatWritesIt(t *testing.T) {
	for _, c := range []struct {
		node, filter  string
		clicks        []string
		typed, wanted string
	}{
		{"A", "use_collision", []string{"property.use_collision"}, "", "use_collision = true"},
		{"A", "operation", []string{"property.operation", "item.0.2"}, "", "operation = 2"},
		{"Body", "collision_mask", []string{"property.collision_mask.layer3"}, "", "collision_mask = 5"},
		{"Body/Shape", "shape", []string{"property.shape", "item.SphereShape3D"}, "", `type="SphereShape3D"`},
		{"Lamp", "light_color", []string{"property.light_color"}, "#ff0000", "light_color = Color(1, 0, 0, 1)"},
		{"Door", "speed", []string{"property.speed"}, "1+2", "speed = 3.0"},
		{"Door", "keys", []string{"property.keys", "item.Blue"}, "", "keys = 2"},
		{"Door", "target", []string{"property.target.pick", "picker.2"}, "", `target = NodePath("../A")`},
	} {
		t.Run(c.filter, func(t *testing.T) {
			d := open(t)
			d.Select("Level/" + c.node)
			d.Enter("inspector.filter", c.filter)
			d.Click(c.clicks...)
			if c.typed != "" {
				d.Type(c.typed)
				d.Key(key.NameReturn)
			}
			if saved := d.Save(); !strings.Contains(saved, c.wanted) {
				t.Errorf("%v; no %s in:\n%s", d.Errors, c.wanted, saved)
			}
		})
	}
}

func TestOneComponentChangesOnEverySelectedNode(t *testing.T) {
	d := open(t)
	d.Select("Level/A", "Level/B")
	d.Enter("property.position.1", "9")
	if saved := d.Save(); !strings.Contains(saved, "1, 9, 3)") || !strings.Contains(saved, "4, 9, 6)") {
		t.Error(saved)
	}
}

func TestTheArrowRestoresTheSavedValue(t *testing.T) {
	d := open(t)
	d.Select("Level/A")
	d.Enter("property.radius", "7")
	d.Click("revert.radius")
	if d.Session.State().Dirty || d.Shows("revert.radius") {
		t.Error("the scene still differs from its file")
	}
}

func TestASolidWithoutCollisionOffersIt(t *testing.T) {
	d := open(t)
	d.Select("Level/A")
	d.Click("collision.on")
	if !d.Node("Level/A").Properties().Bool("use_collision") || d.Shows("collision.on") {
		t.Error("collision is still off, or still offered")
	}
}

func TestAnOverwrittenValueEditsTheControllersOverride(t *testing.T) {
	d := uitest.OpenText(t, `[ext_resource type="Script" path="res://FieldSource3D.cs" id="1"]
[ext_resource type="Script" path="res://GrinBasicVisualController.cs" id="2"]
[node name="Level" type="Node3D"]
script = ExtResource("2")
FieldPath = NodePath("Field")
DefaultAmpOverride = 0.5
[node name="Field" type="Node3D" parent="."]
script = ExtResource("1")
Amp = 3.0
`)
	d.Show(inspector.New(d.Session, map[string]bool{}))
	d.Select("Level/Field")
	d.Enter("inspector.filter", "amp")
	start := d.Area("property.Amp").Centre()
	d.Hold(start, start.Sub(f32.Pt(200, 0))) // below zero, where the controller leaves the field alone
	d.MoveTo(start.Add(f32.Pt(50, 0)))
	d.Release()
	if got := d.Node("Level").Properties().Float("DefaultAmpOverride"); got <= 0.5 {
		t.Errorf("the override is %v", got)
	}
	if !strings.Contains(d.Save(), "\nAmp = 3.0") {
		t.Error("the field's own value has changed")
	}
	d.Click("start.Amp")
	if !slices.Equal(d.Selected(), []string{"Level"}) {
		t.Errorf("the note led to %q", d.Selected())
	}
}
