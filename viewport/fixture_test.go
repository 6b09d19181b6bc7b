package viewport

import (
	"image"
	"os"
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/camera"
)

func sourceOfText(t testing.TB, text string) Source {
	t.Helper()
	scene, err := model.NewProject(fstest.MapFS{"a.tscn": {Data: []byte(text)}}).Load(t.Context(), "res://a.tscn")
	if err != nil {
		t.Fatal(err)
	}
	solved, err := blockout.NewSolver().Solve(t.Context(), scene, blockout.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return Source{Scene: solved.Scene, Snapshot: extract.Build(solved.Scene), Blockout: solved}
}

func sourceOfFile(t testing.TB, name string) Source {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return sourceOfText(t, string(text))
}

// yard has one of everything, with two of its nodes standing in for entity roots.
func yard(t testing.TB) *Content {
	source := sourceOfFile(t, "yard.tscn")
	guard, _ := source.Scene.Find("Yard/Guard")
	spy, _ := source.Scene.Find("Yard/Spy")
	source.Entities = []EntityRoot{{Node: guard.ID(), ID: "guard-1"}, {Node: spy.ID(), ID: "spy"}}
	return NewContent(source, nil)
}

// yardDump is the yard's snapshot without its scene, as a dump gives it.
func yardDump(t testing.TB) *Content {
	whole := sourceOfFile(t, "yard.tscn").Snapshot
	dump := *whole
	dump.Scene, dump.Fields.Nodes, dump.Geometry.Nodes = nil, nil, nil
	for id := range whole.Fields.Bounds {
		dump.Fields.Paths = append(dump.Fields.Paths, whole.FieldPath(id))
	}
	for id := range whole.Geometry.Bounds {
		dump.Geometry.Paths = append(dump.Geometry.Paths, whole.GeometryPath(id))
	}
	return NewContent(Source{Snapshot: &dump}, nil)
}

func homeView(c *Content) View {
	size := image.Pt(640, 400)
	return View{Camera: c.Home(camera.Default(), size), Size: size, Layers: c.DefaultLayers()}
}

// pathsAt picks at the pixel of a point.
func pathsAt(c *Content, view View, p geom.Vec3) (paths []string) {
	x, y, _ := view.lens().Project(p)
	for _, subject := range c.Pick(view, x, y) {
		paths = append(paths, c.source.Scene.Node(subject.Node()).Path())
	}
	return paths
}
