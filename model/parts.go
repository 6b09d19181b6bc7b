package model

import (
	"iter"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// Part is one mesh that a node draws. A MeshInstance3D has one; a GridMap has one for each cell.
// LocalFromMesh places the mesh in the node's own space.
type Part struct {
	Mesh          *geom.Mesh
	LocalFromMesh geom.Transform

	node     Node
	resource *Resource // the mesh's, or nil
}

// Parts visits what a node draws, whether it is visible or not. CSG nodes have no parts: their
// solids come from package blockout.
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
			if mesh := n.Mesh().Mesh(); mesh != nil {
				yield(Part{mesh, geom.Identity(), n, n.Mesh()})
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
			for _, s := range r.surfaces() {
				r.materials = append(r.materials, r.src.resource(s.fields["material"]))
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
