package parity_test

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// compare holds every scene of a recording against what Scenescope makes of the project in a folder.
func compare(t *testing.T, dir string, recording []byte) {
	t.Helper()
	const shown = 5
	files := model.NewProject(os.DirFS(dir))
	for _, want := range readRecording(t, recording) {
		scene, err := files.Load(t.Context(), want.Scene)
		if want.Refused {
			t.Errorf("Godot refuses %s", want.Scene)
			continue
		} else if err != nil {
			t.Error(err)
			continue
		}
		solved, err := blockout.NewSolver().Solve(t.Context(), scene, blockout.Options{Runtime: true})
		if err != nil {
			t.Fatal(err)
		}
		if found := differences(solved, want.nodes); len(found) > 0 {
			t.Errorf("%s differs %d times:\n%s", want.Scene, len(found),
				strings.Join(found[:min(shown, len(found))], "\n"))
		}
	}
}

// counted is the number in a name that Godot makes up, which depends on what else the process has made.
var counted = regexp.MustCompile(`@\d+`)

func differences(solved *blockout.Result, want []recordedNode) (found []string) {
	nodes := slices.Collect(solved.Scene.Root().Subtree())
	for i, n := range nodes[:min(len(nodes), len(want))] {
		w := want[i]
		if counted.ReplaceAllString(n.Path(), "@") != counted.ReplaceAllString(w.Path, "@") || n.Class() != w.Class {
			return append(found,
				fmt.Sprintf("%s (%s) stands where Godot has %s (%s)", n.Path(), n.Class(), w.Path, w.Class))
		}
		for _, m := range measures(solved, n, w) {
			if !slices.EqualFunc(m.got, m.want,
				func(got, want float64) bool { return math.Abs(got-want) <= 1e-3+m.relative*math.Abs(want) }) {
				found = append(found, fmt.Sprintf("%s (%s) has the %s %.5g, and in Godot %.5g", w.Path, w.Class, m.name,
					m.got, m.want))
			}
		}
	}
	if len(nodes) != len(want) {
		found = append(found, fmt.Sprintf("%d nodes, and in Godot %d", len(nodes), len(want)))
	}
	return found
}

// measure is one thing about a node that both programs give numbers for.
type measure struct {
	name      string
	got, want []float64
	relative  float64 // the tolerance, beside a millimetre
}

func measures(solved *blockout.Result, n model.Node, want recordedNode) (all []measure) {
	const ofPlaces, ofAmounts = 1e-4, 2e-3
	if world := n.World(); want.World != nil {
		all = append(all, measure{"transform", numbers(world.X, world.Y, world.Z, world.Origin), want.World, ofPlaces})
	}
	if want.Layer != nil {
		all = append(all, measure{
			"layer", []float64{float64(n.Properties().Int("collision_layer"))}, []float64{float64(*want.Layer)}, 0,
		})
	}
	// With no window Godot gives a MultiMesh no box.
	if n.Estimated() || n.Class() == "MultiMeshInstance3D" {
		return all
	}
	if box := n.Bounds(); want.Box != nil {
		if n.Is(model.CollisionShape) {
			box = n.Shape().Bounds()
		}
		all = append(all, measure{"box", numbers(box.Min, box.Max), want.Box, ofPlaces})
	}
	if want.Volume != nil {
		got := []float64{}
		if i := slices.IndexFunc(solved.Solids, func(s blockout.Solid) bool { return s.Node == n.ID() }); i >= 0 {
			got = []float64{solved.Solids[i].Volume, solved.Solids[i].Area}
		}
		all = append(all, measure{"volume and area", got, []float64{*want.Volume, *want.Area}, ofAmounts})
	} else if want.Area != nil {
		all = append(all, measure{"area", []float64{area(n.Mesh().Mesh())}, []float64{*want.Area}, ofAmounts})
	}
	return all
}

func numbers(vectors ...geom.Vec3) (all []float64) {
	for _, v := range vectors {
		all = append(all, float64(v[0]), float64(v[1]), float64(v[2]))
	}
	return all
}

func area(mesh *geom.Mesh) (sum float64) {
	if mesh == nil {
		return 0
	}
	for i := range mesh.TriangleCount() {
		a, b, c := mesh.Triangle(i)
		sum += float64(b.Sub(a).Cross(c.Sub(a)).Len()) / 2
	}
	return sum
}
