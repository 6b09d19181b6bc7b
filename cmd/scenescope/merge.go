package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/atomicfile"
	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/internal/gitfs"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
)

func mergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge BASE OURS THEIRS",
		Short: "Merge two versions of a scene by node and property, as git's merge driver",
		Long: "Merge two versions of a scene by node and property. BASE is the version that both come from.\n\n" +
			"The exit code is 1 if there are conflicts. Each is listed, and gets conflict markers in the result.",
		Example: `  scenescope merge base.tscn ours.tscn theirs.tscn -o merged.tscn
  git config merge.scenescope.driver 'scenescope merge %O %A %B -o %A'`,
		Args: arguments("BASE", "OURS", "THEIRS"),
	}
	output := cmd.Flags().StringP("output", "o", "", "write to a `FILE`, atomically, and not to standard output")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		text, conflicts, err := mergeVersions(cmd, args)
		if err != nil {
			return err
		}
		if toStandardOutput(*output) {
			_, err = cmd.OutOrStdout().Write(text)
		} else {
			err = atomicfile.WriteBytes(*output, text)
		}
		if err == nil && conflicts {
			return errFindings
		}
		return err
	}
	return cmd
}

func mergeVersions(cmd *cobra.Command, names []string) (text []byte, conflicts bool, err error) {
	var files []*tscn.File
	obstacle := ""
	for _, name := range names {
		data, err := readWithinLimit(name)
		if err != nil {
			return nil, false, err
		}
		file := tscn.Parse("res://"+filepath.Base(names[1]), data)
		if file.Broken() {
			obstacle = fmt.Sprintf("%s:%d: %s", name, file.FirstError().Line, file.FirstError().Message)
		} else if file.Section("gd_scene").Tag == "" || file.Section("node").Tag == "" {
			obstacle = name + " is no text scene"
		}
		files = append(files, file)
	}
	if obstacle != "" {
		printNote(cmd, "merging line by line, with git merge-file, because "+obstacle)
		text, conflicts, err = gitfs.MergeFile(cmd.Context(), names[0], names[1], names[2])
		if err != nil {
			err = fmt.Errorf("nothing was written, because git merge-file failed: %w", err)
		}
		return text, conflicts, err
	}
	text, merged := edit.MergeText(files[0], files[1], files[2])
	for _, note := range merged.Notes {
		printNote(cmd, note)
	}
	for _, c := range merged.Conflicts {
		fmt.Fprintln(cmd.ErrOrStderr(), diag.Printable("conflict: "+c.Subject+": "+c.Words()))
	}
	return text, len(merged.Conflicts) > 0, nil
}

func readWithinLimit(name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // nothing was written
	if info, err := file.Stat(); err == nil && info.Size() > model.MaxFileBytes {
		return "", fmt.Errorf("%s is larger than the limit of 1 GiB", name)
	}
	data, err := io.ReadAll(io.LimitReader(file, model.MaxFileBytes))
	return string(data), err
}
