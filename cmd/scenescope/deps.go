package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/workspace"
	"github.com/scenescope/scenescope/model/diag"
)

func depsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "deps PATH",
		Short: "List the files that a file needs, or that need it",
		Example: `  scenescope deps level.tscn
  scenescope deps props/crate.glb --reverse`,
		Args: arguments("PATH"),
	}
	var project string
	addProjectFlag(cmd, &project)
	reverse := cmd.Flags().Bool("reverse", false, "list the files that need it")
	format := addChoice(cmd, "format", "how to write the result", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		origin, err := document.Locate(args[0], project)
		if err != nil {
			return err
		}
		files := workspace.New(origin.Dir, workspace.Options{})
		defer files.Close()
		var found []workspace.Dependency
		if *reverse {
			found = files.NeededBy(origin.Res)
		} else {
			found = files.Needs(origin.Res)
		}
		// It is worth asking what still needs a file that is gone.
		if info, err := files.Project().Stat(origin.Res); err != nil && len(found) == 0 {
			return fmt.Errorf("there is no file %s in the project %s", args[0], origin.Dir)
		} else if err == nil && info.IsDir() {
			return fmt.Errorf("%s is a folder, and deps takes a file", args[0])
		}
		return writeDependencies(cmd.OutOrStdout(), format.value, origin.Res, *reverse, found)
	}
	return cmd
}

type dependencyRow struct {
	Path    string `json:"path"`
	Via     string `json:"via"`
	Depth   int    `json:"depth"`
	Line    int    `json:"line"`
	Missing bool   `json:"missing"`
}

func writeDependencies(to io.Writer, format, res string, reverse bool, found []workspace.Dependency) error {
	rows := []dependencyRow{}
	for _, d := range found {
		row := dependencyRow{d.Path, d.User, d.Depth, d.Location.Line, d.Missing}
		if reverse {
			row.Path, row.Via, row.Missing = d.User, d.Path, false
		}
		rows = append(rows, row)
	}
	if format == "json" {
		return json.NewEncoder(to).Encode(struct {
			Format  string          `json:"format"`
			Version int             `json:"version"`
			Path    string          `json:"path"`
			Reverse bool            `json:"reverse"`
			Files   []dependencyRow `json:"files"`
		}{"scenescope.deps", 1, res, reverse, rows})
	}
	out := bufio.NewWriter(to)
	for _, row := range rows {
		line := row.Path
		if row.Depth > 1 {
			line += "  (through " + row.Via + ")"
		}
		if row.Missing {
			line += "  (missing)"
		}
		fmt.Fprintln(out, diag.Printable(line))
	}
	return out.Flush()
}
