package collide

import (
	"github.com/scenescope/scenescope/extract/tlas"
	"github.com/scenescope/scenescope/model/geom"
)

// Index finds boxes through a TLAS.
type Index struct {
	tree  *tlas.Tree
	Boxes []geom.Box
}

// NewIndex takes finite boxes, and keeps the slice.
func NewIndex(boxes []geom.Box) Index { return Index{tlas.Build(boxes), boxes} }

// Overlapping appends the boxes that touch one.
func (x *Index) Overlapping(box geom.Box, found []int32) []int32 {
	x.tree.Visit(box, func(_ int32, node *tlas.Node) {
		if !node.Leaf() {
			return
		}
		for _, id := range x.tree.Entities(*node) {
			if x.Boxes[id].Overlaps(box) {
				found = append(found, id)
			}
		}
	})
	return found
}

// Along visits the boxes that a ray meets within a reach, which each visit may shorten.
func (x *Index) Along(from, direction Vec, reach float32, visit func(id int32) (reach float32)) {
	if x.tree.Root < 0 {
		return
	}
	ray := slabRay{from: from, inverse: Vec{1 / direction.X, 1 / direction.Y, 1 / direction.Z}}
	var stack [40]int32
	stack[0] = x.tree.Root
	for depth := 1; depth > 0; {
		depth--
		node := &x.tree.Nodes[stack[depth]]
		switch {
		case !ray.meets(&node.Bounds, reach):
		case node.Leaf():
			for _, id := range x.tree.Entities(*node) {
				if ray.meets(&x.Boxes[id], reach) {
					reach = visit(id)
				}
			}
		default:
			stack[depth], stack[depth+1] = node.Left, node.Right
			depth += 2
		}
	}
}

type slabRay struct{ from, inverse Vec }

// meets errs toward true: a ray that lies in one of the box's faces gives NaN, which passes every test.
func (r *slabRay) meets(box *geom.Box, reach float32) bool {
	s := Span{0, reach}.Within(between(box.Min[0]-r.from.X, box.Max[0]-r.from.X, r.inverse.X))
	s = s.Within(between(box.Min[1]-r.from.Y, box.Max[1]-r.from.Y, r.inverse.Y))
	s = s.Within(between(box.Min[2]-r.from.Z, box.Max[2]-r.from.Z, r.inverse.Z))
	return s.Enter <= s.Exit
}

func between(low, high, inverse float32) Span {
	if inverse < 0 {
		return Span{high * inverse, low * inverse}
	}
	return Span{low * inverse, high * inverse}
}

// Padded is a box with room for rounding, and within what a TLAS can hold.
func Padded(box geom.Box) geom.Box {
	const largest = 1e30
	for axis := range 3 {
		pad := 1e-4 + 1e-6*max(-box.Min[axis], box.Max[axis])
		box.Min[axis], box.Max[axis] = max(box.Min[axis]-pad, -largest), min(box.Max[axis]+pad, largest)
	}
	return box
}

// Swept appends the boxes that may touch a segment from any point of one box to any point of another. It stops once
// it has more than so many.
func (x *Index) Swept(from, to geom.Box, found []int32, most int) []int32 {
	// Such a segment stays within the larger box's size of the one between the centres.
	var half geom.Vec3
	for axis := range half {
		half[axis] = max(from.Max[axis]-from.Min[axis], to.Max[axis]-to.Min[axis]) / 2
	}
	along := VecOf(to.Centre().Sub(from.Centre()))
	ray := slabRay{from: VecOf(from.Centre()), inverse: Vec{1 / along.X, 1 / along.Y, 1 / along.Z}}
	meets := func(box *geom.Box) bool {
		return ray.meets(&geom.Box{Min: box.Min.Sub(half), Max: box.Max.Add(half)}, 1)
	}
	var stack [40]int32
	stack[0] = x.tree.Root
	for depth := 1; depth > 0 && x.tree.Root >= 0 && len(found) <= most; {
		depth--
		node := &x.tree.Nodes[stack[depth]]
		switch {
		case !meets(&node.Bounds):
		case node.Leaf():
			for _, id := range x.tree.Entities(*node) {
				if meets(&x.Boxes[id]) {
					found = append(found, id)
				}
			}
		default:
			stack[depth], stack[depth+1] = node.Left, node.Right
			depth += 2
		}
	}
	return found
}
