package csg

import (
	"context"
	"errors"
	"flag"
	"math"
	"os"
	"runtime"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/scenescope/scenescope/model/curve"
	"github.com/scenescope/scenescope/model/geom"
)

func TestTrianglesBackToBackCancel(t *testing.T) {
	card := &geom.Mesh{
		Positions: []geom.Vec3{{}, {1}, {1, 1}, {0, 1}}, Triangles: []uint32{0, 1, 2, 0, 2, 3, 2, 1, 0, 3, 2, 0},
	}
	if shape, err := FromMesh(card); shape != nil || err != nil {
		t.Errorf("a card with two sides gives %v, %v", shape.Bounds(), err)
	}
}

func TestMain(m *testing.M) {
	// A fixed seed, unless the command line gives another.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func must(s *Shape, err error) *Shape {
	if err != nil {
		panic(err)
	}
	return s
}

func block(op Operation, size, centre geom.Vec3) Node {
	return Node{Shape: must(Box(size)), Transform: geom.Translation(centre), Operation: op}
}

func group(members ...[]Node) []Node {
	below := slices.Concat(members...)
	return append([]Node{{Transform: geom.Identity(), Descendants: len(below)}}, below...)
}

func solve(tree []Node) *Solid {
	solid, err := new(Solver).Solve(context.Background(), tree)
	if err != nil {
		panic(err)
	}
	return solid
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

var lShape = [][2]float32{{0, 0}, {0, 3}, {1, 3}, {1, 1}, {3, 1}, {3, 0}}

func TestShapeVolumes(t *testing.T) {
	square := [][2]float32{{1, 0}, {2, 0}, {2, 1}, {1, 1}}
	straight := curve.Bake3D([]curve.Point3D{{}, {Position: geom.Vec3{5, 0, 0}}},
		curve.Settings3D{BakeInterval: 0.2, UpVector: true})
	for name, c := range map[string]struct {
		shape  *Shape
		volume float64
	}{
		"box":        {must(Box(geom.Vec3{1, -2, 3})), 6},
		"octahedron": {must(Sphere(1, 4, 2)), 4.0 / 3},
		"cylinder":   {must(Cylinder(1, 3, 4, false)), 6},
		"cone":       {must(Cylinder(1, 3, 4, true)), 2},
		"torus":      {must(Torus(3, 1, 4, 4)), 16},
		"depth":      {must(Extrude(lShape, 2)), 10},
		"spin":       {must(Spin(square, 360, 4)), 6},
		"half spin":  {must(Spin(square, 180, 2)), 3},
		"path": {
			must(Sweep(lShape, straight, Path{Base: geom.Identity(), Interval: 1, Rotation: AlongPathWithTilt})), 25,
		},
		"mesh": {must(FromMesh(must(Extrude(lShape, 1)).mesh)), 5},
	} {
		if closed, _ := c.shape.pairEdges(); !closed || !near(c.shape.volume, c.volume, 1e-5) {
			t.Errorf("%s: closed %v, volume %v, want %v", name, closed, c.shape.volume, c.volume)
		}
	}
}

func TestBadShapesAreRefused(t *testing.T) {
	refusal := func(_ *Shape, err error) error { return err }
	triangle := geom.NewMesh([]geom.Vec3{{}, {1, 0, 0}, {0, 1, 0}}, []uint32{0, 1, 2})
	for want, got := range map[error]error{
		ErrOpen:      refusal(FromMesh(triangle)),
		ErrOutline:   refusal(Extrude([][2]float32{{0, 0}, {2, 2}, {2, 0}, {0, 1}}, 1)),
		ErrNotFinite: refusal(Sphere(math.NaN(), 8, 4)),
		ErrTooLarge:  refusal(Torus(1, 2, math.MaxInt32, math.MaxInt32)),
	} {
		if !errors.Is(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestFlushDoorwayLeavesNoSheet(t *testing.T) {
	solid := solve(group([]Node{
		block(Union, geom.Vec3{4, 3, 1}, geom.Vec3{}),
		block(Subtraction, geom.Vec3{1, 2, 1}, geom.Vec3{0, -0.49999, 0.00001}),
	}))
	if !near(solid.Volume, 10, 1e-3) || !near(solid.Area, 38, 1e-3) {
		t.Errorf("volume %v, area %v, want 10 and 38", solid.Volume, solid.Area)
	}
}

func TestFlushFacesBelongToTheBrushThatMadeThem(t *testing.T) {
	cube := geom.Vec3{1, 1, 1}
	solid := solve(group([]Node{
		block(Union, geom.Vec3{4, 3, 1}, geom.Vec3{}),
		block(Subtraction, cube, geom.Vec3{}),
		block(Union, cube, geom.Vec3{}),              // a pane that fills the hole
		block(Subtraction, cube, geom.Vec3{0, 2, 0}), // only rests on the wall
	}))
	if len(solid.Pieces) != 2 || solid.Pieces[1].Node != 3 || solid.Pieces[1].Mesh.TriangleCount() != 4 {
		t.Errorf("pieces %+v, want the wall and two sides of the pane", solid.Pieces)
	}
}

func TestEachNodeHasTheBoxOfItsOwnSolid(t *testing.T) {
	big := block(Subtraction, geom.Vec3{4, 4, 4}, geom.Vec3{2, 0, 0})
	solid := solve(group(group([]Node{block(Union, geom.Vec3{2, 2, 2}, geom.Vec3{}), big}), group()))
	half := geom.Box{Min: geom.Vec3{-1, -1, -1}, Max: geom.Vec3{0, 1, 1}}
	want := []geom.Box{half, half, geom.Centred(geom.Vec3{1, 1, 1}), geom.Centred(geom.Vec3{2, 2, 2}), {}}
	if !slices.Equal(solid.Bounds, want) {
		t.Errorf("bounds %v, want %v", solid.Bounds, want)
	}
}

// perforatedFloor is a slab with a square of round holes.
func perforatedFloor(side int) []Node {
	nodes := []Node{block(Union, geom.Vec3{float32(2 * side), 1, float32(2 * side)}, geom.Vec3{})}
	hole := must(Cylinder(0.5, 2, 8, false))
	for i := range side * side {
		at := geom.Vec3{float32(i%side*2 + 1 - side), 0, float32(i/side*2 + 1 - side)}
		nodes = append(nodes, Node{Shape: hole, Transform: geom.Translation(at), Operation: Subtraction})
	}
	return group(nodes)
}

func TestAnEditKeepsUntouchedMeshesAndBoundsMemory(t *testing.T) {
	var solver Solver
	tree := perforatedFloor(6)
	before, _ := solver.Solve(t.Context(), tree)
	for range 20 {
		tree[5].Transform.Origin[0] += 0.01
		after, _ := solver.Solve(t.Context(), tree)
		solver.EndRound()
		for i, piece := range after.Pieces {
			if touched := piece.Node == 1 || piece.Node == 5; touched == (piece.Mesh == before.Pieces[i].Mesh) {
				t.Fatalf("node %d: touched is %v, but so is whether its mesh was kept", piece.Node, touched)
			}
		}
		if want := 144 - 36*math.Sqrt2/2; !near(after.Volume, want, 1e-6) {
			t.Fatalf("volume %v, want %v", after.Volume, want)
		}
	}
	if held := solver.clippedBrushes.Len(); held > len(tree)+4 {
		t.Errorf("%d remnants are held for %d nodes", held, len(tree))
	}
}

func TestResultIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := solve(perforatedFloor(8))
	runtime.GOMAXPROCS(7)
	if diff := cmp.Diff(one, solve(perforatedFloor(8)), solidContents()); diff != "" {
		t.Error(diff)
	}
}

func TestACancelledSolveLeavesNothingBehind(t *testing.T) {
	var solver Solver
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := solver.Solve(ctx, perforatedFloor(4)); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if again, _ := solver.Solve(t.Context(), perforatedFloor(4)); again.Volume != solve(perforatedFloor(4)).Volume {
		t.Errorf("volume after a cancelled solve is %v", again.Volume)
	}
}

func TestUnplaceableBrushesAreLeftOut(t *testing.T) {
	cube := geom.Vec3{1, 1, 1}
	flat := block(Subtraction, cube, geom.Vec3{})
	flat.Transform.Y = geom.Vec3{}
	solid := solve(group([]Node{
		block(Union, cube, geom.Vec3{}), flat,
		block(Union, cube, geom.Vec3{float32(math.NaN())}), block(Union, cube, geom.Vec3{float32(math.Inf(1))}),
	}))
	if solid.Volume != 1 {
		t.Errorf("volume %v, want 1", solid.Volume)
	}
}

func TestAHeapOfBrushesIsRefused(t *testing.T) {
	nodes := slices.Repeat([]Node{block(Union, geom.Vec3{1, 1, 1}, geom.Vec3{})}, 5000)
	if solid := solve(group(nodes)); solid.Crowded || solid.Volume != 1 {
		t.Errorf("identical copies: crowded %v, volume %v", solid.Crowded, solid.Volume)
	}
	for i := range nodes {
		nodes[i].Transform.Origin[0] = float32(i) / 5000
	}
	if solid := solve(group(nodes)); !solid.Crowded || len(solid.Pieces) != len(nodes) {
		t.Errorf("shifted copies: crowded %v, %d pieces", solid.Crowded, len(solid.Pieces))
	}
}

func TestIdleNodes(t *testing.T) {
	cube, large := geom.Vec3{1, 1, 1}, geom.Vec3{4, 4, 4}
	tree := group([]Node{
		block(Union, large, geom.Vec3{}),
		block(Union, cube, geom.Vec3{}),                         // 2: buried
		block(Subtraction, cube, geom.Vec3{2.5, 0, 0}),          // 3: only touches
		block(Union, cube, geom.Vec3{9, 0, 0}),                  // added, then
		block(Subtraction, large, geom.Vec3{9, 0, 0}),           // swallowed whole
		block(Intersection, geom.Vec3{50, 50, 50}, geom.Vec3{}), // 6: holds everything
	})
	idle, _ := Idle(t.Context(), tree, solve(tree), func(int) bool { return true })
	if !slices.Equal(idle, []int{2, 3, 6}) {
		t.Errorf("idle nodes %v, want 2, 3 and 6", idle)
	}
}

func BenchmarkFloorWith1024Holes(b *testing.B) {
	tree := perforatedFloor(32)
	for b.Loop() {
		solve(tree)
	}
}

func BenchmarkSeparateCopies100k(b *testing.B) {
	nodes := slices.Repeat([]Node{block(Union, geom.Vec3{1, 1, 1}, geom.Vec3{})}, 100_000)
	for i := range nodes {
		nodes[i].Transform.Origin = geom.Vec3{float32(i % 316 * 2), 0, float32(i / 316 * 2)}
	}
	tree := group(nodes)
	for b.Loop() {
		solve(tree)
	}
}

func TestAHeapOfFlushBoxesStaysSimple(t *testing.T) {
	nodes := slices.Repeat([]Node{block(Union, geom.Vec3{2, 1, 2}, geom.Vec3{})}, 60)
	for i := range nodes {
		nodes[i].Transform = geom.AxisRotation(1, float32(i)*math.Pi/120)
	}
	// A star of 240 points, each a kite between the corner at √2 and a notch on either side.
	half := math.Pi / 240
	want := 240 * math.Sqrt2 * math.Sin(half) / math.Cos(math.Pi/4-half)
	if solid := solve(group(nodes)); !near(solid.Volume, want, 1e-4) || solid.Triangles > 4000 {
		t.Errorf("volume %v in %d triangles, want %v", solid.Volume, solid.Triangles, want)
	}
}

func TestTheLastCopyOfAJoinedPathFacesAlongTheCurve(t *testing.T) {
	bend := curve.Bake3D([]curve.Point3D{{}, {Position: geom.Vec3{4, 0, 0}}, {Position: geom.Vec3{4, 0, 4}}},
		curve.Settings3D{BakeInterval: 0.2})
	frames, _ := Path{Base: geom.Identity(), Rotation: AlongPath, Joined: true}.frames(bend, 9)
	if back := frames[8].z; !near(back.z, -1, 1e-5) {
		t.Errorf("its Z axis is %v, want (0, 0, -1)", back)
	}
}

// solidContents compares all of a solid but its caches and its functions, which are never equal.
func solidContents() cmp.Option {
	return cmp.Options{cmpopts.IgnoreUnexported(Solid{}), cmpopts.IgnoreFields(geom.Mesh{}, "LoadAttributes")}
}
