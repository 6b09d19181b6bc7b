package model

import (
	"fmt"
	"slices"

	"github.com/scenescope/scenescope/model/diag"
)

// checkSurfaces reports the first surface of an ArrayMesh that cannot be drawn.
func (r *Resource) checkSurfaces() {
	r.geometry.check.Do(func() {
		var corners int64
		for i, s := range r.surfaces() {
			corners += s.corners()
			if corners > 3*MaxTriangles {
				r.geometry.tooLarge = true
			} else if cause := s.damage(); cause != "" && r.geometry.damage == "" {
				r.geometry.damage = fmt.Sprintf("surface %d of this mesh is damaged, so it is not drawn: %s", i, cause)
			}
		}
	})
	if r.geometry.tooLarge {
		r.reportTooLarge()
	} else if r.geometry.damage != "" {
		r.src.report(r.Location(), diag.Error, "damaged-mesh", r.geometry.damage,
			"import or save the mesh again, or restore it from version control")
	}
}

func (r *Resource) reportTooLarge() {
	r.src.report(r.Location(), diag.Error, "limit",
		"this mesh has more than the limit of 50 million triangles, so it was left empty",
		"split it, or lower its segments or rings")
}

// corners is the number of indices that the surface says it has.
func (s surface) corners() int64 {
	if count := s.number("index_count"); count > 0 {
		return min(count, 4*MaxTriangles)
	}
	return min(max(s.number("vertex_count"), 0), 4*MaxTriangles)
}

// damage says what is wrong with a surface, or gives "". It decodes no vertices.
func (s surface) damage() string {
	if s.arrays != nil {
		return ""
	}
	if box, ok := s.fields["aabb"].Box(); !ok || !box.Finite() {
		return "its aabb is missing, or holds nan or inf"
	}
	size, known := s.data("vertex_data", "array_data").ByteCount()
	count := s.number("vertex_count")
	if !known {
		return "" // it comes from a model, whose reader has checked it
	}
	if _, fits := s.layout(size); !fits {
		return fmt.Sprintf("%d bytes cannot hold its %d vertices", size, count)
	}
	indices := s.storedIndices(int(count))
	if wanted := s.number("index_count"); int64(len(indices)) < wanted {
		return fmt.Sprintf("it has %d of its %d indices", len(indices), wanted)
	}
	if len(indices) > 0 && int64(slices.Max(indices)) >= count {
		return fmt.Sprintf("it refers to vertex %d, but has %d", slices.Max(indices), count)
	}
	return ""
}
