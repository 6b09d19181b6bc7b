package dump

import (
	"bufio"
	"fmt"
	"runtime"
	"strconv"
	"sync"

	"github.com/scenescope/scenescope/extract/tlas"
)

// The name and version of the JSON format. Keys may be added without a new version.
const (
	formatName    = "scenescope.snapshot"
	formatVersion = 1
)

// writeJSON puts each entity on a line of its own, so that line-based tools work on a dump.
func (d Dump) writeJSON(out *bufio.Writer) {
	s := d.Snapshot
	fmt.Fprintf(out, "{\"format\":%q,\"version\":%d,\"scene\":%s,\n\"fields\":", formatName, formatVersion,
		AppendString(nil, d.Scene))
	WriteList(out, s.Fields.Len(), d.appendField)
	fmt.Fprint(out, ",\n\"field_tlas\":")
	writeTree(out, s.FieldTLAS)
	fmt.Fprint(out, ",\n\"geometry\":")
	WriteList(out, s.Geometry.Len(), d.appendGeometry)
	fmt.Fprint(out, ",\n\"geometry_tlas\":")
	writeTree(out, s.GeometryTLAS)
	fmt.Fprintf(out,
		",\n"+
			`"stats":{"geom_count":%d,"collision_included":%d,"visual_included":%d,`+
			`"visual_skipped_pref":%d,"collision_skipped_non_raycast":%d}`,
		s.Stats.GeomCount, s.Stats.CollisionIncluded, s.Stats.VisualIncluded, s.Stats.VisualSkippedPref,
		s.Stats.CollisionSkippedNonRaycast)
	log := s.Log()
	fmt.Fprint(out, ",\n\"log\":")
	WriteList(out, len(log), func(to []byte, i int) []byte { return AppendString(to, log[i]) })
	fmt.Fprint(out, ",\n\"diagnostics\":")
	WriteList(out, len(d.Diagnostics), func(to []byte, i int) []byte { return AppendDiagnostic(to, &d.Diagnostics[i]) })
	fmt.Fprint(out, "}\n")
}

// WriteList writes a JSON list of n items, one a line. Long lists are spelled on every core.
func WriteList(out *bufio.Writer, n int, appendItem func(to []byte, i int) []byte) {
	const batch = 2048
	fmt.Fprint(out, "[")
	buffers := make([][]byte, runtime.GOMAXPROCS(0))
	for start := 0; start < n; start += batch * len(buffers) {
		var spelling sync.WaitGroup
		for b := range buffers {
			spelling.Go(func() {
				text := buffers[b][:0]
				for i := start + b*batch; i < min(n, start+(b+1)*batch); i++ {
					if i > 0 {
						text = append(text, ',')
					}
					text = appendItem(append(text, '\n'), i)
				}
				buffers[b] = text
			})
		}
		spelling.Wait()
		for _, text := range buffers {
			_, _ = out.Write(text) // Flush reports the first failure
		}
	}
	fmt.Fprint(out, "]")
}

func (d Dump) appendField(to []byte, i int) []byte {
	f, block := &d.Snapshot.Fields, d.Snapshot.Block(i)
	to = AppendString(append(to, `{"path":`...), d.Snapshot.FieldPath(i))
	to = appendInt(to, `,"metric_model":`, f.MetricModel[i])
	to = appendInt(to, `,"shape_type":`, f.ShapeType[i])
	to = appendInt(to, `,"curve_type":`, f.CurveType[i])
	to = appendInt(to, `,"flags":`, f.Flags[i])
	to = appendInt(to, `,"param_offset":`, f.ParamOffset[i])
	to = appendInt(to, `,"param_length":`, f.ParamLength[i])
	to = AppendNumbers(append(to, `,"params":`...), block[:]...)
	to = AppendString(append(to, `,"source":`...), string(f.Source[i]))
	to = strconv.AppendBool(append(to, `,"legacy_ignored":`...), f.LegacyIgnored[i])
	to = AppendTransform(append(to, `,"world_from_local":`...), f.WorldFromLocal[i])
	to = AppendTransform(append(to, `,"local_from_world":`...), f.LocalFromWorld[i])
	return append(AppendBox(append(to, `,"bounds":`...), f.Bounds[i]), '}')
}

func (d Dump) appendGeometry(to []byte, i int) []byte {
	s := d.Snapshot
	to = AppendString(append(to, `{"path":`...), s.GeometryPath(i))
	to = AppendString(append(to, `,"kind":`...), Kind(&s.Geometry, i))
	to = AppendString(append(to, `,"class":`...), s.GeometryClass(i))
	to = AppendBox(append(to, `,"bounds":`...), s.Geometry.Bounds[i])
	if s.Scene != nil && s.Scene.Node(s.Geometry.Nodes[i]).Estimated() {
		to = append(to, `,"estimated":true`...)
	}
	return append(to, '}')
}

func writeTree(out *bufio.Writer, tree *tlas.Tree) {
	fmt.Fprintf(out, `{"root":%d,"nodes":`, tree.Root)
	WriteList(out, len(tree.Nodes), func(to []byte, i int) []byte {
		node := tree.Nodes[i]
		to = appendInt(appendCorners(to, node.Bounds), `,"left":`, node.Left)
		return append(appendInt(to, `,"right":`, node.Right), '}')
	})
	ids, separator := []byte(",\n\"leaf_ids\":["), ""
	for _, id := range tree.LeafIDs {
		ids, separator = appendInt(ids, separator, id), ","
	}
	fmt.Fprintf(out, "%s]}", ids)
}
