package raster

import (
	"math"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// triangle is a face, or a clipped piece of one, on the screen.
type triangle struct {
	corners [3]point
	// surface is an index into that of its bins, or unlit for a triangle that brings its own colour.
	surface int32
	// face is the index of the triangle in its shape, or else the colour with its opacity.
	face uint32
	// A triangle that is cutOut hides what is behind it only where its alpha says so.
	blended, cutOut bool
	selected        bool
}

const unlit = -1

// surface is what the triangles of one item share.
type surface struct {
	item   *drawlist.Item
	shape  *drawlist.Shape
	shader *shader
	// color multiplies the vertex colours. It may be nil.
	color *geom.Color
	// edged says that the item is large enough on screen to have its edges drawn.
	edged bool
}

func (w *worker) addSolid(l *workerBins, p *placed, material *shader, color *geom.Color) {
	s := &w.screen
	if p.size < 1.5*s.detail {
		w.addSubpixelSolid(l, p, material, color)
		return
	}
	var shape *drawlist.Shape
	if material.Surface != nil {
		shape = p.Shape.Simplified(p.size / s.detail)
	} else {
		// Cells are then about three pixels wide, and merging within them moves a surface far less than that.
		shape = p.Shape.AtLeast(p.size / (6 * s.detail))
	}
	world := s.worldOf(p.Item, material)
	view := s.viewFromLocal(&world)
	vertices := w.projectShape(shape, &view)
	var cuts itemCuts
	cuts.choose(w.frame.Cuts, p.Item)
	if cuts.count > 0 {
		for i := range vertices {
			vertices[i].cut = cuts.holding(world.point(vecOf(&shape.Positions[i])))
		}
	}
	keep := facing(material.Sides, world.mirrors())
	t := triangle{
		surface: int32(len(l.surfaces)), blended: material.blended, cutOut: material.cutOut, selected: p.selected,
	}
	l.surfaces = append(l.surfaces, surface{
		p.Item, shape, material, color, material.edged && p.size > leastEdged*s.lineScale,
	})
	if w.frame.Clip != nil {
		w.addSectioned(l, &t, shape, &view, keep)
		return
	}
	for indices := shape.Triangles; len(indices) >= 3; indices, t.face = indices[3:], t.face+1 {
		a, b, c := &vertices[indices[0]], &vertices[indices[1]], &vertices[indices[2]]
		switch {
		case a.cut&b.cut&c.cut != 0:
		case !a.behind && !b.behind && !c.behind:
			if ((b.x-a.x)*(c.y-a.y)-(b.y-a.y)*(c.x-a.x))*keep >= 0 {
				s.addTriangle(l, &t, a, b, c)
			}
		case !a.behind || !b.behind || !c.behind:
			p, q, r := triangleOf(shape, int(t.face))
			s.addClipped(l, &t, [3]vec{view.point(p), view.point(q), view.point(r)}, keep)
		}
	}
}

// addSubpixelSolid stands in for a solid too small to have a shape: one triangle of about its area.
func (w *worker) addSubpixelSolid(l *workerBins, p *placed, material *shader, color *geom.Color) {
	s := &w.screen
	at, half := s.project(p.centre), max(0.45*p.size, 0.5)
	var corners [3]vertex
	for i, offset := range [3]vec{{-half, half * 0.7, 0}, {half, half * 0.7, 0}, {0, -half * 1.3, 0}} {
		v := &corners[i]
		v.point = pointOf(at.add(offset))
		v.column, v.row = int32(firstCentre(float64(v.x), s.width)), int32(firstCentre(float64(v.y), s.height))
	}
	t := triangle{
		surface: unlit, face: w.distantColour(material, color), blended: material.blended,
		selected: p.selected,
	}
	s.addTriangle(l, &t, &corners[0], &corners[1], &corners[2])
}

func (w *worker) addPatches(l *workerBins, patches []drawlist.Patch) {
	for i := range patches {
		var corners [3]vec
		for k := range corners {
			corners[k] = w.screen.viewFromWorld.point(vecOf(&patches[i].Corners[k]))
		}
		w.screen.addClipped(l, &triangle{surface: unlit, face: pack(patches[i].Colour), blended: true}, corners,
			facing(drawlist.BothSides, false))
	}
}

// addClipped adds the part of a triangle in view space that is beyond the near plane.
func (s *screen) addClipped(l *workerBins, t *triangle, corners [3]vec, keep float32) {
	var polygon [4]vertex
	count := 0
	for i, from := range corners {
		to := corners[(i+1)%3]
		if math.IsNaN(from.dot(from) * 0) {
			return
		}
		if from.z >= s.near {
			s.setVertex(&polygon[count], from)
			count++
		}
		if (from.z >= s.near) != (to.z >= s.near) {
			if from.z < s.near {
				from, to = to, from
			}
			s.setVertex(&polygon[count], s.atNear(from, to))
			count++
		}
	}
	for i := 2; i < count; i++ {
		a, b, c := &polygon[0], &polygon[i-1], &polygon[i]
		area := b.vec().sub(a.vec()).cross(c.vec().sub(a.vec())).z
		if !a.behind && !b.behind && !c.behind && area*float64(keep) >= 0 {
			s.addTriangle(l, t, a, b, c)
		}
	}
}

// addTriangle files a copy of t with these corners under each tile that its box touches.
func (s *screen) addTriangle(l *workerBins, t *triangle, a, b, c *vertex) {
	left, right := int(min(a.column, b.column, c.column)), int(max(a.column, b.column, c.column))
	top, bottom := int(min(a.row, b.row, c.row)), int(max(a.row, b.row, c.row))
	if left == right || top == bottom {
		return
	}
	if b.y < a.y {
		a, b = b, a
	}
	if c.y < b.y {
		b, c = c, b
	}
	if b.y < a.y {
		a, b = b, a
	}
	index := len(l.triangles)
	l.triangles = append(l.triangles, *t)
	corners := &l.triangles[index].corners
	corners[0], corners[1], corners[2] = a.point, b.point, c.point
	for row := max(top-s.guardBand, 0) >> tileShift; row <= (bottom-1)>>tileShift; row++ {
		for column := max(left-s.guardBand, 0) >> tileShift; column <= (right-1)>>tileShift; column++ {
			l.triangleBin.add(row*s.tiles.X+column, index)
		}
	}
}

// span is the samples of one row of a tile that a triangle covers.
type span struct {
	// start is an offset into the tile's buffers.
	start, length int32
	// invDepth is at the first sample.
	invDepth float32
}

// slope is the change in inverse depth from one sample to the next.
type slope struct{ perX, perY float32 }

// scan cuts a triangle, whose corners go from top to bottom, into spans. An edge is always followed
// from its upper end, so two triangles that share it cover every sample along it exactly once.
func (t *tile) scan(corners *[3]point) (spans []span, step slope) {
	origin := vec{float64(t.origin.X), float64(t.origin.Y), 0}
	a, b, c := corners[0].vec().sub(origin), corners[1].vec().sub(origin), corners[2].vec().sub(origin)
	normal := b.sub(a).cross(c.sub(a))
	if normal.z == 0 {
		return nil, slope{}
	}
	perX, perY := -normal.x/normal.z, -normal.y/normal.z
	long, count := (c.x-a.x)/(c.y-a.y), 0
	row := firstCentre(a.y, t.extent)
	from, to := a, b
	for range 2 {
		if end := firstCentre(to.y, t.extent); row < end {
			short := (to.x - from.x) / (to.y - from.y)
			for ; row < end; row++ {
				y := float64(row) + 0.5
				left := firstCentre(a.x+float64((y-a.y)*long), t.extent)
				right := firstCentre(from.x+float64((y-from.y)*short), t.extent)
				left, right = min(left, right), max(left, right)
				if left < right {
					invDepth := a.z + (float64(left)+0.5-a.x)*perX + (y-a.y)*perY
					t.spans[count] = span{int32(row*tileStride + left), int32(right - left), float32(invDepth)}
					count++
				}
			}
		}
		from, to = b, c
	}
	return t.spans[:count], slope{float32(perX), float32(perY)}
}

// depthTest gives a triangle the samples of its spans where it is the nearest so far.
func (t *tile) depthTest(spans []span, step float32, owner uint32) {
	for _, s := range spans {
		depths, owners := t.depth[s.start:][:s.length], t.owner[s.start:][:s.length]
		for i := range depths {
			if invDepth := s.invDepth + float32(float32(i)*step); invDepth > depths[i] {
				depths[i], owners[i] = invDepth, owner
			}
		}
	}
}

// tint blends a colour over the samples of the spans that no solid hides.
func (t *tile) tint(spans []span, step float32, colour uint32) {
	opacity := colour >> 24
	for _, s := range spans {
		depths, colours := t.depth[s.start:][:s.length], t.colour[s.start:][:s.length]
		for i := range depths {
			if s.invDepth+float32(i)*step > depths[i] {
				colours[i] = blend(colours[i], colour, opacity)
			}
		}
	}
}
