package main

import (
	"bufio"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model/diag"
)

// sceneFlags are the flags of every command that loads a scene.
type sceneFlags struct {
	project  string
	changes  []change // in the order of the command line
	entities string
	runtime  bool
}

func addProjectFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "project", "",
		"the `DIR` that is res:// (default: the nearest folder above with a project.godot)")
	_ = cmd.MarkFlagDirname("project") // the flag exists
}

func addSceneFlags(cmd *cobra.Command) *sceneFlags {
	f, flags := &sceneFlags{}, cmd.Flags()
	addProjectFlag(cmd, &f.project)
	addChangeFlag(cmd, &f.changes, "set", edit.ParseAssignment,
		"change a value first, as `NODE:PROPERTY=VALUE` in Godot's syntax (repeatable)")
	flags.StringVar(&f.entities, "entities", "", "add the entities of a `FEED`; - is standard input")
	flags.BoolVar(&f.runtime, "runtime", false, "leave out unbaked generator copies, as a running game does")
	cmd.ValidArgsFunction = cobra.FixedCompletions([]string{"tscn", "scn", "escn", "glb", "gltf", "json"},
		cobra.ShellCompDirectiveFilterFileExt)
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

// loadQuietly builds a scene as the flags ask, or reads a JSON dump.
func (f *sceneFlags) loadQuietly(cmd *cobra.Command, scene string) (*document.Result, document.Origin, error) {
	if origin := (document.Origin{File: scene}); origin.Dump() {
		if len(f.changes) > 0 || f.entities != "" {
			return nil, origin, errors.New("--set and --entities need a scene: a dump cannot be changed")
		}
		result, err := document.ReadDump(scene)
		return result, origin, err
	}
	origin, request, err := f.edited(cmd, scene)
	if err != nil {
		return nil, origin, forTerminal(origin, err)
	}
	request.Entities, err = f.population(cmd, origin, request.Project)
	if err != nil {
		return nil, origin, err
	}
	result, err := document.NewPipeline().Run(cmd.Context(), request)
	return result, origin, forTerminal(origin, err)
}

// edited reads a scene and makes the changes to its text, in memory.
func (f *sceneFlags) edited(cmd *cobra.Command, scene string) (document.Origin, document.Request, error) {
	request := document.Request{Runtime: f.runtime}
	change, err := transaction(f.changes)
	if err != nil {
		return document.Origin{}, request, err
	}
	origin, err := document.Locate(scene, f.project)
	if err != nil {
		return origin, request, err
	}
	request.Project, request.File, err = origin.Read()
	if err != nil || len(f.changes) == 0 {
		return origin, request, err
	}
	loaded, err := request.Project.Build(cmd.Context(), request.File)
	if err != nil {
		return origin, request, err
	}
	outcome, err := change.Apply(loaded)
	if err != nil {
		return origin, request, err
	}
	for _, note := range append(outcome.Notes, edit.BrokenElsewhere(cmd.Context(), loaded, outcome)...) {
		printNote(cmd, note)
	}
	request.File = edit.RemoveUnused(request.File, outcome.File)
	return origin, request, nil
}

func printNote(cmd *cobra.Command, note string) {
	fmt.Fprintln(cmd.ErrOrStderr(), "scenescope: note:", diag.Printable(note))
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
		found = origin.ForTerminal(found)
		if found.Hint == "" {
			fmt.Fprintln(out, found.Error())
		} else {
			fmt.Fprintln(out, found.Long())
		}
	}
	return out.Flush()
}
