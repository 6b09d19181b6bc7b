package main

import (
	"bufio"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/model/diag"
)

// sceneFlags are the flags of every command that loads a scene.
type sceneFlags struct {
	project  string
	sets     []string
	entities string
	runtime  bool
}

func addSceneFlags(cmd *cobra.Command) *sceneFlags {
	f, flags := &sceneFlags{}, cmd.Flags()
	flags.StringVar(&f.project, "project", "", "the `DIR` that is res:// (default: the nearest folder above with a project.godot)")
	flags.StringArrayVar(&f.sets, "set", nil, "change a value first, as `NODE:PROPERTY=VALUE` in Godot's syntax (repeatable)")
	flags.StringVar(&f.entities, "entities", "", "add the entities of a `FEED`; - is standard input")
	flags.BoolVar(&f.runtime, "runtime", false, "leave out unbaked generator copies, as a running game does")
	_ = cmd.MarkFlagDirname("project") // the flag exists
	cmd.ValidArgsFunction = cobra.FixedCompletions([]string{"tscn", "scn", "escn", "glb", "gltf", "json"}, cobra.ShellCompDirectiveFilterFileExt)
	return f
}

// load builds a scene as the flags ask, and prints its diagnostics to standard error.
func (f *sceneFlags) load(cmd *cobra.Command, scene string) (*document.Result, error) {
	result, origin, err := f.loadQuietly(cmd, scene)
	if err != nil {
		return nil, err
	}
	return result, printDiagnostics(cmd, origin, result.Diagnostics)
}

func (f *sceneFlags) loadQuietly(cmd *cobra.Command, scene string) (*document.Result, document.Origin, error) {
	origin, request, err := f.request(cmd, scene)
	if err != nil {
		return nil, origin, forTerminal(origin, err)
	}
	result, err := document.NewPipeline().Run(cmd.Context(), request)
	return result, origin, forTerminal(origin, err)
}

// request reads a scene and applies the flags to it.
func (f *sceneFlags) request(_ *cobra.Command, scene string) (document.Origin, document.Request, error) {
	request := document.Request{Runtime: f.runtime}
	origin, err := document.Locate(scene, f.project)
	if err != nil {
		return origin, request, err
	}
	request.Project, request.File, err = origin.Read()
	return origin, request, err
}

// forTerminal gives an error that is a diagnostic the path of its file on disk.
func forTerminal(origin document.Origin, err error) error {
	var fault *diag.Diagnostic
	if errors.As(err, &fault) {
		local := origin.ForTerminal(*fault)
		return &local
	}
	return err
}

func printDiagnostics(cmd *cobra.Command, origin document.Origin, list []diag.Diagnostic) error {
	out := bufio.NewWriter(cmd.ErrOrStderr())
	for _, found := range list {
		if found = origin.ForTerminal(found); found.Hint == "" {
			fmt.Fprintln(out, found.Error())
		} else {
			fmt.Fprintln(out, found.Long())
		}
	}
	return out.Flush()
}
