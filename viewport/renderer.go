package viewport

import (
	"image"
	"slices"
	"time"

	"github.com/scenescope/scenescope/viewport/camera"
	"github.com/scenescope/scenescope/viewport/internal/raster"
)

// Renderer draws views, one at a time, and keeps its buffers between them. The zero value is ready.
type Renderer struct {
	// Unwanted, if set, is asked now and then, from any goroutine, whether to leave the image unfinished.
	// It must not change its mind back during one Render.
	Unwanted func() bool

	rasteriser      raster.Rasteriser
	adaptiveQuality adaptiveQuality
	primitiveList   primitiveList
	ground          []raster.Line
	cuts            []raster.Cut
	passes          []raster.Pass
	lineStyles      [lineKindCount]raster.LineStyle
	depthStyles     [2][]raster.LineStyle

	// These are kept until the content, or the part of the view they come from, changes.
	content   *Content
	preset    GridPreset
	materials []raster.Material
	selection *selection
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
	if content != r.content || view.Grid != r.preset {
		r.materials = r.materials[:0]
		for i := range content.materials {
			r.materials = append(r.materials, content.materials[i].material(view.Grid))
		}
	}
	if content != r.content || view.Selected != r.selection.subject {
		r.selection = content.selection(view.Selected)
	}
	r.content, r.preset = content, view.Grid
}

func (r *Renderer) frame(view *View, size image.Point) raster.Frame {
	lens := view.Camera.Lens(size)
	r.lineStyles = view.Theme.lineStyles()
	r.ground = appendGround(r.ground[:0], view)
	r.cuts = r.content.appendCuts(r.cuts[:0], view)
	r.choosePasses(view)
	r.addFramePrimitives(view)
	return raster.Frame{
		View: raster.View{
			Eye: lens.Eye, Right: lens.Right, Up: lens.Up, Forward: lens.Forward,
			Focal: lens.Focal, Near: lens.Near, Orthographic: lens.Orthographic,
		},
		Smooth:    view.Quality == Smooth,
		LineScale: view.scale() * float32(size.Y) / float32(view.Size.Y),
		Halo:      view.Theme.halo(), Exposure: view.Theme.exposure(),
		Sky: view.Theme.sky(), Ground: r.ground,
		Passes: r.passes, Cuts: r.cuts,
		Patches: r.primitiveList.patches, Lines: r.primitiveList.lines, Dots: r.primitiveList.dots,
		Selected: r.selection.holds, Highlight: view.Theme.Selection(),
	}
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
		r.passes = append(r.passes,
			raster.Pass{Batch: &c.solids, Materials: r.materials},
			raster.Pass{Batch: &c.placeholders, LineStyles: r.lineStyles[:]})
	}
	if view.Layers.Has(EntityRoots) {
		r.passes = append(r.passes, raster.Pass{Batch: &c.ghosts, Materials: r.materials})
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
		r.passes = append(r.passes, raster.Pass{Batch: c.wires(layer), LineStyles: lineStyles})
	}
	r.passes = append(r.passes, raster.Pass{Batch: &r.selection.wires, LineStyles: r.lineStyles[:]})
}

// stylesByDepth fills a buffer with the style of each depth of a tree: thick at the root, none outside the range shown.
func (r *Renderer) stylesByDepth(
	buffer *[]raster.LineStyle, tree Layers, theme Theme, view *TLASView,
) []raster.LineStyle {
	lineStyles, deepest := (*buffer)[:0], r.content.TLASDepth(tree)
	for depth := range deepest + 1 {
		var style raster.LineStyle
		if view.shows(depth) {
			down := float32(depth) / float32(max(deepest, 1))
			style = raster.LineStyle{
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
		s.litNode(c.tree(FieldTLAS), index, view.Theme)
	}
	for _, index := range view.GeometryTLAS.Lit {
		s.litNode(c.tree(GeometryTLAS), index, view.Theme)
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
