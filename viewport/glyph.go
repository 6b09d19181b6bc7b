package viewport

import (
	"iter"
	"slices"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// glyph marks a node that has no shape. It keeps its size on screen.
type glyph struct {
	at   geom.Vec3
	kind glyphKind
	tag  int32
}

type glyphKind uint8

const (
	omniGlyph glyphKind = iota
	spotGlyph
	sunGlyph
	cameraGlyph
	fieldGlyph
	entityGlyph
	hiddenEntityGlyph
	roleGlyph
)

func (k glyphKind) layer() Layers {
	switch k {
	case fieldGlyph, roleGlyph:
		return FieldShells
	case entityGlyph, hiddenEntityGlyph:
		return EntityRoots
	}
	return LightsCameras
}

func (k glyphKind) lineKind() lineKind {
	switch k {
	case cameraGlyph:
		return cameraLine
	case fieldGlyph:
		return innerShellLine
	case roleGlyph:
		return boundaryLine
	case entityGlyph, hiddenEntityGlyph:
		return entityLine
	}
	return lightLine
}

// glyphs visits those of the entities, of the other nodes, and then of the fields.
func (c *Content) glyphs(yield func(glyph) bool) {
	for _, root := range c.source.Entities {
		kind := entityGlyph
		if len(c.ghostRoots) > 0 && c.ghostRoots[root.Node] {
			kind = hiddenEntityGlyph
		}
		if node, found := c.source.node(Node(root.Node)); found &&
			!yield(glyph{node.World().Origin, kind, int32(root.Node)}) {
			return
		}
	}
	for _, g := range c.nodeGlyphs {
		if !yield(g) {
			return
		}
	}
	for id := range c.source.Snapshot.Fields.Len() {
		if !yield(c.source.fieldGlyph(id)) {
			return
		}
	}
}

func (source *Source) fieldGlyph(id int) glyph {
	return glyph{source.Snapshot.Fields.WorldFromLocal[id].Origin, fieldGlyph, source.entity(FieldEntity, id).tag()}
}

// glyphKinds lists the kinds that there are. An entity that is hidden counts as one that is not.
func (c *Content) glyphKinds() (kinds []glyphKind) {
	if len(c.source.Entities) > 0 {
		kinds = append(kinds, entityGlyph)
	}
	if c.source.Snapshot.Fields.Len() > 0 {
		kinds = append(kinds, fieldGlyph)
	}
	for _, g := range c.nodeGlyphs {
		if !slices.Contains(kinds, g.kind) {
			kinds = append(kinds, g.kind)
		}
	}
	return kinds
}

// maxGlyphs is how many can be in sight before they are drawn as dots.
const maxGlyphs = 250

// glyphsInSight yields the glyphs that a view shows, and whether there is a crowd of them.
func (c *Content) glyphsInSight(view *View) iter.Seq2[glyph, bool] {
	return func(yield func(glyph, bool) bool) {
		lens, count, hidden := view.lens(), 0, c.hiddenIn(view)
		shown := func(g glyph) bool {
			if !view.Layers.Has(g.kind.layer()) || hidden != nil && hidden(g.tag) || view.clip().Removes(g.at) {
				return false
			}
			x, y, inFront := lens.Project(g.at)
			margin := 60 * view.scale()
			return inFront && x > -margin && y > -margin && x < 2*lens.Centre[0]+margin && y < 2*lens.Centre[1]+margin
		}
		for g := range c.glyphs {
			if count > maxGlyphs {
				break
			} else if shown(g) {
				count++
			}
		}
		crowded := count > maxGlyphs
		for g := range c.glyphs {
			// In a crowd a field's shells are mark enough.
			if crowded && g.kind == fieldGlyph || shown(g) && !yield(g, crowded) {
				return
			}
		}
	}
}

func (s *primitiveList) glyph(g glyph, scene *model.Scene, style drawlist.LineStyle, theme Theme, crowded bool) {
	at := g.at
	if g.kind == hiddenEntityGlyph {
		style.Colour.A /= 2
	}
	if crowded || g.kind == fieldGlyph {
		style.Width = 4
		s.dots = append(s.dots, drawlist.Dot{At: at, LineStyle: style})
		return
	}
	unit, unscaled := s.metres(at, 1), scene.Node(model.NodeID(g.tag)).World().Orthonormalized()
	place := unscaled.ScaledLocal(geom.Vec3{unit, unit, unit}) // One unit is now one pixel.
	switch g.kind {
	case omniGlyph:
		s.star(at, unit, style)
	case sunGlyph:
		s.star(at, unit, style)
		s.arrow(place.Point(geom.Vec3{0, 0, -13}), place.Point(geom.Vec3{0, 0, -46}), style)
	case spotGlyph:
		s.cone(place, style)
	case cameraGlyph:
		s.frustum(place, style)
	case roleGlyph:
		s.marker(at, style.Colour, 6)
	default:
		s.axes(unscaled, 22, theme, style.Colour.A)
		s.arrow(at, place.Point(geom.Vec3{0, 0, -44}), style)
		s.marker(at, style.Colour, 7)
	}
}

// star is a bulb with rays, facing the eye.
func (s *primitiveList) star(at geom.Vec3, unit float32, style drawlist.LineStyle) {
	for i := range 8 {
		x, y := onCircle(i, 8)
		out := s.lens.Right.Mul(x * unit).Add(s.lens.Up.Mul(y * unit))
		s.line(at.Add(out.Mul(6.5)), at.Add(out.Mul(10.5)), style)
	}
	style.Width = 8
	s.dots = append(s.dots, drawlist.Dot{At: at, LineStyle: style})
}

func (s *primitiveList) cone(place geom.Transform, style drawlist.LineStyle) {
	const steps = 16
	rim := func(i int) geom.Vec3 {
		x, y := onCircle(i, steps)
		return place.Point(geom.Vec3{11 * x, 11 * y, -26})
	}
	for i := range steps {
		s.line(rim(i), rim(i+1), style)
		if i%4 == 0 {
			s.line(place.Origin, rim(i), style)
		}
	}
	style.Width = 7
	s.dots = append(s.dots, drawlist.Dot{At: place.Origin, LineStyle: style})
}

// frustum is a pyramid with a peak on its upper edge.
func (s *primitiveList) frustum(place geom.Transform, style drawlist.LineStyle) {
	at := func(x, y float32) geom.Vec3 { return place.Point(geom.Vec3{x, y, -26}) }
	corners := [5]geom.Vec3{at(-15, -10), at(15, -10), at(15, 10), at(-15, 10), at(-15, -10)}
	for i := range 4 {
		s.line(place.Origin, corners[i], style)
		s.line(corners[i], corners[i+1], style)
	}
	s.line(at(-6, 10), at(0, 17), style)
	s.line(at(6, 10), at(0, 17), style)
}

// axes draws the three axes of an unscaled transform, each this many pixels long.
func (s *primitiveList) axes(place geom.Transform, pixels float32, theme Theme, opacity uint8) {
	length := s.metres(place.Origin, pixels)
	for axis, direction := range [3]geom.Vec3{place.X, place.Y, place.Z} {
		style := drawlist.LineStyle{Colour: withOpacity(theme.Axis(axis), opacity), Width: 2, Hidden: 0.75}
		s.line(place.Origin, place.Origin.Add(direction.Mul(length)), style)
	}
}
