package dump

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

// Columns are only ever added on the right.
const csvHeader = "kind,id,path,class,min_x,min_y,min_z,max_x,max_y,max_z," +
	"metric_model,shape_type,curve_type,flags,r_inner,r_outer,amp,a,b,c,source,legacy_ignored"

// writeCSV writes one row for each field, and then one for each geometry entity.
func (d Dump) writeCSV(to io.Writer) error {
	s, out := d.Snapshot, csv.NewWriter(to)
	header := strings.Split(csvHeader, ",")
	_ = out.Write(header) // Error reports the first failure
	for i := range s.Fields.Len() {
		f, block := &s.Fields, s.Block(i)
		row := append(csvRow("field", i, s.FieldPath(i), "FieldSource3D", f.Bounds[i]),
			strconv.Itoa(int(f.MetricModel[i])), strconv.Itoa(int(f.ShapeType[i])), strconv.Itoa(int(f.CurveType[i])),
			strconv.FormatUint(uint64(f.Flags[i]), 10))
		_ = out.Write(append(appendCells(row, block[:6]), string(f.Source[i]), strconv.FormatBool(f.LegacyIgnored[i])))
	}
	for i := range s.Geometry.Len() {
		row := csvRow(Kind(&s.Geometry, i), i, s.GeometryPath(i), s.GeometryClass(i), s.Geometry.Bounds[i])
		_ = out.Write(append(row, make([]string, len(header)-len(row))...))
	}
	out.Flush()
	return out.Error()
}

func csvRow(kind string, id int, path, class string, bounds geom.Box) []string {
	row := append(make([]string, 0, 24), kind, strconv.Itoa(id), textCell(path), textCell(class))
	return appendCells(appendCells(row, bounds.Min[:]), bounds.Max[:])
}

func appendCells(row []string, numbers []float32) []string {
	for _, f := range numbers {
		row = append(row, strings.TrimSuffix(string(AppendNumber(nil, f)), "null"))
	}
	return row
}

// textCell keeps a spreadsheet from taking a name for a formula, and a terminal from obeying it.
func textCell(text string) string {
	text = diag.Printable(text)
	if start := strings.TrimLeft(text, " "); start != "" && strings.ContainsRune("=+-@'", rune(start[0])) {
		return "'" + text
	}
	return text
}
