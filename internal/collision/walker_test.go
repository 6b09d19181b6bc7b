package collision

import (
	"fmt"
	"math"
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// physicsOf has a floor whose top is at 0, and more nodes.
func physicsOf(t *testing.T, nodes string) *World {
	t.Helper()
	text := "[gd_scene format=3]\n[sub_resource type=\"BoxShape3D\" id=\"1\"]\nsize = Vector3(1, 6, 6)\n" +
		"[node name=\"Level\" type=\"Node3D\"]\n" + box("Floor", 0, -0.5, geom.Vec3{40, 1, 40}) + nodes
	scene, err := model.NewProject(fstest.MapFS{}).Build(t.Context(), tscn.Parse("res://a.tscn", text))
	if err != nil {
		t.Fatal(err)
	}
	solved, err := blockout.NewSolver().Solve(t.Context(), scene, blockout.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return Physics(solved)
}

func box(name string, x, y float32, size geom.Vec3) string {
	return fmt.Sprintf("[node name=%q type=\"CSGBox3D\" parent=\".\"]\nposition = Vector3(%v, %v, 0)\nsize = %s\n"+
		"use_collision = true\n", name, x, y, tscn.MakeVec3(size))
}

func slope(degrees float64) string {
	return fmt.Sprintf("[node name=\"It\" type=\"CSGPolygon3D\" parent=\".\"]\nposition = Vector3(2, 0, 5)\ndepth = "+
		"10.0\n"+
		"use_collision = true\npolygon = PackedVector2Array(0, 0, 2, %v, 9, %[1]v, 9, 0)\n",
		2*math.Tan(degrees*math.Pi/180))
}

func body(class, lines string) string {
	return "[node name=\"Body\" type=\"" + class + "\" parent=\".\"]\nposition = Vector3(3, 0, 0)\n" + lines +
		"[node name=\"It\" type=\"CollisionShape3D\" parent=\"Body\"]\nshape = SubResource(\"1\")\n"
}

func TestWalkingAlongX(t *testing.T) {
	for name, test := range map[string]struct {
		nodes          string
		reason         Reason
		height, amount float32
	}{
		"a low step":        {nodes: box("It", 7, 0, geom.Vec3{10, 0.5, 9}), height: 0.25},
		"a high step":       {nodes: box("It", 7, 0, geom.Vec3{10, 1, 9}), reason: StepTooHigh, amount: 0.5},
		"a low lintel":      {nodes: box("It", 3, 2.2, geom.Vec3{1, 1, 9}), reason: CeilingTooLow, amount: 1.7},
		"a high lintel":     {nodes: box("It", 3, 2.35, geom.Vec3{1, 1, 9})},
		"a gentle slope":    {nodes: slope(45), height: 2},
		"a steep slope":     {nodes: slope(60), reason: TooSteep, amount: math.Pi / 3},
		"a hidden body":     {nodes: body("StaticBody3D", "visible = false\n"), reason: Wall},
		"a disabled body":   {nodes: body("StaticBody3D", "process_mode = 4\n")},
		"an area":           {nodes: body("Area3D", "")},
		"a wall to go past": {nodes: box("It", 3, 0, geom.Vec3{1, 9, 9}) + "use_collision = false\n"},
	} {
		t.Run(name, func(t *testing.T) {
			world, walker := physicsOf(t, test.nodes), Walker{Body: DefaultBody(), Feet: geom.Vec3{0, 0.2, 0}}
			var met Obstacle
			for range 120 {
				if obstacle := walker.Step(world, geom.Vec3{3, 0, 0}, false, 1.0/60); obstacle.Reason != NotBlocked {
					met = obstacle
				}
			}
			near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 0.01 }
			if met.Reason != test.reason || !near(met.Amount, test.amount) || !near(walker.Feet[1], test.height) ||
				!walker.OnFloor || near(walker.Feet[0], 6) != (test.reason == NotBlocked) {
				t.Errorf("met %d of %v, and ended at %v", met.Reason, met.Amount, walker.Feet)
			}
			if met.Reason != NotBlocked && met.Node.Name() != "It" {
				t.Error("blocked by", met.Node.Name())
			}
		})
	}
}

func TestAWalkerSlidesAlongAWallJumpsAndFalls(t *testing.T) {
	world := physicsOf(t, box("Wall", 2, 0, geom.Vec3{1, 9, 99})+box("Roof", 0, 2.5, geom.Vec3{3, 0.5, 9}))
	walker, highest := Walker{Body: DefaultBody(), OnFloor: true}, float32(0)
	for frame := range 60 {
		walker.Step(world, geom.Vec3{3, 0, 3}, frame == 0, 1.0/60)
		highest = max(highest, walker.Feet[1])
	}
	if walker.Feet[0] > 1.16 || walker.Feet[2] < 2.9 || math.Abs(float64(highest)-0.45) > 0.01 {
		t.Error("it is at", walker.Feet, "after rising to", highest)
	}
	for range 600 {
		walker.Step(world, geom.Vec3{0, 0, 3}, false, 1.0/60)
	}
	if _, fits := walker.Fits(world, geom.Vec3{1.3, 0, 0}); fits || walker.OnFloor || walker.Feet[1] > -10 {
		t.Error("it fits in the wall, or did not fall off the floor:", walker.Feet)
	}
}
