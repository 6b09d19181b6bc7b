package csg

import (
	"math"
	"slices"

	"github.com/scenescope/scenescope/model/geom"
)

// clippedBrush is what is left of one brush's surface in the solid. Its measures are in the root's space.
type clippedBrush struct {
	// mesh is nil if nothing is left. If whole, it is the shape's own mesh, in the shape's space.
	mesh         *geom.Mesh
	whole        bool
	bounds       box
	volume, area float64
}

// unclippedBrush measures a brush that nothing cuts.
func unclippedBrush(b *brush) *clippedBrush {
	t := &b.rootFromShape
	r := &clippedBrush{mesh: b.shape.mesh, whole: true, bounds: b.exactBounds(), volume: b.shape.volume * t.det()}
	cofactors := t.cofactors()
	for i := range b.shape.faces {
		r.area += cofactors.vector(b.shape.faces[i].area).length()
	}
	return r
}

func (b *brush) exactBounds() box {
	bounds := emptyBox()
	for _, v := range b.shape.vertices {
		p := b.rootFromShape.point(v)
		bounds.include(p, p)
	}
	return bounds
}

// worker holds the scratch space with which one goroutine turns brushes into clipped brushes.
type worker struct {
	carver
	thinner  thinner
	near     []int32
	formula  []term
	covering []cover
	// alone is what becomes of a face that is outside every neighbour, or mixed if there has been none yet.
	alone verdict

	// These are the corners, the area and the longest side of the face being cut.
	placed  []vec
	area    float64
	longest vec

	positions []geom.Vec3
	triangles []uint32
}

// findNeighbours finds the neighbours of a brush and the formula that relates them. It returns a digest of both,
// which is all that the brush's clipped brush depends on.
func (w *worker) findNeighbours(l *layout, self int32) digest {
	w.near = append(w.near[:0], self)
	if l.index != nil {
		w.near = l.index.overlapping(w.near[:0], &l.boxes[self])
	}
	b := &l.brushes[self]
	w.near = slices.DeleteFunc(w.near, func(i int32) bool {
		other := &l.brushes[i]
		gap, reach := other.centre.sub(b.centre), b.radius+other.radius+flushChain*(b.flush+other.flush)
		return gap.dot(gap) > reach*reach
	})
	slices.Sort(w.near)
	w.near, w.formula = append(w.near[:0], w.thinner.thin(l, w.near, self)...), w.formula[:0]
	if len(w.near) > 0 {
		w.formula = l.formula(w.formula, 0, w.near, 0, len(w.near))
	}
	key, present := b.digest, false
	for _, i := range w.near {
		key = key.with(uint64(l.brushes[i].digest))
	}
	for i := range w.formula {
		switch t := &w.formula[i]; {
		case t.isOperator():
			key = key.with(uint64(t.op))
		case w.near[t.brush] == self:
			t.states, present = just(behind|mine), true
			key = key.with(math.MaxUint64)
		default:
			key = key.with(uint64(t.brush) << 8)
		}
	}
	if !present {
		w.formula = w.formula[:0]
	}
	return key
}

// clippedBrush cuts the brush that findNeighbours last looked at.
func (w *worker) clippedBrush(l *layout, self int32) *clippedBrush {
	b := &l.brushes[self]
	// A mirrored brush gets a mesh of its own, so that every piece is anticlockwise after its transform.
	whole := !b.mirrored
	switch {
	case len(w.formula) == 0:
		return &clippedBrush{bounds: emptyBox()}
	case len(w.formula) == 1 && whole:
		return unclippedBrush(b)
	}
	r := &clippedBrush{bounds: emptyBox()}
	m := &geom.Mesh{
		SurfaceEnds: make([]int, len(b.shape.mesh.SurfaceEnds)), Positions: w.positions[:0], Triangles: w.triangles[:0],
	}
	w.findCovers(l, self)
	w.inverses, w.alone = slices.Grow(w.inverses[:0], len(w.near))[:len(w.near)], mixed
	for place, i := range w.near {
		if other := &l.brushes[i]; other.shape.hasFewPlanes() {
			w.inverses[place] = other.rootFromShape.inverse()
		}
	}
	for i := 0; i < len(b.shape.faces) && w.ctx.Err() == nil; i++ {
		f := &b.shape.faces[i]
		switch {
		case !w.takeFace(b, f):
			continue
		case w.alone != mixed && w.clearOfNeighbours(l, self):
			whole = w.emitAlone(r, m) && whole
		case w.buried():
			whole = false
		default:
			w.flatten()
			whole = w.cutFace(l, self, r, m) && whole
		}
		endSurface(m, f.surface)
	}
	w.positions, w.triangles = m.Positions, m.Triangles
	if whole {
		return unclippedBrush(b)
	}
	if len(m.Triangles) > 0 {
		r.mesh = &geom.Mesh{
			Positions: slices.Clone(m.Positions), Triangles: slices.Clone(m.Triangles), Bounds: r.bounds.narrow(),
		}
		r.mesh.LoadAttributes = b.shape.attributesFor(r.mesh, b.rootFromShape)
		if len(m.SurfaceEnds) > 0 {
			r.mesh.SurfaceEnds = m.SurfaceEnds
		}
	}
	return r
}

// cutFace adds what survives of the face to a clipped brush and its mesh, and reports whether that is all of it.
func (w *worker) cutFace(l *layout, self int32, r *clippedBrush, m *geom.Mesh) (whole bool) {
	carve := func(polygon []point, outline []line) verdict {
		w.sliceCoplanar(l, w.near)
		v := w.carveFace(polygon, outline, w.formula)
		w.emit(r, m)
		return v
	}
	w.window = w.facet.bounds
	w.slice(l, w.near, self)
	if len(w.edges)+len(w.coplanarFaces) == 0 {
		if w.alone != mixed {
			return w.emitAlone(r, m)
		}
		w.alone = carve(w.polygon, nil)
		return w.alone == kept
	}
	if !w.joinCoplanar(func(*coplanarFace) bool { return true }) {
		return carve(w.polygon, w.outline) == kept
	}
	for _, cell := range w.chainCells(w.polygon) {
		w.window = emptyBox()
		for _, corner := range cell {
			w.window.include(w.position(corner), w.position(corner))
		}
		w.window = w.window.grown(flushChain * w.facet.flush / 2)
		w.slice(l, w.near, self)
		w.joinCoplanar(func(r *coplanarFace) bool { return w.covers(r, middleOf(cell)) })
		carve(cell, w.appendSides(nil, cell))
	}
	return false
}

// position is the inverse of project.
func (w *worker) position(p point) vec {
	return w.placed[0].add(w.across.slope.scale(p.x)).add(w.up.slope.scale(p.y))
}

// takeFace makes f the face being cut. It reports false for a face too thin to be cut.
func (w *worker) takeFace(b *brush, f *face) bool {
	w.placed = b.shape.placeFace(w.placed[:0], f, &b.rootFromShape)
	if b.mirrored {
		slices.Reverse(w.placed)
	}
	origin, area := w.placed[0], areaVector(w.placed)
	var longest vec
	for i := 1; i < len(w.placed); i++ {
		if side := w.placed[i].sub(w.placed[i-1]); side.dot(side) > longest.dot(longest) {
			longest = side
		}
	}
	size := area.length()
	if !(size > 1e-10*longest.dot(longest)) || size*size < longest.dot(longest)*b.flush*b.flush/64 {
		return false
	}
	bounds := boxOf(w.placed)
	plane := distanceAlong(origin, area.scale(1/size))
	w.facet = facet{w.placed, plane, b.flush, bounds.grown(flushChain * b.flush / 2)}
	w.area, w.longest = size, longest
	return true
}

// flatten gives the face being cut coordinates in its own plane.
func (w *worker) flatten() {
	origin, across := w.placed[0], w.longest.scale(1/w.longest.length())
	w.across, w.up = distanceAlong(origin, across), distanceAlong(origin, w.facet.plane.slope.cross(across))
	w.slack = max(w.facet.flush/16, 1e-13*origin.abs().largest())
	w.polygon = w.polygon[:0]
	for _, p := range w.placed {
		w.polygon = append(w.polygon, w.project(p))
	}
	w.outline = w.appendSides(w.outline[:0], w.polygon)
}

// clearOfNeighbours is a quick test that no other brush comes near the face being cut.
func (w *worker) clearOfNeighbours(l *layout, self int32) bool {
	w.window = w.facet.bounds
	for place, i := range w.near {
		b := &l.brushes[i]
		if i != self && w.window.overlaps(&l.boxes[i]) && w.withinRadius(b) && !w.keptOut(b, place) {
			return false
		}
	}
	return true
}

// emitAlone is emit for a face that is outside every neighbour. It reports whether the face is kept as it is.
func (w *worker) emitAlone(r *clippedBrush, m *geom.Mesh) bool {
	if w.alone == dropped {
		return false
	}
	area, first := w.area, uint32(len(m.Positions))
	if w.alone == flipped {
		slices.Reverse(w.placed)
		area = -area
	}
	r.area, r.volume = r.area+w.area, r.volume-area*w.facet.plane.offset/3
	for k, position := range w.placed {
		r.bounds.include(position, position)
		m.Positions = append(m.Positions, position.narrow())
		if k >= 2 {
			m.Triangles = append(m.Triangles, first, first+uint32(k-1), first+uint32(k))
		}
	}
	return w.alone == kept
}

// emit adds the patches of the face just carved to a clipped brush and its mesh.
func (w *worker) emit(r *clippedBrush, m *geom.Mesh) {
	for _, p := range w.patches {
		polygon := w.kept[p.first:p.end]
		area := signedArea(polygon) * p.layers
		r.area += area
		if p.flipped {
			slices.Reverse(polygon)
			area = -area
		}
		r.volume -= area * w.facet.plane.offset / 3
		first := uint32(len(m.Positions))
		for k, corner := range polygon {
			position := w.position(corner)
			r.bounds.include(position, position)
			m.Positions = append(m.Positions, position.narrow())
			for layer := 0.0; k >= 2 && layer < min(p.layers, maxDrawnLayers); layer++ {
				m.Triangles = append(m.Triangles, first, first+uint32(k-1), first+uint32(k))
			}
		}
	}
}
