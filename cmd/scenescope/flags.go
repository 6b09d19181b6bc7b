package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/atomicfile"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

// addChoice adds such a flag, with completion. The first word is the default.
func addChoice(cmd *cobra.Command, name, usage string, allowed ...string) *choice {
	c := &choice{allowed[0], allowed}
	cmd.Flags().Var(c, name, usage)
	// The flag exists.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
	return c
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("it must be one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

// arguments checks that a command is given exactly the named arguments.
func arguments(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != len(names) {
			return fmt.Errorf("%s takes %s, but was given %d arguments; see `%s --help`", cmd.Name(),
				strings.Join(names, " and "), len(args), cmd.CommandPath())
		}
		return nil
	}
}

// writeOutput writes a result to a file, atomically, or to standard output if the name is "" or "-".
func writeOutput(cmd *cobra.Command, name string, fill func(io.Writer) error) error {
	if name == "" || name == "-" {
		return fill(cmd.OutOrStdout())
	}
	return atomicfile.Write(name, fill)
}
