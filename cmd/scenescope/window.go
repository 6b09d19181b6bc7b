package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app"
	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/assets"
)

func windowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scenescope [SCENE]",
		Short: "Inspect Godot scenes without Godot",
		Long: `Scenescope opens a Godot scene without Godot, and shows what a renderer will get from it.
With no command it opens its window, on a scene, a model or a JSON dump if one is named.`,
		Example: `  scenescope level.tscn
  scenescope --sample courtyard
  scenescope snapshot level.tscn --format json -o level.json
  scenescope check .`,
		Args:                       sceneOrNothing,
		SuggestionsMinimumDistance: 2,
	}
	scene, samples := addSceneFlags(cmd), assets.SampleList()
	var names []string
	for _, sample := range samples {
		names = append(names, sample.Name)
	}
	sample := addChoice(cmd, "sample", "open a bundled sample", names...)
	cmd.Flags().Lookup("sample").DefValue = ""
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		start := app.Start{Version: cmd.Version, Options: document.Options{
			Runtime: scene.runtime, Feed: scene.entities, Stdin: cmd.InOrStdin(),
		}}
		change, err := transaction(scene.changes)
		if err != nil {
			return err
		}
		if len(scene.changes) > 0 {
			start.Options.Edits = []edit.Edit{change}
		}
		switch {
		case cmd.Flags().Changed("sample") && len(args) > 0:
			return errors.New("name either a scene or a sample")
		case cmd.Flags().Changed("sample"):
			start.Sample = &samples[slices.Index(names, sample.value)]
		case len(args) > 0:
			origin, err := document.Locate(args[0], scene.project)
			if err != nil {
				return err
			}
			start.Origin = &origin
		case scene.entities != "":
			return errors.New("--entities needs a scene to put them in")
		}
		return app.Run(start)
	}
	return cmd
}

// sceneOrNothing tells a mistyped command from the name of a scene.
func sceneOrNothing(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if _, err := os.Stat(args[0]); err == nil || filepath.Ext(args[0]) != "" {
		return arguments("one SCENE")(root, args)
	}
	if near := root.SuggestionsFor(args[0]); len(near) > 0 {
		return fmt.Errorf("%s is neither a file nor a command; did you mean %s?", args[0], near[0])
	}
	return fmt.Errorf("%s is neither a file nor a command; see `scenescope --help`", args[0])
}
