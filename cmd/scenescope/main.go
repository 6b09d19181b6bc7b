// Command scenescope opens Godot scenes without Godot, and shows what a renderer will get from them.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/model/diag"
)

// The exit codes.
const (
	exitDone     = 0
	exitFindings = 1
	exitUnusable = 2 // wrong usage, or input that cannot be read
)

// errFindings ends a command that has done its work and printed what it found: exit code 1.
var errFindings = errors.New("there are findings")

// version is set by the release build.
var version = ""

func main() {
	cobra.MousetrapHelpText = "" // or a double click on Windows would only print a notice
	release := document.ReserveHeap()
	code := run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	release()
	os.Exit(code)
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := rootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	var fault *diag.Diagnostic
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errFindings):
		return exitFindings
	case errors.As(err, &fault):
		fmt.Fprintln(stderr, fault.Long())
	default:
		fmt.Fprintln(stderr, "scenescope:", diag.Printable(err.Error()))
	}
	return exitUnusable
}

func rootCommand() *cobra.Command {
	root := windowCommand()
	root.Version = buildVersion()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	root.AddCommand(
		snapshotCommand(),
		probeCommand(),
		editCommand(),
		blockoutCommand(),
		renderCommand(),
		filmCommand(),
		entitiesCommand(),
		explainCommand(),
		checkCommand(), depsCommand(), mergeCommand(),
		diffCommand(),
	)
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return version
}
