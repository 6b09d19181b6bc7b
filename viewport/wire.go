package viewport

import (
	"math"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// unitShapes is the wire shapes that every content uses, each reaching from -1 to 1.
type unitShapes struct{ cube, rings, cross *drawlist.Shape }

func newUnitShapes() *unitShapes {
	s := &unitShapes{cube: boxWire(geom.Centred(geom.Vec3{1, 1, 1})), rings: ringsWire(0, 1, 2)}
	s.rings.Rim = ringsWire(2)
	s.cross = drawlist.NewShape(
		[]geom.Vec3{
			{-1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {0, -1, 0}, {0, 1, 0},
		}, nil, []uint32{0, 1, 2, 3, 4, 5})
	return s
}

// boxItem outlines a world box.
func (s *unitShapes) boxItem(box geom.Box, style, tag int32) drawlist.Item {
	x, y, z := (box.Max[0]-box.Min[0])/2, (box.Max[1]-box.Min[1])/2, (box.Max[2]-box.Min[2])/2
	return drawlist.Item{Shape: s.cube, Style: style, Tag: tag, WorldFromLocal: geom.Transform{
		X: geom.Vec3{x, 0, 0}, Y: geom.Vec3{0, y, 0}, Z: geom.Vec3{0, 0, z},
		Origin: geom.Vec3{box.Min[0] + x, box.Min[1] + y, box.Min[2] + z},
	}}
}

func boxWire(box geom.Box) *drawlist.Shape {
	corners := make([]geom.Vec3, 8)
	for i := range corners {
		corners[i] = box.Corner(i)
	}
	return drawlist.NewShape(corners, nil, []uint32{
		0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7,
	})
}

// ringsWire is a unit circle about each of some axes, with simpler copies.
func ringsWire(axes ...int) (finest *drawlist.Shape) {
	for _, segments := range [...]int{10, 22, 48, 144} {
		var positions []geom.Vec3
		var lines []uint32
		for _, axis := range axes {
			first := len(positions)
			for i := range segments {
				var p geom.Vec3
				p[(axis+1)%3], p[(axis+2)%3] = onCircle(i, segments)
				positions = append(positions, p)
				lines = append(lines, uint32(first+i), uint32(first+(i+1)%segments))
			}
		}
		shape := drawlist.NewShape(positions, nil, lines)
		shape.Simpler, finest = finest, shape
	}
	return finest
}

func onCircle(step, steps int) (x, y float32) {
	sin, cos := math.Sincos(2 * math.Pi * float64(step) / float64(steps))
	return float32(cos), float32(sin)
}

// meshWire is a mesh's own lines or, when it has none, the edges at which its surface bends or ends.
func meshWire(mesh *geom.Mesh) *drawlist.Shape {
	if len(mesh.Lines) > 0 {
		return drawlist.NewShape(mesh.Positions, nil, mesh.Lines)
	}
	type edge struct {
		ends   [2]uint32
		normal geom.Vec3
		flat   bool
	}
	var edges []edge
	first, edgeAt := make(map[geom.Vec3]uint32), make(map[[2]uint32]int)
	weld := func(index uint32) uint32 {
		if earlier, seen := first[mesh.Positions[index]]; seen {
			return earlier
		}
		first[mesh.Positions[index]] = index
		return index
	}
	for i := range mesh.TriangleCount() {
		a, b, c := mesh.Triangle(i)
		normal := geom.Unit(geom.Cross(b.Sub(a), c.Sub(a)))
		for k := range 3 {
			from, to := weld(mesh.Triangles[3*i+k]), weld(mesh.Triangles[3*i+(k+1)%3])
			ends := [2]uint32{min(from, to), max(from, to)}
			if at, seen := edgeAt[ends]; seen {
				edges[at].flat = geom.Dot(edges[at].normal, normal) > 0.9995
			} else {
				edgeAt[ends] = len(edges)
				edges = append(edges, edge{ends: ends, normal: normal})
			}
		}
	}
	var lines []uint32
	for _, e := range edges {
		if !e.flat {
			lines = append(lines, e.ends[0], e.ends[1])
		}
	}
	return drawlist.NewShape(mesh.Positions, nil, lines)
}
