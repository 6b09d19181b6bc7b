package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/check"
	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/internal/cireport"
	"github.com/scenescope/scenescope/model/diag"
)

func writeBaseline(cmd *cobra.Command, name string, found []diag.Diagnostic) error {
	baseline := cireport.NewBaseline(name, found)
	if err := writeOutput(cmd, name, baseline.Write); err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "wrote %s to %s\n", counted(len(baseline.Findings), "finding"), name)
	return nil
}

func withoutBaseline(cmd *cobra.Command, name string, found []diag.Diagnostic) ([]diag.Diagnostic, error) {
	if name == "" {
		return found, nil
	}
	baseline, err := cireport.ReadBaseline(name)
	if err != nil {
		return nil, err
	}
	fresh := baseline.Subtract(found)
	if known := len(found) - len(fresh); known > 0 {
		printNote(cmd, fmt.Sprintf("left out %s that %s lists", counted(known, "finding"), name))
	}
	return fresh, nil
}

func writeFindings(cmd *cobra.Command, format string, run cireport.Run) (err error) {
	var counts [diag.Error + 1]int
	for _, d := range run.Findings {
		counts[d.Severity]++
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	switch found := run.Findings; format {
	case "json":
		fmt.Fprintf(out,
			`{"format":"scenescope.check","version":1,"scenes":%d,"errors":%d,"warnings":%d,"notes":%d,"diagnostics":`,
			len(run.Scenes), counts[diag.Error], counts[diag.Warning], counts[diag.Note])
		dump.WriteList(out, len(found), func(to []byte, i int) []byte { return dump.AppendDiagnostic(to, &found[i]) })
		fmt.Fprintln(out, "}")
		return out.Flush()
	case "github":
		run.WriteGitHub(out)
	case "junit":
		err = run.WriteJUnit(out)
	case "sarif":
		err = run.WriteSARIF(out, func(code string) (cause, cure string) {
			entry, _ := check.Lookup(code)
			return entry.Cause, entry.Cure
		})
	default:
		for _, d := range found {
			fmt.Fprintln(out, d.Long())
		}
	}
	err = errors.Join(err, out.Flush())
	fmt.Fprintf(cmd.ErrOrStderr(), "checked %s: %s, %s\n", counted(len(run.Scenes), "scene"),
		counted(counts[diag.Error], "error"), counted(counts[diag.Warning], "warning"))
	return err
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func writeCatalogue(to io.Writer) error {
	out := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	for _, topic := range check.Catalogue() {
		fmt.Fprintln(out, topic.Title)
		for _, entry := range topic.Entries {
			fmt.Fprintf(out, "  %s\t%s\t%s\n  \t\tcure: %s\n", entry.Code, entry.Severity, entry.Cause, entry.Cure)
		}
	}
	return out.Flush()
}
