package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/dump"
)

func snapshotCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "snapshot SCENE",
		Short: "Dump the fields, geometry and TLASes that the renderer gets from a scene",
		Example: `  scenescope snapshot level.tscn
  scenescope snapshot level.tscn --format json -o level.json
  scenescope snapshot level.tscn --set Level/Lens:ROuter=6 --runtime`,
		Args: arguments("SCENE"),
	}
	scene := addSceneFlags(cmd)
	format := addChoice(cmd, "format", "a short summary, the whole dump, or one row for each entity", string(dump.Text),
		string(dump.JSON), string(dump.CSV))
	output := cmd.Flags().StringP("output", "o", "", "write to a `FILE`, atomically, and not to standard output")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		result, err := scene.load(cmd, args[0])
		if err != nil {
			return err
		}
		return writeOutput(cmd, *output, func(out io.Writer) error {
			return result.Dump().Write(out, dump.Format(format.value))
		})
	}
	return cmd
}
