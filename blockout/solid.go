package blockout

import (
	"iter"
	"math"
	"slices"

	"github.com/scenescope/scenescope/blockout/internal/csg"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

// Solid is the boolean result of a CSG root and the CSG nodes below it, in the root's own space.
type Solid struct {
	// Node is the root.
	Node model.NodeID
	// Volume is in cubic metres and Area in square metres, before the root's own transform.
	Volume, Area float64
	// Triangles is the number in all the pieces.
	Triangles int
	// Pieces make up the surface, in tree order.
	Pieces []Piece

	scene  *model.Scene
	tree   tree
	solved *csg.Solid
}

// Piece is the part of a solid's surface that comes from one brush.
type Piece struct {
	// Brush is the CSG node whose shape these faces lie on. The walls of a hole belong to the cutter.
	Brush model.NodeID
	// Mesh stays the same pointer from one solve to the next while nothing near the brush changes.
	// Uncut brushes of one shape share it.
	Mesh *geom.Mesh
	// LocalFromMesh leads to the space of the solid's root. It never mirrors.
	LocalFromMesh geom.Transform
	// Flipped is the brush's flip_faces: Godot draws the backs of these triangles.
	Flipped bool

	bare bool
}

// Material is the material of one surface of a piece, or nil: the root's override, the brush's own, or its mesh's.
func (s *Solid) Material(piece Piece, surface int) *model.Resource {
	if override := s.scene.Node(s.Node).Properties().Resource("material_override"); override != nil {
		return override
	}
	if piece.bare {
		return nil
	}
	brush := s.scene.Node(piece.Brush)
	if own := brush.Properties().Resource("material"); own != nil {
		return own
	}
	return brush.Mesh().SurfaceMaterial(surface)
}

// Operation is what a CSG node does to its parent's solid.
type Operation uint8

// The operations, numbered as Godot saves them.
const (
	Union        = Operation(csg.Union)
	Intersection = Operation(csg.Intersection)
	Subtraction  = Operation(csg.Subtraction)
)

// Brush is a shape that takes part in a solid.
type Brush struct {
	Node model.NodeID
	// Operation is its effect on the solid: a union inside a subtracting combiner is a Subtraction.
	Operation Operation

	shape *csg.Shape
}

// Outline has Lines along the edges of the uncut shape, in the space of the brush's own node.
func (b Brush) Outline() *geom.Mesh { return b.shape.Outline() }

// Brushes visits the solid's shapes in tree order, including those that leave no face.
func (s *Solid) Brushes() iter.Seq[Brush] {
	return func(yield func(Brush) bool) {
		effects := make([]Operation, len(s.tree.nodes))
		for i, node := range s.tree.nodes {
			for c := i + 1; c <= i+node.Descendants; c += 1 + s.tree.nodes[c].Descendants {
				effects[c] = effects[i].nested(Operation(s.tree.nodes[c].Operation))
			}
			if node.Shape != nil && !yield(Brush{s.tree.members[i].id, effects[i], node.Shape}) {
				return
			}
		}
	}
}

// nested is the effect of a child's operation within a parent whose effect is o.
func (o Operation) nested(child Operation) Operation {
	switch {
	case child == Union:
		return o
	case child == Subtraction && o == Subtraction:
		return Union
	}
	return child
}

// tree is a CSG node and its visible CSG descendants. members and nodes run in step.
type tree struct {
	nodes   []csg.Node
	members []member
}

type member struct {
	id model.NodeID
	faceStyle
}

func isRoot(node model.Node) bool {
	if !node.Is(model.CSGShape) {
		return false
	}
	parent, ok := node.Parent()
	return !ok || !parent.Is(model.CSGShape)
}

func (r *run) gather(root model.Node) (t tree) {
	size := treeSize(root)
	t.nodes, t.members = make([]csg.Node, 0, size), make([]member, 0, size)
	r.gatherInto(&t, root)
	return t
}

func treeSize(node model.Node) int {
	size := 1
	for child := range node.Children() {
		if child.Is(model.CSGShape) {
			size += treeSize(child)
		}
	}
	return size
}

func (r *run) gatherInto(t *tree, node model.Node) {
	self, found := len(t.nodes), r.readNode(node)
	t.nodes = append(t.nodes, csg.Node{
		Shape: found.shape, Transform: node.Local(), Operation: found.operation, Invalid: found.invalid,
	})
	t.members = append(t.members, member{node.ID(), found.faceStyle})
	afterPlainCopy := false
	for child := range node.Children() {
		if !child.Is(model.CSGShape) || !child.Visible() || r.ctx.Err() != nil {
			continue
		}
		// A generator's copies differ only in their transforms, so one reading serves them all.
		generated := child.Added() && !node.Added() && int(child.ID()) >= r.saved.Len()
		plainCopy := generated && !child.HasChildren() && child.Class() != "CSGPolygon3D"
		if last := len(t.nodes) - 1; plainCopy && afterPlainCopy {
			t.nodes, t.members = append(t.nodes, t.nodes[last]),
				append(t.members, member{child.ID(), t.members[last].faceStyle})
			t.nodes[last+1].Transform = child.Local()
		} else {
			r.gatherInto(t, child)
		}
		afterPlainCopy = plainCopy
	}
	t.nodes[self].Descendants = len(t.nodes) - self - 1
}

func (r *run) solveRoots() {
	for node := range r.builder.Scene().Root().Subtree() {
		if !isRoot(node) {
			continue
		}
		t := r.gather(node)
		solved, err := r.booleans.Solve(r.ctx, t.nodes)
		if err != nil {
			return
		}
		if solved.Crowded {
			r.report(about(node, "", diag.Error, "csg-too-crowded",
				"too many of the brushes below this node overlap one another, so they are shown uncut and its volume "+
					"counts overlaps many times",
				"spread the brushes out, or place fewer copies"))
		}
		for i, m := range t.members {
			r.builder.SetBounds(m.id, solved.Bounds[i])
		}
		r.result.Solids = append(r.result.Solids, newSolid(t, solved))
	}
	r.result.Scene = r.builder.Scene()
	for i := range r.result.Solids {
		r.result.Solids[i].scene = r.result.Scene
	}
}

func newSolid(t tree, solved *csg.Solid) Solid {
	s := Solid{
		Node: t.members[0].id, Volume: math.Abs(solved.Volume), Area: solved.Area, Triangles: solved.Triangles, tree: t,
		solved: solved,
	}
	s.Pieces = slices.Grow(s.Pieces, len(solved.Pieces))
	for _, piece := range solved.Pieces {
		m := t.members[piece.Node]
		s.Pieces = append(s.Pieces, Piece{m.id, piece.Mesh, piece.RootFromMesh, m.flipped, m.bare})
	}
	return s
}
