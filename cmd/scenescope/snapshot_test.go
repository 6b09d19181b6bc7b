package main

import (
	"os"
	"runtime"
	"strings"
	"testing"
)

func TestSnapshotCommand(t *testing.T) {
	inProject(t)
	text := expect(t, "", "snapshot level.tscn", 0, "field TLAS nodes=1 depth=1", "lens.tscn:8:1: warning: Level/A:")
	if !strings.HasPrefix(text, "[SNAPSHOT] geomCount=1 ") {
		t.Errorf("the summary starts with %q", text)
	}
	expect(t, "", "snapshot --format json res://level.tscn --set Level/A:ROuter=7", 0, `"params":[0,7,`,
		`"scene":"res://level.tscn"`)
	expect(t, "", "snapshot level.tscn --format=json -o old.json", 0, "!param_offset")
	expect(t, "", "snapshot old.json --format csv", 0, "field,0,Level/A,")
	expect(t, "", "snapshot menu.tscn", 0, "[nothing-3d]")
}

func TestWhatCannotBeDoneExitsWithTwoAndSaysWhy(t *testing.T) {
	inProject(t)
	for command, why := range map[string]string{
		"snapshot none.tscn":                          "none.tscn:1:1: error: there is no such file",
		"snapshot ignored/bad.tscn":                   "not a Godot scene",
		"snapshot ignored":                            "is a folder",
		"snapshot":                                    "snapshot takes SCENE",
		"snapshot level.tscn --format xml":            "one of text, json, csv",
		"snapshot level.tscn --project none":          "not a folder",
		"snapshot level.tscn -o none/x.json":          "cannot write none/x.json",
		"snapshot level.tscn --set Level/a:ROuter=1":  "did you mean Level/A?",
		"snapshot res://../outside.tscn":              "not inside the project",
		"snapshto level.tscn":                         "did you mean snapshot?",
		"probe level.tscn":                            "at least one point",
		"probe level.tscn --at=1,2":                   "three finite numbers",
		"edit level.tscn --bake Level/A -o made.tscn": "no repeater or spreader",
	} {
		expect(t, "", command, 2, why)
	}
	if _, err := os.Stat("made.tscn"); err == nil {
		t.Error("a failed edit left a file")
	}
}

func TestProbeCommand(t *testing.T) {
	inProject(t)
	expect(t, "", "probe level.tscn --at=1,0,0 --at=99,0,0 --format json", 0, `"accel":[0.8,0,0]`,
		`{"at":[99,0,0],"accel":[0,0,0]}`)
	expect(t, "", "probe level.tscn --at=1,0,0 --model rendered --set Level/A:CanonicalEdgeSoftness=0 --beta 0.5", 0,
		"accel (-0.4, 0, 0)", "Level/A r=1 u=0.2 f=0.8")
}

func TestEditCommand(t *testing.T) {
	inProject(t)
	before, _ := os.ReadFile("level.tscn")
	if got := expect(t, "", "edit level.tscn", 0); got != string(before) {
		t.Errorf("no change gave:\n%s", got)
	}
	expect(t, "", "edit level.tscn --set Level/A:ROuter=6 -o level.tscn", 0)
	after, _ := os.ReadFile("level.tscn")
	if string(after) != strings.Replace(string(before), "ROuter = 5.0", "ROuter = 6.0", 1) {
		t.Errorf("one change gave:\n%s", after)
	}
}

func TestOutputIsTheSameOnAnyNumberOfCores(t *testing.T) {
	const command = "snapshot ../../assets/samples/courtyard.tscn --format json --set " +
		"Courtyard/Grove:metadata/scenescope_cap=9000 " +
		"--set Courtyard/Grove:max_count=9000 --set Courtyard/Grove:spread_area_3d:size=Vector3(400,1,400)"
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := expect(t, "", command, 0, "Tree_5000")
	runtime.GOMAXPROCS(7)
	if expect(t, "", command, 0) != alone {
		t.Error("seven cores gave other bytes than one")
	}
}
