package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/atomicfile"
	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model/tscn"
)

func editCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "edit SCENE",
		Short: "Write a scene with nodes or values changed, and every other byte as it was",
		Long: "Write a scene with nodes or values changed, and every other byte as it was.\n\n" +
			"The flags apply in the order given, as one change: if one fails, nothing is written.",
		Example: `  scenescope edit level.tscn --set Level/Columns:pattern:count_x=5 -o level.tscn
  scenescope edit level.tscn --add Level/Props:Node3D --move Level/Crate:Level/Props -o level.tscn
  scenescope edit level.tscn --bake Level/Columns -o level_baked.tscn`,
		Args: arguments("SCENE"),
	}
	scene := addSceneFlags(cmd)
	var first, last []change
	addStructureFlags(cmd, &scene.changes)
	addChangeFlag(cmd, &first, "unbake", ofNode(edit.Unbake),
		"make a baked generator `NODE` live again, before any other change (repeatable)")
	addChangeFlag(cmd, &last, "bake", ofNode(func(node string) edit.Edit { return edit.Bake(cmd.Context(), node) }),
		"turn the copies of a generator `NODE` into saved nodes, after every other change (repeatable)")
	output := cmd.Flags().StringP("output", "o", "", "write to a `FILE`, atomically, and not to standard output")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		slices.Reverse(first) // so that the order of --bake takes them back, last first
		scene.changes = slices.Concat(first, scene.changes, last)
		origin, request, err := scene.edited(cmd, args[0])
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
		return writeScene(cmd, *output, forOutput(cmd, origin, request.File, *output).Bytes())
	}
	return cmd
}

func addStructureFlags(cmd *cobra.Command, changes *[]change) {
	addChangeFlag(cmd, changes, "add", edit.ParseAddition,
		"add a node as `PATH:CLASS`, or an instance as PATH:res://a.tscn; PATH ends in its name (repeatable)")
	addChangeFlag(cmd, changes, "rename", ofPair("NODE:NAME, as in Level/Box:Crate", edit.Rename),
		"rename a node, as `NODE:NAME`; references to it follow (repeatable)")
	addChangeFlag(cmd, changes, "move", ofPair("NODE:PARENT, as in Level/Crate:Level/Props", edit.Move),
		"give a node another parent, as `NODE:PARENT`; it stays where it is in the world (repeatable)")
	addChangeFlag(cmd, changes, "delete", ofNode(edit.Delete), "delete a `NODE` and all below it (repeatable)")
	bakeMesh := func(node string) edit.Edit { return edit.BakeMesh(cmd.Context(), node) }
	addChangeFlag(cmd, changes, "bake-mesh", ofNode(bakeMesh),
		"replace a CSG root `NODE` with a mesh and a static body of the same shape (repeatable)")
}

func ofNode(change func(node string) edit.Edit) func(string) (edit.Edit, error) {
	return func(node string) (edit.Edit, error) { return change(node), nil }
}

// ofPair reads two parts with ":" between them, which no node's name can hold.
func ofPair(form string, change func(node, other string) edit.Edit) func(string) (edit.Edit, error) {
	return func(text string) (edit.Edit, error) {
		node, other, _ := strings.Cut(text, ":")
		if node == "" || other == "" {
			return nil, errors.New("it is not of the form " + form)
		}
		return change(node, other), nil
	}
}

// forOutput is the scene as it must be to find its files from where it is written. A uid is left in, since nothing
// may change that was not asked for.
func forOutput(cmd *cobra.Command, origin document.Origin, file *tscn.File, output string) *tscn.File {
	if toStandardOutput(output) || sameFile(origin.File, output) {
		return file
	}
	if file.Sections[0].Attribute("uid").Present() {
		printNote(cmd, "the copy has the same uid as the original; if both stay in the project, "+
			"delete uid= from its first line")
	}
	if sameFile(filepath.Dir(origin.File), filepath.Dir(output)) {
		return file
	}
	moved := edit.WithAbsolutePaths(file)
	if !moved.Equal(file) {
		printNote(cmd, "relative paths were turned into res:// paths, so that they hold in the new folder")
	}
	return moved
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, other := os.Stat(b)
	return err == nil && other == nil && os.SameFile(first, second)
}

// writeScene writes the text of a scene to a file, atomically, or to standard output.
func writeScene(cmd *cobra.Command, name string, text []byte) error {
	if toStandardOutput(name) {
		_, err := cmd.OutOrStdout().Write(text)
		return err
	}
	if document.IsGodotName(name) && !edit.IsTextName(name) {
		return fmt.Errorf("nothing was written, because Godot would not read %s as a text scene; end it with .tscn",
			name)
	}
	return atomicfile.WriteBytes(name, text)
}
