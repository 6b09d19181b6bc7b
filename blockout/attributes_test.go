package blockout_test

import (
	"compress/gzip"
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// surfaceSample is a position, a normal and a UV that Godot gave.
type surfaceSample [8]float32

func readSurfaceSamples(t *testing.T) (samples map[string][]surfaceSample) {
	file, err := os.Open("testdata/attributes/samples.json.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	text, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.NewDecoder(text).Decode(&samples); err != nil || len(samples) == 0 {
		t.Fatal("no samples:", err)
	}
	return samples
}

// attributesAt interpolates within the triangle that p lies on.
func attributesAt(parts []model.Part, p geom.Vec3) (found geom.Attributes, distance float32) {
	distance = math.MaxFloat32
	for _, part := range parts {
		meshFromLocal, _ := part.LocalFromMesh.Inverse()
		m, p := part.Mesh, meshFromLocal.Point(p)
		for i := range m.TriangleCount() {
			a, b, c := m.Triangle(i)
			normal := b.Sub(a).Cross(c.Sub(a))
			var mixed geom.Attributes
			away := float32(math.Abs(float64(p.Sub(a).Dot(normal.Normalize()))))
			for k, edge := range [3][2]geom.Vec3{{b, c}, {c, a}, {a, b}} {
				weight := edge[1].Sub(edge[0]).Cross(p.Sub(edge[0])).Dot(normal) / normal.LenSqr()
				vertex := m.Triangles[3*i+k]
				mixed.Normal, mixed.UV = mixed.Normal.Add(m.Normals[vertex].Mul(weight)),
					mixed.UV.Add(m.UVs[vertex].Mul(weight))
				away -= min(weight, 0) * edge[1].Sub(edge[0]).Len()
			}
			if away < distance {
				mixed.Normal = part.LocalFromMesh.Normal(mixed.Normal).Normalize()
				found, distance = mixed, away
			}
		}
	}
	return found, distance
}

func TestNormalsUVsAndPosesAreGodots(t *testing.T) {
	scene, err := model.Open(t.Context(), "testdata/attributes/shapes.tscn")
	if err != nil {
		t.Fatal(err)
	}
	solved, err := blockout.NewSolver().Solve(t.Context(), scene, blockout.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for path, samples := range readSurfaceSamples(t) {
		node, _ := solved.Scene.Find(path)
		var parts []model.Part
		for part := range node.Parts() {
			parts = append(parts, model.Part{Mesh: part.Mesh.WithAttributes(), LocalFromMesh: part.LocalFromMesh})
		}
		for _, solid := range solved.Solids {
			for i := 0; solid.Node == node.ID() && i < len(solid.Pieces); i++ {
				piece := solid.Pieces[i]
				parts = append(parts, model.Part{Mesh: piece.Mesh.WithAttributes(), LocalFromMesh: piece.LocalFromMesh})
			}
		}
		for _, want := range samples {
			at, normal, uv := geom.Vec3(want[:3]), geom.Vec3(want[3:6]), geom.Vec2(want[6:])
			// Godot fans these caps out from a centre vertex, which ours lack, with UVs that no plane fits.
			if (strings.HasSuffix(path, "CSGCylinder") || strings.HasSuffix(path, "CSGCone")) &&
				normal[1]*normal[1] > 0.99 {
				continue
			}
			got, distance := attributesAt(parts, at)
			if !(distance < 0.01 && got.Normal.Dot(normal) > 0.98 && got.UV.Sub(uv).Len() < 0.02) {
				t.Errorf("%s at %v: %.3f away, normal %v and UV %v; want %v and %v", path, at, distance, got.Normal,
					got.UV, normal, uv)
				break
			}
		}
	}
}
