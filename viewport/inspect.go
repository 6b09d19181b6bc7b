package viewport

import (
	"fmt"
	"image"
	"image/color"

	"github.com/scenescope/scenescope/internal/material"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/texture"
)

// MaterialInfo describes one of the materials that a node is drawn with.
type MaterialInfo struct {
	// Name is its resource_name, or else its class. It is empty where the surface has no material.
	Name string
	// Surface is the first of the mesh's surfaces to use it.
	Surface int
	// Property is what gives the node this material: material_override, surface_material_override/N, material,
	// mesh, multimesh, mesh_library, or a sprite's texture. SetAt is the line that sets that.
	Property string
	SetAt    diag.Location
	// Path is the material's res:// path, followed by "::" and its id if it is a sub-resource.
	Path   string
	Colour color.NRGBA
	// Picture is a thumbnail of the albedo texture, or nil. PictureProblem says why one that is named has none.
	Picture                     *image.NRGBA
	PictureName, PictureProblem string
	// Guessed says that it is a ShaderMaterial, whose colour and picture are a guess from its parameters.
	Guessed bool
}

// thumbnailSide is the most pixels on a side of [MaterialInfo.Picture].
const thumbnailSide = 128

// Materials lists those of a node, each once. It may have to decode their pictures, so keep it off the event loop.
func (c *Content) Materials(s Subject) (list []MaterialInfo) {
	node, found := c.source.node(s)
	if !found {
		return nil
	}
	if sprites := material.Sprites(node); len(sprites) > 0 && node.Class() != "Label3D" {
		info := MaterialInfo{Name: node.Class(), Property: "texture", SetAt: node.Properties().Where("texture")}
		c.describe(&info, sprites[0].Material.Albedo, sprites[0].Texture)
		return []MaterialInfo{info}
	}
	const mostListed = 64
	seen := map[*model.Resource]bool{}
	c.eachMaterial(node, func(r *model.Resource, surface int) {
		if seen[r] || len(list) == mostListed {
			return
		}
		seen[r] = true
		m, info := material.Read(r), MaterialInfo{Surface: surface}
		info.Guessed = m.Guessed
		if r != nil {
			info.Name, info.Path = r.Text("resource_name"), r.Path()
			info.Property, info.SetAt = originOf(node, r, surface)
		}
		if info.Name == "" {
			info.Name = r.Class()
		}
		if m.AlbedoTexture != nil {
			info.PictureName = m.AlbedoTexture.Path()
			info.PictureProblem = "it is missing, or only a running game fills it"
		}
		c.describe(&info, m.Albedo, material.ReadTexture(m.AlbedoTexture))
		list = append(list, info)
	})
	return list
}

// eachMaterial visits the material, which may be nil, of each surface that a node draws.
func (c *Content) eachMaterial(node model.Node, visit func(r *model.Resource, surface int)) {
	surfaces := func(mesh *geom.Mesh) int { return max(len(mesh.SurfaceEnds), 1) }
	seen := map[*geom.Mesh]bool{}
	for part := range node.Parts() {
		for surface := 0; !seen[part.Mesh] && node.Class() != "Label3D" && surface < surfaces(part.Mesh); surface++ {
			visit(part.Material(surface), surface)
		}
		seen[part.Mesh] = true
	}
	if c.source.Blockout == nil || !node.Is(model.CSGShape) {
		return
	}
	for i := range c.source.Blockout.Solids {
		solid := &c.source.Blockout.Solids[i]
		for _, piece := range solid.Pieces {
			for surface := 0; piece.Brush == node.ID() && surface < surfaces(piece.Mesh); surface++ {
				visit(solid.Material(piece, surface), surface)
			}
		}
	}
}

// originOf finds the property that gives a node a material.
func originOf(node model.Node, r *model.Resource, surface int) (string, diag.Location) {
	p := node.Properties()
	for _, name := range []string{"material_override", fmt.Sprint("surface_material_override/", surface), "material"} {
		if p.Resource(name) == r {
			return name, p.Where(name)
		}
	}
	for above, ok := node.Parent(); ok && node.Is(model.CSGShape) &&
		above.Is(model.CSGShape); above, ok = above.Parent() {
		if above.Properties().Resource("material_override") == r {
			return "material_override", above.Properties().Where("material_override")
		}
	}
	for _, name := range [...]string{"multimesh", "mesh_library"} {
		if p.Resource(name) != nil {
			return name, p.Where(name)
		}
	}
	return "mesh", p.Where("mesh")
}

func (c *Content) describe(info *MaterialInfo, albedo geom.Color, t *material.Texture) {
	channel := func(v float32) uint8 { return uint8(min(max(v, 0), 1)*255 + 0.5) }
	info.Colour = color.NRGBA{channel(albedo[0]), channel(albedo[1]), channel(albedo[2]), channel(albedo[3])}
	if t == nil {
		return
	}
	info.PictureName, info.PictureProblem = t.Name, ""
	decoded, err := c.textures.Get(t)
	if decoded == nil && err == nil {
		var pixels *image.NRGBA
		pixels, err = t.Decode()
		if err == nil {
			decoded = texture.NewImage(pixels)
		}
	}
	if err != nil {
		info.PictureProblem = err.Error()
		return
	}
	info.Picture = decoded.Thumbnail(thumbnailSide)
}
