package blockout_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

func childNames(scene *model.Scene, parent model.NodeID) (names []string) {
	for child := range scene.Node(parent).Children() {
		names = append(names, child.Name())
	}
	return names
}

func TestCopiesJoinTheSceneAndTheTemplateIsHidden(t *testing.T) {
	saved := load(t, row+`[node name="Block_2" type="Node3D" parent="Row"]`)
	result := solve(t, saved)
	g := result.Generators[0]
	names := childNames(result.Scene, g.Node)
	if !slices.Equal(names, []string{"Block_2", "Block_1", "Block_3", "Block_4"}) {
		t.Errorf("children %v", names)
	}
	if result.Scene.Node(g.Template).Visible() || !saved.Node(g.Template).Visible() {
		t.Error("the template should be hidden in the result, and only there")
	}
	want := (geom.Box{Min: geom.Vec3{1, -0.5, -0.5}, Max: geom.Vec3{7, 0.5, 0.5}})
	if result.Scene.Node(g.Node).Bounds() != want {
		t.Errorf("box %v, want %v", result.Scene.Node(g.Node).Bounds(), want)
	}
	if g.Summary != "3 of 4 placed: 1 dropped at the origin" || math.Abs(result.Solids[1].Area-26) > 1e-9 {
		t.Errorf("summary %q, area %v", g.Summary, result.Solids[1].Area)
	}
}

func TestSummaryAccountsForEverySlot(t *testing.T) {
	g := solve(t, load(t, scatter+"avoid_overlaps = true")).Generators[0]
	skipped, crowded := g.Lost(blockout.BelowThreshold), g.Lost(blockout.TooClose)
	want := fmt.Sprintf("%d of 60 placed: %d skipped by noise_threshold, %d found no room", len(g.Copies),
		skipped, crowded)
	if g.Summary != want || len(g.Copies)+skipped+crowded != 60 || len(g.Refused) < 100*crowded || g.CellSize != 1 ||
		g.Area.Bounds.Max[0] != 2 {
		t.Errorf("%q, with %d refusals, cells of %v and the area %v", g.Summary, len(g.Refused), g.CellSize,
			g.Area.Bounds)
	}
}

func TestOnlyToolkitGeneratorsRunInAGame(t *testing.T) {
	for text, want := range map[string]int{
		row: 0, edited(row, `"repeater"`, `"toolkit"`, "template_node", "template_node_path"): 3,
	} {
		result, _ := blockout.NewSolver().Solve(t.Context(), load(t, text), blockout.Options{Runtime: true})
		if g := result.Generators[0]; len(g.Copies) != want || result.Scene.Node(g.Template).Visible() != (want == 0) {
			t.Errorf("%q, want %d copies", g.Summary, want)
		}
	}
}

func TestGeneratorsWithinOtherFilesAndTemplates(t *testing.T) {
	const declare = "[ext_resource type=\"PackedScene\" path=\"res://row.tscn\" id=\"row\"]\n" +
		"[ext_resource type=\"Resource\" path=\"res://pair.tres\" id=\"pair\"]\n"
	const outer = "[node name=\"Top\" type=\"Node3D\"]\n[node name=\"Outer\" type=\"CSGCombiner3D\" parent=\".\"]\n" +
		"script = ExtResource(\"repeater\")\npattern = ExtResource(\"pair\")\n"
	pair := edited(preamble, "gd_scene", `gd_resource type="Resource"`) +
		"[resource]\nscript = ExtResource(\"grid\")\ncount_x = 3\n"
	for _, template := range []string{
		"template_node = NodePath(\"../Root\")\n[node name=\"Root\" parent=\".\" instance=ExtResource(\"row\")]\n",
		"template_node_scene = ExtResource(\"row\")\n",
	} {
		result := solve(t, load(t, declare+outer+template, "row.tscn", preamble+row, "pair.tres", pair))
		inner, found := result.Scene.Find("Top/Outer/Root_2/Row")
		if !found || len(childNames(result.Scene, inner.ID())) != 3 || inner.Bounds().Max[0] != 7 {
			t.Errorf("%s: the second copy lacks its own row; %v", template, result.Diagnostics)
		}
	}
}

func TestTrueSizeOptionMeasuresAHiddenTemplate(t *testing.T) {
	const hidden = "[node name=\"Inner\" type=\"CSGBox3D\" parent=\"Row\"]\nvisible = false\nsize = Vector3(3, 1, 1)\n"
	for option, want := range map[string]float32{"": 1, "metadata/scenescope_true_size = true\n": 3} {
		got := solve(t, load(t, edited(row, "../Block", "Inner")+option+hidden)).Generators[0].Instances[0].Origin[0]
		if got != want {
			t.Errorf("%q: pitch %v, want %v", option, got, want)
		}
	}
}

func TestInsideShapeOptionKeepsCopiesInAHull(t *testing.T) {
	corner := edited(scatter, "BoxShape3D", "ConvexPolygonShape3D", "size = Vector3(4, 0, 4)",
		"points = PackedVector3Array(0, 0, 0, 9, 0, 0, 0, 9, 0, 0, 0, 9)")
	outside := func(place geom.Transform) bool { return place.Origin[0]+place.Origin[1]+place.Origin[2] > 9.001 }
	for option, want := range map[string]bool{"": true, "metadata/scenescope_inside_shape = true": false} {
		g := solve(t, load(t, corner+option)).Generators[0]
		if len(g.Instances) < 15 || slices.ContainsFunc(g.Instances, outside) != want {
			t.Errorf("%q: %s; want some outside: %v", option, g.Summary, want)
		}
	}
}

func TestLogarithmicSpiralGrowsByOneFactor(t *testing.T) {
	curve := "[sub_resource type=\"Curve\" id=\"c\"]\n_data = " + blockout.LogarithmicSpiral(0.5, 16).String() + "\n"
	spiral := edited(row, `"grid"`, `"spiral"`, "count_x = 4",
		"end_radius = 16.0\npoints = 6\nuse_radius_curve = true\nradius_curve = SubResource(\"c\")")
	instances := solve(t, load(t, curve+spiral)).Generators[0].Instances
	for i, want := range []float64{0.5, 1, 2, 4, 8, 16} {
		radius := math.Hypot(float64(instances[i].Origin[0]), float64(instances[i].Origin[2]))
		if math.Abs(radius-want) > 1e-3 {
			t.Errorf("point %d at radius %v, want %v", i, radius, want)
		}
	}
}

func TestPiecesAndBrushesKnowTheirNodes(t *testing.T) {
	result := solve(t,
		load(t, "[sub_resource type=\"StandardMaterial3D\" id=\"m\"]\n"+wall+"material = SubResource(\"m\")"))
	solid := &result.Solids[0]
	jamb := solid.Pieces[1]
	if result.Scene.Node(jamb.Brush).Name() != "Door" || jamb.Mesh.TriangleCount() != 6 ||
		solid.Material(jamb, 0) == nil || solid.Material(solid.Pieces[0], 0) != nil {
		t.Errorf("the doorway's three sides should have the door's node and material: %+v", jamb)
	}
	door := slices.Collect(solid.Brushes())[1]
	if door.Operation != blockout.Subtraction || len(door.Outline().Lines) != 24 {
		t.Errorf("cutter %+v", door)
	}
}

func TestMeshesSurviveAnEditElsewhere(t *testing.T) {
	const far = "[node name=\"Far\" type=\"CSGSphere3D\" parent=\".\"]\nposition = Vector3(%d, 0, 0)\n"
	solver := blockout.NewSolver()
	before, _ := solver.Solve(t.Context(), load(t, wall+fmt.Sprintf(far, 10)), blockout.Options{})
	after, _ := solver.Solve(t.Context(), load(t, wall+fmt.Sprintf(far, 11)), blockout.Options{})
	if !slices.EqualFunc(before.Solids[0].Pieces, after.Solids[0].Pieces,
		func(a, b blockout.Piece) bool { return a.Mesh == b.Mesh }) {
		t.Error("a mesh was made again")
	}
	if reach := after.Scene.Root().Bounds().Max[0]; reach != 11.5 {
		t.Errorf("the solid reaches %v, want 11.5", reach)
	}
}

func TestAnEditedSectionIsReadAgain(t *testing.T) {
	solver, first := blockout.NewSolver(), load(t, wall)
	for scene, want := range map[*model.Scene]float64{
		first: 10, sharingSections(t, first, load(t, edited(wall, "1, 2, 1", "2, 2, 1"))): 8,
	} {
		result, _ := solver.Solve(t.Context(), scene, blockout.Options{})
		if math.Abs(result.Solids[0].Volume-want) > 1e-9 {
			t.Errorf("volume %v, want %v", result.Solids[0].Volume, want)
		}
	}
}

func TestASceneWithoutCSGIsReturnedAsItIs(t *testing.T) {
	if scene := load(t, `[node name="Root" type="Node3D"]`); solve(t, scene).Scene != scene {
		t.Error("the scene was copied")
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := blockout.NewSolver().Solve(ctx, load(t, scatter), blockout.Options{})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestGLBHoldsTheVisibleSolidsInWorldSpace(t *testing.T) {
	var file bytes.Buffer
	if err := solve(t, load(t, row+"transform = Transform3D(-1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 5, 0)")).WriteGLB(
		&file); err != nil {
		t.Fatal(err)
	}
	data := file.Bytes()
	textEnd := 20 + binary.LittleEndian.Uint32(data[12:])
	var document struct {
		Nodes     []struct{ Name string }
		Accessors []struct {
			Count int
			Min   geom.Vec3
		}
	}
	if err := json.Unmarshal(data[20:textEnd], &document); err != nil ||
		int(binary.LittleEndian.Uint32(data[8:])) != len(data) {
		t.Fatalf("bad container: %v", err)
	}
	if len(document.Nodes) != 1 || document.Nodes[0].Name != "Row" ||
		document.Accessors[0].Min != (geom.Vec3{-7, 4.5, -0.5}) {
		t.Fatalf("%+v", document)
	}
	corners := make([]geom.Vec3, document.Accessors[0].Count)
	if _, err := binary.Decode(data[textEnd+8:], binary.LittleEndian, corners); err != nil {
		t.Fatal(err)
	}
	var volume float32
	for triangle := range slices.Chunk(corners, 3) {
		volume += geom.Dot(triangle[0], geom.Cross(triangle[1], triangle[2]))
	}
	if volume != 6*6 {
		t.Errorf("the triangles enclose %v, want 6", volume/6)
	}
}

func TestBrushesThatTheCallerAddedKeepTheirOwnShapes(t *testing.T) {
	door, _ := load(t, wall).Find("Wall/Door")
	scene := load(t, `[node name="Cube" type="CSGBox3D"]`)
	builder := scene.Derive()
	for i, template := range []model.Node{scene.Root(), door} {
		_, err := builder.AddCopy(0, template, template.Name(), geom.Translation(geom.Vec3{10 * float32(i+1), 0, 0}))
		if err != nil {
			t.Fatal(err)
		}
	}
	if volume := solve(t, builder.Scene()).Solids[0].Volume; math.Abs(volume-2) > 1e-9 {
		t.Errorf("two cubes and a cutter that meets neither have the volume %v", volume)
	}
}
