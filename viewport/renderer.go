package viewport

import (
	"image"
	"slices"
	"time"

	"github.com/scenescope/scenescope/viewport/camera"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
	"github.com/scenescope/scenescope/viewport/internal/raster"
)

// Renderer draws views, one at a time, and keeps its buffers between them. The zero value is ready.
type Renderer struct {
	// Unwanted, if set, is asked now and then, from any goroutine, whether to leave the image unfinished.
	// It must not change its mind back during one Render.
	Unwanted func() bool
	// TexturesArrived, if set, lets Render go ahead without the textures that are still being decoded. It is then
	// called, from another goroutine, each time that there is one more to draw with. Without it Render waits for all.
	TexturesArrived func()
	// TextureBudget is the most bytes that decoded textures may take. Zero means 512 MiB.
	TextureBudget int64

	rasteriser      raster.Rasteriser
	adaptiveQuality adaptiveQuality
	primitiveList   primitiveList
	ground          []drawlist.Line
	cuts            []drawlist.Cut
	passes          []drawlist.Pass
	lineStyles      [lineKindCount]drawlist.LineStyle
	depthStyles     [2][]drawlist.LineStyle

	// These are kept until the content, or the part of the view they come from, changes.
	content            *Content
	key                materialKey
	materials, sprites []drawlist.Material
	light              sceneLight
	selection          *selection
}

// materialKey is all that a content's materials depend on.
type materialKey struct {
	grid     GridPreset
	shading  Shading
	xRay     bool
	textures int // the version of the cache
}

// Render draws a view. It reuses the memory of spare, which may be nil, and which must
// no longer be on show. At Moving quality the image may be smaller than the view, by a
// whole factor, and is to be stretched over it.
func (r *Renderer) Render(content *Content, view View, spare *image.RGBA) *image.RGBA {
	if !view.Camera.Valid() {
		view.Camera = camera.Default()
	}
	view.Size = image.Pt(max(view.Size.X, 1), max(view.Size.Y, 1))
	shrink, detail := 1, float32(1)
	switch view.Quality {
	case Moving:
		shrink, detail = r.adaptiveQuality.choose(view.Size)
	case Smooth:
		detail = 0.6
	}
	dst := resize(spare, view.Size.Add(image.Pt(shrink-1, shrink-1)).Div(shrink))
	r.refresh(content, &view)
	frame := r.frame(&view, dst.Rect.Size())
	frame.Detail, frame.Unwanted = detail, r.Unwanted

	start := time.Now()
	r.rasteriser.Draw(dst, &frame)
	if view.Quality == Moving {
		r.adaptiveQuality.learn(time.Since(start))
	}
	if !view.Frame.Empty() {
		dimOutside(dst, image.Rectangle{view.Frame.Min.Div(shrink), view.Frame.Max.Div(shrink)})
	}
	return dst
}

func resize(spare *image.RGBA, size image.Point) *image.RGBA {
	if spare == nil {
		spare = new(image.RGBA)
	}
	spare.Rect, spare.Stride = image.Rectangle{Max: size}, 4*size.X
	spare.Pix = slices.Grow(spare.Pix[:0], 4*size.X*size.Y)[:4*size.X*size.Y]
	return spare
}

func (r *Renderer) refresh(content *Content, view *View) {
	key := materialKey{grid: view.Grid, shading: view.Shading, xRay: view.XRay, textures: r.key.textures}
	if view.textured() {
		if content != r.content || key != r.key {
			content.textures.Want(content.appearance().all, r.TextureBudget, r.TexturesArrived)
		}
		if r.TexturesArrived == nil {
			content.textures.Wait()
		}
		key.textures = content.textures.Version()
	}
	if content != r.content || key != r.key {
		r.materials, r.sprites = content.solidMaterials(view), nil
		if view.lit() {
			r.sprites = content.spriteMaterials()
			r.light.update(content)
		}
	}
	if content != r.content || view.Selected != r.selection.subject ||
		!slices.Equal(view.AlsoSelected, r.selection.others) {
		r.selection = content.selection(view.Selected, view.AlsoSelected)
	}
	r.content, r.key = content, key
}

func (r *Renderer) frame(view *View, size image.Point) drawlist.Frame {
	lens := view.Camera.Lens(size)
	r.lineStyles = view.Theme.lineStyles()
	r.ground = r.ground[:0]
	if view.Shading != Albedo {
		r.ground = appendGround(r.ground, view)
	}
	r.cuts = r.content.appendCuts(r.cuts[:0], view)
	r.choosePasses(view)
	r.addFramePrimitives(view)
	frame := drawlist.Frame{
		View: drawlist.View{
			Eye: lens.Eye, Right: lens.Right, Up: lens.Up, Forward: lens.Forward,
			Focal: lens.Focal, Near: lens.Near, Far: lens.Far, Orthographic: lens.Orthographic,
		},
		Smooth:    view.Quality == Smooth,
		LineScale: view.scale() * float32(size.Y) / float32(view.Size.Y),
		Halo:      view.Theme.halo(), Exposure: view.Theme.exposure(),
		Sky: view.Theme.sky(), Ground: r.ground,
		Passes: r.passes, Cuts: r.cuts,
		Patches: r.primitiveList.patches, Lines: r.primitiveList.lines, Dots: r.primitiveList.dots,
		Selected: r.selection.holds, Highlight: view.Theme.Selection(),
		Hidden: r.content.hiddenIn(view), Clip: view.clip(), Section: view.Theme.section(),
	}
	if view.lit() {
		frame.Lighting, frame.Sky.Bands, r.light.ShadowFocus = &r.light.Lighting, r.light.background, 0
		if view.Quality == Smooth {
			r.light.ShadowFocus = view.Camera.Distance
		}
	}
	return frame
}

// wireOrder is the wire layers from the bottom of the picture to the top.
func wireOrder() [10]Layers {
	return [...]Layers{
		GeometryTLAS, FieldTLAS, HashCells, GeometryBoxes, CollisionShapes, CSGBrushes,
		SpreadAreas, RefusedCandidates, FieldBoxes, FieldShells,
	}
}

func (r *Renderer) choosePasses(view *View) {
	c := r.content
	r.passes = r.passes[:0]
	if view.Layers.Has(Solids) {
		r.passes = append(r.passes, drawlist.Pass{Batch: &c.solids, Materials: r.materials})
		if view.lit() && len(r.sprites) > 0 {
			r.passes = append(r.passes, drawlist.Pass{Batch: &c.appearance().spriteBatch, Materials: r.sprites})
		}
		r.passes = append(r.passes, drawlist.Pass{Batch: &c.placeholders, LineStyles: r.lineStyles[:]})
	}
	if view.Layers.Has(EntityRoots) && c.ghosts.Len() > 0 {
		r.passes = append(r.passes, drawlist.Pass{Batch: &c.ghosts, Materials: r.materials})
	}
	for _, layer := range wireOrder() {
		if !view.Layers.Has(layer) {
			continue
		}
		lineStyles := r.lineStyles[:]
		switch layer {
		case FieldTLAS:
			lineStyles = r.stylesByDepth(&r.depthStyles[0], layer, view.Theme, &view.FieldTLAS)
		case GeometryTLAS:
			lineStyles = r.stylesByDepth(&r.depthStyles[1], layer, view.Theme, &view.GeometryTLAS)
		}
		r.passes = append(r.passes, drawlist.Pass{Batch: c.wires(layer), LineStyles: lineStyles})
	}
	r.passes = append(r.passes, drawlist.Pass{Batch: &r.selection.wires, LineStyles: r.lineStyles[:]})
}

// stylesByDepth fills a buffer with the style of each depth of a tree: thick at the root, none outside the range shown.
func (r *Renderer) stylesByDepth(
	buffer *[]drawlist.LineStyle, tree Layers, theme Theme, view *TLASView,
) []drawlist.LineStyle {
	lineStyles, deepest := (*buffer)[:0], r.content.TLASDepth(tree)
	for depth := range deepest + 1 {
		var style drawlist.LineStyle
		if view.shows(depth) {
			down := float32(depth) / float32(max(deepest, 1))
			style = drawlist.LineStyle{
				Colour: withOpacity(theme.TLASDepth(tree, depth, deepest), 215), Width: 1.7 - 0.7*down, Hidden: 0.3,
			}
		}
		lineStyles = append(lineStyles, style)
	}
	*buffer = lineStyles
	return lineStyles
}

// addFramePrimitives adds what depends on the camera or lasts one frame.
func (r *Renderer) addFramePrimitives(view *View) {
	s, c := &r.primitiveList, r.content
	s.reset(view)
	if len(r.cuts) > 0 && view.Layers.Has(Solids) {
		for _, room := range c.rooms() {
			s.box(room.inside, view.Theme.roomStyle())
		}
	}
	for _, index := range view.FieldTLAS.Lit {
		s.litNode(c.source.tree(FieldTLAS), index, view.Theme)
	}
	for _, index := range view.GeometryTLAS.Lit {
		s.litNode(c.source.tree(GeometryTLAS), index, view.Theme)
	}
	for g, crowded := range c.glyphsInSight(view) {
		style := r.lineStyles[g.kind.lineKind()]
		if r.selection.holds != nil && r.selection.holds(g.tag) {
			style = r.lineStyles[selectionLine]
		}
		s.glyph(g, c.source.Scene, style, view.Theme, crowded)
	}
	if r.selection.placed {
		s.axes(r.selection.place, 26, view.Theme, 255)
	}
	s.overlay(&view.Overlay)
}
