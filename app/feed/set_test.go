package feed

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/entity"
	"github.com/scenescope/scenescope/model/geom"
)

func TestAFeedDrivesFieldsBackAndForth(t *testing.T) {
	project := model.NewProject(fstest.MapFS{"a.tscn": {Data: []byte(`[gd_scene format=3]
[ext_resource type="Script" path="res://FieldSource3D.cs" id="1"]
[node name="A" type="Node3D"]
[node name="Lens" type="Node3D" parent="."]
script = ExtResource("1")
`)}})
	level, err := project.Load(t.Context(), "res://a.tscn")
	if err != nil {
		t.Fatal(err)
	}
	world := entity.NewFacade(project.Load)
	timeline := NewTimeline(world, 100, func(r Refused) { t.Error(r.Reason) })
	for line := range strings.Lines(`{"op":"set","node":"A/Lens","property":"Amp","value":3,"t":0}
		{"op":"present","id":7,"scene":"res://a.tscn","position":[0,0,0],"rotation":[1.5707964,0,0],"t":1}
		{"op":"set","id":7,"node":"Lens","property":"position","value":[0,2,0],"t":1}
		{"op":"set","node":"A/Lens","property":"Amp","value":null,"t":2}
		{"op":"set","node":"A/Lost","property":"Amp","value":1,"t":3}
		{"op":"set","node":"A/Lens","property":"Amp","value":"high","t":3}`) {
		timeline.Add(t.Context(), parse([]byte(strings.TrimSpace(line))))
	}
	for _, c := range []struct {
		time           float64
		amp            float32
		fields, faults int
	}{{3, 1, 2, 2}, {0, 3, 1, 0}, {2, 1, 2, 0}, {1, 3, 2, 0}} {
		timeline.Seek(t.Context(), c.time)
		scene, roots, _ := world.Population().AddTo(level)
		scene, faults := Assign(scene, roots, world.Population().Assignments())
		s := extract.Build(scene)
		if s.Fields.Len() != c.fields || s.Block(c.fields - 1)[2] != c.amp || len(faults) != c.faults {
			t.Fatalf("at %v: %v, %v", c.time, s.Params, faults)
		}
		if at := s.Fields.WorldFromLocal[0].Origin; c.fields == 2 && at.Sub(geom.Vec3{0, 0, 2}).Len() > 1e-5 {
			t.Errorf("at %v the entity's field is at %v", c.time, at)
		}
	}
}

func TestFaultsOfTheNewKeys(t *testing.T) {
	for line, want := range map[string]entity.Code{
		`{"op":"set","property":"Amp","value":1}`:                                     entity.InvalidTarget,
		`{"op":"set","node":"A","value":1}`:                                           entity.InvalidTarget,
		`{"op":"set","node":"A","property":"Amp"}`:                                    entity.InvalidValue,
		`{"op":"set","node":"A","property":"Amp","value":{}}`:                         entity.InvalidValue,
		`{"op":"set","id":"","node":"A","property":"Amp","value":1}`:                  entity.InvalidEntityID,
		`{"op":"present","id":1,"scene":"a","position":[0,0,0],"rotation":[0,0,0,0]}`: entity.InvalidRotation,
		`{"op":"present","id":1,"scene":"a","position":[0,0,0],"rotation":"north"}`:   entity.InvalidRotation,
	} {
		if c := parse([]byte(line)); c.refusal == nil || c.refusal.Code != want {
			t.Errorf("%s: got %v", line, c.refusal)
		}
	}
}
