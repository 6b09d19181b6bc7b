package viewport

import (
	"image/color"
	"slices"

	"github.com/scenescope/scenescope/internal/material"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// Shading is how solids are coloured. The empty string means Clay.
type Shading string

const (
	// Clay shows shapes: a grid, tinted by each material's colour, under a light that leaves no side dark.
	Clay Shading = "clay"
	// Lit shows materials and textures under the scene's sun and sky, with shadows in a Smooth frame.
	Lit Shading = "lit"
	// Albedo shows materials and textures with no light, and leaves out sprites, labels and our own grids.
	Albedo Shading = "albedo"
)

// Shadings lists the shadings in menu order.
func Shadings() []Shading { return []Shading{Clay, Lit, Albedo} }

// appearance is what Lit and Albedo need of a content, and Clay does not.
type appearance struct {
	// textures has those of each of the content's materials.
	textures []materialTextures
	// An item of spriteBatch has its index in sprites for a style.
	sprites     []material.Sprite
	spriteBatch drawlist.Batch
	lighting    material.Lighting
	panorama    *material.Texture
	// all lists every texture above.
	all []*material.Texture
}

type materialTextures struct{ albedo, emission *material.Texture }

func (c *Content) findAppearance() *appearance {
	a, known := &appearance{}, map[*model.Resource]*material.Texture{nil: nil}
	read := func(r *model.Resource) *material.Texture {
		if _, done := known[r]; !done {
			known[r] = a.use(material.ReadTexture(r))
		}
		return known[r]
	}
	for i := range c.materials {
		surface := &c.materials[i].surface
		a.textures = append(a.textures, materialTextures{read(surface.AlbedoTexture), read(surface.EmissionTexture)})
	}
	for _, b := range c.blocks {
		for _, id := range b.spriteNodes {
			a.addSprites(c.source.Scene.Node(id))
		}
	}
	if c.source.Scene != nil {
		a.lighting = c.lighting()
		a.panorama = read(a.lighting.Sky.Panorama)
	}
	return a
}

func (a *appearance) use(t *material.Texture) *material.Texture {
	if t != nil {
		a.all = append(a.all, t)
	}
	return t
}

func (a *appearance) addSprites(node model.Node) {
	for _, sprite := range material.Sprites(node) {
		// The corners are in the node's space, so that a billboard turns about the node.
		var corners []geom.Vec3
		var uvs []geom.Vec2
		for _, at := range [4][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
			corners = append(corners, sprite.LocalFromSquare.Point(geom.Vec3{float32(at[0]), float32(at[1])}))
			ends := [2]geom.Vec2{sprite.TopLeft, sprite.BottomRight}
			uvs = append(uvs, geom.Vec2{ends[at[0]][0], ends[1-at[1]][1]})
		}
		mesh := geom.NewMesh(corners, []uint32{0, 1, 2, 0, 2, 3})
		mesh.UVs = uvs
		shape := drawlist.NewShape(mesh.Positions, mesh.Triangles, nil)
		shape.Source = &drawlist.Source{Mesh: mesh}
		item := drawlist.Item{
			Shape: shape, WorldFromLocal: node.World(), Style: int32(len(a.sprites)), Tag: int32(node.ID()),
		}
		a.spriteBatch.AddInstance(item, geom.White(), sprite.Material.Billboard != material.NoBillboard)
		a.sprites = append(a.sprites, sprite)
		a.use(sprite.Texture)
	}
}

// solidMaterials gives the content's materials as a view shows them, with the textures that have arrived.
func (c *Content) solidMaterials(view *View) []drawlist.Material {
	list := make([]drawlist.Material, len(c.materials))
	for i := range list {
		spec := &c.materials[i]
		list[i] = spec.clay(view.Grid)
		switch {
		case i == ghostStyle:
		case view.XRay:
			list[i].Tint[3] = min(list[i].Tint[3], xRayOpacity)
		case view.textured():
			spec.addSurface(&list[i], view)
			textures := c.appearance().textures[i]
			list[i].Surface.AlbedoImage, _ = c.textures.Get(textures.albedo)
			list[i].Surface.EmissionImage, _ = c.textures.Get(textures.emission)
		}
	}
	return list
}

const xRayOpacity = 0.22

func (c *Content) spriteMaterials() []drawlist.Material {
	sprites := c.appearance().sprites
	list := make([]drawlist.Material, len(sprites))
	for i, sprite := range sprites {
		surface := &drawlist.Surface{Material: sprite.Material}
		surface.AlbedoImage, _ = c.textures.Get(sprite.Texture)
		if surface.AlbedoImage == nil { // a faint card holds its place
			surface.Albedo[3], surface.Cutoff, surface.Blend = 0.2*surface.Albedo[3], 1, material.Mix
		}
		list[i] = drawlist.Material{Sides: sidesOf(surface.Cull, false), Surface: surface}
	}
	return list
}

// TextureProblems lists the pictures that a renderer has tried, for this content, and could not decode.
func (c *Content) TextureProblems() (problems []diag.Diagnostic) {
	a, seen := c.appearance(), map[material.TextureKey]bool{}
	for _, t := range a.all {
		// A sky in a format that is not drawn is common, and the preview sky serves.
		if _, err := c.textures.Get(t); err != nil && !seen[t.Key] && t != a.panorama {
			seen[t.Key] = true
			problems = append(problems, t.Problem(err))
		}
	}
	diag.Sort(problems)
	return problems
}

// sceneLight is the light and the sky of a content.
type sceneLight struct {
	drawlist.Lighting
	toneMap material.ToneMap
	// background is nil where the theme's sky is to show.
	background []color.NRGBA
}

// update keeps the tone curve if it is the same, since an edit seldom changes that.
func (l *sceneLight) update(c *Content) {
	a := c.appearance()
	lighting := a.lighting
	if l.Tone == nil || l.toneMap != lighting.ToneMap {
		l.Tone, l.toneMap = drawlist.NewToneCurve(lighting.ToneMap), lighting.ToneMap
	}
	if panorama, _ := c.textures.Get(a.panorama); panorama != nil {
		lighting.SetPanorama(panorama.Thumbnail(4 * material.SkyBands))
	}
	l.Suns, l.background = slices.Clone(lighting.Suns), nil
	for i := range l.Ambient {
		l.Ambient[i] = lighting.AmbientOn(2*float32(i)/float32(len(l.Ambient)-1) - 1)
	}
	// A little light from the eye keeps shapes readable. More of it stands in for lamps, which are not worked out.
	least := float32(0.1)
	if slices.ContainsFunc(c.nodeGlyphs, func(g glyph) bool { return g.kind == omniGlyph || g.kind == spotGlyph }) {
		least = 0.4
	}
	sideways := l.Ambient[len(l.Ambient)/2]
	l.Fill = max(least-max(sideways[0], sideways[1], sideways[2]), 0.03)
	for i := 0; lighting.Background != nil && i < material.SkyBands; i++ {
		l.background = append(l.background, l.Tone.Color(lighting.Background.Bands[i]))
	}
}
