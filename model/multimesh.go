package model

import (
	"github.com/scenescope/scenescope/model/geom"
)

// placements gives the transform of each instance of a MultiMesh.
func (r *Resource) placements() []geom.Transform {
	if r.Class() != "MultiMesh" {
		return nil
	}
	var list []geom.Transform
	for old := r.Value("transform_array").AppendFloats(nil); len(old) >= 12; old = old[12:] { // Godot 3
		list = append(list, geom.FromRows([12]float32(old)))
	}
	rows := 2 + min(max(int(r.Int("transform_format")), 0), 1)
	stride := 4 * rows
	for _, extra := range [...]string{"use_colors", "use_custom_data"} {
		if r.Bool(extra) {
			stride += 4
		}
	}
	for buffer := r.Value("buffer").AppendFloats(nil); len(buffer) >= stride; buffer = buffer[stride:] {
		t := geom.Identity()
		for row := range rows {
			t.X[row] = buffer[4*row]
			t.Y[row] = buffer[4*row+1]
			t.Z[row] = buffer[4*row+2]
			t.Origin[row] = buffer[4*row+3]
		}
		list = append(list, t)
	}
	return list[:min(len(list), r.atLeast("instance_count", 0))]
}

func (r *Resource) multiMeshBounds() geom.Box {
	if custom, _ := r.Value("custom_aabb").Box(); custom != (geom.Box{}) {
		return custom
	}
	mesh, bounds := r.drawnMesh(), geom.EmptyBox()
	if mesh == nil {
		return geom.Box{}
	}
	for _, t := range r.placements() {
		if t.Finite() {
			bounds = bounds.Union(t.Box(mesh.Bounds()))
		}
	}
	return orZero(bounds)
}

// drawnMesh is the mesh of a MultiMesh. Taking meshes alone keeps one that names itself from looping.
func (r *Resource) drawnMesh() *Resource {
	if mesh := r.Resource("mesh"); mesh != nil && mesh.class.is("Mesh") {
		return mesh
	}
	return nil
}

func (n Node) multiMeshParts(yield func(Part) bool) {
	multi := n.Properties().Resource("multimesh")
	placements := multi.placements()
	if len(placements) == 0 {
		return
	}
	if visible := multi.Int("visible_instance_count"); visible >= 0 && visible < int64(len(placements)) {
		placements = placements[:visible]
	}
	resource := multi.drawnMesh()
	for _, t := range placements {
		if mesh := resource.Mesh(); mesh == nil || t.Finite() && !yield(Part{mesh, t, n, resource}) {
			return
		}
	}
}
