package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model/tscn"
)

func editCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "edit SCENE",
		Short: "Write a scene with values changed or generators baked, and every other byte as it was",
		Example: `  scenescope edit level.tscn --set Level/Columns:pattern:count_x=5 -o level.tscn
  scenescope edit level.tscn --bake Level/Columns -o level_baked.tscn`,
		Args: arguments("SCENE"),
	}
	scene := addSceneFlags(cmd)
	unbake := cmd.Flags().StringArray("unbake", nil,
		"make a baked generator `NODE` live again, before any --set (repeatable)")
	bake := cmd.Flags().StringArray("bake", nil,
		"turn the copies of a generator `NODE` into saved nodes, after every --set (repeatable)")
	output := cmd.Flags().StringP("output", "o", "", "write to a `FILE`, atomically, and not to standard output")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		changes, err := scene.changes()
		if err != nil {
			return err
		}
		for _, node := range *unbake {
			changes = append([]change{{"--unbake " + node, edit.Unbake(node)}}, changes...)
		}
		for _, node := range *bake {
			changes = append(changes, change{"--bake " + node, edit.Bake(cmd.Context(), node)})
		}
		origin, request, err := scene.edited(cmd, args[0], changes)
		if err != nil {
			return forTerminal(origin, err)
		}
		loaded, err := request.Project.Build(cmd.Context(), request.File)
		if err != nil {
			return forTerminal(origin, err)
		}
		if !edit.IsText(request.File) {
			return errors.New("edit writes only text scenes")
		}
		if err := printDiagnostics(cmd, origin, loaded.Diagnostics()); err != nil {
			return err
		}
		noteIfCopied(cmd, origin, request.File, *output)
		return writeOutput(cmd, *output, func(out io.Writer) error {
			_, err := out.Write(request.File.Bytes())
			return err
		})
	}
	return cmd
}

// noteIfCopied warns of a second file with the scene's uid. The uid is left in, since nothing may
// change that was not asked for.
func noteIfCopied(cmd *cobra.Command, origin document.Origin, file *tscn.File, output string) {
	if output == "" || output == "-" || !file.Sections[0].Attribute("uid").Present() {
		return
	}
	original, _ := os.Stat(origin.File) // it has just been read
	if written, err := os.Stat(output); err != nil || !os.SameFile(original, written) {
		fmt.Fprintln(cmd.ErrOrStderr(),
			"scenescope: note: the copy has the same uid as the original; if both stay in the project, "+
				"delete uid= from its first line")
	}
}
