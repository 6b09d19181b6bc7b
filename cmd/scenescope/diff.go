package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/diff"
	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
)

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "List what changed between the snapshots of two scenes or JSON dumps",
		Long: "List what changed between the snapshots of two scenes or JSON dumps.\n\n" +
			"--set and --entities apply to NEW alone, so naming one scene twice shows what they do.",
		Example: `  scenescope diff approved.json level.tscn
  scenescope diff level.tscn level.tscn --set Level/Lens:ROuter=6
  git difftool --no-prompt --extcmd 'scenescope diff' -- '*.tscn'`,
		Args: arguments("OLD", "NEW"),
	}
	scene := addSceneFlags(cmd)
	format := addChoice(cmd, "format", "how to write the result", "text", "json")
	tolerance := cmd.Flags().Float32("tolerance", diff.DefaultTolerance,
		"numbers this close together count as the same")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !(*tolerance >= 0) {
			return errors.New("--tolerance must be 0 or more")
		}
		before, err := diffSide(cmd, sceneFlags{project: scene.project, runtime: scene.runtime}, args[0], args[1])
		if err != nil {
			return err
		}
		after, err := diffSide(cmd, *scene, args[1], args[0])
		if err != nil {
			return err
		}
		report, out := diff.Compare(before, after, *tolerance), bufio.NewWriter(cmd.OutOrStdout())
		if format.value == "json" {
			writeDiffJSON(out, report)
		} else {
			writeDiffText(out, report)
		}
		if err := out.Flush(); err != nil || report.Same() {
			return err
		}
		return errFindings
	}
	return cmd
}

// diffSide loads one side. Git hands over an old version as a copy outside the project, which then
// borrows the other side's project or the working folder's; and it names the null device for a file that
// was added or deleted.
func diffSide(cmd *cobra.Command, flags sceneFlags, name, other string) (*extract.Snapshot, error) {
	if name == "/dev/null" || strings.EqualFold(name, os.DevNull) {
		return &extract.Snapshot{}, nil
	}
	if flags.project == "" && godotProject(name) == "" {
		flags.project = godotProject(other)
		if flags.project == "" && strings.Contains(name, "git-blob-") {
			flags.project = godotProject(".")
		}
	}
	result, err := flags.load(cmd, name)
	if err != nil {
		return nil, err
	}
	return result.Snapshot, nil
}

// godotProject is the folder with a project.godot at or above a path, or "".
func godotProject(path string) string {
	dir, err := model.FindProject(path)
	if _, absent := os.Stat(filepath.Join(dir, "project.godot")); err != nil || absent != nil {
		return ""
	}
	return dir
}

func writeDiffText(out *bufio.Writer, report diff.Report) {
	for _, change := range report.Changes {
		mark := "~"
		switch change.Kind {
		case diff.Added:
			mark = "+"
		case diff.Removed:
			mark = "-"
		}
		fmt.Fprintf(out, "%s %s  %s %s: %s\n", mark, diag.Printable(change.Path), change.Entity,
			strings.Join(change.Kind.Words(), ", "), diag.Printable(change.Details()))
	}
	for _, counter := range report.Counters {
		fmt.Fprintln(out, "[SNAPSHOT]", counter)
	}
}

func writeDiffJSON(out *bufio.Writer, report diff.Report) {
	fmt.Fprintf(out, `{"format":"scenescope.diff","version":1,"counters":%s,"changes":`,
		appendValues(nil, report.Counters))
	dump.WriteList(out, len(report.Changes), func(to []byte, i int) []byte {
		change := &report.Changes[i]
		to = dump.AppendString(append(to, `{"path":`...), change.Path)
		to = fmt.Appendf(to, `,"entity":"%s","kinds":["%s"]`, change.Entity, strings.Join(change.Kind.Words(), `","`))
		if change.Kind != diff.Added {
			to = dump.AppendBox(append(to, `,"old_bounds":`...), change.Old)
		}
		if change.Kind != diff.Removed {
			to = dump.AppendBox(append(to, `,"new_bounds":`...), change.New)
		}
		return append(appendValues(append(to, `,"values":`...), change.Values), '}')
	})
	fmt.Fprintln(out, "}")
}

func appendValues(to []byte, values []diff.Value) []byte {
	to = append(to, '[')
	for i, value := range values {
		if i > 0 {
			to = append(to, ',')
		}
		to = dump.AppendString(append(to, `{"name":`...), value.Name)
		to = dump.AppendString(append(to, `,"old":`...), value.Old)
		to = append(dump.AppendString(append(to, `,"new":`...), value.New), '}')
	}
	return append(to, ']')
}
