// Package dump writes snapshots as text, JSON and CSV, with the same bytes for the same input, and reads
// the JSON back.
package dump

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/extract/tlas"
	"github.com/scenescope/scenescope/model/diag"
)

// Dump is a snapshot with what is written beside it.
type Dump struct {
	// Scene is the res:// path of the scene.
	Scene       string
	Snapshot    *extract.Snapshot
	Diagnostics []diag.Diagnostic
}

// Format is a way to write a dump.
type Format string

// The formats.
const (
	Text Format = "text"
	JSON Format = "json"
	CSV  Format = "csv"
)

// FormatOf picks the format for a file name: JSON unless it ends in .csv or .txt.
func FormatOf(name string) Format {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".csv":
		return CSV
	case ".txt":
		return Text
	}
	return JSON
}

// Write writes the dump in a format.
func (d Dump) Write(to io.Writer, format Format) error {
	out := bufio.NewWriterSize(to, 1<<16)
	switch format {
	case JSON:
		d.writeJSON(out)
	case CSV:
		if err := d.writeCSV(out); err != nil {
			return err
		}
	default:
		d.writeText(out)
	}
	return out.Flush()
}

func (d Dump) writeText(out *bufio.Writer) {
	s := d.Snapshot
	for _, line := range s.Log() {
		fmt.Fprintln(out, line)
	}
	fmt.Fprintf(out, "scene          %s\n", diag.Printable(d.Scene))
	if s.Scene != nil {
		fmt.Fprintf(out, "nodes          %d\n", s.Scene.Len())
	}
	fmt.Fprintf(out, "fields         %d\n", s.Fields.Len())
	fmt.Fprintf(out, "field TLAS     %s\n", describeTree(s.FieldTLAS))
	fmt.Fprintf(out, "geometry       %d (%d collision, %d visual)\n", s.Geometry.Len(), s.Stats.CollisionIncluded,
		s.Stats.VisualIncluded)
	fmt.Fprintf(out, "geometry TLAS  %s\n", describeTree(s.GeometryTLAS))
	var counts [diag.Error + 1]int
	for _, found := range d.Diagnostics {
		counts[found.Severity]++
	}
	fmt.Fprintf(out, "diagnostics    errors=%d warnings=%d notes=%d\n", counts[diag.Error], counts[diag.Warning],
		counts[diag.Note])
}

func describeTree(tree *tlas.Tree) string {
	return fmt.Sprintf("nodes=%d depth=%d", len(tree.Nodes), tree.Depth())
}

// Kind is "collision" or "visual".
func Kind(geometry *extract.Geometry, id int) string {
	if id < geometry.Collisions {
		return "collision"
	}
	return "visual"
}
