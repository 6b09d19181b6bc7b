package model

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/multimesh"
	"github.com/scenescope/scenescope/model/tscn"
)

// Part is one mesh that a node draws. A MeshInstance3D has one; a GridMap has one for each cell.
// LocalFromMesh places the mesh in the node's own space.
type Part struct {
	Mesh          *geom.Mesh
	LocalFromMesh geom.Transform
	// Color multiplies the vertex colours. It is white but for an instance of a MultiMesh.
	Color geom.Color

	node     Node
	resource *Resource // the mesh's, or nil
}

// Parts visits what a node draws, whether it is visible or not. CSG nodes have no parts: their
// solids come from package blockout. A mesh with a skin or blend shapes stands in its saved pose.
func (n Node) Parts() iter.Seq[Part] {
	return func(yield func(Part) bool) {
		switch n.Class() {
		case "GridMap":
			n.gridParts(yield)
		case "MultiMeshInstance3D":
			n.multiMeshParts(yield)
		case "Sprite3D", "AnimatedSprite3D", "Label3D":
			n.flatParts(yield)
		case "MeshInstance3D", "SoftBody3D":
			if mesh := n.posedMesh(); mesh != nil {
				yield(Part{mesh, geom.Identity(), geom.White(), n, n.Mesh()})
			}
		}
	}
}

// Material is the material of one surface of the part, or nil: the node's override, or else the
// mesh's own.
func (p Part) Material(surface int) *Resource {
	var all, own *Resource
	for setting := range p.node.Properties().Settings() {
		switch {
		case setting.Key == "material_override":
			all = setting.Resource(setting.Value)
		case isSurfaceKey(setting.Key, surface):
			own = setting.Resource(setting.Value)
		}
	}
	switch {
	case all != nil:
		return all
	case own != nil:
		return own
	}
	return p.resource.SurfaceMaterial(surface)
}

func isSurfaceKey(key string, surface int) bool {
	for _, prefix := range [...]string{"surface_material_override/", "material/"} { // the second is Godot 3's
		if number, ok := strings.CutPrefix(key, prefix); ok {
			return number == strconv.Itoa(surface)
		}
	}
	return false
}

// SurfaceMaterial is the material that a mesh gives one of its surfaces, or nil.
func (r *Resource) SurfaceMaterial(surface int) *Resource {
	if r == nil {
		return nil
	}
	r.paint.Do(func() {
		r.materials = []*Resource{r.Resource("material")}
		if r.Class() == "ArrayMesh" {
			r.materials = nil
			for i := range r.surfaces() {
				r.materials = append(r.materials, r.src.resource(r.surfaces().Material(i)))
			}
		}
	})
	if surface >= len(r.materials) {
		return nil
	}
	return r.materials[surface]
}

// Albedo gives a material's sRGB colour. Alpha is below 1 only if things behind it show through.
// It reports false for nil, and for a shader with no parameter that looks like its colour.
func (r *Resource) Albedo() (rgba [4]float32, ok bool) {
	const alphaScissor = 2
	switch r.Class() {
	case "StandardMaterial3D", "ORMMaterial3D":
		rgba, _ = r.colour("albedo_color")
		mode := r.Int("transparency")
		if r.Bool("refraction_enabled") || r.Int("blend_mode") != 0 {
			rgba[3] = min(rgba[3], 0.5)
		} else if (mode == 0 || mode == alphaScissor) && !r.Bool("flags_transparent") {
			rgba[3] = 1
		}
		return rgba, true
	case "ShaderMaterial":
		for _, name := range [...]string{"albedo", "albedo_color", "base_color", "color"} {
			rgba, ok = r.colour("shader_parameter/" + name)
			if ok {
				return rgba, true
			}
		}
	}
	return rgba, false
}

// colour is an RGBA property.
func (p Properties) colour(name string) (rgba [4]float32, ok bool) {
	value := p.Value(name)
	copy(rgba[:], value.AppendFloats(nil))
	return rgba, value.Type() == tscn.Color
}

func (r *Resource) readMultiMesh() {
	m := multimesh.Read(r.fields)
	r.geometry.multi = m
	if m.Reason != "" {
		r.src.report(Setting{Field: m.Ignored, layer: r.top}.Location(), diag.Warning, "multimesh-order",
			fmt.Sprintf("Godot ignores this %s, because %s", m.Ignored.Key, m.Reason),
			"write transform_format, use_colors and use_custom_data, then instance_count, then a buffer that fits")
	}
}

func (r *Resource) multiMeshBounds() geom.Box {
	if custom, _ := r.Value("custom_aabb").Box(); custom != (geom.Box{}) {
		return custom
	}
	mesh, bounds := r.drawnMesh(), geom.EmptyBox()
	if mesh == nil {
		return geom.Box{}
	}
	for _, instance := range r.geometry.multi.Instances() {
		if instance.Transform.Finite() {
			bounds = bounds.Union(instance.Transform.Box(mesh.Bounds()))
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
	if multi.Class() != "MultiMesh" {
		return
	}
	instances, resource := multi.geometry.multi.Instances(), multi.drawnMesh()
	if visible := multi.Int("visible_instance_count"); visible >= 0 && visible < int64(len(instances)) {
		instances = instances[:visible]
	}
	for _, i := range instances {
		mesh := resource.Mesh()
		if mesh == nil || i.Transform.Finite() && !yield(Part{mesh, i.Transform, i.Color, n, resource}) {
			return
		}
	}
}
