package check

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/app/check/internal/rules"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
)

// warningsOf checks one version of a case: that with the lines which start with sign.
func warningsOf(t *testing.T, text string, sign byte) []diag.Diagnostic {
	file := &fstest.MapFile{Data: []byte("[gd_scene format=3]\n")}
	files := fstest.MapFS{"a.tscn": file, "project.godot": {Data: []byte("config_version=5\n")}}
	for line := range strings.Lines(text) {
		if name, starts := strings.CutPrefix(line, "--- "); starts {
			file = &fstest.MapFile{}
			files[strings.TrimSpace(name)] = file
		} else if line[0] == sign || line[0] != '+' && line[0] != '-' {
			file.Data = append(file.Data, strings.TrimPrefix(line, string(sign))...)
		}
	}
	scene, err := model.NewProject(files).Load(t.Context(), "res://a.tscn")
	if err != nil {
		t.Fatal(err)
	}
	solved, _ := blockout.NewSolver().Solve(t.Context(), scene, blockout.Options{})
	findings, _ := Findings(t.Context(), extract.Build(solved.Scene), solved)
	return slices.DeleteFunc(append(findings, scene.Diagnostics()...), func(d diag.Diagnostic) bool {
		return d.Severity == diag.Note
	})
}

func TestEachRuleIsRaisedAndCured(t *testing.T) {
	data, err := os.ReadFile("testdata/rules.txt")
	if err != nil {
		t.Fatal(err)
	}
	tested := map[string]bool{}
	for _, text := range strings.Split(string(data), "\n== ")[1:] {
		title, text, _ := strings.Cut(text, "\n")
		code, _, _ := strings.Cut(strings.TrimSpace(title), ":")
		tested[code] = true
		raised, cured := warningsOf(t, text, '-'), warningsOf(t, text, '+')
		if count(raised, code) != 1 || count(cured, code) != 0 {
			t.Errorf("%s:\nraised %v\ncured %v", title, lines(raised), lines(cured))
		}
	}
	for _, topic := range rules.Topics() {
		for _, rule := range topic.Rules {
			if !tested[rule.Code] {
				t.Errorf("testdata/rules.txt has no case for %s", rule.Code)
			}
		}
	}
}
