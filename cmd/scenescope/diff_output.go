package main

import (
	"bufio"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/diff"
	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/model/diag"
)

func writeDiffText(out *bufio.Writer, report sceneReport) {
	for _, change := range report.nodes {
		mark := cmp.Or(map[diff.NodeChangeKind]string{diff.NodeAdded: "+", diff.NodeRemoved: "-"}[change.Kind], "~")
		fmt.Fprintln(out, mark, diag.Printable(change.Path+"  "+change.Words()))
	}
	if len(report.nodes) > 0 && !report.Same() {
		fmt.Fprintln(out, "In the snapshot:")
	}
	changes := withoutNewPaths(report)
	for _, change := range changes {
		mark := "~"
		switch change.Kind {
		case diff.Added:
			mark = "+"
		case diff.Removed:
			mark = "-"
		}
		fmt.Fprintf(out, "%s %s  %s %s: %s\n", mark, diag.Printable(change.Path), change.Entity,
			strings.Join(change.Kind.Words(), ", "), diag.Printable(change.Details()))
	}
	if len(changes) < len(report.Changes) {
		fmt.Fprintln(out, "  the entries of renamed and moved nodes have new paths")
	}
	for _, counter := range report.Counters {
		fmt.Fprintln(out, "[SNAPSHOT]", counter)
	}
}

// withoutNewPaths leaves out the entries that a renamed or moved node has taken from one path to another, which the
// snapshot lists as removed and added.
func withoutNewPaths(report sceneReport) []diff.Change {
	tops := map[diff.Kind]map[string]bool{diff.Added: {}, diff.Removed: {}}
	for _, node := range report.nodes {
		if node.Kind == diff.NodeRenamed || node.Kind == diff.NodeMoved {
			tops[diff.Removed][node.Before.Path()], tops[diff.Added][node.After.Path()] = true, true
		}
	}
	return slices.DeleteFunc(slices.Clone(report.Changes), func(change diff.Change) bool {
		for at := change.Path; at != "." && at != "/"; at = path.Dir(at) {
			if tops[change.Kind][at] {
				return true
			}
		}
		return false
	})
}

func writeDiffJSON(out *bufio.Writer, report sceneReport) {
	fmt.Fprintf(out, `{"format":"scenescope.diff","version":1,"counters":%s,"changes":`,
		appendValues(nil, report.Counters))
	dump.WriteList(out, len(report.Changes), func(to []byte, i int) []byte {
		change := &report.Changes[i]
		to = dump.AppendString(append(to, `{"path":`...), change.Path)
		to = fmt.Appendf(to, `,"entity":"%s","kinds":["%s"]`, change.Entity, strings.Join(change.Kind.Words(), `","`))
		if change.Kind != diff.Added {
			to = dump.AppendBox(append(to, `,"old_bounds":`...), change.Old)
		}
		if change.Kind != diff.Removed {
			to = dump.AppendBox(append(to, `,"new_bounds":`...), change.New)
		}
		return append(appendValues(append(to, `,"values":`...), change.Values), '}')
	})
	if report.withNodes {
		fmt.Fprint(out, `,"nodes":`)
		dump.WriteList(out, len(report.nodes), func(to []byte, i int) []byte {
			return appendNodeChange(to, report.nodes[i])
		})
	}
	fmt.Fprint(out, "}")
}

func appendNodeChange(to []byte, change diff.NodeChange) []byte {
	to = dump.AppendString(append(to, `{"path":`...), change.Path)
	to = dump.AppendString(append(to, `,"kind":`...), string(change.Kind))
	to = dump.AppendString(append(to, `,"property":`...), change.Property)
	to = dump.AppendString(append(to, `,"old":`...), change.Old)
	to = dump.AppendString(append(to, `,"new":`...), change.New)
	to = dump.AppendString(append(to, `,"through":`...), change.Through)
	return fmt.Appendf(to, `,"instances":%d}`, change.Others+1)
}

func writeFolderText(out *bufio.Writer, scenes []folderEntry) {
	for _, scene := range scenes {
		title := "== " + scene.Name + ": " + scene.status
		if scene.status == "moved" {
			title += " from " + scene.Before
		} else if scene.Through != nil {
			title += " only through " + strings.Join(scene.Through, ", ")
		}
		fmt.Fprintln(out, diag.Printable(title))
		writeDiffText(out, scene.report)
	}
}

func writeFolderJSON(out *bufio.Writer, scenes []folderEntry) {
	fmt.Fprint(out, `{"format":"scenescope.folder-diff","version":1,"scenes":[`)
	for i, scene := range scenes {
		if i > 0 {
			fmt.Fprint(out, ",")
		}
		fmt.Fprintf(out, "\n"+`{"path":%s,"status":"%s","through":`, dump.AppendString(nil, scene.Name), scene.status)
		dump.WriteList(out, len(scene.Through), func(to []byte, i int) []byte {
			return dump.AppendString(to, scene.Through[i])
		})
		fmt.Fprint(out, `,"diff":`)
		writeDiffJSON(out, scene.report)
		fmt.Fprint(out, "}")
	}
	fmt.Fprintln(out, "]}")
}

func appendValues(to []byte, values []diff.Value) []byte {
	to = append(to, '[')
	for i, value := range values {
		if i > 0 {
			to = append(to, ',')
		}
		to = dump.AppendString(append(to, `{"name":`...), value.Name)
		to = dump.AppendString(append(to, `,"old":`...), value.Old)
		to = append(dump.AppendString(append(to, `,"new":`...), value.New), '}')
	}
	return append(to, ']')
}
