package model

import (
	"iter"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
)

// libraryItem is an item of a MeshLibrary.
type libraryItem struct {
	mesh   placed
	shapes []placed
}

// placed is a mesh or shape within a cell.
type placed struct {
	resource         *Resource
	cellFromResource geom.Transform
}

// libraryItems gives the items of a MeshLibrary, by id.
func (r *Resource) libraryItems() map[int64]libraryItem {
	if r.Class() != "MeshLibrary" {
		return nil
	}
	libraryItems := map[int64]libraryItem{}
	for setting := range r.Settings() {
		digits, part, _ := strings.Cut(strings.TrimPrefix(setting.Key, "item/"), "/")
		id, err := strconv.ParseInt(digits, 10, 64)
		if err != nil {
			continue
		}
		item, known := libraryItems[id]
		if !known {
			item.mesh.cellFromResource = geom.Identity()
		}
		switch part {
		case "mesh":
			item.mesh.resource = setting.Resource(setting.Value)
		case "mesh_transform":
			item.mesh.cellFromResource, _ = setting.Value.Transform()
		case "shapes":
			item.shapes = nil
			for pairs := setting.Value.Items(); len(pairs) >= 2; pairs = pairs[2:] {
				t, _ := pairs[1].Transform()
				item.shapes = append(item.shapes, placed{setting.Resource(pairs[0]), t})
			}
		}
		libraryItems[id] = item
	}
	return libraryItems
}

// cells visits the tile in each cell of a GridMap, with the transform from the cell's space to the node's.
func (n Node) cells() iter.Seq2[libraryItem, geom.Transform] {
	return func(yield func(libraryItem, geom.Transform) bool) {
		p := n.Properties()
		libraryItems := p.Resource("mesh_library").libraryItems()
		size := p.Vec3("cell_size")
		scale := p.Float("cell_scale")
		var centre geom.Vec3
		for axis, name := range [...]string{"cell_center_x", "cell_center_y", "cell_center_z"} {
			if p.Bool(name) {
				centre[axis] = 0.5
			}
		}
		for filled := range n.Cells() {
			cell := orientation(filled.Orientation).ScaledLocal(geom.Vec3{scale, scale, scale})
			for axis, at := range filled.Position {
				cell.Origin[axis] = (float32(at) + centre[axis]) * size[axis]
			}
			if item, known := libraryItems[filled.Item]; known && !yield(item, cell) {
				return
			}
		}
	}
}

// Cell is one that a GridMap has filled.
type Cell struct {
	Position [3]int16
	// Item is a number in the MeshLibrary, and Orientation one of 24 ways to turn it.
	Item, Orientation int64
}

// Cells visits those of a GridMap, in the order of its file.
func (n Node) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for data := n.Properties().Value("data").Map()["cells"].Ints(); len(data) >= 3; data = data[3:] {
			position := [3]int16{int16(data[0]), int16(data[0] >> 16), int16(data[1])}
			if !yield(Cell{position, data[2] & 0xFFFF, data[2] >> 16 & 31}) {
				return
			}
		}
	}
}

// CellsWithoutItem counts the cells of a GridMap whose item its library lacks, by the item's number.
func (n Node) CellsWithoutItem() map[int64]int {
	items, counts := n.Properties().Resource("mesh_library").libraryItems(), map[int64]int{}
	for cell := range n.Cells() {
		if _, known := items[cell.Item]; !known {
			counts[cell.Item]++
		}
	}
	return counts
}

// orientation is one of the 24 ways to turn a cube, as GridMap numbers them: six ways to lay it
// down, each followed by zero to three quarter turns about Z.
func orientation(index int64) geom.Transform {
	x, y, z := geom.Vec3{1, 0, 0}, geom.Vec3{0, 1, 0}, geom.Vec3{0, 0, 1}
	minus := func(v geom.Vec3) geom.Vec3 { return geom.Vec3{}.Sub(v) }
	// Where X and Y go.
	laid := [...][2]geom.Vec3{{x, y}, {x, z}, {x, minus(y)}, {x, minus(z)}, {minus(z), y}, {z, minus(y)}}
	if index >= 4*int64(len(laid)) {
		return geom.Identity()
	}
	axes := laid[index/4]
	t := geom.Transform{X: axes[0], Y: axes[1], Z: geom.Cross(axes[0], axes[1])}
	for range index % 4 {
		t = geom.Transform{X: y, Y: minus(x), Z: z}.Mul(t)
	}
	return t
}

func (n Node) gridBounds() geom.Box {
	bounds := geom.EmptyBox()
	for item, cell := range n.cells() {
		if item.mesh.resource != nil {
			bounds = bounds.Union(cell.Mul(item.mesh.cellFromResource).Box(item.mesh.resource.Bounds()))
		}
	}
	return orZero(bounds)
}

// offer yields a part if there is anything to draw, and reports whether to go on.
func (p placed) offer(n Node, cell geom.Transform, yield func(Part) bool) bool {
	mesh := p.resource.Mesh()
	return mesh == nil || yield(Part{mesh, cell.Mul(p.cellFromResource), geom.White(), n, p.resource})
}

func (n Node) gridParts(yield func(Part) bool) {
	for item, cell := range n.cells() {
		if !item.mesh.offer(n, cell, yield) {
			return
		}
	}
}

// CellColliders visits the collision shapes of a GridMap's cells, with Lines to draw them by.
// Other nodes have none; see [Node.Collider].
func (n Node) CellColliders() iter.Seq[Part] {
	return func(yield func(Part) bool) {
		if n.Class() != "GridMap" {
			return
		}
		for item, cell := range n.cells() {
			for _, shape := range item.shapes {
				if !shape.offer(n, cell, yield) {
					return
				}
			}
		}
	}
}
