package raster

import (
	"math"
	"slices"

	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// workerBins holds the screen primitives of one share of the frame, sorted by tile.
type workerBins struct {
	triangles   []triangle
	strokes     []stroke
	surfaces    []surface
	triangleBin bins
	strokeBin   bins
}

// bins lists, for each of many keys, the values filed under it, in the order of filing.
type bins struct {
	filed  []struct{ key, value uint32 }
	ends   []uint32
	values []uint32
}

func (b *bins) add(key, value int) {
	b.filed = append(b.filed, struct{ key, value uint32 }{uint32(key), uint32(value)})
}

// sort makes what was added since the last call available through of.
func (b *bins) sort(keys int) {
	b.ends, b.values = resized(b.ends, keys+1), resized(b.values, len(b.filed))
	clear(b.ends)
	for _, entry := range b.filed {
		b.ends[entry.key+1]++
	}
	var total uint32
	for key, count := range b.ends {
		b.ends[key] = total
		total += count
	}
	for _, entry := range b.filed {
		b.values[b.ends[entry.key+1]] = entry.value
		b.ends[entry.key+1]++
	}
	b.filed = b.filed[:0]
}

func (b *bins) of(key int) []uint32 { return b.values[b.ends[key]:b.ends[key+1]] }

// resized has the length asked for, and any content.
func resized[T any](buffer []T, length int) []T { return slices.Grow(buffer[:0], length)[:length] }

func (w *worker) fillBins(index int) {
	l := &w.bins[index]
	clear(l.surfaces) // They would keep an old scene's meshes alive.
	l.triangles, l.strokes, l.surfaces = l.triangles[:0], l.strokes[:0], l.surfaces[:0]
	switch {
	case index > 0 && index < len(w.bins)-1:
		w.addGroups(l, w.shares[index-1], w.shares[index])
	case w.occlusion.gathering:
	case index == 0:
		w.addLines(l, w.frame.Ground, lineStroke)
		for i := range l.strokes {
			l.strokes[i].from.invDepth, l.strokes[i].to.invDepth = 0, 0
		}
	default:
		w.addPatches(l, w.frame.Patches)
		w.addLines(l, w.frame.Lines, haloedStroke)
		w.addDots(l, w.frame.Dots)
	}
	l.triangleBin.sort(w.screen.tileCount())
	l.strokeBin.sort(w.screen.tileCount())
}

func (w *worker) addGroups(l *workerBins, from, to cursor) {
	for at := from; at != to; {
		pass := &w.frame.Passes[at.pass]
		if at.group == len(pass.Batch.Groups()) {
			at = cursor{pass: at.pass + 1}
			continue
		}
		g := &pass.Batch.Groups()[at.group]
		centre, radius := sphereAround(&g.Bounds)
		centre = w.screen.viewFromWorld.point(centre)
		switch {
		case !w.screen.sees(centre, radius):
		case w.occlusion.gathering:
			if w.screen.isLarge(centre.sub(vec{z: radius}), radius) {
				w.addOccluders(l, at.pass, g)
			}
		// Hidden wires, and the outline of a hidden selection, are still drawn.
		case pass.LineStyles != nil || w.frame.Selected != nil || !w.occluded(centre, radius):
			w.addGroup(l, at.pass, g, centre.z-radius)
		}
		at.group++
	}
}

// addGroup passes over the wires that addWire is sure to leave out, without projecting them.
func (w *worker) addGroup(l *workerBins, passIndex int, g *drawlist.Group, nearest float64) {
	pass, crowd := &w.frame.Passes[passIndex], &w.fades[passIndex]
	var small float64 // the square of a diagonal, in metres, below which a wire is one of the crowd
	if pass.Materials == nil && crowd.excess > 1 && nearest > w.screen.near {
		small = crowd.spared / w.screen.samplesPerMetre(nearest)
		small *= small
	}
	for i := range g.Items {
		if item := &g.Items[i]; small > 0 && (g.First+i)%crowd.excess != 0 {
			diagonal := vecOf(&item.Bounds.Max).sub(vecOf(&item.Bounds.Min))
			if diagonal.dot(diagonal) < small && (w.frame.Selected == nil || !w.frame.Selected(item.Tag)) {
				continue
			}
		}
		w.addItem(l, passIndex, g, i)
	}
}

// placed is an item that the picture may show.
type placed struct {
	*drawlist.Item
	// number is its index in its batch.
	number int
	// centre is in view space.
	centre vec
	// size is the diameter in samples, at most.
	size     float64
	selected bool
}

func (w *worker) addItem(l *workerBins, passIndex int, g *drawlist.Group, i int) {
	s, pass := &w.screen, &w.frame.Passes[passIndex]
	item, number := &g.Items[i], g.First+i
	centre, radius := sphereAround(&item.Bounds)
	centre = s.viewFromWorld.point(centre)
	if !s.sees(centre, radius) || w.frame.Hidden != nil && w.frame.Hidden(item.Tag) ||
		w.frame.Clip != nil && s.beyondClip(centre) > radius {
		return
	}
	p := placed{Item: item, number: number, centre: centre, size: 2 * radius * s.samplesPerMetre(centre.z-radius)}
	if centre.z-radius < s.near {
		p.size = math.Inf(1)
	}
	p.selected = w.frame.Selected != nil && w.frame.Selected(item.Tag)
	if pass.Materials != nil {
		if m := &w.shaders[passIndex].list[item.Style]; w.draws(m) && (p.selected || !w.occluded(centre, radius)) {
			w.addSolid(l, &p, m, g.Color(i))
		}
	}
	if pass.LineStyles != nil && !w.occlusion.gathering && pass.LineStyles[item.Style].Colour.A > 0 {
		w.addWire(l, &p, pass.LineStyles[item.Style], &w.fades[passIndex])
	}
}

// vertex is a projected position.
type vertex struct {
	point
	// column and row are the first sample at or after the point, kept on the screen.
	column, row int32
	// cut has a bit for each of its item's cuts that holds the vertex.
	cut uint8
	// behind marks a vertex that has no place on the screen: one to be clipped, or not finite.
	behind bool
}

// point is a position in samples, with its inverse depth.
type point struct{ x, y, invDepth float32 }

func pointOf(p vec) point { return point{float32(p.x), float32(p.y), float32(p.z)} }
func (p point) vec() vec  { return vec{float64(p.x), float64(p.y), float64(p.invDepth)} }

// farthestSample keeps products of screen positions finite.
const farthestSample = 1e15

func (s *screen) setVertex(v *vertex, view vec) {
	p := s.project(view)
	v.point, v.cut = pointOf(p), 0
	v.behind = !(view.z >= s.near && math.Abs(p.x)+math.Abs(p.y) < farthestSample)
	v.column, v.row = int32(firstCentre(float64(v.x), s.width)), int32(firstCentre(float64(v.y), s.height))
}

func (w *worker) projectShape(shape *drawlist.Shape, viewFromLocal *affine) []vertex {
	w.vertices = resized(w.vertices, len(shape.Positions))
	vertices := w.vertices
	for i := range vertices {
		w.screen.setVertex(&vertices[i], viewFromLocal.point(vecOf(&shape.Positions[i])))
	}
	return vertices
}

// atNear is where the segment from a visible point to one behind crosses the near plane.
// Always going that way round gives two triangles the same point on their shared edge.
func (s *screen) atNear(visible, behind vec) vec {
	p := visible.toward(behind, (visible.z-s.near)/(visible.z-behind.z))
	p.z = s.near
	return p
}
