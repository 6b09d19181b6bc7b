package entity_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/entity"
	"github.com/scenescope/scenescope/model/geom"
)

const guard, crate, flat, absent = "res://guard.tscn", "res://crate.tscn", "res://flat.tscn", "res://absent.tscn"

func files() fstest.MapFS {
	scene := func(text string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("[gd_scene format=3]\n" + text)}
	}
	return fstest.MapFS{
		"level.tscn": scene("[node name=\"Level\" type=\"Node3D\"]\nposition = Vector3(100, 0, 0)\n"),
		"guard.tscn": scene(
			"[node name=\"Guard\" type=\"CharacterBody3D\"]\n[node name=\"Hat\" type=\"Marker3D\" parent=\".\"]\n" +
				"position = Vector3(0, 0, -1)\n"),
		"crate.tscn": scene("[node name=\"Crate\" type=\"StaticBody3D\"]\n"),
		"flat.tscn":  scene("[node name=\"Flat\" type=\"Node2D\"]\n"),
		"plain.tscn": scene(
			"[node name=\"Level\" type=\"Node3D\"]\n[node name=\"Entities\" type=\"Node\" parent=\".\"]\n" +
				"[node name=\"a\" type=\"Node\" parent=\"Entities\"]\n"),
		"moved.tscn": scene(
			"[node name=\"Level\" type=\"Node3D\"]\n[node name=\"Entities\" type=\"Node3D\" parent=\".\"]\n" +
				"position = Vector3(0, 5, 0)\n"),
	}
}

func load(t testing.TB, res string) *model.Scene {
	scene, err := model.NewProject(files()).Load(t.Context(), res)
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

func at(id, visual string, x float32) entity.Snapshot {
	s, _ := entity.NewSnapshot(id, geom.Vec3{x, 0, 0}, 0, visual, 1, true)
	return s
}

func codeOf(err error) entity.Code {
	var refusal *entity.Refusal
	if errors.As(err, &refusal) {
		return refusal.Code
	}
	return ""
}

func world(t testing.TB, snapshots ...entity.Snapshot) *entity.Facade {
	f := entity.NewFacade(model.NewProject(files()).Load)
	for _, s := range snapshots {
		if err := f.Present(t.Context(), s); err != nil {
			t.Fatal(err)
		}
	}
	return f
}

func roots(t *testing.T, f *entity.Facade, level string) (nodes []model.Node) {
	scene, list, err := f.Population().AddTo(load(t, level))
	if err != nil {
		t.Fatal(err)
	}
	for _, root := range list {
		nodes = append(nodes, scene.Node(root.Node))
	}
	return nodes
}

func TestBadSnapshotsHaveStableCodes(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, c := range []struct {
		id, path      string
		x, yaw, scale float32
		want          entity.Code
	}{
		{"a", guard, 0, -7, 0.01, ""},
		{" ", guard, 0, 0, 1, "entity_presentation_invalid_entity_id"},
		{"a", guard, nan, 0, 1, "entity_presentation_invalid_position"},
		{"a", guard, 0, -inf, 1, "entity_presentation_invalid_yaw"},
		{"a", guard, 0, nan, 1, "entity_presentation_invalid_yaw"},
		{"a", "", 0, 0, 1, "entity_presentation_invalid_visual_path"},
		{"a", guard, 0, 0, 0, "entity_presentation_invalid_scale"},
		{"a", guard, 0, 0, inf, "entity_presentation_invalid_scale"},
	} {
		if _, err := entity.NewSnapshot(c.id, geom.Vec3{c.x}, c.yaw, c.path, c.scale, true); codeOf(err) != c.want {
			t.Errorf("%+v: %v", c, err)
		}
	}
	if err := world(t).Present(t.Context(), entity.Snapshot{}); codeOf(err) != entity.InvalidEntityID {
		t.Errorf("the zero snapshot: %v", err)
	}
}

func TestARootIsPlacedInTheWorld(t *testing.T) {
	s, _ := entity.NewSnapshot("a", geom.Vec3{1, 2, 3}, math.Pi/2, guard, 2, false)
	root := roots(t, world(t, s), "res://level.tscn")[0]
	hat, _ := root.Child("Hat")
	if root.Path() != "Level/Entities/a" || root.Visible() || !root.Added() ||
		geom.Length(hat.World().Origin.Sub(geom.Vec3{-1, 2, 3})) > 1e-5 {
		t.Errorf("%s, visible %v, has its hat at %v", root.Path(), root.Visible(), hat.World().Origin)
	}
}

func TestTheSamePathOnlyMovesAndAnotherReplaces(t *testing.T) {
	f := world(t, at("a", guard, 1), at("a", guard, 2))
	if nodes, stats := roots(t, f, "res://level.tscn"), f.Stats(); len(nodes) != 1 || nodes[0].World().Origin[0] != 2 ||
		stats.Created != 1 || stats.Updated != 1 {
		t.Errorf("%d roots, %+v", len(nodes), stats)
	}
	err := f.Present(t.Context(), at("a", crate, 3))
	if nodes := roots(t, f, "res://level.tscn"); err != nil || len(nodes) != 1 || nodes[0].Class() != "StaticBody3D" ||
		f.Stats().Replaced != 1 {
		t.Errorf("%v, %+v", err, f.Stats())
	}
}

func TestAFailedReplacementLeavesTheVisualAndItsPlace(t *testing.T) {
	for path, want := range map[string]entity.Code{
		absent: entity.MissingVisual, flat: entity.InvalidVisualRoot, "res://../x.tscn": entity.MissingVisual,
	} {
		f := world(t, at("a", guard, 1))
		for _, id := range []string{"a", "new"} {
			if err := f.Present(t.Context(), at(id, path, 9)); codeOf(err) != want {
				t.Errorf("%s: %v", path, err)
			}
		}
		if got := f.Inventory().Entities; !slices.Equal(got, []entity.Snapshot{at("a", guard, 1)}) {
			t.Errorf("%s left %v", path, got)
		}
	}
}

func TestScenesLoadOnceAndAgainOnReload(t *testing.T) {
	loads, changed := 0, files()
	f := entity.NewFacade(func(ctx context.Context, path string) (*model.Scene, error) {
		loads++
		return model.NewProject(files()).Load(ctx, path)
	})
	for _, s := range []entity.Snapshot{at("a", guard, 0), at("b", crate, 0), at("c", guard, 0)} {
		_ = f.Present(t.Context(), s)
	}
	if loads != 2 || len(f.Population().Visuals()) != 2 {
		t.Errorf("%d loads", loads)
	}
	changed["guard.tscn"] = changed["level.tscn"]
	delete(changed, "crate.tscn")
	f.Reload(t.Context(), model.NewProject(changed).Load)
	if nodes := roots(t, f, "res://level.tscn"); nodes[0].Class() != "Node3D" || nodes[1].Class() != "StaticBody3D" {
		t.Errorf("after a reload: %s and %s", nodes[0].Class(), nodes[1].Class())
	}
}

func TestClosingLeavesNothing(t *testing.T) {
	f := world(t, at("a", guard, 0))
	earlier := f.Inventory()
	f.Close()
	if err := f.Present(t.Context(), at("b", guard, 0)); !errors.Is(err, entity.ErrClosed) || f.Remove("a") ||
		len(f.Inventory().Entities) > 0 || f.Stats() != (entity.Stats{}) {
		t.Errorf("%v, %v", err, f.Inventory())
	}
	if earlier.ContractVersion != 1 || len(earlier.Entities) != 1 {
		t.Errorf("an inventory changed: %v", earlier)
	}
}

func TestNamesAreLegalAndUnique(t *testing.T) {
	f := world(t, at("a", crate, 0), at("x.y", crate, 0), at("x/y", crate, 0), at("x_y", crate, 0))
	for level, want := range map[string]string{
		"res://level.tscn": "[Level/Entities/a Level/Entities/x_y2 Level/Entities/x_y3 Level/Entities/x_y]",
		"res://plain.tscn": "[Level/Entities/a2 Level/Entities/x_y2 Level/Entities/x_y3 Level/Entities/x_y]",
		"res://moved.tscn": "[Level/Entities2/a Level/Entities2/x_y2 Level/Entities2/x_y3 Level/Entities2/x_y]",
	} {
		var paths []string
		for _, n := range roots(t, f, level) {
			paths = append(paths, n.Path())
			if n.World().Origin != (geom.Vec3{}) {
				t.Errorf("%s is at %v", n.Path(), n.World().Origin)
			}
		}
		if fmt.Sprint(paths) != want {
			t.Errorf("%s: %v", level, paths)
		}
	}
}

func TestRandomCommandsAgreeWithAMap(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("6")
	}
	level := load(t, "res://level.tscn")
	rapid.Check(t, func(r *rapid.T) {
		f, plain := world(t), map[string]entity.Snapshot{}
		ids := rapid.SampledFrom([]string{"a", "b", "c.d", "c_d", "7"})
		r.Repeat(map[string]func(*rapid.T){
			"present": func(r *rapid.T) {
				s := at(ids.Draw(r, "id"), rapid.SampledFrom([]string{guard, crate, flat, absent}).Draw(r, "scene"),
					rapid.Float32Range(-9, 9).Draw(r, "x"))
				loadable := s.VisualPath() == guard || s.VisualPath() == crate
				if err := f.Present(t.Context(), s); (err == nil) != loadable {
					r.Fatalf("%v: %v", s, err)
				} else if loadable {
					plain[s.ID()] = s
				}
			},
			"remove": func(r *rapid.T) {
				id := ids.Draw(r, "id")
				if _, known := plain[id]; f.Remove(id) != known {
					r.Fatalf("removing %s did not give %v", id, known)
				}
				delete(plain, id)
			},
			"": func(r *rapid.T) {
				scene, list, err := f.Population().AddTo(level)
				if err != nil || len(list) != len(plain) || f.Stats().Live != len(plain) ||
					f.Stats().Created-f.Stats().Removed != len(plain) {
					r.Fatalf("%v: %v, want %v", err, list, plain)
				}
				for i, id := range slices.Sorted(maps.Keys(plain)) {
					n, want := scene.Node(list[i].Node), plain[id]
					if found, _ := scene.Find(n.Path()); found != n || list[i].Snapshot != want ||
						n.World().Origin != want.Position() || n.HasChildren() != (want.VisualPath() == guard) {
						r.Fatalf("%s is not %v", n.Path(), want)
					}
				}
			},
		})
	})
}

// BenchmarkUpdate10000 moves every entity, and derives the scene that has them.
func BenchmarkUpdate10000(b *testing.B) {
	f, level, ids := world(b), load(b, "res://level.tscn"), make([]string, 10_000)
	for i := range ids {
		ids[i] = fmt.Sprint("guard-", i)
		_ = f.Present(b.Context(), at(ids[i], guard, 0))
	}
	b.ReportAllocs()
	for x := float32(0); b.Loop(); x++ {
		for _, id := range ids {
			_ = f.Present(b.Context(), at(id, guard, x))
		}
		if _, list, err := f.Population().AddTo(level); err != nil || len(list) != len(ids) {
			b.Fatal(err)
		}
	}
}

func ExampleFacade() {
	ctx, project := context.Background(), model.NewProject(files())
	level, _ := project.Load(ctx, "res://level.tscn")

	world := entity.NewFacade(project.Load)
	guard, _ := entity.NewSnapshot("guard-1", geom.Vec3{1, 0, 2}, 1.57, "res://guard.tscn", 1, true)
	fmt.Println(world.Present(ctx, guard), world.Remove("guard-2"))

	scene, roots, _ := world.Population().AddTo(level)
	fmt.Println(scene.Node(roots[0].Node).Path())
	// Output:
	// <nil> false
	// Level/Entities/guard-1
}
