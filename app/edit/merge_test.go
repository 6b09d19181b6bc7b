package edit

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

func TestEachPendingChangeCanBeRevertedAlone(t *testing.T) {
	saved := level(t)
	edits := map[string]Edit{
		"0 Level/Lens ROuter":       set("Level/Lens:ROuter=5"),
		"0 Level/Crate/Lid visible": set("Level/Crate/Lid:visible=false"),
		"0 Level/BallB mesh":        set("Level/BallB:mesh:radius=2"),
		"1 Level/Field ":            AddField("Level", geom.Vec3{}),
		"2 Level/Room ":             Delete("Level/Room"),
		"3 Level/Orb ":              Rename("Level/BallA", "Orb"),
		"4 Level/Heap ":             Bake(t.Context(), "Level/Heap"),
	}
	all := func(except string) (list []Edit) {
		for _, name := range slices.Sorted(maps.Keys(edits)) {
			if name != except {
				list = append(list, edits[name])
			}
		}
		return list
	}
	edited := apply(t, saved, all("")...)
	changes := Diff(saved, edited)
	if len(changes) != len(edits) {
		t.Fatalf("%+v", changes)
	}
	for _, change := range changes {
		name := fmt.Sprint(change.Kind, " ", change.Subject, " ", change.Property)
		if edits[name] == nil {
			t.Fatalf("unexpected change %q", name)
		}
		got := snapshotOf(t, apply(t, edited, Revert(change, saved)))
		want := snapshotOf(t, apply(t, saved, all(name)...))
		if got != want {
			t.Errorf("reverting %q gave\n%s\nwant\n%s", name, got, want)
		}
	}
	for _, change := range changes {
		edited = RemoveUnused(saved, apply(t, edited, Revert(change, saved)))
	}
	if !edited.Equal(saved) {
		t.Errorf("reverting all left:\n%s", changedLines(saved, edited))
	}
}

func TestMergeAsksOnlyWhereBothChanged(t *testing.T) {
	base := level(t)
	for name, c := range map[string]struct {
		ours, theirs Edit
		clash        string
	}{
		"other properties":    {set("Level/Lens:ROuter=5"), set("Level/Lens:Amp=2"), ""},
		"the same change":     {set("Level/Lens:ROuter=5"), set("Level/Lens:ROuter=5"), ""},
		"both add":            {AddField("Level/Room", geom.Vec3{}), Duplicate("Level/Room/Door"), ""},
		"one property":        {set("Level/Lens:ROuter=5"), set("Level/Lens:ROuter=6"), "Level/Lens:ROuter"},
		"they delete":         {set("Level/Room/Door:operation=1"), Delete("Level/Room"), "Level/Room:"},
		"they delete a home":  {AddField("Level/Room", geom.Vec3{}), Delete("Level/Room"), "Level/Room:"},
		"we delete":           {Delete("Level/Room"), set("Level/Room:size=Vector3(2,2,2)"), "Level/Room:"},
		"we delete their own": {Delete("Level/Room"), AddField("Level/Room", geom.Vec3{}), "Level/Room:"},
		"we delete its home":  {Delete("Level/Room"), set("Level/Room/Door:operation=1"), "Level/Room:"},
	} {
		t.Run(name, func(t *testing.T) {
			ours, theirs := apply(t, base, c.ours), reopened(t, apply(t, base, c.theirs))
			mine, clashes := Merge(base, ours, theirs, true)
			yielded, _ := Merge(base, ours, theirs, false)
			var got string
			if len(clashes) > 0 {
				got = clashes[0].Subject + ":" + clashes[0].Property
			}
			if got != c.clash {
				t.Errorf("clashes: %+v", clashes)
			}
			for _, d := range slices.Concat(load(t, reopened(t, mine)).Diagnostics(),
				load(t, reopened(t, yielded)).Diagnostics()) {
				if d.Code != "missing-asset" {
					t.Error(d.Error())
				}
			}
			if c.clash == "" {
				if both := apply(t, theirs, c.ours); snapshotOf(t, mine) != snapshotOf(t, both) {
					t.Errorf("merged:\n%s", changedLines(base, mine))
				}
			} else if snapshotOf(t, yielded) != snapshotOf(t, theirs) || snapshotOf(t, mine) == snapshotOf(t, theirs) {
				t.Errorf("mine:\n%s\ntheirs:\n%s", changedLines(base, mine), changedLines(base, yielded))
			}
		})
	}
}

func TestANodeIsFoundAgainByItsValuesAfterARenameAndAMove(t *testing.T) {
	const head = "[gd_scene format=3]\n[node name=\"Level\" type=\"Node3D\"]\n" +
		"[node name=\"Hall\" type=\"Node3D\" parent=\".\"]\n"
	const lamp = "[node name=%q type=\"OmniLight3D\" parent=%q]\nlight_energy = 2.0\nomni_range = 7.0\n" +
		"transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, %d, 0, 0)\n[node name=%q type=\"Node3D\" parent=%q]\n"
	old := tscn.Parse("res://a.tscn", head+fmt.Sprintf(lamp, "Lamp", ".", 1, "Shade", "Lamp"))
	moved := tscn.Parse("res://a.tscn", head+fmt.Sprintf(lamp, "Torch", "Hall", 5, "Flame", "Hall/Torch"))
	if Identified(old, moved).Sections[3].ID() != old.Sections[3].ID() {
		t.Error("the lamp was taken for deleted, and the torch for new")
	}
}

// Versions that share their sections are merged without a tree where that is safe. Reopened ones never are.
func TestSharingSectionsDoesNotChangeAMerge(t *testing.T) {
	base := level(t)
	edits := []Edit{
		set("Level/Lens:ROuter=5"), set("Level/Lens:Amp=2"), set("Level/Room/Door:operation=1"),
		set("Level/BallB:mesh:radius=2"), set("Level/BallA:visible=false"), set("Level/Crate/Lid:visible=false"),
		Delete("Level/Room"), Rename("Level/Room", "Hall"), Rename("Level/BallA", "Orb"), Duplicate("Level/Room/Door"),
	}
	for i, ours := range edits {
		for j, theirs := range edits[:i] {
			ours, theirs := apply(t, base, ours), apply(t, base, theirs)
			got := MergeFiles(base, ours, theirs, MergeOptions{})
			want := MergeFiles(base, reopened(t, ours), reopened(t, theirs), MergeOptions{})
			if !got.File.Equal(want.File) || len(got.Conflicts) != len(want.Conflicts) {
				t.Errorf("edits %d and %d give other lines:\n%s", i, j, changedLines(want.File, got.File))
			}
		}
	}
}

func TestProjectSettingsArePatched(t *testing.T) {
	const before = "; a note\r\nconfig_version=5\r\n\r\n[application]\r\n\r\nconfig/name=\"A\"\r\n"
	config := tscn.ParseConfig("project.godot", before)
	config = WithSetting(config, "addons", "b", tscn.MakeInt(1))
	config = WithSetting(config, "addons", "a", tscn.MakeString("x"))
	config = WithSetting(config, "addons", "b", tscn.MakeInt(2))
	got := string(config.Bytes())
	if got != strings.Replace(before, "[application]", "[addons]\r\n\r\na=\"x\"\r\nb=2\r\n\r\n[application]", 1) {
		t.Errorf("%q", got)
	}
}

func TestARelocatedSceneKeepsItsFilesAndLosesItsUID(t *testing.T) {
	file := tscn.Parse("res://a/b.tscn",
		"[gd_scene format=3 uid=\"uid://c\"]\n[ext_resource type=\"Script\" path=\"../x.gd\" id=\"1\"]\n"+
			"[node name=\"N\" type=\"Node\"]\n")
	got := changedLines(file, Relocated(file, "res://c.tscn"))
	if !strings.HasSuffix(got, "+[gd_scene format=3]\n+[ext_resource type=\"Script\" path=\"res://x.gd\" id=\"1\"]") {
		t.Error(got)
	}
}

func TestMergeKeepsWhatBakingDroppedAndTheyNeed(t *testing.T) {
	base := level(t)
	ours := apply(t, base, Bake(t.Context(), "Level/Ring"))
	merged, clashes := Merge(base, ours, reopened(t, apply(t, base, Duplicate("Level/Ring"))), true)
	n, _ := load(t, reopened(t, merged)).Find("Level/Ring2")
	if len(clashes) > 0 || n.Properties().Resource("pattern").Script() == nil {
		t.Errorf("%v in:\n%s", clashes, merged.Bytes())
	}
	_, clashes = Merge(base, ours, reopened(t, apply(t, base, set("Level/Ring:pattern:points=9"))), true)
	if len(clashes) != 1 {
		t.Errorf("their change to the pattern gave the clashes %v", clashes)
	}
}
