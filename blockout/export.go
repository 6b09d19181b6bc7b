package blockout

import (
	"io"

	"github.com/scenescope/scenescope/blockout/internal/glb"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// WriteGLB writes the visible blockout as binary glTF, in world space and flat shaded: a node for each solid,
// and one for the meshes that each generator copies. Materials are blank, and named by their res:// paths.
func (r *Result) WriteGLB(w io.Writer) error {
	var objects []glb.Object
	for i := range r.Solids {
		solid := &r.Solids[i]
		root := r.Scene.Node(solid.Node)
		if !root.VisibleInTree() {
			continue
		}
		object := newExported(root)
		for _, piece := range solid.Pieces {
			object.add(piece.Mesh, root.World().Mul(piece.LocalFromMesh), piece.Flipped,
				func(surface int) *model.Resource { return solid.Material(piece, surface) })
		}
		objects = append(objects, object.Object)
	}
	for i := range r.Generators {
		objects = append(objects, r.copiedMeshes(&r.Generators[i]))
	}
	return glb.Write(w, objects)
}

func (r *Result) copiedMeshes(g *Generator) glb.Object {
	object := newExported(r.Scene.Node(g.Node))
	for _, id := range g.Copies {
		for node := range r.Scene.Node(id).Subtree() {
			for part := range node.Parts() {
				if node.VisibleInTree() {
					object.add(part.Mesh, node.World().Mul(part.LocalFromMesh), false, part.Material)
				}
			}
		}
	}
	return object.Object
}

// exported gathers triangles into one part for each material.
type exported struct {
	glb.Object
	parts map[string]int
}

func newExported(node model.Node) exported {
	return exported{glb.Object{Name: node.Name()}, map[string]int{}}
}

func (e *exported) add(
	mesh *geom.Mesh, worldFromMesh geom.Transform, flipped bool, material func(surface int) *model.Resource,
) {
	ends, start := mesh.SurfaceEnds, 0
	if len(ends) == 0 {
		ends = []int{len(mesh.Triangles)}
	}
	flipped = flipped != (worldFromMesh.Det() < 0)
	for surface, end := range ends {
		part := e.part(material(surface))
		for i := start / 3; i < end/3; i++ {
			a, b, c := mesh.Triangle(i)
			if flipped {
				b, c = c, b
			}
			part.Corners = append(part.Corners, worldFromMesh.Point(a), worldFromMesh.Point(b), worldFromMesh.Point(c))
		}
		start = end
	}
}

func (e *exported) part(material *model.Resource) *glb.Part {
	name := ""
	if material != nil {
		name = material.Path()
	}
	if _, found := e.parts[name]; !found {
		e.parts[name] = len(e.Parts)
		e.Parts = append(e.Parts, glb.Part{Material: name})
	}
	return &e.Parts[e.parts[name]]
}
