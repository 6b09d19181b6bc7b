package model

import (
	"iter"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
)

// tile is an item of a MeshLibrary.
type tile struct {
	mesh         *Resource
	cellFromMesh geom.Transform
}

func (r *Resource) tiles() map[int64]tile {
	if r.Class() != "MeshLibrary" {
		return nil
	}
	tiles := map[int64]tile{}
	for setting := range r.Settings() {
		digits, part, _ := strings.Cut(strings.TrimPrefix(setting.Key, "item/"), "/")
		id, err := strconv.ParseInt(digits, 10, 64)
		if err != nil {
			continue
		}
		item, known := tiles[id]
		if !known {
			item.cellFromMesh = geom.Identity()
		}
		switch part {
		case "mesh":
			item.mesh = setting.Resource(setting.Value)
		case "mesh_transform":
			item.cellFromMesh, _ = setting.Value.Transform()
		}
		tiles[id] = item
	}
	return tiles
}

// cells visits the mesh of each cell of a GridMap, with the transform from its space to the node's.
func (n Node) cells() iter.Seq2[*Resource, geom.Transform] {
	return func(yield func(*Resource, geom.Transform) bool) {
		p := n.Properties()
		tiles, size, scale := p.Resource("mesh_library").tiles(), p.Vec3("cell_size"), p.Float("cell_scale")
		var centre geom.Vec3
		for axis, name := range [...]string{"cell_center_x", "cell_center_y", "cell_center_z"} {
			if p.Bool(name) {
				centre[axis] = 0.5
			}
		}
		for data := p.Value("data").Map()["cells"].Ints(); len(data) >= 3; data = data[3:] {
			cell := orientation(data[2] >> 16 & 31).ScaledLocal(geom.Vec3{scale, scale, scale})
			for axis, at := range [...]int16{int16(data[0]), int16(data[0] >> 16), int16(data[1])} {
				cell.Origin[axis] = (float32(at) + centre[axis]) * size[axis]
			}
			if item := tiles[data[2]&0xFFFF]; item.mesh != nil && !yield(item.mesh, cell.Mul(item.cellFromMesh)) {
				return
			}
		}
	}
}

// orientation is one of the 24 ways to turn a cube, as GridMap numbers them: six ways to lay it
// down, each followed by zero to three quarter turns about Z.
func orientation(index int64) geom.Transform {
	x, y, z := geom.Vec3{1, 0, 0}, geom.Vec3{0, 1, 0}, geom.Vec3{0, 0, 1}
	minus := func(v geom.Vec3) geom.Vec3 { return geom.Vec3{}.Sub(v) }
	laid := [...][2]geom.Vec3{{x, y}, {x, z}, {x, minus(y)}, {x, minus(z)}, {minus(z), y}, {z, minus(y)}} // where X and Y go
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
	for mesh, t := range n.cells() {
		bounds = bounds.Union(t.Box(mesh.Bounds()))
	}
	return orZero(bounds)
}

func (n Node) gridParts(yield func(Part) bool) {
	for resource, t := range n.cells() {
		if mesh := resource.Mesh(); mesh != nil && !yield(Part{mesh, t, n, resource}) {
			return
		}
	}
}
