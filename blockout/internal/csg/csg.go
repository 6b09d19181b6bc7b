// Package csg solves trees of boolean operations on closed shapes, as Godot's CSG nodes do.
//
// No intermediate solid is ever built. Each face of each brush is decided by itself: the brushes that
// touch it are sliced by its plane, it is split along those cross-sections, and a part survives if the
// tree is solid on just one side of it. So every face knows its brush, brushes are solved in parallel,
// and a brush whose neighbourhood has not changed is not solved again.
//
// Faces that are flush within a small tolerance are decided as one plane, of which one brush draws each
// part. The result is closed, but neighbouring triangles may meet at T-junctions.
package csg

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/scenescope/scenescope/blockout/internal/memo"
	"github.com/scenescope/scenescope/model/geom"
)

// Operation is how a node changes the solid that its parent has so far.
type Operation uint8

// The operations, numbered as Godot saves them.
const (
	Union Operation = iota
	Intersection
	Subtraction
)

// Node is a CSG node. A tree is a slice of them, each followed by its descendants.
type Node struct {
	// Shape is what the node starts as: nil for a combiner.
	Shape *Shape
	// Transform, to the parent's space, and Operation have no effect on the root.
	Transform geom.Transform
	Operation Operation
	// Invalid makes the node's solid empty, whatever its children add.
	Invalid     bool
	Descendants int
}

// Piece is the part of a solid's surface that comes from one node's shape.
type Piece struct {
	// Node is an index into the tree.
	Node         int
	Mesh         *geom.Mesh
	RootFromMesh geom.Transform
}

// Solid is a solved tree, in the space of its root. It is shared, and must not be changed.
type Solid struct {
	Pieces []Piece
	// Bounds has for each node the box of its own subtree's solid in its own space, zero if that is empty.
	Bounds []geom.Box
	// What is inside out counts against Volume, which may end up negative.
	Volume, Area float64
	Triangles    int
	// Crowded says that too many brushes overlap to be solved, so that Pieces are the uncut brushes.
	Crowded bool

	clippedKeys, subtreeKeys []digest
}

// Solver solves trees and remembers their parts. The zero Solver is ready, and is for one goroutine at a time.
type Solver struct {
	solids         memo.Table[digest, *Solid]
	clippedBrushes memo.Table[digest, *clippedBrush]
	bounds         memo.Table[digest, geom.Box]
	versions       memo.Table[digest, *version]
	workers        []*worker
	// layout is kept for the sake of its arrays.
	layout layout
}

// EndRound forgets what recent rounds of Solve calls have not used.
func (s *Solver) EndRound() {
	s.solids.EndRound()
	s.clippedBrushes.EndRound()
	s.bounds.EndRound()
	s.versions.EndRound()
}

// Solve gives the solid of a tree that has at least a root. Its only error is the context's.
func (s *Solver) Solve(ctx context.Context, tree []Node) (*Solid, error) {
	return s.solve(ctx, tree, subtreeDigests(tree))
}

func (s *Solver) solve(ctx context.Context, tree []Node, keys []digest) (*Solid, error) {
	if solid, found := s.solids.Get(keys[0]); found {
		// Its parts will be needed as soon as it is edited.
		for _, key := range solid.clippedKeys {
			s.clippedBrushes.Get(key)
		}
		for _, key := range solid.subtreeKeys {
			s.bounds.Get(key)
		}
		return solid, nil
	}
	if len(tree) > nodesWorthSolvingApart && !tree[0].Invalid {
		solid, err := s.solveApart(ctx, tree, keys)
		if err != nil {
			return nil, err
		}
		if solid != nil {
			return s.solids.Keep(keys[0], solid), nil
		}
	}
	solid := &Solid{Bounds: make([]geom.Box, len(tree))}
	if err := s.cutBrushes(ctx, s.layout.fill(tree), solid); err != nil {
		return nil, err
	}
	if err := s.boundSubtrees(ctx, tree, keys, solid); err != nil {
		return nil, err
	}
	return s.solids.Keep(keys[0], solid), nil
}

// subtreeDigests identifies each node's solid, in its own space, by content.
func subtreeDigests(tree []Node) []digest {
	keys := make([]digest, len(tree))
	for i := len(tree) - 1; i >= 0; i-- {
		key := digest(0).with(uint64(tree[i].Descendants))
		if tree[i].Shape != nil {
			key = key.with(uint64(tree[i].Shape.digest))
		} else if tree[i].Invalid {
			key = key.with(1)
		}
		for c := i + 1; c <= i+tree[i].Descendants; c += 1 + tree[c].Descendants {
			t := affineOf(&tree[c].Transform)
			key = key.with(uint64(keys[c].withAffine(&t))).with(uint64(tree[c].Operation))
		}
		keys[i] = key
	}
	return keys
}

func (s *Solver) cutBrushes(ctx context.Context, l *layout, solid *Solid) error {
	v, structure := newVersion(l), l.structure()
	last, _ := s.versions.Get(structure)
	stale := v.inherit(last)
	if len(stale) <= fewBrushes {
		l.index = unsortedBoxTree(l.boxes)
	} else if solid.Crowded = !l.indexBrushes(); solid.Crowded {
		stale = v.inherit(nil)
	}
	if err := s.each(ctx, len(stale), func(w *worker, k int) { s.cutBrush(w, l, v, stale[k]) }); err != nil {
		return err
	}
	bounds := emptyBox()
	solid.Pieces = make([]Piece, 0, len(l.brushes))
	for i, key := range v.keys {
		if key != 0 {
			v.clippedBrushes[i] = s.clippedBrushes.Keep(key, v.clippedBrushes[i])
		}
		solid.add(&l.brushes[i], v.clippedBrushes[i])
		bounds.include(v.clippedBrushes[i].bounds.low, v.clippedBrushes[i].bounds.high)
	}
	solid.Bounds[0], solid.clippedKeys = bounds.narrow(), v.keys
	if len(l.brushes) >= brushesWorthComparing && !solid.Crowded {
		s.versions.Put(structure, v)
	}
	return nil
}

func (s *Solver) cutBrush(w *worker, l *layout, v *version, i int32) {
	v.clippedBrushes[i], v.keys[i] = nil, 0
	// A brush with no neighbour is quicker to measure again than to remember.
	if key := w.findNeighbours(l, i); len(w.formula) > 1 || l.brushes[i].mirrored {
		v.keys[i] = key.with(uint64(len(w.formula)))
		v.clippedBrushes[i], _ = s.clippedBrushes.Peek(v.keys[i])
	}
	if v.clippedBrushes[i] == nil {
		v.clippedBrushes[i] = w.clippedBrush(l, i)
	}
}

func (s *Solid) add(b *brush, r *clippedBrush) {
	if r.mesh == nil {
		return
	}
	piece := Piece{int(b.node), r.mesh, geom.Identity()}
	if r.whole {
		piece.RootFromMesh = b.rootFromShape.narrow()
	}
	s.Pieces = append(s.Pieces, piece)
	s.Volume += r.volume
	s.Area += r.area
	s.Triangles += r.mesh.TriangleCount()
}

// each calls do for every index below count, on all cores.
func (s *Solver) each(ctx context.Context, count int, do func(w *worker, i int)) error {
	threads := max(1, min(runtime.GOMAXPROCS(0), count/4))
	for len(s.workers) < threads {
		s.workers = append(s.workers, &worker{})
	}
	batch := max(1, min(64, count/(16*threads)))
	var next atomic.Int64
	work := func(w *worker) {
		w.ctx = ctx
		for ctx.Err() == nil {
			first := int(next.Add(int64(batch))) - batch
			if first >= count {
				break
			}
			for i := first; i < min(first+batch, count); i++ {
				do(w, i)
			}
		}
		w.ctx = nil
	}
	var group sync.WaitGroup
	for _, w := range s.workers[1:threads] {
		group.Go(func() { work(w) })
	}
	work(s.workers[0])
	group.Wait()
	return ctx.Err()
}
