package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/atomicfile"
	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/edit"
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

// change is a flag that asks for an edit.
type change struct {
	flag, text string
	parse      func(text string) (edit.Edit, error)
}

// changeFlag appends to a list that several flags share, so that they apply in the order given.
type changeFlag struct {
	list *[]change
	change
}

func addChangeFlag(
	cmd *cobra.Command, list *[]change, name string, parse func(string,
	) (edit.Edit, error), usage string,
) {
	cmd.Flags().Var(changeFlag{list, change{flag: name, parse: parse}}, name, usage)
}

func (changeFlag) String() string { return "" }
func (changeFlag) Type() string   { return "stringArray" }

func (f changeFlag) Set(text string) error {
	f.text = text
	*f.list = append(*f.list, f.change)
	return nil
}

// transaction is one edit that makes all the changes. An error names the flag that is at fault.
func transaction(changes []change) (edit.Edit, error) {
	var edits []edit.Edit
	for _, c := range changes {
		blame := func(err error) error {
			if err != nil {
				return fmt.Errorf("--%s %s: %w", c.flag, c.text, err)
			}
			return nil
		}
		step, err := c.parse(c.text)
		if err != nil {
			return nil, blame(err)
		}
		edits = append(edits, func(tx *edit.Tx) error { return blame(step(tx)) })
	}
	return edit.All(edits...), nil
}

func toStandardOutput(name string) bool { return name == "" || name == "-" }

// writeOutput writes a result that is no scene to a file, atomically, or to standard output.
func writeOutput(cmd *cobra.Command, name string, fill func(io.Writer) error) error {
	if toStandardOutput(name) {
		return fill(cmd.OutOrStdout())
	}
	if err := document.CheckExport(name, cmd.Flags().Arg(0)); err != nil {
		return err
	}
	return atomicfile.Write(name, fill)
}
