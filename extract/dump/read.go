package dump

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/extract/tlas"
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
		Params         [extract.BlockLength]float32
		Source         extract.Source
		LegacyIgnored  bool        `json:"legacy_ignored"`
		WorldFromLocal [12]float32 `json:"world_from_local"`
		LocalFromWorld [12]float32 `json:"local_from_world"`
		Bounds         geom.Box
	}
	Geometry []struct {
		Path, Kind, Class string
		Bounds            geom.Box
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

// Read reads a JSON dump. The error is a *[diag.Diagnostic] about the file called name.
func Read(name string, data []byte) (Dump, error) {
	// PowerShell redirects output as UTF-16.
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	var in stored
	if err == nil {
		err = json.Unmarshal(data, &in)
	}
	fault := &diag.Diagnostic{Location: diag.Location{File: name}, Severity: diag.Error, Code: "bad-dump", Hint: "write a dump with `scenescope snapshot --format json`"}
	var syntax *json.SyntaxError
	var mistyped *json.UnmarshalTypeError
	switch {
	case errors.As(err, &syntax):
		fault.Line, fault.Message = lineAt(data, syntax.Offset), "this is not whole JSON: "+err.Error()
	case in.Format != formatName:
		fault.Message = fmt.Sprintf("this is not a snapshot dump: its format is not %q", formatName)
	case in.Version < 1 || in.Version > formatVersion:
		fault.Message, fault.Hint = fmt.Sprintf("this dump has version %d, but only version %d can be read", in.Version, formatVersion), "update Scenescope"
	case errors.As(err, &mistyped):
		fault.Line, fault.Message = lineAt(data, mistyped.Offset), fmt.Sprintf("%s cannot be a %s", mistyped.Field, mistyped.Value)
	case err != nil:
		fault.Message = err.Error()
	default:
		return Dump{in.Scene, in.snapshot(), in.diagnostics()}, nil
	}
	return Dump{}, fault
}

func lineAt(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n"))
}

func (in *stored) snapshot() *extract.Snapshot {
	s := &extract.Snapshot{}
	f, g := &s.Fields, &s.Geometry
	for _, field := range in.Fields {
		f.Paths, f.Bounds = append(f.Paths, field.Path), append(f.Bounds, field.Bounds)
		f.MetricModel, f.ShapeType, f.CurveType = append(f.MetricModel, field.MetricModel), append(f.ShapeType, field.ShapeType), append(f.CurveType, field.CurveType)
		f.Flags, f.Source, f.LegacyIgnored = append(f.Flags, field.Flags), append(f.Source, field.Source), append(f.LegacyIgnored, field.LegacyIgnored)
		f.WorldFromLocal, f.LocalFromWorld = append(f.WorldFromLocal, fromAxes(field.WorldFromLocal)), append(f.LocalFromWorld, fromAxes(field.LocalFromWorld))
		f.ParamOffset, f.ParamLength = append(f.ParamOffset, int32(len(s.Params))), append(f.ParamLength, extract.BlockLength)
		s.Params = append(s.Params, field.Params[:]...)
	}
	for _, collisions := range []bool{true, false} {
		g.Collisions = g.Len()
		for _, entity := range in.Geometry {
			if (entity.Kind == "collision") == collisions {
				g.Paths, g.Bounds, g.Classes = append(g.Paths, entity.Path), append(g.Bounds, entity.Bounds), append(g.Classes, entity.Class)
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

func fromAxes(n [12]float32) geom.Transform {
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
