// Package obj reads Wavefront OBJ files and their materials, as either of Godot's two importers does.
package obj

import (
	"fmt"
	"iter"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/internal/limit"
	"github.com/scenescope/scenescope/model/tscn"
)

const defaultName = "Mesh"

type reader struct {
	job           *importer.Job
	split         bool // each object is a mesh of its own
	scale, offset geom.Vec3

	vertices  []geom.Vec3
	usedBy    []int32 // for each vertex, the number of the last surface to use it, from 1
	surfaces  int32
	triangles int
	indices   []uint32 // of the surface being read
	libraries map[string]bool
	materials map[string]*importer.Material
	material  *importer.Material
	meshes    []*importer.Mesh

	corners    int // in the surfaces that have ended
	hasColors  bool
	attributes func() *attributes
}

// Mesh reads a file as one ArrayMesh, which is what Godot does unless told otherwise.
func Mesh(job *importer.Job, data string) (*tscn.File, *diag.Diagnostic) {
	r := &reader{
		job: job, scale: job.Params.Vec3("scale_mesh", geom.Vec3{1, 1, 1}),
		offset: job.Params.Vec3("offset_mesh", geom.Vec3{}),
	}
	if fault := r.read(data); fault != nil {
		return nil, fault
	}
	if len(r.meshes[0].Surfaces) == 0 {
		job.Warn(diag.Diagnostic{
			Code: "model-without-faces", Message: "the model has no faces, so Godot fails to import it",
			Hint: "export it with faces; Godot reads neither lines nor points from an OBJ file",
		})
	}
	return job.Resource(r.meshes[0]), nil
}

// Scene reads a file as a node for each object.
func Scene(job *importer.Job, data string) (*tscn.File, *diag.Diagnostic) {
	r := &reader{job: job, split: true, scale: geom.Vec3{1, 1, 1}}
	if fault := r.read(data); fault != nil {
		return nil, fault
	}
	root := importer.NewNode(importer.LegalName(strings.TrimSuffix(path.Base(job.Name), path.Ext(job.Name))), "Node3D")
	for _, mesh := range r.meshes {
		if len(mesh.Surfaces) > 0 {
			root.Add(importer.NewNode(importer.LegalName(mesh.Name), "MeshInstance3D")).Mesh = mesh
		}
	}
	return job.Scene(root)
}

// statement is a line, with any that it continues onto.
type statement struct {
	line          int
	keyword, rest string
}

// text decodes an OBJ or MTL file. Godot takes any kind of line end in them.
func (r *reader) text(res, data string) string {
	return strings.ReplaceAll(strings.ReplaceAll(r.job.Text(res, data), "\r\n", "\n"), "\r", "\n")
}

func statements(data string) iter.Seq[statement] {
	return func(yield func(statement) bool) {
		number, continued := 0, []string(nil)
		for line := range strings.Lines(data) {
			number++
			line, continues := strings.CutSuffix(strings.TrimSpace(line), `\`)
			if continues {
				continued = append(continued, line)
				continue
			}
			if continued != nil {
				line, continued = strings.Join(append(continued, line), " "), nil
			}
			if keyword, rest := cutWord(line); !yield(statement{number, keyword, rest}) {
				return
			}
		}
	}
}

func cutWord(text string) (word, rest string) {
	for i := range len(text) {
		if text[i] <= ' ' {
			return text[:i], strings.TrimSpace(text[i:])
		}
	}
	return text, ""
}

func (r *reader) read(data string) *diag.Diagnostic {
	r.meshes = []*importer.Mesh{{Name: defaultName}}
	r.libraries = map[string]bool{}
	r.materials = map[string]*importer.Material{}
	text := r.text(r.job.Name, data)
	r.attributes = sync.OnceValue(func() *attributes { return readAttributes(text) })
	for s := range statements(text) {
		if fault := r.statement(s); fault != nil {
			quote := s.keyword + " " + s.rest
			fault.Line, fault.Column, fault.Quote = s.line, 1, quote[:min(len(quote), 120)]
			return fault
		}
	}
	r.endSurface()
	if len(r.vertices) == 0 {
		return limit.Damaged("it has no vertices, so it is no Wavefront model")
	}
	return nil
}

func (r *reader) statement(s statement) *diag.Diagnostic {
	switch s.keyword {
	case "v":
		v, rest, ok := vector(s.rest)
		if !ok {
			return limit.Damaged("a vertex needs three numbers")
		}
		r.vertices = append(r.vertices, geom.Vec3{
			float32(v[0] * r.scale[0]), float32(v[1] * r.scale[1]), float32(v[2] * r.scale[2]),
		}.Add(r.offset))
		r.usedBy, r.hasColors = append(r.usedBy, 0), r.hasColors || strings.Count(rest, " ") >= 2 && rest[0] != '#'
	case "f":
		return r.face(s.rest)
	case "usemtl":
		r.endSurface()
		r.material = r.materials[s.rest]
	case "o":
		r.endSurface()
		if r.split && s.rest != "" {
			r.meshes, r.material, r.triangles = append(r.meshes, &importer.Mesh{Name: s.rest}), nil, 0
		}
	case "mtllib":
		r.readLibrary(s.rest)
	}
	return nil
}

func vector(text string) (v geom.Vec3, rest string, ok bool) {
	for axis := range v {
		var word string
		word, text = cutWord(text)
		f, err := strconv.ParseFloat(word, 32)
		if err != nil {
			return v, text, false
		}
		v[axis] = float32(f)
	}
	return v, text, true
}

// face adds a polygon as a fan of triangles.
func (r *reader) face(text string) *diag.Diagnostic {
	var first, previous uint32
	corners := 0
	for ; text != "" && text[0] != '#'; corners++ {
		var word string
		word, text = cutWord(text)
		word, _, _ = strings.Cut(word, "/")
		i, err := strconv.Atoi(word)
		if i < 0 {
			i += len(r.vertices) + 1
		}
		if err != nil || i < 1 || i > len(r.vertices) {
			return limit.Damaged(fmt.Sprintf("a face refers to vertex %.20s, but there are %d so far", word,
				len(r.vertices)))
		}
		if corners == 0 {
			first = uint32(i - 1)
		} else if corners > 1 {
			r.triangles++
			if r.triangles > limit.Triangles {
				return limit.TooManyTriangles()
			}
			r.indices = append(r.indices, first, previous, uint32(i-1))
		}
		previous = uint32(i - 1)
	}
	if corners < 3 {
		return limit.Damaged("a face needs three corners")
	}
	return nil
}

func (r *reader) endSurface() {
	if len(r.indices) == 0 {
		return
	}
	indices := r.indices
	r.indices, r.surfaces = nil, r.surfaces+1
	surface := importer.Surface{
		Primitive: importer.Triangles, Bounds: geom.EmptyBox(), Indices: len(indices), Material: r.material,
	}
	for _, i := range indices {
		if r.usedBy[i] != r.surfaces {
			r.usedBy[i], surface.Vertices, surface.Bounds = r.surfaces, surface.Vertices+1,
				surface.Bounds.Including(r.vertices[i])
		}
	}
	surface.Decode = func() ([]geom.Vec3, []uint32) {
		own := slices.Clone(indices)
		return importer.Compact(own, func(i uint32) geom.Vec3 { return r.vertices[i] }), own
	}
	r.addAttributes(&surface)
	mesh := r.meshes[len(r.meshes)-1]
	mesh.Surfaces = append(mesh.Surfaces, surface)
}
