package csg

import (
	"context"

	"github.com/scenescope/scenescope/model/geom"
)

// Cutting needs about 600 bytes for each brush. Only nested generators make millions, and their copies are alike and
// usually stand apart, so a tree of that size is solved one child at a time and equal children share one solution.

const (
	nodesWorthSolvingApart = 1 << 20
	// mostNodesCutTogether is the size past which children that touch are left uncut, to stay within memory.
	mostNodesCutTogether = 2 << 20
)

// part is a child of the root with its descendants, or the root's own shape, solved by itself.
type part struct {
	node         int
	solid        *Solid
	rootFromPart affine
}

// solveApart gives nil if the root's children affect one another and can be cut together.
func (s *Solver) solveApart(ctx context.Context, tree []Node, keys []digest) (*Solid, error) {
	own := []Node{{Shape: tree[0].Shape}}
	solid, err := s.solve(ctx, own, subtreeDigests(own))
	if err != nil {
		return nil, err
	}
	parts, pieces, onlyAdds := []part{{0, solid, identity()}}, len(solid.Pieces), true
	solved := map[digest]*Solid{}
	for c := 1; c < len(tree); c += 1 + tree[c].Descendants {
		if solved[keys[c]] == nil {
			solved[keys[c]], err = s.solve(ctx, subtree(tree, c), keys[c:c+1+tree[c].Descendants])
			if err != nil {
				return nil, err
			}
		}
		p := part{c, solved[keys[c]], affineOf(&tree[c].Transform)}
		parts, pieces = append(parts, p), pieces+len(p.solid.Pieces)
		onlyAdds = onlyAdds && tree[c].Operation == Union && p.rootFromPart.det() > 0
	}
	crowded := !onlyAdds || touch(parts)
	if crowded && len(tree) <= mostNodesCutTogether {
		return nil, nil
	}
	solid = &Solid{Bounds: make([]geom.Box, len(tree)), Pieces: make([]Piece, 0, pieces), Crowded: crowded}
	bounds := emptyBox()
	for i := range parts {
		solid.addPart(&parts[i], &bounds)
	}
	solid.Bounds[0] = bounds.narrow()
	return solid, ctx.Err()
}

func (p *part) bounds() box {
	return p.rootFromPart.box(box{widen(p.solid.Bounds[0].Min), widen(p.solid.Bounds[0].Max)})
}

// touch reports whether any two parts come near enough to be flush.
func touch(parts []part) bool {
	var boxes []box
	for i := range parts {
		if b := parts[i].bounds(); len(parts[i].solid.Pieces) > 0 {
			reach := b.centre().abs().add(b.half()).largest()
			boxes = append(boxes, b.grown(flushChain*(flushDistance+flushPerMetre*reach)))
		}
	}
	index := newBoxTree(boxes)
	var found []int32
	for i := range boxes {
		found = index.overlapping(found[:0], &boxes[i])
		if len(found) > 1 {
			return true
		}
	}
	return false
}

func (s *Solid) addPart(p *part, bounds *box) {
	copy(s.Bounds[p.node:], p.solid.Bounds)
	t := &p.rootFromPart
	if len(p.solid.Pieces) == 0 || !(t.det() > 0) {
		return
	}
	s.Volume += p.solid.Volume * t.det()
	s.Triangles += p.solid.Triangles
	s.Crowded = s.Crowded || p.solid.Crowded
	onlyMoves := t.x == vec{x: 1} && t.y == vec{y: 1} && t.z == vec{z: 1}
	if onlyMoves {
		b := p.bounds()
		bounds.include(b.low, b.high)
		s.Area += p.solid.Area
	}
	for _, piece := range p.solid.Pieces {
		rootFromMesh := t.mul(affineOf(&piece.RootFromMesh))
		s.Pieces = append(s.Pieces, Piece{p.node + piece.Node, piece.Mesh, rootFromMesh.narrow()})
		for i := 0; !onlyMoves && i < piece.Mesh.TriangleCount(); i++ {
			a, b, c := piece.Mesh.Triangle(i)
			corners := [3]vec{rootFromMesh.point(widen(a)), rootFromMesh.point(widen(b)), rootFromMesh.point(widen(c))}
			around := boxOf(corners[:])
			bounds.include(around.low, around.high)
			s.Area += areaVector(corners[:]).length()
		}
	}
}
