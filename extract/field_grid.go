package extract

// In a large TLAS, the way down to a point is a chain of cache misses. A grid gives the same candidates
// in two steps. Its cells list them in the order in which the tree is visited, so the sum is the same to the bit.

import (
	"github.com/scenescope/scenescope/extract/tlas"
	"github.com/scenescope/scenescope/model/geom"
)

const (
	fieldsWorthAGrid = 512
	// entriesPerField bounds the memory. Where fields overlap more cells than that, the cells are made larger.
	entriesPerField = 8
	// longestCell is where a cell is so crowded that the tree is quicker.
	longestCell = 64
)

type fieldGrid struct {
	bounds   geom.Box
	perMetre float64
	cells    [3]int
	// The fields of cell i are entries[starts[i]:starts[i+1]].
	starts  []int32
	entries []gridEntry
}

// gridEntry has a copy of the field's box, which saves a cache miss on each field that is only near.
type gridEntry struct {
	box geom.Box
	id  int32
}

// newFieldGrid gives nil where a grid would not pay.
func newFieldGrid(tree *tlas.Tree, boxes []geom.Box) *fieldGrid {
	if len(boxes) < fieldsWorthAGrid {
		return nil
	}
	g := &fieldGrid{bounds: tree.Nodes[tree.Root].Bounds}
	size := g.bounds.Size()
	longest := float64(max(size[0], size[1], size[2]))
	if g.bounds.Empty() || !geom.Finite(size) || longest == 0 {
		return nil
	}
	g.perMetre = float64(len(boxes)) / longest
	for !g.fits(boxes) {
		g.perMetre *= 0.8
	}
	g.fill(tree.QueryBox(g.bounds, make([]int32, 0, len(boxes))), boxes)
	return g
}

// fits lays out the cells, and reports whether they and their entries are few enough.
func (g *fieldGrid) fits(boxes []geom.Box) bool {
	for axis, side := range g.bounds.Size() {
		g.cells[axis] = 1 + int(float64(side)*g.perMetre)
	}
	if float64(g.cells[0])*float64(g.cells[1])*float64(g.cells[2]) > float64(len(boxes)) {
		return false
	}
	entries := 0
	for i := 0; i < len(boxes) && entries <= entriesPerField*len(boxes); i++ {
		g.eachCell(&boxes[i], func(int) { entries++ })
	}
	return entries <= entriesPerField*len(boxes)
}

func (g *fieldGrid) fill(order []int32, boxes []geom.Box) {
	// Each cell's count goes two places on. Summing brings its start to one place on, and filling moves that to its
	// end.
	g.starts = make([]int32, g.cells[0]*g.cells[1]*g.cells[2]+2)
	for _, id := range order {
		g.eachCell(&boxes[id], func(cell int) { g.starts[cell+2]++ })
	}
	for i := 1; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	g.entries = make([]gridEntry, g.starts[len(g.starts)-1])
	for _, id := range order {
		g.eachCell(&boxes[id], func(cell int) {
			g.entries[g.starts[cell+1]] = gridEntry{boxes[id], id}
			g.starts[cell+1]++
		})
	}
}

// along never falls as x rises, so a box is listed in the cell of every point that it holds.
func (g *fieldGrid) along(axis int, x float32) int {
	cell := (float64(x) - float64(g.bounds.Min[axis])) * g.perMetre
	if !(cell > 0) {
		return 0
	}
	return int(min(cell, float64(g.cells[axis]-1)))
}

func (g *fieldGrid) index(x, y, z int) int { return (x*g.cells[1]+y)*g.cells[2] + z }

func (g *fieldGrid) eachCell(box *geom.Box, visit func(cell int)) {
	var low, high [3]int
	for axis := range low {
		low[axis], high[axis] = g.along(axis, box.Min[axis]), g.along(axis, box.Max[axis])
	}
	for x := low[0]; x <= high[0]; x++ {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				visit(g.index(x, y, z))
			}
		}
	}
}

// near lists the fields whose boxes may hold p. It reports false if the tree should be asked instead.
func (g *fieldGrid) near(p geom.Vec3) ([]gridEntry, bool) {
	if g == nil {
		return nil, false
	}
	cell := g.index(g.along(0, p[0]), g.along(1, p[1]), g.along(2, p[2]))
	fields := g.entries[g.starts[cell]:g.starts[cell+1]]
	return fields, len(fields) <= longestCell
}
