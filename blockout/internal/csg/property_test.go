package csg

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/scenescope/scenescope/model/geom"
)

func onGrid(t *rapid.T, low, high int) (v geom.Vec3) {
	for axis := range v {
		v[axis] = float32(rapid.IntRange(low, high).Draw(t, "coordinate"))
	}
	return v
}

func drawTree(t *rapid.T, depth int, brush func(*rapid.T) Node) []Node {
	tree := []Node{brush(t)}
	tree[0].Operation = rapid.SampledFrom([]Operation{
		Union, Subtraction, Union, Subtraction, Union, Intersection,
	}).Draw(t, "operation")
	if depth > 0 {
		for range rapid.IntRange(0, 4).Draw(t, "children") {
			tree = append(tree, drawTree(t, depth-1, brush)...)
		}
	}
	tree[0].Descendants = len(tree) - 1
	return tree
}

func gridBox(t *rapid.T) Node {
	return block(Union, geom.Scaled(onGrid(t, 1, 3), 2), onGrid(t, -2, 2))
}

// anyBrush has grid positions and mostly right angles, so that faces often coincide.
func anyBrush(t *rapid.T) Node {
	n := gridBox(t)
	n.Shape = rapid.SampledFrom([]*Shape{
		n.Shape, n.Shape, must(Sphere(2, 8, 4)), must(Sphere(2, 24, 12)), must(Cylinder(2, 4, 8, false)), must(
			Cylinder(2, 2, 5, true)),
		must(Torus(1, 3, 8, 4)), must(Extrude(lShape, 2)), must(Spin(lShape, 180, 4)),
	}).Draw(t, "shape")
	degrees := rapid.SampledFrom([]float32{0, 90, 180, 30, 45, 17}).Draw(t, "angle")
	n.Transform = n.Transform.Mul(geom.AxisRotation(rapid.IntRange(0, 2).Draw(t, "axis"), degrees*math.Pi/180))
	if rapid.IntRange(0, 7).Draw(t, "mirror") == 7 {
		n.Transform.X = n.Transform.X.Mul(-1)
	}
	return n
}

// windingAt evaluates a tree of unrotated boxes at a point. They may be mirrored in x.
func windingAt(tree []Node, p geom.Vec3) (winding float64) {
	if tree[0].Shape.Bounds().Contains(p) {
		winding = 1
	}
	for c := 1; c < len(tree); c += 1 + tree[c].Descendants {
		local, mirror := p.Sub(tree[c].Transform.Origin), tree[c].Transform.X[0]
		local[0] *= mirror
		in := float64(mirror) * windingAt(subtree(tree, c), local)
		winding = [3]float64{winding + in - winding*in, winding * in, winding - winding*in}[tree[c].Operation]
	}
	return winding
}

func countCells(tree []Node) (volume, area float64, bounds geom.Box) {
	const reach = 8
	bounds = geom.EmptyBox()
	for i := range 8 * reach * reach * reach {
		p := geom.Vec3{
			float32(i%(2*reach)) - reach + 0.5, float32(i/(2*reach)%(2*reach)) - reach + 0.5,
			float32(i/(4*reach*reach)) - reach + 0.5,
		}
		here := windingAt(tree, p)
		volume += here
		if here != 0 {
			bounds = bounds.Union(geom.Box{Min: p, Max: p}.Grown(0.5))
		}
		for _, step := range []geom.Vec3{{1}, {0, 1}, {0, 0, 1}} {
			area += math.Abs(windingAt(tree, p.Add(step)) - here)
		}
	}
	if area == 0 {
		bounds = geom.Box{}
	}
	return volume, area, bounds
}

// expectClosed checks the triangles themselves: their area vectors cancel, and they enclose the stated volume.
func expectClosed(t *rapid.T, solid *Solid, tolerance float64) {
	var sum vec
	var volume float64
	for _, piece := range solid.Pieces {
		place := affineOf(&piece.RootFromMesh)
		for i := range piece.Mesh.TriangleCount() {
			a, b, c := piece.Mesh.Triangle(i)
			corners := []vec{place.point(widen(a)), place.point(widen(b)), place.point(widen(c))}
			sum = sum.add(areaVector(corners))
			volume += areaVector(corners).dot(corners[0].add(vec{3, 5, 7})) / 3
		}
	}
	if !(sum.length() <= tolerance) || !near(volume, solid.Volume, 10*tolerance) {
		t.Fatalf("area vectors sum to %v; triangles enclose %v, stated volume %v", sum, volume, solid.Volume)
	}
}

func TestGridBoxesMatchCountedCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree := drawTree(t, 2, gridBox)
		volume, area, bounds := countCells(tree)
		solid := solve(tree)
		if !near(solid.Volume, volume, 1e-9) || !near(solid.Area, area, 1e-9) || solid.Bounds[0] != bounds {
			t.Fatalf("got %v, %v, %v; want %v, %v, %v", solid.Volume, solid.Area, solid.Bounds[0], volume, area, bounds)
		}
		// Turned as a whole and rounded to float32, the faces are no longer exactly flush.
		tree[0].Operation, tree[0].Transform = Union, geom.Identity()
		if nested := solve(group(tree)); nested.Bounds[1] != bounds {
			t.Fatalf("box as a child %v, want %v", nested.Bounds[1], bounds)
		}
		turn := geom.FromEuler(geom.Vec3{0.3, 1.1, 0.7}, geom.YXZ)
		back, _ := turn.Inverse()
		for i := range tree {
			tree[i].Transform = tree[i].Transform.Mul(turn).Mul(back)
		}
		tree[0].Transform = turn
		if turned := solve(group(tree)); !near(turned.Volume, volume, 1e-3) || !near(turned.Area, area, 2e-3) {
			t.Fatalf("turned: got %v, %v; want %v, %v", turned.Volume, turned.Area, volume, area)
		}
	})
}

func TestMirroredBoxesMatchCountedCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree := drawTree(t, 2, gridBox)
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(tree)-1), 1, 4).Draw(t, "mirrored") {
			tree[i].Transform.X[0] = -1
		}
		volume, area, bounds := countCells(tree)
		solid := solve(tree)
		if !near(solid.Volume, volume, 1e-9) || !near(solid.Area, area, 1e-9) || solid.Bounds[0] != bounds {
			t.Fatalf("got %v, %v, %v; want %v, %v, %v", solid.Volume, solid.Area, solid.Bounds[0], volume, area, bounds)
		}
	})
}

func TestAHeapOfMirroredBrushesIsTurnedTheRightWayOut(t *testing.T) {
	nodes := make([]Node, 200)
	for i := range nodes {
		nodes[i] = block(Union, geom.Vec3{2, 2, 2}, geom.Vec3{float32(i) / 128})
		nodes[i].Transform.X[0] = -1
	}
	if got, want := solve(group(nodes)).Volume, 4*(2+199.0/128); !near(got, want, 1e-6) {
		t.Errorf("volume %v, want %v", got, want)
	}
}

func TestFacesAHairApartLeaveNoHole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		expectClosed(t, solve(drawTree(t, 2, func(t *rapid.T) Node {
			n := gridBox(t)
			n.Transform.Origin = n.Transform.Origin.Add(geom.Scaled(onGrid(t, -3, 3), 2.5e-5))
			return n
		})), 0.02)
	})
}

func TestEditsGiveWhatAFreshSolveGives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var solver Solver
		nodes := make([]Node, brushesWorthComparing+6)
		for i := range nodes {
			nodes[i] = block(Operation(i%2*2), geom.Vec3{3, 2, 2}, geom.Vec3{
				float32(i % 10 * 2), float32(i % 2), float32(i / 10 * 3),
			})
		}
		tree := group(nodes)
		for range 4 {
			got, _ := solver.Solve(t.Context(), tree)
			solver.EndRound()
			want := solve(tree)
			if !slices.EqualFunc(got.Pieces, want.Pieces, samePiece) || !slices.Equal(got.Bounds, want.Bounds) {
				t.Fatalf("volume %v after edits, %v afresh", got.Volume, want.Volume)
			}
			edited := &tree[rapid.IntRange(1, len(nodes)).Draw(t, "node")]
			edited.Transform.Origin = edited.Transform.Origin.Add(onGrid(t, -5, 5))
			edited.Shape = rapid.SampledFrom([]*Shape{edited.Shape, must(Sphere(2, 6, 3)), nil}).Draw(t, "shape")
			edited.Operation = rapid.SampledFrom([]Operation{edited.Operation, Union, Subtraction}).Draw(t, "operation")
		}
	})
}

func TestVolumesOfAnyShapesAddUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := drawTree(t, 1, anyBrush), drawTree(t, 1, anyBrush)
		a[0].Operation = Union
		volume := func(op Operation, first, second []Node) float64 {
			second = slices.Clone(second)
			if second != nil {
				second[0].Operation = op
			}
			solid := solve(group(first, second))
			expectClosed(t, solid, 1e-3)
			return solid.Volume
		}
		onlyA, onlyB, both := volume(Union, a, nil), volume(Union, nil, b), volume(Intersection, a, b)
		if union := volume(Union, a, b); !near(union, onlyA+onlyB-both, 2e-3) {
			t.Fatalf("union %v, want %v + %v - %v", union, onlyA, onlyB, both)
		}
		if rest := volume(Subtraction, a, b); !near(rest, onlyA-both, 2e-3) {
			t.Fatalf("difference %v, want %v - %v", rest, onlyA, both)
		}
	})
}

func samePiece(a, b Piece) bool {
	return a.Node == b.Node && a.RootFromMesh == b.RootFromMesh && a.Mesh.Bounds == b.Mesh.Bounds &&
		slices.Equal(a.Mesh.Positions, b.Mesh.Positions) && slices.Equal(a.Mesh.Triangles, b.Mesh.Triangles) &&
		slices.Equal(a.Mesh.SurfaceEnds, b.Mesh.SurfaceEnds)
}
