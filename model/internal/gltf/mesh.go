package gltf

import (
	"fmt"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/internal/limit"
)

// Modes of a primitive. Godot knows no loops and no fans, and reads them as plain lists.
const (
	points = iota
	lines
	lineLoop
	lineStrip
	triangles
	triangleStrip
	triangleFan
)

// surfaceKey tells apart primitives with different geometry. One without indices has -1.
type surfaceKey struct{ positions, indices, mode int }

func (r *reader) mesh(i int) *importer.Mesh {
	if r.meshes[i] != nil || !r.has("mesh", i, len(r.Meshes)) {
		return r.meshes[i]
	}
	mesh, faces := &importer.Mesh{Name: r.Meshes[i].Name, ShapeNames: r.Meshes[i].shapeNames()}, 0
	for _, p := range r.Meshes[i].Primitives {
		if p.Attributes.Position == nil {
			continue
		}
		key := surfaceKey{*p.Attributes.Position, valueOr(p.Indices, -1), valueOr(p.Mode, triangles)}
		surface, known := r.surfaces[key]
		if !known || len(p.Targets) > 0 {
			surface = r.surface(key, p.Targets)
		}
		if len(p.Targets) == 0 {
			r.surfaces[key] = surface
		}
		faces += surface.Indices / 3
		if faces > limit.Triangles {
			r.fail(limit.TooManyTriangles())
		}
		surface.Material = r.material(valueOr(p.Material, noMaterial))
		if surface.Indices > 0 && surface.Primitive == importer.Triangles && r.fault == nil {
			r.addAttributes(&surface, key, p)
		}
		if surface.Indices > 0 {
			mesh.Surfaces = append(mesh.Surfaces, surface)
		}
	}
	r.meshes[i] = mesh
	return mesh
}

// topology is the order in which a primitive visits its vertices.
type topology struct {
	mode, count int
	indices     *elements // nil to take the vertices in order
}

// shape gives what the primitive is made of, and how many indices a plain list of that takes.
func (t topology) shape() (importer.Primitive, int) {
	switch t.mode {
	case points:
		return importer.Points, t.count
	case lines, lineLoop:
		return importer.Lines, t.count &^ 1
	case lineStrip:
		return importer.Lines, 2 * max(t.count-1, 0)
	case triangleStrip:
		return importer.Triangles, 3 * max(t.count-2, 0)
	}
	return importer.Triangles, t.count - t.count%3
}

// vertex is the vertex at a place in that list.
func (t topology) vertex(at int) uint32 {
	switch face, corner := at/3, at%3; t.mode {
	case lineStrip:
		at = (at + 1) / 2
	case triangleStrip:
		at = face + corner
		if face%2 == 1 && corner > 0 {
			at = face + 3 - corner
		}
	}
	if t.indices == nil {
		return uint32(at)
	}
	return t.indices.integer(uint32(at))
}

// list gives every vertex of the plain list.
func (t topology) list() []uint32 {
	_, count := t.shape()
	indices := make([]uint32, count)
	for at := range indices {
		indices[at] = t.vertex(at)
	}
	return indices
}

func (r *reader) topology(key surfaceKey, vertices int) topology {
	if key.indices < 0 {
		return topology{mode: key.mode, count: vertices}
	}
	indices := r.elements(key.indices, "SCALAR", 1)
	return topology{key.mode, indices.count, indices}
}

// surface measures a primitive. Like Godot, it leaves out the vertices that no index uses.
func (r *reader) surface(key surfaceKey, targets []attributes) (s importer.Surface) {
	positions := r.elements(key.positions, "VEC3", 3)
	order := r.topology(key, positions.count)
	kind, count := order.shape()
	if key.mode == triangleFan && count != order.count {
		r.fail(unsupported("it has a triangle fan, which Godot cannot read either",
			"export the model again with plain triangles"))
	}
	if count > 3*limit.Triangles {
		r.fail(limit.TooManyTriangles())
	}
	if !r.spend(count + positions.count/8) {
		return s
	}
	used := r.usedVertices(order, count, positions.count)
	s = importer.Surface{Primitive: kind, Bounds: geom.EmptyBox(), Vertices: len(used), Indices: count}
	for _, i := range used {
		s.Bounds = s.Bounds.Including(positions.vector(i))
	}
	for _, target := range targets {
		if target.Position == nil || !r.spend(len(used)) {
			continue
		}
		if shifts := r.elements(*target.Position, "VEC3", 3); shifts.count >= positions.count {
			for _, i := range used {
				s.Bounds = s.Bounds.Including(positions.vector(i).Add(shifts.vector(i)))
			}
		}
	}
	s.Decode = func() ([]geom.Vec3, []uint32) {
		indices := order.list()
		return importer.Compact(indices, positions.vector), indices
	}
	return s
}

func (r *reader) usedVertices(order topology, indices, vertices int) []uint32 {
	seen, used := make([]bool, vertices), make([]uint32, 0, min(indices, vertices))
	for at := range indices {
		i := order.vertex(at)
		if int64(i) >= int64(vertices) {
			r.damaged(fmt.Sprintf("a mesh refers to vertex %d, but has %d", i, vertices))
			return nil
		}
		if !seen[i] {
			seen[i], used = true, append(used, i)
		}
	}
	return used
}
