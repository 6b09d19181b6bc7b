package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/app/explain"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

func explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain SCENE NODE",
		Short: "Say why a node is in the snapshot or is not, and where each value came from",
		Example: `  scenescope explain level.tscn Level/Walls/North
  scenescope explain level.tscn Lens --format json`,
		Args: arguments("SCENE", "NODE"),
	}
	scene := addSceneFlags(cmd)
	format := addChoice(cmd, "format", "how to write the result", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		result, origin, err := scene.loadQuietly(cmd, args[0])
		if err != nil {
			return err
		}
		if result.Scene == nil {
			return errors.New("explain needs the scene: a dump holds no nodes")
		}
		if err := printDiagnostics(cmd, origin, result.Diagnostics); err != nil {
			return err
		}
		n, err := findNode(result.Scene, args[1])
		if err != nil {
			return err
		}
		e := explanation{
			origin, result.Snapshot, n, explain.Node(result.Snapshot, n),
			explain.ValuesIn(result.Snapshot, n, result.Blockout),
		}
		if format.value == "json" {
			return e.writeJSON(cmd.OutOrStdout())
		}
		return e.writeText(cmd.OutOrStdout())
	}
	return cmd
}

// findNode takes a whole path, or the end of one if only one node has it.
func findNode(scene *model.Scene, path string) (model.Node, error) {
	if n, ok := scene.Find(path); ok {
		return n, nil
	}
	var matches []model.Node
	name := path[strings.LastIndex(path, "/")+1:]
	for n := range scene.Root().Subtree() {
		if n.Name() == name && strings.HasSuffix(n.Path(), "/"+path) {
			matches = append(matches, n)
		}
	}
	switch len(matches) {
	case 0:
		return model.Node{}, fmt.Errorf("there is no node %q; a path starts with the name of the scene's root, %s",
			path, scene.Root().Name())
	case 1:
		return matches[0], nil
	}
	return model.Node{}, fmt.Errorf("%q could be any of %d nodes, such as %s or %s", path, len(matches),
		matches[0].Path(), matches[1].Path())
}

type explanation struct {
	origin   document.Origin
	snapshot *extract.Snapshot
	node     model.Node
	verdict  explain.Verdict
	values   []explain.Value
}

func (e *explanation) place(at diag.Location) string {
	return e.origin.ForTerminal(diag.Diagnostic{Location: at}).String()
}

func (e *explanation) writeText(to io.Writer) error {
	out, v := bufio.NewWriter(to), &e.verdict
	say := func(format string, words ...any) { fmt.Fprintln(out, diag.Printable(fmt.Sprintf(format, words...))) }
	say("%s (%s), at %s", e.node.Path(), e.node.Class(), e.place(e.node.Location()))
	say("%s [%s]", v.Summary, v.Rule)
	for _, sentence := range append([]string{v.Reason}, v.Remarks...) {
		say("    %s", sentence)
	}
	if v.At.File != "" {
		say("    See %s: %s", e.place(v.At), v.At.Quote)
	}
	if v.In {
		say("    Its box is from %s to %s.", vectorText(v.Box.Min), vectorText(v.Box.Max))
	}
	say("")
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, value := range e.values {
		gap := "\t"
		if len(value.Name)+len(value.Text) > 48 { // or one transform would push every origin off the screen
			gap = "\n\t"
		}
		fmt.Fprintf(table, "%s = %s%s%s\n", diag.Printable(value.Name), diag.Printable(value.Text), gap,
			diag.Printable(value.Origin(e.place)))
	}
	return errors.Join(table.Flush(), out.Flush())
}

func vectorText(v geom.Vec3) string { return fmt.Sprintf("(%.6g, %.6g, %.6g)", v[0]+0, v[1]+0, v[2]+0) }

func (e *explanation) writeJSON(to io.Writer) error {
	out, v := bufio.NewWriter(to), &e.verdict
	quoted := func(text string) []byte { return dump.AppendString(nil, text) }
	cause := ""
	if v.Cause != model.NoNode {
		cause = e.snapshot.Scene.Node(v.Cause).Path()
	}
	fmt.Fprintf(out,
		`{"format":"scenescope.explain","version":1,"path":%s,"class":%s,`+
			`"in_snapshot":%t,"rule":%s,"reason":%s,"cause":%s,"values":`,
		quoted(e.node.Path()), quoted(e.node.Class()), v.In, quoted(v.Rule),
		quoted(strings.Join(append([]string{v.Reason}, v.Remarks...), " ")), quoted(cause))
	line := func(l explain.Line) string {
		return fmt.Sprintf(`"value":%s,"file":%s,"line":%d`, quoted(l.Text), quoted(l.At.File), l.At.Line)
	}
	dump.WriteList(out, len(e.values), func(to []byte, i int) []byte {
		value := &e.values[i]
		var overrides []string
		for _, earlier := range value.Overrides {
			overrides = append(overrides, "{"+line(earlier)+"}")
		}
		return fmt.Appendf(to, `{"name":%s,%s,"fate":"%s","note":%s,"at_start":%s,"overrides":[%s]}`,
			quoted(value.Name), line(value.Line), value.Fate, quoted(value.Note), quoted(value.AtStart),
			strings.Join(overrides, ","))
	})
	fmt.Fprintln(out, "}")
	return out.Flush()
}
