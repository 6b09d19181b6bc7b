package fbx

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/internal/limit"
)

// geometry is a decoded mesh, in metres and with any geometric transform baked in.
type geometry struct {
	positions []geom.Vec3
	corners   []uint32 // the vertex of each corner of each polygon
	starts    []int32  // the first corner of each polygon, and then the number of corners
	baked     geom.Transform

	normals, uvs, colors *layer
	influences           [][]influence
	shapes               []map[uint32]geom.Vec3 // offsets by vertex
}

// part is the polygons that make one surface.
type part struct {
	material  int
	primitive importer.Primitive
}

func (r *reader) mesh(n *node) *importer.Mesh {
	if r.meshes[n.geometry] != nil {
		return r.meshes[n.geometry]
	}
	mesh, g := &importer.Mesh{Name: cmp.Or(n.geometry.name, "mesh")}, &geometry{baked: geom.Identity()}
	r.meshes[n.geometry] = mesh
	if r.users[n.geometry] == 1 {
		g.baked = n.geometric
	}
	g.baked = geom.Identity().ScaledLocal(geom.Scaled(unitScale(), r.metres)).Mul(g.baked)
	r.readPolygons(g, n.geometry)
	mesh.ShapeNames = r.readShapes(g, n.geometry)
	g.influences = r.influences(r.skinOf(n), len(g.positions))
	g.normals = r.layer(n.geometry.child("LayerElementNormal"), "Normals", "NormalsIndex", 3)
	g.uvs = r.layer(n.geometry.child("LayerElementUV"), "UV", "UVIndex", 2)
	g.colors = r.layer(n.geometry.child("LayerElementColor"), "Colors", "ColorIndex", 4)
	if r.fault != nil {
		return mesh
	}
	materials := n.model.sourcesOf("Material", "")
	parts := r.parts(g, n.geometry, len(materials))
	for _, p := range slices.SortedFunc(maps.Keys(parts), comparePart) {
		if !r.spend(int64(len(g.positions)/8 + len(g.shapes)*len(parts[p]))) {
			break
		}
		surface := g.surface(parts[p], p.primitive)
		surface.Material = r.materialOf(n.model, materials, p.material)
		surface.Material.VertexColors = surface.Material.VertexColors || g.colors != nil
		mesh.Surfaces = append(mesh.Surfaces, surface)
	}
	return mesh
}

// comparePart orders by material, and then triangles, points and lines.
func comparePart(a, b part) int {
	return cmp.Or(a.material-b.material, int(a.primitive+1)%4-int(b.primitive+1)%4)
}

func (r *reader) readPolygons(g *geometry, o *object) {
	numbers := r.numbers(o.child("Vertices"))
	g.positions = make([]geom.Vec3, len(numbers)/3)
	for i := range g.positions {
		g.positions[i] = g.baked.Point(vectorAt(numbers[3*i:]))
	}
	indices := r.numbers(o.child("PolygonVertexIndex"))
	g.corners, g.starts = make([]uint32, len(indices)), []int32{0}
	for i, index := range indices {
		if index < 0 || i == len(indices)-1 {
			g.starts = append(g.starts, int32(i+1))
		}
		if index < 0 { // the last corner of a polygon
			index = -index - 1
		}
		if !(index < float64(len(g.positions))) {
			r.damaged(fmt.Sprintf("the mesh %s refers to vertex %.0f, but has %d", o.name, index, len(g.positions)))
			return
		}
		g.corners[i] = uint32(index)
	}
	if len(g.corners)-2*(len(g.starts)-1) > limit.Triangles {
		r.fail(limit.TooManyTriangles())
	}
}

// parts sorts the polygons by their material, and by whether they are faces, lines or points.
func (r *reader) parts(g *geometry, o *object, materials int) map[part][]int32 {
	element := o.child("LayerElementMaterial")
	chosen, parts := r.numbers(element.child("Materials")), map[part][]int32{}
	if element.child("MappingInformationType").text(0) == "AllSame" {
		chosen = chosen[:min(len(chosen), 1)]
	}
	for i := range len(g.starts) - 1 {
		p := part{primitive: importer.Triangles}
		if corners := g.starts[i+1] - g.starts[i]; corners == 1 {
			p.primitive = importer.Points
		} else if corners == 2 {
			p.primitive = importer.Lines
		}
		if at := min(i, len(chosen)-1); at >= 0 && chosen[at] >= 0 && chosen[at] < float64(materials) {
			p.material = int(chosen[at])
		}
		parts[p] = append(parts[p], int32(i))
	}
	return parts
}

// readShapes reads the blend shapes, and gives their names. A channel with steps between counts as its last.
func (r *reader) readShapes(g *geometry, o *object) (names []string) {
	add := func(name string, shape *record) {
		indices, numbers := r.numbers(shape.child("Indexes")), r.numbers(shape.child("Vertices"))
		offsets := map[uint32]geom.Vec3{}
		for i := range min(len(indices), len(numbers)/3) {
			offsets[uint32(int64(indices[i]))] = g.baked.Vector(vectorAt(numbers[3*i:]))
		}
		names, g.shapes = append(names, cmp.Or(name, fmt.Sprint("morph_", len(names)))), append(g.shapes, offsets)
	}
	for i, child := range o.children {
		if child.name == "Shape" {
			add(child.text(0), &o.children[i])
		}
	}
	for _, deformer := range o.sourcesOf("Deformer", "BlendShape") {
		for _, channel := range deformer.sourcesOf("Deformer", "BlendShapeChannel") {
			if !r.spend(64 + int64(len(channel.sources))) {
				return names
			}
			if shapes := channel.sourcesOf("Geometry", "Shape"); len(shapes) > 0 {
				add(channel.name, shapes[len(shapes)-1].record)
			}
		}
	}
	return names
}

// surface measures some polygons. They are cut into triangles when the mesh is first drawn.
func (g *geometry) surface(polygons []int32, primitive importer.Primitive) importer.Surface {
	s, seen := importer.Surface{Primitive: primitive, Bounds: geom.EmptyBox()}, make([]bool, len(g.positions))
	for _, i := range polygons {
		vertices := g.corners[g.starts[i]:g.starts[i+1]]
		s.Indices += max(len(vertices), 3*(len(vertices)-2))
		for _, v := range vertices {
			if seen[v] {
				continue
			}
			seen[v], s.Vertices, s.Bounds = true, s.Vertices+1, s.Bounds.Including(g.positions[v])
			for _, offsets := range g.shapes {
				s.Bounds = s.Bounds.Including(g.positions[v].Add(offsets[v]))
			}
		}
	}
	corners := sync.OnceValue(func() []corner { return g.triangulate(polygons) })
	vertices := func() (used, indices []uint32) {
		for _, c := range corners() {
			indices = append(indices, g.corners[c.index])
		}
		return importer.Compact(indices, func(v uint32) uint32 { return v }), indices
	}
	s.Decode = func() ([]geom.Vec3, []uint32) {
		used, indices := vertices()
		positions := make([]geom.Vec3, len(used))
		for i, v := range used {
			positions[i] = g.positions[v]
		}
		return positions, indices
	}
	if primitive == importer.Triangles {
		g.addAttributes(&s, corners, func() []uint32 { used, _ := vertices(); return used })
	}
	return s
}
