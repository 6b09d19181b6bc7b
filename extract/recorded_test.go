package extract_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// recording is the part of a dump that the renderer's own extractor also gives.
type recording struct {
	Fields []struct {
		Path, Source   string
		MetricModel    int `json:"metric_model"`
		ShapeType      int `json:"shape_type"`
		CurveType      int `json:"curve_type"`
		Flags          uint32
		ParamOffset    int `json:"param_offset"`
		Params         []float32
		LegacyIgnored  bool      `json:"legacy_ignored"`
		WorldFromLocal []float32 `json:"world_from_local"`
		Bounds         geom.Box
	}
	FieldTLAS struct {
		Root  int
		Nodes []struct {
			Min, Max    geom.Vec3
			Left, Right int
		}
		LeafIDs []int `json:"leaf_ids"`
	} `json:"field_tlas"`
	Geometry []struct {
		Path, Kind string
		Bounds     geom.Box
	}
	Stats  map[string]int
	Probes []probe
}

type probe struct{ At, Accel geom.Vec3 }

func TestDumpsMatchTheRenderersOwn(t *testing.T) {
	scenes, _ := filepath.Glob("testdata/fields/*.tscn")
	if len(scenes) == 0 {
		t.Fatal("no scenes")
	}
	for _, name := range scenes {
		t.Run(filepath.Base(name), func(t *testing.T) {
			var got, want recording
			recorded, err := os.ReadFile(strings.TrimSuffix(name, ".tscn") + ".json")
			if err != nil || json.Unmarshal(recorded, &want) != nil {
				t.Fatal("unreadable recording", err)
			}
			scene, err := model.Open(t.Context(), name)
			if err != nil {
				t.Fatal(err)
			}
			snapshot := extract.Build(scene)
			var text bytes.Buffer
			if err := (dump.Dump{Snapshot: snapshot}).Write(&text, dump.JSON); err != nil ||
				json.Unmarshal(text.Bytes(), &got) != nil {
				t.Fatal("unreadable dump", err)
			}
			for _, p := range want.Probes {
				got.Probes = append(got.Probes, probe{p.At, snapshot.AccelAt(p.At)})
			}
			if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-5, 1e-5), cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("-recorded +ours:\n%s", diff)
			}
		})
	}
}
