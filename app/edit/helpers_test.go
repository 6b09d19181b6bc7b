package edit

import (
	"bytes"
	"context"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the flag exists; the command line may still override it
	os.Exit(m.Run())
}

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

func level(t failer) *tscn.File {
	t.Helper()
	data, err := os.ReadFile("testdata/level.tscn")
	if err != nil {
		t.Fatalf("%v", err)
	}
	return tscn.Parse("res://level.tscn", string(data))
}

func load(t failer, file *tscn.File) *model.Scene {
	t.Helper()
	scene, err := model.NewProject(os.DirFS("testdata")).Build(context.Background(), file)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, file.Bytes())
	}
	return scene
}

// reopened is a file as it is read after saving. Godot must have no reason to refuse it.
func reopened(t failer, file *tscn.File) *tscn.File {
	t.Helper()
	read := tscn.Parse(file.Name, string(file.Bytes()))
	if len(read.Problems) > 0 {
		t.Fatalf("%v in:\n%s", read.Problems[0].Error(), file.Bytes())
	}
	return read
}

func apply(t failer, file *tscn.File, edits ...Edit) *tscn.File {
	t.Helper()
	original := file
	for _, edit := range edits {
		outcome, err := edit.Apply(load(t, file))
		if err != nil {
			t.Fatalf("%v", err)
		}
		file = RemoveUnused(original, outcome.File)
	}
	reopened(t, file)
	return file
}

func set(assignment string) Edit {
	edit, err := ParseAssignment(assignment)
	if err != nil {
		return func(*Tx) error { return err }
	}
	return edit
}

// snapshotOf is every entity's path and box, as CSV.
func snapshotOf(t failer, file *tscn.File) string {
	t.Helper()
	solved, err := blockout.NewSolver().Solve(context.Background(), load(t, file), blockout.Options{})
	var text bytes.Buffer
	if err != nil || (dump.Dump{Snapshot: extract.Build(solved.Scene)}).Write(&text, dump.CSV) != nil {
		t.Fatalf("no snapshot: %v", err)
	}
	return text.String()
}

// changedLines lists the lines that went, and then those that came, blank ones aside.
func changedLines(before, after *tscn.File) string {
	old, current := strings.Split(string(before.Bytes()), "\n"), strings.Split(string(after.Bytes()), "\n")
	var lines []string
	for _, line := range old {
		if i := slices.Index(current, line); i >= 0 {
			current = slices.Delete(current, i, i+1)
		} else if line != "" {
			lines = append(lines, "-"+line)
		}
	}
	for _, line := range current {
		if line != "" {
			lines = append(lines, "+"+line)
		}
	}
	return strings.Join(lines, "\n")
}
