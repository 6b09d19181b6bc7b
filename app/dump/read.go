package dump

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/extract/tlas"
	"github.com/scenescope/scenescope/internal/textfile"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

// stored is the JSON format. The trees are not read, since they follow from the boxes.
type stored struct {
	Format  string
	Version int
	Scene   string
	Fields  []struct {
		Path           string
		MetricModel    extract.MetricModel `json:"metric_model"`
		ShapeType      extract.ShapeType   `json:"shape_type"`
		CurveType      extract.CurveType   `json:"curve_type"`
		Flags          uint32
		Params         numbers
		Source         extract.Source
		LegacyIgnored  bool    `json:"legacy_ignored"`
		WorldFromLocal numbers `json:"world_from_local"`
		LocalFromWorld numbers `json:"local_from_world"`
		Bounds         corners
	}
	Geometry []struct {
		Path, Kind, Class string
		Bounds            corners
	}
	Stats struct {
		VisualSkippedPref          int `json:"visual_skipped_pref"`
		CollisionSkippedNonRaycast int `json:"collision_skipped_non_raycast"`
	}
	Diagnostics []struct {
		Code, Severity, Message, File, Path, Hint string
		Line, Column                              int
	}
}

// numbers is a list in which null stands for a number that is not finite.
type numbers []*float32

func (n numbers) floats() []float32 {
	floats := make([]float32, len(n))
	for i, number := range n {
		floats[i] = float32(math.NaN())
		if number != nil {
			floats[i] = *number
		}
	}
	return floats
}

type corners struct{ Min, Max numbers }

// whole is true of every box in a snapshot, since an entity whose box is not finite is left out.
func (c corners) whole() bool {
	return len(c.Min) == 3 && len(c.Max) == 3 && !slices.Contains(c.Min, nil) && !slices.Contains(c.Max, nil)
}

func (c corners) box() geom.Box {
	return geom.Box{Min: geom.Vec3(c.Min.floats()), Max: geom.Vec3(c.Max.floats())}
}

// Read reads a JSON dump. The error is a *[diag.Diagnostic] about the file called name.
func Read(name string, data []byte) (Dump, error) {
	data = []byte(textfile.Decode(string(data))) // PowerShell redirects output as UTF-16
	var in stored
	err := json.Unmarshal(data, &in)
	fault := &diag.Diagnostic{
		Location: diag.Location{File: name}, Severity: diag.Error, Code: "bad-dump",
		Hint: "write a dump with `scenescope snapshot --format json`",
	}
	var syntax *json.SyntaxError
	var mistyped *json.UnmarshalTypeError
	switch {
	case errors.As(err, &syntax):
		fault.Line, fault.Message = lineAt(data, syntax.Offset), "this is not whole JSON: "+err.Error()
	case in.Format != formatName:
		fault.Message = fmt.Sprintf("this is not a snapshot dump: its format is not %q", formatName)
	case in.Version > formatVersion:
		fault.Message, fault.Hint = fmt.Sprintf("this dump has version %d, but only version %d can be read", in.Version,
			formatVersion), "update Scenescope"
	case errors.As(err, &mistyped):
		fault.Line, fault.Message = lineAt(data, mistyped.Offset), describeMistyped(mistyped)
	case err != nil:
		fault.Message = err.Error()
	default:
		fault.Line, fault.Message = in.damage(data)
		if fault.Message == "" {
			return Dump{in.Scene, in.snapshot(), in.diagnostics()}, nil
		}
	}
	return Dump{}, fault
}

func describeMistyped(err *json.UnmarshalTypeError) string {
	key := strings.ToLower(err.Field)
	if kind := err.Type.Kind(); reflect.Int <= kind && kind <= reflect.Uint64 {
		return key + " must be a whole number in its range, without a point or quotes"
	}
	return fmt.Sprintf("%s cannot be a JSON %s", key, err.Value)
}

// damage describes the first thing that is missing or cut short, which would otherwise be read as zeros.
func (in *stored) damage(data []byte) (line int, message string) {
	const needsBox = `needs "bounds" with three numbers in each of "min" and "max"`
	at := func(list string, id int, path, lack string) (int, string) {
		start := max(0, bytes.Index(data, AppendString(nil, list)))
		start += max(0, bytes.Index(data[start:], AppendString(nil, path)))
		return lineAt(data, int64(start)), strings.TrimSpace(fmt.Sprintf("%s[%d] %s", list, id, path)) + " " + lack
	}
	if in.Version < 1 || in.Fields == nil || in.Geometry == nil {
		return 1, `a dump needs a "version" from 1, and the lists "fields" and "geometry"`
	}
	for id, f := range in.Fields {
		switch {
		case f.Path == "":
			return at("fields", id, f.Path, `needs a "path"`)
		case len(f.Params) != extract.BlockLength:
			return at("fields", id, f.Path, `needs 8 numbers in "params"`)
		case len(f.WorldFromLocal) != 12 || len(f.LocalFromWorld) != 12:
			return at("fields", id, f.Path, `needs 12 numbers in each of "world_from_local" and "local_from_world"`)
		case !f.Bounds.whole():
			return at("fields", id, f.Path, needsBox)
		}
	}
	for id, g := range in.Geometry {
		switch {
		case g.Path == "":
			return at("geometry", id, g.Path, `needs a "path"`)
		case g.Kind != "collision" && g.Kind != "visual":
			return at("geometry", id, g.Path, `needs a "kind" of "collision" or "visual"`)
		case !g.Bounds.whole():
			return at("geometry", id, g.Path, needsBox)
		}
	}
	return 0, ""
}

func lineAt(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n"))
}

func (in *stored) snapshot() *extract.Snapshot {
	s := &extract.Snapshot{}
	f, g := &s.Fields, &s.Geometry
	for _, field := range in.Fields {
		f.Paths, f.Bounds = append(f.Paths, field.Path), append(f.Bounds, field.Bounds.box())
		f.MetricModel, f.ShapeType, f.CurveType = append(f.MetricModel, field.MetricModel),
			append(f.ShapeType, field.ShapeType), append(f.CurveType, field.CurveType)
		f.Flags, f.Source, f.LegacyIgnored = append(f.Flags, field.Flags), append(f.Source, field.Source),
			append(f.LegacyIgnored, field.LegacyIgnored)
		f.WorldFromLocal, f.LocalFromWorld = append(f.WorldFromLocal, fromAxes(field.WorldFromLocal)),
			append(f.LocalFromWorld, fromAxes(field.LocalFromWorld))
		f.ParamOffset, f.ParamLength = append(f.ParamOffset, int32(len(s.Params))),
			append(f.ParamLength, extract.BlockLength)
		s.Params = append(s.Params, field.Params.floats()...)
	}
	for _, collisions := range []bool{true, false} {
		g.Collisions = g.Len()
		for _, entity := range in.Geometry {
			if (entity.Kind == "collision") == collisions {
				g.Paths, g.Bounds, g.Classes = append(g.Paths, entity.Path), append(g.Bounds, entity.Bounds.box()),
					append(g.Classes, entity.Class)
			}
		}
	}
	s.Stats = extract.Stats{
		GeomCount: g.Len(), CollisionIncluded: g.Collisions, VisualIncluded: g.Len() - g.Collisions,
		VisualSkippedPref: in.Stats.VisualSkippedPref, CollisionSkippedNonRaycast: in.Stats.CollisionSkippedNonRaycast,
	}
	s.FieldTLAS, s.GeometryTLAS = tlas.Build(f.Bounds), tlas.Build(g.Bounds)
	return s
}

func fromAxes(axes numbers) geom.Transform {
	n := axes.floats()
	return geom.Transform{X: geom.Vec3(n[0:]), Y: geom.Vec3(n[3:]), Z: geom.Vec3(n[6:]), Origin: geom.Vec3(n[9:])}
}

func (in *stored) diagnostics() (list []diag.Diagnostic) {
	for _, d := range in.Diagnostics {
		severity := diag.Error
		for severity > diag.Note && severity.String() != d.Severity {
			severity--
		}
		list = append(list, diag.Diagnostic{
			Location: diag.Location{File: d.File, Line: d.Line, Column: d.Column},
			Code:     d.Code, Severity: severity, Message: d.Message, Path: d.Path, Hint: d.Hint,
		})
	}
	return list
}
