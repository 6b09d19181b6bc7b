package csg

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/scenescope/scenescope/model/geom"
)

// drawHeap draws enough overlapping brushes for their neighbours to be thinned, in runs of one operation.
func drawHeap(t *rapid.T, brush func(*rapid.T) Node) []Node {
	var nodes []Node
	for _, op := range []Operation{Union, Subtraction, Union} {
		for range rapid.IntRange(0, 2*neighboursWorthThinning).Draw(t, "run") {
			nodes = append(nodes, brush(t))
			nodes[len(nodes)-1].Operation = op
		}
	}
	return group(nodes)
}

// checkFew tries a property on fewer cases than rapid.Check does, since a heap takes a while.
func checkFew(t *testing.T, property func(*rapid.T)) {
	for seed := range uint64(16) {
		source := rand.NewChaCha8([32]byte{byte(seed)})
		choices := make([]byte, 1<<16)
		_, _ = source.Read(choices) // it never fails
		rapid.MakeFuzz(property)(t, choices)
	}
}

func TestAHeapOfFlushBoxesMatchesCountedCells(t *testing.T) {
	checkFew(t, func(t *rapid.T) {
		tree := drawHeap(t, gridBox)
		tree[0].Shape = gridBox(t).Shape
		volume, area, bounds := countCells(tree)
		solid := solve(tree)
		if !near(solid.Volume, volume, 1e-9) || !near(solid.Area, area, 1e-9) || solid.Bounds[0] != bounds {
			t.Fatalf("got %v, %v, %v; want %v, %v, %v", solid.Volume, solid.Area, solid.Bounds[0], volume, area, bounds)
		}
	})
}

func TestAHeapOfTurnedBoxesIsClosedAndTheSameInAnyOrder(t *testing.T) {
	checkFew(t, func(t *rapid.T) {
		nodes := make([]Node, neighboursWorthThinning+8)
		for i := range nodes {
			nodes[i] = gridBox(t)
			nodes[i].Transform.Origin = nodes[i].Transform.Origin.Add(geom.Scaled(onGrid(t, -2, 2), 2.5e-5))
			angle := rapid.SampledFrom([]float32{0, 0, 0.3, 1}).Draw(t, "angle")
			nodes[i].Transform = nodes[i].Transform.Mul(geom.AxisRotation(rapid.IntRange(0, 2).Draw(t, "axis"), angle))
		}
		forwards := solve(group(nodes))
		expectClosed(t, forwards, 0.02)
		slices.Reverse(nodes)
		if backwards := solve(group(nodes)); !near(backwards.Volume, forwards.Volume, 0.05) {
			t.Fatalf("volume %v in one order, %v in the other", forwards.Volume, backwards.Volume)
		}
	})
}

func TestChildrenSolvedApartGiveTheSameSolid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var children [][]Node
		for i := range 3 {
			child := drawTree(t, 1, gridBox)
			child[0].Operation = Union
			child[0].Transform = geom.AxisRotation(1, float32(i%2)).WithOrigin(geom.Vec3{40 * float32(i+1)})
			children = append(children, child)
		}
		tree := group(children...)
		tree[0].Shape = gridBox(t).Shape
		var solver Solver
		got, _ := solver.solveApart(t.Context(), tree, subtreeDigests(tree))
		want := solve(tree)
		if !near(got.Volume, want.Volume, 1e-3) || !near(got.Area, want.Area, 1e-3) ||
			!slices.Equal(got.Bounds[1:], want.Bounds[1:]) || got.Bounds[0].Max.Sub(want.Bounds[0].Max).Len() > 1e-4 {
			t.Fatalf("got %v, %v, %v; want %v, %v, %v", got.Volume, got.Area, got.Bounds,
				want.Volume, want.Area, want.Bounds)
		}
		expectClosed(t, got, 1e-2)
		tree = group([]Node{gridBox(t)}, []Node{block(Union, geom.Vec3{9, 9, 9}, geom.Vec3{})})
		if touching, _ := solver.solveApart(t.Context(), tree, subtreeDigests(tree)); touching != nil {
			t.Fatal("children that overlap were solved apart")
		}
	})
}
