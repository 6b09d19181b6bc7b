package main

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const (
	teamCrate = "[gd_scene format=3]\n\n[node name=\"Crate\" type=\"CSGBox3D\"]\n"
	teamLevel = `[gd_scene format=3]

[ext_resource type="PackedScene" path="res://props/crate.tscn" id="1"]

[node name="Level" type="Node3D"]

[node name="Crate" parent="." instance=ExtResource("1")]

[node name="Lamp" type="OmniLight3D" parent="."]
omni_range = 4.0
`
	emptyBody = "\n[node name=\"Wall <&>\" type=\"StaticBody3D\" parent=\".\"]\n"
)

func put(t *testing.T, name, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// inTeamProject enters a folder that has a project in its subfolder game.
func inTeamProject(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "game/project.godot", "config_version=5\n")
	put(t, "game/level.tscn", teamLevel)
	put(t, "game/props/crate.tscn", teamCrate)
}

func git(t *testing.T, arguments string) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	identity := "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false "
	if out, err := exec.CommandContext(t.Context(), "git",
		strings.Fields(identity+arguments)...).CombinedOutput(); err != nil {
		t.Fatalf("git %s: %v: %s", arguments, err, out)
	}
}

func TestCheckWritesTheFormatsOfCI(t *testing.T) {
	inTeamProject(t)
	put(t, "game/level.tscn", teamLevel+emptyBody)
	expect(t, "", "check . --format github", exitDone, "::warning file=game/level.tscn,line=12,col=1,title=",
		"%0Ahint:")

	var junit struct {
		Cases []struct {
			File    string `xml:"file,attr"`
			Failure struct {
				Message string `xml:"message,attr"`
			} `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	err := xml.Unmarshal([]byte(expect(t, "", "check . --strict --format junit", exitFindings)), &junit)
	if err != nil || len(junit.Cases) != 2 || !strings.HasPrefix(junit.Cases[0].Failure.Message, "Level/Wall <&>: ") ||
		junit.Cases[1].File != "game/props/crate.tscn" || junit.Cases[1].Failure.Message != "" {
		t.Errorf("JUnit gives %+v, %v", junit, err)
	}

	var sarif struct {
		Runs []struct {
			Tool struct {
				Driver struct{ Rules []struct{ ID string } }
			}
			Results []struct{ RuleID, Level string }
		}
	}
	text := expect(t, "", "check . --format sarif", exitDone, `"game/level.tscn"`, "2.1.0")
	if err := json.Unmarshal([]byte(text), &sarif); err != nil {
		t.Fatal(err)
	}
	if run := sarif.Runs[0]; len(run.Results) != 1 || run.Results[0].RuleID != run.Tool.Driver.Rules[0].ID ||
		run.Results[0].Level != "warning" {
		t.Errorf("SARIF gives %+v", run)
	}
}

func TestABaselineSurvivesMovedLinesAndLetsNewFindingsThrough(t *testing.T) {
	validate := schemaLoader{closed: true}.validator(t, "baseline")
	inTeamProject(t)
	put(t, "game/level.tscn", teamLevel+emptyBody)
	expect(t, "", "check . --strict --write-baseline known.json", exitDone, "wrote 1 finding")
	text, err := os.ReadFile("known.json")
	if err := errors.Join(err, validate(string(text))); err != nil {
		t.Error(err)
	}
	put(t, "game/level.tscn", teamLevel+"light_energy = 2.0\n"+emptyBody)
	t.Chdir("game")
	expect(t, "", "check . --strict --baseline ../known.json", exitDone, "left out 1 finding")
	put(t, "level.tscn", teamLevel+emptyBody+strings.Replace(emptyBody, "Wall", "Door", 1))
	expect(t, "", "check . --strict --baseline ../known.json", exitFindings, "Door", "!Wall")

	put(t, "newer.json", strings.Replace(string(text), `"version": 1`, `"version": 2`, 1))
	expect(t, "", "check . --baseline newer.json", exitUnusable, "needs a newer Scenescope")
	expect(t, "", "check . --baseline level.tscn", exitUnusable, "level.tscn is no baseline, because of line 1")
}

func TestDepsListsBothDirections(t *testing.T) {
	inTeamProject(t)
	put(t, "game/world.tscn", strings.ReplaceAll(teamLevel, "props/crate", "level"))
	expect(t, "", "deps game/world.tscn", exitDone,
		"res://level.tscn res://props/crate.tscn (through res://level.tscn)")
	if err := os.Remove("game/props/crate.tscn"); err != nil {
		t.Fatal(err)
	}
	expect(t, "", "deps game/level.tscn", exitDone, "crate.tscn (missing)")
	expect(t, "", "deps game/props/crate.tscn --reverse", exitDone, "res://level.tscn res://world.tscn (through")
	expect(t, "", "deps game/absent.tscn", exitUnusable, "there is no file")
}

func TestDiffReadsASceneAndWhatItUsesFromACommit(t *testing.T) {
	inTeamProject(t)
	git(t, "init -q")
	git(t, "add .")
	git(t, "commit -q -m first")
	expect(t, "", "diff --nodes HEAD:. .", exitDone)
	put(t, "game/props/crate.tscn", teamCrate+"use_collision = true\n")
	expect(t, "", "diff --nodes HEAD:game/level.tscn game/level.tscn", exitFindings, "Level/Crate", "use_collision")
	expect(t, "", "diff HEAD:game/level.tscn game/level.tscn", exitDone, "--nodes lists how")
	expect(t, "", "diff --nodes HEAD:. .", exitFindings, "game/level.tscn: changed only through res://props/crate")
	t.Chdir("game")
	expect(t, "", "diff --nodes HEAD:./level.tscn level.tscn", exitFindings, "use_collision")
	expect(t, "", "diff HEAD:absent.tscn level.tscn", exitUnusable, "HEAD has no absent.tscn")
	expect(t, "", "diff nowhere:level.tscn level.tscn", exitUnusable, "nowhere")
}

func TestMergeCommand(t *testing.T) {
	inTeamProject(t)
	t.Chdir("game")
	put(t, "renamed", strings.Replace(teamLevel, `"Lamp"`, `"Torch"`, 1))
	put(t, "wider", strings.Replace(teamLevel, "4.0", "8.0", 1))
	put(t, "narrower", strings.Replace(teamLevel, "4.0", "2.0", 1))
	put(t, "renamed.tscn", strings.Replace(teamLevel, `"Lamp"`, `"Torch"`, 1))
	expect(t, "", "diff --nodes level.tscn renamed.tscn", exitFindings, "renamed from Lamp", "new paths", "!added")
	expect(t, "", "merge level.tscn renamed wider", exitDone, `"Torch" type="OmniLight3D" parent="."] omni_range = 8.0`)
	expect(t, "", "merge level.tscn narrower wider", exitFindings, "conflict: Level/Lamp", "<<<<<<<", "2.0", "8.0")
	expect(t, "", "merge level.tscn absent wider -o wider", exitUnusable, "absent")

	git(t, "version")
	put(t, "broken", "not a scene\n"+teamLevel+"[")
	expect(t, "", "merge level.tscn broken renamed", exitDone, "line by line", "not a scene", "Torch")
}

// This is on disk so that, on Windows and macOS, it meets a file system that ignores case.
func TestAPathInTheWrongCaseIsReportedOnEverySystem(t *testing.T) {
	inTeamProject(t)
	expect(t, "", "check . --strict", exitDone)
	put(t, "game/level.tscn", strings.Replace(teamLevel, "props/crate", "Props/crate", 1))
	expect(t, "", "check . --strict", exitFindings, "is spelled res://props/crate.tscn on disk", "[path-case]")
}
